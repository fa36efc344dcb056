import json
import time
from dataclasses import replace

import openpyxl
import pytest
from lxml import etree, html

from workbench import WorkbenchError, Workspace
from workbench.model import Concept, Layout, Term

DETAILS = (("customerSubset", "City hall"), ("odd name", "a\nb"), ("origination", "2020-01-31 Li Wei"))
CONCEPTS = [
    Concept(
        (
            Term("zh-CN", "粽子", "preferred", "[1] n", "包粽子", "p. 3", "名词", "zòngzi", "一种食物"),
            Term("zh-CN", "角黍", "forbidden", definition="古称"),
            Term("en", "zongzi", part_of_speech="noun", details=(("termType", "fullForm"),)),
            Term("en", "<b>dumpling</b>", "forbidden", "misleads"),
            *(Term("de", f"Reis {n}", "admitted") for n in range(5)),
            Term("zh-TW", "糉子"),
        ),
        *("two\n  lines", 0, "Rice in leaves & string", "food", "brochure", "lexical gap", "queue", DETAILS),
    ),
    Concept((Term("zh-CN", "=1+1"), Term("en", "'=a|b _x0041_", "admitted")), field="maths"),
    Concept((Term("zh-CN", "垫片"), Term("zh-CN", "垫", "admitted"), Term("de", "Dichtung"))),
    Concept((Term("fr", "seul"),)),
]
TBX = '<martif><text><body><termEntry><langSet xml:lang="en"><tig><term>{}</term></tig></langSet></termEntry>{}'
END = "</body></text></martif>"


def held(ws):
    return [replace(concept, id=0) for concept in ws.glossary.concepts()]


@pytest.fixture
def filled(ws):
    for concept in CONCEPTS:
        ws.glossary.save(concept)
    return ws


@pytest.fixture
def fresh(tmp_path):
    opened = []

    def fresh(*languages):
        opened.append(Workspace.create(tmp_path / f"fresh{len(opened)}.workbench", *languages))
        return opened[-1]

    yield fresh
    for each in opened:
        each.close()


@pytest.mark.parametrize("extension", ["tbx", "csv", "tsv", "xlsx"])
def test_a_round_trip_keeps_every_field_and_language(filled, fresh, tmp_path, extension):
    filled.glossary.export(path := tmp_path / f"out.{extension}")
    other, turned = fresh(), fresh("en", "zh-CN")
    other.glossary.import_file(path)
    assert held(other) == CONCEPTS
    assert other.glossary.import_file(path).imported == 0 and len(other.glossary.steps()) == 1
    turned.glossary.import_file(path)
    assert [set(concept.terms) for concept in held(turned)] == [set(concept.terms) for concept in CONCEPTS]


def test_tmx_holds_forbidden_terms_only_when_asked(filled, fresh, tmp_path):
    filled.glossary.export(path := tmp_path / "out.tmx")
    assert not any(word in path.read_text(encoding="utf-8") for word in ("dumpling", "角黍"))
    filled.glossary.export(path, ["preferred", "admitted", "forbidden"])
    (other := fresh()).glossary.import_file(path)
    assert held(other) == CONCEPTS[:2]


def test_export_by_status_and_field(filled, fresh, tmp_path):
    assert filled.glossary.export(tmp_path / "a.tbx", fields=["maths"]) == 1
    filled.glossary.export(tmp_path / "b.csv", ["preferred"])
    (other := fresh()).glossary.import_file(tmp_path / "b.csv")
    assert [pair[:2] for pair in other.glossary.pairs()] == [("粽子", "zongzi")]
    with pytest.raises(WorkbenchError, match="nothing to export"):
        filled.glossary.export(tmp_path / "c.tbx", fields=["law"])


def test_omegat_gets_one_line_for_each_allowed_pair(filled, fresh, tmp_path):
    assert filled.glossary.export(path := tmp_path / "out.txt") == 2
    lines = ["粽子\tzongzi\ttwo lines", "=1+1\t'=a|b _x0041_\tadmitted"]
    assert path.read_text(encoding="utf-8-sig").splitlines() == lines
    assert fresh().glossary.import_file(path).imported == 2


def test_text_stays_text_in_a_workbook_and_on_the_page(filled, tmp_path):
    filled.glossary.export(tmp_path / "out.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row if cell.value]
    assert "=1+1" in [cell.value for cell in cells] and {cell.data_type for cell in cells} == {"s"}
    filled.glossary.export(tmp_path / "out.html")
    page = html.parse(tmp_path / "out.html")
    assert page.xpath("//tr[@class='letter']/th/text()") == ["#", "D", "Z"]
    assert [p.text_content() for p in page.xpath("//p[s[@lang='en']]")] == ["Do not use: <b>dumpling</b> misleads"]


def test_a_wrong_guess_is_corrected(ws, tmp_path):
    (path := tmp_path / "list.csv").write_bytes("kind,word,gloss\n節慶,龍舟,dragon boat\n".encode("big5"))
    assert "exactly one column" in ws.glossary.preview(path, Layout(columns=("en", "en"))).problem
    for encoding, cause in (("utf-8", "line 2: this is not valid UTF-8"), ("rot13", "not an encoding")):
        assert cause in ws.glossary.preview(path, Layout(encoding)).problem
    ws.glossary.import_file(path, Layout("big5", ("field", "zh", "en"), 2))
    assert held(ws) == [Concept((Term("zh-CN", "龍舟"), Term("en", "dragon boat")), field="節慶")]


def test_columns_are_found_by_their_headers_on_the_chosen_sheet(ws, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Terms")
    for row in (["领域", "英文", "中文", "德语", "例句", "Page"], [], ["food", "tea|cha", "茶", "Tee", "喝茶", 7]):
        sheet.append(row)
    book.save(path := tmp_path / "terms.xlsx")
    assert ws.glossary.preview(path).sheets == ["Sheet", "Terms"]
    ws.glossary.import_file(path, Layout(sheet="Terms"))
    terms = Term("zh-CN", "茶", context="喝茶"), Term("en", "tea"), Term("de", "Tee"), Term("en", "cha", "admitted")
    assert held(ws) == [Concept(terms, field="food", details=(("Page", "7"),))]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tbx", TBX.format("valve", "\n<termEntry>"), "line 2: this is not well-formed"),
        ("a.tbx", TBX.format("R&D", END), "line 1: this is not well-formed"),
        ("a.tbx", TBX.format("<hi>" * 3000, END), "not well-formed"),
        ("a.tbx", TBX.format("a&nbsp;b", END), "nbsp"),
        ("a.tbx", TBX.format("valve", ""), "not well-formed"),
        ("a.xml", "<html/>", "not a TBX file"),
        ("a.tbx", "", "not a TBX file"),
        ("a.xlsx", "zh,en", "not an Excel workbook"),
    ],
    ids=range(8),
)
def test_a_bad_file_changes_nothing(ws, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(WorkbenchError, match=f"{name}.*{cause}"):
        ws.glossary.import_file(tmp_path / name)
    assert not ws.glossary.steps()


def test_an_outside_entity_is_not_read(ws, tmp_path):
    (own := tmp_path / "own.txt").write_text("private")
    (path := tmp_path / "a.tbx").write_text(
        f'<!DOCTYPE martif [<!ENTITY e SYSTEM "{own.as_uri()}">]>{TBX.format("&e;", END)}'
    )
    assert (ws.glossary.import_file(path).skipped, held(ws)) == (1, [])


def test_case_27(shared, ws):
    ws.glossary.import_file(shared / "cases/27-tbx-wrong-language/input.tbx")
    assert [len(concept.terms) for concept in held(ws)] == [4, 2, 3]
    assert [pair[:3] for pair in ws.glossary.pairs()] == [
        ("阀门", "valve", "preferred"),
        ("阀", "valve", "preferred"),
        ("螺栓", "bolt", "preferred"),
        ("螺栓", "screw", "forbidden"),
    ]


def test_public_tbx_files_come_back_whole_and_valid(shared, filled, fresh, tmp_path):
    formats, out = shared / "formats", tmp_path / "out.tbx"
    schema = etree.RelaxNG(file=formats / "schemas/tbx-v2/TBXBasicRNGV02.rng")
    filled.glossary.export(out)
    schema.assertValid(etree.parse(out))
    manifest = [line.split("\t") for line in (formats / "MANIFEST.tsv").read_text(encoding="utf-8").splitlines()]
    files = {row[0]: json.loads(row[-1]) for row in manifest if row[0].startswith("tbx/") or row[0].endswith(".tbx")}
    assert len(files) == 18
    for name, facts in files.items():
        first, second = fresh(), fresh()
        report = first.glossary.import_file(formats / name)
        assert report.imported + report.duplicates == facts["concepts"], name
        first.glossary.export(out)
        schema.assertValid(etree.parse(out))
        trees = etree.parse(formats / name), etree.parse(out)
        before, after = ({" ".join("".join(t.itertext()).split()) for t in tree.iter("{*}term")} for tree in trees)
        second.glossary.import_file(out)
        assert before - {""} == after and held(first) == held(second), name


@pytest.mark.parametrize(
    ("name", "target", "term", "translations"),
    [
        ("excel-ja-phonetic.xlsx", "ja", "abjad", ["子音文字"]),
        ("termexcelerator.xlsx", "de", "balance", ["Gleichgewicht", "Balance"]),
        ("termexcelerator-no-header.xlsx", "de", "abeyance", ["auf Eis gelegt", "ausser Kraft"]),
        ("matecat-full.csv", "es", "contact", ["Contactar", "Contacto", "Contacto"]),
    ],
)
def test_public_tables(shared, fresh, name, target, term, translations):
    (ws := fresh("en", target)).glossary.import_file(shared / "formats/glossaries" / name)
    assert [pair.target for pair in ws.glossary.translations(term)] == translations


def test_rows_that_share_only_their_concept_cell_stay_apart_and_are_read_quickly(ws, tmp_path):
    rows = "".join(f"第{n}站,Stop {n},place\n" for n in range(4000))
    (tmp_path / "stops.csv").write_text(f"zh,en,concept\n{rows}第7站,Halt 7,place\n", encoding="utf-8")
    started = time.process_time()
    ws.glossary.import_file(tmp_path / "stops.csv")
    assert time.process_time() - started < 4
    assert (ws.glossary.size(), len(ws.glossary.translations("第7站"))) == (4000, 2)
