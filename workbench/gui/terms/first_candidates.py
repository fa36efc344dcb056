"""Each queued term's first candidate, for reading down the list before accepting it in bulk."""

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.gui import tasks
from workbench.gui.session import Session

_AT_ONCE = 6
"""Few, since the present term's look-up may have to wait for them."""


class FirstCandidates(QObject):
    """Only the rows that are painted are looked up."""

    changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._texts: dict[str, str] = {}
        self._fresh: set[str] = set()
        self._wanted: dict[str, None] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._ask)
        session.resources_changed.connect(self._outdate)
        session.loaded.connect(self._outdate)

    def of(self, term: str) -> str:
        if term not in self._fresh:
            self._wanted[term] = None
            self._soon.start()
        return self._texts.get(term, "")

    def _outdate(self) -> None:
        """The old texts stay in sight until the new ones come."""
        self._session.lookups.withdraw("first candidates")
        self._fresh.clear()
        self.changed.emit()

    def _ask(self) -> None:
        terms, self._wanted = list(self._wanted)[:_AT_ONCE], {}
        self._session.ask("first candidates", self._take, tasks.queue.first_candidates, terms, urgency=-1)

    def _take(self, texts: dict[str, str]) -> None:
        self._texts |= texts
        self._fresh |= texts.keys()
        self.changed.emit()
