"""The one API under the window and the command line."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from workbench.corpus.index import LEARNT, Index
from workbench.corpus.thesaurus import Thesauri
from workbench.errors import Damaged, WorkbenchError, file_error
from workbench.folders import default_workspace
from workbench.glossary.glossary import Glossary
from workbench.memory.memories import WORKING, Memories
from workbench.model import MAX_UNIT, Progress, quietly
from workbench.store import Store
from workbench.store.backups import Backups
from workbench.text.languages import Pair

if TYPE_CHECKING:
    from workbench.alignment.alignments import Alignments
    from workbench.candidates.candidates import Candidates
    from workbench.checks.checks import Checks
    from workbench.checks.spelling import Spelling
    from workbench.corpus.monolingual import Corpora
    from workbench.documents.documents import Documents
    from workbench.drafts.drafts import Drafts
    from workbench.drafts.neural.neural import Neural
    from workbench.drafts.statistical.statistical import Statistical
    from workbench.fields.fields import Fields
    from workbench.mining.clustering import Clustering
    from workbench.mining.domain import Domains
    from workbench.mining.extraction import Extraction
    from workbench.mining.labels import Labels
    from workbench.mining.lexicon.lexicons import Lexicons
    from workbench.mining.patterns.patterns import Patterns
    from workbench.mining.profiles import Profiles
    from workbench.mining.sources import Sources
    from workbench.mining.titles import Titles
    from workbench.review.evaluating import Evaluation
    from workbench.review.queue import Queue
    from workbench.review.ratings import Ratings
    from workbench.vacancies.vacancies import Vacancies

__all__ = ["Backups", "Workspace", "read_lines"]


class Workspace:
    """One SQLite file for one pair of languages, seen from one direction. Make one with `create` or `open`.

    It may be used from several threads, and several programs may have the same file open.
    """

    def __init__(self, index: Index, side: int, directions: dict[int, "Workspace"]) -> None:
        self._store, self._index, self._directions = index.store, index, directions
        directions[side] = self
        self.path, self.side = index.store.path, side
        self.pair = index.pair.reversed() if side else index.pair
        self.glossary = Glossary(index.store, self.pair)
        self.thesauri = Thesauri(index.store, self.pair)
        self.memory = Memories(index, side, self.glossary, self.thesauri)
        self.backups = Backups(self.path)

    # The rest are imported on first use, so that a command loads only what it needs.

    @cached_property
    def candidates(self) -> "Candidates":
        from workbench.candidates.candidates import Candidates

        return Candidates(self._index, self.side, self.glossary, WORKING, self.fields)

    @cached_property
    def vacancies(self) -> "Vacancies":
        from workbench.vacancies.vacancies import Vacancies

        return Vacancies(self._index, self.side, self.glossary)

    @cached_property
    def checks(self) -> "Checks":
        from workbench.checks.checks import Checks

        return Checks(self.pair, self.glossary)

    @cached_property
    def spelling(self) -> "Spelling":
        from workbench.checks.spelling import Spelling

        return Spelling(self.pair.target, self.glossary)

    @cached_property
    def documents(self) -> "Documents":
        from workbench.documents.documents import Documents

        return Documents(self._store, self.side, self.facing)

    @cached_property
    def drafts(self) -> "Drafts":
        from workbench.drafts.drafts import Drafts

        return Drafts(self)

    @cached_property
    def corpora(self) -> "Corpora":
        from workbench.corpus.monolingual import Corpora

        return Corpora(self._index)

    @cached_property
    def fields(self) -> "Fields":
        from workbench.fields.fields import Fields

        return Fields(self._store, self.pair)

    @cached_property
    def neural(self) -> "Neural":
        from workbench.drafts.neural.neural import Neural

        return Neural(self._store, self.side, self.memory, self.corpora)

    @cached_property
    def sources(self) -> "Sources":
        from workbench.mining.sources import Sources

        return Sources(self._store, self.side, self.pair, self.memory, self.corpora)

    @cached_property
    def clustering(self) -> "Clustering":
        from workbench.mining.clustering import Clustering

        return Clustering(self.sources, self.fields)

    @cached_property
    def terms(self) -> "Extraction":
        from workbench.mining.extraction import Extraction

        return Extraction(self._store, self.side, self.sources, self.candidates)

    @cached_property
    def lexicons(self) -> "Lexicons":
        from workbench.mining.lexicon.lexicons import Lexicons

        return Lexicons((self.sources, self.reversed().sources), self.glossary, self.memory, self.candidates)

    @cached_property
    def profiles(self) -> "Profiles":
        from workbench.mining.profiles import Profiles

        return Profiles(self._store, self.side, lambda side: self.facing(side).sources)

    @cached_property
    def domains(self) -> "Domains":
        from workbench.mining.domain import Domains
        from workbench.mining.domain_subject import Subject

        return Domains(self._index, self.side, Subject(self.sources, self.fields))

    @cached_property
    def titles(self) -> "Titles":
        from workbench.mining.domain_subject import Subject
        from workbench.mining.titles import Titles

        return Titles(self.pair, self.candidates.dictionaries, Subject(self.sources, self.fields))

    @cached_property
    def labels(self) -> "Labels":
        from workbench.mining.labels import Labels

        parts = self.fields, self.glossary, self.candidates
        return Labels(self._index, self.side, *parts, lambda: self.statistical, self.queue.add)

    @cached_property
    def patterns(self) -> "Patterns":
        from workbench.mining.patterns.patterns import Patterns

        return Patterns(self._index, self.side, self.sources, self.memory)

    @cached_property
    def queue(self) -> "Queue":
        from workbench.review.queue import Queue

        return Queue(self._store, self.side, self.pair, self.glossary, self.candidates)

    @cached_property
    def ratings(self) -> "Ratings":
        from workbench.review.ratings import Ratings

        return Ratings(self._index, self.side, self.glossary)

    @cached_property
    def evaluation(self) -> "Evaluation":
        from workbench.review.evaluating import Evaluation

        return Evaluation(self._index, self.side, self.glossary)

    @cached_property
    def alignments(self) -> "Alignments":
        from workbench.alignment.alignments import Alignments

        return Alignments(self._store, self.side, self.pair, self.memory)

    @cached_property
    def statistical(self) -> "Statistical":
        from workbench.drafts.statistical.statistical import Statistical

        return Statistical(self._index, self.side)

    @classmethod
    def create(cls, path: Path | str, source: str = "zh-CN", target: str = "en") -> Self:
        path, pair = Path(path), Pair(source, target)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except FileExistsError:
            raise file_error(path, "this file exists already. Choose another name for a new workspace.") from None
        except OSError as error:
            raise file_error(path, f"it cannot be made ({error.strerror}).") from error
        try:
            Store(path, languages=(pair.source.tag, pair.target.tag)).close()
        except WorkbenchError:
            path.unlink()
            raise
        return cls.open(path)

    @classmethod
    def open(cls, path: Path | str | None = None, *, builds: bool = True, progress: Progress = quietly) -> Self:
        """The default workspace, Chinese to English, if no path is given.

        A look-up first brings the index up to date, telling `progress`. With `builds` off it answers at once
        from the index as it is, and building is left to `learn`.
        """
        if path is None:
            path = default_workspace()
            if not path.exists():
                cls.create(path).close()
        if not Path(path).is_file():
            raise file_error(path, "there is no workspace here. Make one with “workbench -w FILE init”.")
        try:
            store = Store(Path(path).absolute())
        except Damaged as error:
            for time, _ in Backups(Path(path)).all()[:1]:
                raise Damaged(
                    f"{error} There is a backup from {time:%Y-%m-%d %H:%M}; “backup restore” copies it."
                ) from error
            raise
        return cls(Index(store, Pair(*store.languages()), builds, progress), 0, {})

    def facing(self, side: int) -> "Workspace":
        """The same workspace, translating from its first (0) or second (1) language."""
        return self._directions.get(side) or Workspace(self._index, side, self._directions)

    def reversed(self) -> "Workspace":
        return self.facing(1 - self.side)

    def learn(self, progress: Progress = quietly) -> bool:
        """Brings the index, word links and statistics up to date. Says whether there was anything to do."""
        return self._index.build(LEARNT, progress)

    def align_words(self, path: Path | str, progress: Progress = quietly) -> list[list[tuple[int, int]]]:
        """Trains on a file of tokenised source, tab, target, and gives each line's links. Nothing is kept."""
        from workbench.corpus.aligner import align_tokenised

        pairs = []
        for number, line in enumerate(read_lines(Path(path)), 1):
            source, tab, rest = line.partition("\t")
            pairs.append((source.split(), rest.partition("\t")[0].split()))
            if source.strip() and not tab:
                raise file_error(path, "expected a source, a tab and a target.", number)
            if max(map(len, pairs[-1])) > MAX_UNIT:
                raise file_error(path, f"it has more than {MAX_UNIT:,} words. Split it into sentences.", number)
        known = self._store.concepts.allowed_pairs(self.pair.source.tag, self.pair.target.tag)
        return align_tokenised(pairs, self.pair, known, progress)

    def xml_kind(self, path: Path | str) -> str:
        """Whether an .xml file is a "memory", a "glossary" or a "document", by its root element."""
        from workbench.formats.xmlfiles import root_of

        kinds = {"tmx": "memory", "martif": "glossary", "tbx": "glossary"}
        return kinds.get(root_of(Path(path)).lower(), "document")

    def needs_learning(self) -> bool:
        return self._index.is_behind()

    def refresh(self, links: bool = True) -> None:
        """Takes up an index that another process has built. Without `links`, it answers as if nothing were learnt."""
        self._index.withholds_links = not links
        self._index.refresh()

    def setting(self, key: str) -> str | None:
        """Something that a front remembers with this workspace, such as the place where work stopped."""
        return self._store.setting(f"front {key}")

    def remember(self, settings: Mapping[str, str]) -> None:
        with self.transaction():
            for key, value in settings.items():
                self._store.set(f"front {key}", value)

    def transaction(self) -> AbstractContextManager[None]:
        """The changes made inside it are saved together or not at all. Keep it short: other writers wait."""
        return self._store.writing()

    def revision(self) -> object:
        """Differs once another program has changed the workspace."""
        return self._store.outside_changes()

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def read_lines(path: Path) -> list[str]:
    """A text file's lines, in whatever encoding it was saved."""
    from workbench.formats.files import lines_of

    return lines_of(path)
