"""Translations of a span that nothing lists, put together from those of its parts."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.candidates.model import Candidate
from workbench.content import Span
from workbench.text.folding import fold, has_han, is_punctuation, token_spans
from workbench.text.languages import Language
from workbench.text.pinyin import names

_MOST_WORDS = 10
_LONGEST_PART = 4
_BEAM = 4
_UNTRANSLATED = frozenset(["的", "了", "之", "地", "the", "a", "an"])

Translate = Callable[[str, int], list[Candidate]]
"""The candidates of a part, given its text and where it starts in the span."""


class _Draft(NamedTuple):
    score: float
    parts: tuple[str, ...]


def compose(
    source: Language,
    target: Language,
    span: str,
    translate: Translate,
    by_characters: bool,
    titles: Callable[[str], list[str]],
) -> list[str]:
    """Best first, in the order of the source. Each part costs something, so long parts win over short ones.

    A part that has `titles` may be of any length.
    """
    pieces = [piece for word in source.word_spans(span) for piece in _halved(span, *word, translate)]
    if has_han(span) and len(pieces) == 1:
        pieces = token_spans(span)
    characters = sum(end - start == 1 and bool(has_han(span[start])) for start, end in pieces)
    if characters > 1 and (not by_characters or characters == len(pieces) > 2):
        return []
    if not 1 < len(pieces) <= _MOST_WORDS:
        return []
    drafts: list[list[_Draft]] = [[_Draft(1.0, ())]]
    unknown: set[int] = set()
    for last in range(1, len(pieces) + 1):
        grown = []
        for first in range(int(last == len(pieces)), last):
            start, end = pieces[first][0], pieces[last - 1][1]
            asked = (first not in unknown and last - first <= _LONGEST_PART) or titles(span[start:end])
            renderings = _renderings(source, target, span[start:end], start, translate) if asked else []
            if not renderings and last - first > 1:
                # What begins with an unknown phrase is not worth asking for.
                unknown.add(first)
            for text, score in renderings:
                grown += [_Draft(draft.score * score / 2, (*draft.parts, text)) for draft in drafts[first]]
        drafts.append(sorted(grown, reverse=True)[:_BEAM])
    worthy = [draft.parts for draft in drafts[-1] if draft.score >= drafts[-1][0].score / 4]
    return list(dict.fromkeys(text for parts in worthy if (text := _join(target, parts))))


def _halved(span: str, start: int, end: int, translate: Translate) -> list[Span]:
    """A long word that only the segmenter knows comes apart, if both its halves are known: 私家|园林."""
    if end - start >= 4 and has_han(span[start]) and not translate(span[start:end], start):
        for cut in sorted(range(start + 2, end - 1), key=lambda cut: abs(start + end - 2 * cut)):
            if translate(span[start:cut], start) and translate(span[cut:end], cut):
                return [(start, cut), (cut, end)]
    return [(start, end)]


def _renderings(
    source: Language, target: Language, part: str, start: int, translate: Translate
) -> list[tuple[str, float]]:
    if fold(part) in _UNTRANSLATED:
        return [("", 1.0)]
    if not any(map(str.isalpha, part)):
        return [(fold(part).replace("、", ",") if target.spaced else part, 1.0)]
    # A dictionary's long gloss explains a word, and cannot stand in for it.
    found = [c for c in translate(part, start) if c.origin != "dictionary" or c.text.count(" ") <= len(part)]
    if len(part) == 1:
        # The memories know a lone character mostly from the names that it spells.
        found = [c for c in found if c.origin != "corpus" or (not c.thin and c.probability >= 0.15)]
    shares = [(c, c.score / (found[0].score or 1) * 0.9**n) for n, c in enumerate(found)]
    options = [(c.text, share * (0.6 if c.thin else 1)) for c, share in shares if share > 0.1]
    if source.code == "zh" and target.script == "Latn" and not found and len(part) == 1:
        options += [(name, 0.1) for name in names(part)]
    return options or ([(part, 0.1)] if not has_han(part) and len(source.words(part)) == 1 else [])


def _join(target: Language, parts: tuple[str, ...]) -> str:
    text = ""
    for n, part in enumerate(parts):
        if part and (n == 0 or part != parts[n - 1]):
            text += " " * (target.spaced and bool(text) and not is_punctuation(part)) + part
    return text
