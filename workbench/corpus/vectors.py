"""Dense word vectors, by which two sentences on one subject are alike though they share no word.

A word is its positive pointwise mutual information with the commonest words, reduced by a truncated SVD.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array, Arrays, Ragged, frozen
from workbench.corpus.compiled import fast_kernel
from workbench.corpus.layers import Words
from workbench.corpus.matrices import leading_axes

_DIMENSIONS = 80
_CONTEXTS = 3_000
_MOST_WORDS = 30_000
_UNITS_A_WORD = 500
_BLOCK = 3_000


@fast_kernel
def _associations(words: Array, text: tuple[Array, ...], slots: Array, chances: Array) -> Array:
    stems, offsets, postings, starts = text
    table = np.zeros((len(words), len(chances)), np.float32)
    for n in range(len(words)):
        line, units = table[n], postings[starts[words[n]] : starts[words[n] + 1]]
        for unit in units[:: len(units) // _UNITS_A_WORD + 1]:
            for stem in stems[offsets[unit] : offsets[unit + 1]]:
                if 0 <= slots[stem >> 2] < len(line):
                    line[slots[stem >> 2]] += 1
        total = line.sum()
        for context in range(len(line)):
            expected = total * chances[context]
            line[context] = np.log(line[context] / expected) if line[context] > expected else 0
    return table


@fast_kernel
def _sums(stems: Array, weights: Array, owners: Array, size: int, slots: Array, vectors: Array) -> Array:
    sums = np.zeros((size, vectors.shape[1]), np.float32)
    for n in range(len(stems)):
        if stems[n] >> 2 < len(slots) and slots[stems[n] >> 2] >= 0:
            line, vector, weight = sums[owners[n]], vectors[slots[stems[n] >> 2]], weights[n]
            for at in range(len(line)):
                line[at] += weight * vector[at]
    return sums


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + np.float32(1e-9))
    return scaled


@fast_kernel
def _group_sums(vectors: Array, groups: Array, size: int) -> Array:
    sums = np.zeros((size, vectors.shape[1]), np.float32)
    for n in range(len(groups)):
        for at in range(vectors.shape[1] if groups[n] < size else 0):
            sums[groups[n], at] += vectors[n, at]
    return sums


def centres_of(vectors: Array, groups: Array, size: int) -> Array:
    """Of each of `size` groups. As a matrix product it would wake threads that cost more than they save."""
    return unit(_group_sums(vectors.astype(np.float32), groups.astype(np.int64), size))


class Vectors(NamedTuple):
    slots: Array
    """By stem: its line among the vectors, or -1."""
    vectors: Array
    """As long as the word is telling."""
    centre: Array
    """What all sentences have in common."""

    @classmethod
    def within(cls, arrays: Arrays) -> "Vectors":
        """A layer that has none gives zeros for every text."""
        empty = cls(np.empty(0, np.int32), np.empty((0, 1), np.float32), np.zeros(1, np.float32))
        held = arrays if "vectors" in arrays else frozen(empty._asdict())
        return cls(*(held[name] for name in cls._fields))

    def texts(self, stems: Array, owners: Array, size: int, weights: Array | None = None) -> Array:
        """A unit vector for each of `size` texts, given the text that each stem is in."""
        weights = np.ones(len(stems), np.float32) if weights is None else weights.astype(np.float32)
        sums = unit(_sums(stems.astype(np.int32), weights, owners, size, self.slots, self.vectors))
        return unit(sums - self.centre * sums.any(axis=1, keepdims=True))


def learn(words: Words, report: Callable[[float], None]) -> dict[str, Array]:
    """The arrays of `Vectors`; none if the text is too short to learn from."""
    counts = words.postings.lengths()
    ranked = np.argsort(-counts, kind="stable")[: min(_MOST_WORDS, (counts > 1).sum())]
    if len(ranked) < 2 * _DIMENSIONS:
        return {}
    slots = np.full(len(counts), -1, np.int32)
    slots[ranked] = np.arange(len(ranked))
    # Smoothed, or the rarest contexts would seem to say the most.
    chances = counts[ranked[:_CONTEXTS]] ** 0.75
    text, blocks, basis = (*words.stems, *words.postings), [], None
    for start in range(0, len(ranked), _BLOCK):
        report(start / len(ranked))
        table = _associations(ranked[start : start + _BLOCK], text, slots, chances / chances.sum())
        basis = _basis(table) if basis is None else basis
        blocks.append(unit(table @ basis))
    # A word seen twice has a vector that says little, however rare it is.
    lengths = np.log(words.stems.rows / counts[ranked]) * counts[ranked] / (counts[ranked] + 2)
    arrays = frozen({"slots": slots, "vectors": (np.concatenate(blocks) * lengths[:, None]).astype(np.float32)})
    rows = np.arange(0, words.stems.rows, words.stems.rows // 5_000 + 1)
    sample = Ragged.of([words.stems.row(row).tolist() for row in rows.tolist()])
    uncentred = Vectors(**arrays, centre=np.zeros(_DIMENSIONS, np.float32))
    centre = uncentred.texts(sample.values, np.repeat(np.arange(len(rows)), sample.lengths()), len(rows)).mean(axis=0)
    return {**arrays, "centre": centre}


def _basis(table: Array) -> Array:
    """The first axis is only frequency, and the others count nearly alike."""
    axes, strengths = leading_axes(table, _DIMENSIONS + 1)
    basis: Array = axes[:, 1:] / np.maximum(strengths[1:], 1e-3) ** 0.7
    return basis
