"""Measuring and painting the grid's rows."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QFont, QFontMetrics, QPainter, QPen, QTextDocument

from workbench.checks.findings import Finding, Severity
from workbench.content import Content
from workbench.documents.segmenting import in_target_order
from workbench.gui import preferences, theme
from workbench.gui.editing import highlights, richtext
from workbench.gui.session import Session
from workbench.gui.tasks.lookups import Marks
from workbench.gui.theme import colours
from workbench.gui.wording import message, tr
from workbench.model import Origin, Segment, Status

PAD = 3
_MOST_NOTES = 3


class Columns(NamedTuple):
    source: int
    target: int
    status: int
    """Left edges."""

    def width(self, side: int) -> int:
        return self[side + 1] - self[side] - 4


def status_of(segment: Segment) -> tuple[str, str, str]:
    """Its label, the label's colour, and the colour behind it. An unedited match never looks finished."""
    if segment.status is Status.DRAFT and segment.engine and segment.origin is not Origin.REVISION:
        return tr(segment.engine), colours.caution, colours.caution_wash
    if segment.status is Status.DRAFT and segment.origin:
        text = {Origin.REPEAT: tr("repeat"), Origin.REVISION: tr("changed")}.get(segment.origin, f"{segment.score}%")
        return text, colours.caution, colours.caution_wash
    return {
        Status.NEW: ("", "", ""),
        Status.DRAFT: (tr("draft"), colours.muted, colours.faint),
        Status.CONFIRMED: ("✓", colours.good, colours.good_wash),
        Status.REVIEWED: ("✓✓", colours.good, colours.good_wash),
        Status.LOCKED: (tr("locked"), colours.text, colours.line),
    }[segment.status]


class Rows:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.columns = Columns(0, 0, 0)
        self.marks: dict[int, Marks] = {}
        """By segment id."""
        self.placing = ""
        """How to place formatting, for the note that says that some is missing."""
        self.wanted = ""
        """What the find bar is looking for."""
        self.restyle()

    def restyle(self) -> None:
        self.font: Callable[[str, int], QFont] = lru_cache(None)(self._font)
        self._laid_out: Callable[[Content, str, int, int], QTextDocument] = lru_cache(200)(self._lay_out)
        self._small = theme.small_font()
        self._note_height = QFontMetrics(self._small).height() + 2
        self.least = richtext.line_height(self.font("body", 1)) + 2 * (richtext.MARGIN + PAD)

    def fit(self, width: int) -> None:
        gutter, status = 46 * theme.zoom() // 100, 80 * theme.zoom() // 100
        # Chinese takes little more than half the room of its translation.
        source, target = self._session.ws.pair.source, self._session.ws.pair.target
        share = 0.5 if source.spaced == target.spaced else 0.43 if target.spaced else 0.57
        self.columns = Columns(gutter, gutter + int((width - gutter - status) * share), width - status)

    def _font(self, role: str, side: int) -> QFont:
        return theme.text_font(role, self._session.ws.pair[side].script)

    def _lay_out(self, content: Content, role: str, side: int, width: int) -> QTextDocument:
        document = QTextDocument()
        richtext.load(document, content, self.font(role, side))
        document.setTextWidth(width)
        return document

    def document(self, segment: Segment, side: int) -> QTextDocument:
        return self._laid_out((segment.source, segment.target)[side], segment.role, side, self.columns.width(side))

    def marks_of(self, segment: Segment) -> Marks | None:
        marks = self.marks.get(segment.id)
        return marks if marks and marks.source == segment.source.text else None

    def findings(self, segment: Segment) -> list[Finding]:
        marks = self.marks_of(segment)
        found = marks.findings if marks and marks.target == segment.target.text else []
        found = [f for f in found if f.rule != "spelling" or preferences.number("spelling", 1)]
        # A draft that is still being written would be nagged about all that it lacks so far.
        return [f for f in found if segment.status.finished or f.severity is not Severity.HINT]

    def _note(self, finding: Finding) -> str:
        note = f"{highlights.SIGNS[finding.severity]} {message(finding.message)}"
        return f"{note} {self.placing}" if finding.rule == "tags" else note

    def notes(self, segment: Segment) -> list[tuple[str, str]]:
        """The lines under a row, with their colours. Hints are shown only for the present segment."""
        present = segment.number == self._session.number
        findings = [f for f in self.findings(segment) if present or f.severity is not Severity.HINT]
        notes = [(self._note(finding), highlights.colour_of(finding)) for finding in findings]
        notes += [(f"❝ {comment.text}", colours.muted) for comment in segment.comments]
        return notes[:_MOST_NOTES]

    def place(self, segment: Segment) -> int:
        """In its paragraph's translation; 0 if the paragraph keeps the source's order."""
        near = self._session.segments[max(segment.number - 200, 0) : segment.number + 200] if segment.place else []
        parts = [other for other in near if other.paragraph == segment.paragraph]
        order = [part.number for part in in_target_order(parts)]
        return 0 if order == sorted(order) else order.index(segment.number) + 1

    def text_height(self, segment: Segment) -> int:
        return int(max(self.document(segment, side).size().height() for side in (0, 1)))

    def height(self, segment: Segment, text_height: int) -> int:
        return text_height + 2 * PAD + self._note_height * len(self.notes(segment))

    def offset_at(self, segment: Segment, side: int, point: QPoint) -> int:
        """`point` is within the row."""
        document, place = self.document(segment, side), (point - QPoint(self.columns[side], PAD)).toPointF()
        # Above or below the text, Qt would answer with its very start or end.
        place.setY(min(max(place.y(), richtext.MARGIN + 6), document.size().height() - richtext.MARGIN - 6))
        position = document.documentLayout().hitTest(place, Qt.HitTestAccuracy.FuzzyHit)
        return richtext.Positions((segment.source, segment.target)[side]).offset(position)

    def paint(self, painter: QPainter, rect: QRect, segment: Segment) -> None:
        present, columns, segments = segment.number == self._session.number, self.columns, self._session.segments
        notes = self.notes(segment)
        painter.save()
        painter.translate(0, rect.top())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ends_paragraph = segment.number == len(segments) or segments[segment.number].paragraph != segment.paragraph
        if present:
            painter.fillRect(0, 0, rect.width(), rect.height(), QColor(colours.current))
            painter.fillRect(0, 0, 3, rect.height(), QColor(colours.accent))
        painter.fillRect(
            0, rect.height() - 1, rect.width(), 1, QColor(colours.line if ends_paragraph else colours.faint)
        )
        text_bottom = rect.height() - PAD - self._note_height * len(notes)
        if present:
            painter.setPen(QPen(QColor(colours.accent), 1))
            painter.setBrush(QColor(colours.paper))
            painter.drawRoundedRect(
                QRectF(columns.target - 0.5, PAD + 0.5, columns.width(1) + 1, text_bottom - PAD - 2), 5, 5
            )
        else:
            marks = self.marks_of(segment)
            self._paint_text(painter, segment, 0, highlights.on_source(marks))
            self._paint_text(painter, segment, 1, highlights.on_target(self.findings(segment)))
        painter.setFont(self._small)
        if segment.omitted and not present:
            self._paint_line(
                painter, (self.least - self._note_height) // 2, tr("Left out: {}", segment.omitted), colours.muted
            )
        for n, (text, colour) in enumerate(notes):
            self._paint_line(painter, text_bottom + n * self._note_height, text, colour)
        painter.setPen(QColor(colours.accent if present else colours.muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(QRect(0, 0, columns.source - 4, self.least), right, str(segment.number))
        self._paint_status(painter, rect.width(), segment)
        painter.restore()

    def _paint_text(self, painter: QPainter, segment: Segment, side: int, shown: list[highlights.Highlight]) -> None:
        document, content = self.document(segment, side), (segment.source, segment.target)[side]
        context, selections = QAbstractTextDocumentLayout.PaintContext(), []
        if shown := shown + highlights.found(content.text, self.wanted):
            positions = richtext.Positions(content)
            for span, format in shown:
                selections.append(selection := QAbstractTextDocumentLayout.Selection())
                selection.cursor, selection.format = positions.cursor(document, span), format
        context.selections = selections
        painter.translate(self.columns[side], PAD)
        document.documentLayout().draw(painter, context)
        painter.translate(-self.columns[side], -PAD)

    def _paint_line(self, painter: QPainter, top: int, text: str, colour: str) -> None:
        line = QRect(self.columns.target + richtext.MARGIN, top, self.columns.width(1) + 50, self._note_height)
        painter.setPen(QColor(colour))
        painter.drawText(
            line, painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, line.width())
        )

    def _paint_status(self, painter: QPainter, width: int, segment: Segment) -> None:
        text, colour, wash = status_of(segment)
        text = f"{text} ↕{place}".strip() if (place := self.place(segment)) else text
        if text:
            size = painter.fontMetrics().horizontalAdvance(text) + 14
            pill = QRectF(
                (self.columns.status + width - size) / 2, (self.least - self._note_height) / 2, size, self._note_height
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(wash or colours.faint))
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
            painter.setPen(QColor(colour or colours.muted))
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
