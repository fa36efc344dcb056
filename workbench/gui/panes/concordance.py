"""Every unit in the memories that holds some words."""

from workbench.gui import tasks
from workbench.gui.markup import excerpt, muted
from workbench.gui.panes.pane import Pane, table
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.widgets import field
from workbench.gui.wording import memory_title, tr
from workbench.memory.matches import Hit


class ConcordancePane(Pane):
    def __init__(self, session: Session) -> None:
        self.box = field(tr("Search either language"), self._search)
        super().__init__(session, "concordance", tr("Concordance"), self.box)
        self.hits: list[Hit] = []
        self.setFocusProxy(self.box)
        self.draw()

    def _search(self, text: str) -> None:
        self.session.lookups.withdraw("concordance")
        if text.strip():
            self.session.ask("concordance", self._take, tasks.call, "memory.search", text, urgency=6)
        else:
            self._take([])

    def search(self, text: str) -> None:
        self.bring_up()
        self._search(text) if text == self.box.text() else self.box.setText(text)
        self.box.selectAll()
        self.box.setFocus()

    def _take(self, hits: list[Hit]) -> None:
        self.hits = hits
        self.draw()

    def draw(self) -> None:
        rows = [
            f'<tr bgcolor="{colours.faint if n % 2 else colours.paper}">'
            f'<td width="38%">{excerpt(hit.source, hit.source_spans, 40)}</td>'
            f"<td>{excerpt(hit.target, hit.target_spans, 140)} &nbsp;{muted(memory_title(hit.memory))}</td></tr>"
            for n, hit in enumerate(self.hits)
        ]
        if rows:
            self.page.show_markup(table(rows))
        else:
            self.page.show_empty(
                tr("No unit holds this.")
                if self.box.text().strip()
                else tr("Type a word or a single character to see how it was translated.")
            )
