"""Machine drafts in a document. None is ever confirmed, and none takes the place of the translator's words unasked."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from workbench.checks import context
from workbench.content import Content
from workbench.documents import formatting, reconstruction
from workbench.documents.direction import with_formatting
from workbench.documents.editor import Editor
from workbench.documents.journal import Edit, Journal
from workbench.documents.resolving import Resolver, recorded
from workbench.documents.segmenting import listed
from workbench.documents.targets import Offer, is_open, state_of, unfinished, unlocked
from workbench.drafts.drafts import Draft
from workbench.drafts.engine import Request
from workbench.drafts.settling import Brief, Decided, at_mention
from workbench.errors import Cancelled, WorkbenchError
from workbench.model import Origin, Progress, Segment, Status, quietly
from workbench.store import Store
from workbench.text.folding import clean, fold
from workbench.vacancies.catalogue import Rendering

TITLE = "Machine draft"


class Proposal(NamedTuple):
    draft: Draft
    target: Content
    """With whatever of the source's formatting could be placed."""
    parts: tuple[Segment, ...]
    """The segment or paragraph that it is for, as that then stood."""
    continues: bool = False
    """Whether it begins with what the translator typed."""

    def offer(self) -> Offer:
        return Offer(self.parts[0], self.target, self.draft.engine, 0, self.continues)


class Drafted(NamedTuple):
    """What became of a document."""

    drafts: dict[int, Draft]
    """Those that were saved, by segment number."""
    matched: int
    """Segments filled from exact matches instead."""
    passed_over: dict[int, str]
    """Why each got no draft."""
    stopped: WorkbenchError | None
    """The failure or the cancel that ended it early."""

    def notices(self) -> list[str]:
        lacking = [number for number, draft in self.drafts.items() if draft.lacking]
        doubtful = [number for number, draft in self.drafts.items() if draft.warnings()]
        reasons: dict[str, list[int]] = {}
        for number, why in self.passed_over.items():
            reasons.setdefault(why, []).append(number)
        told = []
        if self.stopped:
            told.append("Cancelled." if isinstance(self.stopped, Cancelled) else str(self.stopped))
        told.append(f"Segments drafted by machine: {len(self.drafts):,}.")
        if self.matched:
            told.append(f"Segments filled from exact matches: {self.matched:,}.")
        if lacking:
            told.append(f"A term or a vacancy's rendering is missing in no. {listed(lacking)}.")
        if doubtful:
            told.append(f"The checks find fault with no. {listed(doubtful)}.")
        return told + [f"No draft for no. {listed(numbers)}. {why}" for why, numbers in list(reasons.items())[:3]]


def _own(segment: Segment) -> str:
    """Its translation, unless nobody has yet answered for that."""
    return segment.target.text if segment.status.finished or not (segment.origin or segment.engine) else ""


def _begun(segment: Segment, typed: str | None) -> Content:
    """What a draft is to begin with. The translator's formatting is kept along with their words."""
    written = Content() if is_open(segment) or segment.status.finished else segment.target
    typed = written.text if typed is None else clean(typed)
    return written + Content(typed[len(written.text) :]) if typed.startswith(written.text) else Content(typed)


class Drafter:
    def __init__(self, store: Store, editor: Editor) -> None:
        self._db, self._editor, self._resolver = store, editor, Resolver(editor)
        self._drafts = editor.direction.drafts
        self._earlier: dict[tuple[str, ...], list[Rendering]] = {}
        self._worked: list[tuple[Segment, str]] | None = None

    def _choices(self, forms: tuple[str, ...]) -> Iterator[Rendering]:
        """How the translator has rendered an item in this document, by choosing or by typing, in reading order."""
        if self._worked is None:
            worked = (s for s in self._editor.segments() if s.decisions or _own(s))
            self._worked = [(segment, fold(segment.source.text)) for segment in worked]
        for segment in (segment for segment, source in self._worked if any(form in source for form in forms)):
            for vacancy, _, found, _ in self._resolver.mentions_in(segment, evidence=False):
                decision = next(iter(recorded(segment, vacancy)), found if _own(segment) else None)
                if decision and decision.rendering and not set(forms).isdisjoint(vacancy.forms):
                    yield Rendering(decision.rendering, decision.strategy)

    def _decided(self, segment: Segment) -> Iterator[Decided]:
        for vacancy, first, _, _ in self._resolver.mentions_in(segment, evidence=False):
            if decisions := recorded(segment, vacancy):
                yield Decided(vacancy, decisions[0].rendering)
                continue
            if vacancy.forms not in self._earlier:
                self._earlier[vacancy.forms] = list(islice(self._choices(vacancy.forms), 1))
            yield at_mention(vacancy, first, self._earlier[vacancy.forms])

    def _brief(self, parts: list[Segment], typed: str = "") -> Brief:
        """Of neighbouring segments, as one text."""
        source, decided = "", []
        for part in parts:
            source += part.before * bool(source)
            shift = len(source)
            decided += [
                Decided(vacancy._replace(start=vacancy.start + shift, end=vacancy.end + shift), rendering)
                for vacancy, rendering in self._decided(part)
            ]
            source += part.source.text + part.after * (part is not parts[-1])
        first, last = parts[0].number, parts[-1].number
        before = tuple((s.source.text, _own(s)) for s in self._editor.between(first - 2, first - 1))
        after = tuple(s.source.text for s in self._editor.between(last + 1, last + 1))
        return self._drafts.brief(Request(source, typed=typed, before=before, after=after), decided)

    def _afresh(self) -> None:
        self._earlier, self._worked = {}, None

    def _proposal(self, draft: Draft, parts: list[Segment], whole: Segment, begun: Content) -> Proposal:
        target = begun + Content(draft.text[len(begun.text) :])
        target = with_formatting(self._editor.direction, whole.source, target)
        findings = [*draft.findings, *context.tags(whole, formatting.misplaced(whole.source, target))]
        return Proposal(draft._replace(findings=findings), target, tuple(parts), bool(begun.text))

    def prompt(self, number: int, typed: str | None = None) -> str:
        """Exactly what `segment` would send to the endpoint. Nothing is sent."""
        self._afresh()
        segment = self._editor.segment(number)
        return self._drafts.endpoint.prompt(self._brief([segment], _begun(segment, typed).text).request)

    def propose(
        self,
        number: int,
        engine: str | None = None,
        best: int = 1,
        typed: str | None = None,
        progress: Progress = quietly,
    ) -> list[Proposal]:
        """Nothing is saved. Each goes on from `typed`, which is by default what the translator has written there."""
        self._afresh()
        segment, name = unfinished(self._editor.segment(number)), self._drafts.ready(engine)
        begun = _begun(segment, typed)
        drafts = self._drafts.make(self._brief([segment], begun.text), name, best, progress)
        return [self._proposal(draft, [segment], segment, begun) for draft in drafts]

    def _unchanged(self, parts: Sequence[Segment]) -> list[Segment]:
        """As they are now, wherever splitting and joining have moved them; none if one has been worked on."""
        first = self._db.documents.number_of(self._editor.document.id, parts[0].id)
        now = self._editor.between(first, first + len(parts) - 1) if first else []
        return now if list(map(state_of, now)) == list(map(state_of, parts)) else []

    def accept(self, proposal: Proposal) -> Edit:
        """As an unconfirmed draft, in one step, unless its segments have changed. A paragraph becomes one segment."""
        with self._db.writing():
            if not (old := self._unchanged(proposal.parts)):
                number = proposal.parts[0].number
                raise WorkbenchError(f"Segment {number} has changed meanwhile, so the draft is not put in.")
            journal = Journal(self._db, self._editor.document.id, self._editor.direction.memory)
            return journal.record(TITLE, old, [proposal.offer().taken_by(self._whole(old))])

    def segment(
        self,
        number: int,
        engine: str | None = None,
        best: int = 1,
        typed: str | None = None,
        progress: Progress = quietly,
    ) -> list[Draft]:
        """Saves the first. What the translator has written there is completed, and never replaced."""
        segment = self._editor.segment(number)
        if typed is not None and not is_open(segment) and not typed.startswith(segment.target.text):
            raise WorkbenchError(f"Segment {number} holds your own words, which a draft can only go on from.")
        proposals = self.propose(number, engine, best, typed, progress)
        self.accept(proposals[0]._replace(parts=(segment,)))
        return [proposal.draft for proposal in proposals]

    def document(self, engine: str | None = None, again: bool = False, progress: Progress = quietly) -> Drafted:
        """Fills the empty segments in one step; `again`, the untouched machine drafts too. An exact match is preferred.

        However it ends, the drafts made so far are saved. A failure or a cancel is returned, as `stopped`.
        """
        self._afresh()
        editor, name, stopped = self._editor, self._drafts.ready(engine), None
        due = [each for each in editor.with_contexts(editor.segments()) if is_open(each[0])]
        due = [(segment, before) for segment, before in due if again or segment.status is Status.NEW]
        offers: list[Offer] = []
        rest, drafts, passed_over = list[Segment](), dict[int, Draft](), dict[int, str]()

        def brief(place: int) -> Brief | None:
            return self._brief(now) if (now := self._unchanged(rest[place : place + 1])) else None

        try:
            for segment, before in due:
                progress("Pre-translating", segment.number / due[-1][0].number)
                offers.append(offer) if (offer := editor.from_memory(segment, before)) else rest.append(segment)
            answers = self._drafts.in_turn([segment.source.text for segment in rest], brief, name, 1, progress)
            for segment, (found, problem) in zip(rest, answers, strict=True):
                if found:
                    proposal = self._proposal(found[0], [segment], segment, Content())
                    offers.append(proposal.offer())
                    drafts[segment.id] = proposal.draft
                elif problem:
                    passed_over[segment.number] = problem
        except WorkbenchError as error:
            stopped = error
        finally:
            saved = editor.fill(TITLE, offers).segments
        made = {segment.number: drafts[segment.id] for segment in saved if segment.id in drafts}
        return Drafted(made, len(saved) - len(made), passed_over, stopped)

    def _whole(self, parts: list[Segment]) -> Segment:
        parts = list(map(unlocked, parts))
        return reconstruction.join(parts, self._editor.direction.pair.target) if parts[1:] else parts[0]

    def rewrite(self, number: int, text: str | None = None, progress: Progress = quietly) -> Proposal:
        """The endpoint's rewriting of this segment's paragraph for the foreign reader, for `accept` to put in.

        Given the `text` of an earlier answer, it makes a proposal of that and sends nothing.
        """
        self._afresh()
        whole = self._whole(parts := self._editor.paragraph(number))
        if text is None:
            brief = self._brief([part for part in parts if not part.omitted] or parts)
            draft = self._drafts.rewrite(brief, whole.target.text, progress)
        elif text := clean(text).strip():
            draft = Draft(text, Origin.ENDPOINT, 0.0, [], self._editor.direction.checks.pair(whole.source, text))
        else:
            raise WorkbenchError("There is no translation.")
        return self._proposal(draft, parts, whole, Content())
