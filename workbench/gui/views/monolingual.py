"""The tab of monolingual corpora."""

from workbench.gui import dialogs, tasks
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.views.tab import Tab
from workbench.gui.widgets import Table, button, fill, row
from workbench.gui.wording import tr


class MonolingualTab(Tab):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__(session)
        self._files = files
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
        self.table.enables(remove := button(tr("Remove"), self.drop))
        fill(self, row(button(tr("Import…"), self.add), remove, None, name="strip"), self.table)
        self.setFocusProxy(self.table)

    def _load(self) -> None:
        self.table.show_rows(self._session.ws.corpora.all(), keep_place=True)

    def add(self) -> None:
        for path in dialogs.choose_files(self, tr("Import"), self._session.ws.corpora.extensions()):
            self._session.run(self._files.reported, tasks.call, "corpora.import_file", path)

    def drop(self) -> None:
        if dialogs.confirm_removal(self, len(chosen := self.table.chosen())):
            for corpus in chosen:
                self._session.run(self._session.announce_change, tasks.call, "corpora.remove", corpus.name)
