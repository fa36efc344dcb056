"""The Terms view: the glossary, and the translator's annotations of vacancies."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QTabWidget

from workbench.gui import dialogs, forms
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.terms.glossary_tab import GlossaryTab
from workbench.gui.views.queue import QueueTab
from workbench.gui.widgets import Later, Table, button, column, row
from workbench.gui.wording import tr
from workbench.model import Annotation


class TermsView(QTabWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session = session
        glossary = GlossaryTab(session, files)
        self.search, self.glossary = glossary.search, glossary.table
        self.addTab(glossary, tr("Glossary"))
        self.annotations = Table(
            tr("Annotations"),
            [
                (tr("Item"), lambda a: a.item, 160),
                (tr("Rendering"), lambda a: a.rendering, 0),
                (tr("Strategy"), lambda a: tr(a.strategy), 190),
                (tr("Domain"), lambda a: tr(a.domain), 100),
                (tr("Gap"), lambda a: tr(a.gap), 100),
                (tr("Note"), lambda a: a.note, 0),
            ],
            self.edit,
            tr("The renderings that you choose for cultural vacancies are kept here."),
        )
        self.dismissed = Table(
            tr("Dismissed"),
            [(tr("Never suggested as a vacancy"), str, 0)],
            None,
            tr("Items that you dismiss everywhere are listed here."),
        )
        self.dismissed.enables(again := button(tr("Suggest again"), self.drop))
        for table, tools in (
            (self.annotations, (None, *self._buttons(), button(tr("Report on this document…"), files.export_report))),
            (self.dismissed, (None, again)),
        ):
            self.addTab(column(row(*tools, name="strip"), table), table.accessibleName())
        self.queue = QueueTab(session)
        self.addTab(self.queue, tr("Review"))
        self.addTab(Later("ratings", "RatingsTab", session, files), tr("Ratings"))
        self.setFocusProxy(self.search)
        session.resources_changed.connect(self._load)

    def _buttons(self) -> list[QPushButton]:
        changing = button(tr("Edit…"), self.edit), button(tr("Remove"), self.drop)
        self.annotations.enables(*changing)
        return [button(tr("Add…"), self.add), *changing]

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            self.annotations.show_rows(self._session.ws.vacancies.annotations(), keep_place=True)
            self.dismissed.show_rows(self._session.ws.vacancies.dismissed())

    def add(self) -> None:
        forms.annotation(self, self._session, Annotation("", "", "", "", ""))

    def edit(self) -> None:
        for chosen in self.annotations.chosen()[:1]:
            forms.annotation(self, self._session, chosen)

    def accept(self) -> None:
        if self.currentWidget() is self.queue:
            self.queue.accept()

    def drop(self) -> None:
        getattr(self.currentWidget(), "drop", self._remove)()

    def _remove(self) -> None:
        ws, table = self._session.ws, self.annotations if self.annotations.isVisible() else self.dismissed
        if not (table.isVisible() and (chosen := table.chosen())):
            return
        if table is self.dismissed or dialogs.confirm_removal(self, len(chosen)):
            with self._session.reporting(), ws.transaction():
                for each in chosen:
                    ws.vacancies.restore(each) if table is self.dismissed else ws.vacancies.remove(each.id)
            self._session.resources_changed.emit()
