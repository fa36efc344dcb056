"""Chinese names in the Latin alphabet."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from rapidfuzz.distance import OSA

from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.content import Span
from workbench.text import pinyin
from workbench.text.english import cased_like
from workbench.text.folding import HAN, fold, is_han, simplify
from workbench.text.tables import table

APOSTROPHE = Rule("pinyin-apostrophe", Severity.WARNING, "A syllable in a, o or e needs its apostrophe: Xi'an.")
SPELLING = Rule("name-spelling", Severity.WARNING, "A name is misspelt, split up, or in an outdated spelling.")
SWAPPED = Rule("name-changed", Severity.WARNING, "A well-known place has become another: 陕西 is Shaanxi, not Shanxi.")

_WORD = re.compile(r"(?<![\w'’])[A-Z][a-zü]+(?:['’][aoe][a-z]*)*(?:(?=['’]s\b)|(?![\w'’]))")
_RUN = re.compile(r"\b(?=([A-Z][a-z]+) ([A-Z][a-z]+)(?:(?: (?=[A-Z])|-)([A-Z]?[a-z]+))?(?![\w-]|['’][aoe]))")
_SYLLABLES = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iu]?a(?:ng|[ion])?|i?o(?:ng|u)|(?<=[bpmfw])o|uo|[iu]?e(?:ng|[inr])?"
    r"|(?<=[a-z])(?:i(?:ng|[nu])?|u[in]?))){1,4}"
)
"""A quick test, which lets through more than pinyin."""
_SETTLED = ("Tiananmen", "Boao", "Haier", "China", "Chinese")
_LONGEST = 30
_IN_SET_PHRASE = re.compile(
    r" (?:University|Union|[Oo]pera|(?:[Rr]oast )?[Dd]uck|Man|Fair|Tower|Beer|Brewery|Road|Moutai)"
)


class Name(NamedTuple):
    chinese: str
    spellings: list[str]
    wrong: list[str]


class _Listed(NamedTuple):
    known: dict[str, Name]
    """By its folded Chinese, and by its preferred spelling."""
    chinese: re.Pattern[str]
    latin: re.Pattern[str]


@cache
def _listed() -> _Listed:
    names = [
        Name(zh, right.split("|"), wrong.split("|") if wrong else []) for zh, right, wrong in table("checks/names")
    ]
    known = {key: name for name in names for key in (fold(name.chinese), name.spellings[0])}
    chinese, latin = ("|".join(re.escape(key) for key in known if bool(is_han(key)) == han) for han in (True, False))
    return _Listed(known, re.compile(chinese), re.compile(rf"\b(?:{latin})\b"))


@cache
def _sounds(character: str) -> tuple[str, ...]:
    """Every reading, since a name often has a rare one."""
    import pypinyin  # Slow to load.

    sounds = pypinyin.pinyin(character, pypinyin.Style.NORMAL, heteronym=True)[0] if is_han(character) else []
    return tuple(sound.replace("v", "ü") for sound in sounds)


def _spelt(letters: str, text: str, at: int) -> list[str] | None:
    """The syllables, if the characters from here on can be read as these letters."""
    if not letters:
        return []
    for sound in _sounds(text[at]) if at < len(text) else ():
        if letters.startswith(sound.replace("ü", "u")):
            rest = _spelt(letters[len(sound) :], text, at + 1)
            if rest is not None:
                return [sound, *rest]
    return None


@lru_cache(256)
def _readings(word: str, simple: str) -> list[tuple[Span, list[str]]]:
    """Each stretch of the source that can be read as this word, with its syllables."""
    letters = pinyin.sound(word)[:_LONGEST]
    return [((at, at + len(sounds)), sounds) for at in range(len(simple)) if (sounds := _spelt(letters, simple, at))]


def _misspelt(name: Name, target: str, simple: str) -> re.Match[str] | None:
    """In an outdated spelling, wrongly divided (Hang Zhou, Xia'n), or with one letter wrong (Shannxi)."""
    right = name.spellings[0]
    apart = "[ '-]?".join(filter(str.isalpha, right))
    if wrong := re.search(rf"\b(?:{'|'.join([*map(re.escape, name.wrong), f'(?=[A-Z])(?i:{apart})'])})\b", target):
        return wrong
    for word in _WORD.finditer(target):
        near = len(right) > 4 and word[0][0] == right[0] and OSA.distance(word[0], right, score_cutoff=1) == 1
        if near and (target.count(word[0]) > 1 or not (_readings(word[0], simple) or word[0] in _listed().known)):
            return word
    return None


def _known_names(texts: Texts, simple: str) -> Iterator[Finding]:
    source, target = texts.source, texts.target.replace("’", "'")
    (known, chinese, latin), folded = _listed(), fold(source)
    for found in {found[0]: found for found in chinese.finditer(folded)}.values():
        name, written = known[found[0]], source[found.start() : found.end()]
        if any(spelling.lower() in target.lower() for spelling in name.spellings):
            continue
        if not texts.pair.source.boundary_test(source)(*found.span()):
            continue
        right, wrong = name.spellings[0], _misspelt(name, target, simple)
        others = (each for each in latin.finditer(target) if fold(known[each[0]].chinese) not in folded)
        if wrong and not (wrong[0] in name.wrong and _IN_SET_PHRASE.match(target, wrong.end())):
            rule = APOSTROPHE if "'" in right and pinyin.sound(right) == pinyin.sound(wrong[0]) else SPELLING
            fix = cased_like(wrong[0], right)
            yield rule(f"{written} is spelt {right}, not {wrong[0]}.", found.span(), wrong.span(), fix)
        elif not wrong and (other := next(others, None)):
            message = f"{written} is {right}; {other[0]} is {known[other[0]].chinese}."
            yield SWAPPED(message, found.span(), other.span(), right)


@lru_cache(8)
def _tagged(simple: str) -> dict[Span, str]:
    """The names of the source: nr for a person's, ns for a place's."""
    import rjieba

    names, at = {}, 0
    for word, tag in rjieba.tag(simple):
        if tag in ("ns", "nr") and re.fullmatch(f"[{HAN}]{{2,4}}", word):
            names[at, at + len(word)] = tag
        at += len(word)
    return names


def _slip(word: str, simple: str, target: str) -> tuple[Span, str] | None:
    """A name of two syllables that is missing from the target, and is one letter away from this word.

    Longer ones are mostly foreign names in Chinese characters, which only resemble their pinyin.
    """
    for (start, end), tag in _tagged(simple).items():
        span = (end - 2, end) if tag == "nr" else (start, start + 2)
        right = pinyin.word(re.findall("[a-z]+", pinyin.reading(simple[slice(*span)]).replace("v", "u")))
        near = OSA.distance(pinyin.sound(right), pinyin.sound(word), score_cutoff=1) == 1
        if near and right.lower() not in fold(target) and simple[slice(*span)] not in _listed().known:
            return span, right
    return None


def _words(texts: Texts, simple: str) -> Iterator[Finding]:
    source, target = texts[:2]
    for word in _WORD.finditer(target):
        letters = pinyin.sound(word[0])
        if not _SYLLABLES.fullmatch(letters) or word[0] in _SETTLED or word[0] in _listed().known:
            continue
        readings = _readings(letters, simple)
        if readings and all(any(sound[0] in "aoe" for sound in sounds[1:-1] or sounds[1:]) for _, sounds in readings):
            span, right = readings[0][0], pinyin.word(readings[0][1])
            if word[0].isalpha():
                message = f"{source[slice(*span)]} is {right}: the apostrophe parts its syllables."
                yield APOSTROPHE(message, span, word.span(), right)
        # Hong Kong and Taiwan have spellings of their own.
        elif not readings and len(letters) > 5 and simple == source and (slip := _slip(word[0], simple, target)):
            span, right = slip
            yield SPELLING(f"{source[slice(*span)]} is spelt {right}, not {word[0]}.", span, word.span(), right)


def _divided(texts: Texts, simple: str) -> Iterator[Finding]:
    """Bai Ju Yi and Juyi Bai for Bai Juyi, and Zhou Zhuang for Zhouzhuang."""
    for found in _RUN.finditer(texts.target):
        parts = [part for part in found.groups() if part]
        parts = list(takewhile(lambda part: _SYLLABLES.fullmatch(part.lower()), parts))
        straight = _readings("".join(parts), simple) if len(parts) > 1 else []
        turned = _readings(parts[1] + parts[0], simple) if len(parts) == 2 else []
        for span, sounds in (straight or turned)[:1]:
            where, tag = (found.start(), found.end(len(parts))), _tagged(simple).get(span)
            person, written = tag == "nr" and len(sounds) <= 3, texts.target[slice(*where)]
            right = f"{pinyin.word(sounds[:1])} {pinyin.word(sounds[1:])}" if person else pinyin.word(sounds)
            named = person or (tag == "ns" and straight and len(sounds) == 2)
            if named and right != written and right in pinyin.names(simple[slice(*span)], False):
                sure = person and simple == texts.source and (not straight or len(parts) == 3)
                message = f"{texts.source[slice(*span)]} is written {right}, not {written}."
                yield SPELLING(message, span, where, right, None if sure else Severity.HINT)


def check(texts: Texts) -> Iterator[Finding]:
    if texts.codes[0] == "zh" and texts.pair.target.script == "Latn":
        simple = simplify(texts.source)
        known = list(_known_names(texts, simple)) if texts.codes[1] == "en" else []
        yield from known
        for finding in chain(_words(texts, simple), _divided(texts, simple)):
            if all(finding.target_span != other.target_span for other in known):
                yield finding
