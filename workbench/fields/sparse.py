"""Sparse vectors, one a row. Not scipy's, since numba starts more slowly wherever that is installed."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array, Ragged


class Sparse(NamedTuple):
    """Its cells, by row and then by column."""

    rows: Array
    columns: Array
    values: Array

    @classmethod
    def summed(cls, parts: Iterable["Sparse"]) -> "Sparse":
        """The cells of the parts may be in any order, and repeat."""
        rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        cells, which = np.unique(rows.astype(np.int64) << 32 | columns, return_inverse=True)
        return cls((cells >> 32).astype(np.int32), cells.astype(np.int32), np.bincount(which, values).astype(float))

    def only(self, wanted: Array | slice) -> "Sparse":
        return Sparse(self.rows[wanted], self.columns[wanted], self.values[wanted])

    def times(self, factor: float) -> "Sparse":
        return self._replace(values=self.values * factor)

    def unit(self, power: int = 2) -> "Sparse":
        """Each row of length 1 or, with a power of 1, of sum 1."""
        return self._replace(values=self.values / np.bincount(self.rows, self.values**power)[self.rows] ** (1 / power))

    def spread(self, links: Ragged, least: float = 0) -> "Sparse":
        """Each value in even shares to the columns that its own is linked to, unless those would be under `least`."""
        starts = links.offsets[self.columns]
        sizes = links.offsets[self.columns + 1] - starts
        shares = self.values / sizes.clip(min=1)
        sizes = sizes * (shares >= least)
        places = np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return Sparse.summed([Sparse(np.repeat(self.rows, sizes), links.values[places], np.repeat(shares, sizes))])

    def totals(self, limit: int | None = None) -> list[tuple[int, float]]:
        """The heaviest columns, each with its sum."""
        sums = np.bincount(self.columns, self.values)
        return [(n, float(sums[n])) for n in np.argsort(-sums, kind="stable")[:limit].tolist() if sums[n] > 0]
