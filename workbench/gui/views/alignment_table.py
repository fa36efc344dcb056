"""An alignment's groups side by side, in the order of the text."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent, QPalette
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.alignment.groups import Group, State
from workbench.gui.theme import colours
from workbench.gui.widgets import Index, Table
from workbench.gui.wording import tr

_PADDING = 14


def state_of(group: Group) -> str:
    return {
        State.DOUBTFUL: f"? {tr('doubtful')}",
        State.UNPAIRED: f"? {tr('unpaired')}",
        State.SOUND: tr("sound"),
        State.ACCEPTED: f"✓ {tr('accepted')}",
        State.LEFT_OUT: f"✕ {tr('left out')}",
    }[group.state]


def _listed(sentences: tuple[str, ...]) -> str:
    """Marked where there are several, since a line that wraps would look like another sentence."""
    return "\n".join(f"• {sentence}" for sentence in sentences) if len(sentences) > 1 else "".join(sentences)


class _Cells(QStyledItemDelegate):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Qt wraps to the width without the theme's padding, and would then cut off a last line."""
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -_PADDING, 0)
        return super().sizeHint(narrower, index)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        state = self._table.rows[index.row()].state
        if state is State.LEFT_OUT:
            option.palette.setColor(QPalette.ColorRole.Text, QColor(colours.muted))
        elif index.column() == 2 and state is not State.SOUND:
            option.palette.setColor(QPalette.ColorRole.Text, QColor(colours.good if state.is_sent else colours.caution))


class GroupTable(Table):
    def __init__(self, accept: Callable[[], object], leave_out: Callable[[], object], empty: str) -> None:
        columns = [
            (tr("Source"), lambda group: _listed(group.source), 0),
            (tr("Translation"), lambda group: _listed(group.target), 0),
            (tr("Status"), state_of, 110),
        ]
        super().__init__(tr("Groups of sentences"), columns, None, empty)
        self._keys: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Return: accept,
            Qt.Key.Key_Enter: accept,
            Qt.Key.Key_Delete: leave_out,
        }
        self.setWordWrap(True)
        self.setItemDelegate(_Cells(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)

    def go(self, number: int) -> None:
        """With the groups around it in sight."""
        self._fit(number - 12, number + 12)
        self.setCurrentIndex(index := self.model().index(number - 1, 0))
        self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    def _fit(self, first: int, last: int) -> None:
        """Measuring every row of a book would take seconds."""
        for row in range(max(first, 0), min(last, len(self.rows))):
            self.setRowHeight(row, self.sizeHintForRow(row) + _PADDING)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._fit(top := self.rowAt(0), top + self.viewport().height() // 30 + 2)
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self._keys and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self._keys[event.key()]()
        else:
            super().keyPressEvent(event)
