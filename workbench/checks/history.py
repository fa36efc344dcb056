"""Dynasties and reigns: their names, their dates, and the years that are counted by them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from workbench.checks import reading
from workbench.checks.figure import CENTURY, Figure, Handled, Weight
from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.content import Span
from workbench.text import eras
from workbench.text.eras import Era, Period
from workbench.text.folding import any_of, fold
from workbench.text.quantities import quantities
from workbench.text.quantity import Sort
from workbench.text.tables import table

NAME = Rule("dynasty-name", Severity.ERROR, "A dynasty or a reign has become another, or is left out.")
DATES = Rule("dynasty-dates", Severity.ERROR, "The dates given for a dynasty or a reign are not its own.")
YEAR = Rule("reign-year", Severity.ERROR, "A year of a reign is converted wrongly: 乾隆十五年 is 1750.")

_BC, _AD = r"B\.? ?C\.?(?:E\b\.?)?", r"(?:A\.? ?D\.?|C\.?E\.?)"
_YEARS = (
    rf"(?:c\. ?|ca\. ?|circa |about |r\. ?|reigned |from )?(?:{_AD} ?)?"
    rf"(?P<years>(?P<first>\d{{1,4}}) ?(?:(?P<early>{_BC})|{_AD})? ?(?:[-–—~－]+|to) ?(?:c\. ?)?(?:{_AD} ?)?"
    rf"(?P<last>\d{{1,4}})(?![\d,]\d)(?: ?(?:(?P<late>{_BC})|{_AD}))?)"
)
_TITLE = r"(?i:dynast(?:y|ies)|periods?|eras?|reigns?|times|emperor|empire)"
_DATED = re.compile(rf"(?:[ -]{_TITLE})?(?:'s reign)?(?P<noun> [a-z]+)?(?: ?[(（\[]|, (?:which \w+ )?){_YEARS}")
_JOINS = re.compile(r"(?: [Dd]ynasty)?(?:,? and |, | to | or |[-–/])(?:the )?(?:early |late )?")
_NAMES_ERA = re.compile(rf"(?: ?\([^()]*\))?(?:(?:,? and |, | to |[-–/])(?:the |early )*(?:[A-Z]\w+ ?)+)*[ -]?{_TITLE}")
_PART = re.compile(r"early|late|mid|high|emperor|empress|reign|king\b|poet|painter|scholar", re.IGNORECASE)
_IMPLIED = re.compile(
    r"[秦汉隋唐宋元明清](?=始皇|[太高世成][祖宗]|[文武景炀明]帝|[玄徽仁神真]宗|[诗词墓瓷]|城墙|三彩)"
    r"|(?<=[于自至])[秦汉隋唐宋元明清](?=[,.、;])"
)


class Mention(NamedTuple):
    start: int
    end: int
    eras: list[Era]
    """All that go by its name: there were two Jin dynasties."""
    sure: bool
    """That it is an era, and not a surname or a song."""


@cache
def _names() -> tuple[re.Pattern[str], dict[str, list[Era]]]:
    known: dict[str, list[Era]] = {}
    for era in dict.fromkeys([*eras.dynasties().values(), *(e for each in eras.reigns().values() for e in each)]):
        known.setdefault(era.english, []).append(era)
    known["Southern and Northern Dynasties"] = known["Northern and Southern Dynasties"]
    known["Republic of China"] = known["Republican"]
    for name in list(known):
        known.setdefault(name.replace(" Dynasties", " dynasties"), known[name])
        known.setdefault(re.sub(r"^(\w+)ern (?=[A-Z]\w+$)(?!Dyn)", r"\1 ", name), known[name])
    return re.compile(rf"\b(?:{any_of(known)})\b"), known


@cache
def _other_years() -> dict[str, list[list[int]]]:
    return {
        name: [[int(year) for year in cell.split()] for cell in cells] for name, *cells in table("checks/dynasty-years")
    }


def _mentions(text: str) -> list[Mention]:
    pattern, known = _names()
    return [Mention(*found.span(), known[found[0]], _is_sure(text, found)) for found in pattern.finditer(text)]


def _is_sure(text: str, name: re.Match[str]) -> bool:
    return (
        " " in name[0]
        or bool(_NAMES_ERA.match(text, name.end()))
        or (text.startswith(" ", name.end()) and _is_reign(text, name.end() + 1))
        or fold(text).endswith(("emperor ", "reign of ", "year of ", "early ", "late "), 0, name.start())
    )


def _is_reign(text: str, at: int) -> bool:
    """After a dynasty's name, as in "the Ming Hongwu reign"."""
    pattern, known = _names()
    found = pattern.match(text, at)
    return bool(found and known[found[0]][0].kind == "reign" and _NAMES_ERA.match(text, found.end()))


def _is_edge(year: int, era: Era, end: int) -> bool:
    """Histories differ by a year over whether an era begins with its founding or with its first new year."""
    own = (era.first, era.last)[end]
    others = _other_years().get(era.english, [[], []])[end] if era.kind != "reign" else []
    return any(abs(year - each) <= (60 if each < eras.LEGENDARY else 1) for each in (own, *others))


def _range(found: re.Match[str]) -> tuple[int, int]:
    first, last = int(found["first"]), int(found["last"])
    if found["late"] or found["early"]:
        return -first, -last if found["late"] else last
    return first, last + first // 100 * 100 if last < 100 < first and len(found["last"]) == 2 else last


def _dates(texts: Texts, periods: list[Period], mentions: list[Mention], taken: list[Span]) -> Iterator[Finding]:
    source, target = texts[:2]
    for n, mention in enumerate(mentions):
        if not (found := _DATED.match(target, mention.end)):
            continue
        if not mention.sure and not any(era in mention.eras for period in periods for era in period.eras):
            continue
        if all(re.search(rf"(?<!\d){found[end]}(?!\d)", fold(source)) for end in ("first", "last")):
            continue
        taken.append(found.span("years"))
        run = [mention]
        while n and _JOINS.fullmatch(target, mentions[n - 1].end, mentions[n].start):
            run.insert(0, mentions[n := n - 1])
        first, last = _range(found)
        # The dates after "the Kangxi reign of the Qing dynasty" may be the reign's.
        near = [e for m in mentions if 0 <= mention.start - m.end < 40 for e in m.eras if e.kind == "reign"]
        own = [era for era in mention.eras if any(era in period.eras for period in periods)] or mention.eras
        opens = any(_is_edge(first, era, 0) for era in [*(e for m in run[:-1] for e in m.eras), *own, *near])
        closes = any(_is_edge(last, era, 1) for era in [*own, *near])
        era, earliest = own[0], min([own[0].first, *(m.eras[0].first for m in run[:-1])])
        if era.kind == "reign":
            # An emperor's own life.
            part = not re.search(r"(?i)reign|\br\.|period|era\b", target) and 0 <= era.first - first < 70
            part = part and 0 <= last - era.last < 65
        else:
            part = earliest - 1 <= first < last <= era.last + 1 and last - first < 100
            part = part and bool(found["noun"] or _PART.search(target, max(run[0].start - 50, 0), found.end() + 12))
        if not (opens and closes) and not part:
            right = eras.years(earliest, era.last)
            name = target[run[0].start : mention.end]
            yield DATES(f"The dates of the {name} are {right}, not {found['years']}.", None, found.span("years"), right)


def _is_named(era: Era, mention: Mention) -> bool:
    """The Song will do for the Northern Song, and the reverse."""
    return any(
        era.english == other.english or f" {era.english}" in other.english or f" {other.english}" in era.english
        for other in mention.eras
    )


def _is_adjective(text: str, mention: Mention) -> bool:
    """As in "a Tang poet" or "under the Ming"."""
    article = text.endswith(("the ", "The ", "a ", "A "), 0, mention.start)
    return article and not re.match(" (?:[A-Z]|people|family|ethnic)", text[mention.end :])


def _anachronisms(texts: Texts, period: Period, taken: list[Span]) -> Iterator[Finding]:
    """Years and centuries that the translator has added to the only date of the source."""
    if not re.search(r"\d|世纪|[〇零一二三四五六七八九]{4}年", fold(texts.source)) and period.first > 0:
        for figure in reading.figures(texts.target, texts.pair.target, taken):
            value = int(figure.value)
            first, last = (100 * value - 100, 100 * value) if figure.kind == CENTURY else (value, value)
            dated = figure.kind == CENTURY or (figure.kind == Sort.YEAR and not figure.hedge)
            if dated and figure.weight and (last < period.first - 5 or period.last + 5 < first):
                message = f"{texts.target[slice(*figure.span)]} is outside the {period.english}, "
                message += f"{eras.years(period.first, period.last)}."
                yield DATES(message, period[:2], figure.span, None, Severity.WARNING)


def _wrong_names(texts: Texts, periods: list[Period], mentions: list[Mention]) -> Iterator[Finding]:
    source, target = texts[:2]
    wanted = [(period, era) for period in periods for era in period.eras]
    by_name = _names()[1]
    wanted += [(period, by_name[era.dynasty][0]) for period, era in wanted if era.dynasty]
    folded = fold(source)
    for found in _IMPLIED.finditer(folded):
        era = eras.dynasties()[found[0]]
        wanted.append((Period(*found.span(), (), "", era.first, era.last), era))
    strangers = [
        mention
        for mention in mentions
        if (mention.sure or _is_adjective(target, mention))
        and not any(_is_named(era, mention) for _, era in wanted)
        and not any(fold(era.name) in folded for era in mention.eras)
    ]
    for period, era in wanted:
        if any(_is_named(era, mention) for mention in mentions):
            continue
        written, span = source[period.start : period.end], (period.start, period.end)
        if other := next((m for m in strangers if (m.eras[0].kind == "reign") == (era.kind == "reign")), None):
            strangers.remove(other)
            named = "in " * bool(period.eras and era not in period.eras) + f"the {era.english} {era.kind}"
            message = f"{written} is {named}, not the {target[slice(*other[:2])]}."
            end, fix = other.end, era.english
            if dates := _DATED.match(target, other.end):
                end = dates.end("years")
                fix += target[other.end : dates.start("years")] + eras.years(era.first, era.last)
            yield NAME(message, span, (other.start, end), fix, None if other.sure else Severity.WARNING)
        elif era in period.eras and period.year is None and not mentions and not _is_dated(target):
            yield NAME(
                f"{written} (the {period.english}) is not in the translation.", span, None, None, Severity.WARNING
            )


def _is_dated(target: str) -> bool:
    return bool(re.search(r"(?i)\d{3}|centur|dynast|republic|ancient|imperial|years", target))


def _reign_year(texts: Texts, period: Period, others: set[int], handled: Handled) -> Finding | None:
    source, target = texts[:2]
    year, span = period.year or 0, (period.start, period.end)
    written, count = source[period.start : period.end], year - period.eras[0].first + 1
    there = [q for q in quantities(target, texts.pair.target) if not any(a <= q.start < b for a, b in handled.target)]
    own = {quantity.value for quantity in quantities(source, texts.pair.source)} | others
    years = [
        q
        for q in there
        if q.sort in (Sort.YEAR, Sort.NUMBER) and min(100, abs(year) - 1) < q.value < 2100 and not q.value % 1
    ]
    handled.figures.append(Figure(*span, Sort.ORDINAL, Decimal(count), whole=span))
    said = eras.years(year, year)
    if any(q.value == abs(year) and (year > 0 or re.search(_BC, target)) for q in years):
        handled.figures.append(Figure(*span, Sort.YEAR, Decimal(abs(year)), Weight.SILENT, whole=span))
        return None
    for quantity in years:
        if quantity.value not in own and (quantity.sort is Sort.YEAR or year < 1000):
            handled.target.append(quantity[:2])
            return YEAR(f"{written} is {said}, not {quantity.value}.", span, quantity[:2], said if year > 0 else None)
    counted = count == 1 or any(q.value == count for q in there)
    literal = counted and (period.eras[0].english[:8] in target or texts.codes[1] != "en")
    severity = Severity.HINT if literal else Severity.WARNING
    return YEAR(f"{written} is {said}, which the translation does not say.", span, severity=severity)


def check(texts: Texts, handled: Handled) -> Iterator[Finding]:
    if texts.codes == ("en", "zh"):
        yield from _into_chinese(texts, handled)
    if texts.codes[0] != "zh":
        return
    periods = eras.periods(texts.source)
    handled.source.extend(period[:2] for period in periods)
    if texts.codes[1] == "en":
        mentions = _mentions(texts.target)
        yield from _wrong_names(texts, periods, mentions)
        yield from _dates(texts, periods, mentions, handled.target)
        if len(periods) == 1 and periods[0].year is None:
            yield from _anachronisms(texts, periods[0], handled.target)
    years = {period.year for period in periods if period.year}
    for period in periods:
        if period.year and (finding := _reign_year(texts, period, years, handled)):
            yield finding


def _into_chinese(texts: Texts, handled: Handled) -> Iterator[Finding]:
    """A Chinese reader needs no dates for a dynasty, and knows a year by its reign."""
    source, target = texts[:2]
    mentions, periods = [m for m in _mentions(source) if m.sure], eras.periods(target)
    for mention in mentions:
        if (found := _DATED.match(source, mention.end)) and found["first"] not in target:
            handled.source.append(found.span("years"))
        if not any(fold(era.name[-1]) in fold(target) for era in mention.eras):
            for period in periods:
                if not any(_is_named(era, other) for era in period.eras for other in mentions):
                    written = target[period.start : period.end]
                    message = f"The {source[slice(*mention[:2])]} is {mention.eras[0].name}, not {written}."
                    if (period.eras[0].kind == "reign") == (mention.eras[0].kind == "reign"):
                        yield NAME(message, mention[:2], period[:2])
    for period in periods:
        if period.year and (at := source.find(str(period.year))) >= 0 and str(period.year) not in target:
            handled.source.append((at, at + len(str(period.year))))
            handled.target.append(period[:2])
