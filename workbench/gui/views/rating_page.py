"""One reviewer rates a round by keyboard. Nothing of the systems or of other reviewers reaches this page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from workbench.gui import tasks
from workbench.gui.markup import shortened, tooltip
from workbench.gui.session import Session
from workbench.gui.widgets import Table, button, column, field, fill, label, row
from workbench.gui.wording import tr
from workbench.model import BlindItem, Rating, Round

_SHOWN = 160


def verdict_buttons(page: QWidget, judge: Callable[[Rating | None], object]) -> list[QPushButton]:
    """And the keys 1, 2, 3 and 0 for them, anywhere on the page but in a text field."""
    buttons = []
    for key, rating in zip("1230", (*Rating, None), strict=True):
        title = tr(rating.wording) if rating else tr("Take back")
        buttons.append(button(f"{key}  {title}", partial(judge, rating), "" if rating else "flat", title))
        shortcut = QShortcut(QKeySequence(key), page, partial(judge, rating))
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.setAutoRepeat(False)  # a key held a moment too long would rate what nobody has read
    return buttons


def advance(table: Table, changed: Any, is_open: Callable[[Any], bool]) -> None:
    """Puts `changed` in the present row. If that closes it, goes on to the next open one, or else just down."""
    at, rows = table.currentIndex().row(), table.rows
    rows[at] = changed
    if not is_open(changed):
        following = (n % len(rows) for n in range(at + 1, at + len(rows)))
        table.selectRow(next((n for n in following if is_open(rows[n])), min(at + 1, len(rows) - 1)))
    table.viewport().update()
    table.setFocus()


def worded(rating: Rating | None) -> str:
    return tr(rating.wording) if rating else ""


class RatingPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rate"))
        self._session, self._who = session, ""
        self._round: Round | None = None
        self.reviewer, self.comment = field(tr("Your name")), field(tr("Comment (Enter)"))
        self.items = Table(
            tr("Translations to rate"),
            [
                ("#", lambda item: item.number, 60),
                (tr("Rated against"), lambda item: item.shown, 0),
                (tr("Translation"), lambda item: item.translation, 0),
                (tr("Your rating"), lambda item: worded(item.rating), 170),
                (tr("Comment"), lambda item: item.comment, 0),
            ],
            self.comment.setFocus,
            tr("A round puts translations before several reviewers, blind. Make one with “New round…”."),
        )
        self.items.setSelectionMode(Table.SelectionMode.SingleSelection)
        self._against, self.count = label(role="muted"), label(role="muted")
        self.shown, self.translation = label(role="title", wrap=True), label(role="title", wrap=True)
        self._card = column(
            row(label(tr("Reviewer")), self.reviewer, self.count, None, margins=(0, 0)),
            row(
                _side(self._against, self.shown),
                _side(label(tr("Translation"), "muted"), self.translation),
                margins=(0, 0),
            ),
            row(*verdict_buttons(self, self.judge), self.comment, margins=(0, 0)),
            name="strip",
            margins=(16, 12),
            spacing=12,
        )
        self._card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.reviewer.setFixedWidth(200)
        fill(self, self._card, self.items)
        # The name is not remembered: the next reviewer at this desk would open on the last one's ratings.
        self.reviewer.editingFinished.connect(self._named)
        self.reviewer.returnPressed.connect(self.items.setFocus)
        self.comment.editingFinished.connect(self._commented)
        self.comment.returnPressed.connect(self.items.setFocus)
        self.items.selectionModel().selectionChanged.connect(lambda: self._show())
        self.setFocusProxy(self.reviewer)

    @property
    def item(self) -> BlindItem | None:
        return next(iter(self.items.chosen()), None)

    def load(self, round: Round | None) -> None:
        self._round = round
        self._card.setVisible(bool(round))
        self._take([])
        self._session.lookups.withdraw("rating")
        if round:
            self._against.setText(tr("Source") if round.against == "source" else tr("Reference"))
            self._session.ask("rating", self._take, tasks.call, "ratings.blind", round.name, self._who, urgency=6)

    def _take(self, items: list[BlindItem]) -> None:
        self.items.show_rows(items)
        self.items.selectRow(next((n for n, item in enumerate(items) if not item.rating), 0))
        self._show()

    def _named(self) -> None:
        if (who := self.reviewer.text().strip()) != self._who:
            self._who = who
            self.setFocusProxy(self.items if who else self.reviewer)
            self.load(self._round)

    def _show(self) -> None:
        item, rows = self.item or BlindItem(0, "", "", None, ""), self.items.rows
        for place, text in ((self.shown, item.shown), (self.translation, item.translation)):
            place.setText(shortened(text, _SHOWN))
            place.setToolTip(tooltip(text) if len(text) > _SHOWN else "")
        self.comment.setText(item.comment)
        done = tr("{} of {} rated", sum(bool(each.rating) for each in rows), len(rows))
        self.count.setText(done if self._who else tr("Type your name and Enter, then rate with 1, 2 and 3."))

    def _commented(self) -> None:
        if (item := self.item) and self._round and (comment := self.comment.text()) != item.comment:
            with self._session.reporting():
                self._session.ws.ratings.rate(self._round.name, self._who, item.number, None, comment)
                self.items.rows[item.number - 1] = item._replace(comment=comment)
                self.items.viewport().update()

    def judge(self, rating: Rating | None) -> None:
        self._named()
        if not self._who:
            self.reviewer.setFocus()
        elif (item := self.item) and self._round:
            ratings, comment = self._session.ws.ratings, self.comment.text() if rating else ""
            with self._session.reporting():
                if rating:
                    ratings.rate(self._round.name, self._who, item.number, rating, comment)
                else:
                    ratings.withdraw(self._round.name, self._who, item.number)
                advance(self.items, item._replace(rating=rating, comment=comment), lambda each: not each.rating)
                self._show()


def _side(caption: QLabel, text: QLabel) -> QWidget:
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    text.setMinimumHeight(70)  # two lines, so that the buttons keep still from one item to the next
    text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    side = column(caption, text, spacing=2)
    side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return side
