"""The units of a TMX or XLIFF file, streamed, from XML that is mended where tools commonly break it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from workbench.errors import file_error
from workbench.formats.entries import ACCENT_BYTE, composed, note_cleaned
from workbench.formats.streams import needs_cleaning, text_blocks
from workbench.formats.xmlfiles import SAFELY, Element, without_declaration, without_place, xml_encoding
from workbench.model import Progress, Report
from workbench.text.folding import clean

_ILLEGAL = re.compile(
    r"(?:&#(?:x0*(?:[0-8bcef]|1[0-9a-f]|d[89a-f][0-9a-f]{2}|fff[ef])"
    r"|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]|55(?:29[6-9]|[3-9][0-9]{2})|56[0-9]{3}|57(?:[0-2][0-9]{2}|3[0-3][0-9]|34[0-3])"
    r"|6553[45]));)+",
    re.IGNORECASE,
)
"""References to characters that XML forbids: controls, halves of surrogate pairs, U+FFFE and U+FFFF."""


class Vocabulary(NamedTuple):
    name: str
    root: str
    units: tuple[str, ...]
    ending: str
    """How a unit ends in the file's text."""
    text: str
    """The element that holds a unit's text."""
    huge: bool = False
    """Whether a text node may be of any size."""


TMX = Vocabulary("a TMX", "tmx", ("{*}tu",), "</tu>", "seg")


def unit_batches(path: Path, kind: Vocabulary, report: Report, progress: Progress) -> Iterator[list[Element]]:
    """Each batch is dropped from the tree when the next is asked for."""
    parser = etree.XMLPullParser(
        ("end",), tag=kind.units, huge_tree=kind.huge, remove_comments=True, remove_pis=True, **SAFELY
    )
    cut_off, data = False, b""
    try:
        for data in _mended(path, kind, report, progress):
            parser.feed(data)
            # With entities left alone, lxml passes over an undefined one although the parser has stopped at it.
            if fatal := next(iter(parser.feed_error_log.filter_from_fatals()), None):
                raise etree.XMLSyntaxError(fatal.message, fatal.type, fatal.line, fatal.column)
            if batch := [tu for _, tu in parser.read_events()]:
                yield batch
                last = batch[-1]
                batch.clear()
                while (body := last.getparent()) is not None:
                    del body[: body.index(last)]
                    last = body
        cut_off = not data.rstrip().endswith(f"{kind.root}>".encode())
        parser.close()
    except etree.XMLSyntaxError as error:
        detail = without_place(error.msg)
        if "EntityRef" in detail and not cut_off:
            detail = "a bare & must be written &amp;"
        cause = "the file is cut off before its end" if cut_off else "this is not well-formed XML"
        raise file_error(path, f"{cause} ({detail}).", error.lineno) from None


def _mended(path: Path, kind: Vocabulary, report: Report, progress: Progress) -> Iterator[bytes]:
    """UTF-8, whatever the declaration said, with every line where it was."""
    cleaned, started = 0, False
    for text in text_blocks(path, kind.ending, progress, xml_encoding):
        if not started:
            if not re.search(rf"<([\w.-]+:)?{kind.root}[\s/>]", text):
                raise file_error(path, f"this is not {kind.name} file: it has no <{kind.root}> element.", 1)
            text, started = without_declaration(text), True
        data = text.encode()
        if needs_cleaning(text, data) or (b"&#" in data and _ILLEGAL.search(text)):
            units = [_ILLEGAL.sub(_characters, unit) for unit in text.split(kind.ending)]
            mended = [clean(unit) for unit in units]
            cleaned += sum(old != new and f"{kind.text}>" in old for old, new in zip(units, mended, strict=True))
            data = kind.ending.join(mended).encode()
        yield composed(data.decode()).encode() if ACCENT_BYTE in data else data
    if not started:
        raise file_error(path, "the file is empty.")
    note_cleaned(report, cleaned)


def _characters(references: re.Match[str]) -> str:
    """Java and .NET tools write a character beyond U+FFFF as its two halves."""
    numbers = references[0].lower().replace("&#", "").split(";")[:-1]
    text = "".join(chr(int(number[1:], 16) if number[0] == "x" else int(number.lstrip("0") or 0)) for number in numbers)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
