"""Words that have become their opposites or their neighbours: east and west, a rise and a fall."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.text.folding import fold
from workbench.text.tables import table

CONTRAST = Rule(
    "contrast", Severity.WARNING, "A compass point, season, zodiac year, trend, rank or price has become another."
)
ONE_OF = Rule("one-of", Severity.WARNING, "最…之一 is “one of the most”, not “the most”.")

_ONE_OF = re.compile(r"最[^,.;]{1,20}之一")
_SUPERLATIVE = re.compile(r"\b(?:is|was|as) (?:the|\w+'s)(?: \w+'s)? (?:most \w+|\w{2,}est)\b")
_AMONG = re.compile(r"\b(?:one|some|among|amongst|an?)\b")


class Member(NamedTuple):
    meaning: str
    words: dict[str, re.Pattern[str]]
    """By language, what surely says it."""
    cues: dict[str, re.Pattern[str]]
    """What might."""


@cache
def _groups() -> list[list[Member]]:
    groups: dict[str, list[Member]] = {}
    for group, meaning, zh, en, zh_cue, en_cue in table("checks/contrasts"):
        words = {"zh": re.compile(zh), "en": re.compile(rf"\b(?:{en})\b")}
        groups.setdefault(group, []).append(
            Member(meaning, words, {"zh": re.compile(zh_cue), "en": re.compile(en_cue)})
        )
    return list(groups.values())


def check(texts: Texts) -> Iterator[Finding]:
    """Only where one word is gone and its rival has appeared, since translators often leave such words out."""
    if set(texts.codes) != {"zh", "en"}:
        return
    (first, second), source, target = texts.codes, fold(texts.source), fold(texts.target)
    for group in _groups():
        for member in group:
            if (old := member.words[first].search(source)) and not member.cues[second].search(target):
                for rival in group:
                    if (new := rival.words[second].search(target)) and not rival.cues[first].search(source):
                        message = f"{texts.source[slice(*old.span())]} means {member.meaning}, not {rival.meaning}."
                        yield CONTRAST(message, old.span(), new.span())
                        break
    if (old := _ONE_OF.search(source)) and (new := _SUPERLATIVE.search(target)) and not _AMONG.search(target):
        yield ONE_OF("The source says that it is one of several (之一).", old.span(), new.span())
