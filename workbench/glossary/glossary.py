"""The workspace's glossary, seen from one direction."""

import getpass
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.glossary import editing
from workbench.glossary.conflicts import DUPLICATE, Conflict, conflicts
from workbench.glossary.history import Change, differences
from workbench.glossary.merging import Merger, united, without_duplicates
from workbench.model import Concept, Layout, Preview, Progress, Report, Term, TermStatus, quietly
from workbench.store import Store
from workbench.store.concepts import Mark, PairRow, Step
from workbench.text.languages import Pair
from workbench.text.spotting import Spotter

_ORDER = {status: n for n, status in enumerate(TermStatus)}
_STATUSES = {status.value: status for status in TermStatus}


class TermPair(NamedTuple):
    source: str
    target: str
    status: TermStatus
    """Of the target term."""
    note: str
    concept: int


class TermHit(NamedTuple):
    start: int
    end: int
    pairs: list[TermPair]
    """Preferred first."""


def _pairs(rows: Iterable[PairRow]) -> Iterator[TermPair]:
    return (TermPair(source, target, _STATUSES[status], note, id) for source, target, status, note, id in rows)


def spelt_out(pairs: Sequence[TermPair]) -> str:
    return "; ".join(f"{pair.source} → {pair.target}" for pair in pairs[:12]) + " …" * (len(pairs) > 12)


def _by_status(pairs: Iterable[TermPair]) -> list[TermPair]:
    return sorted(pairs, key=lambda pair: _ORDER[pair.status])


class Glossary:
    """Each method that changes it is one step, which `undo` takes back."""

    def __init__(self, store: Store, pair: Pair) -> None:
        self._store, self._concepts, self._pair = store, store.concepts, pair
        self._tags = pair.source.tag, pair.target.tag
        self._listed: tuple[Mark, dict[int, tuple[TermPair, ...]]] = (0, ""), {}
        self.author = ""
        """Who changes are put down to: the login name, unless this is set."""
        with suppress(OSError, KeyError, ImportError):
            self.author = getpass.getuser()

    def revision(self) -> object:
        """Differs after every change to the glossary."""
        return self._concepts.revision()

    def concepts(self, ids: Iterable[int] | None = None) -> list[Concept]:
        return self._concepts.all() if ids is None else self._concepts.get(ids)

    def size(self) -> int:
        """In concepts."""
        return self._concepts.size()

    def fields(self) -> list[str]:
        return self._concepts.fields()

    def search(self, text: str = "", status: str = "", field: str = "") -> list[int]:
        """The ids of the concepts with every word of the text in a term or a note, and a translation of that status."""
        return self._concepts.search(text, status and editing.status_named(status).value, field, self._tags[1])

    def pairs(self) -> Iterator[TermPair]:
        """After the first time, only the concepts that have changed are read again."""
        with self._store.reading():
            mark, known = self._listed
            mark, changed = self._concepts.changed_since(mark)
            fresh = _pairs(self._concepts.pairs(*self._tags, changed))
        known = {} if changed is None else known | dict.fromkeys(changed, ())
        known |= {id: tuple(pairs) for id, pairs in groupby(fresh, lambda pair: pair.concept)}
        self._listed = mark, known
        return (pair for id in sorted(known) for pair in known[id])

    def pairs_in(self, concept: Concept) -> list[TermPair]:
        """A language that the concept lacks is an empty text."""
        sides = (concept.in_language(tag) or [Term(tag, "")] for tag in self._tags)
        return [TermPair(a.text, b.text, b.status, b.note or concept.note, concept.id) for a, b in product(*sides)]

    def find(self, text: str) -> list[TermHit]:
        """The terms recognised in running text."""
        likely = _pairs(self._concepts.pairs_within(*self._tags, text))
        spots = Spotter(self._pair.source, ((pair.source, pair) for pair in likely)).find(text)
        return [TermHit(start, end, _by_status(pairs)) for start, end, pairs in spots]

    def translations(self, term: str) -> list[TermPair]:
        return _by_status(_pairs(self._concepts.pairs_of(*self._tags, term)))

    def add(
        self,
        source: str,
        target: str,
        status: str = TermStatus.PREFERRED,
        note: str = "",
        *,
        context: str = "",
        origin: str = "",
        vacancy: str = "",
    ) -> None:
        """If the pair is there already, it takes this status, and the note if one is given.

        `context` is a sentence that holds the source term, and `origin` says who or what proposed the pair.
        """
        terms = Term(self._tags[0], source, context=context), Term(self._tags[1], target, editing.status_named(status))
        self.add_all([Concept(terms, note, origin=origin, vacancy=vacancy)])

    def add_all(self, concepts: Iterable[Concept]) -> None:
        """Each as `add` would add its first pair, along with its other terms."""
        concepts = list(map(editing.checked, concepts))
        with self._store.writing():
            merger = Merger(self._concepts.holding(new.terms[0] for new in concepts), self._pair)
            for new in concepts:
                merger.merge_pair(new, overwrite=True)
            self._write("add", merger.changed(), origin=concepts[0].origin if len(concepts) == 1 else "")

    def save(self, concept: Concept) -> int:
        """Replaces the concept that has its id, or adds it if it has none. Returns its id."""
        concept = editing.checked(concept)
        with self._store.writing():
            if concept.id and self._existing([concept.id]) == [concept]:
                return concept.id
            return self._write("edit" if concept.id else "add", [concept])[0]

    def change(self, pair: TermPair, source: str, target: str, status: str, note: str) -> None:
        with self._store.writing():
            [concept] = self._existing([pair.concept])
            targets = concept.in_language(self._tags[1])
            # A row shows its translation's own note before the concept's, and only the one shown may be replaced.
            own_note = len(targets) > 1 or any(term.note for term in targets)
            terms = {term[:2]: term for term in concept.terms}
            one, other = (self._tags[0], pair.source), (self._tags[1], pair.target)
            if any(name[1] and name not in terms for name in (one, other)):
                raise WorkbenchError(f"“{pair.source}” is no longer in the glossary.")
            terms[one] = terms.get(one, Term(*one))._replace(text=source)
            terms[other] = terms.get(other, Term(*other))._replace(
                text=target, status=editing.status_named(status), note=note if own_note else ""
            )
            self.save(replace(concept, terms=tuple(terms.values()), note=concept.note if own_note else note))

    def edit(self, pairs: Iterable[TermPair], /, **values: str) -> int:
        """Gives every pair these values, such as `status` or `field`. Returns how many concepts changed."""
        if unknown := values.keys() - editing.EDITABLE:
            raise WorkbenchError(f"“{min(unknown)}” cannot be set. Use {', '.join(editing.EDITABLE)}.")
        chosen: dict[int, set[tuple[str, str]]] = defaultdict(set)
        for pair in pairs:
            chosen[pair.concept].update(zip(self._tags, pair[:2], strict=True))
        with self._store.writing():
            edits = (
                (old, editing.with_values(old, self._pair, chosen[old.id], values)) for old in self.concepts(chosen)
            )
            return len(self._write("edit", [new for old, new in edits if new != old]))

    def fill_pinyin(self, progress: Progress = quietly) -> int:
        """For each Chinese term that has none. Returns how many concepts changed."""
        concepts, filled = self.concepts(), {}
        for number, old in enumerate(concepts):
            progress("Filling in pinyin", number / len(concepts))
            if (new := editing.with_pinyin(old)) != old:
                filled[old.id] = old, new
        with self._store.writing():
            untouched = [filled[now.id][1] for now in self.concepts(filled) if now == filled[now.id][0]]
            return len(self._write("edit", untouched))

    def remove(self, pairs: Iterable[TermPair], term: str = "") -> None:
        """Other rows may go too: see `also_removed`. A concept goes with its last pair."""
        with self._store.writing():
            left = [(old, editing.without(old, self._pair, rows, term)) for old, rows in self._rows(pairs)]
            self._write("remove", [new for old, new in left if new and new != old], [c.id for c, n in left if not n])

    def also_removed(self, pairs: Iterable[TermPair], term: str = "") -> list[TermPair]:
        """Where both sides have synonyms, a row goes only with its translation, or with `term` if that is named."""
        found: list[TermPair] = []
        for old, rows in self._rows(pairs):
            new = editing.without(old, self._pair, rows, term)
            spared = {*rows, *(pair[:2] for pair in (self.pairs_in(new) if new else ()))}
            found += [pair for pair in self.pairs_in(old) if pair[:2] not in spared]
        return found

    def sharing(self, pairs: Iterable[TermPair]) -> list[TermPair]:
        """The other rows of these translations, which have one wording and one status in their concept."""
        return [
            pair
            for concept, rows in self._rows(pairs)
            for pair in self.pairs_in(concept)
            if pair[:2] not in rows and any(pair.target == target for _, target in rows)
        ]

    def _rows(self, pairs: Iterable[TermPair]) -> list[tuple[Concept, list[tuple[str, str]]]]:
        rows = defaultdict(list)
        for pair in pairs:
            rows[pair.concept].append(pair[:2])
        return [(concept, rows[concept.id]) for concept in self.concepts(rows)]

    def conflicts(self) -> list[Conflict]:
        return list(conflicts(self._concepts.contested(*self._tags), self._pair, self._concepts.key))

    def merge(self, ids: Iterable[int]) -> None:
        """Into the first, whose preferred terms stay preferred. A term that any of them forbids is forbidden."""
        with self._store.writing():
            concepts = self._existing(ids)
            if len(concepts) < 2:
                raise WorkbenchError("Choose at least two concepts to merge.")
            self._write("merge", [united(concepts)], [concept.id for concept in concepts[1:]])

    def merge_duplicates(self) -> int:
        """Those that share a pair and differ in neither field nor definition. Returns how many concepts went."""
        groups = [conflict.concepts for conflict in self.conflicts() if conflict.kind == DUPLICATE]
        with self._store.writing():
            concepts = self.concepts(id for group in groups for id in group)
            kept, gone = without_duplicates(concepts, groups)
            self._write("merge", kept, gone)
        return len(gone)

    def undo(self) -> Step | None:
        """The step that was taken back, if there was one."""
        return self._concepts.turn_back("undo", self.author)

    def redo(self) -> Step | None:
        return self._concepts.turn_back("redo", self.author)

    def steps(self, limit: int = 50) -> list[Step]:
        """The latest first."""
        return self._concepts.steps(limit)

    def history(self, id: int) -> list[Change]:
        """Of one concept, oldest first."""
        with self._store.reading():
            past, now = self._concepts.history(id), self.concepts([id])
        later = [*(concept for _, concept in past[1:]), now[0] if now else None]
        return [
            Change(step.time, step.author, step.action, *difference)
            for (step, old), new in zip(past, later, strict=False)
            for difference in differences(old, new)
        ]

    def preview(self, path: Path | str, layout: Layout | None = None) -> Preview:
        """How a table would be read, for the user to correct before `import_file`."""
        from workbench.formats.glossaries import preview

        return preview(Path(path), self._pair, layout or Layout())

    def import_file(self, path: Path | str, layout: Layout | None = None, progress: Progress = quietly) -> Report:
        """All or nothing. Terms that are there already gain what they lacked, and no other status than a ban."""
        from workbench.glossary.importing import import_file

        return import_file(self._store, self._pair, Path(path), layout, self._signature(Path(path).name), progress)

    def export(self, path: Path | str, statuses: Sequence[str] = (), fields: Sequence[str] = ()) -> int:
        """In the format that its extension names. Returns how many entries were written.

        Given `statuses`, only the translations that have one; given `fields`, only the concepts in one.
        """
        from workbench.formats.glossaries import write_concepts

        concepts = [concept for concept in self.concepts() if not fields or concept.field in fields]
        return write_concepts(Path(path), self._pair, concepts, set(map(editing.status_named, statuses)))

    def _signature(self, origin: str) -> str:
        return f"{self.author} ({origin})" if origin and self.author else self.author or origin

    def _write(self, action: str, saved: list[Concept], removed: Collection[int] = (), origin: str = "") -> list[int]:
        return self._concepts.write(action, self._signature(origin), list(map(self._concepts.ready, saved)), removed)

    def _existing(self, ids: Iterable[int]) -> list[Concept]:
        ids = list(ids)
        concepts = self.concepts(ids)
        if missing := set(ids) - {concept.id for concept in concepts}:
            raise WorkbenchError(f"The glossary has no concept {min(missing)}.")
        return concepts
