"""`workbench corpus`."""

from pathlib import Path

import click

from workbench.cli.common import FILE, json_option, print_report, print_rows, progress, workspace


@click.group()
def corpus() -> None:
    """Monolingual corpora, in either language."""


@corpus.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--name", help="The file's name by default.")
@click.option("--language", help="Its code, if the text does not make it plain.")
@json_option
def import_files(files: tuple[Path, ...], name: str | None, language: str | None, as_json: bool) -> None:
    """Import plain text (also .txt.gz) or documents, each as a corpus."""
    if name and len(files) > 1:
        raise click.UsageError("--name is for one file.")
    corpora = workspace().corpora
    for file in files:
        print_report(corpora.import_file(file, name, language, progress), as_json)


@corpus.command("list")
@json_option
def list_corpora(as_json: bool) -> None:
    """List the corpora."""
    corpora = workspace().corpora
    rows = (
        {"name": c.name, "language": corpora.language(c).tag, "paragraphs": c.lines, "characters": c.characters}
        for c in corpora.all()
    )
    print_rows(rows, as_json, empty="No corpus is imported.")


@corpus.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a corpus."""
    workspace().corpora.remove(name)
