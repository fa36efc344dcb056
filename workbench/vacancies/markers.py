"""Terms that no list holds, told by characters that are hardly used outside their field."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workbench.text.numerals import value_of
from workbench.text.tables import table
from workbench.vacancies.catalogue import Entry, Hit, by_rule
from workbench.vacancies.dictionary import bare_entry
from workbench.vacancies.wording import GRAMMAR, Clause, Word, defined, is_listed_name, ordinary, text_of

_SETS = {
    "景": "scenic views", "胜": "sights", "绝": "marvels", "怪": "curiosities",
    "宝": "treasures", "珍": "delicacies", "杰": "masters", "贤": "sages",
}  # fmt: skip
_COUNTED = re.compile(
    r"(?<![第一二两三四五六七八九十])(?:[二三四五六七八九]?十[二四六八]?|[三四五六七八九])大?"
    rf"([{''.join(_SETS)}])(?![点区观色对不贝贵利出山])"
)


class _Field(NamedTuple):
    marks: re.Pattern[str]
    weak: frozenset[str]
    """These tell only in a word that the dictionary lacks."""
    domain: str
    why: str
    others: re.Pattern[str]


@cache
def _fields() -> list[_Field]:
    return [
        _Field(re.compile(f"{marks}|[{weak}]"), frozenset(weak), domain, why, re.compile(others))
        for marks, weak, domain, why, others in table("rules/markers")
    ]


def _is_part(word: Word) -> bool:
    return len(word.text) == 1 and word.text not in GRAMMAR and word.tag[0] not in "fmqpdcru"


def _term(clause: Clause, start: int, end: int, weak: bool) -> tuple[int, int] | None:
    """The extent of the term whose mark stands there."""
    words = [word for word in clause if word.start < end and start < word.end]
    if len(words) > 1:
        return start, end
    word = words[0]
    if len(word.text) == 1:
        # A term that the segmenter does not know falls into its characters, and mostly has its head last.
        beside = [w for w in clause if abs(w.start - start) == 1 and _is_part(w) and (w.start > start or w.tag != "v")]
        return (min(start, beside[0].start), max(end, beside[0].end)) if beside and not weak else None
    longest = 3 if word.text[-1] in "殿庙佛帝" else 2
    doubtful = defined(word.text) or len(word.text) > longest or word.text[-1] in "里内外中上下前后"
    if word.tag in ("nt", "nrt") or is_listed_name(word.text) or (weak and doubtful):
        return None
    return word.start, word.end


def marked(clause: Clause) -> Iterator[Hit]:
    whole, offset = text_of(clause), clause[0].start
    for field in _fields():
        for mark in field.marks.finditer(whole):
            if span := _term(clause, offset + mark.start(), offset + mark.end(), mark[0] in field.weak):
                text = whole[span[0] - offset : span[1] - offset]
                if not field.others.search(text) and text not in ordinary():
                    yield Hit(*span, bare_entry(text, field.domain, field.why.capitalize()), field.why)


def counted(clause: Clause) -> Iterator[Hit]:
    """Sets known by their number, such as a city's 十景."""
    for found in _COUNTED.finditer(text_of(clause)):
        things = _SETS[found[1]]
        literal = f"{value_of(found[0][:-1].rstrip('大'))} {things}"
        explanation = "A set known by its number: say what its members are"
        renderings = by_rule(("literal", literal), ("simplification", f"best-known {things}"))
        entry = Entry((found[0],), "linguistic", "pragmatic", explanation, renderings)
        yield Hit(clause[0].start + found.start(), clause[0].start + found.end(), entry, "a numbered set")
