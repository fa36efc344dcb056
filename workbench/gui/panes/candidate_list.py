"""Candidates with their two figures side by side, as bars and as a plot."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workbench.candidates.model import Candidate
from workbench.gui import theme
from workbench.gui.markup import tooltip
from workbench.gui.theme import colours
from workbench.gui.widgets import Index
from workbench.gui.wording import tr
from workbench.model import TermStatus

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ORIGINS = {"titles": "Wikipedia title", "lexicon": "learnt, unsure"}


def _columns(rect: QRect) -> tuple[QRect, QRect, QRect, QRect]:
    """Text, probability, cosine and count."""
    figure, count = 76 * theme.zoom() // 100, 44 * theme.zoom() // 100
    edges = [rect.left() + 26, *(rect.right() - 8 - count - n * figure for n in (2, 1, 0)), rect.right() - 8]
    text, probability, cosine, number = (
        QRect(edges[n], rect.top(), edges[n + 1] - edges[n], rect.height()) for n in range(4)
    )
    return text, probability, cosine, number


def tag_of(candidate: Candidate) -> str:
    origin = "forbidden" if candidate.status is TermStatus.FORBIDDEN else candidate.origin
    origin = _ORIGINS.get(origin, origin)
    return " · ".join(tr(tag) for tag in (origin, candidate.register) if tag and tag != "corpus")


class _Bars(QStyledItemDelegate):
    def __init__(self, parent: "CandidateList") -> None:
        super().__init__(parent)
        self._list = parent

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 26 * theme.zoom() // 100)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        candidate, rect = self._list.candidates[index.row()], option.rect
        text, probability, cosine, count = _columns(rect)
        forbidden, tag = candidate.status is TermStatus.FORBIDDEN, tag_of(candidate)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colours.current))
        if not candidate.count:
            text.setRight(count.right())
        font, small = theme.text_font("pane"), theme.small_font()
        font.setStrikeOut(forbidden)
        room = text.width() - QFontMetrics(small).horizontalAdvance(tag) - 12
        words = QFontMetrics(font).elidedText(candidate.text, Qt.TextElideMode.ElideRight, room)
        painter.setFont(font)
        painter.setPen(QColor(colours.text))
        painter.drawText(text, _LEFT, words)
        painter.setFont(small)
        painter.setPen(QColor(colours.bad if forbidden else colours.accent if candidate.status else colours.muted))
        painter.drawText(text.adjusted(QFontMetrics(font).horizontalAdvance(words) + 7, 0, 0, 0), _LEFT, tag)
        painter.setPen(QColor(colours.muted))
        painter.drawText(rect.adjusted(10, 0, 0, 0), _LEFT, str(index.row() + 1))
        if candidate.count:
            painter.drawText(count, _RIGHT, str(candidate.count))
            for cell, value, colour in (
                (probability, candidate.probability, colours.bar),
                (cosine, candidate.cosine, colours.accent),
            ):
                track = QRectF(cell.left() + cell.width() * 0.4, cell.center().y() - 2, cell.width() * 0.5, 6)
                painter.drawText(cell, _LEFT, f"{value:.2f}")
                painter.fillRect(track, QColor(colours.line))
                painter.fillRect(track.adjusted(0, 0, (min(value, 1) - 1) * track.width(), 0), QColor(colour))


class CandidateList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.candidates: list[Candidate] = []
        self.setAccessibleName(tr("Candidates"))
        self.setItemDelegate(_Bars(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_candidates(self, candidates: list[Candidate]) -> None:
        self.clear()
        self.candidates = candidates
        self.addItems([candidate.text for candidate in candidates])
        for n, candidate in enumerate(candidates):
            self.item(n).setToolTip(tooltip(candidate.text))
        self.setCurrentRow(0)


class Headings(QWidget):
    def __init__(self, candidates: CandidateList) -> None:
        super().__init__()
        self._list = candidates
        self.setFixedHeight(22)
        candidates.verticalScrollBar().rangeChanged.connect(self.update)
        self.setToolTip(
            tooltip(
                tr(
                    "Probability: how often your memories translate it so. "
                    "Context: the cosine between this sentence and those in which they do."
                )
            )
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            painter.setFont(theme.small_font())
            painter.setPen(QColor(colours.muted))
            text, probability, cosine, count = _columns(QRect(0, 2, self._list.viewport().width(), 20))
            if any(candidate.count for candidate in self._list.candidates):
                painter.drawText(probability, _LEFT, tr("Probability"))
                painter.drawText(cosine, _LEFT, tr("Context"))
                painter.drawText(count, _RIGHT, tr("Count"))
            painter.drawText(text, _LEFT, tr("Translation"))


class Plot(QWidget):
    """Probability against cosine. A point far from the diagonal is one on which they disagree."""

    picked = Signal(int)

    def __init__(self, candidates: Callable[[], list[Candidate]], chosen: Callable[[], int]) -> None:
        super().__init__()
        self._candidates, self._chosen = candidates, chosen
        self.setFixedWidth(124)
        self.setAccessibleName(tr("Plot of probability against context"))

    def _area(self) -> QRectF:
        return QRectF(20, 12, self.width() - 34, min(self.height() - 32, 100))

    def _shown(self) -> dict[int, Candidate]:
        return {n: c for n, c in enumerate(self._candidates()) if c.count and (n < 5 or n == self._chosen())}

    def _reach(self, figure: str) -> float:
        """Where an axis ends: at the next tenth."""
        return max([1, *(ceil(10 * getattr(c, figure)) for c in self._shown().values())]) / 10

    def points(self) -> dict[int, QPointF]:
        shown, area, wide, high = self._shown(), self._area(), self._reach("probability"), self._reach("cosine")
        points: dict[int, QPointF] = {}
        for n, c in shown.items():
            point = QPointF(
                area.left() + area.width() * c.probability / wide, area.bottom() - area.height() * c.cosine / high
            )
            # A point that would hide another steps aside, so that each can be seen and clicked.
            while any((point - other).manhattanLength() < 7 for other in points.values()):
                point += QPointF(7 if c.probability < wide / 2 else -7, 0)
            points[n] = point
        return points

    def paintEvent(self, event: QPaintEvent) -> None:
        area, font, centre = self._area(), theme.small_font(), Qt.AlignmentFlag.AlignCenter
        font.setPixelSize(10)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.setPen(QColor(colours.line))
            painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
            painter.drawLine(area.bottomLeft(), area.topRight())
            for n, point in sorted(self.points().items(), key=lambda item: (item[0] == self._chosen(), -item[0])):
                painter.setPen(QColor(colours.paper))
                painter.setBrush(QColor(colours.accent if n == self._chosen() else colours.line))
                painter.drawEllipse(point, 7.5, 7.5)
                painter.setPen(QColor(colours.on_accent if n == self._chosen() else colours.text))
                painter.drawText(QRectF(point.x() - 8, point.y() - 8, 16, 16), centre, str(n + 1))
            painter.setPen(QColor(colours.muted))
            painter.drawText(
                QRectF(8, area.bottom() + 8, self.width() - 8, 13),
                centre,
                f"{tr('Probability')} 0–{self._reach('probability'):g}",
            )
            painter.rotate(-90)
            painter.drawText(
                QRectF(-area.bottom(), 0, area.height(), 13), centre, f"{tr('Context')} 0–{self._reach('cosine'):g}"
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        distances = {n: (point - event.position()).manhattanLength() for n, point in self.points().items()}
        if distances and distances[nearest := min(distances, key=distances.__getitem__)] < 20:
            self.picked.emit(nearest)
