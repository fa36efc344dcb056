import pytest
import wordfiles as w
from wordfiles import BOLD, ITALIC, docx, find, paragraph, run

from workbench.content import Code, Content
from workbench.errors import WorkbenchError
from workbench.formats import office, xmlfiles
from workbench.formats.documents import read_document, write_document

RED, LINKED = '<w:color w:val="FF0000"/>', '<w:color w:val="0000FF"/><w:u w:val="single"/>'


def read(data):
    return read_document("a.docx", data)


def marked(data):
    """Each paragraph's text, with [look:formatted text] and {look:label}."""
    return [
        "".join(
            f"{{{item.look}:{item.label}}}"
            if isinstance(item, Code)
            else f"[{'+'.join(code.look for code in over)}:{item}]"
            if over
            else item
            for item, over in each.content.runs()
        )
        for each in read(data).paragraphs
    ]


def translate(data, text, *places, language="en"):
    """The first paragraph. A place is the id of a source code or a look, then the start and the end."""
    first = read(data).paragraphs[0]
    known = {code.id: code for code in first.content.codes}
    codes = tuple(known.get(code, Code(0, 0, 0, code)).at(start, end) for code, start, end in places)
    return write_document("a.docx", data, {first.key: Content(text, codes)}, language)


def style(identifier, name, inside=""):
    return f'<w:style w:styleId="{identifier}"><w:name w:val="{name}"/>{inside}</w:style>'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            [
                run("请", '<w:rFonts w:hint="eastAsia" w:eastAsia="宋体"/>'),
                '<w:proofErr w:type="spellStart"/>',
                w.bookmark(1, run("USB", '<w:rFonts w:ascii="Arial"/><w:noProof/><w:lang w:val="en-US"/>')),
                run("插", '<w:b w:val="0"/><w:color w:val="000000"/><w:kern w:val="0"/>'),
                run("左", BOLD),
                run("侧", BOLD + "<w:bCs/>"),
            ],
            "请USB插[bold:左侧]",
        ),
        ([run("全部", BOLD), run("加粗", BOLD)], "全部加粗"),
        ([run("几乎全部都加粗", BOLD), "。"], "[bold:几乎全部都加粗]。"),
        ([run("粗粗", BOLD), run("斜", ITALIC)], "[bold:粗粗][italic:斜]"),
        ([run("粗粗", BOLD), run("斜", BOLD + ITALIC)], "粗粗[italic:斜]"),
        (
            [run("红红红", RED), run("粗", RED + BOLD), run("大", RED + '<w:sz w:val="40"/>')],
            "红红红[bold:粗][style:大]",
        ),
        (["a", run(" ", BOLD), "b ", run("c", BOLD), " ", run("d", BOLD)], "a b [bold:c d]"),
        (["姓名", run("  ", '<w:u w:val="single"/>')], "姓名[underline:  ]"),
        (["m", run("2", '<w:vertAlign w:val="superscript"/>')], "m[superscript:2]"),
        (["见", w.link(run("官", LINKED), run("网", LINKED + BOLD))], "见[link:官][link+bold:网]"),
        ([w.link(run("官网", LINKED))], "官网"),
        (["见", w.field("HYPERLINK x", run("官网", LINKED))], "见[link:官网]"),
        (
            ["图", w.field("SEQ 图", "1"), w.NOTE, w.PICTURE, w.PAGE_BREAK],
            "图{field:1}{note:footnote}{image:}{break:page}",
        ),
        (["图", w.field_character("begin"), w.field("PAGE", "1"), w.field_character("end")], "图{field:PAGE}"),
        (["<w:r><w:t>上</w:t><w:tab/><w:br/><w:lastRenderedPageBreak/><w:t>下</w:t></w:r>"], "上\t\n下"),
        (["为", w.deleted("十"), w.inserted("五"), run("底价", "<w:vanish/>"), "天"], "为五天"),
        (["在", f"<w:smartTag w:element='place'>{run('云州')}</w:smartTag>", w.control("某处")], "在云州[style:某处]"),
        ([f"<w:r><w:ruby><w:rt>{run('zòng')}</w:rt><w:rubyBase>{run('粽')}</w:rubyBase></w:ruby></w:r>", "子"], "粽子"),
    ],
)
def test_what_is_offered(content, expected):
    assert marked(docx(paragraph(*content))) == [expected]


def test_keys_and_data_are_plain_addresses():
    (only,) = read(docx(paragraph(), paragraph("甲", run("乙", BOLD), w.NOTE))).paragraphs
    assert (only.key, [code.data for code in only.content.codes]) == ("word/document.xml#1", ["3", "8"])


def test_a_links_label_is_its_address():
    field = w.field(r'HYPERLINK \o "tip" "https://example.org/a b" \l "top"', "乙")
    codes = read(docx(paragraph(w.link("甲"), "和", field))).paragraphs[0].content.codes
    assert [code.label for code in codes] == [w.ADDRESS, "https://example.org/a b#top"]


def test_order_and_roles():
    styles = style("a3", "Title") + style("1", "heading 1") + style("x", "章", '<w:basedOn w:val="1"/>')
    styles += style("y", "节", '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>') + style("z", "z", '<w:basedOn w:val="z"/>')
    body = [paragraph("文", style=name) for name in ("a3", "1", "x", "y", "z")]
    body += [w.table(paragraph("格")), paragraph(w.text_box(paragraph("框")))]
    data = docx(*body, footer=paragraph("脚"), endnotes=f"<w:endnote>{paragraph('注')}</w:endnote>", styles=styles)
    roles = [each.role for each in read(data).paragraphs]
    assert roles == ["title", "heading", "heading", "heading", "body", "cell", "box", "note", "header"]


def test_formatting_is_judged_through_styles():
    styles = (
        style("s", "Strong", f"<w:rPr>{BOLD}</w:rPr>")
        + style("e", "empty")
        + style("h", "h", "<w:rPr><w:vanish/></w:rPr>")
    )
    runs = [run(text, f'<w:rStyle w:val="{name}"/>') for text, name in zip("甲乙丙", "seh", strict=True)]
    data = docx(paragraph(*runs, "丁"), paragraph("隐", style="h"), styles=styles)
    assert marked(data) == ["[bold:甲]乙丁"]
    assert marked(translate(data, "ab", (1, 1, 2))) == ["a[bold:b]"]


def test_what_is_not_offered_is_told():
    numbering = '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="chineseCounting"/></w:lvl>'
    numbering += '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    content = [
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>',
        "文",
        w.deleted("十"),
        run("底", "<w:vanish/>"),
    ]
    content += ["<m:oMath/>", '<w:r><w:pict><v:textpath string="机密"/></w:pict></w:r>', w.field("REF b", "第一章")]
    data = docx(paragraph(*content), numbering=numbering, comments="<w:comment/>", chart="", diagramData="")
    told = " ".join(read(data).notices)
    for kind in (
        "tracked",
        "Hidden",
        "numbering",
        "comments",
        "charts",
        "SmartArt",
        "equations",
        "watermarks",
        "fields",
    ):
        assert kind in told
    assert read(docx(paragraph("第", w.field("PAGE", "1"), "页"))).notices == []


def test_codes_may_be_moved_split_overlapped_and_added():
    data = docx(paragraph("甲", run("乙", BOLD), w.link(run("丙", LINKED)), w.NOTE))
    written = translate(data, "abcde", (3, 0, 0), (2, 0, 2), (1, 1, 3), (2, 4, 5), ("italic", 3, 4))
    assert marked(written) == ["{note:footnote}[link:a][link+bold:b][bold:c][italic:d][link:e]"]
    assert find(written, "//w:hyperlink//w:r[w:rPr/w:color]/w:t/text()") == ["a", "b", "e"]


def test_things_without_a_code_go_to_the_nearer_end():
    data = docx(paragraph(w.PAGE_BREAK, "甲", w.PICTURE, "乙丙丁", w.field("PAGE", "1"), "戊", w.NOTE))
    assert marked(translate(data, "Text")) == ["{break:page}{image:}Text{field:1}{note:footnote}"]


def test_a_code_from_another_file_keeps_its_look():
    codes = (Code(4, 0, 1, "bold", data="<b>"), Code(5, 1, 1, "image", data="99"))
    written = write_document("a.docx", docx(paragraph("甲")), {"word/document.xml#0": Content("ab", codes)}, "en")
    assert marked(written) == ["[bold:a]b"]


def test_a_captions_bookmark_still_ends_at_its_number():
    written = translate(docx(paragraph(w.bookmark(1, "图", w.field("SEQ 图", "1")), "南湖")), "Fig.  Lake", (1, 5, 5))
    assert find(written, "//w:t[preceding::w:bookmarkStart and following::w:bookmarkEnd]/text()") == ["Fig. ", "1"]
    assert find(written, "//w:instrText/text()") == [" SEQ 图 "]


def test_a_table_of_contents_is_translated_inside_its_field():
    entry = f'<w:hyperlink w:anchor="b1">{run("概况")}<w:r><w:tab/></w:r>{w.field("PAGEREF b1", "2")}</w:hyperlink>'
    data = docx(paragraph(w.field_opening("TOC"), entry), paragraph(entry, w.field_character("end")))
    assert marked(data) == ["概况\t{field:2}"] * 2
    written = translate(data, "Overview\t", (1, 9, 9))
    assert find(written, "//w:p[1]/w:hyperlink//w:t/text()") == ["Overview", "2"]
    assert find(written, "//w:hyperlink[1]/preceding-sibling::w:r/w:instrText/text()") == [" TOC "]


def test_the_spare_copy_of_a_text_box_is_translated_though_its_runs_differ():
    box = w.text_box(paragraph("小心", run("烫伤", BOLD)), paragraph("小", "心", run("烫伤", BOLD)))
    written = translate(docx(paragraph(box)), "Hot, careful", (1, 0, 3))
    assert find(written, "//w:t/text()") == ["Hot", ", careful"] * 2
    assert find(written, "//w:r[w:rPr/w:b]/w:t/text()") == ["Hot"] * 2


def test_hidden_and_deleted_text_are_kept():
    written = translate(docx(paragraph("为", w.deleted("十"), run("底价", "<w:vanish/>"), "天")), "Days")
    assert find(written, "//w:del//w:delText/text() | //w:r[w:rPr/w:vanish]/w:t/text()") == ["十", "底价"]


def test_a_translated_control_is_not_filled_again_from_its_binding():
    binding = '<w:dataBinding w:xpath="/title"/>'
    data = docx(w.control(paragraph("题", w.control("名", properties=binding)), properties=binding))
    written = translate(data, "ab", (1, 1, 2))
    assert (len(find(written, "//w:sdt")), find(written, "//w:dataBinding")) == (2, [])


@pytest.mark.parametrize(
    ("fonts", "default", "expected"),
    [
        ('w:ascii="宋体" w:hAnsi="宋体"', "Calibri", ["Times New Roman"] * 2),
        ("", "Microsoft YaHei", ["Arial"] * 2),
        ('w:asciiTheme="minorHAnsi" w:hAnsiTheme="minorHAnsi"', "Calibri", ["Arial"] * 2),
        ('w:ascii="Georgia" w:hAnsi="SimSun"', "Calibri", ["Georgia"] * 2),
        ("", "Century Gothic", []),
    ],
)
def test_latin_text_gets_a_latin_font_and_its_language(fonts, default, expected):
    defaults = f'<w:rPrDefault><w:rPr><w:rFonts w:ascii="{default}" w:hAnsi="{default}"/></w:rPr></w:rPrDefault>'
    scheme = '<a:fontScheme><a:minorFont><a:latin typeface="等线"/></a:minorFont></a:fontScheme>'
    theme = f"<a:themeElements>{scheme}</a:themeElements>"
    body = paragraph(run("文", f'<w:rFonts w:hint="eastAsia" {fonts}/><w:lang w:val="zh-CN"/>'))
    written = translate(
        docx(body, styles=f"<w:docDefaults>{defaults}</w:docDefaults>", theme=theme), "“A”", language="en-GB"
    )
    assert find(written, "//w:rFonts/@*") == expected
    assert find(written, "//w:lang/@w:val") == ["en-GB"]


def test_chinese_text_gets_the_east_asian_language():
    written = translate(docx(paragraph("Text")), "“文”", language="zh-Hant")
    assert find(written, "//w:rFonts/@w:hint | //w:lang/@w:eastAsia") == ["eastAsia", "zh-TW"]


def test_control_characters_tabs_and_line_breaks():
    written = translate(docx(paragraph("文")), "Name\x0bSize\t<&>\r\nEnd")
    assert marked(written) == ["Name Size\t<&>\nEnd"]
    assert len(find(written, "//w:tab | //w:br")) == 2


def test_other_parts_and_paragraphs_are_untouched():
    data = docx(paragraph("甲"), paragraph(run("乙", "<w:noProof/>")), header=paragraph("眉"))
    before, after = w.unzipped(data), w.unzipped(translate(data, "A"))
    assert [name for name in before if before[name] != after[name]] == ["word/document.xml"]
    assert paragraph(run("乙", "<w:noProof/>")).encode() in after["word/document.xml"]


def test_a_strict_file_stays_strict():
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    data = w.zipped(
        {name: xml.replace(w.W.encode(), strict) for name, xml in w.unzipped(docx(paragraph("甲"))).items()}
    )
    written = translate(data, "ab", ("bold", 0, 1))
    assert marked(written) == ["[bold:a]b"]
    assert w.W.encode() not in w.unzipped(written)["word/document.xml"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<html></html>", "not a Word document"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0", "old Word"),
        (docx(paragraph("文"))[:-40], "damaged"),
        (docx("<w:p>"), "damaged"),
        (w.zipped({"xl/workbook.xml": "<workbook/>"}), "no Word document"),
        (w.zipped({"word/document.xml": '<!DOCTYPE d [<!ENTITY e "text">]><d>&e;</d>'}), "DTD"),
        (docx("<w:sdt>" * 220 + "</w:sdt>" * 220), "nested"),
        (docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(data, cause):
    with pytest.raises(WorkbenchError, match=rf"^a\.docx: .*{cause}"):
        read(data)


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_XML_BYTES", "MAX_PARTS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(office, limit, 3)
    with pytest.raises(WorkbenchError, match=r"more than .* Split it"):
        read(docx(paragraph("文")))


def test_nesting_just_within_the_limit_is_read_and_written():
    depth = xmlfiles.MAX_NESTING - 6
    data = docx(paragraph("<w:customXml>" * depth + run("文") + "</w:customXml>" * depth))
    assert marked(translate(data, "Text")) == ["Text"]
