"""What a word is likely to be out of context, and how common it is in the language at large."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from workbench.text.folding import fold, has_han
from workbench.text.languages import Language

RAREST = 1e-8
"""The general frequency of a word that the list lacks."""
LONGEST_WORD = 50


class Classes(NamedTuple):
    """Shares of a word's uses. What is left over is function words, adverbs and figures."""

    noun: float = 0.0
    adjective: float = 0.0
    verb: float = 0.0
    cue: int = 0
    """1 if a noun rather than a verb is likely to follow it, -1 for the reverse."""


_MODELS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz"}
_TAGS = re.compile(
    r"(?P<noun>N[NPE]|UNC|FM|XY)|(?P<adjective>AJ0|ADJ\(A)|(?P<participle>VV[GN])|(?P<verb>VV)"
    r"|(?P<opener>AT0|DPS|PRF|PRP|ART|APPR)|(?P<subject>TO0|VM0|PNP|PNQ|VB|VH|XX0)|"
)
# Chinese verbs serve as nouns unchanged (管理, 优化), and jieba gives each word one tag.
_CHINESE = {
    "n": Classes(1), "j": Classes(1), "g": Classes(0.6), "k": Classes(0.6), "x": Classes(0.6),
    "vn": Classes(0.9, 0, 0.1), "an": Classes(0.8, 0.2), "l": Classes(0.7, 0.1), "i": Classes(0.5, 0.1),
    "v": Classes(0.4, 0, 0.6), "a": Classes(0.1, 0.6), "b": Classes(0.2, 0.8), "s": Classes(0.4, 0.4),
    "t": Classes(0.2, 0.3), "z": Classes(0.1, 0.3), "h": Classes(0, 0.8), "q": Classes(0.2), "f": Classes(0.05, 0.1),
    "m": Classes(0.05, 0.15), "d": Classes(0.02, 0.1),
}  # fmt: skip


@cache
def general_frequencies(code: str) -> Mapping[str, float]:
    """By folded word. Empty for a language that has no list."""
    import wordfreq

    if code not in wordfreq.available_languages():
        return {}
    listed: Mapping[str, float] = wordfreq.get_frequency_dict(code)
    return listed


def general_frequency(language: Language, word: str) -> float:
    """A hyphenated word is rarer than its rarest part."""
    listed = general_frequencies(language.code)
    parts = word.casefold().split("-")
    return max(min(listed.get(part, 0.0) for part in parts) / 10 ** (len(parts) - 1), RAREST)


@cache
def tagger(code: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, it would unpickle a file of that name in the working folder.
    return HanoverTagger(str(files("HanTa") / _MODELS[code]))


@lru_cache(maxsize=1 << 17)
def classes(language: Language, word: str, tag: str = "") -> Classes:
    """`tag` is the segmenter's, for Chinese. A language without a tagger has nouns and stop words only."""
    folded = fold(word)
    if len(word) > LONGEST_WORD or not any(map(str.isalpha, word)):
        return Classes()
    stop = folded in language.stop_words
    if has_han(word):
        return Classes() if stop else _CHINESE.get(tag) or _CHINESE.get(tag[:1], Classes()) if tag else Classes(0.6)
    if len(word) == 1:
        return Classes(cue=1) if stop else Classes()
    if language.code not in _MODELS:
        return Classes() if stop or general_frequency(language, folded) > 1e-3 else Classes(1)
    # Capitals make a German noun, but in English they are as often a heading's.
    asked = word.rpartition("-")[2] if language.code == "de" else folded.rpartition("-")[2]
    tagged = tagger(language.code).tag_word(asked, casesensitive=language.code == "de")
    shares: dict[str | None, float] = defaultdict(float)
    total = sum(math.exp(weight - tagged[0][1]) for _, weight in tagged)
    for name, weight in tagged:
        shares[(found := _TAGS.match(name)) and found.lastgroup] += math.exp(weight - tagged[0][1]) / total
    if stop:
        return Classes(cue=-1 if shares["subject"] > 0.4 else int(shares["opener"] > 0.5))
    if "-" in word:
        return Classes(shares["noun"], 1 - shares["noun"])
    if (word.isupper() and general_frequency(language, folded) < 1e-5) or not tagged:
        return Classes(1)
    participle = shares["participle"]
    noun = shares["noun"] + 0.3 * participle * folded.endswith("ing")
    return Classes(noun, shares["adjective"] + 0.3 * participle, shares["verb"] + 0.4 * participle)
