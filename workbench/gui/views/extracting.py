"""Asking what to extract terms from, and showing a document's feature words."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.session import Session
from workbench.gui.views import sources
from workbench.gui.views.cluster import ClusterField
from workbench.gui.widgets import Table, label
from workbench.gui.wording import tr

if TYPE_CHECKING:
    from workbench.mining.features import Feature


def extract(parent: QWidget, session: Session, done: Callable[[int], object]) -> None:
    limit, cluster = QSpinBox(minimum=1, maximum=10_000, value=200), ClusterField()
    limit.setAccessibleName(tr("Number of new terms"))
    sources.choose(
        parent,
        session,
        tr("Extract terms"),
        tr("Extract"),
        lambda chosen: session.run(done, tasks.queue.extract, chosen, limit.value(), cluster.address()),
        [limit],
        tr("Terms that are in the glossary, or were reviewed before, are left out."),
        below=[cluster],
    )


def feature_words(parent: QWidget, session: Session) -> None:
    def show(found: "dict[str, list[Feature]]") -> None:
        table = Table(
            tr("Feature words"),
            [
                (tr("Term"), lambda f: f.word, 0),
                (tr("Weight"), lambda f: f"{f.weight:.1f}", 80),
                ("TF", lambda f: f"{f.tf:.1f}", 60),
                ("IDF", lambda f: f"{f.idf:.1f}", 60),
                (tr("Position"), lambda f: f"{f.position:.0f}", 90),
                (tr("Part of speech"), lambda f: f"{f.part_of_speech:.2f}", 130),
            ],
        )
        table.show_rows(found.get(name, []))
        table.setMinimumHeight(400)
        dialogs.framed(parent, tr("Feature words"), label(name, "heading"), table, width=680).open()

    if name := session.name:
        session.run(show, tasks.call, "terms.features", (), [name], (), 30)
    else:
        session.said.emit(tr("Open a document to see its feature words."))
