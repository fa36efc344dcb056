"""Waiting for the drafting worker in a dialog, and choosing among what it proposes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QListWidgetItem, QWidget

from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.lanes import Request
from workbench.gui.markup import shortened
from workbench.gui.session import Session
from workbench.gui.widgets import label
from workbench.gui.wording import message, tr
from workbench.jobs import Task

Shown = tuple[str, str]
"""A proposal's text, and what is to be said of it."""


class Asker:
    """One question at a time. A refusal goes into `status`, and closing the dialog cancels the question."""

    def __init__(self, session: Session, dialog: QDialog, status: QLabel) -> None:
        self._session, self._status = session, status
        dialog.finished.connect(lambda: session.drafting.drop(self))

    def ask(self, waiting: str, then: Callable[[Any], object], task: Task, *arguments: object) -> None:
        def take(answer: object) -> None:
            refused = isinstance(answer, WorkbenchError)
            self._status.setText(f"⚠ {message(str(answer))}" if refused else "")
            if not refused:
                then(answer)

        lane = self._session.drafting
        lane.drop(self)
        self._status.setText(waiting)
        lane.ask(self, Request(self._session.ws.side, tasks.drafting.attempt, (task, *arguments), take))


def choose(
    parent: QWidget,
    session: Session,
    wording: tuple[str, str, str],
    shown: Callable[[Any], Shown],
    task: Task,
    *arguments: object,
) -> Any:
    """The one of the task's answers that the translator accepts, or None. `wording` is title, source and button."""
    title, source, action = wording
    offers, status, found, chosen = QListWidget(), label(role="muted", wrap=True), list[Any](), list[Any]()
    offers.setAccessibleName(title)
    offers.setWordWrap(True)
    offers.setTextElideMode(Qt.TextElideMode.ElideNone)
    offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    offers.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    offers.setResizeMode(QListWidget.ResizeMode.Adjust)
    offers.setSpacing(5)
    offers.setMinimumHeight(270)
    heading = label(shortened(source, 300), wrap=True)
    dialog = dialogs.framed(parent, title, heading, offers, status, action=action, width=700)
    dialog.action.setEnabled(False)

    def fill(answers: list[Any]) -> None:
        found[:] = answers
        for text, _ in map(shown, found):
            offers.addItem(QListWidgetItem(text))
        dialog.action.setEnabled(True)
        offers.setCurrentRow(0)

    def accept() -> None:
        if found:
            chosen[:] = [found[offers.currentRow()]]
            dialog.accept()

    offers.currentRowChanged.connect(lambda row: status.setText(shown(found[row])[1]) if row >= 0 else None)
    offers.itemDoubleClicked.connect(accept)
    dialog.buttons.accepted.connect(accept)
    Asker(session, dialog, status).ask(tr("Waiting for an answer…"), fill, task, *arguments)
    offers.setFocus()
    dialog.exec()
    return next(iter(chosen), None)
