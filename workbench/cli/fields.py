"""`workbench ontology` and `field`."""

from pathlib import Path
from typing import Any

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
    source_options,
    workspace,
)
from workbench.fields.model import AUTOMATIC, NONE, STEPS, Theme
from workbench.model import Selection

_ontology_option = click.option("--ontology", help="An ontology or a thesaurus; the ontology in use by default.")


@click.group()
def ontology() -> None:
    """The ontologies by which texts get their field."""


@ontology.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--name", help="The file's name by default.")
@json_option
def import_files(files: tuple[Path, ...], name: str | None, as_json: bool) -> None:
    """Import SKOS or OWL (.ttl, .rdf, .owl, .nt) or an indented outline (.txt, .md); also .gz."""
    if name and files[1:]:
        raise click.UsageError("--name is for one file.")
    import_file = workspace().fields.import_file
    for file in files:
        print_report(import_file(file, name, progress), as_json)


@ontology.command("list")
@json_option
def list_ontologies(as_json: bool) -> None:
    """List the ontologies."""
    print_rows((entry._asdict() for entry in workspace().fields.all()), as_json)


@ontology.command()
@click.argument("name")
@click.option("--fields", "only_fields", is_flag=True, help="Only its fields.")
@json_option
def concepts(name: str, only_fields: bool, as_json: bool) -> None:
    """List an ontology's concepts."""
    found = workspace().fields.get(name)
    chosen = found.fields if only_fields else found.concepts.values()
    rows = (c._asdict() if as_json else {"labels": list(c.labels.values()), "id": c.id} for c in chosen)
    print_rows(rows, as_json)


@ontology.command()
@click.argument("name")
def use(name: str) -> None:
    """Tell fields by this ontology. With "none", no field steers the candidates."""
    workspace().fields.use(None if name == NONE else name)


@ontology.command()
@click.argument("name")
@click.argument("out", type=FILE)
def export(name: str, out: Path) -> None:
    """Write an ontology as SKOS: .ttl, .rdf or .nt."""
    workspace().fields.export(name, out, progress=progress)


@ontology.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an ontology."""
    workspace().fields.remove(name)


@click.group()
def field() -> None:
    """A text's field, which steers the ranking of its candidates."""


def _rows(themes: list[Theme]) -> list[Row]:
    return [theme._asdict() for theme in themes]


@field.command()
@source_options
@click.option("--text", help="In place of files.")
@_ontology_option
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="How many concepts.")
@click.option("--vectors", is_flag=True, help="Print JSON, with the statistical and the three semantic vectors.")
@json_option
def show(text: str | None, ontology: str | None, limit: int, vectors: bool, as_json: bool, **chosen: Any) -> None:
    """Show the field and leading concepts of some texts, taken together."""
    if text is not None and any(chosen.values()):
        raise click.UsageError("Give either --text or texts to read.")
    ws = workspace()
    if text is None:
        found = ws.clustering.subject(Selection(**chosen), ontology, limit, vectors, progress)
    else:
        found = ws.fields.subject(text, ontology, limit, vectors=vectors)
    if found.notice:
        notice(found.notice)
    for name in chosen["documents"]:
        if (overruled := ws.fields.chosen(name)) != AUTOMATIC:
            label = NONE if overruled == NONE else ws.fields.field(overruled).name(ws.pair.target.tag)
            notice(f"For ranking, the field of {name} is set to: {label}.")
    if as_json or vectors:
        return print_json([found._asdict() | {k: _rows(getattr(found, k)) for k in ("fields", "shares", "concepts")}])
    if found.fields:
        click.echo(f"Field: {', '.join(f'{theme.label} {theme.translation}'.strip() for theme in found.fields)}\n")
    for kind, themes in (("field", found.shares[:5]), ("concept", found.concepts)):
        if themes:
            rows = [{**row, kind: row["label"]} for row in _rows(themes)]
            print_rows(rows, False, (kind, "translation", "weight", "words"))
            click.echo()
    return None


@field.command("set")
@click.argument("document")
@click.argument("name", metavar="FIELD")
def set_field(document: str, name: str) -> None:
    """Overrule a document's field: with a field's label, "none" or "auto"."""
    workspace().fields.choose(document, AUTOMATIC if name == "auto" else name)


@field.command()
@source_options
@click.option("--table", type=FILE, help="A table of texts and their topics, in place of other texts.")
@click.option("-k", "k", type=int, help="How many clusters. By default it grows with the texts, up to 12.")
@click.option(
    "--by", "step", type=click.Choice(list(STEPS)), default="statistical", show_default=True, help="Which vector."
)
@_ontology_option
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@json_option
def cluster(
    table: Path | None, k: int | None, step: str, ontology: str | None, seed: int, as_json: bool, **chosen: Any
) -> None:
    """Group documents by subject, or the paragraphs of one. JSON lists every member."""
    if table and any(chosen.values()):
        raise click.UsageError("Give either --table or texts to read.")
    found = workspace().clustering.cluster(table or Selection(**chosen), k, step, ontology, seed, progress)
    for each in found.notices:
        notice(each)
    rows = (
        {
            "cluster": number,
            "texts": len(each.members),
            "field": each.field.label if each.field else "",
            "concepts": [concept.label for concept in each.concepts],
            "words": each.words,
            "typical": [
                m.opening[:30] if m.number else m.origin for m in each.members[: 2 if each.members[0].number else 6]
            ],
            "members": [member._asdict() for member in each.members],
        }
        for number, each in enumerate(found.clusters, 1)
    )
    print_rows(rows, as_json, ("cluster", "texts", "field", "concepts", "words", "typical"))


@field.command()
@click.argument("table", type=FILE)
@_ontology_option
@click.option("--seeds", type=click.IntRange(1, 100), default=5, show_default=True, help="How many runs to average.")
@click.option("--plot", type=FILE, help="Also draw it, as an SVG file.")
@json_option
def compare(table: Path, ontology: str | None, seeds: int, plot: Path | None, as_json: bool) -> None:
    """Measure what each step of enrichment gains, on a table of texts and their topics."""
    from workbench.evaluation import charts

    if plot:
        charts.check_destination(plot)
    found = workspace().clustering.compare(table, ontology, seeds, progress)
    notice(" ".join([*found.notices, f"{found.texts:,} texts in {found.topics} topics, by “{found.ontology}”."]))
    print_rows((gain._asdict() for gain in found.gains), as_json)
    if plot:
        charts.save(plot, found.charts())


COMMANDS = (ontology, field)
