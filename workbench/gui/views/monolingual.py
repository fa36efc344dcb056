"""The tab of monolingual corpora."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.widgets import Table, button, fill, row
from workbench.gui.wording import tr


class MonolingualTab(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._files = session, files
        self.table = Table(
            tr("Monolingual"),
            [
                (tr("Corpus"), lambda c: c.name, 0),
                (tr("Language"), lambda c: tr(session.ws.corpora.language(c).name), 160),
                (tr("Paragraphs"), lambda c: f"{c.lines:,}", 130),
                (tr("Characters"), lambda c: f"{c.characters:,}", 130),
            ],
            None,
            tr("Import untranslated text in either language. Lexicons, patterns, profiles and drafts learn from it."),
        )
        tools = row(button(tr("Import…"), self.add), button(tr("Remove"), self.drop), None, name="strip")
        fill(self, tools, self.table)
        session.resources_changed.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            self.table.show_rows(self._session.ws.corpora.all(), keep_place=True)

    def add(self) -> None:
        for path in dialogs.choose_files(self, tr("Import"), self._session.ws.corpora.extensions()):
            self._session.run(self._files.reported, tasks.call, "corpora.import_file", path)

    def drop(self) -> None:
        session, chosen = self._session, self.table.chosen()
        if chosen and dialogs.confirm(self, tr("Remove the selected entries ({})?", len(chosen)), tr("Remove")):
            for corpus in chosen:
                session.run(lambda _: session.resources_changed.emit(), tasks.call, "corpora.remove", corpus.name)
