"""The shipped catalogue of Chinese culture-specific items, with English renderings."""

from functools import cache
from typing import NamedTuple

from workbench.folders import resource
from workbench.text.languages import language
from workbench.text.spotting import Spotter
from workbench.text.tables import table


class Rendering(NamedTuple):
    text: str
    strategy: str
    origin: str = "catalogue"
    """decision (the translator chose it before), corpus, catalogue or rule."""
    note: str = ""
    annotation: int = 0
    example: tuple[str, str] | None = None
    """Of one from the corpus: a sentence and its translation."""
    tentative: bool = False
    """Of one from the corpus: too few examples agree for it to lead."""


class Entry(NamedTuple):
    forms: tuple[str, ...]
    domain: str
    gap: str
    explanation: str
    renderings: tuple[Rendering, ...]


class Hit(NamedTuple):
    """What one way of finding vacancies makes of a span."""

    start: int
    end: int
    entry: Entry
    why: str


def by_rule(*choices: tuple[str, str]) -> tuple[Rendering, ...]:
    """Each is a strategy and a text. Those without a text are left out."""
    return tuple(Rendering(text, strategy, "rule") for strategy, text in choices if text)


def entries() -> list[Entry]:
    found = []
    for file in sorted(resource("vacancies").glob("*.tsv")):
        for forms, domain, gap, explanation, choices in table(f"vacancies/{file.stem}"):
            parts = (choice.partition(": ") for choice in choices.split(" | "))
            renderings = tuple(Rendering(text, strategy) for strategy, _, text in parts)
            found.append(Entry(tuple(forms.split("|")), domain, gap, explanation, renderings))
    return found


@cache
def catalogue() -> Spotter[Entry]:
    return Spotter(language("zh"), ((form, entry) for entry in entries() for form in entry.forms))
