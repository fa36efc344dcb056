"""Reads TBX 2 and 3, with categories as attributes or as tags, and TBX-Min. Every language is kept."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lxml import etree

from workbench.errors import file_error
from workbench.formats.entries import composed, listed
from workbench.formats.files import decode, read_bytes
from workbench.formats.headings import status_of
from workbench.formats.tbx_writing import CATEGORIES, WRITER
from workbench.formats.xmlfiles import (
    LANG,
    SAFELY,
    USES_ENTITY,
    Element,
    local_name,
    without_declaration,
    without_place,
)
from workbench.model import CONCEPT_TEXTS, MAX_UNIT, TERM_TEXTS, Concept, Progress, Report, Term, TermStatus
from workbench.text.folding import clean
from workbench.text.languages import Pair, is_language_code, language

Facts = list[tuple[str, str]]
_ENTRIES = ("termEntry", "conceptEntry", "entry")
_SECTIONS = ("langSet", "langSec", "langGroup")
_TERMS = ("tig", "ntig", "termSec", "termGroup")
_NAMES = {category.lower(): name for name, category in CATEGORIES.items()}
_NAMES |= dict.fromkeys(["administrativestatus", "usagestatus", "termstatus", "normativeauthorization"], "status")
_NAMES |= {"notevalue": "note", "customer": "customerSubset"}
_ORDAINED = ("standardized", "regulated", "legal")
_TAGGED = re.compile(r"\[([^\]]+)\] (.*)", re.DOTALL)
_INDENT = re.compile(r"\s*\n[ \t]+")


def read_tbx(path: Path, pair: Pair, report: Report, progress: Progress) -> list[Concept]:
    text = clean(decode(path.name, read_bytes(path)))
    if not (root := re.search(r"<([\w.-]+:)?(martif|tbx|TBX)[\s/>]", text)):
        raise file_error(path, "this is not a TBX file: it has no <tbx> or <martif> element.", 1)
    reader = _Reader(WRITER in text[root.start() : root.start() + 500])
    stream = io.BytesIO(data := composed(without_declaration(text)).encode())
    tags, concepts = [f"{{*}}{name}" for name in _ENTRIES], []
    parser = etree.iterparse(stream, tag=tags, remove_comments=True, remove_pis=True, **SAFELY)
    with suppress(etree.XMLSyntaxError):  # the log has it, and also an undefined entity, at which lxml stops quietly
        for n, (_, entry) in enumerate(parser):
            if not n % 1000:
                progress(f"Reading {path.name}", stream.tell() / len(data))
            if next(entry.iter(etree.Entity), None) is not None:
                report.reasons[USES_ENTITY] += 1
            elif not (concept := reader.concept(entry)).terms:
                report.reasons["no term"] += 1
            elif any(len(term.text) > MAX_UNIT for term in concept.terms):
                report.reasons[f"longer than {MAX_UNIT:,} characters"] += 1
            else:
                concepts.append(concept)
            entry.clear()
    for error in parser.error_log.filter_from_errors():
        if error.level_name == "FATAL" or parser.root is None:
            raise file_error(path, f"this is not well-formed XML ({without_place(error.message)}).", error.line)
    return _in_languages(concepts, pair, report)


def _in_languages(concepts: list[Concept], pair: Pair, report: Report) -> list[Concept]:
    """The nearest of the file's languages become the workspace's two. Another region stands in; another script not."""
    codes = list(dict.fromkeys(term.language for concept in concepts for term in concept.terms))
    best, renamed, lacking = pair.choose(codes), [], 0
    for concept in concepts:
        own = list(dict.fromkeys(term.language for term in concept.terms))
        tags = {
            own[n]: pair[side].tag
            for side, (n, first) in enumerate(zip(pair.choose(own), best, strict=True))
            if n is not None and first is not None and language(own[n]).script == language(codes[first]).script
        }
        lacking += len(tags) < 2
        terms = tuple(term._replace(language=tags.get(term.language, term.language)) for term in concept.terms)
        renamed.append(concept if terms == concept.terms else replace(concept, terms=terms))
    if lacking:
        report.notices.append(f"Concepts that lack {pair.source.tag} or {pair.target.tag}, and are kept: {lacking:,}.")
    if others := [code for n, code in enumerate(codes) if n not in best]:
        report.notices.append(f"Its terms in {listed(others)} are kept too.")
    if not concepts and not report.skipped:
        report.notices.append("It holds no entries.")
    return renamed


class _Reader:
    def __init__(self, ours: bool) -> None:
        self._ours = ours
        """Our own files are not wrapped, and carry in tagged notes what TBX-Basic has no place for."""

    def concept(self, entry: Element) -> Concept:
        terms: dict[tuple[str, str], tuple[Facts, TermStatus | None]] = {}
        for section in (child for child in entry if local_name(child) in _SECTIONS):
            code = (section.get(LANG) or section.get("lang") or "und").strip()
            code, shared = language(code).tag if is_language_code(code) else code, list(self._facts(section))
            for group in (child for child in section if local_name(child) in _TERMS):
                facts = list(self._facts(group))
                for text in [value for name, value in facts if name == "term"]:
                    known, status = terms.get((code, text), ([], None))
                    statuses = [(fact, _status(fact[1])) for fact in facts if fact[0] == "status"]
                    understood = {fact: found for fact, found in statuses if found}
                    stated = [each for each in TermStatus if each == status or each in understood.values()]
                    rest = [fact for fact in facts if fact[0] != "term" and fact not in understood]
                    terms[code, text] = [*known, *shared, *rest], stated[-1] if stated else None
                    shared = []
        # Where a file says nothing, a language's first term is its preferred one.
        led = {code for (code, _), (_, status) in terms.items() if status == TermStatus.PREFERRED}
        made, codes = [], {code: n for n, code in enumerate(dict.fromkeys(code for code, _ in terms))}
        for (code, text), (facts, status) in sorted(terms.items(), key=lambda item: codes[item[0][0]]):
            if not status:
                status = TermStatus.ADMITTED if code in led else TermStatus.PREFERRED
                led.add(code)
            made.append(Term(code, text, status, **_fields(facts, TERM_TEXTS)))
        return Concept(tuple(made), **_fields(list(self._facts(entry)), CONCEPT_TEXTS))

    def _text(self, element: Element) -> str:
        text = ("".join(element.itertext()) if len(element) else element.text or "").strip()
        return text if self._ours or "\n" not in text else _INDENT.sub(" ", text)

    def _facts(self, parent: Element) -> Iterator[tuple[str, str]]:
        """What is said at this level, however it is grouped."""
        for child in parent:
            tag = local_name(child)
            if tag in _SECTIONS or tag in _TERMS:
                continue
            if tag == "transacGrp":
                parts = {local_name(part): self._text(part) for part in child}
                kind = parts.pop("transac", "") or parts.pop("transactionType", "") or "transaction"
                said = " ".join(filter(None, [parts.pop("date", ""), *parts.values()]))
                yield from [("origination" if kind == "creation" else kind, said)] * bool(said)
            elif tag in ("descripGrp", "adminGrp", "termNoteGrp"):
                facts = list(self._facts(child))
                yield from facts[:1]
                yield from ((f"{facts[0][0]} {name}", value) for name, value in facts[1:])
            elif tag.endswith(("Grp", "List")) or (tag == "note" and child.find("{*}noteValue") is not None):
                yield from self._facts(child)
            else:
                name, text, address = child.get("type") or tag, self._text(child), child.get("target", "")
                if "://" in address and address != text:
                    text = f"{address} {text}".strip()
                if self._ours and tag == "note" and (tagged := _TAGGED.fullmatch(text)):
                    yield tagged[1], tagged[2]
                elif text:
                    yield tag if tag == "term" else _NAMES.get(name.lower(), name), text


def _status(word: str) -> TermStatus | None:
    return TermStatus.PREFERRED if word.startswith(_ORDAINED) else status_of(word)


def _fields(facts: Facts, known: tuple[str, ...]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    details = []
    for name, value in dict.fromkeys(facts):
        if name in known:
            fields[name] = f"{fields[name]}; {value}" if name in fields else value
        else:
            details.append((name, value))
    return fields | {"details": tuple(sorted(details))}
