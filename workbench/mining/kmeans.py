"""K-means by cosine over sparse vectors, started by k-means++.

Texts move one at a time, as in Hartigan's method. Moved all at once, they stay where they began, since each is
always somewhat like a centre that it is itself a part of.
"""

from collections.abc import Callable

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import fast_kernel
from workbench.fields.sparse import Sparse

_STARTS, _ROUNDS = 3, 50


@fast_kernel
def _round(cells: tuple[Array, ...], order: Array, groups: Array, sums: Array, squares: Array, cosines: Array) -> int:
    """Moves each row to where it most lengthens the sum of a group's vectors, and says how many moved."""
    starts, columns, values = cells
    moved, products = 0, np.zeros(len(squares))
    for row in order:
        products[:] = 0
        for n in range(starts[row], starts[row + 1]):
            for group in range(len(squares)):
                products[group] += values[n] * sums[columns[n], group]
        best, most, own = groups[row], 0.0, groups[row]
        for group in range(len(squares)):
            rest = max(squares[group] - (2 * products[group] - 1) * (group == own), 0.0)
            shared = products[group] - (group == own)
            # Leaving takes a little more than a tie, or equal texts would never settle.
            gain = np.sqrt(rest + 2 * max(shared, 0.0) + 1) - np.sqrt(rest) + 1e-6 * (group == own)
            if gain > most and (group == own or shared > 1e-6):
                best, most = group, gain
        if best != own:
            moved += 1
            for group, sign in ((own, -1), (best, 1)):
                if group >= 0:
                    squares[group] += 2 * sign * products[group] + 1
                    products[group] += sign
                    for n in range(starts[row], starts[row + 1]):
                        sums[columns[n], group] += sign * values[n]
        groups[row], cosines[row] = best, products[best] / np.sqrt(squares[best]) if best >= 0 else 0.0
    return moved


class KMeans:
    def __init__(self, vectors: Sparse, size: int) -> None:
        """`size` counts the empty rows too."""
        self._size, vectors = size, vectors.unit()
        self._filled, starts = np.unique(vectors.rows, return_index=True)
        used, columns = np.unique(vectors.columns, return_inverse=True)
        self._cells, self._width = (np.append(starts, len(columns)), columns, vectors.values), len(used)

    def run(self, k: int, seed: int, report: Callable[[float], None]) -> tuple[Array, Array]:
        """The best of a few starts: each row's cluster (0 is the largest; -1 if it is like none) and its cosine."""
        groups, cosines, random = np.full(self._size, -1), np.zeros(self._size), np.random.default_rng(seed)
        if len(self._filled):
            tries = (self._settled(k, random, report, start) for start in range(_STARTS))
            best, cosines[self._filled] = max(tries, key=lambda found: found[1].sum())
            places = np.argsort(np.argsort(-np.bincount(best[best >= 0]), kind="stable"))
            groups[self._filled] = np.where(best >= 0, places[best], -1)
        return groups, cosines

    def _settled(
        self, k: int, random: np.random.Generator, report: Callable[[float], None], start: int
    ) -> tuple[Array, Array]:
        (starts, columns, values), size = self._cells, len(self._filled)
        groups, distances, sums = np.full(size, -1), np.ones(size), np.zeros((self._width, k))
        for group in range(k):
            if not distances.any():  # fewer different texts than clusters
                break
            groups[chosen := random.choice(size, p=distances / distances.sum())] = group
            own = slice(starts[chosen], starts[chosen + 1])
            (first := np.zeros(self._width))[columns[own]] = sums[columns[own], group] = values[own]
            distances = np.minimum(distances, 1 - np.add.reduceat(values * first[columns], starts[:-1]))
            distances[distances < 1e-6] = 0
        squares, cosines = np.bincount(groups[groups >= 0], minlength=k).astype(float), np.zeros(size)
        for done in range(_ROUNDS):
            report((start + done / _ROUNDS) / _STARTS)
            if not _round(self._cells, random.permutation(size), groups, sums, squares, cosines):
                break
        return groups, cosines
