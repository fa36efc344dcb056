"""The foreign names that Chinese characters may spell by sound: 墨菲 is Murphy, and not Mofei.

Each initial and final of the pinyin stands for a few letters, at odds learnt from CC-CEDICT's own names.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from heapq import nlargest
from importlib.resources import files
from math import exp, log
from typing import TYPE_CHECKING

import numpy as np

from workbench.corpus.arrays import Arrays, pack_strings, unpack_strings
from workbench.corpus.cedict import cedict, glosses
from workbench.text.languages import language
from workbench.text.pinyin import reading, sound

if TYPE_CHECKING:
    from workbench.corpus.generation import Generation

_SYLLABLE = re.compile(r"([zcs]h|[^aeiou]?)(.*)")
_INITIALS = {
    "b": "[bpv]", "p": "[pb]", "m": "m", "f": "[fpvw]", "d": "[dt]", "t": "[td]", "n": "n", "l": "[lr]", "g": "[gkc]",
    "k": "[kcqgx]", "h": "[hcjw]", "j": "[gjkc]", "q": "[ckqtj]", "x": "[scxht]", "zh": "[jgzc]", "ch": "[ct]",
    "sh": "[sc]", "r": "[rjg]", "z": "[zs]", "c": "[zcst]", "s": "[sczx]|th", "y": "[yji]", "w": "[wvu]",
}  # fmt: skip
"""The letters that are at the heart of each one's spellings."""
_NAME = re.compile(r"\b[A-Z][a-z]+(?:[A-Z][a-z]+)?\b")
_LONGEST = 7
_BEAM = 60
_LEAST_FOREIGN = 0.048
_LETTER = 0.07
"""The odds of a letter that is there by chance."""


def _sounds(syllable: str) -> tuple[str, str]:
    """Its initial and its final, each followed by the syllable that it is in."""
    initial, final = _SYLLABLE.findall(syllable)[0]
    return f"{initial}- {syllable}", f"-{final} {syllable}"


@cache
def _may_spell(part: str, letters: str) -> bool:
    if part.endswith("-"):
        # One n serves both syllables of 曼纽.
        optional = "?" * (part[0] in "-ywnm")
        return bool(re.fullmatch(f"(?:[^aeiou]?(?:{_INITIALS.get(part[:-1], 'h')})[hsczu]?){optional}", letters))
    ending = "[nm][^aeiou]?e?" if "n" in part else "[lr]{1,2}e?" if part == "-er" else "(?:[^aeiou]|gh)?"
    return bool(re.fullmatch(f"[aeiouy]{{0,3}}[wh]?{ending}", letters))


def _splits(sounds: list[str], letters: str) -> Iterator[tuple[tuple[str, str], ...]]:
    """Every way to share the letters among the sounds."""
    if not sounds:
        yield from [()] * (not letters)
        return
    for cut in range(min(len(letters), 4) + 1):
        if _may_spell(sounds[0].split()[0], letters[:cut]):
            yield from (((sounds[0], letters[:cut]), *rest) for rest in _splits(sounds[1:], letters[cut:]))


def may_spell(term: str, name: str) -> bool:
    """Whether the characters can be that name by their sound: 巴布亚 can be Papua, and 维尔 cannot be Michael."""
    syllables, letters = [sound(syllable) for syllable in reading(term).split()], sound(name)
    if letters == "".join(syllables):
        return True
    sounds = [part for syllable in syllables for part in _sounds(syllable)]
    return 1 < len(syllables) <= _LONGEST and any(_splits(sounds, letters))


def _examples() -> Iterator[tuple[str, list[str], str]]:
    """Characters, their syllables, and a name that they may spell."""
    for entry in cedict():
        if entry.is_name:
            syllables = [sound(syllable) for syllable in entry.pinyin.split()]
            for name in dict.fromkeys(_NAME.findall(" ".join(glosses(entry)[:2]))):
                if name.lower() not in "".join(syllables):
                    yield entry.simplified, syllables, name


def _learn() -> Arrays:
    """By expectation maximisation, in which a name that is translated (德国, Germany) comes to count for nothing."""
    pairs: dict[tuple[str, str], int] = {}
    ways: list[int] = []
    examples, steps = list(_examples()), []
    for n, (word, syllables, name) in enumerate(examples):
        if 1 < len(word) == len(syllables) <= 4 and all(syllables) and len(word) < len(name) <= 4 * len(word):
            for split in _splits([part for syllable in syllables for part in _sounds(syllable)], name.lower()):
                steps += [(len(ways), pairs.setdefault(pair, len(pairs))) for pair in split]
                ways.append(n)
    (way, step), owner = np.array(steps).T, np.array(ways)
    broad = np.unique([f"{part.split()[0]} {letters}" for part, letters in pairs], return_inverse=True)[1]
    kind = np.unique([part.split()[0] for part, _ in pairs], return_inverse=True)[1]
    # At first a sound is taken to be spelt as in pinyin, or else with few letters.
    odds = np.array([0.5 if part.split()[0].strip("-") == own else 0.2 ** (1 + len(own)) for part, own in pairs])
    chance = np.array([_LETTER ** len(name) for _, _, name in examples])
    for _ in range(12):
        weights = np.exp(np.bincount(way, np.log(odds)[step]))
        weights /= (np.bincount(owner, weights, len(examples)) + chance)[owner]
        counts = np.bincount(step, weights[way])
        totals = np.bincount(broad, counts)[broad]
        # Squaring what is rare keeps a wrong pair from being its own evidence.
        odds = (totals**2 / (totals + 1) + 0.01) / (np.bincount(kind, counts)[kind] + 1)
    uses: dict[str, float] = defaultdict(float)
    for (word, syllables, _), share in zip(examples, np.bincount(owner, weights, len(examples)).tolist(), strict=True):
        for character, syllable in zip(word, syllables, strict=False):
            uses[character + syllable] += share
    used = sorted((both for both in uses if uses[both] > 0.6), key=uses.__getitem__)
    everywhere = Counter("".join(entry.simplified for entry in cedict()))
    return {
        "pairs": pack_strings([f"{part} {letters}" for (part, letters), n in pairs.items() if counts[n] > 0.1]),
        "counts": counts[counts > 0.1],
        "characters": pack_strings(used),
        "foreign": np.array([uses[both] / (everywhere[both[0]] + 3) for both in used]),
        "names": pack_strings(sorted({name for _, _, name in examples})),
    }


class _Model:
    def __init__(self) -> None:
        arrays = cedict().derived("soundalikes-1", _learn)
        used = unpack_strings(arrays["characters"])
        self.syllables = {both[0]: both[1:] for both in used}
        self.foreign = dict(zip((both[0] for both in used), arrays["foreign"].tolist(), strict=True))
        """Of each character: the share of its headwords in which it spells a foreign sound."""
        self._counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for pair, count in zip(unpack_strings(arrays["pairs"]), arrays["counts"].tolist(), strict=True):
            part, syllable, letters = pair.split(" ")
            self._counts[part][letters] += count
            self._counts[f"{part} {syllable}"][letters] += count
        listed = re.findall(r"^[^/\n]+", (files("spylls") / "hunspell/data/en/en_US.dic").read_text("latin-1"), re.M)
        self.common = set(language("en").stems(list(filter(str.islower, listed))))
        self.names = {name.lower(): name for name in self.uncommon(unpack_strings(arrays["names"]))}
        self.names |= {name.lower(): name for name in filter(_NAME.fullmatch, listed)}

    def uncommon(self, words: list[str]) -> list[str]:
        stems = language("en").stems([word.lower() for word in words])
        return [word for word, stem in zip(words, stems, strict=True) if stem not in self.common]

    def odds(self, part: str) -> list[tuple[str, float]]:
        """Of the letters for one sound, leaning on how it is spelt in other syllables."""
        own, broad = self._counts[part], self._counts[part.split()[0]]
        total, lean = sum(own.values()) + 8, 8 / (sum(broad.values()) or 1)
        odds = [(letters, (own.get(letters, 0) + lean * count) / total) for letters, count in broad.items()]
        return [both for both in odds if both[1] > 0.002]


_model = cache(_Model)


class Soundalikes:
    def __init__(self, generation: "Generation", side: int) -> None:
        """`side` is the generation's English one."""
        self.generation, self._side = generation, side

    @cached_property
    def _counts(self) -> dict[str, int]:
        if f"tokens{self._side}" not in self.generation.layers:
            return {}
        counts = self.generation.tokens(self._side).postings.lengths().tolist()
        return dict(zip(self.generation.vocabulary(self._side).strings, counts, strict=False))

    @cached_property
    def _known(self) -> list[str]:
        """In order. The index keeps no capitals, so any uncommon word of the memories may be a name."""
        words = _model().uncommon([word for word in self._counts if word.isascii() and word.isalpha()])
        return [*sorted({*_model().names, *words}), "~"]

    def of(self, term: str) -> dict[str, float]:
        """Likeliest first, each with the chance that it is meant."""
        if not 1 < len(term) <= _LONGEST or not all(entry.is_name for entry in cedict().entries(term)):
            return {}
        model = _model()
        if not all(character in model.syllables for character in term):
            return {}
        foreign = sum(log(model.foreign[character]) for character in term)
        if foreign < len(term) * log(_LEAST_FOREIGN):
            return {}
        known, beam = self._known, {"": 1.0}
        for part in (part for character in term for part in _sounds(model.syllables[character])):
            grown: dict[str, float] = defaultdict(float)
            for letters, odds in model.odds(part):
                for start, before in beam.items():
                    if known[bisect_left(known, spelt := start + letters)].startswith(spelt):
                        # Or the beam would fill with the spellings that drop the most sounds.
                        grown[spelt] += before * odds * 2 ** len(letters)
            beam = {spelt: grown[spelt] for spelt in nlargest(_BEAM, grown, grown.__getitem__)}
        whole = [spelt for spelt in beam if len(spelt) > 2 and known[bisect_left(known, spelt)] == spelt]
        # A logistic regression, in which odds of 1 stand for its being none of these names.
        base = 1.55 * len(term) + 0.3 * foreign - 8.2
        found = {}
        for spelt in whole:
            points = 0.7 * log(beam[spelt]) + 0.75 * len(spelt) + 0.3 * log(1 + self._counts.get(spelt, 0))
            points += 0.85 * (spelt in model.names) - 0.5 * (not model.uncommon([spelt]))
            found[model.names.get(spelt) or spelt.capitalize()] = exp(base + points)
        total = 1 + sum(found.values())
        return {name: found[name] / total for name in nlargest(4, found, found.__getitem__) if found[name] > total / 50}
