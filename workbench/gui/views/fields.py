"""The Fields tab: the ontologies, and what they tell of texts."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QSpinBox, QTreeWidget, QTreeWidgetItem

from workbench.fields.model import BUILT_IN, STEPS, OntologyEntry, Subject
from workbench.gui import dialogs, tasks
from workbench.gui.files import Files
from workbench.gui.markup import tooltip
from workbench.gui.session import Session
from workbench.gui.tasks.fields import Branch
from workbench.gui.views import labels, sources
from workbench.gui.views.field_results import FieldResults
from workbench.gui.views.tab import Tab
from workbench.gui.widgets import Table, button, choice, column, fill, row, split
from workbench.gui.wording import message, tr
from workbench.mining.clusters import MOST_CLUSTERS
from workbench.model import Report, Selection

_ID = Qt.ItemDataRole.UserRole
_MOST_BRANCHES = 2000


class ConceptTree(QTreeWidget):
    """A branch is filled when it is opened, since an ontology may have any size and a concept several parents."""

    def __init__(self) -> None:
        super().__init__()
        self._branches: dict[str, Branch] = {}
        self.setAccessibleName(tr("Concepts"))
        self.setHeaderLabels([tr("Concept"), tr("Translation")])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setUniformRowHeights(True)
        self.itemExpanded.connect(lambda item: None if item.childCount() else self._fill(item, item.data(0, _ID)))

    def show_branches(self, branches: dict[str, Branch]) -> None:
        if branches != self._branches:
            self._branches = branches
            self.clear()
            self._fill(self.invisibleRootItem(), "")

    def _fill(self, parent: QTreeWidgetItem, id: str) -> None:
        children = self._branches[id].children
        for child in children[:_MOST_BRANCHES]:
            branch = self._branches[child]
            item = QTreeWidgetItem(parent, [branch.label, branch.translation])
            item.setData(0, _ID, child)
            for place in (0, 1):
                item.setToolTip(place, tooltip(f"{branch[place]}\n{branch.words}".strip()))
            if branch.children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        if hidden := len(children[_MOST_BRANCHES:]):
            QTreeWidgetItem(parent, [f"… +{hidden:,}"])


class FieldsTab(Tab):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__(session)
        self._files = files
        self._about: object = None
        """The open document and the ontology, when the results were last brought up to date with them."""
        self.ontologies = Table(
            tr("Ontologies"),
            [
                (tr("Ontology"), lambda o: tr(o.name) if o.name == BUILT_IN else o.name, 0),
                (tr("Concepts"), lambda o: f"{o.size:,}", 85),
                ("", lambda o: tr("In use") if o.in_use else "", 75),
            ],
            self.toggle_use,
        )
        self.ontologies.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.ontologies.setFixedHeight(130)
        self.tree, self.results = ConceptTree(), FieldResults(session)
        self._use, self._remove = button(tr("Stop using"), self.toggle_use), button(tr("Remove"), self.drop)
        self._use.setToolTip(tr("The ontology in use gives each document its field, which steers the candidates."))
        managing = (
            button(tr("Import…"), self.add, name=tr("Import SKOS, OWL or an indented outline")),
            button(tr("Export…"), self.export, name=tr("Export as SKOS")),
            button(tr("Translate labels…"), lambda: labels.show(self, session, self._name)),
            self._use,
            self._remove,
        )
        asking = (
            button(tr("Field of texts…"), self.analyse),
            button(tr("Group by subject…"), self.cluster),
            button(tr("Measure on a table…"), self.compare, name=tr("Choose a table of texts and their topics")),
        )
        splitter = split(column(self.ontologies, self.tree, spacing=8), self.results, (440, 920))
        fill(self, row(*managing, None, *asking, name="strip"), splitter, stretch=splitter)
        self.setFocusProxy(self.ontologies)
        self.ontologies.selectionModel().selectionChanged.connect(self._selected)
        session.loaded.connect(self.refresh)

    @property
    def ontology(self) -> OntologyEntry | None:
        return next(iter(self.ontologies.chosen()), None)

    @property
    def _name(self) -> str:
        return self.ontology.name if self.ontology else BUILT_IN

    def _load(self) -> None:
        self._session.ask("ontologies", self._list, tasks.call, "fields.all", urgency=6)

    def _list(self, entries: list[OntologyEntry]) -> None:
        """The selection goes to one that is new, and otherwise stays."""
        known, present = {entry.name for entry in self.ontologies.rows}, self.ontology and self.ontology.name
        claims = [(bool(known) and e.name not in known, e.name == present, e.in_use) for e in entries]
        self.ontologies.show_rows(entries)
        with QSignalBlocker(self.ontologies.selectionModel()):
            self.ontologies.selectRow(claims.index(max(claims)))
        self._selected()

    def _selected(self) -> None:
        if not (ontology := self.ontology):
            return
        session = self._session
        self._use.setText(tr("Stop using") if ontology.in_use else tr("Use for ranking"))
        self._use.setAccessibleName(self._use.text())
        self._remove.setEnabled(ontology.name != BUILT_IN)
        if self._about != (about := (session.name, session.ws.side, *ontology[:3])):
            self._about = about
            session.ask("branches", self.tree.show_branches, tasks.fields.branches, ontology.name, urgency=5)
            show = partial(self._show_own, session.name)
            session.ask("subject", show, tasks.fields.own_subject, session.name, ontology.name, urgency=5)

    def _show_own(self, name: str, found: Subject | str) -> None:
        self.results.show_nothing(message(found)) if isinstance(found, str) else self.results.show_subject(name, found)

    def add(self) -> None:
        for path in dialogs.choose_files(self, tr("Import"), self._session.ws.fields.extensions):
            self._session.run(self._imported, tasks.call, "fields.import_file", path)

    def _imported(self, report: Report) -> None:
        self._about = None
        self._files.reported(report)

    def export(self) -> None:
        name, session, kinds = self._name, self._session, {".ttl": "Turtle", ".rdf": "RDF/XML", ".nt": "N-Triples"}
        if path := dialogs.choose_destination(self, tr("Export as SKOS"), f"{Path(name).stem} (SKOS)", kinds):
            done = tr("Exported to {}.", path)
            session.run(lambda _: session.noticed.emit(done), tasks.call, "fields.export", name, path)

    def toggle_use(self) -> None:
        if ontology := self.ontology:
            self._session.fetch(
                self._session.announce_change, tasks.call, "fields.use", None if ontology.in_use else ontology.name
            )

    def drop(self) -> None:
        question = tr("Remove the ontology “{}”?", self._name)
        if self._name != BUILT_IN and dialogs.confirm(self, question, tr("Remove")):
            self._session.fetch(self._session.announce_change, tasks.call, "fields.remove", self._name)

    def analyse(self) -> None:
        def start(chosen: Selection) -> None:
            show = partial(self.results.show_subject, chosen.title())
            self._session.run(show, tasks.call, "clustering.subject", chosen, self._name)

        sources.choose(self, self._session, tr("Field of texts…").rstrip("…"), tr("Show"), start)

    def cluster(self) -> None:
        count = QSpinBox(minimum=1, maximum=MOST_CLUSTERS)
        count.setSpecialValueText(tr("Automatic"))
        count.setAccessibleName(tr("Groups"))
        by = choice(tr("Vector"), {tr(title): step for step, title in STEPS.items()})

        def start(chosen: Selection) -> None:
            asked = chosen, count.value() if count.value() > 1 else None, by.currentData(), self._name
            self._session.run(self.results.show_grouping, tasks.call, "clustering.cluster", *asked)

        hint = tr("Several documents are grouped whole. One alone, a memory or a corpus is grouped by paragraph.")
        sources.choose(self, self._session, tr("Group by subject…").rstrip("…"), tr("Group"), start, [count, by], hint)

    def compare(self) -> None:
        title = tr("Choose a table of texts and their topics")
        for path in dialogs.choose_files(self, title, (".tsv", ".csv", ".txt", ".xlsx", ".gz"))[:1]:
            show = partial(self.results.show_comparison, path.name)
            self._session.run(show, tasks.call, "clustering.compare", path, self._name)
