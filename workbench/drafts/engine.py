"""What every engine is asked, and what it answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from workbench.errors import WorkbenchError
from workbench.model import Progress, quietly


class Settled(NamedTuple):
    """A span of the source whose rendering is decided: an approved term, or a vacancy."""

    start: int
    end: int
    rendering: str


class Request(NamedTuple):
    source: str
    settled: tuple[Settled, ...] = ()
    """In order, and never overlapping."""
    forbidden: tuple[str, ...] = ()
    """Renderings that the glossary forbids here."""
    typed: str = ""
    """The draft must begin with this, which may stop inside a word."""
    before: tuple[tuple[str, str], ...] = ()
    """The segments before it, each with its translation if it has one."""
    after: tuple[str, ...] = ()
    matches: tuple[tuple[str, str], ...] = ()
    """Sources and targets from the memories."""
    notes: tuple[tuple[str, str], ...] = ()
    """Cultural vacancies that are still undecided, each with what is known of it."""
    rejected: str = ""
    """An earlier answer to this request, which did not keep to it."""


class Hypothesis(NamedTuple):
    text: str
    score: float = 0.0
    """Higher is better. Only those of one request to one engine can be compared."""


class Unusable(WorkbenchError):
    """The engine works, but gave nothing fit to use for this request. The next may fare better."""


class Engine(Protocol):
    def problem(self) -> str:
        """Why it cannot run, and what to do about that. Empty when it is ready."""
        ...

    def translate(
        self, requests: Sequence[Request], best: int = 1, progress: Progress = quietly
    ) -> Iterator[list[Hypothesis]]:
        """Up to `best` for each request in turn, best first. An engine that cannot run raises `WorkbenchError`."""
        ...
