"""Every run of words that could be a noun phrase, counted."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.stream import Stream

LONGEST = 5
_UNLIKELY = 0.01


class Phrases:
    """Those of one length. `at` holds each occurrence's first token, in order, and `number` which phrase it is."""

    def __init__(self, words: Stream, length: int, at: Array, codes: Array, fit: Array) -> None:
        """`fit` is the chance that an occurrence's words are modifiers followed by a noun."""
        self.words, self.length, self.at, self.fit = words, length, at, fit
        _, first, self.number, self.counts = np.unique(codes, True, True, True)
        self.keys = words.keys[at[first, None] + np.arange(length)]

    def total(self, values: Array) -> Array:
        return np.bincount(self.number, values, len(self.counts))

    def mean(self, values: Array) -> Array:
        return self.total(values) / self.counts

    @cached_property
    def freedom(self) -> Array:
        """How many neighbours it has beyond the first, on its less varied side."""
        fewest: Array = np.minimum(self._variety(-1), self._variety(self.length))
        return fewest - 1

    def _variety(self, offset: int) -> Array:
        """How many different tokens stand at this offset from its start. Each mark or function word counts anew."""
        words, beside = self.words, self.at + offset
        free = words.noun[beside] + words.adjective[beside] == 0
        pairs = np.unique(self.number[~free] * len(words.vocabulary) + words.keys[beside[~free]])
        return self.total(free) + np.bincount(pairs // len(words.vocabulary), minlength=len(self.counts))


def modifier(words: Stream) -> Array:
    """Each token's chance of being able to stand before the head of a noun phrase."""
    # German writes its compounds as one word, so two nouns in a row are seldom one term.
    chance: Array = words.adjective + words.noun * (0.1 if words.code == "de" else 1)
    return chance


def phrases(words: Stream, starts: Array | bool = True) -> Iterator[Phrases]:
    """By length, from one word up. Single words also include adjectives and verbs. `starts` is where they may begin."""
    leading = modifier(words)
    # Angle of attack; Bank for International Settlements.
    in_name = words.among(["of", "for", "and"]) & np.roll(words.capital, 1) & np.roll(words.capital, -1)
    inner = np.maximum(leading, (0.1 * words.among(["of"]) + 0.3 * in_name) * np.roll(words.noun, 1))
    at = np.flatnonzero((words.noun + words.adjective + words.verb > _UNLIKELY) & starts)
    codes, chance = words.keys[at], np.ones(len(at))
    for length in range(1, LONGEST + 1):
        fit = chance * words.noun[at + length - 1]
        kept = (fit > _UNLIKELY) | (length == 1)
        if kept.any():
            yield Phrases(words, length, at[kept], codes[kept], fit[kept])
        chance = chance * (leading if length == 1 else inner)[at + length - 1]
        kept = chance > _UNLIKELY
        at, codes, chance = at[kept], codes[kept], chance[kept]
        # A line ends in a token that modifies nothing, so no run passes the end of the stream.
        codes = np.unique(codes, return_inverse=True)[1] * len(words.vocabulary) + words.keys[at + length]
