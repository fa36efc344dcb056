"""Translations of the word under the cursor, with the evidence for each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup

from workbench.candidates.model import Candidate, Rank, Suggestion
from workbench.documents.formatting import over
from workbench.gui import tasks, theme
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.target_cell import TargetCell
from workbench.gui.markup import escaped, excerpt, muted
from workbench.gui.panes.candidate_list import CandidateList, Headings, Plot
from workbench.gui.panes.pane import Pane
from workbench.gui.session import Session
from workbench.gui.widgets import button, column, field, row
from workbench.gui.wording import tr
from workbench.model import TermStatus


class CandidatesPane(Pane):
    def __init__(
        self, session: Session, assistant: Assistant, target: TargetCell, import_memory: Callable[[], object]
    ) -> None:
        super().__init__(session, "candidates", tr("Candidates"))
        self._assistant, self._target, self._import = assistant, target, import_memory
        self.term, self.rank, self.answered = "", Rank.BEST, False
        self._outdated = False
        """Whether the list still holds the candidates of another word."""
        self._start: int | None = None
        self._suggestions: list[Suggestion] = []
        self.box, self.list = field(tr("Look up a word or pinyin")), CandidateList()
        self.box.textEdited.connect(lambda text: self._ask(text.strip(), None))
        self.box.returnPressed.connect(self._enter_pressed)
        self._ranks = QButtonGroup(self)
        for n, title in enumerate((tr("Best"), tr("Probability"), tr("Context"))):
            choice = button(title, partial(self.rank_by, list(Rank)[n]), "flat", tr("Rank by: {}", title))
            choice.setCheckable(True)
            choice.setChecked(not n)
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._ranks.addButton(choice, n)
        self._headings, self.plot = Headings(self.list), Plot(lambda: self.list.candidates, self.list.currentRow)
        self.plot.picked.connect(self.list.setCurrentRow)
        self.list.currentRowChanged.connect(self._draw_evidence)
        self.list.itemActivated.connect(lambda: self.insert())
        tools = row(self.box, *self._ranks.buttons(), name="sheet", margins=(8, 6), spacing=2)
        self.setWidget(
            column(tools, self._headings, self.list, row(self.page, self.plot, name="sheet", margins=(2, 0), spacing=0))
        )
        self.setFocusProxy(self.box)
        self.setMinimumWidth(380)
        assistant.word_changed.connect(self._follow)
        session.edited.connect(lambda _, typed: None if typed else self._ask(self.term, self._start))
        session.moved.connect(lambda: self._ask("", None))
        self.draw()

    @property
    def chosen(self) -> Candidate | None:
        return (
            self.list.candidates[self.list.currentRow()] if self.list.currentRow() >= 0 and not self._outdated else None
        )

    def _follow(self) -> None:
        if not self.box.hasFocus():
            self.box.setText(self._assistant.term())
            self._ask(self._assistant.term(), self._assistant.word[0] if self._assistant.word else None)

    def rank_by(self, rank: Rank | None = None) -> None:
        """The next ranking in turn, if none is given."""
        ranks = list(Rank)
        self.rank = rank or ranks[(ranks.index(self.rank) + 1) % len(ranks)]
        self._ranks.button(ranks.index(self.rank)).setChecked(True)
        self._ask(self.term, self._start)

    def _ask(self, term: str, start: int | None) -> None:
        session, changed = self.session, term != self.term
        self.term, self._start, self.answered, self._suggestions = term, start, False, []
        session.lookups.withdraw("candidates")
        if changed:
            self._outdated = True
            self.draw_unless_answered()
        if term:
            document, sentence = session.surroundings(), session.segment and session.segment.source.text
            asked = document, term, sentence or "", start, self.rank, session.name
            session.ask("candidates", self._take, tasks.lookups.candidates, *asked, urgency=4)

    def _take(self, candidates: list[Candidate]) -> None:
        self.answered, self._outdated = True, False
        if candidates != self.list.candidates:
            self.list.show_candidates(candidates)
        self.draw()
        known = any(c.origin in ("glossary", "corpus", "dictionary", "titles") for c in candidates)
        if self._start is None and not known:
            self.session.ask(
                "candidates", self._take_suggestions, tasks.call, "candidates.suggest", self.term, urgency=4
            )

    def _take_suggestions(self, suggestions: list[Suggestion]) -> None:
        self._suggestions = suggestions
        self.draw()

    def look_up(self, term: str) -> None:
        self.box.setText(term)
        self._ask(term, None)

    def _enter_pressed(self) -> None:
        self.look_up(self._suggestions[0].term) if self._suggestions else self.insert()

    def step(self, by: int) -> None:
        if self.list.count():
            self.list.setCurrentRow((self.list.currentRow() + by) % self.list.count())

    def insert(self, index: int | None = None) -> None:
        if index is not None:
            if index >= self.list.count():
                return
            self.list.setCurrentRow(index)
        if (candidate := self.chosen) and (segment := self.session.segment) and not self._target.isReadOnly():
            if candidate.status is TermStatus.FORBIDDEN:
                self.session.said.emit(tr("The glossary forbids “{}”.", candidate.text))
                return
            span = None if self._start is None else (self._start, self._start + len(self.term))
            self._target.insert_words(candidate.text, over(segment.source, span) if span else ())
            self._target.setFocus()

    def add_to_glossary(self) -> None:
        glossary, term = self.session.ws.glossary, self.term
        if not (candidate := self.chosen):
            return
        if candidate.status:
            return self.session.said.emit(tr("The glossary has this already."))

        def take_back() -> None:
            glossary.remove([pair for pair in glossary.translations(term) if pair.target == candidate.text])

        with self.session.reporting():
            glossary.add(term, candidate.text)
            self.session.aside(tr("Added to the glossary: {} → {}", term, candidate.text), take_back)

    def draw(self) -> None:
        if self._outdated:
            self.list.show_candidates([])
        count = self.list.count()
        self.list.doItemsLayout()
        self.list.setMaximumHeight(min(count, 6) * (26 * theme.zoom() // 100) + 4)
        self.list.setMinimumHeight(min(count, 4) * (26 * theme.zoom() // 100) + 4)
        for part in (self.list, self._headings, self.hint):
            part.setVisible(bool(count))
        self._headings.update()
        self._draw_evidence()

    def _draw_evidence(self) -> None:
        candidate, page = self.chosen, self.page
        self.plot.setVisible(sum(bool(each.count) for each in self.list.candidates) > 1 and not self._suggestions)
        self.plot.update()
        if self._suggestions:
            lines = (
                f"{page.link(escaped(s.term), partial(self.look_up, s.term))} {muted(s.pinyin)} {escaped(s.gloss)}"
                for s in self._suggestions
            )
            page.show_markup("<br>".join([muted(tr("Did you mean:")), *lines]))
        elif candidate and candidate.count:
            page.show_markup(self._evidence(candidate))
        elif candidate and candidate.field:
            page.show_markup(muted(tr("Usual in the field: {}", candidate.field)))
        elif candidate and candidate.origin == "lexicon":
            page.show_empty(tr("It keeps the same company in your untranslated texts. Check it before you use it."))
        elif self.answered and self.session.learning.busy:
            page.show_empty(tr("Probabilities and examples will follow when the word links have been learnt."))
        elif self.answered and self.session.ws.memory.all():
            page.show_empty(tr("Your memories have no example of this."))
        elif self.answered:
            why = tr("With a memory, each translation gets a probability, a context score and examples.")
            page.show_empty(why, tr("Import a memory…"), self._import)
        else:
            page.show_empty(
                self.waiting() if self.session.segment else tr("Put the cursor in a source word, or select any span.")
            )

    def _evidence(self, candidate: Candidate) -> str:
        facts = [tr("Context words: {}", ", ".join(candidate.context_words[:6]))] if candidate.context_words else []
        facts += [tr("Usual in the field: {}", candidate.field)] if candidate.field else []
        facts += [tr("Thin evidence: seen {}×", candidate.count)] if candidate.thin else []
        facts += [tr("Reverse probability {}", f"{candidate.reverse_probability:.2f}")]
        examples = (
            f'<p style="margin:5px 0 0 0">{excerpt(e.source, [e.source_span], 22)}<br>'
            f"{excerpt(e.target, [e.target_span], 60)}</p>"
            for e in candidate.examples
        )
        return f'<p style="margin:0">{muted(" · ".join(facts))}</p>{"".join(examples)}'
