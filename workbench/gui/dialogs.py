"""Questions that must be answered before going on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QLineEdit,
    QListView,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.errors import WorkbenchError
from workbench.folders import file_stem
from workbench.gui import preferences
from workbench.gui.widgets import label
from workbench.gui.wording import message, tr

_TITLE = "Lacuna Workbench"


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, _TITLE, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def inform(parent: QWidget | None, text: str) -> None:
    _box(parent, text).exec()


def confirm(parent: QWidget | None, question: str, action: str) -> bool:
    box = _box(parent, question)
    yes = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def confirm_removal(parent: QWidget, count: int) -> bool:
    """False, without asking, if nothing is selected."""
    return bool(count) and confirm(parent, tr("Remove the selected entries ({})?", count), tr("Remove"))


def _filter(kind: str, extensions: Iterable[str]) -> str:
    return f"{kind} ({' '.join(f'*{extension}' for extension in extensions)})"


def _folder() -> Path:
    return Path(preferences.text("folder") or Path.home())


def _chosen(dialog: QFileDialog) -> list[Path]:
    # Qt's own dialog selects each folder that a path passes through as it is typed, and Enter would open that folder.
    if (line := dialog.findChild(QLineEdit, "fileNameEdit")) and (view := dialog.findChild(QListView, "listView")):
        line.textChanged.connect(lambda: view.selectionModel().reset() if line.isModified() else None)
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        preferences.put("folder", str(paths[0].parent))
    return paths


def choose_files(parent: QWidget, title: str, extensions: Sequence[str] = ()) -> list[Path]:
    filters = [_filter(tr("Supported files"), extensions)] * bool(extensions) + [f"{tr('All files')} (*)"]
    dialog = QFileDialog(parent, title, str(_folder()), ";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(_folder()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog)), None)


def choose_destination(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each extension that may be chosen."""
    filters = {_filter(kind, [extension]): extension for extension, kind in kinds.items()}
    dialog = QFileDialog(parent, title, str(_folder()), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.selectFile(file_stem(stem) + next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    return next(iter(_chosen(dialog)), None)


class Framed(QDialog):
    """Made by `framed`."""

    buttons: QDialogButtonBox
    action: QPushButton

    def submit_with(self, submit: Callable[[], object], problem: QLabel) -> None:
        """The action calls `submit` and closes the dialog. If that refuses, it stays open and `problem` says why."""

        def attempt() -> None:
            try:
                submit()
                self.accept()
            except WorkbenchError as error:
                problem.setText(f"⚠ {message(str(error))}")

        self.buttons.accepted.connect(attempt)


def framed(parent: QWidget, title: str, *parts: QWidget, action: str = "", width: int = 480) -> Framed:
    """With an `action` it has that button and Cancel; without, Close."""
    dialog = Framed(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(width)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.buttons = buttons = QDialogButtonBox()
    if action:
        dialog.action = buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        dialog.action.setDefault(True)
    leave = buttons.addButton(tr("Cancel") if action else tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
    leave.setAutoDefault(False)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.setContentsMargins(16, 16, 16, 14)
    layout.setSpacing(10)
    for part in (*parts, buttons):
        layout.addWidget(part)
    return dialog


class Field(NamedTuple):
    title: str
    value: str = ""
    choices: Sequence[str] = ()
    """Shown in the interface's language, and returned as they are."""
    open_ended: bool = False
    """Whether something other than the choices may be typed."""
    lines: int = 1
    verbatim: bool = False
    """Whether the choices are the user's own words, which are shown as they are."""


class _Choice(QComboBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        # An editable one would keep the first Enter for itself.
        event.ignore() if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) else super().keyPressEvent(event)


def _input(field: Field) -> tuple[QWidget, Callable[[], str]]:
    if field.choices:
        worded = str if field.verbatim else tr
        shown = {worded(choice): choice for choice in field.choices}
        combo = _Choice(editable=field.open_ended)
        combo.addItems(list(shown))
        combo.setCurrentText(worded(field.value or field.choices[0]))
        return combo, lambda: shown.get(combo.currentText(), combo.currentText())
    if field.lines > 1:
        box = QPlainTextEdit(field.value, tabChangesFocus=True)
        box.setMinimumHeight(22 * field.lines)
        return box, box.toPlainText
    line = QLineEdit(maxLength=1 << 20)
    line.setText(field.value)
    return line, line.text


def form(
    parent: QWidget,
    title: str,
    action: str,
    fields: Sequence[Field],
    submit: Callable[..., object],
    hint: str = "",
    focus: int = 0,
) -> bool:
    """Calls `submit` with the values. If that refuses, the form stays open and says why."""
    body, problem, inputs = QWidget(), label(hint, "muted", wrap=True), [_input(field) for field in fields]
    layout = QFormLayout(body)
    layout.setContentsMargins(0, 0, 0, 0)
    for field, (widget, _) in zip(fields, inputs, strict=True):
        layout.addRow(field.title, widget)
    dialog = framed(parent, title, body, problem, action=action)
    dialog.submit_with(lambda: submit(*(read() for _, read in inputs)), problem)
    QShortcut(QKeySequence("Ctrl+Return"), dialog, dialog.action.click)
    inputs[focus][0].setFocus()
    return bool(dialog.exec())
