"""A file's entries merged into the glossary, without holding up others who write to the workspace."""

from pathlib import Path

from workbench.formats.entries import listed
from workbench.formats.glossaries import read_entries
from workbench.glossary.merging import Merger
from workbench.model import Layout, Progress, Report, Term, TermStatus
from workbench.store import Store
from workbench.text.languages import Pair


def import_file(store: Store, pair: Pair, path: Path, layout: Layout | None, author: str, progress: Progress) -> Report:
    report = Report(path.name)
    entries = read_entries(path, pair, report, layout, progress)
    # The work is done before the write lock is taken, and done again if the glossary changed meanwhile.
    while True:
        revision = store.concepts.revision()
        terms = (
            term for entry in entries for term in (entry.concept.terms if entry.whole else entry.concept.terms[:1])
        )
        merger, report.imported, report.duplicates = Merger(store.concepts.holding(terms), pair), 0, 0
        for concept, whole, count, stated in entries:
            new = merger.merge_whole(concept) if whole else merger.merge_pair(concept, stated=stated)
            report.imported += count * new
            report.duplicates += count * (not new)
        changed, ready = merger.changed(), []
        for n, concept in enumerate(changed):
            if not n % 1000:
                progress(f"Importing {report.file}", n / len(changed))
            ready.append(store.concepts.ready(concept))
        with store.writing():
            if revision == store.concepts.revision():
                store.concepts.write("import", author, ready)
                report.notices += _told(merger.clashes)
                return report


def _told(clashes: list[tuple[Term, Term]]) -> list[str]:
    banned = {f"“{new.text}”": None for _, new in clashes if new.status == TermStatus.FORBIDDEN}
    kept = {f"“{old.text}” ({old.status})": None for old, new in clashes if new.status != TermStatus.FORBIDDEN}
    notices = [f"Now forbidden, as the file says: {listed(list(banned))}."] if banned else []
    return notices + ([f"The file differs, but these keep their status: {listed(list(kept))}."] if kept else [])
