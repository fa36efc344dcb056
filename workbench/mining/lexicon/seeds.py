"""Seeds: the known pairs that tie two vocabularies together. A row holds a source's number and a target's."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.word_vectors import WordVectors
from workbench.errors import WorkbenchError

FEWEST = 100
SELECTED = 3_000
_MOST_TO_CHOOSE_FROM = 8_000


class Sides(NamedTuple):
    source: WordVectors
    target: WordVectors

    def numbered(self, pairs: Iterable[tuple[str, str]]) -> Array:
        """Those of which both words are in the texts, in their order."""
        found = ((self.source.text.number(one), self.target.text.number(other)) for one, other in pairs)
        return np.array([pair for pair in dict.fromkeys(found) if None not in pair], np.int64).reshape(-1, 2)

    def anchors(self) -> Array:
        """Figures, marks and names that are written alike and about as common in both."""
        pairs = self.numbered((word, word) for word in self.source.text.words)
        alike: Array = pairs[abs(self.commonness(0)[pairs[:, 0]] - self.commonness(1)[pairs[:, 1]]) < 1]
        return alike

    def commonness(self, side: int) -> Array:
        """The logarithm of each word's share of its text."""
        shares: Array = np.log(self[side].text.counts / len(self[side].text.tokens)).astype(np.float32)
        return shares

    def known(self, seeds: Array) -> Array:
        """The content words among their sources, commonest first."""
        words = np.unique(seeds[:, 0])
        known: Array = words[self.source.content[words]]
        return known

    def require(self, seeds: Array, fewest: int = FEWEST) -> None:
        if (found := len(self.known(seeds))) < fewest:
            raise WorkbenchError(
                f"Only {found:,} words of the source texts have a known translation in the target texts. "
                f"At least {fewest:,} are needed. Import a dictionary, or read more text."
            )


def without(seeds: Array, words: Array, strictly: Array | None = None) -> Array:
    """Without these source words; and for those held out `strictly`, without any pair that has their translations."""
    gone = np.isin(seeds[:, 0], words)
    if strictly is not None:
        gone |= np.isin(seeds[:, 1], seeds[np.isin(seeds[:, 0], strictly), 1])
    kept: Array = seeds[~gone]
    return kept


def right(seeds: Array, words: Array, candidates: Array) -> Array:
    """Whether each of each word's candidates is a known translation of it."""
    return np.isin(words[:, None] << 32 | candidates, seeds[:, 0] << 32 | seeds[:, 1])


def select(sides: Sides, seeds: Array, size: int = SELECTED) -> Array:
    """One-to-one pairs of content words, whose targets are of middling frequency and whose sources are least alike."""
    source, target = sides
    middling = (seeds[:, 1] >= len(target.vectors) // 200) & (seeds[:, 1] < target.table.width * 3 // 4)
    partners: dict[int, int] = {}
    taken = set()
    for one, other in seeds[middling & source.content[seeds[:, 0]] & target.content[seeds[:, 1]]].tolist():
        if one not in partners and other not in taken and one < source.table.width:
            taken.add(partners.setdefault(one, other))
    pairs = np.array(sorted(partners.items())[:_MOST_TO_CHOOSE_FROM], np.int64).reshape(-1, 2)
    vectors = source.vectors[pairs[:, 0]]
    cosines, nearest, chosen = vectors @ vectors.T, np.full(len(pairs), -1, np.float32), []
    # Each in turn is the one farthest from all those chosen so far.
    for _ in range(min(size, len(pairs))):
        chosen.append(far := int(nearest.argmin()))
        nearest = np.maximum(nearest, cosines[far])
        nearest[far] = np.inf
    selected: Array = pairs[chosen]
    return selected
