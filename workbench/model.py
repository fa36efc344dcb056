"""The frozen records that pass between the parts of the program."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from workbench.content import Code, Content

MAX_UNIT = 20_000
"""Characters on either side of a unit or a segment."""

Progress = Callable[[str, float], None]
"""Told what is being done and the share of it that is finished. It may raise `Cancelled`."""


def quietly(task: str, share: float) -> None:
    """The `Progress` of a caller that is not watching."""


@dataclass
class Report:
    """What became of one imported file."""

    file: str
    imported: int = 0
    duplicates: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    """How many entries were skipped, by cause, such as "no English text"."""
    notices: list[str] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        return self.reasons.total()

    def __str__(self) -> str:
        counts = [f"{self.imported:,} imported"]
        counts += [f"{self.duplicates:,} already there"] if self.duplicates else []
        counts += [f"{count:,} skipped ({reason})" for reason, count in self.reasons.most_common()]
        return " ".join([f"{self.file}: {', '.join(counts)}.", *self.notices])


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


class Status(StrEnum):
    NEW = "new"
    DRAFT = "draft"
    CONFIRMED = "confirmed"
    REVIEWED = "reviewed"
    LOCKED = "locked"

    @property
    def finished(self) -> bool:
        return self not in (Status.NEW, Status.DRAFT)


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


@dataclass(frozen=True, slots=True)
class Document:
    id: int
    name: str
    side: int
    """Which of the workspace's two languages it is written in: 0 or 1."""
    notices: tuple[str, ...] = ()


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


class Unit(NamedTuple):
    """A source and its translation, as a memory holds them."""

    source: str
    target: str
    source_codes: tuple[Code, ...] = ()
    target_codes: tuple[Code, ...] = ()
    context: str | None = None
    """The source of the segment before it: empty at the start of a document, None if unknown."""
    details: tuple[tuple[str, str], ...] = ()
    """Named facts: TMX attributes (creationid), "note", "prop:TYPE", and "script:TAG" holding the language code
    of a side that is written in another script than the workspace's TAG."""

    def reversed(self) -> "Unit":
        return Unit(self.target, self.source, self.target_codes, self.source_codes, self.context, self.details)

    def facing(self, side: int) -> "Unit":
        """With the workspace's language `side` as its source; and back again."""
        return self.reversed() if side else self


class StoredUnit(NamedTuple):
    id: int
    batch: int
    unit: Unit


class Memory(NamedTuple):
    id: int
    name: str
    size: int
    enabled: bool = True
    read_only: bool = False
    penalty: int = 0


class Corpus(NamedTuple):
    """Text in one language."""

    id: int
    name: str
    side: int
    lines: int
    characters: int


class Selection(NamedTuple):
    """Texts to read: files, and by name the workspace's documents, memories and monolingual corpora."""

    files: Sequence[Path | str] = ()
    documents: Sequence[str] = ()
    memories: Sequence[str] = ()
    corpora: Sequence[str] = ()


class TermStatus(StrEnum):
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    FORBIDDEN = "forbidden"


TERM_TEXTS = ("note", "context", "source", "part_of_speech", "pinyin", "definition")
CONCEPT_TEXTS = ("note", "definition", "field", "source", "vacancy", "origin")
"""The fields that hold free text."""


class Term(NamedTuple):
    language: str
    """The workspace's own code for either of its two languages; otherwise the file's."""
    text: str
    status: TermStatus = TermStatus.PREFERRED
    note: str = ""
    """On this term alone, such as why it is forbidden."""
    context: str = ""
    """A sentence in which it is used."""
    source: str = ""
    """Where it was found."""
    part_of_speech: str = ""
    pinyin: str = ""
    definition: str = ""
    """In the term's own language, where a file gives one for each."""
    details: tuple[tuple[str, str], ...] = ()
    """Whatever else a file said of it, by name."""


@dataclass(frozen=True, slots=True)
class Concept:
    terms: tuple[Term, ...]
    note: str = ""
    id: int = 0
    definition: str = ""
    field: str = ""
    """Its subject, such as tourism."""
    source: str = ""
    vacancy: str = ""
    """What the other culture lacks, and how the translation makes up for it."""
    origin: str = ""
    """Who or what added it."""
    details: tuple[tuple[str, str], ...] = ()

    def in_language(self, language: str) -> list[Term]:
        return [term for term in self.terms if term.language == language]

    def absorbing(self, other: "Concept", both: bool = False) -> "Concept":
        """With the terms and the facts that it lacked. With `both`, texts that differ are joined and a ban holds."""

        def filled(ours: Concept | Term, theirs: Concept | Term, names: tuple[str, ...]) -> dict[str, Any]:
            fields: dict[str, Any] = {"details": tuple(dict.fromkeys(ours.details + theirs.details))}
            for name in names:
                old, new = getattr(ours, name), getattr(theirs, name)
                differs = both and old and new and f"; {new}; " not in f"; {old}; "
                fields[name] = f"{old}; {new}" if differs else old or new
            return fields

        terms = {term[:2]: term for term in self.terms}
        for term in other.terms:
            if (kept := terms.setdefault(term[:2], term)) != term:
                status = term.status if both and term.status == TermStatus.FORBIDDEN else kept.status
                terms[term[:2]] = kept._replace(status=status, **filled(kept, term, TERM_TEXTS))
        return replace(self, terms=tuple(terms.values()), **filled(self, other, CONCEPT_TEXTS))


class OntologyConcept(NamedTuple):
    """Its texts go by language code as the file spells it, which is empty where the file gives none."""

    id: str
    """Its IRI."""
    labels: dict[str, str]
    """The preferred ones."""
    other_labels: dict[str, list[str]]
    keywords: dict[str, list[str]]
    """Words that point to it without naming it: the hidden labels of SKOS."""
    parents: tuple[str, ...] = ()
    children: tuple[str, ...] = ()
    related: tuple[str, ...] = ()

    def label(self, language: str) -> str:
        """Its preferred label in that language or a variety of it; empty if it has none."""
        code = language.lower().partition("-")[0]
        near = (text for own, text in self.labels.items() if own.lower().partition("-")[0] == code)
        return self.labels.get(language) or next(near, "")

    def name(self, *languages: str) -> str:
        """Its label in the first of these that it has, or else in any."""
        return next(filter(None, (*map(self.label, languages), *self.labels.values())), self.id)


class Sighting(NamedTuple):
    """A term in its context."""

    text: str
    start: int
    end: int
    origin: str
    """The name of the file, document or memory."""


@dataclass(frozen=True)
class FoundTerm:
    term: str
    score: float
    count: int
    lines: tuple[Sighting, ...] = ()


class Review(StrEnum):
    WAITING = "waiting"
    DEFERRED = "deferred"
    ACCEPTED = "accepted"
    DROPPED = "dropped"
    MERGED = "merged"
    REWORDED = "reworded"


class QueuedTerm(NamedTuple):
    term: str
    score: float
    occurrences: int
    state: Review = Review.WAITING
    head: str = ""
    """The term that it was merged into or reworded as."""
    variants: tuple[str, ...] = ()
    """The terms that were merged into it."""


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


class Annotation(NamedTuple):
    """What the translator decided about a cultural vacancy."""

    item: str
    domain: str
    gap: str
    strategy: str
    rendering: str
    note: str = ""
    id: int = 0


class Rating(StrEnum):
    """Best first."""

    ACCEPTABLE = "acceptable"
    FIXABLE = "fixable"
    NEITHER = "neither"

    @property
    def wording(self) -> str:
        return {"acceptable": "Acceptable", "fixable": "Can easily be fixed", "neither": "Neither"}[self]


class Judgement(NamedTuple):
    rating: Rating
    comment: str = ""


class Round(NamedTuple):
    """Translations put before several reviewers."""

    name: str
    systems: tuple[str, ...]
    against: str
    """source or reference: what the reviewers see beside each translation."""
    side: int
    code: str
    """Marks its rows in a sheet, which then cannot be merged into another round."""
    terms: int
    size: int
    """Its items."""
    id: int = 0


class RatedItem(NamedTuple):
    """One translation of one term, however many systems gave it."""

    number: int
    term: str
    shown: str
    """What it is rated against."""
    translation: str
    systems: tuple[str, ...]
    ratings: dict[str, Judgement]
    """By reviewer."""
    settled: Rating | None = None


class BlindItem(NamedTuple):
    """All that one reviewer may see of an item."""

    number: int
    shown: str
    translation: str
    rating: Rating | None
    comment: str
