"""Texts as one stream of words, read in shards."""

import re
from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.classes import classes, general_frequency
from workbench.mining.executor import Executor
from workbench.mining.sources import Line, is_heavy, slices
from workbench.mining.stream import Kinds, Stream
from workbench.model import Progress, quietly
from workbench.text import languages
from workbench.text.folding import HAN, fold, is_han, simplify
from workbench.text.languages import Language

_LETTERS = rf"[^\W_{HAN}][^\W_{HAN}]*+(?:[\u0300-\u036f\u0900-\u0963]++[^\W_{HAN}]*+)*+"
_TOKEN = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*+|[{HAN}]+|[\n\t]|\S")
_TAGGED_AT_ONCE = 2000
_Kind = tuple[str, str]
"""A word and the segmenter's tag."""


def _tokens(language: Language, line: str) -> Iterator[tuple[int, str, str]]:
    """Each one's offset, its text and the segmenter's tag."""
    import rjieba

    for token in _TOKEN.finditer(simplify(line) if language.code == "zh" else line):
        start, text = token.start(), token[0]
        if not is_han(text):
            yield start, text, ""
            continue
        # Without the HMM an unknown word falls into the same pieces everywhere, and counting puts them together.
        for word, tag in rjieba.tag(text, False) if language.code == "zh" else ((each, "") for each in text):
            yield start, word, tag
            start += len(word)


def _read(tag: str, texts: list[str]) -> tuple[list[_Kind], Array, Array, Array]:
    """The kinds of token; each token's kind and offset; and each line's tokens, with the one that closes it."""
    language, kinds = languages.language(tag), {("\n", ""): 0}
    ids, starts, sizes = array("i"), array("i"), array("i")
    for text in texts:
        before = len(ids)
        for start, word, word_tag in _tokens(language, text):
            ids.append(kinds.setdefault((word, word_tag), len(kinds)))
            starts.append(start)
        ids.append(0)
        starts.append(0)
        sizes.append(len(ids) - before)
    return list(kinds), np.array(ids), np.array(starts), np.array(sizes)


def _tag(tag: str, kinds: list[_Kind]) -> Array:
    """For each, its classes and then its general frequency."""
    language = languages.language(tag)
    return np.array([(*classes(language, *kind), general_frequency(language, fold(kind[0]))) for kind in kinds])


class Words(Stream):
    def __init__(
        self, language: Language, lines: Sequence[Line], progress: Progress = quietly, executor: Executor | None = None
    ) -> None:
        """Without an executor it is all done in this process."""
        self.language, self.lines = language, lines
        self.heavy = bool(executor) and is_heavy(lines, language)
        executor, parts = executor or Executor(progress=progress), slices(lines)
        kinds: dict[_Kind, int] = {("\n", ""): 0}
        ids, starts, sizes = [np.zeros(1, np.int32)], [np.zeros(1, np.int32)], [np.ones(1, np.int32)]
        texts = ((language.tag, [line.text for line in lines[part]]) for part in parts)
        for own, kind, start, size in executor.map("Reading the texts", _read, texts, len(parts), self.heavy):
            ids.append(np.array([kinds.setdefault(each, len(kinds)) for each in own], np.int32)[kind])
            starts.append(start)
            sizes.append(size)
        listed = list(kinds)
        batches = [(language.tag, listed[n : n + _TAGGED_AT_ONCE]) for n in range(0, len(listed), _TAGGED_AT_ONCE)]
        table = np.concatenate([*executor.map("Telling parts of speech", _tag, batches, len(batches), self.heavy)])
        numbers: dict[str, int] = {}
        key = np.array([numbers.setdefault(fold(word), len(numbers)) for word, _ in listed])
        capital = np.array([word[0].isupper() for word, _ in listed])
        acronym = np.array([word[1:] != word[1:].lower() for word, _ in listed])
        character = np.array([len(word) == 1 and bool(is_han(word)) for word in numbers])
        described = Kinds(key, capital, acronym, table[:, :4].astype(np.float32))
        super().__init__(language.code, np.concatenate(ids), described, list(numbers), character)
        self.counts = np.bincount(key, np.bincount(self.kind)).astype(np.int64)
        self.general = np.zeros(len(numbers))
        self.general[key] = table[:, 4]
        self.line = np.repeat(np.arange(-1, len(lines), dtype=np.int32), np.concatenate(sizes))
        self.starts, self._lengths = np.concatenate(starts), np.array([len(word) for word, _ in listed])

    def span(self, at: int, length: int) -> tuple[Line, int, int]:
        """The line of a run of tokens, and its offsets there."""
        last = at + length - 1
        return self.lines[self.line[at]], int(self.starts[at]), int(self.starts[last] + self._lengths[self.kind[last]])

    def text(self, at: int, length: int) -> str:
        line, start, end = self.span(at, length)
        return " ".join(line.text[start:end].split())
