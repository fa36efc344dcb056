"""A worker process with its own view of a workspace. Threads would hold up the window; this cannot."""

import gc
import multiprocessing
import os
import sys
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Literal, NamedTuple

from workbench.errors import Cancelled, WorkbenchError
from workbench.mining.executor import end_with_parent
from workbench.workspace import Workspace

Task = Callable[..., Any]
"""A module's function of a workspace, a `Progress` and further arguments. They and its result are pickled."""


class Message(NamedTuple):
    kind: Literal["progress", "done", "refused", "crashed"]
    value: Any


class Worker:
    """Runs one task at a time, and ends when its parent does."""

    def __init__(self, path: Path, low_priority: bool) -> None:
        # The products are small, and threads that spin waiting for a core make them a hundred times slower.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Spawned everywhere, as it must be on Windows; forking a Qt program is not safe either.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(path, theirs, low_priority), daemon=True)
        self._process.start()
        theirs.close()

    def start(self, side: int, task: Task, *arguments: object) -> None:
        self._pipe.send((side, task, arguments))

    def cancel(self) -> None:
        self._pipe.send(None)

    def receive(self) -> Message | None:
        """Waits for the next message. None once the process has ended."""
        try:
            message: Message = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            return None
        return message

    def stop(self) -> None:
        """At once: whatever it was writing is all or nothing."""
        self._process.kill()


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def _serve(path: Path, pipe: Connection, low_priority: bool) -> None:
    end_with_parent()
    # To its parent it stays a daemon, which is never waited for. A daemon may have no children lest they be orphaned,
    # but the executor's end with this process.
    multiprocessing.current_process().daemon = False
    gc.set_threshold(50_000)
    if low_priority:
        _lower_priority()
    workspace, last, loaded = None, ("", 0.0), 0

    def progress(task: str, share: float) -> None:
        nonlocal last
        if task != last[0] or time.monotonic() > last[1] + 0.1:
            last = task, time.monotonic()
            if pipe.poll():
                raise Cancelled("Cancelled. Nothing was changed.")
            pipe.send(Message("progress", (task, share)))

    try:
        while True:
            if request := pipe.recv():
                side, task, arguments = request
                try:
                    workspace = workspace or Workspace.open(path, builds=False)
                    pipe.send(Message("done", task(workspace.facing(side), progress, *arguments)))
                except WorkbenchError as error:
                    pipe.send(Message("refused", error))
                except Exception:
                    pipe.send(Message("crashed", traceback.format_exc()))
                if len(sys.modules) != loaded:
                    # Libraries and their tables live for ever, and a full collection over them stalls a look-up.
                    loaded = len(sys.modules)
                    gc.freeze()
    except (EOFError, BrokenPipeError):
        return
