"""The German compounds that English words are linked to, which a word's own candidates leave out."""

import math
from collections import Counter, defaultdict
from functools import cache

import numpy as np

from workbench.corpus.generation import View
from workbench.corpus.phrases import HIGH, LOW, extract
from workbench.corpus.sampling import Phrase, gather, sample
from workbench.mining.labels_german import German, lemma, respelt
from workbench.text.folding import tokens

_SAMPLE = 300


class Linked:
    def __init__(self, view: View, side: int, german: German) -> None:
        self._view, self._side, self._german = view, side, german
        self.pieces, self.compounds = cache(self._pieces), cache(self._compounds)

    def _words(self, text: str) -> tuple[Counter[str], int]:
        """How often all that its content words are linked to is one word, by that word; and how often it occurs."""
        generation, side, words = self._view.generation, self._side, tokens(text)
        phrase = Phrase(generation.vocabulary(side).find(words), generation.lexicon(side).find(words))
        strings, linked, total = generation.vocabulary(1 - side).strings, Counter[str](), 0
        content = [n for n, word in enumerate(words) if generation.pair[side].is_content(word)] or [0]
        parts = sample(self._view, side, phrase, _SAMPLE, untranslated=True)
        for (shard, _), found in zip(self._view.shards, parts, strict=True):
            bounds = np.stack([extract(shard, side, (found.rows << 16 | found.starts) + n, 1) for n in content])
            ends = bounds[:, :, HIGH].max(axis=0)
            starts = np.where(bounds[:, :, HIGH], bounds[:, :, LOW], ends).min(axis=0)
            one = ends - starts == 1
            ids = gather(shard.tokens(1 - side).rows, found.rows[one], starts[one], ends[one])
            linked.update(respelt(strings[id >> 2]) for id in ids.tolist())
            total += len(found.rows)
        return linked, total

    def _compounds(self, span: str) -> dict[str, float]:
        """With their shares. Mostly only one word of monetary policy is linked to Geldpolitik, which is no phrase."""
        linked, total = self._words(span)
        nouns = (word for word in linked if self._german.split(word)[0] and not self._german.adjective(word))
        # One sighting is as often a slip of the links.
        return {word: (linked[word] - 0.9) / (total + 1) for word in nouns}

    def _pieces(self, word: str) -> tuple[dict[str, float], dict[str, float]]:
        """What opens them, and what ends them: Agrar- for agricultural."""
        linked, _ = self._words(word)
        # The word's own part recurs with many partners, so each partner counts for less than its frequency.
        firsts, heads = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
        for token, count in linked.items():
            first, head = self._german.split(token)
            if first:
                firsts[first].append(math.sqrt(count))
                heads[lemma(head)].append(math.sqrt(count))
        total = sum(map(math.sqrt, linked.values())) + 1
        opening, ending = (
            {piece: (sum(each) - max(each) * 0.7) / total for piece, each in pieces.items()}
            for pieces in (firsts, heads)
        )
        return opening, ending
