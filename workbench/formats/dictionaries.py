"""Reads bilingual dictionaries: CEDICT, Ding's `German :: English` lines, and tables."""

import re
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from workbench.errors import file_error
from workbench.formats.columns import SAMPLE, find_columns
from workbench.formats.streams import text_lines
from workbench.formats.tables import cell_text, text_rows
from workbench.model import Progress, Report, quietly
from workbench.text.folding import has_han
from workbench.text.languages import Pair
from workbench.text.register import labelled

Entry = tuple[str, str, str, str]
"""Source, target, and the register of each."""

_CEDICT = re.compile(r"\s*([^\s#]+)\s(\S+)\s\[+([^\]\t]*)\]+\s/(.+)/\s*$")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>|（[^（）]*）|(?<!\S)/[^/\s][^/]*/(?![^\s;])")
_VARIANT = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|（[^（）]*）|[^;；])+")
_PLACEHOLDER = re.compile(r"(?<!\S)(?:(?:etw|jd[mns]?|sb|sth)\.(?:'s)?/?)+(?!\S)")
_INFINITIVE = re.compile(r"(?:^|(?<=[;|]))\s*to (?!the |an? )")
_LONGEST = 200


def _entry_lines(path: Path, progress: Progress) -> Iterator[str]:
    return (line for line in text_lines(path, progress) if line.strip() and not line.startswith("#"))


def _opening(path: Path) -> list[str]:
    return list(islice(_entry_lines(path, quietly), 20))


def is_cedict(path: Path) -> bool:
    return any(map(_CEDICT.match, _opening(path)))


def read_cedict(path: Path, report: Report) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
    """Simplified, traditional, pinyin and senses."""
    for line in _entry_lines(path, quietly):
        if found := _CEDICT.match(line):
            yield found[2], found[1], found[3], tuple(found[4].split("/"))
        else:
            report.reasons["not in CEDICT's format"] += 1


def read_dictionary(path: Path, pair: Pair, report: Report, progress: Progress) -> Iterator[Entry]:
    opening = _opening(path)
    read = _ding if 2 * sum("::" in line for line in opening) > len(opening) else _table
    for source, target in read(path, pair, report, progress):
        sides = _variants(source), _variants(target)
        if not all(sides):
            report.reasons["no headword or no translation"] += 1
        for (headword, one), (translation, other) in product(*sides):
            yield headword, translation, one, other


def _variants(cell: str) -> list[tuple[str, str]]:
    """Those that semicolons part, without their grammar and labels, each with its register."""
    found = []
    for variant in _VARIANT.findall(cell):
        text, removed = variant, 1
        while removed:
            text, removed = _ASIDE.subn(" ", text)
        if 0 < len(text := " ".join(_PLACEHOLDER.sub(" ", text).split())) <= _LONGEST:
            found.append((text, labelled(variant)))
    return found


def _ding(path: Path, pair: Pair, report: Report, progress: Progress) -> Iterator[tuple[str, str]]:
    """A line's parts, between bars, answer each other in order. German, where it is one of the two, stands first."""
    if "zh" in (pair.source.code, pair.target.code) and not any(map(has_han, _opening(path))):
        raise file_error(path, f"it holds no Chinese, and this workspace is {pair}.")
    swapped = pair.target.code == "de" or (
        pair.source.code != "de" and (pair.source.code == "zh") != bool(has_han(_opening(path)[0].partition("::")[0]))
    )
    for line in _entry_lines(path, progress):
        left, found, right = line.partition("::")
        sides = left.split("|"), _INFINITIVE.sub("", right).split("|")
        if not found or len(sides[0]) != len(sides[1]):
            report.reasons["its two sides do not answer each other"] += 1
        else:
            yield from zip(*(sides[::-1] if swapped else sides), strict=True)


def _table(path: Path, pair: Pair, report: Report, progress: Progress) -> Iterator[tuple[str, str]]:
    tabbed = ".csv" not in map(str.lower, path.suffixes)
    _, rows = text_rows(path.name, "\n".join(text_lines(path, quietly)), tabbed)
    filled = [row for row in rows if "".join(row[1]).strip()]
    if columns := find_columns(path.name, filled[:SAMPLE], pair, report):
        for n, (line, cells) in enumerate(filled):
            if n % 2_000 == 0:
                progress(f"Reading {path.name}", n / len(filled))
            if line >= columns.first_line and cells != columns.header and not cells[0].startswith("# "):
                source, target = ("".join(cells[at : at + 1]) for at in (columns.source, columns.target))
                yield cell_text(source), cell_text(target)
