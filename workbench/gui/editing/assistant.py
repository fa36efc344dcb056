"""What is looked up for the text in the grid: its marks, its words, completions and spelling."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, QTimer, Signal
from PySide6.QtWidgets import QMenu, QToolTip

from workbench.candidates.model import Candidate
from workbench.checks.findings import Severity
from workbench.content import Span
from workbench.gui import preferences, tasks
from workbench.gui.editing import highlights
from workbench.gui.editing.grid import Grid
from workbench.gui.markup import escaped, menu_text, muted
from workbench.gui.session import Session
from workbench.gui.tasks.lookups import Marks
from workbench.gui.theme import colours
from workbench.gui.wording import tr
from workbench.model import Segment, TermStatus


class Assistant(QObject):
    word_changed = Signal()
    marks_changed = Signal()
    """Those of the present segment."""
    marked = Signal(object)
    """Any segments' marks, by id."""

    def __init__(self, session: Session, grid: Grid) -> None:
        super().__init__(grid)
        self._session, self._grid = session, grid
        self.word: Span | None = None
        """The part of the source that the candidates are for."""
        self._stops: list[Span] = []
        self._misspelt: tuple[str, list[Span]] = ("", [])
        self._completing = False
        self._fresh: set[int] = set()
        self._pause = QTimer(self, singleShot=True, interval=30)
        self._pause.timeout.connect(self._mark_rows)
        session.moved.connect(self._enter)
        session.loaded.connect(self._fresh.clear)
        session.resources_changed.connect(self._refresh)
        session.restyled.connect(self._paint)
        session.edited.connect(self._edited)
        grid.came_into_view.connect(self._pause.start)
        grid.filtered.connect(self._paint)
        grid.hovered.connect(self._hover)
        grid.source.cursorPositionChanged.connect(self._follow_cursor)
        grid.source.selectionChanged.connect(self._follow_cursor)
        grid.target.typed.connect(self._typed)

    @property
    def marks(self) -> Marks | None:
        return self._grid.rows.marks_of(self._session.segment) if self._session.segment else None

    def term(self) -> str:
        return self._grid.source.content.text[slice(*self.word)] if self.word else ""

    def _enter(self) -> None:
        self.word, self._stops, self._grid.target.completions, self._completing = None, [], [], False
        self._session.lookups.withdraw("completions")
        self._paint()
        self.marks_changed.emit()
        self._look_up()

    def _refresh(self) -> None:
        self._fresh.clear()
        self._look_up()
        self._pause.start()

    def _look_up(self) -> None:
        if not (segment := self._session.segment):
            self.word_changed.emit()
            return
        ask, text = self._session.ask, segment.source.text
        ask("stops", self._take_stops, tasks.lookups.stops, text, urgency=5)
        self.mark_present()

    def _complete(self, words: list[Span | None]) -> None:
        """Word by word, once typing has begun, so that the panes never wait for more than one."""
        session, target = self._session, self._grid.target

        def take(completions: list[str]) -> None:
            target.offer(completions)
            self._complete(words[1:])

        if words:
            source = self._grid.source.content.text
            asked = source, session.surroundings(), words[0], session.name
            session.ask("completions", take, tasks.lookups.completions, *asked, urgency=-2)

    def _take_stops(self, stops: dict[Span, bool]) -> None:
        self._stops = list(stops)
        start, end = self._grid.source.span()
        if self.word is None and not end:
            # Terms and vacancies are answered in the other panes, so this one begins with a word that is not.
            self.word = min(stops, key=lambda stop: (stops[stop], stop[1] - stop[0] < 2), default=None)
        elif start == end:
            self.word = self._stop_at(self.word[0] if self.word else start)
        self._paint()
        self.word_changed.emit()

    def _stop_at(self, offset: int) -> Span | None:
        return next((stop for stop in self._stops if offset < stop[1]), self._stops[-1] if self._stops else None)

    def _follow_cursor(self) -> None:
        start, end = self._grid.source.span()
        self.choose((start, end) if start < end else self._stop_at(start))

    def choose(self, word: Span | None) -> None:
        if word and word != self.word:
            self.word = word
            self._paint()
            self.word_changed.emit()

    def step(self, by: int) -> None:
        """To the next or the previous word, while the cursor stays in the target."""
        if self._stops and self.word:
            later = [stop for stop in self._stops if stop[0] >= self.word[1]]
            earlier = [stop for stop in self._stops if stop[1] <= self.word[0]]
            start, _ = (later or self._stops)[0] if by > 0 else (earlier or self._stops)[-1]
            self._grid.source.setTextCursor(self._grid.source.cursor_over((start, start)))
            self.choose(self._stop_at(start))

    def extend(self, by: int) -> None:
        """Selects one more or one less character of the source."""
        if self.word:
            start, end = self.word
            self._grid.source.setTextCursor(self._grid.source.cursor_over((start, max(end + by, start + 1))))

    def _typed(self) -> None:
        self._session.type(self._grid.target.content)
        if not self._completing and self._stops:
            self._completing = True
            self._complete([None, *self._stops[:40]])

    def _edited(self, segments: list[Segment], typed: bool) -> None:
        if typed:
            self._fresh -= {segment.id for segment in segments}
        else:
            self._fresh.clear()  # one segment's change bears on others: first mentions, inconsistent repeats
        self.mark_present()
        self._paint()

    def mark_present(self, check: bool = False) -> None:
        session = self._session
        # A draft is not checked while it is being typed, unless something was already found in it.
        check |= bool(self.marks and any(f.severity is not Severity.HINT for f in self.marks.findings))
        session.ask(
            "present marks", self._take_marks, tasks.lookups.marks, session.name, [session.number], check, urgency=3
        )

    def _mark_rows(self) -> None:
        session = self._session
        due = [s.number for s in self._grid.in_view() if s.id not in self._fresh and s.number != session.number]
        if due and not session.closed:
            # A few at a time, so that the present segment's look-ups never wait long behind them.
            session.ask("marks", self._take_marks, tasks.lookups.marks, session.name, due[:4], True, urgency=-1)

    def _take_marks(self, marks: dict[int, Marks]) -> None:
        present = self._session.segment
        self._session.ready = True
        self._grid.rows.marks |= marks
        self._fresh |= {id for id in marks if not present or id != present.id}
        self.marked.emit(marks)
        self._grid.arrange()
        self._grid.viewport().update()
        self._pause.stop()
        if marks:
            self._mark_rows()
        if present and present.id in marks:
            self.check_spelling()  # its vacancies' renderings are known words
            self._paint()
            self.marks_changed.emit()

    def check_spelling(self, then: Callable[[], object] | None = None) -> None:
        text = self._grid.target.content.text

        def take(answer: tuple[str, list[Span]]) -> None:
            self._misspelt = answer
            self._paint()
            if then:
                then()

        if text and preferences.number("spelling", 1):
            offered = (
                [r.text for mention in self.marks.mentions for r in mention.vacancy.renderings] if self.marks else []
            )
            known = " ".join([self._grid.source.content.text, *offered, *self._grid.target.completions])
            # On a channel of its own when the translator waits for it, so that no routine check takes its place.
            self._session.ask(
                "correction" if then else "spelling", take, tasks.lookups.misspellings, text, known, urgency=-3
            )

    def misspelt(self) -> list[Span]:
        text, spans = self._misspelt
        return spans if text == self._grid.target.content.text and preferences.number("spelling", 1) else []

    def _paint(self) -> None:
        source, target = self._grid.cells
        word = [(self.word, highlights.look(colours.selection))] if self.word else []
        wanted = self._grid.rows.wanted
        source.highlight(highlights.on_source(self.marks) + word + highlights.found(source.content.text, wanted))
        if not target.composing:
            unfinished = len(target.content.text) if target.hasFocus() else -1
            misspelt = [span for span in self.misspelt() if span[1] != unfinished]
            saved = segment if (segment := self._session.segment) and segment.target == target.content else None
            findings = highlights.on_target(self._grid.rows.findings(saved) if saved else [])
            target.highlight(findings + highlights.misspelt(misspelt) + highlights.found(target.content.text, wanted))

    def offer_spellings(self, menu: QMenu, offset: int) -> bool:
        """Heads a menu with what can be done about the misspelt word at an offset, or else the first one."""
        spans, target = self.misspelt(), self._grid.target
        span = next((s for s in spans if s[0] <= offset <= s[1]), spans[0] if spans and offset < 0 else None)
        if not span:
            return False
        word = target.content.text[slice(*span)]
        waiting = menu.addAction(tr("Looking for spellings…"))
        waiting.setEnabled(False)
        menu.addAction(tr("Add “{}” to my word list", menu_text(word)), lambda: self._learn_word(word))
        menu.addSeparator()

        def show(suggestions: list[str]) -> None:
            waiting.setText(tr("No suggestions"))
            waiting.setVisible(not suggestions)
            for text in suggestions:
                menu.insertAction(waiting, menu.addAction(menu_text(text), partial(target.replace, span, text)))
            menu.setActiveAction(next(each for each in menu.actions() if each.isEnabled()))

        self._session.ask("suggestions", show, tasks.call, "spelling.suggestions", word, urgency=6)
        menu.aboutToHide.connect(lambda: self._session.lookups.withdraw("suggestions"))
        return True

    def _learn_word(self, word: str) -> None:
        with self._session.reporting():
            self._session.ws.spelling.add_word(word)
            self.check_spelling()

    def _hover(self, segment: Segment, offset: int, place: QPoint) -> None:
        def show(answer: tuple[str, list[Candidate]]) -> None:
            word, found = answer
            lines = [
                f"{escaped(c.text)} {muted(f'{c.probability:.0%}' if c.count else tr(c.origin))}"
                for c in found
                if c.status is not TermStatus.FORBIDDEN
            ]
            text = f"<p style='white-space:pre'><b>{escaped(word)}</b><br>{'<br>'.join(lines)}</p>" if lines else ""
            QToolTip.showText(place, text, self._grid)

        session = self._session
        session.ask(
            "hover", show, tasks.lookups.glance, session.surroundings(), segment.source.text, offset, session.name
        )
