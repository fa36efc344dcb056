"""The frames of the present segment, as a line that is there only when it has some."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QWidget

from workbench.gui import tasks
from workbench.gui.editing.target_cell import TargetCell
from workbench.gui.markup import escaped, menu_text, muted
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.widgets import fill, label, row
from workbench.gui.wording import tr
from workbench.mining.patterns.model import SLOT, Frame, FrameHit

_SHOWN = 4


class FramesLine(QWidget):
    def __init__(self, session: Session, target: TargetCell) -> None:
        super().__init__()
        self._session, self._target = session, target
        self.frames: list[Frame] = []
        self.hint, self._text = label(role="hint"), QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._text.setAccessibleName(tr("Frames"))
        self._text.linkActivated.connect(self._follow)
        self._text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        fill(self, row(self._text, self.hint, name="title", margins=(11, 4)))
        self.hide()
        self._unanswered = QTimer(self, singleShot=True, interval=80)
        self._unanswered.timeout.connect(self._draw)
        session.moved.connect(self._enter)
        session.resources_changed.connect(self._look_up)
        session.restyled.connect(self._draw)

    def _enter(self) -> None:
        # The last segment's are gone at once, but the line stays for an answer that is about to take their place.
        self.frames = []
        self._unanswered.start()
        self._look_up()

    def _look_up(self) -> None:
        if segment := self._session.segment:
            self._session.ask("frames", self._take, tasks.call, "patterns.find", segment.source.text)
        else:
            self._session.lookups.withdraw("frames")

    def _take(self, hits: list[FrameHit]) -> None:
        # One with no translation would only repeat the source.
        self.frames = [hit.frame for hit in hits if hit.frame.renderings]
        self._draw()

    def _draw(self) -> None:
        link = f'style="text-decoration:none; color:{colours.accent}"'
        parts = (
            f'{escaped(frame.text)} <a href="{n}" {link}>{escaped(frame.renderings[0].text)}</a>'
            for n, frame in enumerate(self.frames[:_SHOWN])
        )
        self._text.setText(f"{muted(tr('Frames'))} &nbsp; {' &nbsp;·&nbsp; '.join(parts)}")
        self.setVisible(bool(self.frames))

    def _follow(self, link: str) -> None:
        for frame in self.frames[int(link) :][:1]:
            self.insert(frame.renderings[0].text)

    def offer(self) -> None:
        """The one translation that there is, or a menu of them at the cursor."""
        choices = [(frame.text, rendering.text) for frame in self.frames for rendering in frame.renderings][:9]
        if len(choices) < 2:
            return (
                self.insert(choices[0][1])
                if choices
                else self._session.said.emit(tr("No frame here has a translation."))
            )
        menu = QMenu(self._target)
        for n, (frame, text) in enumerate(choices, 1):
            menu.addAction(f"&{n}  {menu_text(text)}\t{menu_text(frame)}", partial(self.insert, text))
        menu.setActiveAction(menu.actions()[0])
        menu.exec(self._target.mapToGlobal(self._target.cursorRect().bottomLeft()))
        return menu.deleteLater()

    def insert(self, rendering: str) -> None:
        """A slot at either end is left off. One inside is selected, so that typing fills it."""
        target, words = self._target, rendering.strip(f"{SLOT} ")
        if not target.isReadOnly():
            start = target.span()[0]
            target.insert_words(words)
            if SLOT in words:
                at = target.content.text.index(SLOT, start)
                target.setTextCursor(target.cursor_over((at, at + 1)))
            target.setFocus()
