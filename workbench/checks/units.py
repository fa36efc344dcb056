"""The unit or the currency that goes with a figure."""

import re
from functools import cache
from typing import NamedTuple

from workbench.content import Span
from workbench.text.measures import TraditionalUnit, traditional_units
from workbench.text.tables import table

_PER = re.compile(r"((?: of \w+)? (?:per|an?)(?= )| ?/)")
_EACH = re.compile(r"(每|(?=亩[产均]))[^\d,;.]*$")


class Unit(NamedTuple):
    name: str
    measures: str
    size: float
    """Beside the other units that measure the same. A currency's is only rough."""


def traditional(unit: TraditionalUnit) -> Unit:
    return Unit(unit.english, unit.measures, unit.metric)


@cache
def _known() -> tuple[list[Unit], dict[str, re.Pattern[str]]]:
    rows = [(Unit(name, measures, float(size)), zh, en) for name, zh, en, measures, size in table("checks/units")]
    rows += [(traditional(unit), "", unit.english) for unit in dict.fromkeys(traditional_units().values())]
    chinese, english = ("|".join(f"({row[side] or '(?!)'})" for row in rows) for side in (1, 2))
    patterns = {
        "zh": rf" ?[多余来]?个?多?(?:{chinese}|(?:{english})(?![a-z]))",
        "en": rf"(?:[ -](?:odd|plus)|\+)?[ -]?(?:{english})(?![a-z]|'[aoe])",
        "before": rf"(?<![a-z])(?:{english}) ?$",
    }
    return [row[0] for row in rows], {key: re.compile(pattern) for key, pattern in patterns.items()}


def named(name: str) -> Unit:
    return next(unit for unit in _known()[0] if unit.name == name)


@cache
def in_chinese(unit: Unit) -> str:
    """The first of its names that is plain."""
    patterns = {row[0]: row[1] for row in table("checks/units") if row[1]}
    if not (pattern := patterns.get(unit.name)):
        return next(each.name for each in traditional_units().values() if each.english == unit.name)
    return next(filter(str.isalpha, re.sub(r"\(.*?\)", "", pattern).split("|")), unit.name)


def unit_of(folded: str, span: Span, code: str) -> tuple[Unit | None, Span]:
    """With the span of the figure and its unit together."""
    (units, patterns), (start, end) = _known(), span
    if (found := patterns["before"].search(folded, max(start - 4, 0), start)) and found.lastindex:
        unit = units[found.lastindex - 1]
        if unit.measures == "money":
            return unit, (found.start(), end)
    if code in patterns and (found := patterns[code].match(folded, end)) and found.lastindex:
        return units[(found.lastindex - 1) % len(units)], (start, found.end())
    return None, span


def rate_of(folded: str, span: Span, code: str) -> Unit | None:
    """The 斤 of 每斤20元, or the hectare of "9 tonnes per hectare"."""
    start, end = span
    if found := _PER.match(folded, end) or _EACH.search(folded, max(start - 12, 0), start):
        if own := traditional_units().get(folded[found.end(1) : found.end(1) + 1]):
            return traditional(own)
        return unit_of(folded, (found.end(1), found.end(1)), code)[0]
    return None


def per(unit: Unit, rate: Unit) -> Unit:
    name = f"{unit.name} per {rate.name.removesuffix('s')}"
    return Unit(name, f"{unit.measures}/{rate.measures}", unit.size / rate.size)


def converted(value: float, old: Unit, new: Unit) -> float:
    if old.measures == "temperature" and old != new:
        return value * 1.8 + 32 if new.name == "°F" else (value - 32) / 1.8
    return value * old.size / new.size
