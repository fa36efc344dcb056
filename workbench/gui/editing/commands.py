"""What can be done to the present segment."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from workbench.content import Code
from workbench.documents.formatting import unplaced
from workbench.gui.dialogs import Field, form
from workbench.gui.editing import richtext
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.grid import Grid
from workbench.gui.session import Session
from workbench.gui.wording import tr
from workbench.model import Status

_REASONS = ("Means nothing to a foreign reader", "Repeats what is already said", "Said elsewhere in the translation")


class SegmentCommands:
    def __init__(self, session: Session, grid: Grid, assistant: Assistant) -> None:
        self._session, self._grid, self._target, self._assistant = session, grid, grid.target, assistant
        self._target.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._target.customContextMenuRequested.connect(self._menu)

    def confirm(self) -> None:
        session = self._session
        if not (self._target.finish_composing() and session.save() and (segment := session.segment)):
            return
        if not segment.translated and segment.status is not Status.LOCKED:
            session.said.emit(tr("Type a translation first, or leave the segment out on purpose (Segment menu)."))
        elif segment.status is Status.LOCKED or session.change(lambda editor, number: editor.confirm(number)):
            self.next_unfinished()
            session.learning.catch_up()

    def next_unfinished(self) -> None:
        session = self._session
        unfinished = [n for n in self._grid.numbers if not session.segments[n - 1].status.finished]
        if unfinished:
            session.go(next((n for n in unfinished if n > session.number), unfinished[0]))
        else:
            if all(segment.status.finished for segment in session.segments):
                session.said.emit(tr("Every segment is confirmed. Export the translation from the File menu."))
            self._grid.step(1)
        self._target.setFocus()

    def go_to(self) -> None:
        def submit(text: str) -> None:
            self._session.go(min(int(text), len(self._session.segments)) if text.strip().isdecimal() else 0)

        form(self._grid, tr("Go to segment"), tr("Go"), [Field(tr("Number"))], submit)
        self._target.setFocus()

    def mark(self, status: Status) -> None:
        if self._session.change(lambda editor, number: editor.mark(number, status)) and status is Status.REVIEWED:
            self._grid.step(1)

    def toggle_lock(self) -> None:
        locked = self._target.isReadOnly()
        self._session.change(lambda editor, n: editor.unlock(n) if locked else editor.mark(n, Status.LOCKED))

    def undo(self) -> None:
        if self._session.undo_aside():
            return
        if self._target.document().isUndoAvailable():
            self._target.undo()
            self._session.save()
        else:
            edit = self._session.change(lambda editor, _: editor.undo(), follow=True)
            self._session.said.emit(tr("Undone: {}", tr(edit.title)) if edit else tr("Nothing to undo."))

    def redo(self) -> None:
        if self._target.document().isRedoAvailable():
            self._target.redo()
        else:
            edit = self._session.change(lambda editor, _: editor.redo(), follow=True)
            self._session.said.emit(tr("Redone: {}", tr(edit.title)) if edit else tr("Nothing to redo."))

    def copy_source(self) -> None:
        """Ctrl+Insert is also Copy, which is what someone with text selected means by it."""
        if self._target.textCursor().hasSelection():
            self._target.copy()
        elif not self._target.isReadOnly():
            self._target.replace_all(self._grid.source.content)

    def format(self, look: str) -> None:
        """With the source's own code where it has one of that look."""
        source = self._grid.source.content
        codes = [*unplaced(source, self._target.content), *source.codes]
        if not self._target.isReadOnly():
            self._target.apply(next((code for code in codes if code.look == look), Code(0, 0, 1, look)))

    def next_code(self) -> None:
        running = [code for code in richtext.codes_in(self._target.currentCharFormat()) if code.id]
        if running and not self._target.textCursor().hasSelection():
            self._target.apply(running[0])
        elif (missing := unplaced(self._grid.source.content, self._target.content)) and not self._target.isReadOnly():
            self._target.apply(missing[0])
        else:
            self._session.said.emit(tr("All of the source's formatting is placed."))

    def split(self) -> None:
        """Before the source's cursor or highlighted word, and at the target's cursor."""
        source, word = self._grid.source, self._assistant.word
        offset, target_offset = source.span()[0] or (word[0] if word else 0), self._target.span()[0]
        self._session.change(lambda editor, number: editor.split(number, offset, target_offset or None))
        self._target.setFocus()

    def rewrite(self) -> None:
        self._session.change(lambda editor, number: editor.rewrite(number))

    def move(self, by: int) -> None:
        if self._session.change(lambda editor, number: editor.move(number, by)) and (segment := self._session.segment):
            if place := self._grid.rows.place(segment):
                self._session.said.emit(tr("It is now sentence {} of its paragraph in the translation.", place))
            else:
                self._session.said.emit(tr("The paragraph is back in the order of its source."))

    def omit(self) -> None:
        def submit(reason: str) -> None:
            self._session.change(lambda editor, number: editor.omit(number, tr(reason)))

        if form(
            self._grid, tr("Leave this segment out"), tr("Leave out"), [Field(tr("Reason"), "", _REASONS, True)], submit
        ):
            self.next_unfinished()

    def correct_spelling(self) -> None:
        if self._session.save():
            self._assistant.check_spelling(self._offer_spellings)

    def _offer_spellings(self) -> None:
        menu = QMenu(self._target)
        if self._assistant.offer_spellings(menu, self._target.span()[0]) or self._assistant.offer_spellings(menu, -1):
            menu.exec(self._target.mapToGlobal(self._target.cursorRect().bottomLeft()))
        else:
            self._session.said.emit(tr("No unknown words in this segment."))
        menu.deleteLater()

    def _menu(self, place: QPoint) -> None:
        menu, standard = QMenu(self._target), self._target.createStandardContextMenu()
        offset = richtext.Positions(self._target.content).offset(self._target.cursorForPosition(place).position())
        self._assistant.offer_spellings(menu, offset)
        menu.addActions(standard.actions())
        menu.exec(self._target.mapToGlobal(place))
        for each in (menu, standard):
            each.deleteLater()
