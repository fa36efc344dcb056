"""The main window: three views over one session."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from workbench.gui import actions, dialogs, preferences
from workbench.gui.appearance import Appearance
from workbench.gui.bars import Banner, StatusBar, TopBar
from workbench.gui.commands import Commands
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.views.corpora import CorporaView
from workbench.gui.views.terms import TermsView
from workbench.gui.views.translate import TranslateView
from workbench.gui.widgets import fill
from workbench.gui.wording import tr
from workbench.gui.workspaces import Workspaces


class Window(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.session = session
        self.reopen: Path | None = None
        """The workspace to open once this window has closed."""
        session.learning.catch_up()  # first, so that the worker starts up while the window is being built
        self.files = Files(self, session, lambda: self.show_view(0))
        self.workspaces = Workspaces(self, session, self._reopen)
        self.appearance = Appearance(self, session, lambda: self._reopen(session.ws.path))
        self.top, self.banner, self.status = TopBar(session), Banner(session), StatusBar(session)
        self.translate = TranslateView(session, self.files)
        self.terms, self.corpora = TermsView(session, self.files), CorporaView(session, self.files)
        self._views = QStackedWidget()
        for view in (self.translate, self.terms, self.corpora):
            self._views.addWidget(view)
        self.setCentralWidget(body := QWidget())
        # The banner is below, so that its coming and going moves nothing that is about to be clicked.
        fill(body, self.top, self._views, self.banner, stretch=self._views)
        self.setStatusBar(self.status)
        self._install_commands()
        self.top.tabs.currentChanged.connect(self.show_view)
        for view in (self.terms, self.corpora):
            view.currentChanged.connect(self._enable)
        session.loaded.connect(self._loaded)
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        self.restoreGeometry(QByteArray.fromBase64(preferences.text("geometry").encode()))
        if not session.scratch:
            preferences.note_workspace(session.ws.path)
        session.resume()
        QTimer.singleShot(20_000, self, session.keep_up)

    def _install_commands(self) -> None:
        self.commands = commands = Commands(self)
        commands.changed.connect(self._hint_keys)
        commands.install(actions.table(self))
        recent = commands.menus[f"{tr('File')}/{tr('Workspace')}"].addMenu(tr("Recent"))
        recent.aboutToShow.connect(lambda: self.workspaces.list_recent(recent))
        for cell in self.translate.grid.cells:
            cell.is_command = lambda keys: bool(commands.holders(keys, actions.EDITOR))

    def _hint_keys(self) -> None:
        keys, view = self.commands.keys, self.translate
        view.memory.hint.setText(tr("{} inserts", keys("match-1")))
        view.memory.frames.hint.setText(tr("{} inserts", keys("frame")))
        view.candidates.hint.setText(
            tr("{} insert · {} word · {} glossary", keys("candidate-1"), keys("next-word"), keys("keep"))
        )
        view.vacancies.hint.setText(tr("{} inserts · {} others", keys("rendering"), keys("renderings")))
        view.memory.draft = tr("Draft it by machine ({})", keys("draft")), view.drafts.segment
        view.grid.rows.placing = tr("{} places it.", keys("next-code"))
        view.grid.prompt = tr("Type the translation, then {}", keys("confirm"))
        self.terms.queue.show_keys(keys)
        self.corpora.alignment.show_keys(keys)

    def _loaded(self) -> None:
        self.setWindowTitle(
            " — ".join(filter(None, [self.session.name, self.session.ws.path.stem, "Lacuna Workbench"]))
        )
        self._enable()

    def _enable(self) -> None:
        view = self._views.currentWidget()
        places: dict[object, str] = {self.terms.queue: actions.REVIEW, self.corpora.alignment: actions.ALIGNMENT}
        if isinstance(view, TermsView | CorporaView):
            self.commands.enter(places.get(view.currentWidget(), ""))
        else:
            self.commands.enter(actions.EDITOR if self.session.editor else "")

    def show_view(self, index: int) -> None:
        self.session.save()
        self.top.tabs.setCurrentIndex(index)
        self._views.setCurrentIndex(index)
        (self.translate, self.terms, self.corpora)[index].setFocus()
        self._enable()
        if not index:
            self.session.resources_changed.emit()

    def escape(self) -> None:
        if self.banner.isVisible():
            self.banner.hide()
        elif self._views.currentWidget() is self.translate:
            self.translate.back_to_editor()
        elif self._views.currentWidget() is not self.terms:
            self.show_view(0)

    def confirm(self) -> None:
        if self._views.currentWidget() is self.terms:
            self.terms.accept()
        elif self.corpora.alignment.isVisible():
            self.corpora.alignment.accept()
        elif self._views.currentWidget() is self.translate and self.session.editor:
            self.translate.commands.confirm()

    def drop(self) -> None:
        if isinstance(view := self._views.currentWidget(), TermsView | CorporaView):
            view.drop()

    def about(self) -> None:
        credits = tr(
            "It works offline. Dictionary entries come from CC-CEDICT (CC BY-SA 4.0). "
            "The catalogue of cultural vacancies is model-written."
        )
        dialogs.inform(
            self, f"Lacuna Workbench {version('lacuna-workbench')} (MIT)\n\n{credits}\n\n{self.session.ws.path}"
        )

    def _reopen(self, path: Path) -> None:
        self.reopen = path
        if not self.close():
            self.reopen = None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # Later, so that a question does not hold up the program that the files were dragged from.
        QTimer.singleShot(0, self, lambda: self.open_files(paths))

    def open_files(self, paths: Sequence[Path]) -> None:
        if spaces := [path for path in paths if path.suffix == ".workbench"]:
            self.workspaces.open(spaces[0])
        else:
            self.files.open_files(paths)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.session.closed:
            self.session.attend(self.isActiveWindow())
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        session = self.session
        if session.closed:
            return
        self.translate.grid.target.finish_composing()
        if not session.save():
            if not dialogs.confirm(
                self,
                tr("What you last typed could not be saved. Copy it to the clipboard and close?"),
                tr("Copy and close"),
            ):
                return event.ignore()
            QGuiApplication.clipboard().setText(self.translate.grid.target.content.text)
        if session.is_working() and not dialogs.confirm(
            self, tr("An import or export is still running. Stop it and close?"), tr("Stop and close")
        ):
            return event.ignore()
        preferences.put("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.translate.save_layout()
        session.close()
