"""`workbench patterns`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.common import (
    Command,
    Row,
    batch_option,
    inputs,
    json_option,
    print_answers,
    print_rows,
    progress,
    scheduler_option,
    source_options,
    workspace,
)

if TYPE_CHECKING:
    from workbench.mining.patterns.model import Frame


def _mining(limit: int) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in (
            json_option,
            scheduler_option,
            click.option(
                "--support", type=click.IntRange(1), help="The fewest sentences; by default it suits the texts."
            ),
            click.option("--limit", type=click.IntRange(1), default=limit, show_default=True),
            source_options,
        ):
            command = option(command)
        return command

    return decorate


def _searching(command: Command) -> Command:
    for option in (
        click.option("--classes", is_flag=True, help="Let <number> and <place> stand for their words."),
        click.option("--longest", type=click.IntRange(1), default=5, show_default=True, help="In words."),
        click.option(
            "--gap",
            type=click.IntRange(-1),
            default=2,
            show_default=True,
            callback=lambda context, option, gap: None if gap < 0 else gap,
            help="Words that may be passed over at each step; -1 for any number.",
        ),
    ):
        command = option(command)
    return command


def _row(frame: "Frame", as_json: bool) -> Row:
    return frame.plain() | ({} if as_json else {"renderings": [each.text for each in frame.renderings]})


def _print(frames: Iterable["Frame"], as_json: bool) -> None:
    columns = ["text", "renderings", "slot", "support", "confidence", "score"]
    print_rows((_row(frame, as_json) for frame in frames), as_json, columns, "No frames are kept. Try “patterns mine”.")


@click.group()
def patterns() -> None:
    """Sentence frames such as 素有…之称, word sequences and association rules."""


@patterns.command()
@_mining(500)
@click.option("--name", help="What the set is kept as; the texts' names by default.")
def mine(as_json: bool, **options: Any) -> None:
    """Find and keep frames, with their usual translations from the memories."""
    _print(workspace().patterns.mine(**options, progress=progress), as_json)


@patterns.command("list")
@json_option
def list_sets(as_json: bool) -> None:
    """List the sets of frames."""
    print_rows((each._asdict() for each in workspace().patterns.all()), as_json, empty="No frames are kept.")


@patterns.command()
@click.argument("name", required=False)
@json_option
def show(name: str | None, as_json: bool) -> None:
    """List the frames of one set, or of all. With --json they come with their examples."""
    _print(workspace().patterns.frames(name), as_json)


@patterns.command()
@click.argument("text", required=False)
@batch_option()
@json_option
def find(text: str | None, batch: Path | None, as_json: bool) -> None:
    """Find the kept frames in a text."""
    texts, kept = inputs(text, batch), workspace().patterns
    answers = ([{**_row(hit.frame, as_json), "parts": hit.parts} for hit in kept.find(each)] for each in texts)
    print_answers("frames", texts, answers, as_json, ["text", "renderings"])


@patterns.command()
@click.argument("frames", nargs=-1, required=True)
def drop(frames: tuple[str, ...]) -> None:
    """Take frames out of every set. Write the slot as … or three full stops."""
    workspace().patterns.drop(frames)


@patterns.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a set of frames."""
    workspace().patterns.remove(name)


def _spaced(row: Row, as_json: bool) -> Row:
    return row if as_json else {key: " ".join(v) if isinstance(v, tuple) else v for key, v in row.items()}


@patterns.command()
@_mining(100)
@_searching
@click.option("--keep", type=click.Choice(["all", "closed", "maximal"]), default="maximal", show_default=True)
@click.option("--shortest", type=click.IntRange(1), default=2, show_default=True, help="In words.")
def sequences(as_json: bool, **options: Any) -> None:
    """List words that recur in one order (PrefixSpan), commonest first."""
    found = workspace().patterns.sequences(**options, progress=progress)
    print_rows((_spaced(each._asdict(), as_json) for each in found), as_json)


@patterns.command()
@_mining(100)
@_searching
@click.option("--confidence", type=click.FloatRange(0, 1), default=0.5, show_default=True, help="The least.")
def rules(as_json: bool, **options: Any) -> None:
    """List which words lead on to which, with support, confidence and lift."""
    found = workspace().patterns.rules(**options, progress=progress)
    print_rows((_spaced(each._asdict(), as_json) for each in found), as_json)
