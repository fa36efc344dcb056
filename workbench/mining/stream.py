"""Tokens in a row, each with its chances of being a noun, an adjective or a verb where it stands."""

from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array

REACH = 2, 1
"""How many tokens before and after one bear on its chances."""
_ARTICLES = ("the", "a", "an", "its", "their")
_ASPECTS = ("了", "着", "过")


class Kinds(NamedTuple):
    """A row for each different token, as it is written and tagged."""

    key: Array
    """Its folded word's place in the vocabulary."""
    capital: Array
    acronym: Array
    classes: Array


class Chances(NamedTuple):
    noun: Array
    adjective: Array
    verb: Array

    def with_verbs(self, odds: Array) -> "Chances":
        verb = self.verb * odds
        scale = (self.noun + self.adjective + self.verb) / (self.noun + self.adjective + verb + 1e-9)
        return Chances(self.noun * scale, self.adjective * scale, verb * scale)


class Stream:
    """It holds one integer a token. The rest is worked out when asked for, which a large text leaves to its parts."""

    def __init__(self, code: str, kind: Array, kinds: Kinds, vocabulary: list[str], character: Array) -> None:
        """`code` is the language's, and `character` tells which words are one Han character."""
        self.code, self.kind, self.kinds, self.vocabulary, self.character = code, kind, kinds, vocabulary, character

    def part(self, tokens: Array) -> tuple["Stream", Array]:
        """These tokens alone, and which words of the vocabulary they keep."""
        kind = self.kind[tokens]
        used = np.bincount(kind, minlength=len(self.kinds.key)) > 0
        kinds = Kinds(*(column[used] for column in self.kinds))
        words, key = np.unique(kinds.key, return_inverse=True)
        kind, vocabulary = (np.cumsum(used, dtype=np.int32) - 1)[kind], [self.vocabulary[n] for n in words.tolist()]
        return Stream(self.code, kind, kinds._replace(key=key), vocabulary, self.character[words]), words

    @cached_property
    def keys(self) -> Array:
        return self._spread(self.kinds.key)

    @cached_property
    def capital(self) -> Array:
        return self._spread(self.kinds.capital)

    @property
    def noun(self) -> Array:
        return self._chances.noun

    @property
    def adjective(self) -> Array:
        return self._chances.adjective

    @property
    def verb(self) -> Array:
        return self._chances.verb

    def among(self, wanted: Container[str]) -> Array:
        """Which tokens are one of these folded words."""
        return self._where([word in wanted for word in self.vocabulary])

    def _where(self, by_word: list[bool] | Array) -> Array:
        return self._spread(np.asarray(by_word)[self.kinds.key])

    def _spread(self, by_kind: Array) -> Array:
        by_token: Array = by_kind[self.kind]
        return by_token

    @cached_property
    def _chances(self) -> Chances:
        noun, adjective, verb, cue = map(self._spread, self.kinds.classes.T)
        alone = Chances(noun, adjective, verb)
        if self.code == "en":
            # "The flow" against "to flow" and "flow the".
            articles = self.among(_ARTICLES)
            odds = 12.0 ** -np.roll(cue, 1) * np.where(np.roll(articles, -1), 8, 1)
            # "By inserting values" against "the rotating blade" and "a blade rotating".
            nominal = noun + adjective > 0.5
            gerund = self._where([word.endswith("ing") for word in self.vocabulary]) & np.roll(nominal, -1)
            odds = np.where(gerund & ~np.roll(nominal | articles, 1), 6, odds)
            return alone.with_verbs(odds * (1 - 0.8 * np.roll(adjective, 1)) * np.where(self.capital, 0.2, 1))
        if self.code == "zh":
            # A character after a figure is its measure: 3号院 holds no term 号院.
            figure = self._where([word.isdecimal() for word in self.vocabulary])
            measure = self._where(self.character) & np.roll(figure, 1)
            noun[measure] = adjective[measure] = 0
            # 的保护 and 文物保护。 against 保护了 and ，保护文物.
            content = noun + adjective + verb > 0
            after_noun = (np.roll(noun, 1) > 0.5) | np.roll(self.among(["的"]), 1)
            odds = np.where(after_noun, np.where(np.roll(content, -1), 0.6, 0.15), 2)
            return alone.with_verbs(odds * np.where(np.roll(self.among(_ASPECTS), -1), 40, 1))
        return alone
