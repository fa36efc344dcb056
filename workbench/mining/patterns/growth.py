"""PrefixSpan (Pei et al.): patterns grow an item at a time, each within the places where its prefix was found.

A shard takes the patterns that begin with certain items, and what follows those items in each sequence.
"""

from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array, Ragged
from workbench.corpus.compiled import kernel
from workbench.errors import WorkbenchError
from workbench.mining.executor import Arguments, Executor

MAX_PATTERNS = 5_000_000
SHARD, _MOST_SHARDS = 100_000, 64
"""Occurrences of a shard's first items, unless that would make more shards than this."""
_HEAVY = 3_000_000
_ANY, _LOW = 1 << 30, (1 << 32) - 1


class Search(NamedTuple):
    """The arrays are by item. An item that equals their length is the slot."""

    support: int
    gap: int | None
    """How many items may be passed over between two of a pattern. None for any number."""
    longest: int | None
    classes: Array
    """The item that a position holds besides this one, or -1."""
    usable: Array
    """Whether it may be in a pattern."""
    barriers: Array
    """Whether it is kept out of slots."""
    slot: int = 0
    """If given, a pattern may have one slot, which stands for up to so many items."""


@kernel
def _suffixes(values: Array, offsets: Array, begins: Array, kept: Array) -> tuple[Array, Array]:
    """Each sequence from its first item that begins a pattern, and where each ends."""
    out, ends, size, rows = np.empty(len(values), np.int32), np.empty(len(offsets), np.int32), 0, 0
    for row in range(len(offsets) - 1):
        begun = False
        for at in range(offsets[row], offsets[row + 1]):
            begun |= begins[values[at]]
            if begun and kept[values[at]]:
                out[size] = values[at]
                size += 1
        ends[rows] = size
        rows += begun
    return out[:size].copy(), ends[:rows].copy()


@kernel
def _roomy(array: Array, size: int) -> Array:
    if size <= len(array):
        return array
    larger = np.empty(2 * size, array.dtype)
    for n in range(len(array)):
        larger[n] = array[n]
    return larger


@kernel
def _scan(
    items: Array, places: Array, reach: int, in_slot: bool, once: bool, tables: tuple[Array, Array, Array], work: Array,
    hits: Array,
) -> tuple[int, int]:  # fmt: skip
    """Counts what can follow a prefix. A place is `next position << 32 | its sequence's end`, in ascending order.

    Each occurrence goes into `hits`, as its item and place, and `work` gets the counts. Returns how many hits and how
    many different items there are. With `once`, an item counts only where it first stands in a sequence.
    """
    classes, usable, barriers = tables
    supports, sizes, last, touched = work[0], work[1], work[2], work[3]
    found = different = scanned = 0
    for place in places:
        begin, end = (place >> 32) + in_slot, place & _LOW
        for at in range(max(begin, scanned), min(begin + reach, end)):
            if in_slot and barriers[items[at - 1]]:
                break
            scanned, item = at + 1, items[at]
            for _ in range(2):
                if item < 0:
                    break
                if usable[item] and not (once and last[item] == end):
                    if not sizes[item]:
                        touched[different] = item
                        different += 1
                    supports[item] += last[item] != end
                    sizes[item] += 1
                    last[item] = end
                    hits[found], hits[found + 1] = item, scanned << 32 | end
                    found += 2
                item = classes[item]
    return found, different


@kernel
def _grow(
    items: Array, ends: Array, firsts: tuple[int, int], limits: tuple[int, int, int, int, int],
    tables: tuple[Array, Array, Array],
) -> Array:  # fmt: skip
    """Each pattern's length, last item and support, in dictionary order. It stops once there are too many."""
    support, reach, longest, slot, most = limits
    size = len(tables[0])
    work, hits = np.zeros((4, size), np.int64), np.empty(4 * len(items), np.int64)
    supports, sizes, last, touched = work[0], work[1], work[2], work[3]
    places, found, count = np.empty(len(ends), np.int64), np.empty(3, np.int64), 0
    for row in range(len(ends)):
        places[row] = (np.int64(ends[row - 1]) << 32 if row else 0) | ends[row]
    # A waiting pattern's length, last item, support, run of `places`, and whether it has a slot.
    waiting = [(0, -1, 0, 0, len(ends), False)]
    while waiting and count <= 3 * most:
        length, item, seen, start, top, slotted = waiting.pop()
        if length:
            found = _roomy(found, count + 3)
            found[count], found[count + 1], found[count + 2] = length, item, seen
            count += 3
        if length == longest:
            continue
        if slot and not slotted and 0 < length < longest - 1:
            waiting.append((length + 1, size, seen, start, top, True))
        within = slot if item == size else reach if length else _ANY
        hit, different = _scan(items, places[start:top], within, item == size, reach == _ANY, tables, work, hits)
        frequent = 0
        for n in range(different):
            each, last[touched[n]] = touched[n], 0
            if supports[each] >= support and (length or firsts[0] <= each < firsts[1]):
                touched[frequent] = each
                frequent += 1
            else:
                supports[each] = sizes[each] = 0
        if not frequent:
            continue
        _sort_down(touched[:frequent])
        # What lies above a pattern's own places belonged to patterns that are finished.
        for each in touched[:frequent]:
            waiting.append((length + 1, each, supports[each], top, top + sizes[each], slotted))
            top, sizes[each] = top + sizes[each], top
        places = _roomy(places, top)
        for n in range(0, hit, 2):
            if supports[hits[n]]:
                places[sizes[hits[n]]] = hits[n + 1]
                sizes[hits[n]] += 1
        for each in touched[:frequent]:
            supports[each] = sizes[each] = 0
    return found[:count]


@kernel
def _sort_down(values: Array) -> None:
    """Shell's sort: numba's own takes seconds to compile, and allocates for every short list."""
    step = len(values)
    while step > 1:
        step = max(step * 5 // 11, 1)
        for n in range(step, len(values)):
            value, at = values[n], n
            while at >= step and values[at - step] < value:
                values[at] = values[at - step]
                at -= step
            values[at] = value


def _shard(items: Array, ends: Array, firsts: tuple[int, int], search: Search, most: int) -> Array:
    reach = _ANY if search.gap is None else min(search.gap + 1, _ANY)
    limits = search.support, reach, min(search.longest or _ANY, _ANY), search.slot, most
    # Copied, since arrays that have come over a network may be read-only, which would compile the kernels again.
    tables = np.array(search.classes, np.int32), np.array(search.usable), np.array(search.barriers)
    return _grow(np.array(items), np.array(ends), firsts, limits, tables).astype(np.int32).reshape(-1, 3)


def grow(sequences: Ragged, search: Search, executor: Executor) -> Array:
    """A row of length, last item and support for each frequent pattern, in dictionary order."""
    if search.support < 1 or (search.gap or 0) < 0 or (search.longest is not None and search.longest < 1):
        raise WorkbenchError("The support and the length must be at least 1, and the gap at least 0.")
    classes, has_class = search.classes, search.classes >= 0
    load = np.bincount(sequences.values, minlength=len(classes))
    np.add.at(load, classes[has_class], load[has_class])
    search = search._replace(usable=(usable := search.usable & (load >= search.support)))
    if not (load := load * usable).any():
        return np.empty((0, 3), np.int32)
    shard_of = (np.cumsum(load) - load) // max(SHARD, load.sum() // _MOST_SHARDS)
    cuts = [*np.flatnonzero(np.diff(shard_of, prepend=-1)).tolist(), len(load)]

    def holding(wanted: Array) -> Array:
        either: Array = wanted | (wanted[classes] & has_class)
        return either

    def shard(number: int) -> Arguments:
        low, high = cuts[number : number + 2]
        firsts = np.zeros(len(load), bool)
        firsts[low:high] = usable[low:high]
        # Where distance does not count, an item that can be in no pattern need not be read again.
        kept = holding(usable) | (search.gap is not None)
        return *_suffixes(*sequences, holding(firsts), kept), (low, high), search, MAX_PATTERNS

    count, parts = len(cuts) - 1, []
    for part in executor.map("Mining patterns", _shard, map(shard, range(count)), count, load.sum() > _HEAVY):
        parts.append(part)
        if sum(map(len, parts)) > MAX_PATTERNS:
            advice = "Raise the support, or lower the gap or the length."
            raise WorkbenchError(f"There are more than {MAX_PATTERNS:,} patterns. {advice}")
    return np.concatenate(parts)
