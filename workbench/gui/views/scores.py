"""Systems scored against a reference list, with each term's outcome and each figure's settings."""

from functools import cached_property, partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.views.rating_forms import ScoresForm, system_title, write_sheet
from workbench.gui.widgets import Table, button, column, fill, label, row, split
from workbench.gui.wording import tr
from workbench.review.evaluating import DEPTHS, Score, Scores

_METRICS = (*(f"P@{depth}" for depth in DEPTHS), "BLEU-2", "BLEU-4", "chrF", "METEOR")


def _figure(metric: str, score: Score) -> str:
    return next(f"{figure.value:.1f}" for figure in score.figures if figure.metric == metric)


class ScoresPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(tr("Scores against a reference"))
        self._session, self._scores = session, Scores([], [])
        self.systems = Table(
            tr("Systems"),
            [
                (tr("System"), lambda s: system_title(s.system), 0),
                (tr("Terms"), lambda s: f"{s.terms:,}", 90),
                (tr("Answered"), lambda s: f"{s.answered:,}", 100),
                (tr("Exact matches"), lambda s: f"{s.exact:,}", 120),
                *((metric, partial(_figure, metric), 90) for metric in _METRICS),
            ],
            None,
            tr("Score our rankings, or an outside system's file, against a list of reference translations."),
        )
        self.systems.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.trials = Table(
            tr("Terms"),
            [
                (tr("Term"), lambda each: each[0].term, 260),
                (tr("Reference"), lambda each: " | ".join(each[0].references), 340),
                (tr("Right at"), lambda each: each[1] or "–", 80),
                (tr("Translations, best first"), lambda each: " | ".join(each[0].translations), 0),
            ],
            None,
            tr("The chosen system's translations of each term appear here."),
        )
        self.settings = label(role="hint", wrap=True)
        self.settings.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._export = button(tr("Export…"), self.export)
        self._export.setEnabled(False)
        self.tools = row(button(tr("Score…"), self.score), self._export, margins=(0, 0))
        parts = split(column(self.systems, row(self.settings, name="strip")), self.trials, (290, 300))
        parts.setOrientation(Qt.Orientation.Vertical)
        fill(self, parts)
        self.systems.selectionModel().selectionChanged.connect(lambda: self._show_trials())
        self.setFocusProxy(self.systems)

    @cached_property
    def form(self) -> ScoresForm:
        return ScoresForm(self, self._session, self._take)

    def score(self) -> None:
        self.form.ask()

    def _take(self, scores: Scores) -> None:
        self._scores = scores
        self.systems.show_rows(scores.systems)
        self.systems.selectRow(0)
        metrics: dict[str, list[str]] = {}
        for figure in scores.systems[0].figures:
            metrics.setdefault(figure.settings, []).append(figure.metric)
        self.settings.setText("\n".join(f"{', '.join(names)}: {settings}" for settings, names in metrics.items()))
        self._export.setEnabled(True)
        self._session.tell(*scores.notices)

    def _show_trials(self) -> None:
        for score in self.systems.chosen():
            self.trials.show_rows(list(zip(score.trials, score.ranks, strict=True)), keep_place=True)

    def export(self) -> None:
        write_sheet(self, self._session, tr("Export the scores"), tr("Scores"), "evaluation.export", self._scores)
