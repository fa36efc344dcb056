"""Names that neither the memories nor the dictionaries have: in pinyin, by their sound, or as they stand."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from math import log

from workbench.candidates.soundalikes import Soundalikes
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical.model import Model
from workbench.drafts.statistical.phrasebook import Wording
from workbench.drafts.statistical.positions import CLASSIFIERS, Position
from workbench.text import pinyin
from workbench.text.folding import is_han, simplify

_LONGEST = 7
_BEFORE_FIGURE = "约达共高长宽深厚重近逾"


def romanised(text: str) -> str:
    """Without the characters that have no known reading."""
    return pinyin.word([s for s in map(pinyin.sound, pinyin.reading(text).split()) if s and s.isascii()])


class Names:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._source, self._target = model.generation.pair[model.side], model.generation.pair[1 - model.side]
        self.spellings = lru_cache(5_000)(self._spellings)

    def spans(self, text: str, positions: Sequence[Position]) -> Iterator[tuple[int, int]]:
        """The runs of positions that may be names."""
        if self._source.code != "zh" or self._target.script != "Latn":
            yield from ((n, n + 1) for n, position in enumerate(positions) if text[position.start].isupper())
            return
        import rjieba

        # With its HMM the segmenter joins the characters of names, but not always all of a foreign one.
        starts, ends = {p.start: n for n, p in enumerate(positions)}, {p.end: n for n, p in enumerate(positions, 1)}
        edges = accumulate(map(len, rjieba.cut(simplify(text), True)), initial=0)
        found = {(starts[start], ends[end]) for start, end in pairwise(edges) if start in starts and end in ends}
        for is_loose, group in groupby(range(len(positions)), lambda n: self._is_loose(positions[n])):
            if is_loose and (run := list(group)):
                found.add((run[0], run[-1] + 1))
                if len(run) > 3 and pinyin.is_chinese_name(text[positions[run[0]].start : positions[run[2]].end]):
                    found.add((run[0], run[3]))
        for first, last in sorted(found):
            name = text[positions[first].start : positions[last - 1].end]
            # The 件 of 138件展项 and the 深约 of 深约五米 belong to the figure.
            is_counted = first and positions[first - 1].is_figure and name[0] in CLASSIFIERS
            is_measured = last < len(positions) and positions[last].is_figure and name[-1] in _BEFORE_FIGURE
            if 1 < len(name) <= _LONGEST and all(map(is_han, name)) and not (is_counted or is_measured):
                yield first, last

    def _is_loose(self, position: Position) -> bool:
        folded = position.tokens
        is_character = len(folded) == 1 and bool(is_han(folded[0]))
        return is_character and not position.is_settled and folded[0] not in self._source.stop_words

    @cached_property
    def _soundalikes(self) -> Soundalikes:
        return Soundalikes(self.model.generation, 1 - self.model.side)

    def _spellings(self, name: str, width: int) -> list[Wording]:
        """`width` is the number of positions that it covers."""
        if not is_han(name):
            # In German a capital marks any noun.
            odds = {name: 0.1 if self._source.code == "de" else 0.7}
        else:
            is_english = self._target.code == "en"
            odds = self._soundalikes.of(simplify(name)) if is_english else {}
            is_name, is_shaped = pinyin.is_name(name), pinyin.is_chinese_name(name)
            # Pinyin for an ordinary word costs no BLEU, so tuning would not forbid it, but it tells the reader nothing.
            is_foreign = pinyin.has_foreign_sounds(name)
            share = (0.7 if is_shaped else 0.1) if is_name else 0.02 * (is_shaped or is_foreign)
            share *= 1 - sum(odds.values())
            # A long run of odd characters is more likely a name and its neighbours than one name.
            share *= 1 if is_shaped else 0.02 ** min(max(len(name) - 3, 0), 2)
            spelt = pinyin.names(name, is_english)[:2] or [romanised(name)]
            odds |= {text: share / 3**n for n, text in enumerate(spelt) if share and text not in odds}
        return [(text, {f.NAME: 1, f.NAME_ODDS: log(share), f.NAME_WIDTH: width - 1}) for text, share in odds.items()]
