import gzip
import os
import sys

import pytest

from workbench import Workspace
from workbench.candidates import suggesting
from workbench.errors import Cancelled, WorkbenchError
from workbench.text.pinyin import names, reading

DING = """# A few lines in Ding's format
Kneipe {f} [ugs.]; Gaststätte {f} | Kneipen {pl} :: pub [Br.]; bar (for drinks; not of soap) | pubs
etw. besichtigen {vt} :: to visit sth.
Eigenkapital {n} [econ.] | Eigenmittel {pl} :: equity
"""
CEDICT = "# CC-CEDICT\n雲遊館 云游馆 [yun2 you2 guan3] /virtual museum/(coll.) online gallery/CL:個|个[ge4]/\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        data = text.encode(encoding)
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    return write


def test_ding(tmp_path, write):
    with Workspace.create(tmp_path / "de.workbench", "en", "de") as ws:
        report = ws.candidates.dictionaries.import_file(write("de-en.txt", DING))
        assert (report.imported, report.skipped) == (6, 1)
        assert [(c.text, c.register) for c in ws.candidates.find("bar")] == [("Kneipe", "informal"), ("Gaststätte", "")]
        assert ws.candidates.from_dictionary("visited") == ["besichtigen"]
        assert ws.reversed().candidates.from_dictionary("Kneipen") == ["pubs", "pub", "bar"]
        assert ws.candidates.suggest("vsiit")[0] == ("visit", "", "besichtigen", "typo")
        with pytest.raises(WorkbenchError, match="Chinese–English"):
            ws.candidates.dictionaries.import_file(write("cedict.u8", CEDICT))


@pytest.mark.parametrize("name", ["cedict_ts.u8", "cedict.txt.gz"])
def test_a_newer_cedict(ws, write, name):
    report = ws.candidates.dictionaries.import_file(write(name, CEDICT.replace("\n", " \r") + "damaged line"))
    assert (report.imported, report.skipped) == (2, 1)
    assert ws.candidates.from_dictionary("雲遊館") == ["virtual museum", "online gallery"]
    first = ws.reversed().candidates.find("online gallery")[0]
    assert (first.text, first.register) == ("云游馆", "informal")
    assert ws.candidates.suggest("yunyouguan")[0].term == "云游馆"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("寺庙\tsanctuary; house of worship\n园林\tgarden\n", "utf-8"),
        ("English\tChinese\r\nsanctuary\t寺庙\r\n\r\nhouse of worship\t寺庙\r\n", "utf-16"),
    ],
)
def test_tables_come_before_the_bundled_dictionary(ws, write, text, encoding):
    ws.candidates.dictionaries.import_file(write("mine.tsv", text, encoding))
    assert ws.candidates.from_dictionary("寺庙")[:3] == ["sanctuary", "house of worship", "temple"]


def test_a_failed_import_changes_nothing(ws, write):
    def cancel(task, share):
        raise Cancelled

    dictionaries = ws.candidates.dictionaries
    dictionaries.import_file(write("mine.tsv", "寺庙\tsanctuary\n"))
    with pytest.raises(Cancelled):
        dictionaries.import_file(write("mine.tsv", "寺庙\tfane\n"), cancel)
    for file in (write("mine.tsv", ""), write("de-en.txt", DING), ws.path.with_name("missing.tsv")):
        with pytest.raises(WorkbenchError, match=file.name):
            dictionaries.import_file(file)
    assert dictionaries.all() == [("mine.tsv", 1, "dictionary")]
    assert ws.candidates.from_dictionary("寺庙")[0] == "sanctuary"


def test_titles_count_as_a_dictionary_in_both_directions(ws):
    assert ws.reversed().candidates.dictionaries.save("wiki", "titles", [("Yunzhou Opera", "云州戏")] * 2) == 1
    assert ws.candidates.dictionaries.all() == [("wiki", 1, "titles")]
    assert [(c.text, c.origin) for c in ws.candidates.find("云州戏")] == [("Yunzhou Opera", "titles")]
    assert ws.reversed().candidates.find("Yunzhou opera")[0].text == "云州戏"


def test_a_lexicon_speaks_only_where_nothing_else_does(ws, remember):
    ws.candidates.dictionaries.save("learnt", "lexicon", [("寺庙", "bus"), ("潮玩", "merchandise")])
    assert "bus" not in [c.text for c in ws.candidates.find("寺庙")] + ws.candidates.from_dictionary("寺庙")
    assert ("merchandise", "lexicon", True) in [(c.text, c.origin, c.thin) for c in ws.candidates.find("潮玩")[:2]]
    ws.candidates.dictionaries.save("more", "lexicon", [("寺庙屋顶", "roof")])
    assert ws.candidates.find("寺庙屋顶")[0].text == "temple roof"
    remember(("潮玩", "souvenirs"))
    assert "lexicon" not in [c.origin for c in ws.candidates.find("潮玩")]


def test_saving_never_replaces_another_kind(ws, write):
    dictionaries = ws.candidates.dictionaries
    dictionaries.import_file(write("mine.tsv", "寺庙\tsanctuary\n"))
    for name, kind in (("mine.tsv", "lexicon"), (" ", "lexicon"), ("new", "rumour")):
        with pytest.raises(WorkbenchError):
            dictionaries.save(name, kind, [("寺庙", "bus")])
    assert dictionaries.all() == [("mine.tsv", 1, "dictionary")]


def test_commands(run, ws, write):
    for gloss in ("fane", "sanctuary"):
        assert run("dictionary", "import", write("mine.tsv", f"寺庙\t{gloss}\n"), "--json")[0]["imported"] == 1
    assert run("dictionary", "list", "--json") == [{"name": "mine.tsv", "size": 1, "kind": "dictionary"}]
    assert run("dictionary", "lookup", "simiao", "--json")[0]["gloss"].startswith("sanctuary; temple")
    run("dictionary", "remove", "mine.tsv")
    assert "no dictionary named" in run("dictionary", "remove", "mine.tsv", fails=True).output
    assert ws.candidates.from_dictionary("寺庙")[0] == "temple"


@pytest.mark.parametrize(
    ("typed", "term", "how"),
    [
        ("mingpian", "名片", "pinyin"),
        ("Míng piān", "名篇", "pinyin"),
        ("ming2pian1", "名篇", "pinyin"),
        ("lvyou", "旅游", "pinyin"),
        ("lüyou", "旅游", "pinyin"),
        ("xi'an", "西安", "pinyin"),
        ("yunxiyuan", "云栖苑", "typo"),
        ("longzou", "龙舟", "typo"),
        ("博物官", "博物馆", "homophone"),
        ("博馆物", "博物馆", "typo"),
        ("龍舟", "龙舟", "exact"),
    ],
)
def test_look_up(ws, typed, term, how):
    ws.glossary.add("云栖苑", "Yunqi Garden")
    first = ws.candidates.suggest(typed)[0]
    assert (first.term, first.how) == (term, how)
    assert first.pinyin
    assert first.gloss


@pytest.mark.parametrize("typed", ["", "?", "123", "\ud800", "a" * 999])
def test_look_up_of_nothing(ws, typed):
    assert not [found for found in ws.candidates.suggest(typed) if found.how != "exact"]


@pytest.mark.parametrize(
    ("name", "spelt"),
    [
        ("西安", "Xi'an"),
        ("吕小安", "Lü Xiao'an"),
        ("欧阳文", "Ouyang Wen"),
        ("单国强", "Shan Guoqiang"),
        ("镜湖", "Jinghu Lake"),
        ("雲棲寺", "Yunqi Temple"),
        ("长乐公园", "Changle Park"),
    ],
)
def test_names(name, spelt):
    assert names(name)[0] == spelt


@pytest.mark.parametrize("text", ["曼纽尔", "C座", ""])
def test_what_is_no_chinese_name(text):
    assert not names(text)


def test_after_a_change_to_the_glossary_only_its_new_terms_are_read_out(ws, monkeypatch):
    ws.glossary.add("云游馆", "virtual museum")
    ws.glossary.add("观潮阁", "tide pavilion")
    assert ws.candidates.suggest("yunyouguan")[0].term == "云游馆"
    read = []
    monkeypatch.setattr(suggesting, "reading", lambda term: read.append(term) or reading(term))
    ws.glossary.remove(ws.glossary.translations("云游馆"))
    ws.glossary.add("听涛轩", "wave lodge")
    assert [ws.candidates.suggest(typed)[0].term for typed in ("tingtaoxuan", "guanchaoge")] == ["听涛轩", "观潮阁"]
    assert read == ["听涛轩"] and "云游馆" not in [found.term for found in ws.candidates.suggest("yunyouguan")]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")
def test_a_file_whose_name_is_in_another_encoding(ws, write):
    name = os.fsdecode("词典.tsv".encode("gbk"))
    assert ws.candidates.dictionaries.import_file(write(name, "寺庙\tsanctuary\n园林\tgarden\n")).imported == 2
    assert ws.candidates.from_dictionary("寺庙")[0] == "sanctuary"
