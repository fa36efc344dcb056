"""The Review tab: extracted terms, one at a time, on their way into the glossary."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox

from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.panes.candidate_list import CandidateList, Headings
from workbench.gui.panes.pane import Page
from workbench.gui.session import Session
from workbench.gui.terms.first_candidates import FirstCandidates
from workbench.gui.terms.lines import in_context
from workbench.gui.views import extracting
from workbench.gui.views.tab import Tab
from workbench.gui.widgets import Table, button, column, field, fill, label, row, split
from workbench.gui.wording import message, tr
from workbench.model import QueuedTerm, Review, Sighting, TermStatus

_SHOWN = ((Review.WAITING, Review.DEFERRED), (Review.ACCEPTED,), (Review.DROPPED,), (Review.MERGED, Review.REWORDED))
_CANDIDATE_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_TERM_STEPS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class QueueTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAccessibleName(tr("Review"))
        self._shown, self._sightings = (0, ""), list[tuple[Sighting, str]]()
        self._returning = ""
        self._drafts: dict[tuple[int, str], str] = {}
        self._leaving: set[str] = set()
        """Terms that have been decided on, while the worker has yet to save that."""
        firsts = FirstCandidates(self, session)
        self.terms = Table(
            tr("Review queue"),
            [
                (tr("Term"), lambda e: e.term, 160),
                (tr("First candidate"), lambda e: firsts.of(e.term) if e.state in _SHOWN[0] else "", 0),
                (tr("Count"), lambda e: e.occurrences, 60),
                ("", lambda e: tr("deferred") if e.state is Review.DEFERRED else e.head, 76),
            ],
            self._to_box,
            tr("Extract terms from documents, memories or files, and they wait here for your decision."),
        )
        self.state, self._count = QComboBox(), label(role="muted")
        self.state.addItems([tr("To review"), tr("Accepted"), tr("Dropped"), tr("Merged or reworded")])
        self.state.setAccessibleName(tr("Which terms to show"))
        self.title, self._variants = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.translation, self.candidates, self.lines = (
            field(tr("Translation")),
            CandidateList(),
            Page(tr("In context")),
        )
        self._headings, self._restore = Headings(self.candidates), button(tr("Review again"), self.restore)
        self.edits: dict[str, tuple[str, Callable[[], object]]] = {
            "confirm": (tr("Accept"), self.accept),
            "queue-forbid": (tr("Forbid"), self.forbid),
            "queue-edit": (tr("Edit…"), self.edit),
            "queue-merge": (tr("Merge…"), self.merge),
            "queue-defer": (tr("Defer"), self.defer),
            "drop": (tr("Drop"), self.drop),
            "queue-undo": (tr("Undo"), self.undo),
        }
        """Titles and handlers, by the id of the action that has the keys."""
        self._buttons = {
            id: button(title, handler, "primary" if id == "confirm" else "")
            for id, (title, handler) in self.edits.items()
            if id != "queue-undo"
        }
        self._decisions, self._hint = row(self.translation, *self._buttons.values()), label(role="hint", wrap=True)
        self._keys = row(self._hint)
        self.candidates.setMaximumHeight(140)
        heading = column(self.title, self._variants, margins=(10, 8))
        context = column(row(label(tr("In context"), "heading")), self.lines)
        self._detail = column(heading, self._decisions, self._keys, self._headings, self.candidates, context)
        halves = split(self.terms, self._detail, (580, 786))
        extract = button(tr("Extract terms…"), self.extract)
        features = button(tr("Feature words…"), lambda: extracting.feature_words(self, session))
        everything = button(tr("Select all"), self.terms.selectAll)
        strip = row(extract, self.state, self._count, everything, self._restore, None, features, name="strip")
        fill(self, strip, halves, stretch=halves)
        self._restore.hide()
        self._detail.hide()
        self.setFocusProxy(self.terms)
        self.translation.installEventFilter(self)
        self.terms.installEventFilter(self)
        self.translation.textEdited.connect(lambda text: self._drafts.update({self._shown: text}))
        self.terms.clicked.connect(lambda: self._to_box())
        self.state.currentIndexChanged.connect(self.refresh)
        self.terms.selectionModel().selectionChanged.connect(self._show)
        self.candidates.currentRowChanged.connect(self._pick)
        firsts.changed.connect(self.terms.viewport().update)
        session.loaded.connect(self.refresh)
        session.restyled.connect(self._draw_lines)

    def show_keys(self, keys: Callable[[str], str]) -> None:
        for id, made in self._buttons.items():
            made.setToolTip(keys(id))
        hint = tr(
            "↑ ↓ candidate · PgUp PgDn term · {} accept · {} forbid · {} edit · {} merge · "
            "{} defer · {} drop · {} undo",
            *(keys(id) or "–" for id in self.edits),
        )
        self._hint.setText(hint)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if watched is self.terms:
                if typed := bool(event.text().strip() and event.text().isprintable() and self._shown[1]):
                    self._to_box()
                    self.translation.event(event)
                return typed
            if event.matches(QKeySequence.StandardKey.Undo) and not self.translation.isUndoAvailable():
                self.undo()
                return True
            if step := _CANDIDATE_STEPS.get(event.key()):
                self.candidates.setCurrentRow((self.candidates.currentRow() + step) % max(self.candidates.count(), 1))
                return True
            if step := _TERM_STEPS.get(event.key()):
                self._select(self.terms.currentIndex().row() + step)
                return True
        return False

    def _to_box(self) -> None:
        """Typing replaces a candidate, and goes on from what was typed."""
        if self._shown[1]:
            self.translation.setFocus()
            if not self.translation.isModified():
                self.translation.selectAll()

    def _load(self) -> None:
        self._session.ask("queue", self._take, tasks.call, "queue.entries", *_SHOWN[self.state.currentIndex()])

    def _take(self, entries: list[QueuedTerm]) -> None:
        entries = [entry for entry in entries if entry.term not in self._leaving]
        selected = (index.row() for index in self.terms.selectionModel().selectedRows())
        place = min(selected, default=self.terms.currentIndex().row())
        if entries != self.terms.rows:
            was_empty = not self.terms.rows
            self.terms.show_rows(entries, keep_place=False)
            wanted, self._returning = self._returning or self._shown[1], ""
            self._select(next((n for n, entry in enumerate(entries) if entry.term == wanted), place))
            if was_empty and entries and not self.state.hasFocus():
                self.translation.setFocus()
        self._count.setText(tr("Terms: {}", len(entries)))
        self._show()

    def _select(self, place: int) -> None:
        index = self.terms.model().index(min(max(place, 0), len(self.terms.rows) - 1), 0)
        flags = self.terms.selectionModel().SelectionFlag
        self.terms.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def _chosen(self) -> list[str]:
        """Those that can be decided on."""
        return [entry.term for entry in self.terms.chosen() if entry.state in _SHOWN[0]]

    def _show(self) -> None:
        chosen, reviewing = self.terms.chosen(), not self.state.currentIndex()
        term = chosen[0].term if len(chosen) == 1 else ""
        self._detail.setVisible(bool(self.terms.rows))
        self._restore.setVisible(not reviewing)
        for part in (self._decisions, self._keys):
            part.setVisible(reviewing)
        self.title.setText(term or tr("Selected terms: {}", len(chosen)))
        variants = chosen[0].variants if term else ()
        if len(chosen) > 1 and reviewing:
            self._variants.setText(tr("Accept gives each its first candidate, unless that is marked “?”."))
        else:
            self._variants.setText(tr("Also: {}", " · ".join(variants)) if variants else "")
        self.translation.setReadOnly(not term)
        if (self._session.ws.side, term) != self._shown:
            self._shown = self._session.ws.side, term
            self.translation.setText(draft := self._drafts.get(self._shown, ""))
            self.translation.setModified(bool(draft))
            self._take_evidence(([], []))
        self._session.lookups.withdraw("queued term")
        if term:
            self._session.ask("queued term", self._take_evidence, tasks.queue.evidence, term, urgency=7)

    def _take_evidence(self, evidence: tasks.queue.Evidence) -> None:
        candidates, self._sightings = evidence
        if candidates != self.candidates.candidates:
            typed = self.translation.text() if self.translation.isModified() else None
            self.candidates.blockSignals(typed is not None)
            self.candidates.show_candidates(candidates)
            self.candidates.blockSignals(False)
            self._headings.update()
        self._draw_lines()

    def _draw_lines(self) -> None:
        wanted = [self.translation.text(), *(candidate.text for candidate in self.candidates.candidates)]
        self.lines.show_markup(in_context(self._sightings, wanted, self._session.ws.pair.target), keep_place=True)

    def _pick(self, place: int) -> None:
        if 0 <= place < len(self.candidates.candidates):
            candidate = self.candidates.candidates[place]
            self._drafts.pop(self._shown, None)
            # One more Ctrl+Enter must not approve what has just been forbidden.
            self.translation.setText("" if candidate.status is TermStatus.FORBIDDEN else candidate.text)
            self.translation.selectAll()
            self._draw_lines()

    def _decide(self, method: str, *arguments: object, leaving: list[str]) -> None:
        def done(result: object) -> None:
            self._leaving -= set(leaving)
            if isinstance(result, WorkbenchError):
                self._session.failed.emit(message(str(result)))
            elif method == "edit":
                self._shown = self._shown[0], str(result)
            elif method == "undo":
                said = tr("Nothing to undo.") if result is None else tr("The last decision was taken back.")
                self._returning = result[0] if isinstance(result, list) and result else ""
                self._session.said.emit(said)
            self._session.resources_changed.emit() if method in ("accept", "forbid", "undo") else self.refresh()

        self._leaving |= set(leaving)
        self._session.lookups.withdraw("queue")
        self._session.fetch(done, tasks.queue.decide, method, *arguments)
        self._take(self.terms.rows)

    def extract(self) -> None:
        def done(count: int) -> None:
            self._session.said.emit(tr("Terms added to the review queue: {}.", count))
            self.state.setCurrentIndex(0)
            self.refresh()

        extracting.extract(self, self._session, done)

    def _translated(self) -> tuple[str, str] | None:
        if len(terms := self._chosen()) == 1:
            if translation := self.translation.text().strip():
                return terms[0], translation
            self._session.said.emit(tr("Choose or type a translation first."))
        return None

    def accept(self) -> None:
        def done(accepted: dict[str, str]) -> None:
            left = len(terms) - len(accepted)
            self._session.said.emit(tr("Accepted: {}. Left for want of a sure translation: {}.", len(accepted), left))
            self._session.resources_changed.emit()

        if len(terms := self._chosen()) > 1:
            if dialogs.confirm(self, tr("Accept {} terms, each with its first candidate?", len(terms)), tr("Accept")):
                self._session.run(done, tasks.call, "queue.accept_best", terms)
        elif pair := self._translated():
            self._decide("accept", *pair, leaving=terms)
            self._session.said.emit(tr("“{}” is in the glossary as “{}”.", *pair))

    def forbid(self) -> None:
        if pair := self._translated():
            self.translation.setText("")
            self._drafts.pop(self._shown, None)
            self._decide("forbid", *pair, leaving=[])

    def edit(self) -> None:
        if len(terms := self._chosen()) == 1:

            def submit(wording: str) -> None:
                self._decide("edit", terms[0], wording, leaving=[])

            dialogs.form(self, tr("Edit term"), tr("Save"), [dialogs.Field(tr("Term"), terms[0])], submit)

    def merge(self) -> None:
        """Several into one of them, or one into any other."""
        terms = self._chosen()
        heads = terms if len(terms) > 1 else [entry.term for entry in self.terms.rows if entry.term not in terms]

        def submit(head: str) -> None:
            self._decide("merge", terms, head, leaving=[term for term in terms if term != head])

        if terms and heads:
            into = dialogs.Field(tr("Merge into"), heads[0], heads, open_ended=len(terms) == 1, verbatim=True)
            dialogs.form(self, tr("Merge terms"), tr("Merge"), [into], submit, tr("They will share one translation."))

    def defer(self) -> None:
        if terms := self._chosen():
            self._decide("defer", terms, leaving=terms)

    def drop(self) -> None:
        if terms := self._chosen():
            self._decide("drop", terms, leaving=terms)
            self._session.said.emit(tr("Dropped: {}. They are listed under “Dropped”.", len(terms)))

    def undo(self) -> None:
        self._decide("undo", leaving=[])

    def restore(self) -> None:
        if terms := [entry.term for entry in self.terms.chosen()]:
            self._decide("restore", terms, leaving=terms)
