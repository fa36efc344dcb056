"""Whether a draft keeps what is settled, and putting it right where that is safe."""

import re
from collections.abc import Iterable
from functools import lru_cache

from workbench.checks.terms import places_of
from workbench.content import Span
from workbench.drafts.settling import Brief, Demand
from workbench.text.english import article, capitalised, opens_sentence
from workbench.text.folding import fold
from workbench.text.languages import Language


class Keeper:
    """Case and inflection make no difference, as in the check of terms."""

    def __init__(self, brief: Brief, language: Language) -> None:
        self._request, self._demands, self._language = *brief, language
        # A long segment may have one term a thousand times.
        self._allowed = {(self._item(demand), each) for demand in self._demands for each in demand.allowed}
        self._places_of = lru_cache(1_000)(places_of)

    def _item(self, demand: Demand) -> str:
        return self._request.source[demand.start : demand.end]

    def _places(self, wordings: Iterable[str], text: str) -> list[Span]:
        return [span for wording in wordings for span in self._places_of(wording, text, self._language)]

    def _stray(self, demand: Demand, wordings: Iterable[str], text: str) -> Span | None:
        """The first place of the longest of them, apart from what is typed and what rightly stands there."""
        if not (places := self._places(sorted(wordings, key=len, reverse=True), text)):
            return None
        others = (each for item, each in self._allowed if item != self._item(demand))
        theirs, own = self._places(others, text), self._places(demand.allowed, text)
        for start, end in places:
            taken = any(a < end and start < b for a, b in theirs) or any(a <= start and end <= b for a, b in own)
            if not taken and start >= len(self._request.typed):
                return start, end
        return None

    def continued(self, text: str) -> str:
        """With the translator's own characters at its start; empty unless it begins with them and adds something."""
        typed, text = self._request.typed, text.strip()
        begun = typed.lstrip()
        return typed + text[len(begun) :] if fold(text).startswith(fold(begun)) and len(text) > len(begun) else ""

    def lacking(self, text: str) -> list[tuple[str, str]]:
        """Each item that is not rendered as it was settled, with its rendering."""
        missed = (d for d in self._demands if d.allowed and not self._places(d.allowed, text))
        return list(dict.fromkeys((self._item(demand), demand.allowed[0]) for demand in missed))

    def faults(self, text: str) -> int:
        return len(self.lacking(text)) + sum(bool(self._stray(d, d.banned, text)) for d in self._demands)

    def repaired(self, text: str) -> str:
        """A rendering takes the place of a banned or rival one, or of the untranslated item."""
        for demand in (each for each in self._demands if each.allowed):
            rivals = () if self._places(demand.allowed, text) else (*demand.rivals, self._item(demand))
            if span := self._stray(demand, (*demand.banned, *rivals), text):
                before, words, after = text[: span[0]], demand.allowed[0], text[span[1] :]
                if self._language.spaced:
                    words = capitalised(words) if opens_sentence(text, span[0]) else words
                    words = " " * before[-1:].isalnum() + words + " " * after[:1].isalnum()
                if self._language.code == "en" and span[0] > len(self._request.typed) + 2:
                    before = re.sub(r"\b([Aa])n? $", rf"\g<1>{article(words)[1:]} ", before)
                text = before + words + after
        return text
