"""The files in which a translation goes to a reviewer, and comes back."""

import re
from collections.abc import Sequence
from pathlib import Path

from workbench.errors import WorkbenchError, file_error
from workbench.formats import word_review, word_tables
from workbench.formats.documents import BILINGUAL, read_bilingual
from workbench.formats.files import read_bytes, replacing
from workbench.formats.xliff.fresh import write_fresh
from workbench.model import Entry
from workbench.text.languages import Pair

EXTENSIONS = (".docx", *BILINGUAL)


def write_review(path: Path, name: str, entries: Sequence[Entry], pair: Pair) -> None:
    writers = {".docx": word_review.write_review, ".xlf": write_fresh, ".xliff": write_fresh}
    if not (write := writers.get(path.suffix.lower())):
        raise file_error(path, "a review copy is a Word table or XLIFF. End the name with .docx or .xlf.")
    with replacing(path) as file:
        file.write(write(name, entries, pair))


def is_review(name: str, data: bytes) -> bool:
    """Whether it is a review copy of ours, by the check codes of its rows."""
    try:
        if name.lower().endswith(".docx"):
            ids = word_tables.first_column(name, data)
        else:
            ids = [entry.id for entry in file.entries] if (file := read_bilingual(name, data)) else []
    except WorkbenchError:
        return False
    return 2 * sum(bool(re.fullmatch(r"[0-9]+\W+[0-9a-f]{6}", id)) for id in ids) > len(ids)


def read_review(path: Path, pair: Pair) -> list[Entry]:
    data = read_bytes(path)
    if path.suffix.lower() == ".docx":
        return word_tables.read_review(path.name, data, pair)
    if not (file := read_bilingual(path.name, data)):
        raise file_error(path, "a review comes back as a Word table (.docx) or as XLIFF.")
    return file.entries
