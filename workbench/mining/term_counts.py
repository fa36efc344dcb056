"""Counting and weighing every phrase of a text, in shards.

A shard takes all the phrases that begin with certain stems, and the few tokens round each occurrence. So it sees every
occurrence of a phrase and of its inflections, and no score depends on how the work was divided.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.executor import Arguments, Executor
from workbench.mining.phrases import LONGEST, phrases
from workbench.mining.stream import REACH, Stream
from workbench.mining.termhood import Standing, Termhood, prose_in, size_of
from workbench.mining.words import Words

SHARD = 200_000
"""Tokens at which a phrase may begin."""


class Counted(NamedTuple):
    places: Array
    """The first token of each occurrence, in order."""
    length: int
    score: float


def _weigh(part: Stream, standing: Standing, prose: Array, size: int, starts: Array) -> list[tuple[Array, ...]]:
    """For each length: the phrases' scores, lengths and counts, and the first phrase's places, then the second's."""
    termhood, found = Termhood(part, standing, prose, size), list[tuple[Array, ...]]()
    for each in phrases(part, starts):
        places = each.at[np.argsort(each.number, kind="stable")].astype(np.int32)
        lengths = np.full(len(each.counts), each.length, np.int8)
        found.append((termhood.of(each), lengths, each.counts.astype(np.int32), places))
    return found


def _weighed(words: Words, executor: Executor) -> Iterator[tuple[Array, ...]]:
    standing, prose = Standing.within(words), prose_in(words)
    stems, may_begin = standing.stems[words.kinds.key], words.kinds.classes[:, :3].any(1)
    load = np.bincount(stems, np.bincount(words.kind) * may_begin).astype(np.int64)
    shard_of = np.where(may_begin, ((np.cumsum(load) - load) // SHARD)[stems], -1).astype(np.int32)
    numbers, by_token = np.unique(shard_of[may_begin]), shard_of[words.kind]
    tokens_sent: list[Array] = []

    def shard(number: int) -> Arguments:
        starts, near = by_token == number, np.zeros(len(by_token), bool)
        at = np.flatnonzero(starts)
        for offset in range(-1 - REACH[0], LONGEST + REACH[1] + 1):
            near[(at + offset).clip(0, len(near) - 1)] = True
        tokens_sent.append(tokens := np.flatnonzero(near))
        part, kept = words.part(tokens)
        return part, Standing(*(column[kept] for column in standing)), prose[tokens], size_of(words), starts[tokens]

    for found in executor.map("Weighing terms", _weigh, map(shard, numbers), len(numbers), words.heavy):
        tokens = tokens_sent.pop(0)
        yield from ((*columns, tokens[places].astype(np.int32)) for *columns, places in found)


def ranked(words: Words, executor: Executor, minimum: int) -> Iterator[Counted]:
    """Best first; then the shorter, and then by where their words first appear. The executor is done with at once."""
    columns = [np.concatenate(column) for column in zip(*_weighed(words, executor), strict=True)]
    return _in_order(words, minimum, *columns) if columns else iter(())


def _in_order(
    words: Words, minimum: int, scores: Array, lengths: Array, counts: Array, places: Array
) -> Iterator[Counted]:
    begins = np.cumsum(counts) - counts
    left, batch = np.flatnonzero((counts >= minimum) & (scores > 0)), 2000
    # Only the head of millions is ever read, so only that is sorted.
    while len(left):
        cut = max(len(left) - batch, 0)
        best = scores[left] >= np.partition(scores[left], cut)[cut]
        head, left, batch = left[best], left[~best], 4 * batch
        first, length = places[begins[head]], lengths[head]
        keys = [words.kinds.key[words.kind[first + np.minimum(n, length - 1)]] for n in reversed(range(LONGEST))]
        for n in head[np.lexsort([*keys, length, -scores[head]])].tolist():
            yield Counted(places[begins[n] : begins[n] + counts[n]], int(lengths[n]), float(scores[n]))
