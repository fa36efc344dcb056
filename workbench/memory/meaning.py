"""Matches by meaning: the same or similar content words, each weighing as much as it is rare (TF-IDF)."""

import re
from collections import Counter
from math import ceil, log

import numpy as np

from workbench.content import Content
from workbench.corpus.generation import View
from workbench.corpus.likeness import Likeness
from workbench.corpus.postings import holders
from workbench.corpus.vocabulary import PLAIN
from workbench.memory.editmatch import FIGURES, standing_penalties
from workbench.memory.matches import Kind, Match, Penalty
from workbench.memory.voting import most_voted
from workbench.store.units import UnitStore
from workbench.text.folding import is_figure

_BUDGET, _CANDIDATES, _COMPARED = 60_000, 40, 6
_FEWEST_WORDS, _TELLING_WORDS = 2, 3
"""Texts with fewer than the second number of words in common match only if they have no others."""
_SIMILAR = 0.6
_MINOR = 0.15
"""What a function word weighs beside a content word. In a short sentence they are much of the meaning."""
_BY_MEANING, _NEGATION = Penalty("by meaning", 5), Penalty("negation", 20)
_NEGATES = re.compile("不[是会能要可得]?|没有?|未|无法?|别|not?|never|cannot|t|nicht|nie|kein(?:e[mnrs]?)?").fullmatch
"""The t is that of "don't"."""

Weights = dict[int, float]
"""By stem."""


class _Comparer:
    def __init__(self, learnt: View, side: int, likeness: Likeness, text: str) -> None:
        self._layers = [(shard.words(side), shard.ids, handicaps) for shard, handicaps in learnt.shards]
        self._lexicon, self._likeness = learnt.generation.lexicon(side), likeness
        self._size = sum(len(ids) for _, ids, _ in self._layers)
        self._rarities: Weights = {}
        self._text = self._lexicon.language.words(text)
        stems, self._words = self._read(self._text)
        self._weights = self._weigh(stems)
        self._synonyms = {
            stem: {stem, *self._lexicon.find(likeness.synonyms(word)).tolist()} for stem, word in self._words.items()
        }

    def _read(self, text: list[str]) -> tuple[list[int], dict[int, str]]:
        """The stems of the text's content words, and a word for each."""
        words = [word for word in text if self._lexicon.language.is_content(word) and not _NEGATES(word)]
        # Words that the memory lacks all get one id, and must be told apart.
        stems = [
            stem if stem >> 2 < len(self._lexicon.stems) else stem + 4 * words.index(word)
            for stem, word in zip(self._lexicon.find(words).tolist(), words, strict=True)
        ]
        return stems, dict(zip(stems, words, strict=True))

    def _weigh(self, stems: list[int]) -> Weights:
        for stem in stems:
            if stem not in self._rarities:
                units = sum(len(holders(words.postings, stem)) for words, _, _ in self._layers)
                self._rarities[stem] = log(1 + self._size / max(units, 1))
        return {stem: (1 + log(count)) * self._rarities[stem] for stem, count in Counter(stems).items()}

    def candidates(self, least: float) -> list[int]:
        """The units likeliest to reach a similarity, going by the index alone."""
        if len(self._weights) < _FEWEST_WORDS:
            return []
        total, promising = sum(self._weights.values()), []
        for words, ids, handicaps in self._layers:
            lists = []
            for stem, synonyms in self._synonyms.items():
                rows = [holders(words.postings, synonym) for synonym in synonyms]
                lists.append(
                    np.concatenate(rows) if sum(map(len, rows)) < _BUDGET // 4 else holders(words.postings, stem)
                )
            for row in most_voted(lists, handicaps, _BUDGET, max(2, len(lists) // 3), _CANDIDATES):
                theirs = {stem for stem in words.stems.row(row).tolist() if stem & 3 == PLAIN}
                shared = [self._weights[stem] for stem, synonyms in self._synonyms.items() if synonyms & theirs]
                promise = sum(shared) / total * min(1, 2 * len(self._weights) / (len(self._weights) + len(theirs)))
                if promise >= least * 2 / 3:
                    promising.append((promise, int(ids[row])))
        return [id for _, id in sorted(promising, reverse=True)[:_COMPARED]]

    def compare(self, text: str) -> list[Penalty] | None:
        """What keeps a text from meaning the same: the weight of words that are only similar, or on one side only."""
        other = self._lexicon.language.words(text)
        stems, words = self._read(other)
        theirs = self._weigh(stems)
        ours = dict(self._weights)
        total = sum(ours.values()) + sum(theirs.values())
        for stem in (same := ours.keys() & theirs.keys()):
            both = min(ours[stem], theirs[stem])
            ours[stem], theirs[stem] = ours[stem] - both, theirs[stem] - both
        pairs = [
            (self._likeness.similarity(self._words[a], words[b]), a, b)
            for a in ours.keys() - theirs.keys()
            for b in theirs.keys() - ours.keys()
        ]
        penalties = []
        for similarity, a, b in sorted(pairs, reverse=True):
            if similarity >= _SIMILAR and a in ours and b in theirs:
                lost = (1 - similarity) * (ours.pop(a) + theirs.pop(b)) / total
                penalties.append(Penalty(f"{words[b]} for {self._words[a]}", max(1, round(100 * lost))))
        if points := round(100 * (sum(ours.values()) + sum(theirs.values())) / total):
            if len(same) + len(penalties) < _TELLING_WORDS:
                return None
            penalties.append(Penalty("other words", points))
        if minor := _MINOR * len(self._lexicon.language.stop_words & (set(self._text) ^ set(other))):
            penalties.append(Penalty("function words", ceil(100 * minor / (minor + len(self._words) + len(words)))))
        penalties += [FIGURES] * (set(filter(is_figure, self._text)) != set(filter(is_figure, other)))
        return penalties + [_NEGATION] * (any(map(_NEGATES, self._text)) != any(map(_NEGATES, other)))


def meaning_matches(
    learnt: View, store: UnitStore, side: int, likeness: Likeness, text: str, minimum: int
) -> list[Match]:
    comparer = _Comparer(learnt, side, likeness, text)
    ids = comparer.candidates(minimum / 100)
    matches = []
    for id, stored in sorted(store.get_many(ids).items(), reverse=True):
        unit, memory = stored.unit.facing(side), learnt.memories[stored.batch]
        if (differences := comparer.compare(unit.source)) is None:
            continue
        penalties = [_BY_MEANING, *differences, *standing_penalties(unit, memory, learnt.generation.pair[1 - side])]
        if (score := 100 - sum(penalty.points for penalty in penalties)) >= minimum:
            source, target = Content(unit.source, unit.source_codes), Content(unit.target, unit.target_codes)
            matches.append(Match(source, target, score, Kind.MEANING, tuple(penalties), memory.name, id, unit.details))
    return matches
