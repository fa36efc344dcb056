"""The strips above and below the views: where one is, what went wrong, and what is being done."""

import time
from collections import Counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QProgressBar, QSizePolicy, QStatusBar, QTabBar, QWidget

from workbench.gui import tasks
from workbench.gui.field_button import FieldButton
from workbench.gui.lanes import Lane
from workbench.gui.session import Session
from workbench.gui.widgets import button, fill, label, row
from workbench.gui.wording import message, tr
from workbench.model import Segment, Status


def _meter(name: str) -> QProgressBar:
    meter = QProgressBar(textVisible=False, maximum=1000)
    meter.setFixedWidth(110)
    meter.setAccessibleName(name)
    return meter


class TopBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.tabs = session, QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(tr("Views"))
        for title in (tr("Translate"), tr("Terms"), tr("Corpora")):
            self.tabs.addTab(title)
        self.documents = QComboBox(placeholderText=tr("No document"))
        self.documents.setMinimumWidth(260)
        self.documents.setMaximumWidth(420)
        self.documents.setAccessibleName(tr("Document"))
        self.documents.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.documents.textActivated.connect(self._switch)
        self._direction = button("", session.turn, "flat", tr("Change direction"))
        fill(self, row(self.tabs, None, self.documents, None, self._direction, name="top", margins=(8, 0)))
        session.loaded.connect(self._loaded)

    def _switch(self, name: str) -> None:
        with self._session.reporting():
            self._session.open(name)
        self.documents.setCurrentText(self._session.name)

    def _loaded(self) -> None:
        pair = self._session.ws.pair
        self.documents.clear()
        self.documents.addItems([document.name for document in self._session.ws.documents.all()])
        self.documents.setCurrentIndex(self.documents.findText(self._session.name))
        self._direction.setText(
            str(pair) if pair.source.code == pair.target.code else f"{tr(pair.source.name)} → {tr(pair.target.name)}"
        )


class Banner(QWidget):
    """A message that interrupts nothing. A failure stays until it is dismissed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.text, self._bad, self._said = label(wrap=True), False, 0.0
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._strip = row(self.text, button("×", self.hide, "flat", tr("Dismiss")), name="banner", margins=(14, 4))
        self._fade = QTimer(self, singleShot=True, interval=20_000)
        self._fade.timeout.connect(self.hide)
        fill(self, self._strip)
        self.hide()
        session.failed.connect(lambda text: self._say(f"⚠ {text}", True))
        session.noticed.connect(lambda text: self._say(text, False))
        session.recovered.connect(self.hide)
        session.loaded.connect(lambda: self.setVisible(self.isVisible() and time.monotonic() < self._said + 3))

    def _say(self, text: str, bad: bool) -> None:
        # Files that are imported together each have their line.
        recent, self._said = self.isVisible() and time.monotonic() < self._said + 3, time.monotonic()
        earlier = [line for line in self.text.text().split("\n")[-2:] if line != text[:600]] if recent else []
        self._bad = bad or (bool(earlier) and self._bad)
        self.text.setText("\n".join([*earlier, text[:600]]))
        self._strip.setProperty("bad", self._bad)
        self._strip.style().polish(self._strip)
        self._fade.stop() if self._bad else self._fade.start()
        self.show()


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self._task, self._task_meter = label(role="muted"), _meter(tr("Progress"))
        self._working = row(self._task, self._task_meter, button(tr("Cancel"), self._cancel, "flat"), margins=(8, 0))
        self.counts, self._meter = label(role="muted"), _meter(tr("Confirmed"))
        self._statuses: list[Status] = []
        self._tally, self._size = Counter(self._statuses), ""
        self.field = FieldButton(session)
        for part in (self._working, row(self.field, margins=(0, 0)), row(self.counts, self._meter, margins=(8, 3))):
            part.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
            self.addPermanentWidget(part)
        self._working.hide()
        self._lanes = session.drafting, session.work, session.learning
        """The first that is busy is the one shown and cancelled."""
        for lane in self._lanes:
            lane.progressed.connect(lambda task, share, lane=lane: self._progressed(lane, task, share))
            lane.idled.connect(self._working.hide)
        session.said.connect(lambda text: self.showMessage(text, 8000))
        session.loaded.connect(self._loaded)
        session.edited.connect(self._edited)

    def _shown(self) -> Lane:
        return next((lane for lane in self._lanes if lane.busy), self._session.learning)

    def _progressed(self, lane: Lane, task: str, share: float) -> None:
        if lane is self._shown():
            self._task.setText(f"{message(task)}…")
            self._task_meter.setValue(int(1000 * share))
            self._working.show()

    def _cancel(self) -> None:
        (lane := self._shown()).cancel()
        # Drafts get longer, in which to save those already made. Other work is all or nothing, and may just be done.
        lane.insist(5 if lane is self._session.drafting else 1.5, lambda: self._session.attend(True))

    def _loaded(self) -> None:
        self.clearMessage()
        self._statuses = [segment.status for segment in self._session.segments]
        self._tally, self._size = Counter(self._statuses), ""
        self._show()
        if name := self._session.name:
            self._session.ask("size", self._take_size, tasks.documents.size, name, urgency=-4)

    def _take_size(self, size: int) -> None:
        self._size = (
            tr("{} words", f"{size:,}") if self._session.ws.pair.source.spaced else tr("{} characters", f"{size:,}")
        )
        self._show()

    def _edited(self, segments: list[Segment]) -> None:
        self.clearMessage()
        for segment in segments:
            self._tally[self._statuses[segment.number - 1]] -= 1
            self._tally[segment.status] += 1
            self._statuses[segment.number - 1] = segment.status
        self._show()

    def _show(self) -> None:
        total, done = self._tally.total(), sum(count for status, count in self._tally.items() if status.finished)
        drafts = tr("{} in draft", self._tally[Status.DRAFT]) if self._tally[Status.DRAFT] else ""
        self.counts.setText(
            "  ·  ".join(filter(None, [self._size, drafts, tr("{} of {} confirmed", done, total)])) if total else ""
        )
        self._meter.setValue(1000 * done // max(total, 1))
        self._meter.setVisible(bool(total))
