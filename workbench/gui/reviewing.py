"""Sending the document to a reviewer, and choosing among the changes that come back."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTextBrowser, QWidget

from workbench.documents.formatting import tagged
from workbench.gui import dialogs, tasks
from workbench.gui.markup import escaped, styled
from workbench.gui.panes.memory import difference
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.widgets import Column, Table, button, label, row
from workbench.gui.wording import message, tr
from workbench.memory.matches import Edit

if TYPE_CHECKING:
    from workbench.documents.reviewing import Change, Returned


def send(window: QWidget, session: Session) -> None:
    name, kinds = session.name, {".docx": tr("Word table"), ".xlf": "XLIFF"}
    if path := dialogs.choose_destination(window, tr("Send for review"), tr("{} for review", Path(name).stem), kinds):
        told = tr("The review copy is in {}. When it comes back, choose “Take in a review”.", path)
        session.run(lambda _: session.noticed.emit(told), tasks.documents.send_review, name, path)


def receive(window: QWidget, session: Session) -> None:
    name, kinds = session.name, session.ws.documents.review(session.name).extensions
    for path in dialogs.choose_files(window, tr("Take in a review"), kinds)[:1]:
        session.run(
            lambda returned: _offer(window, session, name, returned), tasks.documents.review_changes, name, path
        )


def _offer(window: QWidget, session: Session, name: str, returned: "Returned") -> None:
    notices = [message(notice) for notice in returned.notices]
    if not returned.changes:
        session.noticed.emit(" ".join([tr("The reviewer has changed nothing."), *notices]))
        return

    def accepted(count: int) -> None:
        session.reload()
        session.resources_changed.emit()
        session.noticed.emit(tr("Changes accepted: {}. Undo takes them all back.", count))

    choice = Choice(returned.changes)
    parts = [choice.table, choice.detail, choice.buttons, *(label(notice, "muted", True) for notice in notices)]
    dialog = dialogs.framed(window, tr("Review of {}", name), *parts, action=tr("Accept the ticked changes"), width=900)
    dialog.buttons.accepted.connect(dialog.accept)
    choice.table.setFocus()
    if dialog.exec() and (chosen := choice.chosen()):
        session.run(accepted, tasks.documents.accept_changes, name, chosen)


def _summary(change: "Change") -> str:
    old, new = change.old.text, change.new.text
    if change.omitted:
        return tr("Emptied: accepting leaves this segment out")
    if old == new and change.old != change.new:
        return tr("Formatting or tags only")
    pairs = ((old[slice(*gone)].strip(), new[slice(*come)].strip()) for gone, come in change.edits)
    return ";  ".join(f"{a} → {b}" if a and b else f"− {a}" if a else f"+ {b}" for a, b in pairs if a or b)


class Choice:
    """All are ticked at first, but for those that would overwrite the translator's later work."""

    def __init__(self, changes: list["Change"]) -> None:
        self._changes, self._ticked = changes, {change.number for change in changes if not change.conflict}
        columns: list[Column] = [
            (tr("Accept"), lambda change: "☑" if change.number in self._ticked else "☐", 70),
            ("#", lambda change: change.number, 50),
            (tr("What the reviewer changed"), lambda change: "⚠ " * change.conflict + _summary(change), 0),
            (tr("Comments"), lambda change: " ".join(change.comments), 260),
        ]
        self.table, self.detail = Table(tr("The reviewer's changes"), columns), QTextBrowser(openLinks=False)
        self.table.setMinimumHeight(260)
        self.detail.setAccessibleName(tr("The reviewer's changes"))
        self.detail.setFixedHeight(170)
        self._count = label("", "muted")
        self.buttons = row(
            button(tr("Tick all"), lambda: self._tick({change.number for change in changes})),
            button(tr("Tick none"), lambda: self._tick(set())),
            None,
            self._count,
            margins=(0, 0),
        )
        self.table.show_rows(changes)
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.table.clicked.connect(lambda index: self._toggle() if index.column() == 0 else None)
        QShortcut(QKeySequence("Space"), self.table, self._toggle, context=Qt.ShortcutContext.WidgetShortcut)
        self.table.selectRow(0)
        self._tick(self._ticked)

    def chosen(self) -> list["Change"]:
        return [change for change in self._changes if change.number in self._ticked]

    def _toggle(self) -> None:
        numbers = {change.number for change in self.table.chosen()}
        self._tick(self._ticked - numbers if numbers <= self._ticked else self._ticked | numbers)

    def _tick(self, numbers: set[int]) -> None:
        self._ticked = numbers
        self._count.setText(tr("{} of {} ticked · Space ticks", len(numbers), len(self._changes)))
        model = self.table.model()
        model.dataChanged.emit(model.index(0, 0), model.index(len(self._changes) - 1, 0))

    def _show(self, index: QModelIndex) -> None:
        change = self._changes[index.row()]
        edits = [Edit(*edit) for edit in change.edits]
        lines = [escaped(change.source), difference(change.old.text, change.new.text, edits)]
        if change.new.codes != change.old.codes and change.new.text:
            lines.append(escaped(f"{tagged(change.old)} → {tagged(change.new)}"))
        if change.conflict:
            warning = tr("You too have changed this segment since it was sent. Accepting replaces your wording.")
            lines.append(styled(f"⚠ {warning}", f"color:{colours.caution}"))
        lines += [escaped(f"❝ {comment}") for comment in change.comments]
        self.detail.setHtml("".join(f"<p>{line}</p>" for line in lines))
