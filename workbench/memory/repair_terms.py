"""The changes that give a match's target the query's glossary terms."""

from collections.abc import Iterator

from workbench.glossary.glossary import TermHit
from workbench.memory.repair_slots import Change, Slot, opposite
from workbench.model import TermStatus
from workbench.text import english
from workbench.text.folding import fold
from workbench.text.languages import Language


def term_changes(
    old: str, olds: list[TermHit], new: str, news: list[TermHit], target: str, language: Language, digits_differ: bool
) -> Iterator[Change]:
    old_slots, new_slots = (
        [Slot(hit.start, hit.end, frozenset(pair.concept for pair in hit.pairs)) for hit in hits]
        for hits in (olds, news)
    )
    if not olds or [slot.meaning for slot in old_slots] == [slot.meaning for slot in new_slots]:
        return
    becomes = {n: _rendering(olds[n], news[m]) for n, m in opposite(old, old_slots, new, new_slots).items()}
    if not any(becomes.values()):
        return
    found = _occurrences({pair.target for hit in olds for pair in hit.pairs}, target, language)
    for n, rendering in becomes.items():
        hit = olds[n]
        # As the unit of a figure that differs too, it would give the old figure a new meaning.
        if not rendering or (digits_differ and old[: hit.start].rstrip()[-1:].isnumeric()):
            continue
        own = {pair.target for pair in hit.pairs}
        rivals = [m for m, other in enumerate(olds) if any(pair.target in own for pair in other.pairs)]
        places = [place for place in found if place.text in own]
        if len(places) <= len(rivals) and all(becomes.get(m) == rendering for m in rivals):
            for place in places:
                if _is_glossed(old, hit.start, hit.end) or not _is_glossed(target, place.start, place.end):
                    text = _inflected(target, place, rendering) if language.spaced else rendering
                    yield place._replace(text=text)


def _rendering(old: TermHit, new: TermHit) -> str | None:
    """The new term's translation, unless it has several meanings or the old translation serves for it too."""
    allowed = [pair for pair in new.pairs if pair.status is not TermStatus.FORBIDDEN]
    if len({pair.concept for pair in allowed}) != 1 or {p.target for p in allowed} & {p.target for p in old.pairs}:
        return None
    return allowed[0].target


def _is_glossed(text: str, start: int, end: int) -> bool:
    """Whether it has an explanation in brackets, or is one."""
    after = text[end : end + 3].lstrip("\"”’' ")[:1]
    return after in ("(", "（") or (after in (")", "）") and text.endswith(("(", "（"), 0, start))


def _occurrences(renderings: set[str], target: str, language: Language) -> list[Change]:
    """Where each stands as words of its own, and not inside another of them."""
    folded, found = fold(target).replace("-", " "), []
    for rendering in renderings:
        for form in {rendering, english.plural(rendering), f"{rendering}s"} if language.spaced else {rendering}:
            wanted, start = fold(form).replace("-", " "), -1
            while (start := folded.find(wanted, start + 1)) >= 0:
                found.append(Change(start, start + len(wanted), rendering))
    if language.spaced:
        found = [
            c for c in found if not (folded[c.start - 1 : c.start].isalnum() or folded[c.end : c.end + 1].isalnum())
        ]
    elif found:
        stands_alone = language.boundary_test(target)
        found = [c for c in found if stands_alone(c.start, c.end)]
    return [c for c in found if not any(o.start <= c.start and c.end <= o.end and o[:2] != c[:2] for o in found)]


def _inflected(target: str, place: Change, rendering: str) -> str:
    """With the number and the capitals that the old term was given, beyond those it has in the glossary."""
    was, listed = target[place.start : place.end], place.text
    if fold(was).replace("-", " ") != fold(listed).replace("-", " "):
        rendering = english.plural(rendering)
    if target[: place.start].lower().endswith("the ") and rendering.lower().startswith("the "):
        rendering = rendering[4:]
    if was.isupper() and not listed.isupper():
        return rendering.upper()
    opens = english.opens_sentence(target, place.start)
    in_title = was == english.titled(was) and listed[0].islower() and (" " in was or not opens or target.istitle())
    if in_title:
        return english.titled(rendering)
    return english.capitalised(rendering) if opens and was[0].isupper() else rendering
