"""What the Lexicon tab asks of the worker processes. Nothing here may import Qt."""

from collections.abc import Sequence

from workbench.mining.lexicon.model import Lexicon, Neighbour
from workbench.model import Progress, Selection
from workbench.workspace import Workspace


def learn(
    ws: Workspace, progress: Progress, source: Selection, target: Selection, words: Sequence[str], method: str
) -> Lexicon:
    return ws.lexicons.learn(source, target, words or None, method=method, progress=progress)


def similar(ws: Workspace, progress: Progress, side: int, word: str) -> list[Neighbour]:
    return ws.facing(side).lexicons.similar(word, limit=40, progress=progress)


def save(ws: Workspace, progress: Progress, side: int, name: str, lexicon: Lexicon) -> int:
    return ws.facing(side).lexicons.save(name, lexicon, progress)
