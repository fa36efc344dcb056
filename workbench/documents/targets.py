"""Giving a segment another target. Nothing here is saved."""

from dataclasses import replace
from typing import NamedTuple

from workbench.content import Content
from workbench.errors import WorkbenchError
from workbench.model import ENGINES, MAX_UNIT, Origin, Segment, Status
from workbench.text.folding import tokens


def unlocked(segment: Segment) -> Segment:
    if segment.status is Status.LOCKED:
        raise WorkbenchError(f"Segment {segment.number} is locked. Unlock it to change it.")
    return segment


def is_open(segment: Segment) -> bool:
    """Whether it holds nothing of the translator's: it is empty, or an untouched machine draft."""
    return segment.status is Status.NEW or (segment.status is Status.DRAFT and segment.origin in ENGINES)


def unfinished(segment: Segment) -> Segment:
    if unlocked(segment).status.finished:
        raise WorkbenchError(f"Segment {segment.number} is confirmed. Set it back to draft to have it drafted.")
    return segment


def _engine(segment: Segment, target: Content, origin: Origin) -> str:
    """A machine draft stays one through editing, unless it is replaced or next to nothing is left of it."""
    if origin or not segment.engine:
        return origin.value if origin in ENGINES else ""
    words = set(tokens(segment.target.text))
    return segment.engine if 3 * len(words.intersection(tokens(target.text))) >= len(words) else ""


def with_target(segment: Segment, target: Content, origin: Origin = Origin.TYPED, score: int | None = None) -> Segment:
    if len(target.text) > MAX_UNIT:
        raise WorkbenchError(f"A segment takes at most {MAX_UNIT:,} characters.")
    if not target.text.strip():
        return replace(segment, target=Content(), status=Status.NEW, origin=Origin.TYPED, score=0, omitted="")
    score = segment.score if score is None else score
    engine = _engine(segment, target, origin)
    return replace(segment, target=target, status=Status.DRAFT, origin=origin, score=score, omitted="", engine=engine)


def retargeted(segment: Segment, target: Content) -> Segment:
    """After a mechanical change. A confirmed segment stays so, and the memory follows it."""
    changed = with_target(segment, target, segment.origin)
    if segment.status.finished and changed.target.text:
        return replace(changed, status=Status.CONFIRMED, remembered=target, unit=None)
    return changed


class Offer(NamedTuple):
    """A target that took a while to find, for a segment as it was when the search began."""

    segment: Segment
    target: Content
    origin: Origin
    score: int = 0
    continues: bool = False
    """Whether it begins with the translator's own words, and so is not an untouched draft."""

    def taken_by(self, segment: Segment) -> Segment:
        taken = with_target(segment, self.target, self.origin, self.score)
        return replace(taken, origin=Origin.TYPED) if self.continues else taken


def state_of(segment: Segment) -> object:
    """What must not have changed for an offer to be put in."""
    return segment.id, segment.source, segment.target, segment.status
