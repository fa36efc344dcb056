"""Every option for every span of one source."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from workbench.corpus.arrays import Array, Ragged
from workbench.corpus.vocabulary import FIGURE
from workbench.drafts.engine import Request
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical.measures import stray_units
from workbench.drafts.statistical.names import Names, romanised
from workbench.drafts.statistical.phrasebook import ABSENT, Options, Phrasebook, Tokens
from workbench.drafts.statistical.polarity import Polarity
from workbench.drafts.statistical.positions import CLASSIFIERS, Position, positions
from workbench.text.folding import has_han, tokens

WIDEST = 7
"""Positions of a source phrase."""
_WIDEST_HEADWORD = 4
_LABEL, _PADDING = 6, -2.0
_RARE = 4
"""A span that the memories hold less often may be a name, unless a dictionary has it."""
_COUNT = re.compile(r"[\d一二两三四五六七八九十百千万多余几]")
_WALLS = frozenset(',.;:!?"„«»()—…\n')
_MARKS = {"、": ",", "《": "", "》": "", "〈": "", "〉": "", "·": "", "•": "", "【": "[", "】": "]", "~": "-"}
"""What Chinese marks become in a spaced language."""


def holds(whole: Sequence[object], part: Sequence[object]) -> Iterator[int]:
    """Where the part starts in the whole."""
    return (at for at in range(len(whole) - len(part) + 1) if whole[at : at + len(part)] == part)


class Lattice:
    def __init__(self, request: Request, book: Phrasebook, names: Names, tick: Callable[[], None]) -> None:
        """`tick` is called often."""
        self.text, self.book, self._has_bans = request.source, book, bool(request.forbidden)
        self.tick, self.positions = tick, positions(request, book)
        self.is_label = 0 < len(self.positions) <= _LABEL and self.text.rstrip()[-1:].isalnum()
        """A term or a heading, which wants none of the articles that running text would give it."""
        self._polarity = Polarity(self.text, self.positions, book)
        spans, parts = [], []
        for first, last, options in self._gather(names):
            if options.origins:
                spans.append((first, last))
                parts.append(options)
        self.options = Options.joined(parts or [book.of([])])
        self.tokens = Ragged.sized(self.options.tokens, self.options.sizes)
        self.spans = np.array(spans, np.int64).reshape(-1, 2).repeat([len(part.origins) for part in parts], 0)
        """By option: its first position, and the one after its last."""
        self.scores = self.options.features[:, : f.LANGUAGE] @ book.weights[: f.LANGUAGE]
        self.scores += _PADDING * self.is_label * self.options.features[:, f.ADDED_MINOR]
        self.estimates = self.scores + self.options.features[:, f.LANGUAGE] * book.weights[f.LANGUAGE]
        """With the language model's opinion of each option alone."""
        self.walls = np.array([len(p.tokens) == 1 and p.tokens[0] in _WALLS for p in self.positions], bool)
        """Nothing is moved across these."""
        self.allowed = self._polarity.kept(self.spans, self.tokens) | (self.options.features[:, f.LAST_RESORT] > 1)
        if strays := stray_units(text for position in self.positions for text in position.renderings):
            is_stray = np.isin(self.tokens.values, book.model.spelling.ids(strays))
            owners = np.arange(len(self.spans)).repeat(self.options.sizes)[is_stray]
            # A dictionary's or a name's words are no accident of the word links.
            self.allowed[[n for n in owners.tolist() if not isinstance(self.options.origins[n], str)]] = False
        self.sentence_ends = {end for _, end in book.source.sentences(self.text)}
        self.sentence_ends |= {stop.end() for stop in re.finditer("[。！？][”」]?", self.text)}

    def strings(self, option: int) -> list[str]:
        return self.book.model.spelling.strings(self.tokens.row(option))

    def is_fixed(self, option: int) -> bool:
        """Whether it is a settled rendering, or a figure as the rules give it."""
        return self.options.origins[option] in self.positions[self.spans[option, 0]].renderings

    def _text(self, first: int, last: int) -> str:
        return self.text[self.positions[first].start : self.positions[last - 1].end]

    def _gather(self, names: Names) -> Iterator[tuple[int, int, Options]]:
        book, known = self.book, set()
        minor = ["".join(position.tokens) in book.source.stop_words for position in self.positions]
        for first, position in enumerate(self.positions):
            self.tick()
            folded: Tokens = ()
            fixed: list[Position] = []
            occurs, is_translated = True, False
            for last, latest in enumerate(self.positions[first : first + WIDEST], first + 1):
                width = last - first
                if not latest.tokens or not (occurs or width <= _WIDEST_HEADWORD):
                    break
                folded, fixed = folded + latest.tokens, fixed + [latest] * bool(latest.renderings)
                # A phrase with a stop word at its edge is seldom a headword, and asking takes time.
                if fixed or width > _WIDEST_HEADWORD or (width > 1 and (minor[first] or minor[last - 1])):
                    entry = book.attested(folded, False) if occurs else ABSENT
                else:
                    text = self._text(first, last) if width > 1 else self._word(position)
                    entry = book.listed(text, folded, width == 1, occurs)
                occurs = entry.occurs
                if entry.occurrences >= _RARE or any(isinstance(origin, str) for origin in entry.options.origins[-1:]):
                    known.add((first, last))
                is_translated |= width == 1 and bool(entry.options.origins) and not self._has_bans
                yield first, last, self._faithful(entry.options, fixed) if fixed else entry.options
            if position.renderings:
                texts = position.renderings[: 1 if self.is_label and not first else None]
                yield first, first + 1, book.of((text, {f.RULE: n > 0}) for n, text in enumerate(texts))
            elif negative := self._polarity.word_for(first):
                yield first, first + 1, book.fallback(negative)
            else:
                if self._is_classifier(first):
                    yield first, first + 1, book.of([("", {f.EMPTY: 1})])
                yield first, first + 1, book.fallback(None if is_translated else self._as_it_stands(position))
        for first, last in names.spans(self.text, self.positions):
            if (first, last) not in known and not any(p.renderings for p in self.positions[first:last]):
                self.tick()
                yield first, last, book.of(names.spellings(self._text(first, last), last - first))

    def _is_classifier(self, at: int) -> bool:
        """Which a dictionary would render in its other sense: 三位状元 are not "three position" scholars."""
        word, before = "".join(self.positions[at].tokens), self.text[: self.positions[at].start][-1:]
        is_followed = self.text[self.positions[at].end :][:1].isalpha()
        return word in CLASSIFIERS and self.book.target.spaced and is_followed and _COUNT.match(before) is not None

    def _word(self, position: Position) -> str:
        """Without the joint that follows a part of a compound."""
        return self.text[position.start : position.start + sum(map(len, position.tokens))]

    def _as_it_stands(self, position: Position) -> str:
        word, target = self.text[position.start : position.end], self.book.target
        if has_han(word):
            return romanised(word) if target.spaced else word
        if target.spaced and not self.book.source.spaced and not word.isalnum():
            return _MARKS.get(position.tokens[0], position.tokens[0])
        return word

    def _faithful(self, options: Options, fixed: Sequence[Position]) -> Options:
        """Those that have each settled rendering, each figure as the rules give it, and no other figure."""
        if not options.origins:
            return options
        spelling = self.book.model.spelling
        wanted = [[spelling.ids(tokens(text)).tolist() for text in position.renderings] for position in fixed]
        known = {id for renderings in wanted for ids in renderings for id in ids}

        def is_faithful(row: Array) -> bool:
            ids = row.tolist()
            has_all = all(any(at >= 0 for each in renderings for at in holds(ids, each)) for renderings in wanted)
            return has_all and all(id in known for id in ids if id & 3 == FIGURE)

        return options.only(np.array(list(map(is_faithful, options.rows()))))
