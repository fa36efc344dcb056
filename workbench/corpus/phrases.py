"""What translates a phrase in one unit, going by the word links."""

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import kernel
from workbench.corpus.generation import Shard
from workbench.corpus.vocabulary import MINOR, PLAIN, PUNCTUATION

FIRST, LAST, BEFORE, START, LOW, HIGH, END, AFTER = range(8)
"""The phrase is words FIRST:LAST of its own side. Its translation is tokens START:END of the other, or LOW:HIGH
without the stop words at its edges. BEFORE and AFTER take in an unlinked neighbour, where there is one."""
_INSIDE, _OUTSIDE = 1, 2
_Rows = tuple[Array, ...]
_Side = tuple[Array, ...]
"""Its words' stems, starts and offsets, and its tokens' offsets."""


@kernel
def word_range(starts: Array, size: int, start: int, end: int) -> tuple[int, int]:
    """The words that tokens start:end make up, in a unit of `size` tokens. Empty if they cut through a word."""
    first, last = int(np.searchsorted(starts, start)), int(np.searchsorted(starts, end))
    opens = first < len(starts) and starts[first] == start
    closes = starts[last] == end if last < len(starts) else end == size
    return (first, last) if opens and closes else (0, 0)


@kernel
def _linked(links: Array, side: int, first: int, last: int, size: int) -> Array:
    """For each word of the other side, whether it is linked inside words first:last, outside them, or both."""
    linked = np.zeros(size, np.uint8)
    for link in links:
        own, other = (link & 0xFFFF, link >> 16) if side else (link >> 16, link & 0xFFFF)
        linked[other] |= _INSIDE if first <= own < last else _OUTSIDE
    return linked


@kernel
def _is_covered(links: Array, side: int, first: int, stems: Array) -> bool:
    """Whether most of the phrase's content words are linked, so that "walls" does not pass for 黄瓦红墙."""
    wanting = stems & 3 < MINOR
    content = wanting.sum()
    for link in links:
        own = (link & 0xFFFF if side else link >> 16) - first
        if 0 <= own < len(stems):
            wanting[own] = False
    return bool(content < 2 or 2 * wanting.sum() < content)


@kernel
def _consistent(linked: Array, others: Array) -> tuple[int, int, int, int]:
    """Where the translation starts, where its core starts and ends, and where it ends. Zeros if there is none.

    Links to stop words and punctuation are the least reliable, so they neither stretch a phrase nor break it.
    """
    low = high = 0
    for weakest in (MINOR, PUNCTUATION):
        for n in range(len(others)):
            if linked[n] & _INSIDE and others[n] & 3 < weakest:
                low, high = low if high else n, n + 1
        if high:
            break
    for n in range(low, high):
        if linked[n] == _OUTSIDE and others[n] & 3 < weakest:
            return 0, 0, 0, 0
    start, end = low, high
    while start and linked[start - 1] == _INSIDE and others[start - 1] & 3 == MINOR:
        start -= 1
    while 0 < end < len(others) and linked[end] == _INSIDE and others[end] & 3 == MINOR:
        end += 1
    return start, low, high, end


@kernel
def _reach(linked: Array, others: Array, edge: int, step: int) -> int:
    """How many words lead from the edge to a content word that nothing is linked to, such as half a compound."""
    for distance in range(1, 3):
        n = edge + step * distance
        if not 0 <= n < len(others) or linked[n] & _OUTSIDE:
            break
        if others[n] & 3 == PLAIN:
            return distance
    return 0


@kernel
def _extract(found: Array, length: int, side: int, links: _Rows, own: _Side, other: _Side) -> Array:
    table = np.zeros((len(found), 8), np.int64)
    for n in range(len(found)):
        row, start = found[n] >> 16, found[n] & 0xFFFF
        (own_stems, starts, offsets, tokens), (stems, other_starts, other_offsets, other_tokens) = own, other
        size = tokens[row + 1] - tokens[row]
        first, last = word_range(starts[offsets[row] : offsets[row + 1]], size, start, start + length)
        others = stems[other_offsets[row] : other_offsets[row + 1]]
        unit_links = links[0][links[1][row] : links[1][row + 1]]
        linked = _linked(unit_links, side, first, last, len(others))
        start, low, high, end = _consistent(linked, others)
        if high and _is_covered(unit_links, side, first, own_stems[offsets[row] + first : offsets[row] + last]):
            table[n, 0], table[n, 1] = first, last
            before, after = low - _reach(linked, others, low, -1), high + _reach(linked, others, high - 1, 1)
            size = other_tokens[row + 1] - other_tokens[row]
            for column, word in enumerate((before, start, low, high, end, after)):
                table[n, 2 + column] = other_starts[other_offsets[row] + word] if word < len(others) else size
    return table


def extract(shard: Shard, side: int, found: Array, length: int) -> Array:
    """A line of the columns above for each `row << 16 | token position` of a phrase. Zeros if it has no translation."""
    own, other = (
        (shard.words(s).stems.values, *shard.words(s).starts, shard.tokens(s).rows.offsets) for s in (side, 1 - side)
    )
    return _extract(found, length, side, (*shard.links(),), own, other)


def translation_of(shard: Shard, row: int, side: int, start: int, end: int) -> tuple[int, int] | None:
    """The tokens of the other side that translate tokens start:end. None too if those cut through a word."""
    line = extract(shard, side, np.array([int(row) << 16 | int(start)], np.int64), int(end - start))[0].tolist()
    return (line[START], line[END]) if line[END] else None
