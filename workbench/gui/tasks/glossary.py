"""Listing, changing and exporting the glossary."""

from pathlib import Path
from typing import NamedTuple

from workbench.glossary.glossary import TermPair
from workbench.model import Progress
from workbench.workspace import Workspace


class Query(NamedTuple):
    text: str = ""
    status: str = ""
    field: str = ""


class Line(NamedTuple):
    pair: TermPair
    field: str


class Listing(NamedTuple):
    lines: list[Line]
    found: int
    size: int
    """Both in concepts."""
    fields: list[str]


def _lines(ws: Workspace, ids: list[int], status: str) -> list[Line]:
    pairs = ((pair, concept) for concept in ws.glossary.concepts(ids) for pair in ws.glossary.pairs_in(concept))
    return [Line(pair, concept.field) for pair, concept in pairs if status in ("", pair.status)]


def listing(ws: Workspace, progress: Progress, query: Query, start: int, end: int) -> Listing:
    ids = ws.glossary.search(*query)
    return Listing(_lines(ws, ids[start:end], query.status), len(ids), ws.glossary.size(), ws.glossary.fields())


def _pairs(ws: Workspace, chosen: list[TermPair] | Query) -> list[TermPair]:
    if isinstance(chosen, Query):
        return [line.pair for line in _lines(ws, ws.glossary.search(*chosen), chosen.status)]
    return chosen


def edit(ws: Workspace, progress: Progress, chosen: list[TermPair] | Query, values: dict[str, str]) -> int:
    return ws.glossary.edit(_pairs(ws, chosen), **values)


def merge(ws: Workspace, progress: Progress, ids: list[int]) -> str:
    """Returns the terms of the concept that results."""
    ws.glossary.merge(ids)
    return ", ".join(term.text for term in ws.glossary.concepts(ids)[0].terms)


def remove(ws: Workspace, progress: Progress, chosen: list[TermPair] | Query) -> None:
    ws.glossary.remove(_pairs(ws, chosen))


def export(ws: Workspace, progress: Progress, path: Path, statuses: list[str], fields: list[str]) -> int:
    return ws.glossary.export(path, statuses, fields)
