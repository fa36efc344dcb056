"""How much a phrase is a term: peculiar to the texts, shaped like a noun phrase, and used as a whole."""

import re
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.phrases import Phrases, modifier
from workbench.mining.stream import Stream
from workbench.mining.words import Words

_FORMULA = re.compile(r"\d|[a-z]{2}\Z|.*[a-z].*[α-ω]|[α-ω].*[a-z]")
"""Over a folded word: 30mph, dt and ωr."""
_RARE = 5e-7
"""Added to every general frequency, so that a misprint is not the most telling word of all."""


class Standing(NamedTuple):
    """What the whole text says of each word of the vocabulary."""

    stems: Array
    special: Array
    sound: Array
    counts: Array

    @classmethod
    def within(cls, words: Words) -> "Standing":
        numbers: dict[str, int] = {}
        stems = np.array([numbers.setdefault(stem, len(numbers)) for stem in words.language.stems(words.vocabulary)])
        seen, general = (np.bincount(stems, each)[stems] for each in (words.counts, words.general))
        sound = np.array([0.4 if _FORMULA.match(word) else 1 for word in words.vocabulary])
        return cls(stems, _special(seen / size_of(words) / (general + _RARE)), sound, words.counts)


def size_of(words: Words) -> int:
    """In a short text every word is commoner than in the language, so it is taken as part of a longer one."""
    return max(len(words.kind), 5000)


def prose_in(words: Words) -> Array:
    """By token. Tables, formulas, addresses and quotations in other languages have no function words near them."""
    if not (words.language.spaced and words.language.stop_words):
        return np.ones(len(words.kind), bool)
    return np.convolve(words.among(words.language.stop_words), np.ones(15, np.uint8))[7:-7] > 1


class Termhood:
    def __init__(self, words: Stream, standing: Standing, prose: Array, size: int) -> None:
        """The stream may be a part of the text, if it has every occurrence of the phrases that are asked about."""
        self._words, self._prose, self._size = words, prose, size
        self._stems, self._special, self._sound, self._counts = standing
        # An everyday adjective does not make the phrase after it part of a longer term.
        self._binds = modifier(words) * (1 - 0.9 * (1 - self._special[words.keys]) * words.adjective)

    def _whole(self, phrases: Phrases) -> Array:
        """Each occurrence's chance of being a noun phrase to itself, and not part of a longer one."""
        chance: Array = (1 - self._binds[phrases.at - 1]) * (1 - self._words.noun[phrases.at + phrases.length])
        return chance

    def of(self, phrases: Phrases) -> Array:
        """A score from 0 to 1 for each."""
        words, at = self._words, phrases.at
        weight = np.where(self._prose[at], 1, 0.25)
        named = phrases.mean(words.capital[at] & words.capital[at + phrases.length - 1]) == 1
        named &= (phrases.total(self._prose[at]) > 0) & (words.code != "de")
        score = self._word(phrases, weight) if phrases.length == 1 else self._phrase(phrases, weight)
        score *= self._sound[phrases.keys].min(1) * (1 + 0.5 * named)
        bounded: Array = score / (score + 0.5)
        return bounded

    def _word(self, phrases: Phrases, weight: Array) -> Array:
        keys, alone = phrases.keys[:, 0], phrases.total(self._whole(phrases))
        score: Array = 0.6 * self._special[keys] * (0.25 + 0.75 * phrases.mean(phrases.fit))
        score *= (
            phrases.total(weight) ** 0.15 * (1 - 0.35 / (1 + alone)) * np.where(self._words.character[keys], 0.1, 1)
        )
        # A word that is never seen apart from its neighbour is only a piece of a term.
        score *= np.where((phrases.counts > 2) & (phrases.freedom == 0) & (alone < 1), 0.3, 1)
        return score

    def _phrase(self, phrases: Phrases, weight: Array) -> Array:
        freedom = phrases.freedom
        uses = phrases.total(self._whole(phrases) * weight) + 0.5 * freedom
        family = np.zeros(len(uses), np.int64)
        for stems in self._stems[phrases.keys].T:
            family = np.unique(family << 32 | stems, return_inverse=True)[1]
        uses = (uses + np.bincount(family, uses)[family]) / 2
        parts = self._special[phrases.keys]
        special = 0.3 * parts.max(1) + 0.7 * parts.mean(1)
        special *= 1 - 0.5 * phrases.mean(self._words.adjective[phrases.at]) * (1 - parts[:, 0])
        # Everyday words make a term too, if they keep coming together: income tax.
        special += (1 - special) * 0.5 * np.maximum(uses - 1, 0) / (uses + 3)
        fit = np.sqrt(phrases.mean(phrases.fit))
        # Loose characters are chance neighbours, or else a word that the segmenter lacks: one that recurs far
        # more often than its characters would meet, among varied neighbours. Their own tags then mean nothing.
        loose = self._words.character[phrases.keys].any(1)
        chance = np.prod(self._counts[phrases.keys] / self._size, axis=1) * self._size
        coined = loose & (freedom > 0) & (phrases.counts > 50 ** (phrases.length - 1) * chance)
        special, fit = np.where(coined, np.maximum(special, 0.7), special), np.where(coined, np.sqrt(fit), fit)
        score: Array = 1.3 * special * fit * uses / (uses + 1.3) * 0.6 ** max(phrases.length - 3, 0)
        score *= np.maximum(uses, 1) ** 0.2
        return score * np.where(loose & ~coined, 0.3, 1)


def _special(keyness: Array) -> Array:
    """One half for a word seven times as common here as in the language at large."""
    share: Array = 1 / (1 + (7 / keyness) ** 1.3)
    return share
