"""The two published methods. Each describes a word by the seeds, and ranks by cosine across the languages."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.matrices import Matrix
from workbench.corpus.vectors import unit
from workbench.mining.lexicon.ranking import Shortlist, shortlisted
from workbench.mining.lexicon.seeds import Sides, select


class _ByCosine:
    WEIGHTS: ClassVar = {"cosine": 20.0}

    def __init__(self, sides: Sides, seeds: Array, tick: Callable[[], None]) -> None:
        self.sides, self.seeds = sides, select(sides, seeds)

    def cosines(self, words: Array) -> Array:
        """A row for each word, and a column for each word of the target language."""
        raise NotImplementedError

    def shortlist(self, words: Array) -> Shortlist:
        cosines = self.cosines(words)
        candidates = shortlisted(cosines, self.sides.target.content)
        return candidates, {"cosine": np.take_along_axis(cosines, candidates, 1)}


class Vsm(_ByCosine):
    """A word is its weighted co-occurrence with the seeds in a window."""

    def cosines(self, words: Array) -> Array:
        source, target = (side.table for side in self.sides)
        across = Matrix.of(self.seeds[:, 1], self.seeds[:, 0], 1, (target.width, source.width))
        asked = unit((across @ source.picked(words)).T)
        cosines: Array = (target @ asked.T) / target.lengths(np.bincount(self.seeds[:, 1], minlength=target.width))
        return cosines.T


class Eiwr(_ByCosine):
    """A word is the inner products of its vector with each seed's."""

    def cosines(self, words: Array) -> Array:
        source, target = (side.vectors for side in self.sides)
        ours, theirs = source[self.seeds[:, 0]], target[self.seeds[:, 1]]
        # Multiplied in this order, the products of every target word with every seed are never held.
        lengths = np.sqrt(np.einsum("ij,ij->i", target @ (theirs.T @ theirs), target).clip(min=1e-12))
        cosines: Array = (unit(source[words] @ ours.T) @ theirs) @ target.T / lengths
        return cosines
