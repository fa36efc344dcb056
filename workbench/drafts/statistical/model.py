"""What the engine keeps in the cache beside a generation of the index: a language model, and word translations."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from string import ascii_lowercase

import numpy as np

from workbench.corpus.aligner import watched
from workbench.corpus.arrays import Array, Arrays, frozen
from workbench.corpus.generation import Generation
from workbench.corpus.sampling import gather, lengths
from workbench.corpus.vocabulary import UNKNOWN, token_kind
from workbench.drafts.statistical import ngrams, tables
from workbench.model import Progress
from workbench.store.corpora import CorpusStore
from workbench.text.folding import has_han, tokens

TASK = "Preparing statistical drafts"
UNLINKED = -1
"""Stands for the partner of a word that has none."""
PAIRED, APOSTROPHE, CLITIC, NEGATION, LETTER, STOP, FOREIGN = (1 << n for n in range(7))
"""A token's traits."""
PAIRED_MARKS = frozenset('"„«»()')
CLITICS = ("s", "t", "d", "m", "re", "ve", "ll")
_MOST_TRANSLATED, _MOST_TOKENS = 26_000_000, 30_000_000
"""So that the language model is built within 4 GB."""


class Spelling(dict[str, int]):
    """Tokens' ids, the same in every process: the generation's own, and for any other token a hash."""

    def __init__(self, generation: Generation, side: int) -> None:
        self._vocabulary = generation.vocabulary(side)
        self.size = len(generation.layers[f"tokens{side}"]["token_ids"])
        self._others: dict[int, str] = {}

    def __missing__(self, token: str) -> int:
        id = self._vocabulary.get(token, UNKNOWN)
        if id >> 2 >= self.size:
            id = UNKNOWN | zlib.crc32(token.encode(errors="replace")) >> 4 << 2 | token_kind(token)
            self._others[id] = token
        self[token] = id
        return id

    def ids(self, folded: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, folded), np.int32)

    def strings(self, ids: Array) -> list[str]:
        return [self._others.get(id) or self._vocabulary.strings[id >> 2] for id in ids.tolist()]

    def knows(self, token: str) -> bool:
        return self[token] >> 2 < self.size

    def stored(self) -> list[str]:
        return self._vocabulary.strings[: self.size]

    def beginning(self, start: str) -> list[str]:
        first = bisect_left(self._ordered, start)
        return self._ordered[first : bisect_left(self._ordered, start + "\U0010ffff", first)]

    @cached_property
    def _ordered(self) -> list[str]:
        return sorted(self.stored())


class Model:
    def __init__(self, generation: Generation, side: int, arrays: Arrays) -> None:
        """From the workspace's language `side` into the other."""
        self.generation, self.side, self.spelling = generation, side, Spelling(generation, 1 - side)
        self.arrays = arrays = frozen(arrays)
        self.language, self.words, self.traits = arrays["language"], arrays["words"], arrays["traits"]

    def likelihood(self, ids: Array, context: ngrams.Context) -> tuple[float, ngrams.Context]:
        return ngrams.advance(self.language, ids, 0, len(ids), context)


def build(generation: Generation, side: int, rows: Array, corpora: CorpusStore, progress: Progress) -> Model:
    """From these rows of the generation, and the corpora in the target language."""
    spelling, targets = Spelling(generation, 1 - side), generation.tokens(1 - side).rows
    sizes = lengths(targets, rows)
    latest = np.cumsum(sizes[::-1] + 1)[::-1] <= _MOST_TRANSLATED
    parts = [np.insert(gather(targets, rows[latest]), np.append(0, np.cumsum(sizes[latest])), ngrams.EDGE)]
    translated = len(parts[0])
    parts += _monolingual(generation, 1 - side, corpora, spelling, _MOST_TOKENS - translated, progress)

    def work(note: Progress) -> Arrays:
        words = _words(generation, side, rows)
        return {"words": words, "language": ngrams.estimate(np.concatenate(parts), translated, partial(note, TASK))}

    arrays = {**watched(work, progress, TASK), "traits": _traits(spelling, generation.pair[1 - side].script == "Latn")}
    return Model(generation, side, arrays)


def _monolingual(
    generation: Generation, side: int, store: CorpusStore, spelling: Spelling, room: int, progress: Progress
) -> Iterator[Array]:
    """The smallest corpus first, so that what it leaves of its share goes to the larger ones."""
    corpora = sorted((corpus for corpus in store.all() if corpus.side == side), key=lambda corpus: corpus.characters)
    for n, corpus in enumerate(corpora):
        lines, done, floor = store.lines(corpus.id), 0, room - room // (len(corpora) - n)
        while room > floor and (page := list(islice(lines, 200))):
            progress(f"Reading {corpus.name}", done / corpus.lines)
            ids = []
            for line in page:
                for start, end in generation.pair[side].sentences(line):
                    ids += [*map(spelling.__getitem__, tokens(line[start:end])), ngrams.EDGE]
            room, done = room - len(ids), done + len(page)
            yield np.array(ids, np.int32)


def _words(generation: Generation, side: int, rows: Array) -> Array:
    """By source stem and target stem: -log p(target | source) and -log p(source | target), counted from the links."""
    links, sizes = gather(generation.links(), rows), lengths(generation.links(), rows)
    linked, alone = [], []
    for s in (side, 1 - side):
        stems = generation.words(s).stems
        places = np.repeat(stems.offsets[rows], sizes) + (links & 0xFFFF if s else links >> 16)
        is_alone = np.repeat(np.bincount(rows, minlength=stems.rows) > 0, stems.lengths())
        is_alone[places] = False
        # Stems are counted by their place in the vocabulary, from 1.
        linked.append((stems.values[places] >> 2).astype(np.int64) + 1)
        alone.append((stems.values[is_alone] >> 2).astype(np.int64) + 1)
    pairs, counts = np.unique(
        np.concatenate([linked[0] << 32 | linked[1], alone[0] << 32, alone[1]]), return_counts=True
    )
    both = pairs >> 32, pairs & 0xFFFFFFFF
    # A link that was seen once, of a word that was seen once, is no certainty.
    costs = [np.log((np.bincount(stems, counts)[stems] + 0.5) / counts) for stems in both]
    table = tables.empty(len(pairs))
    tables.insert(table, tables.mixed(tables.mixed(both[0] + UNLINKED, tables.SEED), both[1] + UNLINKED), costs)
    return table


def _traits(spelling: Spelling, is_latin: bool) -> Array:
    traits = np.array([FOREIGN if is_latin and has_han(token) else 0 for token in spelling.stored()], np.uint8)
    groups = {PAIRED: PAIRED_MARKS, APOSTROPHE: "'", CLITIC: CLITICS, NEGATION: "t", LETTER: ascii_lowercase, STOP: "."}
    for trait, group in groups.items():
        for token in group:
            with suppress(IndexError):
                traits[spelling[token] >> 2] |= trait
    return traits
