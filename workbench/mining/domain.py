"""Domain corpora: the part of the memories that is about one subject, which candidates then prefer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from workbench.corpus.index import LEARNT, Index
from workbench.errors import WorkbenchError
from workbench.mining.domain_subject import Subject
from workbench.model import Progress, Unit, quietly
from workbench.text.folding import clean

if TYPE_CHECKING:
    from workbench.corpus.generation import View

FEWEST_UNITS = 100
USUAL_SIZE, MAX_SIZE = 25_000, 200_000
_FEWEST_FOUND = 5
_PAGE = 2_000


class Domain(NamedTuple):
    name: str
    size: int
    """Its units, when it was selected."""
    enabled: bool = True


class Domains:
    """A domain corpus serves both directions, whichever it was selected from."""

    def __init__(self, index: Index, side: int, subject: Subject) -> None:
        self._index, self._side, self._subject, self._store = index, side, subject, index.store.domains

    def select(
        self,
        name: str,
        labels: Sequence[str] = (),
        *,
        ontology: str = "",
        size: int | None = None,
        progress: Progress = quietly,
        **texts: Sequence[Path | str],
    ) -> Domain:
        """For these labels, an ontology's, and `files`, `documents`, `memories` or `corpora`. It replaces its namesake.

        By default it takes at most a tenth of the units.
        """
        from workbench.mining.domain_selection import select

        if not (name := clean(name).strip()):
            raise WorkbenchError("Give the domain corpus a name.")
        if size is not None and not 1 <= size <= MAX_SIZE:
            raise WorkbenchError(f"A domain corpus has from 1 to {MAX_SIZE:,} units.")
        total = sum(memory.size for memory in self._index.store.units.memories() if memory.enabled)
        if total < FEWEST_UNITS:
            raise WorkbenchError(
                f"A domain corpus is selected from memories of at least {FEWEST_UNITS} units, and yours have {total}."
            )
        subject = self._subject.lines(labels, ontology, texts, progress)
        ids = select(learnt(self._index, progress), self._side, subject, size or min(total // 10, USUAL_SIZE), progress)
        if len(ids) < min(_FEWEST_FOUND, size or total):
            raise WorkbenchError(
                f"Fewer than {_FEWEST_FOUND} units share a word with this subject. Give more text, or import a memory."
            )
        self._store.save(name, "on", len(ids), ids)
        return Domain(name, len(ids))

    def all(self) -> list[Domain]:
        return [Domain(name, size, kind == "on") for name, kind, size in self._store.all()]

    def units(self, name: str, limit: int | None = None) -> Iterator[Unit]:
        """The most typical first, without those that have since been changed or whose memory is gone."""
        if (ids := self._store.content(name)) is None:
            raise _missing(name)
        return self._units(ids[:limit])

    def _units(self, ids: list[int]) -> Iterator[Unit]:
        store = self._index.store.units
        for first in range(0, len(ids), _PAGE):
            stored = store.get_many(page := ids[first : first + _PAGE])
            yield from (stored[id].unit.facing(self._side) for id in page if id in stored)

    def export(self, path: Path | str, name: str) -> int:
        """As TMX. Returns how many units were written."""
        from workbench.formats.memories import write_units

        pair = self._index.pair
        return write_units(Path(path), pair.reversed() if self._side else pair, self.units(name))

    def switch(self, name: str, enabled: bool) -> None:
        if not self._store.switch(name, enabled):
            raise _missing(name)

    def remove(self, name: str) -> None:
        """Its units stay in their memories."""
        if not self._store.remove(name):
            raise _missing(name)


def learnt(index: Index, progress: Progress) -> "View":
    """Long work may wait for the word links, even in a process that otherwise answers from what there is."""
    if index.is_behind():
        index.build(LEARNT, progress)
    index.refresh()
    return index.view(LEARNT)


def _missing(name: str) -> WorkbenchError:
    return WorkbenchError(f"There is no domain corpus named “{name}”.")
