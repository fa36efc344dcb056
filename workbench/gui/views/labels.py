"""An ontology's labels with their translations: proposing them, and exporting them once they are reviewed."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QWidget
from shiboken6 import isValid

from workbench.gui import dialogs, tasks
from workbench.gui.session import Session
from workbench.gui.widgets import Table, button, choice, fill, label, row
from workbench.gui.wording import tr

if TYPE_CHECKING:
    from workbench.mining.labels import Label


class LabelsPage(QWidget):
    def __init__(self, session: Session, ontology: str) -> None:
        super().__init__()
        self._session, self._ontology, self._side = session, ontology, session.ws.side
        states = {
            "given": tr("in the ontology"),
            "reviewed": tr("reviewed"),
            "proposed": tr("to review"),
            "dropped": tr("Dropped"),
            "untranslated": "",
        }
        self.table = Table(
            tr("Labels"),
            [
                (tr(session.ws.pair.source.name), lambda each: each.label, 0),
                (tr(session.ws.pair.target.name), lambda each: each.translation, 0),
                (tr("Status"), lambda each: states[each.state], 120),
                (tr("Origin"), lambda each: tr(each.origin), 110),
            ],
        )
        self.table.setMinimumHeight(360)
        self.rank = choice(
            tr("Rank by"), {tr("Best"): "best", tr("Probability"): "probability", tr("Context"): "cosine"}
        )
        self.synonyms = QCheckBox(tr("Synonyms too"))
        self.unreviewed, self.summary = QCheckBox(tr("With the unreviewed")), label(role="muted", wrap=True)
        self.start, self.exporting = (
            button(tr("Translate"), self.translate, "primary"),
            button(tr("Export…"), self.export),
        )
        options = label(tr("Rank by")), self.rank, self.synonyms, None, self.unreviewed, self.exporting
        fill(self, row(self.start, *options, margins=(0, 8)), self.table, row(self.summary, margins=(0, 6)))
        session.resources_changed.connect(self._load)
        session.loaded.connect(self._load)
        self._load()

    def _load(self) -> None:
        if self._session.ws.side == self._side:
            self._session.ask("labels", self._take, tasks.call, "labels.all", self._ontology, urgency=6)
        else:
            self.window().close()

    def _take(self, labels: "list[Label]") -> None:
        if not isValid(self):  # closed meanwhile
            return
        self.table.show_rows(labels, keep_place=True)
        counts = Counter(each.state for each in labels)
        figures = (f"{count:,}" for count in (len(labels), counts["reviewed"], counts["proposed"]))
        self.summary.setText(tr("Labels: {}. Reviewed: {}. To review, under Terms › Review: {}.", *figures))

    def translate(self) -> None:
        session = self._session

        def done(count: int) -> None:
            session.said.emit(tr("Terms added to the review queue: {}.", count))
            session.resources_changed.emit()

        session.run(done, tasks.domains.translate, self._ontology, self.rank.currentData(), self.synonyms.isChecked())

    def export(self) -> None:
        session, kinds = self._session, {".ttl": "Turtle", ".rdf": "RDF/XML", ".nt": "N-Triples"}
        stem = f"{Path(self._ontology).stem} ({session.ws.pair.target.tag})"

        def done(count: int) -> None:
            session.noticed.emit(tr("Labels added in {}: {}.", path, f"{count:,}"))

        if path := dialogs.choose_destination(self, tr("Export as SKOS"), stem, kinds):
            session.run(done, tasks.call, "labels.export", self._ontology, path, self.unreviewed.isChecked())


def show(parent: QWidget, session: Session, ontology: str) -> None:
    """Not modal, since the progress, its Cancel button and the review queue are in the window behind it."""
    page = LabelsPage(session, ontology)
    dialogs.framed(parent, tr("Translate labels"), label(ontology, "heading"), page, width=820).show()
    page.start.setFocus()
