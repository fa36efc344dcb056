"""A text's field and leading concepts, read off its semantic vector."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, islice

from workbench.corpus.arrays import Array
from workbench.fields.model import Subject, Theme
from workbench.fields.semantic import Semantics, Space
from workbench.fields.sparse import Sparse
from workbench.fields.statistical import Statistics
from workbench.model import Progress, quietly
from workbench.text.folding import clean
from workbench.text.languages import Pair

_FEWEST_WORDS, _LEAST_DENSITY = 3, 0.04
"""A field is named only if so many different labels point to it, and they make up this share of the content words."""
_BESIDE, _MOST_FIELDS = 0.6, 3
"""Another field is named beside the first if it weighs so much of that."""
_WORDS_SHOWN = 8


def subject(semantics: Semantics, vectors: Sparse, pair: Pair, limit: int, rows: Array | None = None) -> Subject:
    """Of all the texts together, or of those marked in `rows`."""
    space, counts, weights = semantics.space, semantics.counts, semantics.weights
    length = sum(semantics.lengths if rows is None else compress(semantics.lengths, rows))
    if rows is not None:
        vectors, counts, weights = (each.only(rows[each.rows]) for each in (vectors, counts, weights))
    under: dict[int, dict[int, None]] = defaultdict(dict)
    for label, _ in weights.totals():
        for place in semantics.labels.concepts.row(label).tolist():
            for id in space.ontology.ancestors(space.concepts[place].id):
                under[space.places[id]][label] = None

    def themes(totals: list[tuple[int, float]], whole: float) -> list[Theme]:
        return [
            Theme.of(space.concepts[place], pair.source.tag, pair.target.tag, weight / whole)._replace(
                words=tuple(semantics.spellings[label] for label in islice(under[place], _WORDS_SHOWN))
            )
            for place, weight in totals
        ]

    by_field, times = vectors.spread(space.fields).totals(), dict(counts.totals())
    shares = themes(by_field, sum(weight for _, weight in by_field))
    fields = [
        share
        for share, (place, _) in zip(shares[:_MOST_FIELDS], by_field, strict=False)
        if share.weight >= _BESIDE * shares[0].weight
        and len(under[place]) >= _FEWEST_WORDS
        and sum(map(times.__getitem__, under[place])) >= _LEAST_DENSITY * length
    ]
    # The fields are shown apart, unless the ontology has nothing under them.
    broad = {space.places[field.id] for field in space.ontology.fields + space.ontology.tops if field.children}
    leading = [each for each in vectors.totals(limit + len(broad)) if each[0] not in broad][:limit]
    notice = (
        f"No field stands out. It takes {_FEWEST_WORDS} different words of one field, "
        f"making up {_LEAST_DENSITY:.0%} of the content words."
    )
    coverage = sum(times.values()) / max(length, 1)
    concepts = themes(leading, float(vectors.values.sum()))
    return Subject(space.ontology.name, fields, shares, concepts, coverage, "" if fields else notice)


def subject_of(
    paragraphs: Sequence[str], space: Space, pair: Pair, limit: int, whole: bool = False, progress: Progress = quietly
) -> Subject:
    """Of one text. With `whole` it brings its four vectors."""
    semantics, words = Semantics(space, pair.source), list[str]()
    for number, paragraph in enumerate(paragraphs):
        if number % 500 == 499:
            progress("Reading the texts", number / len(paragraphs))
        words += [*pair.source.words(clean(paragraph)), "."]
    semantics.add(words)
    vectors = semantics.vectors()
    found = subject(semantics, vectors.ontology, pair, limit)
    if not whole:
        return found
    statistics = Statistics(pair.source)
    statistics.add(words)
    steps = {"statistical": {statistics.term(n): weight for n, weight in statistics.vectors(progress).totals()}}
    steps |= {step: {space.concepts[n].id: weight for n, weight in v.totals()} for step, v in vectors._asdict().items()}
    return found._replace(vectors=steps)
