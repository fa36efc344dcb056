"""Words whose dictionary glosses betray a vacancy, and those whose connotation differs."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from workbench.text.folding import HAN, has_han
from workbench.text.pinyin import sound
from workbench.text.tables import table
from workbench.vacancies.catalogue import Entry, Hit, by_rule
from workbench.vacancies.wording import (
    EVERYDAY,
    GRAMMAR,
    Clause,
    clauses,
    defined,
    frequency,
    insertable,
    meanings,
    ordinary,
    romanised,
    runs,
)

_LONGEST = 8
_REFERENCE = re.compile(r"\S*\||\[[^\]]*\]")
_PLACE = re.compile(r"\b(?:[Cc]ounty|[Dd]istrict|[Tt]ownship|level city|University|surname)\b")
_SEAT = re.compile(r"\b(?:[Cc]ity|[Pp]rovince|town|capital)\b")
_PAST = re.compile(r"[Dd]ynasty|\d ?[-–] ?\d")
_FOREIGN = re.compile(
    r"Japanese (?!inv|occ|agg|war|arm)|Korea|Joseon|Americ|German|Ital|Hindu|Rom[ae]|Gree[kc]|Europe|Russia|French"
    r"|France|British|Egypt|Persia|Christian|loanword|\(Tw\)"
)
_NAMED = re.compile(
    rf"(?:[Tt]he )?(?P<name>[A-Z][^,;({HAN}]*?)(?: \((?P<dates>[^)]*\d[^)]*)\),?| \([^)]*\),?|,|(?=;|$))"
    r"(?: (?P<about>[^,;(]{3,60}?)(?=[,;]| \(|$))?"
)
_ARTICLE = re.compile(r"^(?:an?|the) ")
_DESCRIBED = re.compile(r" (?:or|in|on|at|near|neighborhood|district) ")
_RANK = re.compile(r"(?:(?:Grand|Crown|Imperial|Prince|Princess|Emperor|Empress|Dowager|King|Duke|Consort) ?)+")
_CHINESE = re.compile(r"Chin(?:a|ese)|[Dd]ynasty|Incident|Uprising")


@cache
def _signs() -> list[tuple[re.Pattern[str], str, str, str, str]]:
    return [(re.compile(pattern), of, domain, gap, why) for pattern, of, domain, gap, why in table("rules/signs")]


def _senses(word: str) -> list[str]:
    """Less the notes of which measure word it takes."""
    return [sense for entry in defined(word) for sense in entry.senses if not sense.startswith("CL:")]


def explained(word: str) -> str:
    return _REFERENCE.sub("", "; ".join(_senses(word)[:3]))


def is_place(name: str) -> bool:
    """Whether the dictionary has it as a place of today, however much history its entry tells."""
    sense = defined(name)[0].senses[0]
    return bool(_PLACE.search(sense) or (_SEAT.search(sense) and not _PAST.search(sense)))


def crib(text: str, explanation: str) -> str:
    """The dictionary's account of the text or, failing that, of each of its words."""
    words = [word.text for clause in clauses(text) for word in clause]
    parts = (
        f"{part} {meanings(part)[0]}"
        for word in words
        for part in ([word] if meanings(word) else word)
        if meanings(part)
    )
    return explained(text) or f"{explanation}. Word by word: {', '.join(parts)}"


def phrase_entry(phrase: str, gap: str, explanation: str) -> Entry:
    literal = [sense for entry in defined(phrase) for sense in entry.senses if sense.startswith("lit.")]
    # Of a phrase with a literal and a figurative sense, a description of scenery may mean either.
    texts = [] if literal and len(meanings(phrase)) > 1 else insertable(phrase, 6)
    choices = [("literal" if literal else "free", text) for text in texts]
    return Entry((phrase,), "linguistic", gap, crib(phrase, explanation), by_rule(*choices[:3]))


def bare_entry(word: str, domain: str, explanation: str) -> Entry:
    """Of a term that the dictionary lacks, or has in another field's sense. Bare pinyin would say nothing."""
    return Entry((word,), domain, "lexical", crib(word, explanation), ())


def _term_entry(word: str, domain: str, gap: str) -> Entry:
    """Which of several senses is meant cannot be told, so only a word with one has renderings."""
    if defined(word)[0].is_name and (named := _NAMED.match(explained(word))):
        about = ", ".join(filter(None, [named["about"], (named["dates"] or "").replace("-", "–")]))
        glossed = f"{named['name']} ({about})" if about and not has_han(about) else ""
        choices = [("established name", named["name"]), ("amplification", glossed)] * is_proper_name(named["name"])
    else:
        pinyin = romanised(word).lower()
        free = [_ARTICLE.sub("", text) for text in insertable(word, 4) if sound(text) != sound(pinyin)]
        free = free if len(_senses(word)) == 1 else []
        borrowed = any(sound(text) == sound(pinyin) for text in meanings(word))
        glossed = f"{pinyin} ({free[0]})" if pinyin and free else ""
        choices = [*(("free", text) for text in free[:2]), ("transliteration with gloss", glossed)]
        choices.append(("transliteration", pinyin * bool(free or borrowed)))
    return Entry((word,), domain, gap, explained(word), by_rule(*choices))


def is_proper_name(english: str) -> bool:
    """Not so a rank, such as Grand Prince, a choice of names, or a name with its whereabouts."""
    return not _DESCRIBED.search(english) and not _RANK.fullmatch(english)


@lru_cache(1 << 16)
def _judged(word: str, every_sense: bool) -> tuple[Entry, str] | None:
    if not (entries := defined(word)) or word in ordinary():
        return None
    # A later sense is seldom the one meant: many an everyday word has an old or a Buddhist one.
    entry = entries[0]
    senses = "/".join(entry.senses) if every_sense or len(word) > 3 or entry.is_name else entry.senses[0]
    is_foreign = _FOREIGN.search(senses) and not (entry.is_name and re.search("Chinese|(?:Ming|Qing) [Dd]", senses))
    if is_foreign or (is_place(word) if entry.is_name else frequency(word) > EVERYDAY):
        return None
    kinds = ["any", "phrase" * (len(word) > 3), "common" * (not entry.is_name)]
    # A foreigner's name is not spelt as its characters sound.
    if entry.is_name and (sound(senses).startswith(sound(entry.pinyin)) or _CHINESE.search(senses)):
        kinds.append("name")
    for pattern, of, domain, gap, why in _signs():
        if of in kinds and pattern.search(senses):
            return phrase_entry(word, gap, "") if of == "phrase" else _term_entry(word, domain, gap), why
    if not entry.is_name and any(sound(text) == sound(entry.pinyin) for text in meanings(word)[:1]):
        return _term_entry(word, "material", "lexical"), "the dictionary can only transliterate it"
    return None


def betrayed(clause: Clause, historical: bool = False) -> Iterator[Hit]:
    """In a text about the past, a rare word may well bear its old sense."""
    for words, text in runs(clause, _LONGEST):
        # Two characters that the segmenter keeps apart are a word only by chance.
        by_chance = len(words) > 1 and len(text) < 4 and (len(text) == 2 or any(w.text in GRAMMAR for w in words))
        if len(text) > 1 and not by_chance and (found := _judged(text, historical and frequency(text) < EVERYDAY // 2)):
            yield Hit(words[0].start, words[-1].end, *found)


@cache
def _connotations() -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for items, domain, explanation, literal, other in table("rules/connotations"):
        renderings = by_rule(("literal", literal), ("literal with gloss" if "(" in other else "free", other))
        entry = Entry(tuple(items.split("|")), domain, "associative", explanation, renderings)
        found |= dict.fromkeys(entry.forms, entry)
    return found


def connoted(clause: Clause) -> Iterator[Hit]:
    for n, word in enumerate(clause):
        # A lone character among others is a piece of some name.
        beside = [other for other in clause[max(n - 1, 0) : n + 2] if other != word and other.text not in GRAMMAR]
        if (entry := _connotations().get(word.text)) and (len(word.text) > 1 or all(len(o.text) > 1 for o in beside)):
            yield Hit(word.start, word.end, entry, "its connotation differs in English")
