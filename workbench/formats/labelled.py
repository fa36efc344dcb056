"""A table of texts, each beside its topic."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from workbench.errors import file_error
from workbench.formats.streams import text_blocks
from workbench.formats.tables import Row, streamed_rows
from workbench.model import Progress
from workbench.text.folding import clean

EXTENSIONS = (".tsv", ".csv", ".txt", ".xlsx", ".tsv.gz", ".csv.gz", ".txt.gz")
_HEADINGS = ("topic", "label", "class", "category", "field", "主题", "类别", "分类", "标签", "领域")


def _rows(path: Path, progress: Progress) -> Iterator[Row]:
    if path.suffix.lower() == ".xlsx":
        from workbench.formats.workbooks import read_sheet

        return iter(read_sheet(path)[2])
    blocks = (block.replace("\ufeff", "") for block in text_blocks(path, "\n", progress))
    tabbed = not path.name.lower().removesuffix(".gz").endswith(".csv")
    return streamed_rows(path.name, blocks, tabbed)[1]


def read_labelled(path: Path, progress: Progress) -> Iterator[tuple[str, str]]:
    """Each text and its topic, which is in the shorter of the two columns."""
    if not path.name.lower().endswith(EXTENSIONS):
        raise file_error(path, f"this is not a table. Use one of: {', '.join(EXTENSIONS[:4])}.")

    def pairs() -> Iterator[list[str]]:
        for line, cells in _rows(path, progress):
            filled = [text for cell in cells if (text := clean(cell).strip())]
            if len(filled) == 2:
                yield filled
            elif filled:
                raise file_error(path, "expected two cells: a text and its topic.", line)

    sample = list(islice(rest := pairs(), 200))
    if not sample:
        raise file_error(path, "it holds no text.")
    topic = int(sum(len(second) - len(first) for first, second in sample) < 0)
    heading = sample[0][topic]
    headed = heading.lower() in _HEADINGS and Counter(row[topic] for row in sample)[heading] == 1
    return ((row[1 - topic], row[topic]) for row in chain(sample[headed:], rest))
