"""Chinese numerals, read and written."""

import re
from decimal import Decimal

ONE_TO_NINE = "一二三四五六七八九"
DIGITS = f"零{ONE_TO_NINE}"
_VALUES = {digit: n for n, digit in enumerate(DIGITS)} | {"〇": 0, "○": 0, "两": 2}
_AS_ARABIC = str.maketrans({digit: str(value) for digit, value in _VALUES.items()})
_PLACES = {"十": 1, "百": 2, "千": 3}
POWERS = {"万亿": 12, "亿": 8, "万": 4}
_PIECE = re.compile(r"[\d.]+|.")
_PLAIN = re.compile(r"([\d.]+)([十百千]?)(万亿|亿|万|)")
_DECIMAL = re.compile(f"(.+)点([{DIGITS}〇]+)(万亿|亿|万|)")
_SHORTENED = re.compile(r"(?<=[百千万])[一二三四五六七八九1-9]$")


def digit_by_digit(numeral: str) -> str:
    return numeral.translate(_AS_ARABIC)


def value_of(numeral: str) -> Decimal | None:
    """Of 三百五十六万, 1.2亿, 3万5千, 两千五 or 三点五. None for what is no one number: 三四, 千万, 七八十."""
    if plain := _PLAIN.fullmatch(numeral):
        if plain[1].count(".") > 1:
            return None
        return Decimal(plain[1]).scaleb(_PLACES.get(plain[2], 0) + POWERS.get(plain[3], 0))
    if decimal := _DECIMAL.fullmatch(numeral):
        whole = value_of(decimal[1])
        return None if whole is None else value_of(f"{whole:f}.{digit_by_digit(decimal[2])}{decimal[3]}")
    if numeral in ("零", "〇"):
        return Decimal(0)
    if _SHORTENED.search(numeral):
        numeral += {"百": "十", "千": "百", "万": "千"}[numeral[-2]]
    return None if numeral[0] in "百千万亿零〇○" else _sum(numeral)


def loose_value_of(numeral: str) -> Decimal | None:
    """Of what is known to be a number, so that 廿三, 千万 and a lone 百 count too."""
    numeral = numeral.replace("廿", "二十").replace("卅", "三十")
    return value_of(f"一{numeral}" if numeral[0] in "百千万亿" else numeral)


def calendar_number(numeral: str) -> int:
    """A month, a day or a year of a reign, with the calendar's own 元 and 初."""
    return int(loose_value_of(numeral.replace("元", "一").removeprefix("初")) or 0)


def _sum(numeral: str) -> Decimal | None:
    for magnitude in "亿万":
        head, found, tail = numeral.partition(magnitude)
        if found:
            high, low = _sum(head), _sum(tail)
            if not high or low is None or low.adjusted() >= POWERS[magnitude]:
                return None
            return high.scaleb(POWERS[magnitude]) + low if low else high.scaleb(POWERS[magnitude])
    total, waiting, last = Decimal(0), None, 4
    for piece in _PIECE.findall(numeral):
        if place := _PLACES.get(piece):
            if place >= last or (waiting is None and place > 1):
                return None
            total, waiting, last = total + (waiting or 1) * 10**place, None, place
        elif waiting is not None or (piece not in _VALUES and not re.fullmatch(r"\d+(\.\d+)?", piece)):
            return None
        else:
            waiting = Decimal(_VALUES.get(piece, piece)) or None
    return total + (waiting or 0)


def spelled(value: Decimal, counting: bool = False) -> str:
    """`counting` is before a measure word, where 2 is 两."""
    whole, _, decimals = f"{value:f}".partition(".")
    numeral = re.sub("^一十", "十", _whole(int(whole))) or "零"
    if decimals:
        return f"{numeral}点{''.join(DIGITS[int(digit)] for digit in decimals)}"
    return re.sub("^二(?=[千万亿]|$)", "两", numeral) if counting else numeral


def _whole(number: int) -> str:
    for name, size in (("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10)):
        high, low = divmod(number, size)
        if high:
            return _whole(high) + name + "零" * (0 < low < size // 10) + _whole(low)
    return DIGITS[number] if number else ""
