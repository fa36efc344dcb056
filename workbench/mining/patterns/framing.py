"""Which patterns with a slot are frames: those whose two parts call for each other round varied fillers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.content import Span
from workbench.corpus.align_words import locate
from workbench.corpus.arrays import Array
from workbench.corpus.postings import invert
from workbench.mining.executor import Executor
from workbench.mining.patterns.frequent import Tree
from workbench.mining.patterns.growth import Search, grow
from workbench.mining.patterns.model import BARRIERS, NUMBER, SLOT, SLOT_WORDS, Example, Frame, Sentence, match
from workbench.mining.patterns.sentences import Sentences
from workbench.mining.patterns.shapes import dangles, fitness

_PART, _LONGEST = 4, 6
"""Words on one side of the slot, and in all, with the slot as one."""
_SAMPLE, EXAMPLES, _TRIED = 50, 3, 8
"""Sentences studied for a candidate, those kept with a frame, and candidates studied for each frame wanted."""
_WEAKEST = 0.3


class _Candidate(NamedTuple):
    score: float
    left: list[int]
    right: list[int]
    support: int
    confidence: float


class _Use(NamedTuple):
    row: int
    words: list[int]
    slot: Span


def sampled(postings: Sequence[Array], size: int) -> Array:
    """Rows that are in all of these ascending lists: up to so many, evenly spread."""
    rows, *others = sorted(postings, key=len)
    rows = rows[:: len(rows) // (100 * size) + 1]
    for other in others:
        rows = rows[locate(other, rows)[0]]
    return rows[:: len(rows) // size + 1]


def _share_of_commonest(values: Sequence[object]) -> float:
    return max(Counter(values).values()) / len(values)


class Framing:
    def __init__(self, text: Sentences, support: int, executor: Executor) -> None:
        self._text, self._support, self._progress = text, support, executor.progress
        words, size = text.words, len(text.words)
        barriers = np.array([word in BARRIERS for word in words])
        usable = np.bincount(text.rows.values, minlength=size) >= support
        for item in np.flatnonzero(usable).tolist():
            usable[item] = words[item] == "," or (words[item][0].isalpha() and not text.class_of(item))
        search = Search(support, 0, _LONGEST, np.full(size, -1, np.int32), usable, barriers, SLOT_WORDS)
        self._tree, self._barriers = Tree(grow(text.rows, search, executor)), set(np.flatnonzero(barriers).tolist())
        self._postings = invert(text.rows, size, 0)
        self._class_of = cache(text.class_of)

    def _associated(self) -> Iterator[_Candidate]:
        tree, size, slot = self._tree, self._text.rows.rows, len(self._text.words)
        for length, patterns in tree.rows.items():
            for cut in range(max(length - 1 - _PART, 1), min(length - 1, _PART + 1)):
                self._progress("Weighing patterns", length / _LONGEST)
                which = patterns[:, cut] == slot
                rows, both = patterns[which], tree.supports[length][which]
                left, right = rows[:, :cut], rows[:, cut + 1 :]
                rarer, commoner = np.sort([tree.support_of(left), tree.support_of(right)], 0)
                # Words of one subject meet in either order, and the halves of a compound meet side by side.
                backwards = tree.support_of(np.hstack([right, rows[:, cut : cut + 1], left]))
                beside = tree.support_of(np.hstack([left, right]))
                chance = np.maximum(0.4 * rarer * commoner / size, backwards)
                excess = np.maximum(both - chance - np.sqrt(both) / 2, 0)
                score = np.sqrt(excess / rarer) * (excess / commoner) ** 0.1 * excess / both * np.log1p(both)
                score *= both / (both + beside)
                kept = score > _WEAKEST
                yield from map(_Candidate, *(each[kept].tolist() for each in (score, left, right, both, both / rarer)))

    def _candidates(self, limit: int) -> list[_Candidate]:
        found, language, written = [], self._text.language, self._text.written
        for number, each in enumerate(self._associated()):
            if not number % 2000:
                self._progress("Weighing patterns", 1)
            fit = fitness(language, [written[n] for n in each.left], [written[n] for n in each.right])
            if each.score * fit > _WEAKEST:
                found.append(each._replace(score=each.score * fit))
        return sorted(found, reverse=True)[:limit]

    def _uses(self, each: _Candidate) -> list[_Use]:
        uses = []
        for row in sampled([self._postings.row(item) for item in (*each.left, *each.right)], 3 * _SAMPLE).tolist():
            words = self._text.rows.row(row).tolist()
            if slot := match(words, each.left, each.right, self._barriers):
                uses.append(_Use(row, words, slot))
        return uses[:: len(uses) // _SAMPLE + 1]

    def _openness(self, each: _Candidate, uses: list[_Use]) -> float:
        """Low for a set phrase with a hole in it, a passage that is often quoted, or a piece of a larger frame."""
        fillers = [tuple(use.words[slice(*use.slot)]) for use in uses]
        if len(set(fillers)) < 3:
            return 0

        def word(use: _Use, at: int) -> int:
            inside = 0 <= at < len(use.words) and use.words[at] not in self._barriers
            return use.words[at] if inside else -1 - use.row

        after = [word(use, use.slot[1] + len(each.right)) for use in uses]
        before = [word(use, use.slot[0] - len(each.left) - 1) for use in uses]
        edges = before, after, [filler[0] for filler in fillers], [filler[-1] for filler in fillers]
        fixed = max(map(_share_of_commonest, edges))
        closes = sum(item < 0 for item in after) / len(uses)
        # In Chinese a frame closes its clause, unless it leads on to the next: 不仅…，而且.
        leads_on = self._text.language.spaced or each.right[0] in self._barriers
        whole = 1 - sum(dangles(self._text.language, self._text.written[f[-1]]) for f in fillers) / len(fillers)
        varied = len(set(fillers)) / len(fillers) * min(2.2 * (1.05 - fixed), 1)
        return whole * varied * (1 if leads_on else 0.55 + 0.45 * closes)

    def _explains(self, better: _Candidate, each: _Candidate, use: _Use) -> bool:
        """Whether the better frame stands in this sentence on a word that this one needs."""
        added = [self._text.words[item] for item in each.right if item not in better.right]
        refines = each.left == better.left and set(better.right) < set(each.right) and each.confidence > 0.5
        if refines and any(map(self._text.language.is_content, added)):
            return False  # 在…的基础上 is more than a case of 在…上
        slot = match(use.words, better.left, better.right, self._barriers)
        return slot is not None and not self._anchors(better, slot).isdisjoint(self._anchors(each, use.slot))

    @staticmethod
    def _anchors(each: _Candidate, slot: Span) -> set[int]:
        return {*range(slot[0] - len(each.left), slot[0]), *range(slot[1], slot[1] + len(each.right))}

    def best(self, limit: int) -> list[Frame]:
        candidates, studied = self._candidates(_TRIED * max(limit, 200)), []
        for number, each in enumerate(candidates):
            self._progress("Choosing frames", number / len(candidates))
            uses = self._uses(each)
            if (score := each.score * self._openness(each, uses)) > _WEAKEST:
                studied.append((each._replace(score=score), uses))
        frames: list[Frame] = []
        by_word = defaultdict[int, list[_Candidate]](list)
        for each, uses in sorted(studied, key=lambda pair: pair[0], reverse=True):
            if len(frames) == limit:
                break
            self._progress("Gathering frames", len(frames) / limit)
            rivals = [rival for item in {*each.left, *each.right} - self._barriers for rival in by_word[item]]
            if sum(any(self._explains(rival, each, use) for rival in rivals) for use in uses) < 0.6 * len(uses):
                frames.append(self._frame(each, uses))
                for item in {*each.left, *each.right}:
                    by_word[item].append(each)
        return frames

    def _frame(self, each: _Candidate, uses: list[_Use]) -> Frame:
        text, space = self._text, " " * self._text.language.spaced
        shown = [*(text.written[n] for n in each.left), SLOT, *(text.written[n] for n in each.right)]
        left, right = (tuple(text.words[n] for n in part) for part in (each.left, each.right))
        fillers = [use.words[slice(*use.slot)] for use in uses]
        # A class must make up half of a filler: 六百多 is a number, and 北京的一条大街 is no place.
        names = Counter(
            name
            for filler in fillers
            for name, count in Counter(map(self._class_of, filler)).items()
            if name and 2 * count >= len(filler) - (name == NUMBER)
        )
        slot = next((name for name, count in names.most_common(1) if count > 0.6 * len(uses)), "")
        frame = Frame(
            space.join(shown).replace(" ,", ","), left, right, slot, each.support, each.confidence, each.score
        )
        examples: dict[str, Example] = {}
        for line in sorted((text.lines[text.line[use.row]].text for use in uses), key=len):
            for start, end in text.language.sentences(line) if len(examples) < EXAMPLES else ():
                sentence = Sentence(text.language, source := line[start:end])
                if found := sentence.slot(left, right):
                    examples[source] = Example(source, sentence.parts(frame, found))
        return replace(frame, examples=tuple(examples.values())[:EXAMPLES])
