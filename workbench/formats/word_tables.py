"""Bilingual tables in Word files: read as a memory, or as a review copy that has come back."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.content import Code, Content
from workbench.errors import file_error
from workbench.formats.columns import Columns
from workbench.formats.corpus_tables import columns_of_each, units_in
from workbench.formats.docx.markup import attribute, child, name_of, paragraphs_in
from workbench.formats.docx.package import Package
from workbench.formats.docx.stories import Story, stories
from workbench.formats.files import read_bytes
from workbench.formats.xmlfiles import Element
from workbench.model import Entry, Progress, Report, Status, Unit
from workbench.text.folding import clean
from workbench.text.languages import Pair

_MOST_COLUMNS = 63
"""Word's own limit."""
_EMPHASIS = ("bold", "italic", "underline")


class _Row(NamedTuple):
    cells: list[str]
    comments: list[str]
    """Those in Word's margin."""
    contents: list[Content]
    """The cells again, with their emphasis."""


def _owner(element: Element, name: str) -> Element | None:
    return next((above for above in element.iterancestors() if name_of(above) == name), None)


def _content(story: Story, paragraph: Element, emphasis: bool) -> Content:
    layout = story.layout(paragraph)
    if not emphasis:
        return Content(clean(layout.text).strip())
    content, plain = Content(), story.formats.of(None, layout.style, False)
    for piece in layout.texts:
        text, looks = clean(piece.text), piece.first.format.looks(plain)
        content += Content(text, tuple(Code(0, 0, len(text), look) for look in _EMPHASIS if text and look in looks))
    return content.trimmed()[1]


def _tables(name: str, data: bytes, emphasis: bool = False) -> list[list[_Row]]:
    """Tracked changes are read as accepted. A merged cell's text is in the first of the columns that it spans."""
    package = Package(name, data)
    story, margin = next(stories(package)), package.companion("comments")
    said = {
        attribute(comment, "id"): "\n".join("".join(p.itertext("{*}t")) for p in paragraphs_in(comment)).strip()
        for comment in (() if margin is None else margin.iterchildren("{*}comment"))
    }
    texts: dict[Element | None, Content] = {}
    for paragraph in story.paragraphs.values():
        place = story.place(paragraph)
        if place.role == "cell" and not place.deleted and (text := _content(story, paragraph, emphasis)).text:
            owner = _owner(paragraph, "tc")
            texts[owner] = texts[owner] + Content("\n") + text if owner in texts else text
    tables: dict[Element | None, list[_Row]] = {}
    for row in (row for row in story.root.iter("{*}tr") if name_of(row) == "tr"):
        contents = [Content()] * _count(child(row, "trPr", "gridBefore"), 0)
        for cell in (cell for cell in row.iter("{*}tc") if _owner(cell, "tr") is row):
            contents += [texts.get(cell, Content())] + [Content()] * (_count(child(cell, "tcPr", "gridSpan"), 1) - 1)
        comments = [said.get(attribute(mark, "id"), "") for mark in row.iter("{*}commentReference")] if said else []
        if any(cells := [content.text for content in contents]):
            tables.setdefault(_owner(row, "tbl"), []).append(_Row(cells, list(filter(None, comments)), contents))
    return list(tables.values())


def _count(element: Element | None, default: int) -> int:
    return min(int(value), _MOST_COLUMNS) if re.fullmatch("[0-9]{1,4}", value := attribute(element)) else default


def _bilingual(
    name: str, data: bytes, pair: Pair, report: Report, emphasis: bool = False
) -> list[tuple[Columns, list[_Row]]]:
    """Each table that has the two languages, with its rows below the header."""
    if not (tables := _tables(name, data, emphasis)):
        raise file_error(name, "it has no table. To make a memory of running text, align it.")
    found = columns_of_each(name, [list(enumerate((row.cells for row in rows), 1)) for rows in tables], pair, report)
    return [(columns, tables[n][columns.first_line - 1 :]) for n, columns in found.items()]


def read_units(path: Path, pair: Pair, report: Report, progress: Progress) -> Iterator[Unit]:
    tables = _bilingual(path.name, read_bytes(path), pair, report)
    for n, (columns, rows) in enumerate(tables):
        progress(f"Reading {path.name}", n / len(tables))
        for unit in units_in(enumerate(row.cells for row in rows), columns, pair, report):
            sources, targets = unit.source.split("\n"), unit.target.split("\n")
            # Cells with as many paragraphs on each side pair them off.
            pairs = zip(sources, targets, strict=True) if len(sources) == len(targets) else [(unit.source, unit.target)]
            for source, target in pairs:
                if any(map(str.isalpha, source)) and any(map(str.isalpha, target)):
                    yield unit._replace(source=source.strip(), target=target.strip())
                elif source or target:
                    report.reasons["no words on one side"] += 1


def first_column(name: str, data: bytes) -> list[str]:
    return [row.cells[0] for rows in _tables(name, data) if rows[0].cells[0] == "No." for row in rows[1:]]


def read_review(name: str, data: bytes, pair: Pair) -> list[Entry]:
    entries = []
    for columns, rows in _bilingual(name, data, pair, Report(name), emphasis=True):
        for cells, comments, contents in rows:
            at = dict(enumerate(contents)).get
            source, target = at(columns.source, Content()), at(columns.target, Content())
            notes = tuple(filter(None, [columns.note(cells), *comments]))
            entries += [Entry("", cells[0], source, target, Status.DRAFT, notes=notes)] if source.text else []
    return entries
