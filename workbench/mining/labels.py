"""Translating an ontology's labels: into the review queue, and back out as multilingual SKOS."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from workbench.candidates.candidates import Candidates
from workbench.candidates.model import Candidate, Rank
from workbench.corpus.index import Index
from workbench.errors import WorkbenchError
from workbench.fields.fields import Fields
from workbench.fields.ontology import Ontology
from workbench.glossary.glossary import Glossary
from workbench.mining.domain import learnt
from workbench.mining.domain_subject import labels_of, no_labels
from workbench.model import FoundTerm, OntologyConcept, Progress, Review, Sighting, TermStatus, quietly

if TYPE_CHECKING:
    from workbench.drafts.engine import Engine

MAX_LABEL = 300
"""In characters. Anything longer is a definition."""
_NEIGHBOURS, _SHOWN, _LEVELS = 30, 8, 4


class Proposal(NamedTuple):
    concept: str
    label: str
    translations: list[Candidate]
    """Best first."""
    place: list[Sighting]
    """The way down to it, then what is narrower and what is related."""


class Label(NamedTuple):
    concept: str
    label: str
    translation: str
    state: str
    """given (by the ontology), reviewed (in the glossary), proposed, dropped or untranslated."""
    origin: str = ""
    """Of a proposal, as a candidate's."""


class Labels:
    """From the source language of one direction. A label is reviewed once the glossary has its translation."""

    def __init__(
        self,
        index: Index,
        side: int,
        fields: Fields,
        glossary: Glossary,
        candidates: Candidates,
        decoder: "Callable[[], Engine]",
        enqueue: Callable[[Iterable[FoundTerm]], int],
    ) -> None:
        self._index, self._store, self._side, self._pair = index, index.store, side, fields.pair
        self._fields, self._glossary, self._candidates = fields, glossary, candidates
        self._decoder, self._enqueue = decoder, enqueue

    def propose(
        self,
        ontology: str,
        rank: Rank | str = Rank.BEST,
        *,
        concepts: Collection[str] | None = None,
        synonyms: bool = False,
        decoder: bool = True,
        progress: Progress = quietly,
    ) -> Iterator[Proposal]:
        """For the concepts, or those of these ids, that have no label in the target language. Nothing is kept.

        With `synonyms` their other labels are translated too.
        """
        from workbench.mining.labels_wording import Wording

        if rank not in tuple(Rank):
            raise WorkbenchError(f"“{rank}” is not a ranking. Use {', '.join(Rank)}.")
        whole, own = self._labelled(ontology)
        for id in sorted(set(concepts or ()) - whole.concepts.keys()):
            raise WorkbenchError(f"“{ontology}” has no concept “{id}”.")
        chosen = [whole.concepts[id] for id in (own if concepts is None else concepts) if id in own]
        wanted = [concept for concept in chosen if not labels_of(concept, self._pair, 1)]
        if chosen and not wanted:
            raise WorkbenchError(f"Every concept of “{ontology}” already has a label in {self._pair.target.name}.")
        view, vocabulary = learnt(self._index, progress), "\n".join(labels[0] for labels in own.values())
        if not (view.shards or self._candidates.dictionaries.has_cedict or self._candidates.dictionaries.all()):
            raise WorkbenchError("There is nothing to translate from. Import a memory or a dictionary first.")
        engine = self._decoder() if decoder and not self._decoder().problem() else None
        wording = Wording(view, self._side, self._candidates, self._glossary, engine, vocabulary, Rank(rank))
        # Its model may have to be built first, which takes long enough to need a progress bar.
        list(engine.translate([], 1, progress) if engine else ())
        for n, concept in enumerate(wanted):
            near = [own[id][0] for id in (*concept.parents, *concept.related, *concept.children) if id in own]
            for label in own[concept.id][: None if synonyms else 1]:
                progress("Translating the labels", n / len(wanted))
                others = [*(text for text in own[concept.id] if text != label), *near][:_NEIGHBOURS]
                found = wording.of(label, others) if len(label) <= MAX_LABEL and any(map(str.isalnum, label)) else []
                yield Proposal(concept.id, label, found, _place(whole, own, concept, label))

    def translate(
        self,
        ontology: str,
        rank: Rank | str = Rank.BEST,
        *,
        synonyms: bool = False,
        decoder: bool = True,
        progress: Progress = quietly,
    ) -> tuple[list[Proposal], int]:
        """Keeps the proposals in place of any earlier ones. Gives them, and how many are new to the review queue."""
        found = list(self.propose(ontology, rank, synonyms=synonyms, decoder=decoder, progress=progress))
        rows = [[p.concept, p.label, [[c.text, c.origin, c.score] for c in p.translations], p.place] for p in found]
        whole = self._fields.get(ontology)
        # Broad concepts come first: once reviewed, they settle the parts of narrower labels on the next run.
        queued = self._enqueue(
            [FoundTerm(p.label, 1 / len(whole.ancestors(p.concept)), 1, (p.place[0],)) for p in found]
        )
        self._store.labels.save(self._key(ontology), str(self._side), len(rows), rows)
        return found, queued

    def all(self, ontology: str) -> list[Label]:
        """The preferred labels, and any others that have been translated, as they now stand."""
        return [label for label, _ in self._standing(ontology)]

    def export(self, ontology: str, path: Path | str, unreviewed: bool = False, progress: Progress = quietly) -> int:
        """The whole ontology as SKOS, with the reviewed translations or all of them. Says how many it added."""
        added: dict[str, list[str]] = {}
        # Reviewed first, since a concept's first translation becomes its preferred label.
        for label, texts in sorted(self._standing(ontology), key=lambda each: each[0].state != "reviewed"):
            if label.state == "reviewed" or (unreviewed and label.state == "proposed"):
                added.setdefault(label.concept, []).extend(texts)
        if not added:
            raise WorkbenchError(
                "No label has been translated yet." if unreviewed
                else "No label has been reviewed yet. Accept some in the review queue, or export the unreviewed too."
            )  # fmt: skip
        tag = self._pair.target.tag
        return self._fields.export(ontology, path, {id: {tag: texts} for id, texts in added.items()}, progress)

    def _key(self, ontology: str) -> str:
        return f"{self._side} {ontology}"

    def _labelled(self, ontology: str) -> tuple[Ontology, dict[str, list[str]]]:
        whole = self._fields.get(ontology)
        own = {id: labels for id, concept in whole.concepts.items() if (labels := labels_of(concept, self._pair))}
        return (whole, own) if own else no_labels(ontology, self._pair)

    def _standing(self, ontology: str) -> Iterator[tuple[Label, list[str]]]:
        """Each with all its translations."""
        whole, own = self._labelled(ontology)
        kept = {(id, label): found for id, label, found, _ in self._store.labels.content(self._key(ontology)) or ()}
        entries = {entry.term: entry for entry in self._store.queue.all(self._side)}
        for id, labels in own.items():
            given = labels_of(whole.concepts[id], self._pair, 1)
            for label in (text for text in labels if text == labels[0] or (id, text) in kept):
                # One that was reworded or merged shares the fate of the term that it became.
                term = entries[label].head or label if label in entries else label
                pairs = [] if given else self._glossary.translations(label) or self._glossary.translations(term)
                banned = {pair.target.lower() for pair in pairs if pair.status is TermStatus.FORBIDDEN}
                proposed = [each for each in kept.get((id, label), ()) if each[0].lower() not in banned]
                if given:
                    yield Label(id, label, given[0], "given"), given
                elif approved := [pair.target for pair in pairs if pair.status is not TermStatus.FORBIDDEN]:
                    yield Label(id, label, approved[0], "reviewed"), approved
                elif term in entries and entries[term].state is Review.DROPPED:
                    yield Label(id, label, "", "dropped"), []
                elif proposed:
                    yield Label(id, label, proposed[0][0], "proposed", proposed[0][1]), proposed[0][:1]
                else:
                    yield Label(id, label, "", "untranslated"), []


def _place(whole: Ontology, own: dict[str, list[str]], concept: OntologyConcept, label: str) -> list[Sighting]:
    def name(id: str) -> str:
        return own[id][0] if id in own else whole.concepts[id].name()

    def listed(ids: tuple[str, ...]) -> str:
        return " · ".join([*map(name, ids[:_SHOWN]), *["…"] * (len(ids) > _SHOWN)])

    ways = []
    for parent in concept.parents[:3]:
        above = [parent]
        while len(above) < _LEVELS and (further := whole.concepts[above[0]].parents):
            above.insert(0, further[0])
        ways.append(("".join(f"{name(id)} › " for id in above), ""))
    beside = [("", f" {mark} {listed(ids)}") for mark, ids in (("›", concept.children), ("↔", concept.related)) if ids]
    return [
        Sighting(before + label + after, len(before), len(before + label), whole.name)
        for before, after in [*(ways or [("", "")]), *beside]
    ]
