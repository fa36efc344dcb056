"""Small parts that the views are made of."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QSplitter,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.markup import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(text: str, handler: Callable[[], object], role: str = "", name: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.setAccessibleName(name or text)
    made.setToolTip(name)
    made.clicked.connect(lambda: handler())
    return made


def field(placeholder: str, changed: Callable[[str], object] | None = None) -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
    made.setAccessibleName(placeholder)
    if changed:
        made.textChanged.connect(changed)
    return made


def choice(name: str, values: Mapping[str, object] | None = None) -> QComboBox:
    """`values` gives each title its data."""
    made = QComboBox()
    made.setAccessibleName(name)
    for title, value in (values or {}).items():
        made.addItem(title, value)
    return made


def _box(
    layout: QBoxLayout, parts: Sequence[QWidget | None], name: str, margins: tuple[int, int], spacing: int
) -> QWidget:
    box = QWidget()
    box.setObjectName(name)
    box.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for part in parts:
        layout.addStretch() if part is None else layout.addWidget(part)
    box.setLayout(layout)
    return box


def row(*parts: QWidget | None, name: str = "", margins: tuple[int, int] = (10, 5), spacing: int = 8) -> QWidget:
    """None stands for stretch."""
    return _box(QHBoxLayout(), parts, name, margins, spacing)


def column(*parts: QWidget | None, name: str = "", margins: tuple[int, int] = (0, 0), spacing: int = 0) -> QWidget:
    return _box(QVBoxLayout(), parts, name, margins, spacing)


def split(first: QWidget, second: QWidget, sizes: tuple[int, int]) -> QSplitter:
    made = QSplitter(childrenCollapsible=False, handleWidth=1)
    made.addWidget(first)
    made.addWidget(second)
    made.setSizes(sizes)
    return made


def fill(widget: QWidget, *parts: QWidget, stretch: QWidget | None = None) -> None:
    """From the top down. The part to `stretch` takes all the spare height."""
    layout = QVBoxLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for part in parts:
        layout.addWidget(part, int(part is stretch))


class Later(QWidget):
    """A tab that is imported and built when it is first shown, since most sessions never come to it."""

    def __init__(self, module: str, name: str, *arguments: object) -> None:
        """The class of that name in a module of `views`, and what it is to be given."""
        super().__init__()
        self._module, self._name, self._arguments = f"workbench.gui.views.{module}", name, arguments
        self.page: QWidget | None = None

    def showEvent(self, event: QShowEvent) -> None:
        if self.page is None:
            self.page = page = getattr(import_module(self._module), self._name)(*self._arguments)
            fill(self, page)
            self.setFocusProxy(page)
            page.show()

    def drop(self) -> None:
        getattr(self.page, "drop", lambda: None)()


Column = tuple[str, Callable[[Any], object], int]
"""Its heading, its value for a row, and its width: 0 to share what is left."""


class _Rows(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns, self.rows = columns, list[Any]()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = str(self.columns[index.column()][1](self.rows[index.row()]))
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        return tooltip(text) if len(text) > 20 else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        shown = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section][0] if shown else None


class Table(QTableView):
    """Any records, one a row."""

    def __init__(
        self, name: str, columns: Sequence[Column], activated: Callable[[], object] | None = None, empty: str = ""
    ) -> None:
        """`empty` says what would fill it."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._rows, self._empty = _Rows(columns), empty
        self._tools: Sequence[QWidget] = ()
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        for n, (_, _, width) in enumerate(columns):
            header.resizeSection(n, width) if width else header.setSectionResizeMode(n, QHeaderView.ResizeMode.Stretch)
        if activated:
            self.activated.connect(lambda: activated())

    @property
    def rows(self) -> list[Any]:
        return self._rows.rows

    def show_rows(self, rows: Sequence[Any], keep_place: bool = False) -> None:
        current, scroll = self.currentIndex().row(), self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.rows = list(rows)
        self._rows.endResetModel()
        if keep_place and rows:
            if current >= 0:
                self.selectRow(min(current, len(rows) - 1))
            self.verticalScrollBar().setValue(scroll)
        self._enable()

    def enables(self, *tools: QWidget) -> None:
        """They act on the chosen rows, and so are off while there are none."""
        self._tools = tools
        self.selectionModel().selectionChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for tool in self._tools:
            tool.setEnabled(self.selectionModel().hasSelection())

    def add_rows(self, rows: Sequence[Any]) -> None:
        if rows:
            self._rows.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self._rows.rows += rows
            self._rows.endInsertRows()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(30, 0, -30, 0), centred, self._empty)

    def chosen(self) -> list[Any]:
        return [self.rows[index.row()] for index in self.selectionModel().selectedRows()]
