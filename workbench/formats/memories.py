"""The files from which a memory is filled, and to which it is exported."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench.errors import file_error
from workbench.formats.corpus_tables import read_corpus, read_workbook
from workbench.formats.documents import BILINGUAL
from workbench.formats.tmx_reading import read_tmx
from workbench.formats.tmx_writing import write_tmx
from workbench.formats.xmlfiles import root_of
from workbench.model import Progress, Report, Unit, quietly
from workbench.text.languages import Pair

_ZIPPED = (".docx", ".xlsx", ".mqxlz")
_PLAIN = (".tmx", *(each for each in reversed(BILINGUAL) if each not in _ZIPPED), ".tsv", ".txt", ".tab", ".csv")
EXTENSIONS: tuple[str, ...] = (*_PLAIN, *_ZIPPED, *(f"{extension}.gz" for extension in _PLAIN))


def read_units(path: Path, pair: Pair, report: Report, progress: Progress = quietly) -> Iterator[Unit]:
    """Streamed, so an error may come after some units. The report is complete once the last has been taken."""
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if not path.name.lower().endswith(EXTENSIONS):
        kinds = f"{', '.join(_ZIPPED)}, or from {', '.join(_PLAIN)}"
        raise file_error(path, f"a memory is read from {kinds}, which may be compressed as .gz.")
    if extension == ".xml":
        extension = ".xlf" if root_of(path) == "xliff" else ".tmx"
    if extension == ".tmx":
        return read_tmx(path, pair, report, progress, every_script=True)
    if extension in BILINGUAL:
        from workbench.formats.xliff.memory import read_xliff

        return read_xliff(path, pair, report, progress)
    if extension == ".xlsx":
        return read_workbook(path, pair, report, progress)
    if extension == ".docx":
        from workbench.formats import word_tables

        return word_tables.read_units(path, pair, report, progress)
    return read_corpus(path, pair, report, progress, tabbed=extension != ".csv")


def write_units(path: Path, pair: Pair, units: Iterable[Unit]) -> int:
    if path.suffix.lower() != ".tmx":
        raise file_error(path, "a memory is exported as TMX. End the name with .tmx.")
    return write_tmx(path, pair, units)
