"""The table of actions put to use: menus, keys, the command palette and remapping."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QKeySequenceEdit, QLineEdit, QMainWindow, QMenu

from workbench.gui import dialogs, preferences
from workbench.gui.actions import Action
from workbench.gui.widgets import Column, Table, button, field, label, row
from workbench.gui.wording import tr

_NATIVE = QKeySequence.SequenceFormat.NativeText
_MENUS = ("File", "Edit", "Segment", "Translation", "View", "Help")


class _Arrows(QObject):
    """Up and Down in a search box move in the table under it."""

    def __init__(self, box: QLineEdit, table: Table) -> None:
        super().__init__(box)
        self._table = table
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        return arrow and event.type() == QEvent.Type.KeyPress and QApplication.sendEvent(self._table, event)


class Commands(QObject):
    changed = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, tuple[Action, QAction]] = {}
        self.menus: dict[str, QMenu] = {}
        self.changed.connect(self._mark_access_keys)

    def install(self, groups: list[list[Action]]) -> None:
        for group in groups:
            if top := self.menus.get(group[0].menu.partition("/")[0]):
                top.addSeparator()
            for action in group:
                made = QAction(action.title, self._window)
                made.triggered.connect(lambda _=False, handler=action.handler: handler())
                self.actions[action.id] = action, made
                self._bind(action.id)
                self._window.addAction(made)
                if action.menu:
                    self._menu(action.menu).addAction(made)
        self.changed.emit()

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            parent, _, title = path.rpartition("/")
            self.menus[path] = self._menu(parent).addMenu(title) if parent else self._window.menuBar().addMenu(title)
        return self.menus[path]

    def _mark_access_keys(self) -> None:
        """Alt and its English initial open a menu, unless the user has given those keys to a command."""
        for name in _MENUS:
            title, key = tr(name), name[0]
            marked = f"&{title}" if title == name else f"{title}(&{key})"
            self.menus[title].setTitle(title if self.holders(QKeySequence(f"Alt+{key}")) else marked)

    def _bind(self, id: str) -> None:
        action, made = self.actions[id]
        made.setShortcuts(
            [QKeySequence(keys) for keys in preferences.text(f"keys/{id}", action.keys).split("; ") if keys]
        )

    def keys(self, id: str) -> str:
        return self.actions[id][1].shortcut().toString(_NATIVE).replace("Return", "Enter")

    def holders(self, keys: QKeySequence, place: str = "") -> list[str]:
        """The actions that have these keys in that place, or anywhere."""
        return [
            id
            for id, (action, made) in self.actions.items()
            if keys in made.shortcuts() and action.may_clash_with(place)
        ]

    def enter(self, place: str) -> None:
        for action, made in self.actions.values():
            made.setEnabled(action.place in ("", place))

    def remap(self, id: str, keys: str) -> str | None:
        """Returns an action that had these keys and has lost them, if there was one."""
        wanted, place = [QKeySequence(each) for each in keys.split("; ")], self.actions[id][0].place
        losers = [other for each in wanted for other in self.holders(each, place) if other != id]
        for other in losers:
            kept = [each.toString() for each in self.actions[other][1].shortcuts() if each not in wanted]
            preferences.put(f"keys/{other}", "; ".join(kept))
            self._bind(other)
        preferences.put(f"keys/{id}", keys)
        self._bind(id)
        self.changed.emit()
        return next(iter(losers), None)

    def _keywords(self, action: Action) -> str:
        """With the title of its submenu, by which the documentation sends people to it."""
        return f"{action.title} {action.id} {action.menu.partition('/')[2]} {self.keys(action.id)}".lower()

    def _searchable(self, actions: list[Action], activated: Callable[[], object]) -> tuple[QLineEdit, Table]:
        columns: list[Column] = [
            (tr("Command"), lambda a: a.title, 0),
            (tr("Menu"), lambda a: a.menu.partition("/")[0], 110),
            (tr("Keys"), lambda a: self.keys(a.id), 150),
        ]
        table = Table(tr("Commands"), columns, activated)
        table.setMinimumHeight(380)

        def search(text: str) -> None:
            words = text.lower().split()
            found = [a for a in actions if all(word in self._keywords(a) for word in words)]
            table.show_rows(sorted(found, key=lambda a: not a.title.lower().startswith(text.lower())))
            table.selectRow(0)

        box = field(tr("Type to find a command"), search)
        box.returnPressed.connect(activated)
        _Arrows(box, table)
        search("")
        return box, table

    def palette(self) -> None:
        chosen: list[Action] = []

        def choose() -> None:
            chosen[:] = table.chosen()
            dialog.accept()

        box, table = self._searchable([action for action, made in self.actions.values() if made.isEnabled()], choose)
        dialog = dialogs.framed(self._window, tr("Commands"), box, table, width=620)
        dialog.exec()
        for action in chosen[:1]:
            action.handler()

    def edit_keys(self) -> None:
        def assign(keys: str | None) -> None:
            for action in table.chosen()[:1]:
                loser = self.remap(action.id, action.keys if keys is None else keys)
                note.setText(tr("“{}” no longer has these keys.", self.actions[loser][0].title) if loser else "")
            recorder.clear()
            table.show_rows(table.rows, keep_place=True)
            table.setFocus()

        recorder, note = (
            QKeySequenceEdit(maximumSequenceLength=1),
            label(tr("Choose a command, press Enter, then press its new keys."), "muted"),
        )
        recorder.setAccessibleName(tr("New keys"))
        recorder.editingFinished.connect(lambda: assign(keys) if (keys := recorder.keySequence().toString()) else None)
        box, table = self._searchable([action for action, _ in self.actions.values()], recorder.setFocus)
        tools = row(
            label(tr("New keys")),
            recorder,
            button(tr("No keys"), lambda: assign("")),
            button(tr("Default"), lambda: assign(None)),
            margins=(0, 0),
        )
        dialogs.framed(self._window, tr("Keyboard shortcuts"), box, table, tools, note, width=620).exec()
