"""`workbench profile`."""

from pathlib import Path
from typing import Any

import click

from workbench.cli.common import FILE, json_option, notice, print_json, print_rows, progress, source_options, workspace


@click.command()
@source_options
@click.option("--translation", "translations", multiple=True, type=FILE, help="A file of the translation.")
@click.option("--reference", "references", multiple=True, help="A corpus or a file of native prose.")
@click.option("--limit", type=click.IntRange(0), default=30, show_default=True, help="Of overused words.")
@click.option("--plot", type=FILE, help="Save the parts of speech as an SVG chart.")
@json_option
def profile(plot: Path | None, as_json: bool, **options: Any) -> None:
    """Compare a source, its translation and native prose, and list the words that the translation overuses."""
    from workbench.evaluation import charts

    if plot:
        charts.check_destination(plot)
    found = workspace().profiles.compare(**options, progress=progress)
    if plot:
        charts.save(plot, found.charts())
    overused = [word._asdict() for word in found.overused]
    if as_json:
        profiles = [each._asdict() for each in found.profiles]
        return print_json([{"profiles": profiles, "stretch": found.stretch, "overused": overused}])
    names = [each.text for each in found.profiles]
    print_rows(({"measure": name, **dict.fromkeys(names), **cells} for name, cells in found.table()), False)
    notice(found.note())
    if "translation" in names:
        print_rows(overused, False, ["word", "uses", "expected", "keyness"], "No word is clearly overused.")
    return None
