"""The workspace file: its schema, its migrations and all SQL."""

from pathlib import Path

from workbench.store.alignments import AlignmentStore
from workbench.store.annotations import AnnotationStore
from workbench.store.concepts import ConceptStore
from workbench.store.corpora import CorpusStore
from workbench.store.database import Database
from workbench.store.dictionaries import DictionaryStore
from workbench.store.documents import DocumentStore
from workbench.store.domains import DomainStore
from workbench.store.history import HistoryStore
from workbench.store.queue import QueueStore
from workbench.store.ratings import RatingStore
from workbench.store.units import UnitStore
from workbench.store.wholes import WholeStore


class Store(Database):
    def __init__(self, path: Path, languages: tuple[str, str] | None = None) -> None:
        super().__init__(path, languages)
        self.units = UnitStore(self)
        self.concepts = ConceptStore(self)
        self.thesauri = WholeStore(self, "thesauri")
        self.ontologies = WholeStore(self, "ontologies")
        self.patterns = WholeStore(self, "patterns")
        self.domains = DomainStore(self)
        self.labels = WholeStore(self, "labels")
        self.corpora = CorpusStore(self)
        self.documents = DocumentStore(self)
        self.dictionaries = DictionaryStore(self)
        self.history = HistoryStore(self)
        self.queue = QueueStore(self)
        self.ratings = RatingStore(self)
        self.alignments = AlignmentStore(self)
        self.annotations = AnnotationStore(self)
