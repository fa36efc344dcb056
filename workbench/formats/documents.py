"""The one registry of the formats that a document to be translated may have."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import PurePath
from typing import Protocol, cast

from workbench.content import Content
from workbench.errors import file_error
from workbench.model import Bilingual, Paragraph, Reading

_MODULES = {
    ".docx": "docx", ".pptx": "ooxml.pptx", ".xlsx": "ooxml.xlsx", ".html": "web.html", ".htm": "web.html",
    ".xhtml": "web.html", ".md": "web.markdown", ".markdown": "web.markdown", ".txt": "plain",
}  # fmt: skip
BILINGUAL = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mqxlz", ".txlf", ".mxliff", ".xml")
"""These hold the translation too. They are XLIFF, which is written back by `xliff.writing`."""
EXTENSIONS: tuple[str, ...] = (*_MODULES, *BILINGUAL)
MAX_PARAGRAPHS = 200_000
MAX_CODES = 3_000
"""In one paragraph. Cutting it into sentences takes time in the square of their number."""
_ADVICE = {
    ".ppt": "the old PowerPoint format cannot be read. Open it in PowerPoint, WPS or LibreOffice and save it as .pptx.",
    ".xls": "the old Excel format cannot be read. Open it in Excel, WPS or LibreOffice and save it as .xlsx.",
    ".dps": "WPS's own format cannot be read. Open it in WPS and save it as .pptx.",
    ".et": "WPS's own format cannot be read. Open it in WPS and save it as .xlsx.",
    ".doc": "the old Word format cannot be read. Open it in Word, WPS or LibreOffice and save it as .docx.",
    ".wps": "WPS's own format cannot be read. Open it in WPS and save it as .docx.",
    ".sdlppx": "a Trados package cannot be read. Unzip it and open the .sdlxliff files.",
    ".pdf": "a PDF cannot be written back. Ask for the file it was made from, or open it in Word and save it as .docx.",
}


class _Format(Protocol):
    def read(self, name: str, data: bytes) -> Reading: ...

    def write(self, name: str, data: bytes, translations: Mapping[str, Content], language: str) -> bytes: ...


def read_bilingual(name: str, data: bytes) -> Bilingual | None:
    """None for a format that holds one language."""
    if PurePath(name).suffix.lower() not in BILINGUAL:
        return None
    from workbench.formats.xliff.reading import read

    return read(name, data)


def read_document(name: str, data: bytes) -> Reading:
    """Every paragraph that has text to translate, in reading order."""
    if file := read_bilingual(name, data):
        return Reading([Paragraph(entry.key, entry.source) for entry in file.entries], file.notices)
    reading = _format(name).read(name, data)
    if len(reading.paragraphs) > MAX_PARAGRAPHS:
        raise file_error(name, f"it has more than {MAX_PARAGRAPHS:,} paragraphs. Split it into smaller documents.")
    for _, content, _ in reading.paragraphs:
        if len(content.codes) > MAX_CODES:
            cause = f"has more than {MAX_CODES:,} pieces of formatting. Split it."
            raise file_error(name, f"the paragraph that starts “{content.text[:20]}” {cause}")
    return reading


def write_document(name: str, data: bytes, translations: Mapping[str, Content], language: str) -> bytes:
    """The original file, with the paragraphs of those keys replaced by their translations into `language`."""
    return _format(name).write(name, data, translations, language)


def _format(name: str) -> _Format:
    extension = PurePath(name).suffix.lower()
    if extension not in _MODULES:
        unknown = f"this kind of file cannot be translated. Save it as one of these: {', '.join(EXTENSIONS)}."
        raise file_error(name, _ADVICE.get(extension, unknown))
    return cast(_Format, import_module(f"workbench.formats.{_MODULES[extension]}"))
