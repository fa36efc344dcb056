"""Rolling copies of a workspace, in the user's data folder."""

import hashlib
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from workbench.errors import file_error
from workbench.folders import data_folder, numbered, put_in_place

_STAMP = "%Y-%m-%d %H.%M.%S"
INTERVAL = timedelta(minutes=30)
RECENT, DAYS = 3, 5


class Backup(NamedTuple):
    time: datetime
    path: Path


class Backups:
    """They need only the workspace's path, so they can be reached when the workspace cannot."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace = workspace.resolve()
        digest = hashlib.sha256(os.fsencode(workspace)).hexdigest()[:8]
        self.folder = data_folder() / "backups" / f"{workspace.stem[:40]} {digest}"

    def all(self) -> list[Backup]:
        """Latest first."""
        files = self.folder.glob("????-??-?? ??.??.??.workbench")
        return sorted((Backup(datetime.strptime(file.stem, _STAMP), file) for file in files), reverse=True)

    def due(self) -> bool:
        files = (self._workspace, Path(f"{self._workspace}-wal"))
        changed = max((file.stat().st_mtime for file in files if file.exists() and file.stat().st_size), default=0)
        return all(b.time.timestamp() < changed and b.time + INTERVAL < datetime.now() for b in self.all()[:1])

    def make(self) -> Backup:
        """Keeps the latest three, and the last of each of the latest five days of work."""
        now = datetime.now().replace(microsecond=0)
        backup, draft = Backup(now, self.folder / f"{now:{_STAMP}}.workbench"), self.folder / f"{os.getpid()}.part"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            # Connecting would make a missing file. A URI could forbid that, but SQLite refuses a network drive's.
            self._workspace.stat()
            source = sqlite3.connect(self._workspace, timeout=15)
            with closing(source), closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                # A damaged workspace must not push the sound copies out.
                if copy.execute("pragma quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("the workspace is damaged")
            put_in_place(draft, backup.path)
            backups = self.all()
            daily = list({each.time.date(): each for each in reversed(backups)}.values())[-DAYS:]
            for old in set(backups[RECENT:]) - set(daily):
                with suppress(PermissionError):  # open on Windows; the next backup takes it
                    old.path.unlink()
            for stray in self.folder.glob("*.part*"):
                if stray.stat().st_mtime < (now - INTERVAL).timestamp():
                    stray.unlink()
        except (OSError, sqlite3.Error) as error:
            draft.unlink(missing_ok=True)
            raise file_error(self._workspace, f"no backup could be made: {error}.") from error
        return backup

    def restore(self, backup: Backup) -> Path:
        """As a new file beside the workspace, which is never overwritten."""
        stem = f"{self._workspace.stem}, restored from {backup.time:{_STAMP}}"
        names = numbered(stem, self._workspace.suffix)
        path = next(place for name in names if not (place := self._workspace.with_name(name)).exists())
        try:
            return Path(shutil.copyfile(backup.path, path))
        except OSError as error:
            path.unlink(missing_ok=True)
            raise file_error(path, f"it cannot be written: {error.strerror}.") from error
