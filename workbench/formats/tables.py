"""The rows of delimited text, as spreadsheets and scripts save it and as Excel opens it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

from workbench.errors import WorkbenchError, file_error
from workbench.formats.files import replacing
from workbench.formats.headings import heading
from workbench.text.folding import clean

Row = tuple[int, list[str]]
"""The line on which it starts, and its cells."""

_SEP = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n]|\Z)', re.IGNORECASE)
_FORMULA = re.compile(r"'*\s*[-=+@－＝＋＠]")
_ALL_QUOTED = re.compile(r'(?:"(?:[^"]|"")*+"(?:\t|\n|\Z)|[\t\n])++')
_LONGEST_CELL = 2**23


def delimiter_of(text: str, tabbed: bool, tabs_only: bool = False) -> tuple[str, str]:
    """The delimiter, and the text with Excel's `sep=` line left blank."""
    if named := _SEP.match(text):
        return named[1], text[named.end() :]
    sample = [line for line in text[:50_000].splitlines()[:200] if line.strip() and not line.startswith("# ")]
    if tabs_only or (tabbed and any("\t" in line for line in sample)):
        return "\t", text

    def fit(delimiter: str) -> tuple[bool, int, int, int]:
        rows = [row for row in csv.reader(sample, delimiter=delimiter) if len(row) > 1]
        headed = any(sum(bool(heading(cell).role) for cell in row) > 1 for row in rows[:3])
        # A comma or semicolon of running text has a space after it, and seldom comes before the real delimiter.
        return headed, len(rows), -sum(row[1].startswith(" ") for row in rows), -sum(len(row[0]) for row in rows)

    best = max(",;\t", key=fit)
    return best if fit(best)[1] else max("\t|，", key=fit), text


def _is_all_quoted(text: str) -> bool:
    """Whether tab-separated lines have quotes around every cell, as R and databases write them."""
    return text.count("\n") > 1 and bool(_ALL_QUOTED.fullmatch(text))


def quoted_rows(name: str, blocks: Iterable[str], delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = (line for block in blocks for line in io.StringIO(block, newline=""))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        cause = (
            'a cell starts with " but does not end with one. Put the cell in quotes, and double the quotes inside it.'
        )
        raise file_error(name, cause, line) from None


def streamed_rows(name: str, blocks: Iterator[str], tabbed: bool, tabs_only: bool = False) -> tuple[str, Iterator[Row]]:
    """The delimiter and the rows of a file of any size. Between tabs, quotes are text unless every cell has them."""
    delimiter, opening = delimiter_of(next(blocks, ""), tabbed, tabs_only)
    blocks = chain([opening], blocks)
    if not tabbed or delimiter != "\t" or _is_all_quoted(opening):
        return delimiter, quoted_rows(name, blocks, delimiter)
    lines = chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)
    return delimiter, enumerate(map(str.split, lines, repeat("\t")), 1)


def text_rows(name: str, text: str, tabbed: bool) -> tuple[str, list[Row]]:
    """The delimiter and the rows of a file that has been read whole."""
    delimiter, text = delimiter_of(text, tabbed)
    return delimiter, _tabbed_rows(text) if delimiter == "\t" else list(quoted_rows(name, [text], delimiter))


def _plain_rows(text: str) -> list[Row]:
    return [(n, line.rstrip("\n").split("\t")) for n, line in enumerate(io.StringIO(text, newline=None), 1)]


def _tabbed_rows(text: str) -> list[Row]:
    """Quotes are taken for Excel's only if the whole file bears that out; otherwise they are text."""
    try:
        rows = list(quoted_rows("", [text], "\t"))
    except WorkbenchError:
        return _plain_rows(text)
    # A stray quote that meets another swallows the rows between. Excel ends rows in CRLF, lines in a cell in LF.
    row_end = "\r\n" if "\r\n" in text else "\n" if "\n" in text else "\r"
    swallowed = any("\t" in cell and row_end in cell for _, cells in rows for cell in cells)
    return _plain_rows(text) if swallowed else rows


def cell_text(cell: str) -> str:
    """Without the white space around it, or the apostrophe that keeps Excel from running it."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_table(path: Path, rows: Iterable[Iterable[str]], delimiter: str) -> None:
    """With the byte order mark without which Excel takes UTF-8 for the local code page."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_harmless, row) for row in rows)
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))


def _harmless(cell: str) -> str:
    cell = re.sub(r"\r\n?", "\n", clean(cell)).strip()
    return "'" + cell if _FORMULA.match(cell) else cell
