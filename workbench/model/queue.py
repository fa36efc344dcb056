"""Extracted terms on their way to review."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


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
