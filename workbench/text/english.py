"""The little English grammar that replacing a word or a figure needs: capitals, plurals, and a or an."""

import re

from workbench.text.notation import ENGLISH

LABEL = re.compile(
    r"\b(?:No\.|Article|Chapter|Chart|Day|Exit|Figure|Gate|Grade|Hall|Level|Line|Page|Part|Phase|Platform|Room|Route"
    r"|Section|Stage|Step|Table|Terminal|Tier|Zone|page) $"
)
"""Before a number that names a thing, and counts nothing."""

_SENTENCE_START = re.compile(r"(?:^|[.!?]\W*\s)[\s\"“‘'(]*$")
_MINOR = frozenset(["a", "an", "and", "at", "for", "in", "of", "on", "or", "the", "to", "with"])
_IRREGULAR = {
    "child": "children", "foot": "feet", "tooth": "teeth", "goose": "geese", "mouse": "mice", "ox": "oxen",
    "person": "people", "hero": "heroes", "potato": "potatoes", "tomato": "tomatoes", "taxi": "taxis",
    "menu": "menus", "plateau": "plateaus", "bureau": "bureaus", "human": "humans", "German": "Germans",
}  # fmt: skip
_UNCOUNTED = re.compile(
    # With the endings of words that are borrowed from Chinese: zongzi, erhu, qipao.
    r"(?:heritage|porcelain|pottery|calligraphy|architecture|scenery|furniture|equipment|information|music|rice|silk"
    r"|jade|fish|sheep|deer|aircraft|food|ware|people|yuan|[^sua]s|[iu]|ao)$"
)
_ENDINGS = (
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=\w[sxz])$|(?<=[cs]h)$", "es"),
    (r"(?:(?<=kni)fe|(?<=\bli)fe|(?<=lea)f|(?<=[ae]l)f)$", "ves"),
    (r"man$", "men"),
)
_VOWEL_SOUND = re.compile(
    r"8|1[18](?:\d\d)?(?![\d])(?:,\d{3})*|(?!(?i:uni[^nmd]|us[aeu]|ut[ei]|eu|one\b|once\b))(?i:[aeio]|hour|hono|heir|honest)"
    r"|(?!(?i:uni[^nmd]|us[aeu]|ut[ei]))[uU][a-z]|[FHLMNRSX][A-Z]{0,2}(?![A-Za-z])"
)


def opens_sentence(text: str, at: int) -> bool:
    return _SENTENCE_START.search(text, max(at - 6, 0), at) is not None


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def titled(words: str) -> str:
    return capitalised(" ".join(word if word in _MINOR else capitalised(word) for word in words.split(" ")))


def cased_like(model: str, words: str) -> str:
    return words.upper() if len(model) > 1 and model.isupper() else capitalised(words) if model[0].isupper() else words


def plural(term: str) -> str:
    """Of a noun phrase, whose head stands before any "of"."""
    head, of, rest = term.partition(" of ")
    before, space, noun = head.rpartition(" ")
    if irregular := _IRREGULAR.get(noun) or _IRREGULAR.get(noun.lower()):
        noun = cased_like(noun, irregular)
    elif noun[-1:].isalpha() and not _UNCOUNTED.search(noun.lower()):
        noun = next((re.sub(old, new, noun) for old, new in _ENDINGS if re.search(old, noun)), f"{noun}s")
    return before + space + noun + of + rest


def article(words: str) -> str:
    return "an" if _VOWEL_SOUND.match(words) else "a"


def ordinal_suffix(n: int) -> str:
    return "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")


def ordinal(n: int) -> str:
    """In words up to twelfth, and then 13th."""
    return ENGLISH.ordinals[n] if 1 <= n <= 12 else f"{n}{ordinal_suffix(n)}"
