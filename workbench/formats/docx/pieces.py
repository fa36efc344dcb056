"""A paragraph taken apart: its text, the things that stand in it, and the unseen anchors that it carries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from workbench.formats.docx import fields
from workbench.formats.docx.formatting import Format, Formats
from workbench.formats.docx.markup import attribute, child, name_of
from workbench.formats.office import Relationship, reference
from workbench.formats.xmlfiles import Element
from workbench.text.folding import has_han

CHARACTERS = {"tab": "\t", "br": "\n", "noBreakHyphen": "\u2011", "softHyphen": "\xad"}
WRAPPER_PROPERTIES = {"sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "fldData"}
_DROPPED = {"", "pPr", "rPr", "proofErr", "lastRenderedPageBreak", *WRAPPER_PROPERTIES}
_SILENT_WRAPPERS = {"ins", "moveTo", "smartTag"}
_WRAPPERS = {"hyperlink", "sdt", "customXml", "dir", "bdo", "fldSimple"}
_THINGS = {
    "drawing": "image", "pict": "image", "object": "image", "contentPart": "image", ":AlternateContent": "image",
    "footnoteReference": "note", "endnoteReference": "note", "br": "break", "pgNum": "field",
    "sym": "mark", "ptab": "mark", ":oMath": "mark", ":oMathPara": "mark",
}  # fmt: skip
_MAX_FIELD_DEPTH = 8


@dataclass(frozen=True, slots=True, eq=False)
class Wrapper:
    """An element, or a field, with translatable text inside it."""

    element: Element
    look: str = ""
    """Empty where the translator need not know of it."""
    label: str = ""
    opening: Sequence["Atom"] = ()
    closing: Sequence["Atom"] = ()


Path = tuple[Wrapper, ...]


class Atom(NamedTuple):
    """One child of a run, or an element that stands beside runs."""

    name: str
    element: Element
    run: Element | None
    format: Format
    within: Path


@dataclass(slots=True, eq=False)
class Piece:
    """Text; or with a look, a thing for the translator to place; or with neither, an anchor."""

    atoms: Sequence[Atom]
    path: Path
    text: str = ""
    look: str = ""
    label: str = ""

    @property
    def first(self) -> Atom:
        return self.atoms[0]


class Parser:
    def __init__(self, paragraph: Element, formats: Formats, relationships: dict[str, Relationship]) -> None:
        self._formats, self._relationships = formats, relationships
        self.style = formats.styles.of(paragraph)
        self._chinese = bool(has_han(etree.tostring(paragraph, method="text", encoding="unicode", with_tail=False)))
        self._plain = formats.of(None, self.style, self._chinese)
        self.pieces = self._inside(paragraph, ())

    def _inside(self, container: Element, path: Path) -> list[Piece]:
        return self._pieces(list(self._atoms(container, ())), path, 0)

    def _atoms(self, container: Element, within: Path) -> Iterator[Atom]:
        for element in container:
            name = name_of(element)
            if name == "r":
                format = self._plain
                for part in element:
                    name = name_of(part)
                    if name == "rPr":
                        format = self._formats.of(part, self.style, self._chinese)
                    elif name == "ruby" and not format.hidden and (base := child(part, "rubyBase")) is not None:
                        yield from self._atoms(base, within)
                    elif name not in _DROPPED:
                        yield Atom(name, part, element, format, within)
            elif name in _SILENT_WRAPPERS:
                yield from self._atoms(element, (*within, Wrapper(element)))
            elif name not in _DROPPED:
                yield Atom(name, element, None, self._plain, within)

    def _pieces(self, atoms: list[Atom], path: Path, depth: int) -> list[Piece]:
        pieces: list[Piece] = []
        extents = fields.extents([attribute(a.element, "fldCharType") if a.name == "fldChar" else "" for a in atoms])
        n = 0
        while n < len(atoms):
            atom = atoms[n]
            if n not in extents:
                pieces += self._element(atom, path + atom.within)
                n += 1
                continue
            result, end = extents[n]
            if end is None:
                # A table of contents goes on through many paragraphs. Its entries are text like any other.
                pieces.append(Piece(atoms[n:result], path))
                n = result
            else:
                pieces += self._field(atoms[n:result], atoms[result:end], atoms[end], path, depth)
                n = end + 1
        return pieces

    def _field(self, opening: list[Atom], result: list[Atom], end: Atom, path: Path, depth: int) -> list[Piece]:
        instruction = "".join(atom.element.text or "" for atom in opening if atom.name == "instrText")
        look, label = fields.wrapping(instruction)
        if look and depth < _MAX_FIELD_DEPTH:
            wrapper = Wrapper(opening[0].element, look, label, opening, [end])
            inside = self._pieces(result, (*path, wrapper), depth + 1)
            if any(piece.text for piece in inside):
                return inside
        value = "".join(_shown(atom.element) for atom in result if atom.name not in ("del", "moveFrom"))
        piece = Piece([*opening, *result, end], path + end.within)
        if not fields.is_unseen(instruction) and not all(atom.format.hidden for atom in piece.atoms):
            piece.look, piece.label = "field", value or fields.keyword(instruction)
        return [piece]

    def _element(self, atom: Atom, path: Path) -> list[Piece]:
        name, element = atom.name, atom.element
        if atom.format.hidden and atom.run is not None:
            return [Piece([atom], path)]
        if name == "t":
            # Word shows a line end inside w:t as a space.
            return [Piece([atom], path, element.text.replace("\n", " ").replace("\r", " "))] if element.text else []
        if name == "cr" or (name in CHARACTERS and not _is_break(element)):
            return [Piece([atom], path, CHARACTERS.get(name, "\n"))]
        if name in _WRAPPERS:
            return self._wrapped(atom, path)
        return [Piece([atom], path, "", *_thing(name, element))]

    def _wrapped(self, atom: Atom, path: Path) -> list[Piece]:
        element, look, label = atom.element, "style", ""
        if atom.name == "hyperlink":
            look, label = "link", self._address(element)
        elif atom.name == "fldSimple":
            look, label = fields.wrapping(instruction := attribute(element, "instr"))
            if not look:
                return [Piece([atom], path, "", "field", _shown(element) or fields.keyword(instruction))]
        elif element.find("{*}sdtPr/{*}checkbox") is not None:
            return [Piece([atom], path, "", "mark", _shown(element))]
        content = child(element, "sdtContent")
        inside = self._inside(element if content is None else content, (*path, Wrapper(element, look, label)))
        if any(piece.text for piece in inside):
            return inside
        return [Piece([atom], path, "", *next(((p.look, p.label) for p in inside if p.look), ("", "")))]

    def _address(self, link: Element) -> str:
        found = self._relationships.get(reference(link))
        anchor = attribute(link, "anchor")
        return (found.target if found else "") + (f"#{anchor}" if anchor else "")


def _is_break(element: Element) -> bool:
    return attribute(element, "type") in ("page", "column") or attribute(element, "clear") not in ("", "none")


def _shown(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter("{*}t"))


def _thing(name: str, element: Element) -> tuple[str, str]:
    look = _THINGS.get(name, "")
    if look == "image":
        if next(element.iter("{*}txbxContent"), None) is not None:
            return look, "text box"
        # Word writes an emoji as a choice between a symbol and its character.
        return ("mark", shown) if name == ":AlternateContent" and (shown := _shown(element)) else (look, "")
    if look == "note":
        return look, name.removesuffix("Reference")
    if look == "break":
        return look, attribute(element, "type").replace("textWrapping", "")
    return look, _shown(element) if look else ""
