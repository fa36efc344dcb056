"""The text of a workbook's cells: its shared strings, their runs and their fonts."""

import re
from copy import deepcopy

from lxml import etree

from workbench.content import Content
from workbench.formats.fonts import latin_for
from workbench.formats.office import Package
from workbench.formats.ooxml.runs import Line, Properties, Run, signature
from workbench.formats.xmlfiles import SPACE, Element, local_name, space_of

MAX_CELL = 32_767
"""Excel's own limit."""

_ORDER = (
    "rFont", "charset", "family", "b", "i", "strike", "outline", "shadow", "condense", "extend", "color", "sz", "u",
    "vertAlign", "scheme",
)  # fmt: skip
_ESCAPE = re.compile("_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).replace("\r\n", "\n").replace("\r", "\n")


def escaped(text: str) -> str:
    return re.sub("_(?=x[0-9a-fA-F]{4}_)", "_x005F_", text)


def _item(items: list[Element], number: str | None) -> Element | None:
    return items[int(number)] if number and re.fullmatch(r"\d{1,9}", number) and int(number) < len(items) else None


def _properties(font: Element | None) -> Properties:
    children = () if font is None else font.iterchildren("{*}*")
    return {local_name(each).replace("name", "rFont"): each for each in children}


def _marks(properties: Properties) -> dict[str, str]:
    marks = {}
    for name, each in properties.items():
        if isinstance(each, str) or each.get("val") in ("0", "false", "none", "baseline"):
            continue
        if name in ("b", "i", "strike", "u", "sz", "vertAlign"):
            marks[name] = each.get("val", "") if name in ("sz", "vertAlign") else "on"
        elif name == "color" and each.items() not in ([("theme", "1")], [("rgb", "FF000000")], [("indexed", "8")]):
            marks[name] = signature(each)
    return marks


def _append(items: list[Element], element: Element, count: str = "count") -> str:
    """Adds to one of the workbook's numbered lists, and gives the number."""
    items[-1].addnext(element)
    items.append(element)
    if (parent := element.getparent()) is not None:
        parent.set(count, str(len(items)))
    return str(len(items) - 1)


class Cells:
    def __init__(self, package: Package) -> None:
        self._space = space_of(package.root(package.main))
        strings, styles = package.companion("sharedStrings"), package.companion("styles")
        self._strings = [] if strings is None else strings.findall("{*}si")
        self._fonts = [] if styles is None else styles.findall("{*}fonts/{*}font")
        self._formats = [] if styles is None else styles.findall("{*}cellXfs/{*}xf")
        self._lines: dict[tuple[Element, str], Line] = {}
        self._added: dict[bytes, str] = {}
        self._latin: dict[str, str] = {}
        self._replaced: set[Element] = set()

    def holder(self, cell: Element) -> Element | None:
        """Of its text. A figure or a formula has none."""
        kind = cell.get("t")
        if kind not in ("s", "inlineStr", "str") or cell.find("{*}f") is not None:
            return None
        if kind == "s":
            return _item(self._strings, cell.findtext("{*}v"))
        return cell.find("{*}v" if kind == "str" else "{*}is")

    def line(self, cell: Element, holder: Element) -> Line:
        if (key := (holder, cell.get("s", "0"))) not in self._lines:
            plain, runs = _properties(self._font(key[1])), []
            for n, each in enumerate([holder] if local_name(holder) == "v" else holder.iterchildren("{*}*")):
                text = (
                    each.findtext("{*}t")
                    if local_name(each) == "r"
                    else each.text
                    if local_name(each) in ("t", "v")
                    else ""
                )
                if text:
                    properties = plain if (own := each.find("{*}rPr")) is None else _properties(own)
                    runs.append(Run(str(n), unescaped(text), properties, _marks(properties)))
            self._lines[key] = Line(runs)
        return self._lines[key]

    def fill(self, cell: Element, holder: Element, target: Content, latin: bool) -> None:
        """A cell gets a string of its own, as others that share its source may be translated otherwise."""
        style, shared = cell.get("s", "0"), cell.get("t") == "s"
        looks = {"bold": "b", "italic": "i", "underline": "u"}
        emphasis: dict[str, Properties] = {look: {name: self._new(name)} for look, name in looks.items()}
        runs = list(self.line(cell, holder).arranged(target, emphasis))
        string, plain = self._new("si" if shared else "is"), _marks(_properties(self._font(style)))
        for run in runs:
            parent = string
            if len(runs) > 1 or _marks(run.properties) != plain:
                parent = etree.SubElement(string, self._space + "r")
                parent.append(font := self._new("rPr"))
                for name in _ORDER:
                    if not isinstance(each := run.properties.get(name, ""), str):
                        etree.SubElement(font, self._space + name, dict(each.attrib))
                if latin:
                    _westernise(font)
            etree.SubElement(parent, self._space + "t", {SPACE: "preserve"}).text = escaped(run.text)
        if shared and (value := cell.find("{*}v")) is not None:
            if (written := etree.tostring(string)) not in self._added:
                self._added[written] = _append(self._strings, string, "uniqueCount")
            value.text = self._added[written]
            self._replaced.add(holder)
        else:
            cell.replace(holder, string)
            cell.set("t", "inlineStr")
        if latin and (other := self._latin_style(style)) != style:
            cell.set("s", other)

    def forget_sources(self, in_use: set[Element | None]) -> None:
        """They are emptied rather than removed, so that other strings keep their numbers."""
        for string in self._replaced - in_use:
            string[:] = [self._new("t")]

    def _latin_style(self, style: str) -> str:
        if style not in self._latin:
            self._latin[style] = style
            font, format = deepcopy(self._font(style)), deepcopy(_item(self._formats, style))
            if font is not None and format is not None and _westernise(font):
                format.attrib.update({"fontId": _append(self._fonts, font), "applyFont": "1"})
                self._latin[style] = _append(self._formats, format)
        return self._latin[style]

    def _font(self, style: str) -> Element | None:
        format = _item(self._formats, style)
        return None if format is None else _item(self._fonts, format.get("fontId", "0"))

    def _new(self, name: str) -> Element:
        return etree.Element(self._space + name, nsmap={None: self._space[1:-1]})


def _westernise(font: Element) -> bool:
    for name in font.iterchildren("{*}name", "{*}rFont"):
        if face := latin_for(name.get("val", "")):
            name.set("val", face)
            # A scheme would put the theme's Chinese face back.
            etree.strip_elements(font, "{*}scheme", "{*}charset", "{*}family")
            return True
    return False
