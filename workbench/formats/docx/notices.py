"""Tells the translator of the text in a Word file that is not offered."""

import re
from collections import Counter
from collections.abc import Iterator

from workbench.formats.docx import fields
from workbench.formats.docx.layout import Layout
from workbench.formats.docx.markup import attribute, child, name_of
from workbench.formats.docx.package import Package
from workbench.formats.docx.stories import Story
from workbench.formats.docx.styles import Styles
from workbench.formats.placing import RUBY, told
from workbench.formats.xmlfiles import Element
from workbench.text.folding import has_han

_PARTS = {
    "chart": "charts", "chartEx": "charts", "diagramData": "SmartArt diagrams", "oleObject": "embedded objects",
    "package": "embedded objects", "aFChunk": "embedded documents", "subDocument": "embedded documents",
}  # fmt: skip
_ELEMENTS = {
    "oMath": "equations", "textpath": "WordArt and watermarks", "txBody": "labels in drawings",
    "dropDownList": "lists of choices", "comboBox": "lists of choices", "ddList": "lists of choices",
}  # fmt: skip
_REVISIONS = ("ins", "del", "moveFrom", "moveTo")
_HAN_NUMBERS = re.compile("chinese|ideograph|taiwanese|japanese")
_SENTENCES = {
    "revisions": "The file has tracked changes. It is read as if they were accepted: deleted text is not offered, and "
    "stays in the export as a tracked deletion.",
    "hidden": "Hidden text is not offered, and stays hidden in the export (paragraphs: {}).",
    "ruby": RUBY,
    "fields": "Some fields show words that Word fills in, such as cross-references and dates ({}). "
    "Update or edit them in the export.",
    "numbers": "Automatic numbering in Chinese, such as 一、 or 第一章, stays as it is (paragraphs: {}). "
    "Change its number format in the export.",
}


class Notices:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._counts: Counter[str] = Counter()
        self._han_levels = set(_han_levels(package.companion("numbering")))
        if (comments := package.companion("comments")) is not None:
            self._counts["comments"] = sum(name_of(each) == "comment" for each in comments)

    def see_story(self, story: Story) -> None:
        related = self._package.relationships(story.part).values()
        self._counts.update(_PARTS[each.kind] for each in related if each.kind in _PARTS)
        for element in story.root.iter(*(f"{{*}}{name}" for name in (*_ELEMENTS, *_REVISIONS, "ruby", "docPr"))):
            name = name_of(element).removeprefix(":")
            if story.place(element).original is not None or (name == "textpath" and not element.get("string")):
                continue
            if name != "docPr":
                self._counts["revisions" if name in _REVISIONS else _ELEMENTS.get(name, name)] += 1
            elif element.get("descr") or element.get("title"):
                self._counts["descriptions of pictures"] += 1

    def see_paragraph(self, layout: Layout, styles: Styles) -> None:
        others = [piece for piece in layout.pieces if not piece.text]
        hidden = (a for piece in others if not piece.look for a in piece.atoms if a.name == "t" and a.format.hidden)
        self._counts["hidden"] += any((atom.element.text or "").strip() for atom in hidden)
        for piece in others:
            instruction = "".join(atom.element.text or "" for atom in piece.atoms if atom.name == "instrText")
            if fields.is_unseen(instruction):
                self._counts["index entries"] += 1
            elif piece.look == "field" and piece.label != fields.keyword(instruction):
                self._counts["fields"] += bool(has_han(piece.label) or re.search(r"[^\W\d]{4}", piece.label))
            elif piece.look == "field":
                self._counts["fields"] += bool(has_han(instruction))
        if self._han_levels and layout.text.strip():
            number, level = (
                attribute(child(layout.paragraph, "pPr", "numPr", name))
                or styles.inherited(layout.style, "numPr", name)
                for name in ("numId", "ilvl")
            )
            self._counts["numbers"] += (number, level or "0") in self._han_levels

    def told(self) -> list[str]:
        return told(self._counts, _SENTENCES)


def _han_levels(numbering: Element | None) -> Iterator[tuple[str, str]]:
    """The lists, and their levels, whose numbers are written with Han characters."""
    entries = [] if numbering is None else list(numbering)
    schemes = {attribute(each, "abstractNumId"): each for each in entries if name_of(each) == "abstractNum"}
    for entry in entries:
        if name_of(entry) == "num" and (scheme := schemes.get(attribute(child(entry, "abstractNumId")))) is not None:
            levels = {attribute(level, "ilvl"): level for each in (scheme, entry) for level in each.iter("{*}lvl")}
            for number, level in levels.items():
                if _HAN_NUMBERS.match(attribute(child(level, "numFmt"))) or has_han(attribute(child(level, "lvlText"))):
                    yield attribute(entry, "numId"), number
