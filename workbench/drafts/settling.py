"""What a draft must keep: the glossary's terms, and the translator's decisions about vacancies."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.drafts.engine import Request, Settled
from workbench.glossary.glossary import TermHit
from workbench.model import TermStatus
from workbench.text.folding import fold, tokens
from workbench.vacancies.catalogue import Rendering
from workbench.vacancies.glossing import short_text
from workbench.vacancies.vacancies import Vacancy


class Demand(NamedTuple):
    """What is asked of the translation of one span."""

    start: int
    end: int
    allowed: tuple[str, ...]
    """The one to use first. There is none for a term that has only forbidden renderings."""
    banned: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    """Other ways of saying it, which the allowed one can replace."""


class Brief(NamedTuple):
    request: Request
    demands: tuple[Demand, ...]


class Decided(NamedTuple):
    vacancy: Vacancy
    rendering: str | None
    """As it should stand at this mention: empty if it is to be left out, None if nothing is decided."""


def at_mention(vacancy: Vacancy, first: bool, earlier: Iterable[Rendering] = ()) -> Decided:
    """A decision made at another mention, or else in another document, with its gloss at the first mention only.

    Leaving an item out is decided mention by mention, since a draft that drops words silently misleads.
    """
    annotated = [r for r in vacancy.renderings if r.origin == "decision" and r.text]
    for chosen in (*earlier, *annotated):
        if not first:
            return Decided(vacancy, short_text(chosen.text, chosen.strategy))
        # A short form that was chosen at a later mention stands for the glossed one.
        glossed = (r.text for r in annotated[:1] if short_text(r.text, r.strategy) == chosen.text)
        return Decided(vacancy, next(glossed, chosen.text))
    return Decided(vacancy, None)


def in_text(vacancies: Iterable[Vacancy]) -> Iterator[Decided]:
    """For a text that stands alone."""
    seen: set[str] = set()
    for vacancy in vacancies:
        yield at_mention(vacancy, seen.isdisjoint(vacancy.forms))
        seen.update(vacancy.forms)


def _of_term(hit: TermHit) -> Demand:
    allowed, banned = (
        tuple(pair.target for pair in hit.pairs if pair.target and (pair.status is TermStatus.FORBIDDEN) == forbidden)
        for forbidden in (False, True)
    )
    return Demand(hit.start, hit.end, allowed, banned)


def _of_decision(vacancy: Vacancy, text: str, terms: Sequence[Demand], said: set[str | None]) -> Demand:
    shorts = {r.text: short_text(r.text, r.strategy) for r in vacancy.renderings if r.text}
    banned = [each for term in terms if term[:2] == vacancy[1:3] for each in term.banned if fold(each) != fold(text)]
    # The gloss, where this mention is to have none.
    banned += [full for full, short in shorts.items() if short == text and full not in said]
    rivals = (*shorts, *shorts.values(), short_text(text, ""))
    return Demand(vacancy.start, vacancy.end, (text,), tuple(banned), tuple(dict.fromkeys(rivals)))


def _apart(demands: Iterable[Demand]) -> list[Demand]:
    """The longest wins, and then the one listed first. A mere ban never displaces a rendering."""
    kept: list[Demand] = []
    for demand in sorted(demands, key=lambda d: (not d.allowed, d.start - d.end)):
        if not any(other.start < demand.end and demand.start < other.end for other in kept):
            kept.append(demand)
    return sorted(kept)


def _note(vacancy: Vacancy) -> tuple[str, str]:
    offers = "; ".join(rendering.text for rendering in vacancy.renderings[:2] if rendering.text)
    return vacancy.text, " ".join(filter(None, [vacancy.explanation, offers and f"For example: {offers}"]))


def _begun(allowed: Sequence[str], typed: str) -> str:
    """The first, unless the translator has typed another, or three letters of it."""
    typed = " " + " ".join(tokens(typed))

    def is_typed(rendering: str) -> bool:
        words = " " + " ".join(tokens(rendering))
        return words in typed or any(typed.endswith(words[:size]) for size in range(4, len(words)))

    return next(filter(is_typed, allowed), allowed[0])


def brief(request: Request, hits: Iterable[TermHit], decided: Sequence[Decided]) -> Brief:
    """What is to be left out is cut from the source, which every engine then handles alike."""
    terms, said = list(map(_of_term, hits)), {text for _, text in decided}
    decisions = [_of_decision(vacancy, text, terms, said) for vacancy, text in decided if text is not None]
    source, demands, cut = request.source, [], 0
    for demand in _apart([*decisions, *terms]):
        start, end = demand.start - cut, demand.end - cut
        if demand.allowed == ("",):
            source, cut = source[:start] + source[end:], cut + end - start
        else:
            demands.append(demand._replace(start=start, end=end))
    settled = tuple(Settled(d.start, d.end, _begun(d.allowed, request.typed)) for d in demands if d.allowed)
    # One term's ban may be another's approved rendering, as "dragon" for 龙 is inside "dragon boat".
    wanted = fold(" ".join(each.rendering for each in settled))
    forbidden = dict.fromkeys(each for term in terms for each in term.banned if fold(each) not in wanted)
    covered = {(d.start, d.end) for d in terms if d.allowed}
    notes = dict(_note(vacancy) for vacancy, text in decided if text is None and vacancy[1:3] not in covered)
    known = tuple((item, note) for item, note in notes.items() if note)
    return Brief(request._replace(source=source, settled=settled, forbidden=tuple(forbidden), notes=known), (*demands,))
