"""The glossary's terms, used and forbidden."""

from collections.abc import Iterator

from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.content import Span
from workbench.glossary.glossary import TermHit
from workbench.model import TermStatus
from workbench.text.english import capitalised
from workbench.text.languages import Language
from workbench.text.spotting import Spotter

MISSING = Rule("term-missing", Severity.WARNING, "A glossary term is not translated as the glossary says.")
FORBIDDEN = Rule("term-forbidden", Severity.ERROR, "A term is translated in a way that the glossary forbids.")


def places_of(term: str, text: str, language: Language) -> list[Span]:
    return [spot[:2] for spot in Spotter(language, [(term, None)]).find(text)]


def check(texts: Texts, hits: list[TermHit]) -> Iterator[Finding]:
    source, target, language = texts.source, texts.target, texts.pair.target
    pairs = [pair for pairs in {tuple(hit.pairs) for hit in hits} for pair in pairs]
    places = {pair.target: places_of(pair.target, target, language) for pair in pairs}
    # "Dragon" may be forbidden for 龙, and yet be part of the approved "dragon boat".
    approved = [span for pair in pairs if pair.status != TermStatus.FORBIDDEN for span in places[pair.target]]
    for hit in {tuple(hit.pairs): hit for hit in reversed(hits)}.values():
        term, span = source[hit.start : hit.end], (hit.start, hit.end)
        allowed = [pair.target for pair in hit.pairs if pair.status != TermStatus.FORBIDDEN]
        wrong = [
            (pair, start, end)
            for pair in hit.pairs
            if pair.status == TermStatus.FORBIDDEN
            for start, end in places[pair.target]
            if not any(first <= start and end <= last for first, last in approved)
        ]
        for pair, start, end in wrong:
            fix = (capitalised(allowed[0]) if target[start].isupper() else allowed[0]) if allowed else None
            advice = f": use “{allowed[0]}”" if allowed else ""
            message = f"The glossary forbids “{target[start:end]}” for {term}{advice}. {pair.note}"
            yield FORBIDDEN(message.strip(), span, (start, end), fix)
        if allowed and not wrong and not any(places[each] for each in allowed):
            yield MISSING(f"The glossary has {term} as {' or '.join(f'“{each}”' for each in allowed)}.", span)
