"""How well words can be the fixed parts of a frame, going by their parts of speech."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from workbench.mining.classes import classes
from workbench.mining.patterns.sentences import tag_of
from workbench.text.folding import fold, is_han
from workbench.text.languages import Language


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_EMPTY = _listed(", 的 了 着 地 得 之 个 一 一个 也 都 等 和 the a an s t of der die das den dem des ein eine")
"""Words that make no part by themselves."""
_PERSONS = _listed("我 你 您 他 她 它 我们 你们 他们 i you he she we they it his her my your ich wir sie er")
_OPENERS = _listed("of to in on at for with by from as and or is are was were")
# By the segmenter's tag, before the slot and after it. A frame opens with a verb, a preposition or a conjunction.
_CHINESE = {
    "v": (1, 1), "vn": (0.5, 0.7), "p": (1, 1), "c": (1, 1), "d": (0.7, 0.7), "u": (0.9, 1), "f": (0.4, 1),
    "s": (0.3, 1), "r": (0.3, 0.8), "q": (0.3, 0.9), "m": (0.3, 0.7), "a": (0.3, 0.7), "n": (0.3, 0.85),
    "nr": (0.2, 0.5), "nt": (0.1, 0.2), "nz": (0.2, 0.4), "l": (0.5, 0.9), "i": (0.4, 0.9),
}  # fmt: skip
_VERBAL = tuple("于为有是在着成到至自")
"""The segmenter takes 被誉为 and 距今已有 for nouns."""


@lru_cache(maxsize=1 << 16)
def _weights(language: Language, word: str) -> tuple[float, float]:
    folded = fold(word)
    if folded in _PERSONS:
        return 0.1, 0.3
    if folded == ",":
        return 0, 1
    if language.code == "zh":
        if not is_han(word):
            return 0, 0.3
        tag = tag_of(word)
        before, after = _CHINESE.get(tag) or _CHINESE.get(tag[:1], (0.4, 0.7))
        # Most single characters can be verbs, whatever their usual tag: 集…于一体, 距…公里.
        return 1 if folded.endswith(_VERBAL) else max(before, 0.7 * (len(word) == 1)), after
    kinds = classes(language, word)
    return 1 - 0.7 * kinds.noun - 0.5 * kinds.adjective, 1 - 0.2 * kinds.noun - 0.4 * kinds.adjective


def dangles(language: Language, word: str) -> bool:
    """Whether a filler that ends in it is unfinished: the frame is 集…于一体, not 集…一体."""
    return tag_of(word) in ("p", "c") if language.code == "zh" else word in _OPENERS


def fitness(language: Language, left: Sequence[str], right: Sequence[str]) -> float:
    """From 0 to 1."""
    before, after = [fold(word) for word in left], [fold(word) for word in right]
    if _EMPTY.issuperset(before) or _EMPTY.issuperset(after) or before[0] in _EMPTY or "," in after[1:]:
        return 0
    if before[0] == "and" or (before[-1] == after[-1] and len(after) == 1):
        return 0
    return prod(_weights(language, word)[0] for word in left) * prod(_weights(language, word)[1] for word in right)
