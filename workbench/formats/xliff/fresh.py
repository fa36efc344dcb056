"""Writes any document's segments as XLIFF 1.2 that is valid against the strict schema."""

from collections.abc import Iterable

from lxml import etree

from workbench.content import Code, Content
from workbench.formats.xliff.building import build
from workbench.formats.xliff.inline import Tag
from workbench.formats.xliff.states import STATES_1
from workbench.formats.xmlfiles import SPACE, Element
from workbench.model import Entry
from workbench.text.folding import clean
from workbench.text.languages import Pair

_NAMESPACE = "urn:oasis:names:tc:xliff:document:1.2"
_TYPES = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underlined",
    "link": "link",
    "image": "image",
    "break": "lb",
}


def _add(parent: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    element = etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", attributes)
    element.tail = "\n"
    return element


def _tag(code: Code, name: str, place: int) -> Tag:
    kind = _TYPES.get(code.look) or "-".join(["x", *code.look.split()])
    element = etree.Element(f"{{{_NAMESPACE}}}{'x' if code.standalone else 'g'}", id=name, ctype=kind)
    return Tag(code.start, code.end, name, kind, [], first=element, opened=place)


def _fill(element: Element, content: Content) -> None:
    # Formatting that the translator added has no id, so it is given one that no source has.
    codes = tuple(code._replace(id=code.id or -n) for n, code in enumerate(content.codes, 1))
    tags = {c.id: _tag(c, str(c.id) if c.id > 0 else f"own{-c.id}", n) for n, c in enumerate(codes)}
    build(element, Content(content.text, codes), tags)


def write_fresh(name: str, entries: Iterable[Entry], pair: Pair) -> bytes:
    root = etree.Element(f"{{{_NAMESPACE}}}xliff", version="1.2", nsmap={None: _NAMESPACE})
    languages = {"source-language": pair.source.tag, "target-language": pair.target.tag}
    body = _add(_add(root, "file", {"original": clean(name), **languages, "datatype": "plaintext"}), "body")
    for entry in entries:
        unit = _add(
            body, "trans-unit", {"id": entry.id, SPACE: "preserve"} | ({"translate": "no"} if entry.locked else {})
        )
        _fill(_add(unit, "source"), entry.source)
        if entry.target.text:
            _fill(_add(unit, "target", {"state": STATES_1[entry.status]}), entry.target)
        for note in entry.notes:
            _add(unit, "note").text = clean(note)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)
