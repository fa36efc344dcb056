"""Memories, monolingual corpora, and choosing among them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.content import Code


class Unit(NamedTuple):
    """A source and its translation, as a memory holds them."""

    source: str
    target: str
    source_codes: tuple[Code, ...] = ()
    target_codes: tuple[Code, ...] = ()
    context: str | None = None
    """The source of the segment before it: empty at the start of a document, None if unknown."""
    details: tuple[tuple[str, str], ...] = ()
    """Named facts: TMX attributes (creationid), "note", "prop:TYPE", and "script:TAG" holding the language code
    of a side that is written in another script than the workspace's TAG."""

    def reversed(self) -> "Unit":
        return Unit(self.target, self.source, self.target_codes, self.source_codes, self.context, self.details)

    def facing(self, side: int) -> "Unit":
        """With the workspace's language `side` as its source; and back again."""
        return self.reversed() if side else self


class StoredUnit(NamedTuple):
    id: int
    batch: int
    unit: Unit


class Memory(NamedTuple):
    id: int
    name: str
    size: int
    enabled: bool = True
    read_only: bool = False
    penalty: int = 0


class Corpus(NamedTuple):
    """Text in one language."""

    id: int
    name: str
    side: int
    lines: int
    characters: int


class Selection(NamedTuple):
    """Texts to read: files, and by name the workspace's documents, memories and monolingual corpora."""

    files: Sequence[Path | str] = ()
    documents: Sequence[str] = ()
    memories: Sequence[str] = ()
    corpora: Sequence[str] = ()

    def title(self) -> str:
        names = [*(Path(file).name for file in self.files), *self.documents, *self.memories, *self.corpora]
        return ", ".join(names[:4]) + f" +{len(names) - 4}" * (len(names) > 4)
