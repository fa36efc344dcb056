"""Filtering the grid, and finding and replacing in the translations."""

from collections.abc import Iterable

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from workbench.documents.searching import MATCH_FILTERS, STATUS_FILTERS, Filter, places, replacement
from workbench.gui.editing.grid import Grid
from workbench.gui.panes.checks import ChecksPane
from workbench.gui.session import Session
from workbench.gui.widgets import button, choice, column, field, fill, label, row
from workbench.gui.wording import tr

_FINDINGS = "with findings"


class FindBar(QWidget):
    def __init__(self, session: Session, grid: Grid, checks: ChecksPane) -> None:
        super().__init__()
        self._session, self._grid, self._checks = session, grid, checks
        self.text, self.replacement = (
            field(tr("Find in source, translation and comments"), lambda _: self._filter()),
            field(tr("Replace with")),
        )
        self.status = self._choice(tr("Any status"), [*STATUS_FILTERS, _FINDINGS])
        self.match = self._choice(tr("Any match"), MATCH_FILTERS)
        self._case, self._words, self._count = (
            QCheckBox(tr("Match case")),
            QCheckBox(tr("Whole words")),
            label(role="muted"),
        )
        self.text.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self.replace_one)
        close = button("×", self.dismiss, "flat", tr("Show all segments"))
        buttons = button(tr("Replace"), self.replace_one), button(tr("Replace all"), self.replace_all)
        self._replacing = row(self.replacement, self._case, self._words, *buttons, name="strip")
        fill(self, column(row(self.text, self.status, self.match, self._count, close, name="strip"), self._replacing))
        self.setTabOrder(self.text, self.replacement)
        self.hide()

    def _choice(self, anything: str, choices: Iterable[str]) -> QComboBox:
        combo = choice(anything, {anything: "", **{tr(each): each for each in choices}})
        combo.currentIndexChanged.connect(lambda _: self._filter())
        return combo

    def open(self, replacing: bool = False) -> None:
        self._replacing.setVisible(replacing)
        self.show()
        self.text.setText(self._grid.target.selected() or self.text.text())
        self._filter()
        self.text.selectAll()
        self.text.setFocus()

    def dismiss(self) -> None:
        if self.isVisible():
            self.hide()
            self._filter()
        self._grid.setFocus()

    def _filter(self) -> None:
        findings, flagged = self._checks.findings, self.status.currentData() == _FINDINGS
        self._grid.rows.wanted = "" if self.isHidden() else self.text.text()
        if self.isHidden():
            return self._grid.show_only(None)
        if flagged and findings is None:
            return self._checks.run(self._filter)
        only = Filter("" if flagged else self.status.currentData(), self.match.currentData(), self.text.text())
        self._grid.show_only(
            lambda s: only.passes(s) and (not flagged or bool((self._checks.findings or {}).get(s.number)))
        )
        self._count.setText(tr("{} of {}", len(self._grid.numbers), len(self._session.segments)))

    def _places(self, text: str) -> list[tuple[int, int]]:
        return places(text, self.text.text(), self._case.isChecked(), self._words.isChecked())

    def find_next(self) -> None:
        """Selects the next place in a translation. With none, it goes to the next segment shown."""
        session, target, numbers = self._session, self._grid.target, self._grid.numbers
        found = [span for span in self._places(target.content.text) if span[0] >= target.span()[1]]
        if not found and session.save():
            order = [n for n in numbers if n > session.number] + [n for n in numbers if n <= session.number]
            session.go(
                next((n for n in order if self._places(session.segments[n - 1].target.text)), order[0] if order else 0)
            )
            found = self._places(target.content.text)
        if found:
            target.setTextCursor(target.cursor_over(found[0]))

    def replace_one(self) -> None:
        target = self._grid.target
        if target.span() in self._places(target.content.text) and not target.isReadOnly():
            target.replace(target.span(), replacement(target.selected(), self.text.text(), self.replacement.text()))
        self.find_next()

    def replace_all(self) -> None:
        """In the segments shown."""
        wanted = self.text.text(), self.replacement.text(), self._case.isChecked(), self._words.isChecked()
        if edit := self._session.change(lambda editor, _: editor.replace(*wanted, numbers=self._grid.numbers)):
            self._session.said.emit(tr("Segments changed: {}", len(edit.segments)))
