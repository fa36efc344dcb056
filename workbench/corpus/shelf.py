"""The index's folder in the cache: immutable generations, each made of layers that appear whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError
from workbench.folders import cache_folder, put_in_place
from workbench.model import Progress
from workbench.store.units import Mark

if TYPE_CHECKING:  # every command has a shelf, and most need no numpy
    from workbench.corpus.arrays import Array, Arrays

VERSION = 1
"""Raised whenever the arrays, the folding or the words change, so that older caches are rebuilt."""
TAIL_LIMIT = 2_000
"""More new units than this wait for the next generation."""


class Shelf:
    def __init__(self, workspace: Path) -> None:
        self._workspace = os.fsencode(workspace.resolve())
        self.folder = cache_folder() / "index" / hashlib.sha256(self._workspace).hexdigest()[:16]

    @contextmanager
    def lock(self, purpose: str, progress: Progress) -> Iterator[None]:
        """Held by one process at a time. Waiting for it can be cancelled."""
        from filelock import FileLock, Timeout

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / "workspace").write_bytes(self._workspace)
            lock = FileLock(self.folder / f"{purpose}.lock")
            while not lock.is_locked:
                try:
                    lock.acquire(timeout=0.3)
                except Timeout:
                    progress("Waiting for another Lacuna Workbench to finish", 0)
        except OSError as error:
            raise self._unwritable(error) from error
        try:
            yield
        finally:
            lock.release()

    def _unwritable(self, error: OSError) -> WorkbenchError:
        return WorkbenchError(f"The index cannot be written in {self.folder}: {error.strerror or error}.")

    def _place(self, mark: Mark) -> Path:
        return self.folder / f"v{VERSION}-{mark[0]}-{mark[1]}"

    def marks(self) -> list[Mark]:
        """Newest first."""
        names = (place.name.split("-") for place in self.folder.glob(f"v{VERSION}-*-*"))
        return sorted(((int(id), token) for _, id, token in names), reverse=True)

    def load(self, mark: Mark, layer: str) -> "dict[str, Array] | None":
        """None if it is missing or damaged."""
        from workbench.corpus import arrays

        with suppress(OSError, ValueError, KeyError, EOFError):
            loaded = arrays.load(self._place(mark) / layer)
            return {name: loaded[name] for name in arrays.unpack_strings(loaded["contents"])}
        return None

    def save(self, mark: Mark, layer: str, content: "Arrays") -> None:
        """Under the builder's lock."""
        from workbench.corpus import arrays

        draft, place = self.folder / "draft", self._place(mark) / layer
        try:
            for folder in (draft, place):
                shutil.rmtree(folder, ignore_errors=True)
            arrays.save(draft, {**content, "contents": arrays.pack_strings(content)})
            place.parent.mkdir(exist_ok=True)
            put_in_place(draft, place)
        except OSError as error:
            raise self._unwritable(error) from error

    def discard(self, mark: Mark, prefix: str) -> None:
        """Removes the layers whose names begin so, as far as the system lets it."""
        for place in self._place(mark).glob(f"{prefix}*"):
            shutil.rmtree(place, ignore_errors=True)

    def tidy(self, keep: list[Mark]) -> None:
        """Removes other generations, and the indexes of workspaces that are gone."""
        for place in set(self.folder.glob("v*")) - set(map(self._place, keep)):
            # Windows keeps the files that are still mapped; the next tidying takes them.
            shutil.rmtree(place, ignore_errors=True)
        for note in self.folder.parent.glob("*/workspace"):
            with suppress(OSError):
                if (name := note.read_bytes()) and not Path(os.fsdecode(name)).exists():
                    shutil.rmtree(note.parent, ignore_errors=True)
