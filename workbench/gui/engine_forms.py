"""Choosing the engine for drafts, and setting up the translator's own language model."""

from contextlib import suppress

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from workbench.drafts import settings
from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.proposals import Asker
from workbench.gui.session import Session
from workbench.gui.widgets import button, column, label, row
from workbench.gui.wording import message, tr
from workbench.model import Origin


def choose_engine(parent: QWidget, session: Session) -> None:
    titles = {
        Origin.STATISTICAL: (
            tr("Statistical"),
            tr("Built in. It pieces drafts together from your memories: quick, and rough."),
        ),
        Origin.NEURAL: (tr("Neural"), tr("A translation model on this computer, downloaded or trained by you.")),
        Origin.ENDPOINT: (
            tr("My language model"),
            tr("Any OpenAI-compatible endpoint, such as Ollama or a paid service. Your text is sent to it."),
        ),
    }
    radios = {name: QRadioButton(title) for name, (title, _) in titles.items()}
    problems, status = {name: label(wrap=True) for name in titles}, label(role="muted", wrap=True)

    def show(found: dict[Origin, str]) -> None:
        for name, problem in found.items():
            # The rest of the endpoint's says how to come here.
            problem = "No language model is set up." if problem and name is Origin.ENDPOINT else problem
            problems[name].setText(f"⚠ {message(problem)}" if problem else f"✓ {tr('Ready')}")
        dialog.adjustSize()

    def tune() -> None:
        dialog.reject()
        session.run(lambda outcome: session.noticed.emit(message(outcome)), tasks.call, "drafts.tune")

    def set_up() -> None:
        if set_up_endpoint(dialog, session):
            radios[settings.engine()].setChecked(True)
            asker.ask("", show, tasks.call, "drafts.engines")

    def use() -> None:
        name = next(name for name, radio in radios.items() if radio.isChecked())
        asker.ask("", lambda _: dialog.accept(), tasks.call, "drafts.choose", name)

    tools = {
        Origin.STATISTICAL: [button(tr("Tune"), tune, name=tr("Tune it to your memories"))],
        Origin.ENDPOINT: [button(tr("Set up…"), set_up)],
    }
    parts: list[QWidget] = []
    for name, (_, about) in titles.items():
        text = column(label(about, "muted", wrap=True), problems[name], spacing=3)
        parts += [radios[name], line := row(text, *tools.get(name, ()), margins=(0, 0))]
        line.setContentsMargins(22, 0, 0, 8)
        line.layout().setStretchFactor(text, 1)  # type: ignore[union-attr]
    dialog = dialogs.framed(parent, tr("Engine for drafts"), *parts, status, action=tr("Use"), width=620)
    dialog.buttons.accepted.connect(use)
    radios[settings.engine()].setChecked(True)
    radios[settings.engine()].setFocus()
    (asker := Asker(session, dialog, status)).ask("", show, tasks.call, "drafts.engines")
    dialog.exec()


def _show_prompt(parent: QWidget, prompt: str) -> None:
    box = QPlainTextEdit(prompt, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(title := tr("What is sent for this segment"))
    box.setMinimumHeight(380)
    dialogs.framed(parent, title, box, width=700).exec()


def set_up_endpoint(parent: QWidget, session: Session) -> bool:
    """Says whether anything was changed."""
    old = settings.endpoint()
    url, model, key = QLineEdit(old.url if old else ""), QLineEdit(old.model if old else ""), QLineEdit()
    url.setPlaceholderText(tr("Such as http://localhost:11434/v1"))
    key.setEchoMode(QLineEdit.EchoMode.Password)
    variable = QCheckBox(tr("Take the key from the environment variable {}", settings.KEY_VARIABLE))
    timeout = QSpinBox(minimum=1, maximum=settings.LONGEST_TIMEOUT)
    timeout.setValue(int(old.timeout if old else settings.TIMEOUT))
    drafting = QCheckBox(tr("Use it for drafts"))
    drafting.setChecked(not old or settings.engine() is Origin.ENDPOINT)
    body, sent, status = QWidget(), label(wrap=True), label(role="muted", wrap=True)
    layout = QFormLayout(body)
    layout.setContentsMargins(0, 0, 0, 0)
    titles = tr("Address"), tr("Model"), tr("Key"), "", tr("Seconds to wait"), ""
    for title, widget in zip(titles, (url, model, key, variable, timeout, drafting), strict=True):
        layout.addRow(title, widget)

    def disclose() -> None:
        said, kept = settings.SENT, False
        with suppress(WorkbenchError):
            planned = settings.checked(url.text(), "any")
            said, kept = planned.disclosure(), bool(old and (old.url, old.key) == (planned.url, settings.KEYRING))
        sent.setText(message(said))
        key.setEnabled(not variable.isChecked())
        key.setPlaceholderText(
            tr("Leave empty to keep the one in the keyring") if kept else tr("If it needs one; kept in the keyring")
        )

    def values() -> tuple[object, ...]:
        # With no key typed, the address keeps the one that it has, unless that came from the environment.
        dropped = bool(old and old.key == settings.ENVIRONMENT)
        secret = "" if variable.isChecked() else key.text().strip() or ("" if dropped else None)
        return url.text(), model.text(), secret, timeout.value(), variable.isChecked()

    def test() -> None:
        def answered(words: str) -> None:
            status.setText(f"✓ {tr('It answered: “{}”.', ' '.join(words.split())[:120])}")

        asker.ask(tr("Sending a greeting…"), answered, tasks.call, "drafts.endpoint.try_out", *values())

    def saved(setup: settings.Setup) -> None:
        with session.reporting():
            if drafting.isChecked() != (settings.engine() is Origin.ENDPOINT):
                settings.set_engine(Origin.ENDPOINT if drafting.isChecked() else Origin.STATISTICAL)
        dialog.accept()

    def show_prompt() -> None:
        asker.ask("", lambda text: _show_prompt(dialog, text), tasks.drafting.prompt, session.name, session.number)

    def turn_off() -> None:
        asker.ask("", lambda _: dialog.accept(), tasks.call, "drafts.endpoint.turn_off")

    tools = button(tr("Test"), test), button(tr("Show the prompt…"), show_prompt), button(tr("Turn off"), turn_off)
    tools[2].setEnabled(bool(old))
    sent.setMinimumHeight(5 * sent.fontMetrics().height())
    status.setMinimumHeight(3 * status.fontMetrics().height())
    parts = body, sent, row(*tools, None, margins=(0, 0)), status
    dialog = dialogs.framed(parent, tr("My language model"), *parts, action=tr("Save"), width=620)
    asker = Asker(session, dialog, status)
    dialog.buttons.accepted.connect(
        lambda: asker.ask(tr("Saving…"), saved, tasks.call, "drafts.endpoint.set_up", *values())
    )
    url.textChanged.connect(disclose)
    variable.toggled.connect(disclose)
    variable.setChecked(bool(old and old.key == settings.ENVIRONMENT))
    disclose()
    url.setFocus()
    if changed := bool(session.save() and dialog.exec()):
        session.restyled.emit()
    return changed
