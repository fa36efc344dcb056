"""A term's sampled occurrences, grouped by the translation that each was given."""

from collections import defaultdict
from collections.abc import Collection
from itertools import accumulate, pairwise

import numpy as np

from workbench.candidates import forms
from workbench.candidates.context import Context, Reader
from workbench.candidates.forms import Words
from workbench.candidates.mending import MARGIN, Choice, Window, mended
from workbench.corpus.arrays import Array
from workbench.corpus.phrases import AFTER, BEFORE, FIRST, LAST
from workbench.corpus.sampling import Occurrences, Pull, gather, lengths, sample

_SAMPLE = 200
_ENOUGH_UNINFLECTED = 100


class Survey:
    """Its arrays have a line for each occurrence, or, from `stems` on, for each word of their source sentences."""

    def __init__(self, reader: Reader, context: Context, known: Collection[Words]) -> None:
        """`known` holds the keys of the glossary and the dictionaries."""
        self.reader, self.target = reader, reader.view.generation.pair[1 - reader.side]
        parts = self._sample(context, Pull(*context.pull(), reader.favoured_rows, reader.own_rows))
        self.shards = np.repeat(np.arange(len(parts)), [len(part.rows) for part in parts])
        self.rows, self.starts, self.weights, self.bounds = map(np.concatenate, zip(*parts, strict=True))
        self._choice_of = mended(self.target, self._windows(parts), known, len(context.term.stems), context.has_content)
        self.keys: dict[Words, int] = {}
        """The number of each group."""
        groups = [self.keys.setdefault(choice.key, len(self.keys)) if choice else -1 for choice in self._choice_of]
        self.groups = np.array(groups, np.int64)
        # An occurrence with no usable translation keeps its line, and weighs nothing.
        self.weights = self.weights * (self.groups >= 0)
        self.groups = self.groups.clip(min=0)
        self.own, self.in_domain = (
            np.concatenate([_among(p.rows, rows) for p, rows in zip(parts, chosen, strict=True)])
            for chosen in (reader.own_rows, reader.domain_rows)
        )
        self.memory_shares = np.concatenate([reader.memory_shares(n, part.rows) for n, part in enumerate(parts)])
        self._gather_words(parts, context)

    def _sample(self, context: Context, pull: Pull) -> list[Occurrences]:
        view, side, language, term = self.reader.view, self.reader.side, self.reader.language, context.term
        parts = sample(view, side, term, _SAMPLE, pull)
        if not language.spaced or sum(len(part.rows) for part in parts) >= _ENOUGH_UNINFLECTED:
            return parts
        # A stem finds the other inflections, and the lemma then keeps universe apart from university.
        strings, wider = view.generation.vocabulary(side).strings, []
        wanted = forms.keying(language)(context.words)
        inflected = sample(view, side, term._replace(inflected=True), _SAMPLE, pull)
        for (shard, _), exact, part in zip(view.shards, parts, inflected, strict=True):
            ids = gather(shard.tokens(side).rows, part.rows, part.starts, part.starts + len(term.tokens))
            found = [tuple(strings[id >> 2] for id in line) for line in ids.reshape(-1, len(term.tokens)).tolist()]
            others = part.only(
                np.array([w != context.words and forms.keying(language)(w) == wanted for w in found], bool)
            )
            wider.append(Occurrences(*map(np.concatenate, zip(exact, others, strict=True))))
        return wider

    def _windows(self, parts: list[Occurrences]) -> list[Window]:
        view, side = self.reader.view, 1 - self.reader.side
        strings, starts = view.generation.vocabulary(side).strings, []
        windows: list[Window] = []
        for (shard, _), part in zip(view.shards, parts, strict=True):
            text, bounds = shard.tokens(side).rows, part.bounds[:, BEFORE : AFTER + 1]
            first = (bounds.min(axis=1) - MARGIN).clip(min=0)
            last = np.minimum(bounds.max(axis=1) + MARGIN, lengths(text, part.rows))
            words = tuple([strings[place] for place in (gather(text, part.rows, first, last) >> 2).tolist()])
            cuts = pairwise(accumulate((last - first).tolist(), initial=0))
            windows += zip([words[start:end] for start, end in cuts], (bounds - first[:, None]).tolist(), strict=True)
            starts += first.tolist()
        self._window_starts: list[int] = starts
        return windows

    def _gather_words(self, parts: list[Occurrences], context: Context) -> None:
        texts = [shard.words(self.reader.side).stems for shard, _ in self.reader.view.shards]
        stems = np.concatenate([gather(text, part.rows) for text, part in zip(texts, parts, strict=True)])
        sizes = np.concatenate([lengths(text, part.rows) for text, part in zip(texts, parts, strict=True)])
        owners = np.repeat(np.arange(len(sizes)), sizes)
        at = np.arange(len(stems)) - (np.cumsum(sizes) - sizes)[owners]
        first, last = self.bounds[owners, FIRST], self.bounds[owners, LAST]
        kept = ((at < first) | (at >= last)) & ~(stems[:, None] == context.term.stems).any(axis=1)
        self.stems, self.owners = stems[kept], owners[kept]
        self.places = np.where(at < first, at - first, at - last + 1)[kept]

    def natural(self, group: int, votes: Array) -> tuple[Words, Words]:
        """The group's natural core, and the same with any edges that belong to it."""
        members = self.members(group)
        variants: dict[tuple[Words, Words], float] = defaultdict(float)
        for n, vote in zip(members.tolist(), (votes[members] / votes[members].mean()).tolist(), strict=True):
            variants[self.choice(n)[1:3]] += vote
        return forms.natural(self.target, variants)

    def members(self, group: int) -> Array:
        return np.flatnonzero((self.groups == group) & (self.weights > 0))

    def count(self, group: int, core: Words) -> float:
        """Of one variant."""
        return float(self.weights[[n for n in self.members(group).tolist() if self.choice(n).core == core]].sum())

    def choice(self, occurrence: int) -> Choice:
        choice = self._choice_of[occurrence]
        assert choice
        return choice

    def tokens(self, occurrence: int, with_edges: bool) -> tuple[int, int]:
        """Where an occurrence's translation stands in its unit."""
        choice = self.choice(occurrence)
        words, start = (choice.whole, choice.start) if with_edges else (choice.core, choice.low)
        start += self._window_starts[occurrence]
        return start, start + len(words)


def _among(rows: Array, ascending: Array) -> Array:
    among: Array = ascending.searchsorted(rows, "right") > ascending.searchsorted(rows)
    return among
