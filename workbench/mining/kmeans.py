"""K-means by cosine over sparse vectors, started by k-means++."""

from collections.abc import Callable

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import fast_kernel
from workbench.fields.sparse import Sparse

_STARTS, _ROUNDS = 3, 50


@fast_kernel
def _cosines(rows: Array, columns: Array, values: Array, groups: Array, k: int, width: int) -> Array:
    """Of every row with the centre of each group. A row whose group is -1 is in none."""
    centres, squares = np.zeros((width, k), np.float32), np.full(k, 1e-12, np.float32)
    for n in range(len(rows)):
        if groups[rows[n]] >= 0:
            centres[columns[n], groups[rows[n]]] += values[n]
    for column in range(width):
        for group in range(k):
            squares[group] += centres[column, group] ** 2
    cosines = np.zeros((len(groups), k), np.float32)
    for n in range(len(rows)):
        row, column, value = rows[n], columns[n], values[n]
        for group in range(k):
            cosines[row, group] += value * centres[column, group]
    return cosines / np.sqrt(squares)


class KMeans:
    def __init__(self, vectors: Sparse, size: int) -> None:
        """`size` counts the empty rows too."""
        self._size, vectors = size, vectors.unit()
        self.filled, rows = np.unique(vectors.rows, return_inverse=True)
        used, columns = np.unique(vectors.columns, return_inverse=True)
        self._cells = rows.astype(np.int32), columns.astype(np.int32), vectors.values.astype(np.float32)
        self._width = len(used)

    def _against(self, groups: Array, k: int) -> Array:
        return _cosines(*self._cells, groups, k, self._width)

    def run(self, k: int, seed: int, report: Callable[[float], None]) -> tuple[Array, Array]:
        """The best of a few starts: each row's cluster (0 is the largest; -1 if it is like none) and its cosine."""
        groups, cosines, random = np.full(self._size, -1), np.zeros(self._size), np.random.default_rng(seed)
        if len(self.filled):
            tries = (self._settled(k, random, report, start) for start in range(_STARTS))
            best, cosines[self.filled] = max(tries, key=lambda found: found[1].sum())
            places = np.argsort(np.argsort(-np.bincount(best[best >= 0]), kind="stable"))
            groups[self.filled] = np.where(best >= 0, places[best], -1)
        return groups, cosines

    def _settled(
        self, k: int, random: np.random.Generator, report: Callable[[float], None], start: int
    ) -> tuple[Array, Array]:
        size = len(self.filled)
        groups, distances = np.full(size, -1), np.ones(size)
        for group in range(k):
            if not distances.any():  # fewer different texts than clusters
                break
            groups[chosen := random.choice(size, p=distances / distances.sum())] = group
            distances = np.minimum(distances, 1 - self._against((np.arange(size) == chosen) - 1, 1)[:, 0])
            distances[(distances < 1e-4) | (groups >= 0)] = 0
        for round in range(_ROUNDS):
            report((start + round / _ROUNDS) / _STARTS)
            cosines = self._against(groups, k)
            # A text that shares nothing with any centre yet must not drag the first one about.
            earlier, groups = groups, np.where(cosines.any(axis=1), cosines.argmax(axis=1), -1)
            if (earlier == groups).all():
                break
        return groups, cosines.max(axis=1)
