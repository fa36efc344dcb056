"""The rules that need a segment's document. They are given what they need of it as values."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from workbench.checks.findings import Finding, Rule, Severity
from workbench.content import Code, Span
from workbench.glossary.glossary import TermPair
from workbench.model import ENGINES, Decision, Origin, Segment, Status
from workbench.text.folding import fold, has_han, tokens, wording
from workbench.text.languages import Language
from workbench.text.pinyin import reading, sound
from workbench.vacancies.glossing import is_glossed, short_text
from workbench.vacancies.vacancies import Vacancy

EMPTY = Rule("empty", Severity.ERROR, "The segment has no translation.")
INCONSISTENT = Rule("inconsistent", Severity.WARNING, "The same source is translated differently elsewhere.")
UNEDITED = Rule("unedited", Severity.WARNING, "A fuzzy match, a machine draft or an older translation is unedited.")
TAGS = Rule("tags", Severity.WARNING, "Formatting, a link, an image or a note mark of the source is not placed.")
SPELLING = Rule("spelling", Severity.HINT, "A word is in no dictionary, and is not the pinyin of part of the source.")
UNRESOLVED = Rule("vacancy-unresolved", Severity.HINT, "A cultural vacancy has no recorded or recognised rendering.")
NO_GLOSS = Rule("gloss-missing", Severity.HINT, "A transliteration has no gloss at its first mention.")
GLOSS_AGAIN = Rule("gloss-repeated", Severity.HINT, "A gloss stands at a later mention than the first.")

_BRACKETED = re.compile(r" ?[(（][^()（）]*[)）]")
_EXPLAINS = re.compile(r"[”\"’]? ?(?:[(（:—–)]|, (?:an?|the|or|which|\w+ed|\w+ \w+ \w+s)\b|(?:is|are) )")
_ASKS = re.compile("(?i)gloss|first|首次|加注")
_EXPLAINED = re.compile(r"(?:called|known as|named|, or) (?:the )?[“\"‘]?$")


def inconsistent(
    segment: Segment, translations: Iterable[tuple[int, str]], is_sound: Callable[[int], bool]
) -> Iterator[Finding]:
    """A heading's capitals and a sentence's full stop are no inconsistency. Only a sound segment's text is a fix."""
    target = segment.target.text
    if others := [each for each in translations if each[1] != target and wording(each[1]) != wording(target)]:
        sound = next((each for each in others if is_sound(each[0])), None)
        number, other = sound or others[0]
        message = f"Segment {number} has the same source, translated there as “{other}”."
        yield INCONSISTENT(message, None, (0, len(target)), other if sound else None)


def unedited(segment: Segment) -> Iterator[Finding]:
    """Confirming it is the translator's word that it needed no change."""
    if segment.status is Status.DRAFT and segment.origin is Origin.REVISION:
        yield UNEDITED("The source has been revised since this was translated.")
    elif segment.status is Status.DRAFT and segment.origin is Origin.MATCH and segment.score < 100:
        yield UNEDITED(f"This {segment.score}% match has not been edited.")
    elif segment.status is Status.DRAFT and segment.origin in ENGINES:
        yield UNEDITED("This machine draft has not been edited.", severity=Severity.HINT)


def tags(segment: Segment, misplaced: Iterable[Code]) -> Iterator[Finding]:
    for code in misplaced:
        words = segment.source.text[code.start : code.end]
        what = f"The {code.look}" if code.standalone else f"The formatting of {words} ({code.look})"
        yield TAGS(f"{what} is not placed in the translation.", (code.start, code.end))


def misspelt(source: str, target: str, unknown: Sequence[Span]) -> Iterator[Finding]:
    """No dictionary has Tingyu Garden, but the source vouches for it."""
    sounds = sound(reading(source)) if unknown and has_han(source) else ""
    for span in unknown:
        word = target[slice(*span)]
        if sound(word).removesuffix("s") not in sounds:
            yield SPELLING(f"“{word}” is not in the spelling dictionary.", None, span)


def unresolved(target: str, vacancy: Vacancy, language: Language) -> Iterator[Finding]:
    """A wording that has half the words of a known rendering is taken for a variation on it."""
    if vacancy.domain == "linguistic":
        # Idioms and stock praise are rightly put in the translator's own words, which no list can recognise.
        return

    def stems(text: str) -> set[str]:
        return set(language.stems([word for word in tokens(text) if language.is_content(word)]))

    there = stems(target)
    known = (stems(short_text(rendering.text, rendering.strategy)) for rendering in vacancy.renderings)
    if not any(words and 2 * len(words & there) >= len(words) for words in known):
        message = f"{vacancy.text} is a cultural vacancy, and no rendering of it is recorded or recognised."
        yield UNRESOLVED(message, (vacancy.start, vacancy.end))


def gloss(
    segment: Segment, vacancy: Vacancy, decision: Decision, span: Span, first: bool, terms: list[TermPair]
) -> Iterator[Finding]:
    """Of a mention whose rendering stands at `span`. The glossary's `terms` need no gloss unless their notes ask."""
    target, (start, end), item = segment.target.text, span, (vacancy.start, vacancy.end)
    short = short_text(target[start:end], decision.strategy)
    if first:
        # Only bare pinyin leaves the reader with nothing.
        bare = decision.strategy == "transliteration" and not _EXPLAINS.match(target, end)
        bare = bare and not any(fold(t.target) == fold(short) and not _ASKS.search(t.note) for t in terms)
        glossed = (r.text for r in vacancy.renderings if is_glossed(r) and fold(r.text).startswith(fold(short)))
        if bare and not _EXPLAINED.search(target, max(start - 16, 0), start) and (full := next(glossed, None)):
            message = f"This is the first mention of {vacancy.text}, and “{short}” has no gloss."
            yield NO_GLOSS(message, item, span, short + full[len(short) :])
    elif not _BRACKETED.match(segment.source.text, vacancy.end):
        own = _BRACKETED.match(target, end)
        if own or short != target[start:end]:
            message = f"{vacancy.text} was mentioned earlier, so “{short}” needs no gloss here."
            yield GLOSS_AGAIN(message, item, (start, own.end() if own else end), short)
