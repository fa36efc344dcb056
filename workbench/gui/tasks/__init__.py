"""What the window asks of its worker processes, by subject. Nothing in this package may import Qt."""

import inspect
from operator import attrgetter
from typing import Any

from workbench.gui.tasks import (
    documents,
    domains,
    drafting,
    fields,
    glossary,
    lexicons,
    lookups,
    memories,
    patterns,
    queue,
)
from workbench.model import Progress
from workbench.workspace import Workspace

__all__ = [
    "call",
    "documents",
    "domains",
    "drafting",
    "fields",
    "glossary",
    "lexicons",
    "lookups",
    "memories",
    "patterns",
    "queue",
]


def call(ws: Workspace, progress: Progress, method: str, *arguments: object) -> Any:
    """Any method of the API, such as "memory.import_file"."""
    function = attrgetter(method)(ws)
    if "progress" in inspect.signature(function).parameters:
        return function(*arguments, progress=progress)
    return function(*arguments)
