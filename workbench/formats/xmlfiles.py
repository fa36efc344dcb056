"""What the XML formats share: safe parsing, encodings, names and escaping."""

import codecs
import html
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from lxml import etree

from workbench.formats.files import encoding_of
from workbench.formats.streams import text_blocks
from workbench.model import quietly
from workbench.text.folding import clean

Element: TypeAlias = etree._Element

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"
SAFELY: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True, "collect_ids": False}
"""The options of every parser: it fetches nothing and expands no entity."""
USES_ENTITY = "uses an XML entity, which is never expanded"
MAX_ELEMENTS = 3_000_000
"""An empty element takes thirty times its size, so bytes alone do not bound the memory."""
MAX_NESTING = 200
_DECLARATION = re.compile(r"\A[\s\ufeff]*(<\?xml\s[^>]*>)?")
_DECLARED = re.compile(rb"""\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w-]+)""")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "iso8859-1": "cp1252"}
_IN_QUOTES = str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})
_UNSAFE = re.compile("[&<>\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_encoding(opening: bytes, sample: bytes) -> str:
    """An editor that saves a file as Unicode, or the reverse, leaves the old declaration in it."""
    found, declared = encoding_of(sample), _DECLARED.match(opening)
    if declared and not found.startswith("utf"):
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(declared[1].decode()).name
            if not name.startswith(("utf", "ascii")) and b"<tmx".decode(name, "replace") == "<tmx":
                return _SUPERSETS.get(name, name)
    return found


def without_declaration(text: str) -> str:
    """Once the text is decoded, the encoding that it declares is untrue. Every line keeps its number."""
    return _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)


def root_of(path: Path) -> str:
    """The name of an XML file's first element, without its prefix."""
    opening = next(text_blocks(path, ">", quietly, xml_encoding), "")
    found = re.search(r"<(?:[\w.-]+:)?([\w.-]+)[\s/>]", re.sub(r"<!--.*?(-->|\Z)", "", opening, flags=re.DOTALL))
    return found[1] if found else ""


def is_too_deep(root: Element) -> bool:
    return bool(root.xpath(f"boolean({'/*' * (MAX_NESTING + 1)})"))


def without_place(message: str) -> str:
    """The parser's complaint, less the line that our own message names."""
    return re.sub(r",? line \d+(, column \d+)?", "", message).strip()


def local_name(element: Element) -> str:
    """Its name without the namespace, in which versions of one format differ."""
    return str(element.tag).rpartition("}")[2]


def space_of(element: Element) -> str:
    """The element's namespace, ready to be put before a name."""
    return str(element.tag).rpartition("}")[0] + "}"


def escape(text: str) -> str:
    if not _UNSAFE.search(text):
        return text
    return html.escape(clean(text), quote=False).replace("\r", "&#13;")


def attributes(values: dict[str, str]) -> str:
    """Each after a space."""
    return "".join(f' {name}="{escape(value).translate(_IN_QUOTES)}"' for name, value in values.items())
