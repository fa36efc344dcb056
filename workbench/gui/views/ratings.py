"""The Ratings tab: rounds to rate and their results, and scores against a reference list."""

from functools import cached_property, partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QStackedWidget, QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.views.rating_forms import RoundForm, write_sheet
from workbench.gui.views.rating_page import RatingPage
from workbench.gui.views.rating_results import ResultsPage
from workbench.gui.views.scores import ScoresPage
from workbench.gui.widgets import button, fill, row
from workbench.gui.wording import tr
from workbench.model import Report, Round
from workbench.review.ratings import Made


class RatingsTab(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._files = session, files
        self.rating, self.results, self.scores = RatingPage(session), ResultsPage(session), ScoresPage(session)
        self._pages, self.switch = QStackedWidget(), QButtonGroup(self)
        for n, page in enumerate((self.rating, self.results, self.scores)):
            self._pages.addWidget(page)
            self.switch.addButton(made := button(page.accessibleName(), partial(self.show_page, n), "flat"), n)
            made.setCheckable(True)
        self.rounds = QComboBox(placeholderText=tr("No rounds yet"))
        self.rounds.setAccessibleName(tr("Round"))
        self.rounds.setFixedWidth(260)
        self.rounds.currentIndexChanged.connect(lambda: self._load_page())
        self._of_round = [
            button(tr("Send a sheet…"), self.send),
            button(tr("Merge sheets…"), self.merge),
            button(tr("Export…"), self.export),
            button(tr("Remove"), self.remove),
        ]
        self._tools = row(self.rounds, button(tr("New round…"), self.new), *self._of_round, margins=(0, 0))
        fill(self, row(*self.switch.buttons(), None, self._tools, self.scores.tools, name="strip"), self._pages)
        self.show_page(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    @property
    def round(self) -> Round | None:
        return self._rounds[self.rounds.currentIndex()] if self.rounds.count() else None

    def show_page(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self.switch.button(index).setChecked(True)
        scoring = self._pages.currentWidget() is self.scores
        self._tools.setVisible(not scoring)
        self.scores.tools.setVisible(scoring)
        self.setFocusProxy((self.rating, self.results, self.scores)[index])
        self._load_page()

    def _load(self, name: str = "") -> None:
        name, self._rounds = name or self.rounds.currentText(), self._session.ws.ratings.rounds()
        names = [each.name for each in self._rounds]
        with QSignalBlocker(self.rounds):
            self.rounds.clear()
            self.rounds.addItems(names)
            self.rounds.setCurrentIndex(names.index(name) if name in names else 0)
        for each in self._of_round:
            each.setEnabled(bool(names))
        self._load_page()

    def _load_page(self) -> None:
        for page in (self.rating, self.results):
            if page is self._pages.currentWidget():
                page.load(self.round)

    @cached_property
    def form(self) -> RoundForm:
        return RoundForm(self, self._session, self._made)

    def new(self) -> None:
        self.form.ask()

    def _made(self, made: Made) -> None:
        self._load(made.round.name)
        self.show_page(0)
        self.rating.setFocus()
        self._session.tell(*made.notices)

    def send(self) -> None:
        if not (round := self.round):
            return
        names: list[str] = []
        hint = tr("The sheet shows no system and nobody else's ratings. With no name, any reviewer can write theirs.")
        if dialogs.form(self, tr("Send a sheet"), tr("Save"), [Field(tr("Reviewer"))], names.append, hint):
            stem = f"{round.name} {names[0]}".strip()
            write_sheet(self, self._session, tr("Send a sheet"), stem, "ratings.send", round.name, names[0])

    def export(self) -> None:
        if round := self.round:
            write_sheet(
                self,
                self._session,
                tr("Export every rating, with its system"),
                round.name,
                "ratings.export",
                round.name,
            )

    def merge(self) -> None:
        def done(report: Report) -> None:
            self._files.reported(report)
            self._load_page()

        for path in dialogs.choose_files(self, tr("Merge returned sheets"), (".xlsx", ".csv", ".tsv", ".txt")):
            self._session.run(done, tasks.call, "ratings.merge", path)

    def remove(self) -> None:
        if (round := self.round) and dialogs.confirm(
            self, tr("Delete the round “{}” and all its ratings?", round.name), tr("Delete")
        ):
            with self._session.reporting():
                self._session.ws.ratings.remove(round.name)
            self._load()

    def drop(self) -> None:
        for page in (self.rating, self.results):
            if page is self._pages.currentWidget():
                page.judge(None)
