"""Charts, in the window's colours."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from workbench.evaluation import charts
from workbench.evaluation.charts import Chart, Ink
from workbench.gui import dialogs
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.wording import tr


class Plot(QWidget):
    def __init__(self, name: str, columns: int = 2) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(280)
        self.charts: list[Chart] = []
        self._columns = columns

    def show_charts(self, shown: Sequence[Chart]) -> None:
        self.charts = [
            Chart(tr(c.title), tr(c.across), [*map(tr, c.steps)], {tr(k): v for k, v in c.series.items()}, c.bars)
            for c in shown
        ]
        self.update()

    def save(self, session: Session) -> None:
        name = self.accessibleName()
        if self.charts and (path := dialogs.choose_destination(self, tr("Save the plot"), name, {".svg": "SVG"})):
            with session.reporting():
                charts.save(path, self.charts)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            if self.charts:
                ink = Ink(colours.paper, colours.text, colours.line)
                renderer = QSvgRenderer(QByteArray(charts.svg(self.charts, self._columns, ink)))
                renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
                renderer.render(painter)
