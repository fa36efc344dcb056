"""The language model: 4-grams of folded tokens, with interpolated modified Kneser-Ney smoothing."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import kernel
from workbench.corpus.vocabulary import FIGURE
from workbench.drafts.statistical import tables
from workbench.drafts.statistical.tables import SEED, STEP, field, find, mix, mixed

ORDER = 4
EDGE, NONE, _ANY_FIGURE = -1, -2, -3
"""EDGE both ends a sentence and begins the next."""
Context = tuple[int, int, int]
"""The latest token first, and NONE where the model can no longer tell one history from another."""
OPENING: Context = (EDGE, NONE, NONE)
UNKNOWN: Context = (NONE, NONE, NONE)
_COST, _BACKOFF, _COUNT = range(3)


class _Order(NamedTuple):
    """The distinct n-grams of one length."""

    first: Array
    prefix: Array
    suffix: Array
    """Their numbers one order down, without the last token and without the first."""
    seen: Array
    translated: Array
    """How many of them are in the memories."""


def _orders(text: Array, translated: int, progress: Callable[[float], None]) -> list[_Order]:
    orders: list[_Order] = []
    # By position: the number of the n-gram that ends there, or -1.
    shorter = np.zeros(len(text), np.int32)
    for n in range(ORDER):
        progress(n / (ORDER + 1))
        goes_on = (shorter[:-1] >= 0) & ((text[:-1] != EDGE) | (n < 2))
        ends = np.flatnonzero(goes_on).astype(np.int32) + 1
        keys = shorter[ends - 1].astype(np.int64) << 32 | text[ends].view(np.uint32)
        ranking = keys.argsort()
        ends, keys = ends[ranking], keys[ranking]
        is_new = np.concatenate([np.ones(min(len(keys), 1), bool), keys[1:] != keys[:-1]])
        del keys, ranking
        at, numbers = ends[is_new], np.full(len(text), -1, np.int32)
        numbers[ends] = np.cumsum(is_new, dtype=np.int32) - 1
        if not n:
            numbers[0] = numbers[-1]
        counts = (
            np.bincount(numbers[1:end] + 1, minlength=len(at) + 1)[1:].astype(np.int32) for end in (None, translated)
        )
        orders.append(_Order(text[at - n], shorter[at - 1], shorter[at], *counts))
        shorter = numbers
    return orders


def _discounts(counts: Array) -> Array:
    """By count, up to three. Chen and Goodman's estimates, or fixed ones where there is too little to go by."""
    having, k = np.bincount(counts.clip(max=5), minlength=6), np.arange(1, 4)
    if having[1:5].min() >= 5:
        found = k - (k + 1) * having[1] / (having[1] + 2 * having[2]) * having[2:5] / having[1:4]
        if found.min() > 0:
            return np.array([0, *found], np.float32)
    return np.array([0, 0.7, 1.1, 1.5], np.float32)


def estimate(text: Array, translated: int, progress: Callable[[float], None]) -> Array:
    """The model of token ids with EDGE at both ends. The first `translated` of them are the memories'."""
    orders = _orders(np.where(text & 3 == FIGURE, np.int32(_ANY_FIGURE), text), translated, progress)
    progress(ORDER / (ORDER + 1))
    table = tables.empty(sum(len(order.seen) for order in orders))
    # The empty n-gram: its back-off, times a uniform share, is the chance of a token that was never seen.
    keys, chances, seen = np.array([SEED]), np.array([1 / (len(orders[0].seen) + 1)], np.float32), np.zeros(1)
    for n in range(ORDER):
        order = orders.pop(0)
        counts = order.seen
        if orders:
            # Nothing can stand before the start of a sentence, so what begins there keeps its own count.
            preceded = np.bincount(orders[0].suffix, minlength=len(counts)).astype(np.int32)
            counts = np.where(preceded > 0, preceded, counts)
        discounts = _discounts(counts)[counts.clip(max=3)]
        totals = np.bincount(order.prefix, counts, len(keys)).astype(np.float32)
        spared = np.bincount(order.prefix, discounts, len(keys)).astype(np.float32)
        backoffs = np.where(totals > 0, spared / totals.clip(min=1), np.float32(1))
        if n:
            tables.insert(table, keys, [-np.log(chances), -np.log(backoffs), np.log1p(seen)])
        else:
            tables.insert(table, mixed(keys, NONE), [-np.log(chances * backoffs)])
        own = (counts.astype(np.float32) - discounts) / totals[order.prefix]
        chances = own + backoffs[order.prefix] * chances[order.suffix]
        keys, seen = mixed(keys[order.suffix], order.first), order.translated.astype(np.float32)
    tables.insert(table, keys, [-np.log(chances), np.zeros(1), np.log1p(seen)])
    return table


@kernel
def _as_counted(token: int) -> int:
    return _ANY_FIGURE if token & 3 == FIGURE else int(token)


@kernel
def advance(table: Array, tokens: Array, start: int, end: int, context: Context) -> tuple[float, Context]:
    """The log probability of tokens start:end, and the context after them."""
    cost = 0
    for at in range(start, end):
        token = _as_counted(tokens[at])
        key, history = mix(SEED, token), SEED
        entry = find(table, key)
        matched = 1 if entry else 0
        if not entry:
            entry = find(table, mix(SEED, NONE))
        for n in range(ORDER - 1):
            if context[n] == NONE:
                break
            key, history = mix(key, context[n]), mix(history, context[n])
            longer = find(table, key) if matched > n else 0
            if longer:
                entry, matched = longer, matched + 1
            else:
                cost += field(find(table, history), _BACKOFF)
        cost += field(entry, _COST)
        context = (token if matched else NONE, context[0] if matched > 1 else NONE, context[1] if matched > 2 else NONE)
    return -cost * STEP, context


@kernel
def log_frequency(table: Array, tokens: Array, start: int, end: int) -> float:
    """Of one more than how often the memories hold these tokens; for a long run, its rarest n-gram."""
    least = 0xFFF
    for last in range(min(start + ORDER, end), end + 1):
        key = SEED
        for at in range(last - 1, max(last - ORDER, start) - 1, -1):
            key = mix(key, _as_counted(tokens[at]))
        least = min(least, field(find(table, key), _COUNT))
    return least * STEP if end > start else 0.0
