"""The options for a phrase: what the memories and the dictionaries make of it, counted when it is asked for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import exp, log, log1p
from typing import NamedTuple

import numpy as np

from workbench.candidates.dictionaries import Dictionaries
from workbench.candidates.ranking import LIKENESS
from workbench.corpus.arrays import Array, frozen
from workbench.corpus.fuzzy import EXCLUDED
from workbench.corpus.generation import Shard, View
from workbench.corpus.sampling import Phrase, spread
from workbench.drafts.statistical import extraction, ngrams
from workbench.drafts.statistical import features as f
from workbench.drafts.statistical.model import PAIRED_MARKS, Model
from workbench.text.folding import has_han, is_punctuation, tokens

Tokens = tuple[str, ...]
"""Folded."""
Wording = tuple[str, Mapping[int, float]]
"""A rendering, and its features."""

_SAMPLE = 150
_DOMAIN_VOTES = exp(LIKENESS["domain"])
_OPTIONS = 16
_WELL_KNOWN = 30
"""With so many occurrences, a phrase is not looked for in the dictionaries."""
_GLOSSES = 8
_OTHER_SPELLING = re.compile(r"^([A-Z]\w+) or [A-Z]\w+$")
_PLAIN = np.zeros(f.COUNT, np.float32)
_PLAIN[f.PHRASES], _PLAIN[f.PREVIOUS :] = 1, np.log(f.USUAL_TURNS * 2)


class Options(NamedTuple):
    features: Array
    tokens: Array
    """End to end."""
    sizes: Array
    origins: list[str | list[int]]
    """How each is written, or examples to find that out from, as `unit << 16 | token position`."""

    def rows(self) -> list[Array]:
        ends = self.sizes.cumsum().tolist()
        return [self.tokens[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def only(self, wanted: Array) -> "Options":
        origins = [origin for origin, kept in zip(self.origins, wanted.tolist(), strict=True) if kept]
        return Options(self.features[wanted], self.tokens[wanted.repeat(self.sizes)], self.sizes[wanted], origins)

    @staticmethod
    def joined(parts: Sequence["Options"]) -> "Options":
        features, ids, sizes, origins = zip(*parts, strict=True)
        every = [origin for part in origins for origin in part]
        return Options(np.concatenate(features), np.concatenate(ids), np.concatenate(sizes), every)


NOTHING = Options(np.empty((0, f.COUNT), np.float32), np.empty(0, np.int32), np.empty(0, np.int64), [])


class Entry(NamedTuple):
    options: Options
    occurrences: float
    occurs: bool
    """If only inside other words, so that a longer phrase still may."""


ABSENT = Entry(NOTHING, 0, False)


def _within(shard: Shard, handicaps: Array, domain: Sequence[int]) -> Array | None:
    """Handicaps that exclude every other unit, if the shard has any of these."""
    if not domain or not (is_in := np.isin(shard.ids, domain)).any():
        return None
    within = np.where(is_in, handicaps, EXCLUDED).astype(handicaps.dtype)
    within.flags.writeable = handicaps.flags.writeable
    return within


class Phrasebook:
    """Of the memories as one view has them."""

    def __init__(
        self, view: View, model: Model, weights: Array, dictionaries: Dictionaries, domain: Sequence[int] = ()
    ) -> None:
        """`domain` holds the ids of the units to prefer."""
        self.view, self.model, self.weights, self._dictionaries = view, model, weights, dictionaries
        self._side = side = model.side
        self.source, self.target = view.generation.pair[side], view.generation.pair[1 - side]
        self._shards = [
            (shard, handicaps, _within(shard, handicaps, domain), self._arrays(shard))
            for shard, handicaps in view.shards
        ]
        self._vocabulary, self._lexicon = view.generation.vocabulary(side), view.generation.lexicon(side)
        self.attested = lru_cache(20_000)(self._attested)
        self.listed = lru_cache(20_000)(self._listed)
        self.fallback = lru_cache(1_000)(self._fallback)

    def _arrays(self, shard: Shard) -> tuple[Array, extraction.Side, extraction.Side, extraction.Side]:
        sides = []
        for side in (self._side, 1 - self._side):
            words, (ids, offsets) = shard.words(side), shard.tokens(side).rows
            if side != self._side and shard is not self.view.generation:
                strings = self.view.generation.vocabulary(side).strings
                ids = frozen({"": self.model.spelling.ids(strings[id >> 2] for id in ids.tolist())})[""]
            sides.append((words.stems.values, *words.starts, ids, offsets))
        return frozen({"": shard.ids})[""], (*shard.links(),), sides[0], sides[1]

    def _attested(self, folded: Tokens, is_word: bool) -> Entry:
        """In the memories. A word that they lack in this form is sought in its other inflections."""
        word = ["".join(folded)] if is_word else []
        phrase = Phrase(self._vocabulary.find(folded), self._lexicon.find(word) if word else NOTHING.tokens)
        entry = self._counted(phrase, folded)
        if word and self.source.spaced and len(folded) == 1 and not entry.options.origins:
            return self._counted(phrase._replace(inflected=True), folded)
        return entry

    def _counted(self, phrase: Phrase, folded: Tokens) -> Entry:
        model, tables, sampled, total = self.model, [], 0, 0.0
        for shard, handicaps, preferred, arrays in self._shards:
            found, weight = spread(shard, handicaps, self._side, phrase, _SAMPLE)
            if len(found) and preferred is not None:
                # The domain's occurrences are read again, so that each votes as often as it does for a candidate.
                more, each = spread(shard, preferred, self._side, phrase, _SAMPLE)
                extra = min(round(len(more) * each / weight * (_DOMAIN_VOTES - 1)), 4 * _SAMPLE)
                weight *= len(found) / (len(found) + extra)
                found = np.append(found, np.resize(more, extra))
            if len(found):
                table, whole = extraction.instances(found, len(folded), self._side, *arrays, model.words, model.traits)
                # Each shard is sampled alike, so what was confirmed today weighs more than its share.
                sampled, total = sampled + whole, total + whole * weight
                tables.append(table)
        if not sampled:
            return ABSENT._replace(occurs=bool(tables))
        paired = sum(token in PAIRED_MARKS for token in folded)
        *columns, examples = extraction.options(
            np.concatenate(tables), sampled, total, paired, _OPTIONS, self.weights, model.language, model.traits
        )
        return Entry(Options(columns[0], columns[1], columns[2], examples.tolist()), total, True)

    def _listed(self, text: str, folded: Tokens, is_word: bool, may_occur: bool) -> Entry:
        """In the memories and the dictionaries."""
        entry = self.attested(folded, is_word) if may_occur else ABSENT
        is_wanted = entry.occurrences < _WELL_KNOWN or (is_word and not entry.options.origins)
        if not is_wanted or any(map(is_punctuation, folded[:: max(len(folded) - 1, 1)])):
            return entry
        if not (glosses := self._glosses(text, folded)):
            return entry
        target, features = self.target, entry.options.features.copy()
        keys = [set(target.stems(tokens(gloss))) for gloss in glosses]
        for n, ids in enumerate(entry.options.rows()):
            features[n, f.LISTED] = any(map(set(target.stems(self.model.spelling.strings(ids))).issuperset, keys))
        known = {f.GLOSS: 1, f.GLOSS_KNOWN: log1p(entry.occurrences)}
        wordings = [
            (gloss, {**known, f.GLOSS_RANK: log(n), f.GLOSS_LENGTH: len(key) - 1})
            for n, (gloss, key) in enumerate(zip(glosses, keys, strict=True), 1)
        ]
        return entry._replace(options=Options.joined([entry.options._replace(features=features), self.of(wordings)]))

    def _glosses(self, text: str, folded: Tokens) -> list[str]:
        found = [_OTHER_SPELLING.sub(r"\1", gloss.text) for gloss in self._dictionaries.glosses(text)[:_GLOSSES]]
        if self.target.script == "Latn":
            found = [gloss for gloss in found if not has_han(gloss)]
        # A long gloss explains a word, and cannot stand in for it.
        return [gloss for gloss in found if 0 < len(gloss.split()) <= len(folded) + 2]

    def _fallback(self, copy: str | None) -> Options:
        """So that there is always a way through, even when every rendering of a word is forbidden."""
        return self.of([("", {f.LAST_RESORT: 4}), *([] if copy is None else [(copy, {f.LAST_RESORT: 1})])])

    def of(self, wordings: Iterable[Wording]) -> Options:
        """Options that come from elsewhere than the memories."""
        rows, ids, texts = [], [], list[str | list[int]]()
        for text, features in wordings:
            ids.append(self.model.spelling.ids(tokens(text)))
            rows.append(row := _PLAIN.copy())
            row[f.TOKENS], row[f.LANGUAGE] = len(ids[-1]), self.model.likelihood(ids[-1], ngrams.UNKNOWN)[0]
            for feature, value in features.items():
                row[feature] = value
            texts.append(text)
        return Options(np.array(rows), np.concatenate(ids), np.array(list(map(len, ids))), texts) if ids else NOTHING
