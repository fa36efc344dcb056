"""One request's drafts."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import islice, repeat

import numpy as np

from workbench.drafts.engine import Hypothesis, Request
from workbench.drafts.statistical.completing import Start, Typed
from workbench.drafts.statistical.lattice import Lattice, holds
from workbench.drafts.statistical.names import Names
from workbench.drafts.statistical.paths import paths
from workbench.drafts.statistical.phrasebook import Phrasebook
from workbench.drafts.statistical.writing import Writer
from workbench.text.folding import tokens

_PATHS = 30
"""Read for each draft that is wanted, since many paths give the same words."""
_RETRIES = 30


class Decoder:
    def __init__(self, book: Phrasebook, names: Names, writer: Writer) -> None:
        self.book, self._names, self._writer = book, names, writer

    def drafts(self, request: Request, best: int, tick: Callable[[], None]) -> list[Hypothesis]:
        lattice = Lattice(request, self.book, self._names, tick)
        bans = [ban for text in request.forbidden if (ban := self.book.target.stems(tokens(text)))]
        if bans:
            lattice.allowed &= [not self._culprits(lattice, bans, [], [n]) for n in range(len(lattice.spans))]
        typed = Typed(request.typed, lattice)
        if typed.is_whole():
            return [Hypothesis(request.typed)]
        found: dict[str, float] = {}
        for _ in range(_RETRIES):
            for score, start, options in islice(self._ranked(lattice, typed), best * _PATHS):
                tick()
                culprits = self._culprits(lattice, bans, typed.through(start), options) if bans else []
                if not culprits:
                    found.setdefault(self._writer.write(lattice, typed, start, options), score)
                if len(found) >= best or (culprits and not found):
                    break
            if found:
                break
            # A forbidden rendering has formed across phrases: search again without the weakest of them.
            lattice.allowed[min(culprits, key=lattice.scores.item)] = False
        return [Hypothesis(text, score) for text, score in found.items()]

    def _ranked(self, lattice: Lattice, typed: Typed) -> Iterator[tuple[float, Start, list[int]]]:
        streams = (zip(repeat(start), paths(lattice, start.covered, start.context)) for start in typed.starts())
        for start, path in merge(*streams, key=lambda both: -both[0].score - both[1].score):
            yield start.score + path.score, start, path.options

    def _culprits(
        self, lattice: Lattice, bans: list[list[str]], before: list[str], options: Sequence[int]
    ) -> list[int]:
        """The options that are part of a forbidden rendering, but for those that nothing could replace."""
        words = [*before, *(word for option in options for word in lattice.strings(option))]
        stems = self.book.target.stems(words)
        places = [at + n - len(before) for ban in bans for at in holds(stems, ban) for n in range(len(ban))]
        if not places:
            return []
        owners = np.repeat(options, lattice.options.sizes[options]).astype(int)
        return [option for option in owners[[at for at in places if at >= 0]].tolist() if not lattice.is_fixed(option)]
