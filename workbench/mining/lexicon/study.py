"""P@N of each method against the window, the corpus size, the number of seeds and the word's frequency."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from workbench.corpus.arrays import Array
from workbench.corpus.running import END
from workbench.corpus.word_vectors import WINDOW, WordVectors, is_enough
from workbench.mining.lexicon.evidence import Evidence
from workbench.mining.lexicon.model import DEPTHS, Point
from workbench.mining.lexicon.paper import Eiwr, Vsm
from workbench.mining.lexicon.ranking import Method, precision, untrained
from workbench.mining.lexicon.seeds import FEWEST, SELECTED, Sides, right, select, without
from workbench.model import Progress

CLASSES: dict[str, type[Method]] = {"best": Evidence, "vsm": Vsm, "eiwr": Eiwr}
_WINDOWS, _SHARES, _SEEDS = (2, 5, WINDOW, 20), (1 / 16, 1 / 4, 1 / 2), (100, 300, 1_000, SELECTED)
_BANDS = (3, 30, 100, 300, 1_000)
_TESTED, _FREQUENT, _FEWEST_TESTED = 400, 2_000, 15


def _short(number: float) -> str:
    return f"{number / 1e6:.1f}M" if number >= 1e6 else f"{number / 1e3:.0f}k"


class Study:
    """Each factor is varied alone. The words tested are taken out of the seeds, and are the same at every step."""

    def __init__(self, sides: Sides, seeds: Array, progress: Progress) -> None:
        sides.require(seeds, 2 * FEWEST)
        self._sides, self._progress, self._done = sides, progress, 0
        known, draw = sides.known(seeds), np.random.default_rng(1).permutation
        frequent = known[: min(_FREQUENT, len(known) // 2)]
        self._frequent = draw(frequent)[: min(_TESTED, len(frequent) // 4)]
        uses, self._bands = sides.source.text.counts[known], {}
        for low, high in pairwise((*_BANDS, np.inf)):
            band = known[(low <= uses) & (uses < high)]
            if len(band := draw(band)[: min(_TESTED // 2, len(band) // 6)]) >= _FEWEST_TESTED:
                self._bands[f"{low:,}–{high - 1:,}" if high < np.inf else f"{low:,}+"] = band
        self._truth, self._seeds = seeds, without(seeds, np.concatenate([self._frequent, *self._bands.values()]))

    def _tell(self, *details: object) -> None:
        self._progress("Comparing the methods", self._done / (len(_WINDOWS) + len(_SHARES) + len(_SEEDS)))

    def _hits(self, sides: Sides, seeds: Array, groups: Sequence[Array]) -> dict[str, list[Array]]:
        """By method, for each group of words. Numbers are those of the whole texts; a word that a part lacks misses."""
        source, target = (
            np.array([-1 if (n := part.text.number(word)) is None else n for word in whole.text.words])
            for whole, part in zip(self._sides, sides, strict=True)
        )
        seeds, truth = (np.stack([source[p[:, 0]], target[p[:, 1]]], axis=1) for p in (seeds, self._truth))
        seeds, hits = seeds[(seeds >= 0).all(axis=1)], {}
        for name, method in CLASSES.items() if len(sides.known(seeds)) >= FEWEST // 2 else ():
            ready, asked = method(sides, seeds, self._tell), [source[words] for words in groups]
            hits[name] = [
                right(truth, w, untrained(ready, w.clip(min=0), self._tell)) & (w >= 0)[:, None] for w in asked
            ]
        self._done += 1
        return hits

    def points(self) -> Iterator[Point]:
        sides, seeds, frequent = self._sides, self._seeds, [self._frequent]
        usual = self._hits(sides, seeds, [*frequent, *self._bands.values()])

        def scored(factor: str, step: object, hits: dict[str, list[Array]], group: int = 0) -> Iterator[Point]:
            for method, each in hits.items():
                yield Point(factor, str(step), method, len(each[group]), {n: precision(each[group], n) for n in DEPTHS})

        def varied(window: int, share: float = 1) -> dict[str, list[Array]]:
            if (window, share) == (WINDOW, 1):
                return usual
            texts = [side.text.part(share) if share < 1 else side.text for side in sides]
            if not all(map(is_enough, texts)):
                return {}
            return self._hits(Sides(*(WordVectors(t, window, self._tell, keep=False) for t in texts)), seeds, frequent)

        for window in _WINDOWS:
            yield from scored("Window, in words to either side", window, varied(window))
        size = int((sides.source.text.tokens != END).sum())
        for share in (*_SHARES, 1):
            yield from scored("Words of source text", _short(size * share), varied(WINDOW, share))
        selected = select(sides, seeds)
        for count in sorted({min(count, len(selected)) for count in _SEEDS}):
            yield from scored("Seed pairs", f"{count:,}", self._hits(sides, selected[:count], frequent))
        for group, band in enumerate(self._bands, 1):
            yield from scored("Uses of the word", band, usual, group)
