"""What all of a paragraph's text has in common, and the codes that stand for the rest."""

from collections import defaultdict

from workbench.content import Code, Content
from workbench.formats.docx.formatting import EMPHASIS, Format, Formats
from workbench.formats.docx.markup import elements_in
from workbench.formats.docx.pieces import Parser, Path, Piece, Wrapper
from workbench.formats.office import Relationship
from workbench.formats.xmlfiles import Element


class Layout:
    def __init__(self, paragraph: Element, formats: Formats, relationships: dict[str, Relationship]) -> None:
        parsed = Parser(paragraph, formats, relationships)
        self.paragraph, self.style, self.pieces = paragraph, parsed.style, parsed.pieces
        self.texts = [piece for piece in self.pieces if piece.text]
        self.text = "".join([piece.text for piece in self.texts])
        self.common: Path = tuple(filter(self._is_common, self.texts[0].path)) if self.texts else ()
        """The wrappers around all of the text, which need no code."""
        self._formats = formats
        self._scopes: defaultdict[Path, list[tuple[str, Format]]] = defaultdict(list)
        for piece in self.texts:
            self._scopes[self.scope(piece)].append((piece.text, piece.first.format))
        self._bases: dict[Path, Format] = {}

    def scope(self, piece: Piece) -> Path:
        """The wrappers around a piece that are codes."""
        return piece.path and tuple(each for each in piece.path if each.look and each not in self.common)

    def base(self, scope: Path = ()) -> Format:
        """The formatting that needs no code, in the paragraph or inside a wrapper: a link's blue comes with it."""
        if scope not in self._bases:
            if scope in self._scopes:
                base = self._formats.base(self._scopes[scope])
            elif scope:
                base = self.base(scope[:-1])
            elif self.texts:
                base = self._formats.without(self.texts[0].first.format, EMPHASIS | {"color"})
            else:
                base = self._formats.of(None, self.style, False)
            self._bases[scope] = base
        return self._bases[scope]

    def content(self) -> Content:
        found: list[tuple[Element, Code]] = []
        places: dict[Wrapper, int] = {}
        stretch: tuple[int, Path, Format] | None = None
        offset = 0

        def add(element: Element, start: int, end: int, look: str, label: str = "") -> int:
            found.append((element, Code(len(found) + 1, start, end, look, label)))
            return len(found) - 1

        def extend(n: int) -> None:
            element, code = found[n]
            found[n] = element, code.at(code.start, offset)

        for piece in self.pieces:
            first, start = piece.first, offset
            if piece.look:
                add(first.element, offset, offset, piece.look, piece.label)
            if not piece.text:
                continue
            offset += len(piece.text)
            scope, format = self.scope(piece), first.format
            for depth, wrapper in enumerate(scope):
                if wrapper in places:
                    extend(places[wrapper])
                else:
                    looks = [
                        x for x in self.base(scope[: depth + 1]).looks(self.base(scope[:depth])) if x != "underline"
                    ]
                    places[wrapper] = add(
                        wrapper.element, start, offset, " ".join([wrapper.look, *looks]), wrapper.label
                    )
            base, blank = self.base(scope), piece.text.isspace()
            if stretch and stretch[1] == scope and format.marks == stretch[2].marks:
                extend(stretch[0])
            elif blank and not format.shows_on_blanks(base):
                # Nobody sees that a space is bold or is not: it neither makes a stretch nor ends one.
                if stretch and (stretch[1] != scope or format.shows_on_blanks(stretch[2])):
                    stretch = None
            elif format.marks == base.marks or first.run is None:
                stretch = None
            else:
                stretch = add(first.run, start, offset, " ".join(format.looks(base)) or "style"), scope, format
        ordinals = {element: str(n) for n, element in enumerate(elements_in(self.paragraph))} if found else {}
        return Content(self.text, tuple(code._replace(data=ordinals[element]) for element, code in found))

    def _is_common(self, wrapper: Wrapper) -> bool:
        # A tracked insertion cannot hold a field or a link, which the translator might move into it.
        return all(wrapper in piece.path for piece in self.pieces if piece.text or (piece.look and not wrapper.look))
