"""How well the source and the target of a unit match, from 0 to 1.

It is the share of each side's content words that are linked to the other's, less something for very unlike lengths,
for unlike figures, and for a side that is in the wrong script. Weighing rare words more tells pairs apart less well.
"""

import re
from collections.abc import Iterator
from zlib import crc32

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.generation import Shard, View
from workbench.corpus.sampling import gather, lengths
from workbench.corpus.vocabulary import FIGURE, PLAIN
from workbench.memory.guesses import guessed
from workbench.model import Progress
from workbench.text.folding import is_han

_CHUNK = 20_000
_FIGURES_COST = 0.3
_STRETCH = 2
_GUESS = 0.25
"""What a link is worth that rests on position alone."""
_NOT_DIGITS = re.compile(r"\D")


class _Side:
    """The words of some rows, end to end."""

    def __init__(self, learnt: View, shard: Shard, side: int, rows: Array) -> None:
        stems = shard.words(side).stems
        sizes = lengths(stems, rows)
        self.stems, self._rows = gather(stems, rows), len(rows)
        self.starts, self._units = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(rows)), sizes)
        self._lexicon, self._content = learnt.generation.lexicon(side), self.stems & 3 <= FIGURE
        self.size = np.bincount(self._units, self._content, self._rows)

    def linked_share(self, places: Array, trust: Array) -> Array:
        linked = np.zeros(len(self.stems))
        np.maximum.at(linked, places, trust)
        # One word's worth of doubt keeps a heading of two unlinked words from looking worst of all.
        shares: Array = (np.bincount(self._units, self._content * linked, self._rows) + 0.5) / (self.size + 1)
        return shares

    def _strings(self, kind: int) -> tuple[Array, list[str], Array]:
        """Where the words of a kind are, their distinct stems, and which of those each one is."""
        places = np.flatnonzero(self.stems & 3 == kind)
        distinct, which = np.unique(self.stems[places] >> 2, return_inverse=True)
        return places, [self._lexicon.stems.strings[n] for n in distinct.tolist()], which

    def figures(self) -> Array:
        """`row << 32 | digest of significant digits`, once each. Those of 280万 and of 2.8 million are the same."""
        places, stems, which = self._strings(FIGURE)
        digests = np.array([crc32(_NOT_DIGITS.sub("", stem).strip("0").encode()) for stem in stems], np.int64)
        figures: Array = np.unique(self._units[places] << 32 | digests[which])
        return figures

    def own_script(self) -> Array:
        """1 while at least a quarter of the words are in the language's script, and near 0 when none is."""
        places, stems, which = self._strings(PLAIN)
        spaced = self._lexicon.language.spaced
        own = np.array([not (is_han(stem) if spaced else stem.isascii()) for stem in stems])
        units = self._units[places]
        shares = (np.bincount(units, own[which], self._rows) + 0.25) / (np.bincount(units, None, self._rows) + 0.25)
        scripts: Array = np.minimum(4 * shares, 1)
        return scripts


def _fits(learnt: View, shard: Shard, rows: Array) -> Array:
    one, other = (_Side(learnt, shard, side, rows) for side in (0, 1))
    links, owners = gather(shard.links(), rows), np.repeat(np.arange(len(rows)), lengths(shard.links(), rows))
    ours, theirs = one.starts[owners] + (links >> 16), other.starts[owners] + (links & 0xFFFF)
    trust = np.where(guessed(learnt, one.stems[ours], other.stems[theirs]), _GUESS, 1.0)
    linked = np.sqrt(one.linked_share(ours, trust) * other.linked_share(theirs, trust))
    sizes = one.size + 2, other.size + 2
    alike_in_length = np.minimum(_STRETCH * np.minimum(*sizes) / np.maximum(*sizes), 1)
    figures = one.figures(), other.figures()
    counts = [np.bincount(keys >> 32, None, len(rows)) for keys in (*figures, np.intersect1d(*figures))]
    # Against the side with fewer, since the other may have them in words: 5月1日 is May 1.
    fewer = np.minimum(counts[0], counts[1])
    alike_in_figures = 1 - _FIGURES_COST * (fewer - counts[2]) / np.maximum(fewer, 1)
    fits: Array = linked * alike_in_length * alike_in_figures * one.own_script() * other.own_script()
    return fits


def _chunks(learnt: View, wanted: list[Array], progress: Progress) -> Iterator[tuple[Array, Array]]:
    """Ids and their fits, a chunk at a time. `wanted` has a mask over the rows of each shard."""
    total, done = sum(int(mask.sum()) for mask in wanted), 0
    for (shard, _), mask in zip(learnt.shards, wanted, strict=True):
        rows = np.flatnonzero(mask)
        for start in range(0, len(rows), _CHUNK):
            progress("Comparing sources and targets", done / total)
            chunk = rows[start : start + _CHUNK]
            done += len(chunk)
            yield shard.ids[chunk], _fits(learnt, shard, chunk)


def fit_of(learnt: View, ids: list[int], progress: Progress) -> dict[int, float]:
    wanted = [np.isin(shard.ids, ids) for shard, _ in learnt.shards]
    fits: dict[int, float] = {}
    for found, values in _chunks(learnt, wanted, progress):
        fits |= zip(found.tolist(), values.tolist(), strict=True)
    return fits


def worst_first(learnt: View, memory: int, progress: Progress) -> Iterator[tuple[int, float]]:
    """Deleted units may be among them."""
    batches = [batch for batch, holder in learnt.memories.items() if holder.id == memory]
    if found := list(_chunks(learnt, [np.isin(shard.batches, batches) for shard, _ in learnt.shards], progress)):
        ids, values = map(np.concatenate, zip(*found, strict=True))
        for n in np.lexsort((ids, values)):
            yield int(ids[n]), float(values[n])
