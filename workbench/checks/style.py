"""Slips of the keyboard, and stock Chinglish."""

import re
from collections.abc import Iterator
from functools import cache

from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.text.english import cased_like
from workbench.text.folding import fold
from workbench.text.tables import table

DOUBLED = Rule("doubled-word", Severity.WARNING, "A word is typed twice.")
SPACING = Rule("spacing", Severity.HINT, "A space is doubled, missing after a comma, or put before punctuation.")
BRACKETS = Rule("brackets", Severity.HINT, "A bracket or a quotation mark is not closed, or not opened.")
FULL_STOP = Rule("full-stop", Severity.HINT, "A sentence has no closing mark, and would run into the next.")
NO_WORDS = Rule("no-words", Severity.WARNING, "The translation is nothing but punctuation.")
CHINGLISH = Rule("chinglish", Severity.HINT, "A stock phrase that reads as Chinglish.")

_DOUBLED = re.compile(r"(?<![\w'’-])([^\W\d_]+) +(\1)(?![\w'’-])", re.IGNORECASE)
_RIGHTLY_DOUBLED = {
    "en": "had that is her very so no ha bye blah many long really far do in on cha dan bang chop yum",
    "de": "die der das den dem sie sehr",
    "fr": "nous vous",
}
_SPACING = re.compile(
    r"(?P<double>(?<=\S)  +(?=\w))|(?P<before>(?<=\w) +(?=[,.;](?:\s|$)))|(?<=[a-z]{2}),(?=[A-Za-z]{2})"
)
_SPACE_SLIPS = {
    "double": ("is doubled", " "),
    "before": ("stands before punctuation", ""),
    None: ("is missing after the comma", ", "),
}


@cache
def _stock() -> tuple[re.Pattern[str], list[list[str]]]:
    rows = table("checks/chinglish")
    return re.compile(rf"\b(?:{'|'.join(row[0] for row in rows)})\b"), rows


def _chinglish(target: str) -> Iterator[Finding]:
    pattern, rows = _stock()
    for found in pattern.finditer(fold(target)):
        written = target[found.start() : found.end()]
        for _, fix, advice in (row for row in rows if re.fullmatch(row[0], found[0])):
            message = f"“{written}”: {advice}." + f" Try “{fix}”." * bool(fix)
            yield CHINGLISH(message, None, found.span(), cased_like(written, fix) if fix else None)


def _is_unpaired(text: str, marks: str) -> bool:
    return text.count(marks[0]) != text.count(marks[1])


def check(texts: Texts) -> Iterator[Finding]:
    source, target, pair = texts
    if any(map(str.isalpha, source)) and not any(map(str.isalnum, target)):
        yield NO_WORDS("The translation has no words.", None, (0, len(target)))
    elif (mark := fold(source.rstrip()[-1:])) in (".", "!", "?") and (last := target.rstrip()[-1]).isalnum():
        end = len(target.rstrip())
        mark = mark if pair.target.spaced else {".": "。", "!": "！", "?": "？"}[mark]
        yield FULL_STOP("The sentence has no closing mark.", None, (end - 1, end), last + mark)
    for marks in ("()", "[]", "“”") if pair.target.code in ("en", "zh") else ("()", "[]"):
        old, new = (source, target) if marks == "“”" else (fold(source), fold(target))
        # A quotation may run over several segments.
        if _is_unpaired(new, marks) and not _is_unpaired(old, marks):
            at = max(map(new.rfind, marks))
            yield BRACKETS(f"The marks {marks[0]} and {marks[1]} do not pair up.", None, (at, at + 1))
    if not pair.target.spaced:
        return
    for found in _DOUBLED.finditer(target):
        # Names are doubled with capitals: Huan Huan.
        if found[2].islower() and found[2] not in _RIGHTLY_DOUBLED.get(pair.target.code, "").split():
            yield DOUBLED(f"“{found[1]}” is doubled.", None, found.span(), found[1])
    if pair.target.code in ("en", "de"):
        for found in _SPACING.finditer(target):
            what, fix = _SPACE_SLIPS[found.lastgroup]
            yield SPACING(f"A space {what}.", None, found.span(), fix)
    if texts.codes == ("zh", "en"):
        yield from _chinglish(target)
