"""Rebuilding a paragraph's segments: splitting, joining and reordering. Nothing here is saved."""

from dataclasses import replace

from workbench.content import Content
from workbench.documents.formatting import belonging
from workbench.documents.segmenting import in_target_order, joined
from workbench.errors import WorkbenchError
from workbench.model import MAX_UNIT, Origin, Segment, Status
from workbench.text.languages import Language


def redrafted(segment: Segment, target: Content) -> Segment:
    """Its source has changed, so what was confirmed for it is no longer a sound pair."""
    status = Status.DRAFT if target.text else Status.NEW
    return replace(segment, target=target, status=status, origin=Origin.TYPED, score=0, omitted="", remembered=None)


def split(segment: Segment, offset: int, target_offset: int | None = None) -> list[Segment]:
    """Without `target_offset`, the translation so far stays with the first part."""
    if not 0 < offset < len(segment.source.text):
        raise WorkbenchError("To split a segment, choose a place inside its source.")
    (_, first, space), (more_space, second, _) = (part.trimmed() for part in segment.source.cut([offset]))
    cut = len(segment.target.text) if target_offset is None else max(target_offset, 0)
    targets = [part.trimmed()[1] for part in segment.target.cut([cut])]
    shift = offset + len(more_space)
    early = tuple(d for d in segment.decisions if d.start < offset)
    late = tuple(d._replace(start=d.start - shift) for d in segment.decisions if d.start >= offset)
    head = replace(segment, source=first, after=space + more_space, decisions=early)
    tail = replace(segment, id=0, number=segment.number + 1, source=second, before="", comments=(), decisions=late)
    if segment.omitted:
        return [head, tail]
    return [redrafted(head, belonging(targets[0], first)), redrafted(tail, belonging(targets[1], second))]


def join(parts: list[Segment], target_language: Language) -> Segment:
    """Neighbours in one paragraph as one segment, their translations in the order chosen for them."""
    whole = parts[0]
    for part in parts[1:]:
        source = joined(whole.source, whole.after + part.before, part.source)
        shift = len(source.text) - len(part.source.text)
        whole = replace(
            whole,
            source=source,
            after=part.after,
            comments=whole.comments + part.comments,
            decisions=whole.decisions + tuple(d._replace(start=d.start + shift) for d in part.decisions),
            dismissed=whole.dismissed + part.dismissed,
            engine=whole.engine or part.engine,
        )
    target = Content()
    for part in in_target_order(parts):
        space = " " if target_language.spaced and target.text and part.target.text else ""
        target = joined(target, space, part.target)
    if max(len(whole.source.text), len(target.text)) > MAX_UNIT:
        raise WorkbenchError(f"A segment takes at most {MAX_UNIT:,} characters.")
    return redrafted(whole, target)


def moved(paragraph: list[Segment], number: int, by: int) -> list[Segment]:
    """The paragraph's segments, with one of them `by` places later in the translation."""
    order = [segment.number for segment in in_target_order(paragraph)]
    place = order.index(number) + by
    if not 0 <= place < len(order):
        raise WorkbenchError("A sentence can only move within its own paragraph.")
    order.insert(place, order.pop(order.index(number)))
    return [replace(s, place=0 if order == sorted(order) else order.index(s.number) + 1) for s in paragraph]
