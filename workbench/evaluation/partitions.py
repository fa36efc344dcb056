"""How well clusters agree with known classes."""

from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array


class Fit(NamedTuple):
    purity: float
    """The share of items that are in their cluster's commonest class."""
    nmi: float
    """Mutual information, over the mean of the two entropies."""
    ari: float
    """The adjusted Rand index: 0 by chance, 1 for the same partition."""


def fit(classes: Array, clusters: Array) -> Fit:
    """Both are numbered from 0."""
    table = np.zeros((classes.max() + 1, clusters.max() + 1))
    np.add.at(table, (classes, clusters), 1)
    size, parts = len(classes), (table.sum(axis=1), table.sum(axis=0), table.ravel())
    one, other, joint = (float(-(p[p > 0] / size) @ np.log(p[p > 0] / size)) for p in parts)
    first, second, both = (float(p @ (p - 1)) for p in parts)
    expected, most = first * second / max(size * (size - 1), 1), (first + second) / 2
    return Fit(
        float(table.max(axis=0).sum() / size),
        max(2 * (one + other - joint) / (one + other), 0.0) if one + other else 1.0,
        (both - expected) / (most - expected) if most != expected else 1.0,
    )
