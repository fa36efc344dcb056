"""Chinese ways of telling a time or a rough amount, in English: 乾隆十五年, 上世纪八十年代, 数百万."""

import re
from collections.abc import Iterator
from itertools import groupby

from workbench.checks import phrases_chinese
from workbench.checks.figure import CENTURY, DECADE, POINTS, VAGUE, Figure
from workbench.content import Span
from workbench.text import eras
from workbench.text.english import ordinal
from workbench.text.folding import fold
from workbench.text.lunar import lunar_dates
from workbench.text.quantity import Sort, in_digits

Wordings = tuple[str, ...]

_WESTERN = re.compile(r"(?:公元|西元)(?P<before>前)? ?(?P<year>\d{1,5}) ?年")
_OWN_YEAR = re.compile(r" ?\((?:公元)?前?\d")
_PARTS = {"初": "early ", "早": "early ", "中": "mid-", "末": "late ", "晚": "late ", "后": "late "}
_PART = re.compile(r"[初末][期叶]?|[早中晚后]期|中叶")
_MANY = {1: "dozens", 2: "hundreds", 3: "thousands", 6: "millions", 9: "billions", 12: "trillions"}


def led(text: str, *leads: str) -> Wordings:
    return text, *(f"{lead} {text}" for lead in leads)


def _definite(text: str, *leads: str) -> Wordings:
    """A small memory has not seen enough to know that "the 15th year of" needs its article."""
    return (text,) * (" of the " not in text) + led(f"the {text}", *leads)


def times(text: str) -> Iterator[tuple[int, int, Wordings]]:
    folded = fold(text)
    for period in eras.periods(text):
        yield period.start, period.end, _definite(_period(period, folded), "in", "of", "during")
    for date in lunar_dates(text):
        yield date.start, date.end, _definite(date.english, "on" if date.day else "in")
    for year in _WESTERN.finditer(folded):
        yield *year.span(), led(f"{year['year']} {'BCE' if year['before'] else 'CE'}", "in")
    for (start, end), figures in _figures(folded):
        kind, values = figures[0].kind, [int(figure.value) for figure in figures]
        if kind in (CENTURY, DECADE):
            name = " and ".join(f"{value}s" for value in values) if kind == DECADE else f"{ordinal(values[0])} century"
            # 本世纪 is whichever century the writer lived in.
            if kind == CENTURY and folded[start] in "上本":
                continue
            if part := _PART.match(folded, end):
                name, end = _PARTS[part[0][0]] + name, part.end()
            if folded.endswith("公元前", 0, start):
                name, start = f"{name} BCE", start - 3
            yield start, end, _definite(name, "in", "of")


def _period(period: eras.Period, folded: str) -> str:
    name, dynasty = period.english, period.eras[0].dynasty
    written = folded[period.start : period.end]
    if any(era.english == dynasty and key in written for key, era in eras.dynasties().items()):
        name += f" of the {dynasty} dynasty"
    is_dated = period.year is None or _OWN_YEAR.match(folded, period.end)
    return name if is_dated else f"{name} ({eras.years(period.first, period.last)})"


def _figures(folded: str) -> list[tuple[Span, list[Figure]]]:
    """Both ends of 七八百 have one span."""
    return [(span, list(group)) for span, group in groupby(phrases_chinese.phrases(folded), lambda each: each.span)]


def amounts(folded: str) -> Iterator[tuple[int, int, Wordings]]:
    """Each with first the wording that can stand before a unit."""
    for span, figures in _figures(folded):
        first, numbers = figures[0], [in_digits(figure.value, ",") for figure in figures]
        if first.kind == VAGUE and folded[span[0]] != "成":
            power = first.value.adjusted()
            many = _MANY.get(power) or f"{'tens' if power % 3 == 1 else 'hundreds'} of {_MANY.get(power // 3 * 3)}"
            # 几十年 is "decades", which the memories know.
            if power > 1 or not folded.startswith("年", span[1]):
                yield *span, (f"{many} of", many)
        elif len(figures) == 2 and first.kind in (Sort.NUMBER, Sort.PERCENT):
            yield *span, (" or ".join(numbers) + "%" * (first.kind == Sort.PERCENT),)
        elif first.kind == POINTS:
            yield *span, led(f"{numbers[0]} percentage point{'s' * (first.value != 1)}", "by")
        elif first.kind == Sort.NUMBER and "几" in folded[slice(*span)]:
            yield *span, (f"more than {numbers[0]}", f"over {numbers[0]}")
