"""Terms and feature words of texts in the source language."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.executor import Executor
from workbench.mining.features import Feature, Features
from workbench.mining.sources import MAX_CHARACTERS, Sources, gathered
from workbench.mining.term_counts import ranked
from workbench.mining.words import Words
from workbench.model import FoundTerm, Progress, Review, Selection, Sighting, quietly
from workbench.store import Store
from workbench.text.folding import fold, has_han, is_han
from workbench.text.spotting import Spotter

if TYPE_CHECKING:
    from workbench.candidates.candidates import Candidates
    from workbench.candidates.model import Candidate

_LINES, _REACH = 6, 200
_FEWEST_IN_LARGE = 10
_PARTICLES = "的了在是和与及或把被从到对为有于以"
_GAP = re.compile(r"\s[^\x00-\u2e7f]|[^\x00-\u2e7f]\s")
"""A space beside a Chinese character, which in a listing parts one item from the next."""
_STOP = re.compile(r"[。！？；\n]|[.!?] (?=[A-ZÄÖÜ])")


@dataclass(frozen=True)
class Extracted(FoundTerm):
    translations: "tuple[Candidate, ...]" = ()


def _sighting(words: Words, at: int, length: int) -> Sighting:
    """The sentence around an occurrence, or as much of it as is near."""
    line, start, end = words.span(at, length)
    left = max(start - _REACH, 0)
    left = max([left, *(stop.end() for stop in _STOP.finditer(line.text, left, start + 1))])
    right = stop.end() if (stop := _STOP.search(line.text, end, end + _REACH)) else end + _REACH
    return Sighting(line.text[left:right].rstrip(), start - left, end - left, line.origin)


def _is_scrap(words: Words, places: Array, length: int) -> bool:
    """In Chinese: Latin letters seen once, words that a space parts, or a phrase that starts inside a word."""
    if not has_han(words.text(places[0], length)):
        return len(places) == 1
    if all(_GAP.search(words.text(at, length)) for at in places):
        return True
    if len(places) == 1 or length == 1 or not words.character[words.kinds.key[words.kind[places[0]]]]:
        return False
    before = {fold(line.text[start - 1 : start]) for at in places for line, start, _ in [words.span(at, 1)]}
    return len(before) == 1 and bool(is_han(character := before.pop())) and character not in _PARTICLES


def _written(words: Words, places: Array, length: int) -> str:
    """With as few capitals as it ever has: a heading or a sentence's start adds them."""
    kind = words.kind[places[:, None] + np.arange(length)]
    capitals = words.kinds.capital[kind].sum(1) + words.kinds.acronym[kind[:, 0]] / 2
    return words.text(places[capitals.argmin()], length)


class Extraction:
    """Every method reads any number of files and of the workspace's documents, memories and corpora, taken together."""

    def __init__(self, store: Store, side: int, sources: Sources, candidates: "Candidates") -> None:
        self._store, self._side, self._pair, self._candidates = store, side, sources.pair, candidates
        self._sources = sources

    def extract(
        self,
        files: Sequence[Path | str] = (),
        documents: Sequence[str] = (),
        memories: Sequence[str] = (),
        limit: int = 100,
        *,
        corpora: Sequence[str] = (),
        minimum: int = 1,
        translations: int | None = None,
        skip: Callable[[str], bool] | None = None,
        scheduler: str | None = None,
        progress: Progress = quietly,
    ) -> list[Extracted]:
        """Best first, less those that were dropped in review or occur under `minimum` times.

        `translations` is how many each one brings: by default three if a memory is read, and otherwise none.
        With a Dask `scheduler`, the texts are sent to that cluster to be counted.
        """
        chosen = Selection(files, documents, memories, corpora)
        with Executor(scheduler, progress) as executor:
            lines_read = gathered(self._sources.each(chosen, progress), self._pair, progress, sharded=True)
            words = Words(self._pair.source, lines_read, executor=executor)
            if sum(len(line.text) for line in lines_read) > MAX_CHARACTERS:
                # A phrase shares the credit of its inflections, and in so much text a common term has its misprints.
                minimum = max(minimum, _FEWEST_IN_LARGE)
            counted, dropped = ranked(words, executor, minimum), self._dropped()
        wanted = 3 * bool(memories) if translations is None else translations
        found: dict[str, Extracted] = {}
        for places, length, score in counted:
            if len(found) >= limit:
                break
            if words.code == "zh" and _is_scrap(words, places, length):
                continue
            progress("Gathering terms", len(found) / limit)
            term = _written(words, places, length)
            if term not in found and not dropped.get(term) and not (skip and skip(term)):
                spread = places[:: max(len(places) // _LINES, 1)][:_LINES]
                lines = tuple({s.text: s for at in spread for s in [_sighting(words, at, length)]}.values())
                context = "\n".join(line.text for line in lines)
                offered = self._candidates.find(term, "", context, limit=wanted) if wanted else []
                found[term] = Extracted(term, score, len(places), lines, tuple(offered))
        return list(found.values())

    def features(
        self,
        files: Sequence[Path | str] = (),
        documents: Sequence[str] = (),
        memories: Sequence[str] = (),
        limit: int = 10,
        *,
        corpora: Sequence[str] = (),
        single: bool = False,
        position: bool = True,
        part_of_speech: bool = True,
        progress: Progress = quietly,
    ) -> dict[str, list[Feature]]:
        """The feature words of each, by its name. `single` leaves phrases out, and the others turn a factor off."""
        lines = gathered(self._sources.each(Selection(files, documents, memories, corpora), progress), self._pair)
        return Features(Words(self._pair.source, lines, progress)).best(limit, single, position, part_of_speech)

    def _dropped(self) -> Spotter[bool]:
        rows = self._store.queue.all(self._side)
        dropped = {row.term for row in rows if row.state is Review.DROPPED}
        return Spotter(self._pair.source, ((row.term, True) for row in rows if (row.head or row.term) in dropped))
