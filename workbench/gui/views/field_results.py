"""The right side of the Fields tab: a text's subject, clusters, or the gains of enrichment."""

from collections.abc import Iterable

from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.fields.model import STEPS, Subject, Theme
from workbench.gui.field_button import named
from workbench.gui.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets import Column, Table, button, column, fill, label, row
from workbench.gui.wording import message, tr
from workbench.mining.clusters import Comparison, Grouping


def _names(themes: Iterable[Theme]) -> str:
    return ", ".join(map(named, themes))


def _themes(name: str, heading: str, empty: str) -> Table:
    columns: list[Column] = [
        (heading, named, 230),
        (tr("Weight"), lambda t: f"{t.weight:.0%}", 70),
        (tr("Words in the text"), lambda t: ", ".join(t.words), 0),
    ]
    return Table(name, columns, None, empty)


def _figure(heading: str, name: str) -> Column:
    return heading, lambda gain: f"{getattr(gain, name):.3f} ± {getattr(gain, f'{name}_sd'):.3f}", 140


class FieldResults(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.title, self.note = label(wrap=True), label(role="muted", wrap=True)
        waiting = tr("Open a document, or press “Field of texts…”, to see its field and leading concepts.")
        self.fields, self.concepts = (
            _themes(tr("Fields"), tr("Field"), waiting),
            _themes(tr("Concepts"), tr("Concept"), ""),
        )
        self.clusters = Table(
            tr("Groups"),
            [
                (tr("Texts"), lambda c: f"{len(c.members):,}", 60),
                (tr("Field"), lambda c: named(c.field) if c.field else "", 200),
                (tr("Concepts"), lambda c: _names(c.concepts[:3]), 0),
                (tr("Leading words"), lambda c: ", ".join(c.words), 0),
            ],
        )
        self.members = Table(
            tr("Texts in the group"),
            [
                (tr("Found in"), lambda m: f"{m.origin}, {m.number}" if m.number else m.origin, 200),
                (tr("Texts in the group"), lambda m: m.opening, 0),
            ],
        )
        self.gains = Table(
            tr("Agreement with the topics"),
            [
                (tr("Vector"), lambda gain: tr(STEPS[gain.step]), 0),
                _figure(tr("Purity"), "purity"),
                _figure(tr("NMI"), "nmi"),
                _figure(tr("ARI"), "ari"),
                (tr("In no group"), lambda gain: f"{gain.empty:,}", 110),
            ],
        )
        self.gains.setFixedHeight(190)
        self.plot, self._pages = Plot(tr("Agreement with the topics"), 1), QStackedWidget()
        self._save = button(tr("Save the plot…"), lambda: self.plot.save(session))
        for parts in ((self.fields, self.concepts), (self.clusters, self.members), (self.gains, self.plot)):
            self._pages.addWidget(column(*parts, spacing=8))
        self.clusters.selectionModel().selectionChanged.connect(self._show_members)
        self._heading = row(column(self.title, self.note, spacing=2), self._save, name="sheet", margins=(10, 8))
        self._heading.layout().setStretch(0, 1)  # type: ignore[union-attr]
        self._heading.hide()
        fill(self, self._heading, self._pages, stretch=self._pages)

    def _turn(self, page: int, title: str, notes: Iterable[str]) -> None:
        self._pages.setCurrentIndex(page)
        self.title.setText(title)
        self.note.setText(" ".join(filter(None, notes)))
        self.note.setVisible(bool(self.note.text()))
        self._save.setVisible(page == 2)
        self._heading.setVisible(bool(title))

    def show_nothing(self, why: str = "") -> None:
        self._turn(0, why, ())
        self.fields.show_rows([])
        self.concepts.show_rows([])

    def show_subject(self, name: str, subject: Subject) -> None:
        self._turn(0, f"{name}: {_names(subject.fields)}" if subject.fields else name, [message(subject.notice)])
        self.fields.show_rows(subject.shares[:7])
        self.concepts.show_rows(subject.concepts)

    def show_grouping(self, grouping: Grouping) -> None:
        texts = sum(len(cluster.members) for cluster in grouping.clusters)
        self._turn(1, tr("{} texts in {} groups", f"{texts:,}", len(grouping.clusters)), map(message, grouping.notices))
        self.clusters.show_rows(grouping.clusters)
        self.clusters.selectRow(0)

    def _show_members(self) -> None:
        self.members.show_rows([member for cluster in self.clusters.chosen() for member in cluster.members])

    def show_comparison(self, name: str, found: Comparison) -> None:
        method = tr("Means of {} runs of K-means, by “{}”. 1 is full agreement.", found.seeds, tr(found.ontology))
        title = tr("{} texts in {} groups", f"{found.texts:,}", found.topics)
        self._turn(2, f"{name}: {title}", [method, *map(message, found.notices)])
        self.gains.show_rows(found.gains)
        self.plot.show_charts(found.charts())
