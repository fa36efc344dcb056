"""The listed English of common Chinese frames, whose sentences are recast too freely for word links to show it."""

import re
from collections.abc import Sequence
from functools import cache

from workbench.mining.patterns.model import SLOT, Frame, Rendering
from workbench.text.folding import fold
from workbench.text.languages import Language
from workbench.text.tables import table

_PASSED_OVER = frozenset(["the", "a", "an", "is", "are", "was", "were", "has", "have", "been"])
_FEWEST = 3
"""The uses that a learnt wording needs, to stand beside listed ones."""


@cache
def _listed() -> dict[str, list[str]]:
    return {
        fold(frame).strip(): [text.strip() for text in english.split(";")]
        for frames, english in table("patterns/frames")
        for frame in frames.split(";")
    }


def with_listed(frame: Frame, learnt: list[Rendering], targets: Sequence[str], english: Language) -> list[Rendering]:
    """Up to three, by their uses in the `targets`. A learnt one must bring a content word of its own."""

    def stems(text: str) -> list[str]:
        return list(english.stems([word for word in english.words(text) if word not in _PASSED_OVER]))

    def uses(text: str) -> int:
        parts = (re.escape(f" {' '.join(stems(part))} ") for part in text.split(SLOT) if stems(part))
        return sum(map(bool, map(re.compile(".*".join(parts)).search, lines)))

    def adds(rendering: Rendering) -> bool:
        """Not "… but", nor "although …, but", beside "although …"."""
        own = {word for word in english.words(rendering.text) if english.is_content(word)}
        return rendering.uses >= _FEWEST and not any({*english.stems(list(own))} <= {*stems(text)} for text in texts)

    if not (texts := _listed().get(fold(frame.text), [])):
        return learnt
    lines = [f" {' '.join(stems(target))} " for target in targets]
    found = [*(Rendering(text, uses(text)) for text in texts), *filter(adds, learnt)]
    return sorted(found, key=lambda each: -each.uses)[:3]
