"""A Chinese text as the rules read it, and what the dictionary can offer for a part of it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from workbench.text.folding import HAN, simplify
from workbench.text.pinyin import names, reading
from workbench.text.tables import table

if TYPE_CHECKING:
    from workbench.corpus.cedict import Entry

_HAN_RUN = re.compile(f"[{HAN}]+")
GRAMMAR = frozenset(
    "的了着是在有和与及或而但就都也还又再很更最把被让给对从向于为以由到等所其此该各每这那个些我你您他她它们吗呢吧啊将已并即"
)
"""Characters that, as words of their own, are never part of a name or a set phrase."""

_DEFINING = re.compile(
    r"[,;:…/]|\.\.\.|\b(?:or|of an?|one's|oneself|some(?:one|thing|body)|etc|esp|e\.g|kind of|type of|used)\b"
    r"|^(?:be|have|do|can|not|very|like|as if) "
)

EVERYDAY = 1500
"""A word as frequent as this has long had its English."""


class Word(NamedTuple):
    start: int
    end: int
    text: str
    """Simplified."""
    tag: str
    """The segmenter's part of speech: n noun, nr person, ns place, v verb, a adjective, i idiom, m numeral…"""


Clause = list[Word]
"""The words of one unbroken run of Han characters."""


def clauses(text: str) -> list[Clause]:
    import rjieba

    found = []
    for run in _HAN_RUN.finditer(simplify(text)):
        end = run.start()
        found.append([Word(end, (end := end + len(word)), word, tag) for word, tag in rjieba.tag(run[0], False)])
    return found


def text_of(words: Clause) -> str:
    return "".join(word.text for word in words)


def runs(clause: Clause, longest: int) -> Iterator[tuple[Clause, str]]:
    """Each run of words of up to so many characters, with its text. From each word, the longest comes first."""
    for n, first in enumerate(clause):
        words = [word for word in clause[n : n + longest] if word.end - first.start <= longest] or [first]
        text = text_of(words)
        for count in range(len(words), 0, -1):
            yield words[:count], text[: words[count - 1].end - first.start]


@lru_cache(1 << 16)
def defined(word: str) -> "list[Entry]":
    from workbench.corpus.cedict import cedict

    return cedict().entries(word)


def meanings(word: str) -> list[str]:
    """Fit to insert in a translation, best first."""
    from workbench.corpus.cedict import glosses

    return [gloss for entry in defined(word) for gloss in glosses(entry)]


def insertable(word: str, longest: int) -> list[str]:
    """Those of its meanings that are wording, of up to so many words, and not definitions."""
    return [text for text in meanings(word) if len(text.split()) <= longest and not _DEFINING.search(text)]


def is_listed_name(word: str) -> bool:
    return any(entry.is_name for entry in defined(word))


def is_common(word: str) -> bool:
    """Whether the dictionary knows it only as an ordinary word."""
    return bool(defined(word)) and not is_listed_name(word)


@cache
def ordinary() -> tuple[str, ...]:
    """Words that a rule would take for vacancies, as it would the names that end in them."""
    return tuple(word for (word,) in table("rules/ordinary"))


def frequency(word: str) -> int:
    """In the segmenter's dictionary, where an everyday word has some thousands."""
    import rjieba

    return int(rjieba.suggest_freq(word)) if rjieba.has_word(word) else 0


def romanised(word: str) -> str:
    """As a place's name is spelt. Empty if it is too long to be read that way."""
    return min(spellings(word, english=False), key=lambda name: name.count(" "), default="")


def spellings(name: str, english: bool = True) -> list[str]:
    """Plain pinyin would turn 陕西 into its neighbour 山西, and can misread the Buddha's 佛."""
    found = names(name, english)
    if "佛" in name and reading(name).count("fu") == 1 and "fo" not in reading(name):
        found = [re.sub("(?<=[Ff])u", "o", each) for each in found]
    return [re.sub("(?<=[Ss]ha)nxi", "anxi", each) for each in found] if "陕西" in name else found
