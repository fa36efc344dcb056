"""Source and target side by side. Only the rows in sight are laid out, so a long document costs no more."""

from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.gui.editing.rows import PAD, Rows
from workbench.gui.editing.target_cell import TargetCell
from workbench.gui.editing.text_cell import TextCell
from workbench.gui.session import Session
from workbench.gui.widgets import ROOT, Index
from workbench.gui.wording import tr
from workbench.model import Segment, Status


class _Shown(QAbstractListModel):
    """The numbers of the segments that pass the filter. Its text is for screen readers."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.numbers = session, list[int]()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.numbers)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        segment = self._session.segments[self.numbers[index.row()] - 1]
        return f"{segment.number}. {segment.source.text} {segment.target.text} ({tr(segment.status)})"


class Grid(QTableView):
    came_into_view = Signal()
    filtered = Signal()
    hovered = Signal(object, int, QPoint)
    """A segment, an offset in its source, and the place on the screen."""

    def __init__(self, session: Session) -> None:
        super().__init__(showGrid=False)
        self._session, self._shown, self.rows = session, _Shown(session), Rows(session)
        self._passes: Callable[[Segment], bool] | None = None
        self._pressed: tuple[int, int] | None = None
        self._arranging, self.prompt = False, ""
        self.setModel(self._shown)
        self.setAccessibleName(tr("Segments"))
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.source, self.target = TextCell(self.viewport(), "source", tr("Source")), TargetCell(self.viewport())
        self.cells = self.source, self.target
        self.source.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setFocusProxy(self.target)
        for cell, other in (self.cells, self.cells[::-1]):
            cell.stepped.connect(self.step)
            cell.crossed.connect(other.setFocus)
        self.target.typed.connect(self.reveal)
        session.loading.connect(self._list)
        session.loaded.connect(self.restyle)
        session.restyled.connect(self.restyle)
        session.moved.connect(self._enter)
        session.edited.connect(self._edited)

    @property
    def numbers(self) -> list[int]:
        return self._shown.numbers

    def show_only(self, passes: Callable[[Segment], bool] | None) -> None:
        if self._session.save():
            self._passes = passes
            self.filtered.emit()
            self._list()
            self.updateGeometries()  # or, scrolled past a shorter list's end, it would lay out every row
            if self.numbers and self._row() is None:
                self._session.go(self.numbers[0])
            self.reveal()

    def _list(self) -> None:
        self._shown.beginResetModel()
        self._shown.numbers = [s.number for s in self._session.segments if not self._passes or self._passes(s)]
        self._shown.endResetModel()
        self.verticalHeader().setDefaultSectionSize(self.rows.least)

    def restyle(self) -> None:
        top = max(self.rowAt(0), 0)
        self._session.save()
        self.rows.restyle()
        self._list()
        self.updateGeometries()
        self.verticalScrollBar().setValue(top * self.rows.least)
        self._enter()

    def _row(self) -> int | None:
        row = bisect_left(self.numbers, self._session.number)
        return row if self.numbers[row : row + 1] == [self._session.number] else None

    def step(self, by: int) -> None:
        if self.numbers:
            row = bisect_left(self.numbers, self._session.number) + by - (by > 0 and self._row() is None)
            self._session.go(self.numbers[min(max(row, 0), len(self.numbers) - 1)])

    def _enter(self) -> None:
        if segment := self._session.segment:
            self.source.load(segment.source, self.rows.font(segment.role, 0))
            self._load_target(segment)
        self.reveal()

    def _load_target(self, segment: Segment) -> None:
        self.target.spaced = self._session.ws.pair.target.spaced
        self.target.setReadOnly(segment.status is Status.LOCKED)
        self.target.load(segment.target, self.rows.font(segment.role, 1))
        self.target.setPlaceholderText(tr("Left out: {}", segment.omitted) if segment.omitted else self.prompt)

    def _edited(self, segments: list[Segment], typed: bool) -> None:
        if not typed and (segment := self._session.segment):
            place = self.target.span() if segment.target == self.target.content else None
            self._load_target(segment)
            if place:
                self.target.setTextCursor(self.target.cursor_over(place))
        self.arrange()
        self.viewport().update()

    def in_view(self) -> list[Segment]:
        first, last = max(self.rowAt(0), 0), self.rowAt(self.viewport().height() - 1)
        return [self._session.segments[n - 1] for n in self.numbers[first : last + 1 if last >= 0 else first + 60]]

    def _measure(self, row: int) -> int:
        segment = self._session.segments[self.numbers[row] - 1]
        if segment.number == self._session.number:
            for side, cell in enumerate(self.cells):
                cell.resize(self.rows.columns.width(side), cell.height())
                cell.document().setTextWidth(cell.width())
            text = int(max(cell.document().size().height() for cell in self.cells))
            for cell in self.cells:
                cell.resize(cell.width(), text)
        else:
            text = self.rows.text_height(segment)
        if (height := self.rows.height(segment, text)) != self.rowHeight(row):
            self.setRowHeight(row, height)
        return height

    def arrange(self) -> None:
        """Gives the rows in sight their true heights, and lays the two text boxes over the present one."""
        if self._arranging:
            return
        self._arranging = True
        self.rows.fit(self.viewport().width())
        present, row = self._row(), max(self.rowAt(0), 0)
        if present is not None:
            self._measure(present)
        while row < len(self.numbers) and self.rowViewportPosition(row) < self.viewport().height():
            self._measure(row)
            row += 1
        # Out of sight rather than hidden, which would take the keyboard away.
        top = -30_000 if present is None else min(max(self.rowViewportPosition(present) + PAD, -30_000), 30_000)
        for side, cell in enumerate(self.cells):
            cell.move(self.rows.columns[side], top)
            cell.setEnabled(present is not None)
        self._arranging = False
        self.came_into_view.emit()

    def reveal(self) -> None:
        """Keeps the present segment in sight, with some of its neighbours."""
        self.arrange()
        if (row := self._row()) is None:
            return
        room, bar = self.viewport().height(), self.verticalScrollBar()
        for _ in range(3):  # rows that come into sight change height
            top, height = self.rowViewportPosition(row), self.rowHeight(row)
            if height > room:
                top, height = top + self.target.cursorRect().top(), self.rows.least
            spare = min(self.rows.least * 3 // 2, (room - height) // 2)
            if not (shift := min(top - spare, 0) or max(top + height + spare - room, 0)):
                break
            self.updateGeometries()
            bar.setValue(bar.value() + shift)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.reveal()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not self.numbers:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, tr("No segment passes the filter.")
                )
            row = self.rowAt(event.rect().top())
            while 0 <= row < len(self.numbers) and self.rowViewportPosition(row) <= event.rect().bottom():
                segment = self._session.segments[self.numbers[row] - 1]
                self.rows.paint(painter, self.visualRect(self._shown.index(row)), segment)
                row += 1

    def _at(self, point: QPoint) -> tuple[Segment, int, int] | None:
        """The segment, the side and the offset."""
        if (row := self.rowAt(point.y())) < 0:
            return None
        segment, side = self._session.segments[self.numbers[row] - 1], int(point.x() >= self.rows.columns.target)
        return segment, side, self.rows.offset_at(segment, side, point - QPoint(0, self.rowViewportPosition(row)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        if (found := self._at(event.position().toPoint())) and self.target.finish_composing():
            segment, side, offset = found
            self._session.go(segment.number)
            if self._session.number == segment.number:
                self.cells[side].setTextCursor(self.cells[side].cursor_over((offset, offset)))
                self._pressed = side, offset
        self.target.setFocus()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag that began before its row was the present one still selects text."""
        if self._pressed and event.buttons() & Qt.MouseButton.LeftButton and (row := self._row()) is not None:
            (side, anchor), point = self._pressed, event.position().toPoint() - QPoint(0, self.rowViewportPosition(row))
            offset = self.rows.offset_at(self._session.segments[self._session.number - 1], side, point)
            self.cells[side].setTextCursor(self.cells[side].cursor_over((min(anchor, offset), max(anchor, offset))))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            # Half a character back, since an offset is the nearest gap between two.
            if (found := self._at(event.pos() - QPoint(7, 0))) and not found[1]:
                self.hovered.emit(found[0], found[2], event.globalPos())
            return True
        return super().viewportEvent(event)
