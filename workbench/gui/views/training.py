"""The tab for the neural model: downloading or choosing one, and training."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from workbench.drafts.neural.runs import Plan, Run, check_rounds
from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.lanes import Request
from workbench.gui.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets import Table, button, column, fill, label, row
from workbench.gui.wording import message, tr

_STARTS = ("the model in use", "nothing")
_ALL = "all in use"


def _rounds(typed: str, least: int = 0) -> int:
    return check_rounds(int(typed) if typed.strip().isdecimal() and len(typed) < 9 else -1, least)


class TrainingTab(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._lane = session, session.training
        self.run: Run | None = None
        self.model, self.verdict, self._stage = label(wrap=True), label(role="muted", wrap=True), label(role="muted")
        self._meter = QProgressBar(textVisible=False, maximum=1000)
        self._meter.setAccessibleName(tr("Progress"))
        self._meter.setFixedWidth(160)
        self._starting = (
            button(tr("Download a model…"), self.download),
            button(tr("Choose a folder…"), self.choose),
            button(tr("Train…"), self.train),
        )
        self.resuming, self.stopping = button(tr("Resume…"), self.resume), button(tr("Stop"), self._lane.cancel)
        self.adopting = button(tr("Use the trained model"), self.adopt)
        self.plot = Plot(tr("Training by round"), columns=3)
        self.plot.setMinimumHeight(270)
        self._saving = button(tr("Save the plot"), lambda: self.plot.save(session))
        self._working = row(self._stage, self._meter, self.stopping, margins=(0, 0))
        self.table = Table(
            tr("Rounds"),
            [
                (tr("Training round"), lambda o: o.round, 130),
                (tr("Direction"), lambda o: self.run and self.run.pair(o.side), 140),
                (tr("Steps"), lambda o: f"{o.steps:,}", 110),
                (tr("Generated pairs"), lambda o: f"{o.generated:,}", 150),
                ("BLEU", lambda o: f"{o.bleu:.1f}", 100),
                (tr("Perplexity"), lambda o: f"{o.perplexity:.1f}", 120),
                ("", lambda o: tr("best, and kept") if self.run and o == self.run.best(o.side) else "", 0),
            ],
            None,
            tr("Download a model for neural drafts, or train one on your memories. Its rounds are shown here."),
        )
        tools = row(*self._starting, self.resuming, self.adopting, self._saving, None, self._working, name="strip")
        fill(self, tools, column(self.model, self.verdict, margins=(12, 8), spacing=4), self.plot, self.table)
        self.setFocusProxy(self._starting[0])
        self._lane.progressed.connect(self._progressed)
        for signal in self._lane.idled, session.resources_changed, session.loaded:
            signal.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if not self.isVisible():
            return
        ws, busy, self.run = self._session.ws, self._lane.busy, None
        with self._session.reporting():
            self.run = ws.neural.history()
        run, missing, chosen = self.run, ws.neural.missing(), ws.neural.chosen()
        if missing or (chosen and ws.neural.problem()):
            self.model.setText(message(ws.neural.problem()))
        elif chosen:
            self.model.setText(tr("Neural drafts for {} come from {}", ws.pair, chosen))
        else:
            self.model.setText(tr("No neural model is chosen for {}.", ws.pair))
        self.verdict.setText(" ".join(map(message, run.verdict(ws.side) if run else ())))
        self.table.show_rows(run.outcomes[::-1] if run else [], keep_place=True)
        self.plot.show_charts(run.charts() if run else [])
        for each in (*self._starting, self.resuming, self.adopting):
            each.setEnabled(not (busy or missing))
        self.resuming.setVisible(bool(run))
        self.adopting.setVisible(bool(run and run.best(ws.side) and chosen != run.model(ws.side)))
        for part in self.plot, self._saving, self.verdict:
            part.setVisible(bool(self.plot.charts))
        self._working.setVisible(busy)

    def _progressed(self, stage: str, share: float) -> None:
        self._meter.setValue(int(1000 * share))
        if (text := f"{message(stage)}…") != self._stage.text():
            self._stage.setText(text)
            self._load()

    def _start(self, done: str, method: str, *arguments: object) -> None:
        session = self._session
        if session.save():
            request = Request(session.ws.side, tasks.call, (method, *arguments), lambda _: session.said.emit(done))
            self._lane.ask(object(), request)
            self._progressed("Loading PyTorch", 0)
            self._load()
            self.stopping.setFocus()

    def download(self) -> None:
        dialogs.form(
            self,
            tr("Download a model"),
            tr("Download"),
            [Field(tr("Name on the hub"), self._session.ws.neural.suggested())],
            lambda name: self._start(tr("The neural model is ready."), "neural.download", name),
            tr("This contacts the Hugging Face hub, and sends it none of your text. OPUS-MT takes about 300 MB."),
        )

    def choose(self) -> None:
        if folder := dialogs.choose_folder(self, tr("Choose a model's folder")):
            self._start(tr("The neural model is ready."), "neural.use", folder)

    def adopt(self) -> None:
        if self.run:
            self._start(tr("The neural model is ready."), "neural.use", self.run.model(self._session.ws.side))

    def train(self) -> None:
        ws = self._session.ws

        def submit(start: str, memory: str, rounds: str) -> None:
            plan = Plan(_rounds(rounds), from_chosen=start == _STARTS[0])
            self._start(tr("Training is finished."), "neural.train", plan, [memory] * (memory != _ALL))

        fields = [
            Field(tr("Start from"), "", _STARTS[bool(ws.neural.problem()) :]),
            Field(tr("Memory"), "", [_ALL, *(memory.name for memory in ws.memory.all())]),
            Field(tr("Rounds"), str(Plan().rounds)),
        ]
        hint = tr(
            "Two models, one each way, learn from your memories and teach each other from your monolingual corpora. "
            "It takes from minutes to many hours. You can go on translating, and stop and resume it at any time."
        )
        dialogs.form(self, tr("Train a model"), tr("Train"), fields, submit, hint)

    def resume(self) -> None:
        if not (run := self.run):
            return
        least = run.turns[0][0] if run.turns else run.plan.rounds + 1

        def submit(rounds: str) -> None:
            self._start(tr("Training is finished."), "neural.resume", run.folder, _rounds(rounds, least))

        fields = [Field(tr("Up to round"), str(run.plan.rounds if run.turns else least + 1))]
        hint = tr("It goes on from its last checkpoint, with the text that it began with.")
        dialogs.form(self, tr("Resume training"), tr("Resume"), fields, submit, hint)
