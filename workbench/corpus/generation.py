"""A generation of the index, and the tail of changes that a process replays on top of it."""

import threading
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from workbench.corpus import aligner
from workbench.corpus.arrays import Array, Arrays, Ragged, frozen
from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.layers import Lexicon, Tokens, Words
from workbench.corpus.shelf import TAIL_LIMIT
from workbench.corpus.vocabulary import Vocabulary, token_kind
from workbench.model import Memory, StoredUnit
from workbench.store.units import Mark, UnitStore
from workbench.text.languages import Pair


class Shard:
    """Units and the layers over them. A unit has the same row in every layer."""

    ids: Array
    batches: Array

    def tokens(self, side: int) -> Tokens:
        raise NotImplementedError

    def words(self, side: int) -> Words:
        raise NotImplementedError

    def links(self) -> Ragged:
        """`source word << 16 | target word`, in the workspace's own direction."""
        raise NotImplementedError


class View(NamedTuple):
    """The memories as they stood at one moment."""

    head: Mark
    generation: "Generation"
    shards: list[tuple[Shard, Array]]
    """Newest first, each with its handicaps: by row, its memory's penalty, or EXCLUDED."""
    memories: Mapping[int, Memory]
    """By batch."""


class Generation(Shard):
    """Its layers are `units`, `tokens0`, `tokens1`, `words0`, `words1` and `links`; any but the first may be absent."""

    def __init__(self, mark: Mark, pair: Pair, known: Callable[[], list[tuple[str, str]]]) -> None:
        """`known` gives the glossary's pairs, which help to link new units."""
        self.mark, self.pair, self.known = mark, pair, known
        self.layers: dict[str, Arrays] = {}
        self.ids, self.batches = np.empty(0, np.int64), np.empty(0, np.int32)
        self.lock = threading.RLock()
        self._tokens: dict[int, Tokens] = {}
        self._vocabularies: dict[int, Vocabulary] = {}
        self._lexicons: dict[int, Lexicon] = {}
        self._tails: list[Tail] = []
        self._deleted: list[int] = []
        self._view = View(mark, self, [], {})
        self._replayed = False

    def add(self, layers: Mapping[str, Arrays]) -> None:
        with self.lock:
            for side in (0, 1):
                # What was asked for before its layer was here is empty.
                if f"tokens{side}" in layers:
                    self._vocabularies.pop(side, None)
                if f"words{side}" in layers:
                    self._lexicons.pop(side, None)
            self.layers |= layers
        self.ids, self.batches = self.layers["units"]["ids"], self.layers["units"]["batches"]

    def vocabulary(self, side: int) -> Vocabulary:
        with self.lock:
            if side not in self._vocabularies:
                layer = self.layers.get(f"tokens{side}", {})
                self._vocabularies[side] = Vocabulary(token_kind, layer.get("token_strings"), layer.get("token_ids"))
            return self._vocabularies[side]

    def lexicon(self, side: int) -> Lexicon:
        with self.lock:
            if side not in self._lexicons:
                self._lexicons[side] = Lexicon(self.pair[side], self.layers.get(f"words{side}", {}))
            return self._lexicons[side]

    def tokens(self, side: int) -> Tokens:
        if side not in self._tokens:
            self._tokens[side] = Tokens(self.layers[f"tokens{side}"])
        return self._tokens[side]

    def words(self, side: int) -> Words:
        return Words.within(self.layers[f"words{side}"])

    def links(self) -> Ragged:
        return Ragged.within(self.layers["links"], "word_links")

    def view(self, store: UnitStore) -> View:
        with self.lock, store.db.reading():
            head, room = store.head(), 5 * TAIL_LIMIT - sum(len(tail.units) for tail in self._tails)
            if head == self._view.head and self._replayed:
                return self._view
            added: list[StoredUnit] = []
            for change in store.changes(self._view.head):
                if change.kind == "delete":
                    self._deleted.append(change.first_unit)
                elif change.kind == "add" and change.size <= max(1, min(TAIL_LIMIT, room - len(added))):
                    added += store.added(change)
            if added:
                # Tails halve in size, so a confirmed segment costs little however long the day has been.
                while self._tails and len(self._tails[-1].units) <= min(2 * len(added), 128):
                    added = self._tails.pop().units + added
                self._tails.append(Tail(self, added))
            memories = store.memory_of_batches()
            shards = [(s, self._handicaps(s, memories)) for s in [*reversed(self._tails), self] if len(s.ids)]
            self._view, self._replayed = View(head, self, shards, memories), True
            return self._view

    def _handicaps(self, shard: Shard, memories: Mapping[int, Memory]) -> Array:
        by_batch = np.full(max([int(shard.batches.max()), *memories]) + 1, EXCLUDED, np.uint8)
        for batch, memory in memories.items():
            by_batch[batch] = memory.penalty if memory.enabled else EXCLUDED
        handicaps = by_batch[shard.batches]
        rows = np.searchsorted(shard.ids, self._deleted).clip(max=len(shard.ids) - 1)
        handicaps[rows[shard.ids[rows] == self._deleted]] = EXCLUDED
        return handicaps


class Tail(Shard):
    """Units newer than the generation, in memory. Each layer is built when it is first wanted."""

    def __init__(self, generation: Generation, units: list[StoredUnit]) -> None:
        self._generation, self.units = generation, sorted(units, key=lambda unit: unit.id)
        self.ids = np.array([unit.id for unit in self.units], np.int64)
        self.batches = np.array([unit.batch for unit in self.units], np.int32)
        self._tokens: dict[int, Tokens] = {}
        self._words: dict[int, tuple[Words, aligner.Text]] = {}
        self._links: Ragged | None = None

    def _texts(self, side: int) -> list[str]:
        return [stored.unit.facing(side).source for stored in self.units]

    def tokens(self, side: int) -> Tokens:
        with self._generation.lock:
            if side not in self._tokens:
                self._tokens[side] = Tokens.build(self._texts(side), self._generation.vocabulary(side))
            return self._tokens[side]

    def words(self, side: int) -> Words:
        with self._generation.lock:
            if side not in self._words:
                arrays, text = Words.build(self._texts(side), self._generation.lexicon(side))
                self._words[side] = Words.within(arrays), text
            return self._words[side][0]

    def links(self) -> Ragged:
        with self._generation.lock:
            if self._links is None:
                self.words(0), self.words(1)
                # Weighing all of a large glossary would take seconds, and only the terms that are here can help.
                model, text = self._generation.layers.get("links"), "\n".join(self._texts(0)).lower()
                known = [pair for pair in self._generation.known() if pair[0].lower() in text]
                links = aligner.link(model, self._words[0][1], self._words[1][1], known)
                self._links = Ragged.within(frozen(links.named("links")), "links")
            return self._links
