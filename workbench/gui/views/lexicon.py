"""The Lexicon tab: translations found in untranslated texts, and similar words."""

import re
from collections.abc import Sequence

from PySide6.QtWidgets import QSplitter, QWidget

from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views import sources
from workbench.gui.widgets import Table, button, choice, column, field, fill, label, row
from workbench.gui.wording import message, tr
from workbench.mining.lexicon.model import DEPTHS, METHODS, SURE_ENOUGH, Guess, Lexicon, Point, charts
from workbench.model import Selection
from workbench.text.folding import fold, has_han


class LexiconTab(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._side, self._lexicon = session, 0, Lexicon([], 0, 0, 0, 0)
        self.guesses = Table(
            tr("Lexicon"),
            [
                (tr("Word"), lambda g: g.word, 170),
                (tr("Likeliest translations"), lambda g: " · ".join(g.candidates[:8]) or tr("too rare to tell"), 0),
                (tr("Chance of the first"), lambda g: f"{g.confidence:.0%}" if g.candidates else "", 150),
                (tr("Uses"), lambda g: f"{g.uses:,}" if g.uses else "", 80),
            ],
            self.add_to_glossary,
            tr(
                "Give it texts on one subject in both languages, and it suggests translations for words that no "
                "dictionary has. They need not translate each other, but it takes about a million words of each."
            ),
        )
        self.neighbours = Table(
            tr("Similar words"),
            [
                (tr("Similar words"), lambda n: n.word, 0),
                (tr("Likeness"), lambda n: f"{n.similarity:.2f}", 90),
                (tr("Uses"), lambda n: f"{n.uses:,}", 80),
            ],
            lambda: self.look_up(self.neighbours.chosen()[0].word) if self.neighbours.chosen() else None,
            tr("Type a word and press Enter, to see what your corpora and memories use in the same way."),
        )
        self.filter, self.word = field(tr("Filter"), lambda _: self._show()), field(tr("Words used like…"))
        self.word.returnPressed.connect(lambda: self.look_up(self.word.text()))
        pair = session.ws.facing(0).pair
        self._language = choice(tr("Language"), {f"{tr(pair[n].name)} ({pair[n].tag})": n for n in (0, 1)})
        self._note = label(role="muted", wrap=True)
        self._adding = button(tr("Add to the glossary…"), self.add_to_glossary)
        self._offering = button(tr("Offer as candidates…"), self.offer)
        learning = button(tr("Find translations…"), self.learn, "primary")
        studying = button(tr("Compare methods…"), self.study)
        tools = row(learning, self._adding, self._offering, self.filter, studying, name="strip")
        self._footer = row(self._note, name="sheet")
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(column(tools, self.guesses, self._footer))
        splitter.addWidget(column(row(self.word, self._language, name="strip"), self.neighbours))
        splitter.setSizes([960, 400])
        fill(self, splitter)
        self.setFocusProxy(learning)
        self._show()

    def _texts(self, title: str, options: Sequence[QWidget] = (), below: Sequence[QWidget] = ()) -> list[Selection]:
        """Those of each language in turn, or none if either is cancelled."""
        ws, chosen = self._session.ws, list[Selection]()
        hint = tr("It takes about a million words in each language.")
        sources.choose(self, self._session, title, tr("Next"), chosen.append, options, hint, below=below)
        if chosen:
            sources.choose(self, self._session, title, tr("Start"), chosen.append, (), hint, 1 - ws.side)
        return chosen if len(chosen) == 2 else []

    def learn(self) -> None:
        method = choice(tr("Method"), {tr(name): key for key, name in METHODS.items()})
        typed, chosen, side = [""], ["best"], self._session.ws.side
        # The dialog's widgets are gone by the time that it has closed.
        words = field(tr("Words to translate, with commas between (optional)"), typed.append)
        method.currentIndexChanged.connect(lambda: chosen.append(method.currentData()))

        def take(lexicon: Lexicon) -> None:
            self._side, self._lexicon = side, lexicon
            self._note.setText(message(lexicon.summary()))
            self.filter.clear()
            self._show()

        if texts := self._texts(tr("Find translations"), [method], [words]):
            asked = [word for word in re.split("[,，、;；\n]", typed[-1]) if word.strip()]
            self._session.run(take, tasks.lexicons.learn, *texts, asked, chosen[-1])

    def _show(self) -> None:
        guesses, wanted = self._lexicon.guesses, fold(self.filter.text().strip())
        shown = (guess for guess in guesses if wanted in fold(" ".join([guess.word, *guess.candidates[:8]])))
        self.guesses.show_rows(sorted(shown, key=lambda guess: -guess.confidence))
        self.guesses.selectRow(0)
        self._footer.setVisible(bool(self._note.text()))
        self._adding.setEnabled(bool(self.guesses.rows))
        self._offering.setEnabled(bool(self._lexicon.confident()))

    def add_to_glossary(self) -> None:
        glossary = self._session.ws.facing(self._side).glossary
        chosen: list[Guess] = self.guesses.chosen()
        for guess in chosen[:1]:
            fields = [
                Field(tr("Source"), guess.word),
                Field(tr("Translation"), "", guess.candidates, True, verbatim=True),
            ]
            if dialogs.form(self, tr("Add to the glossary"), tr("Add"), fields, glossary.add, focus=1):
                self._session.resources_changed.emit()

    def offer(self) -> None:
        session = self._session

        def saved(count: int) -> None:
            session.said.emit(tr("Translations now offered as candidates: {}.", f"{count:,}"))
            session.resources_changed.emit()

        def submit(name: str) -> None:
            name = session.ws.candidates.dictionaries.free_name(name, "lexicon")
            session.run(saved, tasks.lexicons.save, self._side, name, self._lexicon)

        hint = tr(
            "Those with a chance of {} or more appear, marked as unsure, where nothing else has a translation. "
            "They replace any lexicon of this name.",
            f"{SURE_ENOUGH:.0%}",
        )
        dialogs.form(self, tr("Offer as candidates"), tr("Save"), [Field(tr("Name"), tr("Lexicon"))], submit, hint)

    def look_up(self, word: str) -> None:
        pair = self._session.ws.facing(0).pair
        if len(fitting := [n for n in (0, 1) if pair[n].spaced != bool(has_han(word))]) == 1:
            self._language.setCurrentIndex(fitting[0])
        if word := word.strip():
            self.word.setText(word)
            self.neighbours.show_rows([])
            self._session.run(self.neighbours.show_rows, tasks.lexicons.similar, self._language.currentData(), word)

    def study(self) -> None:
        if texts := self._texts(tr("Compare methods")):
            self._session.run(self.show_study, tasks.call, "lexicons.study", *texts)

    def show_study(self, points: list[Point]) -> None:
        plot = Plot(tr("Compare methods"))
        plot.setMinimumHeight(520)
        depth = choice(tr("Candidates counted"), {str(n): n for n in DEPTHS})
        depth.currentIndexChanged.connect(lambda: plot.show_charts(charts(points, [depth.currentData()])))
        plot.show_charts(charts(points, [depth.currentData()]))
        saving = button(tr("Save the plot…"), lambda: plot.save(self._session))
        about = label(tr("How often a known translation, hidden from the method, was among its first N."), "muted")
        tools = row(label(depth.accessibleName()), depth, about, None, saving, margins=(0, 0))
        dialogs.framed(self, tr("Compare methods"), tools, plot, width=900).show()
