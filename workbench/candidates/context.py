"""The text round a term, as the index counts words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from workbench.candidates.lexical import Lexical
from workbench.corpus.arrays import Array
from workbench.corpus.generation import View
from workbench.corpus.sampling import Phrase, unit_counts
from workbench.corpus.vectors import Vectors
from workbench.corpus.vocabulary import PLAIN, UNKNOWN
from workbench.text.folding import fold, tokens
from workbench.text.languages import Language

_DOCUMENT_WORDS = 400
_DOCUMENT_PULL = 15
SMALL_MEMORY = 0.05


class Vector(NamedTuple):
    stems: Array
    """Ascending."""
    values: Array

    @classmethod
    def of(cls, stems: Array, values: Array | None = None) -> "Vector":
        distinct, which = np.unique(stems, return_inverse=True)
        return cls(distinct, np.bincount(which, values, len(distinct)).astype(float))

    def only(self, wanted: Array) -> "Vector":
        return Vector(self.stems[wanted], self.values[wanted])

    def unit(self) -> "Vector":
        return Vector(self.stems, self.values / (np.sqrt(self.values @ self.values) or 1))

    def at(self, stems: Array) -> Array:
        if not len(self.stems):
            return np.zeros(len(stems))
        places = self.stems.searchsorted(stems).clip(max=len(self.stems) - 1)
        return np.where(self.stems[places] == stems, self.values[places], 0)


class Passage(NamedTuple):
    counts: Vector
    """Of its content words."""
    weights: Vector
    """TF-IDF of the most telling ones."""
    spellings: dict[int, str]
    dense: Array


class Context(NamedTuple):
    text: str
    term: Phrase
    words: tuple[str, ...]
    """The term's tokens."""
    stems: Array
    """Of the sentence's words, less the term."""
    places: Array
    """Of the same words: -1 for the one before the term, 1 for the one after it."""
    close: Array
    """Their dense vector, weighted by closeness."""
    sentence: Passage
    document: Passage

    @property
    def has_content(self) -> bool:
        """Whether the term is more than stop words."""
        return bool((self.term.stems & 3 == PLAIN).any())

    def pull(self) -> tuple[Array, Array]:
        """The words that draw an occurrence into the sample, and how strongly."""
        own, wider = self.sentence.weights, self.document.weights
        first, then = np.argsort(-own.values), np.argsort(-wider.values)[:_DOCUMENT_PULL]
        strengths = np.concatenate([own.values[first].clip(1, 20), np.full(len(then), 2)])
        return np.concatenate([own.stems[first], wider.stems[then]]), strengths.astype(np.int64)


def closeness(places: Array) -> Array:
    weights: Array = 1 / (1 + abs(places))
    return weights


@lru_cache(maxsize=8)
def _cut(language: Language, text: str) -> tuple[list[str], list[tuple[int, int]]]:
    folded, spans = fold(text), language.word_spans(text)
    return [folded[start:end] for start, end in spans], spans


@lru_cache(maxsize=2)
def _written(language: Language, document: str) -> Counter[str]:
    """Outlives the view, which changes with every confirmed segment."""
    return Counter(document[start:end] for start, end in language.word_spans(document))


def _rows_of(ids: Array, wanted: Array) -> Array:
    rows: Array = ids.searchsorted(wanted).clip(max=len(ids) - 1)
    return rows[np.flatnonzero(ids[rows] == wanted)]


class Reader:
    """Reads texts against one side of one view."""

    def __init__(
        self, view: View, side: int, working: str, earlier: "Reader | None" = None, domain: Sequence[int] = ()
    ) -> None:
        """`working` names the memory that holds the translator's own choices; `earlier` read the view before;
        `domain` holds the ids of the units to prefer, ascending."""
        for shard, _ in view.shards:
            # A tail adds its words to the vocabularies only when it is first asked for them.
            shard.links(), shard.tokens(0), shard.tokens(1)
        self.view, self.side = view, side
        self.language = view.generation.pair[side]
        self.vectors = Vectors.within(view.generation.layers.get(f"words{side}", {}))
        same = earlier and earlier.view.generation is view.generation
        self.lexical: Lexical = earlier.lexical if earlier and same else Lexical(view.generation, side)
        self._units = sum(len(shard.ids) for shard, _ in view.shards)
        in_use = {batch: memory for batch, memory in view.memories.items() if memory.enabled}
        total = sum(memory.size for memory in set(in_use.values())) or 1
        self._shares = np.ones(max(in_use, default=0) + 1)
        self._shares[list(in_use)] = [memory.size / total for memory in in_use.values()]
        self.own_rows = self._rows_in([batch for batch, memory in in_use.items() if memory.name == working])
        self.scarce_rows = self._rows_in([batch for batch in in_use if self._shares[batch] < SMALL_MEMORY])
        """By shard, as the own rows are: those of memories so small that an even sample would miss them."""
        self.domain = domain
        self.domain_rows = [_rows_of(shard.ids, np.array(domain, np.int64)) for shard, _ in view.shards]
        self.favoured_rows = list(map(np.concatenate, zip(self.scarce_rows, self.domain_rows, strict=True)))
        self._document: tuple[str, Passage] | None = None

    def idf(self, stems: Array) -> Array:
        """Zero for a word that no unit holds, since nothing can be like it."""
        counts = unit_counts(self.view, self.side, stems)
        return np.where(counts, np.log((self._units + 1) / np.maximum(counts, 1)), 0)

    def memory_shares(self, shard: int, rows: Array) -> Array:
        """For each of these units, its memory's share of all units."""
        shares: Array = self._shares[self.view.shards[shard][0].batches[rows]]
        return shares

    def _rows_in(self, batches: list[int]) -> list[Array]:
        return [np.flatnonzero(np.isin(shard.batches, batches)) for shard, _ in self.view.shards]

    def phrase(self, text: str) -> Phrase:
        generation = self.view.generation
        stems = generation.lexicon(self.side).find(self.language.words(text))
        return Phrase(generation.vocabulary(self.side).find(tokens(text)), stems)

    def context(self, term: str, sentence: str, document: str, start: int | None) -> Context:
        phrase, (words, spans) = self.phrase(term), _cut(self.language, sentence)
        stems = self.view.generation.lexicon(self.side).find(words)
        first, last = self._place(term, phrase, sentence, start, stems, spans)
        places = np.arange(len(stems))
        places = np.where(places < first, places - first, places - last + 1) if last else np.zeros_like(places)
        kept = ~(stems[:, None] == phrase.stems).any(axis=1)
        kept[first:last] = False
        known = self._document
        if known is None or known[0] != document:
            known = self._document = document, self._passage(_written(self.language, document))
        rest = self._passage(Counter(sentence[start:end] for start, end in compress(spans, kept)))
        wider = known[1]
        counts, weights = (v.only(~(v.stems[:, None] == phrase.stems).any(axis=1)) for v in wider[:2])
        stems, places = stems[kept], places[kept]
        close = self.vectors.texts(stems, np.zeros(len(stems), np.int64), 1, closeness(places))[0]
        wider = wider._replace(counts=counts, weights=weights)
        return Context(term, phrase, tuple(tokens(term)), stems, places, close, rest, wider)

    @staticmethod
    def _place(
        term: str, phrase: Phrase, sentence: str, start: int | None, stems: Array, spans: list[tuple[int, int]]
    ) -> tuple[int, int]:
        """The words of the sentence that the term covers; none if it is not there."""
        if start is None:
            wanted, listed = phrase.stems.tolist(), stems.tolist()
            for first in range(len(listed)):
                if listed[first : first + len(wanted)] == wanted:
                    return first, first + len(wanted)
            start = fold(sentence).find(fold(term))
        covered = [n for n, span in enumerate(spans) if span[1] > start >= 0 and span[0] < start + len(term)]
        return (covered[0], covered[-1] + 1) if covered else (0, 0)

    def _passage(self, written: Counter[str]) -> Passage:
        stems = self.view.generation.lexicon(self.side).find([fold(word) for word in written])
        content = stems & 3 == PLAIN
        times = np.fromiter(written.values(), float)
        counts = Vector.of(stems[content], times[content])
        weights = Vector(counts.stems, (1 + np.log(counts.values)) * self.idf(counts.stems))
        telling = np.sort(np.argsort(-weights.values)[:_DOCUMENT_WORDS])
        # Words that no unit holds share one id, yet each is a dimension of its own.
        unknown = times[content & (stems == UNKNOWN)]
        counts.values[counts.stems == UNKNOWN] = np.sqrt(unknown @ unknown)
        spellings = dict(zip(stems.tolist()[::-1], reversed(written), strict=True))
        dense = self.vectors.texts(stems, np.zeros(len(stems), np.int64), 1, np.sqrt(times))[0]
        return Passage(counts, weights.only(telling), spellings, dense)
