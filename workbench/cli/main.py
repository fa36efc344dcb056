"""The `workbench` command."""

import gc
import io
import multiprocessing
import os
import sys
from pathlib import Path

import click

from workbench.cli import (
    alignment,
    candidates,
    checks,
    corpora,
    documents,
    domain,
    drafts,
    evaluation,
    fields,
    glossary,
    labels,
    lexicon,
    memory,
    patterns,
    profiles,
    ratings,
    terms,
    thesaurus,
    training,
    upkeep,
    vacancies,
)
from workbench.cli.common import FILE, Options, notice, options, progress, workspace
from workbench.errors import WorkbenchError
from workbench.folders import default_workspace


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        is_file = args[0] not in self.commands and (Path(args[0]).suffix or Path(args[0]).is_file())
        return super().resolve_command(ctx, ["open", *args] if is_file else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except WorkbenchError as error:
            raise click.ClickException(str(error)) from error
        finally:
            progress.clear()


@click.group(cls=_Commands, invoke_without_command=True, subcommand_metavar="[FILE... | COMMAND]")
@click.option("-w", "--workspace", "path", type=FILE, help="The workspace file; yours by default.")
@click.option("--reverse", is_flag=True, help="Work from the target language to the source.")
@click.version_option(package_name="lacuna-workbench", prog_name="Lacuna Workbench")
@click.pass_context
def cli(context: click.Context, path: Path | None, reverse: bool) -> None:
    """Lacuna Workbench. With no command it opens the window, with any documents named."""
    context.obj = Options(path, reverse)
    if context.invoked_subcommand is None:
        context.invoke(open_window)


@cli.command("open")
@click.argument("files", nargs=-1, type=FILE)
def open_window(files: tuple[Path, ...]) -> None:
    """Open the window, with these documents."""
    from workbench.gui.start import run

    run(options().path, files, options().reverse)


@cli.command()
def demo() -> None:
    """Open the window on a scratch copy of the sample workspace."""
    from workbench.demo import scratch_copy
    from workbench.gui.start import run

    with scratch_copy() as path:
        run(path, scratch=True)


@cli.command()
@click.option("--source", default="zh-CN", show_default=True)
@click.option("--target", default="en", show_default=True)
def init(source: str, target: str) -> None:
    """Make a workspace for a pair of languages."""
    from workbench.workspace import Workspace

    with Workspace.create(options().path or default_workspace(), source, target) as made:
        notice(f"Made {made.path} for {made.pair}.")


@cli.command()
def learn() -> None:
    """Bring the index, word links and statistics up to date."""
    notice("Word links are learnt." if workspace().learn(progress) else "Everything is up to date.")


for command in (
    alignment.align,
    memory.memory,
    thesaurus.thesaurus,
    corpora.corpus,
    domain.domain,
    labels.labels,
    glossary.glossary,
    documents.document,
    checks.check,
    profiles.profile,
    training.model,
    training.train,
    patterns.patterns,
    ratings.ratings,
    evaluation.evaluate,
    *candidates.COMMANDS,
    *drafts.COMMANDS,
    *fields.COMMANDS,
    *vacancies.COMMANDS,
    *terms.COMMANDS,
    *lexicon.COMMANDS,
    *upkeep.COMMANDS,
):
    cli.add_command(command)


def _with_wildcards(words: list[str]) -> list[str]:
    """Windows leaves *.tmx to the program. click would also expand ?, ~ and %NAME% in a translation."""
    from glob import glob

    patterns = {word for word in words if "*" in word and Path(word).suffix}
    return [each for word in words for each in (word in patterns and sorted(glob(word))) or [word]]  # noqa: PTH207


def main() -> None:
    if sys.stdout is None or sys.stderr is None:  # a windowed program on Windows has neither
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    multiprocessing.freeze_support()
    # Start-up and imports make millions of objects and hardly any cycles.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a pipe in the local code page, which may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        cli(_with_wildcards(sys.argv[1:]) if sys.platform == "win32" else None, prog_name="workbench")
    finally:
        gc.freeze()  # or Python's parting collections over numba's objects would take a quarter of a second
