"""Wikipedia's SQL dumps, read a block at a time. They are matched as text, and never run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from workbench.errors import WorkbenchError, file_error
from workbench.formats.streams import byte_blocks
from workbench.model import Progress, quietly

EXTENSIONS = (".sql.gz", ".sql")
TABLES = ("page", "langlinks", "categorylinks", "linktarget")
_LONGEST_LINE = 2**24
"""Wikimedia's are about a megabyte."""
_DEFINITION = re.compile(rb"^CREATE TABLE `(\w+)` \((.*?)^\)", re.M | re.S)
_COLUMN = re.compile(rb"^\s*`(\w+)`", re.M)
_WIKI = re.compile(r"(?:^|Database: )([a-z_]+)wiki\b")
_STRING, _NUMBER = rb"'[^'\\]*+(?:\\.[^'\\]*+)*+'", rb"[^,')(]++"
_ESCAPE = re.compile(rb"\\(.)")
_TEXTS = ("_title", "_lang", "cl_to")
_NOT_ROWS = re.compile(rb"(?:INSERT INTO `\w+` VALUES|[\s,;])*+")


class Table(NamedTuple):
    path: Path
    name: str
    columns: list[str]
    wiki: str
    """Its language code, or nothing if neither its heading nor its name tells."""

    def rows(self, wanted: Iterable[str], progress: Progress) -> Iterator[list[tuple[bytes, ...]]]:
        """Blocks of rows, with these columns in this order. Texts are still escaped: see `title`.

        They stay bytes because sort keys are cut off inside characters, so a dump is not valid UTF-8.
        """
        names = list(wanted)
        for name in names:
            if name not in self.columns:
                raise file_error(self.path, f"its table has no column {name}.")
        cells = [
            b"(?:%s|%s)" % (_STRING, _NUMBER) if name not in names
            else b"'(%s)'" % _STRING[1:-1] if name.endswith(_TEXTS)
            else rb"(-?\d{1,18})"
            for name in self.columns
        ]  # fmt: skip
        row, groups = re.compile(rb"\(%s\)" % b",".join(cells)), sorted(names, key=self.columns.index)
        for line, text in self._values(progress):
            # Splitting gives the values and, between the rows, what matched nothing.
            parts = row.split(text)
            if not _NOT_ROWS.fullmatch(b"".join(parts[:: len(names) + 1])):
                bad = next((n for n, own in enumerate(text.split(b"\n")) if not _NOT_ROWS.fullmatch(row.sub(b"", own))))
                raise file_error(self.path, "a row is damaged or cut off. Get a new copy of the file.", line + bad)
            yield list(zip(*(parts[1 + groups.index(name) :: len(names) + 1] for name in names), strict=True))

    def _values(self, progress: Progress) -> Iterator[tuple[int, bytes]]:
        """Whole lines of INSERT statements, which hold many rows or one each, after the number of the first."""
        rest, line, inside = b"", 1, False
        for data in byte_blocks(self.path, progress):
            block, end, rest = (rest + data).rpartition(b"\n") if data else (rest, b"\n", b"")
            if len(rest) > _LONGEST_LINE:
                raise file_error(self.path, f"this line is longer than {_LONGEST_LINE // 2**20} MB.", line)
            block = (block + end).replace(b"\r\n", b"\n")
            while block:
                # A line feed inside a text is escaped, so these marks are found only between statements.
                if inside:
                    statement, end, block = block.partition(b";\n")
                    yield line, statement
                    inside, line = not end, line + statement.count(b"\n") + bool(end)
                else:
                    start = (b"\n" + block).find(b"\nINSERT INTO `%s`" % self.name.encode())
                    skipped, block = (block, b"") if start < 0 else (block[:start], block[start:])
                    inside, line = start >= 0, line + skipped.count(b"\n")
        if inside:
            raise file_error(self.path, "a row is damaged or cut off. Get a new copy of the file.", line - 1)


def title(escaped: bytes) -> str:
    return (_ESCAPE.sub(rb"\1", escaped) if b"\\" in escaped else escaped).decode(errors="replace").replace("_", " ")


def open_dump(paths: Iterable[Path]) -> dict[str, Table]:
    """The tables of one Wikipedia by name, from files or from the folders that hold them."""
    tables: dict[str, Table] = {}
    for path in paths:
        endings = tuple(f"{name}{extension}" for name in TABLES for extension in EXTENSIONS)
        inside = (file for file in sorted(path.glob("*")) if f"-{file.name}".endswith(tuple(f"-{e}" for e in endings)))
        for table in map(_table, inside if path.is_dir() else [path]):
            if (first := tables.setdefault(table.name, table)).path != table.path:
                raise file_error(table.path, f"{first.path.name} is the same table. Give one of each.")
    old_layout = "categorylinks" not in tables or "cl_to" in tables["categorylinks"].columns
    for name in TABLES[: 4 - old_layout]:
        if name not in tables:
            raise WorkbenchError(f"The dump's file {name}.sql.gz is missing. Get it from dumps.wikimedia.org.")
    for table in tables.values():
        if not table.wiki:
            raise file_error(table.path, "it does not say which Wikipedia it is from. Give it back its own name.")
        if table.wiki != tables["page"].wiki:
            raise file_error(table.path, f"it is from another Wikipedia than {tables['page'].path.name}.")
    return tables


def _table(path: Path) -> Table:
    with closing(byte_blocks(path, quietly)) as blocks:
        opening = next(blocks)
    found = _DEFINITION.search(opening)
    if not found or found[1].decode() not in TABLES:
        raise file_error(path, "this is not Wikipedia's page, langlinks, categorylinks or linktarget table.")
    wiki = _WIKI.search(opening[: found.start()].decode(errors="replace")) or _WIKI.match(path.name)
    return Table(
        path, found[1].decode(), [name.decode() for name in _COLUMN.findall(found[2])], wiki[1] if wiki else ""
    )
