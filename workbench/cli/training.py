"""`workbench model` and `workbench train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from workbench.cli.common import FILE, json_option, notice, print_rows, progress, workspace

if TYPE_CHECKING:
    from workbench.drafts.neural.runs import Run
    from workbench.workspace import Workspace

_COUNT = click.IntRange(min=1)
_FOR_ANY_RUN = ("resume", "history", "folder", "plot", "as_json")


@click.group()
def model() -> None:
    """The neural model that drafts in this direction."""


@model.command()
@json_option
def show(as_json: bool) -> None:
    """Say which model is in use, or what is lacking."""
    ws = workspace()
    chosen, problem = ws.neural.chosen(), ws.neural.problem()
    row = {"direction": str(ws.pair), "folder": str(chosen or ""), "problem": problem}
    print_rows([row], True) if as_json else click.echo(problem or f"{ws.pair}: {chosen}")


@model.command()
@click.argument("folder", type=FILE)
def use(folder: Path) -> None:
    """Draft with the model in a folder, or with the best round of a training."""
    notice(f"Neural drafts now come from {workspace().neural.use(folder, progress)}.")


@model.command()
@click.argument("name", default="")
def download(name: str) -> None:
    """Download a model from the Hugging Face hub and draft with it; OPUS-MT by default."""
    notice(f"Neural drafts now come from {workspace().neural.download(name, progress)}.")


@click.command()
@click.option("--rounds", type=int, help="Rounds after the first training on the memories; 20 by default.")
@click.option("--memory", "memories", multiple=True, help="May be repeated. Every memory in use by default.")
@click.option("--corpus", "corpora", multiple=True, help="May be repeated. Every monolingual corpus by default.")
@click.option("--from-chosen", is_flag=True, help="Go on from the model in use, instead of from nothing.")
@click.option("--em/--no-em", default=True, help="Without EM, learn from the memories alone for as many steps.")
@click.option("--both-ways/--one-way", default=True, help="With --no-em, the opposite direction can be left out.")
@click.option("--folder", type=FILE, help="For the models and checkpoints; a new one in your data folder by default.")
@click.option("--resume", is_flag=True, help="Go on with the latest training, or the one in --folder.")
@click.option("--history", is_flag=True, help="Only show its rounds.")
@click.option("--first-steps", type=_COUNT, help="Batches in round 0. Sizes follow from the text by default.")
@click.option("--steps", type=_COUNT, help="Batches in each later round.")
@click.option("--width", type=_COUNT, help="Of a new model.")
@click.option("--layers", type=_COUNT, help="In each half of a new model.")
@click.option("--seed", type=int)
@click.option("--plot", type=FILE, help="Save BLEU and perplexity by round, as SVG.")
@json_option
@click.pass_context
def train(
    context: click.Context,
    /,
    memories: tuple[str, ...],
    corpora: tuple[str, ...],
    folder: Path | None,
    resume: bool,
    history: bool,
    plot: Path | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Train neural models both ways by joint EM, on the memories and monolingual corpora."""
    from workbench.drafts.neural.runs import Plan
    from workbench.evaluation import charts

    given = {name for name in context.params if context.get_parameter_source(name) != ParameterSource.DEFAULT}
    if (history or resume) and given - {*_FOR_ANY_RUN, *["rounds"] * (not history)}:
        raise click.UsageError("A training keeps the options with which it began. Only --resume takes --rounds.")
    if plot:
        charts.check_destination(plot)
    ws = workspace()
    try:
        if history:
            run = ws.neural.history(folder)
        elif resume:
            run = ws.neural.resume(folder, asked["rounds"], progress)
        else:
            plan = Plan(**{name: value for name, value in asked.items() if value is not None})
            run = ws.neural.train(plan, memories, corpora, folder, progress)
    except KeyboardInterrupt:
        notice("\n“workbench train --resume” goes on from the last checkpoint.")
        raise
    print_rows(_rows(run) if run else [], as_json, empty="No round has been trained.")
    if run and run.outcomes:
        _advise(ws, run)
        if plot:
            charts.save(plot, run.charts())


def _rows(run: "Run") -> list[dict[str, object]]:
    return [
        {"round": o.round, "direction": str(run.pair(o.side))}
        | {name: value for name, value in o._asdict().items() if name != "side"}
        | {"best": o == run.best(o.side)}
        for o in run.outcomes
    ]


def _advise(ws: "Workspace", run: "Run") -> None:
    for sentence in run.verdict(ws.side):
        notice(sentence)
    if run.best(ws.side):
        used = ws.neural.chosen() == run.model(ws.side)
        advice = "is in use" if used else "is not in use: choose it with “workbench model use”"
        notice(f"The model in {run.model(ws.side)} {advice}.")
