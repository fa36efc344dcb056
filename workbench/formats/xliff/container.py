"""An XLIFF file as a tree, and the tree as a file again. memoQ's comes zipped with the document's skeleton."""

import codecs
import re
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml import etree

from workbench.errors import WorkbenchError, file_error
from workbench.formats.files import decode
from workbench.formats.office import DAMAGE, PACKINGS
from workbench.formats.xmlfiles import (
    MAX_ELEMENTS,
    MAX_NESTING,
    SAFELY,
    Element,
    is_too_deep,
    local_name,
    without_declaration,
    without_place,
    xml_encoding,
)

MAX_XML_BYTES = 200 * 2**20
_NEW_COPY = "Ask for a new copy."
_CONTROL = re.compile(
    r"[\x01-\x08\x0b\x0c\x0e-\x1f]|&#(?:[xX]0*([1-8bcefBCEF]|1[0-9a-fA-F])|0*([1-8]|1[124-9]|2\d|3[01]));"
)
_FIRST_STAND_IN = 0xFDD0
STAND_INS = re.compile("[\ufdd0-\ufdef]")
"""Trados writes control characters, which XML forbids. In the tree, Unicode's 32 noncharacters take their place."""


def control_of(stand_in: re.Match[str]) -> str:
    return chr(ord(stand_in[0]) - _FIRST_STAND_IN)


def _stand_in(control: re.Match[str]) -> str:
    number = int(control[1], 16) if control[1] else int(control[2]) if control[2] else ord(control[0])
    return chr(_FIRST_STAND_IN + number)


class Container:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data, self._member = name, data, ""
        if data.startswith(b"PK"):
            data = self._unzipped()
        if len(data) > MAX_XML_BYTES:
            raise self._too_large()
        self._marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = self._decoded(data)
        self._crlf = text.count("\r\n") == text.count("\n")
        text, self._controls = _CONTROL.subn(_stand_in, text)
        self.root = self._parse(without_declaration(text))

    def error(self, cause: str, line: int | None = None) -> WorkbenchError:
        return file_error(self.name, cause, line)

    def saved(self) -> bytes:
        """In UTF-8, with the original's byte order mark and line ends."""
        text = etree.tostring(self.root.getroottree(), encoding="unicode")
        text = f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
        if self._controls:
            text = STAND_INS.sub(lambda found: f"&#x{ord(control_of(found)):X};", text)
        data = (text.replace("\n", "\r\n") if self._crlf else text).encode("utf-8-sig" if self._marked else "utf-8")
        if not self._member:
            return data
        output = BytesIO()
        with ZipFile(BytesIO(self._data)) as old, ZipFile(output, "w") as new:
            for member in old.infolist():
                new.writestr(member, data if member.filename == self._member else old.read(member))
        return output.getvalue()

    def _too_large(self) -> WorkbenchError:
        return self.error(f"it holds more than {MAX_XML_BYTES // 2**20} MB. Ask for it in smaller parts.")

    def _unzipped(self) -> bytes:
        try:
            with ZipFile(BytesIO(self._data)) as archive:
                members = archive.infolist()
                if sum(member.file_size for member in members) > MAX_XML_BYTES:
                    raise self._too_large()
                if any(m.flag_bits & 1 or m.compress_type not in PACKINGS for m in members):
                    raise self.error(f"it is protected by a password, or packed in an unusual way. {_NEW_COPY}")
                self._member = next((m.filename for m in members if m.filename.lower().endswith("xliff")), "")
                if not self._member:
                    raise self.error(f"it is a zip file with no XLIFF in it. {_NEW_COPY}")
                # A damaged skeleton must be found now, and not at export when the translating is done.
                if archive.testzip():
                    raise BadZipFile
                with archive.open(self._member) as file:
                    return file.read(MAX_XML_BYTES)
        except DAMAGE:
            raise self.error(f"it is damaged or incomplete. {_NEW_COPY}") from None

    def _decoded(self, data: bytes) -> str:
        """XML is UTF-8 unless it says otherwise: a guess could spoil the client's text on the way back."""
        says = b"\0" in data[:200] or re.match(rb"\s*<\?xml[^>]*encoding\s*=\s*.(?!utf)", data[:200], re.IGNORECASE)
        return decode(self.name, data, xml_encoding(data, data) if says else "utf-8")

    def _parse(self, text: str) -> Element:
        if not text.strip():
            raise self.error(f"the file is empty. {_NEW_COPY}")
        if "<!ENTITY" in text:
            raise self.error("it declares XML entities, which are never expanded. Ask for plain XLIFF.")
        if text.count("<") - text.count("</") > MAX_ELEMENTS:
            raise self.error(f"it has more than {MAX_ELEMENTS:,} elements. Ask for it in smaller parts.")
        # Trados puts the whole source file into one text node, which only a huge tree may have.
        parser = etree.XMLParser(**SAFELY, huge_tree=True)
        try:
            root: Element = etree.fromstring(text.encode(), parser)
        except etree.XMLSyntaxError as error:
            detail = without_place(error.msg)
            raise self.error(f"this is not well-formed XML ({detail}). {_NEW_COPY}", error.lineno) from None
        if local_name(root) != "xliff":
            raise self.error(f"this is not XLIFF: its root element is <{local_name(root)}>.")
        if is_too_deep(root):
            raise self.error(f"it is nested more than {MAX_NESTING} levels deep. {_NEW_COPY}")
        return root
