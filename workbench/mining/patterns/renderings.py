"""How the memories translate a frame: the words linked to its parts, with a slot where its filler went."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.generation import View
from workbench.corpus.postings import holders
from workbench.memory.memories import Memories
from workbench.mining.patterns.framing import EXAMPLES, sampled
from workbench.mining.patterns.model import BARRIERS, SLOT, Example, Frame, Rendering, Sentence
from workbench.text.folding import fold, is_figure, is_punctuation
from workbench.text.languages import Language

_SAMPLE, _WIDEST, _LONGEST_UNIT = 60, 8, 400
_COVERED = 0.25
"""The share of a frame that a rendering must be linked to, on average."""
_FILLER, _OUTSIDE = -1, -2
_ARTICLES = frozenset(["the", "a", "an", "its"])
_Wording = tuple[str, ...]


class _Unit(NamedTuple):
    example: Example
    wordings: dict[_Wording, float]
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
            foreign = not own and (word in BARRIERS - {","} or is_figure(word) or (content and _OUTSIDE in role))
            line.append(("" if foreign else word, own))
            since = None if foreign or (own and word not in _ARTICLES | {"of"}) else since
    return line


def _wordings(line: list[tuple[str, set[int]]], weights: list[float]) -> dict[_Wording, float]:
    found: dict[_Wording, float] = {}
    slots = [n for n, (word, _) in enumerate(line) if word == SLOT]
    edges = [bool(word) and not is_punctuation(word) for word, _ in line]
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
                    wording = (*wording, SLOT) if nearest > end else (SLOT, *wording)
                found[wording] = max(sum(weights[n] for n in covered) / sum(weights), found.get(wording, 0))
    return found


def _usual(units: list[_Unit], least: float) -> _Wording | None:
    """The wording that accounts for most, grown for as long as most of its uses agree: is known as, not known."""
    shares = defaultdict[_Wording, list[float]](list)
    for unit in units:
        for wording, share in unit.wordings.items():
            shares[wording].append(share)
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
                    _wordings(_slotted(words, roles, self._target), weights),
                    {
                        word: target[start:end]
                        for word, (start, end) in zip(words, spans, strict=True)
                        if start or not self._target.spaced
                    },
                )

    def added_to(self, frame: Frame) -> Frame:
        """With up to three renderings, each seen at least twice, and with translated examples before its own."""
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
            known = [set(self._target.words(other.text)) - {SLOT} for other in renderings]
            # A bare "and" is only what was left over, unless it is common and there is nothing fuller.
            outdone = len(showing) < max(3, len(by_source) / 7) or any(len(first) > 1 for first in known[:1])
            scrap = outdone and core <= self._target.stop_words
            if core and not scrap and not any(core <= other for other in known):
                renderings.append(Rendering(self._written(best, showing), len(showing)))
                examples += [unit.example for unit in showing[: 1 if examples else 2]]
        examples += [unit.example for unit in units[: max(EXAMPLES - len(examples), 0)]]
        examples += [own for own in frame.examples if not any(own.source in other.source for other in examples)]
        return replace(frame, renderings=tuple(renderings), examples=tuple(examples[: 2 * EXAMPLES]))

    def _written(self, wording: _Wording, units: list[_Unit]) -> str:
        """In lower case if it ever is."""
        words = [max(unit.spellings.get(word, word) for unit in units) for word in wording]
        text = (" " * self._target.spaced).join(words)
        return text.replace(" ,", ",").replace(" - ", "-").replace(" ' ", "'").replace(" ’ ", "’")
