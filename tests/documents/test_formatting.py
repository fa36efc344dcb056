import docx
import pytest

from workbench import WorkbenchError
from workbench.documents.formatting import from_tagged, tagged
from workbench.folders import resource


@pytest.fixture
def editor(ws):
    return ws.documents.open(ws.documents.add(resource("sample/brochure.docx")).name)


def exported(ws, tmp_path):
    notices = ws.documents.export("brochure.docx", tmp_path / "out.docx", force=True).notices
    return docx.Document(tmp_path / "out.docx"), " ".join(notices)


def test_bold_goes_to_the_known_translation_of_what_was_bold(ws, editor, tmp_path):
    ws.glossary.add("鱼米之乡", "home of plenty")
    assert (
        tagged(editor.confirm(4, "Linxi is a home of plenty.").segments[0].target)
        == "Linxi is a <1>home of plenty</1>."
    )
    paragraph = next(p for p in exported(ws, tmp_path)[0].paragraphs if "plenty" in p.text)
    assert [run.text for run in paragraph.runs if run.bold] == ["home of plenty"]


def test_formatting_that_was_not_placed_is_reported_and_a_link_is_kept(ws, editor, tmp_path):
    [linked] = [s for s in editor.segments() if any("link" in code.look for code in s.source.codes)]
    editor.confirm(4, "Linxi is rich.")
    editor.confirm(linked.number, "See us online.")
    document, notices = exported(ws, tmp_path)
    assert [link.text for p in document.paragraphs for link in p.hyperlinks] == ["See us online."]
    assert f"not placed in no. 4, {linked.number}" in notices


def test_a_match_without_formatting_still_pretranslates(ws, editor, remember):
    remember((editor.segment(4).source.text, "Linxi is a land of fish and rice."))
    [filled] = editor.pretranslate().segments
    assert (filled.score, filled.origin, tagged(filled.target)) == (
        99,
        "match",
        "Linxi is a <1>land of fish and rice</1>.",
    )


@pytest.mark.parametrize("text", ["<2>x</2>", "<1>x", "x</1>", "<1/>"])
def test_tags_that_do_not_fit_the_source_are_refused(editor, text):
    with pytest.raises(WorkbenchError):
        from_tagged(text, editor.segment(4).source)


def test_a_paragraph_that_is_left_out_leaves_no_empty_line_but_a_cell_stays(ws, editor, tmp_path):
    before = exported(ws, tmp_path)[0]
    cell = next(segment for segment in editor.segments() if segment.role == "cell")
    for number in (2, cell.number):
        editor.omit(number, "dull")
    after = exported(ws, tmp_path)[0]
    assert [p.text for p in after.paragraphs] == [p.text for n, p in enumerate(before.paragraphs) if n != 1]
    assert [p.text for p in after.tables[0].cell(0, 0).paragraphs] == [""]


def test_a_link_goes_to_a_phrase_that_is_translated_word_by_word(ws, tmp_path):
    (file := tmp_path / "a.md").write_text("详情请访问[官方网站](https://example.org)。", encoding="utf-8")
    [segment] = ws.documents.open(ws.documents.add(file).name).confirm(1, "Visit the official website today.").segments
    assert tagged(segment.target) == "Visit the <1>official website</1> today."
