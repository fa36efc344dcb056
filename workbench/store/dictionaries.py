"""The dictionaries that the user has imported, and those that the program has learnt."""

from collections.abc import Iterable, Sequence
from itertools import islice

from workbench.store.database import Database
from workbench.store.staged import StagedStore

_PAGE = 10_000
_INSERT = (
    "insert into dictionary_entries (dictionary_id, key0, key1, text0, text1, register0, register1) "
    "values (?, ?, ?, ?, ?, ?, ?)"
)


class DictionaryStore(StagedStore):
    """An entry is a key, a text and a register for each side, in the workspace's own direction."""

    def __init__(self, db: Database) -> None:
        super().__init__(db, "dictionaries", "dictionary_entries", "dictionary_id", step=_PAGE)

    def all(self) -> list[tuple[str, int, str]]:
        return self.db.rows("select name, size, kind from dictionaries where name is not null order by id")

    def add(self, name: str, kind: str, entries: Iterable[Sequence[str]]) -> None:
        with self._staging(size=0, kind=kind) as id:
            size, rest = 0, iter(entries)
            while page := [(id, *entry) for entry in islice(rest, _PAGE)]:
                self.db.run_many(_INSERT, page)
                size += len(page)
            self._publish(id, name, size=size)

    def find(self, side: int, key: str, unsure: bool = False) -> list[tuple[str, str, str, str]]:
        """Headword, translation, its register and the dictionary's kind. The latest dictionary comes first.

        Lexicons are the unsure ones, and are searched apart from the rest.
        """
        return self.db.rows(
            f"select text{side}, text{1 - side}, register{1 - side}, kind from dictionary_entries e "
            f"cross join dictionaries d on d.id = dictionary_id where key{side} = ? and name is not null "
            "and (kind = 'lexicon') = ? order by d.id desc, e.id limit 200",
            key,
            unsure,
        )

    def headwords(self, side: int) -> list[str]:
        rows = self.db.rows(
            f"select distinct text{side} from dictionary_entries "
            "where dictionary_id in (select id from dictionaries where name is not null and kind != 'lexicon')"
        )
        return [row[0] for row in rows]
