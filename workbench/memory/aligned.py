"""What translates a part of a unit, for features that found the unit without the word links."""

from typing import NamedTuple

import numpy as np

from workbench.content import Span
from workbench.corpus.generation import Shard, View
from workbench.corpus.phrases import AFTER, BEFORE, END, START, extract, translation_of
from workbench.corpus.vocabulary import FIGURE
from workbench.memory.guesses import guessed
from workbench.text.folding import has_han, is_figure, token_spans, tokens, wording

_LINKED, _ACCOUNTED = 0.6, 0.8
_HAN_WORTH, _LONGER = 0.6, 2.5
"""A Han character's length in words, and how many times longer than the other either side may be."""
_NUMERALS = frozenset("一二两三四五六七八九十百千万")
_PAIRED = tuple(zip('“‘「《（(„"', '”’」》）)“"', strict=True))


class Linked(NamedTuple):
    """One side of a unit whose word links are learnt. Ranges count tokens."""

    learnt: View
    shard: Shard
    row: int
    side: int

    @classmethod
    def find(cls, learnt: View, id: int, side: int) -> "Linked | None":
        for shard, _ in learnt.shards:
            if (row := int(shard.ids.searchsorted(id))) < len(shard.ids) and shard.ids[row] == id:
                return cls(learnt, shard, row, side)
        return None

    def has_as_words(self, ranges: list[Span]) -> bool:
        """Whether any of the ranges cuts through no word."""
        return any(map(set(self._edges(self.side)).issuperset, ranges))

    def translation(self, start: int, end: int) -> Span | None:
        """Of the words that the range touches: 液 in 液位 gives what translates 液位."""
        return translation_of(self.shard, self.row, self.side, *self._whole_words(start, end))

    def sound_translation(self, start: int, end: int) -> Span | None:
        """The same, only if it is fit to insert: it accounts for the range's words, and for little else."""
        start, end = self._whole_words(start, end)
        line = extract(self.shard, self.side, np.array([self.row << 16 | start]), end - start)[0].tolist()
        if not line[END]:
            return None
        found = line[START], line[END]
        links = [divmod(link, 1 << 16) for link in self.shard.links().row(self.row).tolist()]
        ours, theirs = self._content(self.side, start, end), self._content(1 - self.side, *found)
        inside = [link for link in links if link[self.side] in ours and link[1 - self.side] in theirs]
        linked = len({link[self.side] for link in inside})
        stems = (self.shard.words(side).stems.row(self.row)[[link[side] for link in inside]] for side in (0, 1))
        # Several words that all hang on one have been linked for want of anything better.
        heaped = 2 * len({link[1 - self.side] for link in inside}) < linked
        if heaped or 2 * guessed(self.learnt, *stems).sum() > len(inside):
            return None
        if linked < len(ours):
            # A word without a link is probably translated by the words without links beside the rest.
            found = min(found[0], line[BEFORE]), max(found[1], line[AFTER])
            theirs = self._content(1 - self.side, *found)
        spare = len(theirs) - len({link[1 - self.side] for link in inside})
        accounted = linked + min(spare, len(ours) - linked)
        sound = linked >= _LINKED * len(ours) and accounted >= _ACCOUNTED * len(ours)
        return found if sound and spare <= len(ours) - linked + 1 + len(ours) // 8 else None

    def _whole_words(self, start: int, end: int) -> Span:
        edges, (first, last) = self._edges(self.side), self._words(self.side, start, end)
        return edges[first], edges[last]

    def _edges(self, side: int) -> list[int]:
        return [*self.shard.words(side).starts.row(self.row).tolist(), len(self.shard.tokens(side).rows.row(self.row))]

    def _words(self, side: int, start: int, end: int) -> Span:
        starts = self.shard.words(side).starts.row(self.row)
        return max(int(starts.searchsorted(start, "right")) - 1, 0), int(starts.searchsorted(end))

    def _content(self, side: int, start: int, end: int) -> set[int]:
        first, last = self._words(side, start, end)
        return set(
            (first + np.flatnonzero(self.shard.words(side).stems.row(self.row)[first:last] & 3 <= FIGURE)).tolist()
        )


def invents_figures(source: str, target: str) -> bool:
    """Whether the target is largely figures, such as a date, where the source has none."""
    theirs = wording(target)
    counts = any(is_figure(token) or token in _NUMERALS for token in tokens(source))
    return not counts and 3 * sum(map(is_figure, theirs)) >= len(theirs)


def is_plausible(source: str, target: str) -> bool:
    """Whether one could translate the other, by their lengths and figures."""
    short, long = sorted(sum(_HAN_WORTH if has_han(t) else 1 for t in wording(text)) for text in (source, target))
    return long <= _LONGER * short and not invents_figures(source, target)


def balanced(text: str, span: Span) -> Span:
    """With the quotation mark or bracket beside it whose partner it holds."""
    start, end = span
    for opening, closing in _PAIRED:
        part = text[start:end]
        unclosed = part.count(opening) % 2 if opening == closing else part.count(opening) - part.count(closing)
        if unclosed > 0 and text[end : end + 1] == closing:
            end += 1
        elif unclosed and text[start - 1 : start] == opening:
            start -= 1
    return start, end


def offsets(text: str, ranges: list[Span]) -> list[Span]:
    """Where ranges of its tokens stand in a text."""
    spans = token_spans(text) if ranges else []
    return [(spans[start][0], spans[end - 1][1]) for start, end in ranges]
