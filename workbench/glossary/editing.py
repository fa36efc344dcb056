"""Edits to one concept, checked but not yet saved."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from workbench.errors import WorkbenchError
from workbench.model import CONCEPT_TEXTS, MAX_UNIT, TERM_TEXTS, Concept, Term, TermStatus
from workbench.text.folding import clean, has_han
from workbench.text.languages import Pair, language
from workbench.text.pinyin import written

EDITABLE = tuple(dict.fromkeys(["status", *CONCEPT_TEXTS, *TERM_TEXTS]))
"""What `Glossary.edit` sets. A name that concepts and terms both have means the concept's."""


def status_named(status: str) -> TermStatus:
    try:
        return TermStatus(status)
    except ValueError:
        raise WorkbenchError(f"“{status}” is not a status. Use {', '.join(TermStatus)}.") from None


def _tidy(record: Concept | Term, names: Iterable[str]) -> dict[str, Any]:
    return {name: clean(getattr(record, name)).strip() for name in names}


def checked(concept: Concept) -> Concept:
    """Tidied, or refused."""
    terms = [t._replace(status=status_named(t.status), **_tidy(t, ("text", *TERM_TEXTS))) for t in concept.terms]
    if not terms or not all(term.text for term in terms):
        raise WorkbenchError("A glossary entry needs both a term and its translation.")
    if any(len(term.text) > MAX_UNIT for term in terms):
        raise WorkbenchError(f"A term may have at most {MAX_UNIT:,} characters.")
    terms = [term._replace(language=language(term.language).tag) for term in terms]
    seen = set()
    for term in terms:
        if term[:2] in seen:
            raise WorkbenchError(f"The concept already has “{term.text}”.")
        seen.add(term[:2])
    return replace(concept, terms=tuple(terms), **_tidy(concept, CONCEPT_TEXTS))


def with_values(
    concept: Concept, pair: Pair, chosen: Collection[tuple[str, str]], values: Mapping[str, Any]
) -> Concept:
    """Of the chosen terms, the status goes to the translation, the context to the source and pinyin to the Chinese."""
    of_terms = {name: value for name, value in values.items() if name not in CONCEPT_TEXTS}

    def edited(term: Term) -> Term:
        sides = {"status": [pair.target.tag], "pinyin": [pair[n].tag for n in (0, 1) if pair[n].code == "zh"]}
        sides["context"] = [pair.source.tag]
        own = {name: value for name, value in of_terms.items() if term.language in sides.get(name, [term.language])}
        return term._replace(**own) if term[:2] in chosen else term

    of_concept = {name: value for name, value in values.items() if name in CONCEPT_TEXTS}
    return checked(replace(concept, terms=tuple(map(edited, concept.terms)), **of_concept))


def with_pinyin(concept: Concept) -> Concept:
    def read(term: Term) -> Term:
        lacks = not term.pinyin and language(term.language).code == "zh" and has_han(term.text)
        return term._replace(pinyin=written(term.text)) if lacks else term

    return replace(concept, terms=tuple(map(read, concept.terms)))


def without(concept: Concept, pair: Pair, rows: Collection[tuple[str, str]], term: str = "") -> Concept | None:
    """A row goes only with one of its terms: `term`, or one that has no other rows, or else the translation.

    A concept goes with its last pair.
    """
    sources, targets = ([each.text for each in concept.in_language(pair[n].tag)] or [""] for n in (0, 1))
    left = [text for text in sources if not all((text, other) in rows for other in targets)]
    right = [text for text in targets if not all((other, text) in rows for other in sources)]
    for source, target in rows:
        if source in left and target in right:
            if term == source or len(right) == 1:
                left.remove(source)
            else:
                right.remove(target)
    gone = {(pair.source.tag, text) for text in sources if text not in left}
    gone |= {(pair.target.tag, text) for text in targets if text not in right}
    return replace(concept, terms=tuple(t for t in concept.terms if t[:2] not in gone)) if left and right else None
