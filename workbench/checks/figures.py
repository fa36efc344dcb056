"""Figures, compared by value."""

import re
from collections.abc import Iterator
from decimal import Decimal

from workbench.checks import reading
from workbench.checks.figure import (
    CENTURY,
    DECADE,
    MULTIPLE,
    POINTS,
    SHARES,
    VAGUE,
    Figure,
    Handled,
    Weight,
    same_number,
    says,
)
from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.checks.pairing import alike, is_certain, pair_off, shifted, twins
from workbench.checks.units import Unit, converted, per
from workbench.text.english import ordinal
from workbench.text.folding import fold, is_traditional
from workbench.text.notation import ENGLISH
from workbench.text.quantities import rewritten
from workbench.text.quantity import Quantity, Sort, in_digits, is_whole, scaled

MAGNITUDE = Rule("magnitude", Severity.ERROR, "A figure is out by a power of ten, as when 万 or 亿 is misread.")
CHANGED = Rule("figure-changed", Severity.ERROR, "A figure has another value in the translation.")
MISSING = Rule("figure-missing", Severity.WARNING, "A figure of the source is not in the translation.")
ADDED = Rule("figure-added", Severity.HINT, "A figure of the translation is not in the source.")
HEDGE = Rule("figure-hedge", Severity.WARNING, "“More than” has become “nearly” or “less than”, or the reverse.")
SIGN = Rule("figure-sign", Severity.WARNING, "BCE or “below zero” is on one side only.")
PERCENT = Rule("percentage", Severity.ERROR, "A percentage, 成, a fraction or percentage points are changed.")
DISCOUNT = Rule("discount", Severity.ERROR, "折 is the share that is paid: 八折 is 20% off.")
TIMES = Rule("multiple", Severity.WARNING, "倍 or 番 is misread: 增长两倍 is tripled, 翻两番 quadrupled.")
UNIT = Rule("unit", Severity.ERROR, "A unit or a currency is swapped without converting, or is converted wrongly.")
DATE = Rule("date", Severity.ERROR, "A year, a month, a day, a weekday or a time is changed.")
AGE = Rule("century", Severity.ERROR, "A century or a decade is changed: 19世纪 is the 1800s.")

_FAMILIES: dict[str, Rule] = {
    **dict.fromkeys((Sort.YEAR, Sort.MONTH, Sort.DAY, Sort.WEEKDAY, Sort.TIME), DATE),
    **dict.fromkeys(SHARES, PERCENT),
    **{Sort.DISCOUNT: DISCOUNT, CENTURY: AGE, DECADE: AGE, MULTIPLE: TIMES},
}
_READ = ("zh", "en", "de")
_OWN_UNITS = ("mu", "li", "jin")
_GLOSS = re.compile(r",? ?(?:[(\[]|or )[^\d()]{0,24}")


def _amount(value: Decimal) -> str:
    power = min(value.adjusted() // 3 * 3, 12)
    if power < 6 or not is_whole(value.scaleb(-3)):
        return in_digits(scaled(value, 1).scaleb(1), ",")
    return f"{in_digits(scaled(value, power), ',')} {ENGLISH.magnitudes[0][power]}"


def _rough(value: float) -> Decimal:
    return Decimal(f"{value:.3g}")


def _meaning(figure: Figure) -> str:
    """As a translator would say it in English."""
    value, whole = figure.value, int(figure.value)
    match figure.kind:
        case Sort.MONTH | Sort.WEEKDAY:
            return (ENGLISH.months if figure.kind == Sort.MONTH else ENGLISH.weekdays)[whole - 1]
        case Sort.TIME:
            return f"{whole // 60}:{whole % 60:02}"
        case Sort.YEAR:
            return str(whole)
        case Sort.ORDINAL | Sort.DAY if whole < 1000:
            return f"the {ordinal(whole)}"
    return {
        Sort.PERCENT: f"{_amount(value)}%",
        Sort.FRACTION: f"{_amount(_rough(float(value)))}%",
        Sort.DISCOUNT: f"{_amount(value)}% off",
        POINTS: f"{_amount(value)} percentage points",
        CENTURY: f"the {ordinal(whole)} century",
        DECADE: f"the {whole}s",
        MULTIPLE: f"{_amount(value)} times as much",
        VAGUE: f"between {_amount(value)} and {_amount(10 * value)}",
    }.get(figure.kind, f"{_amount(value)} {figure.unit.name if figure.unit else ''}".strip())


class _Comparison:
    def __init__(self, texts: Texts, olds: list[Figure], news: list[Figure]) -> None:
        self._texts, self._olds, self._news = texts, olds, news

    def findings(self) -> Iterator[Finding]:
        olds, news = list(self._olds), list(self._news)
        agreed = pair_off(olds, news, lambda a, b: a.kind == b.kind and a.value == b.value and a.unit == b.unit)
        agreed += pair_off(olds, news, lambda a, b: bool(a.weight and b.weight) and says(a, b))
        agreed += pair_off(olds, news, says)
        for old, new in agreed:
            yield from self._details(old, new)
            yield from self._conversion(old, new, news)
        # 万里 may be "ten thousand miles", but no figure of speech is metric.
        metric = [new for new in news if new.unit and new.unit.name in ("kilometres", "kilograms")]
        olds = [old for old in olds if old.weight or (old.unit and any(same_number(old, new) for new in metric))]
        # A figure that is said twice, as a conversion is, needs no second original.
        news = [new for new in news if new.weight and not any(old.weight and says(old, new) for old in self._olds)]
        for old, new in pair_off(olds, news, same_number):
            yield from self._swapped_unit(old, new)
        repeated = [old for old in olds if any(says(old, new) for new in self._news)]
        olds = [old for old in olds if old not in repeated]
        changed = pair_off(olds, news, lambda a, b: shifted(a, b) and (alike(a, b) or bool(a.power or b.power)))
        for old, new in changed:
            yield self._changed(old, new, sure=True)
        guessed = pair_off(olds, news, twins)
        guessed += pair_off(olds, news, lambda a, b: alike(a, b) and Weight.FIRM in (a.weight, b.weight))
        for old, new in guessed:
            found = self._changed(old, new, sure=len(guessed) == 1 and not any(alike(old, other) for other in news))
            yield found if is_certain(old, new, guessed, olds, news) else found._replace(fix=None)
        for old, new in pair_off(repeated, news, lambda a, b: (a.kind, a.weight, a.unit) == (b.kind, b.weight, b.unit)):
            yield self._changed(old, new, sure=False)._replace(fix=None)
        for old in olds:
            if old.weight is Weight.FIRM:
                yield MISSING(f"{self._explained(old, ' ({})')} is not in the translation.", old.whole)
        for new in news:
            if new.weight is Weight.FIRM and not any(says(old, new) for old in self._olds):
                yield ADDED(f"{self._new(new)} is not in the source.", None, new.whole)

    def _old(self, figure: Figure) -> str:
        return self._texts.source[slice(*figure.whole)]

    def _new(self, figure: Figure) -> str:
        return self._texts.target[slice(*figure.whole)]

    def _explained(self, old: Figure, form: str) -> str:
        """With its meaning, unless it is plain as it stands."""
        written, meaning = self._old(old), _meaning(old)
        in_plain_digits = old.quantity and not old.power and written[0].isdecimal() and not written.endswith("成")
        if (in_plain_digits and old.kind not in (Sort.DISCOUNT, Sort.MONTH)) or fold(written) in fold(meaning):
            return written
        return written + form.format(meaning)

    def _fix(self, new: Figure, value: Decimal, sort: Sort | None = None) -> str | None:
        if not new.quantity or value <= 0:
            return None
        right = Quantity(0, 0, sort or new.quantity.sort, value)
        return rewritten(self._texts.target, new.quantity, right, self._texts.pair.target)

    def _changed(self, old: Figure, new: Figure, sure: bool) -> Finding:
        sure = sure and old.weight is Weight.FIRM and (new.weight is Weight.FIRM or shifted(old, new))
        rule = _FAMILIES.get(old.kind) or (MAGNITUDE if shifted(old, new) or old.kind == VAGUE else CHANGED)
        severity = rule.severity if sure else Severity.WARNING
        if old.unit and new.unit and old.unit != new.unit and old.unit.measures == new.unit.measures:
            return self._misconverted(old, old.unit, new, new.unit)._replace(severity=severity)
        fix = None
        if old.kind == new.kind == DECADE and old.value >= 100 and self._texts.codes[1] == "en":
            fix = f"{int(old.value)}s"
        elif old.kind in (CENTURY, DECADE) and self._texts.codes[1] == "en":
            fix = _meaning(old).removeprefix("the ") if new.end - new.start > 4 and old.value != new.value else None
        elif old.quantity and new.quantity and old.kind != Sort.FRACTION and old.kind in (new.kind, Sort.NUMBER):
            fix = self._fix(new, old.value, old.quantity.sort)
        explained, written = self._explained(old, " is {}"), self._new(new)
        if explained == self._old(old):
            message = f"The source has {explained}, not {written}."
        else:
            message = f"{explained}, not {written}."
        return rule(message.replace("..", "."), old.whole, new.span, fix, severity)

    def _misconverted(self, old: Figure, was: Unit, new: Figure, unit: Unit) -> Finding:
        if was.measures == "money":
            message = f"{self._old(old)} is {_meaning(old)}, not {self._new(new)}."
            return UNIT(message, old.whole, new.whole, severity=Severity.WARNING)
        right = _rough(converted(float(old.value), was, unit))
        message = f"{self._old(old)} is about {_amount(right)} {unit.name}, not {self._new(new)}."
        return UNIT(message, old.whole, new.span, self._fix(new, right))

    def _swapped_unit(self, old: Figure, new: Figure) -> Iterator[Finding]:
        """The number is the same, and what it counts is not."""
        was, unit = old.unit, new.unit
        if not (was and unit):
            return
        names = {was.name, unit.name}
        if was.measures != unit.measures:
            if {was.measures, unit.measures} in ({"area", "length"}, {"volume", "length"}, {"volume", "area"}):
                yield UNIT(f"{self._old(old)} is in {was.name}, not {unit.name}.", old.whole, new.whole)
        elif was.measures == "money":
            # Hong Kong and Taiwan write their own dollars 元 and $, and ¥ is the yen too.
            local = "dollars" in names and ("Hong Kong dollars" in names or is_traditional("".join(self._texts[:2])))
            if not local and names != {"yuan", "yen"} and names != {"yuan", "Hong Kong dollars"}:
                yield self._misconverted(old, was, new, unit)
        elif names not in ({"chi", "feet"}, {"cun", "inches"}):
            finding = self._misconverted(old, was, new, unit)
            yield finding._replace(severity=Severity.WARNING) if was.measures == "time" else finding

    def _conversion(self, old: Figure, first: Figure, spare: list[Figure]) -> Iterator[Finding]:
        """In "3,000 mu (200 hectares)", the figure in brackets."""
        for new in list(spare):
            if old.unit and new.unit and old.unit != new.unit and old.unit.measures == new.unit.measures:
                beside = _GLOSS.fullmatch(fold(self._texts.target), first.whole[1], max(new.start, first.whole[1]))
                if beside and new.weight and new.value != 1 and new.unit.measures != "time" and not says(old, new):
                    spare.remove(new)
                    yield self._misconverted(old, old.unit, new, new.unit)

    def _details(self, old: Figure, new: Figure) -> Iterator[Finding]:
        """Of two figures with the same value."""
        if not (old.weight and new.weight):
            return
        was, written, spans = self._old(old), self._new(new), (old.whole, new.whole)
        if {old.hedge, new.hedge} == {"over", "under"} and old.value == new.value:
            yield HEDGE(f"The source says {old.hedge} {was}, and the translation {new.hedge} {written}.", *spans)
        if old.negative != new.negative and "temperature" in {f.unit.measures for f in (old, new) if f.unit}:
            yield SIGN(f"{was if old.negative else written} is below zero on one side only.", *spans)
        elif old.negative and not new.negative and re.search("元前|零下|bc|b\\.c", fold(self._texts.source)):
            side = "below zero" if "零下" in self._texts.source else "before the common era"
            yield SIGN(f"{was} is {side}, which the translation does not say.", *spans)
        elif new.negative and re.search(r"公元 ?$", self._texts.source[: old.start]):
            yield SIGN(f"公元{was} is in the common era, not before it.", *spans)
        bare = not new.unit and old.value == new.value and self._texts.codes[1] == "en"
        if bare and old.unit and old.unit.name in _OWN_UNITS and old.unit.name not in fold(self._texts.target):
            yield UNIT(f"{was} is in {old.unit.name}, which {written} does not say.", *spans, None, Severity.WARNING)
        if {old.kind, new.kind} == {POINTS, Sort.PERCENT} and old.value == new.value:
            message = f"{was} is {_meaning(old)}, not {written}: points and per cent differ."
            yield PERCENT(message, *spans, severity=Severity.WARNING)
        paid = (old.kind, new.kind) == (Sort.DISCOUNT, Sort.PERCENT) and old.value != new.value
        if paid and re.search(r"(?i)discount|\boff\b|cheaper|reduc|less|lower|sav[ei]", self._texts.target):
            yield DISCOUNT(f"{was} is {_meaning(old)}; {written} is what is paid.", *spans, None, Severity.WARNING)
        # "Increased by two times" can be read either way, and "doubled" cannot.
        if old.kind == new.kind == MULTIPLE and old.value > new.value and re.search("(?:le[ds]?|ling)$", written):
            yield self._changed(old, new, sure=False)


def _digit_strings(texts: Texts) -> Iterator[Finding]:
    """For languages whose ways of writing numbers are not known: the same digits, whatever the marks and zeros."""
    figure = re.compile(r"\d+(?:[.,']\d+| \d{3}(?!\d))*")
    folded = fold(texts.target)
    there = {re.sub(r"\D", "", each).strip("0") for each in figure.findall(folded) + re.findall(r"\d+", folded)}
    for found in figure.finditer(fold(texts.source)):
        parts = re.findall(r"\d+", found[0])
        digits = "".join(parts)
        kept = digits.strip("0") in there or {part.strip("0") for part in parts} <= there
        if len(digits) > 1 and not kept and not texts.source.startswith("月", found.end()):
            yield MISSING(f"{found[0]} is not in the translation.", found.span())


def check(texts: Texts, handled: Handled) -> Iterator[Finding]:
    if not all(code in _READ for code in texts.codes):
        return _digit_strings(texts)
    olds = reading.figures(texts.source, texts.pair.source, handled.source)
    news = reading.figures(texts.target, texts.pair.target, handled.target)
    rates = [{figure.rate.measures for figure in side if figure.rate} for side in (olds, news)]
    for figure in olds + news:
        if figure.unit and figure.rate and figure.rate.measures in rates[0] & rates[1] - {"time"}:
            figure.unit = per(figure.unit, figure.rate)
    return _Comparison(texts, olds + handled.figures, news).findings()
