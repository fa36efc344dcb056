"""The manual says what the program does."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from workbench.cli.main import cli
from workbench.folders import resource

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.fixture
def in_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(resource("sample"), tmp_path / "sample"))


def test_every_command_is_documented():
    rows = page("commands.md").splitlines()
    for name, command in cli.commands.items():
        own = " ".join(row for row in rows if re.match(rf"\|[^|]*`{name}`", row))
        assert own, name
        for subcommand in command.commands if isinstance(command, click.Group) else ():
            assert f"`{subcommand}`" in own, f"{name} {subcommand}"


def test_the_example_commands_run(in_sample):
    for line in re.search(r"```sh\n(.*?)```", page("commands.md"), re.S)[1].splitlines():
        result = CliRunner().invoke(cli, shlex.split(line)[1:], catch_exceptions=False)
        assert not result.exit_code, result.output
    assert Path("english.docx").exists() and Path("terms.tmx").exists()


def examples(kinds):
    for file in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for kind, block in re.findall(r"^```(\w*)\n(.*?)^```", file.read_text(encoding="utf-8"), re.S | re.M):
            if kind in kinds:
                yield block


def test_every_command_shown_is_one_that_the_program_accepts():
    lines = [part for block in examples(("", "sh")) for line in block.splitlines() for part in line.split("&&")]
    shown = [found[1] for line in lines if (found := re.match(r"\s*(?:uv run )?workbench ([^[].*)", line))]
    assert len(shown) > 50
    for line in shown:
        command, context, words = cli, None, shlex.split(line.partition(" > ")[0], comments=True)
        while isinstance(command, click.Group):
            context = click.Context(command, context)
            _, words, _ = command.make_parser(context).parse_args(words)
            _, command, words = command.resolve_command(context, words)
        given, surplus, _ = command.make_parser(click.Context(command, context)).parse_args(words)
        assert not surplus, line
        assert all(isinstance(given.get(each.name), str | tuple | list) for each in command.params if each.required), (
            line
        )


def test_the_api_example_runs_and_its_methods_exist(in_sample, capsys):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("api.md"), re.S)[1], names)
    assert "calling card" in capsys.readouterr().out
    for part, methods in re.findall(r"^\| `(\S+)` \| (.*) \|$", page("api.md"), re.M):
        for method in re.findall(r"`(\w+)`", methods):
            assert hasattr(eval(part, names), method), f"{part}.{method}"


def test_links_lead_somewhere():
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", file.read_text(encoding="utf-8")):
            assert (file.parent / link).exists(), f"{file.name}: {link}"
