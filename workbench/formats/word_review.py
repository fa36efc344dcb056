"""Writes the Word table that a reviewer gets. `word_tables` reads it back."""

import re
from collections.abc import Sequence
from io import BytesIO
from itertools import zip_longest
from zipfile import ZIP_DEFLATED, ZipFile

from workbench.content import Content
from workbench.formats.xmlfiles import escape
from workbench.model import Entry
from workbench.text.languages import Language, Pair

_SCHEMAS = "http://schemas.openxmlformats.org"
_KIND = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
_RELATION = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships"><Relationship Id="r1" '
    f'Type="{_SCHEMAS}/officeDocument/2006/relationships/{{}}" Target="{{}}"/></Relationships>'
)
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/word/document.xml" ContentType="{_KIND}.document.main+xml"/>'
    f'<Override PartName="/word/settings.xml" ContentType="{_KIND}.settings+xml"/></Types>',
    "_rels/.rels": _RELATION.format("officeDocument", "word/document.xml"),
    "word/_rels/document.xml.rels": _RELATION.format("settings", "settings.xml"),
    "word/settings.xml": f"<w:settings {_WORD}><w:trackRevisions/></w:settings>",
}
_WIDTHS = (1000, 4900, 6000, 2938)
_GREY = '<w:color w:val="767676"/>'
_LOOKS = {"bold": "<w:b/>", "italic": "<w:i/>", "underline": '<w:u w:val="single"/>'}


def _run(text: str, language: Language | None = None, looks: str = "", colour: str = "", size: int = 21) -> str:
    on = {look: tag * (look in looks.split()) for look, tag in _LOOKS.items()}
    tag = f'<w:lang w:{"val" if language.spaced else "eastAsia"}="{language.tag}"/>' if language else "<w:noProof/>"
    # The schema fixes the order of these.
    properties = f'{on["bold"]}{on["italic"]}{tag * (not language)}{colour}<w:sz w:val="{size}"/>{on["underline"]}'
    fonts = '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>'
    marks = {"\n": "<w:br/>", "\t": "<w:tab/>"}
    body = "".join(marks.get(x) or f'<w:t xml:space="preserve">{escape(x)}</w:t>' for x in re.split("([\n\t])", text))
    return f"<w:r><w:rPr>{fonts}{properties}{tag * bool(language)}</w:rPr>{body}</w:r>"


def _runs(content: Content, language: Language) -> str:
    runs = ((run, " ".join(code.look for code in over)) for run, over in content.runs())
    return "".join(_run(run, language, looks) for run, looks in runs if isinstance(run, str))


def _row(cells: list[str], shaded: int, heading: bool = False) -> str:
    """The first `shaded` cells are not for the reviewer to change."""
    shade = '<w:shd w:val="clear" w:color="auto" w:fill="F2F2F2"/>'
    written = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade * (n < shaded)}</w:tcPr>'
        f'<w:p><w:pPr><w:spacing w:before="60" w:after="60"/></w:pPr>{runs}</w:p></w:tc>'
        for n, (runs, width) in enumerate(zip_longest(cells, _WIDTHS))
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heading}</w:trPr>{written}</w:tr>"


def write_review(name: str, entries: Sequence[Entry], pair: Pair) -> bytes:
    """An A4 table, with tracked changes turned on."""
    titles = "No.", f"Source ({pair.source.tag})", f"Translation ({pair.target.tag})", "Comments"
    rows = [_row([_run(title, looks="bold") for title in titles], 4, heading=True)]
    for entry in entries:
        number, _, check = entry.id.partition("-")
        cells = [_run(number) + _run(f"\n{check}", colour=_GREY, size=13), _runs(entry.source, pair.source)]
        cells += [_runs(entry.target, pair.target), _run("\n".join(entry.notes))]
        rows.append(_row(cells, 3 if entry.locked else 2))
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="BFBFBF"/>' for side in sides)
    padding = "".join(f'<w:{side} w:w="100" w:type="dxa"/>' for side in ("left", "right"))
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in _WIDTHS)
    advice = "Edit the translation and add comments; leave the grey cells as they are."
    advice += " 请修改译文或添加批注，不要改动灰色单元格。" * ("zh" in (pair.source.code, pair.target.code))
    if any(re.search(r"[{⟦]\d+[}⟧]", entry.source.text) for entry in entries):
        advice += " Keep each mark such as {1}: it stands for a picture, a note mark, a tab or the like."
    document = (
        f"<w:document {_WORD}><w:body><w:p>{_run(name, looks='bold', size=28)}</w:p>"
        f'<w:p><w:pPr><w:spacing w:after="160"/></w:pPr>{_run(advice, colour=_GREY)}</w:p>'
        f'<w:tbl><w:tblPr><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        f"<w:tblCellMar>{padding}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl><w:p/>"
        '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/><w:pgMar w:top="1000" w:right="1000" '
        'w:bottom="1000" w:left="1000" w:header="500" w:footer="500" w:gutter="0"/></w:sectPr></w:body></w:document>'
    )
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for part, xml in (_PARTS | {"word/document.xml": document}).items():
            archive.writestr(part, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return output.getvalue()
