"""How long work tells of its progress and its outcome."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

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
