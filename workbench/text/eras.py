"""Dynasties and reign eras, and their mentions in Chinese text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from workbench.text.english import ordinal
from workbench.text.folding import any_of, fold
from workbench.text.languages import language
from workbench.text.numerals import ONE_TO_NINE, calendar_number
from workbench.text.tables import table

_SMALL = rf"(?:\d{{1,3}}|(?:[二三四五六]?十|[廿卅])[{ONE_TO_NINE}]?|[{ONE_TO_NINE}])"
LEGENDARY = -841
"""Before this year, chronologies differ by decades."""
_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
CYCLE = [_STEMS[n % 10] + _BRANCHES[n % 12] for n in range(60)]
_PARTS = dict.fromkeys("初早前", "early ") | dict.fromkeys("末晚后", "late ") | {"中": "mid-", "盛": "High "}
_SPANNING = "中[晚后末]期|[早前]中期|中[早前]期"
_PART = f"{_SPANNING}|[初末][年期叶]?|[早前中晚后]期|中叶"
_NEIGHBOURS = 60
"""Years between two dynasties that are run together without a mark, as in 唐宋."""
_SINCE = re.compile(r"[于自至].\W?")
"""始建于唐 needs no 朝."""
_EVERYDAY = frozenset("夏商周金")
"""夏初, 周末 and 金时 are seldom dynasties."""


class Era(NamedTuple):
    name: str
    english: str
    """Ming, Northern Song, Qianlong."""
    kind: str
    """dynasty, period, era or reign."""
    first: int
    last: int
    """Negative before the common era."""
    dynasty: str = ""
    """Of a reign, in English."""


class Period(NamedTuple):
    """A mention of one or more dynasties, of a reign, or of a year in a reign."""

    start: int
    end: int
    eras: tuple[Era, ...]
    english: str
    """Without years: "late Ming and early Qing dynasties", "15th year of the Qianlong reign"."""
    first: int
    last: int
    year: int | None = None
    """乾隆十五年 is 1750."""


@cache
def dynasties() -> dict[str, Era]:
    """By each folded name."""
    return {
        fold(name): Era(names.partition("|")[0], english, kind, int(first), int(last))
        for names, english, kind, first, last in table("rules/dynasties")
        for name in names.split("|")
    }


@cache
def reigns() -> dict[str, list[Era]]:
    """By each folded name. Some names were used by several dynasties."""
    found: dict[str, list[Era]] = {}
    for names, english, dynasty, first, last, _ in table("rules/reigns"):
        era = Era(names.partition("|")[0], english, "reign", int(first), int(last), dynasties()[fold(dynasty)].english)
        for name in names.split("|"):
            found.setdefault(fold(name), []).append(era)
    return found


def years(first: int, last: int) -> str:
    """1368–1644, 206 BCE–220 CE."""
    if first > 0:
        return str(first) if first == last else f"{first}–{last}"
    if last > 0:
        return f"{-first} BCE–{last} CE"
    return f"{'c. ' * (first < LEGENDARY)}{-first}{f'–{-last}' * (first != last)} BCE"


class _Patterns(NamedTuple):
    reign: re.Pattern[str]
    dynasty: re.Pattern[str]
    run: re.Pattern[str]
    """Of one dynasty or several."""
    usual_reigns: frozenset[str]
    """Names that mean a reign even where nothing beside them says so."""


@cache
def _patterns() -> _Patterns:
    dynasty = f"(?:{any_of(dynasties())})"
    reign = re.compile(
        rf"(?:大?(?P<dynasty>{dynasty})(?:王朝|[朝代初末])?的?(?:.[宗祖帝])?)?(?P<name>{any_of(reigns())}|民国)"
        rf"(?:(?P<year>元|{_SMALL})年|(?P<cycle>{any_of(CYCLE)})年?|(?P<emperor>皇?帝|爷)"
        rf"|(?P<part>{_SPANNING}|[初末][年期]|[中晚后]期)|(?P<during>年间|时期|年制|朝(?![阳向鲜])))?"
    )
    one = re.compile(rf"([盛晚初中](?=唐)|晚(?=[明清])|大(?=[唐宋明清]))?(?!周末)({dynasty})(王朝|[朝代])?({_PART})?")
    plain = re.sub(r"\((?!\?)", "(?:", one.pattern)
    run = re.compile(rf"(?P<run>{plain}(?:[、和与及至]?{plain})*)(?P<ending>[两二三四五][朝代]|时[期代]?|年间|之际)?")
    usual = frozenset(fold(name) for name, *_, alone in table("rules/reigns") if alone == "yes")
    return _Patterns(reign, one, run, usual)


def _stands(text: str, start: int, end: int) -> bool:
    """Not so 明代 in 说明代表. A whole text needs no segmenter."""
    return (start, end) == (0, len(text)) or language("zh").boundary_test(text)(start, end)


def _reign(text: str, found: re.Match[str]) -> Period | None:
    named = dynasties().get(found["dynasty"])
    start, end = found.span()
    if found["name"] == "民国":
        if not found["year"]:
            return None
        era, start = dynasties()["民国"], found.start("name")
        if text.endswith(("中华", "中華"), 0, start):
            start -= 2
    else:
        options = reigns()[found["name"]]
        fitting = [era for era in options if named and named.first - 30 <= era.first <= named.last + 5]
        era = (fitting or options)[0]
        if not fitting:
            named, start = None, found.start("name")
    usual = bool(named) or found["name"] in _patterns().usual_reigns or era.kind != "reign"
    title = f"{era.english} reign" if era.kind == "reign" else "Republic of China"
    if found["year"] or found["cycle"]:
        count = (
            calendar_number(found["year"]) if found["year"] else (CYCLE.index(found["cycle"]) + 4 - era.first) % 60 + 1
        )
        # The Republic's count goes on in Taiwan. 绍兴3年 is more likely the city, for three years.
        if not 0 < count <= (era.last - era.first + 1 if era.kind == "reign" else 150):
            return None
        if not usual and ((found["year"] or "").isdecimal() or text[end : end + 1] in ("来", "级", "内")):
            return None
        year = era.first + count - 1
        return Period(start, end, (era,), f"{ordinal(count)} year of the {title}", year, year, year)
    if not (usual or found["during"] or found["part"] or found["emperor"]):
        return None
    if found.end("name") == end and not _stands(text, start, end):
        return None
    if found["emperor"]:
        title = f"{era.english} Emperor"
    return Period(start, end, (era,), f"{_part(found['part'])}{title}", era.first, era.last)


def _part(words: str | None) -> str:
    if words and re.fullmatch(_SPANNING, words):
        return "mid-to-late " if words[1] in "晚后末" else "early-to-mid "
    return _PARTS.get(words[0], "") if words else ""


def _dynasties(text: str, found: re.Match[str]) -> Period | None:
    parts = list(_patterns().dynasty.finditer(found.string, *found.span("run")))
    eras = [dynasties()[part[2]] for part in parts]
    for n, (earlier, later) in enumerate(pairwise(eras), 1):
        joined = parts[n - 1].end(2) == parts[n].start(2) and not found["ending"]
        apart = later.first - earlier.last > _NEIGHBOURS and earlier.name + later.name != "汉唐"
        if later.first <= earlier.first or (joined and apart):
            parts, eras = parts[:n], eras[:n]
            break
    ending = found["ending"] if parts[-1].end() == found.end("run") else None
    start, end, only = parts[0].start(), found.end() if ending else parts[-1].end(), parts[0]
    if len(parts) == 1 and not only[3]:
        dated = only[1] or only[4] or ending or _SINCE.fullmatch(found.string[max(start - 1, 0) : end + 1])
        if only[2] in _EVERYDAY or (len(only[2]) == 1 and not dated):
            return None
        # 春秋两季, 五代传人, 中日韩三国.
        if only[2] in ("春秋", "三国", "五代") and not (only[4] or (ending or "").startswith("时")):
            return None
    if text[start - 1 : start].isdecimal() or not _stands(text, start, end):
        return None
    names = [f"{_part(part[1] or part[4])}{era.english}" for part, era in zip(parts, eras, strict=True)]
    kind = "periods" if any(era.kind != "dynasty" for era in eras) else "dynasties"
    english = f"{', '.join(names[:-1])} and {names[-1]} {kind}" if len(eras) > 1 else f"{names[0]} {eras[0].kind}"
    return Period(start, end, tuple(eras), english, eras[0].first, max(era.last for era in eras))


def _scan(text: str, pattern: re.Pattern[str], read: Callable[[str, re.Match[str]], Period | None]) -> Iterator[Period]:
    folded, at = fold(text), 0
    while found := pattern.search(folded, at):
        period = read(text, found)
        at = period.end if period else found.start() + 1
        if period:
            yield period


def reign_periods(text: str) -> list[Period]:
    return list(_scan(text, _patterns().reign, _reign))


def periods(text: str) -> list[Period]:
    """In reading order. A dynasty named before its reign, as in 清乾隆年间, is part of that one mention."""
    found = reign_periods(text)
    others = _scan(text, _patterns().run, _dynasties)
    return sorted(found + [p for p in others if not any(p.start < r.end and r.start < p.end for r in found)])
