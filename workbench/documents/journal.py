"""The one way in which segments change: saved at once, kept in step with the memory, and undoable."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from workbench.content import Content
from workbench.memory.memories import Memories
from workbench.model import Segment, Unit
from workbench.store import Store

TYPING = "Typing"


class Edit(NamedTuple):
    title: str
    segments: list[Segment]
    """As they now are, the one acted on first."""
    renumbered: bool = False


class Journal:
    """The caller holds a transaction, from reading the old segments to recording the new."""

    def __init__(self, store: Store, document: int, memory: Memories) -> None:
        self._segments, self._history, self._document, self._memory = store.documents, store.history, document, memory

    def record(self, title: str, old: Sequence[Segment], new: Sequence[Segment], continues: bool = False) -> Edit:
        """A step that `continues` the typing before it is undone with it, and leaves one version with it."""
        if list(old) == list(new):
            return Edit(title, list(new))
        last = self._history.next_step(self._document, undone=False) if continues and title == TYPING else None
        first = old
        if last and last.title == TYPING and last.new == list(old):
            self._history.remove_step(last.id)
            first = last.old
            if first[0].target == new[0].target:
                # A slip that is taken back leaves a confirmed segment confirmed.
                new = first
            # Typing over most of a draft is when the earlier wording is wanted back, so that version stays.
            if 2 * len(new[0].target.text) >= len(old[0].target.text) > 0:
                self._history.remove_version(self._history.versions(self._document, old[0].id)[0].id)
        edit = self._exchange(title, old, new)
        if list(first) != edit.segments:
            self._history.add_step(self._document, title, first, edit.segments)
        return edit

    def adopt(self) -> None:
        """Takes the translations that came with the file into the history and the memory. It is no step to undo."""
        given = [s for s in self._segments.segments(self._document) if s.target.text and not s.unit]
        known = [s if self._history.versions(self._document, s.id) else replace(s, target=Content()) for s in given]
        self._exchange("", known, given)

    def undo(self, redo: bool = False) -> Edit | None:
        step = self._history.next_step(self._document, undone=redo)
        if not step:
            return None
        self._history.mark_step(step.id, undone=not redo)
        gone, back = (step.old, step.new) if redo else (step.new, step.old)
        # Units come and go with other steps, so those of the step's own time may no longer be there.
        current = [self._segments.segments(self._document, s.number, s.number)[0] for s in gone]
        return self._exchange(step.title, current, [replace(segment, unit=None) for segment in back])

    def _exchange(self, title: str, old: Sequence[Segment], new: Sequence[Segment]) -> Edit:
        saved = self._segments.exchange(self._document, old, [self._remembered(segment) for segment in new])
        for unit in {segment.unit for segment in old}:
            if unit and not self._segments.uses_unit(unit):
                self._memory.forget(unit)
        for segment in saved:
            if segment.target.text:
                self._history.add_version(self._document, segment)
        return Edit(title, saved, renumbered=len(old) != len(new))

    def _remembered(self, segment: Segment) -> Segment:
        confirmed = segment.status.finished and segment.target == segment.remembered
        if segment.engine and (confirmed or not segment.target.text):
            segment = replace(segment, engine="")
        if segment.remembered is None or segment.unit:
            return segment if segment.remembered else replace(segment, unit=None)
        previous = self._segments.segments(self._document, segment.number - 1, segment.number - 1)
        source, target = _portable(segment.source), _portable(segment.remembered.apart())
        unit = Unit(source.text, target.text, source.codes, target.codes, previous[0].source.text if previous else "")
        made = (("creationdate", f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"),)
        return replace(segment, unit=self._memory.remember(unit._replace(details=made)))


def _portable(content: Content) -> Content:
    """A code's data is an address in its own document, and means nothing in a memory."""
    return Content(content.text, tuple(code._replace(data="") for code in content.codes))
