"""Figures, dates, units and codes, which are carried over by rule."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.checks.units import traditional, unit_of
from workbench.text.folding import fold
from workbench.text.languages import Language
from workbench.text.measures import traditional_units
from workbench.text.notation import Notation, notation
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
_SYMBOLS = {"dollars": "$", "Hong Kong dollars": "HK$", "euros": "€", "pounds sterling": "£"}


class Carried(NamedTuple):
    start: int
    end: int
    renderings: tuple[str, ...]
    """The plainest first."""


def carried(text: str, source: Language, target: Language) -> Iterator[Carried]:
    """Of any that overlap, the earlier is to be preferred."""
    folded, found = fold(text), quantities(text, source)
    edges = {edge for span in source.word_spans(text) for edge in span} if found else set()

    def widened(quantity: Quantity) -> int:
        """Over the 年 of 2019年, but not that of 2019年度."""
        suffix = re.compile(f" ?{_SUFFIXES.get(quantity.sort, '(?!)')}").match(folded, quantity.end)
        return (
            suffix.end()
            if suffix and (suffix.end() in edges or quantity.sort in (Sort.DAY, Sort.NUMBER))
            else quantity.end
        )

    for date in _dates(folded, found):
        is_named = source.spaced and len(date) == 1
        if not is_named and (written := _date({part.sort: int(part.value) for part in date}, target)):
            yield Carried(date[0].start, widened(date[-1]), written)
    if (source.code, target.code) == ("zh", "en"):
        for decade in re.finditer(r"(?<!\d)(\d\d)?(\d0) ?年代", folded):
            yield Carried(*decade.span(), _led(f"{decade[1] or ''}{decade[2]}s", "the", "in the"))
    for time in found:
        if time.sort is Sort.TIME and (clock := _time(time, target)):
            yield Carried(time.start, time.end, clock)
    for code in (_CODE if source.spaced else _CODE_IN_CHINESE).finditer(folded):
        yield Carried(*code.span(), (_narrow(text[code.start() : code.end()]),))
    for amount in found:
        written_as = folded[amount.start : amount.end]
        is_small = amount.value <= 10 and amount.sort is not Sort.PERCENT
        is_spelled = not _FIGURE.match(written_as)
        # The memories know small numbers in words, and a numeral that is part of a word counts nothing.
        if is_spelled and (source.spaced or is_small or (amount.value < 100 and amount.end not in edges)):
            continue
        if amount.form is not Form.LUNAR and (span := _amount(folded, amount, widened(amount), source, target)):
            minus = _MINUS.search(folded, max(span.start - 2, 0), span.start)
            if minus and (minus[0] == "零下" or not folded[: minus.start()][-1:].isalnum()):
                yield Carried(minus.start(), span.end, (f"-{span.renderings[0]}",))
            yield span
    for mark in re.finditer("——|……", text) if target.spaced else ():
        yield Carried(*mark.span(), (mark[0][0],))
    for figure in _FIGURE.finditer(folded):
        yield Carried(*figure.span(), (figure[0],))


def _narrow(text: str) -> str:
    """Without full-width letters, but with its capitals."""
    return "".join(fold(c).upper() if c.isupper() else fold(c) for c in text)


def _led(text: str, *leads: str) -> tuple[str, ...]:
    return text, *(f"{lead} {text}" for lead in leads)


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
        return _led(_ordinal(day), "the", "on the")
    if not day:
        return _led(" ".join(str(part) for part in (name, year) if part), "in", "of")
    if target.territory in (None, "US", "CA"):
        return _led(f"{name} {day}" + (f", {year}" if year else ""), "on")
    return _led(f"{day} {name}" + (f" {year}" if year else ""), "on")


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _time(time: Quantity, target: Language) -> tuple[str, ...]:
    hour, minute = divmod(int(time.value), 60)
    clock = f"{hour}:{minute:02}"
    return _led(clock, "at") if target.code == "en" else (f"{clock} Uhr" if target.code == "de" else clock,)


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
            _led(f"{number}%", "by") if target.code == "en" else (f"{number}{' ' * (target.code == 'de')}%",),
        )
    if target.code != "en" or source.code != "zh":
        return Carried(start, amount.end, (number,))
    written = [number]
    if amount.value < 10 and number.isdecimal() and len(number) == 1:
        written.append(own.cardinals[int(number)])
    unit, span = unit_of(folded, (start, amount.end), "zh")
    if not unit and (traditional_unit := traditional_units().get(folded[end : end + 1])):
        unit, span = traditional(traditional_unit), (start, end + 1)
    # Spans of time are left to the memories, which know a 3-day tour from one of 3 days.
    if unit and unit.measures != "time" and span[1] in _unit_ends(folded, span[1], source):
        name = unit.name.removesuffix("s") if amount.value == 1 else unit.name
        name = name.replace("metre", "meter").replace("litre", "liter") if target.territory == "US" else name
        symbol = _SYMBOLS.get(unit.name)
        written = [f"{symbol}{number}" if symbol else f"{number}{' ' * (name[0] != '°')}{name}"]
        start, end = span
    if re.search("[多余]", folded[start:end]):
        written = [f"{more} {each}" for more in ("more than", "over") for each in written]
    return Carried(start, end, tuple(written))


def _unit_ends(folded: str, end: int, source: Language) -> list[int]:
    """Where the words around a unit end: the 米 of 3米粉 is none."""
    start = max(end - 6, 0)
    return [start + last for _, last in source.word_spans(folded[start : end + 4])]


def _rank(folded: str, amount: Quantity, own: Notation, target: Language) -> Carried:
    number, is_marked = int(amount.value), folded.endswith("第", 0, amount.start)
    if target.code == "en":
        ranks = [*([own.ordinals[number]] if 0 < number < 10 else []), _ordinal(number)]
        written = (*ranks, *(f"the {rank}" for rank in ranks), str(number))
    else:
        written = (f"{number}." if target.code == "de" else str(number) if target.spaced else f"第{number}",)
    return Carried(amount.start - is_marked, amount.end, written)
