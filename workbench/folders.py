"""Where the program keeps its files, and what Windows asks of their names and of renaming them."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import Path

import platformdirs

APP = "lacuna-workbench"
_ILLEGAL = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)


@cache
def _data_folder(chosen: str | None) -> Path:
    return Path(chosen or platformdirs.user_data_dir(APP, appauthor=False))


def data_folder() -> Path:
    return _data_folder(os.environ.get("WORKBENCH_DATA"))


def cache_folder() -> Path:
    return Path(os.environ.get("WORKBENCH_CACHE") or platformdirs.user_cache_dir(APP, appauthor=False))


def default_workspace() -> Path:
    return data_folder() / "default.workbench"


def resource(name: str) -> Path:
    return Path(str(files("workbench.resources"))) / name


def file_stem(name: str) -> str:
    """A name from the workspace as one that every system allows a file, and short enough for a deep folder."""
    stem = _ILLEGAL.sub("_", name)[:60].strip(" .") or "_"
    return f"_{stem}" if _DEVICE.match(stem) else stem


def numbered(stem: str, suffix: str = "") -> Iterator[str]:
    """Names to try in turn: brochure.docx, brochure (2).docx, and so on."""
    return (f"{stem} ({n}){suffix}" if n > 1 else stem + suffix for n in count(1))


def put_in_place(draft: Path, place: Path) -> None:
    """On Windows a virus scanner or a syncing program opens each new file for a moment, which bars renaming it."""
    for pause in (0.05, 0.2, 0.5, 1) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(place)
            return
        time.sleep(pause)
    draft.replace(place)
