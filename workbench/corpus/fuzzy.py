"""Every unit within an edit distance of a query, with none missed.

Distance is over match units: tokens less punctuation, with all figures alike and all magnitudes alike.
Units are ranked by length. Three filters, each of which only drops what cannot match, come before the distance:
the range of lengths, a count of shared bigrams from hashed postings, and a 240-bit set of each unit's tokens.
"""

import numpy as np

from workbench.corpus.arrays import Array, Ragged
from workbench.corpus.compiled import kernel
from workbench.corpus.postings import invert
from workbench.corpus.vocabulary import FIGURE, MINOR, PLAIN, PUNCTUATION

FIGURES_PENALTY, PUNCTUATION_PENALTY = 2, 1
EXCLUDED = 255
"""The handicap of a unit that is deleted, or in a memory that is switched off."""
_EDGE = -1
_LENGTH = 0xFFFF


@kernel
def _stirred(digest: int, factor: int, token: int) -> int:
    """`digest * factor + token`, wrapping round. Unsigned, because the compiler takes a signed product never to."""
    return int(np.int64(np.uint64(np.int64(digest)) * np.uint64(factor) + np.uint64(np.int64(token))))


@kernel
def _match_units(tokens: Array, start: int, end: int, units: Array) -> tuple[int, int, int]:
    """Fills `units`. Returns their number, a digest of the figures and a digest of the punctuation."""
    count = figures = marks = 0
    for at in range(start, end):
        token = tokens[at]
        kind = token & 3
        if kind == PUNCTUATION:
            marks = _stirred(marks, 1_000_003, token)
            continue
        if kind in (FIGURE, MINOR):
            figures = _stirred(figures, 1_000_003, token)
        units[count] = token if kind == PLAIN else kind
        count += 1
    return count, figures, marks


@kernel
def _bucket(first: int, second: int, buckets: int) -> int:
    mixed = _stirred(_stirred(first, 0x2545F4914F6CDD1D, second), 0x5851F42D4C957F2D, 0)
    return (mixed >> 33) & (buckets - 1)


@kernel
def _describe(units: Array, count: int, buckets: int, signature: Array, bigrams: Array) -> None:
    """A unit's signature, whose low 16 bits are its length, and the buckets of its `count + 1` bigrams."""
    signature[0] = count
    for n in range(count + 1):
        bigrams[n] = _bucket(units[n - 1] if n else _EDGE, units[n] if n < count else _EDGE, buckets)
        if n < count:
            bit = 16 + (units[n] >> 2) % 240
            signature[bit >> 6] |= np.int64(1) << (bit & 63)


@kernel
def _describe_all(tokens: Array, offsets: Array, order: Array, starts: Array, buckets: int) -> tuple[Array, Array]:
    signatures, bigrams = np.zeros((len(order), 4), np.int64), np.empty(starts[-1], np.int32)
    units = np.empty(_LENGTH, np.int32)
    for rank, row in enumerate(order):
        count, _, _ = _match_units(tokens, offsets[row], offsets[row + 1], units)
        _describe(units, count, buckets, signatures[rank], bigrams[starts[rank] :])
    return signatures, bigrams


def build(tokens: Ragged) -> dict[str, Array]:
    marks = np.flatnonzero(tokens.values.astype(np.int8) & 3 == PUNCTUATION)
    lengths = tokens.lengths() - np.diff(np.searchsorted(marks, tokens.offsets))
    order = np.argsort(lengths, kind="stable").astype(np.int32)
    starts = Ragged.sized(order, lengths[order] + 1).offsets
    buckets = 1 << min(22, int(starts[-1] // 2).bit_length())
    signatures, bigrams = _describe_all(tokens.values, tokens.offsets, order, starts, buckets)
    first_ranks = np.searchsorted(lengths[order], np.arange(lengths.max(initial=0) + 2))
    postings = invert(Ragged(bigrams, starts), buckets, shift=0)
    return {"order": order, "first_ranks": first_ranks, "signatures": signatures, **postings.named("bigrams")}


@kernel
def rarest_bigram(phrase: Array, postings: Array, starts: Array) -> Array:
    """The ranks that may hold a phrase of two or more plain tokens; all of `postings` if it has no such pair."""
    best = postings
    for n in range(len(phrase) - 1):
        if phrase[n] & 3 == PLAIN and phrase[n + 1] & 3 == PLAIN:
            bucket = _bucket(phrase[n], phrase[n + 1], len(starts) - 1)
            if starts[bucket + 1] - starts[bucket] < len(best):
                best = postings[starts[bucket] : starts[bucket + 1]]
    return best


@kernel
def _ones(bits: int) -> int:
    x = np.uint64(bits)
    x -= (x >> np.uint64(1)) & np.uint64(0x5555555555555555)
    x = (x & np.uint64(0x3333333333333333)) + ((x >> np.uint64(2)) & np.uint64(0x3333333333333333))
    x = (x + (x >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((x * np.uint64(0x0101010101010101)) >> np.uint64(56))  # type: ignore[return-value]


@kernel
def _slot(keys: Array, unit: int) -> int:
    slot = (unit >> 2) & (len(keys) - 1)
    while keys[slot] != unit and keys[slot] != _EDGE:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@kernel
def _distance(length: int, keys: Array, masks: Array, units: Array, count: int, up: Array, down: Array) -> int:
    """Levenshtein distance by Myers's bit vectors, in blocks of 63 query units."""
    blocks = len(up)
    for block in range(blocks):
        up[block], down[block] = -1, 0
    distance = length
    for n in range(count):
        slot, carry = _slot(keys, units[n]), 1
        for block in range(blocks):
            equal, top = masks[slot * blocks + block], 62 if block < blocks - 1 else (length - 1) % 63
            vertical = equal | down[block]
            equal |= carry < 0
            horizontal = (((equal & up[block]) + up[block]) ^ up[block]) | equal
            plus, minus = down[block] | ~(horizontal | up[block]), up[block] & horizontal
            step = ((plus >> top) & 1) - ((minus >> top) & 1)
            plus, minus = plus << 1 | (carry > 0), minus << 1 | (carry < 0)
            up[block], down[block], carry = minus | ~(vertical | plus), plus & vertical, step
        distance += carry
    return distance


@kernel
def _lower_bound(values: Array, start: int, end: int, value: int) -> int:
    while start < end:
        middle = (start + end) >> 1
        if values[middle] < value:
            start = middle + 1
        else:
            end = middle
    return start


@kernel
def _sharing(
    bigrams: Array, shared: int, low: int, high: int, postings: Array, starts: Array, counts: Array, ranks: Array
) -> int:
    """Fills `ranks` with those from `low` to `high` that may share `shared` of the bigrams. Returns their number."""
    size = len(bigrams)
    firsts, sizes = np.empty(size, np.int64), np.empty(size, np.int64)
    for n in range(size):
        first, end = starts[bigrams[n]], starts[bigrams[n] + 1]
        at = n
        while at and sizes[at - 1] > end - first:
            firsts[at], sizes[at] = firsts[at - 1], sizes[at - 1]
            at -= 1
        firsts[at], sizes[at] = first, end - first
    # A match is in at least one of the rarest `used` lists. Each further list asks one more hit of it,
    # and is read while that is cheaper than checking the units which it would rule out.
    used, needed, total = size - shared + 1, 1, 0
    for n in range(used):
        total += sizes[n]
    while used < size and needed < 4 and sizes[used] * needed <= 2 * total:
        used, needed = used + 1, needed + 1
    found = 0
    for n in range(used):
        end = firsts[n] + sizes[n]
        at = firsts[n] = _lower_bound(postings, firsts[n], end, low)
        while at < end and postings[at] < high:
            rank = postings[at]
            if counts[rank] < needed:
                counts[rank] += 1
                if counts[rank] == needed:
                    ranks[found] = rank
                    found += 1
            at += 1
        sizes[n] = at - firsts[n]
    for n in range(used):
        for at in range(firsts[n], firsts[n] + sizes[n]):
            counts[postings[at]] = 0
    return found


@kernel
def search(
    query: Array,
    minimum: int,
    tokens: Array,
    offsets: Array,
    order: Array,
    first_ranks: Array,
    signatures: Array,
    postings: Array,
    starts: Array,
    handicaps: Array,
    counts: Array,
    ranks: Array,
) -> Array:
    """`score << 48 | row << 16 | similarity << 2 | figures differ << 1 | punctuation differs`, in no order.

    `counts` (zeroed, and left so) and `ranks` are working space with a place for each unit.
    """
    wanted = np.empty(len(query), np.int32)
    length, figures, marks = _match_units(query, 0, len(query), wanted)
    shortest, longest = (length * minimum + 99) // 100, min(length * 100 // minimum, len(first_ranks) - 2)
    if not length or shortest > longest:
        return np.empty(0, np.int64)
    signature, bigrams = np.zeros(4, np.int64), np.empty(length + 1, np.int32)
    _describe(wanted, length, len(starts) - 1, signature, bigrams)

    # An edit spoils at most two of the longer text's bigrams.
    shared = length + 1
    for longer in range(length, max(length, longest) + 1):
        shared = min(shared, longer + 1 - 2 * (longer * (100 - minimum) // 100))
    low, high = first_ranks[shortest], first_ranks[longest + 1]
    candidates = _sharing(bigrams, shared, low, high, postings, starts, counts, ranks) if shared > 0 else high - low

    near = 0
    for n in range(candidates):
        rank = ranks[n] if shared > 0 else low + n
        count = signatures[rank, 0] & _LENGTH
        lacks = extra = 0
        for word in range(4):
            differ = (signature[word] ^ signatures[rank, word]) & (-1 if word else ~_LENGTH)
            lacks += _ones(differ & signature[word])
            extra += _ones(differ & ~signature[word])
        if 100 * min(length - lacks, count - extra) >= minimum * max(length, count):
            ranks[near] = rank
            near += 1
    hits = np.empty(near, np.int64)
    if not near:
        return hits

    slots, blocks = 64, (length + 62) // 63
    while slots < 2 * length:
        slots *= 2
    keys, masks = np.full(slots, _EDGE, np.int32), np.zeros(slots * blocks, np.int64)
    for n in range(length):
        slot = _slot(keys, wanted[n])
        keys[slot] = wanted[n]
        masks[slot * blocks + n // 63] |= np.int64(1) << (n % 63)
    units, up, down = np.empty(longest, np.int32), np.empty(blocks, np.int64), np.empty(blocks, np.int64)
    found = 0
    for n in range(near):
        row = np.int64(order[ranks[n]])
        count, their_figures, their_marks = _match_units(tokens, offsets[row], offsets[row + 1], units)
        longer = max(length, count)
        similarity = 100 * (longer - _distance(length, keys, masks, units, count, up, down)) // longer
        # A figure that only one side has is already an edit.
        other_figures, other_marks = figures != their_figures and figures != 0 != their_figures, marks != their_marks
        score = similarity - FIGURES_PENALTY * other_figures - PUNCTUATION_PENALTY * other_marks - handicaps[row]
        if score >= minimum:
            hits[found] = score << 48 | row << 16 | similarity << 2 | other_figures << 1 | other_marks
            found += 1
    return hits[:found]
