"""The glossary's concepts, an ontology's, and annotations of cultural vacancies."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple


class TermStatus(StrEnum):
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    FORBIDDEN = "forbidden"


TERM_TEXTS = ("note", "context", "source", "part_of_speech", "pinyin", "definition")
CONCEPT_TEXTS = ("note", "definition", "field", "source", "vacancy", "origin")
"""The fields that hold free text."""


class Term(NamedTuple):
    language: str
    """The workspace's own code for either of its two languages; otherwise the file's."""
    text: str
    status: TermStatus = TermStatus.PREFERRED
    note: str = ""
    """On this term alone, such as why it is forbidden."""
    context: str = ""
    """A sentence in which it is used."""
    source: str = ""
    """Where it was found."""
    part_of_speech: str = ""
    pinyin: str = ""
    definition: str = ""
    """In the term's own language, where a file gives one for each."""
    details: tuple[tuple[str, str], ...] = ()
    """Whatever else a file said of it, by name."""


@dataclass(frozen=True, slots=True)
class Concept:
    terms: tuple[Term, ...]
    note: str = ""
    id: int = 0
    definition: str = ""
    field: str = ""
    """Its subject, such as tourism."""
    source: str = ""
    vacancy: str = ""
    """What the other culture lacks, and how the translation makes up for it."""
    origin: str = ""
    """Who or what added it."""
    details: tuple[tuple[str, str], ...] = ()

    def in_language(self, language: str) -> list[Term]:
        return [term for term in self.terms if term.language == language]

    def absorbing(self, other: "Concept", both: bool = False) -> "Concept":
        """With the terms and the facts that it lacked. With `both`, texts that differ are joined and a ban holds."""

        def filled(ours: Concept | Term, theirs: Concept | Term, names: tuple[str, ...]) -> dict[str, Any]:
            fields: dict[str, Any] = {"details": tuple(dict.fromkeys(ours.details + theirs.details))}
            for name in names:
                old, new = getattr(ours, name), getattr(theirs, name)
                differs = both and old and new and f"; {new}; " not in f"; {old}; "
                fields[name] = f"{old}; {new}" if differs else old or new
            return fields

        terms = {term[:2]: term for term in self.terms}
        for term in other.terms:
            if (kept := terms.setdefault(term[:2], term)) != term:
                status = term.status if both and term.status == TermStatus.FORBIDDEN else kept.status
                terms[term[:2]] = kept._replace(status=status, **filled(kept, term, TERM_TEXTS))
        return replace(self, terms=tuple(terms.values()), **filled(self, other, CONCEPT_TEXTS))


class OntologyConcept(NamedTuple):
    """Its texts go by language code as the file spells it, which is empty where the file gives none."""

    id: str
    """Its IRI."""
    labels: dict[str, str]
    """The preferred ones."""
    other_labels: dict[str, list[str]]
    keywords: dict[str, list[str]]
    """Words that point to it without naming it: the hidden labels of SKOS."""
    parents: tuple[str, ...] = ()
    children: tuple[str, ...] = ()
    related: tuple[str, ...] = ()

    def label(self, language: str) -> str:
        """Its preferred label in that language or a variety of it; empty if it has none."""
        code = language.lower().partition("-")[0]
        near = (text for own, text in self.labels.items() if own.lower().partition("-")[0] == code)
        return self.labels.get(language) or next(near, "")

    def name(self, *languages: str) -> str:
        """Its label in the first of these that it has, or else in any."""
        return next(filter(None, (*map(self.label, languages), *self.labels.values())), self.id)


class Annotation(NamedTuple):
    """What the translator decided about a cultural vacancy."""

    item: str
    domain: str
    gap: str
    strategy: str
    rendering: str
    note: str = ""
    id: int = 0
