"""Probability, context cosine, and the default ranking that weighs them with whatever else helps."""

from collections.abc import Mapping

import numpy as np

from workbench.candidates.context import SMALL_MEMORY, Context, Reader, Vector, closeness
from workbench.candidates.survey import Survey
from workbench.corpus.arrays import Array
from workbench.corpus.sampling import gather, lengths, some_holders
from workbench.corpus.vectors import centres_of
from workbench.corpus.vocabulary import PLAIN

LIKENESS = {"sentence": 1.0, "neighbours": 1.5, "near": 1.3, "memory": 0.5, "domain": 1.5}
"""An occurrence counts e times more for each point of this weighted sum."""
WEIGHTS = {
    "alike": 0.55,  # log of its share of the occurrences, each counted by its likeness
    "usual": 0.25,  # log of its probability, where no small memory speaks
    "habit": -0.5,  # takes back most of the mere count where a small memory, made for the job, knows the term
    "small": 1.0,  # used in such a memory
    "own": 4.0,  # its share of those that the translator confirmed
    "cosine": 3.0,  # the plain context cosine; like the next three, drawn to the mean where occurrences are few
    "document": 3.0,  # the same against the document, by TF-IDF
    "field": 1.4,  # dense cosine of its sentences with the document
    "subject": 2.0,  # and with this sentence, close words counting most
    "company": 7.0,  # words shared with this sentence by all units that use it, for whatever term
    "kinship": 1.4,  # the same, as a dense cosine
    "linked": 0.8,  # its words' share of the term's links by the aligner's own counts, where no small memory speaks
    "characters": 4.2,  # the same for the term's characters; like the next two, it fades as occurrences grow
    "listed": 1.4,  # in the glossary or a dictionary, the earlier the better
    "glossed": 1.6,  # the share of its words that are in some gloss
    "sound": 3.0,  # sounds like the term, if that spells a foreign name
    "guessed": -1.0,  # known only from the term's characters
    "explains": -1.3,  # log of its number of words, if no unit uses it for the term
    "once": -0.6,  # seen once and not listed, as slips of the word links are
    "common": 0.1,  # log of how many units use it
    "length": -0.2,  # how far its length in words is from the usual one
    "minor": -3.0,  # nothing but stop words
}
"""The odds of a translation are e to the power of this weighted sum. docs/candidates.md says how they were chosen."""
_COMPANY = 96


class Figures:
    """What a survey says of each of `size` translations. Those beyond its groups have no occurrences."""

    def __init__(self, survey: Survey, context: Context, size: int) -> None:
        self._survey, self._context, self._size = survey, context, size
        self.counts = self._by_group(survey.weights)
        self.seen = self._by_group(survey.weights > 0)
        self.probabilities = self.counts / (self.counts.sum() or 1)
        self._small = self._by_group((survey.weights > 0) * (survey.memory_shares < SMALL_MEMORY))
        self.special = self._small.sum() / (self._small.sum() + 2)
        """How well small memories know the term, from 0 to 1."""
        self._stems, self._word = np.unique(survey.stems, return_inverse=True)
        self._content, self._idf = self._stems & 3 == PLAIN, survey.reader.idf(self._stems)
        # A cell is one word in the context vector of one translation.
        width = max(len(self._stems), 1)
        cells, self._cell = np.unique(survey.groups[survey.owners] * width + self._word, return_inverse=True)
        self._cell_group, self._cell_word = np.divmod(cells, width)
        self._vectors = np.bincount(self._cell, survey.weights[survey.owners]) * self._content[self._cell_word]
        present = context.sentence.counts if len(context.sentence.counts.stems) else context.document.counts
        self.cosines = self._cosines(self._vectors, present)
        self.likeness = self._likeness()
        self.votes = (survey.weights > 0) * np.exp((self.likeness - self.likeness.max(initial=0)).clip(min=-50))

    def _by_group(self, values: Array) -> Array:
        return np.bincount(self._survey.groups, values, self._size)[: self._size].astype(float)

    def _cosines(self, vectors: Array, present: Vector) -> Array:
        groups = self._cell_group
        products = np.bincount(groups, vectors * present.unit().at(self._stems)[self._cell_word], self._size)
        cosines: Array = products / np.sqrt(np.bincount(groups, vectors**2, self._size)).clip(min=1e-9)
        return cosines[: self._size].clip(max=1)

    def _likeness(self) -> Array:
        """How like the present context each occurrence's is."""
        survey, context = self._survey, self._context

        def summed(values: Array) -> Array:
            return np.bincount(survey.owners, values, len(survey.rows))

        weights = self._idf * self._content
        products = summed((weights * context.sentence.weights.unit().at(self._stems))[self._word])
        beside = np.zeros(len(survey.stems), bool)
        for n in np.flatnonzero(abs(context.places) == 1):
            beside |= (survey.places == context.places[n]) & (survey.stems == context.stems[n])
        near = Vector.of(context.stems, closeness(context.places) * (context.places != 0)).at(self._stems) * self._idf
        likenesses = {
            "near": np.sqrt(summed(near[self._word] * closeness(survey.places))),
            "sentence": np.sqrt(products / np.sqrt(summed(weights[self._word] ** 2)).clip(min=1e-9)),
            "neighbours": summed(beside * np.sqrt(self._idf)[self._word]),
            # A large general corpus would otherwise drown the small memory made for the job.
            "memory": -np.log(survey.memory_shares + 0.01),
            "domain": survey.in_domain,
        }
        return weighed(likenesses, LIKENESS)

    def features(self) -> dict[str, Array]:
        """Those that come from the context. The sample's lean towards like sentences is welcome here."""
        survey, votes = self._survey, self.votes
        alike, own = self._by_group(votes), self._by_group(votes * survey.own)
        vectors, used = survey.reader.vectors, survey.weights[survey.owners] > 0
        whole, close = (
            centres_of(vectors.texts(survey.stems, survey.owners, len(survey.rows), weights), survey.groups, self._size)
            for weights in (used, used * closeness(survey.places))
        )
        damped = np.log1p(np.bincount(self._cell, used)) * (self._idf * self._content)[self._cell_word]
        likenesses = {
            "cosine": self.cosines,
            "document": self._cosines(damped, self._context.document.weights),
            "subject": close @ self._context.close,
            "field": whole @ self._context.document.dense,
        }
        seen, trust = self.seen > 0, self.seen / (self.seen + 1)
        return {
            **{name: trust * (each - each @ seen / max(seen.sum(), 1)) for name, each in likenesses.items()},
            "alike": np.log(alike / (alike.sum() or 1) + 0.2 / (1 + self.seen.sum())),
            "usual": (1 - self.special) * np.log(self.probabilities + 0.5 / (1 + self.counts.sum())),
            "habit": self.special * np.log(self.seen.clip(min=1)),
            "small": self._small > 0,
            "own": own / (own.sum() or 1),
        }

    def telling_words(self, group: int, limit: int = 5) -> tuple[str, ...]:
        """Words of the present context that go with this translation more than with the term's others."""
        context, mine = self._context, self._cell_group == group
        words, counts = self._cell_word[mine], self._vectors[mine]
        totals = np.bincount(self._cell_word, self._vectors)[words]
        lead = counts / self.counts[group] - (totals - counts) / max(self.counts.sum() - self.counts[group], 1)
        stems = self._stems[words]
        strengths = lead * (context.sentence.weights.unit().at(stems) + context.document.weights.unit().at(stems) / 4)
        best = [int(stems[n]) for n in np.argsort(-strengths)[:limit] if strengths[n] > max(strengths.max() / 10, 0)]
        return tuple(context.sentence.spellings.get(stem) or context.document.spellings[stem] for stem in best)


def company(reader: Reader, context: Context, stems: Array) -> dict[str, Array]:
    """How like the present sentence are the sources of the units whose translation has each stem, for whatever word.

    A term may have been translated by Waffe only twice, while hundreds of other units show what goes with Waffe.
    """
    words, sizes, groups = [], [], []
    for shard, handicaps in reader.view.shards:
        rows, holding = some_holders(shard.words(1 - reader.side).postings, stems, handicaps, _COMPANY)
        text = shard.words(reader.side).stems
        words.append(gather(text, rows))
        sizes.append(lengths(text, rows))
        groups.append(holding)
    found, size, group = map(np.concatenate, (words, sizes, groups))
    owners, present = np.repeat(np.arange(len(size)), size), context.sentence.weights
    shared = Vector(present.stems, present.unit().values * reader.idf(present.stems)).at(found)
    overlaps = np.bincount(group, np.bincount(owners, shared, len(size)) / np.sqrt(size + 1) / 5, len(stems))
    centres = centres_of(reader.vectors.texts(found, owners, len(size)), group, len(stems))
    # A word met once would otherwise get full marks for that one sentence's being like this one.
    units = np.bincount(group, minlength=len(stems))
    trust = units / (units + 3)
    return {"company": trust * np.sqrt(overlaps / (units + 2)), "kinship": trust * (centres @ context.close)}


def weighed(features: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    total: Array = np.sum([weights[name] * values for name, values in features.items()], axis=0)
    return total
