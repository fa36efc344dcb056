"""Lunar dates, which fall on another Western date every year."""

import re
from collections.abc import Iterator
from decimal import Decimal

from workbench.checks.figure import Figure, Handled
from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.text.folding import fold
from workbench.text.lunar import LunarDate, lunar_dates
from workbench.text.quantities import grouped, quantities
from workbench.text.quantity import Sort

LUNAR = Rule("lunar-date", Severity.ERROR, "A lunar date is given as a Western one: 五月初五 is not May 5.")

_SAYS_SO = re.compile(r"lunar|(?:chinese|traditional|agricultural|farming)(?: \w+)? calendar|mond")
_UNTIL = re.compile(r"[-—~至到][\d初廿一二三四五六七八九十]{1,3}(?![\d月年])")
_FEASTS = re.compile(r"(?<![年十])(?:[七八]月十五|二月二|三月三|五月五|六月六|七月七|九月九)(?![十一二三四五六七八九])")


def _dates(source: str) -> list[LunarDate]:
    dates = [date for date in lunar_dates(source) if date.month]
    for feast in _FEASTS.finditer(fold(source)):
        western = source[feast.end() : feast.end() + 1] in ("日", "号", "號") and not re.search("中秋|中元", source)
        if not western and not any(date.start <= feast.start() < date.end for date in dates):
            dates += [date._replace(start=feast.start(), end=feast.end()) for date in lunar_dates(f"农历{feast[0]}日")]
    return dates


def check(texts: Texts, handled: Handled) -> Iterator[Finding]:
    source, target = texts[:2]
    for date in _dates(source) if texts.codes[0] == "zh" else ():
        span, says_so = (date.start, date.end), _SAYS_SO.search(fold(target))
        until = _UNTIL.match(fold(source), date.end)
        handled.source.append((date.start, until.end() if until else date.end))
        meaning = f"{source[date.start : date.end]} is the {date.english}"
        own = {
            q.value
            for q in quantities(source, texts.pair.source)
            if q.sort is Sort.MONTH and not date.start <= q.start < date.end
        }
        for group in grouped(target, texts.pair.target):
            month = next((q for q in group if q.sort is Sort.MONTH and q.value not in own), None)
            days = [q for q in group if q.sort is Sort.DAY]
            # A Western month beside the lunar one is a gloss: "usually in June".
            same = month and month.value == date.month and (days[0].value == date.day if days else not says_so)
            # Any other Western day is right for one year only.
            moves = days and not says_so and not re.search(r"(?i)\d{4}|this year|around|about", target)
            if month and (same or moves):
                parts = sorted([month, *days])
                handled.target.append(place := (parts[0].start, parts[-1].end))
                message = f"{meaning}, not {target[slice(*place)]}."
                fix = "the " * (not fold(target).endswith("the ", 0, place[0])) + date.english
                sure = texts.codes[1] == "en" and not says_so
                severity = Severity.HINT if says_so else Severity.ERROR if same else Severity.WARNING
                yield LUNAR(message, span, place, fix if sure else None, severity)
                break
        else:
            handled.figures += [
                Figure(*span, Sort.ORDINAL, Decimal(n), whole=span) for n in (date.month, date.day) if n
            ]
            if not says_so and (unmarked := re.search(r"(?:st|nd|rd|th) (month)\b", target)):
                message = f"{meaning}: say that the month is lunar."
                yield LUNAR(message, span, unmarked.span(1), "lunar month", Severity.WARNING)
