"""Resolving a document's cultural vacancies, mention by mention."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.content import Span
from workbench.documents.editor import Editor
from workbench.documents.first_mentions import outline_of
from workbench.documents.journal import Edit
from workbench.documents.targets import unlocked, with_target
from workbench.errors import WorkbenchError
from workbench.model import Decision, Segment
from workbench.text.folding import clean, fold
from workbench.vacancies.catalogue import Rendering
from workbench.vacancies.glossing import for_mention, short_text
from workbench.vacancies.scheme import EVIDENCE, OMISSION
from workbench.vacancies.vacancies import Vacancy


class Mention(NamedTuple):
    vacancy: Vacancy
    """Its renderings are in the order that suits this mention."""
    first: bool
    decision: Decision | None
    target_span: Span | None
    """Where the rendering stands. An omission has none, nor has a mention that shares an earlier one's."""


def _key(vacancy: Vacancy) -> str:
    """In `Segment.dismissed`."""
    return f"vacancy:{fold(vacancy.text)}"


def _decision(vacancy: Vacancy, text: str, strategy: str) -> Decision:
    return Decision(vacancy.text, vacancy.start, text, strategy, vacancy.domain, vacancy.gap)


def _places(rendering: str, target: str) -> list[Span]:
    """In any case, singular or plural."""
    if not (words := fold(rendering).strip()) or words not in (folded := fold(target)):
        return []
    return [found.span() for found in re.finditer(rf"(?<![a-z0-9]){re.escape(words)}(?:e?s)?(?![a-z0-9])", folded)]


def _free(spans: list[Span], mentions: Iterable[Mention]) -> list[Span]:
    taken = [mention.target_span for mention in mentions if mention.target_span]
    return [span for span in spans if not any(start < span[1] and span[0] < end for start, end in taken)]


def recorded(segment: Segment, vacancy: Vacancy) -> list[Decision]:
    return [d for d in segment.decisions if (d.item, d.start) == (vacancy.text, vacancy.start)]


def _resolved(segment: Segment, mention: Mention, others: list[Mention]) -> Mention:
    """Two mentions of one item never share a place. Two items do, if the target has no other."""
    vacancy, own = mention.vacancy, recorded(segment, mention.vacancy)
    if segment.omitted:
        return mention._replace(decision=_decision(vacancy, "", OMISSION))
    if own and not own[0].rendering:
        return mention._replace(decision=own[0])
    if not (target := segment.target.text):
        return mention
    known = [(r.text, r.strategy) for r in for_mention(vacancy.renderings, first=False)]
    typed = [_decision(vacancy, *each) for each in sorted(known, key=lambda each: -len(each[0]))]
    same = [other for other in others if not set(vacancy.forms).isdisjoint(other.vacancy.forms)]
    for decision in own + typed:
        if spans := _free(_places(decision.rendering, target), same):
            return mention._replace(decision=decision, target_span=(_free(spans, others) or spans)[0])
    # The translator may record that one rendering serves for both.
    return mention._replace(decision=next((d for d in own if _places(d.rendering, target)), None))


def _placed(segment: Segment, mentions: list[Mention]) -> list[Mention]:
    """In reading order, unless that lets a rendering that was only recognised take the place of a recorded one."""

    def in_turn(queue: list[Mention]) -> list[Mention]:
        done: list[Mention] = []
        for mention in queue:
            done.append(_resolved(segment, mention, done))
        return done

    placed = in_turn(mentions)
    if any(m.decision and m.decision.rendering and not m.target_span for m in placed):
        placed = in_turn(sorted(mentions, key=lambda mention: not recorded(segment, mention.vacancy)))
    return sorted(placed, key=lambda mention: mention.vacancy[1:3])


class Resolver:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._vacancies = editor, editor.direction.vacancies

    def mentions(self, number: int, evidence: bool = True) -> list[Mention]:
        """In reading order. With `evidence` off, the corpus index is not touched."""
        return self.mentions_in(self._editor.segment(number), evidence)

    def all_mentions(self, evidence: bool = False) -> Iterator[tuple[Segment, Mention]]:
        for segment in self._editor.segments():
            yield from ((segment, mention) for mention in self.mentions_in(segment, evidence))

    def mentions_in(self, segment: Segment, evidence: bool) -> list[Mention]:
        mentions: list[Mention] = []
        seen: set[str] = set()
        for vacancy in self._vacancies.find(segment.source.text, evidence):
            if _key(vacancy) not in segment.dismissed:
                first = (
                    not segment.omitted and seen.isdisjoint(vacancy.forms) and self._is_new(vacancy, segment, evidence)
                )
                seen.update(vacancy.forms)
                vacancy = vacancy._replace(renderings=for_mention(vacancy.renderings, first))
                mentions.append(Mention(vacancy, first, None, None))
        return _placed(segment, mentions)

    def _is_new(self, vacancy: Vacancy, segment: Segment, evidence: bool) -> bool:
        outline, forms, passing = outline_of(self._editor), vacancy.forms, True
        # An item that the translator has decided on is also found inside longer ones.
        item = forms, any(rendering.origin == "decision" for rendering in vacancy.renderings)
        for place, number in outline.holders(forms, outline.passed.get(item, 0), segment.number):
            earlier = self._editor.segment(number)
            found = self._vacancies.find(earlier.source.text, evidence and vacancy.why.startswith(EVIDENCE))
            same = [other for other in found if not set(forms).isdisjoint(other.forms)]
            if any(_key(other) not in earlier.dismissed for other in same):
                return False
            # A dismissal can be undone, so the search must come back to it.
            if passing := passing and not same:
                outline.passed[item] = place + 1
        return True

    def decide(self, number: int, vacancy: Vacancy, rendering: Rendering) -> Edit:
        """Records the decision here and as an annotation. The target is left as it is."""
        return self._decide(number, vacancy, rendering, False, None)

    def insert(self, number: int, vacancy: Vacancy, rendering: Rendering, at: int | None = None) -> Edit:
        """Also puts the rendering into the target, at its end unless told where. One undo takes back both."""
        return self._decide(number, vacancy, rendering, True, at)

    def _decide(self, number: int, vacancy: Vacancy, rendering: Rendering, insert: bool, at: int | None) -> Edit:
        text = clean(rendering.text).strip()
        if not text and rendering.strategy != OMISSION:
            raise WorkbenchError("Give a rendering, or choose omission as the strategy.")

        def decided(segment: Segment) -> Segment:
            if unlocked(segment).source.text[vacancy.start : vacancy.end] != vacancy.text:
                raise WorkbenchError(f"“{vacancy.text}” no longer stands there in segment {number}.")
            others = (d for d in segment.decisions if (d.item, d.start) != (vacancy.text, vacancy.start))
            segment = replace(segment, decisions=(*others, _decision(vacancy, text, rendering.strategy)))
            return self._inserted(segment, text, at) if insert and text else segment

        edit = self._editor.change("Resolve vacancy", number, decided)
        # The short form of an earlier decision is that same decision, which keeps its gloss for other documents.
        earlier = next((a for a in self._vacancies.annotations() if a.id == rendering.annotation), None)
        same = earlier and short_text(earlier.rendering, earlier.strategy) == text
        chosen = (earlier.item, earlier.strategy, earlier.rendering) if earlier and same else None
        item, strategy, text = chosen or (vacancy.text, *self._meant(number, vacancy, rendering.strategy, text))
        self._vacancies.annotate(item, vacancy.domain, vacancy.gap, strategy, text)
        return edit

    def _meant(self, number: int, vacancy: Vacancy, strategy: str, text: str) -> tuple[str, str]:
        """A short form that is chosen at a later mention stands for its glossed form, and is no decision against it."""
        glossed = [r for r in vacancy.renderings if r.text != text == short_text(r.text, r.strategy)]
        mentions = self.mentions(number, vacancy.why.startswith(EVIDENCE)) if glossed else []
        later = any(mention.vacancy.start == vacancy.start and not mention.first for mention in mentions)
        return (glossed[0].strategy, glossed[0].text) if later else (strategy, text)

    def _inserted(self, segment: Segment, text: str, at: int | None) -> Segment:
        old = segment.target.text
        if not 0 <= (at := len(old) if at is None else at) <= len(old):
            raise WorkbenchError(f"The target of segment {segment.number} has only {len(old)} characters.")
        if self._editor.direction.pair.target.spaced:
            text = " " * bool(old[:at] and old[at - 1] not in ' \n(“‘"') + text + " " * old[at : at + 1].isalnum()
        return with_target(segment, segment.target.replaced([((at, at), text)]))

    def dismiss(self, number: int, vacancy: Vacancy, everywhere: bool = False) -> Edit:
        """In this segment, which can be undone; or everywhere, which `Vacancies.restore` takes back."""
        if everywhere:
            segment = self._editor.segment(number)
            self._vacancies.dismiss(vacancy.text)
            return Edit("Dismiss vacancy", [segment])
        return self._editor.change(
            "Dismiss vacancy",
            number,
            lambda s: replace(s, dismissed=tuple(dict.fromkeys((*s.dismissed, _key(vacancy))))),
        )

    def to_glossary(self, vacancy: Vacancy, rendering: Rendering) -> None:
        """The term is the short form, which every mention holds. The gloss goes into its note."""
        term = short_text(rendering.text, rendering.strategy)
        notes = [vacancy.explanation.rstrip("."), f"At first mention: {rendering.text}" * (term != rendering.text)]
        note, facts = ". ".join(filter(None, notes)), (vacancy.domain, vacancy.gap, rendering.strategy)
        self._editor.direction.glossary.add(vacancy.text, term, note=note, vacancy="; ".join(filter(None, facts)))

    def report(self, path: Path | str) -> int:
        """As HTML or CSV, by the extension. Returns the number of mentions."""
        from workbench.documents.vacancy_report import write_report

        return write_report(Path(path), self._editor, list(self.all_mentions()))
