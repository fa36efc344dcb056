"""Tasks queued for a worker process, with their answers delivered on the UI thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.errors import Cancelled
from workbench.jobs import Message, Task, Worker


class Request(NamedTuple):
    side: int
    task: Task
    arguments: tuple[object, ...]
    then: Callable[[Any], object] | None
    urgency: int = 0


class Lane(QObject):
    """A request takes the place of the one before it on the same channel, whose answer is dropped."""

    progressed = Signal(str, float)
    refused = Signal(object)
    crashed = Signal(str)
    idled = Signal()
    _received = Signal(object, object)

    def __init__(self, path: Path, standing: bool) -> None:
        """A `standing` worker stays ready. Any other runs at low priority, and ends to give its memory back."""
        super().__init__()
        self._path, self._standing = path, standing
        self._worker: Worker | None = None
        self._readers: list[threading.Thread] = []
        self._waiting: dict[object, Request] = {}
        self._running: tuple[object, Request] | None = None
        self._closed, self._answered = False, threading.Event()
        self._received.connect(self._take)

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    def channels(self) -> set[object]:
        return {*self._waiting, *(self._running or ())[:1]}

    def ask(self, channel: object, request: Request) -> None:
        if not self._closed:
            self.withdraw(channel)
            self._waiting[channel] = request
            self._next()

    def withdraw(self, channel: object) -> None:
        self._waiting.pop(channel, None)
        if self._running and self._running[0] == channel:
            self._running = channel, self._running[1]._replace(then=None)

    def drop(self, channel: object) -> None:
        """Withdraws it, and stops its work if that has begun."""
        self.withdraw(channel)
        if self._running and self._running[0] == channel:
            self._interrupt()

    def cancel(self) -> None:
        self._waiting.clear()
        self._interrupt()

    def insist(self, seconds: float, then: Callable[[], object]) -> None:
        """After a cancel. Compiling, or a library's long call, hears none, so a worker still at it is ended."""
        running = self._running

        def end() -> None:
            if running and self._running is running and self._worker:
                self._take(self._worker, Message("refused", Cancelled("Cancelled.")), ended=True)
                then()

        QTimer.singleShot(int(1000 * seconds), self, end)

    def _interrupt(self) -> None:
        if self._running and self._worker:
            with suppress(OSError):
                self._worker.cancel()

    def abandon(self) -> None:
        """Stops at once, with no answer."""
        self._waiting.clear()
        self._retire()
        self.idled.emit()

    def close(self, grace: float = 0) -> None:
        """With `grace`, the task has that many seconds in which to stop by itself and save what it has made."""
        self._closed = True
        self.cancel()
        if self._running and grace:
            self._answered.wait(grace)
        self._retire()
        for reader in self._readers:
            reader.join()

    def _retire(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self._running = None

    def _next(self) -> None:
        if self._running or not self._waiting:
            return
        if not self._worker:
            self._worker = Worker(self._path, low_priority=not self._standing)
            self._readers = [reader for reader in self._readers if reader.is_alive()]
            self._readers.append(threading.Thread(target=self._read, args=(self._worker,), daemon=True))
            self._readers[-1].start()
        channel = max(self._waiting, key=lambda channel: self._waiting[channel].urgency)
        self._running = channel, (request := self._waiting.pop(channel))
        self._answered.clear()
        with suppress(OSError):  # a worker that has died is reported by its reader
            self._worker.start(request.side, request.task, *request.arguments)

    def _read(self, worker: Worker) -> None:
        while message := worker.receive():
            if message.kind != "progress":
                self._answered.set()
            self._received.emit(worker, message)
        self._received.emit(worker, None)

    def _take(self, worker: Worker, message: Message | None, ended: bool = False) -> None:
        if worker is not self._worker:
            return
        if message and message.kind == "progress":
            self.progressed.emit(*message.value)
            return
        then = self._running[1].then if self._running else None
        self._running = None
        if ended or not message or not (self._standing or self._waiting):
            self._retire()
        self._next()
        if not self.busy:
            self.idled.emit()
        if not message or message.kind == "crashed":
            self.crashed.emit(message.value if message else "A worker process ended unexpectedly.")
        elif message.kind == "refused":
            self.refused.emit(message.value)
        elif then:
            then(message.value)
