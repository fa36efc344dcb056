"""Quantities in Chinese text."""

import re
from decimal import Decimal

from workbench.text.folding import fold, is_simplified, is_traditional
from workbench.text.languages import Language
from workbench.text.numerals import DIGITS, POWERS, digit_by_digit, spelled, value_of
from workbench.text.quantity import NOON, Form, Quantity, Sort, grouping, in_digits, is_whole, numeric_date, scaled

_HAN = "〇○零一二两三四五六七八九十"
_SMALL = r"(?:\d{1,2}(?!\d)|[二三四五]?十[一二三四五六七八九]?|零?[一二两三四五六七八九]|零)"
_PERIODS = "凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|晚间|夜间|早|晚"
_WEEK = "一二三四五六日"
_MEASURES = (
    "平方公里|平方千米|平方米|立方米|公里|千米|千克|千瓦|公顷|公斤|公分|厘米|毫米|英里|英尺|英镑|美元|欧元|日元|港元|"
    "小时|分钟|星期|周年|人次|[个位名人家座条项件种类次场所处间张本部首幅台辆架艘只头匹棵株枚颗块份批套栋幢层道门支"
    "篇章节页轮步岁年月天日夜晚周秒倍米里亩斤吨克升元度户口站国省市县票星瓶箱杯碗]"
)
_RANKS = "年级|季度|世纪|等奖|[号楼级期届]"
_BEFORE_ONE = "统唯单专同之每任另逐上下这那"
"""After these, 一 counts nothing."""
_SAYINGS = (
    "十万火急|十万八千里|三十六计|七十二变|三百六十行|九牛二虎|九九八十一|三天两头|三天打鱼|两天晒网|一年四季|一年一度|"
    "一日千里|一日三秋|一天到晚|一路一带|一步一个脚印|一国两制|三番五次|三头六臂|五花八门|四分五裂|四面八方|十里八乡|"
    "十年树木|十年寒窗|十里飘香|一本正经|一举两得|一门心思|一家人|一部分|一口气|一块儿|一次性|三角洲|三国演义|三国时|"
    f"[千万][一二三四五六七八九两]|(?<!分)[{_BEFORE_ONE}]一(?![十百千万亿〇零月])|一(?=[度道口头手国])"
)
_START = re.compile(rf"[\d{_HAN}百千万数几上下中凌清早傍晚夜星周礼初正腊{_BEFORE_ONE}]")
_SAYING = re.compile(rf"{_SAYINGS}|[数几上][十百千万亿]+|[{_HAN}]+几[十百千万亿]*|[千万][十百千万亿]*")
_WEEKDAY = re.compile(rf"(?:星期|礼拜|(?<![\d{_HAN}])周)([{_WEEK}天])(?![次个班十百千万])")
_BRACKETED_WEEKDAY = re.compile(rf"(?<=日\()[{_WEEK}](?=\))|(?<=日 \()[{_WEEK}](?=\))")
_TIME = re.compile(
    rf"(?:(?P<period>{_PERIODS}) ?)?(?P<hour>{_SMALL})(?:(?P<colon>:)(?P<digits>[0-5]\d)(?!\d)|"
    rf" ?(?P<mark>[点时])(?:(?P<half>半)|(?P<minute>{_SMALL}) ?分|(?P<digits_only>[0-5]\d)(?!\d)|(?P<sharp>[钟整正]))?)"
)
_FIGURE = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)*"
_NUMERAL = re.compile(
    rf"(?:{_FIGURE}(?: ?[多余]?(?:[十百千]?[万亿]+|[百千](?![米克瓦卡分帕伏赫]))"
    rf"(?:\d+(?:[千百]万?|万)|\d{{1,4}}(?![\d.,%年月]))*)?"
    rf"|[{_HAN}](?:[{_HAN}百万亿]|千(?![米克瓦]))*(?:点[{DIGITS}〇]+[万亿]*)?(?:[多余][万亿]+)?)"
)
_NOT_NUMERAL = str.maketrans("", "", ", 多余")
_AFTER = re.compile(
    rf" ?(?:(?P<percent>%|厘(?!米))|(?P<over>分之)|(?P<tenths>成(?![本员立为功长果就绩品都年交熟]))"
    rf"|(?P<off>折)(?![叠扇])|(?P<rank>{_RANKS})|(?P<year>年)|(?P<month>月)|(?P<day>日(?![元圆]))"
    rf"|(?P<measure>[多余]?(?:{_MEASURES})))"
)
_LUNAR_DAY = re.compile(f"(?<=月)(?:初([{DIGITS}十])|(二?十[{DIGITS}]?|三十)(?![{_HAN}日号]|{_MEASURES}))")
UNIT = re.compile(rf" ?[多余个]*(?:{_MEASURES}|\w)?")
CUES = re.compile(f"[{_HAN}兩百千]+|[上下中]午|晚上|(?<=[期周週拜])[日天]|[正腊臘](?=月)|(?<=[点點时時])半")
_TRADITIONAL = str.maketrans("万亿两点时余间钟", "萬億兩點時餘間鐘")


def read(text: str) -> list[Quantity]:
    folded, at = fold(text), 0
    found: list[Quantity] = []
    while start := _START.search(folded, at):
        new, at = _at(folded, start.start())
        found += new
    return found


def _at(folded: str, at: int) -> tuple[list[Quantity], int]:
    """What starts here, and where to go on from."""
    first = folded[at]
    if first.isdecimal():
        if date := numeric_date(folded, at):
            return date, date[-1].end
    elif saying := _SAYING.match(folded, at):
        return [], saying.end()
    elif named := _named_day(folded, at):
        return [named], named.end
    if (clock := _TIME.match(folded, at)) and (time := _time(clock)):
        return [time], time.end
    if not (numeral := _NUMERAL.match(folded, at)):
        return [], at + 1
    quantity = _numeral(folded, numeral)
    return ([quantity], quantity.end) if quantity else ([], numeral.end())


def _named_day(folded: str, at: int) -> Quantity | None:
    if day := _WEEKDAY.match(folded, at) or _BRACKETED_WEEKDAY.match(folded, at):
        return Quantity(day.end() - 1, day.end(), Sort.WEEKDAY, Decimal(_WEEK.find(day[0][-1]) + 1 or 7))
    if folded.startswith(("正月", "腊月"), at):
        return Quantity(at, at + 1, Sort.ORDINAL, Decimal(1 if folded[at] == "正" else 12), 0, Form.LUNAR)
    if (day := _LUNAR_DAY.match(folded, at)) and (value := value_of(day[1] or day[2])):
        return Quantity(*day.span(), Sort.DAY, value, 0, Form.LUNAR)
    return None


def _time(clock: re.Match[str]) -> Quantity | None:
    period, minutes = clock["period"], clock["digits"] or clock["minute"] or clock["digits_only"]
    # 一点, 三点建议 and 一时 tell no time, and neither does 早一点.
    if not (clock["hour"].isdecimal() or minutes or clock["half"] or clock["sharp"] or len(period or "") > 1):
        return None
    hour = value_of(clock["hour"])
    minute = value_of(minutes.lstrip("零") or "0") if minutes else 30 * bool(clock["half"])
    if hour is None or minute is None or hour > 24 or minute > 59:
        return None
    if period == "中午":
        hour += 12 * (hour < 3)
    elif period and period[0] in "凌清早上":
        hour %= 12
    elif period and hour <= 12:
        hour = hour % 12 + 12 * (period == "下午" or 4 < hour < 12)
    bare = not period and 1 <= hour <= 12 and clock["hour"][0] != "0"
    return Quantity(*clock.span(), Sort.TIME, hour * 60 + minute, 0, Form.BARE if bare else Form.FREE)


def _numeral(folded: str, numeral: re.Match[str]) -> Quantity | None:
    (start, end), written = numeral.span(), numeral[0].translate(_NOT_NUMERAL)
    after = _AFTER.match(folded, end)
    marker, arabic = after.lastgroup if after else None, written[0].isdecimal()
    if marker == "year" and len(numeral[0]) == 4 and (year := digit_by_digit(written)).isdecimal():
        return Quantity(start, end, Sort.YEAR, Decimal(year))
    if marker == "off" and re.fullmatch(r"[1-9]\.?\d?", paid := digit_by_digit(written).replace("点", ".")):
        return Quantity(start, end, Sort.DISCOUNT, 100 - Decimal(paid.replace(".", "").ljust(2, "0")))
    if len(written) > 24 or (value := value_of(written)) is None:
        return None
    sort = Sort.NUMBER
    if marker == "percent" or folded.endswith("百分之", 0, start):
        sort = Sort.PERCENT
    elif after and marker == "over":
        share = _NUMERAL.match(folded, after.end())
        part = share and value and value_of(share[0].translate(_NOT_NUMERAL))
        return Quantity(start, share.end(), Sort.FRACTION, part / value) if share and part else None
    elif folded.endswith(("第", "第 "), 0, start):
        sort = Sort.ORDINAL
    elif marker == "tenths" and value <= 10:
        return Quantity(start, end + 1, Sort.PERCENT, value * 10)
    elif marker == "month" and 1 <= value <= 12:
        if folded.endswith(("农历", "阴历"), 0, start) or re.match(f"月初[{DIGITS}十]", folded[end : end + 3]):
            return Quantity(start, end, Sort.ORDINAL, value, 0, Form.LUNAR)
        sort = Sort.MONTH
    elif 1 <= value <= 31 and (folded.endswith(("月", "月 "), 0, start) or (marker == "day" and arabic)):
        sort = Sort.DAY if marker != "measure" and is_whole(value) else sort
    elif marker == "rank":
        sort = Sort.ORDINAL
    elif not (arabic or marker or len(written) > 2 or value >= 100):
        return None
    power = next((power for name, power in POWERS.items() if written.endswith(name)), 0)
    return Quantity(start, end, sort, value, power)


def write(text: str, old: Quantity, new: Quantity, language: Language) -> str | None:
    was = text[old.start : old.end]
    written = _write(fold(was), old, new.value)
    if written and (other := written.translate(_TRADITIONAL)) != written:
        # The text decides before the workspace does: a memory may hold either script.
        shown = was if is_traditional(was) or was.translate(_TRADITIONAL) != was else text
        if (is_traditional(shown) or language.script == "Hant") and not is_simplified(shown):
            return other
    return written


def _write(was: str, old: Quantity, value: Decimal) -> str | None:
    arabic = was[0].isdecimal()
    if old.sort is Sort.TIME:
        clock = _TIME.match(was)
        return clock and _write_time(clock, old, int(value))
    if old.sort is Sort.WEEKDAY:
        return _WEEK[int(value) - 1]
    if old.sort is Sort.DISCOUNT:
        paid = f"{scaled(100 - value, 1):f}"
        if not re.fullmatch(r"[1-9](\.\d)?", paid):
            return None
        return paid if arabic else "".join(DIGITS[int(digit)] for digit in paid if digit != ".")
    if was.endswith("成"):
        if value % 10 or not 0 < value < 100:
            return f"{value:f}%"
        return f"{int(value) // 10 if arabic else spelled(scaled(value, 1), True)}成"
    if old.form is Form.LUNAR:
        if old.sort is Sort.DAY:
            return "初" * (value <= 10) + spelled(value)
        return {1: "正", 12: "腊"}.get(int(value)) or spelled(value)
    if old.sort is Sort.YEAR and not arabic:
        zero = next((zero for zero in "零○" if zero in was), "〇")
        return "".join(DIGITS[int(digit)] for digit in str(int(value))).replace("零", zero)
    return _write_amount(was, old, value, arabic)


def _write_amount(was: str, old: Quantity, value: Decimal, arabic: bool) -> str | None:
    if old.form is Form.SHARED or (old.power == 8 and value >= 10**12 and (old.value >= 10**12 or value % 10**10)):
        power = old.power
    elif old.power or ((old.value < 10**4 or not was.replace(",", "").isdecimal()) and not value % 1000):
        power = next((power for power in POWERS.values() if value >= 10**power), 0)
    else:
        power = 0
    number = scaled(value, power)
    magnitude = next((name for name, size in POWERS.items() if size == power), "")
    if old.form is Form.SHARED and not was.endswith(magnitude):
        magnitude = ""
    if not arabic and (old.sort is Sort.PERCENT or (is_whole(number) and value < 10**12)):
        figure = spelled(number, old.sort is Sort.NUMBER)
    else:
        figure = in_digits(number, grouping(was, ",", ""))
    more = next((word for word in "多余" if word in was), "")
    return figure + " " * (" " in was and bool(magnitude)) + more + magnitude


def _write_time(clock: re.Match[str], old: Quantity, minutes: int) -> str | None:
    hour, minute = divmod(minutes, 60)
    period, was = clock["period"] or "", value_of(clock["hour"]) or 0
    if period:
        if period in ("中午", "傍晚") or _period(minutes) != _period(int(old.value)):
            period = _period(minutes)
        hour = hour if was > 12 or hour == 12 else hour % 12
    elif was < 12 <= old.value // 60:
        # The end of 下午2点至5点 has its half of the day from the start.
        if minutes < NOON + 60:
            return None
        hour -= 12
    if clock["colon"]:
        return f"{period}{hour:0{2 if clock['hour'][0] == '0' else 1}}:{minute:02}"
    if clock["hour"].isdecimal():
        hours, rest = str(hour), f"{minute:02}分"
    else:
        hours, rest = spelled(Decimal(hour), True), f"{'零' * (minute < 10)}{spelled(Decimal(minute))}分"
    rest = "半" if minute == 30 and clock["half"] else rest if minute else clock["sharp"] or ""
    return f"{period}{hours}{clock['mark']}{rest}"


def _period(minutes: int) -> str:
    ends = ((6, "凌晨"), (12, "上午"), (13, "中午"), (18, "下午"))
    return next((name for end, name in ends if minutes < end * 60), "晚上")
