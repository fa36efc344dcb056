"""Asking for machine drafts. The translator goes on typing meanwhile, and what they type always wins."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.documents.journal import Edit
from workbench.documents.resolving import Mention
from workbench.documents.targets import is_open, unfinished, unlocked
from workbench.drafts import settings
from workbench.errors import Cancelled, WorkbenchError
from workbench.gui import dialogs, engine_forms, proposals, tasks
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.target_cell import TargetCell
from workbench.gui.lanes import Request
from workbench.gui.panes.vacancies import VacanciesPane
from workbench.gui.session import Session
from workbench.gui.wording import message, tr
from workbench.jobs import Task
from workbench.model import Origin, Segment, Status

if TYPE_CHECKING:
    from workbench.documents.drafting import Drafted, Proposal

_DOCUMENT = "document"


def _shown(proposal: "Proposal") -> proposals.Shown:
    draft = proposal.draft
    faults = [*draft.shortcomings(), *draft.warnings()]
    return draft.text, "\n".join(f"⚠ {message(fault)}" for fault in faults[:4])


class DraftCommands:
    def __init__(self, session: Session, assistant: Assistant, target: TargetCell, vacancies: VacanciesPane) -> None:
        self._session, self._target, self._vacancies = session, target, vacancies
        self._assistant = assistant
        vacancies.propose = self.renderings

    def _is_free(self) -> bool:
        if busy := _DOCUMENT in self._session.drafting.channels():
            self._session.said.emit(tr("The document is still being drafted."))
        return not busy and self._target.finish_composing() and self._session.save()

    def _present(self, allowed: Callable[[Segment], Segment]) -> Segment | None:
        if self._is_free() and self._session.segment:
            with self._session.reporting():
                return allowed(self._session.segment)
        return None

    def _ask(self, channel: object, then: Callable[[Any], object], task: Task, *arguments: object) -> None:
        session = self._session

        def take(answer: object) -> None:
            session.said.emit("")
            with session.reporting():
                if isinstance(answer, WorkbenchError):
                    raise answer
                then(answer)

        # A second press must not be paid for.
        if channel not in session.drafting.channels():
            session.said.emit(tr("Drafting ({})…", tr(settings.engine())))
            session.drafting.ask(channel, Request(session.ws.side, tasks.drafting.attempt, (task, *arguments), take))

    def _show(self, name: str, edit: Edit | None = None) -> None:
        """Takes in what was saved. The text box is reloaded only if its own segment has changed."""
        session = self._session
        if session.name == name and session.editor and session.save():
            edit = edit or Edit("", session.editor.segments())
            known = set(session.segments)
            changed = [segment for segment in edit.segments if segment not in known]
            present = any(segment.number == session.number for segment in changed)
            if changed:
                session.take(edit._replace(segments=changed), typed=not present or self._target.composing)
                session.resources_changed.emit()
                if present:
                    self._assistant.mark_present(check=True)

    def _accept(self, name: str, proposal: "Proposal") -> None:
        session = self._session
        if self._target.composing and session.name == name and session.number == proposal.parts[0].number:
            raise Cancelled(f"Segment {session.number} has changed meanwhile, so the draft is not put in.")
        if session.save():
            edit = session.ws.documents.drafter(name).accept(proposal)
            self._show(name, edit)
            session.said.emit(tr("Drafted by machine ({}). Read it before you confirm it.", tr(proposal.draft.engine)))
            session.tell(*proposal.draft.shortcomings())

    def segment(self) -> None:
        """Fills it, or goes on from what is typed."""
        if segment := self._present(unfinished):
            name = self._session.name
            task = tasks.drafting.propose, name, segment.id, 1, None
            self._ask((name, segment.id), lambda found: self._accept(name, found[0]), *task)

    def _offer(self, wording: tuple[str, str, str], task: Task, *arguments: object) -> None:
        session, name = self._session, self._session.name
        if proposal := proposals.choose(self._target.window(), session, wording, _shown, task, name, *arguments):
            with session.reporting():
                self._accept(name, proposal)
        self._target.setFocus()

    def alternatives(self) -> None:
        if segment := self._present(unfinished):
            engine = settings.engine()
            action = tr("Use") if is_open(segment) else tr("Replace my translation")
            wording = tr("Drafts ({})", tr(engine)), segment.source.text, action
            self._offer(wording, tasks.drafting.propose, segment.id, 3 if engine is Origin.ENDPOINT else 6, "")

    def document(self) -> None:
        session, engine, setup = self._session, settings.engine(), settings.endpoint()
        if not self._is_free():
            return
        if not (empty := sum(segment.status is Status.NEW for segment in session.segments)):
            return session.said.emit(tr("No segment is empty."))
        if engine is Origin.ENDPOINT and setup and not setup.local:
            question = tr("Send up to {} segments to {}? It may charge for each.", f"{empty:,}", setup.host)
            if not dialogs.confirm(self._target.window(), question, tr("Send")):
                return
        self._ask(_DOCUMENT, partial(self._drafted, session.name), tasks.drafting.document, session.name, engine)

    def _drafted(self, name: str, drafted: "Drafted") -> None:
        self._show(name)
        failed = drafted.stopped and not isinstance(drafted.stopped, Cancelled)
        (self._session.failed if failed else self._session.noticed).emit(" ".join(map(message, drafted.notices())))

    def _has_endpoint(self) -> bool:
        if not settings.endpoint():
            self.set_up()
        return bool(settings.endpoint())

    def renderings(self, mention: Mention | None = None) -> None:
        if not (segment := self._present(unlocked)):
            return
        if not (mention := mention or self._vacancies.chosen):
            return self._session.said.emit(tr("Mark a vacancy in this sentence first."))
        item, source = mention.vacancy.text, segment.source.text
        if self._has_endpoint() and (
            chosen := proposals.choose(
                self._target.window(),
                self._session,
                (tr("Renderings of {}", item), source, tr("Use")),
                lambda rendering: (rendering.text, tr(rendering.strategy)),
                *(tasks.call, "drafts.renderings", item, source),
            )
        ):
            self._vacancies.insert(mention, chosen)

    def rewrite(self) -> None:
        if (segment := self._present(unlocked)) and self._has_endpoint():
            source = " ".join(s.source.text for s in self._session.segments if s.paragraph == segment.paragraph)
            wording = tr("Rewritten for the foreign reader"), source, tr("Replace the paragraph's translation")
            self._offer(wording, tasks.drafting.rewrite, segment.id)

    def choose_engine(self) -> None:
        if self._is_free():
            engine_forms.choose_engine(self._target.window(), self._session)

    def set_up(self) -> None:
        if self._is_free():
            engine_forms.set_up_endpoint(self._target.window(), self._session)
