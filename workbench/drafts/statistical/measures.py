"""A figure's unit, between Chinese and English. It is never converted, nor left to the memories, which often do."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from workbench.checks.units import Unit, in_chinese, traditional, unit_of
from workbench.content import Span
from workbench.text.folding import tokens
from workbench.text.languages import Language
from workbench.text.measures import measures, traditional_units
from workbench.text.tables import table

_SYMBOLS = {"dollars": "$", "Hong Kong dollars": "HK$", "euros": "€", "pounds sterling": "£"}
_OTHER_WORD = re.compile("米[粉饭线]|元[素旦宵老首代朝化桥里宫庙村殿]|克[服隆]|升[至到级为高起]|码头|磅礴")
_EITHER = re.compile(r"(?:\d ?m|pounds?)$")
"""Metres or millions; weight or money."""
_ALONE = re.compile("平方公里|平方米|立方米|公顷|公里|公斤|厘米|毫米|英里|英尺|英亩|亩")


def unit_at(folded: str, span: Span, source: Language, target: Language) -> tuple[Unit, Span] | None:
    """Of the figure at `span`, with the span of the two together."""
    if {source.code, target.code} != {"zh", "en"}:
        return None
    unit, (start, end) = unit_of(folded, span, source.code)
    if not unit and source.code == "zh":
        near = max(span[0] - 3, 0)
        for each in measures(folded[near : span[1] + 6]):
            if near + each.start < span[1] < near + each.end and not each.figurative:
                unit, end = traditional(each.unit), near + each.end
    # Spans of time are left to the memories, which know a 3-day tour from one of 3 days.
    if not unit or unit.measures == "time" or _EITHER.search(folded, start, end):
        return None
    is_bare = end - 1 == span[1]
    return None if is_bare and _OTHER_WORD.match(folded, end - 1) else (unit, (start, end))


def _name(unit: Unit, target: Language) -> str:
    return unit.name.replace("metre", "meter").replace("litre", "liter") if target.territory == "US" else unit.name


def measured(number: str, unit: Unit, target: Language) -> str:
    if target.code == "zh":
        return number + in_chinese(unit)
    if (symbol := _SYMBOLS.get(unit.name)) and re.fullmatch(r"\d[\d.,]*(?: \w+illion)?", number):
        return symbol + number
    name = _name(unit, target)
    return f"{number}{' ' * (name[0] != '°')}{name.removesuffix('s') if number == '1' else name}"


def stray_units(renderings: Iterable[str]) -> set[str]:
    """If these have a unit, the English words for every other, which would seem to be the figure's own."""
    used = {word for text in renderings for word in tokens(text)}
    return _unit_words() - used if used & _unit_words() else set()


@cache
def _unit_words() -> set[str]:
    names = {name for name, _, _, kind, _ in table("checks/units") if kind != "time" and name.isalpha()}
    # Most traditional units are spelt as surnames are.
    names = names - {"liang", "jin"} | {"mu"}
    names |= {name.replace("metre", "meter") for name in names}
    return names | {name.removesuffix("s") for name in names - {"yards", "pounds"}}


def lone_units(folded: str, target: Language) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Those of Chinese that can be nothing else, as in 每亩 and 几公里."""
    for found in _ALONE.finditer(folded):
        unit = unit_of(folded, (found.start(), found.start()), "zh")[0] or traditional(traditional_units()[found[0]])
        name = _name(unit, target)
        yield *found.span(), tuple(dict.fromkeys([name, name.removesuffix("s")]))
