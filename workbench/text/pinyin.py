"""Chinese in pinyin: syllables for look-up, and names spelt by the orthographic rules."""

import re
import unicodedata
from itertools import pairwise

from workbench.text.folding import is_han, simplify
from workbench.text.languages import language

_GENERIC = {
    "自治区": "Autonomous Region", "自治州": "Autonomous Prefecture", "自治县": "Autonomous County",
    "博物馆": "Museum", "纪念馆": "Memorial Hall", "美术馆": "Art Museum", "图书馆": "Library", "风景区": "Scenic Area",
    "火车站": "Railway Station", "景区": "Scenic Area", "古镇": "Ancient Town", "古城": "Ancient City",
    "公园": "Park", "广场": "Square", "大学": "University", "书院": "Academy", "大道": "Avenue", "大街": "Street",
    "大桥": "Bridge", "胡同": "Hutong", "机场": "Airport", "水库": "Reservoir", "运河": "Canal", "瀑布": "Waterfall",
    "半岛": "Peninsula", "群岛": "Islands", "山脉": "Mountains", "峡谷": "Gorge", "石窟": "Grottoes",
    "省": "Province", "市": "City", "县": "County", "区": "District", "镇": "Town", "乡": "Township", "村": "Village",
    "山": "Mountain", "峰": "Peak", "岭": "Ridge", "谷": "Valley", "洞": "Cave", "峡": "Gorge", "岛": "Island",
    "江": "River", "河": "River", "湖": "Lake", "溪": "Stream", "泉": "Spring", "湾": "Bay", "港": "Port",
    "路": "Road", "街": "Street", "巷": "Lane", "桥": "Bridge", "门": "Gate", "关": "Pass", "站": "Station",
    "寺": "Temple", "庙": "Temple", "观": "Temple", "祠": "Shrine", "塔": "Pagoda", "楼": "Tower", "阁": "Pavilion",
    "亭": "Pavilion", "宫": "Palace", "殿": "Hall", "堂": "Hall", "园": "Garden", "陵": "Mausoleum",
}  # fmt: skip
_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范"
    "金石廖贾夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤欧柳岳鲁俞颜章齐梅单解仇区查朴"
)
_DOUBLE_SURNAMES = ("欧阳", "司马", "诸葛", "上官", "司徒", "东方", "皇甫", "公孙", "慕容", "夏侯", "令狐", "尉迟")
_AS_SURNAME = {"曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "查": "zha", "朴": "piao", "覃": "qin"}
_FOREIGN = frozenset("斯尔克特德尼曼姆兹茨普布拉洛莱弗伯逊森蒂迪纽艾奥娅莉")
"""They spell foreign names, whose own spelling pinyin does not give back."""
_LONGEST_NAME = 5
_SYLLABLE = re.compile(r"([a-z]+)([1-5])")
_HAN_RUN = re.compile("[\u3400-\u9fff]+")
_TONES = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300", "5": ""}
_TONE_BEARER = re.compile(r"[ae]|o(?=u)|[iouü](?![aeiou])")


def reading(text: str) -> str:
    """With tone numbers, and v for ü: `lv3 you2`."""
    import pypinyin  # Slow to load.

    return " ".join(pypinyin.lazy_pinyin(simplify(text), pypinyin.Style.TONE3, neutral_tone_with_five=True)).lower()


def marked(numbered: str) -> str:
    """A reading with tone marks: `lǚ yóu`."""

    def mark(found: re.Match[str]) -> str:
        tone = _TONES[found[2]]
        return _TONE_BEARER.sub(lambda vowel: vowel[0] + tone, found[1].replace("v", "ü"), count=1)

    return unicodedata.normalize("NFC", _SYLLABLE.sub(mark, numbered))


def written(text: str) -> str:
    """With tone marks, word by word: `gǔzhèn lǚyóu`. What is not Chinese stays as it is."""

    def spell(han: re.Match[str]) -> str:
        return marked(word(reading(han[0]).split()).lower())

    words = (text[start:end] for start, end in language("zh").word_spans(text))
    return " ".join(_HAN_RUN.sub(spell, each) for each in words if any(map(str.isalnum, each)))


def sound(pinyin: str) -> str:
    """Its bare letters, however it was typed. Few people type the dots of ü, so they go too."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", pinyin.lower()))).replace("v", "u")


def fits(typed: str, numbered: str) -> bool:
    """Whether the tones, dots and breaks that were typed, however few, are the reading's."""
    pattern = ""
    for letters, tone in _SYLLABLE.findall(numbered):
        mark = f"[{_TONES[tone]}0]?"
        pattern += "".join(("(?:v|u[:\u0308]?)" if c == "v" else c) + mark for c in letters) + f"{tone}?[ '-]*"
    return bool(re.fullmatch(pattern, unicodedata.normalize("NFD", typed.lower())))


def word(sounds: list[str]) -> str:
    """An apostrophe keeps Xi'an from being read as xian."""
    return "".join("'" + sound if n and sound[0] in "aoe" else sound for n, sound in enumerate(sounds)).capitalize()


def _words(sounds: list[str]) -> str:
    """Four syllables or more are written in pairs."""
    cuts = [*range(0, max(len(sounds) - 1, 1), 2), len(sounds)]
    return " ".join(word(sounds[start:end]) for start, end in pairwise(cuts))


def _generic(name: str) -> str:
    return next((part for part in _GENERIC if name.endswith(part) and name != part), "")


def is_name(text: str) -> bool:
    """Whether it reads as a name rather than as ordinary words."""
    import rjieba

    name = simplify(text)
    specific = name.removesuffix(generic := _generic(name))
    if generic and len(specific) == 1:
        return True
    words = rjieba.cut(specific, False)
    if len(words) == len(specific) > 1:
        return language("zh").stop_words.isdisjoint(words[1:])
    return len(specific) <= 3 and all(tag.startswith(("nr", "ns")) for _, tag in rjieba.tag(specific))


def has_foreign_sounds(text: str) -> bool:
    return not _FOREIGN.isdisjoint(simplify(text))


def is_chinese_name(text: str) -> bool:
    """Whether it is shaped like one: a surname and a given name, or a place with its generic part."""
    name = simplify(text)
    return bool(_generic(name)) or (len(name) <= 3 and name[:1] in _SURNAMES and not has_foreign_sounds(name))


def names(text: str, english: bool = True) -> list[str]:
    """The ways to spell this as a person's or a place's name, likeliest first. Generic parts are put into English."""
    name = simplify(text)
    if not name or not all(map(is_han, name)):
        return []
    sounds = [letters.replace("v", "ü") for letters, _ in _SYLLABLE.findall(reading(name))]
    if len(sounds) != len(name):
        return []
    generic = _generic(name) if english else ""
    specific = len(name) - len(generic)
    if specific > _LONGEST_NAME or (name[0] not in _SURNAMES and sum(c in _FOREIGN for c in name) > 1):
        return []
    places, people = [], []
    if generic:
        # A name of one syllable keeps a generic part of one syllable: Taihu Lake.
        places = [f"{_words(sounds if len(name) == 2 else sounds[:specific])} {_GENERIC[generic]}"]
    surname = 2 if name.startswith(_DOUBLE_SURNAMES) and len(name) > 2 else int(name[0] in _SURNAMES)
    if surname and 1 <= len(name) - surname <= 2:
        family = "Yuchi" if name.startswith("尉迟") else word([_AS_SURNAME.get(name[0], sounds[0]), *sounds[1:surname]])
        people = [f"{family} {word(sounds[surname:])}"]
    whole = [_words(sounds)] if len(name) == 2 or not (places or people) else []
    return places + whole + people if len(name) == 2 and places else places + people + whole
