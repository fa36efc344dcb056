"""Figures, dates, units and codes, which are carried over by rule."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.drafts.statistical import set_phrases
from workbench.drafts.statistical.measures import lone_units, measured, unit_at
from workbench.drafts.statistical.set_phrases import led
from workbench.text.english import ordinal_suffix
from workbench.text.folding import fold
from workbench.text.languages import Language
from workbench.text.measures import measures
from workbench.text.notation import Notation, notation
from workbench.text.numerals import loose_value_of
from workbench.text.quantities import quantities, rewritten
from workbench.text.quantity import Form, Quantity, Sort, in_digits

_DATED = (Sort.YEAR, Sort.MONTH, Sort.DAY)
_WITHIN_DATE = re.compile(r" ?[年月,./-]? ?(?:of )?")
_ADDRESS = r"(?:https?://|www\.)[!#-'*-;=?-Z_a-z~]*[a-z0-9/]|(?<![a-z0-9._+-])[a-z0-9._+-]+@[a-z0-9.-]*[a-z]"
_DIGITS = (
    r"(?<!\d)(?<!\d[.,])(?:\d+(?:[:/]\d+)+|\d+(?:\.\d+){2,}(?<!\.\d{3})(?!\d)|(?:0\d+|\d+-\d+)(?:-\d+)+"
    r"|\d+-\d+(?![.,]?\d| ?(?:[%万亿千百]|[mb]illi|per ?cent|prozent)))"
)
"""Scores, versions, telephone numbers and plain ranges."""
_MINUS = re.compile(r"(?:(?<![%℃-])[-−]|零下)$")
_LATIN = "a-zà-öø-ž"
_CODE = re.compile(rf"{_ADDRESS}|\b[a-z]+\d[a-z\d]*|{_DIGITS}")
_CODE_IN_CHINESE = re.compile(rf"{_ADDRESS}|(?<!\d)\d*[{_LATIN}](?:[-.&'/]?[{_LATIN}\d])*|{_DIGITS}")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_SUFFIXES = {Sort.YEAR: "年", Sort.MONTH: "月份?", Sort.DAY: "[日号]", Sort.DISCOUNT: "折", Sort.NUMBER: "[多余]"}
_MODELS = {"en": "2.5 million", "de": "2,5 Millionen", "zh": "2.5万"}
"""Amounts in whose style others are written."""
_RANGE = re.compile(r"\d+-\d+")


class Carried(NamedTuple):
    start: int
    end: int
    renderings: tuple[str, ...]
    """The plainest first."""


def carried(text: str, source: Language, target: Language) -> Iterator[Carried]:
    """Of any that overlap, the earlier is to be preferred."""
    folded, found = fold(text), quantities(text, source)
    edges = {edge for span in source.word_spans(text) for edge in span}
    has_phrases = (source.code, target.code) == ("zh", "en")

    def widened(quantity: Quantity) -> int:
        """Over the 年 of 2019年, but not that of 2019年度."""
        suffix = re.compile(f" ?{_SUFFIXES.get(quantity.sort, '(?!)')}").match(folded, quantity.end)
        return (
            suffix.end()
            if suffix and (suffix.end() in edges or quantity.sort in (Sort.DAY, Sort.NUMBER))
            else quantity.end
        )

    def with_unit(start: int, end: int, written: tuple[str, ...]) -> Carried:
        unit = unit_at(folded, (start, end), source, target)
        return Carried(*unit[1], (measured(written[0], unit[0], target),)) if unit else Carried(start, end, written)

    if has_phrases:
        yield from map(Carried._make, set_phrases.times(text))
        yield from (with_unit(*each) for each in set_phrases.amounts(folded) if _stands(folded, *each[:2], edges))
    for date in _dates(folded, found):
        is_named = source.spaced and len(date) == 1
        if not is_named and (written := _date({part.sort: int(part.value) for part in date}, target)):
            yield Carried(date[0].start, widened(date[-1]), written)
    for time in found:
        if time.sort is Sort.TIME and (clock := _time(time, target)):
            yield Carried(time.start, time.end, clock)
    for code in (_CODE if source.spaced else _CODE_IN_CHINESE).finditer(folded):
        copied = Carried(*code.span(), (_narrow(text[code.start() : code.end()]),))
        yield with_unit(*copied) if _RANGE.fullmatch(code[0]) else copied
    for amount in found:
        if amount.form is Form.LUNAR or not (span := _amount(folded, amount, widened(amount), source, target)):
            continue
        if _FIGURE.match(folded, amount.start) or _counts(folded, amount, span, edges, source):
            minus = _MINUS.search(folded, max(span.start - 2, 0), span.start)
            if minus and (minus[0] == "零下" or not folded[: minus.start()][-1:].isalnum()):
                yield Carried(minus.start(), span.end, (f"-{span.renderings[0]}",))
            yield span
    if has_phrases:
        for each in measures(text):
            # The 万 of 万亩 is no quantity without its unit.
            if not each.figurative and each.end - each.start == 2 and folded[each.start] in "百千万":
                yield with_unit(*each.figure, (f"{int(loose_value_of(folded[each.start]) or 0):,}",))
        yield from map(Carried._make, lone_units(folded, target))
    for mark in re.finditer("——|……", text) if target.spaced else ():
        yield Carried(*mark.span(), (mark[0][0],))
    for figure in _FIGURE.finditer(folded):
        yield Carried(*figure.span(), (figure[0],))


def _stands(folded: str, start: int, end: int, edges: set[int]) -> bool:
    """Not so the 上万 of 加上万里长城, or the 数百 of 少数百姓."""
    return start in edges and not folded.startswith(("姓", "里长城"), end)


def _counts(folded: str, amount: Quantity, span: Carried, edges: set[int], source: Language) -> bool:
    """Of a number in words. The memories know the small ones, and a numeral that is part of a word counts nothing."""
    if source.spaced:
        return False
    has_unit = span.end > amount.end + folded.startswith(("多", "余"), amount.end)
    if has_unit and amount.sort in (Sort.NUMBER, Sort.DISCOUNT) and edges.issuperset(span[:2]):
        return True
    return (amount.value > 10 or amount.sort is Sort.PERCENT) and (amount.value >= 100 or amount.end in edges)


def _narrow(text: str) -> str:
    """Without full-width letters, but with its capitals."""
    return "".join(fold(c).upper() if c.isupper() else fold(c) for c in text)


def _dates(folded: str, found: Sequence[Quantity]) -> list[list[Quantity]]:
    dates: list[list[Quantity]] = []
    for part in found:
        if part.sort in _DATED and part.form is not Form.LUNAR and not folded.startswith("年代", part.end):
            last = dates[-1] if dates else []
            is_next = last and _WITHIN_DATE.fullmatch(folded, last[-1].end, part.start)
            if is_next and all(part.sort is not other.sort for other in last):
                last.append(part)
            else:
                dates.append([part])
    return dates


def _date(parts: dict[Sort, int], target: Language) -> tuple[str, ...]:
    year, month, day = (parts.get(sort) for sort in _DATED)
    if not target.spaced:
        return ("".join(f"{value}{mark}" for value, mark in zip((year, month, day), "年月日", strict=True) if value),)
    if not (names := notation(target.code, target.territory).months) or (year and day and not month):
        return ()
    name = month and names[month - 1]
    if target.code == "de":
        return (" ".join(str(part) for part in (day and f"{day}.", name, year) if part),)
    if day and not month:
        return led(_ordinal(day), "the", "on the")
    if not day:
        return led(" ".join(str(part) for part in (name, year) if part), "in", "of")
    if target.territory in (None, "US", "CA"):
        return led(f"{name} {day}" + (f", {year}" if year else ""), "on")
    return led(f"{day} {name}" + (f" {year}" if year else ""), "on")


def _ordinal(number: int) -> str:
    return f"{number}{ordinal_suffix(number)}"


def _time(time: Quantity, target: Language) -> tuple[str, ...]:
    hour, minute = divmod(int(time.value), 60)
    clock = f"{hour}:{minute:02}"
    return led(clock, "at") if target.code == "en" else (f"{clock} Uhr" if target.code == "de" else clock,)


def _number(folded: str, amount: Quantity, source: Language, target: Language) -> str | None:
    was, own = folded[amount.start : amount.end], notation(target.code, target.territory)
    if _FIGURE.fullmatch(was) and not amount.power:
        if was.isdecimal() and (len(was) < 5 or was[0] == "0" or not own.groups or amount.value >= 10**7):
            return was
        is_known = source.code in _MODELS and target.code in _MODELS
        return (
            in_digits(amount.value, own.groups[:1] * (not was.isdecimal() or len(was) > 4), own.point or ".")
            if is_known
            else was
        )
    if not (style := _MODELS.get(target.code)):
        return in_digits(amount.value)
    return rewritten(style, quantities(style, target)[0], amount._replace(sort=Sort.NUMBER), target)


def _amount(folded: str, amount: Quantity, end: int, source: Language, target: Language) -> Carried | None:
    start, own = amount.start, notation(target.code, target.territory)
    if amount.sort in (Sort.FRACTION, Sort.WEEKDAY, Sort.TIME):
        return None
    if amount.sort is Sort.DISCOUNT:
        return Carried(start, end, (f"{amount.value.normalize():f}% off",)) if target.code == "en" else None
    if amount.sort in (Sort.ORDINAL, Sort.DAY):
        return _rank(folded, amount, own, target)
    if (number := _number(folded, amount, source, target)) is None:
        return None
    if amount.sort is Sort.PERCENT:
        sign = re.compile(f" ?(?:厘|{notation(source.code, source.territory).percent})").match(folded, end)
        start, end = start - 3 * folded.endswith("百分之", 0, start), sign.end() if sign else end
        if not sign and start == amount.start and folded[end - 1] != "成":
            return Carried(start, end, (number,))
        return Carried(
            start,
            end,
            led(f"{number}%", "by") if target.code == "en" else (f"{number}{' ' * (target.code == 'de')}%",),
        )
    unit = unit_at(folded, (start, amount.end), source, target)
    if target.code != "en" or source.code != "zh":
        return (
            Carried(*unit[1], (measured(number, unit[0], target),)) if unit else Carried(start, amount.end, (number,))
        )
    written = [number]
    if amount.value < 10 and number.isdecimal() and len(number) == 1:
        written.append(own.cardinals[int(number)])
    if unit:
        # With a unit, four digits are no year.
        number = f"{int(number):,}" if number.isdecimal() and len(number) == 4 else number
        written, (start, end) = [measured(number, unit[0], target)], unit[1]
    if re.search("[多余]", folded[start:end]):
        written = [f"{more} {each}" for more in ("more than", "over") for each in written]
    return Carried(start, end, tuple(written))


def _rank(folded: str, amount: Quantity, own: Notation, target: Language) -> Carried:
    number, is_marked = int(amount.value), folded.endswith("第", 0, amount.start)
    if target.code == "en":
        ranks = [*([own.ordinals[number]] if 0 < number < 10 else []), _ordinal(number)]
        written = (*ranks, *(f"the {rank}" for rank in ranks), str(number))
    else:
        written = (f"{number}." if target.code == "de" else str(number) if target.spaced else f"第{number}",)
    return Carried(amount.start - is_marked, amount.end, written)
