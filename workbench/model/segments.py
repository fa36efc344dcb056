"""Documents and their segments."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from workbench.content import Content

MAX_UNIT = 20_000
"""Characters on either side of a unit or a segment."""


class Status(StrEnum):
    NEW = "new"
    DRAFT = "draft"
    CONFIRMED = "confirmed"
    REVIEWED = "reviewed"
    LOCKED = "locked"

    @property
    def finished(self) -> bool:
        return self not in (Status.NEW, Status.DRAFT)


class Origin(StrEnum):
    """Where a target came from, for as long as the translator has not changed it."""

    TYPED = ""
    MATCH = "match"
    REPEAT = "repeat"
    REVISION = "revision"
    """The translation of a sentence that has since been changed in the source file."""
    STATISTICAL = "statistical"
    NEURAL = "neural"
    ENDPOINT = "endpoint"


ENGINES = (Origin.STATISTICAL, Origin.NEURAL, Origin.ENDPOINT)
"""The origins of machine drafts."""


@dataclass(frozen=True, slots=True)
class Document:
    id: int
    name: str
    side: int
    """Which of the workspace's two languages it is written in: 0 or 1."""
    notices: tuple[str, ...] = ()


class Comment(NamedTuple):
    text: str
    time: str


class Decision(NamedTuple):
    """How one mention of a cultural vacancy was rendered. Its place in the target is wherever the rendering stands."""

    item: str
    start: int
    """In the source."""
    rendering: str
    strategy: str
    domain: str
    gap: str


@dataclass(frozen=True, slots=True)
class Segment:
    id: int
    number: int
    paragraph: str
    role: str
    source: Content
    target: Content = field(default_factory=Content)
    status: Status = Status.NEW
    origin: Origin = Origin.TYPED
    score: int = 0
    """Of the match that the target began as."""
    before: str = ""
    after: str = ""
    """The white space around the source in its paragraph."""
    place: int = 0
    """Among its paragraph's sentences in the translation, from 1; 0 while they keep the source's order."""
    omitted: str = ""
    """Why it is left out of the translation, if it is."""
    comments: tuple[Comment, ...] = ()
    decisions: tuple[Decision, ...] = ()
    dismissed: tuple[str, ...] = ()
    """Keys of the findings and suggestions that the translator has waved away here."""
    remembered: Content | None = None
    """The target as last confirmed, which the memory holds as `unit`."""
    unit: int | None = None
    engine: str = ""
    """That drafted the target or its end. Unlike `origin` it outlasts editing, until the segment is confirmed."""

    @property
    def translated(self) -> bool:
        return bool(self.target.text or self.omitted)


class Version(NamedTuple):
    """One state in a segment's history."""

    id: int
    time: str
    target: Content
    status: Status
    origin: Origin
