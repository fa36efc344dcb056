"""The forms that choose terms and systems, for a round or for scores. Each keeps its answers for another try."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.widgets import button, label, row
from workbench.gui.wording import tr
from workbench.review.ratings import AGAINST, MAX_TERMS
from workbench.review.systems import OWN_SYSTEMS

_LISTS = (".xlsx", ".csv", ".tsv", ".txt", ".tbx", ".tmx")
_VALUE = Qt.ItemDataRole.UserRole


def system_title(name: str) -> str:
    return {
        "best": tr("Default ranking"),
        "probability": tr("Ranking by probability"),
        "cosine": tr("Ranking by context"),
        "dictionary": tr("Dictionaries alone"),
        "glossary": tr("Glossary"),
    }.get(name, name)


def write_sheet(parent: QWidget, session: Session, title: str, stem: str, method: str, *arguments: object) -> None:
    kinds = {".xlsx": "Excel", ".csv": tr("CSV for Excel")}
    if path := dialogs.choose_destination(parent, title, stem, kinds):
        session.run(lambda _: session.noticed.emit(tr("Exported to {}.", path)), tasks.call, method, path, *arguments)


class _Form:
    def __init__(self, session: Session, hint: str, *above: tuple[str, QWidget]) -> None:
        self._session, self._hint = session, hint
        self.terms, self.systems = QComboBox(), QListWidget()
        self.terms.addItem(tr("Glossary"))
        self.terms.setAccessibleName(tr("Terms"))
        self.terms.setMinimumWidth(300)
        self.systems.setAccessibleName(tr("Systems"))
        self.systems.setFixedHeight(160)
        for name in OWN_SYSTEMS:
            self._offer(system_title(name), name, checked=name in OWN_SYSTEMS[:3])
        self.sample = QSpinBox(maximum=MAX_TERMS, singleStep=50)
        self.sample.setSpecialValueText(tr("All terms"))
        self.context = QCheckBox(tr("Rank by the open document, not by the list's own terms"))
        self._body, self.problem = QWidget(), label(role="muted", wrap=True)
        self._rows = QFormLayout(self._body)
        self._rows.setContentsMargins(0, 0, 0, 0)
        choose, add = (
            button(tr("Choose a list…"), self._choose),
            button(tr("Add an outside system's file…"), self.add_system),
        )
        for each in above:
            self._rows.addRow(*each)
        self._rows.addRow(tr("Terms"), row(self.terms, choose, None, margins=(0, 0)))
        self._rows.addRow(tr("Systems"), self.systems)
        self._rows.addRow("", row(add, None, margins=(0, 0)))
        self._rows.addRow("", self.context)
        self._rows.addRow(tr("Random sample"), self.sample)

    def _frame(self, parent: QWidget, title: str, action: str) -> None:
        """After the last row, or Tab would reach the buttons before it."""
        self.dialog = dialogs.framed(parent, title, self._body, self.problem, action=action, width=600)
        self.dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.dialog.submit_with(self._attempt, self.problem)

    def _offer(self, title: str, system: str | Path, checked: bool = True) -> None:
        self.systems.addItem(item := QListWidgetItem(title))
        item.setData(_VALUE, str(system))
        item.setCheckState(Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)

    def _choose(self) -> None:
        for path in dialogs.choose_files(self.dialog, tr("Choose a list of terms"), _LISTS)[:1]:
            self.terms.addItem(path.name, str(path))
            self.terms.setCurrentIndex(self.terms.count() - 1)

    def add_system(self) -> None:
        for path in dialogs.choose_files(self.dialog, tr("Add an outside system's translations"), _LISTS):
            self._offer(path.name, path)
        self.systems.scrollToBottom()

    def ask(self) -> None:
        self.problem.setText(self._hint)
        self.context.setEnabled(bool(self._session.editor))
        # Fusion's own outline of an empty box cannot be seen in the dark theme.
        empty = f"border: 1px solid {colours.bar}; width: 12px; height: 12px"
        self._body.setStyleSheet(f"QListWidget::indicator:unchecked, QCheckBox::indicator:unchecked {{ {empty} }}")
        self.dialog.exec()

    def _attempt(self) -> None:
        items, editor = map(self.systems.item, range(self.systems.count())), self._session.editor
        systems = list(dict.fromkeys(item.data(_VALUE) for item in items if item.checkState() == Qt.CheckState.Checked))
        context = "\n".join(s.source.text for s in self._session.segments if editor and self.context.isChecked())
        if not systems:
            raise WorkbenchError("Choose at least one system.")
        self._submit(self.terms.currentData(), systems, self.sample.value() or None, context)

    def _submit(self, *choices: object) -> None:
        raise NotImplementedError


class RoundForm(_Form):
    def __init__(self, parent: QWidget, session: Session, done: Callable[[Any], object]) -> None:
        hint = tr("An outside system's file has a term and a translation on each row, or one line for each term.")
        self._done, self.name, self.against = done, QLineEdit(), QComboBox()
        super().__init__(session, hint, (tr("Name"), self.name))
        self.against.addItems([tr("Source"), tr("Reference")])
        self.depth = QSpinBox(minimum=1, maximum=10)
        self.sample.setValue(100)
        self._rows.addRow(tr("Translations per system"), self.depth)
        self._rows.addRow(tr("Rated against"), self.against)
        self._frame(parent, tr("New round"), tr("Make the round"))

    def ask(self) -> None:
        taken = {each.name for each in self._session.ws.ratings.rounds()}
        if not self.name.text() or self.name.text() in taken:
            self.name.setText(next(name for n in range(len(taken) + 1) if (name := tr("Round {}", n + 1)) not in taken))
        self.name.selectAll()
        self.name.setFocus()
        super().ask()

    def _submit(self, *choices: object) -> None:
        name, against = self._session.ws.ratings.free_name(self.name.text()), AGAINST[self.against.currentIndex()]
        self._session.run(self._done, tasks.call, "ratings.create", name, *choices, against, self.depth.value())


class ScoresForm(_Form):
    def __init__(self, parent: QWidget, session: Session, done: Callable[[Any], object]) -> None:
        hint = tr("The list has a term and a reference translation on each row. Repeat a term to allow several.")
        super().__init__(session, hint)
        self._done, self.cased = done, QCheckBox(tr("Tell capitals from small letters"))
        self._rows.addRow("", self.cased)
        self._frame(parent, tr("Score against a reference list"), tr("Score"))

    def _submit(self, *choices: object) -> None:
        self._session.run(self._done, tasks.call, "evaluation.score", *choices, self.cased.isChecked())
