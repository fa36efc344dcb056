"""Phrase pairs, read off the word links at a phrase's occurrences, and their features.

Unlike `corpus.phrases`, which wants the one clean rendering of a term, this takes every pair that is consistent with
the links, with and without the unlinked words beside it: a sentence needs its articles and prepositions.
"""

from heapq import heapify, heappop
from math import log

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import kernel
from workbench.corpus.phrases import word_range
from workbench.corpus.vocabulary import FIGURE, MINOR, PUNCTUATION
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical import model as m
from workbench.drafts.statistical import ngrams
from workbench.drafts.statistical.tables import SEED, STEP, field, find, mix

LONGEST = 10
"""Tokens of a target phrase."""
EXAMPLES = 3
_REACH = 2
_UNSEEN = int(4 / STEP)
"""The cost of a link that is newer than the model."""
_UNIT, _START, _SIZE, _PREVIOUS, _NEXT, _COSTS = range(6)
_FORWARD, _BACKWARD, _ADDED_MINOR, _ADDED, _DROPPED_MINOR, _DROPPED, _TOKENS = range(_COSTS, _COSTS + 7)
"""The columns of an instance."""
Side = tuple[Array, ...]
"""Its words' stems, starts and offsets, then its tokens and their offsets."""


@kernel
def _cost(words: Array, source: int, target: int, direction: int) -> int:
    entry = find(words, mix(mix(source >> 2, SEED), target >> 2))
    return field(entry, direction) if entry else _UNSEEN


@kernel
def _traits(traits: Array, token: int) -> int:
    return int(traits[token >> 2]) if token >> 2 < len(traits) else 0


@kernel
def _is_joint(traits: Array, tokens: Array, at: int, first: int, end: int) -> bool:
    """Whether a phrase may begin or end before this token: not inside don't, 's or U.S."""
    if at <= first or at >= end:
        return True
    left, right = _traits(traits, tokens[at - 1]), _traits(traits, tokens[at])
    before = _traits(traits, tokens[at - 2]) if at - 2 >= first else 0
    after = _traits(traits, tokens[at + 1]) if at + 1 < end else 0
    if (left & m.APOSTROPHE and right & m.CLITIC) or (right & m.APOSTROPHE and after & m.NEGATION):
        return False
    if left & m.LETTER and right & m.STOP:
        return not (after & m.LETTER or before & m.STOP)
    return not (before & m.LETTER and left & m.STOP and right & m.LETTER)


@kernel
def _turn(partners: Array, size: int, costs: Array, count: int, edge: int, step: int, own: int) -> int:
    """Where the source of the nearest linked target word beyond `edge` lies from source word `own`."""
    edge += step
    while 0 <= edge < size and partners[edge] < 0:
        edge += step
    partner = partners[edge] if 0 <= edge < size else -1 if step < 0 else count
    if (partner - own) * step <= 0:
        return f.REVERSED
    for between in range(own + step, partner, step):
        if costs[between] >= 0:
            return f.APART
    return f.ADJACENT


@kernel
def instances(
    found: Array, length: int, side: int, ids: Array, links: Side, own: Side, other: Side, words: Array, traits: Array
) -> tuple[Array, int]:
    """The pairs at each `row << 16 | token position` of a phrase, and at how many of those it is whole words."""
    stems, starts, offsets, _, own_offsets = own
    others, other_starts, other_offsets, tokens, token_offsets = other
    table = np.empty((len(found) * (_REACH + 1) ** 2, _TOKENS + LONGEST), np.int64)
    # By word: the first and last source word of each target one, and the cost of each word's best link.
    work = np.empty((4, 1 << 15), np.int32)
    lowest, highest, forward, backward = work[0], work[1], work[2], work[3]
    made = whole = 0
    for place in found:
        row, token = place >> 16, place & 0xFFFF
        a, b = offsets[row], other_offsets[row]
        count, size = offsets[row + 1] - a, other_offsets[row + 1] - b
        first, last = word_range(starts[a : a + count], own_offsets[row + 1] - own_offsets[row], token, token + length)
        if first == last:
            continue
        whole += 1
        lowest[:size], highest[:size], backward[:count] = -1, -1, -1
        low, high = size, 0
        for link in links[0][links[1][row] : links[1][row + 1]]:
            i, j = (link & 0xFFFF, link >> 16) if side else (link >> 16, link & 0xFFFF)
            if first <= i < last:
                low, high = min(low, j), max(high, j + 1)
                cost = _cost(words, stems[a + i], others[b + j], 0)
                forward[j] = min(forward[j], cost) if lowest[j] >= 0 else cost
                cost = _cost(words, stems[a + i], others[b + j], 1)
                backward[i] = min(backward[i], cost) if backward[i] >= 0 else cost
            else:
                backward[i] = 0
            lowest[j], highest[j] = min(lowest[j], i) if lowest[j] >= 0 else i, max(highest[j], i)
        is_consistent, reach = True, _REACH
        for j in range(low, high):
            is_consistent &= lowest[j] < 0 or (first <= lowest[j] and highest[j] < last)
        if not high:
            # Only a particle, a measure word or a mark may go untranslated.
            is_minor = stems[a + first] & 3 >= MINOR
            is_consistent, low, reach = last - first == 1 and is_minor, 0, 0
        if not is_consistent:
            continue
        previous = _turn(highest, size, backward, count, low, -1, first) if high else f.ADJACENT
        following = _turn(lowest, size, backward, count, high - 1, 1, last - 1) if high else f.ADJACENT
        opening, closing = token_offsets[row], token_offsets[row + 1]
        for left in range(low, max(low - reach, 0) - 1, -1):
            if left < low and lowest[left] >= 0:
                break
            for right in range(high, min(high + reach, size) + 1):
                start = opening + other_starts[b + left] if left < size else closing
                end = opening + other_starts[b + right] if right < size else closing
                if (right > high and lowest[right - 1] >= 0) or end - start > LONGEST:
                    break
                if left < low and _traits(traits, tokens[start]) & m.APOSTROPHE:
                    break  # an unlinked 's belongs to the word before it
                if not (
                    _is_joint(traits, tokens, start, opening, closing)
                    and _is_joint(traits, tokens, end, opening, closing)
                ):
                    continue
                for column in range(_COSTS, _TOKENS):
                    table[made, column] = 0
                table[made, _UNIT], table[made, _START], table[made, _SIZE] = ids[row], start - opening, end - start
                table[made, _PREVIOUS], table[made, _NEXT] = previous, following
                for i in range(first, last):
                    if backward[i] < 0:
                        table[made, _DROPPED - (stems[a + i] & 3 >= MINOR)] += 1
                    table[made, _BACKWARD] += backward[i] if backward[i] >= 0 else _cost(words, stems[a + i], -1, 1)
                for j in range(left, right):
                    if lowest[j] < 0:
                        table[made, _ADDED - (others[b + j] & 3 >= MINOR)] += 1
                    table[made, _FORWARD] += forward[j] if lowest[j] >= 0 else _cost(words, -1, others[b + j], 0)
                for at in range(start, end):
                    table[made, _TOKENS + at - start] = tokens[at]
                made += 1
    return table[:made], whole


@kernel
def _grouped(table: Array) -> tuple[Array, Array]:
    """For each instance, how many have the same tokens if it is the first of them; and the next that has."""
    counts, following, latest = np.zeros(len(table), np.int64), np.zeros(len(table), np.int64), {0: (0, 0)}
    for n in range(len(table)):
        key = SEED
        for at in range(_TOKENS, _TOKENS + table[n, _SIZE]):
            key = mix(key, table[n, at])
        first, last = latest.get(key, (n, n))
        counts[first] += 1
        following[last], following[n], latest[key] = n, -1, (first, n)
    return counts, following


@kernel
def options(
    table: Array, sampled: int, total: float, paired: int, limit: int, weights: Array, language: Array, traits: Array
) -> tuple[Array, Array, Array, Array]:
    """The best distinct pairs: features, tokens end to end, their lengths, and examples as `unit << 16 | token`.

    The phrase has `total` occurrences, of which `sampled` were read, and `paired` quotation marks and brackets.
    """
    counts, following = _grouped(table)
    rows, usual = np.zeros((len(table), f.COUNT), np.float32), np.zeros(6)
    for n in range(len(table)):
        usual[table[n, _PREVIOUS]] += 1
        usual[3 + table[n, _NEXT]] += 1
    tokens, ranking = np.empty(LONGEST * (limit + 1), np.int32), [(0.0, 0)][:0]
    for n in range(len(table)):
        count, size = counts[n], table[n, _SIZE]
        if count * 60 < sampled or (not size and count * 6 < sampled):
            continue
        unpaired, is_doubtful = paired, False
        for at in range(size):
            tokens[at] = token = table[n, _TOKENS + at]
            unpaired -= _traits(traits, token) & m.PAIRED
            rows[n, f.MARKS] += token & 3 == PUNCTUATION
            rows[n, f.APOSTROPHES] += _traits(traits, token) & m.APOSTROPHE > 0
            # A stray link must not bring another sentence's figure into this one.
            is_doubtful |= _traits(traits, token) & m.FOREIGN > 0 or (token & 3 == FIGURE and count * 3 < sampled)
        if unpaired or is_doubtful:
            continue
        best, same = n, n
        while same >= 0:
            if table[same, _FORWARD] + table[same, _BACKWARD] < table[best, _FORWARD] + table[best, _BACKWARD]:
                best = same
            rows[n, f.PREVIOUS + table[same, _PREVIOUS]] += 1
            rows[n, f.NEXT + table[same, _NEXT]] += 1
            same = following[same]
        for turn in range(6):
            broad = (usual[turn] + 3 * f.USUAL_TURNS[turn % 3]) / (len(table) + 3)
            rows[n, f.PREVIOUS + turn] = log((rows[n, f.PREVIOUS + turn] + 3 * broad) / (count + 3))
        for column in range(_FORWARD, _TOKENS):
            rows[n, f.WORDS_FORWARD + column - _FORWARD] = table[best, column] * (-STEP if column <= _BACKWARD else 1)
        discounted = count - 0.5
        rows[n, f.FORWARD] = log(discounted / sampled)
        frequency = ngrams.log_frequency(language, tokens, 0, size)
        rows[n, f.BACKWARD] = min(log(discounted * total / sampled) - frequency, 0.0)
        rows[n, f.RARE_PAIR], rows[n, f.RARE_SOURCE] = 1 / count, 1 / sampled
        rows[n, f.EMPTY], rows[n, f.PHRASES], rows[n, f.TOKENS] = size == 0, 1, size
        rows[n, f.LANGUAGE] = ngrams.advance(language, tokens, 0, size, ngrams.UNKNOWN)[0]
        score = 0.0
        for column in range(f.LANGUAGE + 1):
            score += rows[n, column] * weights[column]
        ranking.append((-score, n))
    heapify(ranking)
    kept, filled = min(limit, len(ranking)), 0
    chosen, sizes = np.empty((kept, f.COUNT), np.float32), np.empty(kept, np.int64)
    examples = np.zeros((kept, EXAMPLES), np.int64)
    for k in range(kept):
        n = heappop(ranking)[1]
        sizes[k] = table[n, _SIZE]
        for column in range(f.COUNT):
            chosen[k, column] = rows[n, column]
        for at in range(sizes[k]):
            tokens[filled + at] = table[n, _TOKENS + at]
        filled += sizes[k]
        for example in range(min(EXAMPLES, counts[n])):
            examples[k, example] = table[n, _UNIT] << 16 | table[n, _START]
            n = following[n]
    return chosen, tokens[:filled], sizes, examples
