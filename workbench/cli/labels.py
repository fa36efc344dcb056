"""`workbench labels`."""

from pathlib import Path
from typing import Any

import click

from workbench.cli.common import FILE, json_option, notice, print_rows, progress, workspace

_ontology = click.argument("ontology")


@click.group()
def labels() -> None:
    """Translate an ontology's labels, review them with “queue”, and export them as SKOS."""


@labels.command()
@_ontology
@click.option("--rank", type=click.Choice(["best", "probability", "cosine"]), default="best", show_default=True)
@click.option("--synonyms", is_flag=True, help="The alternative labels too.")
@click.option("--decoder/--no-decoder", default=True, help="Whether long labels also go to the statistical engine.")
@json_option
def translate(ontology: str, as_json: bool, **options: Any) -> None:
    """Propose a translation for every label that lacks one, and put the labels in the review queue."""
    found, queued = workspace().labels.translate(ontology, **options, progress=progress)
    rows = (
        {
            "concept": each.concept,
            "label": each.label,
            "translation": each.translations[0].text if each.translations else "",
            "origin": each.translations[0].origin if each.translations else "",
            "others": [candidate.text for candidate in each.translations[1:]],
            "place": [line.text for line in each.place],
        }
        for each in found
    )
    print_rows(rows, as_json, ["label", "translation", "origin", "others"])
    notice(f"Terms added to the review queue: {queued:,}.")


@labels.command("list")
@_ontology
@json_option
def list_labels(ontology: str, as_json: bool) -> None:
    """List the labels with their translations: given, reviewed, proposed, dropped or untranslated."""
    rows = (label._asdict() for label in workspace().labels.all(ontology))
    print_rows(rows, as_json, ["label", "translation", "state", "origin"])


@labels.command()
@_ontology
@click.argument("out", type=FILE)
@click.option("--unreviewed", is_flag=True, help="Also the proposals that nobody has accepted.")
def export(ontology: str, out: Path, unreviewed: bool) -> None:
    """Write the ontology with its reviewed translations as SKOS (.ttl, .rdf or .nt)."""
    notice(f"Labels added in {out}: {workspace().labels.export(ontology, out, unreviewed, progress):,}.")
