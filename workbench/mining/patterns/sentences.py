"""Texts as sentences of numbered words, read in shards."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from workbench.corpus.arrays import Array, Ragged
from workbench.mining.executor import Executor
from workbench.mining.patterns.model import NUMBER, PLACE, QUOTES, STOPS
from workbench.mining.sources import Line, is_heavy, slices
from workbench.text import languages
from workbench.text.folding import fold, is_figure, is_han, is_punctuation, simplify
from workbench.text.languages import Language

_NUMERALS = frozenset("〇零一二两三四五六七八九十百千万亿")


def _read(tag: str, texts: list[str]) -> tuple[dict[str, str], Ragged]:
    """Each folded word with its spelling, and the lines as numbers of those."""
    language, numbers, written = languages.language(tag), dict[str, int](), dict[str, str]()
    rows = []
    for text in texts:
        words, folded = language.words(text), ""
        for word in words:
            if word not in numbers:
                # Folded Chinese is not fit to show, and a capital may be only the sentence's.
                start = (folded := folded or fold(text)).index(word)
                numbers[word], written[word] = (
                    len(numbers),
                    word if language.spaced else text[start : start + len(word)],
                )
        rows.append(map(numbers.__getitem__, words))
    return written, Ragged.of(rows)


@cache
def tag_of(word: str) -> str:
    """The segmenter's, for a Chinese word."""
    import rjieba

    tagged = rjieba.tag(simplify(word), False) if is_han(word) else []
    return str(tagged[0][1]) if len(tagged) == 1 else ""


class Sentences:
    """`rows` holds their words, and `line` tells which of `lines` each is from."""

    def __init__(self, language: Language, lines: Sequence[Line], executor: Executor, marks: bool) -> None:
        """Quotation marks and the stops between sentences are left out, and other punctuation too without `marks`."""
        self.language, self.lines, parts = language, lines, slices(lines)
        numbers, written = dict[str, int](), dict[str, str]()
        values, lengths = [np.empty(0, np.int32)], [np.empty(0, np.int64)]
        texts = ((language.tag, [line.text for line in lines[part]]) for part in parts)
        for own, rows in executor.map("Reading the texts", _read, texts, len(parts), is_heavy(lines, language)):
            written |= {word: spelling for word, spelling in own.items() if word not in numbers}
            values.append(np.array([numbers.setdefault(word, len(numbers)) for word in own], np.int32)[rows.values])
            lengths.append(rows.lengths())
        self.words, self.written = list(numbers), list(written.values())
        items, line_starts = Ragged.sized(np.concatenate(values), np.concatenate(lengths))
        stop = np.array([word in STOPS for word in numbers], bool)
        dropped = stop | np.array([word in QUOTES or (not marks and is_punctuation(word)) for word in numbers], bool)
        kept, cuts = ~dropped[items], np.sort(np.concatenate([line_starts, np.flatnonzero(stop[items])]))
        offsets, last = np.unique(np.concatenate([[0], np.cumsum(kept)])[cuts][::-1], return_index=True)
        self.rows = Ragged(items[kept], offsets)
        self.line: Array = line_starts.searchsorted(cuts[::-1][last], "right") - 1

    def class_of(self, item: int) -> str:
        word = self.words[item]
        if is_figure(word):
            return NUMBER
        if self.language.code != "zh" or len(word) < 2:
            return NUMBER if word in _NUMERALS - {"一"} else ""
        if _NUMERALS.issuperset(word) and word not in ("万一", "千万", "一一"):
            return NUMBER
        return PLACE if tag_of(self.written[item]) == "ns" else ""

    def classes(self) -> dict[int, str]:
        return {item: name for item in range(len(self.words)) if (name := self.class_of(item))}
