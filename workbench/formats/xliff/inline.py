"""From the inside of a source or a target to the segment model."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from lxml import etree

from workbench.content import Content
from workbench.formats.tmx_codes import Found
from workbench.formats.xliff.container import STAND_INS, control_of
from workbench.formats.xmlfiles import USES_ENTITY, Element, local_name
from workbench.text.folding import clean

MAX_TAGS = 2_000
_OPENING = ("bpt", "bx", "sc", "sm")
_ALONE = ("x", "ph", "it", "cp")
_CLOSING = ("ept", "ex", "ec", "em")
_TYPES_2 = {
    "xlf:b": "bold",
    "xlf:i": "italic",
    "xlf:u": "underline",
    "xlf:lb": "lb",
    "xlf:pb": "pb",
    "xlf:var": "field",
}
_TRACKED = {
    "x-sdl-deleted": "del",
    "x-sdl-feedback-deleted": "del",
    "x-sdl-added": "ins",
    "x-sdl-feedback-added": "ins",
}


class Unreadable(Exception):
    """Its message says what is wrong with a segment."""


@dataclass(kw_only=True, eq=False)
class Tag(Found):
    """A code, with the elements that make it."""

    first: Element
    last: Element | None = None
    """The second of a pair. Without one, a code over text is an element around it."""
    opened: int = 0
    closed: int = 0
    """Places among all that is read of the segment, which order the codes that meet at one offset."""
    inner: list["Tag"] = field(default_factory=list)
    """In an element around no text, which is one code with all that it holds."""


def tracked(mark: Element) -> str:
    """ins or del for a tracked change."""
    return _TRACKED.get(mark.get("mtype", "")) or mark.get("{MQXliff}tctype", "")


def plain(text: str) -> str:
    return clean(STAND_INS.sub(control_of, text)) if text and STAND_INS.search(text) else text


class Inline:
    """Tracked changes are read as accepted. `natives` holds the native code that the file keeps elsewhere, by id."""

    def __init__(self, parent: Element | None, natives: Mapping[str, str]) -> None:
        self.text, self._natives, self._steps = "", natives, 0
        self.tags: list[Tag] = []
        self._open: dict[tuple[str, str], Tag] = {}
        if parent is not None:
            self._read(parent)

    def _read(self, parent: Element) -> None:
        self.text += plain(parent.text or "")
        for child in parent:
            if isinstance(child, etree._Entity):
                raise Unreadable(USES_ENTITY)
            if isinstance(child.tag, str):
                self._read_element(child, local_name(child))
            self.text += plain(child.tail or "")

    def _read_element(self, element: Element, name: str) -> None:
        get, at = element.get, len(self.text)
        self._steps += 1
        if self._steps > 2 * MAX_TAGS or len(self.tags) >= MAX_TAGS:
            raise Unreadable(f"has more than {MAX_TAGS:,} tags")
        protected = get("mtype") == "protected" or get("translate") == "no"
        if name == "mrk" and (element.text or len(element) or tracked(element)) and not protected:
            if tracked(element) != "del":
                self._read(element)
            return
        key = get("id") or get("startRef") or get("mid") or ""
        inside = "".join(element.itertext()) if name in ("bpt", "ept", "ph", "it") else ""
        native = plain(inside or self._natives.get(get("dataRef") or get("dataRefStart") or key, ""))
        kind = get("ctype") or _TYPES_2.get(get("subType", "")) or get("type", "")
        tag = Tag(at, at, key, kind, [native] if native else [], first=element, opened=self._steps)
        if name in _CLOSING:
            tag.pos, family = "end", _OPENING[_CLOSING.index(name)]
            opening = self._open.pop((family, get("rid", "")), None) or self._open.pop((family, key), None)
            if opening and opening.start < at:
                opening.end, opening.closing, opening.pos = at, tag.native, ""
                opening.last, opening.closed = element, self._steps
                return
        self.tags.append(tag)
        if name in _OPENING:
            # It stays half a pair unless an end comes, with text in between.
            tag.pos, self._open[name, get("rid") or key] = "begin", tag
        elif name == "it":
            tag.pos = "end" if get("pos") == "close" else "begin"
        elif name in ("g", "pc", "mrk"):
            count = len(self.tags)
            self._read(element)
            self._steps += 1
            tag.end, tag.closed = len(self.text), self._steps
            if not tag.spans:
                tag.inner, self.tags[count:] = self.tags[count:], []


_LIKENESSES: list[Callable[[Tag], Hashable]] = [
    lambda tag: (tag.spans, tag.pos, tag.key, *tag.native),
    # memoQ numbers a target's codes by their place, whichever of the source's they are.
    lambda tag: (tag.spans, tag.pos, tag.type, *tag.native) if tag.native else id(tag),
    lambda tag: (tag.spans, tag.pos, tag.key),
]


def _without_hollow(tags: list[Tag], keys: set[str]) -> list[Tag]:
    """A pair around nothing is how formatting that found no place is exported. It is no code of the target's."""
    kept: list[Tag] = []
    for tag in tags:
        hollow = not tag.spans and (tag.first.get("copyOf") or tag.key) in keys and local_name(tag.first) not in _ALONE
        kept += _without_hollow(tag.inner, keys) if hollow else [tag]
    return kept


def paired(source: Inline, target: Inline) -> tuple[Content, Content]:
    """Gives the tags their ids. One of the target's that the source lacks has an id of its own."""
    taken = {0}
    for tag in source.tags:
        if tag.key.isdecimal() and len(tag.key) < 9 and int(tag.key) not in taken:
            tag.id = int(tag.key)
            taken.add(tag.id)
    free = max(taken)
    for tag in source.tags:
        if tag.id is None:
            tag.id = free = free + 1
    spans = {tag.key: tag.id for tag in source.tags if tag.spans}
    target.tags = _without_hollow(target.tags, spans.keys() - {tag.key for tag in source.tags if tag.pos})
    for likeness in _LIKENESSES:
        if None not in (used := {tag.id for tag in target.tags}):
            break
        spare: dict[Hashable, list[int | None]] = {}
        for tag in reversed(source.tags):
            if tag.id not in used:
                spare.setdefault(likeness(tag), []).append(tag.id)
        for tag in target.tags:
            if tag.id is None and (alike := spare.get(likeness(tag))):
                tag.id = alike.pop()
    for tag in target.tags:
        tag.id = tag.id or (spans.get(tag.first.get("copyOf") or tag.key) if tag.spans else None)
        if tag.id is None:
            tag.id = free = free + 1
    own = {tag.id: tag.code() for tag in source.tags}
    codes = [own[tag.id].at(tag.start, tag.end) if tag.id in own else tag.code() for tag in target.tags]
    return Content(source.text, tuple(own.values())), Content(target.text, tuple(codes))
