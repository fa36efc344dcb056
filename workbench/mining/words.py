"""Texts as one stream of words, each with its chances of being a noun, an adjective or a verb where it stands."""

import re
from collections.abc import Container, Iterator, Sequence

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.classes import classes, general_frequency
from workbench.mining.sources import Line
from workbench.model import Progress, quietly
from workbench.text.folding import HAN, fold, is_han, simplify
from workbench.text.languages import Language

_LETTERS = rf"[^\W_{HAN}][^\W_{HAN}]*+(?:[\u0300-\u036f\u0900-\u0963]++[^\W_{HAN}]*+)*+"
_TOKEN = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*+|[{HAN}]+|[\n\t]|\S")
_ARTICLES = ("the", "a", "an", "its", "their")
_ASPECTS = ("了", "着", "过")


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


class Words:
    def __init__(self, language: Language, lines: Sequence[Line], progress: Progress = quietly) -> None:
        self.language, self.lines = language, lines
        kinds: dict[tuple[str, str], int] = {("\n", ""): 0}
        ids, starts, sizes = [0], [0], []
        for number, line in enumerate(lines):
            if not number % 200:
                progress("Reading the texts", number / len(lines))
            before = len(ids)
            for start, word, tag in _tokens(language, line.text):
                ids.append(kinds.setdefault((word, tag), len(kinds)))
                starts.append(start)
            ids.append(0)
            starts.append(0)
            sizes.append(len(ids) - before)
        kind, table = np.array(ids), []
        for number, (word, tag) in enumerate(kinds):
            if not number % 1000:
                progress("Telling parts of speech", number / len(kinds))
            table.append(classes(language, word, tag))
        numbers: dict[str, int] = {}
        self.keys: Array = np.array([numbers.setdefault(fold(word), len(numbers)) for word, _ in kinds])[kind]
        self.vocabulary = list(numbers)
        self.counts = np.bincount(self.keys)
        self.general = np.array([general_frequency(language, word) for word in numbers])
        self.character = np.array([len(word) == 1 and bool(is_han(word)) for word in numbers])
        self.line = np.repeat(np.arange(-1, len(lines)), [1, *sizes])
        self.starts = np.array(starts)
        self.ends = self.starts + np.array([len(word) for word, _ in kinds])[kind]
        self.capital: Array = np.array([word[0].isupper() for word, _ in kinds])[kind]
        self.acronym: Array = np.array([word[1:] != word[1:].lower() for word, _ in kinds])[kind]
        self.noun, self.adjective, self.verb, cue = np.array(table, np.float32)[kind].T
        if language.code == "en":
            # "The flow" against "to flow" and "flow the".
            odds = 12.0 ** -np.roll(cue, 1) * np.where(np.roll(self.among(_ARTICLES), -1), 8, 1)
            # "By inserting values" against "the rotating blade" and "a blade rotating".
            nominal = self.noun + self.adjective > 0.5
            gerund = np.array([word.endswith("ing") for word in numbers])[self.keys] & np.roll(nominal, -1)
            odds = np.where(gerund & ~np.roll(nominal | self.among(_ARTICLES), 1), 6, odds)
            self._weigh_verbs(odds * (1 - 0.8 * np.roll(self.adjective, 1)) * np.where(self.capital, 0.2, 1))
        elif language.code == "zh":
            # A character after a figure is its measure: 3号院 holds no term 号院.
            figure = np.array([word.isdecimal() for word in numbers])[self.keys]
            measure = self.character[self.keys] & np.roll(figure, 1)
            self.noun[measure] = self.adjective[measure] = 0
            # 的保护 and 文物保护。 against 保护了 and ，保护文物.
            content = self.noun + self.adjective + self.verb > 0
            after_noun = (np.roll(self.noun, 1) > 0.5) | np.roll(self.among(["的"]), 1)
            odds = np.where(after_noun, np.where(np.roll(content, -1), 0.6, 0.15), 2)
            self._weigh_verbs(odds * np.where(np.roll(self.among(_ASPECTS), -1), 40, 1))

    def among(self, wanted: Container[str]) -> Array:
        """Which tokens are one of these folded words."""
        return np.isin(self.keys, [n for n, word in enumerate(self.vocabulary) if word in wanted])

    def _weigh_verbs(self, odds: Array) -> None:
        verb = self.verb * odds
        scale = (self.noun + self.adjective + self.verb) / (self.noun + self.adjective + verb + 1e-9)
        self.noun, self.adjective, self.verb = self.noun * scale, self.adjective * scale, verb * scale

    def span(self, at: int, length: int) -> tuple[Line, int, int]:
        """The line of a run of tokens, and its offsets there."""
        return self.lines[self.line[at]], int(self.starts[at]), int(self.ends[at + length - 1])

    def text(self, at: int, length: int) -> str:
        line, start, end = self.span(at, length)
        return " ".join(line.text[start:end].split())
