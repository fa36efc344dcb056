"""Monolingual corpora. They are only read from end to end, so their lines are kept in compressed pages."""

import zlib
from collections.abc import Iterable, Iterator

from workbench.model import Corpus
from workbench.store.database import Database

_PAGE = 2**19


class CorpusStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def revision(self) -> str | None:
        return self.db.revision("corpora")

    def all(self) -> list[Corpus]:
        sql = "select id, name, side, lines, characters from corpora where name is not null order by id"
        return [Corpus(*row) for row in self.db.rows(sql)]

    def add(self, name: str, side: int, lines: Iterable[str]) -> None:
        """Written hidden in short transactions, then shown in place of any corpus of the same name."""
        id, count, characters = self.db.insert("corpora", side=side), 0, 0
        for page in _pages(lines):
            text = "\n".join(page)
            self.db.insert("corpus_pages", corpus_id=id, content=zlib.compress(text.encode(), 1))
            count, characters = count + len(page), characters + len(text) - len(page) + 1
        with self.db.writing():
            self.remove(name)
            self.db.update("corpora", id, name=name, lines=count, characters=characters)

    def lines(self, id: int) -> Iterator[str]:
        for (page,) in self.db.rows("select id from corpus_pages where corpus_id = ? order by id", id):
            if content := self.db.value("select content from corpus_pages where id = ?", page):
                yield from zlib.decompress(content).decode().split("\n")

    def remove(self, name: str) -> bool:
        """Hides it at once; `sweep` deletes it."""
        with self.db.writing():
            self.db.touch("corpora")
            return bool(self.db.rows("update corpora set name = null where name = ? returning id", name))

    def sweep(self) -> None:
        """Deletes hidden corpora in short transactions. The caller makes sure that none is being imported."""
        hidden = "select id from corpus_pages where corpus_id in (select id from corpora where name is null)"
        for (page,) in self.db.rows(hidden):
            self.db.rows("delete from corpus_pages where id = ?", page)
        self.db.rows("delete from corpora where name is null")


def _pages(lines: Iterable[str]) -> Iterator[list[str]]:
    page, size = [], 0
    for line in lines:
        page.append(line)
        if (size := size + len(line)) > _PAGE:
            yield page
            page, size = [], 0
    if page:
        yield page
