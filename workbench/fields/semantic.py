"""Semantic vectors: texts as weighted concepts, by their keywords, then the taxonomy, then the other relations."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Ragged
from workbench.fields.labels import Labels
from workbench.fields.ontology import Ontology
from workbench.fields.sparse import Sparse
from workbench.fields.statistical import LEAST, everyday, tf_idf
from workbench.model import OntologyConcept, Progress, quietly
from workbench.text.languages import Language

_BROADER, _NARROWER, _RELATED = 0.5, 0.25, 0.25
"""How much of its weight a concept lends, in even shares, to its parents (and they to theirs), children and others."""
_BLOCK = 500


class Space:
    """An ontology with its concepts numbered."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.concepts = ontology, list(ontology.concepts.values())
        self.places = {id: place for place, id in enumerate(ontology.concepts)}
        self._labels: dict[str, Labels] = {}
        self.parents = self._links(lambda concept: concept.parents)
        self.children = self._links(lambda concept: concept.children)
        self.related = self._links(lambda concept: concept.related)

    def _links(self, others: Callable[[OntologyConcept], Iterable[str]]) -> Ragged:
        return Ragged.of([[self.places[id] for id in others(concept)] for concept in self.concepts])

    @cached_property
    def fields(self) -> Ragged:
        """Those that each concept falls in."""
        fields = {field.id for field in self.ontology.fields}
        return self._links(lambda concept: filter(fields.__contains__, self.ontology.ancestors(concept.id)))

    def labels(self, language: Language) -> Labels:
        if language.code not in self._labels:
            self._labels[language.code] = Labels(self.ontology, language)
        return self._labels[language.code]

    def taxonomy(self, keyword: Sparse) -> Sparse:
        parts, level = [keyword, keyword.times(_NARROWER).spread(self.children, LEAST)], keyword
        while len((level := level.times(_BROADER).spread(self.parents)).rows):
            parts.append(level.only(level.values >= LEAST))
        return Sparse.summed(parts).unit(1)

    def relations(self, taxonomy: Sparse) -> Sparse:
        return Sparse.summed([taxonomy, taxonomy.times(_RELATED).spread(self.related, LEAST)]).unit(1)


class Vectors(NamedTuple):
    """Each row sums to 1, or is empty."""

    keyword: Sparse
    taxonomy: Sparse
    ontology: Sparse


class Semantics:
    """Takes texts one at a time, and keeps the labels that each holds."""

    def __init__(self, space: Space, language: Language) -> None:
        self.space, self._language, self.labels = space, language, space.labels(language)
        self.spellings: dict[int, str] = {}
        """Of each label, as it was first met."""
        self.lengths: list[int] = []
        """Of each text, in content words."""
        self._frequencies = np.zeros(len(self.labels))
        self._texts: list[Sparse] = []

    def add(self, words: list[str]) -> None:
        counts: Counter[int] = Counter()
        for number, own in self.labels.find(words):
            counts[number] += 1
            if number not in self.spellings:
                self.spellings[number] = self.labels.written.get(number) or " ".join(own)
                self._frequencies[number] = everyday(self._language, own)
        self.lengths.append(sum(map(self._language.is_content, words)))
        rows = np.full(len(counts), len(self._texts), np.int32)
        self._texts.append(Sparse(rows, np.fromiter(counts, np.int32), np.fromiter(counts.values(), float)))

    @cached_property
    def counts(self) -> Sparse:
        """Of the labels. No text is added after this."""
        return Sparse.summed(self._texts)

    @cached_property
    def weights(self) -> Sparse:
        """Of the labels, as the statistical vector weighs a term."""
        return tf_idf(self.counts, len(self._texts), self._frequencies)

    def vectors(self, progress: Progress = quietly) -> Vectors:
        blocks = []
        for first in range(0, len(self._texts), _BLOCK):
            progress("Weighing the concepts", first / len(self._texts))
            block = self.weights.only(slice(*self.weights.rows.searchsorted([first, first + _BLOCK])))
            keyword = block.spread(self.labels.concepts).unit(1)
            blocks.append((keyword, taxonomy := self.space.taxonomy(keyword), self.space.relations(taxonomy)))
        return Vectors(*(Sparse(*map(np.concatenate, zip(*step, strict=True))) for step in zip(*blocks, strict=True)))
