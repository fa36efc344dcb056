"""Matches from the memories, with what differs from the present source."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from workbench.documents.formatting import adapted
from workbench.glossary.glossary import TermPair
from workbench.gui import preferences, tasks
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.target_cell import TargetCell
from workbench.gui.markup import escaped, excerpt, marked, muted, styled
from workbench.gui.panes.frames import FramesLine
from workbench.gui.panes.pane import Pane, table
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.widgets import column
from workbench.gui.wording import memory_title, message, tr
from workbench.memory.matches import Edit, Kind, Match, Repair
from workbench.model import Origin, TermStatus

LOWEST = 60


def difference(old: str, new: str, edits: list[Edit]) -> str:
    """The match's source: what the present one lacks is struck out, and what it has instead is underlined."""
    gone = f"color:{colours.bad}; background:{colours.bad_wash}; text-decoration:line-through"
    come = f"color:{colours.good}; background:{colours.good_wash}; text-decoration:underline"
    parts, at = [], 0
    for (start, end), (first, last) in edits:
        space = " " if start == end and start and new[first - 1 : first] == " " else ""
        parts += [escaped(old[at:start]), styled(old[start:end], gone), space, styled(new[first:last], come)]
        at = end
    return "".join(parts) + escaped(old[at:])


class MemoryPane(Pane):
    def __init__(
        self, session: Session, assistant: Assistant, target: TargetCell, import_memory: Callable[[], object]
    ) -> None:
        super().__init__(session, "memory", tr("Memory"))
        self._assistant, self._target, self._import = assistant, target, import_memory
        self._terms: list[TermPair] = []
        self.matches: list[tuple[Match, list[Edit]]] | None = None
        self.chosen = 0
        self.draft: tuple[str, Callable[[], object]] = "", lambda: None
        """The title and the handler of the button that stands where there is no match."""
        self.frames = FramesLine(session, target)
        self.setWidget(column(self.page, self.frames))
        session.moved.connect(self._enter)
        assistant.marks_changed.connect(self._take_terms)
        session.resources_changed.connect(self._look_up)
        session.edited.connect(lambda _, typed: None if typed else self._look_up())

    def _enter(self) -> None:
        # The last segment's matches must not be inserted into this one.
        self.matches, self.chosen = None, 0
        self.draw_unless_answered()
        self._look_up()

    def _look_up(self) -> None:
        session = self.session
        if segment := session.segment:
            context = session.segments[segment.number - 2].source.text if segment.number > 1 else ""
            lowest = preferences.number("lowest match", LOWEST)
            # On the very first start its routines compile soonest, so it goes ahead of the other panes.
            urgency = 2 if session.ready else 7
            session.ask("matches", self._take, tasks.lookups.matches, segment.source, context, lowest, urgency=urgency)
        else:
            session.lookups.withdraw("matches")

    def _take(self, matches: list[tuple[Match, list[Edit]]]) -> None:
        self.matches, self.chosen = matches, max(min(self.chosen, len(matches) - 1), 0)
        self.draw()

    def _take_terms(self) -> None:
        hits = self._assistant.marks.terms if self._assistant.marks else []
        if (terms := list(dict.fromkeys(pair for hit in hits for pair in hit.pairs))) != self._terms:
            self._terms = terms
            self.draw() if self.matches is not None else self.draw_unless_answered()

    def _term_line(self) -> str:
        """The glossary's terms in this sentence."""
        parts = []
        for source, pairs in groupby(self._terms, lambda pair: pair.source):
            targets = (
                styled(pair.target, f"color:{colours.bad}; text-decoration:line-through")
                if pair.status is TermStatus.FORBIDDEN
                else self.page.link(escaped(pair.target), partial(self._insert_term, pair.target))
                for pair in pairs
            )
            parts.append(f"{escaped(source)} {', '.join(targets)}")
        line = f"{muted(tr('Glossary'))} &nbsp; {' &nbsp;·&nbsp; '.join(parts)}"
        return f'<p style="margin:0 5px 4px 5px">{line}</p>' if parts else ""

    def _insert_term(self, text: str) -> None:
        if not self._target.isReadOnly():
            self._target.insert_words(text)
            self._target.setFocus()

    def step(self, by: int) -> None:
        if self.matches:
            self.chosen = (self.chosen + by) % len(self.matches)
            self.draw()
            self.page.scrollToAnchor(f"match{self.chosen}")

    def insert(self, index: int | None = None) -> None:
        """A fragment goes in at the cursor; any other match takes the target's place."""
        index, segment = self.chosen if index is None else index, self.session.segment
        if not (segment and self.matches and index < len(self.matches)) or self._target.isReadOnly():
            return
        match = self.matches[index][0]
        if match.kind is Kind.FRAGMENT:
            self._target.insert_words(match.offer.text)
        elif self.session.save():
            self._target.replace_all(adapted(match.offer, match.source, segment.source))
            self.session.type(self._target.content, Origin.MATCH, match.score, continues=False)
            self.session.save()
        self._target.setFocus()

    def draw(self) -> None:
        segment, terms = self.session.segment, self._term_line()
        self.hint.setVisible(bool(self.matches))
        if segment and self.matches:
            rows = [self._row(n, match, edits, segment.source.text) for n, (match, edits) in enumerate(self.matches)]
            self.page.show_markup(terms + table(rows, 5))
        elif not self.session.ws.memory.all():
            why = tr(
                "Sentences that you confirm, and memories that you import, are offered here when a like one comes up."
            )
            draft = self.page.link(escaped(self.draft[0]), self.draft[1]) if segment else ""
            self.page.show_empty(why, tr("Import a memory…"), self._import, above=terms, below=draft)
        elif self.matches is None:
            self.page.show_empty(self.waiting(), above=terms)
        elif self.session.learning.busy:
            self.page.show_empty(tr("No match so far. The memories are still being indexed."), above=terms)
        else:
            self.page.show_empty(tr("Nothing in the memories is like this sentence."), *self.draft, above=terms)

    def _row(self, n: int, match: Match, edits: list[Edit], source: str) -> str:
        if match.kind is Kind.FRAGMENT:
            shown = excerpt(match.source.text, [match.source_part] if match.source_part else [], 30)
        else:
            shown = (
                escaped(match.source.text)
                if match.kind is Kind.MEANING
                else difference(match.source.text, source, edits)
            )
        repaired = f"background:{colours.good_wash}; text-decoration:underline"
        wrong = f"color:{colours.bad}; text-decoration:line-through"
        repair, target, at = match.repaired or Repair(match.target, ()), "", 0
        text = repair.target.text
        for start, end in [*repair.stale, (len(text), len(text))]:
            changes = [(a - at, b - at) for a, b in repair.changes if at <= a < start]
            target += marked(text[at:start], changes, repaired) + styled(text[start:end], wrong)
            at = end
        details = dict(match.details)
        facts = [f"{message(reason)} −{points}" for reason, points in match.penalties]
        facts += [tr("repaired")] * bool(repair.changes)
        facts += [tr("check the figures")] * bool(repair.stale or repair.partial)
        date = details.get("changedate", details.get("creationdate", ""))
        origin = [memory_title(match.memory), details.get("changeid", details.get("creationid", "")), date[:4]]
        colour = colours.good if match.score >= 100 else colours.caution if match.kind is Kind.FUZZY else colours.muted
        score = styled(f"{match.score}%", f"color:{colour}; font-weight:600")
        kind = "" if match.kind is Kind.FUZZY else f"<br>{muted(tr(match.kind))}"
        shade = f'bgcolor="{colours.current}"' if n == self.chosen else ""
        return (
            f'<tr {shade}><td width="14"><a name="match{n}"></a>{muted(str(n + 1))}</td>'
            f'<td width="62">{score}{kind}</td>'
            f"<td>{shown}<br>{self.page.link(target, lambda: self.insert(n), colours.text)}</td>"
            f'<td width="17%" align="right">{muted(" · ".join(filter(None, origin)))}<br>'
            f"{muted(', '.join(facts))}</td></tr>"
        )
