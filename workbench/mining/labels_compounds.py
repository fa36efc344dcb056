"""A German label from the words of an English one: a compound, or a noun after its inflected adjectives."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from workbench.candidates.model import Candidate
from workbench.corpus.generation import View
from workbench.corpus.phrases import HIGH, LOW
from workbench.corpus.sampling import Phrase, gather, sample
from workbench.mining.labels_german import FEMININE, PLURAL, German, inflected, is_noun, lemma
from workbench.text.folding import fold

Senses = Callable[[str], list[tuple[Candidate, float]]]
"""What is known of a span, each with its chance."""
Chances = dict[str, float]
Key = TypeVar("Key")

W = dict(
    known=8.0,
    unknown=0.5,
    adjective=1.0,
    piece=1.0,
    cognate=0.3,
    head=0.5,
    span=2.0,
    adjknown=1.0,
    genitive=0.3,
    verb=0.2,
    nounadj=0.2,
    freq=0.15,
    compoundp=0.3,
)
MOST_WORDS = 7
_BEAM, _SAMPLE = 8, 300
_WORD = re.compile(r"[^\W_]+(?:['’]s?)?")
_JOINTS = {"and": " und ", "or": " oder ", "&": " & ", "for": " für ", "in": " in ", "on": " zu ", "with": " mit "}
_JOINT = re.compile(rf"(\s(?:{'|'.join(_JOINTS)})\s|\s*[(),:;/]\s*)")


class Phrasing(NamedTuple):
    adjectives: tuple[str, ...]
    """Without their endings."""
    noun: str
    """As it is written."""
    head: str
    """The noun's last part, in lower case."""


class Compounder:
    def __init__(self, view: View, side: int) -> None:
        self._view, self._side, self.german = view, side, German(view, 1 - side)
        self._pieces = cache(self._pieces_of)

    def build(self, label: str, senses: Senses) -> Chances:
        """The parts between its commas, brackets and conjunctions are built one by one."""
        built = {"": 1.0}
        for n, part in enumerate(_JOINT.split(label)):
            options = {_JOINTS.get(part.strip(), part): 1.0} if n % 2 or not part else self._part(part, senses)
            built = _best({a + b: p * q for a, p in built.items() for b, q in options.items()})
        return built

    def _part(self, text: str, senses: Senses) -> Chances:
        head, of, rest = text.partition(" of ")
        heads, owners = _WORD.findall(head), _WORD.findall(rest.removeprefix("the "))
        if not heads or len(heads + owners) > MOST_WORDS or " of " in rest:
            return {}
        found: Chances = defaultdict(float)
        # The division of labour is an Arbeitsteilung, and what qualifies the division stays in front.
        for phrasing, chance in _Chart(self, [*heads[:-1], *owners, heads[-1]], senses).whole().items():
            found[self._written(phrasing)] += chance
        if owners:
            first, second = (_Chart(self, words, senses).whole() for words in (heads, owners))
            for one, p in first.items():
                for other, q in second.items():
                    found[f"{self._written(one)} {self._genitive(other)}"] += p * q * W["genitive"]
        return _best(found)

    def _written(self, phrasing: Phrasing, after_article: bool = False) -> str:
        gender = self.german.gender(phrasing.head) if phrasing.adjectives else ""
        return " ".join([*(inflected(each, gender, after_article) for each in phrasing.adjectives), phrasing.noun])

    def _genitive(self, phrasing: Phrasing) -> str:
        text = self._written(phrasing, True)
        if self.german.gender(phrasing.head) in (FEMININE, PLURAL):
            return f"der {text}"
        return f"des {text}{'' if text.endswith('us') else 'es' if text.endswith(('s', 'z', 'ß', 'x')) else 's'}"

    def pieces(self, word: str) -> tuple[Chances, Chances]:
        """What opens, and what ends, the compounds that it is linked to: Agrar- for agricultural."""
        return self._pieces(fold(word))

    def _pieces_of(self, word: str) -> tuple[Chances, Chances]:
        view, side, linked = self._view, self._side, Counter[str]()
        phrase = Phrase(view.generation.vocabulary(side).find([word]), view.generation.lexicon(side).find([word]))
        strings = view.generation.vocabulary(1 - side).strings
        for (shard, _), found in zip(view.shards, sample(view, side, phrase, _SAMPLE), strict=True):
            ids = gather(shard.tokens(1 - side).rows, found.rows, found.bounds[:, LOW], found.bounds[:, HIGH])
            linked.update(strings[id >> 2] for id in ids.tolist())
        # The word's own part recurs with many partners, so each partner counts for less than its frequency.
        firsts, heads = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
        for token, count in linked.items():
            first, head = self.german.split(token)
            if first:
                firsts[first].append(math.sqrt(count))
                heads[lemma(head)].append(math.sqrt(count))
        total = sum(map(math.sqrt, linked.values())) + 1
        opening, ending = (
            _best({piece: (sum(each) - max(each) * 0.7) / total for piece, each in pieces.items()})
            for pieces in (firsts, heads)
        )
        return opening, ending


class _Chart:
    """For each span of the words: how it may be a noun, an adjective, or the first part of a compound."""

    def __init__(self, compounder: Compounder, words: list[str], senses: Senses) -> None:
        self._compounder, self._german, self._words, self._senses = compounder, compounder.german, words, senses
        self._listed, self._nouns, self._firsts = (
            cache(self._listed_for),
            cache(self._nouns_for),
            cache(self._firsts_for),
        )

    def whole(self) -> dict[Phrasing, float]:
        return self._nouns(0, len(self._words))

    def _listed_for(self, start: int, end: int) -> tuple[dict[Phrasing, float], Chances]:
        """The nouns and the adjectives that translate the span whole."""
        german, text = self._german, re.sub("['’]s?$", "", " ".join(self._words[start:end]))
        nouns, adjectives = defaultdict[Phrasing, float](float), defaultdict[str, float](float)
        options = [(c.text, chance * W["span"] ** (end - start - 1), c) for c, chance in self._senses(text)]
        if end - start == 1:
            options += self._borrowed(text, sum(chance for _, chance, _ in options))
        for written, chance, candidate in options:
            *before, last = written.split()
            stems, word = [german.adjective(each.lower()) for each in before], last.lower()
            if not all(stems):
                continue
            if last[0].islower() and (stem := german.adjective(word)) and not before:
                adjectives[stem] += chance
                chance *= W["nounadj"] * is_noun(word)
            elif last[0].islower():
                chance *= W["verb"] * is_noun(word)
            if chance:
                settled = candidate is None or candidate.origin != "corpus"
                base = word if settled else self._base(word, text, bool(candidate and candidate.thin))
                noun = last[0].upper() + last[1:] if base == word else base.capitalize()
                if not settled and end - start == 1 and candidate and german.split(base)[0]:
                    chance *= W["compoundp"] + (1 - W["compoundp"]) * min(1, candidate.probability * 2)
                nouns[Phrasing(tuple(stems), noun, base.rpartition("-")[2])] += chance
        if end - start == 1:
            for head, chance in self._compounder.pieces(text)[1].items():
                nouns[Phrasing((), head.capitalize(), head)] += chance * W["head"]
        return _best(nouns), _best(adjectives)

    def _borrowed(self, word: str, known: float) -> list[tuple[str, float, None]]:
        """Its cognates; and the word itself, which is right for most names."""
        found: list[tuple[str, float, None]] = []
        for n, cognate in enumerate(self._german.cognates(word.lower())[:3]):
            adjective = not is_noun(cognate) and self._german.adjective(cognate)
            written = word if word.isupper() else cognate if adjective else cognate.capitalize()
            found.append((written, W["cognate"] / (1 + n), None))
        return [*found, (word[0].upper() + word[1:], 0.003 if known else 0.05, None)]

    @staticmethod
    def _base(noun: str, english: str, thin: bool) -> str:
        """The nominative, and the singular where the English is and a plural may be there by chance."""
        base, plural = lemma(noun), english.endswith("s") and not english.endswith(("ss", "ics", "sis", "us"))
        if noun in (base + "s", base + "es"):
            return noun if plural and english.lower().endswith(noun) else base
        if plural:
            dative = noun.endswith("n") and noun[:-1] != base and lemma(noun[:-1]) == base
            return noun[:-1] if dative and noun.endswith(("ern", "eln")) else noun
        return base if thin else noun

    def _firsts_for(self, start: int, end: int) -> Chances:
        firsts = defaultdict[str, float](float)
        for phrasing, chance in self._nouns(start, end).items():
            noun = phrasing.noun
            if phrasing.adjectives:
                continue
            if noun[1:] != noun[1:].lower() or not noun.isalpha():
                firsts[f"{noun}-"] += chance
                continue
            stem = noun[: len(noun) - len(phrasing.head)]
            for form, share in self._german.links(lemma(phrasing.head)).items():
                firsts[(stem + form).capitalize()] += chance * share
        if end - start == 1:
            for form, chance in self._compounder.pieces(self._words[start])[0].items():
                firsts[form.capitalize()] += chance * W["piece"]
        return _best(firsts, 2 * _BEAM)

    def _nouns_for(self, start: int, end: int) -> dict[Phrasing, float]:
        built: dict[Phrasing, float] = {}
        for cut in range(start + 1, end):
            for right, q in self._nouns(cut, end).items():
                options = [(right._replace(adjectives=(each, *right.adjectives)), p * W["adjective"])
                           for each, p in self._listed(start, cut)[1].items()]  # fmt: skip
                for first, p in self._firsts(start, cut).items() if not right.adjectives else ():
                    hyphen = first.endswith("-") or right.noun[1:] != right.noun[1:].lower()
                    noun = f"{first.removesuffix('-')}-{right.noun}" if hyphen else first + right.noun.lower()
                    if not self._repeats(first.lower(), right.noun.lower()):
                        options.append((right._replace(noun=noun), p * self._currency(noun)))
                for phrasing, p in options:
                    built[phrasing] = max(built.get(phrasing, 0), p * q)
        for phrasing, chance in self._listed(start, end)[0].items():
            built[phrasing] = built.get(phrasing, 0) + chance
        return _best(built, _BEAM + 4 * (end - start == 1))

    @staticmethod
    def _repeats(first: str, head: str) -> bool:
        """Each word may have been linked to the whole compound."""
        return head[:5] in first or first[:5] in head

    def _currency(self, compound: str) -> float:
        frequency = self._german.frequency(compound.lower())
        return W["known"] * (frequency / 1e-7) ** W["freq"] if frequency else W["unknown"]


def _best(chances: Mapping[Key, float], limit: int = _BEAM) -> dict[Key, float]:
    return dict(sorted(chances.items(), key=lambda each: -each[1])[:limit])
