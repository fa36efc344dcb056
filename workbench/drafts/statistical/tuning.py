"""Weights that suit the user's own memories, found by raising the expected BLEU of held-out units' n-best lists."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.generation import Generation
from workbench.corpus.sampling import lengths
from workbench.drafts.engine import Request
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical import ngrams
from workbench.drafts.statistical.lattice import Lattice
from workbench.drafts.statistical.names import Names
from workbench.drafts.statistical.paths import paths
from workbench.drafts.statistical.phrasebook import Phrasebook

_MOST, _RUN, _LONGEST = 600, 10, 80
_PATHS = 120
_STEPS, _PULL = 80, 0.01
_ORDERS = range(1, 5)

Example = tuple[str, Array]
"""A source, and its translation's token ids."""
Pool = dict[bytes, tuple[Array, list[int]]]
"""One example's drafts so far, each with its features and its BLEU counts."""


class Tuning(NamedTuple):
    units: int
    """Held out of the model. Two in three set the weights, and the rest give the two scores."""
    before: float
    after: float
    """BLEU over folded tokens, which is higher than sacreBLEU's."""

    @property
    def kept(self) -> bool:
        return self.after > self.before


def held_out(generation: Generation, side: int, handicaps: Array) -> list[Array]:
    """Runs of neighbouring rows, so that few are translated with the help of their own document."""
    rows = np.flatnonzero(handicaps != EXCLUDED)
    sizes = [lengths(generation.tokens(s).rows, rows) for s in (side, 1 - side)]
    rows = rows[(np.minimum(*sizes) > 0) & (np.maximum(*sizes) <= _LONGEST)]
    runs = min(_MOST, len(rows) // 5) // _RUN
    return [part[len(part) // 2 :][:_RUN] for part in np.array_split(rows, runs)] if runs else []


def without(generation: Generation, handicaps: Array, rows: Array) -> Array:
    """Handicaps that also exclude these rows, and any other with the same source or the same target."""
    handicaps = handicaps.copy()
    for side in (0, 1):
        layer = generation.tokens(side)
        for text in map(layer.rows.row, rows.tolist()):
            alike = layer.rows_that_may_hold(text)
            alike = alike[lengths(layer.rows, alike) == len(text)]
            handicaps[layer.occurrences(text, alike, len(alike)) >> 16] = EXCLUDED
    handicaps[rows] = EXCLUDED
    return handicaps


def _grams(ids: list[int]) -> list[Counter[tuple[int, ...]]]:
    return [Counter(zip(*(ids[at:] for at in range(n)), strict=False)) for n in _ORDERS]


def _features(lattice: Lattice, options: list[int], ids: Array) -> Array:
    rows, spans = lattice.options.features[options], lattice.spans[options]
    jumps = spans[:, 0] - np.append(0, spans[:-1, 1])
    turns, each = np.where(jumps < 0, f.REVERSED, np.where(jumps, f.APART, f.ADJACENT)), np.arange(len(options))
    total: Array = rows.sum(0)
    total[f.LANGUAGE] = lattice.book.model.likelihood(np.append(ids, np.int32(ngrams.EDGE)), ngrams.OPENING)[0]
    total[f.JUMP] = np.abs(jumps).sum()
    total[f.PREVIOUS : f.NEXT] = np.bincount(turns, rows[each, f.PREVIOUS + turns], 3)
    total[f.NEXT :] = np.bincount(turns[1:], rows[each[:-1], f.NEXT + turns[1:]], 3)
    return total


def _listed(example: Example, book: Phrasebook, names: Names, pool: Pool, most: int) -> list[int]:
    """Adds to the pool, and gives the best draft's counts: matches and n-grams by order, and the reference's length."""
    lattice, reference = Lattice(Request(example[0]), book, names, lambda: None), example[1].tolist()
    wanted, first = _grams(reference), list[int]()
    for path in islice(paths(lattice), most):
        ids = np.concatenate([lattice.tokens.values[:0], *map(lattice.tokens.row, path.options)])
        if (key := ids.tobytes()) not in pool:
            grams = _grams(ids.tolist())
            matches = [
                sum(min(own[g], other[g]) for g in own.keys() & other) for own, other in zip(grams, wanted, strict=True)
            ]
            pool[key] = (
                _features(lattice, path.options, ids),
                [*matches, *(own.total() for own in grams), len(reference)],
            )
        first = first or pool[key][1]
    return first


def drafted(
    examples: Sequence[Example], book: Phrasebook, names: Names, tick: Callable[[], None], pools: Sequence[Pool] = ()
) -> float:
    """The BLEU of the best drafts. With pools, the next best are listed too."""

    def counts() -> Iterator[list[int]]:
        for n, example in enumerate(examples):
            tick()
            yield _listed(example, book, names, pools[n] if pools else {}, _PATHS if pools else 1)

    totals = np.sum(list(counts()), 0) + 0.1
    return float(100 * np.exp(np.log(totals[:4] / totals[4:8]).mean() + min(0, 1 - totals[8] / totals[4])))


def improved(pools: Sequence[Pool], weights: Array, anchor: Array, rate: float) -> Array:
    """By Adam, on the log BLEU of the expected counts, less the distance from the anchor."""
    features, counts = (np.array([draft[n] for pool in pools for draft in pool.values()], float) for n in (0, 1))
    sizes = np.array(list(map(len, pools)))
    firsts, weights = np.cumsum(sizes) - sizes, weights.astype(float)
    speed, size = np.zeros((2, f.COUNT))
    for step in range(1, _STEPS + 1):
        scores = features @ weights
        shares = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        shares /= np.add.reduceat(shares, firsts).repeat(sizes)
        totals = shares @ counts + 0.1
        slopes = np.concatenate([0.25 / totals[:4], -0.25 / totals[4:8], [0]])
        # The brevity penalty, with its corner rounded.
        slopes[4] += totals[8] / totals[4] ** 2 / (1 + np.exp(min(100 * (totals[4] / totals[8] - 1), 50)))
        gains = counts @ slopes
        gains -= np.add.reduceat(shares * gains, firsts).repeat(sizes)
        gradient = (shares * gains) @ features - _PULL * (weights - anchor) / len(pools) ** 0.5
        # The language model sets the scale, on which the costs of completing depend.
        gradient[[f.LANGUAGE, f.LAST_RESORT]] = 0
        speed, size = 0.8 * speed + 0.2 * gradient, 0.95 * size + 0.05 * gradient**2
        weights += rate * (1 - step / _STEPS) * speed / (np.sqrt(size / (1 - 0.95**step)) + 1e-9)
    return weights.astype(np.float32)
