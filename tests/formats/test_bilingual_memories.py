"""Memories from XLIFF, Word tables and Excel sheets."""

import gzip

import openpyxl
import pytest
import wordfiles as w
from lxml import etree
from xlifffiles import new, old, trados, unit

from workbench.errors import WorkbenchError
from workbench.formats.memories import read_units
from workbench.model import Report
from workbench.text.languages import Pair


@pytest.fixture
def load(tmp_path):
    def load(content, name):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        units = list(read_units(path, Pair("zh-CN", "en"), report := Report(name)))
        return [each[:2] for each in units], report

    return load


DRAGON = old(unit("龙", "<target>dragon</target>"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlf", DRAGON),
        ("a.xml", "<!-- not <tmx> -->" + DRAGON),
        ("a.xliff.gz", gzip.compress(DRAGON.encode("utf-16"))),
        ("a.mqxlz", w.zipped({"document.mqxliff": DRAGON})),
        ("a.xlf", new("<segment><source>dragon </source><target>龙</target></segment>", "en-GB", "zh")),
    ],
    ids=range(5),
)
def test_xliff_in_any_wrapping_and_either_direction(load, name, content):
    assert load(content, name)[0] == [("龙", "dragon")]


def test_empty_targets_and_unconfirmed_fuzzy_matches_are_counted_and_left(load):
    pairs, report = load(trados(), "a.sdlxliff")
    assert pairs == [("开门。", "Open the door.")]
    assert sorted(reason[:14] for reason in report.reasons.elements()) == ["an unconfirmed", "no English tex"]


def test_other_languages_are_named(load):
    pairs, report = load(DRAGON.replace("en-US", "fr"), "a.xlf")
    assert (pairs, report.skipped, report.notices) == ([], 1, ["It holds zh-CN → fr, which was not read."])


def test_a_large_file_is_streamed_through_its_groups(load):
    body = "".join(f"<group>{unit(f'第{n}', f'<target>No. {n}</target>')}</group>" for n in range(4000))
    assert load(old(body), "a.xlf")[0] == [(f"第{n}", f"No. {n}") for n in range(4000)]
    with pytest.raises(WorkbenchError, match="cut off"):
        load(old(body)[:-40], "a.xlf")


@pytest.mark.parametrize("as_document", [False, True])
def test_xliff_codes_become_valid_tmx(ws, shared, tmp_path, as_document):
    (ws.documents.add if as_document else ws.memory.import_file)(shared / "cases/16-tmx-inline-export/input.xlf")
    assert ws.memory.export(tmp_path / "out.tmx") == 1
    tree = etree.parse(tmp_path / "out.tmx")
    assert etree.DTD(shared / "formats/schemas/tmx/tmx14.dtd").validate(tree)
    assert [[code.tag for code in seg] for seg in tree.iter("seg")] == [["bpt", "ept", "ph"]] * 2


def table(*rows):
    def cell(text):
        return f"<w:tc>{''.join(w.paragraph(*line.split('|')) for line in text.split('¶'))}</w:tc>"

    return f"<w:tbl>{''.join(f'<w:tr>{cells}</w:tr>' for cells in (''.join(map(cell, row)) for row in rows))}</w:tbl>"


def test_word_tables(load):
    file = w.docx(
        table(("序号", "英文", "中文"), ("1", f"{w.deleted('old ')}|dragon", "龙"), ("2", "One.¶Two.", "一。¶二。")),
        table(("phoenix", "凤")),
        table(("南湖", "50"), ("古城", "80")),
        table(("只有一列",)),
    )
    pairs, report = load(file, "a.docx")
    assert pairs == [("龙", "dragon"), ("一。", "One."), ("二。", "Two."), ("凤", "phoenix")]
    assert report.skipped == 2 and "which were not read: 1" in report.notices[-1]


def test_every_sheet_of_a_workbook(load, tmp_path):
    book = openpyxl.Workbook()
    for rows in ([["Contents"]], [["English", "中文"], ["Name_x000B_Size", "名称"], ["lake"]], [["龙", "dragon"]]):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "made.xlsx")
    pairs, report = load((tmp_path / "made.xlsx").read_bytes(), "a.xlsx")
    assert (pairs, report.skipped) == ([("名称", "Name Size"), ("龙", "dragon")], 1)


def test_a_workbook_is_opened_once_however_many_sheets_it_has(load, tmp_path, monkeypatch):
    book, opened, open_book = openpyxl.Workbook(), [], openpyxl.load_workbook
    for n in range(5):
        book.create_sheet().append([f"第{n}站", f"Stop {n}"])
    book.save(tmp_path / "made.xlsx")
    monkeypatch.setattr(openpyxl, "load_workbook", lambda *a, **k: opened.append(1) or open_book(*a, **k))
    pairs, _ = load((tmp_path / "made.xlsx").read_bytes(), "a.xlsx")
    assert (len(pairs), len(opened)) == (5, 1)


@pytest.mark.parametrize(("root", "kind"), [("tmx", "memory"), ("martif", "glossary"), ("x:xliff", "document")])
def test_an_xml_file_is_told_by_its_root(ws, tmp_path, root, kind):
    (tmp_path / "a.xml").write_text(f'<?xml version="1.0"?><!DOCTYPE a><{root}/>', encoding="utf-16")
    assert ws.xml_kind(tmp_path / "a.xml") == kind


def test_a_word_file_without_a_table_is_sent_to_the_aligner(load):
    with pytest.raises(WorkbenchError, match="align it"):
        load(w.docx(w.paragraph("龙")), "a.docx")
