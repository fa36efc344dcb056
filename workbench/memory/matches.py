"""What a look-up returns."""

from enum import StrEnum
from typing import NamedTuple

from workbench.content import Content, Span
from workbench.text.folding import token_spans, tokens


class Kind(StrEnum):
    CONTEXT = "context"
    EXACT = "exact"
    FUZZY = "fuzzy"
    FRAGMENT = "fragment"
    MEANING = "meaning"


class Penalty(NamedTuple):
    reason: str
    points: int


class Repair(NamedTuple):
    target: Content
    changes: tuple[Span, ...]
    """What was put right, as offsets into the repaired text."""
    stale: tuple[Span, ...] = ()
    """Figures that differ from the query's and were not put right, in the same text. There may be no `changes`."""
    partial: bool = False
    """Whether a figure differs whose place in the target is not known."""


class Match(NamedTuple):
    source: Content
    target: Content
    score: int
    kind: Kind
    penalties: tuple[Penalty, ...]
    memory: str
    unit: int
    details: tuple[tuple[str, str], ...] = ()
    repaired: Repair | None = None
    part: Span | None = None
    """For a fragment, which part of the query it translates."""
    source_part: Span | None = None
    """For a fragment, where that part stands in `source`."""

    @property
    def texts(self) -> tuple[str, str]:
        return self.source.text, self.target.text

    @property
    def offer(self) -> Content:
        """What inserting it gives."""
        return self.repaired.target if self.repaired else self.target


class Hit(NamedTuple):
    """A line of a concordance. The spans mark what was searched for, and its likely translation."""

    unit: int
    source: str
    target: str
    source_spans: tuple[Span, ...]
    target_spans: tuple[Span, ...]
    memory: str


class Edit(NamedTuple):
    old: Span
    new: Span


def differences(old: str, new: str) -> list[Edit]:
    """Where two texts differ by more than case, width or script. Either span of an edit may be empty."""
    from rapidfuzz.distance import Indel

    def offsets(spans: list[Span], start: int, end: int) -> Span:
        at = spans[start - 1][1] if start else 0
        return (spans[start][0], spans[end - 1][1]) if start < end else (at, at)

    changed: list[list[int]] = []
    for step in Indel.opcodes(tokens(old), tokens(new)):
        if step.tag != "equal":
            if changed and changed[-1][1] == step.src_start:
                changed[-1][1], changed[-1][3] = step.src_end, step.dest_end
            else:
                changed.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    old_spans, new_spans = token_spans(old), token_spans(new)
    return [Edit(offsets(old_spans, a, b), offsets(new_spans, c, d)) for a, b, c, d in changed]
