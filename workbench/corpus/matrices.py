"""Sparse matrices that multiply dense ones, and the truncated SVD of either kind."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.corpus.arrays import Array, Arrays, frozen
from workbench.corpus.compiled import fast_kernel

_ROUNDS = 3


@fast_kernel
def _product(columns: Array, values: Array, offsets: Array, dense: Array, result: Array, transposed: bool) -> None:
    for row in range(len(offsets) - 1):
        for cell in range(offsets[row], offsets[row + 1]):
            into, of = (columns[cell], row) if transposed else (row, columns[cell])
            value = values[cell]
            for at in range(dense.shape[1]):
                result[into, at] += value * dense[of, at]


class Matrix(NamedTuple):
    """Compressed rows. Not scipy's, since numba starts more slowly wherever that is installed."""

    columns: Array
    values: Array
    offsets: Array
    width: int
    transposed: bool = False

    @classmethod
    def of(cls, rows: Array, columns: Array, values: ArrayLike, shape: tuple[int, int]) -> "Matrix":
        """From cells in any order. Those in one place add up."""
        order = np.argsort(rows, kind="stable")
        offsets = rows[order].searchsorted(np.arange(shape[0] + 1)).astype(np.int64)
        values = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
        return cls(columns[order].astype(np.int32), values[order], offsets, shape[1])

    @classmethod
    def within(cls, arrays: Arrays) -> "Matrix":
        return cls(arrays["columns"], arrays["values"], arrays["offsets"], int(arrays["width"][0]))

    def named(self) -> dict[str, Array]:
        cells = {"columns": self.columns, "values": self.values, "offsets": self.offsets}
        return cells | {"width": np.array([self.width])}

    @property
    def shape(self) -> tuple[int, int]:
        return (self.width, len(self.offsets) - 1) if self.transposed else (len(self.offsets) - 1, self.width)

    @property
    def T(self) -> "Matrix":
        return self._replace(transposed=not self.transposed)

    def __matmul__(self, dense: Array) -> Array:
        if len(dense) != self.shape[1]:  # the kernel checks no bounds
            raise ValueError(f"{self.shape} cannot multiply {dense.shape}")
        result = np.zeros((self.shape[0], dense.shape[1]), np.float32)
        held = frozen(self.named() | {"dense": np.ascontiguousarray(dense, np.float32)})
        _product(held["columns"], held["values"], held["offsets"], held["dense"], result, self.transposed)
        return result

    def picked(self, rows: Array) -> Array:
        """These rows, each as a dense column."""
        result = np.zeros((self.width, len(rows)), np.float32)
        for n, row in enumerate(rows.tolist()):
            cells = slice(self.offsets[row], self.offsets[row + 1])
            result[self.columns[cells], n] = self.values[cells]
        return result

    def lengths(self, weights: Array) -> Array:
        """Of each row, as a column, where each square counts by its column's weight."""
        lengths: Array = np.sqrt(self._replace(values=self.values**2) @ weights[:, None]) + np.float32(1e-6)
        return lengths


def _singular(tall: Array) -> tuple[Array, Array]:
    """Right singular vectors and their values, largest first. Several times quicker than a QR or an SVD."""
    exact = tall.astype(np.float64)
    squares, turn = np.linalg.eigh(exact.T @ exact)
    floor = squares[-1] * 1e-12 + 1e-20
    return turn[:, ::-1].astype(np.float32), np.sqrt(squares[::-1].clip(min=floor)).astype(np.float32)


def leading_axes(
    table: Array | Matrix, size: int, report: Callable[[float], None] = lambda share: None
) -> tuple[Array, Array]:
    """By a randomised SVD: the axes as columns, strongest first, and their strengths."""
    axes: Array = np.random.default_rng(0).standard_normal((table.shape[1], size), np.float32)
    for n in range(_ROUNDS):
        report(n / (_ROUNDS + 1))
        rows = table @ axes
        report((n + 0.5) / (_ROUNDS + 1))
        turn, strengths = _singular(axes := table.T @ rows)
        axes = axes @ (turn / strengths)
    report(_ROUNDS / (_ROUNDS + 1))
    turn, strengths = _singular(table @ axes)
    return axes @ turn, strengths
