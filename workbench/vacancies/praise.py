"""Set phrases that no dictionary lists: four-character praise, inscriptions and lines of verse."""

import re
from collections.abc import Iterator
from functools import cache

from workbench.text.folding import HAN, simplify
from workbench.text.tables import table
from workbench.vacancies.catalogue import Entry, Hit, Rendering, by_rule
from workbench.vacancies.dictionary import bare_entry, phrase_entry
from workbench.vacancies.naming import place_entry
from workbench.vacancies.scheme import OMISSION
from workbench.vacancies.wording import (
    EVERYDAY,
    GRAMMAR,
    Clause,
    Word,
    clauses,
    defined,
    frequency,
    is_common,
    is_listed_name,
    ordinary,
    runs,
)

_QUOTED = re.compile(rf"[“「『‘\"《]([{HAN}]{{2,9}}(?:[，,、；; ][{HAN}]{{3,9}}){{0,3}})[。！]?[”」』’\"》]")
_PARALLEL = re.compile(r"(.)(?!\1).\1.|..(.)\2")
_DOUBLED = re.compile(r"(.)\1(.)\2")
_NUMBERED = re.compile(
    r"[一二三四五六七八九十百千万][^一二两三四五六七八九十百千万年月日点分个多余][一二三四五六七八九十百千万][^一二三四五六七八九十百千万年月日点分]"
)
_PROSAIC = re.compile("[量化性率式型闸站厂馆区]|[桥寺庙街巷路村园]$")
"""The affixes of modern prose, and the endings of names."""
_SPOKEN = frozenset("的了们这那吗呢吧啊个很您你")
_ADVICE = "Ornament in Chinese, often padding in English: state the fact once, or leave it out"
_COINED = "In no dictionary: its meaning may matter more than its sound"
_BALANCED = "Balanced lines: give their sense, and say what they are"
_CLASSICAL = "Classical diction: translate its sense, not its sound"
_IDIOM = "an idiom"
_NEVER_PRAISE = frozenset(["ns", "nt", "nz", "t", "r", "c", "p", "f"])
_LEFT_OUT = Rendering("", OMISSION, "rule")


@cache
def _words(kind: str) -> dict[str, str]:
    return {word: english for name, words, english in table("rules/praise") if name == kind for word in words.split()}


def _is_terse(words: Clause) -> bool:
    """Classical Chinese has mostly words of one character."""
    size = words[-1].end - words[0].start
    return sum(len(word.text) == 1 for word in words) * 2 >= size and not any(word.text in _SPOKEN for word in words)


def _is_modern(half: str) -> bool:
    return is_common(half) and frequency(half) > EVERYDAY // 3


def _one_word(word: Word) -> str:
    """The segmenter lists idioms and mere collocations alike. A collocation is two everyday words."""
    halves = word.text[:2], word.text[2:]
    if is_listed_name(word.text) or word.text.endswith(ordinary()):
        return ""
    if word.tag == "i" and not all(map(_is_modern, halves)):
        return _IDIOM
    opaque = not any(map(_is_modern, halves)) or not all(map(defined, halves))
    is_idiom = defined(word.text) and opaque and word.tag in ("l", "nr", "z", "a", "v")
    return _IDIOM if is_idiom and not _DOUBLED.match(word.text) else ""


def _kind(words: Clause, text: str, is_clause: bool) -> str:
    first, second, whole = text[:2], text[2:], is_clause or len(words) == 1
    if {first, second} & _words("plain").keys() or any(word.text in GRAMMAR for word in words):
        return ""
    if len(words) == 1 and (why := _one_word(words[0])):
        return why
    longer = [word for word in words if len(word.text) > 1]
    if any(len(w.text) == 3 or (w.start - words[0].start) % 2 or w.tag in _NEVER_PRAISE for w in longer):
        return ""
    if (second in _words("praise") and (whole or words[0].tag[0] in "nasz")) or (first in _words("praise") and whole):
        return "four-character praise"
    if (
        not whole
        or defined(text)
        or all(word.tag in ("m", "q") for word in words)
        or (is_common(first) and is_common(second))
    ):
        return ""
    if _DOUBLED.match(text) or _PROSAIC.search(text):
        return ""
    if _PARALLEL.fullmatch(text) or _NUMBERED.fullmatch(text):
        return "a balanced four-character phrase"
    return "a phrase in classical diction" if len(words) > 2 and all(map(_is_literary, words)) else ""


def _is_literary(word: Word) -> bool:
    return word.tag[0] not in "mqfrpcu" and word.text not in _SPOKEN and not (word.text[1:] and _is_modern(word.text))


def _entry(text: str) -> Entry:
    entry = phrase_entry(text, "pragmatic", _ADVICE)
    if entry.renderings:
        return entry
    first, second = (_words("praise").get(half, "") for half in (text[:2], text[2:]))
    subject = _words("subject").get(text[:2], "")
    literal = f"{second} {subject}" if second and subject else f"{first} and {second}" if first and second else ""
    # Half of the phrase alone would lose its meaning, and leaving it out must not be what one key does.
    return entry._replace(renderings=(*by_rule(("free", literal)), _LEFT_OUT)) if literal and first != second else entry


def praise(clause: Clause) -> Iterator[Hit]:
    for words, text in runs(clause, 4):
        if len(text) == 4 and (why := _kind(words, text, len(words) == len(clause))):
            yield Hit(words[0].start, words[-1].end, _entry(text), why)


def quoted(text: str) -> Iterator[Hit]:
    for found in _QUOTED.finditer(simplify(text)):
        if judged := _quotation(found[1], is_title=found[0][0] == "《"):
            yield Hit(*found.span(1), *judged)


def _quotation(text: str, is_title: bool) -> tuple[Entry, str] | None:
    lines = clauses(text)
    words = [word for line in lines for word in line]
    if len(lines) > 1:
        if len({line[-1].end - line[0].start for line in lines}) > 1 or not _SPOKEN.isdisjoint(text):
            return None
        return phrase_entry(text, "associative", _BALANCED), "a couplet or saying"
    if len(text) in (4, 5, 7) and (_is_terse(words) or (len(text) == 4 and _is_rare(words))):
        return phrase_entry(text, "associative", _CLASSICAL), "an inscription or poetic name"
    if len(text) < 4 and not defined(text) and _is_rare(words) and _SPOKEN.isdisjoint(text):
        if is_title:
            return bare_entry(text, "linguistic", _COINED), "a title"
        return place_entry(text) or bare_entry(text, "linguistic", _COINED), "a local name or term"
    return None


def _is_rare(words: Clause) -> bool:
    return not any(_is_modern(word.text) or word.tag in ("ns", "nt") for word in words if len(word.text) > 1)
