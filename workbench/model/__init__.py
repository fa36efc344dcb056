"""The frozen records that pass between the parts of the program. Import them from here."""

from workbench.model.concepts import CONCEPT_TEXTS, TERM_TEXTS, Annotation, Concept, OntologyConcept, Term, TermStatus
from workbench.model.corpora import Corpus, Memory, Selection, StoredUnit, Unit
from workbench.model.files import Bilingual, Entry, Layout, Paragraph, Preview, Reading, Update
from workbench.model.queue import FoundTerm, QueuedTerm, Review, Sighting
from workbench.model.ratings import BlindItem, Judgement, RatedItem, Rating, Round
from workbench.model.segments import ENGINES, MAX_UNIT, Comment, Decision, Document, Origin, Segment, Status, Version
from workbench.model.work import Progress, Report, quietly

__all__ = [
    "CONCEPT_TEXTS",
    "ENGINES",
    "MAX_UNIT",
    "TERM_TEXTS",
    "Annotation",
    "Bilingual",
    "BlindItem",
    "Comment",
    "Concept",
    "Corpus",
    "Decision",
    "Document",
    "Entry",
    "FoundTerm",
    "Judgement",
    "Layout",
    "Memory",
    "OntologyConcept",
    "Origin",
    "Paragraph",
    "Preview",
    "Progress",
    "QueuedTerm",
    "RatedItem",
    "Rating",
    "Reading",
    "Report",
    "Review",
    "Round",
    "Segment",
    "Selection",
    "Sighting",
    "Status",
    "StoredUnit",
    "Term",
    "TermStatus",
    "Unit",
    "Update",
    "Version",
    "quietly",
]
