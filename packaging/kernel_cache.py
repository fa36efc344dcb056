"""Where numba keeps compiled kernels in the bundle.

Left to itself, it names the place after the working folder and stamps the kernels with the running program's file, so
they would be compiled again in each folder, and whenever the window and the command took turns.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from numba.core.caching import UserWideCacheLocator

from workbench.folders import cache_folder

_BUILD = Path(sys._MEIPASS, "build-id").read_text(encoding="ascii")


class Locator(UserWideCacheLocator):
    def __init__(self, function: Callable[..., object], file: str) -> None:
        super().__init__(function, file)
        self._package = function.__module__.rpartition(".")[0]

    def get_cache_path(self) -> str:
        # numba lists a kernel before it writes it, so in one folder for all builds an older one's code could be run.
        return str(cache_folder() / "kernels" / _BUILD / self._package)

    def get_source_stamp(self) -> str:
        return _BUILD
