"""Which units of the memories belong to the subject of some labels or a document."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.generation import View
from workbench.corpus.postings import holders
from workbench.corpus.sampling import unit_counts
from workbench.corpus.vocabulary import PLAIN
from workbench.model import Progress

_LONGEST_LABEL = 6
"""In content words. A longer line is running text, and is asked for only by its parts."""
_MOST_QUERIES = 40_000
_MOST_HITS = 200
_SHORT_UNIT = 15

Query = tuple[int, ...]
"""Stems that a unit must all hold."""


def select(view: View, side: int, texts: Sequence[str], size: int, progress: Progress) -> list[int]:
    """The ids of up to `size` units, those most wanted first.

    The labels, their pairs of words and their words take turns, a rare one more often than a common one. Each takes
    the unit that holds it and is richest in the rest of the subject's vocabulary, which picks the subject's sense.
    """
    queries, words = _queries(view, side, texts, progress)
    ids = np.concatenate([shard.ids for shard, _ in view.shards])
    usable = np.concatenate([handicaps != EXCLUDED for _, handicaps in view.shards])
    lengths = np.concatenate([shard.words(side).stems.lengths() for shard, _ in view.shards])
    firsts = np.cumsum([0, *(len(shard.ids) for shard, _ in view.shards)]).tolist()
    postings = [shard.words(side).postings for shard, _ in view.shards]
    stems = np.array(list(words), np.int32)
    # How many times commoner each word is in the subject than in the memories.
    shares = np.array(list(words.values())) / max(words.total(), 1)
    keyness = np.log1p(shares * lengths.sum() / (unit_counts(view, side, stems) + 20))
    holding, richness = dict[int, Array](), np.zeros(len(ids), np.float32)
    for stem, weight in zip(words, keyness.tolist(), strict=True):
        rows = np.concatenate([holders(each, stem) + first for each, first in zip(postings, firsts, strict=False)])
        holding[stem] = rows = rows[usable[rows]]
        richness[rows] += weight
    richness /= lengths + _SHORT_UNIT
    turns = np.full(len(ids), np.inf)
    for n, (query, times) in enumerate(queries):
        if n % 200 == 0:
            progress("Searching the memories", n / len(queries))
        rows, *others = sorted((holding[stem] for stem in query), key=len)
        for other in others:
            rows = rows[other.take(other.searchsorted(rows), mode="clip") == rows]
        if len(rows):
            appetite = np.log1p(len(ids) / len(rows)) * (1 + np.log(times))
            if len(rows) > _MOST_HITS:
                rows = rows[np.argpartition(-richness[rows], _MOST_HITS)[:_MOST_HITS]]
            rows = rows[np.argsort(-richness[rows], kind="stable")]
            # Divided by richness too, or a stray word would fill the corpus with whatever happens to hold it.
            turns[rows] = np.minimum(turns[rows], np.arange(1, len(rows) + 1) / appetite / richness[rows] ** 2)
    found = np.flatnonzero(np.isfinite(turns))
    chosen: list[int] = ids[found[np.argsort(turns[found], kind="stable")[:size]]].tolist()
    return chosen


def _queries(
    view: View, side: int, texts: Sequence[str], progress: Progress
) -> tuple[list[tuple[Query, int]], Counter[int]]:
    """The commonest queries, and all the content words, each with how often it occurs."""
    lexicon, queries, words = view.generation.lexicon(side), Counter[Query](), Counter[int]()
    for n, text in enumerate(texts):
        if n % 500 == 0:
            progress("Reading the subject", n / len(texts))
        stems = [stem for stem in lexicon.find(lexicon.language.words(text)).tolist() if stem & 3 == PLAIN]
        words.update(stems)
        whole = [tuple(stems)] if 2 < len(stems) <= _LONGEST_LABEL else []
        queries.update([*whole, *pairwise(stems), *zip(stems)])
    return queries.most_common(_MOST_QUERIES), words
