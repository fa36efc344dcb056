"""A phrase's translated occurrences: all of a rare one, and of a common one an even sample and the likest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array, Ragged
from workbench.corpus.compiled import kernel
from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.generation import Shard, View
from workbench.corpus.phrases import END, extract
from workbench.corpus.postings import holders

_MOST_ROWS = 6_000
"""Searched for a phrase whose words are common but seldom stand together."""
_MOST_POSTINGS = 120_000
_LIKEST = 100
_NONE = np.empty(0, np.int32)


class Phrase(NamedTuple):
    tokens: Array
    stems: Array
    inflected: bool = False
    """Whether to find it by its stems, in a language whose every word is one token."""


class Pull(NamedTuple):
    """What draws a unit into the sample."""

    stems: Array
    """Rarest first."""
    strengths: Array
    """Small whole numbers."""
    favoured: Sequence[Array]
    """By shard: rows that are drawn as by one rare word."""
    wanted: Sequence[Array]
    """By shard: rows that are drawn whatever their words."""


class Occurrences(NamedTuple):
    """Within one shard."""

    rows: Array
    starts: Array
    """Token positions."""
    weights: Array
    """How many occurrences each one stands for."""
    bounds: Array
    """As `phrases.extract` gives them."""

    def only(self, wanted: Array) -> "Occurrences":
        return Occurrences(*(column[wanted] for column in self))


@kernel
def _likest(rows: Array, postings: Array, offsets: Array, pull: tuple[Array, ...], size: int) -> Array:
    stems, strengths, favoured, wanted = pull
    appeal = np.zeros(size, np.uint8)
    for row in favoured:
        appeal[row] = 8
    budget = _MOST_POSTINGS
    for n in range(len(stems)):
        key = stems[n] >> 2
        if key + 1 < len(offsets) and offsets[key + 1] - offsets[key] <= budget:
            budget -= offsets[key + 1] - offsets[key]
            for row in postings[offsets[key] : offsets[key + 1]]:
                appeal[row] = min(254, appeal[row] + strengths[n])
    for row in wanted:
        appeal[row] = 255
    counts = np.zeros(256, np.int64)
    for row in rows:
        counts[appeal[row]] += 1
    least, spare = 255, _LIKEST
    while least > 1 and counts[least] < spare:
        spare -= counts[least]
        least -= 1
    chosen, count = np.empty(_LIKEST, np.int32), 0
    for row in rows[::-1]:
        if appeal[row] > least or (appeal[row] == least and spare):
            spare -= appeal[row] == least
            chosen[count] = row
            count += 1
    return chosen[:count]


@kernel
def _spread(text: tuple[Array, ...], rows: Array, phrase: Array, handicaps: Array, skip: Array, limit: int) -> Array:
    """`row << 16 | position` in rows taken evenly until there are enough, and lastly how many rows were taken."""
    values, offsets = text
    found, count, taken = np.empty(limit + 65, np.int64), 0, 0
    # Steps of the golden section, prime to the number of rows, visit each once and cover the whole at every stage.
    step = int(len(rows) * 0.618034) | 1
    while len(rows) and np.gcd(step, len(rows)) > 1:
        step += 2
    while taken < min(len(rows), _MOST_ROWS) and count < limit:
        row = rows[taken * step % len(rows)]
        taken += 1
        at = np.searchsorted(skip, row)
        if handicaps[row] == EXCLUDED or (at < len(skip) and skip[at] == row):
            continue
        for at in range(offsets[row], offsets[row + 1] - len(phrase) + 1):
            n = 0
            while n < len(phrase) and values[at + n] == phrase[n]:
                n += 1
            if n == len(phrase) and count < len(found) - 1:
                found[count] = np.int64(row) << 16 | (at - offsets[row])
                count += 1
    found[count] = taken
    return found[: count + 1]


def _rows(shard: Shard, side: int, phrase: Phrase) -> Array:
    if phrase.inflected:
        return min((holders(shard.words(side).postings, id) for id in phrase.stems.tolist()), key=len)
    rows = shard.tokens(side).rows_that_may_hold(phrase.tokens)
    if len(phrase.stems) == 1:
        # A Chinese word is rarer than its characters, unless the segmenter cuts it up in running text.
        whole = holders(shard.words(side).postings, int(phrase.stems[0]))
        return whole if 0 < len(whole) < len(rows) else rows
    return rows


def spread(shard: Shard, handicaps: Array, side: int, phrase: Phrase, limit: int) -> tuple[Array, float]:
    """An even sample of `row << 16 | token position`, and how many occurrences each one stands for."""
    ids, text, rows = _sought(shard, side, phrase)
    found = _spread(text, rows, ids, handicaps, _NONE, limit)
    return found[:-1], len(rows) / max(int(found[-1]), 1)


def _sought(shard: Shard, side: int, phrase: Phrase) -> tuple[Array, tuple[Array, ...], Array]:
    """The ids to look for, the text that has such ids, and the rows of it to look in."""
    rows = _rows(shard, side, phrase).view()
    rows.flags.writeable = False
    if phrase.inflected:
        return phrase.stems, (*shard.words(side).stems,), rows
    return phrase.tokens, (*shard.tokens(side).rows,), rows


def sample(
    view: View, side: int, phrase: Phrase, limit: int, pull: Pull | None = None, untranslated: bool = False
) -> list[Occurrences]:
    """By shard. Weighted counts estimate the whole memory's, and are exact for up to `limit` occurrences."""
    result = []
    for n, (shard, handicaps) in enumerate(view.shards):
        ids, text, rows = _sought(shard, side, phrase)
        found = _spread(text, rows, ids, handicaps, _NONE, limit)
        sure = found[:0]
        if pull and found[-1] < len(rows):
            drawn = pull.stems, pull.strengths, pull.favoured[n], pull.wanted[n]
            likest = np.sort(_likest(rows, *shard.words(side).postings, drawn, len(shard.ids)))
            found = _spread(text, rows, ids, handicaps, likest, limit)
            likest.flags.writeable = False
            sure = _spread(text, likest, ids, handicaps, _NONE, limit)[:-1]
        weights = np.repeat([1.0, len(rows) / max(found[-1], 1)], [len(sure), len(found) - 1])
        found = np.concatenate([sure, found[:-1]])
        bounds = extract(shard, side, found, len(ids))
        result.append(
            Occurrences(found >> 16, found & 0xFFFF, weights, bounds).only(untranslated | (bounds[:, END] > 0))
        )
    return result


def translated(view: View, side: int, phrase: Phrase, limit: int) -> float:
    """About how many of the phrase's occurrences have a translation."""
    return float(sum(part.weights.sum() for part in sample(view, side, phrase, limit)))


@kernel
def _some_holders(postings: Array, offsets: Array, stems: Array, handicaps: Array, limit: int) -> Array:
    found, count = np.empty((2, limit * len(stems)), np.int64), 0
    for n in range(len(stems)):
        key = stems[n] >> 2
        if key + 1 < len(offsets):
            rows = postings[offsets[key] : offsets[key + 1]]
            for row in rows[:: len(rows) // limit + 1]:
                if handicaps[row] != EXCLUDED:
                    found[0, count], found[1, count] = row, n
                    count += 1
    return found[:, :count]


def some_holders(postings: Ragged, stems: Array, handicaps: Array, limit: int) -> Array:
    """Up to `limit` rows for each stem, taken evenly; and under each row, its stem's place."""
    return _some_holders(*postings, stems, handicaps, limit)


@kernel
def _slices(values: Array, starts: Array, ends: Array) -> Array:
    taken, count = np.empty((ends - starts).sum(), values.dtype), 0
    for n in range(len(starts)):
        for at in range(starts[n], ends[n]):
            taken[count] = values[at]
            count += 1
    return taken


def gather(text: Ragged, rows: Array, starts: Array | None = None, ends: Array | None = None) -> Array:
    """These rows, or these parts of them, end to end."""
    first = text.offsets[rows]
    return _slices(
        text.values,
        first if starts is None else first + starts,
        text.offsets[rows + 1] if ends is None else first + ends,
    )


def lengths(text: Ragged, rows: Array) -> Array:
    sizes: Array = text.offsets[rows + 1] - text.offsets[rows]
    return sizes


def unit_counts(view: View, side: int, stems: Array) -> Array:
    """How many units hold each stem."""
    counts = np.zeros(len(stems), np.int64)
    for shard, _ in view.shards:
        offsets = shard.words(side).postings.offsets
        counts += offsets.take((stems >> 2) + 1, mode="clip") - offsets.take(stems >> 2, mode="clip")
    return counts
