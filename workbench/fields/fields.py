"""The workspace's ontologies, seen from one direction."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import WorkbenchError
from workbench.fields.ontology import Ontology
from workbench.formats.ontologies import EXTENSIONS, OntologyFile, Original, read_ontology
from workbench.model import OntologyConcept, Progress, Report, quietly
from workbench.store import Store
from workbench.store.database import Remembered
from workbench.text.folding import clean
from workbench.text.languages import Pair


class OntologyEntry(NamedTuple):
    name: str
    kind: str
    """SKOS, OWL or outline."""
    size: int
    """Its concepts."""


class Fields:
    extensions = EXTENSIONS

    def __init__(self, store: Store, pair: Pair) -> None:
        self._store, self.pair = store, pair
        self._loaded = Remembered(store.ontologies.revision, dict[str, Ontology])

    def all(self) -> list[OntologyEntry]:
        return [OntologyEntry(*row) for row in self._store.ontologies.all()]

    def import_file(self, path: Path | str, name: str | None = None, progress: Progress = quietly) -> Report:
        """It replaces an ontology of the same name, which is the file's by default."""
        path = Path(path)
        report = Report(clean(path.name))
        found = read_ontology(path, self.pair, report, progress)
        name = clean(name or "").strip() or report.file.removesuffix(".gz")
        if any(entry.name == name for entry in self.all()):
            report.notices.append("It replaces the ontology of the same name.")
        self._store.ontologies.save(name, found.kind, len(found.concepts), found)
        report.imported = len(found.concepts)
        return report

    def get(self, name: str) -> Ontology:
        if name not in (loaded := self._loaded()):
            loaded[name] = Ontology(name, *self._file(name)[:2])
        return loaded[name]

    def _file(self, name: str) -> OntologyFile:
        content: Any = self._store.ontologies.content(name)
        if not content:
            raise _no_such(name)
        kind, rows, original = content
        concepts = [OntologyConcept._make([*row[:4], *map(tuple, row[4:])]) for row in rows]
        return OntologyFile(kind, concepts, Original(*original))

    def remove(self, name: str) -> None:
        if not self._store.ontologies.remove(name):
            raise _no_such(name)

    def export(
        self,
        name: str,
        path: Path | str,
        extra_labels: Mapping[str, Mapping[str, str | Sequence[str]]] | None = None,
        progress: Progress = quietly,
    ) -> int:
        """Writes SKOS (.ttl, .rdf, .xml or .nt) with all that was imported, and says how many labels it added.

        `extra_labels` go by concept id and language code. The first is the preferred one where the file has none.
        """
        from workbench.formats.skos_writing import write_skos

        return write_skos(Path(path), name, self._file(name), extra_labels or {}, progress)


def _no_such(name: str) -> WorkbenchError:
    return WorkbenchError(f"There is no ontology named “{name}”.")
