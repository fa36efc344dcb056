"""Writes TBX-Basic in its TBX 2 form, which tools that know only one form read.

What it has no place for goes into a note such as "[pinyin] gǔzhèn".
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from workbench.errors import file_error
from workbench.formats.files import replacing
from workbench.formats.xmlfiles import attributes, escape
from workbench.model import CONCEPT_TEXTS, TERM_TEXTS, Concept, Term, TermStatus

WRITER = "<p>Exported by Lacuna Workbench</p>"
CATEGORIES = {name: name for name in ("note", "definition", "context", "source", "pinyin")}
CATEGORIES |= {"field": "subjectField", "part_of_speech": "partOfSpeech"}
_STATUSES = dict(zip(TermStatus, ("preferred", "admitted", "deprecated"), strict=True))
_PICKLISTS = {
    "partOfSpeech": ("noun", "verb", "adjective", "adverb", "properNoun", "other"),
    "grammaticalGender": ("masculine", "feminine", "neuter", "other"),
    "termType": ("fullForm", "acronym", "abbreviation", "shortForm", "variant", "phrase"),
}
_ANYWHERE = {"source": "admin", "externalCrossReference": "xref"}
_OF_CONCEPT = _ANYWHERE | {"definition": "descrip", "subjectField": "descrip", "xGraphic": "xref"}
_OF_TERM = _ANYWHERE | {"context": "descrip", "customerSubset": "admin", "projectSubset": "admin"}
_OF_TERM |= dict.fromkeys([*_PICKLISTS, "geographicalUsage", "termLocation"], "termNote")
_ADDRESS = re.compile(r"(https?://[\w.-]+(?:[/?](?:[\w./?=&:~+,;()-]|%[0-9A-F]{2})*)?(?:#[\w./:-]*)?)(?: (.*))?", re.A)


def write_tbx(path: Path, concepts: Sequence[Concept]) -> int:
    if not concepts:
        raise file_error(path, "there is nothing to export, and a TBX file must hold at least one concept.")
    with replacing(path) as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<martif type="TBX-Basic" xml:lang="en">\n<martifHeader><fileDesc><sourceDesc>{WRITER}</sourceDesc>'
            '</fileDesc>\n<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc></martifHeader>\n'
            "<text><body>\n".encode()
        )
        for number, concept in enumerate(concepts, 1):
            file.write(_entry(concept, number).encode())
        file.write(b"</body></text>\n</martif>\n")
    return len(concepts)


def _entry(concept: Concept, number: int) -> str:
    lines = [f'<termEntry id="c{number}">', *_facts(concept, CONCEPT_TEXTS, _OF_CONCEPT)]
    for code in dict.fromkeys(term.language for term in concept.terms):
        first, *others = concept.in_language(code)
        # TBX-Basic has a definition for each language, but none for a term.
        details = [detail for detail in first.details if detail[0] == "definition source" and first.definition][:1]
        shared = Term(code, "", definition=first.definition, details=tuple(details))
        first = first._replace(definition="", details=tuple(each for each in first.details if each not in details))
        lines += [f"<langSet{attributes({'xml:lang': code})}>", *_facts(shared, TERM_TEXTS, {"definition": "descrip"})]
        for term in (first, *others):
            status = _typed("termNote", "administrativeStatus", f"{_STATUSES[term.status]}Term-admn-sts")
            facts = "".join(_facts(term, TERM_TEXTS, _OF_TERM))
            lines.append(f"  <tig><term>{escape(term.text)}</term>{status}{facts}</tig>")
        lines.append("</langSet>")
    return "\n  ".join(lines) + "\n</termEntry>\n"


def _facts(record: Concept | Term, names: Sequence[str], allowed: dict[str, str]) -> list[str]:
    details, written = list(record.details), []
    for name in names:
        if value := getattr(record, name):
            element = _fact(name, value, allowed)
            if element.startswith("<descrip") and (
                cited := next((d for d in details if d[0] == f"{name} source"), None)
            ):
                details.remove(cited)
                element = f"<descripGrp>{element}{_typed('admin', 'source', cited[1])}</descripGrp>"
            written.append(element)
    written += [_fact(name, value, allowed) for name, value in details]
    return sorted(written, key=lambda element: not element.startswith("<termNote"))


def _fact(name: str, value: str, allowed: dict[str, str]) -> str:
    category = CATEGORIES.get(name, name)
    tag = allowed.get(category)
    if tag == "xref":
        if link := _ADDRESS.fullmatch(value):
            return _typed(tag, category, link[2] or link[1], target=link[1])
    elif tag and value in _PICKLISTS.get(category, [value]):
        return _typed(tag, category, value)
    elif name in ("origination", "modification"):
        day, _, who = value.partition(" ")
        with suppress(ValueError):
            if date.fromisoformat(day).isoformat() == day:
                by = _typed("transacNote", "responsibility", who) if who else ""
                return f"<transacGrp>{_typed('transac', 'transactionType', name)}{by}<date>{day}</date></transacGrp>"
    plain = name == "note" and not value.startswith("[")
    label = name.replace("[", "(").replace("]", ")")
    return f"<note>{escape(value if plain else f'[{label}] {value}')}</note>"


def _typed(tag: str, category: str, text: str, **others: str) -> str:
    return f"<{tag}{attributes({'type': category, **others})}>{escape(text)}</{tag}>"
