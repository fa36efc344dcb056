"""The look-up box: which source terms a few typed letters or characters may be meant for."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from workbench.candidates.dictionaries import Dictionaries
from workbench.candidates.model import Suggestion
from workbench.corpus.arrays import Arrays, pack_strings, unpack_strings
from workbench.corpus.cedict import cedict, glosses
from workbench.corpus.index import LEARNT, Index
from workbench.glossary.glossary import Glossary
from workbench.model import TermStatus
from workbench.store.database import Remembered
from workbench.text.folding import fold, has_han, simplify
from workbench.text.pinyin import fits, marked, reading, sound

_LONGEST = 60
_CONFUSED = re.compile(r"(?<=[zcs])h|(?<=n)g")
"""Many speakers do not tell zh from z, or -ng from -n."""


class _Headwords(NamedTuple):
    """Terms by spelling and, in Chinese, by sound."""

    terms: Sequence[str] = ()
    folded: Sequence[str] = ()
    readings: Sequence[str] = ()
    """Such as `xi1 an1`, whose sound is `xian`."""
    sounds: Sequence[str] = ()

    @classmethod
    def of(cls, terms: list[str], chinese: bool) -> "_Headwords":
        readings = list(map(reading, terms)) if chinese else []
        return cls(terms, list(map(fold, terms)), readings, list(map(sound, readings)))

    def changed_to(self, terms: list[str], chinese: bool) -> "_Headwords":
        """Reading a term out is slow, so that is done only for those that are new."""
        places = {term: place for place, term in enumerate(self.terms)}
        new = _Headwords.of([term for term in dict.fromkeys(terms) if term not in places], chinese)
        places.update((term, place) for place, term in enumerate(new.terms, len(self.terms)))
        order = [places[term] for term in terms]
        columns = ([*old, *added] for old, added in zip(self, new, strict=True))
        return _Headwords(*([column[place] for place in order] for column in columns if column))


def _near(wanted: str, among: Sequence[str], distance: int) -> list[tuple[int, int]]:
    """Places, each with its distance."""
    found = process.extract(wanted, among, scorer=OSA.distance, score_cutoff=distance, limit=500)
    return [(place, int(apart)) for _, apart, place in found]


def _cedict_arrays() -> Arrays:
    entries = list(cedict())
    readings = [entry.pinyin.lower().replace("u:", "v") for entry in entries]
    lists = {
        "simplified": [entry.simplified for entry in entries],
        "traditional": [entry.traditional for entry in entries],
        "folded": [fold(entry.simplified) for entry in entries],
        "readings": readings,
        "sounds": list(map(sound, readings)),
        "english": list(dict.fromkeys(g for entry in entries for g in glosses(entry) if g.count(" ") < 3)),
    }
    return {name: pack_strings(strings) for name, strings in lists.items()}


@cache
def _bundled(chinese: bool, traditional: bool) -> _Headwords:
    arrays = cedict().derived("headwords-1", _cedict_arrays)
    if not chinese:
        return _Headwords.of(unpack_strings(arrays["english"]), False)
    names = "traditional" if traditional else "simplified", "folded", "readings", "sounds"
    return _Headwords(*(unpack_strings(arrays[name]) for name in names))


class Suggester:
    def __init__(self, index: Index, side: int, glossary: Glossary, dictionaries: Dictionaries) -> None:
        self._index, self._side, self._glossary, self._dictionaries = index, side, glossary, dictionaries
        self._source = index.pair[side]
        self._chinese, self._last_terms = self._source.code == "zh", _Headwords()
        self._terms = Remembered(index.store.concepts.revision, self._glossary_terms)
        self._imported = Remembered(index.store.dictionaries.revision, self._imported_headwords)

    def _glossary_terms(self) -> _Headwords:
        terms = [pair.source for pair in self._glossary.pairs()]
        self._last_terms = self._last_terms.changed_to(terms, self._chinese)
        return self._last_terms

    def _imported_headwords(self) -> _Headwords:
        # Reading out a whole newer CC-CEDICT would take seconds, and nearly all of it is known already.
        known = set(self._bundled().terms)
        return _Headwords.of([term for term in self._dictionaries.headwords() if term not in known], self._chinese)

    def _bundled(self) -> _Headwords:
        if self._dictionaries.has_cedict:
            return _bundled(self._chinese, self._source.script == "Hant")
        return _Headwords()

    def suggest(self, text: str, limit: int) -> list[Suggestion]:
        if not 0 < len(text) <= _LONGEST:
            return []
        best: dict[str, tuple[float, int, str, str]] = {}
        for order, headwords in enumerate((self._terms(), self._imported(), self._bundled(), self._memory_words())):
            for place, cost, how in self._matches(text, headwords):
                term, read = headwords.terms[place], "".join(headwords.readings[place : place + 1])
                found = cost, min(order, 1), how, read
                best[term] = min(best.get(term, found), found)
        commonness = self._commonness(list(best))
        ranked = sorted(best, key=lambda term: (*best[term][:2], -commonness[term]))[:limit]
        return [Suggestion(term, marked(best[term][3]), self._gloss(term), best[term][2]) for term in ranked]

    def _matches(self, text: str, headwords: _Headwords) -> Iterator[tuple[int, float, str]]:
        folded = fold(text)
        if self._chinese and not has_han(text):
            heard = sound(folded)
            for place, apart in _near(heard, headwords.sounds, 1 + (len(heard) > 8) if len(heard) > 3 else 0):
                if not apart:
                    yield place, 1 + (not fits(folded, headwords.readings[place])), "pinyin"
                else:
                    alike = _CONFUSED.sub("", heard) == _CONFUSED.sub("", headwords.sounds[place])
                    yield place, 3 if alike else 3 + apart, "typo"
        elif self._chinese:
            read = reading(text)
            for place, _ in _near(sound(read), headwords.sounds, 0):
                if len(other := headwords.folded[place]) == len(folded):
                    wrong = OSA.distance(folded, other) / len(folded)
                    yield place, 1 + wrong + (headwords.readings[place] != read) / 4, "homophone"
        if has_han(text):
            slips = int(len(text) > 1)
        elif self._chinese:
            slips = 0
        else:
            slips = (len(text) > 2) + (len(text) > 7)
        for place, apart in _near(folded, headwords.folded, slips):
            kept = sorted(folded) == sorted(headwords.folded[place])
            # Two characters of which one is wrong could be almost anything.
            vague = has_han(text) and min(len(folded), len(headwords.folded[place])) < 3
            yield place, apart and 1 + apart - kept / 2 + bool(vague and not kept), "typo" if apart else "exact"

    def _memory_words(self) -> _Headwords:
        """Chinese words all come from the segmenter's list, so the memories add nothing to CC-CEDICT's there."""
        view = self._index.ready(LEARNT)
        if self._chinese or not view or not view.shards:
            return _Headwords()
        for shard, _ in view.shards:
            shard.words(self._side)
        words = view.generation.lexicon(self._side).words.strings
        return _Headwords(words, words)

    def _commonness(self, terms: list[str]) -> dict[str, float]:
        if self._chinese:
            import rjieba

            words = zip(terms, map(simplify, terms), strict=True)
            return {term: rjieba.has_word(word) and rjieba.suggest_freq(word) for term, word in words}
        view = self._index.ready(LEARNT)
        if not view or not view.shards:
            return dict.fromkeys(terms, 0)
        from workbench.corpus.sampling import unit_counts

        stems = view.generation.lexicon(self._side).find(list(map(fold, terms)))
        return dict(zip(terms, unit_counts(view, self._side, stems).tolist(), strict=True))

    def _gloss(self, term: str) -> str:
        approved = [pair.target for pair in self._glossary.translations(term) if pair.status != TermStatus.FORBIDDEN]
        return "; ".join([*dict.fromkeys([*approved, *(gloss.text for gloss in self._dictionaries.glosses(term))])][:3])
