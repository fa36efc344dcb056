"""A source, cut into the positions that a translation must cover."""

import re
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from workbench.drafts.engine import Request
from workbench.drafts.statistical.figures import carried
from workbench.drafts.statistical.phrasebook import Entry, Phrasebook, Tokens
from workbench.text.english import plural
from workbench.text.folding import fold, has_han, tokens

CLASSIFIERS = frozenset("个位名座处家条件所间项尊棵株只头匹张幅枚颗辆架艘户栋幢")
_COMPOUNDING = ("de", "nl", "sv", "da", "no")
_JOINTS = ("", "s", "es", "n", "en")
_SHORTEST_PART, _LONGEST_COMPOUND = 4, 50
_COMMON = re.compile(r"(?:[A-Z][a-z]+ )*[a-z][a-z -]*")
_SEVERAL = re.compile(
    r"(?:(?<![第\d.一二三四五六七八九十百])(?:[2-9]|\d[\d,.]*\d|[二两三四五六七八九十]|[一二两三四五六七八九十数几上]+[十百千万亿]"
    r"[一二三四五六七八九十百千万亿]*|十[一二三四五六七八九]|[多数几])[多余]?[万亿]?[多余]?[个位名座处家条件种所间项尊棵株]"
    r"|[\d数几上十百千][百千万亿]|许多|众多|很多|一些|这些|那些)$"
)
"""Before a Chinese noun."""


class Position(NamedTuple):
    start: int
    end: int
    tokens: Tokens
    renderings: tuple[str, ...] = ()
    """The draft must have one of these, if there are any."""
    is_settled: bool = False

    @property
    def is_figure(self) -> bool:
        return bool(self.renderings) and not self.is_settled


def positions(request: Request, book: Phrasebook) -> list[Position]:
    text = request.source
    fixed = [
        Position(start, end, tuple(tokens(text[start:end])), _forms(rendering, text[:start], text[end:], book), True)
        for start, end, rendering in request.settled
    ]
    taken = {at for position in fixed for at in range(position.start, position.end)}
    for start, end, renderings in carried(text, book.source, book.target):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            fixed.append(Position(start, end, tuple(tokens(text[start:end])), renderings))
    found, done = list[Position](), 0
    for position in [*sorted(fixed), Position(len(text), len(text), ())]:
        for start, end in book.source.word_spans(text[done : position.start]):
            found += _parts(text, done + start, done + end, book)
        found.append(position)
        done = position.end
    return found[:-1]


def _forms(rendering: str, before: str, after: str, book: Phrasebook) -> tuple[str, ...]:
    """In English also its plural, unless it is a name or has a gloss, or stands alone as a heading or a label does."""
    target = book.target
    if target.code != "en" or not _COMMON.fullmatch(rendering) or not (before + after).strip():
        return (rendering,)
    many = plural(rendering)
    changed = [(old, new) for old, new in zip(tokens(rendering), tokens(many), strict=True) if old != new]
    if not changed or target.lemma(changed[0][0]) != target.lemma(changed[0][1]):
        return (rendering,)
    if _SEVERAL.search(fold(before[-12:])) or fold(after).startswith("们"):
        # It may yet qualify the noun that is counted.
        return (many, rendering) if after[:1].isalpha() and after[0] not in "们和与及的等" else (many,)
    return (rendering, many) if book.model.spelling.knows(changed[0][1]) else (rendering,)


def _entry(word: str, book: Phrasebook) -> Entry:
    return book.listed(word, tuple(tokens(word)), True, True)


def _parts(text: str, start: int, end: int, book: Phrasebook) -> Iterator[Position]:
    """The word, or if nothing translates it, the shorter words that it is made of."""
    word, pieces = text[start:end], [(start, end, end)]
    if len(word) > 1 and not _entry(word, book).options.origins:
        if has_han(word):
            pieces = list(_characters(text, start, end, book))
        elif book.source.code in _COMPOUNDING and len(word) <= _LONGEST_COMPOUND:
            pieces = _compound(text, start, end, book) or pieces
    return (Position(first, joint, tuple(tokens(text[first:last]))) for first, last, joint in pieces)


def _characters(text: str, start: int, end: int, book: Phrasebook) -> Iterator[tuple[int, int, int]]:
    while start < end:
        longer = (last for last in range(end, start + 1, -1) if _entry(text[start:last], book).options.origins)
        yield start, (start := next(longer, start + 1)), start


def _compound(text: str, first: int, end: int, book: Phrasebook) -> list[tuple[int, int, int]]:
    """Its parts, each with where it ends and where its joint does. Few and common parts are best."""
    best: dict[int, tuple[float, list[tuple[int, int, int]]]] = {end: (0, [])}
    for start in range(end - _SHORTEST_PART, first - 1, -1):
        for joint, (worth, parts) in list(best.items()):
            for last in (joint - len(link) for link in _JOINTS if text.endswith(link, start + _SHORTEST_PART, joint)):
                entry, is_minor = _entry(text[start:last], book), text[start:last].lower() in book.source.stop_words
                if entry.options.origins and not is_minor and (parts or last == end):
                    split = worth + log(2 + entry.occurrences) - 10, [(start, last, joint), *parts]
                    best[start] = max(split, best.get(start, split))
    return best.get(first, (0, []))[1]
