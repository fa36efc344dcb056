"""Hash tables of logarithms. An entry is 64 bits: part of its key, and three fields of twelve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.compiled import kernel

SEED = 0x1F3D5B79
STEP = 1 / 160
"""What one unit of a field is worth."""
_TAKEN = 1 << 36
_LOW = 0xFFFFFFFF


def mixed(key: Any, id: Any) -> Any:
    """The key of a sequence that is one id longer. For arrays; kernels call `mix`."""
    # Unsigned, because the compiler takes a signed product never to overflow.
    bits = (np.uint64(np.int64(key)) + np.uint64(np.int64(id))) * np.uint64(0x2545F4914F6CDD1D)
    return np.int64(bits ^ (bits >> np.uint64(29)))


mix = kernel(mixed)


@kernel
def find(table: Array, key: int) -> int:
    """The entry, or 0."""
    slot = (key & _LOW) * len(table) >> 32
    while table[slot] and table[slot] >> 37 != key >> 37:
        slot = slot + 1 if slot + 1 < len(table) else 0
    return int(table[slot])


@kernel
def field(entry: int, n: int) -> int:
    return entry >> 12 * n & 0xFFF


@kernel
def _insert(table: Array, keys: Array, fields: Array) -> None:
    for n in range(len(keys)):
        slot = (keys[n] & _LOW) * len(table) >> 32
        while table[slot]:
            slot = slot + 1 if slot + 1 < len(table) else 0
        table[slot] = keys[n] >> 37 << 37 | _TAKEN | fields[n]


def empty(entries: int) -> Array:
    return np.zeros(entries * 3 // 2 + 8, np.int64)


def insert(table: Array, keys: Array, columns: Sequence[Array]) -> None:
    """Each key once, with up to three figures from 0 to 25."""
    fields = np.zeros(len(keys), np.int64)
    for n, column in enumerate(columns):
        fields |= np.rint(column / STEP).clip(0, 0xFFF).astype(np.int64) << 12 * n
    _insert(table, keys, fields)
