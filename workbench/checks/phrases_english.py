"""Figures that English says in set phrases: the 1980s, three decades, tripled, one in five, dozens."""

import re
from collections.abc import Iterator
from decimal import Decimal

from workbench.checks.figure import CENTURY, DECADE, MULTIPLE, POINTS, VAGUE, Figure, Weight
from workbench.checks.units import named
from workbench.text.notation import ENGLISH
from workbench.text.quantity import Sort

_NUMBERS = {word: n for words in (ENGLISH.cardinals, ENGLISH.ordinals) for n, word in words.items()}
_NUMBERS |= {"a": 1, "an": 1, "the": 1, "hundred": 100, "thousand": 1000, "a couple of": 2}
_TENS = {f"{ENGLISH.cardinals[n][:-1]}ies": n for n in range(20, 100, 10)}
_SIZES = {"ten": 10, "dozen": 10, "score": 10, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_SIZES |= {"trillion": 10**12, "decade": 10, "centurie": 100, "millennia": 1000}
_SPANS = {"dec": 10, "cen": 100, "mil": 1000, "doz": 12}
_FACTORS = {"doubl": 2, "twice": 2, "tripl": 3, "trebl": 3, "thric": 3, "quadr": 4, "quint": 5}
_N = rf"(?:\d{{1,9}}(?:\.\d{{1,9}})?|{'|'.join(reversed(ENGLISH.cardinals.values()))})"
_NTH = r"(?:\d\d?(?:st|nd|rd|th)|(?:twenty-)?(?:first|second|third|[a-z]{3,9}th))"
_CUE = re.compile(
    r"0'?s|ies|centur|decade|millenni|dozen|doubl|twice|thrice|tr[ie][pb]l|upl|fold|times|point|half|halv|quarter|"
    r"third|th\b| in | out of |(?:ten|score|hundred|thousand|illion)s|several|few|\dk\b|‰|per (?:thousand|mille)"
)
_PHRASE = re.compile(
    rf"(?<![\w.,])(?:(?:(?P<decade>(?:[12]\d|[1-9])?\d0)'?s|(?P<tens>{'|'.join(_TENS)}))"
    rf"(?: (?:of|in) the (?P<of>{_NTH}) century)?"
    rf"|(?P<century>{_NTH})(?:[ -]centur(?:y|ies)"
    rf"|(?=-? ?(?:and|to|or|-) ?(?:the )?(?:early |late |mid-)?{_NTH}[ -]centur))"
    rf"|(?:(?P<part>half|quarter)[ -](?:of )?(?:a[ -])?"
    rf"|(?P<count>{_N}|a couple of|a(?! \w+ies))(?P<halves> and a half)?[ -])"
    rf"(?P<span>decades?|centur(?:y|ies)|millenni(?:um|ums|a)|dozen)(?P<half_more> and a half)?"
    rf"(?: (?P<of_span>thousand|million|billion))?"
    rf"|(?P<verb>(?:doubl|tripl|trebl|quadrupl|quintupl)(?:e[ds]?|ing)|twice|thrice)"
    rf"|(?P<times>{_N})(?:[ -]?fold| times(?= (?:as|more|less|that|the|what|its|their|in|from|over|\w+er)\b))"
    rf"|(?P<points>{_N})[ -](?:percentage|percent)[ -]points?|(?P<mille>{_N})(?: ?‰| per (?:thousand|mille|1,000))"
    rf"|(?P<some>{_N}) (?:in|out of) (?:every )?(?P<all>{_N}|a (?:hundred|thousand))(?![,.]?\d)"
    rf"|(?P<halved>half an?|an?(?= \w+ and a half)|{_N}(?= (?:hour|day|month|year)s? and a half))"
    r"(?= (?:hour|day|month|year|kilo|mile|met[er]|hectare|acre|ton|pound))"
    rf"|(?P<vague>(?:(?:tens|dozens|hundreds) of |(?:several|a few) (?:hundred )?)?"
    rf"(?:(?:dozen|score|hundred|thousand|[mb]illion|trillion)s|(?<=several )\w+|(?<=few )\w+|(?<=hundred )\w+))"
    r"|(?P<share>a quarter|three[ -]quarters|a third) of an?(?: (?P<of_size>[mb]illion)|(?= (?:square|kilo|mile|hect)))"
    r"|a (?P<and_half>[mb]illion) and a half|(?P<half_percent>half (?:a|of one) per ?cent)"
    rf"|(?P<thousands>\d{{1,9}}(?:\.\d)?)k)(?!\w)"
)
_WORDS = {"both": 2, "pair": 2, "couple": 2, "twin": 2, "dual": 2, "duo": 2, "trio": 3, "quartet": 4, "dozen": 12}
_WORDS |= {"centenary": 100, "centennial": 100, "bicentennial": 200, "bicentenary": 200, "hundred": 100}
_WORDS |= {"thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12, "clock": 24, "midnight": 24}
_WORDS |= {"ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9, "xii": 12, "xiv": 14, "xvi": 16}
_WORDS |= {"free": 0, "noon": 12, "all": 24, "teens": 10, "runner": 2}
_DURATIONS = {"decade": (10, "years"), "century": (100, "years"), "millennium": (1000, "years")}
_DURATIONS |= {"fortnight": (2, "weeks"), **{one: (1, f"{one}s") for one in ("hour", "day", "week", "month", "year")}}
_MONTHS = {name[:size].lower(): n for n, name in enumerate(ENGLISH.months, 1) for size in (3, 9)}
_IS_SHARE = re.compile(r"(?<!first )(?<!second )(?<!the )(?:half|an? \w+)(?: (?:of|are|were)\b|[,.]|$)")
_SHARE = re.compile(r"\b(?:hal(?:f|v(?:e[ds]?|ing))|an?[ -](?P<over>quarter|third|[a-z]{3,9}th))\b")


def _number(written: str) -> Decimal:
    """Zero if it is none."""
    return Decimal(written.rstrip("stndrh") if written[0].isdecimal() else _NUMBERS.get(written, 0))


def _figure(found: re.Match[str]) -> Figure:
    span = found.span()
    if found["decade"] or found["tens"]:
        value = Decimal(found["decade"] or _TENS[found["tens"]])
        if value < 100 and found["of"]:
            value += 100 * (_number(found["of"]) - 1)
        # The 1800s are a century too, and people are in their 80s.
        century = (value // 100 + 1,) * (not value % 100)
        return Figure(*span, DECADE, value, Weight.FIRM if value >= 100 else Weight.LIGHT, century or (value % 100,))
    if found["century"]:
        if which := re.search("(first|last) decade of the $", found.string[max(span[0] - 20, 0) : span[0]]):
            return Figure(*span, DECADE, 100 * _number(found["century"]) - (100 if which[1] == "first" else 10))
        value, turn = _number(found["century"]), found.string.endswith("turn of the ", 0, span[0])
        return Figure(*span, CENTURY, value, Weight.FIRM, (value - 1,) * turn)
    if found["span"]:
        count = 1 / Decimal(2 if found["part"] == "half" else 4) if found["part"] else _number(found["count"])
        count += Decimal("0.5") * bool(found["halves"] or found["half_more"])
        value = count * _SPANS[found["span"][:3]] * _SIZES.get(found["of_span"], 1)
        if found["span"] == "dozen":
            return Figure(*span, Sort.NUMBER, value, also=(value / 12 * 10,), hedge="about")
        return Figure(*span, Sort.NUMBER, value, unit=named("years"))
    if found["verb"]:
        value = Decimal(_FACTORS[found["verb"][:5]])
        return Figure(*span, MULTIPLE, value, also=(100 * (value - 1),))
    if found["times"]:
        return Figure(*span, MULTIPLE, _number(found["times"]))
    if found["points"]:
        return Figure(*span, POINTS, _number(found["points"]), Weight.FIRM)
    if found["mille"]:
        value = _number(found["mille"])
        return Figure(*span, Sort.PERCENT, value / 10, Weight.FIRM, (value,))
    if found["some"]:
        some, whole = _number(found["some"]), _number(found["all"].removeprefix("a "))
        value = 100 * some / whole if some < whole and (whole <= 100 or whole == 1000) else Decimal(0)
        return Figure(*span, Sort.FRACTION, value, also=(some, whole))
    if halved := found["halved"]:
        return Figure(*span, Sort.NUMBER, _number(halved) + Decimal("0.5"))
    if share := found["share"]:
        value = Decimal({"r": "0.25", "s": "0.75", "d": "0.333"}[share[-1]]) * _SIZES.get(found["of_size"], 1)
        return Figure(*span, Sort.NUMBER, value, hedge="about")
    if found["and_half"]:
        return Figure(*span, Sort.NUMBER, Decimal("1.5") * _SIZES[found["and_half"]])
    if found["half_percent"]:
        return Figure(*span, Sort.PERCENT, Decimal("0.5"))
    if found["thousands"]:
        value = Decimal(found["thousands"])
        return Figure(*span, Sort.NUMBER, 1000 * value, also=(value,))
    value = Decimal(1)
    for word in found["vague"].split():
        value *= _SIZES.get(word.removesuffix("s"), 1)
    return Figure(*span, VAGUE, value if value > 1 else Decimal(0))


def phrases(folded: str) -> Iterator[Figure]:
    """These stand in the place of the plain quantities that they hold."""
    found = _PHRASE.finditer(folded) if _CUE.search(folded) else ()
    return (figure for each in found if (figure := _figure(each)).value)


def loose(folded: str) -> Iterator[Figure]:
    """Words that may or may not stand for a figure."""
    for found in _SHARE.finditer(folded):
        if over := 4 if found["over"] == "quarter" else _number(found["over"]) if found["over"] else 2:
            # "A third" is an ordinal too, and "the first half" no share.
            weight = Weight(bool(_IS_SHARE.match(folded, found.start())))
            yield Figure(*found.span(), Sort.FRACTION, 100 / Decimal(over), weight)
    for found in re.finditer("[a-z]+", folded):
        word, weight = found[0], Weight(folded.startswith(("-old", "-year"), found.end()))
        if word in _DURATIONS:
            count, unit = _DURATIONS[word]
            yield Figure(
                *found.span(), Sort.NUMBER, Decimal(count), weight if count > 1 else Weight.SILENT, unit=named(unit)
            )
        elif word in ("decades", "centuries", "millennia"):
            yield Figure(*found.span(), VAGUE, Decimal(_SIZES[word.removesuffix("s")]), Weight.SILENT)
        elif word in _WORDS or word in _MONTHS:
            kind, value = (Sort.MONTH, _MONTHS[word]) if word in _MONTHS else (Sort.NUMBER, _WORDS[word])
            yield Figure(*found.span(), kind, Decimal(value), weight)
        elif word in ("aaa", "aaaa", "aaaaa"):
            # A scenic area's grade.
            yield Figure(*found.span(), Sort.NUMBER, Decimal(len(word)))
    for found in re.finditer("(?<=this |last )century", folded):
        value = 20 + folded.endswith("this ", 0, found.start())
        yield Figure(*found.span(), CENTURY, Decimal(value), Weight.SILENT)
