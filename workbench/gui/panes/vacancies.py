"""The present segment's cultural vacancies, and ways to render them."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtWidgets import QMenu

from workbench.content import Span
from workbench.documents.formatting import over
from workbench.documents.resolving import Mention, Resolver
from workbench.drafts import settings
from workbench.gui import forms
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.target_cell import TargetCell
from workbench.gui.markup import escaped, excerpt, menu_text, muted, shortened, styled
from workbench.gui.panes.pane import Pane, table
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.wording import message, tr
from workbench.model import Annotation
from workbench.vacancies.catalogue import Rendering
from workbench.vacancies.glossing import short_text


class VacanciesPane(Pane):
    def __init__(self, session: Session, assistant: Assistant, target: TargetCell) -> None:
        super().__init__(session, "vacancies", tr("Cultural vacancies"))
        self._assistant, self._target = assistant, target
        self._drawn: object = None
        self.propose: Callable[[Mention], object] = lambda mention: None
        self._passed: Span | None = None
        """The source word that was highlighted at the last insertion, after which the next vacancy is due."""
        session.moved.connect(self._enter)
        assistant.marks_changed.connect(self._redraw)
        assistant.word_changed.connect(self._redraw)

    def _enter(self) -> None:
        self._passed = None

    @property
    def mentions(self) -> list[Mention]:
        return self._assistant.marks.mentions if self._assistant.marks else []

    @property
    def chosen(self) -> Mention | None:
        """The one that the translator has pointed at in the source, or else the first that is unresolved."""
        word = self._assistant.word if self._assistant.word and self._assistant.word != self._passed else (0, 0)
        return min(
            self.mentions,
            key=lambda m: (not (m.vacancy.start < word[1] and word[0] < m.vacancy.end), m.decision is not None),
            default=None,
        )

    def insert(self, mention: Mention | None = None, rendering: Rendering | None = None) -> None:
        mention, segment = mention or self.chosen, self.session.segment
        if not (mention and segment) or self._target.isReadOnly():
            return
        vacancy = mention.vacancy
        if not (chosen := rendering or next(iter(vacancy.renderings), None)):
            return self.annotate(mention)
        self._passed, marks = self._assistant.word, self._assistant.marks
        earlier = mention.target_span if marks and marks.target == self._target.content.text else None
        # The decision first, so that the text is what Ctrl+Z takes back.
        if self.session.change(lambda editor, number: Resolver(editor).decide(number, vacancy, chosen)):
            if earlier:
                self._target.setTextCursor(self._target.cursor_over(earlier))
            if earlier or chosen.text:
                short = short_text(chosen.text, chosen.strategy)
                formatted = len(short) if chosen.text.startswith(short) else None
                self._target.insert_words(chosen.text, over(segment.source, (vacancy.start, vacancy.end)), formatted)
                self.session.save()
        self._target.setFocus()

    def _choose(self, mention: Mention) -> None:
        self._passed = None
        self._assistant.choose((mention.vacancy.start, mention.vacancy.end))
        self._redraw()
        self._target.setFocus()

    def offer(self) -> None:
        """Every rendering and action, in a menu at the cursor."""
        menu = QMenu(self._target)
        for mention in sorted(self.mentions, key=lambda m: m is not self.chosen):
            part = menu if mention is self.chosen else menu.addMenu(menu_text(mention.vacancy.text))
            for n, each in enumerate(mention.vacancy.renderings[:9], 1):
                title = f"&{n}  {menu_text(each.text)}\t{tr(each.strategy)}"
                part.addAction(title, partial(self.insert, mention, each))
            part.addSeparator()
            for title, handler in self._actions(mention):
                part.addAction(title, handler)
            part.addSeparator()
        if self.mentions:
            menu.setActiveAction(menu.actions()[0])
            menu.exec(self._target.mapToGlobal(self._target.cursorRect().bottomLeft()))
        menu.deleteLater()

    def _actions(self, mention: Mention) -> list[tuple[str, Callable[[], object]]]:
        actions: list[tuple[str, Callable[[], object]]] = [(tr("Annotate…"), lambda: self.annotate(mention))]
        if settings.endpoint():
            actions.append((tr("Ask my model…"), lambda: self.propose(mention)))
        if mention.decision and mention.decision.rendering:
            actions.append((tr("Add to glossary"), lambda: self._to_glossary(mention)))
        actions.append((tr("Dismiss here"), lambda: self._dismiss(mention, False)))
        actions.append((tr("Dismiss everywhere"), lambda: self._dismiss(mention, True)))
        return actions

    def annotate(self, mention: Mention | None = None) -> None:
        """That vacancy, or else whatever is selected in the source."""
        word = self._assistant.word
        mention = mention or next((m for m in self.mentions if (m.vacancy.start, m.vacancy.end) == word), None)
        known = mention.vacancy if mention else None
        item, rendering = known.text if known else self._assistant.term(), self._target.selected()
        forms.annotation(
            self,
            self.session,
            Annotation(item, known.domain if known else "", known.gap if known else "", "", rendering),
        )

    def _to_glossary(self, mention: Mention) -> None:
        if self.session.editor and (decision := mention.decision):
            with self.session.reporting():
                Resolver(self.session.editor).to_glossary(
                    mention.vacancy, Rendering(decision.rendering, decision.strategy)
                )
                self.session.said.emit(tr("Added to the glossary: {} → {}", mention.vacancy.text, decision.rendering))
                self.session.resources_changed.emit()

    def _dismiss(self, mention: Mention, everywhere: bool) -> None:
        self.session.change(lambda editor, number: Resolver(editor).dismiss(number, mention.vacancy, everywhere))

    def _redraw(self) -> None:
        if self._drawn != (state := (self._assistant.marks is None, self.mentions, self.chosen)):
            self._drawn = state
            self.draw() if self._assistant.marks else self.draw_unless_answered()

    def draw(self) -> None:
        self.hint.setVisible(bool(self.mentions))
        if self.mentions:
            rows = (self._block(each) if each is self.chosen else [self._line(each)] for each in self.mentions)
            self.page.show_markup(table(list(chain.from_iterable(rows)), 2))
            if self.chosen in self.mentions[3:]:
                self.page.scrollToAnchor("chosen")
        elif not self.session.segment:
            self.page.show_empty(
                tr("Things that the reader's culture has no word for are shown here, with ways to render them.")
            )
        elif not self._assistant.marks:
            self.page.show_empty(self.waiting())
        else:
            why = tr("None is known in this sentence. If the reader has no word for something, select it and mark it.")
            self.page.show_empty(why, tr("Mark a vacancy…"), self.annotate)

    def _head(self, mention: Mention) -> str:
        item = styled(mention.vacancy.text, f"font-weight:600; background:{colours.caution_wash}")
        done = styled(" ✓", f"color:{colours.good}") if mention.decision else ""
        return f"{self.page.link(item, partial(self._choose, mention), colours.text)}{done} &nbsp;"

    def _line(self, mention: Mention) -> str:
        """One that is not chosen: what was decided, or what would be offered."""
        offers = [each.text for each in mention.vacancy.renderings]
        text = mention.decision.rendering if mention.decision else next(iter(offers), "")
        link = self.page.link(muted(shortened(text, 60)), partial(self._choose, mention))
        return f'<tr><td colspan="2">{self._head(mention)}{link}</td></tr>'

    def _block(self, mention: Mention) -> list[str]:
        vacancy, decision, page = mention.vacancy, mention.decision, self.page
        facts = [tr(vacancy.domain), tr(vacancy.gap), *([] if mention.first else [tr("mentioned before")])]
        head = f'<a name="chosen"></a>{self._head(mention)}{muted(" · ".join(facts))}'
        rows = [f'<tr><td colspan="2">{head}<br>{muted(vacancy.explanation or message(vacancy.why))}</td></tr>']
        for place, each in enumerate(vacancy.renderings):
            shade = (
                f'bgcolor="{colours.current}"' if (each.text == decision.rendering if decision else not place) else ""
            )
            text = page.link(escaped(each.text or tr("(left out)")), partial(self.insert, mention, each), colours.text)
            origin = {"decision": tr("your choice"), "glossary": tr("glossary"), "corpus": tr("in your memories")}.get(
                each.origin, ""
            )
            example = f"<br><small><i>{excerpt(each.example[1], [], 70)}</i></small>" if each.example else ""
            how = muted(" · ".join(filter(None, [origin, tr(each.strategy)])))
            rows.append(f'<tr {shade}><td>{text}{example}</td><td width="34%" align="right">{how}</td></tr>')
        links = " &nbsp; ".join(page.link(escaped(title), handler) for title, handler in self._actions(mention))
        why = muted(message(vacancy.why)) if vacancy.explanation else ""
        rows.append(f'<tr><td colspan="2"><small>{links}</small> &nbsp; {why}</td></tr>')
        return rows
