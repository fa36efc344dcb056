"""A figure as the checks see it, and when two of them say the same."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from math import isclose

from workbench.checks.units import Unit, converted
from workbench.content import Span
from workbench.text.quantity import NOON, Form, Quantity, Sort, is_whole

CENTURY, DECADE, MULTIPLE, POINTS, VAGUE = "century", "decade", "multiple", "points", "vague"
"""Kinds of figure beside those of `Sort`. A vague one, such as 数万 or "hundreds", has its least power of ten."""
SHARES = (Sort.PERCENT, Sort.FRACTION, Sort.DISCOUNT, POINTS)
_EXACT = (Sort.YEAR, Sort.MONTH, Sort.DAY, Sort.WEEKDAY, Sort.TIME, Sort.ORDINAL, CENTURY, DECADE)


class Weight(IntEnum):
    SILENT = 0
    """It can answer for a figure on the other side, and is never itself questioned: "both", 万里."""
    LIGHT = 1
    """It may be left out, but not changed: 三座桥."""
    FIRM = 2


@dataclass(slots=True, eq=False)
class Figure:
    start: int
    end: int
    kind: str
    value: Decimal
    """Of any share, per cent."""
    weight: Weight = Weight.LIGHT
    also: tuple[Decimal | int, ...] = ()
    """Other numbers that say the same, such as 80 for 八折."""
    unit: Unit | None = None
    rate: Unit | None = None
    whole: Span = (0, 0)
    """With its unit or its sign."""
    hedge: str = ""
    """about, over or under."""
    negative: bool = False
    """Below zero, or before the common era."""
    quantity: Quantity | None = None

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def power(self) -> int:
        return self.quantity.power if self.quantity else 0

    def within(self, spans: list[Span]) -> bool:
        return any(start < self.end and self.start < end for start, end in spans)


@dataclass
class Handled:
    """What the checks of telephone numbers, eras and lunar dates hand on to that of plain figures."""

    source: list[Span] = field(default_factory=list)
    target: list[Span] = field(default_factory=list)
    """Spans whose figures are not to be compared again."""
    figures: list[Figure] = field(default_factory=list)
    """Of the source, read from those spans and still to be found in the target."""


def _rounds(exact: float, rough: Figure, hedged: bool) -> bool:
    """Whether `rough` is `exact` to as many figures as it gives. "Over" and "nearly" may round the long way."""
    value, step = float(rough.value), 10.0 ** int(rough.value.normalize().as_tuple().exponent)
    off = exact - value
    margin = (0.35 if rough.hedge == "over" else 0.2) if rough.hedge else (0.05 if hedged else 0.03)
    if abs(off) > margin * exact:
        return False
    if rough.hedge in ("over", "under") and (off > 0) == (rough.hedge == "over"):
        return abs(off) < step
    return abs(off) <= step * (0.5001 if rough.hedge != "about" else 0.999)


def _converts(first: Figure, old: Unit, second: Figure, new: Unit) -> bool:
    if old.measures != new.measures:
        return False
    exact, given = converted(float(first.value), old, new), float(second.value)
    # A rise of 2°C is one of 3.6°F.
    if old.measures == "temperature" and isclose(exact - converted(0, old, new), given, rel_tol=0.1):
        return True
    if old.measures == "money":
        return 0.7 < given / (exact or 1) < 1.4
    if first.hedge == "over" and exact <= given <= 1.2 * exact:
        return True
    margin = 0.11 if first.hedge or second.hedge else 0.035
    step = 10.0 ** min(int(second.value.normalize().as_tuple().exponent), second.value.adjusted() - 1)
    return isclose(exact, given, rel_tol=margin, abs_tol=step / 2) or _rounds(exact, second, True)


def _clash(first: Figure, second: Figure) -> bool:
    """Equal numbers that cannot be the same thing."""
    kinds = {first.kind, second.kind}
    if len(kinds) == 1 or not kinds & {Sort.MONTH, Sort.WEEKDAY, VAGUE, CENTURY, DECADE}:
        return False
    return bool(kinds & {Sort.WEEKDAY, VAGUE}) or kinds in ({Sort.MONTH, Sort.DAY}, {CENTURY, Sort.DAY})


def same_number(first: Figure, second: Figure) -> bool:
    return first.value == second.value and not _clash(first, second)


def says(first: Figure, second: Figure) -> bool:
    """Whether the second can be the first: rounded, converted, or put another way."""
    if first.kind == second.kind == Sort.TIME:
        bare = any(figure.quantity and figure.quantity.form is Form.BARE for figure in (first, second))
        return not (first.value - second.value) % (NOON if bare else 2 * NOON)
    if VAGUE in (first.kind, second.kind):
        vague, other = (first, second) if first.kind == VAGUE else (second, first)
        return vague.value <= other.value < 10 * vague.value or other.value in vague.also or vague.value in other.also
    if _clash(first, second):
        return False
    if first.kind == second.kind == Sort.DISCOUNT:
        return first.value == second.value
    if (first.kind, second.kind) == (CENTURY, DECADE) and second.value >= 100:
        # Only a part of a century can be a decade: 20世纪末 as the 1990s.
        return second.value // 100 + 1 == first.value and bool(first.hedge or not second.value % 100)
    if (first.kind, second.kind) == (CENTURY, Sort.YEAR) and first.hedge and second.hedge:
        return second.value // 100 + 1 == first.value
    if first.kind == second.kind == DECADE:
        return not (first.value - second.value) % (100 if min(first.value, second.value) < 100 else 10_000)
    if first.unit and second.unit and first.unit != second.unit:
        return _converts(first, first.unit, second, second.unit)
    if not {first.value, *first.also}.isdisjoint([second.value, *second.also]):
        return True
    if (first.kind in SHARES) != (second.kind in SHARES):
        return False
    hedged = bool(first.hedge or second.hedge)
    if Sort.FRACTION in (first.kind, second.kind):
        return abs(first.value - second.value) < (4 if hedged else 1)
    if any(figure.kind in _EXACT and not (figure.kind == Sort.YEAR and hedged) for figure in (first, second)):
        return False
    # A bare figure is taken as exact. "3.6 million" and "about 360" are not.
    ways = [(first, second), (second, first)] if first.hedge or first.power else [(first, second)]
    return any(
        (rough.hedge or rough.power or exact.hedge == "about" or (rough.kind in SHARES and not is_whole(exact.value)))
        and _rounds(float(exact.value), rough, hedged)
        for exact, rough in ways
    )
