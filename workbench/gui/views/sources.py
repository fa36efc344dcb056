"""Asking which texts to read."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from workbench.gui import dialogs
from workbench.gui.session import Session
from workbench.gui.widgets import button, label, row
from workbench.gui.wording import memory_title, tr
from workbench.model import Selection


def choose(
    parent: QWidget,
    session: Session,
    title: str,
    action: str,
    start: Callable[[Selection], object],
    options: Sequence[QWidget] = (),
    hint: str = "",
    side: int | None = None,
    below: Sequence[QWidget] = (),
) -> None:
    """Texts in the source language, unless a side is given. Each option stands after its accessible name."""
    ws, listing, problem = session.ws, QListWidget(), label(hint, "muted", wrap=True)
    side = ws.side if side is None else side
    listing.setAccessibleName(tr("{} texts to read", tr(ws.facing(side).pair.source.name)))
    listing.setMinimumHeight(120)
    offered: list[tuple[QListWidgetItem, str, str]] = []

    def offer(kind: str, source: str, text: str, ticked: bool = False) -> None:
        item = QListWidgetItem(text, listing)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        offered.append((item, kind, source))

    def add_files() -> None:
        for path in dialogs.choose_files(dialog, title):
            offer("files", str(path), path.name, True)
        listing.scrollToBottom()

    def accept() -> None:
        ticked = [(kind, source) for item, kind, source in offered if item.checkState() == Qt.CheckState.Checked]
        if not ticked:
            return problem.setText(f"⚠ {tr('Tick a document or a memory, or add a file.')}")
        start(Selection(*([source for kind, source in ticked if kind == wanted] for wanted in Selection._fields)))
        return dialog.accept()

    for document in ws.documents.all():
        if document.side == side:
            offer("documents", document.name, document.name, document.name == session.name)
    for memory in ws.memory.all():
        offer("memories", memory.name, tr("Memory: {}", memory_title(memory.name)))
    for corpus in ws.corpora.all(side):
        offer("corpora", corpus.name, tr("Corpus: {}", corpus.name))
    if not offered:
        problem.setText(f"{tr('The workspace has none yet, so add files.')} {hint}".strip())
    named = [part for option in options for part in (label(option.accessibleName()), option)]
    tools = row(button(tr("Add files…"), add_files), None, *named, margins=(0, 0))
    dialog = dialogs.framed(
        parent, title, label(listing.accessibleName()), listing, tools, problem, *below, action=action
    )
    dialog.buttons.accepted.connect(accept)
    listing.setCurrentRow(0)
    listing.setFocus()
    dialog.exec()
