"""The help that there is for translating from one of the workspace's languages."""

from itertools import product
from typing import TYPE_CHECKING, Protocol

from workbench.content import Content, Span
from workbench.documents import formatting
from workbench.glossary.glossary import Glossary
from workbench.memory.memories import Memories
from workbench.model import TermStatus
from workbench.text.folding import fold, has_han
from workbench.text.languages import Pair

if TYPE_CHECKING:
    from workbench.candidates.candidates import Candidates
    from workbench.checks.checks import Checks
    from workbench.checks.spelling import Spelling
    from workbench.drafts.drafts import Drafts
    from workbench.vacancies.vacancies import Vacancies

_LONGEST_COMPOSED = 4


class Direction(Protocol):
    pair: Pair
    memory: Memories
    glossary: Glossary

    @property
    def candidates(self) -> "Candidates": ...
    @property
    def vacancies(self) -> "Vacancies": ...
    @property
    def checks(self) -> "Checks": ...
    @property
    def spelling(self) -> "Spelling": ...
    @property
    def drafts(self) -> "Drafts": ...


def with_formatting(direction: Direction, source: Content, target: Content) -> Content:
    """The target, with the source's formatting over each known translation of what it covers."""

    def listed(words: str) -> list[str]:
        known = [pair.target for pair in direction.glossary.translations(words)]
        known += [rendering.text for rendering in direction.vacancies.renderings(words)]
        return [*known, *(text.partition(" (")[0] for text in known), *direction.candidates.from_dictionary(words)]

    def translations(words: str) -> list[str]:
        """A short phrase may also be translated word by word: official website."""
        parts, folded = [words[slice(*span)] for span in direction.pair.source.word_spans(words)], fold(target.text)
        if len(parts) == 1 and len(words) == 4 and has_han(words):  # the segmenter keeps common compounds whole
            parts = [words[:2], words[2:]]
        if not 1 < len(parts) <= _LONGEST_COMPOSED:
            return listed(words)
        present = ({text for text in listed(part) if fold(text) in folded} for part in parts)
        return [*listed(words), *map((" " * direction.pair.target.spaced).join, product(*present))]

    return formatting.with_obvious(source, target, translations)


def stops(direction: Direction, source: str) -> dict[Span, bool]:
    """The parts of a source that are worth looking up, in order, each with whether it is a term or a vacancy."""
    language = direction.pair.source
    spans = [(hit.start, hit.end) for hit in direction.glossary.find(source)]
    spans += [(vacancy.start, vacancy.end) for vacancy in direction.vacancies.find(source, evidence=False)]
    known = set(spans)
    spans += [
        span
        for span, word in zip(language.word_spans(source), language.words(source), strict=True)
        if language.is_content(word)
    ]
    found: list[Span] = []
    taken: set[int] = set()
    for span in spans:
        if taken.isdisjoint(range(*span)):
            taken.update(range(*span))
            found.append(span)
    return {span: span in known for span in sorted(found)}


def completions(direction: Direction, source: str, document: str, word: Span | None, field: str = "") -> list[str]:
    """What the translator may be about to type: for one word of a source, or else for its terms and vacancies."""
    if word:
        found = direction.candidates.find(source[slice(*word)], source, document, limit=3, start=word[0], field=field)
        return [candidate.text for candidate in found if candidate.status is not TermStatus.FORBIDDEN]
    terms = [pair for hit in direction.glossary.find(source) for pair in hit.pairs]
    offers = [pair.target for pair in terms if pair.status is not TermStatus.FORBIDDEN]
    return offers + [r.text for vacancy in direction.vacancies.find(source, evidence=False) for r in vacancy.renderings]
