"""The workspace's ontologies, seen from one direction."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.errors import WorkbenchError
from workbench.fields.model import AUTOMATIC, BUILT_IN, NONE, OntologyEntry, Subject, Theme
from workbench.fields.ontology import Ontology
from workbench.folders import resource
from workbench.formats.ontologies import EXTENSIONS, OntologyFile, Original, as_taxonomy, read_ontology
from workbench.model import OntologyConcept, Progress, Report, quietly
from workbench.store import Store
from workbench.store.database import Remembered
from workbench.text.folding import clean, fold
from workbench.text.languages import Pair

if TYPE_CHECKING:
    from workbench.fields.semantic import Space
    from workbench.fields.steering import Steering

_IN_USE = "ontology in use"


@cache
def _built_in() -> OntologyFile:
    return read_ontology(resource("fields/city-publicity.txt"), Pair("zh", "en"), Report(BUILT_IN))._replace(
        kind="built-in"
    )


class Fields:
    extensions = EXTENSIONS

    def __init__(self, store: Store, pair: Pair) -> None:
        self._store, self.pair = store, pair
        self._loaded = Remembered(self._revision, dict[str, Ontology])
        self._spaces = Remembered(self._revision, dict[str, "Space"])
        self._steered: tuple[tuple[Space, str, str], Steering | None] | None = None

    def _revision(self) -> object:
        return self._store.ontologies.revision(), self._store.thesauri.revision()

    def all(self) -> list[OntologyEntry]:
        """The built-in one comes first."""
        rows = [(BUILT_IN, "built-in", len(_built_in().concepts)), *self._store.ontologies.all()]
        return [OntologyEntry(name, kind, size, name == self.in_use()) for name, kind, size in rows]

    def import_file(self, path: Path | str, name: str | None = None, progress: Progress = quietly) -> Report:
        """It replaces an ontology of the same name, which is the file's by default."""
        path = Path(path)
        report = Report(clean(path.name))
        found = read_ontology(path, self.pair, report, progress)
        name = clean(name or "").strip() or report.file.removesuffix(".gz")
        if name in (BUILT_IN, NONE):
            raise WorkbenchError(f"The name “{name}” is taken. Give the ontology another.")
        if any(entry.name == name for entry in self.all()):
            report.notices.append("It replaces the ontology of the same name.")
        self._store.ontologies.save(name, found.kind, len(found.concepts), found)
        report.imported = len(found.concepts)
        return report

    def get(self, name: str) -> Ontology:
        """The name may also be that of a thesaurus, such as Cilin, which then serves as a taxonomy."""
        if name not in (loaded := self._loaded()):
            loaded[name] = Ontology(name, *self._file(name)[:2])
        return loaded[name]

    def _file(self, name: str) -> OntologyFile:
        if name == BUILT_IN:
            return _built_in()
        content: Any = self._store.ontologies.content(name)
        if not content and (thesaurus := self._store.thesauri.content(name)):
            return as_taxonomy(name, **thesaurus)
        if not content:
            raise _no_such(name)
        kind, rows, original = content
        concepts = [OntologyConcept._make([*row[:4], *map(tuple, row[4:])]) for row in rows]
        return OntologyFile(kind, concepts, Original(*original))

    def remove(self, name: str) -> None:
        """If it was in use, the built-in one is again."""
        if name == BUILT_IN:
            raise WorkbenchError("The built-in ontology cannot be removed, but you can stop using it.")
        with self._store.writing():
            if not self._store.ontologies.remove(name):
                raise _no_such(name)
            if name == self.in_use():
                self.use(BUILT_IN)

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

    def in_use(self) -> str | None:
        """The ontology by which documents get their field; None if that is turned off."""
        name = self._store.setting(_IN_USE) or BUILT_IN
        return None if name == NONE else name

    def use(self, name: str | None) -> None:
        if name is not None and name not in (entry.name for entry in self.all()):
            raise _no_such(name)
        if name not in (None, BUILT_IN):
            self.space(name)
        with self._store.writing():
            self._store.set(_IN_USE, name or NONE)

    def space(self, name: str | None = None) -> "Space":
        """An ontology made ready for vectors: by default the one in use. It needs labels in the source language."""
        space = self._space(name or self.in_use() or BUILT_IN)
        if not space.labels(self.pair.source):
            raise WorkbenchError(f"“{space.ontology.name}” has no {self.pair.source.name} labels.")
        return space

    def _space(self, name: str) -> "Space":
        if name not in (spaces := self._spaces()):
            from workbench.fields.semantic import Space

            spaces[name] = Space(self.get(name))
        return spaces[name]

    def subject(
        self,
        text: str | Iterable[str],
        ontology: str | None = None,
        limit: int = 10,
        *,
        vectors: bool = False,
        progress: Progress = quietly,
    ) -> Subject:
        """The field and leading concepts of a text, which may be given as its paragraphs."""
        from workbench.fields.subjects import subject_of

        paragraphs = text.split("\n") if isinstance(text, str) else list(text)
        return subject_of(paragraphs, self.space(ontology), self.pair, limit, vectors, progress)

    def choices(self) -> list[Theme]:
        """The fields of the ontology in use."""
        fields = self.get(self.in_use() or BUILT_IN).fields
        return [Theme.of(field, self.pair.source.tag, self.pair.target.tag, 0.0) for field in fields]

    def field(self, name: str) -> OntologyConcept:
        """One of those of the ontology in use, by its id or its label in any language."""
        ontology = self.get(self.in_use() or BUILT_IN)
        for field in ontology.fields:
            if name == field.id or fold(name).strip() in map(fold, field.labels.values()):
                return field
        listed = ", ".join(field.name(self.pair.target.tag) for field in ontology.fields[:20])
        raise WorkbenchError(f"“{ontology.name}” has no field “{name}”. It has: {listed}.")

    def choose(self, document: str, field: str = AUTOMATIC) -> None:
        """Overrules a document's field, or with "none" leaves it without one."""
        if all(each.name != document for each in self._store.documents.all()):
            raise WorkbenchError(f"There is no document named “{document}”.")
        chosen = field if field in (AUTOMATIC, NONE) else self.field(field).id
        with self._store.writing():
            self._store.set(f"field of {document}", chosen)

    def chosen(self, document: str) -> str:
        """What to give `candidates.find` as the `field` of that document. A choice in another ontology lapses."""
        chosen = self._store.setting(f"field of {document}") or AUTOMATIC
        return chosen if chosen in (AUTOMATIC, NONE) or chosen in (f.id for f in self.choices()) else AUTOMATIC

    def steering(self, text: str, field: str = AUTOMATIC) -> "Steering | None":
        """How the text's field, or the one given, bears on translations. None if it has none."""
        name = self.in_use()
        if name is None or field == NONE or not (text or field):
            return None
        key, known = (self._space(name), text, field), self._steered
        if known is None or known[0] != key:
            from workbench.fields.steering import steering

            known = self._steered = key, steering(key[0], self.pair, text, self.field(field) if field else None)
        return known[1]

    def steered_by(self, text: str, field: str = AUTOMATIC) -> list[Theme]:
        steering = self.steering(text, field)
        return steering.fields if steering else []


def _no_such(name: str) -> WorkbenchError:
    return WorkbenchError(f"There is no ontology named “{name}”.")
