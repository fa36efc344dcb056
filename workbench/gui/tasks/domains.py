"""Domain corpora, Wikipedia's titles and an ontology's labels."""

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.model import Progress, Selection, Unit
from workbench.workspace import Workspace

if TYPE_CHECKING:
    from workbench.mining.domain import Domain
    from workbench.mining.titles import TitleLexicon

_SHOWN = 200


def select(
    ws: Workspace, progress: Progress, name: str, labels: list[str], ontology: str, chosen: Selection
) -> "Domain":
    return ws.domains.select(name, labels, ontology=ontology, size=None, progress=progress, **chosen._asdict())


def units(ws: Workspace, progress: Progress, name: str) -> list[Unit]:
    return list(ws.domains.units(name, _SHOWN))


def titles(
    ws: Workspace,
    progress: Progress,
    dump: list[Path],
    categories: list[str],
    depth: int,
    name: str,
    labels: list[str],
    ontology: str,
    chosen: Selection,
) -> "TitleLexicon":
    return ws.titles.build(
        name, dump, labels, ontology=ontology, categories=categories, depth=depth, progress=progress, **chosen._asdict()
    )


def translate(ws: Workspace, progress: Progress, ontology: str, rank: str, synonyms: bool) -> int:
    return ws.labels.translate(ontology, rank, synonyms=synonyms, progress=progress)[1]
