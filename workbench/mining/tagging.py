"""Parts of speech of the words of a sentence, in classes that Chinese, English and German share."""

import re
from functools import cache

from workbench.mining.classes import tagger
from workbench.text.folding import simplify
from workbench.text.languages import Language

CONTENT = ("nouns", "names", "verbs", "adjectives", "adverbs")
PARTS = (*CONTENT, "pronouns", "prepositions", "conjunctions", "numerals", "others")

# The tag sets of jieba, the British National Corpus and STTS. Auxiliaries and modals carry no content.
_TAGS = {
    "zh": ("n$|n[gl]|vn|an|[jstl]", "n[rstz]|eng", "v", "[abzi]", "d", "r", "p", "c", "m"),
    "en": ("NN", "NP", "VV", "AJ", "AV[0P]", "PN|DPS", "PR", "CJ", "[CO]RD"),
    "de": ("NN", "NE", "VV", "ADJ", "ADV", "P(?!TK)", "AP", "KO", "CARD"),
}
_TOKEN = re.compile(r"\w+(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|\w+(?:[-.,]\w+)*|\S")
_AUXILIARIES = frozenset(["是", "能", "会", "要", "可以", "可", "应", "应该", "能够"])
_LONGEST_WORD, _LONGEST_SENTENCE = 40, 120


def can_tag(language: Language) -> bool:
    return language.code in _TAGS


def parts_of_speech(language: Language, sentence: str) -> list[str]:
    """One of `PARTS` for each word. Punctuation is left out."""
    if language.code == "zh":
        import rjieba

        tagged = [
            (word, "m" if word[0].isdecimal() else "u" if word in _AUXILIARIES else "n" if tag == "x" else tag)
            for word, tag in rjieba.tag(simplify(sentence))
        ]
    else:
        words = [word.replace("’", "'")[:_LONGEST_WORD] for word in _TOKEN.findall(sentence)[:_LONGEST_SENTENCE]]
        tagged = list(zip(words, tagger(language.code).tag_sent(words, taglevel=0) if words else (), strict=True))
    return [_part(language.code, tag) for word, tag in tagged if any(map(str.isalnum, word))]


@cache
def _part(code: str, tag: str) -> str:
    return next((part for part, tags in zip(PARTS, _TAGS[code], strict=False) if re.match(tags, tag)), "others")
