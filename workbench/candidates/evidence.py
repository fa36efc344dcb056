"""The translations of one term in one context, with what the memories say for each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from workbench.candidates import forms
from workbench.candidates.context import Context, Reader
from workbench.candidates.forms import Words
from workbench.candidates.lexical import characters
from workbench.candidates.model import Candidate, Example, Rank
from workbench.candidates.ranking import WEIGHTS, Figures, company, weighed
from workbench.candidates.survey import Survey
from workbench.content import Span
from workbench.corpus.arrays import Array
from workbench.corpus.sampling import Phrase, gather, lengths, translated, unit_counts
from workbench.fields.steering import Steering
from workbench.model import StoredUnit
from workbench.store.units import UnitStore
from workbench.text.folding import fold, token_spans
from workbench.text.pinyin import has_foreign_sounds
from workbench.text.register import CONVERSATION

_SHORTLIST = 16
_REVERSE_SAMPLE = 24
_SPELLINGS = 5
_THIN = 3
_SIBLING = -1.5
_STRAY = 0.002
_LONGEST_GUESSED = 4


class Evidence:
    """Translations are numbered: first those of the memories, then any others that are listed."""

    def __init__(
        self,
        reader: Reader,
        context: Context,
        listed: Mapping[Words, str],
        names: Mapping[str, float],
        store: UnitStore,
    ) -> None:
        """`listed` holds the glossary's and the dictionaries' translations by their keys, best first;
        `names`, the foreign names that the term sounds like, with their chances."""
        self._reader, self._context, self._store = reader, context, store
        self._survey = Survey(reader, context, listed)
        self._language = self._survey.target
        self.numbers = dict(self._survey.keys)
        self._listed = {self.numbers.setdefault(key, len(self.numbers)): text for key, text in listed.items()}
        self._sounds = {self._number(name): chance for name, chance in names.items()}
        guesses = reader.lexical.guesses(fold(context.text)) if self._needs_guesses(names) else []
        self._offered = {
            self._number(text): Candidate(text, origin, thin=True)
            for origin, texts in (("guess", guesses), ("sound-alike", names))
            for text in texts
        }
        self.keys = list(self.numbers)
        self._figures = Figures(self._survey, context, len(self.keys))
        self._need = 1 / np.sqrt(1 + self._figures.seen.sum())
        """How much is left for other evidence than the occurrences to say."""
        self._reverse = np.zeros(len(self.keys))
        self._scores = np.zeros(len(self.keys))
        self._fields: dict[int, str] = {}
        self._natural: dict[int, tuple[Words, Words]] = {}

    def _number(self, text: str) -> int:
        return self.numbers.setdefault(forms.key_of_text(self._language, text), len(self.numbers))

    def _needs_guesses(self, names: Mapping[str, float]) -> bool:
        term, view = self._context.text, self._reader.view
        if self._listed or names or np.count_nonzero(self._survey.weights) >= _THIN or len(term) > _LONGEST_GUESSED:
            return False
        # The aligner's counts cannot leave out a memory that is switched off.
        return all(memory.enabled for memory in view.memories.values()) and not has_foreign_sounds(term)

    def ranked(self, rank: Rank, limit: int, wanted: Sequence[int] = (), steering: Steering | None = None) -> list[int]:
        """The translations worth offering, best first, and among them the `wanted` ones."""
        figures, (listed, sounds) = self._figures, np.zeros((2, len(self.keys)))
        listed[list(self._listed)] = self._need / np.arange(1, len(self._listed) + 1)
        sounds[list(self._sounds)] = np.sqrt(list(self._sounds.values()))
        features = {
            **figures.features(),
            "listed": listed,
            "sound": sounds,
            "once": (figures.seen == 1) & (listed == 0),
        }
        rough = weighed(features, WEIGHTS)
        by = {Rank.BEST: rough, Rank.PROBABILITY: figures.probabilities, Rank.COSINE: figures.cosines}[rank]
        shortlist = {
            *wanted,
            *self._offered,
            *np.argsort(-rough)[:_SHORTLIST].tolist(),
            *np.lexsort((-rough, -by))[: limit + 8].tolist(),
        }
        words = {n: self._examine(n) for n in sorted(shortlist)}
        words = {n: own for n, own in words.items() if n in wanted or not self._is_stray(n, own)}
        if not words:
            return []
        kept = np.array(list(words))
        features = {name: values[kept] for name, values in features.items()} | self._wording(words)
        points = weighed(features, WEIGHTS)
        if steering:
            leans, fields = zip(*steering.leans(self._context.text, list(words.values())), strict=True)
            points, self._fields = points + leans, dict(zip(words, fields, strict=True))
        families: list[tuple[str, ...]] = []
        for place in np.argsort(-points).tolist():
            # Beside development, growth tells the translator more than develop does.
            family = tuple(self._language.stems(list(self.keys[kept[place]])))
            points[place] += _SIBLING * any(forms.are_siblings(family, other) for other in families)
            families.append(family)
        odds = np.exp(points - points.max())
        self._scores[kept] = odds / odds.sum()
        by = self._scores if rank == Rank.BEST else by
        order: list[int] = kept[np.lexsort((-self._scores[kept], -by[kept]))].tolist()
        return order

    def _examine(self, number: int) -> list[str]:
        """Works out its natural form and its probability the other way, and gives its words."""
        language, view, side = self._language, self._reader.view, 1 - self._reader.side
        if not self._figures.seen[number]:
            return language.words(self._listed.get(number) or self._offered[number].text) or [" "]
        core, _ = self._natural[number] = self._survey.natural(number, self._figures.votes)
        words = list(core) if language.spaced else language.words("".join(core))
        phrase = Phrase(view.generation.vocabulary(side).find(core), view.generation.lexicon(side).find(words))
        count, total = self._survey.count(number, core), translated(view, side, phrase, _REVERSE_SAMPLE)
        self._reverse[number] = count / max(total, count)
        return words

    @cached_property
    def _halves(self) -> set[Words]:
        """The beginnings and ends of the well-attested translations."""
        keys = [self.keys[n] for n in np.flatnonzero(self._figures.seen >= _THIN)] if self._language.spaced else []
        return {half for key in keys for cut in range(1, len(key)) for half in (key[:cut], key[cut:])}

    def _is_minor(self, words: list[str]) -> bool:
        return self._context.has_content and self._language.stop_words.issuperset(words)

    def _is_stray(self, number: int, words: list[str]) -> bool:
        """Whether it looks like a slip of the word links: rare for this term, and mostly something else's."""
        probability, reverse = self._figures.probabilities[number], self._reverse[number]
        if number in self._listed:
            # The dictionary's card adds nothing to business card and calling card.
            return not probability and self.keys[number] in self._halves
        if self._is_minor(words):
            return bool(probability < 0.25 or reverse < 0.02)
        if number in self._offered:
            return False
        if self._figures.seen[number] == 1 and probability < 0.1 and len(words) > len(self._context.term.stems) + 1:
            return True
        return bool(probability < 0.03 and reverse < _STRAY)

    def _wording(self, words: dict[int, list[str]]) -> dict[str, Array]:
        """The features that are too dear to work out for every translation."""
        view, side, kept = self._reader.view, 1 - self._reader.side, list(words)
        sizes = np.array([len(own) for own in words.values()])
        stems = view.generation.lexicon(side).find([word for own in words.values() for word in own])
        shares = self._figures.probabilities[kept]
        usual = np.bincount(sizes, shares).argmax() if shares.any() else len(self._context.term.stems)
        counts = unit_counts(view, side, stems)
        rarest = np.lexsort((counts, np.repeat(np.arange(len(sizes)), sizes)))[np.cumsum(sizes) - sizes]
        return {
            **company(self._reader, self._context, stems[rarest]),
            **self._word_by_word(words),
            "guessed": np.array([n not in self._listed and n not in self._sounds for n in kept]) & (shares == 0),
            "common": np.log1p(counts[rarest]),
            "length": abs(np.log(sizes / usual)),
            "minor": np.array([self._is_minor(own) for own in words.values()]),
        }

    def _word_by_word(self, words: dict[int, list[str]]) -> dict[str, Array]:
        """Means over each translation's content words."""
        source, target, lexical, term = self._reader.language, self._language, self._reader.lexical, self._context.text
        content = [target.stems([w for w in own if target.is_content(w)] or own) for own in words.values()]
        stems, sizes = [stem for own in content for stem in own], np.array(list(map(len, content)))
        glossed = set(target.stems([word for text in self._listed.values() for word in target.words(text)]))
        values = {
            "linked": (1 - self._figures.special) * np.sqrt(lexical.shares(source.stems(source.words(term)), stems)),
            "characters": self._need * np.sqrt(lexical.shares(characters(fold(term)), stems)),
            "glossed": self._need * np.array([stem in glossed for stem in stems]),
        }
        means = {name: np.add.reduceat(each, np.cumsum(sizes) - sizes) / sizes for name, each in values.items()}
        return {**means, "explains": np.log(sizes) * (self._figures.seen[list(words)] == 0)}

    def candidate(self, number: int, examples: int) -> Candidate:
        """Its text is empty if it is only listed."""
        figures, score = self._figures, float(self._scores[number])
        mine = self._survey.members(number)
        if not len(mine):
            offered = None if number in self._listed else self._offered.get(number)
            return replace(offered or Candidate("", ""), score=score, field=self._fields.get(number, ""))
        mine = mine[np.argsort(-figures.likeness[mine], kind="stable")].tolist()
        core, whole = self._natural[number]
        _, firsts = np.unique(self._survey.shards[mine] << 32 | self._survey.rows[mine], return_index=True)
        shown = [mine[n] for n in np.sort(firsts)[:examples]]
        spelt = [
            n for n in mine if whole == (self._survey.choice(n).core if whole == core else self._survey.choice(n).whole)
        ]
        units = self._units([*shown, *spelt[:_SPELLINGS]])
        seen = [self._target(units[n], n, whole != core) for n in spelt[:_SPELLINGS] if n in units]
        return Candidate(
            forms.spelling(self._language, seen) if seen else "",
            "corpus",
            score,
            float(figures.probabilities[number]),
            float(self._reverse[number]),
            float(figures.cosines[number]),
            round(figures.counts[number]),
            thin=len(mine) < _THIN,
            register=self._register(number),
            context_words=figures.telling_words(number),
            examples=tuple(self._example(units[n], n) for n in shown if n in units),
            field=self._fields.get(number, ""),
        )

    def _units(self, occurrences: list[int]) -> dict[int, StoredUnit]:
        """Without any that have just been deleted."""
        shards, survey = self._reader.view.shards, self._survey
        ids = {n: int(shards[survey.shards[n]][0].ids[survey.rows[n]]) for n in occurrences}
        stored = self._store.get_many(list(ids.values()))
        return {n: stored[id] for n, id in ids.items() if id in stored}

    def _target(self, stored: StoredUnit, occurrence: int, with_edges: bool = False) -> tuple[str, Span]:
        text = stored.unit.facing(self._reader.side).target
        return text, forms.unbroken(text, _characters(text, *self._survey.tokens(occurrence, with_edges)))

    def _example(self, stored: StoredUnit, occurrence: int) -> Example:
        source, start = stored.unit.facing(self._reader.side).source, int(self._survey.starts[occurrence])
        target, span = self._target(stored, occurrence)
        memory = self._reader.view.memories[stored.batch].name
        return Example(source, target, _characters(source, start, start + len(self._context.words)), span, memory)

    @cached_property
    def _conversational(self) -> Array:
        """By occurrence: whether its translation reads like talk."""
        view, side, survey = self._reader.view, 1 - self._reader.side, self._survey
        marks = view.generation.vocabulary(side).find(CONVERSATION.get(self._language.code, ()))
        found = []
        for n, (shard, _) in enumerate(view.shards):
            text, rows = shard.tokens(side).rows, survey.rows[survey.shards == n]
            owners = np.repeat(np.arange(len(rows)), lengths(text, rows))
            found.append(np.bincount(owners, np.isin(gather(text, rows), marks, kind="sort"), len(rows)) > 0)
        return np.concatenate(found)

    def _register(self, number: int) -> str:
        """The corpus tells only where one translation keeps to talk, or keeps out of it, and the others do not."""
        used = self._survey.weights > 0
        mine = self._survey.groups[used] == number
        if min(mine.sum(), (~mine).sum()) < 6:
            return ""
        share, others = (self._conversational[used][part].mean() for part in (mine, ~mine))
        return "informal" if share >= 0.75 and others <= 0.3 else "formal" if share <= 0.05 and others >= 0.5 else ""


def _characters(text: str, start: int, end: int) -> Span:
    spans = token_spans(text)
    return spans[start][0], spans[end - 1][1]
