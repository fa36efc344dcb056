"""Work on a whole document."""

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.checks.context import EMPTY
from workbench.checks.findings import Finding
from workbench.documents.checking import Checker
from workbench.documents.exporting import Exported
from workbench.documents.resolving import Resolver
from workbench.errors import Unfinished
from workbench.model import Progress
from workbench.text.counting import count
from workbench.workspace import Workspace

if TYPE_CHECKING:
    from workbench.documents.reviewing import Change, Returned


def size(ws: Workspace, progress: Progress, name: str) -> int:
    return count(ws.documents.open(name).source_text(), ws.pair.source).billed


def pretranslate(ws: Workspace, progress: Progress, name: str) -> int:
    return len(ws.documents.open(name).pretranslate(progress=progress).segments)


def check(ws: Workspace, progress: Progress, name: str) -> dict[int, list[Finding]]:
    """Less the untranslated segments, which the grid shows plainly enough."""
    found = Checker(ws.documents.open(name)).document(progress)
    return {number: findings for number, findings in found.items() if findings[0].rule != EMPTY.id}


def export(ws: Workspace, progress: Progress, name: str, path: Path, force: bool) -> Exported | Unfinished:
    try:
        return ws.documents.export(name, path, force, progress)
    except Unfinished as error:
        return error


def vacancy_report(ws: Workspace, progress: Progress, path: Path, name: str) -> int:
    return Resolver(ws.documents.open(name)).report(path)


def send_review(ws: Workspace, progress: Progress, name: str, path: Path) -> int:
    return ws.documents.review(name).send(path)


def review_changes(ws: Workspace, progress: Progress, name: str, path: Path) -> "Returned":
    return ws.documents.review(name).changes(path, progress)


def accept_changes(ws: Workspace, progress: Progress, name: str, chosen: list["Change"]) -> int:
    return len(ws.documents.review(name).accept(chosen).segments)
