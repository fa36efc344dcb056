"""`workbench document`: whole documents."""

from pathlib import Path

import click

from workbench.cli import editing, reviewing
from workbench.cli.common import FILE, json_option, notice, print_rows, progress, workspace
from workbench.errors import Unfinished, WorkbenchError


@click.group(commands=[reviewing.send, reviewing.receive, *editing.group.commands.values()])
def document() -> None:
    """Documents and their segments."""


@document.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--text", help="Add this text, in the place of a file.")
@click.option("--name", default="Pasted text.txt", show_default=True, help="What to call it.")
@json_option
def add(files: tuple[Path, ...], text: str | None, name: str, as_json: bool) -> None:
    """Add Word, PowerPoint, Excel, HTML, Markdown, XLIFF or text files."""
    if bool(files) == (text is not None):
        raise click.UsageError("Give either files or --text.")
    documents, rows = workspace().documents, []
    for added in map(documents.add, files) if files else [documents.add_text(text or "", name)]:
        for message in added.notices:
            notice(f"{added.name}: {message}")
        rows.append({"name": added.name, "segments": sum(documents.open(added.name).counts().values())})
    print_rows(rows, as_json)


@document.command("list")
@json_option
def list_documents(as_json: bool) -> None:
    """List the documents."""
    documents, rows = workspace().documents, []
    for editor in (documents.open(each.name) for each in documents.all()):
        counts = editor.counts()
        done = sum(count for status, count in counts.items() if status.finished)
        name, direction = editor.document.name, str(editor.direction.pair)
        rows.append({"name": name, "direction": direction, "segments": sum(counts.values()), "confirmed": done})
    print_rows(rows, as_json, empty="There are no documents yet.")


@document.command()
@click.argument("name")
@click.option(
    "--min", "minimum", type=click.IntRange(50, 101), default=100, show_default=True, help="The lowest score."
)
@json_option
def pretranslate(name: str, minimum: int, as_json: bool) -> None:
    """Fill empty segments from the memory, as drafts."""
    edit = workspace().documents.open(name).pretranslate(minimum, progress)
    print_rows([{"name": name, "filled": len(edit.segments)}], as_json)


@document.command()
@click.argument("name")
@click.argument("file", type=FILE)
@json_option
def revise(name: str, file: Path, as_json: bool) -> None:
    """Update the source file, keeping the work done."""
    print_rows([workspace().documents.revise(name, file)._asdict()], as_json)


@document.command()
@click.argument("name")
@click.argument("out", type=FILE)
@click.option("--force", is_flag=True, help="Export despite errors; untranslated segments keep their source.")
def export(name: str, out: Path, force: bool) -> None:
    """Write the translated document."""
    try:
        exported = workspace().documents.export(name, out, force, progress)
    except Unfinished as error:
        raise WorkbenchError(f"{name}: {error} Add --force to export it as it is.") from error
    notice(" ".join([f"{out.name}: {exported.segments:,} segments written.", *exported.notices]))


@document.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a document. What was confirmed stays in the memory."""
    workspace().documents.remove(name)


@document.command()
@click.argument("name")
@json_option
def analyse(name: str, as_json: bool) -> None:
    """Count a document by match band, as it would be billed."""
    analysis = workspace().documents.analyse(name, progress)
    bands = [*analysis.bands, analysis.total]
    print_rows(({**band._asdict(), "rule": analysis.rule} for band in bands), as_json, analysis.total._fields)
    if not as_json:
        click.echo(f"\n{analysis.rule}")
