"""What a paragraph or a run inherits from the document's styles, defaults and theme."""

import re

from workbench.formats.docx.markup import attribute, child, name_of
from workbench.formats.docx.package import Package
from workbench.formats.xmlfiles import Element

Properties = dict[str, Element]
"""The children of a `w:rPr`, by name."""

_HEADING = re.compile(r"(heading|标题|標題) ?[1-9]|subtitle|副标题|副標題|toc ?heading")
_MAX_ANCESTORS = 50


def properties_in(holder: Element | None) -> Properties:
    return {} if holder is None else {name: element for element in holder if (name := name_of(element))}


class Styles:
    def __init__(self, package: Package) -> None:
        root = package.companion("styles")
        styles = [] if root is None else [style for style in root if name_of(style) == "style"]
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._defaults = properties_in(child(root, "docDefaults", "rPrDefault", "rPr"))
        defaults = [
            s for s in styles if attribute(s, "type") == "paragraph" and attribute(s, "default") in ("1", "true")
        ]
        self._normal = attribute(defaults[0], "styleId") if defaults else ""
        self._theme = package.companion("theme")
        self._lineages: dict[str, list[Element]] = {}
        self._roles: dict[str, str] = {}

    def of(self, paragraph: Element) -> str:
        return attribute(child(paragraph, "pPr", "pStyle")) or self._normal

    def layers(self, style: str, direct: Properties) -> list[Properties]:
        """All that bears on a run in a paragraph of that style, the strongest first."""
        styles = self._lineage(attribute(direct.get("rStyle"))) + self._lineage(style)
        return [direct, *(properties_in(child(each, "rPr")) for each in styles), self._defaults]

    def face(self, layers: list[Properties], slot: str = "ascii") -> str:
        """The font of a run's Latin letters, or with the slot `hAnsi`, of its accents and quotation marks."""
        for layer in layers:
            if themed := attribute(layer.get("rFonts"), f"{slot}Theme"):
                return self._theme_face(themed)
            if face := attribute(layer.get("rFonts"), slot):
                return face
        return ""

    def role(self, paragraph: Element, style: str) -> str:
        """title, heading, or nothing."""
        if level := attribute(child(paragraph, "pPr", "outlineLvl")):
            return self._style_role(style) or ("" if level == "9" else "heading")
        return self._style_role(style)

    def inherited(self, style: str, *path: str) -> str:
        """The value that a style gives to one of a paragraph's properties."""
        return next(filter(None, (attribute(child(each, "pPr", *path)) for each in self._lineage(style))), "")

    def _style_role(self, style: str) -> str:
        if style not in self._roles:
            # Chinese Word numbers its style ids, so the names decide.
            names = [attribute(child(each, "name")).lower() for each in self._lineage(style)] or [style.lower()]
            if {"title", "标题", "標題"} & set(names):
                self._roles[style] = "title"
            elif any(map(_HEADING.fullmatch, names)) or self.inherited(style, "outlineLvl") not in ("", "9"):
                self._roles[style] = "heading"
            else:
                self._roles[style] = ""
        return self._roles[style]

    def _lineage(self, style: str) -> list[Element]:
        if style not in self._lineages:
            lineage = self._lineages[style] = []
            found = self._styles.get(style) if style else None
            while found is not None and found not in lineage and len(lineage) < _MAX_ANCESTORS:
                lineage.append(found)
                found = self._styles.get(attribute(child(found, "basedOn")))
        return self._lineages[style]

    def _theme_face(self, themed: str) -> str:
        fonts = child(self._theme, "themeElements", "fontScheme", "majorFont" if "major" in themed else "minorFont")
        if "EastAsia" not in themed:
            latin = child(fonts, "latin")
            return "" if latin is None else latin.get("typeface", "")
        listed = [] if fonts is None else [f for f in fonts if name_of(f) == ":ea" or f.get("script") == "Hans"]
        return next(filter(None, (font.get("typeface") for font in listed)), "SimSun")
