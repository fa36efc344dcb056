"""`workbench lexicon`, `lexicon-study` and `similar`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.common import FILE, Command, json_option, notice, print_rows, progress, source_options, workspace

if TYPE_CHECKING:
    from workbench.model import Selection
    from workbench.workspace import Workspace


def _two_texts(command: Command) -> Command:
    for option in (
        click.option("--seeds", type=FILE, help="A table of known pairs; then no other dictionary is used."),
        click.argument("target_text"),
        click.argument("source_text"),
    ):
        command = option(command)
    return command


def _texts(ws: "Workspace", *names: str) -> list["Selection"]:
    from workbench.model import Selection

    def named(name: str) -> Selection:
        if Path(name).is_file():
            return Selection(files=[name])
        if any(corpus.name == name for corpus in ws.corpora.all()):
            return Selection(corpora=[name])
        if any(memory.name == name for memory in ws.memory.all()):
            return Selection(memories=[name])
        raise click.ClickException(f"There is no file, corpus or memory named “{name}”.")

    return list(map(named, names))


@click.command()
@_two_texts
@click.option("--words", type=FILE, help="One word or phrase a line. By default, those that no dictionary has.")
@click.option("--limit", type=click.IntRange(1, 100), default=20, show_default=True, help="Candidates for each.")
@click.option(
    "--method", type=click.Choice(["best", "vsm", "eiwr"], case_sensitive=False), default="best", show_default=True
)
@click.option("--window", type=click.IntRange(1, 50), default=10, show_default=True, help="Words to either side.")
@click.option("--save", "name", help="Keep the likely translations under this name, to be offered as candidates.")
@json_option
def lexicon(
    source_text: str,
    target_text: str,
    seeds: Path | None,
    words: Path | None,
    limit: int,
    method: str,
    window: int,
    name: str | None,
    as_json: bool,
) -> None:
    """Find translations in two texts that do not translate each other. Each is a file, a corpus or a memory."""
    from workbench.workspace import read_lines

    ws = workspace()
    source, target = _texts(ws, source_text, target_text)
    asked = [line for line in read_lines(words) if line.strip()] if words else None
    if name is not None:
        name = ws.candidates.dictionaries.free_name(name, "lexicon")
    found = ws.lexicons.learn(
        source, target, asked, seeds=seeds, method=method, limit=limit, window=window, progress=progress
    )
    rows = (guess._asdict() | {"confidence": guess.confidence} for guess in found.guesses)
    print_rows(rows, as_json, ["word", "uses", "confidence", "candidates"])
    notice(found.summary())
    if name:
        notice(f"Translations now offered as candidates: {ws.lexicons.save(name, found, progress):,}.")


@click.command("lexicon-study")
@_two_texts
@click.option("--plot", type=FILE, help="Save the curves as an SVG file.")
@click.option("--at", type=click.Choice(["1", "5", "10", "20"]), multiple=True, default=["1", "20"], help="N to plot.")
@json_option
def study(
    source_text: str, target_text: str, seeds: Path | None, plot: Path | None, at: tuple[str, ...], as_json: bool
) -> None:
    """Measure each method's P@N against window, corpus size, seed count and word frequency."""
    from workbench.evaluation.charts import check_destination, save
    from workbench.mining.lexicon.model import charts

    if plot:
        check_destination(plot)
    ws = workspace()
    source, target = _texts(ws, source_text, target_text)
    points = ws.lexicons.study(source, target, seeds, progress)
    rows = (
        {"factor": p.factor, "step": p.step, "method": p.method, "words": p.words}
        | {f"P@{depth}": value for depth, value in p.precision.items()}
        for p in points
    )
    print_rows(rows, as_json)
    if plot:
        save(plot, charts(points, [*map(int, at)]))


@click.command()
@click.argument("word")
@source_options
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@json_option
def similar(word: str, limit: int, as_json: bool, **texts: tuple[str, ...]) -> None:
    """List the words that are used like this one: in the texts named, or in all corpora and memories."""
    from workbench.model import Selection
    from workbench.text.folding import has_han

    ws = workspace()
    if ws.pair.source.spaced == bool(has_han(word)) != ws.pair.target.spaced and not any(texts.values()):
        ws = ws.reversed()  # its script shows that it is a word of the other language
    found = ws.lexicons.similar(word, Selection(**texts), limit, progress)
    print_rows((each._asdict() for each in found), as_json)


COMMANDS = (lexicon, study, similar)
