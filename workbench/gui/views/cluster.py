"""Asking whether long work goes to a cluster."""

from PySide6.QtWidgets import QCompleter, QWidget

from workbench.gui import preferences
from workbench.gui.widgets import button, column, field, fill, label, row
from workbench.gui.wording import tr


class ClusterField(QWidget):
    """It starts empty every time, so that no text is sent because of what was chosen for another job."""

    def __init__(self) -> None:
        super().__init__()
        self._box = field(tr("Dask scheduler"), self._explain)
        self._box.setPlaceholderText(tr("None, or an address such as tcp://host:8786"))
        self._box.setCompleter(QCompleter([preferences.text("scheduler")], self))
        self._note = label(role="muted", wrap=True)
        self._form = column(row(label(self._box.accessibleName()), self._box, margins=(0, 4)), self._note)
        self._opener = row(button(tr("Use a cluster…"), self._open, "flat"), None, margins=(0, 0))
        fill(self, self._opener, self._form)
        self._form.hide()
        self._explain("")

    def _open(self) -> None:
        """Few translators have one, so they are not asked."""
        self._form.show()
        self._box.setFocus()
        self._opener.hide()

    def _explain(self, address: str) -> None:
        sent = f"⚠ {tr('The texts will be sent to that cluster.')}"
        self._note.setText(sent if address.strip() else tr("Without one, the texts stay on this computer."))

    def address(self) -> str:
        if address := self._box.text().strip():
            preferences.put("scheduler", address)
        return address
