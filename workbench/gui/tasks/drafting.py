"""Machine drafts, which have a worker of their own."""

from typing import TYPE_CHECKING, Any

from workbench.errors import WorkbenchError
from workbench.jobs import Task
from workbench.model import Progress
from workbench.workspace import Workspace

if TYPE_CHECKING:
    from workbench.documents.drafting import Drafted, Proposal


def attempt(ws: Workspace, progress: Progress, task: Task, *arguments: object) -> Any:
    """A refusal is returned, to be shown where the translator is looking."""
    try:
        ws.refresh()
        return task(ws, progress, *arguments)
    except WorkbenchError as error:
        return error


def propose(ws: Workspace, progress: Progress, name: str, id: int, best: int, typed: str | None) -> "list[Proposal]":
    return ws.documents.drafter(name).propose(ws.documents.open(name).number_of(id), None, best, typed, progress)


def document(ws: Workspace, progress: Progress, name: str, engine: str) -> "Drafted":
    return ws.documents.drafter(name).document(engine, progress=progress)


def rewrite(ws: Workspace, progress: Progress, name: str, id: int) -> "list[Proposal]":
    return [ws.documents.drafter(name).rewrite(ws.documents.open(name).number_of(id), progress=progress)]


def prompt(ws: Workspace, progress: Progress, name: str, number: int) -> str:
    return ws.documents.drafter(name).prompt(number) if name else ws.drafts.prompt("…")
