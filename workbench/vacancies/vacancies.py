"""Finding cultural vacancies in a text, and remembering what the translator decided about them."""

from typing import TYPE_CHECKING, NamedTuple

from workbench.corpus.index import LEARNT, Index
from workbench.errors import WorkbenchError
from workbench.glossary.glossary import Glossary
from workbench.model import Annotation, TermStatus
from workbench.store.database import Remembered
from workbench.text.folding import clean, fold
from workbench.text.spotting import Spotter
from workbench.vacancies import finding
from workbench.vacancies.catalogue import Entry, Hit, Rendering
from workbench.vacancies.glossing import distinct, ranked, short_text
from workbench.vacancies.scheme import OMISSION

if TYPE_CHECKING:
    from workbench.vacancies.evidence import Evidence

_MARKED = "you marked it"


class Vacancy(NamedTuple):
    text: str
    start: int
    end: int
    domain: str
    gap: str
    explanation: str
    renderings: list[Rendering]
    """The translator's earlier decisions first, latest first; then the glossary's and the corpus's."""
    why: str = ""
    """A short reason for the suggestion."""
    forms: tuple[str, ...] = ()
    """Every folded way of naming the same item, its own among them."""


class Vacancies:
    def __init__(self, index: Index, side: int, glossary: Glossary) -> None:
        self._glossary = glossary
        self._index, self._store, self._side = index, index.store, side
        self._pair = pair = index.pair.reversed() if side else index.pair
        self._chinese = pair.source.code == "zh"
        self._evidence: Evidence | None = None
        revision = index.store.annotations.revision
        self._marked = Remembered(revision, lambda: Spotter(pair.source, ((a.item, a) for a in self.annotations())))
        self._unwanted = Remembered(revision, lambda: frozenset(map(fold, self.dismissed())))

    def find(self, text: str, evidence: bool = True) -> list[Vacancy]:
        """In reading order. A span that the translator marked is never hidden inside a suggested one.

        With `evidence`, the memories add items and renderings, if their word links have been learnt.
        """
        marked, unwanted = self._marked(), self._unwanted()
        corpus = self._corpus() if evidence else None
        known = finding.known(text) if self._chinese else []
        if corpus and self._chinese:
            known = finding.settled([*known, *corpus.hits(text, known)])
        hits = {hit[:2]: hit for hit in known}
        own = [_own(text, start, end, hits.get((start, end))) for start, end, _ in marked.find(text)]
        rest = [hit for hit in hits.values() if not any(o.start <= hit.start and hit.end <= o.end for o in own)]
        found = [self._vacancy(text, hit, marked, corpus) for hit in sorted(own + rest, key=lambda hit: hit[:2])]
        return [vacancy for vacancy in found if unwanted.isdisjoint(vacancy.forms)]

    def _corpus(self) -> "Evidence | None":
        # The index's kernels are slow to load, and an empty workspace has no use for them.
        if not self._store.units.head()[0] or not (view := self._index.ready(LEARNT)).shards:
            return None
        from workbench.vacancies.evidence import Evidence

        if (evidence := self._evidence) is None or evidence.view is not view:
            evidence = self._evidence = Evidence(view, self._side, self._store.units)
        return evidence

    def _vacancy(self, text: str, hit: Hit, marked: Spotter[Annotation], corpus: "Evidence | None" = None) -> Vacancy:
        item, entry = text[hit.start : hit.end], hit.entry
        forms = tuple(dict.fromkeys(map(fold, (*entry.forms, item))))
        decisions = sorted((a for form in forms for a in marked.get(form)), key=lambda a: -a.id)
        offers = [
            Rendering(a.rendering, a.strategy, "decision", a.note, a.id)
            for a in decisions
            if a.rendering or a.strategy == OMISSION
        ]
        listed = entry.renderings if self._pair.target.code == "en" else ()
        terms, strategies = self._glossary.translations(item), {r.text: r.strategy for r in listed}
        banned = {fold(pair.target) for pair in terms if pair.status is TermStatus.FORBIDDEN}
        offers += [
            Rendering(pair.target, strategies.get(pair.target, "established name"), "glossary") for pair in terms
        ]
        offers += ranked(corpus.renderings(item, listed), listed) if corpus else listed
        offers = [offer for offer in offers if fold(short_text(offer.text, offer.strategy)) not in banned]
        domain, gap = (decisions[0].domain, decisions[0].gap) if decisions else (entry.domain, entry.gap)
        explanation = next((a.note for a in decisions if a.note), entry.explanation)
        return Vacancy(item, hit.start, hit.end, domain, gap, explanation, distinct(offers), hit.why, forms)

    def renderings(self, item: str) -> list[Rendering]:
        """Of the vacancy that this whole text is, if it is one. Quick: it asks no dictionary and no corpus."""
        hit = _own(item, 0, len(item), finding.whole(item) if self._chinese else None)
        return self._vacancy(item, hit, self._marked()).renderings

    def dismiss(self, item: str) -> None:
        """It is no longer suggested in any document, in any of its forms."""
        if not (item := clean(item).strip()):
            raise WorkbenchError("Name the item to dismiss.")
        self._store.annotations.set_dismissed(self._side, item, True)

    def dismissed(self) -> list[str]:
        """Latest first."""
        return self._store.annotations.dismissed(self._side)

    def restore(self, item: str) -> None:
        if not (same := [other for other in self.dismissed() if fold(other) == fold(item.strip())]):
            raise WorkbenchError(f"“{item}” has not been dismissed.")
        for other in same:
            self._store.annotations.set_dismissed(self._side, other, False)

    def annotations(self) -> list[Annotation]:
        """Latest first."""
        return self._store.annotations.all(self._side)

    def annotate(
        self, item: str, domain: str, gap: str, strategy: str = "", rendering: str = "", note: str = ""
    ) -> Annotation:
        """From now on it is offered wherever the item stands, in any document."""
        item, domain, gap, strategy, rendering, note = (
            clean(v).strip() for v in (item, domain, gap, strategy, rendering, note)
        )
        if not (item and domain and gap):
            raise WorkbenchError("An annotation needs the item, its domain and its gap.")
        with self._store.writing():
            if fold(item) in self._unwanted():
                self.restore(item)
            for earlier in self.annotations():
                if earlier.item == item and earlier.rendering in (rendering, ""):
                    note = note or earlier.note
                    self._store.annotations.remove(earlier.id)
            annotation = Annotation(item, domain, gap, strategy, rendering, note)
            return annotation._replace(id=self._store.annotations.add(self._side, annotation))

    def remove(self, annotation: int) -> None:
        if not self._store.annotations.remove(annotation):
            raise WorkbenchError(f"There is no annotation {annotation}.")


def _own(text: str, start: int, end: int, hit: Hit | None) -> Hit:
    return hit or Hit(start, end, Entry((text[start:end],), "", "", "", ()), _MARKED)
