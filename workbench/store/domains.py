"""Domain corpora: named lists of the memories' units, by id, so that no unit is held or counted twice."""

from workbench.store.database import Database, Remembered
from workbench.store.wholes import WholeStore


class DomainStore(WholeStore):
    """The kind of each is "on" or "off"."""

    def __init__(self, db: Database) -> None:
        super().__init__(db, "domains")
        self.preferred = Remembered(self.revision, self._preferred)
        """The ids of the units in those that are on, ascending. It is the same list until one of them changes."""

    def _preferred(self) -> list[int]:
        return sorted({id for kind, ids in self.contents() if kind == "on" for id in ids}) if self.revision() else []

    def switch(self, name: str, on: bool) -> bool:
        """Says whether there is one of that name."""
        with self.db.writing():
            self.db.touch("domains")
            sql = "update domains set kind = ? where name = ? returning name"
            return bool(self.db.rows(sql, "on" if on else "off", name))
