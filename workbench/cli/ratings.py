"""`workbench ratings`."""

from pathlib import Path

import click

from workbench.cli.common import FILE, json_option, notice, print_report, print_rows, progress, workspace
from workbench.cli.evaluation import system_options, text_of
from workbench.model import RatedItem, Rating

_round = click.argument("name", metavar="ROUND")
_reviewer = click.option("--reviewer", required=True)


@click.group()
def ratings() -> None:
    """Rounds in which several reviewers rate translations, blind."""


@ratings.command()
@_round
@click.argument("terms", type=FILE, required=False)
@system_options
@click.option("--against", type=click.Choice(["source", "reference"]), default="source", show_default=True)
@click.option("--depth", default=1, show_default=True, help="How many of each system's translations of a term.")
def new(
    name: str,
    terms: Path | None,
    systems: tuple[str, ...],
    sample: int | None,
    context: Path | None,
    against: str,
    depth: int,
) -> None:
    """Make a round from a list of terms, or from the glossary's."""
    made = workspace().ratings.create(name, terms, systems, sample, text_of(context), against, depth, progress)
    notice(" ".join([f"Translations to rate: {made.round.size:,}.", *made.notices]))


@ratings.command("list")
@json_option
def list_rounds(as_json: bool) -> None:
    """List the rounds."""
    columns = "name", "against", "terms", "size", "systems"
    rows = ({name: getattr(each, name) for name in columns} for each in workspace().ratings.rounds())
    print_rows(rows, as_json, empty="There are no rounds. Make one with “ratings new”.")


@ratings.command()
@_round
def remove(name: str) -> None:
    """Delete a round and its ratings."""
    workspace().ratings.remove(name)


@ratings.command()
@_round
@click.option("--reviewer", default="", help="Show this reviewer's own ratings.")
@json_option
def items(name: str, reviewer: str, as_json: bool) -> None:
    """List a round's translations as a reviewer sees them."""
    print_rows((item._asdict() for item in workspace().ratings.blind(name, reviewer)), as_json)


@ratings.command()
@_round
@click.argument("number", type=int)
@click.argument("rating", required=False)
@_reviewer
@click.option("--comment")
def rate(name: str, number: int, rating: str | None, reviewer: str, comment: str | None) -> None:
    """Rate an item acceptable, fixable or neither, or only comment on it."""
    if rating is None and comment is None:
        raise click.UsageError("Give a rating, a --comment or both.")
    workspace().ratings.rate(name, reviewer, number, rating, comment)


@ratings.command()
@_round
@click.argument("number", type=int, required=False)
@_reviewer
def withdraw(name: str, number: int | None, reviewer: str) -> None:
    """Take back one of a reviewer's ratings, or all of them."""
    notice(f"Ratings withdrawn: {workspace().ratings.withdraw(name, reviewer, number):,}.")


@ratings.command()
@_round
@click.argument("out", type=FILE)
@click.option("--reviewer", default="", help="Whom it is for. Otherwise they write their name in it.")
def send(name: str, out: Path, reviewer: str) -> None:
    """Write a blind sheet to rate in: .xlsx, .csv or .tsv."""
    notice(f"Translations to rate: {workspace().ratings.send(out, name, reviewer):,}.")


@ratings.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--reviewer", default="", help="For a sheet that names nobody.")
@json_option
def merge(files: tuple[Path, ...], reviewer: str, as_json: bool) -> None:
    """Take in returned sheets. No rating is overwritten."""
    rounds = workspace().ratings
    for file in files:
        print_report(rounds.merge(file, reviewer), as_json)


@ratings.command()
@_round
@json_option
def shares(name: str, as_json: bool) -> None:
    """Give each system's shares of the three ratings."""
    rows = (
        {"system": s.system, "translations": s.translations, "rated": s.rated, "untranslated": s.untranslated}
        | {str(rating): s.shares.get(rating) for rating in Rating}
        for s in workspace().ratings.results(name).shares
    )
    print_rows(rows, as_json)


@ratings.command()
@_round
@click.option("--pairs", is_flag=True, help="Also for each pair of reviewers.")
@json_option
def agreement(name: str, pairs: bool, as_json: bool) -> None:
    """Give S, π, κ and α, with their usual reading."""
    rows = (
        {"reviewers": group.reviewers, "items": group.items, "observed": group.observed, **coefficient._asdict()}
        for group in workspace().ratings.results(name).agreement[: None if pairs else 1]
        for coefficient in group.coefficients
        if group.items
    )
    print_rows(rows, as_json, empty="No translation has been rated by two reviewers yet.")


@ratings.command()
@_round
@click.option("--all", "settled", is_flag=True, help="The settled ones too.")
@json_option
def disagreements(name: str, settled: bool, as_json: bool) -> None:
    """List the items that reviewers rated differently, the widest first."""

    def given(item: RatedItem) -> object:
        if as_json:
            return {who: judgement._asdict() for who, judgement in item.ratings.items()}
        return [f"{who}: {rating} {comment}".strip() for who, (rating, comment) in item.ratings.items()]

    rows = (
        {"number": item.number, "shown": item.shown, "translation": item.translation, "settled": item.settled}
        | {"ratings": given(item)}
        for item in workspace().ratings.results(name).disagreements
        if settled or not item.settled
    )
    print_rows(rows, as_json, empty="There is nothing to settle.")


@ratings.command()
@_round
@click.argument("number", type=int)
@click.argument("rating")
def settle(name: str, number: int, rating: str) -> None:
    """Decide an item: acceptable, fixable or neither; or open, to undo that."""
    workspace().ratings.settle(name, number, None if rating == "open" else rating)


@ratings.command()
@_round
@click.argument("out", type=FILE)
def export(name: str, out: Path) -> None:
    """Write every rating with its system and its reviewer."""
    notice(f"Rows written: {workspace().ratings.export(out, name):,}.")
