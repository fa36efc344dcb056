"""`workbench glossary`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.common import FILE, Row, json_option, notice, print_report, print_rows, progress, workspace
from workbench.errors import WorkbenchError
from workbench.model import Layout, TermStatus

if TYPE_CHECKING:
    from workbench.glossary.glossary import Glossary, TermPair

_COLUMNS = ["source", "target", "status", "note", "concept"]
_STATUS = click.Choice([status.value for status in TermStatus])
_search_option = click.option("--search", default="", help="Only concepts that hold each of these words.")
_status_option = click.option("--status", type=_STATUS, help="Only translations of this status.")
_field_option = click.option("--field", default="", help="Only concepts in this subject field.")


@click.group()
def glossary() -> None:
    """Terms and their translations."""


@glossary.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--preview", is_flag=True, help="Show how a table would be read, and import nothing.")
@click.option("--encoding", default="", help="Such as gb18030 or big5, if the guess is wrong.")
@click.option("--columns", default="", help="What each column holds, such as en,zh-CN,,note.")
@click.option("--first-line", type=click.IntRange(1), help="Where the entries start.")
@click.option("--sheet", default="", help="Of a workbook.")
@json_option
def import_files(
    files: tuple[Path, ...], preview: bool, encoding: str, columns: str, first_line: int, sheet: str, as_json: bool
) -> None:
    """Import TBX, TMX, XLSX, CSV or TSV files."""
    terms = workspace().glossary
    layout = Layout(encoding, tuple(map(str.strip, columns.split(","))) if columns else (), first_line or 0, sheet)
    for file in files:
        if not preview:
            print_report(terms.import_file(file, layout, progress), as_json)
            continue
        found, rows, _, problem = terms.preview(file, layout)
        print_rows([{"file": file.name, **found._asdict()}], as_json)
        print_rows(({"line": line, "cells": cells} for line, cells in rows[:10]), as_json)
        if problem:
            raise WorkbenchError(problem)


@glossary.command()
@click.argument("out", type=FILE)
@click.option("--status", "statuses", type=_STATUS, multiple=True, help="Only translations of these statuses.")
@click.option("--field", "fields", multiple=True, help="Only concepts in these subject fields.")
def export(out: Path, statuses: tuple[str, ...], fields: tuple[str, ...]) -> None:
    """Write the glossary as TBX, TMX, XLSX, CSV, TSV, TXT for OmegaT or HTML, by the extension."""
    notice(f"{out.name}: {workspace().glossary.export(out, statuses, fields):,} entries written.")


def _found(terms: "Glossary", search: str, status: str | None, field: str) -> list["TermPair"]:
    concepts = terms.concepts(sorted(terms.search(search, status or "", field)))
    return [pair for concept in concepts for pair in terms.pairs_in(concept) if status in (None, pair.status)]


@glossary.command("list")
@_search_option
@_status_option
@_field_option
@json_option
def list_pairs(search: str, status: str | None, field: str, as_json: bool) -> None:
    """List the pairs of terms."""
    pairs = (pair._asdict() for pair in _found(workspace().glossary, search, status, field) if all(pair[:2]))
    print_rows(pairs, as_json, _COLUMNS, "Nothing found." if search or status or field else "The glossary is empty.")


@glossary.command()
@click.argument("search", default="")
@json_option
def show(search: str, as_json: bool) -> None:
    """Show whole concepts, in every language."""
    terms = workspace().glossary
    concepts = terms.concepts(terms.search(search))
    if as_json:
        return print_rows(({**asdict(c), "terms": [term._asdict() for term in c.terms]} for c in concepts), True)
    rows = [
        {"concept": c.id, **asdict(c), **{k: v for k, v in t._asdict().items() if v}} for c in concepts for t in c.terms
    ]
    used = [
        name for name in dict.fromkeys(name for row in rows for name in row if row[name]) if name not in ("id", "terms")
    ]
    columns = list(dict.fromkeys(["concept", "language", "text", "status", *used]))
    print_rows((dict.fromkeys(columns) | row for row in rows), False, columns)


@glossary.command()
@click.argument("text")
@json_option
def find(text: str, as_json: bool) -> None:
    """Recognise terms in running text."""
    first: dict[object, Row] = {}
    for start, end, pairs in workspace().glossary.find(text):
        for pair in pairs:
            first.setdefault(pair, {**pair._asdict(), "start": start, "end": end})
    print_rows(first.values(), as_json, _COLUMNS)


@glossary.command()
@click.argument("source")
@click.argument("target")
@click.option("--status", type=_STATUS, default="preferred")
@click.option("--note", default="")
@click.option("--context", default="", help="A sentence that holds the source term.")
def add(source: str, target: str, status: str, note: str, context: str) -> None:
    """Add a pair, or change its status and note."""
    workspace().glossary.add(source, target, status, note, context=context)


def _spelt_out(pairs: list["TermPair"]) -> str:
    from workbench.glossary.glossary import spelt_out

    return spelt_out(pairs)


def _named(terms: "Glossary", source: str, target: str | None) -> list["TermPair"]:
    pairs = _found(terms, source, None, "")
    if not (pairs := [pair for pair in pairs if pair.source == source and target in (None, pair.target)]):
        raise WorkbenchError(f"The glossary does not have “{source}”{f' as “{target}”' if target else ''}.")
    return pairs


@glossary.command()
@click.argument("source", required=False)
@click.argument("target", required=False)
@_search_option
@_status_option
@_field_option
@click.option("--set", "values", type=(str, str), multiple=True, required=True, metavar="NAME VALUE")
def edit(
    source: str | None, target: str | None, search: str, status: str | None, field: str, values: list[tuple[str, str]]
) -> None:
    """Set fields, as in --set field tourism, of a term, a pair, or all that `list` shows with the same options."""
    terms = workspace().glossary
    pairs = _named(terms, source, target) if source else _found(terms, search, status, field)
    notice(f"Concepts changed: {terms.edit(pairs, **dict(values)):,}.")
    if "status" in dict(values) and (others := terms.sharing(pairs)):
        notice(f"These rows have the same translation, and so its status: {_spelt_out(others)}.")


@glossary.command()
@click.argument("source")
@click.argument("target")
@click.option("--term", default="", help="Which of the two is to go, where both have synonyms.")
def remove(source: str, target: str, term: str) -> None:
    """Remove a pair."""
    terms = workspace().glossary
    pairs = _named(terms, source, target)
    if (others := terms.also_removed(pairs, term)) and term not in (source, target):
        raise WorkbenchError(
            f"Both terms have synonyms, so one of them must go from all its rows. Name it with --term: “{source}” "
            f"also takes {_spelt_out(terms.also_removed(pairs, source))}, and “{target}” {_spelt_out(others)}."
        )
    terms.remove(pairs, term)
    if others:
        notice(f"These rows went too: {_spelt_out(others)}.")


@glossary.command()
@json_option
def conflicts(as_json: bool) -> None:
    """List duplicates, rival preferred terms, and pairs that are both allowed and forbidden."""
    print_rows((conflict._asdict() for conflict in workspace().glossary.conflicts()), as_json)


@glossary.command()
@click.argument("concepts", nargs=-1, type=click.IntRange(1, 2**62))
def merge(concepts: tuple[int, ...]) -> None:
    """Merge these concepts into the first or, if none is named, all duplicates."""
    terms = workspace().glossary
    if not concepts:
        return notice(f"Duplicates merged: {terms.merge_duplicates():,}.")
    terms.merge(concepts)
    return notice(f"Merged into one concept: {', '.join(t.text for t in terms.concepts(concepts)[0].terms)}.")


@glossary.command()
@click.argument("concept", type=click.IntRange(1, 2**62), required=False)
@json_option
def history(concept: int | None, as_json: bool) -> None:
    """Who changed what in a concept or, if none is named, the latest steps. Times are UTC."""
    terms = workspace().glossary
    print_rows((each._asdict() for each in (terms.history(concept) if concept else terms.steps())), as_json)


@glossary.command()
def pinyin() -> None:
    """Fill in the pinyin of each Chinese term that has none."""
    notice(f"Concepts changed: {workspace().glossary.fill_pinyin():,}.")


@glossary.command()
def undo() -> None:
    """Take back the last change."""
    step = workspace().glossary.undo()
    notice(f"Undone: {step.action}. Concepts changed: {step.size:,}." if step else "Nothing to undo.")


@glossary.command()
def redo() -> None:
    """Make again the change that was last taken back."""
    step = workspace().glossary.redo()
    notice(f"Redone: {step.action}. Concepts changed: {step.size:,}." if step else "Nothing to redo.")
