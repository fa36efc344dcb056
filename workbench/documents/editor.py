"""Editing one document. Every method saves at once, and can be undone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from workbench.content import Content
from workbench.documents import formatting, reconstruction
from workbench.documents.direction import Direction, with_formatting
from workbench.documents.journal import TYPING, Edit, Journal
from workbench.documents.searching import Filter, places, replacement
from workbench.documents.targets import Offer, retargeted, state_of, unlocked, with_target
from workbench.errors import WorkbenchError
from workbench.model import ENGINES, Comment, Document, Origin, Progress, Segment, Status, Version, quietly
from workbench.store import Store
from workbench.text.folding import clean


class Editor:
    """Segments are numbered from 1."""

    def __init__(self, store: Store, document: Document, direction: Direction) -> None:
        self.document, self.direction = document, direction
        self._db, self._store = store, store.documents
        self._journal = Journal(store, document.id, direction.memory)

    def segments(self, only: Filter | None = None) -> list[Segment]:
        segments = self._store.segments(self.document.id)
        return list(filter(only.passes, segments)) if only else segments

    def segment(self, number: int) -> Segment:
        for segment in self._store.segments(self.document.id, number, number):
            return segment
        total = sum(self.counts().values())
        raise WorkbenchError(f"{self.document.name} has no segment {number}: they run from 1 to {total}.")

    def translations(self, source: str) -> list[tuple[int, str]]:
        """Each different translation of a source in this document, after the number of its first segment."""
        return self._store.translations(self.document.id, source)

    def between(self, first: int, last: int) -> list[Segment]:
        return self._store.segments(self.document.id, first, last)

    def number_of(self, segment: int) -> int:
        """Of the segment with this id, wherever splitting and joining have moved it."""
        if number := self._store.number_of(self.document.id, segment):
            return number
        raise WorkbenchError("Another program has joined or removed this segment.")

    def counts(self) -> dict[Status, int]:
        return self._store.counts(self.document.id)

    def source_text(self) -> str:
        return "\n".join(self._store.sources(self.document.id))

    def outline(self) -> list[tuple[int, str]]:
        """Numbers and sources in the order of the translation, without the omitted."""
        return self._store.outline(self.document.id)

    def outline_revision(self) -> str | None:
        return self._store.outline_revision(self.document.id)

    def change(self, title: str, number: int, changed: Callable[[Segment], Segment], continues: bool = False) -> Edit:
        with self._db.writing():
            old = self.segment(number)
            if (new := changed(old)).status.finished and new.remembered not in (None, old.remembered):
                return self._with_repeats(title, old, new)
            return self._journal.record(title, [old], [new], continues)

    def set(
        self,
        number: int,
        target: Content | str,
        origin: Origin = Origin.TYPED,
        score: int | None = None,
        continues: bool = False,
    ) -> Edit:
        """Saves a draft. The memory keeps what was last confirmed until the segment is confirmed again."""
        content = Content(clean(target)) if isinstance(target, str) else target

        def typed(segment: Segment) -> Segment:
            if content == segment.target and content.text:
                return segment
            return with_target(unlocked(segment), content, origin, score)

        return self.change(TYPING, number, typed, continues)

    def confirm(self, number: int, target: Content | str | None = None) -> Edit:
        """Puts the translation into the memory, and into each repeat that the translator has not worked on."""
        with self._db.writing():
            old = new = unlocked(self.segment(number))
            if target is not None:
                new = with_target(old, Content(clean(target)) if isinstance(target, str) else target)
            if new.omitted:
                return Edit("Confirm", [old])
            if not new.target.text:
                raise WorkbenchError(f"Segment {number} has no translation to confirm.")
            content = new.target
            # Formatting that the translator has placed, or has taken away since confirming, is left as it is.
            if not any(code.id for code in content.codes + (old.remembered.codes if old.remembered else ())):
                content = with_formatting(self.direction, new.source, content)
            status = new.status if new.status.finished else Status.CONFIRMED
            new = replace(new, target=content, status=status, remembered=content, unit=None)
            return self._with_repeats("Confirm", old, new)

    def _with_repeats(self, title: str, old: Segment, new: Segment) -> Edit:
        alike = (other for other in self._store.with_source(self.document.id, old.source.text) if other.id != old.id)
        repeats = [s for s in alike if s.status is Status.NEW or (s.status is Status.DRAFT and s.origin)]
        filled = [
            with_target(s, formatting.adapted(new.target, new.source, s.source), Origin.REPEAT, 100) for s in repeats
        ]
        return self._journal.record(title, [old, *repeats], [new, *filled])

    def mark(self, number: int, status: Status | str) -> Edit:
        """Sets a status. Any but `locked` unlocks; `draft` also takes the translation back out of the memory."""

        def marked(segment: Segment) -> Segment:
            if status == Status.LOCKED or (segment.omitted and Status(status).finished):
                return replace(segment, status=Status(status))
            if not Status(status).finished:
                return replace(with_target(segment, segment.target, segment.origin), remembered=None)
            if not segment.target.text:
                raise WorkbenchError(f"Segment {number} has no translation to confirm.")
            return replace(segment, status=Status(status), remembered=segment.target, unit=None)

        return self.change("Status", number, marked)

    def unlock(self, number: int) -> Edit:
        segment = self.segment(number)
        confirmed = segment.omitted or segment.target == segment.remembered
        return self.mark(number, Status.CONFIRMED if confirmed else Status.DRAFT)

    def omit(self, number: int, reason: str) -> Edit:
        """Leaves it out of the translation and of the memory. Typing a target takes that back."""
        if not (reason := clean(reason).strip()):
            raise WorkbenchError("Give a reason for leaving the passage out.")

        def omitted(segment: Segment) -> Segment:
            return replace(
                reconstruction.redrafted(unlocked(segment), Content()), status=Status.CONFIRMED, omitted=reason
            )

        return self.change("Omit", number, omitted)

    def comment(self, number: int, text: str) -> Edit:
        if not (text := clean(text).strip()):
            raise WorkbenchError("A comment needs some text.")
        comment = Comment(text, datetime.now().isoformat(" ", "minutes"))
        return self.change("Comment", number, lambda s: replace(s, comments=(*s.comments, comment)))

    def remove_comment(self, number: int, index: int) -> Edit:
        if not 0 <= index < len(self.segment(number).comments):
            raise WorkbenchError(f"Segment {number} has no such comment.")
        return self.change(
            "Comment", number, lambda s: replace(s, comments=s.comments[:index] + s.comments[index + 1 :])
        )

    def history(self, number: int) -> list[Version]:
        """Latest first."""
        return self._db.history.versions(self.document.id, self.segment(number).id)

    def restore(self, number: int, version: int) -> Edit:
        earlier = next((each for each in self.history(number) if each.id == version), None)
        if earlier is None:
            raise WorkbenchError(f"Segment {number} has no version {version}.")
        engine = earlier.origin.value if earlier.origin in ENGINES and not earlier.status.finished else ""

        def restored(s: Segment) -> Segment:
            return replace(with_target(unlocked(s), formatting.belonging(earlier.target, s.source)), engine=engine)

        return self.change("Restore", number, restored)

    def split(self, number: int, offset: int, target_offset: int | None = None) -> Edit:
        with self._db.writing():
            old = unlocked(self.segment(number))
            return self._journal.record("Split", [old], reconstruction.split(old, offset, target_offset))

    def join(self, number: int) -> Edit:
        """With the next segment of its paragraph."""
        with self._db.writing():
            parts = [segment for segment in self.paragraph(number) if number <= segment.number <= number + 1]
            if len(parts) < 2:
                raise WorkbenchError("This is the last segment of its paragraph, so there is none to join it with.")
            return self._join("Join", parts)

    def rewrite(self, number: int) -> Edit:
        """Makes the whole paragraph one segment, to be rewritten freely and remembered as one pair."""
        with self._db.writing():
            parts = self.paragraph(number)
            return self._join("Rewrite paragraph", parts) if len(parts) > 1 else Edit("Rewrite paragraph", parts)

    def _join(self, title: str, parts: list[Segment]) -> Edit:
        whole = reconstruction.join(list(map(unlocked, parts)), self.direction.pair.target)
        return self._journal.record(title, parts, [whole])

    def move(self, number: int, by: int) -> Edit:
        """Moves a sentence later, or with a negative number earlier, in its paragraph's translation."""
        with self._db.writing():
            old = sorted(self.paragraph(number), key=lambda segment: segment.number != number)
            return self._journal.record("Reorder", old, reconstruction.moved(old, number, by))

    def paragraph(self, number: int) -> list[Segment]:
        return self._store.in_paragraph(self.document.id, self.segment(number).paragraph)

    def replace(
        self,
        old: str,
        new: str,
        match_case: bool = False,
        whole_words: bool = False,
        numbers: Iterable[int] | None = None,
    ) -> Edit:
        """In these targets or all, unless locked. A confirmed segment stays so, and the memory follows it."""
        with self._db.writing():
            before, after, wanted = [], [], None if numbers is None else frozenset(numbers)
            for segment in (s for s in self.segments() if wanted is None or s.number in wanted):
                spans = places(segment.target.text, old, match_case, whole_words)
                if spans and segment.status is not Status.LOCKED:
                    found = [(span, replacement(segment.target.text[slice(*span)], old, clean(new))) for span in spans]
                    target = segment.target.replaced(found)
                    before.append(segment)
                    after.append(retargeted(segment, target))
            return self._journal.record("Replace", before, after)

    def pretranslate(self, minimum: int = 100, progress: Progress = quietly) -> Edit:
        """Fills empty segments from the memory, as drafts."""
        segments, offers = self.segments(), []
        for segment, context in self.with_contexts(segments):
            progress("Pre-translating", segment.number / len(segments))
            if segment.status is Status.NEW and (offer := self.from_memory(segment, context, minimum)):
                offers.append(offer)
        return self.fill("Pre-translate", offers)

    def from_memory(self, segment: Segment, context: str, minimum: int = 100) -> Offer | None:
        for match in self.direction.memory.lookup(segment.source, min(minimum, 99), 1, context, edit_only=True):
            # The same words in other formatting are as good as exact here: the formatting is carried over.
            if match.score + sum(p.points for p in match.penalties if p.reason == "formatting") >= minimum:
                target = formatting.adapted(match.offer, match.source, segment.source)
                target = with_formatting(self.direction, segment.source, target)
                return Offer(segment, target, Origin.MATCH, match.score)
        return None

    def fill(self, title: str, offers: Sequence[Offer]) -> Edit:
        """In one step. The translator may have worked meanwhile, and a segment that has changed is passed over."""
        waiting = {state_of(offer.segment): offer for offer in offers}
        with self._db.writing():
            old = [s for s in self.segments() if state_of(s) in waiting]
            return self._journal.record(title, old, [waiting[state_of(s)].taken_by(s) for s in old])

    @staticmethod
    def with_contexts(segments: list[Segment]) -> list[tuple[Segment, str]]:
        """Each segment of a document, with the source before it."""
        return list(zip(segments, ["", *(segment.source.text for segment in segments)], strict=False))

    def undo(self) -> Edit | None:
        with self._db.writing():
            return self._journal.undo()

    def redo(self) -> Edit | None:
        with self._db.writing():
            return self._journal.undo(redo=True)
