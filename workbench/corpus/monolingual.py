"""Monolingual corpora: text in either of the workspace's languages that has no translation."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from workbench.corpus.index import Index
from workbench.errors import WorkbenchError, file_error
from workbench.model import Corpus, Progress, Report, quietly
from workbench.text.folding import clean, has_han
from workbench.text.languages import Language

_SAMPLE = 200


def _is_written_in(language: Language, lines: Sequence[str]) -> float:
    """The share of the words that only this language would have."""
    words = [word for line in lines for word in language.words(line[:2000]) if word[0].isalpha()]
    marks = (has_han(word) if not language.spaced else word in language.stop_words for word in words)
    return sum(map(bool, marks)) / max(len(words), 1)


class Corpora:
    def __init__(self, index: Index) -> None:
        self._store, self._pair, self._shelf = index.store.corpora, index.pair, index.shelf

    @staticmethod
    def extensions() -> tuple[str, ...]:
        from workbench.formats.running_text import EXTENSIONS

        return EXTENSIONS

    def all(self, side: int | None = None) -> list[Corpus]:
        """Only those in the workspace's first (0) or second (1) language, if that is given."""
        return [corpus for corpus in self._store.all() if side in (None, corpus.side)]

    def named(self, name: str) -> Corpus:
        for corpus in self.all():
            if corpus.name == name:
                return corpus
        raise WorkbenchError(f"There is no corpus named “{name}”.")

    def language(self, corpus: Corpus) -> Language:
        return self._pair[corpus.side]

    def lines(self, name: str) -> Iterator[str]:
        """Its paragraphs, streamed."""
        return self._store.lines(self.named(name).id)

    def import_file(
        self, path: Path | str, name: str | None = None, language: str | None = None, progress: Progress = quietly
    ) -> Report:
        """All or nothing. It replaces a corpus of the same name, which is the file's by default."""
        from workbench.formats.running_text import read_paragraphs

        path = Path(path)
        report, lines = Report(clean(path.name)), read_paragraphs(path, progress)
        name = clean(name or "").strip() or report.file.removesuffix(".gz")
        if not (opening := list(islice(lines, _SAMPLE))):
            raise file_error(path, "it holds no text.")
        side = self._side_of(path, opening, language)
        if any(corpus.name == name for corpus in self.all()):
            report.notices.append("It replaces the corpus of the same name.")
        with self._shelf.lock("corpora", progress):
            self._store.add(name, side, chain(opening, lines))
        report.imported = self.named(name).lines
        return report

    def _side_of(self, path: Path, opening: Sequence[str], code: str | None) -> int:
        if code:
            if (side := self._pair.side_of(code)) is None:
                raise WorkbenchError(f"This workspace is for {self._pair}, not “{code}”.")
            return side
        first, second = (_is_written_in(self._pair[side], opening) for side in (0, 1))
        if max(first, second) < max(0.15, 2 * min(first, second)):
            names = f"{self._pair[0].name} or {self._pair[1].name}"
            raise file_error(path, f"it is not clearly {names} alone. Name its language, or import pairs as a memory.")
        return int(second > first)

    def remove(self, name: str) -> None:
        with self._shelf.lock("corpora", quietly):
            self._store.remove(self.named(name).name)
