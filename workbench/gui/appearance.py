"""Changing the window's looks and other preferences."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from workbench.gui import preferences, theme, wording
from workbench.gui.dialogs import Field, form
from workbench.gui.panes.memory import LOWEST
from workbench.gui.session import Session
from workbench.gui.wording import tr

_SYSTEM = "as the system"


class Appearance(QObject):
    def __init__(self, window: QWidget, session: Session, reopen: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._session, self._reopen = window, session, reopen
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def _restyle(self) -> None:
        theme.apply()
        self._session.restyled.emit()

    def toggle_theme(self) -> None:
        preferences.put("theme", "dark" if theme.colours == theme.Colours() else "light")
        self._restyle()

    def zoom(self, by: int) -> None:
        """By nothing, back to normal."""
        preferences.put("zoom", min(max(theme.zoom() + by, theme.ZOOMS[0]), theme.ZOOMS[-1]) if by else 100)
        self._session.restyled.emit()

    def edit(self) -> None:
        languages, language = {"": _SYSTEM, **wording.LANGUAGES}, preferences.text("language")
        fields = [
            Field(tr("Interface language"), languages.get(language, _SYSTEM), list(languages.values())),
            Field(tr("Colours"), preferences.text("theme"), [_SYSTEM, "light", "dark"]),
            Field(
                tr("Lowest match"), str(preferences.number("lowest match", LOWEST)), [str(n) for n in range(50, 100, 5)]
            ),
            Field(tr("Mark misspellings"), "yes" if preferences.number("spelling", 1) else "no", ["yes", "no"]),
        ]

        def submit(name: str, colours: str, lowest: str, spelling: str) -> None:
            preferences.put("language", next(code for code in languages if languages[code] == name))
            preferences.put("theme", colours.removeprefix(_SYSTEM))
            preferences.put("lowest match", lowest)
            preferences.put("spelling", int(spelling == "yes"))

        if form(self._window, tr("Preferences"), tr("Save"), fields, submit):
            self._restyle()
            if preferences.text("language") != language:
                self._reopen()
