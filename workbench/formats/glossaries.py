"""The files from which a glossary is filled, and to which it is exported."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from workbench.errors import WorkbenchError, file_error
from workbench.formats import tables
from workbench.formats.columns import SAMPLE
from workbench.formats.files import replacing
from workbench.formats.glossary_page import write_page
from workbench.formats.glossary_rows import NAMES, NUMBER, Cells, Entry, entries_of, header_of, rows_of
from workbench.formats.glossary_tables import Table, is_free
from workbench.formats.tbx_reading import read_tbx
from workbench.formats.tbx_writing import write_tbx
from workbench.formats.tmx_reading import read_tmx
from workbench.formats.tmx_writing import write_tmx
from workbench.formats.xmlfiles import root_of
from workbench.model import Concept, Layout, Preview, Progress, Report, TermStatus, Unit, quietly
from workbench.text.languages import Pair

TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".xlsx")
READ_EXTENSIONS = (*TABLE_EXTENSIONS, ".tbx", ".tbxm", ".tmx", ".xml")
WRITE_EXTENSIONS = (".tbx", ".tmx", ".xlsx", ".csv", ".tsv", ".txt", ".html")


def read_entries(
    path: Path, pair: Pair, report: Report, layout: Layout | None = None, progress: Progress = quietly
) -> list[Entry]:
    extension = path.suffix.lower()
    if extension not in READ_EXTENSIONS:
        raise file_error(path, f"a glossary is read from {', '.join(READ_EXTENSIONS)}. Save it as one of these.")
    if extension in TABLE_EXTENSIONS:
        table = Table(path, pair, layout or Layout(), report)
        table.settle()
        return entries_of(table.cells(progress), pair)
    if extension == ".tmx" or (extension == ".xml" and root_of(path) == "tmx"):
        return entries_of((_from_unit(unit, pair) for unit in read_tmx(path, pair, report, progress)), pair)
    return [Entry(concept, whole=True) for concept in read_tbx(path, pair, report, progress)]


def preview(path: Path, pair: Pair, layout: Layout) -> Preview:
    """Of a table. What is wrong with it is part of the answer, since another layout may put that right."""
    if path.suffix.lower() not in TABLE_EXTENSIONS:
        raise file_error(path, f"only a table has a preview ({', '.join(TABLE_EXTENSIONS)}).")
    table, problem = None, ""
    try:
        table = Table(path, pair, layout, Report(path.name), SAMPLE)
        table.settle()
    except WorkbenchError as error:
        problem = str(error)
    if not table:
        return Preview(layout, [], [], problem)
    return Preview(table.layout, table.rows[:SAMPLE], table.sheets, problem)


def _from_unit(unit: Unit, pair: Pair) -> Cells:
    cells = {("text", pair[side].tag): text.strip() for side, text in enumerate((unit.source, unit.target))}
    props = [(name.removeprefix("prop:").removeprefix("x-").partition(":"), value) for name, value in unit.details]
    others = {code for (name, _, code), _ in props if name == "text"}
    for (name, _, code), value in props:
        if name.lower() == "status" and not code:
            name, code = "status", pair.target.tag
        elif code not in others and (side := pair.side_of(code)) is not None:
            code = pair[side].tag
        if name in NAMES and (value := value.strip()):
            cells[name, code] = f"{cells[name, code]}; {value}" if name == "note" and (name, code) in cells else value
    return cells


def write_concepts(path: Path, pair: Pair, concepts: Iterable[Concept], statuses: Collection[TermStatus] = ()) -> int:
    """How many concepts were written to TBX or a page, and otherwise how many rows or units."""
    extension = path.suffix.lower()
    if extension not in WRITE_EXTENSIONS:
        raise file_error(
            path, f"a glossary is exported as {', '.join(WRITE_EXTENSIONS)}. End the name with one of these."
        )
    if extension in (".tmx", ".txt") and TermStatus.FORBIDDEN not in statuses:
        # Other tools know nothing of our status, and would offer a forbidden term as a match.
        concepts = (replace(c, terms=tuple(t for t in c.terms if t.status != TermStatus.FORBIDDEN)) for c in concepts)
    concepts = list(_having(concepts, pair.target.tag, statuses) if statuses else concepts)
    if extension == ".tbx":
        return write_tbx(path, concepts)
    if extension == ".html":
        return write_page(path, pair, concepts)
    rows = [row | {NUMBER: str(n)} for n, concept in enumerate(concepts, 1) for row in rows_of(concept, pair)]
    sides = [("text", pair.source.tag), ("text", pair.target.tag)]
    if extension == ".tmx":
        units = (_unit(row.pop(sides[0]), row.pop(sides[1]), row) for row in rows if all(map(row.get, sides)))
        return write_tmx(path, pair, units, segtype="phrase")
    if extension == ".txt":
        return _write_for_omegat(path, pair, [row for row in rows if all(map(row.get, sides))])
    names = _spread_details(rows)
    first = [*sides, ("status", pair.target.tag), ("note", "")]
    codes = ["", pair.source.tag, pair.target.tag]
    others = sorted(
        {role for row in rows for role in row}.difference(first),
        key=lambda role: (role == NUMBER, role[1] not in codes, role[1], names[role[0]]),
    )
    header = list(map(header_of, first + others))
    table = [header, *([row.get(role, "") for role in first + others] for row in rows)]
    if extension == ".xlsx":
        from workbench.formats.workbooks import write_sheet

        write_sheet(path, "Glossary", table)
    else:
        tables.write_table(path, table, "," if extension == ".csv" else "\t")
    return len(rows)


def _write_for_omegat(path: Path, pair: Pair, rows: list[Cells]) -> int:
    """A term, its translation and a comment on each line. OmegaT knows neither a header nor quoting."""
    lines: dict[str, None] = {}  # a pair has several rows if a third language has several terms
    for row in rows:
        status = row["status", pair.target.tag].replace(TermStatus.PREFERRED, "")
        comment = "; ".join(filter(None, [status, row.get(("note", pair.target.tag)), row.get(("note", ""))]))
        cells = row["text", pair.source.tag], row["text", pair.target.tag], comment
        lines["\t".join(" ".join(cell.split()) for cell in cells) + "\n"] = None
    with replacing(path) as file:
        file.write("".join(lines).encode("utf-8-sig"))
    return len(lines)


def _spread_details(rows: list[Cells]) -> dict[str, int]:
    """Gives each detail a column, if it would be read back the same from there. Returns the order of all columns."""
    order = {name: n for n, name in enumerate(NAMES)}
    free = cache(is_free)
    for row in rows:
        for role in [role for role in row if role[0] == "details"]:
            details = json.loads(row[role])
            places = [order.setdefault(name, len(order)) for name, _ in details]
            if places == sorted(set(places)) and all(free(name) and text.strip() for name, text in details):
                del row[role]
                row |= {(name, role[1]): text for name, text in details}
    return order


def _having(concepts: Iterable[Concept], target: str, statuses: Collection[TermStatus]) -> Iterator[Concept]:
    """Only the translations of those statuses; and a forbidden term in any language only if those are asked for."""
    for concept in concepts:
        unasked = (TermStatus.PREFERRED, TermStatus.ADMITTED)
        terms = [t for t in concept.terms if t.status in statuses or (t.language != target and t.status in unasked)]
        if any(term.language == target for term in terms):
            yield replace(concept, terms=tuple(terms))


def _unit(source: str, target: str, cells: Cells) -> Unit:
    names = ("note" if role == ("note", "") else f"prop:x-{':'.join(filter(None, role))}" for role in cells)
    return Unit(source, target, details=tuple(zip(names, cells.values(), strict=True)))
