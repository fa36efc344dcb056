"""Statistical vectors: the TF-IDF of a text's stems and their n-grams."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

import numpy as np

from workbench.corpus.arrays import Array
from workbench.fields.sparse import Sparse
from workbench.model import Progress, quietly
from workbench.text.languages import Language

LEAST = 0.001
"""The weight under which a term is dropped, and a concept is not added."""
_LETTERS = range(4, 51)
_LONGEST = 3
_GENERAL_TEXTS, _GENERAL_LENGTH = 20, 300
_BREAK, _DROPPED = -1, -2


@cache
def _everyday(code: str) -> Mapping[str, float]:
    """The short list, which loads in milliseconds. What it lacks is rare enough."""
    import wordfreq

    return wordfreq.get_frequency_dict(code, "small") if code in wordfreq.available_languages("small") else {}


def everyday(language: Language, words: Iterable[str]) -> float:
    """How common the rarest of these words is in the language at large."""
    listed = _everyday(language.code)
    return min(listed.get(word, 0.0) for word in words)


def tf_idf(counts: Sparse, texts: int, frequencies: Array) -> Sparse:
    """Some imagined texts of everyday words are counted beside the real ones, so that one alone has an IDF."""
    imagined = _GENERAL_TEXTS * -np.expm1(-_GENERAL_LENGTH * frequencies[counts.columns])
    idf = np.log((texts + _GENERAL_TEXTS + 1) / (np.bincount(counts.columns)[counts.columns] + imagined))
    return counts._replace(values=(1 + np.log(counts.values)) * idf)


class _Numbers(dict[str, int]):
    def __init__(self, number: Callable[[str], int]) -> None:
        self._number = number

    def __missing__(self, word: str) -> int:
        return self.setdefault(word, self._number(word))


class Statistics:
    """Takes texts one at a time, and keeps a number a word."""

    def __init__(self, language: Language) -> None:
        self._language, self._numbers = language, _Numbers(self._number)
        self._stems: dict[str, int] = {}
        self._spellings: list[str] = []
        self._texts: list[Array] = []
        self._terms = np.empty((0, _LONGEST), np.int32)

    def _number(self, word: str) -> int:
        language = self._language
        if not word[0].isalpha():
            return _BREAK
        stem = language.stems([word])[0]
        if word in language.stop_words or (language.spaced and len(stem) not in _LETTERS):
            return _DROPPED
        if stem not in self._stems:
            self._spellings.append(word)
        return self._stems.setdefault(stem, len(self._stems))

    def add(self, words: list[str]) -> None:
        numbers = np.array([*map(self._numbers.__getitem__, words), _BREAK], np.int32)
        self._texts.append(numbers[numbers != _DROPPED])

    def vectors(self, progress: Progress = quietly) -> Sparse:
        """Of length 1. An n-gram crosses no punctuation, and counts only if it is met twice."""
        stems = np.concatenate([*self._texts, np.full(_LONGEST, _BREAK, np.int32)])
        owners = np.repeat(np.arange(len(self._texts), dtype=np.int32), list(map(len, self._texts)))
        at = np.flatnonzero(stems >= 0)
        numbers, cells, terms = np.zeros(len(at), np.int64), [], list[Array]()
        for last in range(_LONGEST):
            progress("Weighing the words", last / _LONGEST)
            keys = numbers << 32 | stems[at + last]
            _, firsts, numbers, counts = np.unique(keys, True, True, True)
            kept = counts > bool(last)
            at, numbers, firsts = at[kept[numbers]], (np.cumsum(kept) - 1)[numbers[kept[numbers]]], at[firsts[kept]]
            cells.append(Sparse(owners[at], numbers + sum(map(len, terms)), np.ones(len(at))))
            terms.append(np.where(np.arange(_LONGEST) <= last, stems[firsts[:, None] + np.arange(_LONGEST)], -1))
            at, numbers = at[goes_on := stems[at + last + 1] >= 0], numbers[goes_on]
        self._terms = np.concatenate(terms)
        common = np.array([*(everyday(self._language, [word]) for word in self._spellings), 1])
        weights = tf_idf(Sparse.summed(cells), len(self._texts), common[self._terms].min(axis=1)).unit()
        return weights.only(weights.values >= LEAST)

    def term(self, column: int) -> str:
        return (" " * self._language.spaced).join(self._spellings[n] for n in self._terms[column].tolist() if n >= 0)

    def leading(self, vectors: Sparse, limit: int) -> list[tuple[str, float]]:
        """For reading: no lone Han character, and no term within or around a heavier one."""
        found: list[tuple[str, float]] = []
        for column, weight in vectors.totals(8 * limit):
            term = self.term(column)
            if len(term) > 1 and not any(term in other or other in term for other, _ in found):
                found.append((term, weight))
        return found[:limit]
