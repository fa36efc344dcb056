"""Carrying the work done on a document over to a revised source file."""

from collections import defaultdict
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from workbench.content import Content
from workbench.documents.formatting import adapted
from workbench.documents.segmenting import by_paragraph
from workbench.model import Origin, Segment, Status

_LIKENESS = 0.6


def has_work(segment: Segment) -> bool:
    return segment.translated or bool(segment.comments or segment.decisions)


def _whole(paragraph: list[Segment]) -> Content:
    return sum((Content(s.before) + s.source + Content(s.after) for s in paragraph), Content())


def _cut_like(old: list[Segment], new: list[Segment]) -> list[Segment]:
    """An unchanged paragraph, split, joined and ordered as the translator had it."""
    ends, end = [], 0
    for segment in old:
        ends.append(end := end + len(segment.before + segment.source.text + segment.after))
    parts = (piece.trimmed() for piece in _whole(new).cut(ends[:-1]))
    return [
        replace(new[0], before=b, source=source, after=a, place=o.place)
        for o, (b, source, a) in zip(old, parts, strict=True)
    ]


def _carried(old: Segment, new: Segment) -> Segment:
    frame = replace(old, paragraph=new.paragraph, role=new.role, source=new.source, before=new.before, after=new.after)
    target = adapted(old.target, old.source, new.source)
    if old.source.text == new.source.text:
        remembered = old.remembered and adapted(old.remembered, old.source, new.source)
        return replace(frame, place=new.place, target=target, remembered=remembered)
    decisions = tuple(d._replace(start=at) for d in old.decisions if (at := new.source.text.find(d.item)) >= 0)
    score = int(100 * Levenshtein.normalized_similarity(old.source.text, new.source.text))
    changed = replace(new, id=old.id, comments=old.comments, decisions=decisions)
    return (
        replace(changed, target=target, status=Status.DRAFT, origin=Origin.REVISION, score=score, engine=old.engine)
        if target.text
        else changed
    )


def carry_over(old: list[Segment], new: list[Segment]) -> list[Segment]:
    """The new file's segments. Each that inherits from an old one has its id, and the others none."""
    paragraphs: dict[str, list[list[Segment]]] = defaultdict(list)
    for paragraph in by_paragraph(old):
        paragraphs[_whole(paragraph).text].append(paragraph)
    result: list[Segment] = []
    for paragraph in by_paragraph(new):
        if same := paragraphs[_whole(paragraph).text]:
            earlier = same.pop(0)
            result += map(_carried, earlier, _cut_like(earlier, paragraph))
        else:
            result += paragraph
    taken = {segment.id for segment in result}
    spare = {s.id: s for s in old if s.id not in taken and has_work(s)}
    sources = {id: segment.source.text for id, segment in spare.items()}
    # Identical sentences are settled first, so that a merely similar one does not take their translation.
    for cutoff in (1.0, _LIKENESS):
        for n, segment in enumerate(result):
            if not segment.id and (
                best := process.extractOne(
                    segment.source.text, sources, scorer=Levenshtein.normalized_similarity, score_cutoff=cutoff
                )
            ):
                del sources[best[2]]
                result[n] = _carried(spare[best[2]], segment)
    return [replace(segment, number=n) for n, segment in enumerate(result, 1)]
