"""Dates in the lunar calendar, and years of the sixty-year cycle."""

import re
from typing import NamedTuple

from workbench.text.english import ordinal
from workbench.text.eras import CYCLE, reign_periods
from workbench.text.folding import any_of, fold
from workbench.text.numerals import ONE_TO_NINE, calendar_number

_STEM_SOUNDS = ("jia", "yi", "bing", "ding", "wu", "ji", "geng", "xin", "ren", "gui")
_BRANCH_SOUNDS = ("zi", "chou", "yin", "mao", "chen", "si", "wu", "wei", "shen", "you", "xu", "hai")
_ANIMALS = ("Rat", "Ox", "Tiger", "Rabbit", "Dragon", "Snake", "Horse", "Goat", "Monkey", "Rooster", "Dog", "Pig")
_MONTHS = {"正": 1, "冬": 11, "腊": 12}
_DAY = rf"初[{ONE_TO_NINE}十]|二?十[{ONE_TO_NINE}]?|廿[{ONE_TO_NINE}]?|三十|(?:\d{{1,2}}|[{ONE_TO_NINE}])(?=[日号])"
_LUNAR = re.compile(
    r"(?P<lunar>[农阴旧夏]历的?(?:每年的?)?)?"
    rf"(?:(?P<leap>闰)?(?P<month>[正冬腊]|十[一二]?|[{ONE_TO_NINE}]|1[012]|\d)月(?P<day>{_DAY})?"
    rf"|大年(?P<feast>初[{ONE_TO_NINE}十]|三十))(?:(?<!月)[日号])?"
    rf"|(?P<cycle>{any_of(CYCLE)})[鼠牛虎兔龙蛇马羊猴鸡狗猪]?年"
)


class LunarDate(NamedTuple):
    start: int
    end: int
    english: str
    month: int | None = None
    day: int | None = None
    years: tuple[int, ...] = ()
    """Those of the last two centuries that a year of the sixty-year cycle may be."""
    animal: str = ""


def _cycle_year(found: re.Match[str]) -> LunarDate:
    n = CYCLE.index(found["cycle"])
    name = f"{_STEM_SOUNDS[n % 10]}{_BRANCH_SOUNDS[n % 12]} year"
    possible = tuple(year for year in range(1804 + n, 2044, 60) if year >= 1840)
    return LunarDate(*found.span(), name, years=possible, animal=_ANIMALS[n % 12])


def _date(found: re.Match[str]) -> LunarDate | None:
    """None if it may as well be a Western date."""
    day, name = found["day"] or found["feast"] or "", found["month"] or ("腊" if found["feast"] == "三十" else "正")
    if not (found["lunar"] or found["leap"] or name in "正腊" or day[:1] in ("初", "廿") or (name == "冬" and day)):
        return None
    month = _MONTHS.get(name) or calendar_number(name)
    english = f"{'leap ' * bool(found['leap'])}{ordinal(month)} lunar month"
    if not day:
        return LunarDate(*found.span(), english, month)
    number = calendar_number(day)
    return LunarDate(*found.span(), f"{ordinal(number)} day of the {english}", month, number)


def lunar_dates(text: str) -> list[LunarDate]:
    """Dates that can only be lunar (农历五月, 正月十五, 三月初三), and years of the sixty-year cycle (甲辰年)."""
    matches = list(_LUNAR.finditer(fold(text)))
    # The 甲子年 of 康熙甲子年 is a year of that reign.
    reigns = reign_periods(text) if any(found["cycle"] for found in matches) else []
    dates = []
    for found in matches:
        if not found["cycle"]:
            dates.append(_date(found))
        elif not any(reign.start < found.start() < reign.end for reign in reigns):
            dates.append(_cycle_year(found))
    return [date for date in dates if date]
