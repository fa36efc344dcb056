"""What the readers and writers of files exchange with the rest."""

from typing import NamedTuple

from workbench.content import Content
from workbench.model.segments import Status


class Paragraph(NamedTuple):
    key: str
    """Where it stands in the original file. Workspaces keep it, so a format never changes what its keys mean."""
    content: Content
    role: str = "body"
    """title, heading, body, cell, note, header or box."""


class Reading(NamedTuple):
    paragraphs: list[Paragraph]
    notices: list[str]
    """What was not offered for translation, and anything else that the translator should know of the file."""


class Entry(NamedTuple):
    """A segment as a bilingual file holds it."""

    key: str
    """As a paragraph's."""
    id: str
    """What the file calls it."""
    source: Content
    target: Content
    status: Status
    """Never locked, which a file says apart."""
    locked: bool = False
    score: int = 0
    notes: tuple[str, ...] = ()
    languages: tuple[str, str] = ("", "")


class Bilingual(NamedTuple):
    entries: list[Entry]
    notices: list[str]


class Update(NamedTuple):
    """What is to change in an entry."""

    target: Content | None
    """None if only the status does."""
    status: Status


class Layout(NamedTuple):
    """How a glossary's table is to be read. Whatever is left out is worked out from the file."""

    encoding: str = ""
    columns: tuple[str, ...] = ()
    """A language code, a field such as "status" or "context [en]", or nothing for a column that is not read."""
    first_line: int = 0
    """Where the entries start."""
    sheet: str = ""


class Preview(NamedTuple):
    layout: Layout
    rows: list[tuple[int, list[str]]]
    """The first of them, with any header, each after its line number."""
    sheets: list[str]
    problem: str
    """Why the file cannot be imported in this way, if it cannot."""
