"""Arrays that are slow to make, kept in the cache and checked when they are read back."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from workbench.corpus.arrays import Arrays, frozen, load, save


def checksum(arrays: Arrays) -> int:
    total = 0
    for name, array in sorted(arrays.items()):
        total = zlib.crc32(array.data, zlib.crc32(f"{name} {array.dtype} {array.shape}".encode(), total))
    return total


def kept(folder: Path) -> Arrays | None:
    """None if they are missing or damaged."""
    # A garbled header makes numpy raise almost anything.
    with suppress(Exception):
        arrays = load(folder)
        if arrays.pop("checksum")[0] == checksum(arrays):
            return arrays
    return None


def cached(folder: Path, build: Callable[[], Arrays]) -> Arrays:
    """The folder appears whole or not at all. Losing a race, or an unwritable cache, only costs the building."""
    if arrays := kept(folder):
        return arrays
    built = frozen(build())
    with suppress(OSError):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            save(draft := Path(scratch) / "draft", {**built, "checksum": np.array([checksum(built)])})
            if not kept(folder):
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
    return kept(folder) or built


def keep_recent(used: Path, most: int) -> None:
    """Removes the folders beside this one that have gone longest unused."""
    with suppress(OSError):
        os.utime(used)
        for folder in sorted(used.parent.iterdir(), key=lambda each: -each.stat().st_mtime)[most:]:
            shutil.rmtree(folder, ignore_errors=True)
