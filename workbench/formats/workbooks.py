"""The sheets of an Excel workbook as rows of text, in and out."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation

from workbench.errors import WorkbenchError, file_error
from workbench.formats.files import MAX_FILE_BYTES, read_bytes, replacing
from workbench.formats.ooxml.cells import MAX_CELL, escaped
from workbench.formats.tables import Row
from workbench.model import Progress
from workbench.text.folding import clean

MAX_ROWS, MAX_COLUMNS = 1_048_576, 1000


@contextmanager
def _visible_sheets(path: Path) -> Iterator[dict[str, Any]]:
    """By name. They are parsed as they are read, so damage may come to light inside the block."""
    data = io.BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in ZipFile(data).infolist()) > MAX_FILE_BYTES:
            cause = f"it unpacks to more than {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files."
            raise file_error(path, cause)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(data, read_only=True, data_only=True, keep_links=False)
            yield {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except WorkbenchError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes its parsers raise
        cause = "it is not an Excel workbook, or it is damaged or has a password. Save it again as .xlsx."
        raise file_error(path, cause) from error


def read_sheet(path: Path, wanted: str = "", limit: int | None = None) -> tuple[list[str], str, list[Row]]:
    """The visible sheets, the one that was read (unless named, the first with two columns), and its rows."""
    with _visible_sheets(path) as sheets:
        if wanted and wanted not in sheets:
            raise file_error(path, f"it has no sheet “{wanted}”. It has {', '.join(sheets)}.")
        for name in [wanted] if wanted else sheets:
            if _has_two_columns(rows := _rows(sheets[name], limit)):
                break
        return list(sheets), name, rows


def read_sheets(path: Path, progress: Progress) -> list[list[Row]]:
    """The rows of each visible sheet that has any, from the first with two columns."""
    found: list[list[Row]] = []
    with _visible_sheets(path) as sheets:
        for n, sheet in enumerate(sheets.values()):
            progress(f"Reading {path.name}", n / len(sheets))
            if (rows := _rows(sheet)) and (found or _has_two_columns(rows)):
                found.append(rows)
    return found


def _rows(sheet: Any, limit: int | None = None) -> list[Row]:
    sheet.reset_dimensions()  # many tools state them wrongly
    values = enumerate(islice(sheet.iter_rows(values_only=True), limit or MAX_ROWS), 1)
    return [(line, cells) for line, row in values if (cells := _texts(row))]


def _has_two_columns(rows: list[Row]) -> bool:
    return any(sum(map(bool, cells)) > 1 for _, cells in rows)


def _texts(row: Sequence[object]) -> list[str]:
    cells = [_text(value) for value in row[:MAX_COLUMNS]]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else unescape(value) if isinstance(value, str) else str(value)


def write_sheet(
    path: Path, title: str, rows: Sequence[Sequence[str]], choices: Mapping[str, Sequence[str]] | None = None
) -> None:
    """The first row is the header. Every cell is text, so none is run as a formula or turned into a date.

    `choices` gives lettered columns a list to pick from.
    """
    if len(rows) > MAX_ROWS or any(len(text) > MAX_CELL for row in rows for text in row):
        raise file_error(path, f"Excel holds {MAX_ROWS:,} rows, and {MAX_CELL:,} characters a cell. Export as TBX.")
    with replacing(path) as file:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for n, column in enumerate(zip(*rows[:200], strict=True), 1):
            longest = max(len(text.encode()) for text in column)
            sheet.column_dimensions[get_column_letter(n)].width = min(longest, 50) + 3
        for letter, words in (choices or {}).items():
            # It offers and does not insist, since typing a digit is quicker.
            offer = DataValidation("list", f'"{",".join(words)}"', sqref=f"{letter}2:{letter}{len(rows)}")
            sheet.data_validations.append(offer)
        for n, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, escaped(clean(t))) if t else None for t in row]
            for cell in filter(None, cells):
                cell.data_type, cell.number_format = "s", "@"
                if not n:
                    cell.font = Font(bold=True)
            sheet.append(cells)
        book.save(file)
