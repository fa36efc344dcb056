"""What is told of a text's subject."""

from typing import NamedTuple

from workbench.model import OntologyConcept

AUTOMATIC, NONE = "", "none"
"""In place of a field: the one that the text shows, and no field at all."""
BUILT_IN = "City publicity"
STEPS = {"statistical": "Words only"} | {
    title.lower(): title for title in ("Keyword", "Taxonomy", "Ontology", "Combined")
}
"""The vectors to cluster by, with their titles. The last is the first and the fourth, side by side."""


class OntologyEntry(NamedTuple):
    name: str
    kind: str
    """built-in, SKOS, OWL or outline."""
    size: int
    """Its concepts."""
    in_use: bool


class Theme(NamedTuple):
    """A concept, or a field with all that is under it, as a text shows it."""

    id: str
    label: str
    translation: str
    """Its label in the target language, if it has one."""
    weight: float
    words: tuple[str, ...] = ()
    """Those of the text that point to it, heaviest first."""

    @classmethod
    def of(cls, concept: OntologyConcept, source: str, target: str, weight: float) -> "Theme":
        return cls(concept.id, concept.name(source, ""), concept.label(target), weight)


class Subject(NamedTuple):
    ontology: str
    fields: list[Theme]
    """The text's own, heaviest first: none if it shows too little, and up to three if it is mixed."""
    shares: list[Theme]
    """Every field that has any weight."""
    concepts: list[Theme]
    """The leading ones."""
    coverage: float
    """Labels found, for each content word."""
    notice: str = ""
    """Why no field is named, or how much was read."""
    vectors: dict[str, dict[str, float]] | None = None
    """If asked for, by step: the weight of each term, or of each concept by its id."""
