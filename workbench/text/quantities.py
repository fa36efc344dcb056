"""Figures, dates and times by value: found in a text, and written again in that text's style."""

import re
from functools import lru_cache

from workbench.text import quantities_chinese as chinese
from workbench.text import writing_spaced
from workbench.text.folding import fold
from workbench.text.languages import Language
from workbench.text.quantity import NOON, Form, Quantity, Sort, scaled
from workbench.text.reading_spaced import reader

CALENDAR = frozenset([Sort.YEAR, Sort.MONTH, Sort.DAY, Sort.WEEKDAY])
_LARGEST = 10**24
"""None is written from here on: not far beyond, a decimal's remainder cannot be taken."""
_RANGE = re.compile(r"[%日号]? ?(?:[-—~至到]|to|and|bis|und) ?")
_UNIT = re.compile(r"[\s-]*(?:square |cubic )?(?:[^\W\d]+|[%°‰])?")
_LETTERS = re.compile(r"[^\W\d]+")


@lru_cache(maxsize=64)
def quantities(text: str, language: Language) -> tuple[Quantity, ...]:
    """In reading order. Figures of speech (万里长城, 十分) and vague amounts (数百, thousands) are left out."""
    found = chinese.read(text) if language.code == "zh" else reader(language).read(text)
    for n in range(1, len(found)):
        if _is_range(text, found[n - 1], found[n]):
            found[n - 1 : n + 1] = _completed(found[n - 1], found[n], text)
    return tuple(found)


def _is_range(text: str, low: Quantity, high: Quantity) -> bool:
    return high.start - low.end <= 5 and _RANGE.fullmatch(fold(text[low.end : high.start])) is not None


def _completed(low: Quantity, high: Quantity, text: str) -> tuple[Quantity, Quantity]:
    """The ends of a range, each with what only the other says: 3至5万, 5-10%, 1至3月, 下午2点至5点."""
    if low.sort is high.sort is Sort.TIME and high.form is Form.BARE and high.value < low.value < high.value + NOON:
        return low, high._replace(value=high.value + NOON, form=Form.FREE)
    if low.sort is Sort.DAY and high.sort in (Sort.NUMBER, Sort.ORDINAL) and text[high.end : high.end + 1] in "号號":
        return low, high._replace(sort=Sort.DAY) if high.value <= 31 else high
    if low.sort is not Sort.NUMBER or low.power or not 0 < low.value < scaled(high.value, high.power):
        return low, high
    if high.power:
        shared = low._replace(value=low.value.scaleb(high.power), power=high.power, form=Form.SHARED)
        return shared, high._replace(form=Form.SHARED)
    return low._replace(sort=high.sort) if high.sort in (Sort.PERCENT, Sort.MONTH, Sort.DAY) else low, high


def grouped(text: str, language: Language) -> list[list[Quantity]]:
    """The parts of a date, or the ends of a range, together; every other quantity alone."""
    groups: list[list[Quantity]] = []
    for quantity in quantities(text, language):
        last = groups[-1][-1] if groups else None
        in_date = last and {last.sort, quantity.sort} <= CALENDAR and quantity.start - last.end <= 5
        if last and (in_date or _is_range(text, last, quantity)):
            groups[-1].append(quantity)
        else:
            groups.append([quantity])
    return groups


def unit_after(text: str, quantity: Quantity, language: Language) -> str:
    """The folded measure or word that follows, such as 亩, 个月 or " square metres". Empty before punctuation."""
    found = (chinese.UNIT if language.code == "zh" else _UNIT).match(fold(text[quantity.end : quantity.end + 24]))
    return found[0].strip(" -") if found else ""


def may_differ_in_words(first: str, second: str, language: Language) -> bool:
    """A quick test of whether two texts could differ in quantities that are not written in digits."""
    if language.code == "zh":
        return chinese.CUES.findall(first) != chinese.CUES.findall(second)
    differing = " ".join(set(first.split()).symmetric_difference(second.split()))
    words = _LETTERS.findall(differing.lower())
    return not reader(language).cues.isdisjoint(words) or "pm" in words or "p.m" in differing


def rewritten(text: str, old: Quantity, new: Quantity, language: Language) -> str | None:
    """What to put in the place of `old` in `text` for it to have `new`'s value. None if its style cannot say that."""
    if old.sort is Sort.FRACTION or new.value >= _LARGEST:
        return None
    if old.form is Form.SHARED and not 0.1 <= scaled(new.value, old.power) < 10**4:
        return None
    was = text[old.start : old.end]
    if old.sort in CALENDAR and (old.form is Form.PADDED or was[0] == "0"):
        return f"{int(new.value):02}"
    return (chinese.write if language.code == "zh" else writing_spaced.write)(text, old, new, language)
