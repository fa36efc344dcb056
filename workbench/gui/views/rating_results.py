"""A round's shares and agreement, and its disagreements to settle."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from workbench.gui import tasks
from workbench.gui.session import Session
from workbench.gui.views.rating_forms import system_title
from workbench.gui.views.rating_page import advance, verdict_buttons, worded
from workbench.gui.widgets import Column, Table, column, fill, label, row, split
from workbench.gui.wording import tr
from workbench.model import RatedItem, Rating, Round
from workbench.review.tallying import Agreement, Results, Share


def _percent(rating: Rating, share: Share) -> str:
    return f"{share.shares[rating]:.1%}" if share.shares else "–"


def _givers(rating: Rating, item: RatedItem) -> str:
    return ", ".join(name for name, judgement in item.ratings.items() if judgement.rating == rating)


def _comments(item: RatedItem) -> str:
    return "; ".join(f"{name}: {each.comment}" for name, each in item.ratings.items() if each.comment)


def _by_rating(value: Callable[[Rating, Any], str]) -> list[Column]:
    return [(worded(rating), partial(value, rating), 145 if rating is Rating.FIXABLE else 105) for rating in Rating]


class ResultsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(tr("Results"))
        self._session, self._groups = session, list[Agreement]()
        self._round: Round | None = None
        self.shares = Table(
            tr("Shares"),
            [
                (tr("System"), lambda s: system_title(s.system), 0),
                *_by_rating(_percent),
                (tr("Rated"), lambda s: f"{s.rated:,} / {s.translations:,}", 105),
                (tr("Untranslated"), lambda s: s.untranslated, 105),
            ],
            None,
            tr("Each system's shares of the three ratings appear here once there is a round."),
        )
        self.agreement = Table(
            tr("Agreement"),
            [
                (tr("Coefficient"), lambda c: tr(c.name), 95),
                (tr("Value"), lambda c: "–" if c.value is None else f"{c.value:.3f}", 70),
                (tr("Reading"), lambda c: tr(c.reading), 120),
                (tr("Method"), lambda c: tr(c.settings), 0),
            ],
            None,
            tr("No translation has been rated by two reviewers yet."),
        )
        self.disagreements = Table(
            tr("Disagreements"),
            [
                (tr("Rated against"), lambda item: item.shown, 0),
                (tr("Translation"), lambda item: item.translation, 0),
                *_by_rating(_givers),
                (tr("Comment"), _comments, 0),
                (tr("Settled as"), lambda item: worded(item.settled), 150),
            ],
            None,
            tr("Translations that reviewers rate differently are listed here, to settle."),
        )
        self.disagreements.setSelectionMode(Table.SelectionMode.SingleSelection)
        self._reviewers, self._observed, self._left = (label(role="muted") for _ in range(3))
        self._reviewers.setMinimumWidth(1)  # many reviewers must not widen the window
        self.group = QComboBox()
        self.group.setAccessibleName(tr("Reviewers to compare"))
        self.group.setFixedWidth(160)
        self.group.currentIndexChanged.connect(lambda: self._show_agreement())
        upper = split(
            _headed(self.shares, self._reviewers, None),
            _headed(self.agreement, self._observed, None, self.group),
            (760, 600),
        )
        upper.setFixedHeight(232)
        settling = label(tr("Settle as"), "muted"), *verdict_buttons(self.disagreements, self.judge)
        fill(self, upper, _headed(self.disagreements, self._left, None, *settling))
        self.setFocusProxy(self.disagreements)

    def load(self, round: Round | None) -> None:
        self._round = round
        self._take(Results({}, [], [], []))
        self._session.lookups.withdraw("results")
        self._ask(self._take)

    def _ask(self, then: Callable[[Results], object]) -> None:
        if self._round:
            self._session.ask("results", then, tasks.call, "ratings.results", self._round.name, urgency=6)

    def _take(self, results: Results) -> None:
        self.shares.show_rows(results.shares)
        self._reviewers.setText(" · ".join(f"{name} {count:,}" for name, count in results.reviewers.items()))
        self._groups = results.agreement
        self.group.clear()
        self.group.addItems([tr("All reviewers"), *(" + ".join(pair.reviewers) for pair in self._groups[1:])])
        self.group.setVisible(len(self._groups) > 1)
        self.disagreements.show_rows(rows := results.disagreements)
        self.disagreements.selectRow(next((n for n, item in enumerate(rows) if not item.settled), 0))
        self._count()

    def _show_agreement(self) -> None:
        group = self._groups[max(self.group.currentIndex(), 0)] if self._groups else Agreement((), 0, None, [])
        self.agreement.show_rows(group.coefficients if group.items else [])
        observed = tr("{} observed, over {} items", f"{group.observed or 0:.0%}", f"{group.items:,}")
        self._observed.setText(observed if group.items else "")

    def _count(self) -> None:
        rows = self.disagreements.rows
        self._left.setText(tr("{} of {} settled", sum(bool(item.settled) for item in rows), len(rows)) if rows else "")

    def judge(self, rating: Rating | None) -> None:
        if (round := self._round) and (item := next(iter(self.disagreements.chosen()), None)):
            with self._session.reporting():
                self._session.ws.ratings.settle(round.name, item.number, rating)
                advance(self.disagreements, item._replace(settled=rating), lambda each: not each.settled)
                self._count()
                self._ask(lambda results: self.shares.show_rows(results.shares))


def _headed(table: Table, *parts: QWidget | None) -> QWidget:
    strip = row(label(table.accessibleName(), "heading"), *parts, name="strip")
    strip.setFixedHeight(40)
    return column(strip, table)
