"""`workbench domain`."""

from pathlib import Path
from typing import Any

import click

from workbench.cli.common import (
    FILE,
    Command,
    json_option,
    notice,
    print_json,
    print_rows,
    progress,
    source_options,
    workspace,
)

_name = click.argument("name")


def _subject(command: Command) -> Command:
    command = click.option("--label", "labels", multiple=True, help="A term of the subject; may be repeated.")(command)
    command = click.option("--ontology", default="", help="An imported ontology, for its labels.")(command)
    return _name(source_options(json_option(command)))


@click.group()
def domain() -> None:
    """Resources for one subject: a corpus out of the memories, and Wikipedia's titles."""


@domain.command()
@_subject
@click.option("--size", type=int, help="In units. A tenth of the memories by default, and at most 25,000.")
def select(name: str, as_json: bool, **options: Any) -> None:
    """Select the units that are about these labels or texts. Candidates then prefer them."""
    print_rows([workspace().domains.select(name, **options, progress=progress)._asdict()], as_json)


@domain.command("list")
@json_option
def list_domains(as_json: bool) -> None:
    """List the domain corpora."""
    print_rows((each._asdict() for each in workspace().domains.all()), as_json, empty="No domain corpus is selected.")


@domain.command()
@_name
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@json_option
def units(name: str, limit: int, as_json: bool) -> None:
    """Show a domain corpus's most typical units."""
    print_rows(({"source": u.source, "target": u.target} for u in workspace().domains.units(name, limit)), as_json)


@domain.command()
@_name
def on(name: str) -> None:
    """Prefer a domain corpus again."""
    workspace().domains.switch(name, True)


@domain.command()
@_name
def off(name: str) -> None:
    """Keep a domain corpus without preferring it."""
    workspace().domains.switch(name, False)


@domain.command()
@_name
@click.argument("out", type=FILE)
def export(name: str, out: Path) -> None:
    """Write a domain corpus as TMX."""
    notice(f"Entries written to {out}: {workspace().domains.export(out, name):,}.")


@domain.command()
@_name
def remove(name: str) -> None:
    """Forget a domain corpus. Its units stay in their memories."""
    workspace().domains.remove(name)


@domain.command()
@_subject
@click.option("--dump", multiple=True, required=True, type=FILE, help="The dump's folder, or each of its files.")
@click.option("--category", "categories", multiple=True, help="As that Wikipedia names it; may be repeated.")
@click.option("--depth", type=int, default=1, show_default=True, help="Levels of subcategories.")
def titles(name: str, as_json: bool, **options: Any) -> None:
    """Build a dictionary from Wikipedia's titles, for named categories or those that the labels fall in.

    It needs the page, langlinks and categorylinks .sql.gz files of either language, and linktarget with a newer dump.
    """
    built = workspace().titles.build(name, **options, progress=progress)
    if as_json:
        return print_json([built._asdict()])
    return print_rows([{**built._asdict(), "categories": built.categories[:20]}], False)
