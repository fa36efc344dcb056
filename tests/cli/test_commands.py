import re
import subprocess
import sys

import docx
import pytest
from lxml import etree

from workbench import Workspace


def test_a_document_is_edited_command_by_command(run, tmp_path):
    def segments(*only):
        return [(s["source"], s["target"], s["status"]) for s in run("document", "segments", "a.txt", *only, "--json")]

    run("document", "add", "--text", "湖很大。桥很老。塔很高。", "--name", "a")
    run("document", "set", "a.txt", 1, "Big lake.", "--confirm")
    run("document", "set", "a.txt", 2, "New bridge.")
    run("document", "replace", "a.txt", "new", "Old")
    run("document", "move", "a.txt", 2, "earlier")
    run("document", "comment", "a.txt", 2, "How old?")
    assert "--force" in run("document", "export", "a.txt", tmp_path / "out.txt", fails=True).stderr
    run("document", "omit", "a.txt", 3, "dull")
    run("document", "export", "a.txt", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text(encoding="utf-8-sig") == "Old bridge. Big lake."
    assert segments("--status", "commented") == [("桥很老。", "Old bridge.", "draft")]
    run("document", "join", "a.txt", 1, "--paragraph")
    assert len(segments()) == 1
    run("document", "undo", "a.txt")
    first = run("document", "history", "a.txt", 2, "--json")[-1]
    run("document", "history", "a.txt", 2, "--restore", first["id"])
    assert segments()[:2] == [("湖很大。", "Big lake.", "confirmed"), ("桥很老。", "New bridge.", "draft")]


def test_a_batch_gets_one_answer_a_line_in_any_encoding(run, remember, tmp_path):
    remember(("湖很大。", "[bold]Big[/bold] lake."))
    (tmp_path / "batch.txt").write_bytes("湖很大。\r\n\r\n别的句子\r\n".encode("utf-16"))
    answers = run("memory", "lookup", "--batch", tmp_path / "batch.txt", "--json")
    assert [[match["kind"] for match in answer["matches"]] for answer in answers] == [["exact"], [], []]
    assert "[bold]Big[/bold]" in run("memory", "lookup", "湖很大。").stdout
    assert (
        run("--reverse", "memory", "lookup", "[bold]Big[/bold] lake.", "--json")[0]["matches"][0]["target"]
        == "湖很大。"
    )


@pytest.mark.parametrize("command", ["memory import", "glossary import", "document add"])
@pytest.mark.parametrize(("name", "cause"), [("absent.txt", "no such file"), ("scan.pdf", "(save|is read from)")])
def test_a_file_that_cannot_be_read_is_named_and_changes_nothing(run, ws, tmp_path, command, name, cause):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7")
    assert re.match(f"Error: {name}: .*{cause}", run(*command.split(), tmp_path / name, fails=True).stderr, re.I)
    assert (ws.memory.all(), ws.glossary.concepts(), ws.documents.all()) == ([], [], [])


def test_help_and_the_window_load_nothing_slow():
    script = "import sys, workbench.{}; sys.exit(', '.join({} & set(sys.modules)) or 0)"
    for module, slow in (("cli.main", {"numpy", "PySide6"}), ("gui.window", {"numba", "rjieba", "lxml", "spylls"})):
        assert subprocess.run([sys.executable, "-c", script.format(module, slow)], capture_output=True).stderr == b""


def test_simple_commands_load_nothing_heavy(ws, remember):
    remember(("古桥", "Old bridge"))
    ws.glossary.add("园林", "garden")
    name = ws.documents.add_text("古桥很美。").name
    lists = ["document", "memory", "glossary", "dictionary", "thesaurus", "corpus", "align", "queue", "ontology"]
    lists += ["domain", "patterns", "ratings", "annotation", "backup"]
    commands = [["--help"], *([group, "list"] for group in lists), ["glossary", "find", "古桥很美"]]
    commands += [["document", "segments", name], ["document", "set", name, "1", "A fine bridge.", "--confirm"]]
    script = f"""if True:
        import sys
        from workbench.cli.main import cli
        heavy = "numpy numba PySide6 rjieba pypinyin wordfreq HanTa simplemma rdflib spylls sqlite_utils".split()
        for words in {commands!a}:
            cli(["-w", sys.argv[1], *words], standalone_mode=False)
            assert not (loaded := set(heavy) & set(sys.modules)), (words, loaded)"""
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script, ws.path], capture_output=True)
    assert not done.returncode, done.stderr.decode()


def test_case_00_by_the_command_line(run, shared, tmp_path):
    case = shared / "cases/00-brochure"
    run("memory", "import", case / "old.tmx")
    run("glossary", "import", case / "glossary.txt")
    run("document", "add", case / "brochure.docx")
    run("document", "pretranslate", "brochure.docx")
    segments = run("document", "segments", "brochure.docx", "--json")
    assert any(segment["source"].endswith("。”") for segment in segments)
    for segment in segments:
        run("document", "set", "brochure.docx", segment["number"], segment["target"] or "Text.", "--confirm")
    run("document", "export", "brochure.docx", tmp_path / "out.docx", "--force")
    assert [p.text for p in docx.Document(tmp_path / "out.docx").paragraphs[1:3]] == [
        "The City at a Glance",
        "Text. Text. Text.",
    ]
    assert [t["target"] for t in run("glossary", "find", "老街上的龍舟博物館免費開放。", "--json")] == [
        "dragon boat",
        "museum",
    ]
    run("glossary", "export", tmp_path / "terms.tmx")
    assert etree.DTD(shared / "formats/schemas/tmx/tmx14.dtd").validate(etree.parse(tmp_path / "terms.tmx"))


def test_cases_of_matching_and_recognition(ws, shared, tmp_path):
    cases = shared / "cases"
    ws.memory.import_file(cases / "03-false-100-percent/tm.tmx")
    assert ws.memory.lookup((cases / "03-false-100-percent/source.txt").read_text(encoding="utf-8"))[0].score == 99
    [segment] = ws.documents.open(ws.documents.add(cases / "06-docx-tag-soup/input.docx").name).segments()
    (tmp_path / "plain.tsv").write_text(f"{segment.source.text}\tPlug it in.\n", encoding="utf-8")
    ws.memory.import_file(tmp_path / "plain.tsv")
    assert (len(segment.source.codes), ws.memory.lookup(segment.source)[0].score) == (1, 99)
    ws.glossary.import_file(cases / "22-cjk-term-matching/glossary.tsv")
    lines = (cases / "22-cjk-term-matching/source.txt").read_text(encoding="utf-8").split()
    assert [[hit.pairs[0].source for hit in ws.glossary.find(line)] for line in lines] == [["API", "泵", "数据库"], []]
    with Workspace.create(tmp_path / "13.workbench", "en", "zh-CN") as other:
        other.memory.import_file(cases / "13-hans-hant-mixed/tm.tmx")
        editor = other.documents.open(other.documents.add(cases / "13-hans-hant-mixed/source.txt").name)
        assert [(s.source.text, s.target.text) for s in editor.pretranslate().segments] == [("Mouse", "鼠标")]
