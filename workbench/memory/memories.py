"""The workspace's translation memories, seen from one direction."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.content import Content
from workbench.corpus.index import LEARNT, MATCHING, Index
from workbench.corpus.thesaurus import Thesauri
from workbench.errors import WorkbenchError
from workbench.glossary.glossary import Glossary
from workbench.memory.matches import Hit, Kind, Match, Penalty
from workbench.model import MAX_UNIT, Memory, Progress, Report, StoredUnit, Unit, quietly
from workbench.text.folding import clean

if TYPE_CHECKING:
    from workbench.corpus.generation import View

WORKING = "My translations"
"""The memory that confirmed segments go to."""
MAX_PENALTY = 50
_GOOD_ENOUGH = 85
"""With an edit match of this score, no looser ones are sought."""
_BEST_LOOSE, _LONGEST_LOOSE = 95, 2_000
"""The most that a fragment or a match by meaning scores, and the most characters for which they are sought."""


class Memories:
    def __init__(self, index: Index, side: int, glossary: Glossary, thesauri: Thesauri) -> None:
        self._index, self._side, self._store = index, side, index.store.units
        self._pair = index.pair.reversed() if side else index.pair
        self._glossary, self._thesauri = glossary, thesauri

    def lookup(
        self,
        text: Content | str,
        minimum: int = 70,
        limit: int = 5,
        context: str | None = None,
        edit_only: bool = False,
    ) -> list[Match]:
        """Matches by edit distance, best first; then, where those are weak, fragments and matches by meaning.

        `context` is the source of the segment before, or "" at the start of a document.
        """
        return next(self.lookup_many([text], minimum, limit, context, edit_only))

    def lookup_many(
        self,
        texts: Iterable[Content | str],
        minimum: int = 70,
        limit: int = 5,
        context: str | None = None,
        edit_only: bool = False,
    ) -> Iterator[list[Match]]:
        from workbench.memory.editmatch import edit_matches
        from workbench.memory.repair import repair

        if not 1 <= minimum <= 101 or limit < 1:
            raise WorkbenchError("The lowest score must be from 1 to 101, and the limit at least 1.")
        view = self._index.view(MATCHING[self._side])
        for text in texts:
            query = Content(text.strip()) if isinstance(text, str) else text
            if len(query.text) > MAX_UNIT:
                yield []
                continue
            matches = edit_matches(view, self._store, self._side, query, context, minimum, limit)
            for n, match in enumerate(matches):
                if match.kind is Kind.FUZZY and (repaired := repair(query, match, self._pair, self._glossary)):
                    matches[n] = match._replace(repaired=repaired)
            if not edit_only and len(matches) < limit and not (matches and matches[0].score >= _GOOD_ENOUGH):
                matches += self._looser(view, query.text, minimum, matches)[: limit - len(matches)]
            yield matches

    def _looser(self, view: "View", text: str, minimum: int, found: list[Match]) -> list[Match]:
        """Fragments and matches by meaning, from other units than those found."""
        from workbench.memory.fragments import fragment_matches
        from workbench.memory.meaning import meaning_matches

        if minimum > _BEST_LOOSE or len(text) > _LONGEST_LOOSE or not view.shards:
            return []
        learnt, likeness = self._index.ready(LEARNT), self._thesauri.likeness[0]()
        fragments = fragment_matches(view, learnt, self._store, self._side, text, minimum, {m.unit for m in found})
        looser = [self._repaired_part(text, match) for match in fragments]
        seen = {match.texts for match in found + fragments}
        for match in meaning_matches(learnt, self._store, self._side, likeness, text, minimum):
            if match.texts not in seen:
                seen.add(match.texts)
                looser.append(match)
        return sorted(looser, key=lambda match: -match.score)

    def _repaired_part(self, text: str, fragment: Match) -> Match:
        """To repair, a fragment is a fuzzy match of one part with another, whose figures may differ."""
        from workbench.memory.repair import repair

        ours = text[slice(*fragment.part or (0, 0))]
        theirs = fragment.source.text[slice(*fragment.source_part or (0, 0))]
        fuzzy = fragment._replace(source=Content(theirs), kind=Kind.FUZZY, penalties=(Penalty("figures", 0),))
        return fragment._replace(repaired=repair(Content(ours), fuzzy, self._pair, self._glossary))

    def search(self, text: str, side: str = "either", limit: int = 50, memory: str | None = None) -> list[Hit]:
        """Units that hold the text in their "source", their "target" or "either", whatever its script or case.

        Of the newest units that do, those come first where it is a word or words of its own.
        """
        from workbench.memory.concordance import concordance

        sides = {"source": [self._side], "target": [1 - self._side], "either": [self._side, 1 - self._side]}.get(side)
        if sides is None or limit < 1:
            raise WorkbenchError("The side is “source”, “target” or “either”, and the limit at least 1.")
        only = self.named(memory).id if memory else None
        learnt = self._index.ready(LEARNT)
        views = {side: self._index.view(MATCHING[side]) for side in sides}
        return concordance(views, learnt, self._store, self._side, text, limit, only)

    def fit(self, ids: Iterable[int]) -> dict[int, float]:
        """How well each unit's source and target match, from 0 to 1. A unit that is not yet learnt is left out."""
        from workbench.memory.quality import fit_of

        return fit_of(self._index.ready(LEARNT), list(self._store.get_many(list(ids))), quietly)

    def doubtful(self, memory: str, limit: int = 200, progress: Progress = quietly) -> list[tuple[StoredUnit, float]]:
        """The units whose source and target match worst, worst first, each with its `fit`."""
        from workbench.memory.quality import worst_first

        id = self.named(memory).id
        if self._index.builds:
            self._index.build(LEARNT, progress)
        ranked = ((self._store.get(unit), fit) for unit, fit in worst_first(self._index.view(LEARNT), id, progress))
        return list(islice(((self._facing(stored), fit) for stored, fit in ranked if stored), limit))

    def _facing(self, stored: StoredUnit) -> StoredUnit:
        return stored._replace(unit=stored.unit.facing(self._side))

    def all(self) -> list[Memory]:
        return self._store.memories()

    def named(self, name: str) -> Memory:
        if memory := self._find(name):
            return memory
        raise WorkbenchError(f"There is no memory named “{name}”.")

    def _find(self, name: str) -> Memory | None:
        return next((memory for memory in self.all() if memory.name == name), None)

    @property
    def extensions(self) -> tuple[str, ...]:
        """Of the files that can be imported."""
        from workbench.formats.memories import EXTENSIONS

        return EXTENSIONS

    def import_file(self, path: Path | str, memory: str | None = None, progress: Progress = quietly) -> Report:
        """Into the memory of that name, or else of the file's. A pair that the memory holds is not added again."""
        from workbench.formats.memories import read_units

        report = Report(Path(path).name)
        units = read_units(Path(path), self._pair, report, progress)
        return self.add_units(units, memory or Path(report.file.removesuffix(".gz")).stem, report, progress)

    def add_units(self, units: Iterable[Unit], memory: str, report: Report, progress: Progress = quietly) -> Report:
        """All of them or none, counted in `report`."""
        from workbench.memory.importing import import_units

        name = clean(memory)
        with self._index.shelf.lock("importer", progress):
            existing = _writable(found).id if (found := self._find(name)) else None
            return import_units(self._store, iter(units), report, existing, name, self._side)

    def export(self, path: Path | str, memory: str | None = None) -> int:
        """One memory, or all of them, as TMX. Returns how many units were written."""
        from workbench.formats.memories import write_units

        units = self._store.units(self.named(memory).id if memory else None)
        return write_units(Path(path), self._pair, (stored.unit.facing(self._side) for stored in units))

    def configure(
        self,
        name: str,
        *,
        enabled: bool | None = None,
        read_only: bool | None = None,
        penalty: int | None = None,
        rename: str | None = None,
    ) -> Memory:
        old = self.named(name)
        new = old._replace(
            name=old.name if rename is None else clean(rename).strip(),
            enabled=old.enabled if enabled is None else enabled,
            read_only=old.read_only if read_only is None else read_only,
            penalty=old.penalty if penalty is None else penalty,
        )
        if not 0 <= new.penalty <= MAX_PENALTY:
            raise WorkbenchError(f"A penalty is from 0 to {MAX_PENALTY} points.")
        if not new.name or (new.name != name and self._find(new.name)):
            raise WorkbenchError("A memory needs a name that no other memory has.")
        if new.read_only and new.name == WORKING:
            raise WorkbenchError(f"Confirmed segments go to “{WORKING}”. Rename it to make it read-only.")
        self._store.save_memory(new)
        return new

    def remove(self, name: str, progress: Progress = quietly) -> None:
        with self._index.shelf.lock("importer", progress):
            self._store.remove_memory(_writable(self.named(name)).id)
            self._store.sweep()

    def units(self, memory: str, after: int = 0, limit: int = 100) -> list[StoredUnit]:
        """In the order of their ids, from the one after `after`."""
        page = islice(self._store.units(self.named(memory).id, after, limit), limit)
        return list(map(self._facing, page))

    def get(self, ids: Iterable[int]) -> list[StoredUnit]:
        return [self._facing(stored) for id in ids if (stored := self._store.get(id))]

    def change_unit(self, id: int, source: str | None = None, target: str | None = None) -> int:
        """Returns the unit's new id. A side that changes loses its formatting."""
        with self._store.db.writing():
            stored = self._changeable(id)
            unit = stored.unit.facing(self._side)
            if source is not None and source != unit.source:
                unit = unit._replace(source=clean(source).strip(), source_codes=())
            if target is not None and target != unit.target:
                unit = unit._replace(target=clean(target).strip(), target_codes=())
            if not (0 < len(unit.source) <= MAX_UNIT and 0 < len(unit.target) <= MAX_UNIT):
                raise WorkbenchError(f"A unit needs a source and a target, of at most {MAX_UNIT:,} characters each.")
            self._store.delete(id)
            return self._store.add(stored.batch, unit.facing(self._side))

    def delete_units(self, ids: Iterable[int]) -> None:
        with self._store.db.writing():
            for id in ids:
                self._store.delete(self._changeable(id).id)

    def remember(self, unit: Unit) -> int:
        """Puts a confirmed translation into the working memory."""
        return self._store.add_confirmed(WORKING, unit.facing(self._side))

    def forget(self, id: int) -> None:
        """Withdraws a confirmed translation that has been superseded, unless its memory is now read-only."""
        if (memory := self._holder(self._store.get(id))) and not memory.read_only:
            self._store.delete(id)

    def _holder(self, stored: StoredUnit | None) -> Memory | None:
        return self._store.memory_of_batches().get(stored.batch) if stored else None

    def _changeable(self, id: int) -> StoredUnit:
        stored = self._store.get(id)
        if not stored or not (memory := self._holder(stored)):
            raise WorkbenchError(f"There is no unit {id}.")
        _writable(memory)
        return stored


def _writable(memory: Memory) -> Memory:
    if memory.read_only:
        raise WorkbenchError(f"The memory “{memory.name}” is read-only.")
    return memory
