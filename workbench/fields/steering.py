"""How a text's field bears on the translations of its words."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.fields.model import Theme
from workbench.fields.semantic import Space
from workbench.fields.subjects import subject_of
from workbench.model import OntologyConcept
from workbench.text.languages import Language, Pair

_IN_FIELD, _SAME_CONCEPT = 0.6, 0.9
"""What is added to the log of a translation's odds. docs/fields.md says how they were chosen."""


class Lean(NamedTuple):
    points: float = 0.0
    field: str = ""
    """The one that gave them."""


class Steering:
    """It raises the wordings of the field, and so lowers the rest."""

    def __init__(self, space: Space, pair: Pair, fields: list[Theme]) -> None:
        self._space, self._pair, self.fields = space, pair, fields
        self._names = {space.places[field.id]: field.translation or field.label for field in fields}

    def _concepts(self, language: Language, words: Sequence[str]) -> list[int]:
        labels = self._space.labels(language)
        return [] if (label := labels.get(words)) is None else labels.concepts.row(label).tolist()

    def leans(self, term: str, translations: Sequence[Sequence[str]]) -> list[Lean]:
        """For each translation, given as its folded words."""
        meant = self._concepts(self._pair.source, self._pair.source.words(term))
        leans = (
            (
                Lean(_IN_FIELD + _SAME_CONCEPT * (concept in meant), self._names[field])
                for concept in self._concepts(self._pair.target, words)
                for field in self._space.fields.row(concept).tolist()
                if field in self._names
            )
            for words in translations
        )
        return [max(each, default=Lean()) for each in leans]


def steering(space: Space, pair: Pair, text: str, chosen: OntologyConcept | None) -> Steering | None:
    if chosen:
        return Steering(space, pair, [Theme.of(chosen, pair.source.tag, pair.target.tag, 1.0)])
    fields = subject_of(text.split("\n"), space, pair, 0).fields if space.labels(pair.source) else []
    return Steering(space, pair, fields) if fields else None
