"""Ontologies, and a document's field."""

from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.fields.model import BUILT_IN, Subject, Theme
from workbench.model import Progress, Selection
from workbench.workspace import Workspace

OFF = "off"
"""In place of a document's field: none for any document."""


class Branch(NamedTuple):
    label: str
    translation: str
    words: str
    """Its other labels and its keywords."""
    children: tuple[str, ...]


class FieldState(NamedTuple):
    on: bool
    chosen: str
    steering: list[Theme]


def branches(ws: Workspace, progress: Progress, name: str) -> dict[str, Branch]:
    """By id. The top concepts are the children of the empty one."""
    ontology, (source, target) = ws.fields.get(name), (ws.pair.source.tag, ws.pair.target.tag)
    found = {"": Branch("", "", "", tuple(concept.id for concept in ontology.tops))}
    for id, c in ontology.concepts.items():
        words = ", ".join(word for texts in (*c.other_labels.values(), *c.keywords.values()) for word in texts)
        label = c.name(source, "", target)
        found[id] = Branch(label, c.label(target) if c.label(target) != label else "", words, c.children)
    return found


def state(ws: Workspace, progress: Progress, name: str, text: str) -> FieldState:
    chosen = ws.fields.chosen(name)
    return FieldState(ws.fields.in_use() is not None, chosen, ws.fields.steered_by(text, chosen))


def choices(ws: Workspace, progress: Progress, name: str) -> tuple[str, list[Theme]]:
    """The document's present one, and the fields that it may be given."""
    return ws.fields.chosen(name) if ws.fields.in_use() else OFF, ws.fields.choices()


def choose(ws: Workspace, progress: Progress, name: str, field: str) -> None:
    ws.fields.use(None if field == OFF else ws.fields.in_use() or BUILT_IN)
    if field != OFF:
        ws.fields.choose(name, field)


def own_subject(ws: Workspace, progress: Progress, name: str, ontology: str) -> Subject | str:
    """Of the open document, or why there is none. Nobody asked for it, so a refusal is no failure."""
    try:
        return ws.clustering.subject(Selection(documents=[name]), ontology) if name else ""
    except WorkbenchError as error:
        return str(error)
