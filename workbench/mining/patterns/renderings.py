"""How the memories translate a frame: the words linked to its parts, with a slot where its filler went."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.generation import View
from workbench.corpus.postings import holders
from workbench.memory.memories import Memories
from workbench.mining.patterns.framing import EXAMPLES, sampled
from workbench.mining.patterns.listed import with_listed
from workbench.mining.patterns.model import BARRIERS, SLOT, Example, Frame, Rendering, Sentence
from workbench.text.folding import fold, is_figure, is_punctuation
from workbench.text.languages import Language

_SAMPLE, _WIDEST, _LONGEST_UNIT = 60, 8, 400
_COVERED = 0.25
"""The share of a frame that a rendering must be linked to, on average."""
_WHOLE = 0.4
"""The share of its uses in which it must be linked to every content word of the frame: 由…组成 is not "by …"."""
_FILLER, _OUTSIDE = -1, -2
_ARTICLES = frozenset(["the", "a", "an", "its"])
_PREPOSITIONS = frozenset(["of", "in", "on", "at", "to", "for", "from", "by", "with", "as", "after", "into"])
_EMPTY = frozenset(["is", "are", "was", "were", "be", "can", "and", "also"])
"""Alone, they tell a translator nothing."""
_Wording = tuple[str, ...]


class _Fit(NamedTuple):
    share: float
    whole: bool


class _Unit(NamedTuple):
    example: Example
    wordings: dict[_Wording, _Fit]
    """Each stretch of the target that may render the frame, and how fully it does."""
    spellings: dict[str, str]


def _slotted(words: list[str], roles: list[set[int]], target: Language) -> list[tuple[str, set[int]]]:
    """The target with a slot for the filler, and a blank for each word that belongs to the rest of the sentence.

    A word's `roles` are the frame's words that it is linked to, by number, and whether it is linked elsewhere.
    """
    line: list[tuple[str, set[int]]] = []
    since = None
    for word, role in zip(words, roles, strict=True):
        own, content = {n for n in role if n >= 0}, target.is_content(word)
        if word == '"':
            continue
        if not own and (content or is_figure(word)) and _FILLER in role:
            # From the filler's first word to its last, whatever lies between is the slot.
            line[len(line) if since is None else since :] = [(SLOT, own)]
            since = len(line) - 1
        else:
            foreign = is_figure(word) or (not own and (word in BARRIERS - {","} or (content and _OUTSIDE in role)))
            line.append(("" if foreign else word, own))
            since = None if foreign or (own and word not in _ARTICLES | {"of"}) else since
    return line


def _wordings(line: list[tuple[str, set[int]]], weights: list[float], target: Language) -> dict[_Wording, _Fit]:
    found: dict[_Wording, _Fit] = {}
    content = {n for n, weight in enumerate(weights) if weight == 1}
    slots = [n for n, (word, _) in enumerate(line) if word == SLOT]
    edges = [bool(word) and not is_punctuation(word) and (word != "and" or bool(own)) for word, own in line]
    for n in (n for n in range(1, len(line) - 1) if line[n][0] == "'"):
        edges[n - 1] = edges[n + 1] = False  # not in the middle of don't
    for start in (n for n, edge in enumerate(edges) if edge and slots):
        covered: set[int] = set()
        for end, (word, own) in enumerate(line[start : start + _WIDEST], start):
            if not word:
                break
            if (covered := covered | own) and edges[end] and word not in _ARTICLES:
                wording = tuple(word for word, _ in line[start : end + 1])
                if SLOT not in wording:
                    nearest = min(slots, key=lambda slot: max(start - slot, slot - end))
                    if nearest > end and target.is_content(word) and line[end + 1][0] in _PREPOSITIONS:
                        continue  # "based on …" is not "based …"
                    wording = (*wording, SLOT) if nearest > end else (SLOT, *wording)
                fit = _Fit(sum(weights[n] for n in covered) / sum(weights), content <= covered)
                found[wording] = max(fit, found.get(wording, fit))
    return found


def _usual(units: list[_Unit], least: float) -> _Wording | None:
    """The wording that accounts for most, grown for as long as most of its uses agree: is known as, not known."""
    fits = defaultdict[_Wording, list[_Fit]](list)
    for unit in units:
        for wording, fit in unit.wordings.items():
            fits[wording].append(fit)
    shares = {w: [fit.share for fit in each] for w, each in fits.items() if fmean(f.whole for f in each) >= _WHOLE}
    offered = {w: each for w, each in shares.items() if len(each) >= least and fmean(each) >= _COVERED}
    if not offered:
        return None
    best = max(offered, key=lambda w: len(offered[w]) ** 0.6 * fmean(offered[w]) * (1 + 0.2 * len(set(w) - _ARTICLES)))
    enough = min(max(len(offered[best]) / 2, 3), len(offered[best]))
    fuller = (w for w, each in offered.items() if set(best) <= set(w) and len(each) >= enough)
    return max(fuller, key=lambda wording: (len(wording), len(offered[wording])))


class Renderings:
    def __init__(self, learnt: View, side: int, memory: Memories) -> None:
        self._learnt, self._side, self._memory = learnt, side, memory
        self._source, self._target = learnt.generation.pair[side], learnt.generation.pair[1 - side]

    def _units(self, frame: Frame) -> Iterator[_Unit]:
        side, fixed = self._side, [*frame.left, *frame.right]
        stems = self._learnt.generation.lexicon(side)
        weights = [1 if self._source.is_content(word) else 0.4 * word.isalpha() for word in fixed]
        for shard, handicaps in self._learnt.shards:
            postings = shard.words(side).postings
            rows = sampled([holders(postings, id) for id in stems.find(fixed).tolist()], 4 * _SAMPLE)
            row_of = {int(shard.ids[row]): row for row in rows[handicaps[rows] != EXCLUDED]}
            for stored in self._memory.get(row_of):
                if len(source := stored.unit.source) > _LONGEST_UNIT:
                    continue
                sentence = Sentence(self._source, source)
                if not (slot := sentence.slot(frame.left, frame.right)):
                    continue
                before, after = range(slot[0] - len(frame.left), slot[0]), range(slot[1], slot[1] + len(frame.right))
                role_of = {sentence.numbers[n]: _FILLER for n in range(*slot)}
                role_of |= {sentence.numbers[n]: place for place, n in enumerate([*before, *after])}
                spans = self._target.word_spans(target := stored.unit.target)
                roles = [set[int]() for _ in spans]
                for link in shard.links().row(row_of[stored.id]).tolist():
                    ends = divmod(link, 1 << 16)
                    roles[ends[1 - side]].add(role_of.get(ends[side], _OUTSIDE))
                words = [fold(target[start:end]) for start, end in spans]
                linked = tuple(span for span, role in zip(spans, roles, strict=True) if max(role, default=-1) >= 0)
                yield _Unit(
                    Example(source, sentence.parts(frame, slot), target, linked),
                    _wordings(_slotted(words, roles, self._target), weights, self._target),
                    {
                        word: target[start:end]
                        for word, (start, end) in zip(words, spans, strict=True)
                        if start or not self._target.spaced
                    },
                )

    def added_to(self, frame: Frame) -> Frame:
        """With up to three renderings, each listed or seen twice, and with translated examples before its own."""
        by_source: dict[str, _Unit] = {}
        for unit in self._units(frame):
            by_source.setdefault(unit.example.source, unit)
            if len(by_source) == _SAMPLE:
                break
        units = sorted(by_source.values(), key=lambda unit: len(unit.example.source))
        least, renderings, examples = max(2, len(units) / 15), list[Rendering](), list[Example]()
        while len(renderings) < 3 and (best := _usual(units, least)):
            showing = [unit for unit in units if best in unit.wordings]
            units = [unit for unit in units if best not in unit.wordings]
            least, core = max(least, len(showing) / 5), set(best) - {SLOT} - _ARTICLES
            known = [set(self._target.stems(self._target.words(other.text))) - {SLOT} for other in renderings]
            # A bare "and" is only what was left over, unless it is common and there is nothing fuller.
            outdone = len(showing) < max(3, len(by_source) / 7) or any(len(first) > 1 for first in known[:1])
            scrap = outdone and core <= self._target.stop_words
            text, stems = self._written(best, showing), set(self._target.stems(list(core)))
            # A name belongs to the sentences that it was seen in: 月…日 is not "on May …".
            named = self._target.code == "en" and any(word[0].isupper() and word != "I" for word in text.split())
            if core - _EMPTY - {","} and not (scrap or named) and not any(stems <= other for other in known):
                renderings.append(Rendering(text, len(showing)))
                examples += [unit.example for unit in showing[: 1 if examples else 2]]
        examples += [unit.example for unit in units[: max(EXAMPLES - len(examples), 0)]]
        examples += [own for own in frame.examples if not any(own.source in other.source for other in examples)]
        if (self._source.code, self._target.code) == ("zh", "en"):
            targets = [unit.example.target for unit in by_source.values()]
            renderings = with_listed(frame, renderings, targets, self._target)
        return replace(frame, renderings=tuple(renderings), examples=tuple(examples[: 2 * EXAMPLES]))

    def _written(self, wording: _Wording, units: list[_Unit]) -> str:
        """Each word as it is mostly spelt inside a sentence; in lower case if that is as common."""
        words = []
        for word in wording:
            seen = Counter(unit.spellings[word] for unit in units if word in unit.spellings)
            unseen = "I" if (word, self._target.code) == ("i", "en") else word
            words.append(max(sorted(seen, reverse=True), key=seen.__getitem__, default=unseen))
        text = (" " * self._target.spaced).join(words)
        return text.replace(" ,", ",").replace(" - ", "-").replace(" ' ", "'").replace(" ’ ", "’")
