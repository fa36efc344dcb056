"""Works the window as a translator does: by keys, sent to whatever has the focus."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit


def deaf(ws, progress):
    """A task that hears no cancel. It is here because a worker cannot import a test's module."""
    progress("Compiling", 0)
    time.sleep(60)


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session
        self.view, self.target = window.translate, window.translate.grid.target

    def press(self, *sequences):
        for keys in sequences:
            combination = QKeySequence(keys)[0]
            focus = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(focus, combination.key(), combination.keyboardModifiers())

    def type(self, text):
        for character in text:
            if character.isascii():
                QTest.keyClicks(QApplication.focusWidget(), character)
            else:
                action, modifiers = QTest.KeyAction.Click, Qt.KeyboardModifier.NoModifier
                QTest.sendKeyEvent(action, QApplication.focusWidget(), Qt.Key.Key_unknown, character, modifiers)

    def wait(self, condition):
        # Long, since the first test on a new machine waits for the kernels to compile.
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def settle(self):
        self.qtbot.wait(60)
        self.wait(lambda: not any(lane.busy for lane in self.session.lanes))

    def answer(self, *steps):
        """Does each step in the next dialog to open; a step that is text is typed, and followed by Enter."""
        previous = QApplication.activeModalWidget()

        def poll():
            dialog = QApplication.activeModalWidget()
            if dialog is None or dialog is previous or not dialog.isAncestorOf(QApplication.focusWidget()):
                return QTimer.singleShot(20, self.window, poll)
            step, *rest = steps
            if rest:
                self.answer(*rest)
            try:
                if callable(step):
                    return step()
                if isinstance(dialog, QFileDialog):
                    # Pasted: its completer reads the disk in a thread, and may take the keys at any moment.
                    (line := dialog.findChild(QLineEdit, "fileNameEdit")).setText(str(step))
                    return QTest.keyClick(line, Qt.Key.Key_Return)
                self.press("Ctrl+A")
                self.type(str(step))
                if popup := QApplication.activePopupWidget():
                    popup.hide()
                self.press("Return")
            except BaseException:
                dialog.reject()
                raise

        QTimer.singleShot(0, self.window, poll)

    def do(self, keys, *answers):
        if answers:
            self.answer(*answers)
        self.press(keys)
        self.regain_focus()

    def command(self, words, *answers):
        """Through the command palette."""
        self.do("Ctrl+Shift+P", words, *answers)

    def corpora_tab(self, title):
        self.window.show_view(2)
        view = self.window.corpora
        view.setCurrentIndex([view.tabText(n) for n in range(view.count())].index(title))
        return view.currentWidget().page

    def regain_focus(self):
        """With no window manager, nothing hands the focus back when a dialog closes."""
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.settle()

    @property
    def text(self):
        return self.target.content.text
