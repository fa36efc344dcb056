"""Review by others: a document goes out as XLIFF or a Word table, and comes back as changes to accept."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from workbench.content import Content, Span
from workbench.documents import reconstruction, review_codes
from workbench.documents.bilingual import status_in_a_file
from workbench.documents.editor import Editor
from workbench.documents.journal import Edit, Journal
from workbench.documents.segmenting import listed
from workbench.documents.targets import with_target
from workbench.errors import WorkbenchError, file_error
from workbench.formats.reviews import EXTENSIONS, read_review, write_review
from workbench.model import MAX_UNIT, Comment, Entry, Progress, Segment, Status, quietly
from workbench.store import Store

_ID = re.compile(r"([0-9]{1,9})(?:\W+([0-9a-f]{6}))?")


class Change(NamedTuple):
    """What a reviewer did to one segment."""

    number: int
    source: str
    old: Content
    """The segment's target now."""
    new: Content
    comments: tuple[str, ...]
    conflict: bool
    """Whether the translator too has changed the target since it was sent."""
    omitted: str = ""
    """If the reviewer emptied it: the reason for which accepting leaves it out."""

    @property
    def edits(self) -> list[tuple[Span, Span]]:
        return review_codes.word_edits(self.old.text, self.new.text)


class Returned(NamedTuple):
    changes: list[Change]
    notices: list[str]


def _words(content: Content) -> str:
    """What is the same after a passage through Word or another tool."""
    return " ".join(content.text.split())


def _fingerprint(target: Content, in_word: bool) -> str:
    """Goes out with each row, to tell the reviewer's changes from those that the translator makes meanwhile."""
    return f"{zlib.crc32(review_codes.shape(target, in_word).encode()) & 0xFFFFFF:06x}"


def _shown(content: Content, segment: Segment, in_word: bool) -> Content:
    return review_codes.with_placeholders(content, segment.source) if in_word else content


def _with_formatting(old: Content, returned: Content, in_word: bool) -> Content:
    if in_word:
        return review_codes.with_cell(old, returned)
    # Some tools drop every tag.
    return returned if returned.codes else review_codes.carried(old, returned.text)


class Review:
    extensions = EXTENSIONS
    """Of the files in which a review may come back."""

    def __init__(self, store: Store, editor: Editor) -> None:
        self._db, self._editor = store, editor

    def send(self, path: Path | str) -> int:
        """As XLIFF or a Word table, by the extension. Returns the number of segments; those left out are not sent."""
        path, document = Path(path), self._editor.document
        if path.name.casefold() == document.name.casefold() and path.exists():
            raise file_error(path, "this is the name of the source file. Save the review copy under another name.")
        in_word = path.suffix.lower() == ".docx"
        entries = [
            Entry(
                "",
                f"{s.number}-{_fingerprint(s.target, in_word)}",
                _shown(s.source, s, in_word),
                _shown(s.target, s, in_word),
                status_in_a_file(s),
                s.status is Status.LOCKED,
                notes=tuple(comment.text for comment in s.comments),
            )
            for s in self._editor.segments()
            if not s.omitted
        ]
        write_review(path, document.name, entries, self._editor.direction.pair)
        return len(entries)

    def changes(self, path: Path | str, progress: Progress = quietly) -> Returned:
        """Compares a returned file with the document. Nothing is saved."""
        spare: defaultdict[str, dict[int, Segment]] = defaultdict(dict)
        in_word = Path(path).suffix.lower() == ".docx"
        for each in self._editor.segments():
            spare[_words(_shown(each.source, each, in_word))][each.number] = each
        entries = read_review(Path(path), self._editor.direction.pair)
        changes, strays, locked, long, empty = [], list[int](), list[int](), list[int](), list[int]()
        for place, entry in enumerate(entries, 1):
            progress("Comparing", place / len(entries))
            id = _ID.fullmatch(entry.id.strip())
            number, sent = (int(id[1]), id[2]) if id and id[2] else (place, None)
            if not (same := spare[_words(entry.source)]):
                strays.append(number)
                continue
            # Splitting and joining renumber the segments, so the source decides, and the number only among repeats.
            segment = same.pop(number if number in same else min(same, key=lambda n: (abs(n - number), n)))
            read = review_codes.from_cell if in_word else review_codes.from_xliff
            target, ours = read(entry.target, segment.source).trimmed()[1], _fingerprint(segment.target, in_word)
            new = segment.target
            if _fingerprint(target, in_word) not in (ours, sent):
                if segment.status is Status.LOCKED:
                    locked.append(segment.number)
                elif len(target.text) > MAX_UNIT:
                    long.append(segment.number)
                elif target.text:
                    new = _with_formatting(segment.target, target, in_word)
                # Without the check code, nothing says that it had a translation when it was sent.
                elif sent:
                    new = Content()
                else:
                    empty.append(segment.number)
            edited = _fingerprint(new, False) != _fingerprint(segment.target, False)
            known = {line for comment in segment.comments for line in comment.text.splitlines()}
            fresh = ([line for line in note.splitlines() if line not in known] for note in entry.notes)
            comments = tuple(filter(None, map("\n".join, fresh)))
            if edited or comments:
                new, conflict = new if edited else segment.target, edited and sent not in (None, ours)
                reason = (" ".join(comments) or "Left out by the reviewer.") if edited and not new.text else ""
                facts = segment.target, new, comments, conflict, reason
                changes.append(Change(segment.number, segment.source.text, *facts))
        if len(strays) == len(entries):
            raise file_error(path, f"none of its segments is in {self._editor.document.name}. Open its own document.")
        told = {
            "Rows whose source is not in the document, and which were passed over": strays,
            "Changes passed over because the segment is locked": locked,
            "Changes passed over because the new text is too long": long,
            "Changes passed over because the new text is empty": empty,
        }
        notices = [f"{what}: no. {listed(numbers)}." for what, numbers in told.items() if numbers]
        return Returned(sorted(changes, key=lambda change: change.number), notices)

    def accept(self, changes: Iterable[Change]) -> Edit:
        """In one step that can be undone. A changed segment becomes reviewed, and the memory follows it."""
        now = datetime.now().isoformat(" ", "minutes")
        with self._db.writing():
            old, new = [], []
            for change in {change.number: change for change in changes}.values():
                old.append(segment := self._editor.segment(change.number))
                edited = change.new != change.old
                stale = edited and (segment.target != change.old or segment.status is Status.LOCKED)
                if stale or segment.source.text != change.source:
                    raise WorkbenchError(
                        f"Segment {change.number} has changed since the review was read. Read it again."
                    )
                if change.omitted:
                    segment = reconstruction.redrafted(segment, Content())
                    segment = replace(segment, status=Status.REVIEWED, omitted=change.omitted)
                elif edited:
                    segment = with_target(segment, change.new, score=0)
                    segment = replace(segment, status=Status.REVIEWED, remembered=change.new, unit=None)
                new.append(
                    replace(segment, comments=segment.comments + tuple(Comment(c, now) for c in change.comments))
                )
            journal = Journal(self._db, self._editor.document.id, self._editor.direction.memory)
            return journal.record("Review", old, new)
