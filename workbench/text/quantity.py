"""A quantity, and the ways of writing one in digits that all languages share."""

import re
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

NOON = 12 * 60


class Sort(StrEnum):
    NUMBER = "number"
    ORDINAL = "ordinal"
    PERCENT = "percent"
    DISCOUNT = "discount"
    """Per cent off: 八折 is 20."""
    FRACTION = "fraction"
    YEAR = "year"
    MONTH = "month"
    DAY = "day"
    WEEKDAY = "weekday"
    """Monday is 1."""
    TIME = "time"
    """Minutes since midnight."""


class Form(StrEnum):
    """What a quantity's surroundings, and not its own characters, say of how it is written."""

    FREE = "free"
    PADDED = "padded"
    """To two digits, as in 2019-10-11."""
    SHARED = "shared"
    """An end of a range with one magnitude for both, as in 3 to 5 million."""
    LUNAR = "lunar"
    BARE = "bare"
    """A time that does not say which half of the day it is in."""


class Quantity(NamedTuple):
    """A date is up to four of these, since languages order and omit its parts differently."""

    start: int
    end: int
    """Over what changes with the value: 2.8 million, 3rd, May, but not 第, 月 or %."""
    sort: Sort
    value: Decimal
    """Without a sign. Its exponent tells how exactly it was given: 2.8 million is 2.8E+6."""
    power: int = 0
    """Of its magnitude: 4 for 万, 6 for million."""
    form: Form = Form.FREE


_MONTH, _DAY = "(?P<month>1[0-2]|0?[1-9])", r"(?P<day>3[01]|[12]\d|0?[1-9])"
_YEAR, _ENDS = r"(?P<year>[12]\d{3})", r"(?![-/.]?\d)"
_NUMERIC_DATES = (
    re.compile(rf"{_YEAR}(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}{_ENDS}"),
    re.compile(rf"{_DAY}\.{_MONTH}\.{_YEAR}{_ENDS}"),
)


def numeric_date(folded: str, at: int) -> list[Quantity]:
    """2019-05-01 or 1.5.2019. Not 1/5/2019, which is two different days."""
    for pattern in _NUMERIC_DATES:
        if found := pattern.match(folded, at):
            form = Form.PADDED if len(found[0]) == 10 else Form.FREE
            parts = (Sort.YEAR, Sort.MONTH, Sort.DAY)
            return sorted(
                Quantity(*found.span(part.value), part, Decimal(found[part.value]), 0, form) for part in parts
            )
    return []


def scaled(value: Decimal, power: int) -> Decimal:
    """In units of a magnitude, without the zeros that 9000万 would bring to 90.00 million."""
    return value.scaleb(-power).normalize() if power else value


def is_whole(value: Decimal) -> bool:
    return value == value.to_integral_value()


def in_digits(value: Decimal, group: str = "", point: str = ".") -> str:
    return group.join(part.replace(".", point) for part in f"{value:,f}".split(","))


def grouping(old: str, marks: str, default: str) -> str:
    """The mark between thousands that a figure uses; `default` if it is too short to show."""
    digits = re.match(r"(\d*)(?:(\D)\d{3})?", old)
    if digits and digits[2] and digits[2] in marks:
        return digits[2]
    return "" if digits and len(digits[1]) > 3 else default
