"""Element names and attributes, alike in Transitional and Strict files, whose namespaces differ."""

from functools import lru_cache

from workbench.formats.xmlfiles import Element, space_of

_WORD = (
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main",
)


@lru_cache(maxsize=4096)
def _name(tag: str) -> str:
    space, _, local = tag.rpartition("}")
    return local if space in _WORD else f":{local}"


def name_of(element: Element) -> str:
    """`t` for `w:t`, `:t` for a `t` of any other vocabulary, and nothing for an XML comment."""
    tag = element.tag
    return _name(tag) if isinstance(tag, str) else ""


def attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(space_of(element) + name, "")


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else next(element.iterchildren(space_of(element) + name), None)
    return element


def paragraphs_in(root: Element) -> list[Element]:
    return list(root.iter(*(space + "}p" for space in _WORD)))


def elements_in(paragraph: Element) -> list[Element]:
    """What the data of a code counts."""
    return list(paragraph.iter("{*}*"))
