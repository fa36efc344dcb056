"""Rounds of translations, and what reviewers make of them."""

from enum import StrEnum
from typing import NamedTuple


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
