"""Figures in traditional units, with their metric values."""

import re
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from math import isclose

from workbench.text.folding import fold
from workbench.text.measures import Measure, TraditionalUnit, measures
from workbench.text.numerals import loose_value_of
from workbench.vacancies.catalogue import Entry, Hit, by_rule

_SCALES = {
    "area": ((1e8, 1e6, "square kilometre"), (1e4, 1e4, "hectare"), (0, 1, "square metre")),
    "length": ((1000, 1000, "kilometre"), (1, 1, "metre"), (0, 0.01, "centimetre")),
    "weight": ((1000, 1000, "tonne"), (1, 1, "kilogram"), (0, 0.001, "gram")),
}
"""From what size on a metric unit is used, its own size, and its name."""
_VAGUE = {"area": "vast", "length": "immense", "weight": "enormous"}
_SEVERAL = {
    vague + size: english
    for vague in "数几"
    for size, english in (("", "several"), ("十", "dozens of"), ("百", "hundreds of"), ("千", "thousands of"))
}
_MORE = re.compile("[余多]")
_THOUSANDS = re.compile(r"[ ,](?=\d{3}(?!\d))")
_MONEY = re.compile("[银金]")


def _written(value: float) -> str:
    return f"{value:,.4f}".rstrip("0").rstrip(".")


def _rounded(value: float, down: bool) -> float:
    """As a guidebook would give it: exact if that is short, and else to the fewest figures that come close."""
    exact = Decimal(f"{value:.9g}")
    choices = [float(Context(n, ROUND_DOWN if down else ROUND_HALF_UP).plus(exact)) for n in (1, 2, 3)]
    margin = 1e-6 if isclose(choices[-1], value, rel_tol=1e-6) else 0.101 if down else 0.03
    return next(choice for choice in choices if isclose(choice, value, rel_tol=margin))


def _metric(value: float, unit: TraditionalUnit, hedge: str) -> str:
    amount = value * unit.metric
    size, name = next((size, name) for least, size, name in _SCALES[unit.measures] if amount >= least * 0.9999)
    rounded = _rounded(amount / size, down=hedge == "over ")
    hedge = hedge or "about " * (abs(rounded * size - amount) > amount / 1e5)
    return f"{hedge}{_written(rounded)} {name}{'s' * (rounded != 1)}"


def _choices(text: str, measure: Measure) -> list[tuple[str, str]]:
    start, end, unit, figure, _ = measure
    item, numeral = fold(text[start:end]), _THOUSANDS.sub("", fold(text[slice(*figure)]))
    value = 0.5 if numeral == "半" else float(loose_value_of(_MORE.sub("", numeral)) or 0)
    if not value:
        if vague := _SEVERAL.get(numeral):
            return [("transliteration with gloss", f"{vague} {unit.english} (of {_metric(1, unit, '')} each)")]
        return []
    hedge = "over " if _MORE.search(item) else "about " if "来" in item else ""
    if unit.name == "两" and _MONEY.search(fold(text[max(start - 3, 0) : end + 2])):
        return [("established name", f"{hedge}{_written(value)} taels")]
    kept, metric = f"{hedge}{_written(value)} {unit.english}", _metric(value, unit, hedge)
    return [("free", metric), ("transliteration with gloss", f"{kept} ({metric})"), ("transliteration", kept)]


def measured(text: str) -> Iterator[Hit]:
    for measure in measures(text):
        start, end, unit, _, figurative = measure
        choices, explanation = _choices(text, measure), unit.explanation
        if figurative:
            choices.insert(0, ("simplification", _VAGUE[unit.measures]))
            explanation += "; here it may be only a figure of speech"
        entry = Entry((fold(text[start:end]),), "material", "lexical", explanation, by_rule(*choices))
        yield Hit(start, end, entry, "a traditional unit")
