"""The parts that hold paragraphs, and where in its part each paragraph stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from workbench.formats.docx.formatting import Formats
from workbench.formats.docx.layout import Layout
from workbench.formats.docx.markup import child, name_of, paragraphs_in
from workbench.formats.docx.package import Package
from workbench.formats.docx.styles import Styles
from workbench.formats.xmlfiles import Element

_ROLES = {"footnotes": "note", "endnotes": "note", "header": "header", "footer": "header"}


class Place(NamedTuple):
    role: str = ""
    deleted: bool = False
    original: Element | None = None
    """For a paragraph in the spare copy of a text box: the branch that Word shows instead."""


class Story:
    def __init__(self, package: Package, part: str, role: str, formats: Formats) -> None:
        self.part, self.role, self.formats = part, role, formats
        self.root = package.root(part)
        self.paragraphs = {f"{part}#{n}": paragraph for n, paragraph in enumerate(paragraphs_in(self.root))}
        self._relationships = package.relationships(part)
        self._places = {self.root: Place()}

    def layout(self, paragraph: Element) -> Layout:
        return Layout(paragraph, self.formats, self._relationships)

    def place(self, element: Element) -> Place:
        parent = element.getparent()
        return Place() if parent is None else self._inside(parent)

    @cached_property
    def originals(self) -> dict[Element, Element]:
        """For each paragraph that is a spare copy, the paragraph that it copies. One that differs is no copy."""
        spares: defaultdict[Element, list[Element]] = defaultdict(list)
        for paragraph in self.paragraphs.values():
            if (branch := self.place(paragraph).original) is not None:
                spares[branch].append(paragraph)
        originals: dict[Element, Element] = {}
        for branch, copies in spares.items():
            by_text = defaultdict(list)
            for paragraph in paragraphs_in(branch):
                if paragraph not in originals:
                    by_text[self.layout(paragraph).text].append(paragraph)
            seen: Counter[str] = Counter()
            for copy in copies:
                if same := by_text.get(text := self.layout(copy).text):
                    originals[copy] = same[seen[text] % len(same)]
                    seen[text] += 1
        return originals

    def _inside(self, element: Element) -> Place:
        if element not in self._places:
            place, name, parent = self.place(element), name_of(element), element.getparent()
            if name == "txbxContent" or (name == "tc" and not place.role):
                place = place._replace(role="cell" if name == "tc" else "box")
            elif name in ("del", "moveFrom") or (name == "tr" and child(element, "trPr", "del") is not None):
                place = place._replace(deleted=True)
            elif name in (":Choice", ":Fallback") and place.original is None and parent is not None:
                first = next(parent.iterchildren("{*}*"))
                place = place if first is element else place._replace(original=first)
            self._places[element] = place
        return self._places[element]


def stories(package: Package) -> Iterator[Story]:
    """In reading order."""
    formats = Formats(Styles(package))
    parts = {package.main: ""}
    for kind, role in _ROLES.items():
        parts |= {part: role for part in package.related(package.main, kind) if part not in parts}
    return (Story(package, part, role, formats) for part, role in parts.items())
