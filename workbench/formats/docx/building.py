"""Fills a paragraph again, with translated runs and the source's own elements."""

import re
from collections.abc import Sequence
from copy import deepcopy

from lxml import etree

from workbench.formats.docx.arranging import Text
from workbench.formats.docx.markup import child, name_of
from workbench.formats.docx.pieces import CHARACTERS, WRAPPER_PROPERTIES, Atom, Path, Piece, Wrapper
from workbench.formats.docx.properties import Dress, Tailor
from workbench.formats.xmlfiles import SPACE, Element, space_of
from workbench.text.folding import clean

_ELEMENTS = {character: name for name, character in CHARACTERS.items()} | {"\r\n": "br", "\r": "br", "\u2028": "br"}
_SPECIAL = re.compile(f"(\r\n|[{''.join(_ELEMENTS)}])")


class Builder:
    def __init__(self, paragraph: Element, tailor: Tailor) -> None:
        self._paragraph, self._tailor, self._space = paragraph, tailor, space_of(paragraph)
        self._path: Path = ()
        self._containers = [paragraph]
        self._opened: set[Wrapper] = set()
        self._copied_runs: set[Element] = set()

    def build(self, items: list[Text | Piece]) -> None:
        self._paragraph.append(end_of_old := etree.Comment())
        upcoming = [item.path for item in reversed(items) if isinstance(item, Text)]
        for item in items:
            if isinstance(item, Text):
                self._enter(upcoming.pop())
                self._text(item)
            else:
                self._enter(self._path_of(item, upcoming[-1] if upcoming else ()))
                self._atoms(item.atoms, item.look == "field")
        self._enter(())
        for element in [each for each in end_of_old.itersiblings(preceding=True) if name_of(each) != "pPr"]:
            _discard(element)
        self._paragraph.remove(end_of_old)
        for control in self._paragraph.iterancestors(self._space + "sdt"):
            _unbind(control)

    def _path_of(self, piece: Piece, following: Path) -> Path:
        """A thing never cuts a wrapper in two, and at a wrapper's edge is inside only if it was in the source."""
        around = [(self._path, following), (self._path, piece.path), (following, piece.path)]
        return max((_prefix(path, within) for path, within in around), key=len)

    def _enter(self, path: Path) -> None:
        if path == self._path:
            return
        kept = 0
        while kept < min(len(path), len(self._path)) and path[kept] is self._path[kept]:
            kept += 1
        for wrapper in reversed(self._path[kept:]):
            self._containers.pop()
            if wrapper.look == "link" or wrapper not in self._opened:
                self._atoms(_copies(wrapper.closing))
            self._opened.add(wrapper)
        for wrapper in path[kept:]:
            self._containers.append(self._open(wrapper))
        self._path = path

    def _open(self, wrapper: Wrapper) -> Element:
        """Where its content goes. Only a link may occur twice: any other wrapper has an identity."""
        outer, again = self._containers[-1], wrapper in self._opened
        if again and wrapper.look != "link":
            return outer
        if wrapper.opening:
            self._atoms(_copies(wrapper.opening) if again else wrapper.opening)
            return outer
        element = etree.SubElement(outer, wrapper.element.tag, dict(wrapper.element.attrib))
        element.extend(deepcopy(each) for each in wrapper.element if name_of(each) in WRAPPER_PROPERTIES)
        if name_of(element) != "sdt":
            return element
        _unbind(element)
        return etree.SubElement(element, self._space + "sdtContent")

    def _text(self, text: Text) -> None:
        run = etree.SubElement(self._containers[-1], self._space + "r")
        run.append(self._tailor.properties(text.dress))
        for part in filter(None, _SPECIAL.split(clean(text.text))):
            if part in _ELEMENTS:
                etree.SubElement(run, self._space + _ELEMENTS[part])
            else:
                etree.SubElement(run, self._space + "t", {SPACE: "preserve"}).text = part

    def _atoms(self, atoms: Sequence[Atom], shown: bool = False) -> None:
        """Moves the elements, as the paragraphs of a text box among them are yet to be translated."""
        parent, source = self._containers[-1], None
        for atom in atoms:
            if atom.run is None:
                parent = self._containers[-1]
            elif atom.run is not source:
                parent = etree.SubElement(self._containers[-1], self._space + "r")
                if shown and (atom.name != "t" or (atom.element.text or "").isascii()):
                    # A page or figure number is set in the font of the text around it.
                    parent.append(self._tailor.properties(Dress(atom.format)))
                else:
                    self._copy_properties(atom.run, parent)
            source = atom.run
            parent.append(atom.element)

    def _copy_properties(self, source: Element, run: Element) -> None:
        if (properties := child(source, "rPr")) is not None:
            run.append(copy := deepcopy(properties))
            if source in self._copied_runs:
                # A revision's id must stay unique.
                etree.strip_elements(copy, "{*}rPrChange")
            self._copied_runs.add(source)


def _prefix(path: Path, within: Path) -> Path:
    return path[: next((n for n, wrapper in enumerate(path) if wrapper not in within), len(path))]


def _copies(atoms: Sequence[Atom]) -> list[Atom]:
    return [atom._replace(element=deepcopy(atom.element)) for atom in atoms if atom.name in ("fldChar", "instrText")]


def _discard(element: Element) -> None:
    """From the inside out, since lxml takes time in the square of a subtree's size to detach it whole."""
    if name_of(element) != "r":
        for each in list(element):
            _discard(each)
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _unbind(control: Element) -> None:
    """On opening, Word would fill a bound content control with the source text again."""
    if (properties := child(control, "sdtPr")) is not None:
        etree.strip_elements(properties, "{*}dataBinding")
