"""A Dask cluster as the executor's workers."""

import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import Any

from workbench.errors import WorkbenchError
from workbench.mining.executor import POLL, Arguments
from workbench.model import Progress

PATIENCE = 10.0
"""Seconds for which the scheduler may be silent, or without a worker."""
_PACKAGE = "lacuna-workbench"


def _run(wanted: str, function: Callable[..., Any], arguments: Arguments) -> Any:
    if (installed := version(_PACKAGE)) != wanted:
        raise WorkbenchError(f"A worker of the cluster has version {installed} of this program. Install {wanted}.")
    return function(*arguments)


class _Whole:
    """Keeps Dask from searching a shard's lists, item by item, for tasks and for the names of tasks."""

    def __init__(self, *call: Any) -> None:
        self._call = call

    def __call__(self) -> Any:
        return _run(*self._call)


class Cluster:
    def __init__(self, address: str, progress: Progress) -> None:
        try:
            from distributed import Client
        except ImportError:
            how = 'Run pip install ".[cluster]" in a clone of Lacuna Workbench.'
            raise WorkbenchError(f"A cluster needs Dask. {how}") from None
        progress("Reaching the cluster", 0)
        self._address, self._version, self._staffed = address, version(_PACKAGE), time.monotonic()
        try:
            self._client = Client(address, timeout=PATIENCE, set_as_default=False, direct_to_workers=False)
        except (OSError, ValueError, RuntimeError) as error:
            cause = "no Dask scheduler answers there. An address looks like tcp://host:8786."
            raise WorkbenchError(f"{address}: {cause}") from error
        self.size = max(sum(self._client.nthreads().values()), 2)

    def submit(self, function: Callable[..., Any], arguments: Arguments) -> Any:
        # The data travels inside the task, which the scheduler keeps: scattered data would die with its worker.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._asking(self._client.submit, _Whole(self._version, function, arguments), pure=False)

    def result(self, future: Any) -> Any:
        # Waiting in `future.result` would give up on a large answer while it is still on its way.
        deadline = time.monotonic() + POLL
        while not future.done() and time.monotonic() < deadline:
            time.sleep(POLL / 20)
        if future.done():
            try:
                return self._asking(future.result, PATIENCE)
            except TimeoutError:
                pass  # its worker has died since, and another is doing it again
        if self._asking(self._client.nthreads):
            self._staffed = time.monotonic()
        elif time.monotonic() > self._staffed + PATIENCE:
            raise WorkbenchError(f"{self._address}: the cluster has no workers.")
        raise TimeoutError

    def _asking(self, call: Callable[..., Any], *arguments: object, **options: object) -> Any:
        try:
            return call(*arguments, **options)
        except (WorkbenchError, TimeoutError):
            raise
        except (Exception, CancelledError) as error:
            advice = "Its scheduler and workers must all be running, with this program installed."
            cause = str(getattr(error, "reason", error)).strip().partition("\n")[0] or type(error).__name__
            raise WorkbenchError(f"{self._address}: the cluster failed ({cause}). {advice}") from error

    def close(self) -> None:
        """The scheduler forgets the tasks of a client that has left, and their text with them."""
        self._client.close()
