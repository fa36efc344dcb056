"""Checking a document's segments, and fixing or dismissing what is found."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from workbench.checks import context
from workbench.checks.findings import Finding, settled
from workbench.documents import formatting
from workbench.documents.editor import Editor
from workbench.documents.journal import Edit
from workbench.documents.resolving import Resolver
from workbench.documents.targets import retargeted, unlocked
from workbench.errors import WorkbenchError
from workbench.model import Origin, Progress, Segment, Status, quietly


def _is_checked(segment: Segment) -> bool:
    return not segment.omitted and segment.status is not Status.LOCKED


class Checker:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def segment(self, number: int) -> list[Finding]:
        """Errors first, less those dismissed. An omitted or locked segment has none."""
        segment = self._editor.segment(number)
        return self._findings(segment, self._editor.translations(segment.source.text))

    def document(self, progress: Progress = quietly) -> dict[int, list[Finding]]:
        """By number, for the segments that have any."""
        segments, found = self._editor.segments(), {}
        translations = {source: self._editor.translations(source) for source in {s.source.text for s in segments}}
        for segment in segments:
            progress("Checking", segment.number / len(segments))
            if findings := self._findings(segment, translations[segment.source.text]):
                found[segment.number] = findings
        return found

    def errors(self, progress: Progress = quietly) -> dict[int, list[Finding]]:
        """Those of the translated segments, which hold up an export. No rule that needs the document gives one."""
        segments, found = self._editor.segments(), {}
        for segment in segments:
            progress("Checking", segment.number / len(segments))
            if segment.target.text and _is_checked(segment):
                findings = self._editor.direction.checks.pair(segment.source, segment.target, errors_only=True)
                if errors := [f for f in findings if f.key not in segment.dismissed]:
                    found[segment.number] = errors
        return found

    def _findings(self, segment: Segment, translations: Iterable[tuple[int, str]]) -> list[Finding]:
        if not _is_checked(segment):
            return []
        source, target = segment.source, segment.target
        found = self._editor.direction.checks.pair(source, target, drafted=bool(segment.engine))
        if target.text:
            found += context.inconsistent(segment, translations, self._is_sound)
            found += context.unedited(segment)
            found += context.tags(segment, formatting.misplaced(source, target))
            found += self._vacancies(segment)
            found += self._spelling(source.text, target.text, found)
        return [f for f in settled(found, source.text, target.text) if f.key not in segment.dismissed]

    def _spelling(self, source: str, target: str, others: list[Finding]) -> list[Finding]:
        """Less the words that a vacancy's rendering has, or that another finding puts right."""
        direction = self._editor.direction
        if not direction.spelling.unknown(target, source):
            return []
        offered = [r.text for vacancy in direction.vacancies.find(source, evidence=False) for r in vacancy.renderings]
        taken = {at for finding in others if finding.fix for at in range(*finding.target_span or (0, 0))}
        unknown = direction.spelling.unknown(target, " ".join([source, *offered]))
        return list(context.misspelt(source, target, [span for span in unknown if span[0] not in taken]))

    def _is_sound(self, number: int) -> bool:
        """Whether the translator has written or accepted its target, and that has no error."""
        segment = self._editor.segment(number)
        if segment.origin is not Origin.TYPED and not segment.status.finished:
            return False
        errors = self._editor.direction.checks.pair(segment.source, segment.target, errors_only=True)
        return all(error.key in segment.dismissed for error in errors)

    def _vacancies(self, segment: Segment) -> Iterator[Finding]:
        unplaced: set[str] = set()
        for vacancy, first, decision, span in Resolver(self._editor).mentions(segment.number, evidence=False):
            # Where a first mention is not in the target, the next one of the segment is the reader's first.
            if first := first or not unplaced.isdisjoint(vacancy.forms):
                unplaced = unplaced - set(vacancy.forms) if span else unplaced | set(vacancy.forms)
            if not decision:
                yield from context.unresolved(segment.target.text, vacancy, self._editor.direction.pair.target)
            elif span:
                terms = self._editor.direction.glossary.translations(vacancy.text)
                yield from context.gloss(segment, vacancy, decision, span, first, terms)

    def dismiss(self, number: int, finding: Finding) -> Edit:
        """It stays away for as long as the same words raise it in this segment."""
        return self._editor.change(
            "Dismiss finding", number, lambda s: replace(s, dismissed=tuple(dict.fromkeys((*s.dismissed, finding.key))))
        )

    def restore(self, number: int) -> Edit:
        """Takes back every dismissal of a finding in this segment."""
        return self._editor.change(
            "Restore findings",
            number,
            lambda s: replace(s, dismissed=tuple(key for key in s.dismissed if not key.startswith("check:"))),
        )

    def fix(self, number: int, finding: Finding) -> Edit:
        """A confirmed segment stays so, and the memory follows it."""

        def fixed(segment: Segment) -> Segment:
            if finding.fix is None or finding.target_span is None:
                raise WorkbenchError("This finding has no automatic fix.")
            if unlocked(segment).target.text != finding.checked:
                raise WorkbenchError(f"Segment {number} has changed since it was checked. Check it again.")
            return retargeted(segment, segment.target.replaced([(finding.target_span, finding.fix)]))

        return self._editor.change("Fix", number, fixed)
