"""Concepts as rows of named cells, which is how tables and TMX units both hold them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from workbench.formats.headings import status_of
from workbench.model import CONCEPT_TEXTS, TERM_TEXTS, Concept, Term, TermStatus
from workbench.text.folding import has_han
from workbench.text.languages import Pair

Role = tuple[str, str]
"""What a cell holds, and the language of the term that it is about: ("text", "en"), ("context", "en"), ("field", "").
Any other name is that of a detail."""
Cells = dict[Role, str]

NUMBER = ("concept", "")
"""Rows with the same number are one concept."""
LISTS = {"synonyms": TermStatus.ADMITTED, "forbidden terms": TermStatus.FORBIDDEN}
"""Cells that list further terms of the row's concept."""
NAMES = tuple(dict.fromkeys(["text", "status", *CONCEPT_TEXTS, *TERM_TEXTS, "details", NUMBER[0]]))
"""In the order of an export's columns."""


class Entry(NamedTuple):
    concept: Concept
    whole: bool = False
    """Whether the file says that these terms, and no others, are one concept."""
    size: int = 1
    """How many of the file's rows, units or entries it was."""
    stated: bool = True
    """Whether the file gives a status, rather than leaving it to be assumed."""


def header_of(role: Role) -> str:
    """A column headed "source" would be taken for the source language."""
    name, code = role
    name = "reference" if name == "source" else name.replace("_", " ")
    return code if name == "text" else f"{name} [{code}]" if code else name


_HEADED = {header_of((name, "")): name for name in NAMES[1:]}


def role_of(header: str) -> Role:
    """Of any header but a language's own."""
    found = re.fullmatch(r"(.*) \[([\w-]+)\]", header)
    name, code = (found[1], found[2]) if found else (header, "")
    return _HEADED.get(name.lower(), name), code


def rows_of(concept: Concept, pair: Pair) -> Iterator[Cells]:
    """One for each pair. Terms in other languages stand beside them in turn, with rows repeated if they need more."""
    by_language: dict[str, list[Term]] = defaultdict(list)
    for term in concept.terms:
        by_language[term.language].append(term)
    sides = [terms for side in (0, 1) if (terms := by_language.pop(pair[side].tag, None))]
    pairs, own = list(product(*sides)), _cells(concept, CONCEPT_TEXTS, "")
    for n in range(max([len(pairs), *map(len, by_language.values())])):
        row = dict(own)
        for term in (*pairs[n % len(pairs)], *(terms[n] for terms in by_language.values() if n < len(terms))):
            row |= _cells(term, ("text", *TERM_TEXTS), term.language)
            if term.status != TermStatus.PREFERRED or term.language == pair.target.tag:
                row["status", term.language] = term.status.value
        yield row


def _cells(record: Concept | Term, names: Iterable[str], code: str) -> Cells:
    cells = {(name, code): value for name in names if (value := getattr(record, name))}
    if record.details:
        cells["details", code] = json.dumps(record.details, ensure_ascii=False)
    return cells


def concept_of(cells: Mapping[Role, str], pair: Pair) -> Concept:
    """With its source term first. A status that is not known is admitted, and is kept in the note."""
    by_language: dict[str, dict[str, str]] = {"": {}, pair.source.tag: {}, pair.target.tag: {}}
    for (name, code), value in cells.items():
        by_language.setdefault(code, {})[name] = value
    own, terms = by_language.pop(""), []
    own.pop(NUMBER[0], None)
    for code, named in by_language.items():
        if text := named.pop("text", ""):
            status = status_of(word) if (word := named.pop("status", "")) else TermStatus.PREFERRED
            if not status:
                own["note"] = "; ".join(filter(None, [own.get("note"), f"status: {word}"]))
            terms.append(Term(code, text, status or TermStatus.ADMITTED, **_fields(named, TERM_TEXTS)))
    named_terms = {term[:2]: term for term in terms}
    for name, status in LISTS.items():
        for text in filter(None, map(str.strip, re.split(r"[;；|、，\n]|, | / ", own.pop(name, "")))):
            # Its script tells its language, where the two languages differ in that.
            code = next((pair[n].tag for n in (1, 0) if pair[n].spaced != bool(has_han(text))), pair.target.tag)
            if any(map(str.isalnum, text)):
                named_terms.setdefault((code, text), Term(code, text, status))
    return Concept(tuple(named_terms.values()), **_fields(own, CONCEPT_TEXTS))


def _fields(named: dict[str, str], known: tuple[str, ...]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: value for name, value in named.items() if name in known}
    if len(fields) < len(named):
        fields["details"] = tuple(pair for item in named.items() if item[0] not in known for pair in _details(*item))
    return fields


def _details(name: str, value: str) -> list[tuple[str, str]]:
    with suppress(ValueError, TypeError, RecursionError):
        if name == "details" and value.startswith("[["):
            return [(str(key), str(text)) for key, text in json.loads(value)]
    return [(name, value)]


def entries_of(rows: Iterable[Cells], pair: Pair) -> list[Entry]:
    entries: list[Entry] = []
    # The place of the first entry with each number, and of the first with each number, language and term.
    numbered: dict[str, int] = {}
    holding: dict[tuple[str, str, str], int] = {}
    for cells in rows:
        concept, number = concept_of(cells, pair), cells.get(NUMBER, "")
        names = [(number, term.language, term.text) for term in concept.terms]
        if concept.in_language(pair.source.tag) and concept.in_language(pair.target.tag):
            # Two exports that were pasted into one sheet use the same numbers for different concepts.
            place = min((holding[name] for name in names if name in holding), default=None)
        else:
            place = numbered.get(number)
        if number:
            numbered.setdefault(number, len(entries))
            holding |= dict.fromkeys(names, len(entries) if place is None else place)
        if place is None:
            entries.append(Entry(concept, bool(number), stated=("status", pair.target.tag) in cells))
        else:
            entries[place] = Entry(entries[place].concept.absorbing(concept, both=True), True, entries[place].size + 1)
    order = {pair.source.tag: 0, pair.target.tag: 1}
    for n, (concept, _, size, _) in enumerate(entries):
        if size > 1:
            codes = list(dict.fromkeys([*order, *(term.language for term in concept.terms)]))
            terms = tuple(term for code in codes for term in concept.in_language(code))
            entries[n] = Entry(replace(concept, terms=terms), True, size)
    return entries
