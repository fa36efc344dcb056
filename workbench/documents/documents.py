"""A workspace's documents, from the source file to the translated one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from workbench.documents import bilingual
from workbench.documents.analysis import Analysis, analyse
from workbench.documents.direction import Direction
from workbench.documents.editor import Editor
from workbench.documents.exporting import Exported, translated_file
from workbench.documents.journal import Journal
from workbench.documents.segmenting import segments_of
from workbench.errors import WorkbenchError, file_error
from workbench.folders import numbered
from workbench.model import Document, Origin, Progress, Segment, Status, quietly
from workbench.store import Store
from workbench.text.folding import clean

if TYPE_CHECKING:
    from workbench.documents.drafting import Drafter
    from workbench.documents.reviewing import Review


class Revised(NamedTuple):
    kept: int
    changed: int
    """Segments whose source is different, and whose translation is a draft again."""
    untranslated: int
    earlier: str
    """The name under which the earlier version stays, if some of its work found no place in the new one."""


def _names(name: str) -> Iterator[str]:
    file = Path(clean(name))
    return numbered(file.stem, file.suffix)


class Documents:
    """A document is named by its file's name, and keeps the direction in which it was added."""

    def __init__(self, store: Store, side: int, direction: Callable[[int], Direction]) -> None:
        self._db, self._store, self._side, self._direction = store, store.documents, side, direction

    @staticmethod
    def extensions() -> tuple[str, ...]:
        """Of the files that can be added."""
        from workbench.formats.documents import EXTENSIONS

        return EXTENSIONS

    def all(self) -> list[Document]:
        return self._store.all()

    def open(self, name: str) -> Editor:
        for document in (documents := self.all()):
            if document.name == name:
                return Editor(self._db, document, self._direction(document.side))
        others = f" There are: {', '.join(d.name for d in documents[-10:])}." if documents else ""
        raise WorkbenchError(f"There is no document named “{name}”.{others}")

    def add(self, path: Path | str) -> Document:
        """The same file again is the same document. Another with the same name is numbered: brochure (2).docx."""
        from workbench.formats.files import read_bytes

        return self._add(Path(path).name, read_bytes(Path(path)))

    def add_text(self, text: str, name: str = "Pasted text.txt") -> Document:
        name = name if name.lower().endswith(".txt") else f"{name}.txt"
        return self._add(name, clean(text).encode("utf-8-sig"))

    def _read(self, name: str, data: bytes, side: int) -> tuple[Document, list[Segment]]:
        from workbench.formats.documents import read_bilingual, read_document

        if file := read_bilingual(name, data):
            document, segments = bilingual.opened(name, file, self._direction(0).pair, side)
        else:
            paragraphs, notices = read_document(name, data)
            document = Document(0, name, side, tuple(notices))
            segments = list(segments_of(paragraphs, self._direction(side).pair.source))
        if not segments:
            raise file_error(name, " ".join(["it holds no text to translate.", *document.notices]))
        return document, segments

    def _adopt(self, document: int, side: int) -> None:
        Journal(self._db, document, self._direction(side).memory).adopt()

    def _add(self, name: str, data: bytes) -> Document:
        document, segments = self._read(name, data, self._side)
        with self._db.writing():
            taken, names = {other.name: other for other in self.all()}, _names(name)
            while other := taken.get(name := next(names)):
                if other.side == document.side and self._store.original(other.id) == data:
                    return other
            document = replace(document, name=name)
            id = self._store.add(document, data, segments)
            if any(segment.translated for segment in segments):
                self._adopt(id, document.side)
            return replace(document, id=id)

    def revise(self, name: str, path: Path | str) -> Revised:
        """Puts a revised source file in the document's place, keeping the work done."""
        from workbench.documents.revising import carry_over, has_work
        from workbench.formats.documents import BILINGUAL
        from workbench.formats.files import read_bytes
        from workbench.formats.reviews import is_review

        editor, path = self.open(name), Path(path)
        review = path.is_file() and is_review(path.name, read_bytes(path))
        if review and not is_review(name, self._store.original(editor.document.id)):
            raise file_error(path, "this is a review copy, not a source. Use “Take in a review” (document receive).")
        data = read_bytes(self._same_format(name, path))
        document, fresh = self._read(path.name, data, editor.document.side)
        if document.side != editor.document.side:
            raise file_error(path, f"it runs in the other direction than {name}. Add it as a document of its own.")
        with self._db.writing():
            old = editor.segments()
            new = carry_over(old, fresh)
            if given := Path(name).suffix.lower() in BILINGUAL:
                new = bilingual.with_given(new, fresh)
            taken, carried = {other.name for other in self.all()}, {segment.id for segment in new}
            earlier = next(n for n in _names(f"{Path(name).stem}, earlier{Path(name).suffix}") if n not in taken)
            self._store.rename(editor.document.id, earlier)
            id = self._store.add(replace(document, name=name), data, [replace(segment, id=0) for segment in new])
            for heir, saved in zip(new, self._store.segments(id), strict=True):
                if heir.id:
                    self._db.history.copy_versions(editor.document.id, heir.id, id, saved.id)
            if given:
                self._adopt(id, document.side)
            same = {(segment.source.text, segment.target.text) for segment in fresh if segment.status is Status.LOCKED}
            if not any(has_work(s) and s.id not in carried and (s.source.text, s.target.text) not in same for s in old):
                self._store.remove(editor.document.id)
                earlier = ""
        changed, translated = sum(s.origin is Origin.REVISION for s in new), sum(s.translated for s in new)
        return Revised(translated - changed, changed, len(new) - translated, earlier)

    def review(self, name: str) -> "Review":
        """For sending the document to a reviewer, and taking in what comes back."""
        from workbench.documents.reviewing import Review

        return Review(self._db, self.open(name))

    def drafter(self, name: str) -> "Drafter":
        """For machine drafts of the document, or of its segments."""
        from workbench.documents.drafting import Drafter

        return Drafter(self._db, self.open(name))

    def remove(self, name: str) -> None:
        """What was confirmed stays in the memory."""
        self._store.remove(self.open(name).document.id)

    def analyse(self, name: str, progress: Progress = quietly) -> Analysis:
        editor = self.open(name)
        direction = editor.direction
        return analyse(editor.with_contexts(editor.segments()), direction.memory, direction.pair.source, progress)

    def export(self, name: str, path: Path | str, force: bool = False, progress: Progress = quietly) -> Exported:
        """Into a copy of the original file. Unless forced, it raises `Unfinished` on an error or an empty segment."""
        from workbench.formats.files import read_bytes, replacing

        editor, path = self.open(name), self._same_format(name, path)
        original = self._store.original(editor.document.id)
        if name.casefold().startswith(path.stem.casefold()) and path.is_file() and read_bytes(path) == original:
            raise file_error(path, "this is the source file itself. Export under another name.")
        data, exported = translated_file(editor, original, force, progress)
        with replacing(path) as file:
            file.write(data)
        return exported

    @staticmethod
    def _same_format(name: str, path: Path | str) -> Path:
        if Path(path).suffix.lower() != (suffix := Path(name).suffix.lower()):
            raise file_error(path, f"its name must end in {suffix}, as that of {name} does.")
        return Path(path)
