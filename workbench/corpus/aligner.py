"""Word links, from two hidden Markov models that are trained to agree and primed by what is already known.

Both directions share one table of counts. Each round links every pair by the counts of all the other pairs, and
counts what both directions agree on.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from workbench.corpus import align_hmm as hmm
from workbench.corpus.align_counts import Counts, associations
from workbench.corpus.align_model import Model, Tally
from workbench.corpus.align_pieces import piece_offsets
from workbench.corpus.align_prior import Known, prior
from workbench.corpus.align_words import Side, Text
from workbench.corpus.arrays import Array, Arrays, Ragged
from workbench.errors import Cancelled
from workbench.model import Progress, quietly
from workbench.text.folding import fold
from workbench.text.languages import Language, Pair

__all__ = ["Text", "align_tokenised", "link", "train", "watched"]

_TASK = "Linking words"
_BATCH = 400_000
"""In cells, the product of a pair's two lengths."""
_SAMPLES = (10, 10, 40, None)
"""How many batches each round reads. Word order and common words are learnt from few; rare words need them all."""
_THREADS = 4
_NO_LINKS = hmm.Links(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))

_Result = TypeVar("_Result")
_Swept = tuple[int, list[hmm.Half], hmm.Links]


def train(
    source: Text, target: Text, known: Known = (), progress: Progress = quietly
) -> tuple[Ragged, dict[str, Array]]:
    """The links of each pair, as ascending `source_index << 16 | target_index`, and the model.

    `known` holds glossary pairs as raw text. Words past the 32,768th of a unit get no links.
    """

    def work(note: Progress) -> tuple[Ragged, dict[str, Array]]:
        corpus = _Corpus(source, target, terms, note)
        model = corpus.learn()
        return corpus.links(model), model.named(*corpus.sides)

    terms = list(known)
    return watched(work, progress, _TASK)


def link(model: Arrays | None, source: Text, target: Text, known: Known = ()) -> Ragged:
    """Links for new pairs, without retraining. The model knows words by their stems, so any ids will do."""
    corpus = _Corpus(source, target, known, quietly)
    return corpus.links(Model.within(model, *corpus.sides))


def align_tokenised(
    pairs: Iterable[tuple[list[str], list[str]]], pair: Pair, known: Known = (), progress: Progress = quietly
) -> list[list[tuple[int, int]]]:
    """Trains on raw tokens, and gives the links of each pair."""
    listed = list(pairs)
    source, target = (_text([both[side] for both in listed], pair[side]) for side in (0, 1))
    links, _ = train(source, target, known, progress)
    distinct, numbers = np.unique(links.values, return_inverse=True)
    # Millions of separate tuples would keep the garbage collector busy for longer than training takes.
    shared = [divmod(value, 1 << 16) for value in distinct.tolist()]
    flat = [shared[n] for n in numbers.tolist()]
    return [flat[start:end] for start, end in pairwise(links.offsets.tolist())]


def _text(sentences: list[list[str]], language: Language) -> Text:
    ids = {token: n for n, token in enumerate(dict.fromkeys(chain.from_iterable(sentences)))}
    words = np.fromiter(map(ids.__getitem__, chain.from_iterable(sentences)), np.int32)
    return Text(Ragged.sized(words, list(map(len, sentences))), [fold(token) for token in ids], language)


def watched(work: Callable[[Progress], _Result], progress: Progress, task: str) -> _Result:
    """Works in another thread, so that progress is heard even during a long sort or the first compilation."""
    latest, stopped = (task, 0.0), threading.Event()

    def note(task: str, share: float) -> None:
        nonlocal latest
        if stopped.is_set():
            raise Cancelled
        latest = task, share

    progress(*latest)
    with ThreadPoolExecutor(1) as pool:
        try:
            result = pool.submit(work, note)
            while wait([result], 0.2).not_done:
                progress(*latest)
        finally:
            stopped.set()
    progress(*latest)
    return result.result()


def _in_order(run: Callable[[int], _Result], batches: range) -> Iterator[_Result]:
    """On several cores, a few batches ahead. Keeping the order makes sums the same however many there are."""
    if len(batches) < 2:
        yield from map(run, batches)
        return
    with ThreadPoolExecutor(min(_THREADS, os.cpu_count() or 1)) as pool:
        ahead: deque[Future[_Result]] = deque()
        for n in batches:
            ahead.append(pool.submit(run, n))
            if len(ahead) > 2 * _THREADS:
                yield ahead.popleft().result()
        yield from (future.result() for future in ahead)


class _Corpus:
    """Pairs in batches, with any Chinese side first, since only the first side is read by its characters too."""

    def __init__(self, source: Text, target: Text, known: Known, progress: Progress) -> None:
        if source.words.rows != target.words.rows:
            raise ValueError(f"{source.words.rows} sources but {target.words.rows} targets")
        self.progress = progress
        self.swapped = target.language.code == "zh" != source.language.code
        if self.swapped:
            source, target, known = target, source, [(b, a) for a, b in known]
        self.sides = Side(source), Side(target)
        self.prior = prior(*self.sides, known)
        self.offsets = piece_offsets(*self.sides, self._table(self.prior), partial(progress, _TASK, 0))
        cells = np.cumsum(np.diff(self.offsets).prod(0) + 1)
        firsts = np.flatnonzero(np.diff(cells // _BATCH, prepend=-1)).tolist()
        self.batches = list(pairwise([*firsts, len(cells)]))
        self.earlier = [_NO_LINKS] * len(self.batches)
        """What each batch added to the present counts."""
        self.done, self.planned = 0, len(self.batches)

    def learn(self) -> Model:
        rounds = [self._sample(size) for size in _SAMPLES]
        self.planned += sum(map(len, rounds))
        model = self._first_guess(rounds[0])
        for batches in rounds:
            tallies, counts = (Tally(self.sides[0]), Tally(self.sides[1])), []
            added = [_NO_LINKS] * len(self.batches)
            for n, (source, target), links in self._sweep(model, batches, learning=True):
                tallies[0].add(source, links.sources, links.weights)
                tallies[1].add(target, links.targets, links.weights)
                counts.append(Counts(source.stems[links.sources], target.stems[links.targets], links.weights))
                added[n] = links
                if len(counts) > 100:
                    counts = [Counts.joined(counts).summed()]
            self.earlier = added
            model = Model.estimated(Counts.joined(counts).summed(), tallies)
        return model

    def links(self, model: Model) -> Ragged:
        units = [side.stems.offsets for side in self.sides]
        keys = [np.empty(0, np.int64)]
        for n, _, links in self._sweep(model, range(len(self.batches)), learning=False):
            a, b = self.offsets[:, self.batches[n][0]]
            rows = units[0].searchsorted(a + links.sources, "right") - 1
            i, j = a + links.sources - units[0][rows], b + links.targets - units[1][rows]
            keys.append((rows << 32 | (j << 16 | i if self.swapped else i << 16 | j))[(i | j) < 1 << 15])
        ordered = np.concatenate(keys)
        ordered.sort()
        return Ragged(ordered.astype(np.int32), ordered.searchsorted(np.arange(len(units[0]), dtype=np.int64) << 32))

    def _sample(self, size: int | None) -> range:
        count = len(self.batches)
        return range(0, count, count // size + 1 if size else 1)

    def _stems(self, side: int, batch: int) -> Ragged:
        first, last = self.batches[batch]
        offsets = self.offsets[side, first : last + 1]
        return Ragged(self.sides[side].stems.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def _first_guess(self, batches: range) -> Model:
        counts, *frequencies = associations(
            [(self._stems(0, n), self._stems(1, n)) for n in batches], *(s.size for s in self.sides)
        )
        tallies = Tally(self.sides[0]), Tally(self.sides[1])
        for tally, frequency in zip(tallies, frequencies, strict=True):
            tally.suppose(frequency)
        return Model.estimated(counts, tallies)

    def _table(self, *parts: Counts) -> hmm.Table:
        entries = sum(np.bincount(part.rows, minlength=len(self.sides[0].keys)) for part in parts)
        starts = np.concatenate([[0], np.cumsum(np.int64(1) << np.frexp(2 * entries)[1])])
        table = hmm.Table(starts, np.full(starts[-1], -1, np.int32), np.zeros(starts[-1], np.float32))
        for part in parts:
            hmm.fill(table, *part)
        return table

    def _sweep(self, model: Model, batches: range, learning: bool) -> Iterator[_Swept]:
        self._report()
        table = self._table(self.prior, model.counts)
        usages = model.source.for_kernel(self.sides[0]), model.target.for_kernel(self.sides[1])
        characters = self.sides[0].characters
        parts = np.concatenate([characters.offsets + len(characters.offsets), characters.values])

        def run(n: int) -> _Swept:
            halves = []
            for side, (traits, jumps) in enumerate(usages):
                stems = self._stems(side, n)
                stays = np.zeros((2, len(stems.values)), np.float32)
                # A copy, or threads would contend for its reference count at every word.
                halves.append(hmm.Half(*stems, traits, jumps.copy(), np.zeros_like(jumps), stays))
            room = 4 * sum(len(half.stems) for half in halves)
            found = hmm.Links(*(np.empty(room, array.dtype) for array in _NO_LINKS))
            count = hmm.sweep(halves[0], halves[1], table, parts, self.earlier[n], found, learning)
            return n, halves, hmm.Links(*(array[:count].copy() for array in found))

        for swept in _in_order(run, batches):
            self.done += 1
            self._report()
            yield swept

    def _report(self) -> None:
        self.progress(_TASK, self.done / max(self.planned, 1))
