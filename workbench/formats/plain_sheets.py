"""Rows of text, from and to whichever kind of spreadsheet the file's name asks for."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from workbench.errors import file_error
from workbench.formats.glossaries import TABLE_EXTENSIONS
from workbench.formats.glossary_tables import Table
from workbench.formats.tables import Row, cell_text, write_table
from workbench.model import Layout, Report
from workbench.text.languages import Pair

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def read_rows(path: Path, pair: Pair) -> list[Row]:
    """Those that hold anything."""
    if path.suffix.lower() not in TABLE_EXTENSIONS:
        raise file_error(path, "save it as .xlsx or .csv, and try again.")
    table = Table(path, pair, Layout(), Report(path.name))
    return [(line, list(map(str.strip if table.sheets else cell_text, cells))) for line, cells in table.rows]


def write_rows(path: Path, rows: Sequence[Sequence[str]], choices: Mapping[str, Sequence[str]] | None = None) -> None:
    """The first is the header. In a workbook, `choices` gives lettered columns a list to pick from."""
    extension = path.suffix.lower()
    if extension in _DELIMITERS:
        write_table(path, rows, _DELIMITERS[extension])
    elif extension == ".xlsx":
        from workbench.formats.workbooks import write_sheet

        write_sheet(path, "Sheet1", rows, choices)
    else:
        raise file_error(path, "this is written as a spreadsheet. End the name with .xlsx, .csv or .tsv.")
