"""What the tabs that list something have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session


class Tab(QWidget):
    """It loads when it is shown, and again when the resources change while it is in sight."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        session.resources_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            self._load()

    def _load(self) -> None:
        raise NotImplementedError
