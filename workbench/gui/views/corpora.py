"""The Corpora view: memories with their units, and the dictionaries and thesauri."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.tasks.memories import UnitRow
from workbench.gui.views.alignment import AlignmentTab
from workbench.gui.widgets import Later, Table, button, column, field, row, split
from workbench.gui.wording import memory_title, tr
from workbench.model import Memory

_YES_NO = ("yes", "no")
_KINDS = {"titles": "Wikipedia titles", "lexicon": "learnt lexicon"}


def _state(memory: Memory) -> str:
    notes = [tr("off")] * (not memory.enabled) + [tr("read-only")] * memory.read_only
    return ", ".join(notes + [f"−{memory.penalty}"] * bool(memory.penalty))


class Reference(NamedTuple):
    name: str
    kind: str
    size: int
    owner: str
    """The part of the API that holds it."""


class CorporaView(QTabWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._files = session, files
        self.memories = Table(
            tr("Memories"),
            [
                (tr("Memory"), lambda m: memory_title(m.name), 0),
                (tr("Units"), lambda m: f"{m.size:,}", 85),
                ("", _state, 110),
            ],
            self.configure,
            tr("Import TMX files or tab-separated corpora. What you confirm makes a memory too."),
        )
        self.units = Table(
            tr("Units"),
            [
                (tr("Source"), lambda u: u.source, 0),
                (tr("Translation"), lambda u: u.target, 0),
                (tr("Fit"), lambda u: "" if u.fit is None else f"{u.fit:.2f}", 55),
                (tr("Details"), lambda u: u.details, 130),
            ],
            self.edit_unit,
            tr("No units to show."),
        )
        self.references = Table(
            tr("Dictionaries and thesauri"),
            [
                (tr("Name"), lambda r: r.name, 0),
                (tr("Kind"), lambda r: tr(r.kind), 200),
                (tr("Entries"), lambda r: f"{r.size:,}", 120),
            ],
            None,
            tr("CC-CEDICT is built in. Add a newer one, a Ding or tab-separated dictionary, or a thesaurus."),
        )
        self.search = field(tr("Search this memory"), lambda _: self._show_units())
        self._doubtful = button(
            tr("Doubtful pairs"), self._show_units, "flat", tr("Pairs whose two sides fit worst, first")
        )
        self._doubtful.setCheckable(True)
        self.addTab(self._memory_page(), tr("Memories"))
        tools = (
            button(tr("Import a dictionary…"), lambda: files.import_references("candidates.dictionaries")),
            button(tr("Import a thesaurus…"), lambda: files.import_references("thesauri")),
            button(tr("Remove"), self.drop),
        )
        self.references.enables(tools[-1])
        self.references.enables(tools[-1])
        self.addTab(column(row(*tools, None, name="strip"), self.references), tr("Dictionaries and thesauri"))
        self.alignment = AlignmentTab(session, files)
        self.addTab(self.alignment, tr("Alignment"))
        # What is imported comes first, then the subject of the texts, then what is learnt from them.
        for title, module, page in (
            (tr("Monolingual"), "monolingual", "MonolingualTab"),
            (tr("Fields"), "fields", "FieldsTab"),
            (tr("Domains"), "domain", "DomainTab"),
            (tr("Patterns"), "patterns", "PatternsTab"),
            (tr("Lexicon"), "lexicon", "LexiconTab"),
            (tr("Profile"), "profiles", "ProfileTab"),
            (tr("Training"), "training", "TrainingTab"),
        ):
            self.addTab(Later(module, page, session, files), title)
        self.setFocusProxy(self.memories)
        self.memories.selectionModel().selectionChanged.connect(lambda: self._show_units())
        self.units.verticalScrollBar().valueChanged.connect(self._scrolled)
        session.resources_changed.connect(self._load)

    def _memory_page(self) -> QWidget:
        managing = (
            button(tr("Import…"), self._files.import_memories),
            button(tr("Export…"), lambda: self._files.export_memory(self.memory.name if self.memory else None)),
            button(tr("Settings…"), self.configure),
            button(tr("Remove"), self.remove_memory),
        )
        self.memories.enables(*managing[2:])
        editing = self.search, self._doubtful, button(tr("Edit…"), self.edit_unit), button(tr("Delete"), self.drop)
        self._need_a_memory = *managing[1:], self._doubtful
        self.units.enables(*editing[2:])
        self.units.enables(*editing[2:])
        return split(
            column(row(*managing, None, name="strip"), self.memories),
            column(row(*editing, name="strip"), self.units),
            (400, 960),
        )

    @property
    def memory(self) -> Memory | None:
        return next(iter(self.memories.chosen()), None)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            ws = self._session.ws
            dictionaries = [
                Reference(name, _KINDS.get(kind, kind), size, "candidates.dictionaries")
                for name, size, kind in ws.candidates.dictionaries.all()
            ]
            self.references.show_rows([*dictionaries, *(Reference(*each, "thesauri") for each in ws.thesauri.all())])
            self.memories.show_rows(ws.memory.all(), keep_place=True)
            for tool in self._need_a_memory:
                tool.setEnabled(bool(self.memories.rows))
            if not self.memory:
                self.memories.selectRow(0)
                self._show_units()

    def _show_units(self) -> None:
        session, memory = self._session, self.memory
        session.lookups.withdraw("units")
        if not memory:
            self.units.show_rows([])
        elif self._doubtful.isChecked() and session.learning.busy:
            self._doubtful.setChecked(False)
            session.noticed.emit(tr("Doubtful pairs can be listed once the word links are learnt."))
        elif self._doubtful.isChecked():
            session.run(
                lambda rows: self.units.show_rows(rows) if self.memory == memory else None,
                tasks.memories.doubtful_units,
                memory.name,
            )
        else:
            session.ask(
                "units",
                self.units.show_rows,
                tasks.memories.units,
                memory.name,
                self.search.text().strip(),
                0,
                urgency=6,
            )

    def _scrolled(self, place: int) -> None:
        shown, browsing = self.units.rows, not (self.search.text().strip() or self._doubtful.isChecked())
        if browsing and shown and self.memory and place == self.units.verticalScrollBar().maximum() > 0:
            self._session.ask(
                "units", self.units.add_rows, tasks.memories.units, self.memory.name, "", shown[-1].id, urgency=6
            )

    def configure(self) -> None:
        if not (memory := self.memory):
            return

        def submit(name: str, enabled: str, read_only: str, penalty: str) -> None:
            if not penalty.strip().isdecimal():
                raise WorkbenchError(tr("The penalty is a whole number of points."))
            self._session.ws.memory.configure(
                memory.name, rename=name, enabled=enabled == "yes", read_only=read_only == "yes", penalty=int(penalty)
            )

        fields = [
            Field(tr("Name"), memory.name),
            Field(tr("In use"), _YES_NO[not memory.enabled], _YES_NO),
            Field(tr("Read-only"), _YES_NO[not memory.read_only], _YES_NO),
            Field(tr("Penalty"), str(memory.penalty)),
        ]
        if dialogs.form(
            self,
            tr("Memory settings"),
            tr("Save"),
            fields,
            submit,
            tr("The penalty is taken from the score of each of its matches."),
        ):
            self._session.resources_changed.emit()

    def remove_memory(self) -> None:
        if (memory := self.memory) and dialogs.confirm(
            self,
            tr("Delete the memory “{}” and its {} units?", memory_title(memory.name), f"{memory.size:,}"),
            tr("Delete"),
        ):
            self.memories.clearSelection()
            self._session.run(self._session.memories_changed, tasks.call, "memory.remove", memory.name)

    def edit_unit(self) -> None:
        for unit in self.units.chosen()[:1]:
            self._edit(unit)

    def _edit(self, unit: UnitRow) -> None:
        def submit(source: str, target: str) -> None:
            changed = unit._replace(
                id=self._session.ws.memory.change_unit(unit.id, source, target), source=source, target=target, fit=None
            )
            self.units.show_rows([changed if each is unit else each for each in self.units.rows], keep_place=True)

        fields = [Field(tr("Source"), unit.source, lines=3), Field(tr("Translation"), unit.target, lines=4)]
        dialogs.form(self, tr("Edit unit"), tr("Save"), fields, submit, unit.details, focus=1)

    def drop(self) -> None:
        if (page := self.currentWidget()) is self.alignment:
            self.alignment.leave_out()
        elif isinstance(page, Later):
            page.drop()
        elif page.isAncestorOf(self.references):
            self._remove_references()
        else:
            self._delete_units()

    def _remove_references(self) -> None:
        if dialogs.confirm_removal(self, len(chosen := self.references.chosen())):
            for each in chosen:
                self._session.run(self._session.announce_change, tasks.call, f"{each.owner}.remove", each.name)

    def _delete_units(self) -> None:
        if dialogs.confirm_removal(self, len(gone := {unit.id for unit in self.units.chosen()})):
            with self._session.reporting():
                self._session.ws.memory.delete_units(gone)
                self.units.show_rows([unit for unit in self.units.rows if unit.id not in gone], keep_place=True)
                with QSignalBlocker(self.memories.selectionModel()):
                    self.memories.show_rows(self._session.ws.memory.all(), keep_place=True)
