"""`workbench align`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.common import (
    FILE,
    Row,
    json_option,
    notice,
    print_json,
    print_report,
    print_rows,
    progress,
    workspace,
)

if TYPE_CHECKING:
    from workbench.alignment.groups import Change, Group

_name, _number = click.argument("name"), click.argument("number", type=int)
_GROUP_COLUMNS = ("number", "source", "target", "confidence", "state")


def _row(number: int, group: "Group") -> Row:
    return {"number": number} | {key: value for key, value in group._asdict().items() if key != "start"}


def _show(change: "Change") -> None:
    print_rows((_row(*each) for each in enumerate(change.groups, change.number)), False, _GROUP_COLUMNS)


@click.group()
def align() -> None:
    """Find what translates what."""


@align.command()
@click.argument("file", type=FILE)
@json_option
def words(file: Path, as_json: bool) -> None:
    """Link the words of each line: tokenised source, tab, target. It trains on that file."""
    lines = workspace().align_words(file, progress)
    progress.clear()
    if as_json:
        print_json({"links": links} for links in lines)
    else:
        sys.stdout.writelines(" ".join([f"{source}-{target}" for source, target in links]) + "\n" for links in lines)


@align.command()
@click.argument("source", type=FILE)
@click.argument("target", type=FILE)
@click.option("--lines", is_flag=True, help="Each line of the two text files is one sentence.")
@json_option
def sentences(source: Path, target: Path, lines: bool, as_json: bool) -> None:
    """Group the sentences of a document and its translation. Nothing is kept."""
    ours, theirs, links = workspace().alignments.sentences(source, target, lines, progress)
    rows = (
        {
            "source": list(link.source),
            "target": list(link.target),
            "confidence": link.confidence,
            "source_text": " ".join(ours[n] for n in link.source),
            "target_text": " ".join(theirs[n] for n in link.target),
        }
        for link in links
    )
    print_rows(rows, as_json)


@align.command()
@click.argument("source", type=FILE)
@click.argument("target", type=FILE, required=False)
@click.option("--name", default="", help="The first file's or folder's by default.")
@json_option
def add(source: Path, target: Path | None, name: str, as_json: bool) -> None:
    """Align two documents, two folders, or one that holds both languages, and keep the result for editing."""
    made = workspace().alignments.add(source, target, name, progress)
    for text in made.notices:
        notice(text)
    print_rows([made._asdict()], as_json, made._fields[:-1])


@align.command("list")
@json_option
def list_alignments(as_json: bool) -> None:
    """List the alignments that are kept."""
    rows = (each._asdict() for each in workspace().alignments.all())
    print_rows(rows, as_json, ("name", "groups", "sound", "doubtful"), "There are none. Make one with “align add”.")


@align.command()
@_name
@click.option("--doubtful", is_flag=True, help="Only those that want looking at, the least sure first.")
@json_option
def groups(name: str, doubtful: bool, as_json: bool) -> None:
    """Show an alignment's groups."""
    from workbench.alignment.groups import doubtful_first

    found = workspace().alignments.groups(name)
    numbers = doubtful_first(found) if doubtful else range(1, len(found) + 1)
    print_rows((_row(n, found[n - 1]) for n in numbers), as_json, _GROUP_COLUMNS)


@align.command()
@_name
@_number
def accept(name: str, number: int) -> None:
    """Vouch for a group, so that it goes to the memory."""
    _show(workspace().alignments.open(name).accept(number))


@align.command("leave-out")
@_name
@_number
def leave_out(name: str, number: int) -> None:
    """Keep a group out of the memory."""
    _show(workspace().alignments.open(name).leave_out(number))


@align.command()
@_name
@_number
def merge(name: str, number: int) -> None:
    """Merge a group with the next."""
    _show(workspace().alignments.open(name).merge(number))


@align.command()
@_name
@_number
@click.option("--source", default=1, show_default=True, help="How many source sentences stay in the first half.")
@click.option("--target", default=1, show_default=True, help="How many target sentences do.")
def split(name: str, number: int, source: int, target: int) -> None:
    """Split a group in two."""
    _show(workspace().alignments.open(name).split(number, source, target))


@align.command()
@_name
@_number
@click.argument("side", type=click.Choice(["source", "target"]))
@click.argument("way", type=click.Choice(["up", "down"]))
def move(name: str, number: int, side: str, way: str) -> None:
    """Hand a side's first sentence up to the group before, or its last down to the next."""
    _show(workspace().alignments.open(name).move(number, side, way == "down"))


@align.command()
@_name
def undo(name: str) -> None:
    """Take back the last edit."""
    _show(workspace().alignments.open(name).undo())


@align.command()
@_name
@click.option("--memory", help="The alignment's name by default.")
@json_option
def send(name: str, memory: str | None, as_json: bool) -> None:
    """Put the sound and the accepted groups into a memory."""
    print_report(workspace().alignments.send(name, memory, progress), as_json)


@align.command()
@_name
def remove(name: str) -> None:
    """Delete an alignment. What it has sent to a memory stays there."""
    workspace().alignments.remove(name)
