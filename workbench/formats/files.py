"""The plumbing that every format shares: bytes from a file, text from bytes, and writing without loss."""

import codecs
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from workbench.errors import WorkbenchError, file_error
from workbench.folders import put_in_place

MAX_FILE_BYTES = 500 * 2**20
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252")
_PLAIN_LINES = re.compile(rb"(?:[\x01-\x7f]*\n(?!\x00))?")


def encoding_of(sample: bytes) -> str:
    """The name of a Python codec. What looks like no text at all is called UTF-8, and then fails to decode."""
    # A file that states its encoding and has one bad byte must be refused, not read as some other encoding.
    if sample.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else "utf-16"
    import chardet  # Slow to load, and most runs read no text file.

    # Only the first 200 kB are examined, and opening lines of ASCII say nothing of what follows them.
    telling = _PLAIN_LINES.sub(b"", sample, count=1)
    found = chardet.detect(telling, include_encodings=ENCODINGS, compat_names=False, no_match_encoding=None)["encoding"]
    return "utf-8" if found is None or found == "ascii" else found


def decode(name: str, data: bytes, encoding: str = "") -> str:
    """The text of a file, without its byte order mark."""
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise file_error(name, not_valid(encoding), line) from None


def not_valid(encoding: str) -> str:
    return f"this is not valid {encoding.upper().removesuffix('-SIG')} text. Save the file as UTF-8 and try again."


def unreadable(path: Path, error: OSError) -> WorkbenchError:
    return file_error(path, f"it cannot be read: {_cause(path, error, 'there is no such file')}.")


def read_bytes(path: Path | str) -> bytes:
    path = Path(path)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise file_error(path, f"it is larger than {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files.")
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def lines_of(path: Path) -> list[str]:
    text = decode(path.name, read_bytes(path))
    end = "\n" if "\n" in text else "\r"
    return [line.removesuffix("\r") for line in text.removesuffix(end).split(end)] if text else []


@contextmanager
def replacing(path: Path | str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole, so a failure leaves the old one intact."""
    path = Path(path)
    destination = Path(os.path.realpath(path))
    # Not tempfile, whose files only their owner may read.
    draft = destination.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.name != "nt":  # where the only mode is read-only, which would keep a failed draft from being deleted
            with suppress(OSError):
                draft.chmod(destination.stat().st_mode)
        put_in_place(draft, destination)
    except OSError as error:
        raise file_error(path, f"it cannot be written: {_cause(path, error, 'its folder does not exist')}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(path: Path, error: OSError, missing: str) -> str:
    if isinstance(error, FileNotFoundError):
        return missing
    with suppress(OSError):
        if path.is_dir():
            return "it is a folder"
    if isinstance(error, PermissionError):
        return "permission was refused. If it is open in Word or Excel, close it and try again"
    return (error.strerror or str(error)).lower()
