"""What the editor and its panes look up."""

from typing import NamedTuple

from workbench.candidates.model import Candidate
from workbench.checks.findings import Finding
from workbench.content import Content, Span
from workbench.documents import direction
from workbench.documents.checking import Checker
from workbench.documents.resolving import Mention, Resolver
from workbench.glossary.glossary import TermHit
from workbench.memory.matches import Edit, Match, differences
from workbench.model import Progress, Status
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


def marks(ws: Workspace, progress: Progress, name: str, numbers: list[int], check: bool) -> dict[int, Marks]:
    editor = ws.documents.open(name)
    resolver, checker, found = Resolver(editor), Checker(editor), {}
    for segment in (s for number in numbers for s in editor.between(number, number)):
        source, number = segment.source.text, segment.number
        checked = segment.status.finished or (check and segment.status is Status.DRAFT)
        mentions, terms = resolver.mentions(number), ws.glossary.find(source)
        findings = checker.segment(number) if checked else []
        found[segment.id] = Marks(number, source, segment.target.text, mentions, terms, findings, checked)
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
