"""What the Patterns tab asks of the worker processes. Nothing here may import Qt."""

from typing import Any

from workbench.mining.patterns.model import Pattern, Rule
from workbench.model import Progress, Selection
from workbench.workspace import Workspace

_LISTED = 1000


def mine(ws: Workspace, progress: Progress, chosen: Selection, limit: int, scheduler: str) -> str:
    """The name of the new set."""
    ws.patterns.mine(**chosen._asdict(), limit=limit, scheduler=scheduler, progress=progress)
    return ws.patterns.name_of(chosen)


def sequences(
    ws: Workspace, progress: Progress, chosen: Selection, kind: str, search: dict[str, Any]
) -> list[Pattern] | list[Rule]:
    options: dict[str, Any] = chosen._asdict() | search | {"limit": _LISTED, "progress": progress}
    return ws.patterns.rules(**options) if kind == "rules" else ws.patterns.sequences(**options, keep=kind)
