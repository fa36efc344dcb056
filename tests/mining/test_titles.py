import gzip

import pytest
from wikidumps import write_dump

from workbench import WorkbenchError, Workspace
from workbench.errors import Cancelled
from workbench.formats import streams

ARTICLES = {
    "京劇": ("Peking opera", "中國戲曲", "缺少來源的條目"),
    "宋雜劇": ("Song drama", "中國戲曲"),
    "木偶戲": ("Puppet theatre", "中國戲曲"),
    "臉譜 (戲曲)": ("Facial makeup (Chinese opera)", "戲曲化妝"),
    "水袖": ("Water sleeves", "戲服"),
    "西安鼓樂": ("Xi'an drum music", "中國戲曲"),
    "國家級非物質文化遺產代表性項目名錄": ("National Heritage Register", "中國戲曲"),
    "戲曲列表": ("List of operas", "中國戲曲"),
    "無名戲": ("", "中國戲曲"),
    "老生": ("Sheng role#Laosheng", "中國戲曲"),
    "通貨膨脹": ("Inflation", "經濟學", "缺少來源的條目"),
}
PARENTS = {"戲曲化妝": ["中國戲曲"], "戲服": ["戲曲化妝"], "中國戲曲": ["戲服"], "缺少來源的條目": ["隐藏分类"]}


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path / "dump", "zh", "en", ARTICLES, PARENTS)


def kept(ws):
    titles = ws.candidates.dictionaries.titles
    return {word: titles(word)[0] for word in ws.candidates.dictionaries.headwords()}


@pytest.mark.parametrize("newer", [False, True])
@pytest.mark.parametrize("block", [2**17, 1_200])
def test_the_labels_categories_are_kept_in_either_layout(ws, tmp_path, monkeypatch, newer, block):
    monkeypatch.setattr(streams, "_BLOCK", block)
    write_dump(tmp_path / "dump", "zh", "en", ARTICLES, PARENTS, newer)
    built = ws.titles.build("opera", tmp_path / "dump", ["京剧", "不存在"])
    assert built == ("opera", 6, 1, ["中國戲曲"])
    assert kept(ws) == {
        "京剧": "Peking opera",
        "宋杂剧": "Song drama",
        "木偶戏": "puppet theatre",
        "脸谱": "facial makeup",
        "西安鼓乐": "Xi'an drum music",
        "国家级非物质文化遗产代表性项目名录": "National Heritage Register",
    }


def test_named_categories_go_as_deep_as_asked_and_circles_do_no_harm(ws, dump):
    sizes = [ws.titles.build("opera", dump, categories=["Category:中国戏曲"], depth=n).size for n in (0, 1, 2, 5)]
    assert sizes == [5, 6, 7, 7]
    assert [tuple(each) for each in ws.candidates.dictionaries.all()] == [("opera", 7, "titles")]


def test_the_dump_may_be_of_the_target_language_and_the_script_is_the_workspaces(tmp_path, dump):
    with Workspace.create(tmp_path / "other.workbench", "en", "zh-TW") as ws:
        assert ws.titles.build("opera", dump, ["Puppet theatres"], depth=0).found == 1
        assert kept(ws)["puppet theatre"] == "木偶戲"


def test_a_title_is_substituted_into_a_longer_term(ws, dump):
    term = "国家级非物质文化遗产代表性项目名录办公室"
    assert "Register" not in "".join(c.text for c in ws.candidates.find(term))
    ws.titles.build("opera", dump, ["京剧"])
    assert ws.candidates.find(term)[0].text == "National Heritage Register office"
    assert ws.candidates.find("西安鼓乐")[0].origin == "titles"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Name a category"),
        ({"categories": ["物理"]}, "no category “物理”"),
        ({"labels": ["物理"]}, "No label is the title"),
        ({"categories": ["隐藏分类"], "depth": 0}, "hold no article"),
        ({"labels": ["京剧"], "depth": 6}, "from 0 to 5"),
    ],
)
def test_a_subject_that_finds_nothing_is_refused(ws, dump, options, expected):
    with pytest.raises(WorkbenchError, match=expected):
        ws.titles.build("opera", dump, **options)
    assert not ws.candidates.dictionaries.all()


def test_missing_foreign_and_damaged_files_are_named(ws, tmp_path, dump):
    def refused(files, expected):
        with pytest.raises(WorkbenchError, match=expected):
            ws.titles.build("opera", files, ["京剧"])

    newer, german = (write_dump(tmp_path / w, w, "en", ARTICLES, PARENTS, True) for w in ("zh", "de"))
    refused(dump[:2], "categorylinks.sql.gz is missing")
    refused(newer[:3], "linktarget.sql.gz is missing")
    refused([*dump, newer[0]], "is the same table")
    refused([*dump[:2], *german[2:]], "dewiki-20260801-categorylinks.sql.gz: it is from another Wikipedia")
    refused(german, "neither language")
    refused([tmp_path / "none.sql.gz"], "none.sql.gz: it cannot be read")
    refused([ws.path], "this is not Wikipedia's")
    text = gzip.decompress(newer[0].read_bytes())
    line = text[: text.index(b"(3,0,")].count(b"\n") + 1
    for damaged in (text.replace(b"(3,0,", b"(3,"), text[: text.index(b"(3,0,") + 8]):
        newer[0].write_bytes(gzip.compress(damaged))
        refused(newer, f"page.sql.gz, line {line}: a row is damaged or cut off")
    newer[0].write_bytes(gzip.compress(text)[:-30])
    refused(newer, "compressed file is cut off")
    assert not ws.candidates.dictionaries.all()


def test_cancelling_keeps_the_earlier_lexicon(ws, dump):
    def cancel(task, share):
        if task == "Tidying the titles":
            raise Cancelled

    ws.titles.build("opera", dump, ["京剧"], depth=0)
    with pytest.raises(Cancelled):
        ws.titles.build("opera", dump, ["京剧"], depth=2, progress=cancel)
    assert ws.candidates.dictionaries.all()[0].size == 5


def test_the_command(run, dump):
    [built] = run("domain", "titles", "money", "--dump", dump[0].parent, "--category", "经济学", "--json")
    assert built == {"name": "money", "size": 1, "found": 0, "categories": ["經濟學"]}
