"""The open document's field, in the status bar."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from workbench.fields.model import AUTOMATIC, NONE, Theme
from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.markup import menu_text, tooltip
from workbench.gui.session import Session
from workbench.gui.tasks.fields import OFF, FieldState
from workbench.gui.wording import tr
from workbench.text.folding import has_han

_WIDEST = 300


def named(theme: Theme) -> str:
    """In the script of the interface, if it has a label in that."""
    labels = [label for label in (theme.translation, theme.label) if label]
    return next((label for label in labels if bool(has_han(label)) == bool(has_han(tr("Field")))), labels[0])


class FieldButton(QPushButton):
    """Hidden while there is nothing to say."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._asked = session, ("", "")
        self.setProperty("role", "flat")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menu and the palette have its command
        self.setAccessibleName(tr("Field of this document…"))
        self.hide()
        self.clicked.connect(lambda: self.choose())
        session.moved.connect(lambda: None if self._asked == self._question() else self._ask())
        session.resources_changed.connect(self._ask)

    def _question(self) -> tuple[str, str]:
        return self._session.name, self._session.surroundings()

    def _ask(self) -> None:
        earlier, self._asked = self._asked, self._question()
        self._session.lookups.withdraw("field")
        if earlier[0] != self._session.name:
            self.hide()
        if self._session.name:
            self._session.ask("field", self._show, tasks.fields.state, *self._asked, urgency=-4)

    def _show(self, state: FieldState) -> None:
        names = [named(theme) for theme in state.steering] or [tr("No field")]
        text = tr("Field: {}", names[0]) + f" +{len(names) - 1}" * bool(names[1:]) if state.steering else names[0]
        self.setText(menu_text(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST)))
        lines = [f"{named(t)}: {', '.join(t.words)}" if t.words else named(t) for t in state.steering]
        self.setToolTip(tooltip("\n".join([*lines, tr("Candidates that are usual in the field rank higher.")])))
        self.setVisible(state.on and bool(state.steering or state.chosen == NONE))

    def choose(self) -> None:
        name = self._session.name
        self._session.fetch(lambda found: self._offer(name, *found), tasks.fields.choices, name)

    def _offer(self, name: str, chosen: str, fields: list[Theme]) -> None:
        options = {tr("As its words show"): AUTOMATIC, tr("No field"): NONE, tr("No field for any document"): OFF}
        options |= {named(field): field.id for field in fields}
        present, session = next((title for title, id in options.items() if id == chosen), ""), self._session

        def save(title: str) -> None:
            session.fetch(lambda _: session.resources_changed.emit(), tasks.fields.choose, name, options[title])

        hint = tr("Candidates that are usual in the field rank higher.")
        dialogs.form(self.window(), name, tr("Save"), [Field(tr("Field"), present, list(options))], save, hint)
