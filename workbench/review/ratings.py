"""Rounds in which several reviewers rate translations, blind to the systems and to each other."""

import random
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.corpus.index import Index
from workbench.errors import WorkbenchError, file_error
from workbench.evaluation.figures import Trial
from workbench.glossary.glossary import Glossary
from workbench.model import MAX_UNIT, BlindItem, Progress, RatedItem, Rating, Report, Round, quietly
from workbench.review.systems import System, Systems, Terms
from workbench.review.tallying import Results, tally
from workbench.text.folding import clean

AGAINST = ("source", "reference")
MAX_TERMS, MAX_ITEMS, MAX_NAME = 5_000, 20_000, 100


class Made(NamedTuple):
    round: Round
    notices: list[str]


def _name(text: str, refusal: str) -> str:
    name = " ".join(clean(text).split())
    if not 0 < len(name) <= MAX_NAME:
        raise WorkbenchError(f"A name has at most {MAX_NAME} characters." if name else refusal)
    return name


def _rating(word: str) -> Rating:
    from workbench.formats.rating_sheets import rating_of

    return rating_of(word)


def _items(trials: Mapping[str, Sequence[Trial]], against: str) -> list[RatedItem]:
    """A term's translations stay together, in an order that says nothing of their systems or their ranks."""
    items = list[RatedItem]()
    for row in zip(*trials.values(), strict=True):
        givers: dict[str, list[str]] = {}
        for system, trial in zip(trials, row, strict=True):
            for translation in dict.fromkeys(trial.translations):
                givers.setdefault(translation, []).append(system)
        term, references, _ = row[0]
        shown = term if against == "source" else " | ".join(references)
        for text in random.SystemRandom().sample(list(givers), len(givers)):
            items.append(RatedItem(len(items) + 1, term, shown, text, tuple(givers[text]), {}))
    return items


class Ratings:
    def __init__(self, index: Index, side: int, glossary: Glossary) -> None:
        self._store, self._systems = index.store, Systems(index, side, glossary)

    def rounds(self) -> list[Round]:
        """Of both directions, latest first."""
        return self._store.ratings.rounds()

    def round(self, name: str) -> Round:
        for each in self.rounds():
            if each.name == name:
                return each
        raise WorkbenchError(f"There is no round named “{name}”.")

    def free_name(self, name: str) -> str:
        """The name as a new round would have it, or a refusal."""
        name = _name(name, "A round needs a name.")
        if any(each.name == name for each in self.rounds()):
            raise WorkbenchError(f"There is already a round named “{name}”.")
        return name

    def create(
        self,
        name: str,
        terms: Terms,
        systems: Sequence[System],
        sample: int | None = None,
        context: str = "",
        against: str = "source",
        depth: int = 1,
        progress: Progress = quietly,
    ) -> Made:
        """From each system's first `depth` translations of each term. The round keeps them as they are now."""
        name = self.free_name(name)
        if against not in AGAINST:
            raise WorkbenchError("Translations are rated against the source or a reference.")
        compared = self._systems.compare(
            terms,
            systems,
            referenced=against == "reference",
            depth=depth,
            sample=sample,
            context=context,
            progress=progress,
            most=MAX_TERMS,
        )
        items, count = _items(compared.trials, against), len(next(iter(compared.trials.values())))
        if not items:
            raise WorkbenchError("These systems translate none of the terms, so there is nothing to rate.")
        if len(items) > MAX_ITEMS:
            raise WorkbenchError(
                f"A round takes at most {MAX_ITEMS:,} translations, and this has {len(items):,}. Take a sample."
            )
        made = Round(name, tuple(compared.trials), against, self._systems.side, secrets.token_hex(3), count, len(items))
        with self._store.writing():
            self.free_name(name)
            self._store.ratings.add(made, items)
        return Made(self.round(name), compared.notices)

    def remove(self, name: str) -> None:
        self._store.ratings.remove(self.round(name).id)

    def items(self, name: str) -> list[RatedItem]:
        """With their systems and everyone's ratings, so not for a reviewer's eyes."""
        return self._store.ratings.items(self.round(name).id)

    def blind(self, name: str, reviewer: str = "") -> list[BlindItem]:
        """With this reviewer's own ratings, and nothing else."""
        who = reviewer.strip() and self._reviewer(self.round(name), reviewer)
        remarks = self._store.ratings.remarks(self.round(name).id)
        blind = []
        for item in self.items(name):
            rating, comment = item.ratings.get(who) or (None, remarks.get((item.number, who), ""))
            blind.append(BlindItem(item.number, item.shown, item.translation, rating, comment))
        return blind

    def rate(self, name: str, reviewer: str, number: int, rating: str | None, comment: str | None = None) -> None:
        """In place of the reviewer's earlier rating of the item. None leaves the rating, or the comment, as it is."""
        comment = comment and clean(comment).strip()[:MAX_UNIT]
        with self._store.writing():
            round = self._holding(name, number)
            verdict = None if rating is None else _rating(rating)
            self._store.ratings.rate(round.id, [(number, self._reviewer(round, reviewer), verdict, comment)])

    def withdraw(self, name: str, reviewer: str, number: int | None = None) -> int:
        """One of the reviewer's ratings, or all of them. Says how many went."""
        round = self._holding(name, number)
        return self._store.ratings.withdraw(round.id, self._reviewer(round, reviewer), number)

    def settle(self, name: str, number: int, rating: str | None) -> None:
        """The verdict that counts in the shares; None reopens the item. The reviewers' own ratings stay."""
        self._store.ratings.settle(self._holding(name, number).id, number, None if rating is None else _rating(rating))

    def results(self, name: str) -> Results:
        return tally(self.round(name), self.items(name))

    def send(self, path: Path | str, name: str, reviewer: str = "") -> int:
        """A blind sheet, for one reviewer or for anyone who writes their name in it. Says how many items it has."""
        from workbench.formats.rating_sheets import write_sheet

        round, items = self.round(name), self.blind(name, reviewer)
        write_sheet(Path(path), round, items, reviewer.strip() and self._reviewer(round, reviewer))
        return len(items)

    def merge(self, path: Path | str, reviewer: str = "") -> Report:
        """Into the round that the sheet came from. A rating that is there already is never replaced.

        `reviewer` is for a sheet that names nobody.
        """
        from workbench.formats.rating_sheets import read_sheet
        from workbench.review.returned_sheets import merged

        code, rows = read_sheet(Path(path), self._systems.pair, reviewer.strip())
        with self._store.writing():
            round = next((each for each in self.rounds() if each.code == code), None)
            if not round:
                raise file_error(path, "its round is not in this workspace. Open the workspace that sent it out.")
            names: dict[str, str] = {}
            for written in dict.fromkeys(row.reviewer for row in rows):
                names[written] = self._reviewer(round, written, list(names.values()))
            rows = [row._replace(reviewer=names[row.reviewer]) for row in rows]
            items, remarks = self._store.ratings.items(round.id), self._store.ratings.remarks(round.id)
            fresh, report = merged(Path(path).name, rows, items, remarks)
            self._store.ratings.rate(round.id, fresh)
        return report

    def export(self, path: Path | str, name: str) -> int:
        """Everything, not blind: one rating a row, for a statistics package. Says how many rows."""
        from workbench.formats.plain_sheets import write_rows

        remarks: dict[int, list[tuple[str, tuple[str, str]]]] = {}
        for (number, who), comment in self._store.ratings.remarks(self.round(name).id).items():
            remarks.setdefault(number, []).append((who, ("", comment)))
        rows = [
            [str(item.number), item.term, item.shown, item.translation, system, who, *judgement, item.settled or ""]
            for item in self.items(name)
            for system in item.systems
            for who, judgement in [*item.ratings.items(), *remarks.get(item.number, ())] or [("", ("", ""))]
        ]
        header = ["item", "term", "shown", "translation", "system", "reviewer", "rating", "comment", "settled"]
        write_rows(Path(path), [header, *rows])
        return len(rows)

    def _holding(self, name: str, number: int | None) -> Round:
        round = self.round(name)
        if number is not None and not 1 <= number <= round.size:
            raise WorkbenchError(f"This round's items are numbered 1 to {round.size:,}.")
        return round

    def _reviewer(self, round: Round, written: str, others: Sequence[str] = ()) -> str:
        """One person typing "Li Na" and "li na" would otherwise agree wonderfully with themselves."""
        name = _name(written, "Give the reviewer's name.")
        known = [*self._store.ratings.reviewers(round.id), *others]
        return next((each for each in known if each.casefold() == name.casefold()), name)
