"""The paragraphs of a text in one language: plain text of any size, or a document."""

from collections.abc import Iterator
from pathlib import Path

from workbench.errors import file_error
from workbench.formats import documents
from workbench.formats.files import read_bytes
from workbench.formats.streams import text_blocks
from workbench.model import Progress, quietly
from workbench.text.folding import clean

_PLAIN = (".txt", ".txt.gz")
EXTENSIONS = tuple(dict.fromkeys((*_PLAIN, *documents.EXTENSIONS)))


def read_paragraphs(path: Path, progress: Progress = quietly) -> Iterator[str]:
    """Streamed. None is blank or holds a line feed."""
    if path.name.lower().endswith(_PLAIN):
        blocks = text_blocks(path, "\n", progress)
    elif path.name.lower().endswith(EXTENSIONS):
        blocks = (each.content.text for each in documents.read_document(path.name, read_bytes(path)).paragraphs)
    else:
        raise file_error(path, f"running text is read from {', '.join(EXTENSIONS)}.")
    for block in blocks:
        yield from filter(None, map(str.strip, clean(block).removeprefix("\ufeff").split("\n")))
