"""Reads a parallel corpus from tab-separated or comma-separated text of any size, or from a workbook."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from workbench.errors import WorkbenchError, file_error
from workbench.formats.columns import SAMPLE, Columns, find_columns
from workbench.formats.entries import ACCENT_BYTE, composed, note_cleaned, skip
from workbench.formats.streams import needs_cleaning, text_blocks
from workbench.formats.tables import Row, streamed_rows
from workbench.model import MAX_UNIT, Progress, Report, Unit
from workbench.text.folding import clean
from workbench.text.languages import Pair


def read_corpus(path: Path, pair: Pair, report: Report, progress: Progress, tabbed: bool) -> Iterator[Unit]:
    delimiter, rows = streamed_rows(path.name, _clean_blocks(path, report, progress), tabbed, tabs_only=tabbed)
    sample = list(islice((row for row in rows if "".join(row[1]).strip()), SAMPLE))
    if columns := find_columns(path.name, sample, pair, report):
        entries = chain((row for row in sample if row[0] >= columns.first_line), rows)
        yield from units_in(entries, columns, pair, report, ragged=delimiter == "\t")


def read_workbook(path: Path, pair: Pair, report: Report, progress: Progress) -> Iterator[Unit]:
    """Every visible sheet that has the two languages."""
    from workbench.formats.workbooks import read_sheets

    sheets = [[(line, list(map(clean, cells))) for line, cells in rows] for rows in read_sheets(path, progress)]
    for n, columns in columns_of_each(path.name, sheets, pair, report).items():
        yield from units_in((row for row in sheets[n] if row[0] >= columns.first_line), columns, pair, report)


def columns_of_each(name: str, tables: list[list[Row]], pair: Pair, report: Report) -> dict[int, Columns]:
    """By its place among a file's tables, for each that has the two languages."""
    found, refused = {}, 0
    for n, rows in enumerate(tables):
        try:
            if columns := find_columns(name, rows[:SAMPLE], pair, report):
                found[n] = columns
        except WorkbenchError:
            refused += 1
    if not found:
        cause = f"it has no table with the two languages. Head two columns {pair.source.tag} and {pair.target.tag}."
        raise file_error(name, cause)
    if refused:
        report.notices.append(f"Tables without the two languages, which were not read: {refused:,}.")
    report.notices[:] = dict.fromkeys(report.notices)
    return found


def _clean_blocks(path: Path, report: Report, progress: Progress) -> Iterator[str]:
    cleaned = 0
    for block in text_blocks(path, "\n", progress):
        if needs_cleaning(block, utf8 := block.encode()):
            cleaned += sum(clean(line) != line for line in block.split("\n"))
            block = clean(block)
        if ACCENT_BYTE in utf8:
            block = composed(block)
        # Files that were joined keep their byte order marks.
        yield block.replace("\ufeff", "")
    note_cleaned(report, cleaned)


def units_in(rows: Iterable[Row], columns: Columns, pair: Pair, report: Report, ragged: bool = True) -> Iterator[Unit]:
    first, second, new = columns.source, columns.target, tuple.__new__
    needed = max(first, second) + 1
    header = columns.header[first] if columns.header else None
    for _, cells in rows:
        details: tuple[tuple[str, str], ...] = ()
        if len(cells) != needed:
            if not ragged and "".join(cells[columns.width :]).strip():
                report.reasons["more cells than the other rows: a delimiter in the text needs quotes"] += 1
                continue
            cells += [""] * (needed - len(cells))
        if len(cells) > 2 and (note := columns.note(cells)):
            details = (("note", note),)
        source, target = cells[first].strip(), cells[second].strip()
        if source and target and len(source) <= MAX_UNIT and len(target) <= MAX_UNIT:
            if source != header or target != columns.header[second]:
                yield new(Unit, (source, target, (), (), None, details))
        elif "".join(cells).strip():
            skip(report, pair, source, target)
