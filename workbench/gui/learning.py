"""Keeping the index up to date while the translator works."""

from pathlib import Path

from PySide6.QtCore import Signal

from workbench.gui import tasks
from workbench.gui.lanes import Lane, Request
from workbench.gui.tasks import warming


class Learning(Lane):
    """Its worker builds the index, and the look-up worker takes up each layer as it appears."""

    advanced = Signal()

    def __init__(self, path: Path, lookups: Lane) -> None:
        super().__init__(path, standing=False)
        self._lookups, self._wanted, self._stage = lookups, True, ""
        self._cold = False
        self.progressed.connect(self._follow)
        self.refused.connect(self.cancel)
        self.crashed.connect(self.cancel)

    def warm_up(self) -> None:
        """On the first start, look-ups do without word links until this worker has compiled what those need."""
        if warming.is_due():
            self._set_cold(True)

    def _set_cold(self, cold: bool) -> None:
        self._cold = cold
        self._take_up()

    def catch_up(self) -> None:
        """If the index is behind the memories."""
        if self._wanted and not self.busy:
            self._lookups.ask("behind", Request(0, tasks.call, ("needs_learning",), self._learn_if, urgency=9))

    def restart(self) -> None:
        self.abandon()
        self._wanted = True
        self.catch_up()

    def cancel(self) -> None:
        """Until it is restarted."""
        self._wanted = False
        self.abandon()
        if self._cold:
            self._set_cold(False)

    def _learn_if(self, behind: bool) -> None:
        if behind and not self.busy:
            self.ask("learn", Request(0, tasks.call, ("learn",), lambda _: self._take_up()))
        if self._cold and "warm" not in self.channels():
            self.ask("warm", Request(0, warming.warm, (), lambda _: self._set_cold(False)))

    def _follow(self, stage: str, share: float) -> None:
        # The memory can answer as soon as its own layer is built, minutes before the word links.
        if stage != self._stage:
            self._stage = stage
            self._take_up()

    def _take_up(self) -> None:
        self._lookups.ask("refresh", Request(0, tasks.call, ("refresh", not self._cold), None, urgency=9))
        self.advanced.emit()
