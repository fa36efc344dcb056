"""The run properties of translated text: its source's formatting, in the target's language and a font that suits it."""

from copy import copy
from typing import NamedTuple

from lxml import etree

from workbench.formats.docx.formatting import Format
from workbench.formats.docx.markup import attribute
from workbench.formats.docx.styles import Properties, Styles
from workbench.formats.fonts import EAST_ASIAN, RIGHT_TO_LEFT, SERIF, latin_for, proofing_tag
from workbench.formats.xmlfiles import Element
from workbench.text.languages import Language

ORDER = (
    "rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "dstrike", "outline", "shadow", "emboss",
    "imprint", "noProof", "snapToGrid", "vanish", "webHidden", "color", "spacing", "w", "kern", "position", "sz",
    "szCs", "highlight", "u", "effect", "bdr", "shd", "fitText", "vertAlign", "rtl", "cs", "em", "lang",
    "eastAsianLayout", "specVanish", "oMath",
)  # fmt: skip
"""As the schema has them. Word's later extensions follow."""

_COMPANIONS = {"b": "bCs", "i": "iCs", "sz": "szCs", "color": ":textFill"}
_ADDED = {"bold": ("b", "bCs"), "italic": ("i", "iCs"), "underline": ("u",)}


class Dress(NamedTuple):
    """All that decides the properties of a translated run."""

    base: Format
    changes: tuple[tuple[Format, Format], ...] = ()
    """For each code over the run: the format around it in the source, and its own."""
    looks: tuple[str, ...] = ()
    """What the translator added."""


class Tailor:
    def __init__(self, styles: Styles, space: str, language: Language) -> None:
        self._styles, self._space, self._script = styles, space, language.script
        self._tag = proofing_tag(language)
        self._made: dict[Dress, Element] = {}

    def properties(self, dress: Dress) -> Element:
        """A new `w:rPr`. In lxml every copy is deep."""
        if dress not in self._made:
            properties = _combined(dress)
            for name in (name for look in dress.looks for name in _ADDED.get(look, ())):
                properties[name] = self._new(name, val="single") if name == "u" else self._new(name)
            self._localise(properties, dress.base.style)
            holder = self._made[dress] = self._new("rPr")
            names = [name for name in ORDER if name in properties] + [name for name in properties if name[0] == ":"]
            holder.extend(copy(properties[name]) for name in names)
        return copy(self._made[dress])

    def _localise(self, properties: Properties, style: str) -> None:
        # These were measured for, or said of, the source's own characters.
        for name in ("noProof", "rtl", "cs", "fitText", *(("spacing", "w") if "fitText" in properties else ())):
            properties.pop(name, None)
        fonts = copy(properties["rFonts"]) if "rFonts" in properties else self._new("rFonts")
        if self._script in EAST_ASIAN:
            slot = "eastAsia"
            if self._script != "Kore":
                fonts.set(self._space + "hint", "eastAsia")
        else:
            slot = "bidi" if self._script in RIGHT_TO_LEFT else "val"
            properties.pop("eastAsianLayout", None)
            self._westernise(fonts, self._styles.layers(style, properties))
        if slot == "bidi":
            properties["rtl"] = self._new("rtl")
        properties["lang"] = self._new("lang", **{slot: self._tag})
        properties["rFonts"] = fonts
        if not fonts.attrib:
            del properties["rFonts"]

    def _westernise(self, fonts: Element, layers: list[Properties]) -> None:
        fonts.attrib.pop(self._space + "hint", "")
        if any(attribute(layer.get("rFonts"), "hint") == "eastAsia" for layer in layers[1:]):
            fonts.set(self._space + "hint", "default")
        face = self._styles.face(layers)
        face = latin_for(face) or face
        for slot in ("ascii", "hAnsi"):
            if latin_for(self._styles.face(layers, slot)):
                fonts.attrib.pop(f"{self._space}{slot}Theme", "")
                fonts.set(self._space + slot, face or SERIF)

    def _new(self, name: str, **attributes: str) -> Element:
        values = {self._space + key: value for key, value in attributes.items()}
        return etree.Element(self._space + name, values, nsmap={"w": self._space[1:-1]})


def _combined(dress: Dress) -> Properties:
    properties = dict(dress.base.properties)
    for around, own in dress.changes:
        names = own.differences(around)
        if attribute(own.properties.get("rStyle")) != attribute(around.properties.get("rStyle")):
            names |= {"rStyle", *own.marks, *around.marks}
        for name in sorted(names | {_COMPANIONS[name] for name in names & _COMPANIONS.keys()}):
            if name in own.properties:
                properties[name] = own.properties[name]
            else:
                properties.pop(name, None)
    return properties
