"""Figures that Chinese says in set phrases: 上世纪八十年代, 翻两番, 数万, 一半."""

import re
from collections.abc import Iterator
from decimal import Decimal

from workbench.checks.figure import CENTURY, DECADE, MULTIPLE, POINTS, VAGUE, Figure, Weight
from workbench.checks.units import named
from workbench.content import Span
from workbench.text.numerals import digit_by_digit, loose_value_of
from workbench.text.quantity import Sort

_HAN = "〇零一二两三四五六七八九十"
_N = rf"(?:\d{{1,12}}(?:\.\d{{1,9}})?|[{_HAN}][{_HAN}百]{{0,9}})"
_PHRASE = re.compile(
    rf"(?:(?P<of>{_N}|上个?|本) ?世纪的? ?)?(?P<decade>\d{{1,3}}0|[一二三四五六七八九][十〇零]) ?年代"
    rf"|(?P<century>{_N}|上个?|本) ?世纪"
    rf"|(?P<centuries>{_N}|半) ?(?:个半|个多?|多个)世纪"
    rf"|翻了?(?P<doublings>{_N})?番|(?P<double>[翻加双]倍|倍增)"
    rf"|(?P<more>(?:增长|增加|提高|提升|上涨|上升|扩大|[增涨多高]出?)了?[约近]? ?)?(?P<times>{_N}) ?多?倍"
    rf"|(?P<points>{_N}) ?个?百分点|(?P<basis>{_N}) ?个?基点|(?P<all>百分之?百)|千分之(?P<mille>{_N}(?:点[{_HAN}]+)?)"
    rf"|(?P<tenths>[一二两三四五六七八九1-9])成(?P<ones>[一二三四五六七八九半])(?![{_HAN}])"
    rf"|(?P<vague>数以|[数几上]|成千上)(?P<size>[十百千]?万?[万亿]|[十百千])"
    rf"|(?P<teens>[一二三四五六七八九]?十)几(?P<of_teens>[万亿]?)"
    rf"|(?P<half>一半|半数|[过减]半|半价|对折)"
    rf"|(?P<halves>{_N})(?:个半(?=小时|月)|(?=[年天]半))"
    rf"|(?<![上下前后大])(?P<half_of>半)(?=个?(?:小时|年|月|天))"
)
_ROUGHLY = re.compile(
    rf"(?:(?P<of>{_N}|上个?|本) ?世纪的?)?(?<![{_HAN}百千万])"
    r"(?P<both>一两|两三|二三|三四|三五|四五|五六|六七|七八|八九)"
    r"(?:(?P<decade>十年代)|(?P<tenths>成)|(?P<size>[十百千]?[万亿]|[十百千]))"
)
_NUMERAL = re.compile(rf"[{_HAN}百千万亿]+|[廿卅][一二三四五六七八九]?")
_COUNTS = re.compile(r"[余多]|[大名位座处个种家条项件张间面孔根尊眼代进仙景绝怪峰人元]|年(?!代)")
_WORDS = {"首": 1, "元旦": 1, "双": 2, "俩": 2, "对": 2, "甲子": 60, "花甲": 60, "古稀": 70, "全天": 24, "亚军": 2}
_WORD = re.compile("|".join(_WORDS))


def number(written: str) -> Decimal:
    """Zero if it is no one number."""
    return (loose_value_of(written) if len(written) < 19 else None) or Decimal(0)


def _century(written: str) -> Decimal:
    return Decimal({"上": 20, "本": 21}.get(written[0]) or number(written))


def _decade(span: Span, years: Decimal, of: str | None) -> Figure:
    return Figure(*span, DECADE, years + 100 * (_century(of) - 1) if of and years < 100 else years, Weight.FIRM)


def _roughly(found: re.Match[str]) -> Iterator[Figure]:
    """Both ends of 七八百, 六七成 or 五六十年代."""
    for digit in found["both"]:
        if found["decade"]:
            yield _decade(found.span(), 10 * number(digit), found["of"])
        elif found["tenths"]:
            yield Figure(*found.span(), Sort.PERCENT, 10 * number(digit))
        else:
            yield Figure(*found.span(), Sort.NUMBER, number(digit + found["size"]))


def _figure(found: re.Match[str]) -> Figure:
    span = found.span()
    if decade := found["decade"]:
        return _decade(span, Decimal(digit_by_digit(decade).replace("十", "0")), found["of"])
    if found["century"]:
        weight = Weight.LIGHT if found[0][0] in "上本" else Weight.FIRM
        part = re.match(r"[初末中上下前后早晚\d]", found.string[span[1] :])
        return Figure(*span, CENTURY, _century(found["century"]), weight, hedge="about" * bool(part))
    if count := found["centuries"]:
        value = (0 if count == "半" else number(count)) + Decimal("0.5") * ("半" in found[0])
        return Figure(*span, Sort.NUMBER, 100 * value, unit=named("years"), hedge="over" * ("多" in found[0]))
    if found["double"] or found[0].endswith("番"):
        value = Decimal(2) ** min(int(number(found["doublings"] or "1")), 20)
        return Figure(*span, MULTIPLE, value, also=(100 * (value - 1),))
    if found["times"]:
        # 增长了两倍 is "tripled", or "up 200%", or "increased by two times".
        value, more = number(found["times"]), bool(found["more"])
        weight = Weight.FIRM if found["times"][0].isdecimal() else Weight.LIGHT
        also: tuple[Decimal, ...] = (value, 100 * value) if more else (100 * value, 100 * (value - 1))
        also += (value + 1,) * found.string.endswith(("翻", "翻了"), 0, span[0])
        return Figure(found.start("times"), span[1], MULTIPLE, value + more, weight, also)
    if points := found["points"] or found["basis"]:
        value = number(points)
        if found["basis"]:
            return Figure(*span, Sort.NUMBER, value, Weight.FIRM, (value / 100,))
        return Figure(*span, POINTS, value, Weight.FIRM, (value * 100,))
    if found["all"]:
        return Figure(*span, Sort.PERCENT, Decimal(100))
    if found["mille"]:
        return Figure(*span, Sort.PERCENT, number(found["mille"]) / 10, Weight.FIRM)
    if found["tenths"]:
        value = 10 * number(found["tenths"]) + number(found["ones"].replace("半", "五"))
        return Figure(*span, Sort.PERCENT, value, Weight.FIRM)
    if found["vague"]:
        value = number(found["size"])
        return Figure(*span, VAGUE, value, Weight.LIGHT, (value / 10,) * found[0].startswith(("成", "上万")))
    if found["teens"]:
        tens, size = number(found["teens"]), number(found["of_teens"] or "1")
        return Figure(*span, Sort.NUMBER, tens * size, also=tuple((tens + n) * size for n in range(10)), hedge="over")
    if found["half"]:
        return Figure(*span, Sort.FRACTION, Decimal(50), Weight.SILENT if found[0] == "减半" else Weight.LIGHT)
    return Figure(*span, Sort.NUMBER, number(found["halves"] or "0") + Decimal("0.5"))


def phrases(folded: str) -> Iterator[Figure]:
    """These stand in the place of the plain quantities that they hold."""
    rough = [figure for found in _ROUGHLY.finditer(folded) for figure in _roughly(found)]
    yield from rough
    for figure in map(_figure, _PHRASE.finditer(folded)):
        if figure.value and not figure.within([other.span for other in rough]):
            yield figure


def loose(folded: str) -> Iterator[Figure]:
    """Numerals that may or may not count anything: 千年, 万余, 十二生肖, 三四."""
    for found in _NUMERAL.finditer(folded):
        if value := number(found[0]):
            counts = value > 1 and (_COUNTS.match(folded, found.end()) or (len(found[0]) == 2 and 10 < value < 100))
            hedged = value >= 100 and folded.endswith(tuple("近逾超过约破达"), 0, found.start())
            # 千万 and 亿万 are mostly "countless", or "be sure to".
            counts = (
                hedged or (counts and found[0] not in ("千万", "亿万")) or found[0] in ("百万", "百亿", "千亿", "万亿")
            )
            yield Figure(*found.span(), Sort.NUMBER, value, Weight.LIGHT if counts else Weight.SILENT)
        elif len(found[0]) < 20:
            # 十四五 holds 14, and 九一八 holds 9, 18 and 918.
            written, digits = found[0], digit_by_digit(found[0])
            parts = [written[:-1], written[1:], *written, *[digits] * digits.isdecimal()]
            yield Figure(*found.span(), Sort.NUMBER, Decimal(0), Weight.SILENT, tuple(map(number, filter(None, parts))))
    for found in _WORD.finditer(folded):
        yield Figure(*found.span(), Sort.NUMBER, Decimal(_WORDS[found[0]]), Weight.SILENT)
