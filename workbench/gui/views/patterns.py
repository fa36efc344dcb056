"""The tab of sentence frames."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSpinBox, QSplitter, QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.files import Files
from workbench.gui.markup import escaped, excerpt, muted, styled
from workbench.gui.panes.pane import Page
from workbench.gui.session import Session
from workbench.gui.views import sequences, sources
from workbench.gui.views.cluster import ClusterField
from workbench.gui.widgets import Table, button, field, fill, row
from workbench.gui.wording import tr
from workbench.mining.patterns.model import NUMBER, PLACE, Frame
from workbench.text.folding import fold


def _wordings(frame: Frame) -> str:
    return "  ·  ".join(rendering.text for rendering in frame.renderings)


class PatternsTab(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._frames = session, list[Frame]()
        self.sets = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sets.setMaximumWidth(320)
        self.sets.setAccessibleName(tr("Set of frames"))
        self.search = field(tr("Search the frames"), lambda _: self._filter())
        self.table = Table(
            tr("Frames"),
            [
                (tr("Frame"), lambda f: f.text, 210),
                (tr("Usual translation"), _wordings, 0),
                (tr("Sentences"), lambda f: f"{f.support:,}", 95),
                (tr("Confidence"), lambda f: f"{f.confidence:.0%}", 105),
            ],
            None,
            tr("Mine your texts for frames such as 素有…之称. Their usual translations are then offered as you work."),
        )
        self.details = Page(tr("Examples"))
        self._remove = button(tr("Remove this set"), self.remove)
        mining = (
            button(tr("Mine frames…"), self.mine, "primary"),
            button(tr("Word sequences…"), self.list_sequences),
        )
        self._tools = self.sets, self.search, button(tr("Drop"), self.drop), self._remove
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.table)
        splitter.addWidget(self.details)
        splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        splitter.setSizes([860, 500])
        fill(self, row(*mining, *self._tools, name="strip"), splitter)
        self.setFocusProxy(self.table)
        self.sets.currentIndexChanged.connect(self._ask)
        self.table.selectionModel().selectionChanged.connect(self._describe)
        session.restyled.connect(self._describe)
        session.resources_changed.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self, chosen: str | None = None) -> None:
        if not (self.isVisible() or chosen):
            return
        chosen, sets = chosen or self.sets.currentData(), self._session.ws.patterns.all()
        with QSignalBlocker(self.sets):
            self.sets.clear()
            if len(sets) != 1:
                self.sets.addItem(tr("All frames"))
            for name, size in sets:
                self.sets.addItem(f"{name} ({size:,})", name)
            self.sets.setCurrentIndex(max(self.sets.findData(chosen), 0))
        for tool in self._tools:
            tool.setEnabled(bool(sets))
        self._ask()

    def _ask(self) -> None:
        self._remove.setEnabled(bool(name := self.sets.currentData()))
        self._session.ask("frame set", self._take, tasks.call, "patterns.frames", name, urgency=6)

    def _take(self, frames: list[Frame]) -> None:
        if frames != self._frames:
            self._frames = frames
            self._filter()

    def _filter(self) -> None:
        wanted = fold(self.search.text()).split()
        shown = [f for f in self._frames if all(word in fold(f"{f.text} {_wordings(f)}") for word in wanted)]
        self.table.show_rows(shown, keep_place=True)
        if not self.table.chosen():
            self.table.selectRow(0)
        self._describe()

    def _describe(self) -> None:
        if not (frame := next(iter(self.table.chosen()), None)):
            return self.details.show_markup("")
        fillers = {NUMBER: tr("Usually round a number."), PLACE: tr("Usually round a place.")}
        lines = [f"<big>{styled(frame.text, 'font-weight:600')}</big> &nbsp; {muted(fillers.get(frame.slot, ''))}"]
        for text, uses in frame.renderings:
            lines.append(f"{escaped(text)} &nbsp; {muted(f'×{uses}' if uses else tr('built in'))}")
        if not frame.renderings:
            lines.append(muted(tr("No translation of it recurs in the memories.")))
        examples = (
            "<br>".join(filter(None, [excerpt(each.source, each.parts, 200), excerpt(each.target, each.linked, 200)]))
            for each in frame.examples
        )
        parts = ("<br>".join(lines), *examples)
        return self.details.show_markup("".join(f'<p style="margin:4px 6px 12px 6px">{part}</p>' for part in parts))

    def mine(self) -> None:
        session, limit, cluster = self._session, QSpinBox(minimum=1, maximum=5000, value=500), ClusterField()
        limit.setAccessibleName(tr("Number of frames"))
        learning = tr("The memories are still being learnt, so some translations will be missing.")
        sources.choose(
            self,
            session,
            tr("Mine frames"),
            tr("Mine"),
            lambda chosen: session.run(self._mined, tasks.patterns.mine, chosen, limit.value(), cluster.address()),
            [limit],
            learning
            if session.learning.busy
            else tr("A few thousand sentences do well. Translations come from all the memories."),
            below=[cluster],
        )

    def list_sequences(self) -> None:
        sequences.mine(self, self._session)

    def _mined(self, name: str) -> None:
        self.search.clear()
        self._load(name)
        self._changed()

    def _changed(self, result: object = None) -> None:
        self._session.resources_changed.emit()

    def drop(self) -> None:
        texts = [frame.text for frame in self.table.chosen()]
        if texts and dialogs.confirm(self, tr("Remove the selected entries ({})?", len(texts)), tr("Remove")):
            self._session.fetch(self._changed, tasks.call, "patterns.drop", texts)

    def remove(self) -> None:
        if (name := self.sets.currentData()) and dialogs.confirm(
            self, tr("Delete the frames of “{}”?", name), tr("Delete")
        ):
            self._session.fetch(self._changed, tasks.call, "patterns.remove", name)
