"""Which translations may go into the glossary unread."""

import re
from collections.abc import Sequence

from workbench.candidates.model import Candidate
from workbench.model import TermStatus
from workbench.text.languages import Language

_DESCRIPTION = re.compile(
    r"[(,;]|\b(city|county|district|town|township|province|prefecture|region|capital|river|mountain|lake) (in|of) [A-Z]"
    r"|-level\b|\b(variant|kind|type|name|one) of\b|^(see|surname|abbr|used)\b|\b(sb|sth|etc|esp)\b"
)


def is_sure(term: str, ranked: Sequence[Candidate], language: Language) -> bool:
    """Of the first of a term's candidates, which are in that language."""
    best, *others = ranked
    if best.origin == "glossary":
        return best.status is not TermStatus.FORBIDDEN
    if best.origin == "corpus":
        attested = not best.thin and best.count >= 3 and best.probability >= 0.3
        mostly_anothers = best.reverse_probability < 0.1
        disputed = any(other.probability > best.probability * 2 / 3 for other in others)
        words = language.words(best.text)
        cut_short = len(words) > 1 and not language.stop_words.isdisjoint([words[0], words[-1]])
        return attested and not (mostly_anothers or disputed or cut_short)
    if best.origin == "titles":
        return True
    # A dictionary explains what it cannot name, and that takes more words than the term has characters.
    named = not _DESCRIPTION.search(best.text) and len(best.text.split()) <= len(term) + 1
    return best.origin == "dictionary" and named
