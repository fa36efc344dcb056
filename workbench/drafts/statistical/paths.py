"""The best ways through a lattice."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.drafts.statistical import beam, ngrams
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical.lattice import WIDEST, Lattice

_BEAM, _TRIES = 40, 250


class Path(NamedTuple):
    score: float
    options: list[int]


def paths(lattice: Lattice, covered: int = 0, context: ngrams.Context = ngrams.OPENING) -> Iterator[Path]:
    """Best first, over the positions whose bits are not set in `covered`."""
    is_left = np.array([not covered >> n & 1 for n in range(len(lattice.positions))], bool)
    renumbered, weights = np.append(0, np.cumsum(is_left)), lattice.book.weights
    places, size = renumbered[lattice.spans], int(renumbered[-1])
    widths = np.diff(places)[:, 0]
    cells = places[:, 0] * WIDEST + widths - 1
    usable = np.flatnonzero(lattice.allowed & (widths == np.diff(lattice.spans)[:, 0]))
    order = usable[np.lexsort((-lattice.estimates[usable], cells[usable]))]
    ranges = np.column_stack([lattice.tokens.offsets[order], lattice.tokens.offsets[order + 1]])
    turns = lattice.options.features[order, f.PREVIOUS :] * weights[f.PREVIOUS :]
    walls = np.append(np.flatnonzero(lattice.walls[is_left]), size)
    nodes, totals, best = beam.search(
        cells[order].searchsorted(np.arange(size * WIDEST + 1)),
        (places[order], ranges, lattice.scores[order], lattice.estimates[order], np.ascontiguousarray(turns)),
        lattice.tokens.values,
        walls[walls.searchsorted(np.arange(size))],
        lattice.book.model.language,
        context,
        weights,
        _BEAM,
        _TRIES,
    )
    for score, trail in _trails(nodes, totals, best):
        yield Path(score, order[nodes[trail[::-1], beam.OPTION]].tolist())


def _trails(nodes: Array, totals: Array, best: int) -> Iterator[tuple[float, list[int]]]:
    """From the end backwards. Each next one leaves an earlier one at some hypothesis, for a rival of it."""
    back, rivals, total, tie = nodes[:, beam.BACK].item, nodes[:, beam.RIVAL].item, totals.item, count(1)
    queue: list[tuple[float, int, list[int], int, int]] = [(-total(best), 0, [], 0, best)]
    while queue:
        # The shared part is copied only now, or a long segment would take memory by the square of its length.
        loss, number, earlier, shared, node = heappop(queue)
        trail, fixed = earlier[:shared], shared + bool(number)
        while node:
            trail.append(node)
            node = back(node)
        yield -loss, trail
        for n in range(fixed, len(trail)):
            rival = trail[n]
            while (rival := rivals(rival)) >= 0:
                heappush(queue, (loss + total(trail[n]) - total(rival), next(tie), trail, n, rival))
