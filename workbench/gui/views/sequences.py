"""Asking for word sequences or association rules, and showing them."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.session import Session
from workbench.gui.views import sources
from workbench.gui.views.cluster import ClusterField
from workbench.gui.widgets import Column, Table
from workbench.gui.wording import tr
from workbench.mining.patterns.model import Pattern, Rule
from workbench.model import Selection


def _show(parent: QWidget, title: str, rules: bool, found: list[Pattern] | list[Rule]) -> None:
    support: Column = (tr("Sentences"), lambda each: f"{each.support:,}", 100)
    columns: list[Column] = [(tr("Sequence"), lambda pattern: "  ".join(pattern.words), 0), support]
    if rules:
        columns[0] = (tr("Sequence"), lambda rule: "  ".join([*rule.before, "→", *rule.after]), 0)
        columns += [
            (tr("Confidence"), lambda r: f"{r.confidence:.0%}", 110),
            (tr("Lift"), lambda r: f"{r.lift:,.1f}", 80),
        ]
    table = Table(title, columns, None, tr("Nothing recurs so often. Add more text, or ask for fewer sentences."))
    table.show_rows(found)
    table.setMinimumHeight(440)
    dialogs.framed(parent, title, table, width=680).open()


def mine(parent: QWidget, session: Session) -> None:
    kind, cluster, classes = QComboBox(), ClusterField(), QCheckBox(tr("Also count numbers and places as classes"))
    kind.addItem(tr("Maximal sequences: only the most specific"), "maximal")
    kind.addItem(tr("Closed sequences: none that a longer one always holds"), "closed")
    kind.addItem(tr("All sequences"), "all")
    kind.addItem(tr("Rules: which words lead on to which"), "rules")
    support = QSpinBox(maximum=1_000_000)
    support.setSpecialValueText(tr("To suit the texts"))
    gap = QSpinBox(minimum=-1, maximum=50, value=2)
    gap.setSpecialValueText(tr("Any number"))
    longest, confidence = QSpinBox(minimum=2, maximum=20, value=5), QSpinBox(maximum=100, value=50, suffix="%")
    confidence.setEnabled(False)
    kind.currentIndexChanged.connect(lambda: confidence.setEnabled(kind.currentData() == "rules"))
    layout = QFormLayout(body := QWidget())
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addRow(tr("Kind"), kind)
    layout.addRow(tr("Fewest sentences"), support)
    layout.addRow(tr("Words passed over"), gap)
    layout.addRow(tr("Most words"), longest)
    layout.addRow(tr("Least confidence"), confidence)
    layout.addRow("", classes)

    def start(chosen: Selection) -> None:
        title, rules = kind.currentText(), kind.currentData() == "rules"
        search = {
            "support": support.value() or None,
            "gap": None if gap.value() < 0 else gap.value(),
            "longest": longest.value(),
            "classes": classes.isChecked(),
            "scheduler": cluster.address(),
        } | ({"confidence": confidence.value() / 100} if rules else {})
        session.run(
            lambda found: _show(parent, title, rules, found),
            tasks.patterns.sequences,
            chosen,
            kind.currentData(),
            search,
        )

    sources.choose(parent, session, tr("Word sequences"), tr("Mine"), start, below=[body, cluster])
