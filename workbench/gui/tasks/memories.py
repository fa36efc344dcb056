"""Browsing and exporting the memories."""

from pathlib import Path
from typing import NamedTuple

from workbench.model import Progress, StoredUnit
from workbench.workspace import Workspace


class UnitRow(NamedTuple):
    id: int
    source: str
    target: str
    details: str
    fit: float | None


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


def export(ws: Workspace, progress: Progress, path: Path, name: str | None) -> int:
    return ws.memory.export(path, name)
