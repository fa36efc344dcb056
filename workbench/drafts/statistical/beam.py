"""Beam search by cube pruning, with future costs and recombination.

There is a stack for each number of positions covered. Its candidates, each a hypothesis of an earlier stack and the
best unused option of one span, are tried in the order of their estimates, so the language model is asked only a fixed
number of times. Coverage is the first gap and a mask from there on, which puts no limit on the length of a sentence.
"""

from heapq import heapify, heappop, heappush

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import kernel
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical import ngrams
from workbench.drafts.statistical.tables import SEED, mix

REACH = 10
"""A phrase that leaves a gap ends within so many positions of it."""
BACK, OPTION, RIVAL, _GAP, _MASK, _END, _CONTEXT = range(7)
"""The columns of a hypothesis. RIVAL chains the worse ones that were recombined with it."""
_IMPOSSIBLE = -1e30


@kernel
def turn(end: int, start: int) -> int:
    return f.ADJACENT if start == end else f.REVERSED if start < end else f.APART


@kernel
def _futures(size: int, firsts: Array, widest: int, estimates: Array) -> tuple[Array, Array]:
    """The best estimate for each span of up to REACH positions, and for all that follows each position."""
    spans, rests = np.zeros((size + 1, REACH + 1)), np.zeros(size + 1)
    for start in range(size - 1, -1, -1):
        spans[start, 1:] = _IMPOSSIBLE
        rests[start] = _IMPOSSIBLE
        for width in range(1, min(widest, size - start) + 1):
            cell = start * widest + width - 1
            if firsts[cell] < firsts[cell + 1]:
                best = estimates[firsts[cell]]
                rests[start] = max(rests[start], best + rests[start + width])
                for whole in range(width, REACH + 1):
                    spans[start, whole] = max(spans[start, whole], best + spans[start + width, whole - width])
    return spans, rests


@kernel
def _covering(gap: int, mask: int, start: int, end: int) -> tuple[int, int]:
    mask |= (1 << end - start) - 1 << start - gap
    while mask & 1:
        gap, mask = gap + 1, mask >> 1
    return gap, mask


@kernel
def _future(spans: Array, rests: Array, gap: int, mask: int, end: int, jump: float) -> float:
    """With the jump back to the gap, which would otherwise make a hypothesis look cheap until it was too late."""
    future, width = jump * abs(end - gap), 0
    while mask:
        if mask & 1:
            future, gap, width = future + spans[gap, width], gap + width + 1, 0
        else:
            width += 1
        mask >>= 1
    return float(future + rests[gap])


@kernel
def search(
    firsts: Array,
    options: tuple[Array, Array, Array, Array, Array],
    tokens: Array,
    walls: Array,
    language: Array,
    context: ngrams.Context,
    weights: Array,
    beam: int,
    tries: int,
) -> tuple[Array, Array, int]:
    """The hypotheses, their scores, and the best complete one. Hypothesis 0 is the empty one.

    Options are in the order of their spans, and best first within each; `firsts` says where each span's begin.
    Each has a span, a range of `tokens`, a score, an estimate and six weighted turns.
    `walls` holds the first wall at or after each position.
    """
    places, ranges, scores, estimates, turns = options
    size = len(walls)
    widest = (len(firsts) - 1) // max(size, 1)
    spans, rests = _futures(size, firsts, widest, estimates)
    fluency, jump, edge = float(weights[f.LANGUAGE]), float(weights[f.JUMP]), np.full(1, ngrams.EDGE, np.int32)
    nodes, totals = np.empty((size * tries + 1, _CONTEXT + 3), np.int32), np.zeros(size * tries + 1)
    nodes[0, :] = 0
    nodes[0, OPTION] = nodes[0, RIVAL] = -1
    for n in range(3):
        nodes[0, _CONTEXT + n] = context[n]
    stacks, heights, made = np.zeros((size + 1, beam), np.int64), np.zeros(size + 1, np.int64), 1
    heights[0] = 1
    for covered in range(1, size + 1):
        queue = [(0.0, 0, 0)][:0]
        for width in range(1, min(widest, covered) + 1):
            for node in stacks[covered - width, : heights[covered - width]]:
                gap, mask, end = int(nodes[node, _GAP]), int(nodes[node, _MASK]), int(nodes[node, _END])
                for start in range(gap, max(min(gap + REACH, walls[gap]) - width, gap) + 1):
                    cell = start * widest + width - 1
                    if firsts[cell] < firsts[cell + 1] and not mask >> start - gap & (1 << width) - 1:
                        option, way = firsts[cell], turn(end, start)
                        left, rest = _covering(gap, mask, start, start + width)
                        hope = totals[node] + estimates[option] + jump * abs(start - end) + turns[option, way]
                        hope += turns[nodes[node, OPTION], 3 + way] if node else 0.0
                        queue.append((-hope - _future(spans, rests, left, rest, start + width, jump), node, option))
        heapify(queue)
        winners = {0: 0}
        for _ in range(tries):
            if not queue:
                break
            despair, node, option = heappop(queue)
            start, end, before = places[option, 0], places[option, 1], int(nodes[node, _END])
            if option + 1 < firsts[start * widest + end - start]:
                heappush(queue, (despair + estimates[option] - estimates[option + 1], node, option + 1))
            context = (int(nodes[node, _CONTEXT]), int(nodes[node, _CONTEXT + 1]), int(nodes[node, _CONTEXT + 2]))
            chance, context = ngrams.advance(language, tokens, ranges[option, 0], ranges[option, 1], context)
            gap, mask = _covering(int(nodes[node, _GAP]), int(nodes[node, _MASK]), start, end)
            key, way = (
                mix(mix(mix(mix(mix(SEED, mask << 32 | gap), end), context[0]), context[1]), context[2]),
                turn(before, start),
            )
            if covered == size:
                key, chance = 1, chance + ngrams.advance(language, edge, 0, 1, context)[0]
            total = totals[node] + scores[option] + fluency * chance + jump * abs(start - before) + turns[option, way]
            totals[made] = total + (turns[nodes[node, OPTION], 3 + way] if node else 0.0)
            for n, value in enumerate((node, option, -1, gap, mask, end, context[0], context[1], context[2])):
                nodes[made, n] = value
            if key not in winners:
                winners[key] = made
            rival = winners[key]
            if totals[made] > totals[rival]:
                nodes[made, RIVAL], winners[key] = rival, made
            elif rival != made:
                nodes[made, RIVAL], nodes[rival, RIVAL] = nodes[rival, RIVAL], made
            made += 1
        queue.clear()
        for node in winners.values():
            if node:
                future = _future(
                    spans, rests, int(nodes[node, _GAP]), int(nodes[node, _MASK]), int(nodes[node, _END]), jump
                )
                queue.append((-totals[node] - future, node, 0))
        heapify(queue)
        heights[covered] = min(beam, len(queue))
        for n in range(heights[covered]):
            stacks[covered, n] = heappop(queue)[1]
    return nodes[:made], totals[:made], int(stacks[size, 0])
