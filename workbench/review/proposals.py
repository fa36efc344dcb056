"""What the translation of an ontology's labels left for their reviewer."""

from dataclasses import replace
from typing import Any

from workbench.candidates.model import Candidate
from workbench.model import Sighting, TermStatus
from workbench.store import Store
from workbench.store.database import Remembered
from workbench.text.folding import fold


class Proposals:
    def __init__(self, store: Store, side: int) -> None:
        self._store, self._kind = store.labels, str(side)
        self._by_label = Remembered(store.labels.revision, self._read)

    def _read(self) -> dict[str, list[Any]]:
        """Several concepts may have one label."""
        found: dict[str, list[Any]] = {}
        for kind, rows in self._store.contents() if self._store.revision() else ():
            for _, label, translations, place in rows if kind == self._kind else ():
                found.setdefault(fold(label), []).append((translations, place))
        return found

    def place(self, term: str) -> list[Sighting]:
        return [Sighting(*line) for _, place in self._by_label().get(fold(term), ()) for line in place]

    def leading(self, term: str, found: list[Candidate], limit: int) -> list[Candidate]:
        """The proposals, with the figures of those that were `found` too. The glossary's word still comes first."""
        proposed = [each for translations, _ in self._by_label().get(fold(term), ()) for each in translations]
        if not proposed:
            return found
        known, merged = {fold(c.text): c for c in reversed(found)}, {fold(c.text): c for c in found if c.status}
        for text, origin, score in proposed:
            same = known.get(fold(text))
            if same or origin != "glossary":  # or else it has since been taken out of the glossary
                merged.setdefault(fold(text), replace(same or Candidate("", origin, thin=True), text=text, score=score))
        every = [*merged.values(), *(c for c in found if fold(c.text) not in merged)]
        forbidden = [c for c in every if c.status is TermStatus.FORBIDDEN]
        return ([c for c in every if c not in forbidden][: max(limit - len(forbidden), 1)] + forbidden)[:limit]
