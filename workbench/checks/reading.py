"""Every figure in a text, with its unit, its hedge, and the other ways in which it may be said."""

import re
from decimal import Decimal
from itertools import pairwise

from workbench.checks import phrases_chinese, phrases_english
from workbench.checks.figure import Figure, Weight
from workbench.checks.units import rate_of, traditional, unit_of
from workbench.content import Span
from workbench.text.folding import fold
from workbench.text.languages import Language
from workbench.text.measures import measures
from workbench.text.quantities import quantities
from workbench.text.quantity import Quantity, Sort

_PHRASES = {"zh": phrases_chinese, "en": phrases_english}
_BEFORE = re.compile(
    r"(?:(?P<under>\b(?:no|not|not be|not to) (?:more than|exceed(?:ing)?|over)|(?:less|fewer|shorter|younger) than"
    r"|under|below|nearly|almost|close to"
    r"|[不未没]有?(?:超过|多于|高于|到|足|满)|(?<!不)[低少]于|(?<![最附])近|knapp|fast)"
    r"|(?P<over>\b(?:no|not|not be) (?:less|fewer) than|(?:more|taller|older) than|over|above|exceed(?:s|ed|ing)?"
    r"|at least|upwards of"
    r"|in excess of|超过?|逾|不[少低]于|至少|突破|[多高]于|über|mehr als)"
    r"|(?P<about>about|around|some|roughly|approximately|approx\.|estimated|circa|~|约[为有合]?|大概|rund|etwa))"
    r"了? ?(?:an? |us ?|rmb ?|人民币|百分之)?[$£€¥]?$"
)
_LIMIT = r"(?:周岁|.)?(?:\(不?含\)|及)?以"
_AFTER = re.compile(
    rf"(?P<over>[多余+]|{_LIMIT}上|[ -](?:odd|plus|or more|(?:and|or) (?:older|taller))\b)"
    rf"|(?P<under>{_LIMIT}下| (?:and|or) (?:less|fewer|younger|shorter)\b)|(?P<about>.?(?:左右|上下)|来| or so\b)"
)
_AND_A_HALF = re.compile(r"[间个岁里米斤圈层站碗元]半")
_GRADE = re.compile(r"(?<![a-z])a{2,5}(?![a-z])(?=( ?级|[ -](?:level|rated|grade))?)")
_BELOW = re.compile(r"(?:零下|公元前约?|西元前|(?<=[至到—~-])前|minus |negative |(?<![\w%)])[-−]) ?$")
_BELOW_AFTER = re.compile(
    r"(?: ?(?:-|to|and) ?(?:the )?\d+\w*(?: century)?)?,? ?(?:b\.? ?c\b|bce\b|v\. ?chr)"
    r"|.{0,18} below"
)
_RANGE = re.compile(r" ?(?:[-—~至到或、]|to|and|or) ?")
_DIGIT_GROUPS = re.compile(r"(?<![\d.,])\d{1,12}(?:(?:[ :/.,·-]|, (?=\d{3}\b))\d{1,12}){0,5}")
_SIGN = re.compile(r" ?(?:%|per ?cent)(?: off| discount)?|[折月日号年]")
_OFF = re.compile(r"(?:discount of|save|savings? of|(?:discounted|reduced|cut) by)(?: up to)? $")
_PAID = re.compile(r" ?(?:%|per ?cent) of (?:\w+ ){0,3}(?:price|fare|fee|rate)")
_WEEK = re.compile("(?:周|星期|礼拜)$")


def _plain(quantity: Quantity, folded: str) -> Figure:
    start, end, kind, value = quantity[:4]
    written = folded[start:end]
    spelled = not any(map(str.isdecimal, written))
    light = kind in (Sort.NUMBER, Sort.ORDINAL) and value <= (12 if spelled else 1) and not value % 1
    weight = Weight.LIGHT if light else Weight.FIRM
    if light and spelled and value <= 1 and kind is Sort.NUMBER:
        weight = Weight.SILENT
    also: tuple[Decimal | int, ...] = ()
    if kind is Sort.PERCENT and _OFF.search(folded, max(start - 24, 0), start):
        kind = Sort.DISCOUNT
    if kind is Sort.PERCENT and _PAID.match(folded, end):
        return Figure(start, end, Sort.DISCOUNT, 100 - value, weight, (value,))
    if not spelled and folded.endswith("covid-", 0, start):
        weight = Weight.SILENT
    if kind is Sort.FRACTION:
        value *= 100
    elif folded.startswith(("折", " 折"), end):
        also = (100 - value,)
    elif kind is Sort.TIME:
        hour, minute = divmod(value, 60)
        also = (hour, hour % 12, 100 * hour + minute, hour + minute / 100, hour % 12 + minute / 100)
    elif kind is Sort.YEAR:
        also = (value % 100,)
    elif 50 < value < 150 and folded.startswith(("年", "学年", " 年"), end):
        # Taiwan counts its years from 1912.
        also = (value + 1911,)
    elif _AND_A_HALF.match(folded, end):
        also = (value + Decimal("0.5"),)
    elif folded.startswith("‰", end):
        kind, value, also = Sort.PERCENT, value / 10, (value,)
    return Figure(start, end, kind, value, weight, also, quantity=quantity)


def _digits(folded: str, figures: list[Figure]) -> list[Figure]:
    """A telephone number, a score or a date may be grouped differently on the other side."""
    found = []
    for run in _DIGIT_GROUPS.finditer(folded):
        inside = [figure for figure in figures if figure.within([run.span()])]
        if len(inside) == 1 and " " not in run[0] and inside[0].start <= run.start() and run.end() <= inside[0].end:
            continue
        parts = re.findall(r"\d+", run[0])
        joined = int("".join(parts))
        for figure in inside:
            figure.also += (joined,)
        if len(inside) < 2 or re.search("[/:]", run[0]):
            found.append(Figure(*run.span(), Sort.NUMBER, Decimal(joined), Weight.SILENT, tuple(map(int, parts))))
        if (share := re.fullmatch(r"(\d)/(\d\d?)", run[0])) and 0 < int(share[1]) < int(share[2]):
            found.append(
                Figure(*run.span(), Sort.FRACTION, Decimal(100) * int(share[1]) / int(share[2]), Weight.SILENT)
            )
            for figure in inside:
                figure.weight = Weight.SILENT
    return found


def _describe(figure: Figure, folded: str, code: str) -> None:
    start, end = figure.whole = figure.span
    if not figure.power and (sign := _SIGN.match(folded, end)):
        figure.whole = start, sign.end()
    if figure.kind == Sort.WEEKDAY and (week := _WEEK.search(folded, max(start - 2, 0), start)):
        figure.whole = week.start(), end
    # Both readers take the 2000 of "2000 years" for a year.
    if not figure.unit and (figure.kind == Sort.NUMBER or (figure.kind == Sort.YEAR and code != "zh")):
        figure.unit, whole = unit_of(folded, figure.span, code)
        if figure.unit:
            figure.kind, figure.whole = Sort.NUMBER, whole
            if figure.unit.measures != "time" and figure.quantity:
                figure.weight = max(figure.weight, Weight.FIRM if folded[start].isdecimal() else Weight.LIGHT)
    if code == "en" and re.match(r"m\b", folded[end : end + 2]):
        # 2m is two metres, or two million.
        figure.also, figure.unit = (*figure.also, figure.value.scaleb(6)), None
    hedge = _BEFORE.search(folded, max(start - 20, 0), start) or _AFTER.match(folded, end)
    hedge = hedge or _AFTER.match(folded, figure.whole[1])
    inner = "over" * ("多" in folded[start:end] or "余" in folded[start:end])
    # 近十年来 is the last ten years, not nearly ten.
    inner = inner or "about" * folded.startswith("年来", end)
    figure.hedge = inner or (hedge and hedge.lastgroup) or figure.hedge
    below = _BELOW.search(folded, max(start - 10, 0), start) or _BELOW_AFTER.match(folded, end)
    figure.negative = bool(below)


def _with_measures(text: str, figures: list[Figure]) -> None:
    for measure in measures(text):
        for figure in figures:
            if figure.within([measure.figure]):
                if figure.end == measure.end:
                    # The 两 of 十万两 was read as a numeral.
                    figure.value = phrases_chinese.number(fold(text[slice(*measure.figure)]))
                figure.unit, figure.whole = traditional(measure.unit), (figure.start, measure.end)
                figure.weight = Weight.SILENT if measure.figurative else max(figure.weight, Weight.LIGHT)


def figures(text: str, language: Language, taken: list[Span]) -> list[Figure]:
    """In reading order, without those in the spans that other checks have taken."""
    folded, own = fold(text), _PHRASES.get(language.code)
    found = list(own.phrases(folded)) if own else []
    spans = [figure.span for figure in found]
    found += [figure for each in quantities(text, language) if not (figure := _plain(each, folded)).within(spans)]
    # "A third" is read as an ordinal, and may be a share.
    spans += [figure.span for figure in found if figure.kind != Sort.ORDINAL or language.code == "zh"]
    found += _digits(folded, found)
    # A sight graded AAAAA is a 5A one.
    found += [Figure(*a.span(), Sort.NUMBER, Decimal(len(a[0])), Weight(bool(a[1]))) for a in _GRADE.finditer(folded)]
    found += [figure for figure in (own.loose(folded) if own else ()) if not figure.within(spans)]
    found = sorted((figure for figure in found if not figure.within(taken)), key=lambda figure: figure.span)
    for figure in found:
        _describe(figure, folded, language.code)
    if language.code == "zh":
        _with_measures(text, found)
    for figure in found:
        figure.rate = figure.unit and rate_of(folded, figure.whole, language.code)
    for low, high in pairwise(found):
        if _RANGE.fullmatch(folded, low.end, max(high.start, low.end)):
            if low.kind == high.kind == Sort.NUMBER:
                low.unit, high.unit = low.unit or high.unit, high.unit or low.unit
                # "From 4.8 to 4.7 million", "seven or eight hundred".
                if power := (high.power or 2 * folded.endswith("hundred", 0, high.end)) * (not low.power):
                    low.also += (low.value.scaleb(power),)
            elif low.kind == Sort.NUMBER and low.value < high.value and not high.quantity:
                # "Two to three decades", 3至5倍.
                low.weight = Weight.SILENT
        if low.negative and _RANGE.fullmatch(folded[low.whole[1] : high.start]) and high.value < low.value:
            high.negative = True
    return found
