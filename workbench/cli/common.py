"""What the commands share: the workspace, batches, and printing."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from workbench.model import Report
    from workbench.workspace import Workspace

Command = TypeVar("Command", bound=Callable[..., Any])
Row = Mapping[str, object]

FILE = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Send the texts to this Dask cluster, such as tcp://host:8786, to do the work.",
)
_encode = json.JSONEncoder(ensure_ascii=False).encode
_TABLE_ROWS = 500


def batch_option(each_line: str = "one text a line") -> Callable[[Command], Command]:
    return click.option("--batch", type=FILE, help=f"A file with {each_line}; each gets one answer, in order.")


def source_options(command: Command) -> Command:
    """The fields of a `Selection`."""
    for option in (
        click.option("--corpus", "corpora", multiple=True, help="A monolingual corpus; may be repeated."),
        click.option("--memory", "memories", multiple=True, help="A memory; may be repeated."),
        click.option("--document", "documents", multiple=True, help="A document in the workspace; may be repeated."),
        click.argument("files", nargs=-1, type=FILE),
    ):
        command = option(command)
    return command


@dataclass
class Options:
    path: Path | None
    reverse: bool


def options() -> Options:
    found: Options = click.get_current_context().find_root().obj
    return found


def workspace() -> "Workspace":
    """Closed when the command ends."""
    from workbench.workspace import Workspace

    opened = click.get_current_context().with_resource(Workspace.open(options().path, progress=progress))
    return opened.reversed() if options().reverse else opened


class _Progress:
    """Silent for work that ends within a second."""

    def __init__(self) -> None:
        self._due = 0.0
        self.unfinished_line = False

    def __call__(self, task: str, share: float) -> None:
        now, live = time.monotonic(), sys.stderr.isatty()
        if not self._due:
            self._due = now + 1
        elif now >= self._due:
            self._due, self.unfinished_line = now + (0.2 if live else 10), live
            click.echo(f"\r{task}… {share:.0%}".ljust(60) if live else f"{task}… {share:.0%}", nl=not live, err=True)

    def clear(self) -> None:
        if self.unfinished_line:
            click.echo("\r" + " " * 60 + "\r", nl=False, err=True)
        self._due, self.unfinished_line = 0.0, False


progress = _Progress()


def notice(text: str) -> None:
    progress.clear()
    click.echo(text, err=True)


def inputs(text: str | None, batch: Path | None) -> list[str]:
    from workbench.workspace import read_lines

    if (text is None) == (batch is None):
        raise click.UsageError("Give either a text or --batch FILE.")
    return read_lines(batch) if batch else [text or ""]


def print_json(rows: Iterable[Row]) -> None:
    sys.stdout.writelines(_encode(row) + "\n" for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "; ".join(map(_cell, value))
    return "" if value is None else str(value)


def print_rows(rows: Iterable[Row], as_json: bool, columns: Sequence[str] = (), empty: str = "Nothing found.") -> None:
    """JSON has every key; the table only `columns`, if they are given."""
    if as_json:
        return print_json(rows)
    listed = list(rows)
    if not listed:
        return notice(empty)
    progress.clear()
    columns = columns or list(listed[0])
    cells = [[_cell(row[column]) for column in columns] for row in listed]
    if len(cells) > _TABLE_ROWS:  # so long a list is for other programs
        return click.echo("\n".join("\t".join(row) for row in [list(columns), *cells]))
    heading, *lines = _laid_out([list(columns), *cells])
    return click.echo("\n".join([click.style(heading, bold=True), *lines]))


def _laid_out(rows: list[list[str]]) -> Iterator[str]:
    """Under the first row, with the widest columns wrapped. rich's own table would double a listing's time."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else 200)
    widths = [max(cell_len(line) for cell in each for line in cell.split("\n")) for each in zip(*rows, strict=True)]
    widths = [min(width, console.width) for width in widths]
    while sum(widths) + 3 * len(widths) - 1 > console.width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1

    def wrapped(cell: str, width: int) -> list[str]:
        if cell.isprintable() and cell_len(cell) <= width:
            return [cell]
        return [line.plain for line in Text(cell).wrap(console, width, overflow="fold")]

    for row in rows:
        for parts in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            padded = (part + " " * (width - cell_len(part)) for part, width in zip(parts, widths, strict=True))
            yield f" {'   '.join(padded)}".rstrip()
        if row is rows[0]:
            yield "─" * (sum(widths) + 3 * len(widths) - 1)


def print_answers(
    key: str, questions: Sequence[str], answers: Iterator[Sequence[Row]], as_json: bool, columns: Sequence[str]
) -> None:
    """One answer, itself a list, for each question."""
    if as_json:
        return print_json({key: answer} for answer in answers)
    for question, answer in zip(questions, answers, strict=True):
        if len(questions) > 1:
            click.echo(f"\n{question}")
        print_rows(answer, False, columns)
    return None


def print_report(report: "Report", as_json: bool) -> None:
    if as_json:
        counts = {"imported": report.imported, "duplicates": report.duplicates, "skipped": report.skipped}
        print_json([{"file": report.file, **counts, "reasons": report.reasons, "notices": report.notices}])
    else:
        progress.clear()
        click.echo(report)
