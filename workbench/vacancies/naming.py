"""Names with a generic part (灵隐寺, 文殊菩萨), and the names of dishes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workbench.text.eras import dynasties
from workbench.text.pinyin import names, reading, sound
from workbench.text.tables import table
from workbench.vacancies.catalogue import Entry, Hit, by_rule, catalogue
from workbench.vacancies.dictionary import explained, is_place, is_proper_name
from workbench.vacancies.wording import (
    EVERYDAY,
    GRAMMAR,
    Clause,
    Word,
    defined,
    frequency,
    insertable,
    is_common,
    is_listed_name,
    meanings,
    ordinary,
    romanised,
    spellings,
    text_of,
)

_NAME_TAGS = ("nr", "ns", "nz")
_WORKADAY = frozenset("门楼堂园桥关观坛")
"""Generic parts of as many plain words as names, so the name must look like one."""
_NO_NAME = frozenset(
    "座处条间栋尊位层进出入过经至往去来看称叫名建修设供奉原现今旧全整本两内外上下前后里中左右旁侧封如像似属距离沿自因故则又共约"
    "要逛想找钻串爬住须作趟遛绕穿式置"
)
_PLAIN = frozenset("大小古老新东西南北石木铁砖拱")
_TEMPLE_NAME = re.compile("([汉唐宋辽金元明清])?([太高世成圣]祖|[太高世仁英宣宪孝武神熹熙玄肃德穆徽真圣章文理哲睿]宗)")
_DESCRIBING = re.compile("北京|中国|.[代朝]|[街寺庙楼殿宫亭][巷庙院宇阁堂台殿]")
"""Before a generic part, these say where, when or what else, and are no name."""
_NO_PERSON = frozenset("氏池湖潭河路道堡窑村庄洞峡岭馆上下")
_LONGEST = 3


class _Ending(NamedTuple):
    text: str
    kind: str
    english: str
    domain: str
    explanation: str


@cache
def _endings() -> list[_Ending]:
    found = [_Ending(text, *rest) for texts, *rest in table("rules/endings") for text in texts.split("|")]
    return sorted(found, key=lambda ending: -len(ending.text))


def _ending(text: str) -> _Ending | None:
    return next((ending for ending in _endings() if text.endswith(ending.text)), None)


def _is_proper(word: Word) -> bool:
    return is_listed_name(word.text) or (word.tag[:2] in _NAME_TAGS and not is_common(word.text))


def _specific(before: Clause, room: int) -> Clause:
    """The words just ahead of a generic part that make a name with it."""
    if before and len(before[-1].text) > 1:
        word = before[-1]
        fits = _is_proper(word) or (room > 2 and word.tag[0] in "naz" and frequency(word.text) < EVERYDAY // 5)
        return [word] if len(word.text) <= room and fits and not _DESCRIBING.fullmatch(word.text) else []
    taken: Clause = []
    for word in reversed(before[-min(room, 2) :]):
        if len(word.text) > 1 or word.text in GRAMMAR or word.text in _NO_NAME or word.tag in ("q", "p", "r", "c"):
            break
        taken.insert(0, word)
    return taken


def _name(clause: Clause, n: int, ending: _Ending) -> Clause:
    word, workaday = clause[n], ending.text in _WORKADAY
    own = len(word.text) - len(ending.text)
    if word.text.endswith(ordinary()) or (own == 1 and word.text[0] in _PLAIN and workaday):
        return []
    if own and defined(word.text):
        entry = defined(word.text)[0]
        return [word] if entry.is_name and not (len(word.text) == 2 and is_place(word.text)) else []
    if own > 1:
        return [word] if own <= _LONGEST + 1 and (not workaday or _is_proper(word)) else []
    specific = _specific(clause[:n], 1 if own else 2 if workaday else _LONGEST)
    size = own + sum(len(each.text) for each in specific)
    if size < (1 if len(ending.text) > 1 + (ending.kind == "place") else 2):
        return []
    doubtful = workaday and any(each.tag in ("v", "m", "f") or each.text in _PLAIN for each in specific)
    return [] if doubtful else [*specific, word]


def _is_mistaken(name: str, ending: _Ending) -> bool:
    """A foreign name that only sounds so (多佛 is Dover), or a listed one with the word before it (北京故宫)."""
    if ending.kind == "person" and defined(name) and len((sense := defined(name)[0].senses[0]).split()) == 1:
        return not (sense.endswith(("a", "i")) or sound(sense) == sound(reading(name)))
    heads = (name[:n] for n in range(1, len(name) - len(ending.text)) if catalogue().get(name[n:]))
    return any(head in dynasties() or head in _NO_NAME or _DESCRIBING.fullmatch(head) for head in heads)


def _named(name: str, ending: _Ending) -> Entry:
    specific = name.removesuffix(ending.text)
    spelt = romanised(name if len(name) == 2 else specific)
    by_rules = ending.english.replace("{}", spelt).split("|") if ending.english else spellings(name)[:1]
    listed = [
        text for text in meanings(name)[:1] if text not in by_rules and text[0].isupper() and is_proper_name(text)
    ]
    choices = [*(("established name", text) for text in listed), *(("transliteration", t) for t in by_rules if spelt)]
    return Entry((name,), ending.domain, "partial", explained(name) or ending.explanation, by_rule(*choices))


def place_entry(name: str) -> Entry | None:
    """Of what is known to be a name, if it ends as that of a place does."""
    return _named(name, ending) if (ending := _ending(name[1:])) and ending.kind == "place" else None


def named(clause: Clause) -> Iterator[Hit]:
    for n, word in enumerate(clause):
        if (ending := _ending(word.text)) and (words := _name(clause, n, ending)):
            name = text_of(words)
            # The segmenter may have cut the generic part: 定亲 王府.
            ending = _ending(name[1:]) or ending
            if not _is_mistaken(name, ending):
                yield Hit(words[0].start, word.end, _named(name, ending), f"a name ending in {ending.text}")


def emperors(clause: Clause) -> Iterator[Hit]:
    for found in _TEMPLE_NAME.finditer(text_of(clause)):
        # Without its dynasty it must be a word of its own, and 太祖 or 真宗 may be no emperor.
        if not found[1] and (found[2] not in (word.text for word in clause) or is_common(found[2])):
            continue
        name = f"Emperor {romanised(found[2])}"
        whole = f"{name} of the {dynasties()[found[1]].english} dynasty" if found[1] else name
        renderings = by_rule(("established name", whole), ("simplification", name * (name != whole)))
        explanation = explained(found[0]) if found[1] else ""
        explanation = explanation or "An emperor, by the temple name that he was given after his death"
        entry = Entry((found[0],), "social", "lexical", explanation, renderings)
        yield Hit(clause[0].start + found.start(), clause[0].start + found.end(), entry, "an emperor's temple name")


def people(clause: Clause) -> Iterator[Hit]:
    """Those whom the dictionary lacks. The segmenter takes any word that starts with a surname for a person."""
    for word in clause:
        name = word.text
        if len(name) == 3 and word.tag.startswith("nr") and not defined(name) and name[-1] not in _NO_PERSON:
            spelt = [each for each in names(name, english=False) if len(each.split()) == 2]
            if spelt and name[0] not in GRAMMAR and not is_common(name[:2]) and not is_common(name[1:]):
                explanation = "Chinese readers may know who this was: add a few words for those who do not"
                entry = Entry((name,), "social", "associative", explanation, by_rule(("transliteration", spelt[0])))
                yield Hit(word.start, word.end, entry, "a person in history")


@cache
def _menu() -> tuple[re.Pattern[str], dict[str, str], tuple[str, ...]]:
    rows = sorted(table("rules/dishes"), key=lambda row: -len(row[1]))
    methods, foods, kinds = ([word for kind, word, _ in rows if kind == each] for each in ("method", "food", "dish"))
    pattern = re.compile(f"({'|'.join(methods)})({'|'.join(foods + kinds)})")
    return pattern, {word: english for _, word, english in rows}, tuple(kinds)


def _dish(name: str, literal: str) -> Entry:
    pinyin, free = romanised(name).lower(), next(iter(insertable(name, 6)), "")
    glossed = f"{pinyin} ({free or literal})" if pinyin else ""
    renderings = by_rule(("free", free), ("literal", literal), ("transliteration with gloss", glossed))
    explanation = explained(name) or "A dish: name its main ingredient and how it is cooked"
    return Entry((name,), "material", "lexical", explanation, renderings)


def dishes(clause: Clause) -> Iterator[Hit]:
    pattern, english, kinds = _menu()
    offset, edges = clause[0].start, {edge for word in clause for edge in word[:2]}
    for found in pattern.finditer(text_of(clause)):
        start, end = offset + found.start(), offset + found.end()
        if {start, end} <= edges:
            yield Hit(start, end, _dish(found[0], f"{english[found[1]]} {english[found[2]]}"), "the name of a dish")
    for n, word in enumerate(clause):
        if kind := next((kind for kind in kinds if word.text.endswith(kind)), ""):
            filling = clause[n - 1 : n] if word.text == kind and n and clause[n - 1].tag[0] == "n" else []
            name = text_of([*filling, word])
            if len(name) - len(kind) == 2:
                made_of = next(iter(meanings(name[:2])), romanised(name[:2]))
                yield Hit(
                    word.end - len(name), word.end, _dish(name, f"{made_of} {english[kind]}"), "the name of a dish"
                )
