"""A German label from the words of an English one: a compound, or a noun after its inflected adjectives."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

from workbench.candidates.forms import is_common_word
from workbench.candidates.model import Candidate
from workbench.corpus.generation import View
from workbench.mining.classes import classes
from workbench.mining.labels_german import FEMININE, PLURAL, German, inflected, is_noun, lemma, respelt
from workbench.mining.labels_links import Linked
from workbench.text.languages import language

Senses = Callable[[str], list[tuple[Candidate, float]]]
"""What is known of a span, each with its chance."""
Chances = dict[str, float]
Key = TypeVar("Key")

# What each way of coming by a word multiplies its chance by. docs/labels.md says how they were chosen.
_SEEN_COMPOUND, _KNOWN_COMPOUND, _NEW_COMPOUND, _GENITIVE = 8.0, 8.0, 0.2, 0.3
_COGNATE, _OTHER_CLASS, _HEAD_OF_ANOTHER = 0.7, 0.2, 0.2
_MOST_WORDS = 7
_BEAM = 8
_WORD = re.compile(r"[^\W_]+(?:['’]s?|[%+#]+)?")
_JOINTS = {"and": " und ", "or": " oder ", "&": " & ", "for": " für ", "in": " in ", "on": " zu ", "with": " mit "}
_JOINTS |= {"under": " unter ", "versus": " versus ", "between": " zwischen ", "against": " gegen "}
_JOINT = re.compile(rf"(,?\s(?:{'|'.join(_JOINTS)})\s|\s*[(),:;/]\s*)")
_SHARED_HEAD = re.compile(r"(\w*[^\Ws]) and (\w+) (\w+)")


class Phrasing(NamedTuple):
    adjectives: tuple[str, ...]
    """Without their endings."""
    noun: str
    """As it is written."""
    head: str
    """The noun's last part, in lower case."""


class Compounder:
    def __init__(self, view: View, side: int) -> None:
        self.german = German(view, 1 - side)
        self.linked = Linked(view, side, self.german)

    def build(self, label: str, senses: Senses) -> Chances:
        """The parts between its commas, brackets and conjunctions are built one by one."""
        built = {"": 1.0}
        for n, part in enumerate(_JOINT.split(label)):
            options = {_JOINTS.get(part.strip(", "), part): 1.0} if n % 2 or not part else self._part(part, senses)
            built = _best({a + b: p * q for a, p in built.items() for b, q in options.items()})
        if shared := _SHARED_HEAD.fullmatch(label):
            # The textile and clothing industry is the Textil- und Bekleidungsindustrie.
            ones, others = (self._part(f"{shared[n]} {shared[3]}", senses) for n in (1, 2))
            for (one, p), (other, q) in product(ones.items(), others.items()):
                if opening := self._without_head(one, other):
                    built[f"{opening} und {other}"] = (p * q) ** 0.5
        return built

    def _without_head(self, one: str, other: str) -> str:
        """Empty unless both end in the same noun."""
        adjectives, _, noun = one.rpartition(" ")
        if adjectives:
            return adjectives if other.lower().endswith(noun.lower()) else ""
        head = self.german.split(noun.lower())[1]
        return f"{noun[: -len(head)]}-" if head != noun.lower() and other.lower().endswith(head) else ""

    def _part(self, text: str, senses: Senses) -> Chances:
        head, _, rest = text.partition(" of ")
        heads, owners = _WORD.findall(head), _WORD.findall(rest.removeprefix("the "))
        if not heads or len(heads + owners) > _MOST_WORDS or " of " in rest:
            return {}
        found: Chances = defaultdict(float)
        # The division of labour is an Arbeitsteilung, and what qualifies the division stays in front.
        for phrasing, chance in _Chart(self, [*heads[:-1], *owners, heads[-1]], senses).whole().items():
            found[self._written(phrasing)] += chance
        if owners:
            first, second = (_Chart(self, words, senses).whole() for words in (heads, owners))
            for one, p in first.items():
                for other, q in second.items():
                    found[f"{self._written(one)} {self._genitive(other)}"] += p * q * _GENITIVE
        return _best(found)

    def _written(self, phrasing: Phrasing, after_article: bool = False) -> str:
        gender = self.german.gender(phrasing.head) if phrasing.adjectives else ""
        return " ".join([*(inflected(each, gender, after_article) for each in phrasing.adjectives), phrasing.noun])

    def _genitive(self, phrasing: Phrasing) -> str:
        text = self._written(phrasing, True)
        if self.german.gender(phrasing.head) in (FEMININE, PLURAL):
            return f"der {text}"
        return f"des {text}{'' if text.endswith('us') else 'es' if text.endswith(('s', 'z', 'ß', 'x')) else 's'}"


class _Chart:
    """For each span of the words: how it may be a noun, an adjective, or the first part of a compound."""

    def __init__(self, compounder: Compounder, words: list[str], senses: Senses) -> None:
        self._linked, self._german, self._words, self._senses = compounder.linked, compounder.german, words, senses
        self._listed, self._nouns = cache(self._listed_for), cache(self._nouns_for)
        self._firsts = cache(self._firsts_for)

    def whole(self) -> dict[Phrasing, float]:
        return self._nouns(0, len(self._words))

    def _listed_for(self, start: int, end: int) -> tuple[dict[Phrasing, float], Chances]:
        """The nouns and the adjectives that translate the span whole."""
        german, text = self._german, re.sub("['’]s?$", "", " ".join(self._words[start:end]))
        nouns, adjectives = defaultdict[Phrasing, float](float), defaultdict[str, float](float)
        options = list(self._senses(text))
        describes = classes(language("en"), self._words[end - 1]).adjective
        if end - start == 1:
            options += self._borrowed(text, sum(chance for _, chance in options))
        for candidate, chance in options:
            *before, last = (respelt(candidate.text) if candidate.origin == "corpus" else candidate.text).split()
            stems = tuple(german.adjective(each.lower()) for each in before)
            if not all(stems):
                continue
            if not before and (stem := german.adjective(last.lower())):
                # International is capitalised in names, and Deutsch as a language.
                adjectives[stem] += chance * (1 if last.islower() else describes)
                last = stem.capitalize() if last.islower() else last
                chance *= _OTHER_CLASS if candidate.text.islower() else 1 - describes * (1 - _OTHER_CLASS)
            elif last.islower():
                chance *= _OTHER_CLASS * is_noun(last)
            if candidate.origin == "corpus" and end - start == 1 and german.split(last.lower())[0]:
                # It may hold the translation of a neighbour too.
                chance *= min(1, 0.3 + 1.4 * candidate.probability)
            if chance:
                nouns[self._in_number(stems, last, text, candidate)] += chance
        if end - start == 1:
            for head, chance in _best(self._linked.pieces(text)[1]).items():
                nouns[self._in_number((), head, text, Candidate("", "corpus"))] += chance * _HEAD_OF_ANOTHER
        else:
            for compound, chance in self._linked.compounds(text).items():
                nouns[self._in_number((), compound, text, Candidate("", "corpus"))] += chance * _SEEN_COMPOUND
        return _best(nouns), _best(adjectives)

    def _borrowed(self, word: str, known: float) -> list[tuple[Candidate, float]]:
        """Its cognates; and the word itself, which is right for most names."""
        found, singular = [], word.lower() if word.isupper() else language("en").lemma(word.lower())
        cognates = self._german.cognates(word.lower()) or self._german.cognates(singular) * _is_plural(word)
        for n, cognate in enumerate(cognates[:3]):
            written = word if word.isupper() else cognate if self._german.adjective(cognate) else cognate.capitalize()
            found.append((Candidate(written, "cognate"), _COGNATE * (1 - 0.7 * min(known, 1)) / (1 + n)))
        return [*found, (Candidate(word[0].upper() + word[1:], "copy"), 0.003 if known else 0.05)]

    def _in_number(self, adjectives: tuple[str, ...], written: str, english: str, found: Candidate) -> Phrasing:
        """In the nominative, and singular or plural as the English is. What the user has listed stays as it is."""
        front, hyphen, last = written.rpartition("-")
        german, noun = self._german, last.lower()
        if found.origin in ("corpus", "cognate") and not last.isupper():
            base = lemma(noun)
            if _is_plural(english):
                noun = noun if english.lower().endswith(noun) else german.plural(base)
            elif noun in (base + "s", base + "es") or 2 * german.frequency(base) > german.frequency(noun):
                noun = base
            last = noun.capitalize()
        return Phrasing(adjectives, front + hyphen + last[:1].upper() + last[1:], noun)

    def _firsts_for(self, start: int, end: int) -> Chances:
        firsts = defaultdict[str, float](float)
        for phrasing, chance in self._nouns(start, end).items():
            noun = phrasing.noun
            if phrasing.adjectives:
                continue
            # Abbreviations, letters and names take a hyphen: EU-Recht, J-Kurve, Laffer-Kurve.
            if not noun[1:].islower() or not noun.isalpha() or (noun in self._words and self._is_name(noun)):
                firsts[f"{noun}-"] += chance
                continue
            stem = noun[: len(noun) - len(phrasing.head)]
            for form, share in self._german.links(lemma(phrasing.head)).items():
                firsts[(stem + form).capitalize()] += chance * share
        if end - start == 1:
            for form, chance in _best(self._linked.pieces(self._words[start])[0]).items():
                firsts[form.capitalize()] += chance
        return _best(firsts, 2 * _BEAM)

    def _nouns_for(self, start: int, end: int) -> dict[Phrasing, float]:
        built: dict[Phrasing, float] = {}
        for cut in range(start + 1, end):
            for right, q in self._nouns(cut, end).items():
                for phrasing, p in self._before(right, start, cut):
                    built[phrasing] = max(built.get(phrasing, 0), p * q)
        for phrasing, chance in self._listed(start, end)[0].items():
            built[phrasing] = built.get(phrasing, 0) + chance
        return _best(built, _BEAM + 4 * (end - start == 1))

    def _before(self, right: Phrasing, start: int, end: int) -> Iterator[tuple[Phrasing, float]]:
        """With the span in front of it, as an adjective or as part of the noun."""
        noun = right.noun.lower()
        for adjective, chance in self._listed(start, end)[1].items():
            if not self._repeats(adjective, " ".join((*right.adjectives, noun))):
                yield right._replace(adjectives=(adjective, *right.adjectives)), chance
        for first, chance in () if right.adjectives else self._firsts(start, end).items():
            hyphen = first.endswith("-") or right.noun[1:] != noun[1:]
            compound = f"{first.removesuffix('-')}-{right.noun}" if hyphen else first + noun
            if not self._repeats(first.lower(), noun):
                yield right._replace(noun=compound), chance * self._currency(compound)

    def _is_name(self, word: str) -> bool:
        return not is_common_word(language("en"), word) and not self._german.links(word.lower()).keys() - {word.lower()}

    @staticmethod
    def _repeats(first: str, head: str) -> bool:
        """Each word may have been linked to the whole compound."""
        return head[:5] in first or first[:5] in head or (len(first) > 8 and head.startswith(first[:4]))

    def _currency(self, compound: str) -> float:
        frequency = self._german.frequency(compound.lower())
        return _KNOWN_COMPOUND * (frequency / 1e-7) ** 0.15 if frequency else _NEW_COMPOUND


def _is_plural(english: str) -> bool:
    return english.endswith("s") and not english.endswith(("ss", "ics", "sis", "us"))


def _best(chances: Mapping[Key, float], limit: int = _BEAM) -> dict[Key, float]:
    return dict(sorted(chances.items(), key=lambda each: -each[1])[:limit])
