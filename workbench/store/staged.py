"""Named things too large for one transaction, which nevertheless appear whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.store.database import Database


class StagedStore:
    """One without a name is hidden. The caller holds a lock, so that only one is being added or removed at a time."""

    def __init__(self, db: Database, table: str, parts: str, owner: str, step: int) -> None:
        """Each row of `parts` belongs to the row of `table` in its column `owner`. `step` are deleted at a time."""
        self.db, self._table, self._parts, self._owner, self._step = db, table, parts, owner, step

    def revision(self) -> str | None:
        return self.db.revision(self._table)

    def remove(self, name: str) -> bool:
        """Says whether there was one of that name."""
        found = self._hide(name)
        self._sweep()
        return found

    @contextmanager
    def _staging(self, **columns: object) -> Iterator[int]:
        """The id of a hidden row, which is deleted with its parts unless it is published."""
        try:
            yield self.db.insert(self._table, **columns)
        finally:
            self._sweep()

    def _publish(self, id: int, name: str, **columns: object) -> None:
        """In place of any other of that name."""
        with self.db.writing():
            self._hide(name)
            self.db.update(self._table, id, name=name, **columns)

    def _hide(self, name: str) -> bool:
        with self.db.writing():
            self.db.touch(self._table)
            return bool(self.db.rows(f"update {self._table} set name = null where name = ? returning id", name))

    def _sweep(self) -> None:
        """In short transactions, so that the translator's edits are saved meanwhile."""
        own = f"from {self._parts} where {self._owner} = ?"
        for (id,) in self.db.rows(f"select id from {self._table} where name is null"):
            [(first, last)] = self.db.rows(f"select min(id), max(id) {own}", id)
            for start in range(first or 0, (last or -1) + 1, self._step):
                self.db.rows(f"delete {own} and id between ? and ?", id, start, start + self._step - 1)
            self.db.rows(f"delete from {self._table} where id = ?", id)
