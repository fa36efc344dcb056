"""Two languages' word vectors brought into one space, by the seeds and by the pairs that these lead to."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.vectors import unit
from workbench.mining.lexicon.seeds import Sides

COMMON = 6_000
"""So many words have vectors good enough to teach from."""


class Shared(NamedTuple):
    source: Array
    target: Array
    pairs: Array
    """The seeds, and the pairs found from them."""
    trust: Array
    """In each pair, from 0 to 1."""


def _roots(vectors: Array) -> tuple[Array, Array]:
    """What whitens the vectors, and what undoes that. The fewer they are, the less it does."""
    spreads, axes = np.linalg.eigh(vectors.T @ vectors)
    roots = np.sqrt(spreads.clip(min=0) + spreads.mean() * (0.1 + len(axes) / len(vectors)) + 1e-9)
    return axes / roots @ axes.T, axes * roots @ axes.T


def _mapped(sides: Sides, pairs: Array, trust: Array) -> Shared:
    """Whitened, turned to face each other, weighted by how well each axis agrees, and unwhitened."""
    known = [sides[n].vectors[pairs[:, n]] * np.sqrt(trust, dtype=np.float32)[:, None] for n in (0, 1)]
    roots = [_roots(vectors) for vectors in known]
    left, agreement, right = np.linalg.svd(roots[0][0] @ (known[0].T @ known[1]) @ roots[1][0], full_matrices=False)
    source, target = (
        unit(side.vectors @ ((whiten @ turn * np.sqrt(agreement)) @ (turn.T @ unwhiten @ turn)))
        for side, (whiten, unwhiten), turn in zip(sides, roots, (left, right.T), strict=True)
    )
    return Shared(source, target, pairs, trust)


def shared_space(sides: Sides, seeds: Array, tick: Callable[[], None]) -> Shared:
    def trusted(pairs: Array, space: Shared | None) -> Array:
        uses = np.minimum(sides.source.text.counts[pairs[:, 0]], sides.target.text.counts[pairs[:, 1]])
        # A dictionary lists senses that the texts never use.
        fit = np.einsum("ij,ij->i", space.source[pairs[:, 0]], space.target[pairs[:, 1]]) if space else np.ones(1)
        trust: Array = uses / (uses + 100) * fit.clip(min=0.05)
        return trust

    given = np.concatenate([seeds, sides.anchors()])
    space = _mapped(sides, given, trusted(given, None))
    for _ in range(min(max(COMMON // max(len(seeds), 1), 1), 5)):
        tick()
        cosines = space.source[:COMMON] @ space.target[:COMMON].T
        best = cosines.argmax(axis=1)
        mutual = np.flatnonzero(cosines.max(axis=1) >= cosines.max(axis=0)[best])
        pairs = np.concatenate([given, np.stack([mutual, best[mutual]], axis=1)])
        space = _mapped(sides, pairs, trusted(pairs, space))
    return space
