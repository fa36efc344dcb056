import gzip

import pytest

from workbench import WorkbenchError, Workspace

CHINESE = ["古桥建于明代，是全城最老的石桥。", "每逢端午节，市民都来看龙舟。"]
ENGLISH = ["The bridge is the oldest in the town.", "It was built of stone."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_text_is_read_as_people_save_it(ws, tmp_path, encoding):
    (path := tmp_path / "town.txt").write_bytes("\r\n\r\n  ".join(CHINESE).encode(encoding))
    assert ws.corpora.import_file(path).imported == 2
    assert list(ws.corpora.lines("town.txt")) == CHINESE
    assert ws.corpora.all(0)[0].characters == len("".join(CHINESE))


def test_the_commands(run, tmp_path):
    (path := tmp_path / "guide.txt.gz").write_bytes(gzip.compress("\n".join(ENGLISH * 20_000).encode()))
    run("corpus", "import", path)
    assert "replaces" in run("corpus", "import", path).stdout
    [corpus] = run("corpus", "list", "--json")
    assert (corpus["name"], corpus["language"], corpus["paragraphs"]) == ("guide.txt", "en", 40_000)
    assert "not Chinese" in run("terms", "extract", "--corpus", "guide.txt", fails=True).stderr
    run("corpus", "remove", "guide.txt")
    assert not run("corpus", "list", "--json")


def test_terms_are_extracted_from_a_corpus(ws, tmp_path):
    (path := tmp_path / "town.txt").write_text("\n".join(CHINESE), encoding="utf-8")
    ws.corpora.import_file(path, "town")
    assert "龙舟" in [each.term for each in ws.terms.extract(corpora=["town"])]


def test_languages_of_one_script_are_told_apart_and_a_third_is_refused(tmp_path):
    (german := tmp_path / "de.txt").write_text(
        "Die Brücke ist die älteste der Stadt und wurde aus Stein gebaut.", "utf-8"
    )
    (french := tmp_path / "fr.txt").write_text("Le pont est le plus ancien de la ville.")
    with Workspace.create(tmp_path / "w.workbench", "en", "de") as ws:
        ws.corpora.import_file(german)
        with pytest.raises(WorkbenchError, match="not clearly English or German"):
            ws.corpora.import_file(french)
        assert [corpus.side for corpus in ws.corpora.all()] == [1]


def test_a_failed_import_leaves_the_earlier_corpus(ws, tmp_path):
    (path := tmp_path / "guide.txt.gz").write_bytes(whole := gzip.compress("\n".join(ENGLISH * 90_000).encode()))
    ws.corpora.import_file(path)
    path.write_bytes(whole[:-50])
    with pytest.raises(WorkbenchError, match="cut off"):
        ws.corpora.import_file(path)
    assert sum(1 for _ in ws.corpora.lines("guide.txt")) == 180_000
