"""The review queue."""

from contextlib import suppress

from workbench.candidates.model import Candidate
from workbench.errors import WorkbenchError
from workbench.model import Progress, Selection, Sighting
from workbench.workspace import Workspace

Evidence = tuple[list[Candidate], list[tuple[Sighting, str]]]
"""A term's candidates, and its lines, each with its translation if it is from a memory."""


def extract(ws: Workspace, progress: Progress, chosen: Selection, limit: int, scheduler: str) -> int:
    known = ws.queue.is_known()
    return ws.queue.add(
        ws.terms.extract(
            **chosen._asdict(), limit=limit, translations=0, skip=known, scheduler=scheduler, progress=progress
        )
    )


def evidence(ws: Workspace, progress: Progress, term: str) -> Evidence:
    memories, lines = {memory.name for memory in ws.memory.all()}, []
    for line in ws.queue.lines(term):
        hits = ws.memory.search(line.text, "source", 1, line.origin) if line.origin in memories else []
        lines.append((line, hits[0].target if hits else ""))
    return ws.queue.candidates(term), lines


def first_candidates(ws: Workspace, progress: Progress, terms: list[str]) -> dict[str, str]:
    """One that a bulk acceptance would not take is marked."""
    found = dict.fromkeys(terms, "")
    for term in terms:
        with suppress(WorkbenchError):  # it has left the queue meanwhile
            best, sure = ws.queue.best(term)
            found[term] = ("" if sure else "? ") + (best.text if best else "")
    return found


def decide(ws: Workspace, progress: Progress, method: str, *arguments: object) -> object:
    """A refusal is returned, since the tab has already moved on and must put the term back."""
    try:
        return getattr(ws.queue, method)(*arguments)
    except WorkbenchError as error:
        return error
