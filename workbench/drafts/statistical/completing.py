"""What of the source the translator has dealt with in the words typed so far.

A small beam search over the typed tokens. Each is explained by an option, by one of an option's content words in any
inflection, as the translator's own word for some nearby position, or by nothing.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest, nsmallest
from typing import NamedTuple

import numpy as np

from workbench.drafts.statistical import features as f
from workbench.drafts.statistical import ngrams
from workbench.drafts.statistical.lattice import Lattice
from workbench.text.folding import fold, tokens

_BEAM, _KEPT, _NEARBY = 12, 3, 4
_INFLECTED, _PARTLY, _OWN_WORD, _ADDED_MINOR, _ADDED, _UNFINISHED = -1.5, -3.0, -7.0, -2.5, -8.0, -3.0


class Start(NamedTuple):
    score: float = 0.0
    covered: int = 0
    """A bit for each position."""
    end: int = 0
    """Of the latest span."""
    option: int = -1
    used: int = 0
    """If the typing stops inside that option: how many of its tokens are complete."""
    ending: str = ""
    """Of the last word, if no option has that word."""
    context: ngrams.Context = ngrams.OPENING


class _Step(NamedTuple):
    score: float
    first: int
    last: int
    tokens: int
    option: int = -1


class Typed:
    def __init__(self, text: str, lattice: Lattice) -> None:
        self._lattice, self._target, self.text, self.tokens = lattice, lattice.book.target, text, tokens(text)
        self._model, self._weights = lattice.book.model, lattice.book.weights.tolist()
        self.is_open = bool(self.tokens) and text[-1].isalnum() and fold(text).endswith(self.tokens[-1])
        """Whether the last token may be the beginning of a longer one."""
        self.ends_sentence = any(end == len(text.rstrip()) for _, end in self._target.sentences(f"{text} The"))
        self._stems = self._target.stems(self.tokens)
        self._completion: str | None = None
        words = ("" if position.renderings else "".join(position.tokens) for position in lattice.positions)
        self._content = [n for n, word in enumerate(words) if word and lattice.book.source.is_content(word)]

    def is_whole(self) -> bool:
        """Whether it ends a sentence, and leaves too little of the source for another."""
        if not self.ends_sentence:
            return False
        covered, wanted = self.starts()[0].covered, [n for n, p in enumerate(self._lattice.positions) if p.renderings]
        left = [n for n in (*wanted, *self._content) if not covered >> n & 1]
        return not set(left) & set(wanted) and 4 * len(left) <= len(wanted) + len(self._content)

    def starts(self) -> list[Start]:
        """The likeliest."""
        if not self.tokens:
            return [Start(context=ngrams.UNKNOWN if self._lattice.is_label else ngrams.OPENING)]
        lattice, jump = self._lattice, self._weights[f.JUMP]
        steps = self._steps()
        # What a position would bring if it were left for later.
        worth = np.full(len(lattice.positions), -50.0)
        widths = np.diff(lattice.spans)[:, 0]
        for offset in range(widths.max(initial=0)):
            np.maximum.at(
                worth, lattice.spans[widths > offset, 0] + offset, (lattice.estimates / widths)[widths > offset]
            )
        worths = np.append(0, np.cumsum(worth)).tolist()
        beams: list[dict[tuple[int, int], tuple[float, Start]]] = [{} for _ in range(len(self.tokens) + 1)]
        beams[0][0, -1] = 0.0, Start()
        for at in range(len(self.tokens)):
            lattice.tick()
            for hope, start in nlargest(_BEAM, beams[at].values()):
                for step in (*steps[at], *self._own(at, start)):
                    bits = (1 << step.last) - (1 << step.first)
                    if bits & start.covered:
                        continue
                    gain = step.score + (jump * abs(step.first - start.end) if bits else 0)
                    end, used = step.last if bits else start.end, len(self.tokens) - at - self.is_open
                    grown = Start(start.score + gain, start.covered | bits, end, step.option, used)
                    value, reached = hope + gain - worths[step.last] + worths[step.first], at + step.tokens
                    if reached == len(self.tokens):
                        value += self._fluency(grown)
                    key = grown.covered, step.option
                    if key not in beams[reached] or beams[reached][key][0] < value:
                        beams[reached][key] = value, grown
        return [self._finished(start) for _, start in nlargest(_KEPT, beams[-1].values())]

    def through(self, start: Start) -> list[str]:
        """All the tokens that stand before the rest of the draft."""
        return self.tokens[: len(self.tokens) - self.is_open] + self._rest(start)

    def _steps(self) -> list[list[_Step]]:
        """By typed token: the best option of each span that goes on from there."""
        lattice, size, each = self._lattice, len(self.tokens), self._weights[f.TOKENS]
        places = defaultdict(list)
        for at, stem in enumerate(self._stems):
            places[stem].append(at)
        best: dict[tuple[int, ...], float] = {}

        def offer(score: float, at: int, *rest: int) -> None:
            best[at, *rest] = max(score, best.get((at, *rest), score))

        for option in np.flatnonzero(lattice.allowed & (lattice.options.sizes > 0)).tolist():
            words, (first, last) = lattice.strings(option), lattice.spans[option].tolist()
            stems, score = self._target.stems(words), float(lattice.scores[option])
            for at in {*places.get(stems[0], ()), size - 1}:
                shared = min(len(words), size - at)
                if at + shared == size and self._begins(words, at):
                    offer(score, at, first, last, shared, option)
                elif stems == self._stems[at : at + len(words)]:
                    offer(score + _INFLECTED * (words != self.tokens[at : at + shared]), at, first, last, shared, -1)
            content = [stem for word, stem in zip(words, stems, strict=True) if self._target.is_content(word)]
            if not any(position.renderings for position in lattice.positions[first:last]):
                for at in (at for stem in content for at in places.get(stem, ())):
                    offer(score + _PARTLY * len(content) - each * (len(words) - 1), at, first, last, 1, -1)
        steps: list[list[_Step]] = [[] for _ in self.tokens]
        for (at, *rest), score in best.items():
            steps[at].append(_Step(score, *rest))
        return steps

    def _begins(self, words: list[str], at: int) -> bool:
        *whole, last = self.tokens[at:]
        word = words[len(whole)]
        return words[: len(whole)] == whole and (word.startswith(last) if self.is_open else word == last)

    def _own(self, at: int, start: Start) -> Iterator[_Step]:
        """A token that the lattice does not account for."""
        each, is_content = self._weights[f.TOKENS], self._target.is_content(self.tokens[at])
        # Half a word is far likelier to begin a rendering of the source than any other word.
        each += _UNFINISHED * (1 + 2 * is_content) * (self.is_open and at == len(self.tokens) - 1)
        yield _Step(each + (_ADDED if is_content else _ADDED_MINOR), 0, 0, 1)
        free = (n for n in self._content if not start.covered >> n & 1) if is_content else ()
        for n in nsmallest(_NEARBY, free, lambda n: abs(n - start.end)):
            yield _Step(each + _OWN_WORD, n, n + 1, 1)

    def _rest(self, start: Start) -> list[str]:
        """The tokens from the last complete one on, to the end of what this start commits to."""
        if start.option >= 0:
            return self._lattice.strings(start.option)[start.used :]
        if not self.is_open:
            return []
        if self._completion is None:
            spelling, before = self._model.spelling, self._context()
            words = [self.tokens[-1], *(spelling.beginning(self.tokens[-1]) if self.tokens[-1].isalpha() else ())]
            self._completion = max(words, key=lambda word: self._model.likelihood(spelling.ids([word]), before)[0])
        return [self._completion]

    def _context(self) -> ngrams.Context:
        whole = self.tokens[: len(self.tokens) - self.is_open]
        return self._model.likelihood(self._model.spelling.ids(whole[-ngrams.ORDER :]), ngrams.OPENING)[1]

    def _fluency(self, start: Start) -> float:
        chance = self._model.likelihood(self._model.spelling.ids(self._rest(start)), self._context())[0]
        return float(self._weights[f.LANGUAGE] * chance)

    def _finished(self, start: Start) -> Start:
        rest = self._rest(start)
        ending = rest[0][len(self.tokens[-1]) :] if rest and start.option < 0 else ""
        context = self._model.likelihood(self._model.spelling.ids(rest), self._context())[1]
        gap = (~start.covered & start.covered + 1).bit_length() - 1
        score = start.score + self._fluency(start) + self._weights[f.JUMP] * abs(start.end - gap)
        return start._replace(score=score, ending=ending, context=context)
