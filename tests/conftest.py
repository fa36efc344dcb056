import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from workbench import Workspace
from workbench.cli.main import cli

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test touches the user's workspace, settings or cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORKBENCH_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("WORKBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the shared folder of public test files is not beside this checkout")
    return SHARED


@pytest.fixture
def ws(tmp_path):
    """An empty Chinese to English workspace."""
    with Workspace.create(tmp_path / "test.workbench") as workspace:
        yield workspace


@pytest.fixture
def remember(ws, tmp_path):
    """Imports (source, target) pairs into a memory of `ws`."""

    def remember(*pairs, memory="test"):
        file = tmp_path / "pairs.tsv"
        file.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
        return ws.memory.import_file(file, memory)

    return remember


@pytest.fixture
def run(ws):
    """Runs a command on `ws`. Gives its JSON objects if `--json` is among the words, and else click's result."""

    def run(*words, fails=False):
        result = CliRunner().invoke(cli, ["-w", str(ws.path), *map(str, words)], catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return [json.loads(line) for line in result.stdout.split("\n") if line] if "--json" in words else result

    return run


@pytest.fixture
def model(ws, tmp_path, monkeypatch):
    """A scripted language model on loopback, set up as the engine for drafts. Keys stay in memory, in workers too."""
    import keyring
    from modelserver import MemoryKeyring, serving

    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "modelserver.MemoryKeyring")
    keyring.set_keyring(MemoryKeyring())
    with serving() as server:
        ws.drafts.endpoint.set_up(server.url, "scripted")
        ws.drafts.choose("endpoint")
        yield server
