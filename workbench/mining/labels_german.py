"""As much German word formation as a label needs, read off the memories and a list of word frequencies."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache

import numpy as np

from workbench.corpus.generation import View
from workbench.corpus.postings import holders
from workbench.mining.classes import general_frequencies

FEMININE, MASCULINE, NEUTER, PLURAL = "f", "m", "n", "p"
_ARTICLES = {"eine": "f", "einer": "f", "zur": "f", "einen": "m", "den": "m", "das": "n"}
_SUFFIXES = {
    FEMININE: re.compile(r"(ung|heit|keit|schaft|ion|tät|ik|ie|ur|enz|anz|ei)$"),
    MASCULINE: re.compile(r"(ismus|ling|or|ist)$"),
    NEUTER: re.compile(r"(um|ment|chen|ing|ma)$"),
}
_TAKES_S = re.compile(r"(ung|heit|keit|schaft|ion|tät|tum|ling)$")
_LINKS = ("", "s", "n", "en", "es", "er")
_SAME_IN_PLURAL = ("er", "el", "en")
_ENDING = re.compile("(e|e[mnrs])$")
_ADJECTIVAL = re.compile("(lich|ig|iv|al|ell|bar|är|end|iert)$")
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü", "au": "äu"}
_LAST_VOWEL = re.compile("(?<!e)(au|[aou])(?=[^aeiou]*(e[lnr])?$)")
_OLD_SPELLING = re.compile("(?<=[Ff]lu|[Hh]lu|chu|enu)ß|(?<=oze|gre|tre)ß|(?<=[LlPp]a)ß(?!e)")
_COGNATE_ENDINGS = {
    "ity": "ität", "ism": "ismus", "ics": "ik", "ical": "isch", "ic": "isch", "ian": "isch", "y": "ie", "ence": "enz",
    "ance": "anz", "ency": "enz", "ization": "isierung|ierung", "isation": "isierung|ierung", "ary": "är", "sis": "se",
    "al": "ell", "ous": "ös", "e": "", "an": "isch|anisch", "ish": "isch", "ese": "esisch", "ia": "ien",
}  # fmt: skip
_PREFIXES = {"non": "nicht", "micro": "mikro", "macro": "makro", "multi": "multi", "post": "post", "neo": "neo"}
_COGNATE_SPELLINGS = (("^eco", "öko"), ("c(?=[aoulrt]|$)", "k"), ("c(?=[eiy])", "z"), ("sh", "sch"))
_SHORTEST_PART, _COMMON = 3, 3e-7
_SAMPLE = 300


class German:
    """Words are in lower case."""

    def __init__(self, view: View, side: int) -> None:
        self._view, self._side, self._vocabulary = view, side, view.generation.vocabulary(side)
        self._listed, self._stop_words = general_frequencies("de"), view.generation.pair[side].stop_words
        self._size = sum(len(shard.tokens(side).rows.values) for shard, _ in view.shards) + 1_000_000
        self._sorted = sorted({*self._listed, *map(str.casefold, self._vocabulary)})
        self.frequency, self.split, self.links = cache(self._frequency), cache(self._split), cache(self._links)
        self.gender, self.plural = cache(self._gender), cache(self._plural)

    def _frequency(self, word: str) -> float:
        """Zero if neither the memories nor the list know it."""
        id = self._vocabulary.get(word)
        units = 0 if id is None else sum(len(holders(s.tokens(self._side).postings, id)) for s, _ in self._view.shards)
        return max(self._listed.get(word.casefold(), 0.0), units / self._size)

    def _split(self, word: str) -> tuple[str, str]:
        """A compound's first part with its linking letters, and its head. The first is empty if it is no compound."""
        best, parts = self.frequency(word), ("", word)
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            first, head = word[:cut], word[cut:]
            if (common := self.frequency(head)) > _COMMON and is_noun(head) and first not in self._stop_words:
                bases = [first, first + "e", *(first.removesuffix(link) for link in _LINKS)]
                known = max((self.frequency(b) for b in bases if len(b) >= _SHORTEST_PART and is_noun(b)), default=0)
                known = max(known, self.frequency(first) * (cut > 4))
                if (score := (known * common) ** 0.5 * min(1, min(cut, len(head)) / 5) ** 3) > best:
                    best, parts = score, (first, head)
        return parts

    def _links(self, noun: str) -> dict[str, float]:
        """The forms in which it opens compounds, each with its share of those that are known."""
        if _TAKES_S.search(noun):
            return {noun + "s": 1.0}
        first, head = self.split(noun)
        counts = Counter({noun + "n" * noun.endswith("e"): 1})
        for form in {noun.removesuffix("e"), *(noun + link for link in _LINKS)}:
            key = form.casefold()
            for word in self._sorted[bisect_left(self._sorted, key) : bisect_left(self._sorted, key + "\uffff")]:
                rest = word[len(key) :]
                counts[form] += len(rest) > 3 and self._listed.get(rest, 0) > 10 * _COMMON and is_noun(rest)
        if first and counts.total() < 3:
            return {first + form: share for form, share in self.links(head).items()}
        return {form: count / counts.total() for form, count in counts.most_common(3) if count}

    def _gender(self, noun: str) -> str:
        """By its ending, or by the articles before it in the memories."""
        if (base := lemma(noun)) != noun and not base.startswith(noun):
            return PLURAL
        for gender, suffix in _SUFFIXES.items():
            if suffix.search(noun) and len(noun) > 5:
                return gender
        votes, id = Counter[str](), self._vocabulary.get(noun)
        for shard, _ in self._view.shards if id is not None else ():
            text = shard.tokens(self._side)
            found = text.occurrences(np.array([id], np.int32), holders(text.postings, id or 0)[:_SAMPLE], _SAMPLE)
            found = found[found & 0xFFFF > 0]
            before = text.rows.values[text.rows.offsets[found >> 16] + (found & 0xFFFF) - 1]
            words = [self._vocabulary.strings[each >> 2] for each in before.tolist()]
            votes.update(_ARTICLES[word] for word in words if word in _ARTICLES)
            votes[FEMININE] += 0 if noun.endswith(_SAME_IN_PLURAL) else words.count("die")
        if votes.total():
            return votes.most_common(1)[0][0]
        first, head = self.split(noun)
        return self.gender(head) if first else FEMININE if noun.endswith("e") else MASCULINE

    def adjective(self, word: str) -> str:
        """Without its ending. Empty if it is not an adjective."""
        if word.startswith("nicht") and (stem := self.adjective(word[5:])):
            return "nicht" + stem
        for stem in (_ENDING.sub("", word), word, re.sub("e(?=[lr]$)", "", word)):
            known = [bool(self.frequency(stem + ending)) for ending in ("e", "en", "er", "em")]
            # Nouns and verbs have the other endings too.
            if len(stem) > 2 and (
                all(known) or (_ADJECTIVAL.search(stem) and sum(known) > 1) or stem[3:].endswith("isch")
            ):
                return stem
        return ""

    def _plural(self, noun: str) -> str:
        """The nominative. One that is not known to have a plural stays as it is."""
        first, head = self.split(noun)
        mutated = _LAST_VOWEL.sub(lambda found: _UMLAUTS[found[0]], noun)
        forms = [*(stem + end for end in ("e", "er") for stem in (noun, mutated)), mutated, noun + "n", noun + "en"]
        forms += [noun[:-2] + "en", noun + "ien", noun + "se"]
        if noun.endswith(_SAME_IN_PLURAL) and self.gender(noun) != FEMININE:
            forms = [mutated]  # any -n is a dative's
        known = [form for form in forms if form != noun and self.frequency(form) and lemma(form) == noun]
        datives = {form + "n" for form in known if 10 * self.frequency(form) > self.frequency(form + "n")}
        known = [form for form in known if form not in datives]
        return respelt(max(known, key=self.frequency)) if known else first + self.plural(head) if first else noun

    def cognates(self, english: str) -> list[str]:
        """Known words that spell it the German way: ecology, Ökologie. The commonest comes first."""
        endings = [(old, new.split("|")) for old, new in _COGNATE_ENDINGS.items() if english.endswith(old)]
        found = {english, *(english[: -len(old)] + each for old, new in endings if len(english) > 5 for each in new)}
        for old, new in _COGNATE_SPELLINGS:
            found |= {re.sub(old, new, word) for word in found}
        # The German list holds English words too, so a word must be at home there.
        abroad = general_frequencies("en")
        native = [word for word in sorted(found) if self.frequency(word) > 0.2 * abroad.get(word, 0) and len(word) > 2]
        native += [word for word in sorted(found) if word.endswith("isch") and self.frequency(word + "en")]
        for old, new in _PREFIXES.items() if not native else ():
            if english.startswith(old) and len(english) > len(old) + 4:
                return [new + word for word in self.cognates(english.removeprefix(old))]
        return sorted(set(native), key=lambda word: (-self.frequency(word), word))


@cache
def _lemmatised(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word.capitalize(), "de")


def lemma(noun: str) -> str:
    """Of a noun; any other word stays as it is."""
    return respelt(_lemmatised(noun).lower()) if is_noun(noun) else noun


@cache
def is_noun(word: str) -> bool:
    import simplemma

    return bool(word) and _lemmatised(word)[:1].isupper() and simplemma.is_known(word.capitalize(), "de")


def inflected(adjective: str, gender: str, after_article: bool = False) -> str:
    """In the nominative, or after the article of a genitive."""
    return adjective + ("en" if after_article else {MASCULINE: "er", NEUTER: "es"}.get(gender, "e"))


def respelt(text: str) -> str:
    """Older memories write Prozeß and Einfluß."""
    return _OLD_SPELLING.sub("ss", text)
