"""A table shown as it would be imported, for the user to correct its encoding and its columns."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSpinBox, QTableWidget, QTableWidgetItem, QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.session import Session
from workbench.gui.terms.entry import title_of
from workbench.gui.widgets import choice, label, row
from workbench.gui.wording import message, tr
from workbench.model import Layout, Preview

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}
_FIELDS = ("status", "note", "definition", "field", "context", "source", "part_of_speech", "pinyin", "vacancy")
_ROWS = 40


def _offer(box: QComboBox, titles: dict[str, str], chosen: str) -> None:
    box.clear()
    for value, title in ({chosen: chosen} | titles if chosen not in titles else titles).items():
        box.addItem(title, value)
    box.setCurrentIndex(box.findData(chosen))


class _Form:
    def __init__(self, parent: QWidget, session: Session, path: Path, preview: Preview) -> None:
        self._session, self._path, self.layout = session, path, preview.layout
        self._encoding, self._sheet = choice(tr("Encoding")), choice(tr("Sheet"))
        self._start = QSpinBox(minimum=1, maximum=9999)
        self._start.setKeyboardTracking(False)
        self._start.setAccessibleName(tr("Entries start at line"))
        self._table, self._problem = QTableWidget(), label(role="muted", wrap=True)
        self._table.setAccessibleName(tr("Preview"))
        self._table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._table.setWordWrap(False)
        self._table.setTabKeyNavigation(False)
        self._table.setMinimumHeight(360)
        self._table.horizontalHeader().hide()
        self._table.horizontalHeader().setDefaultSectionSize(190)
        self._table.horizontalHeader().setStretchLastSection(True)
        self._roles: list[QComboBox] = []
        source = self._sheet if path.suffix.lower() == ".xlsx" else self._encoding
        named = [part for each in (source, self._start) for part in (label(each.accessibleName()), each)]
        parts = row(*named, None, margins=(0, 0)), self._table, self._problem
        self.dialog = dialogs.framed(parent, path.name, *parts, action=tr("Import"), width=860)
        self.dialog.buttons.accepted.connect(self.dialog.accept)
        self._open = True
        self.dialog.finished.connect(lambda: setattr(self, "_open", False))
        self._encoding.activated.connect(lambda: self._ask(Layout(encoding=self._encoding.currentData())))
        self._sheet.activated.connect(lambda: self._ask(Layout(sheet=self._sheet.currentData())))
        self._start.valueChanged.connect(self._corrected)
        self._show(preview)

    def _corrected(self) -> None:
        columns = tuple(box.currentData() for box in self._roles)
        self._ask(self.layout._replace(columns=columns, first_line=self._start.value()))

    def _ask(self, layout: Layout) -> None:
        self.layout = layout
        self._session.ask("glossary preview", self._show, tasks.call, "glossary.preview", self._path, layout, urgency=8)

    def _show(self, preview: Preview) -> None:
        if not self._open:
            return
        self.layout = layout = preview.layout
        _offer(self._encoding, _ENCODINGS, layout.encoding.removesuffix("-sig"))
        _offer(self._sheet, {name: name for name in preview.sheets}, layout.sheet)
        self._start.blockSignals(True)
        self._start.setValue(layout.first_line)
        self._start.blockSignals(False)
        rows, table, pair = preview.rows[:_ROWS], self._table, self._session.ws.pair
        width = max([len(layout.columns), *(len(cells) for _, cells in rows)])
        table.setRowCount(1)
        table.setRowCount(len(rows) + 1)
        table.setColumnCount(width)
        table.setVerticalHeaderLabels([tr("Read as"), *(str(line) for line, _ in rows)])
        del self._roles[width:]
        titles = {"": tr("(not read)")} | {pair[n].tag: f"{tr(pair[n].name)} · {pair[n].tag}" for n in (0, 1)}
        titles |= {"reference" if name == "source" else name.replace("_", " "): title_of(name) for name in _FIELDS}
        for n in range(width):
            if n == len(self._roles):
                self._roles.append(box := choice(tr("Column {}", n + 1)))
                box.activated.connect(self._corrected)
                table.setCellWidget(0, n, box)
            _offer(self._roles[n], titles, "".join(layout.columns[n : n + 1]))
        for place, (line, cells) in enumerate(rows, 1):
            for n, cell in enumerate(cells):
                table.setItem(place, n, item := QTableWidgetItem(cell[:300]))
                if line < layout.first_line:
                    item.setForeground(table.palette().placeholderText())
        advice = tr("If the text is garbled, choose another encoding.") * (not preview.sheets)
        self._problem.setText(f"⚠ {message(preview.problem)}" if preview.problem else advice)
        self.dialog.action.setEnabled(not preview.problem)


def ask_layout(parent: QWidget, session: Session, path: Path, then: Callable[[Layout | None], object]) -> None:
    """`then` is told None if the user cancels."""

    def show(preview: Preview) -> None:
        form = _Form(parent, session, path, preview)
        then(form.layout if form.dialog.exec() else None)

    session.fetch(show, tasks.call, "glossary.preview", path)
