"""The texts to learn from: files, and the workspace's documents, memories and monolingual corpora."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from workbench.corpus.monolingual import Corpora
from workbench.errors import WorkbenchError, file_error
from workbench.formats import documents, memories
from workbench.formats.files import read_bytes
from workbench.formats.running_text import read_paragraphs
from workbench.memory.memories import Memories
from workbench.model import Progress, Report, Selection, quietly
from workbench.store import Store
from workbench.text.folding import is_han, is_punctuation
from workbench.text.languages import Language, Pair

MAX_CHARACTERS = 20_000_000
MAX_SHARDED = 40_000_000
"""For work that runs in shards, in Han characters. So many, or `_LETTERS` times as many letters, fit in 4 GB."""
SHARD, HEAVY = 300_000, 2_000_000
"""Characters in a shard, and the Han characters from which starting processes pays."""
_LETTERS = 4
_STREAMED = 2**22
EXTENSIONS = tuple(dict.fromkeys((*documents.EXTENSIONS, *memories.EXTENSIONS)))


class Line(NamedTuple):
    """A paragraph, a segment or one side of a unit."""

    text: str
    origin: str = ""
    """The name of its file, document, memory or corpus."""
    role: str = "body"


class Sources:
    """Text in the source language of one direction."""

    def __init__(self, store: Store, side: int, pair: Pair, memory: Memories, corpora: Corpora) -> None:
        self._store, self._side, self.pair, self._memory, self._corpora = store, side, pair, memory, corpora

    def each(self, chosen: Selection, progress: Progress = quietly) -> Iterator[Iterable[Line]]:
        """The lines of each in turn. Those of memories and corpora are streamed."""
        if not any(chosen):
            raise WorkbenchError("Name a file, a document, a memory or a corpus to read.")
        paths, taken = dict.fromkeys(map(Path, chosen.files)), {*chosen.documents, *chosen.memories, *chosen.corpora}
        for number, path in enumerate(paths):
            progress("Opening the files", number / len(paths))
            # Two files of one name must not be counted as one document.
            taken.add(name := str(path) if path.name in taken else path.name)
            yield self._file(path, name)
        yield from map(self._document, dict.fromkeys(chosen.documents))
        yield from map(self._units, dict.fromkeys(chosen.memories))
        yield from map(self._corpus, dict.fromkeys(chosen.corpora))

    def lines(self, chosen: Selection, progress: Progress = quietly) -> Iterator[Line]:
        """All in one stream. A text that opens in another language is refused."""
        for lines in map(iter, self.each(chosen, progress)):
            _check_language(opening := list(islice(lines, 200)), self.pair)
            yield from chain(opening, lines)

    def everything(self) -> Selection:
        """The corpora in this language, and the memories in use."""
        in_use = [memory.name for memory in self._memory.all() if memory.enabled]
        return Selection(memories=in_use, corpora=[corpus.name for corpus in self._corpora.all(self._side)])

    def _file(self, path: Path, name: str) -> Iterable[Line]:
        if not path.name.lower().endswith(EXTENSIONS):
            raise file_error(path, f"terms cannot be read from this kind of file. Use one of: {', '.join(EXTENSIONS)}.")
        if path.name.lower().endswith(".txt.gz") and "\t" not in next(read_paragraphs(path), ""):
            return (Line(text, name) for text in read_paragraphs(path))
        if path.suffix.lower() == ".txt" and path.is_file() and path.stat().st_size > _STREAMED:
            return (Line(text, name) for text in read_paragraphs(path))
        if path.suffix.lower() not in documents.EXTENSIONS:
            return (Line(unit.source, name) for unit in memories.read_units(path, self.pair, Report(path.name)))
        paragraphs = documents.read_document(path.name, read_bytes(path)).paragraphs
        return _titled([Line(paragraph.content.text, name, paragraph.role) for paragraph in paragraphs])

    def _document(self, name: str) -> list[Line]:
        """A document in the other language gives its translation."""
        for document in self._store.documents.all():
            if document.name == name:
                segments, own = self._store.documents.segments(document.id), document.side == self._side
                return _titled([Line((s.source if own else s.target).text, name, s.role) for s in segments])
        raise WorkbenchError(f"There is no document named “{name}”.")

    def _units(self, name: str) -> Iterator[Line]:
        pairs = self._store.units.pairs(self._memory.named(name).id)
        return (Line(texts[self._side], name) for _, *texts in pairs)

    def _corpus(self, name: str) -> Iterator[Line]:
        if self._corpora.named(name).side != self._side:
            raise _other_language(name, self.pair)
        return (Line(text, name) for text in self._corpora.lines(name))


def _other_language(name: str, pair: Pair) -> WorkbenchError:
    return WorkbenchError(f"{name}: this is not {pair.source.name} text. Change the direction (--reverse) to read it.")


def _titled(lines: list[Line]) -> list[Line]:
    """Plain text has no styles, so a short first line with no stop at its end is taken for the title."""
    if len(lines) > 1 and all(line.role == "body" for line in lines):
        first = lines[0].text.strip()
        if 0 < len(first) <= 120 and (not is_punctuation(first[-1]) or first[-1] in ")）》”"):
            lines[0] = lines[0]._replace(role="title")
    return lines


def _in_characters(han: int, language: Language) -> int:
    return han * _LETTERS if language.spaced else han


def is_heavy(lines: Sequence[Line], language: Language) -> bool:
    return sum(len(line.text) for line in lines) > _in_characters(HEAVY, language)


def slices(lines: Sequence[Line]) -> list[slice]:
    """Runs of lines, each a shard to read."""
    cuts, size = [0], 0
    for number, line in enumerate(lines, 1):
        if (size := size + len(line.text)) >= SHARD or number == len(lines):
            cuts.append(number)
            size = 0
    return [slice(*ends) for ends in pairwise(cuts)]


def gathered(
    sources: Iterable[Iterable[Line]], pair: Pair, progress: Progress = quietly, sharded: bool = False
) -> list[Line]:
    lines, size, most = [], 0, _in_characters(MAX_SHARDED, pair.source) if sharded else MAX_CHARACTERS
    for line in chain.from_iterable(sources):
        lines.append(line)
        if not len(lines) % 10_000:
            progress("Opening the files", size / most)
        if (size := size + len(line.text)) > most:
            cause = f"with this, the texts pass {most:,} characters. Read less at once."
            raise WorkbenchError(f"{line.origin}: {cause}")
    _check_language(lines, pair)
    return lines


def _check_language(lines: list[Line], pair: Pair) -> None:
    sample = "".join(line.text[:10_000] for line in lines[:: len(lines) // 200 + 1])
    letters, han = sum(map(str.isalpha, sample)), sum(1 for each in sample if is_han(each))
    if letters and (han > letters / 2 if pair.source.spaced else pair.source.code == "zh" and not han):
        raise _other_language(lines[0].origin, pair)
