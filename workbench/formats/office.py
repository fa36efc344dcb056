"""The zip file around a Word, PowerPoint or Excel file: its parts, their relationships, and the limits on both."""

import posixpath
import shutil
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from workbench.errors import WorkbenchError, file_error
from workbench.formats.xmlfiles import MAX_ELEMENTS, MAX_NESTING, SAFELY, Element, is_too_deep, local_name

MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_XML_BYTES = 100 * 2**20
"""Of all the parts that are parsed, which take over ten times their size in memory."""
MAX_PARTS = 20_000
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
"""What zipfile raises over a damaged file."""
PACKINGS = (ZIP_STORED, ZIP_DEFLATED)
"""With any other method, zipfile does not hold a part to the size that it declares."""

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Kind(NamedTuple):
    program: str
    extension: str
    main: str
    """The usual name of the main part."""
    root: str
    """The name of that part's root element."""


class Relationship(NamedTuple):
    kind: str
    target: str
    """The name of a part, or an outside address."""


def reference(element: Element) -> str:
    """Its `r:id`."""
    return next((value for key, value in element.items() if key.endswith("}id")), "")


class Package:
    def __init__(self, name: str, data: bytes, kind: Kind) -> None:
        self.name, self._program = name, kind.program
        self._repair = f"Open it in {kind.program} and save it again as {kind.extension}, or ask for a new copy."
        self._locked = (
            f"it is protected by a password. Open it in {kind.program}, remove the password and save it again."
        )
        self._roots: dict[str, Element] = {}
        self._xml_bytes = self._tags = 0
        if data.startswith(_COMPOUND_FILE):
            old = (
                f"it is an old {kind.program} or WPS file under a new name. "
                f"Open it in {kind.program} or WPS and save it as {kind.extension}."
            )
            raise self.error(self._locked if "EncryptedPackage".encode("utf-16-le") in data else old)
        if not data.startswith(b"PK"):
            other = f"it is not {'an' if kind.program[0] == 'E' else 'a'} {kind.program} document. {self._repair}"
            raise self.error(other if data else "it is empty. Ask for a new copy.")
        with self._unpacking():
            self._zip = ZipFile(BytesIO(data))
        self._check_limits(self._zip.infolist())
        # Part names ignore case, and some Windows tools write them with backslashes.
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()}
        self.main = next(iter(self.related("", "officeDocument")), kind.main)
        if self.main not in self._members or local_name(self.root(self.main)) != kind.root:
            raise self.error(f"there is no {kind.program} document in it. {self._repair}")

    def error(self, cause: str) -> WorkbenchError:
        return file_error(self.name, cause)

    def root(self, part: str) -> Element:
        if part not in self._roots:
            self._roots[part] = self._parse(part)
        return self._roots[part]

    def relationships(self, part: str) -> dict[str, Relationship]:
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        found = {}
        for entry in self.root(listing).iter("{*}Relationship") if listing in self._members else ():
            target = entry.get("Target", "")
            if entry.get("TargetMode") != "External" and not entry.get("Type", "").endswith("/hyperlink"):
                target = posixpath.normpath(posixpath.join(folder, target.replace("\\", "/"))).lstrip("/").lower()
                target = target if target in self._members else unquote(target)
            found[entry.get("Id", "")] = Relationship(entry.get("Type", "").rpartition("/")[2], target)
        return found

    def related(self, part: str, kind: str) -> list[str]:
        """The names, in lower case, of the parts of one kind that a part refers to."""
        targets = {found.target for found in self.relationships(part).values() if found.kind == kind}
        return sorted(targets & self._members.keys(), key=lambda target: (len(target), target))

    def listed(self, path: str) -> dict[str, Element]:
        """The parts that the main part lists at a path, such as its slides, in its order and each with its entry."""
        related = self.relationships(self.main)
        found = ((related.get(reference(entry)), entry) for entry in self.root(self.main).iterfind(path))
        return {each.target: entry for each, entry in found if each and each.target in self._members}

    def companion(self, kind: str) -> Element | None:
        """The document's styles, theme, numbering or the like, if it has them."""
        return next(map(self.root, self.related(self.main, kind)), None)

    def verify(self) -> None:
        """A damaged picture must be found now, and not at export when the translating is done."""
        with self._unpacking():
            for member in self._members.values():
                with self._zip.open(member) as file:
                    while file.read(2**20):
                        pass

    def saved(self, changed: Collection[str]) -> bytes:
        """The file again, with every part but the changed ones byte for byte."""
        output = BytesIO()
        with self._unpacking(), ZipFile(output, "w") as archive:
            for part, member in self._members.items():
                copy = ZipInfo(member.filename.replace("\\", "/"), member.date_time)
                copy.external_attr = member.external_attr
                # Deflating photographs again takes seconds and saves nothing.
                packs = part in changed or member.compress_size < 0.95 * member.file_size
                copy.compress_type = ZIP_DEFLATED if packs else ZIP_STORED
                with archive.open(copy, "w") as file:
                    if part in changed:
                        file.write(etree.tostring(self.root(part).getroottree(), encoding="UTF-8", standalone=True))
                    else:
                        with self._zip.open(member) as original:
                            shutil.copyfileobj(original, file)
        return output.getvalue()

    def _check_limits(self, members: list[ZipInfo]) -> None:
        if len(members) > MAX_PARTS:
            raise self.error(f"it has more than {MAX_PARTS:,} parts. Split it into smaller documents.")
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise self.error(
                f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20:,} MB. Split it or shrink its pictures."
            )
        if any(member.flag_bits & 1 for member in members):
            raise self.error(self._locked)
        if any(member.compress_type not in PACKINGS for member in members):
            raise self.error(f"it is packed in a way that {self._program} files never are. {self._repair}")

    def _parse(self, part: str) -> Element:
        member = self._members[part]
        self._xml_bytes += member.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise self.error(
                f"its text unpacks to more than {MAX_XML_BYTES // 2**20} MB. Split it into smaller documents."
            )
        with self._unpacking(), self._zip.open(member) as file:
            data = file.read(member.file_size)
        self._tags += data.count(b"<") - data.count(b"</")
        if self._tags > MAX_ELEMENTS:
            raise self.error(f"it has more than {MAX_ELEMENTS:,} elements. Split it into smaller documents.")
        too_deep = self.error(f"{part} is nested more than {MAX_NESTING} levels deep. {self._repair}")
        try:
            root: Element = etree.fromstring(data, etree.XMLParser(**SAFELY))
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise too_deep from None
            raise self.error(f"it is damaged ({part}: {error.msg}). {self._repair}") from None
        if root.getroottree().docinfo.doctype:
            raise self.error(f"{part} declares a DTD, which no {self._program} file may do. {self._repair}")
        if is_too_deep(root):
            raise too_deep
        return root

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except DAMAGE:
            raise self.error(f"it is damaged or incomplete. {self._repair}") from None
