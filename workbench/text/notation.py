"""The words and marks that English and German write quantities with."""

from dataclasses import dataclass, field
from functools import cache


@dataclass(frozen=True)
class Notation:
    """As it stands, that of any other language: whole numbers in digits."""

    point: str = ""
    groups: str = ""
    """The marks between thousands, the usual one first."""
    cardinals: dict[int, str] = field(default_factory=dict)
    ordinals: dict[int, str] = field(default_factory=dict)
    magnitudes: tuple[dict[int, str], ...] = ()
    """Sets of names that go together, by power of ten. The first set is in full."""
    months: tuple[str, ...] = ()
    weekdays: tuple[str, ...] = ()
    percent: str = "%"
    """A pattern."""


def _below_hundred(small: str, tens: str, units: list[str], compound: str, round_tens: str = "") -> dict[int, str]:
    words = dict(enumerate(small.split()))
    for n, (ten, alone) in enumerate(zip(tens.split(), (round_tens or tens).split(), strict=True), 2):
        words[10 * n] = alone
        words |= {10 * n + m: compound.format(ten=ten, unit=unit) for m, unit in enumerate(units, 1)}
    return words


def _english() -> Notation:
    small = (
        "zero one two three four five six seven eight nine ten "
        "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    )
    ranks = (
        "zeroth first second third fourth fifth sixth seventh eighth ninth tenth "
        "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
    )
    tens = "twenty thirty forty fifty sixty seventy eighty ninety"
    months = "January February March April May June July August September October November December"
    weekdays = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
    return Notation(
        ".",
        ", \xa0\u2009\u202f",
        _below_hundred(small, tens, small.split()[1:10], "{ten}-{unit}"),
        _below_hundred(ranks, tens, ranks.split()[1:10], "{ten}-{unit}", tens.replace("ty", "tieth")),
        (
            {2: "hundred", 3: "thousand", 6: "million", 9: "billion", 12: "trillion"},
            {6: "mn", 9: "bn", 12: "tn"},
            {6: "m", 9: "bn", 12: "tn"},
            {6: "mln", 9: "bln", 12: "trn"},
        ),
        tuple(months.split()),
        tuple(weekdays.split()),
        r"%|per ?cent\b|pct\b",
    )


def _german(swiss: bool) -> Notation:
    small = (
        "null eins zwei drei vier fünf sechs sieben acht neun zehn "
        "elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn"
    )
    tens = f"zwanzig {'dreissig' if swiss else 'dreißig'} vierzig fünfzig sechzig siebzig achtzig neunzig"
    months = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
    weekdays = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag"
    return Notation(
        "." if swiss else ",",
        ("'’" if swiss else ".") + " \xa0\u2009\u202f",
        _below_hundred(small, tens, ["ein", *small.split()[2:10]], "{unit}und{ten}"),
        {},
        (
            {3: "Tausend", 6: "Millionen", 9: "Milliarden", 12: "Billionen"},
            {6: "Million", 9: "Milliarde", 12: "Billion"},
            {6: "Mio", 9: "Mrd", 12: "Bio"},
        ),
        tuple(months.split()),
        tuple(weekdays.split()),
        r"%|prozent",
    )


ENGLISH = _english()


@cache
def notation(code: str, territory: str | None) -> Notation:
    return ENGLISH if code == "en" else _german(territory == "CH") if code == "de" else Notation()
