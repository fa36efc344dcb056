"""The state behind the window: the open document, the present segment, unsaved typing and the workers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.content import Content
from workbench.documents.editor import Editor
from workbench.documents.journal import Edit
from workbench.errors import Cancelled, WorkbenchError
from workbench.gui import crashes, tasks
from workbench.gui.lanes import Lane, Request
from workbench.gui.learning import Learning
from workbench.gui.wording import message, tr
from workbench.jobs import Task
from workbench.model import Origin, Segment
from workbench.workspace import Workspace

_SAVE_AFTER, _BACKUP_EVERY = 400, 5 * 60_000
_STRETCH = 200
_QUICK_TO_COPY = 50 * 2**20


class Session(QObject):
    loading = Signal()
    """Before `loaded`, for whatever must not be painted with the old segments' numbers."""
    loaded = Signal()
    """Another document, or the same with other segments."""
    moved = Signal()
    edited = Signal(object, bool)
    """The segments that changed, and whether by typing."""
    resources_changed = Signal()
    """The memories, the glossary, the annotations or the index: whatever was looked up may be out of date."""
    restyled = Signal()
    failed = Signal(str)
    noticed = Signal(str)
    said = Signal(str)
    refused_export = Signal()
    recovered = Signal()
    """Saving works again."""

    def __init__(self, workspace: Workspace, scratch: bool = False) -> None:
        super().__init__()
        self.ws, self.scratch = workspace, scratch
        self.editor: Editor | None = None
        self.segments: list[Segment] = []
        self.number = 0
        self.lookups, self.work = Lane(workspace.path, standing=True), Lane(workspace.path, standing=False)
        self.learning = Learning(workspace.path, self.lookups)
        self.training = Lane(workspace.path, standing=False)
        """Training takes hours, for which no import or export can wait."""
        self.drafting = Lane(workspace.path, standing=True)
        """Starts with the first draft, and then keeps its model loaded."""
        for lane in self.lanes:
            lane.refused.connect(self._refused)
            lane.crashed.connect(self.crashed)
        self.learning.advanced.connect(self.resources_changed)
        self._continues, self.closed = False, False
        self.ready = False
        """Whether the look-up worker has loaded what it needs."""
        self._unsaved, self._left_at = False, workspace.revision()
        self._typed: tuple[Content, Origin, int | None] | None = None
        self._aside: tuple[str, Callable[[], object]] | None = None
        self.moved.connect(self._forget_aside)
        self.edited.connect(self._forget_aside)
        self._saver = QTimer(self, singleShot=True, interval=_SAVE_AFTER)
        self._saver.timeout.connect(self.save)
        self._upkeep = QTimer(self, interval=_BACKUP_EVERY)
        self._upkeep.timeout.connect(self.keep_up)
        self._upkeep.start()

    @property
    def lanes(self) -> tuple[Lane, ...]:
        return self.lookups, self.drafting, self.work, self.learning, self.training

    @property
    def segment(self) -> Segment | None:
        return self.segments[self.number - 1] if self.segments else None

    @property
    def name(self) -> str:
        return self.editor.document.name if self.editor else ""

    def surroundings(self) -> str:
        """The source as context for ranking: all of a brochure, and of a book the present stretch."""
        first = (self.number - 1) // _STRETCH * _STRETCH
        first = max(min(first, len(self.segments) - _STRETCH), 0)
        return "\n".join(segment.source.text for segment in self.segments[first : first + _STRETCH])

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Shows a refusal, and skips the rest of the block."""
        try:
            yield
        except WorkbenchError as error:
            self._refused(error)

    def _refused(self, error: WorkbenchError) -> None:
        (self.said if isinstance(error, Cancelled) else self.failed).emit(message(str(error)))

    def tell(self, *notices: str) -> None:
        """In the banner, if there are any."""
        if notices:
            self.noticed.emit(" ".join(map(message, notices)))

    def crashed(self, trace: str) -> None:
        self.failed.emit(crashes.logged(trace))

    def ask(
        self, channel: str, then: Callable[[Any], object] | None, task: Task, *arguments: object, urgency: int = 0
    ) -> None:
        """A look-up. Only the latest on a channel is answered."""
        self.lookups.ask(channel, Request(self.ws.side, task, arguments, then, urgency))

    def run(self, then: Callable[[Any], object] | None, task: Task, *arguments: object) -> None:
        """Long work, which sees everything typed so far."""
        if self.save():
            self.work.ask(object(), Request(self.ws.side, task, arguments, then))

    def fetch(self, then: Callable[[Any], object], task: Task, *arguments: object) -> None:
        """Short work that the translator is waiting for, done by the worker that is already running."""
        if self.save():
            self.lookups.ask(object(), Request(self.ws.side, task, arguments, then, urgency=8))

    def is_working(self) -> bool:
        return bool(self.work.channels() - {"backup"})

    def attend(self, present: bool) -> None:
        """Saves when the translator turns away, and on their return takes in what other programs have changed."""
        self.save()
        if present and self._left_at != self.ws.revision():
            names = [document.name for document in self.ws.documents.all()]
            if self.editor and self.editor.document not in self.ws.documents.all():
                self.open(self.name if self.name in names else None)
            elif self.editor and self.editor.segments() != self.segments:
                self.reload()
            self.resources_changed.emit()
            self.learning.catch_up()
        self._left_at = self.ws.revision()

    def resume(self) -> None:
        """Opens the document last worked on, in the direction in which the workspace was opened."""
        names = [
            document.name for document in self.ws.documents.all() if document.side == self.ws.side or not self.ws.side
        ]
        last = self.ws.setting("document")
        self.open(last if last in names else names[-1] if names else None)

    def open(self, name: str | None) -> None:
        if not self.save():
            return
        self._note_place()
        self.editor = self.ws.documents.open(name) if name else None
        self.ws = self.ws.facing(self.editor.document.side) if self.editor else self.ws
        self._load(int(self.ws.setting(f"place in {name}") or 1))
        self._note_place()

    def turn(self) -> None:
        """To the other direction, and its latest document."""
        if self.save():
            self.ws = self.ws.reversed()
            self.open(next((d.name for d in reversed(self.ws.documents.all()) if d.side == self.ws.side), None))
            self.resources_changed.emit()

    def reload(self) -> None:
        if self.save():
            self._load(self.number)

    def _load(self, number: int) -> None:
        self.segments = self.editor.segments() if self.editor else []
        self.number, self._continues = min(max(number, 1), len(self.segments)), False
        self.loading.emit()
        self.loaded.emit()
        self.moved.emit()

    def _note_place(self) -> None:
        if self.editor:
            with suppress(WorkbenchError):  # a workspace that cannot be written can still be read
                self.ws.remember({"document": self.name, f"place in {self.name}": str(self.number)})

    def go(self, number: int) -> None:
        if number != self.number and 1 <= number <= len(self.segments) and self.save():
            self.number, self._continues = number, False
            self.moved.emit()

    def type(
        self, target: Content, origin: Origin = Origin.TYPED, score: int | None = None, continues: bool = True
    ) -> None:
        self._continues &= continues
        earlier_score = self._typed[2] if self._typed else None
        self._typed = target, origin, earlier_score if score is None else score
        if not self._saver.isActive():
            self._saver.start(_SAVE_AFTER)

    def save(self) -> bool:
        """While it fails, the text stays on screen, the segment cannot be left, and it is tried again."""
        self._saver.stop()
        if self._typed and self.editor:
            try:
                with self.ws.transaction():
                    edit = self.editor.set(self._stored_number(self.editor), *self._typed, continues=self._continues)
            except WorkbenchError as error:
                self.failed.emit(tr("What you typed is not saved yet. {}", message(str(error))))
                self._saver.start(2000)
                self._unsaved = True
                return False
            if not self._continues:
                self._note_place()
            self._typed, self._continues = None, True
            self.take(edit, typed=True)
            if self._unsaved:
                self._unsaved = False
                self.recovered.emit()
        return True

    def aside(self, done: str, take_back: Callable[[], object]) -> None:
        """A change outside the document, which Ctrl+Z takes back for as long as it is the latest thing done."""
        self.save()
        self._aside = done, take_back
        self.said.emit(done)
        self.resources_changed.emit()

    def _forget_aside(self) -> None:
        self._aside = None

    def undo_aside(self) -> bool:
        aside, self._aside = self._aside, None
        if not aside or self._typed:
            return False
        with self.reporting():
            aside[1]()
            self.said.emit(tr("Undone: {}", aside[0]))
            self.resources_changed.emit()
        return True

    def _stored_number(self, editor: Editor) -> int:
        """Another program may have split or joined segments since they were loaded."""
        return editor.number_of(self.segments[self.number - 1].id)

    def change(self, operation: Callable[[Editor, int], Edit | None], follow: bool = False) -> Edit | None:
        """Applies an operation to the present segment. With `follow`, goes to the segment that it changed."""
        if self.editor and self.save():
            with self.reporting():
                with self.ws.transaction():
                    edit = operation(self.editor, self._stored_number(self.editor))
                self._continues = False
                if edit and edit.segments:
                    self.take(edit, typed=False)
                    if follow:
                        self.go(edit.segments[0].number)
                return edit
        return None

    def take(self, edit: Edit, typed: bool) -> None:
        """Shows a saved edit. The text box is left alone if it was `typed`."""
        if edit.renumbered or any(
            s.number > len(self.segments) or self.segments[s.number - 1].id != s.id for s in edit.segments
        ):
            self._load(edit.segments[0].number)
            return
        for segment in edit.segments:
            self.segments[segment.number - 1] = segment
        self.edited.emit(edit.segments, typed)

    def announce_change(self, result: object = None) -> None:
        """To follow a task that changed the resources, whatever it returned."""
        self.resources_changed.emit()

    def memories_changed(self, result: object = None) -> None:
        """What is being learnt is out of date, so it starts again."""
        self.learning.restart()
        self.resources_changed.emit()

    def keep_up(self) -> None:
        self.learning.catch_up()
        self._note_place()
        if not self.scratch and self.ws.backups.due():
            self.work.ask("backup", Request(0, tasks.call, ("backups.make",), None))

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        self._note_place()
        self._saver.stop()
        self._upkeep.stop()
        for lane in self.lanes:
            lane.close(grace=5 * (lane is self.drafting))
        self.ws.close()
        # A large workspace takes too long to copy for someone who is leaving; it has its half-hourly backups.
        if not self.scratch and self.ws.path.exists() and self.ws.path.stat().st_size < _QUICK_TO_COPY:
            with suppress(WorkbenchError):
                self.ws.backups.make()
