"""A training run's folder: what was asked for, and how each round came out."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from workbench.errors import WorkbenchError, file_error
from workbench.evaluation.charts import Chart
from workbench.formats.files import read_bytes, replacing
from workbench.text.languages import Pair

JOURNAL = "training.json"
MAX_ROUNDS = 100
_USEFUL = 15


def check_rounds(rounds: int, least: int = 0) -> int:
    if not least <= rounds <= MAX_ROUNDS:
        raise WorkbenchError(f"The number of rounds is from {least} to {MAX_ROUNDS}.")
    return rounds


@dataclass(frozen=True)
class Plan:
    """A size that is left at 0 is chosen from the amount of text."""

    rounds: int = 20
    """After round 0, which learns from the memories alone."""
    em: bool = True
    """Without it every round learns from the memories alone, for as many steps."""
    from_chosen: bool = False
    """Go on from the model in use, in each direction that has one. Round 0 is then that model as it is."""
    both_ways: bool = True
    """Only a run without EM can leave the opposite direction out."""
    first_steps: int = 0
    steps: int = 0
    """Batches in each later round, each way."""
    width: int = 0
    layers: int = 0
    seed: int = 1

    def __post_init__(self) -> None:
        check_rounds(self.rounds)
        if self.width % 32 or not (0 <= self.width <= 1024 and 0 <= self.layers <= 12):
            raise WorkbenchError("The width is a multiple of 32 up to 1,024, and there are at most 12 layers.")
        if min(self.first_steps, self.steps) < 0:
            raise WorkbenchError("The number of steps cannot be negative.")
        if self.em and not self.both_ways:
            raise WorkbenchError("Joint EM trains both directions. To train only one, turn EM off.")


class Outcome(NamedTuple):
    """Of one round, for the model that translates from one side."""

    round: int
    side: int
    steps: int
    """So far."""
    generated: int
    """Pairs that the other model made for this round."""
    bleu: float
    perplexity: float
    """Of the held-out translations."""
    generated_perplexity: float
    """Of the model's own translations of the held-out sources."""


@dataclass
class Run:
    folder: Path
    languages: tuple[str, str]
    """Sides count from the workspace's first language, whichever way it was facing."""
    sides: tuple[int, ...]
    plan: Plan
    starts: tuple[str, str] = ("", "")
    """The folder of the model from which each side goes on, if any."""
    outcomes: list[Outcome] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> Self:
        if not (path := folder / JOURNAL).is_file():
            raise file_error(folder, "no training was begun in this folder.")
        try:
            saved = json.loads(read_bytes(path))
            languages, sides, starts = (tuple(saved[key]) for key in ("languages", "sides", "starts"))
            outcomes = [Outcome(**each) for each in saved["outcomes"]]
            return cls(folder, languages, sides, Plan(**saved["plan"]), starts, outcomes)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise file_error(path, "it is damaged, so this training cannot go on.") from None

    def write(self) -> None:
        saved = {"languages": self.languages, "sides": self.sides, "plan": asdict(self.plan), "starts": self.starts}
        with replacing(self.folder / JOURNAL) as file:
            file.write(json.dumps({**saved, "outcomes": [o._asdict() for o in self.outcomes]}, indent=1).encode())

    def pair(self, side: int) -> Pair:
        return Pair(self.languages[side], self.languages[1 - side])

    def model(self, side: int) -> Path:
        """An ordinary model folder, which holds the best round so far."""
        return self.folder / f"{self.languages[side]}_{self.languages[1 - side]}"

    def best(self, side: int) -> Outcome | None:
        own = (outcome for outcome in self.outcomes if outcome.side == side)
        return max(own, key=lambda outcome: (outcome.bleu, -outcome.perplexity), default=None)

    @property
    def turns(self) -> list[tuple[int, int]]:
        """Each round and side that is still to be done, in order."""
        return [(number, side) for number in range(self.plan.rounds + 1) for side in self.sides][len(self.outcomes) :]

    def verdict(self, side: int) -> list[str]:
        """What a translator should make of the figures."""
        if not (best := self.best(side)):
            return []
        said = [f"The best round for {self.pair(side)} is {best.round}, with BLEU {best.bleu:.1f}."]
        if best.bleu < _USEFUL:
            said.append("That is too low for useful drafts. Train on more pairs, or start from a downloaded model.")
        if self.plan.em and (own := [o for o in self.outcomes if o.round and o.side == side]) and not own[0].generated:
            said.append("There was no monolingual text in the target language, so it learnt from the memories alone.")
        return said

    def charts(self) -> list[Chart]:
        rounds = sorted({outcome.round for outcome in self.outcomes})
        found = {(outcome.round, outcome.side): outcome for outcome in self.outcomes}

        def chart(title: str, figure: str) -> Chart:
            series = {
                str(self.pair(side)): [getattr(found.get((number, side)), figure, None) for number in rounds]
                for side in self.sides
            }
            return Chart(title, "Training round", [*map(str, rounds)], series)

        titles = {"bleu": "BLEU on held-out pairs", "perplexity": "Perplexity of held-out pairs"}
        titles["generated_perplexity"] = "Perplexity of generated text"
        return [chart(title, figure) for figure, title in titles.items()] if rounds else []
