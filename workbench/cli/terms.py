"""`workbench terms` and `workbench queue`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.common import (
    Row,
    json_option,
    notice,
    print_json,
    print_rows,
    progress,
    scheduler_option,
    source_options,
    workspace,
)
from workbench.model import Review, TermStatus

if TYPE_CHECKING:
    from workbench.candidates.model import Candidate

Names = tuple[str, ...]
_FIGURES = ("text", "probability", "cosine", "score", "count", "origin")
_terms = click.argument("terms", nargs=-1, required=True)
_note = click.option("--note", default="")


def _candidate(candidate: "Candidate") -> Row:
    return {name: getattr(candidate, name) for name in _FIGURES}


@click.group()
def terms() -> None:
    """Find the terms and feature words of texts."""


@terms.command()
@source_options
@json_option
@click.option("--limit", type=click.IntRange(1), default=100, show_default=True)
@click.option("--min-count", "minimum", type=click.IntRange(1), default=1, help="Leave out rarer terms.")
@click.option("--translations", type=click.IntRange(0), help="How many for each term; three from a memory.")
@click.option("--queue", "queued", is_flag=True, help="Find only new terms, and put them in the review queue.")
@scheduler_option
def extract(queued: bool, as_json: bool, **options: Any) -> None:
    """List terms, best first."""
    ws = workspace()
    found = ws.terms.extract(**options, skip=ws.queue.is_known() if queued else None, progress=progress)
    if queued:
        notice(f"Terms added to the review queue: {ws.queue.add(found):,}.")
    rows = (
        {
            "term": each.term,
            "score": each.score,
            "count": each.count,
            "translations": [_candidate(c) if as_json else c.text for c in each.translations],
            "lines": [line._asdict() for line in each.lines],
        }
        for each in found
    )
    columns = ["term", "score", "count"] + ["translations"] * any(each.translations for each in found)
    print_rows(rows, as_json, columns)


@terms.command()
@source_options
@json_option
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="For each document.")
@click.option("--single", is_flag=True, help="Single words only.")
@click.option("--position/--no-position", default=True, help="Whether titles and headings count more.")
@click.option("--part-of-speech/--no-part-of-speech", default=True, help="Whether nouns count more.")
def features(files: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """List each document's feature words, with the factors of their weights."""
    found = workspace().terms.features(files, **options, progress=progress)
    print_rows(({"document": name, **word._asdict()} for name, words in found.items() for word in words), as_json)


@click.group()
def queue() -> None:
    """Review extracted terms. “terms extract --queue” fills the queue."""


@queue.command("list")
@click.option("--state", "states", multiple=True, type=click.Choice([state.value for state in Review]))
@json_option
def list_entries(states: Names, as_json: bool) -> None:
    """List the terms still to be reviewed, or those in other states."""
    rows = (entry._asdict() for entry in workspace().queue.entries(*states))
    print_rows(rows, as_json, ["term", "score", "occurrences", "state", "variants"], "No such terms are in the queue.")


@queue.command()
def undo() -> None:
    """Take back the last decision, in the glossary too."""
    terms = workspace().queue.undo()
    notice("Nothing to undo." if terms is None else f"The last decision was taken back. {', '.join(terms)}".strip())


@queue.command()
@click.argument("term")
@json_option
def show(term: str, as_json: bool) -> None:
    """Show a term's candidates and its lines in context."""
    review = workspace().queue
    candidates, lines = [_candidate(c) for c in review.candidates(term)], [s._asdict() for s in review.lines(term)]
    if as_json:
        return print_json([{"term": term, "candidates": candidates, "lines": lines}])
    print_rows(candidates, False, empty="No translation is known.")
    return print_rows(lines, False, ["text", "origin"])


@queue.command()
@click.argument("term")
@click.argument("translation")
@click.option("--admitted", is_flag=True, help="Allowed, rather than preferred.")
@_note
def accept(term: str, translation: str, admitted: bool, note: str) -> None:
    """Put a term into the glossary."""
    workspace().queue.accept(term, translation, TermStatus.ADMITTED if admitted else TermStatus.PREFERRED, note)


@queue.command("accept-best")
@_terms
@json_option
def accept_best(terms: Names, as_json: bool) -> None:
    """Accept each term with its first candidate, unless that is only a guess."""
    accepted = workspace().queue.accept_best(terms, progress)
    print_rows(
        ({"term": term, "accepted": term in accepted, "translation": accepted.get(term)} for term in terms), as_json
    )


@queue.command()
@click.argument("term")
@click.argument("translation")
@_note
def forbid(term: str, translation: str, note: str) -> None:
    """Forbid a translation. The term stays in the queue."""
    workspace().queue.forbid(term, translation, note)


@queue.command()
@click.argument("term")
@click.argument("wording")
def edit(term: str, wording: str) -> None:
    """Correct a term's wording."""
    workspace().queue.edit(term, wording)


@queue.command()
@click.argument("into")
@_terms
def merge(into: str, terms: Names) -> None:
    """Make terms variants of the first."""
    workspace().queue.merge(terms, into)


@queue.command()
@_terms
def drop(terms: Names) -> None:
    """Drop terms, so that no extraction offers them again."""
    workspace().queue.drop(terms)


@queue.command()
@_terms
def defer(terms: Names) -> None:
    """Move terms to the end of the queue."""
    workspace().queue.defer(terms)


@queue.command()
@_terms
def restore(terms: Names) -> None:
    """Put terms back among the waiting."""
    workspace().queue.restore(terms)


COMMANDS = (terms, queue)
