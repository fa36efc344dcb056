"""What stands for a subject: a list of labels, an ontology, or any text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from workbench.errors import WorkbenchError
from workbench.fields.fields import Fields
from workbench.mining.sources import Sources, gathered
from workbench.model import OntologyConcept, Progress, Selection
from workbench.text.folding import has_han
from workbench.text.languages import Pair


class Subject:
    def __init__(self, sources: Sources, fields: Fields) -> None:
        self._sources, self._fields = sources, fields

    def lines(
        self, labels: Sequence[str], ontology: str, texts: Mapping[str, Sequence[Path | str]], progress: Progress
    ) -> list[str]:
        """`texts` holds the fields of a `Selection`."""
        pair, chosen = self._sources.pair, Selection(**texts)  # type: ignore[arg-type]
        lines = [labels] if isinstance(labels, str) else list(labels)
        if ontology:
            own = [text for c in self._fields.get(ontology).concepts.values() for text in labels_of(c, pair)]
            lines += own or no_labels(ontology, pair)
        if any(chosen):
            lines += [line.text for line in gathered(self._sources.each(chosen, progress), pair)]
        if not any(line.strip() for line in lines):
            raise WorkbenchError("Give the subject: labels, an ontology or a document.")
        return lines


def labels_of(concept: OntologyConcept, pair: Pair, side: int = 0) -> list[str]:
    """The preferred one first. Those with no language code count as the source's, unless their script says not."""

    def is_ours(code: str, text: str) -> bool:
        if code:
            return pair.side_of(code) == side
        han = [each for each in (0, 1) if not pair[each].spaced]
        return side == (0 if len(han) != 1 else han[0] if has_han(text) else 1 - han[0])

    others = ((code, text) for code, texts in concept.other_labels.items() for text in texts)
    return list(dict.fromkeys(text for code, text in (*concept.labels.items(), *others) if is_ours(code, text)))


def no_labels(ontology: str, pair: Pair) -> NoReturn:
    raise WorkbenchError(f"“{ontology}” has no {pair.source.name} labels. Change the direction (--reverse).")
