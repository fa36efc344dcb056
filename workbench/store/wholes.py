"""Named things that are only ever read whole, such as thesauri, so that each is one compressed value."""

import json
import zlib
from typing import Any

from workbench.store.database import Database


class WholeStore:
    def __init__(self, db: Database, table: str) -> None:
        self.db, self._table = db, table

    def revision(self) -> str | None:
        return self.db.revision(self._table)

    def all(self) -> list[tuple[str, str, int]]:
        """The name, kind and size of each."""
        return self.db.rows(f"select name, kind, size from {self._table} order by name")

    def content(self, name: str) -> Any:
        """None if there is none of that name."""
        packed = self.db.value(f"select content from {self._table} where name = ?", name)
        return packed and json.loads(zlib.decompress(packed))

    def contents(self) -> list[tuple[str, Any]]:
        """The kind and content of each."""
        with self.db.reading():
            return [(kind, self.content(name)) for name, kind, _ in self.all()]

    def save(self, name: str, kind: str, size: int, content: object) -> None:
        """In place of any other of that name."""
        packed = zlib.compress(json.dumps(content, ensure_ascii=False).encode())
        with self.db.writing():
            self.db.touch(self._table)
            self.db.rows(f"insert or replace into {self._table} values (?, ?, ?, ?)", name, kind, size, packed)

    def remove(self, name: str) -> bool:
        with self.db.writing():
            self.db.touch(self._table)
            return bool(self.db.rows(f"delete from {self._table} where name = ? returning name", name))
