"""Monolingual corpora. They are only read from end to end, so their lines are kept in compressed pages."""

import zlib
from collections.abc import Iterable, Iterator

from workbench.model import Corpus
from workbench.store.database import Database
from workbench.store.staged import StagedStore

_PAGE = 2**19


class CorpusStore(StagedStore):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "corpora", "corpus_pages", "corpus_id", step=1)

    def all(self) -> list[Corpus]:
        sql = "select id, name, side, lines, characters from corpora where name is not null order by id"
        return [Corpus(*row) for row in self.db.rows(sql)]

    def add(self, name: str, side: int, lines: Iterable[str]) -> None:
        with self._staging(side=side) as id:
            count = characters = 0
            for page in _pages(lines):
                self.db.insert("corpus_pages", corpus_id=id, content=zlib.compress("\n".join(page).encode(), 1))
                count, characters = count + len(page), characters + sum(map(len, page))
            self._publish(id, name, lines=count, characters=characters)

    def lines(self, id: int) -> Iterator[str]:
        for (page,) in self.db.rows("select id from corpus_pages where corpus_id = ? order by id", id):
            if content := self.db.value("select content from corpus_pages where id = ?", page):
                yield from zlib.decompress(content).decode().split("\n")


def _pages(lines: Iterable[str]) -> Iterator[list[str]]:
    page, size = [], 0
    for line in lines:
        page.append(line)
        if (size := size + len(line)) > _PAGE:
            yield page
            page, size = [], 0
    if page:
        yield page
