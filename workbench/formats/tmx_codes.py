"""The inline codes of a TMX segment, to and from the segment model."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from html.entities import html5

from lxml import etree

from workbench.content import LINE_BREAK, TAB, Code, Content
from workbench.formats.xmlfiles import Element, attributes, escape, local_name

_OURS = "tmx:"
"""Starts `Code.data` that was made here, so that another format's is never written as native code."""
_SPAN_LOOKS = {
    "bold": r"<(b|strong)[\s>]|\\b(?![a-z0])|font-weight:\s*bold|bold=\W?(on|true)|<w:b/>",
    "italic": r"<(i|em)[\s>]|\\i(?![a-z0])|font-style:\s*italic|italic=\W?(on|true)|<w:i/>",
    "underline": r"<u[\s>]|\\ul(?![a-z0])|text-decoration:\s*underline|underline=\W?(on|true|single)",
    "strike": r"<(s|strike|del)[\s>]|\\strike(?![a-z0])",
    "superscript": r"<sup[\s>]|\\super(?![a-z0])",
    "subscript": r"<sub[\s>]|\\sub(?![a-z0])",
    "highlight": r"<mark[\s>]|\\highlight[1-9]",
    "link": r"<a\s[^>]*href|<(w:)?hyperlink",
    "style": "",
}
_POINT_LOOKS = {
    "image": r"<img\b|\\pict",
    "note": r"\\footnote|<footnote",
    "field": r"\\field",
    "break": r"<br\b|\\(line|par|n)\b",
    "mark": "",
}
_TYPES = {"bold": "bold", "italic": "italic", "underline": "ulined", "link": "link"}
_TYPES |= {"image": "image", "note": "fnote", "break": "lb"}
_LOOK_OF_TYPE = {kind: look for look, kind in _TYPES.items()} | {
    "enote": "note",
    "pb": "break",
    "underlined": "underline",
}
_ADDRESS = re.compile(r"""href\s*=\s*["']([^"']*)""", re.IGNORECASE)
_BLANKS = {
    TAB: re.compile(r'^(x-)?tab\b|<(w:)?tab\b|\\t(ab)?\b|val="\t"| \t$', re.IGNORECASE),
    LINE_BREAK: re.compile(r'^(x-)?lb\b|<(w:)?br\b(?![^>]*page)|\\(line|n)\b|val="\r?\n"| \r?\n$', re.IGNORECASE),
}


class UnknownEntity(Exception):
    """The text rests on an entity, and those are never expanded."""


@lru_cache(maxsize=1024)
def _look(spans: bool, kind: str, native: str) -> str:
    looks = _SPAN_LOOKS if spans else _POINT_LOOKS
    named = [_LOOK_OF_TYPE.get(word, word) for word in re.findall("[a-z]+", kind.lower())]
    found = [look for look in named if look in looks]
    found = found or [look for look, sign in looks.items() if sign and native and re.search(sign, native.lower())]
    if spans:
        return " ".join(dict.fromkeys(found)) or "style"
    return found[0] if found else "mark"


@dataclass
class Found:
    start: int
    end: int
    key: str
    """What the file says pairs it with a code of the other side."""
    type: str
    native: list[str]
    """Native code, alternating with the text of its `sub` elements."""
    closing: list[str] = field(default_factory=list)
    pos: str = ""
    """begin or end, for one half of a pair."""
    assoc: str = ""
    id: int | None = None

    @property
    def spans(self) -> bool:
        return self.start < self.end

    def look(self) -> str:
        return _look(self.spans, self.type, "".join(self.native[::2]))

    def code(self) -> Code:
        look, address = self.look(), _ADDRESS.search("".join(self.native))
        label = address[1] if address and "link" in look else ""
        if not self.spans:
            said = f"{self.type} {''.join(self.native)}"
            label = next((name for name, sign in _BLANKS.items() if sign.search(said)), "")
        facts = [self.type, self.native, self.closing, self.pos, self.assoc]
        plain = not any(facts[1:]) and self.type in ("", _type_of(look))
        data = "" if plain else _OURS + json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
        return Code(self.id or 0, self.start, self.end, look, label, data)


class Seg:
    """The text and the codes of one `seg` element."""

    def __init__(self, seg: Element) -> None:
        self.text = ""
        self.found: list[Found] = []
        self._open: dict[str, Found] = {}
        self._read(seg)

    def _read(self, parent: Element) -> None:
        self.text += parent.text or ""
        for child in parent:
            if isinstance(child, etree._Entity):
                if f"{child.name};" not in html5:
                    raise UnknownEntity
                self.text += html5[f"{child.name};"]
            else:
                self._read_code(child, local_name(child))
            self.text += child.tail or ""

    def _read_code(self, element: Element, name: str) -> None:
        at, get = len(self.text), element.get
        found = Found(at, at, get("x") or get("id") or "", get("type") or get("ctype") or "", [])
        link = get("i") or get("rid") or get("id") or ""
        if name in ("ept", "ex"):
            found.native, found.pos = _native(element), "end"
            opening = self._open.pop(link, None)
            if opening and opening.start < at:
                opening.end, opening.closing, opening.pos = at, found.native, ""
                return
        self.found.append(found)
        if name in ("bpt", "bx"):
            # It stays half a pair unless an end comes, with text in between.
            found.native, found.pos = _native(element), "begin"
            self._open[link] = found
        elif name in ("ph", "it", "ut"):
            found.native, found.assoc = _native(element), get("assoc", "")
            found.pos = "" if name != "it" else "end" if get("pos") in ("end", "close") else "begin"
        elif name not in ("ept", "ex"):
            self._read(element)
            found.end = len(self.text)


def _native(element: Element) -> list[str]:
    parts = [element.text or ""]
    for sub in element:
        parts += ["".join(sub.itertext()) if isinstance(sub.tag, str) else sub.text or "", sub.tail or ""]
    return parts if any(parts) else []


def paired_codes(source: Seg, target: Seg) -> tuple[tuple[Code, ...], tuple[Code, ...]]:
    """Codes share an id if the file pairs them, or else if they hold the same native code, or else look alike."""
    ids: dict[Hashable, int] = {}
    taken: set[int] = set()
    both = source.found + target.found
    for found in both:
        if found.key.isdecimal() and len(found.key) < 9 and (int(found.key) not in taken or found.key == "0"):
            taken.add(ids.setdefault((found.key, found.spans, found.pos), int(found.key)))
    free = max(taken, default=0)
    for found in both:
        if found.key:
            if (key := (found.key, found.spans, found.pos)) not in ids:
                ids[key] = free = free + 1
            found.id = ids[key]
    for found in source.found:
        if found.id is None:
            found.id = free = free + 1
    likenesses: list[Callable[[Found], Hashable]] = [lambda f: (f.spans, f.pos, f.type, *f.native), Found.look]
    for likeness in likenesses if any(found.id is None for found in target.found) else []:
        used, unpaired = {found.id for found in target.found}, defaultdict(list)
        for found in reversed(source.found):
            if found.id not in used:
                unpaired[likeness(found)].append(found.id)
        for found in target.found:
            if found.id is None and (alike := unpaired[likeness(found)]):
                found.id = alike.pop()
    for found in target.found:
        if found.id is None:
            found.id = free = free + 1
    return tuple(found.code() for found in source.found), tuple(found.code() for found in target.found)


def _type_of(look: str) -> str:
    return _TYPES.get(look) or "-".join(["x", *look.split()])


def markup(content: Content) -> str:
    """What stands inside `seg`. Pairs are `bpt` and `ept`, which may overlap as codes do."""
    marks: list[tuple[int, int, str]] = []
    for n, code in enumerate(content.codes, 1):
        kind, native, closing, pos, assoc = (
            json.loads(code.data.removeprefix(_OURS))
            if code.data.startswith(_OURS)
            else (_type_of(code.look), [], [], "", "")
        )
        named = {"x": str(code.id), "type": kind}
        if not code.standalone:
            marks.append((code.start, n, _element("bpt", {"i": str(n)} | named, native)))
            marks.append((code.end, -n, _element("ept", {"i": str(n)}, closing)))
        elif pos:
            marks.append((code.start, n, _element("it", {"pos": pos} | named, native)))
        else:
            marks.append((code.start, n, _element("ph", named | {"assoc": assoc}, native)))
    parts, done = [], 0
    for at, _, element in sorted(marks):
        parts += [escape(content.text[done:at]), element]
        done = at
    return "".join(parts) + escape(content.text[done:])


def _element(name: str, values: dict[str, str], native: list[str]) -> str:
    inner = "".join(f"<sub>{escape(part)}</sub>" if n % 2 else escape(part) for n, part in enumerate(native))
    given = {key: value for key, value in values.items() if value}
    return f"<{name}{attributes(given)}>{inner}</{name}>"
