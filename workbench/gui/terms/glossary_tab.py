"""The glossary as a list that is searched and edited, with the present concept beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from workbench.glossary.editing import EDITABLE
from workbench.glossary.glossary import TermPair, spelt_out
from workbench.gui import dialogs, forms, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.panes.pane import Page
from workbench.gui.session import Session
from workbench.gui.tasks.glossary import Listing, Query
from workbench.gui.terms import entry, tidying
from workbench.gui.widgets import Column, Table, button, choice, field, fill, label, row, split
from workbench.gui.wording import tr
from workbench.model import TermStatus

_PAGE = 300
"""Concepts. More are fetched as the list is scrolled."""
_QUICK = 1000
"""So many concepts are changed sooner than a worker of its own would start."""


class GlossaryTab(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._files = session, files
        self._loaded = self._found = 0
        self.search, self._count = field(tr("Search terms"), lambda _: self._load()), label(role="muted")
        self.search.setMinimumWidth(240)
        self._status = choice(tr("Status"), {tr("Any status"): "", **{tr(each): each.value for each in TermStatus}})
        self._field = choice(tr("Subject field"), {tr("Any field"): ""})
        self._field.setFixedWidth(150)
        columns: list[Column] = [
            (tr("Term"), lambda line: line.pair.source, 190),
            (tr("Translation"), lambda line: line.pair.target, 280),
            (tr("Status"), lambda line: tr(line.pair.status) if line.pair.target else "", 100),
            (tr("Subject field"), lambda line: line.field, 120),
            (tr("Note"), lambda line: line.pair.note, 0),
        ]
        empty = tr("Terms that you add or import are recognised in the source as you translate.")
        empty += "\n" + tr("To find them in your texts, choose “Extract terms…” on the Review tab.")
        self.table, self.details = Table(tr("Glossary"), columns, self.edit, empty), Page(tr("Concept"))
        halves = split(self.table, self.details, (960, 380))
        halves.setStretchFactor(0, 1)
        tools = button(tr("Add…"), self.add), button(tr("Edit…"), self.edit), button(tr("Remove"), self.drop)
        self.table.enables(*tools[1:])
        exchange = button(tr("Import…"), files.import_glossaries), button(tr("Export…"), self._export)
        filters = self.search, self._status, self._field, self._count
        fill(self, row(*filters, None, *tools, self._more(), *exchange, name="strip"), halves, stretch=halves)
        self.setFocusProxy(self.search)
        for box in (self._status, self._field):
            box.activated.connect(lambda: self._load())
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.table.verticalScrollBar().valueChanged.connect(self._scrolled)
        session.resources_changed.connect(partial(self._load, keep_place=True))

    def _more(self) -> QPushButton:
        more = QPushButton(tr("More"), autoDefault=False)
        more.setAccessibleName(more.text())
        more.setMenu(menu := QMenu(more))
        for title, keys, handler in (
            (tr("Edit the whole concept…"), "Alt+Return", self._edit_concept),
            (tr("Change several entries…"), "", self._edit_several),
            (tr("Merge the selected concepts"), "", self._merge),
            (tr("Duplicates and conflicts…"), "", self._conflicts),
            (tr("Fill in pinyin"), "", self._fill_pinyin),
            (tr("Undo"), "Ctrl+Z", partial(self._turn_back, "undo")),
            (tr("Redo"), "Ctrl+Y", partial(self._turn_back, "redo")),
        ):
            action = QAction(title, self, shortcut=QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            action.triggered.connect(lambda _=False, handler=handler: handler())
            for holder in (menu, self.table, self):
                holder.addAction(action)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        return more

    def showEvent(self, event: QShowEvent) -> None:
        self._load(keep_place=True)

    def _query(self) -> Query:
        return Query(self.search.text(), self._status.currentData(), self._field.currentData())

    def _load(self, keep_place: bool = False, start: int = 0) -> None:
        if self.isVisible():
            end = max(start + _PAGE, self._loaded * keep_place)
            self._found = 0  # until the answer comes, scrolling asks for nothing
            take = partial(self._take, keep_place, start, end)
            self._session.ask("glossary", take, tasks.glossary.listing, self._query(), start, end, urgency=6)

    def _take(self, keep_place: bool, start: int, end: int, listing: Listing) -> None:
        self.table.add_rows(listing.lines) if start else self.table.show_rows(listing.lines, keep_place)
        if not self.table.currentIndex().isValid():
            self.table.selectRow(0)
        self._loaded, self._found = end, listing.found
        self._count.setText(tr("Concepts: {} of {}", f"{listing.found:,}", f"{listing.size:,}"))
        chosen = self._field.currentData()
        names = list(dict.fromkeys(filter(None, [*listing.fields, chosen])))
        if names != [self._field.itemData(n) for n in range(1, self._field.count())]:
            self._field.clear()
            for name in ("", *names):
                self._field.addItem(name or tr("Any field"), name)
            self._field.setCurrentIndex(self._field.findData(chosen))
        self._describe()

    def _scrolled(self, place: int) -> None:
        if self._loaded < self._found and place > self.table.verticalScrollBar().maximum() - 30:
            self._load(start=self._loaded)

    def _present(self) -> list[TermPair]:
        place = self.table.currentIndex().row()
        return [self.table.rows[place].pair] if place >= 0 else []

    def _describe(self) -> None:
        ws = self._session.ws
        with self._session.reporting():
            concepts = ws.glossary.concepts(pair.concept for pair in self._present())
            self.details.show_markup("".join(entry.described(c, ws.glossary.history(c.id), ws.pair) for c in concepts))
        self.details.setVisible(bool(self.table.rows))

    def _chosen(self) -> list[TermPair] | Query:
        """Selecting all means all that were found, though only the first of them have been fetched."""
        pairs = [line.pair for line in self.table.chosen()]
        return self._query() if self._loaded < self._found and len(pairs) == len(self.table.rows) else pairs

    def _size_of(self, chosen: list[TermPair] | Query) -> int:
        return self._found if isinstance(chosen, Query) else len(chosen)

    def _runner(self, size: int) -> Callable[..., None]:
        return self._session.fetch if size <= _QUICK else self._session.run

    def add(self) -> None:
        forms.term(self, self._session, TermPair("", "", TermStatus.PREFERRED, "", 0))

    def edit(self) -> None:
        if len(self.table.chosen()) > 1:
            return self._edit_several()
        for pair in self._present():
            forms.term(self, self._session, pair, self._spreading([pair]))

    def _spreading(self, chosen: list[TermPair] | Query) -> str:
        others = [] if isinstance(chosen, Query) else self._session.ws.glossary.sharing(chosen[:_QUICK])
        warning = tr("A change to the translation or its status also changes these rows: {}.", spelt_out(others))
        return warning * bool(others)

    def _edit_concept(self) -> None:
        for concept in self._session.ws.glossary.concepts(pair.concept for pair in self._present()):
            entry.edit(self, self._session, concept)

    def _edit_several(self) -> None:
        if not (chosen := self._chosen()):
            return
        size, names = self._size_of(chosen), [name for name in EDITABLE if name not in ("status", "pinyin", "context")]

        def submit(status: str, *texts: str) -> None:
            values = {name: text.strip() for name, text in zip(names, texts, strict=True) if text.strip()}
            values = {name: "" if text == "-" else text for name, text in values.items()}
            values |= {"status": status} if status in list(TermStatus) else {}
            self._runner(size)(self._session.announce_change, tasks.glossary.edit, chosen, values)

        fields = [Field(tr("Status"), "", ["as it is", *TermStatus]), *(Field(entry.title_of(name)) for name in names)]
        hint = tr("What you leave empty stays as it is. A single - clears it.")
        hint = f"{hint} {self._spreading(chosen)}".strip()
        dialogs.form(self, tr("Change the selected entries ({})", size), tr("Save"), fields, submit, hint)

    def drop(self) -> None:
        if not (chosen := self._chosen()):
            return
        question = tr("Remove the selected entries ({})?", size := self._size_of(chosen))
        # All that a search finds are whole concepts, or every row of a translation, so no others go with them.
        if not isinstance(chosen, Query) and (others := self._session.ws.glossary.also_removed(chosen)):
            question += "\n\n" + tr("These rows go too ({}): {}.", len(others), spelt_out(others))
            question += "\n\n" + tr("To remove just one synonym, select all its rows, or edit the whole concept.")
        if dialogs.confirm(self, question, tr("Remove")):
            self._runner(size)(self._session.announce_change, tasks.glossary.remove, chosen)

    def _merge(self) -> None:
        def done(terms: str) -> None:
            self._session.said.emit(tr("Merged into one concept: {}.", terms))
            self._session.resources_changed.emit()

        self._session.fetch(done, tasks.glossary.merge, [line.pair.concept for line in self.table.chosen()])

    def _fill_pinyin(self) -> None:
        def done(count: int) -> None:
            self._session.said.emit(tr("Concepts changed: {}.", f"{count:,}"))
            self._session.resources_changed.emit()

        self._session.run(done, tasks.call, "glossary.fill_pinyin")

    def _conflicts(self) -> None:
        def search(text: str) -> None:
            for box in (self._status, self._field):
                box.setCurrentIndex(0)
            self.search.setText(text)
            self._load()

        self._session.run(
            partial(tidying.show_conflicts, self, self._session, search=search), tasks.call, "glossary.conflicts"
        )

    def _turn_back(self, way: str) -> None:
        def done(step: tuple[int, str, str, str, int] | None) -> None:
            said = tr("Nothing to undo.") if way == "undo" else tr("Nothing to redo.")
            if step:
                names = {"add": tr("adding"), "edit": tr("editing"), "remove": tr("removing")}
                name = (names | {"merge": tr("merging"), "import": tr("importing")})[step[3]]
                said = tr("Undone: {}.", name) if way == "undo" else tr("Redone: {}.", name)
                said += " " + tr("Concepts changed: {}.", f"{step[-1]:,}")
            self._session.said.emit(said)
            self._session.resources_changed.emit()

        likely = max((step.size for step in self._session.ws.glossary.steps(10)), default=0)
        self._runner(likely)(done, tasks.call, f"glossary.{way}")

    def _export(self) -> None:
        sets: dict[str, tuple[str, ...]] = {"Any status": (), "preferred and admitted": ("preferred", "admitted")}
        sets |= {status: (status,) for status in TermStatus}
        query, wanted = self._query(), list[str]()
        fields = [Field(tr("Status"), query.status, list(sets)), Field(tr("Subject field"), query.field)]
        hint = tr("Leave the subject field empty to export every field.")
        if dialogs.form(
            self, tr("Export the glossary"), tr("Export…"), fields, lambda *both: wanted.extend(both), hint
        ):
            self._files.export_glossary(sets[wanted[0]], wanted[1].strip().splitlines())
