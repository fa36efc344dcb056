"""Opening the workspace file, transactions, and SQLite's failures in the user's words."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from workbench.errors import Damaged, WorkbenchError, file_error
from workbench.store import schema

Value = TypeVar("Value")

_CAUSES = {
    sqlite3.SQLITE_NOTADB: "this is not a Lacuna Workbench workspace.",
    sqlite3.SQLITE_CORRUPT: "the workspace is damaged or cut short. It has been left untouched.",
    sqlite3.SQLITE_FULL: "the disk is full, so nothing more can be saved. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "the workspace or its folder is read-only, so nothing can be saved.",
    sqlite3.SQLITE_BUSY: "another program is writing to the workspace and has not let go of it.",
    sqlite3.SQLITE_CANTOPEN: "the workspace cannot be opened. Check that its folder exists and can be written to.",
    sqlite3.SQLITE_IOERR: "the disk could not be read or written. It may be full or disconnected.",
}


class Database:
    """One connection for each thread that uses it."""

    def __init__(self, path: Path, languages: tuple[str, str] | None = None) -> None:
        """Given the languages, it makes a new workspace in an empty file."""
        self.path = path
        self._local = threading.local()
        self._opened: list[sqlite3.Connection] = []
        try:
            self._check_format(languages)
        except WorkbenchError:
            self._disconnect()
            raise

    def _check_format(self, languages: tuple[str, str] | None) -> None:
        version = self.value("pragma user_version")
        if not languages and self.value("pragma application_id") != schema.APPLICATION_ID:
            raise Damaged(str(file_error(self.path, _CAUSES[sqlite3.SQLITE_NOTADB])))
        if version > schema.FORMAT:
            raise file_error(
                self.path,
                f"it was saved by a newer Lacuna Workbench (format {version}; this one reads up to {schema.FORMAT}). "
                "Update the program to open it.",
            )
        self.rows("pragma journal_mode = wal")
        if version < schema.FORMAT:
            # Rebuilding a table with foreign keys on would delete the rows that refer to it.
            self.rows("pragma foreign_keys = off")
            with self.writing():
                schema.migrate(self._db)
                for key, code in zip(("source", "target"), languages or (), strict=False):
                    self.set(key, code)
            self.rows("pragma foreign_keys = on")

    @property
    def _db(self) -> sqlite3.Connection:
        db: sqlite3.Connection | None = getattr(self._local, "db", None)
        if db is None:
            db = self._local.db = sqlite3.connect(self.path, timeout=15, isolation_level=None, check_same_thread=False)
            self._opened.append(db)
            db.execute("pragma foreign_keys = on")
            db.execute("pragma synchronous = normal")
        return db

    def _explained(self, error: sqlite3.Error) -> Exception:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        kind = Damaged if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT) else WorkbenchError
        return kind(str(file_error(self.path, _CAUSES[code]))) if code in _CAUSES else error

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        sql = f"insert into {table} ({', '.join(columns)}) values ({marks}) returning rowid"
        return int(self.value(sql, *columns.values()))

    def update(self, table: str, id: int, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.rows(f"update {table} set {changes} where id = ?", *columns.values(), id)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.writing():
            self._db.executemany(sql, rows)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        connection = self._db
        if connection.in_transaction:
            yield
            return
        try:
            connection.execute(begin)
            yield
            connection.commit()
        except sqlite3.Error as error:
            raise self._explained(error) from error
        finally:
            connection.rollback()

    def writing(self) -> AbstractContextManager[None]:
        """All or nothing. It takes the write lock at once: a deferred one fails when two programs meet."""
        return self._transaction("begin immediate")

    def reading(self) -> AbstractContextManager[None]:
        """Every query inside sees the same state of the file."""
        return self._transaction("begin")

    def languages(self) -> tuple[str, str]:
        return self.setting("source") or "", self.setting("target") or ""

    def setting(self, key: str) -> str | None:
        value: str | None = self.value("select value from settings where key = ?", key)
        return value

    def set(self, key: str, value: str) -> None:
        self.rows("insert or replace into settings values (?, ?)", key, value)

    def touch(self, topic: str) -> None:
        """Tells every process that what it remembers of the topic is out of date."""
        self.rows("insert or replace into settings values (?, hex(randomblob(8)))", f"revision of {topic}")

    def revision(self, topic: str) -> str | None:
        return self.setting(f"revision of {topic}")

    def outside_changes(self) -> int:
        return int(self.value("pragma data_version"))

    def close(self) -> None:
        """Leaves everything in the one file, even if another program still has it open."""
        if self._opened:
            with suppress(WorkbenchError):
                self.rows("pragma busy_timeout = 200")
                self.rows("pragma wal_checkpoint(truncate)")
        self._disconnect()

    def _disconnect(self) -> None:
        while self._opened:
            self._opened.pop().close()
        self._local = threading.local()


class Remembered(Generic[Value]):
    """A value worked out from the store, and worked out again when a revision says that it must be."""

    def __init__(self, revision: Callable[[], object], compute: Callable[[], Value]) -> None:
        self._revision, self._compute = revision, compute
        self._known: tuple[object, Value] | None = None

    def __call__(self) -> Value:
        revision, known = self._revision(), self._known
        if known is None or known[0] != revision:
            known = self._known = revision, self._compute()
        return known[1]
