"""Paragraphs into segments, and translated segments back into paragraphs."""

from collections.abc import Iterable, Iterator
from itertools import count, groupby, pairwise

from workbench.content import Content
from workbench.documents.formatting import with_essentials
from workbench.model import MAX_UNIT, Paragraph, Segment
from workbench.text.languages import Language


def _needs_translating(text: str) -> bool:
    """Figures do only where they are written the Chinese way, as in （１） or 8：30."""
    return any(map(str.isalpha, text)) or (any(map(str.isalnum, text)) and not text.strip().isascii())


def segments_of(paragraphs: Iterable[Paragraph], language: Language) -> Iterator[Segment]:
    numbers = count(1)
    for key, content, role in paragraphs:
        if _needs_translating(content.text):
            spans = language.sentences(content.text)
            # Text with no sentence end in sight is still cut to a size that a memory takes.
            starts = [at for start, end in spans for at in range(start, end, MAX_UNIT)]
            for piece in content.cut(starts[1:]):
                before, source, after = piece.trimmed()
                yield Segment(0, next(numbers), key, role, source, before=before, after=after)


def listed(numbers: list[int]) -> str:
    """Segments' numbers, for a message."""
    return ", ".join(map(str, numbers[:8])) + "…" * (len(numbers) > 8)


def in_target_order(paragraph: Iterable[Segment]) -> list[Segment]:
    return sorted(paragraph, key=lambda segment: (segment.place, segment.number))


def joined(left: Content, space: str, right: Content) -> Content:
    """Formatting that runs across the joint covers the space too."""
    running = {code.id for code in right.codes if code.start == 0 < code.end}
    over = tuple(c.at(0, len(space)) for c in left.codes if c.start < c.end == len(left.text) and c.id in running)
    return left + Content(space, over if space else ()) + right


def _glue(left: str, original: str, right: str, language: Language) -> str:
    """Between two sentences, at least one of them translated, where the source had `original`."""
    if "\n" in original or "\t" in original:
        return original
    return " " if language.spaced and not (left[-1].isspace() or right[0].isspace() or right[0] in ",;:!?)") else ""


def _written(segment: Segment) -> Content:
    if segment.omitted:
        return Content()
    return with_essentials(segment.source, segment.target) if segment.target.text else segment.source


def placed_parts(parts: list[Segment], language: Language) -> Iterator[tuple[Segment, str, Content]]:
    """A paragraph's segments as they are exported: each with the space before it, and its text or else its source."""
    # The gaps stay where they are, whichever sentences come to stand between them.
    gaps = ["", *(left.after + right.before for left, right in pairwise(parts))]
    previous, after_source = "", False
    for part, gap in zip(in_target_order(parts), gaps, strict=True):
        if (written := _written(part)).text:
            if not previous:
                yield part, "", written
            elif after_source and not part.target.text:
                yield part, gap, written
            else:
                yield part, _glue(previous, gap, written.text, language), written
            previous, after_source = written.text, not part.target.text


def paragraph_of(parts: list[Segment], language: Language) -> Content:
    whole = Content()
    for _, space, written in placed_parts(parts, language):
        whole = joined(whole, space, written)
    # Two ideographic spaces are how Chinese indents; in English they are a stray gap.
    before, after = (
        edge.replace("\u3000", "") if language.spaced else edge for edge in (parts[0].before, parts[-1].after)
    )
    return Content(before) + whole + Content(after) if whole.text else whole


def by_paragraph(segments: Iterable[Segment]) -> Iterator[list[Segment]]:
    return (list(group) for _, group in groupby(segments, lambda segment: segment.paragraph))
