"""Excel workbooks.

A cell's key is `PART#N`: the Nth `c` of that sheet, from 0. A code's data is `N`: the Nth child element of the cell's
string, from 0. Workspaces keep both. Text boxes and charts have the keys of `drawing`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from workbench.content import Content
from workbench.formats.fonts import EAST_ASIAN
from workbench.formats.office import Kind, Package
from workbench.formats.ooxml.cells import MAX_CELL, Cells, escaped, unescaped
from workbench.formats.ooxml.drawing import Drawing, Drawings
from workbench.formats.placing import RUBY, require_places, told
from workbench.formats.xmlfiles import Element, local_name
from workbench.model import Paragraph, Reading
from workbench.text import languages
from workbench.text.folding import clean

_KIND = Kind("Excel", ".xlsx", "xl/workbook.xml", "workbook")
_SHEETS = "{*}sheets/{*}sheet"
_ON = ("1", "true")
_FORMULAS = ("{*}f", "{*}formula", "{*}formula1", "{*}definedName", "{*}calculatedColumnFormula")
_WORD = re.compile(r"[^\W\d_]")
_SENTENCES = {
    "ruby": RUBY,
    "hidden": "Cells in hidden sheets, rows and columns are not offered ({}).",
    "formulas": "Words inside formulas are not offered ({}). "
    "A formula that looks for a word will miss its translation: check the results in the export.",
}


def read(name: str, data: bytes) -> Reading:
    package = Package(name, data, _KIND)
    package.verify()
    cells, paragraphs, counts = Cells(package), [], Counter[str]()
    sheets = package.listed(_SHEETS)
    formulas = [each.text or "" for part in (package.main, *sheets) for each in package.root(part).iter(*_FORMULAS)]
    counts["formulas"] = sum(any(map(_WORD.search, formula.split('"')[1::2])) for formula in formulas)
    named = {column for formula in formulas for column in re.findall(r"\[@?([^][]+)]", formula)}
    for part, entry in sheets.items():
        counts["names of sheets"] += not re.fullmatch(r"Sheet\d+", entry.get("name", ""))
        _count_kept(package, part, counts)
        headings, hidden = _table_headings(package, part), _hidden_columns(package.root(part))
        for key, cell, row in _cells(package, part):
            if (holder := cells.holder(cell)) is None or not (line := cells.line(cell, holder)).text.strip():
                continue
            place = cell.get("r", "")
            if entry.get("state", "visible") != "visible" or row.get("hidden") in _ON or _column(place) in hidden:
                counts["hidden"] += 1
            elif place in headings and line.text in named:
                counts["table headings that formulas use"] += 1
            else:
                counts["ruby"] += holder.find("{*}rPh") is not None
                content = line.content()
                paragraphs.append(Paragraph(key, Content(_printable(content.text), content.codes), "cell"))
    paragraphs += _drawings(package).read(counts)
    return Reading(paragraphs, told(counts, _SENTENCES))


def write(name: str, data: bytes, translations: Mapping[str, Content], language: str) -> bytes:
    package = Package(name, data, _KIND)
    cells, target_language = Cells(package), languages.language(language)
    filled, changed, in_use = _drawings(package).write(translations, target_language), set(), set()
    for part, entry in package.listed(_SHEETS).items():
        headings = _table_headings(package, part)
        for key, cell, _ in _cells(package, part):
            if (holder := cells.holder(cell)) is None or (target := translations.get(key)) is None:
                in_use.add(holder)
                continue
            if len(target.text.encode("utf-16-le", "replace")) > 2 * MAX_CELL:
                place = f"{entry.get('name')}!{cell.get('r')}"
                cause = f"is longer than the {MAX_CELL:,} characters that Excel allows."
                raise package.error(f"the translation of cell {place} {cause}")
            if heading := headings.get(cell.get("r", "")):
                target = _rename(heading[1], target)
                changed.add(heading[0])
            cells.fill(cell, holder, target, target_language.script not in EAST_ASIAN)
            filled[key] = part
    require_places(name, translations.keys() - filled.keys())
    cells.forget_sources(in_use)
    changed |= {*package.related(package.main, "sharedStrings"), *package.related(package.main, "styles")}
    return package.saved({*changed, *filled.values()}) if filled else data


def _printable(text: str) -> str:
    """Of the same length, so that codes stay in their places."""
    return text if clean(text) == text else "".join(clean(character) or " " for character in text)


def _cells(package: Package, part: str) -> Iterator[tuple[str, Element, Element]]:
    numbers = count()
    for row in package.root(part).iterfind("{*}sheetData/{*}row"):
        for cell in row.iterchildren("{*}c"):
            yield f"{part}#{next(numbers)}", cell, row


def _drawings(package: Package) -> Drawings:
    parts = [part for sheet in package.listed(_SHEETS) for part in package.related(sheet, "drawing")]
    return Drawings([Drawing(package, part, "box", [package.main]) for part in parts])


def _column(place: str) -> int:
    """From 1, for a place such as B7."""
    return sum(26**n * (ord(letter) - 64) for n, letter in enumerate(reversed(place.rstrip("0123456789")[:3])))


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column > 0 else ""


def _hidden_columns(sheet: Element) -> set[int]:
    ends = {(c.get("min", ""), c.get("max", "")) for c in sheet.iterfind("{*}cols/{*}col") if c.get("hidden") in _ON}
    spans = (range(int(a[:5]), int(b[:5]) + 1) for a, b in ends if a.isdecimal() and b.isdecimal())
    return set().union(*spans)


def _table_headings(package: Package, sheet: str) -> dict[str, tuple[str, Element]]:
    """By the place of a cell that heads a table's column: the table's part, and its entry for the column."""
    found = {}
    for part in package.related(sheet, "table"):
        table = package.root(part)
        if (corner := re.match(r"[A-Z]+(\d+)", table.get("ref", ""))) and table.get("headerRowCount") != "0":
            for n, column in enumerate(table.iterfind("{*}tableColumns/{*}tableColumn"), _column(corner[0])):
                found[_letters(n) + corner[1]] = part, column
    return found


def _rename(column: Element, target: Content) -> Content:
    """Excel calls a file damaged unless a table's headings are all different, and are its columns' names."""
    others = {unescaped(each.get("name", "")).lower() for each in column.iterfind("../*") if each is not column}
    text = clean(target.text)[:250]
    name = next(n for n in (f"{text} {i}" if i > 1 else text for i in count(1)) if n and n.lower() not in others)
    column.set("name", escaped(name).replace("\n", "_x000a_"))
    return target if name == target.text else Content(name)


def _count_kept(package: Package, part: str, counts: Counter[str]) -> None:
    for comments in package.related(part, "comments"):
        counts["comments"] += len(package.root(comments).findall("{*}commentList/{*}comment"))
    counts["pivot tables"] += len(package.related(part, "pivotTable"))
    counts["embedded objects"] += len(package.related(part, "oleObject") + package.related(part, "package"))
    for each in package.root(part).iter("{*}dataValidation", "{*}headerFooter"):
        if local_name(each) == "headerFooter":
            counts["headers and footers"] += sum(bool(line.text) for line in each)
        else:
            counts["lists of choices"] += each.get("type") == "list"
            counts["messages on entering data"] += bool(each.get("prompt") or each.get("error"))
