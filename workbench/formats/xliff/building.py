"""From the segment model to the inside of a target, out of copies of the file's own elements."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy

from lxml import etree

from workbench.content import Code, Content
from workbench.formats.xliff.inline import Tag
from workbench.formats.xmlfiles import Element, local_name
from workbench.text.folding import clean


def empty(element: Element) -> None:
    element.text = None
    del element[:]


def _add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def _add_copy(parent: Element, element: Element) -> None:
    parent.append(copy := deepcopy(element))
    copy.tail = None


def _items(content: Content, tags: Mapping[int, Tag]) -> Iterator[tuple[str | Code, list[Code]]]:
    """As `Content.runs`, but a standalone code at the edge of a pair is inside it if it was so in the file."""
    spans = [code for code in content.codes if not code.standalone]
    for run, over in content.runs():
        if isinstance(run, Code):
            at, place = run.start, tags[run.id].opened
            places = [tags[code.id].opened for code in content.codes if code.start == code.end == at]
            # Where the translator has changed their order, following the file could cut a pair in two.
            if places == sorted(places):
                around = [(s, tags[s.id]) for s in spans if tags[s.id].opened < place < tags[s.id].closed]
                ending = [s for s, tag in around if s.end == at and tag.opened < places[0]]
                over += tuple(ending or [s for s, tag in around if s.start == at and places[-1] < tag.closed])
        yield run, sorted(over, key=lambda span: (-span.end, tags[span.id].opened))


def build(element: Element, content: Content, tags: Mapping[int, Tag]) -> set[int]:
    """Fills the element, and returns the ids of the codes in it. A code with no tag is left out."""
    codes = (c for c in content.codes if c.id in tags and c.standalone != tags[c.id].spans)
    content = Content(content.text, tuple(dict.fromkeys(codes)))
    empty(element)
    parents, active, uses = [element], list[Code](), Counter[int]()
    for run, over in [*_items(content, tags), ("", [])]:
        while ended := [code for code in active if code not in over]:
            if (last := tags[ended[-1].id].last) is not None:
                _add_copy(parents[-1], last)
                _tell_apart(parents[-1][-1], uses[ended[-1].id])
                active.remove(ended[-1])
                continue
            # Elements must nest, so those inside this one end with it, and start again after it.
            for code in active[active.index(ended[-1]) :]:
                if tags[code.id].last is None:
                    active.remove(code)
                    parents.pop()
        for code in [code for code in over if code not in active]:
            first, parent = tags[code.id].first, parents[-1]
            active.append(code)
            uses[code.id] += 1
            if tags[code.id].last is None:
                parents.append(etree.SubElement(parent, first.tag, dict(first.items())))
            else:
                _add_copy(parent, first)
            _tell_apart(parent[-1], uses[code.id])
        if isinstance(run, Code):
            uses[run.id] += 1
            _add_copy(parents[-1], tags[run.id].first)
        elif run:
            _add_text(parents[-1], clean(run))
    return set(uses)


def add_unplaced(element: Element, tag: Tag) -> None:
    """Around nothing: the client's tool may refuse a segment that lacks one of its tags."""
    if tag.last is not None:
        _add_copy(element, tag.first)
        _add_copy(element, tag.last)
    else:
        etree.SubElement(element, tag.first.tag, dict(tag.first.items()))


def _tell_apart(element: Element, use: int) -> None:
    """XLIFF 2 wants an id of its own on each further stretch of one code."""
    name = local_name(element)
    if use > 1 and name in ("pc", "sc", "ec", "sm", "em"):
        attribute = "startRef" if name in ("ec", "em") else "id"
        original = element.get(attribute, "")
        element.set(attribute, f"{original}-{use}")
        if name in ("pc", "sc") and not (element.get("dataRef") or element.get("dataRefStart")):
            element.set("copyOf", original)
