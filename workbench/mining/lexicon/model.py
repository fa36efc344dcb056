"""What similar words, a lexicon and a study of its methods come back as."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.evaluation.charts import Chart

METHODS = {"best": "Default method", "vsm": "VSM", "eiwr": "EIWR"}
DEPTHS = (1, 5, 10, 20)
SURE_ENOUGH = 0.3
"""The confidence from which a translation is offered in the candidates pane."""


class Neighbour(NamedTuple):
    word: str
    similarity: float
    uses: int


class Guess(NamedTuple):
    word: str
    uses: int
    """In the source texts; 0 if it is too rare to be learnt."""
    candidates: list[str]
    chances: list[float]
    """Of each being a translation, going by how the method did on seeds that were kept from it."""

    @property
    def confidence(self) -> float:
        return self.chances[0] if self.chances else 0.0


class Lexicon(NamedTuple):
    guesses: list[Guess]
    seeds: int
    """The known pairs that it was learnt from."""
    tried: int
    """Known words that were set aside and guessed at."""
    first: float
    among_twenty: float
    """The percentages of those whose known translation came first, and among the first twenty."""

    def confident(self) -> list[tuple[str, str]]:
        pairs = ((g.word, *each) for g in self.guesses for each in zip(g.candidates, g.chances, strict=True))
        return [(word, text) for word, text, chance in pairs if chance >= SURE_ENOUGH]

    def summary(self) -> str:
        return (
            f"Learnt from {self.seeds:,} known pairs. Of {self.tried:,} known words set aside, {self.first:.0f}% got "
            f"their translation first, and {self.among_twenty:.0f}% among the first twenty."
        )


class Point(NamedTuple):
    """How one method did at one step of one factor."""

    factor: str
    step: str
    method: str
    words: int
    precision: dict[int, float]
    """P@N in per cent, by N."""


def charts(points: Sequence[Point], depths: Sequence[int] = (1, 20)) -> list[Chart]:
    made = []
    for factor in dict.fromkeys(point.factor for point in points):
        own = {(point.method, point.step): point.precision for point in points if point.factor == factor}
        steps = list(dict.fromkeys(step for _, step in own))
        for n in depths:
            series = {name: [own.get((method, s), {}).get(n) for s in steps] for method, name in METHODS.items()}
            made.append(Chart(f"P@{n} (%)", factor, steps, series))
    return made
