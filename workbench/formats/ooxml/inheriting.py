"""The font that a DrawingML paragraph has from its shape, its layout and its master."""

from collections.abc import Iterator, Sequence

from workbench.formats.office import Package
from workbench.formats.xmlfiles import Element

_PLACEHOLDER = "{*}nvSpPr/{*}nvPr/{*}ph"
_FAMILIES = {"ctrTitle": "title", "subTitle": "body", "obj": "body", "": "body"}


def placeholder_of(paragraph: Element) -> Element | None:
    shape = next(paragraph.iterancestors("{*}sp"), None)
    return None if shape is None else shape.find(_PLACEHOLDER)


def face_of(package: Package, paragraph: Element, parents: Sequence[str]) -> str:
    """Of its Latin letters. One that starts with + names a font of the theme."""
    own = paragraph.find("{*}pPr")
    level = "0" if own is None else own.get("lvl", "0")
    path = f"{{*}}lvl{int(level) + 1 if len(level) == 1 and level.isdecimal() else 1}pPr/{{*}}defRPr/{{*}}latin"
    if (font := paragraph.find("{*}pPr/{*}defRPr/{*}latin")) is not None:
        return font.get("typeface", "")
    for styles in _list_styles(paragraph, [package.root(part) for part in parents]):
        if (font := styles.find(path)) is not None:
            return font.get("typeface", "")
    return "+mn-lt"


def _list_styles(paragraph: Element, parents: list[Element]) -> Iterator[Element]:
    yield from paragraph.iterfind("../{*}lstStyle")
    holder = placeholder_of(paragraph)
    for root in parents:
        if holder is not None:
            shapes = [(each, ph) for each in root.iter("{*}sp") if (ph := each.find(_PLACEHOLDER)) is not None]
            alike = [(shape, ph) for shape, ph in shapes if _family(ph) == _family(holder)]
            for shape, _ in sorted(alike, key=lambda found: found[1].get("idx") != holder.get("idx"))[:1]:
                yield from shape.iterfind("{*}txBody/{*}lstStyle")
            style = {"title": "titleStyle", "body": "bodyStyle"}.get(_family(holder), "otherStyle")
            yield from root.iterfind("{*}txStyles/{*}" + style)
        yield from root.iterchildren("{*}notesStyle", "{*}defaultTextStyle")


def _family(holder: Element) -> str:
    kind = holder.get("type", "")
    return _FAMILIES.get(kind, kind)
