"""Writing a quantity in the style of another, in languages that are written with spaces."""

import re
from decimal import Decimal

from workbench.text.english import LABEL, cased_like, opens_sentence, ordinal_suffix
from workbench.text.folding import fold
from workbench.text.languages import Language
from workbench.text.notation import Notation, notation
from workbench.text.quantity import NOON, Form, Quantity, Sort, grouping, in_digits, is_whole, scaled
from workbench.text.reading_spaced import CLOCK

_MAGNITUDE = re.compile(r"([\s-]?)([^\W\d]+)$")
_PART_OF_DAY = re.compile(r"morning|afternoon|evening|night|morgens?\b|mittag|abend|nacht", re.IGNORECASE)


def write(text: str, old: Quantity, new: Quantity, language: Language) -> str | None:
    own, was, value = notation(language.code, language.territory), text[old.start : old.end], new.value
    if old.sort is Sort.TIME:
        return _time(text, old, new)
    if old.sort is Sort.WEEKDAY:
        return _name(was, own.weekdays, int(value))
    if old.sort is Sort.MONTH and not was.isdecimal():
        return _name(was, own.months, int(value))
    if old.sort in (Sort.ORDINAL, Sort.DAY) and was[-1].isalpha():
        if not is_whole(value):
            return None
        if was[0].isalpha() and _is_spelled(text, old, value):
            return cased_like(was, own.ordinals[int(value)])
        suffix = ordinal_suffix(int(value))
        return f"{int(value)}{suffix.upper() if was.isupper() else suffix}"
    return _amount(text, old, new, own) if own.point or is_whole(value) else None


def _name(was: str, names: tuple[str, ...], number: int) -> str:
    name = names[number - 1]
    if was.endswith("."):
        name = name if len(name) <= 5 else "Sept." if name == "September" else f"{name[:3]}."
    elif was.capitalize() not in names:
        name = name[:3]
    return name.upper() if was.isupper() else name.lower() if was.islower() else name


def _is_spelled(text: str, old: Quantity, number: Decimal) -> bool:
    """Most styles spell up to ten, and more at the start of a sentence. One that spells "forty" spells all."""
    most = 99 if 10 < scaled(old.value, old.power) < 100 or opens_sentence(text, old.start) else 10
    return is_whole(number) and 0 < number <= most


def _power(old: Quantity, value: Decimal, in_words: bool) -> int:
    before, after = scaled(old.value, old.power), scaled(value, old.power)
    if old.form is Form.SHARED or (old.power > 3 and (min(before, after) >= 1000 or before < 1 > after >= 0.01)):
        return old.power
    if value < 10**6:
        return 3 * (in_words and old.power == 3 and not value % 1000 and value <= 10**4)
    if value % 100 or (old.power < 6 and (old.value >= 10**6 or value % 10**4)):
        return 0
    return min(value.adjusted() // 3 * 3, 12)


def _amount(text: str, old: Quantity, new: Quantity, own: Notation) -> str | None:
    was = text[old.start : old.end]
    in_words = was[0].isalpha()
    named = _MAGNITUDE.search(was) if old.power else None
    if named and not any(named[2].lower() == name.lower() for names in own.magnitudes for name in names.values()):
        named = None
    is_name = text[old.start - 1 : old.start].isalpha() or LABEL.search(text, max(old.start - 12, 0), old.start)
    plain = new.sort is Sort.YEAR or (is_name and not old.power and new.value < 10**4) or not own.magnitudes
    power = 0 if plain or text[old.end : old.end + 1].isalpha() else _power(old, new.value, in_words)
    number = scaled(new.value, power)
    if in_words and _is_spelled(text, old, number) and (number > 1 or own.ordinals):
        figure = cased_like(was, own.cardinals[int(number)])
    else:
        figure = in_digits(number, grouping(was, own.groups, "" if plain else own.groups[0]), own.point)
    if not power or (old.form is Form.SHARED and not named):
        # The stop of "Mio." would be left behind.
        return None if named and named[2] in ("Mio", "Mrd", "Bio") else figure
    return figure + _magnitude(named, power, number, own)


def _magnitude(named: re.Match[str] | None, power: int, number: Decimal, own: Notation) -> str:
    joint, was = named.groups() if named else (" ", "")
    names = next((n for n in own.magnitudes if power in n and was.lower() in map(str.lower, n.values())), None)
    name = (names or own.magnitudes[0])[power]
    if not own.ordinals and power > 3 and len(name) > 3:
        # German: 1 Million, 2 Millionen.
        name = own.magnitudes[number == 1][power]
    return joint + (cased_like(was, name) if was else name)


def _time(text: str, old: Quantity, new: Quantity) -> str | None:
    was = text[old.start : old.end]
    clock = CLOCK.match(fold(was))
    if not clock or ((old.value < NOON) != (new.value < NOON) and _PART_OF_DAY.search(text)):
        return None
    (hour, minute), tail = divmod(int(new.value), 60), was[clock.start("tail") :] if clock["tail"] else ""
    if clock["half"]:
        half = "ap"[12 <= hour < 24]
        tail, hour = re.sub("[apAP]", half.upper() if tail.isupper() else half, tail), hour % 12 or 12
    elif clock["tail"] == " noon" or (clock["tail"] == " o'clock" and (minute or hour > 12)):
        return None
    minutes = f"{clock['mark'] or ':'}{minute:02}" if minute or clock["minute"] == "00" or not tail else ""
    return f"{hour:0{2 if was[0] == '0' else 1}}{minutes}{tail}"
