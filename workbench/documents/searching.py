"""Filtering segments, and finding and replacing in them."""

import re
from dataclasses import dataclass

from workbench.content import Span
from workbench.model import Segment
from workbench.text.folding import fold

STATUS_FILTERS = ("unfinished", "new", "draft", "confirmed", "reviewed", "locked", "omitted", "commented", "machine")
MATCH_FILTERS = ("exact", "fuzzy", "none")


@dataclass(frozen=True)
class Filter:
    """Each field left empty lets everything through."""

    status: str = ""
    match: str = ""
    """What the target began as."""
    text: str = ""
    """In the source, the target or a comment, whatever its case or script."""

    def passes(self, segment: Segment) -> bool:
        special = {"unfinished": not segment.status.finished, "omitted": segment.omitted, "commented": segment.comments}
        special["machine"] = segment.engine
        began = "exact" if segment.score >= 100 else "fuzzy" if segment.score else "none"
        texts = segment.source.text, segment.target.text, *(comment.text for comment in segment.comments)
        return bool(
            (not self.status or special.get(self.status, segment.status == self.status))
            and self.match in ("", began)
            and (not self.text or fold(self.text) in fold("\n".join(texts)))
        )


def places(text: str, wanted: str, match_case: bool = False, whole_words: bool = False) -> list[Span]:
    if not wanted:
        return []
    pattern = re.escape(wanted if match_case else fold(wanted))
    pattern = rf"(?<!\w){pattern}(?!\w)" if whole_words else pattern
    return [found.span() for found in re.finditer(pattern, text if match_case else fold(text))]


def replacement(found: str, wanted: str, new: str) -> str:
    """With the capital that the text found has and the text sought lacks: Palace for palace gives Court for court."""
    return new[:1].upper() + new[1:] if found[:1].isupper() and wanted[:1].islower() else new
