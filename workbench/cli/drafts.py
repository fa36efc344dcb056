"""`workbench draft`, `workbench engines` and `workbench endpoint`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.common import (
    Row,
    batch_option,
    inputs,
    json_option,
    notice,
    print_json,
    print_rows,
    progress,
    workspace,
)
from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    from workbench.drafts.drafts import Draft
    from workbench.drafts.settings import Setup

_ENGINE = click.Choice(["statistical", "neural", "endpoint"])
_document_option = click.option("--document", "name", help="A document in the workspace.")
_segment_option = click.option("--segment", "number", type=click.IntRange(1, 1 << 31), help="One of its segments.")


def _row(draft: "Draft") -> Row:
    return {
        **draft._asdict(),
        "lacking": [{"source": source, "target": target} for source, target in draft.lacking],
        "findings": [{"rule": f.rule, "severity": f.severity, "message": f.message} for f in draft.findings],
    }


def _print(drafts: Iterable["Draft"], as_json: bool, heading: str = "", **facts: object) -> None:
    progress.clear()
    if as_json:
        print_json([{**facts, "drafts": list(map(_row, drafts))}])
        sys.stdout.flush()
        return
    for draft in drafts:
        click.echo(f"{heading}[{draft.engine}] {draft.text}")
        for line in (*draft.shortcomings(), *(f"{f.severity}: {f.message}" for f in draft.findings)):
            click.echo(f"    {line}")


@click.command()
@click.argument("text", required=False)
@batch_option()
@_document_option
@_segment_option
@click.option("--engine", type=_ENGINE, help="By default the one chosen with `engines --use`.")
@click.option("--best", type=click.IntRange(1, 20), default=1, help="Show up to this many. A segment takes the first.")
@click.option("--typed", help="Complete a translation that begins with this.")
@click.option("--again", is_flag=True, help="In a document, redo the machine drafts that you have not touched.")
@click.option("--prompt", is_flag=True, help="Show what the endpoint would be sent, and send nothing.")
@json_option
def draft(
    text: str | None,
    batch: Path | None,
    name: str | None,
    number: int | None,
    engine: str | None,
    best: int,
    typed: str | None,
    again: bool,
    prompt: bool,
    as_json: bool,
) -> None:
    """Draft a text by machine, or a document's empty segments. A draft is never confirmed."""
    if [text, batch, name].count(None) != 2 or ((number or again) and name is None):
        raise click.UsageError("Give a text, --batch FILE, or --document NAME. --segment and --again need a document.")
    if text is None and not number and (typed is not None or prompt or (name and best > 1)):
        raise click.UsageError("--typed and --prompt need a text or a --segment, and so does --best in a document.")
    ws = workspace()
    if text is not None:
        if prompt:
            return click.echo(ws.drafts.prompt(text, typed or ""))
        return _print(ws.drafts.draft(text, engine, best, typed or "", progress), as_json, source=text)
    if name is None:
        texts = inputs(None, batch)
        for line, (drafts, problem) in enumerate(ws.drafts.draft_many(texts, engine, best, progress), 1):
            _print(drafts, as_json, f"{line}. ", source=texts[line - 1], problem=problem)
            if problem and texts[line - 1].strip():
                notice(f"Line {line}: {problem}")
        return None
    drafter = ws.documents.drafter(name)
    if number and prompt:
        return click.echo(drafter.prompt(number, typed))
    if number:
        return _print(drafter.segment(number, engine, best, typed, progress), as_json, number=number)
    drafted = drafter.document(engine, again, progress)
    for number, each in drafted.drafts.items():
        _print([each], as_json, f"{number}. ", number=number)
    if drafted.stopped:
        raise WorkbenchError(" ".join(drafted.notices()))
    return notice(" ".join(drafted.notices()))


@click.command()
@click.option("--use", type=_ENGINE, help="Draft with this one from now on, in every workspace.")
@click.option("--tune", is_flag=True, help="First fit the statistical engine's weights to the memories.")
@click.option("--untune", is_flag=True, help="First go back to its default weights.")
@json_option
def engines(use: str | None, tune: bool, untune: bool, as_json: bool) -> None:
    """List the engines for drafts, with what each still needs."""
    drafts = (ws := workspace()).drafts
    if untune:
        ws.statistical.reset()
    if tune:
        notice(drafts.tune(progress))
    if use:
        drafts.choose(use)
    rows = (
        {"engine": name, "chosen": name is drafts.chosen(), "ready": not problem, "problem": problem}
        for name, problem in drafts.engines().items()
    )
    print_rows(rows, as_json)


@click.group()
def endpoint() -> None:
    """Your own language model, at any OpenAI-compatible address. It is off until it is set."""


def _show(setup: "Setup", as_json: bool) -> None:
    print_rows([setup._asdict()], as_json)
    notice(setup.disclosure())


@endpoint.command("set")
@click.argument("url")
@click.argument("model")
@click.option("--ask-key", is_flag=True, help="Ask for its key, or read it from a pipe, and keep it in the keyring.")
@click.option("--environment-key", is_flag=True, help="Take its key from WORKBENCH_ENDPOINT_KEY at each use.")
@click.option("--no-key", is_flag=True, help="Remove the key that this address has.")
@click.option("--timeout", type=float, default=120, show_default=True, help="Seconds to wait for one answer.")
@json_option
def set_up(
    url: str, model: str, ask_key: bool, environment_key: bool, no_key: bool, timeout: float, as_json: bool
) -> None:
    """Set it up, as in: set http://localhost:11434/v1 qwen3. Nothing is sent."""
    if ask_key + environment_key + no_key > 1:
        raise click.UsageError("Give only one of --ask-key, --environment-key and --no-key.")
    # No option takes the key itself: other users can read a command's arguments, and the shell keeps them.
    key = "" if no_key else None
    if ask_key:
        key = click.prompt("Key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline().strip()
        if not key:
            raise click.UsageError("No key was given.")
    _show(workspace().drafts.endpoint.set_up(url, model, key, timeout, environment_key), as_json)


@endpoint.command()
@json_option
def show(as_json: bool) -> None:
    """Show its set-up, and what is sent where."""
    own = workspace().drafts.endpoint
    _show(setup, as_json) if (setup := own.setup()) else notice(own.problem())


@endpoint.command()
def test() -> None:
    """Send it a greeting, which holds none of your text."""
    notice(f"It answered: “{workspace().drafts.endpoint.test(progress)[:200]}”.")


@endpoint.command()
def off() -> None:
    """Forget its address and its key."""
    workspace().drafts.endpoint.turn_off()


@endpoint.command()
@click.argument("item")
@click.option("--sentence", default="", help="The sentence that it stands in.")
@json_option
def renderings(item: str, sentence: str, as_json: bool) -> None:
    """Propose renderings of a cultural vacancy. Accept one with `mention resolve` or `annotation add`."""
    found = workspace().drafts.renderings(item, sentence, progress)
    print_rows(({"text": each.text, "strategy": each.strategy} for each in found), as_json)


@endpoint.command()
@click.argument("text", required=False)
@_document_option
@_segment_option
@click.option("--accept", metavar="PROPOSAL", help="Send nothing; make the paragraph one segment, with this draft.")
@json_option
def rewrite(text: str | None, name: str | None, number: int | None, accept: str | None, as_json: bool) -> None:
    """Propose a source paragraph, or a segment's paragraph, rewritten for the foreign reader."""
    if text is not None and (name, number, accept) == (None, None, None):
        return _print([workspace().drafts.rewrite(text, progress=progress)], as_json)
    if text is not None or name is None or number is None:
        raise click.UsageError("Give either a text, or --document NAME and --segment N.")
    drafter = workspace().documents.drafter(name)
    proposal = drafter.rewrite(number, accept, progress)
    if accept is not None:
        drafter.accept(proposal)
    return _print([proposal.draft], as_json, number=proposal.parts[0].number)


COMMANDS = (draft, engines, endpoint)
