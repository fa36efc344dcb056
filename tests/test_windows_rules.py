"""What Windows asks of a program, as far as another system can play its part."""

import subprocess
import sys
from pathlib import Path

import pytest

from workbench import WorkbenchError
from workbench.cli.main import _with_wildcards
from workbench.folders import file_stem
from workbench.formats.files import replacing


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ('杭州 2024/25: "final"?', "杭州 2024_25_ _final__"),
        ("..\\up", "_up"),
        ("Aux", "_Aux"),
        ("com1.old", "_com1.old"),
        ("Console", "Console"),
        ("Notes. ", "Notes"),
        ("...", "_"),
        ("长" * 300, "长" * 60),
    ],
)
def test_a_name_from_the_workspace_is_offered_as_a_legal_file_name(name, stem):
    assert file_stem(name) == stem


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_an_export_waits_for_a_virus_scanner_but_not_for_word(tmp_path, monkeypatch, refusals, content):
    def held(draft, place, replace=Path.replace):
        if next(holding, None) is not None:
            raise PermissionError
        return replace(draft, place)

    holding, errors = iter(range(refusals)), []
    (path := tmp_path / "out.docx").write_bytes(b"old")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(Path, "replace", held)
        patch.setattr("time.sleep", lambda seconds: None)
        try:
            with replacing(path) as file:
                file.write(b"new")
        except WorkbenchError as error:
            errors.append("open in Word" in str(error))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]
    assert errors == [True] * (content == b"old")


def test_the_source_is_not_overwritten_under_its_name_in_another_case(ws, tmp_path):
    for name in ("Town.txt", "town.txt"):
        (tmp_path / name).write_text("古镇。", encoding="utf-8")
    ws.documents.add(tmp_path / "Town.txt")
    with pytest.raises(WorkbenchError, match="source file itself"):
        ws.documents.export("Town.txt", tmp_path / "town.txt", force=True)


def test_only_patterns_of_files_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.tmx", "a.tmx", "Whys"):
        Path(name).touch()
    text = ["Why?", "*", "~5%PATH%", "*.tbx"]
    assert _with_wildcards(["*.tmx", *text]) == ["a.tmx", "b.tmx", *text]


def test_a_windowed_program_needs_no_streams(ws):
    code = "import sys; from workbench.cli.main import main; sys.stdin = sys.stdout = sys.stderr = None; main()"
    assert not subprocess.run([sys.executable, "-c", code, "-w", ws.path, "memory", "list", "--json"]).returncode
