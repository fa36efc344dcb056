"""What the window asks of its worker processes. Nothing here may import Qt."""

import inspect
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from workbench.candidates.model import Candidate
from workbench.checks.context import EMPTY
from workbench.checks.findings import Finding
from workbench.content import Content, Span
from workbench.documents import direction
from workbench.documents.checking import Checker
from workbench.documents.documents import Exported
from workbench.documents.resolving import Mention, Resolver
from workbench.errors import Unfinished
from workbench.glossary.glossary import TermHit
from workbench.memory.matches import Edit, Match, differences
from workbench.model import Progress, Status, StoredUnit
from workbench.text.counting import count
from workbench.workspace import Workspace


class Marks(NamedTuple):
    """What is shown on and under one segment."""

    number: int
    source: str
    target: str
    mentions: list[Mention]
    terms: list[TermHit]
    findings: list[Finding]
    checked: bool


class UnitRow(NamedTuple):
    id: int
    source: str
    target: str
    details: str
    fit: float | None


def call(ws: Workspace, progress: Progress, method: str, *arguments: object) -> Any:
    """Any method of the API, such as "memory.import_file"."""
    function = attrgetter(method)(ws)
    return function(
        *arguments, **({"progress": progress} if "progress" in inspect.signature(function).parameters else {})
    )


def learn(ws: Workspace, progress: Progress) -> bool:
    return ws.learn(progress)


def marks(ws: Workspace, progress: Progress, name: str, numbers: list[int], check: bool) -> dict[int, Marks]:
    editor = ws.documents.open(name)
    resolver, checker, found = Resolver(editor), Checker(editor), {}
    for segment in (s for number in numbers for s in editor.between(number, number)):
        source, number = segment.source.text, segment.number
        checked = segment.status.finished or (check and segment.status is Status.DRAFT)
        help = resolver.mentions(number), ws.glossary.find(source), checker.segment(number) if checked else []
        found[segment.id] = Marks(number, source, segment.target.text, *help, checked)
    return found


def stops(ws: Workspace, progress: Progress, text: str) -> dict[Span, bool]:
    return direction.stops(ws, text)


def matches(
    ws: Workspace, progress: Progress, source: Content, context: str, minimum: int
) -> list[tuple[Match, list[Edit]]]:
    return [(m, differences(m.source.text, source.text)) for m in ws.memory.lookup(source, minimum, 5, context)]


def candidates(
    ws: Workspace,
    progress: Progress,
    document: str,
    term: str,
    sentence: str,
    start: int | None,
    rank: str,
    name: str = "",
) -> list[Candidate]:
    return ws.candidates.find(term, sentence, document, rank, 9, start=start, examples=3, field=ws.fields.chosen(name))


def glance(
    ws: Workspace, progress: Progress, document: str, text: str, offset: int, name: str
) -> tuple[str, list[Candidate]]:
    """The word at an offset, and its best few candidates."""
    for start, end in direction.stops(ws, text):
        if start <= offset < end:
            word = text[start:end]
            found = ws.candidates.find(word, text, document, limit=4, start=start, field=ws.fields.chosen(name))
            listed = [Candidate(r.text, "catalogue") for r in ws.vacancies.renderings(word)[:2] if r.text]
            return word, found if found and found[0].origin in ("glossary", "corpus") else [*listed, *found][:4]
    return "", []


def completions(
    ws: Workspace, progress: Progress, source: str, document: str, word: Span | None, name: str
) -> list[str]:
    return direction.completions(ws, source, document, word, ws.fields.chosen(name))


def misspellings(ws: Workspace, progress: Progress, target: str, known: str) -> tuple[str, list[Span]]:
    return target, ws.spelling.unknown(target, known)


def pretranslate(ws: Workspace, progress: Progress, name: str) -> int:
    return len(ws.documents.open(name).pretranslate(progress=progress).segments)


def check(ws: Workspace, progress: Progress, name: str) -> dict[int, list[Finding]]:
    """Less the untranslated segments, which the grid shows plainly enough."""
    found = Checker(ws.documents.open(name)).document(progress)
    return {number: findings for number, findings in found.items() if findings[0].rule != EMPTY.id}


def vacancy_report(ws: Workspace, progress: Progress, path: Path, name: str) -> int:
    return Resolver(ws.documents.open(name)).report(path)


def size(ws: Workspace, progress: Progress, name: str) -> int:
    return count(ws.documents.open(name).source_text(), ws.pair.source).billed


def export(ws: Workspace, progress: Progress, name: str, path: Path, force: bool) -> Exported | Unfinished:
    try:
        return ws.documents.export(name, path, force, progress)
    except Unfinished as error:
        return error


def export_glossary(ws: Workspace, progress: Progress, path: Path, statuses: list[str], fields: list[str]) -> int:
    return ws.glossary.export(path, statuses, fields)


def export_memory(ws: Workspace, progress: Progress, path: Path, name: str | None) -> int:
    return ws.memory.export(path, name)


def _unit_row(stored: StoredUnit, fit: float | None) -> UnitRow:
    details = "; ".join(f"{name}: {value}" for name, value in stored.unit.details)
    return UnitRow(stored.id, stored.unit.source, stored.unit.target, details, fit)


def units(ws: Workspace, progress: Progress, memory: str, text: str, after: int) -> list[UnitRow]:
    found = (
        ws.memory.get(hit.unit for hit in ws.memory.search(text, limit=200, memory=memory))
        if text
        else ws.memory.units(memory, after, 200)
    )
    fits = ws.memory.fit(stored.id for stored in found)
    return [_unit_row(stored, fits.get(stored.id)) for stored in found]


def doubtful_units(ws: Workspace, progress: Progress, memory: str) -> list[UnitRow]:
    return [_unit_row(*each) for each in ws.memory.doubtful(memory, progress=progress)]
