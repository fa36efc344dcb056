"""Runs the shards of a job: in this process, in spawned ones, or on a Dask cluster.

A shard is a module's function and its arguments, which hold all that it reads. Whoever cuts the shards does not know
where they will run, and gets their results in order, so the outcome is the same everywhere.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection
from queue import SimpleQueue
from types import ModuleType
from typing import Any, Protocol, Self, TypeVar

from workbench.errors import WorkbenchError
from workbench.model import Progress, quietly

Result = TypeVar("Result")
Arguments = tuple[Any, ...]
MOST_PROCESSES = 4
"""Each holds its own segmenter and tagger, and all must fit in a laptop's memory."""
POLL = 0.1


class Workers(Protocol):
    size: int

    def submit(self, function: Callable[..., Any], arguments: Arguments) -> Any:
        """A future."""

    def result(self, future: Any) -> Any:
        """Raises TimeoutError if there is none within `POLL` seconds."""

    def close(self) -> None:
        """At once, whatever is running."""


def end_with_parent() -> None:
    """Makes this spawned process leave Ctrl+C to its parent, and end when the parent does, even if that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _serve(pipe: Connection) -> None:
    end_with_parent()
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = function(*arguments), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)


class _Processes:
    """The standard pools can hang when a process dies in the middle of an answer, which is how these are stopped."""

    def __init__(self, size: int) -> None:
        self.size, self._threads = size, ThreadPoolExecutor(size)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._processes = []
        context = multiprocessing.get_context("spawn")
        # A spawned process runs the main script again, and a user's script need not be written to bear that.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            for _ in range(size):
                ours, theirs = context.Pipe()
                self._processes.append(context.Process(target=_serve, args=(theirs,), daemon=True))
                self._processes[-1].start()
                theirs.close()
                self._idle.put(ours)
        finally:
            sys.modules["__main__"] = main

    def _call(self, function: Callable[..., Any], arguments: Arguments) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send((function, arguments))
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise WorkbenchError("A worker process ended early, perhaps for want of memory.") from None
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result

    def submit(self, function: Callable[..., Any], arguments: Arguments) -> Any:
        return self._threads.submit(self._call, function, arguments)

    def result(self, future: Any) -> Any:
        return future.result(POLL)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        self._threads.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor:
    """Leaving it, for whatever reason, stops all its work."""

    def __init__(self, scheduler: str | None = None, progress: Progress = quietly) -> None:
        """Nothing is contacted unless `scheduler` gives a Dask scheduler's address."""
        self.progress = progress
        self._workers: Workers | None = None
        if scheduler and scheduler.strip():
            from workbench.mining.cluster import Cluster

            self._workers = Cluster(scheduler.strip(), progress)

    def map(
        self, stage: str, function: Callable[..., Result], shards: Iterable[Arguments], count: int, heavy: bool
    ) -> Iterator[Result]:
        """The results of about `count` shards, in order. Only a `heavy` job repays starting processes."""
        if heavy and not self._workers and not multiprocessing.current_process().daemon:
            self._workers = _Processes(min(_cores(), MOST_PROCESSES))
        workers, waiting, running, done = self._workers, iter(shards), deque[Any](), 0
        while True:
            self.progress(stage, min(done / max(count, 1), 1))
            if workers:
                # Shards are cut only as they are needed: together they can be larger than the text.
                running += (workers.submit(function, each) for each in islice(waiting, 2 * workers.size - len(running)))
                if not running:
                    return
                try:
                    result = workers.result(running[0])
                except TimeoutError:
                    continue
                running.popleft()
            elif (arguments := next(waiting, None)) is None:
                return
            else:
                result = function(*arguments)
            done += 1
            yield result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        if self._workers:
            self._workers.close()
            self._workers = None
