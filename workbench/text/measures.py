"""Figures in the traditional Chinese units: 亩, 里, 斤."""

import re
from functools import cache
from typing import NamedTuple

from workbench.content import Span
from workbench.text.folding import any_of, fold
from workbench.text.numerals import ONE_TO_NINE
from workbench.text.tables import table

_NO_MEASURE = re.compile(r"里[桥屯河庄店村铺堡亭沟面边头程弄]|尺[度寸码]|丈[夫人量]|担[任当心保]|顷刻")
_WEIGHED = re.compile(r"[银金茶酒米肉饭面粮重]")


class TraditionalUnit(NamedTuple):
    name: str
    english: str
    measures: str
    """area, length or weight."""
    metric: float
    """Square metres, metres or kilograms."""
    explanation: str


class Measure(NamedTuple):
    start: int
    end: int
    unit: TraditionalUnit
    figure: Span
    figurative: bool
    """As 万里 and 千丈 mostly are."""


@cache
def traditional_units() -> dict[str, TraditionalUnit]:
    """By each folded name."""
    return {
        fold(name): TraditionalUnit(names.partition("|")[0], english, measures, float(metric), explanation)
        for names, english, measures, metric, explanation in table("rules/units")
        for name in names.split("|")
    }


@cache
def _measure() -> re.Pattern[str]:
    first = rf"\d+(?:[.,]\d+| \d{{3}}(?!\d))*|[{ONE_TO_NINE}两十百千万数几半]"
    figure = f"(?:{first})[{ONE_TO_NINE}两零十百千万亿余多几]*?"
    return re.compile(rf"(?<![\d第])(?<!\d[.,])(?P<figure>{figure})[余多来]? ?(?P<unit>{any_of(traditional_units())})")


def measures(text: str) -> list[Measure]:
    """Figures with a traditional unit, such as 三千亩 and 2.5万斤."""
    folded, found = fold(text), []
    for each in _measure().finditer(folded):
        (start, end), figure, name = each.span(), each["figure"], each["unit"]
        if _NO_MEASURE.match(folded, end - 1) or (name == "里" and figure in ("一", "十一", "五一", "半")):
            continue
        # 两 is mostly "two": 一两个, 三万两千.
        if name == "两" and (figure == "一" or not _WEIGHED.search(folded[max(start - 3, 0) : end + 2])):
            continue
        if name == "两" and folded[end : end + 1] in ("千", "百", "万", "个", "年"):
            continue
        unit = traditional_units()[name]
        vague = figure in ("百", "千", "万", "十万八千") and unit.measures != "area"
        found.append(Measure(start, end, unit, each.span("figure"), vague))
    return found
