"""A phrase is negative if, and only if, its source is. A stray word link would otherwise lose or add a "not"."""

from collections.abc import Sequence

import numpy as np

from workbench.checks.negation import NEGATIVES, negations
from workbench.corpus.arrays import Array, Ragged
from workbench.drafts.statistical.phrasebook import Phrasebook
from workbench.drafts.statistical.positions import Position
from workbench.text.folding import fold


class Polarity:
    def __init__(self, text: str, positions: Sequence[Position], book: Phrasebook) -> None:
        self._book, self._positions = book, positions
        source, self._target = NEGATIVES.get(book.source.code), NEGATIVES.get(book.target.code)
        sure = negations(text, book.source) if self._target else []
        cues = [cue.span() for cue in source.cues.finditer(fold(text))] if source else [(0, len(text))]
        # Of 不收 the 不 negates, and of n't the t.
        marks = [end - 1 if book.source.spaced else start for start, end in sure]
        self._negates = [not p.renderings and any(p.start <= at < p.end for at in marks) for p in positions]
        self._may = [bool(p.renderings) or any(a < p.end and p.start < b for a, b in cues) for p in positions]

    def word_for(self, position: int) -> str:
        """The plainest negative, if that position needs one."""
        return self._target.plainest if self._target and self._negates[position] else ""

    def kept(self, spans: Array, tokens: Ragged) -> Array:
        """By option."""
        kept, spelling = np.ones(len(spans), bool), self._book.model.spelling
        if not (target := self._target) or not len(spans):
            return kept

        def count(flags: Sequence[bool] | Array, starts: Array, ends: Array) -> Array:
            sums = np.append(0, np.cumsum(flags))
            return np.asarray(sums[ends] - sums[starts])

        def text(option: int) -> str:
            return (" " * self._book.target.spaced).join(spelling.strings(tokens.row(option)))

        needed = count(self._negates, *spans.T)
        for option in np.flatnonzero(needed).tolist():
            kept[option] = len(target.cues.findall(text(option))) >= needed[option]
        suspect = count(np.isin(tokens.values, spelling.ids(target.tokens)), tokens.offsets[:-1], tokens.offsets[1:])
        for option in np.flatnonzero((suspect > 0) & (count(self._may, *spans.T) == 0)).tolist():
            kept[option] = not negations(text(option), self._book.target)
        return kept
