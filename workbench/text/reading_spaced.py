"""Reading quantities in English, German and other languages that are written with spaces."""

import re
from decimal import Decimal
from functools import cache

from workbench.text.folding import any_of, fold
from workbench.text.languages import Language
from workbench.text.notation import notation
from workbench.text.quantity import Form, Quantity, Sort, numeric_date

CLOCK = re.compile(
    r"(?P<hour>2[0-4]|[01]?\d)(?:(?P<mark>[:.])(?P<minute>[0-5]\d)(?!\d))?"
    r"(?P<tail> ?(?P<half>[ap])(?:\. ?m\b\.?|m\b)| o'clock| uhr\b| noon\b)?"
)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\w%]|[.,:]\d)"
_RANGE = r"\.?(?: ?[-—&] ?| to | and | bis | und )"
_NEXT_DAY = re.compile(rf"(?:{_RANGE}){_DAY}")
_DAY_AFTER = re.compile(rf"\.? (?:the )?{_DAY}")
_YEAR_AFTER = re.compile(r"\.?,? [12]\d{3}\b")
_LEADS_TO_MONTH = re.compile(
    r"\b(?:in|of|by|since|until|till|from|to|through|between|and|last|next|this|every|early|late|mid|end|for)[ -]$"
)
_SHARES = {"half": 2, "quarter": 4}
_CURRENCIES = (*"$£€¥", "rmb", "rmb ")


class Reader:
    def __init__(self, language: Language) -> None:
        self.notation = own = notation(language.code, language.territory)
        self._english = language.code == "en"
        self._cardinals = {word: n for n, word in own.cardinals.items()}
        self._ordinals = {word: n for n, word in own.ordinals.items() if n}
        self._powers = {name.lower(): power for names in own.magnitudes for power, name in names.items()}
        self._months = self._names(own.months, {"sept": 9})
        self._weekdays = self._names(own.weekdays, {"tues": 2, "thur": 4, "thurs": 4})
        self._weekdays |= {f"{name.lower()}s": n for n, name in enumerate(own.weekdays, 1)}
        self._large = {name.lower() for names in own.magnitudes for name in names.values() if len(name) > 3}
        self._spelled = {*self._cardinals, *self._ordinals}
        self.cues = frozenset({*self._spelled, *self._months, *self._weekdays, *self._large})
        groups, point = re.escape(fold(own.groups)), re.escape(own.point)
        self._figure = re.compile(
            rf"(?P<whole>[1-9]\d{{0,2}}(?P<group>[{groups}])\d{{3}}(?:(?P=group)\d{{3}})*(?!\d)|\d+)"
            rf"(?:{point}(?P<decimals>\d+))?(?P<more>(?:\.\d+)*)(?P<rank>(?:st|nd|rd|th)\b)?"
            if point
            else r"(?P<whole>\d+)(?P<decimals>)(?P<more>(?:[.,]\d+| \d{3})*)(?P<rank>)"
        )
        self._magnitude = re.compile(rf"[ -]?({any_of(self._powers)})\b")
        self._percent = re.compile(rf"[ -]?(?:{own.percent})(?P<off> (?:off|discount|rabatt)\b)?")
        self._before_month = re.compile(rf"(?:{_RANGE}\d\d?(?:st|nd|rd|th)?)?\.?(?: of)? ({any_of(self._months)})\b")

    def _names(self, names: tuple[str, ...], others: dict[str, int]) -> dict[str, int]:
        full = {name.lower(): n for n, name in enumerate(names, 1)}
        return full | {name[:3]: n for name, n in full.items()} | others if self._english else full

    def read(self, text: str) -> list[Quantity]:
        folded, end, cues = fold(text), 0, self.cues
        found: list[Quantity] = []
        for token in _WORD.finditer(folded):
            if ((word := token[0]) in cues or word.isdecimal()) and (at := token.start()) >= end:
                if word in self._months:
                    new = self._month(text, folded, token, found[-1] if found else None)
                elif word in self._weekdays:
                    new = self._weekday(text, token)
                elif word.isdecimal():
                    new = numeric_date(folded, at) or self._time(folded, at)
                    if not new and (figure := self._figure.match(folded, at)):
                        new, end = self._digits(text, folded, figure), figure.end()
                else:
                    new = self._words(text, folded, token)
                if new:
                    found += new
                    end = new[-1].end
        return found

    def _month(self, text: str, folded: str, token: re.Match[str], last: Quantity | None) -> list[Quantity]:
        (start, end), number = token.span(), self._months[token[0]]
        after_day = last is not None and last.sort is Sort.DAY and folded[last.end : start] in (" ", ". ", " of ")
        day = None if after_day else _DAY_AFTER.match(folded, end)
        leads = day or _YEAR_AFTER.match(folded, end)
        short = token[0] != self.notation.months[number - 1].lower()
        # Jan and May are people too, and "may" and "march" verbs.
        doubtful = short or (
            token[0] in ("may", "march") and not _LEADS_TO_MONTH.search(folded, max(start - 9, 0), start)
        )
        if not text[start].isupper() or (doubtful and not (after_day or leads)):
            return []
        found = [Quantity(start, end + bool(short and leads and folded[end] == "."), Sort.MONTH, Decimal(number))]
        while day:
            found.append(Quantity(day.start("day"), day.end(), Sort.DAY, Decimal(day["day"])))
            day = _NEXT_DAY.match(folded, day.end())
            if day and (int(day["day"]) <= found[-1].value or self._time(folded, day.start("day"))):
                break
        return found

    def _weekday(self, text: str, token: re.Match[str]) -> list[Quantity]:
        (start, end), word = token.span(), token[0]
        if word in ("sun", "sat", "wed", "mon") and not (text[start].isupper() and re.match(r"\.?[),–-]", text[end:])):
            return []
        plural = len(word) > 6 and word.endswith("s")
        return [Quantity(start, end - plural, Sort.WEEKDAY, Decimal(self._weekdays[word]))]

    def _time(self, folded: str, at: int) -> list[Quantity]:
        clock = CLOCK.match(folded, at)
        if not clock or not (clock["tail"] or clock["mark"] == ":"):
            return []
        hour, half = int(clock["hour"]), clock["half"]
        bare = self._english and not half and 1 <= hour <= 12 and folded[at] != "0" and clock["tail"] != " noon"
        minutes = (hour % 12 + 12 * (half == "p") if half else hour) * 60 + int(clock["minute"] or 0)
        return [Quantity(*clock.span(), Sort.TIME, Decimal(minutes), 0, Form.BARE if bare else Form.FREE)]

    def _digits(self, text: str, folded: str, figure: re.Match[str]) -> list[Quantity]:
        (start, end), whole = figure.span(), figure["whole"]
        if figure["more"] or end - start > 24:
            return []
        digits = whole if whole.isdecimal() else "".join(filter(str.isdecimal, whole))
        value = Decimal(f"{digits}.{figure['decimals'] or ''}")
        if not figure["decimals"] and self._is_day(text, folded, end, value):
            return [Quantity(start, end, Sort.DAY, value)]
        if figure["rank"]:
            return [Quantity(start, end, Sort.ORDINAL, value)]
        magnitude = self._magnitude.match(folded, end)
        # 100m is a distance, and $100m a sum.
        if magnitude and (magnitude[1] != "m" or folded.endswith(_CURRENCIES, 0, start)):
            power = self._powers[magnitude[1]]
            return [Quantity(start, magnitude.end(), Sort.NUMBER, value.scaleb(power), power)]
        year = end - start == 4 == len(digits) and 1000 <= value <= 2100 and not folded.endswith(_CURRENCIES, 0, start)
        return [Quantity(start, end, self._share(folded, end) or (Sort.YEAR if year else Sort.NUMBER), value)]

    def _is_day(self, text: str, folded: str, end: int, value: Decimal | int) -> bool:
        month = self._before_month.match(folded, end) if 1 <= value <= 31 else None
        return month is not None and text[month.start(1)].isupper()

    def _share(self, folded: str, end: int) -> Sort | None:
        percent = self._percent.match(folded, end)
        return percent and (Sort.DISCOUNT if percent["off"] else Sort.PERCENT)

    def _words(self, text: str, folded: str, first: re.Match[str]) -> list[Quantity]:
        start, end = first.span()
        if first[0] in self._large:
            # "a million" is a number, and "several million" or "millions" none.
            lead = re.search(r"\b(half an? |a |eine |eine halbe )$", folded[max(start - 12, 0) : start])
            if not lead:
                return []
            start, end, small = start - len(lead[1]), start - 1, Decimal("0.5" if "hal" in lead[1] else 1)
        elif first[0] in self._ordinals:
            if first[0] == "second" and re.search(r"(\d-|\bper )$", folded[max(start - 5, 0) : start]):
                return []
            return self._ordinal(text, folded, start, end, self._ordinals[first[0]])
        else:
            small = Decimal(self._cardinals[first[0]])
        total, power = Decimal(0), 0
        while following := re.match(r"(?: and a half\b|( and)?[ -]([^\W\d]+))", folded[end : end + 24]):
            word, joined = following[2], following[1]
            number = self._cardinals.get(word) or self._ordinals.get(word, 0)
            room = 10 if small % 100 else 100 if small or total else 0
            if word is None:
                small += Decimal("0.5")
            elif word in self._large and not joined and small:
                power = self._powers[word]
                total, small = (total, small * 100) if power == 2 else (total + small.scaleb(power), Decimal(0))
            elif 0 < number < room and not small % 10 and small != 10 and not (joined and room == 10):
                small, power = small + number, 0
                if word in self._ordinals:
                    return self._ordinal(text, folded, start, end + following.end(), int(total + small))
            elif not joined and 0 < small < (over := self._denominator(word)):
                return [Quantity(start, end + following.end(), Sort.FRACTION, small / over)]
            else:
                break
            end += following.end()
        return [Quantity(start, end, self._share(folded, end) or Sort.NUMBER, total + small, power * (power > 2))]

    def _denominator(self, word: str) -> int:
        """The 3 of "two thirds", or 0. "One second" is a time."""
        one = word.rstrip("s")
        return 0 if one == "second" else _SHARES.get(one) or self._ordinals.get(one, 0)

    def _ordinal(self, text: str, folded: str, start: int, end: int, value: int) -> list[Quantity]:
        is_day = folded.startswith(" of ", end) and self._is_day(text, folded, end, value)
        return [Quantity(start, end, Sort.DAY if is_day else Sort.ORDINAL, Decimal(value))]


reader = cache(Reader)
