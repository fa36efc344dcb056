"""`workbench candidates` and `dictionary`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from workbench.candidates.model import Candidate, Rank
from workbench.cli.common import (
    FILE,
    Row,
    batch_option,
    inputs,
    json_option,
    print_answers,
    print_report,
    print_rows,
    progress,
    workspace,
)
from workbench.errors import file_error


def _question(batch: Path, number: int, line: str) -> tuple[str, str, str]:
    try:
        asked = json.loads(line)
        question = asked["term"], asked.get("sentence") or "", asked.get("document") or ""
        if all(isinstance(part, str) for part in question):
            return question
    except (ValueError, KeyError, TypeError):
        pass
    raise file_error(batch, 'expected a JSON object such as {"term": "…", "sentence": "…"}.', number)


def _row(candidate: Candidate, as_json: bool) -> Row:
    row = asdict(candidate)
    if as_json:
        return row | {"examples": [example._asdict() for example in candidate.examples]}
    notes = [note for note in (candidate.status, candidate.register, candidate.thin and "thin") if note]
    notes += [f"usual in {candidate.field}"] if candidate.field else []
    return row | {"notes": notes, "examples": "\n".join(f"{e.source} {e.target}" for e in candidate.examples)}


@click.command()
@click.argument("term", required=False)
@click.option("--sentence", default="", help="The sentence that the term stands in.")
@batch_option("JSON lines of term, sentence and optionally document")
@click.option("--rank", type=click.Choice([rank.value for rank in Rank]), default="best", show_default=True)
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True)
@click.option("--examples", type=click.IntRange(0), default=0, help="How many example sentences each one brings.")
@click.option("--field", default="", help='Rank for this field, or for "none"; by default, for that of the text.')
@json_option
def candidates(
    term: str | None, sentence: str, batch: Path | None, rank: str, limit: int, examples: int, field: str, as_json: bool
) -> None:
    """Rank the translations of a word or span."""
    lines = inputs(term, batch)
    questions = [_question(batch, n, line) if batch else (line, sentence, "") for n, line in enumerate(lines, 1)]
    find = workspace().candidates.find
    found = (find(*question, rank, limit, examples=examples, field=field) for question in questions)
    answers = ([_row(candidate, as_json) for candidate in answer] for answer in found)
    columns = ["text", "probability", "cosine", "score", "count", "origin", "notes", "context_words"]
    columns += ["examples"] if examples else []
    print_answers("candidates", [question[0] for question in questions], answers, as_json, columns)


@click.group()
def dictionary() -> None:
    """CC-CEDICT, and dictionaries of your own."""


@dictionary.command()
@click.argument("text")
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True)
@json_option
def lookup(text: str, limit: int, as_json: bool) -> None:
    """Find a source term by pinyin, by a homophone or despite a typo."""
    print_rows((found._asdict() for found in workspace().candidates.suggest(text, limit)), as_json)


@dictionary.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@json_option
def import_files(files: tuple[Path, ...], as_json: bool) -> None:
    """Import CC-CEDICT, Ding or tab-separated dictionaries."""
    dictionaries = workspace().candidates.dictionaries
    for file in files:
        print_report(dictionaries.import_file(file, progress), as_json)


@dictionary.command("list")
@json_option
def list_dictionaries(as_json: bool) -> None:
    """List the imported dictionaries and the learnt lexicons."""
    rows = (found._asdict() for found in workspace().candidates.dictionaries.all())
    print_rows(rows, as_json, empty="No dictionary has been imported.")


@dictionary.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an imported dictionary or a learnt lexicon."""
    workspace().candidates.dictionaries.remove(name)


COMMANDS = (candidates, dictionary)
