"""Which columns of a table hold the source, the target, the status and the notes."""

import re
from collections import Counter
from dataclasses import dataclass, field

from workbench.errors import file_error
from workbench.formats.entries import listed
from workbench.formats.headings import Heading, heading, status_of
from workbench.formats.tables import Row, cell_text
from workbench.model import Report
from workbench.text.folding import has_han
from workbench.text.languages import Pair, language

SAMPLE = 200
"""How many rows `find_columns` needs to see."""
_ROW_NUMBER = re.compile(r"[#(]?\d+(\.\d+)?[.)、]?")
_IDENTIFIER = re.compile(r"[A-Za-z]{1,6}[-_]?\d+")
_TOP = 10


@dataclass
class Columns:
    source: int
    target: int
    first_line: int = 1
    """Where the entries start."""
    header: list[str] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)
    status: int | None = None
    width: int = 0
    """Cells from here on belong to no column that most rows have."""

    def note(self, cells: list[str]) -> str:
        places = dict.fromkeys([*self.notes, *range(max(self.width, self.source + 1, self.target + 1), len(cells))])
        return "; ".join(filter(None, (cell_text(cells[n]) for n in places if n < len(cells) and n != self.status)))


def find_columns(name: str, rows: list[Row], pair: Pair, report: Report) -> Columns | None:
    """From a table's first rows. None if it holds nothing but comments."""
    rows = [(line, [cell_text(cell) for cell in cells]) for line, cells in rows]
    rows = [(line, cells) for line, cells in rows if any(cells)]
    columns = _by_header(name, rows, pair, report)
    while not columns and rows and _is_comment(rows[0][1]):
        del rows[0]
    if not rows:
        report.notices.append("It holds no entries.")
        return None
    first_line = columns.first_line if columns else rows[0][0]
    entries = [cells for line, cells in rows if line >= first_line and _filled(cells) > 1]
    columns = columns or _by_place(name, entries, first_line)
    if not (columns.header and any(heading(columns.header[n]).code for n in (columns.source, columns.target))):
        _check_scripts(name, columns, entries, pair, report)
    return columns


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (cells[0].startswith("#") and _filled(cells) == 1)


def _by_header(name: str, rows: list[Row], pair: Pair, report: Report) -> Columns | None:
    above = 0
    for line, cells in rows[:_TOP]:
        headings = [heading(cell) for cell in cells]
        source, target = _sides(headings, pair)
        if source is not None and target is not None:
            if above:
                report.reasons["above the header row"] += above
            return _named_columns(Columns(source, target, line + 1, cells, width=len(cells)), headings, report)
        if not above and _is_header(headings, pair):
            lacking = " or ".join(pair[side].name for side, n in enumerate((source, target)) if n is None)
            cause = f"the header row ({listed([cell for cell in cells if cell])}) names no {lacking} column."
            raise file_error(name, f"{cause} Head the two columns {pair.source.tag} and {pair.target.tag}.", line)
        above += _filled(cells) > 1 and not _is_comment(cells)
    return None


def _kinds(headings: list[Heading]) -> set[str]:
    return {language(code).code if code else role for role, code in headings if role}


def _sides(headings: list[Heading], pair: Pair) -> tuple[int | None, int | None]:
    """A language's name outranks "source" and "target", which take whichever sides are left."""
    source, target = pair.choose(code for _, code in headings)
    roles = [role for role, _ in headings]
    spare = [roles.index(role) for role in ("source", "target") if role in roles]
    if source is None and target is None:
        return (spare[0], spare[1]) if len(spare) == 2 else (None, None)
    if spare:
        return spare[0] if source is None else source, spare[-1] if target is None else target
    return source, target


def _is_header(headings: list[Heading], pair: Pair) -> bool:
    """An entry may be one column's name twice (术语, term), or two words that happen to be codes (it, es)."""
    telling = any(
        role in ("source", "target") or len(code) > 2 or pair.side_of(code) is not None for role, code in headings
    )
    return telling and len(_kinds(headings)) > 1 and sum(not role for role, _ in headings) < len(headings) / 2


def _named_columns(columns: Columns, headings: list[Heading], report: Report) -> Columns:
    unread, ours = [], True
    for n, (role, code) in enumerate(headings):
        if n in (columns.source, columns.target):
            ours = True
        elif role == "note":
            # Where each language has a column of notes after it, only those of the two languages are wanted.
            columns.notes += [n] if ours or columns.header.count(columns.header[n]) == 1 else []
        elif role == "status" and columns.status is None:
            columns.status = n
        elif not columns.header[n]:
            columns.notes += [n] if n > max(columns.source, columns.target) else []
        elif role not in ("number", "forbidden"):
            ours = ours and not code
            unread.append(columns.header[n])
    if unread:
        report.notices.append(f"These columns were not read: {listed(list(dict.fromkeys(unread)))}.")
    return columns


def _by_place(name: str, entries: list[list[str]], first_line: int) -> Columns:
    if not entries:
        cause = "no line has two columns. Put a text and its translation on each line, with a tab between them."
        raise file_error(name, cause, first_line)
    width = Counter(map(len, entries)).most_common(1)[0][0]
    values = {n: [cells[n] for cells in entries if cells[n:] and cells[n]] for n in range(max(map(len, entries)))}
    used = [n for n in values if values[n]]
    while len(used) > 2 and 2 * len(values[used[2]]) > len(entries) and _are_numbers(values[used[0]]):
        del used[0]
    source, target, *others = used
    status = next((n for n in others if all(map(status_of, values[n]))), None)
    notes = [n for n in range(target + 1, len(values)) if n != status]
    return Columns(source, target, first_line, notes=notes, status=status, width=width)


def _are_numbers(values: list[str]) -> bool:
    return all(map(_ROW_NUMBER.fullmatch, values)) or (len(values) > 2 and all(map(_IDENTIFIER.fullmatch, values)))


def _check_scripts(name: str, columns: Columns, entries: list[list[str]], pair: Pair, report: Report) -> None:
    """Where just one of the two languages is written in Han characters, they show which column is which."""
    if pair.source.spaced == pair.target.spaced or not entries:
        return

    def han(column: int) -> float:
        return sum(bool(cells[column:] and has_han(cells[column])) for cells in entries) / len(entries)

    side = int(pair.source.spaced)
    shares = han(columns.source), han(columns.target)
    due, other = shares[side], shares[1 - side]
    if other > 0.5 and other - due > 0.25:
        columns.source, columns.target = columns.target, columns.source
        report.notices.append(f"Its columns were read as {pair.target.name}, then {pair.source.name}.")
    elif not columns.header and (other > 0.9 or (not due and not other and any(han(n) > 0.9 for n in columns.notes))):
        cause = "both of the first two columns are" if other else "neither of the first two columns is"
        fix = f"Add a header row that names the {pair.source.tag} and {pair.target.tag} columns."
        raise file_error(name, f"{cause} {pair[side].name}. {fix}", columns.first_line)
    elif not due:
        report.notices.append(f"Its {pair[side].name} column does not look like {pair[side].name}.")
