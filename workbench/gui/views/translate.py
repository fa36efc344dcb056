"""The home view: the editor, with its panes round it."""

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QTabWidget, QWidget

from workbench.glossary.glossary import TermPair
from workbench.gui import forms, preferences
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.commands import SegmentCommands
from workbench.gui.editing.drafting import DraftCommands
from workbench.gui.editing.find_bar import FindBar
from workbench.gui.editing.grid import Grid
from workbench.gui.files import Files
from workbench.gui.panes.candidates import CandidatesPane
from workbench.gui.panes.checks import ChecksPane
from workbench.gui.panes.concordance import ConcordancePane
from workbench.gui.panes.memory import MemoryPane
from workbench.gui.panes.notes import NotesPane
from workbench.gui.panes.pane import Pane
from workbench.gui.panes.preview import PreviewPane
from workbench.gui.panes.vacancies import VacanciesPane
from workbench.gui.session import Session
from workbench.gui.widgets import button, column, label, row
from workbench.gui.wording import tr
from workbench.model import TermStatus

_RIGHT, _BOTTOM = Qt.DockWidgetArea.RightDockWidgetArea, Qt.DockWidgetArea.BottomDockWidgetArea


def _welcome(files: Files) -> QWidget:
    lines = (
        label(tr("Open a document to translate"), "title"),
        label(tr("Drop a document on this window. Memories and glossaries can be dropped too."), "muted", True),
    )
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    buttons = (
        button(tr("Open a document…"), files.add_documents, "primary"),
        button(tr("Paste text…"), files.paste_text),
    )
    return column(None, *lines, row(None, *buttons, None), None, name="sheet", margins=(30, 10), spacing=10)


class TranslateView(QMainWindow):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self.grid = session, Grid(session)
        self.assistant = Assistant(session, self.grid)
        self.commands = SegmentCommands(session, self.grid, self.assistant)
        self.memory = MemoryPane(session, self.assistant, self.grid.target, files.import_memories)
        self.candidates = CandidatesPane(session, self.assistant, self.grid.target, files.import_memories)
        self.vacancies = VacanciesPane(session, self.assistant, self.grid.target)
        self.drafts = DraftCommands(session, self.assistant, self.grid.target, self.vacancies)
        self.concordance, self.checks = ConcordancePane(session), ChecksPane(session, self.assistant)
        self.preview, self.notes = PreviewPane(session), NotesPane(session)
        self._extras = self.concordance, self.checks, self.preview, self.notes
        self.panes = self.candidates, self.memory, self.vacancies, *self._extras
        self.find_bar, self._pages = FindBar(session, self.grid, self.checks), QStackedWidget()
        self._pages.addWidget(_welcome(files))
        self._pages.addWidget(column(self.find_bar, self.grid))
        self.setCentralWidget(self._pages)
        self.setFocusProxy(self.grid)
        self.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.setDockNestingEnabled(True)
        self.reset_layout()
        self._sized = self.restoreState(QByteArray.fromBase64(preferences.text("panes").encode()))
        for passing in (self.concordance, self.checks, self.notes):
            passing.hide()  # they would come back empty, over or beside the matches
        self._discard_old_tabs()
        session.loaded.connect(self._loaded)
        session.moved.connect(self._moved)
        for pane in (self.checks, self.preview):
            pane.toggleViewAction().toggled.connect(self._share_bottom)

    def reset_layout(self) -> None:
        for pane in self.panes:
            pane.setFloating(False)
            self.addDockWidget(_RIGHT if pane in (self.candidates, self.vacancies) else _BOTTOM, pane)
        # A search or a comment is over in a moment. Checks and the preview stay open, so they stand beside the matches.
        self.splitDockWidget(self.memory, self.checks, Qt.Orientation.Horizontal)
        for first, second in ((self.memory, self.concordance), (self.memory, self.notes), (self.checks, self.preview)):
            self.tabifyDockWidget(first, second)
        for pane in self.panes:
            pane.setVisible(pane not in self._extras)
        self._size_panes()
        self._discard_old_tabs()

    def _discard_old_tabs(self) -> None:
        """Qt leaves an earlier layout's tab bars in sight, over the panes, until the main loop gets to delete them."""
        for bar in self.findChildren(QTabBar):
            QCoreApplication.sendPostedEvents(bar, QEvent.Type.DeferredDelete)

    def _size_panes(self) -> None:
        heights = [int(self.height() * share) for share in (0.57, 0.43, 0.3)]
        self.resizeDocks([self.candidates], [self.width() * 34 // 100], Qt.Orientation.Horizontal)
        self.resizeDocks([self.candidates, self.vacancies, self.memory], heights, Qt.Orientation.Vertical)

    def _share_bottom(self, opened: bool) -> None:
        if opened and self.memory.isVisible():
            beside = [pane for pane in (self.checks, self.preview) if not pane.isHidden()][:1]
            self.resizeDocks(
                [self.memory, *beside], [self.grid.width() // 2] * (1 + len(beside)), Qt.Orientation.Horizontal
            )

    def showEvent(self, event: QShowEvent) -> None:
        # Sizes given before the view has its own are squeezed to the panes' minimum.
        if not self._sized:
            self._sized = True
            self._size_panes()

    def save_layout(self) -> None:
        preferences.put("panes", bytes(self.saveState().toBase64().data()).decode())

    def _loaded(self) -> None:
        self._pages.setCurrentIndex(bool(self._session.editor))
        self.grid.setFocus()

    def _moved(self) -> None:
        # A search was for the last sentence; the matches for this one must not stay hidden behind it.
        for pane in (self.concordance, self.notes):
            if pane in self.tabifiedDockWidgets(self.memory) and not pane.visibleRegion().isEmpty():
                # Only from the pane that is being covered: the find box moves the segment as it is typed in.
                if pane.isAncestorOf(self.focusWidget()):
                    self.grid.setFocus()
                self.memory.raise_()

    def toggle_pane(self, pane: Pane) -> None:
        pane.bring_up() if pane.visibleRegion().isEmpty() else pane.hide()

    def focus_pane(self, pane: Pane) -> None:
        pane.bring_up()
        pane.setFocus()

    def look_up(self) -> None:
        self.focus_pane(self.candidates)
        self.candidates.box.selectAll()

    def search(self) -> None:
        self.concordance.search(self.grid.target.selected() or self.assistant.term())

    def add_term(self) -> None:
        chosen = self.candidates.chosen
        target = self.grid.target.selected() or (chosen.text if chosen else "")
        forms.term(self, self._session, TermPair(self.candidates.term, target, TermStatus.PREFERRED, "", 0))

    def back_to_editor(self) -> None:
        if self.grid.target.hasFocus() or self.find_bar.isAncestorOf(self.focusWidget()):
            self.find_bar.dismiss()
        self.grid.setFocus()

    def next_pane(self) -> None:
        """Round the editor and the open panes."""
        stops = [self.grid, *(pane for pane in self.panes if pane.isVisible())]
        present = next((n for n, stop in enumerate(stops) if stop.isAncestorOf(self.focusWidget())), -1)
        following = stops[(present + 1) % len(stops)]
        following.raise_()
        following.setFocus()
