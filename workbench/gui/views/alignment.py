"""The Alignment tab: old translations are aligned, put right and sent to a memory."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from workbench.alignment.editor import AlignmentEditor
from workbench.alignment.groups import Alignment, Change, Group, State, doubtful_first
from workbench.documents.documents import Documents
from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.markup import menu_text
from workbench.gui.session import Session
from workbench.gui.views.alignment_table import GroupTable
from workbench.gui.views.tab import Tab
from workbench.gui.widgets import Table, button, fill, label, row, split
from workbench.gui.wording import tr


class AlignmentTab(Tab):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__(session)
        self.setAccessibleName(tr("Alignment"))
        self._files, self._wanted = files, ""
        self.names = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.names.setMaximumWidth(300)
        self.names.setAccessibleName(tr("Alignment"))
        self.names.currentIndexChanged.connect(self._open)
        self.counts, self._origin = label(role="muted"), label(role="hint")
        self.edits: dict[str, tuple[str, Callable[[], object]]] = {
            "confirm": (tr("Accept"), self.accept),
            "drop": (tr("Leave out"), self.leave_out),
            "align-merge": (tr("Merge"), partial(self._edit, AlignmentEditor.merge)),
            "align-split": (tr("Split"), partial(self._edit, AlignmentEditor.split)),
            "align-source-up": (tr("Source") + " ↑", partial(self._move, "source", False)),
            "align-source-down": (tr("Source") + " ↓", partial(self._move, "source", True)),
            "align-target-up": (tr("Translation") + " ↑", partial(self._move, "target", False)),
            "align-target-down": (tr("Translation") + " ↓", partial(self._move, "target", True)),
            "align-undo": (tr("Undo"), partial(self._edit, lambda editor, _: editor.undo())),
        }
        """Titles and handlers, by the id of the action that has the keys."""
        self.groups = GroupTable(
            self.accept,
            self.leave_out,
            tr("Align a document with its translation, or whole folders of them, to make a memory."),
        )
        self.doubts = Table(
            tr("Doubtful groups"),
            [(tr("Doubtful groups"), self._doubt, 0)],
            self.groups.setFocus,
            tr("Groups that need checking are listed here."),
        )
        self.doubts.selectionModel().selectionChanged.connect(self._go_to_doubt)
        self.groups.selectionModel().currentRowChanged.connect(self._moved)
        self._buttons = {id: button(title, handler, "flat", title) for id, (title, handler) in self.edits.items()}
        self._tools = row(*self._buttons.values(), None, name="strip", spacing=0)
        self._managing = button(tr("Send to a memory…"), self.send), button(tr("Remove"), self.remove)
        splitter = split(self.doubts, self.groups, (280, 1080))
        top = row(self._starter(), self.names, self.counts, None, *self._managing, name="strip")
        fill(self, top, self._tools, splitter, row(self._origin), stretch=splitter)
        for part in (self._tools, self._origin):
            part.setMinimumWidth(1)  # or the whole window could be no narrower than they are
        self.setFocusProxy(self.groups)

    def show_keys(self, keys: Callable[[str], str]) -> None:
        for id, (title, _) in self.edits.items():
            own = {"confirm": "Enter", "drop": "Del"}.get(id) or keys(id)
            self._buttons[id].setText(menu_text(f"{title} ({own})" if own else title))

    def _starter(self) -> QWidget:
        made = button(tr("Align…"), lambda: None)
        made.setMenu(menu := QMenu(made))
        menu.addAction(tr("A document and its translation…"), partial(self._choose, self._document, 2))
        menu.addAction(tr("Two folders…"), partial(self._choose, self._folder, 2))
        menu.addAction(tr("One document in both languages…"), partial(self._choose, self._document, 1))
        return made

    def _document(self, title: str) -> list[Path]:
        return dialogs.choose_files(self, title, Documents.extensions())

    def _folder(self, title: str) -> list[Path]:
        return [folder] if (folder := dialogs.choose_folder(self, title)) else []

    def _choose(self, ask: Callable[[str], list[Path]], count: int) -> None:
        paths: list[Path] = []
        while len(paths) < count:
            if not (chosen := ask(tr("Choose the translation") if paths else tr("Choose the source"))):
                return
            paths += chosen
        if len(paths) > count:
            self._session.failed.emit(tr("To align many documents at once, put them in two folders."))
        else:
            self.add(*paths)

    def add(self, *paths: Path) -> None:
        def done(made: Alignment) -> None:
            self._wanted = made.name
            self.refresh()
            self.groups.setFocus()
            more = [f"And {len(made.notices) - 3:,} more."] if made.notices[3:] else []
            self._session.tell(*made.notices[:3], *more)

        self._session.run(done, tasks.call, "alignments.add", *(path.absolute() for path in paths))

    @property
    def number(self) -> int:
        return self.groups.currentIndex().row() + 1

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        QTimer.singleShot(0, self, self._take_focus)

    def _take_focus(self) -> None:
        """Changing tabs gives it to the first button, where the editing keys would do nothing."""
        if self.names.count() and self.isAncestorOf(self.window().focusWidget() or self):
            self.groups.setFocus()

    def _load(self) -> None:
        wanted = self._wanted or self.names.currentText() or self._session.ws.setting("alignment") or ""
        with QSignalBlocker(self.names):
            self.names.clear()
            self.names.addItems([each.name for each in self._session.ws.alignments.all()])
            self.names.setCurrentText(wanted)
        self._open()

    def _open(self) -> None:
        name, self._wanted = self.names.currentText(), ""
        for part in (self.names, self._tools, *self._managing):
            part.setVisible(bool(name))
        if self.property("shown") != name:
            self.setProperty("shown", name)
            self._show([], 0)
        if name:
            self._session.ask("alignment", partial(self._opened, name), tasks.call, "alignments.groups", name)

    def _opened(self, name: str, groups: list[Group]) -> None:
        if name == self.names.currentText() and groups != self.groups.rows:
            place = self.number or int(self._session.ws.setting(f"group in {name}") or 0)
            self._show(groups, place or next(iter(doubtful_first(groups)), 1))

    def _show(self, groups: list[Group], number: int) -> None:
        self.doubts.show_rows([])
        self.groups.show_rows(groups)
        self.doubts.show_rows(doubtful_first(groups))
        sound = sum(group.state.is_sent for group in groups)
        self.counts.setText(tr("{} ready · {} to check", f"{sound:,}", f"{len(self.doubts.rows):,}") if groups else "")
        self._origin.clear()
        if groups:
            self.groups.go(min(number, len(groups)))

    def _go_to_doubt(self) -> None:
        for number in self.doubts.chosen()[:1]:
            self.groups.go(number)

    def _doubt(self, number: int) -> str:
        group = self.groups.rows[number - 1]
        sure = f"{group.confidence:.0%}" if group.state is State.DOUBTFUL else "—"
        if group.state is State.DOUBTFUL and not group.confidence:
            sure = tr("regrouped")
        return f"{sure}  {(group.source or group.target)[0]}"

    def _moved(self) -> None:
        if self.number:
            self._origin.setText(
                f"{self.number:,} / {len(self.groups.rows):,}  {self.groups.rows[self.number - 1].files}"
            )
            with QSignalBlocker(self.doubts.selectionModel()):
                listed = self.number in self.doubts.rows
                self.doubts.selectRow(self.doubts.rows.index(self.number)) if listed else self.doubts.clearSelection()
            self.doubts.viewport().update()

    def _edit(self, operation: Callable[[AlignmentEditor, int], Change], follow: int = 0, go_on: bool = False) -> None:
        """Afterwards the present group is the first that changed, or with `follow` -1 the last."""
        name, ws, groups = self.names.currentText(), self._session.ws, list(self.groups.rows)
        if not self.number:
            return
        # An answer that is on its way would show the groups as they were.
        self._session.lookups.withdraw("alignment")
        with self._session.reporting():
            with ws.transaction():
                first, removed, new = operation(ws.alignments.open(name), self.number)
                groups[first - 1 : first - 1 + removed] = new
                number = range(first, first + len(new))[follow]
                if go_on:
                    # A neighbour first: it is in sight, and one mistake puts two groups in doubt.
                    doubts = doubtful_first(groups)
                    due = [n for n in doubts if groups[n - 1].state is groups[doubts[0] - 1].state]
                    number = next((n for n in (number + 1, number - 1) if n in due), doubts[0] if doubts else number)
                ws.remember({"alignment": name, f"group in {name}": str(number)})
            self._show(groups, number)
        self.groups.setFocus()

    def accept(self) -> None:
        self._edit(AlignmentEditor.accept, go_on=True)

    def leave_out(self) -> None:
        self._edit(AlignmentEditor.leave_out, go_on=True)

    def _move(self, side: str, down: bool) -> None:
        self._edit(lambda editor, number: editor.move(number, side, down), 0 if down else -1)

    def send(self) -> None:
        name = self.names.currentText()

        def submit(memory: str) -> None:
            if not memory.strip():
                raise WorkbenchError(tr("A memory needs a name that no other memory has."))
            self._session.run(self._files.units_added, tasks.call, "alignments.send", name, memory.strip())

        choices = dict.fromkeys([name, *(m.name for m in self._session.ws.memory.all() if not m.read_only)])
        hint = tr("Sound and accepted groups are sent. The rest stay here.")
        dialogs.form(
            self, tr("Send to a memory"), tr("Send"), [Field(tr("Memory"), name, list(choices), True)], submit, hint
        )

    def remove(self) -> None:
        name = self.names.currentText()
        if dialogs.confirm(self, tr("Delete the alignment “{}”? Memories keep what it sent.", name), tr("Delete")):
            self._session.ws.remember({f"group in {name}": "0"})
            self._session.run(lambda _: self.refresh(), tasks.call, "alignments.remove", name)
