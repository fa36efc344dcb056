"""Text from a file of any size, gzipped or not, a block at a time."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from workbench.errors import file_error
from workbench.formats.files import encoding_of, not_valid, unreadable
from workbench.model import Progress
from workbench.text.folding import clean

_BLOCK = 2**17
_LONGEST = 2**23
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))


def text_blocks(
    path: Path,
    ending: str,
    progress: Progress,
    encoding: Callable[[bytes, bytes], str] = lambda opening, sample: encoding_of(sample),
) -> Iterator[str]:
    """Blocks that stop at `ending` wherever the file has one. Every kind of line break becomes a line feed."""
    breaks = io.IncrementalNewlineDecoder(None, translate=True)
    decoder: codecs.IncrementalDecoder | None = None
    opening, codec, line, rest = b"", "", 1, ""
    for data in byte_blocks(path, progress):
        opening = opening or data
        # ASCII says nothing of the encoding, so the choice waits for a block that does.
        if decoder is None and (not data.isascii() or b"\0" in data):
            decoder = codecs.getincrementaldecoder(codec := encoding(opening, data))()
        try:
            text = breaks.decode(decoder.decode(data, not data) if decoder else data.decode(), not data)
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(codec, "replace").count("\n")
            cause = not_valid(codec) if data else "the file is cut off inside a character."
            raise file_error(path, cause, line) from None
        line += text.count("\n")
        block, found, rest = (rest + text).rpartition(ending)
        if not data or len(rest) > _LONGEST:
            block, found, rest = block + found + rest, "", ""
        if block or found:
            yield block + found


def text_lines(path: Path, progress: Progress) -> Iterator[str]:
    """Without control characters, or the byte order marks that files keep when they are joined."""
    for block in text_blocks(path, "\n", progress):
        yield from clean(block).replace("\ufeff", "").removesuffix("\n").split("\n")


def needs_cleaning(text: str, utf8: bytes) -> bool:
    """Whether `folding.clean` would change decoded text: several times quicker than trying it."""
    return len(utf8.translate(None, _CONTROL_BYTES)) < len(utf8) or "\ufffe" in text or "\uffff" in text


def byte_blocks(path: Path, progress: Progress) -> Generator[bytes, None, None]:
    """The last block is empty."""
    try:
        raw = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None
    with raw:
        size = max(path.stat().st_size, 1)
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        while True:
            try:
                data = file.read(_BLOCK)
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise file_error(path, "the compressed file is cut off or damaged. Get a new copy of it.") from None
            except OSError as error:
                raise unreadable(path, error) from None
            yield data
            if not data:
                return
            progress(f"Reading {path.name}", min(raw.tell() / size, 1.0))
