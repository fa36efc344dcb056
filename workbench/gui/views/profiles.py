"""The Profile tab: the translation beside its source and native prose."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from workbench.gui import tasks
from workbench.gui.files import Files
from workbench.gui.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views import sources
from workbench.gui.views.tab import Tab
from workbench.gui.widgets import Column, Table, button, choice, column, fill, label, row, split
from workbench.gui.wording import message, tr
from workbench.mining.profile import TEXTS, Comparison
from workbench.model import Selection


class ProfileTab(Tab):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__(session)
        self._found = Comparison([], 0, [])
        self.figures = Table(
            tr("Profile"),
            [(tr("Measure"), lambda r: tr(r[0]).capitalize(), 0), *map(self._column, TEXTS)],
            None,
            tr("See how your translation reads beside its source and native prose, and which words it overuses."),
        )
        self.overused = Table(
            tr("Overused words"),
            [
                (tr("Overused word"), lambda w: w.word, 0),
                (tr("Uses"), lambda w: f"{w.uses:,}", 90),
                (tr("In native prose"), lambda w: f"{w.expected:,.1f}", 130),
                (tr("Keyness"), lambda w: f"{w.keyness:,.0f}", 90),
            ],
            None,
            tr("Words that the translation uses far more than a native text of its length would are listed here."),
        )
        self.reference, self.plot = choice(tr("Native reference")), Plot(tr("Profile"))
        self._nouns = QCheckBox(tr("List nouns too"))
        self._nouns.setToolTip(tr("Frequent nouns mostly show the subject."))
        self._nouns.toggled.connect(self._show_overused)
        self._note = label(role="muted", wrap=True)
        self._saving = button(tr("Save the plot…"), lambda: self.plot.save(session))
        self._saving.setEnabled(False)
        self.plot.hide()
        self._own = button(tr("Profile this document"), self.of_document, "primary")
        tools = row(
            *(self._own, button(tr("Other texts…"), self.of_others), label(tr("Native reference")), self.reference),
            *(None, self._nouns, self._saving),
            name="strip",
        )
        splitter = split(
            column(self.figures, row(self._note, name="sheet")), column(self.overused, self.plot), (700, 660)
        )
        fill(self, tools, splitter, stretch=splitter)
        session.loaded.connect(self.refresh)

    @staticmethod
    def _column(text: str) -> Column:
        return tr(text).capitalize(), lambda r: r[1].get(text, ""), 120

    def _load(self) -> None:
        # While there was no corpus, general frequencies were nobody's choice.
        ws, chosen = self._session.ws, self.reference.currentText() if self.reference.count() > 1 else ""
        self.reference.clear()
        for corpus in ws.corpora.all(1 - ws.side):
            self.reference.addItem(corpus.name, [corpus.name])
        self.reference.addItem(tr("General word frequencies"), [])
        self.reference.setCurrentText(chosen)
        self._own.setEnabled(bool(self._session.name))

    def of_document(self) -> None:
        self._compare(Selection(documents=[self._session.name]))

    def of_others(self) -> None:
        sources.choose(self, self._session, tr("Profile"), tr("Compare"), self._compare)

    def _compare(self, chosen: Selection) -> None:
        take = partial(self._take, chosen.title())
        self._session.run(take, tasks.call, "profiles.compare", *chosen, (), self.reference.currentData(), 300)

    def _take(self, name: str, found: Comparison) -> None:
        self._found = found
        self.figures.show_rows(found.table())
        self.plot.show_charts(found.charts())
        self.plot.show()
        self._saving.setEnabled(True)
        self._note.setText(f"{name}: {message(found.note())}")
        self._show_overused()

    def _show_overused(self) -> None:
        self.overused.show_rows([word for word in self._found.overused if self._nouns.isChecked() or not word.noun])
