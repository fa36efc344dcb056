"""Machine drafts in the real window, from a scripted language model on loopback."""

from modelserver import KEY, Held, Reply
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLabel, QListWidget, QPushButton

from workbench.gui.editing.rows import status_of


def in_dialog(app, keys, step):
    app.do(keys, lambda: step(QApplication.activeModalWidget()))


def pick(app, row=0):
    def step(dialog):
        app.wait(dialog.findChild(QListWidget).count)
        app.press(*["Down"] * row, "Return")

    return step


def click(parent, text):
    next(button for button in parent.findChildren(QPushButton) if button.text() == text).click()


def words(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel))


def test_drafting_while_the_translator_works(start, model, ws):
    app = start("山很高。路很远。水很清。\n胡同很长。天很蓝。\n花很香。草很绿。")
    session, editor = app.session, app.session.editor

    app.wait(lambda: "Draft it by machine (Alt+D)" in app.view.memory.page.toPlainText())
    model.will("The 山 is high.")
    app.do("Alt+D")
    assert (app.text, status_of(session.segment)[0]) == ("The 山 is high.", "endpoint")
    assert "still in Chinese" in app.view.grid.rows.notes(session.segment)[0][0]
    model.will("One hill.", "Two hills.", "Three hills.")
    in_dialog(app, "Alt+Shift+D", pick(app, 1))
    assert app.text == "Two hills."
    app.do("Ctrl+Return")
    app.wait(lambda: "Draft it by machine (Alt+D)" in app.view.memory.page.toPlainText())

    # The panes go on answering while the model thinks, and what is typed meanwhile wins.
    model.will(Held("The road is long."))
    app.press("Alt+D", "Alt+D")
    app.wait(lambda: len(model.asked) == 5)
    app.type("It is fa")
    app.wait(lambda: editor.segment(2).target.text == "It is fa" and not session.lookups.busy)
    model.release.set()
    app.settle()
    assert app.text == "It is fa" and "changed meanwhile" in app.window.banner.text.text()
    model.will("It is far.")
    app.do("Alt+D")
    assert app.text == "It is far."
    app.do("Ctrl+Z")
    assert app.text == "It is fa"

    app.press("Down")
    model.will(Held("The water is clear."))
    app.press("Alt+D")
    QApplication.sendEvent(app.target, QInputMethodEvent("shui", []))
    model.release.set()
    app.settle()
    assert app.target.composing and not editor.segment(3).target.text
    QApplication.sendEvent(app.target, QInputMethodEvent("", []))

    app.press("Down")
    app.settle()
    model.will("old lane | free")
    in_dialog(app, "Ctrl+Shift+F4", pick(app))
    assert (app.text, ws.vacancies.annotations()[0].rendering) == ("Old lane", "old lane")
    model.will("A long old lane under a blue sky.")
    in_dialog(app, "Ctrl+Shift+R", pick(app))
    assert (app.text, len(session.segments)) == ("A long old lane under a blue sky.", 6)

    model.will("Clear water.", Reply({}, 500))
    app.do("Ctrl+Shift+D")
    assert session.segments[2].target.text == "Clear water." and "HTTP 500" in app.window.banner.text.text()
    assert "Drafting" not in app.window.status.currentMessage()

    model.will(Held())
    app.press("Ctrl+Shift+D")
    app.wait(lambda: not model.replies)
    click(app.window.status, "Cancel")
    app.wait(lambda: model.hung_up.is_set() and "Cancelled." in app.window.banner.text.text())

    # Closing the window in the middle of a document keeps what has come.
    model.will("Sweet flowers.", Held())
    app.press("Ctrl+Shift+D")
    app.wait(lambda: not model.replies)
    app.window.close()
    assert [s.target.text for s in ws.documents.open(editor.document.name).segments()[-2:]] == ["Sweet flowers.", ""]


def test_setting_up_and_choosing(start, model, ws):
    ws.drafts.endpoint.turn_off()
    app = start("山很高。")

    def set_up():
        dialog = QApplication.activeModalWidget()
        for text in (model.url, "scripted", KEY):
            app.type(text)
            app.press("Tab")
        assert "a program on this computer" in words(dialog) and not model.asked
        model.will("OK")
        click(dialog, "Test")
        app.wait(lambda: "It answered: “OK”" in words(dialog))
        assert model.asked.pop()["key"] == f"Bearer {KEY}" and not ws.drafts.endpoint.setup()
        app.press("Return")

    app.command("set up my language", set_up)
    assert ws.drafts.chosen() == "endpoint"

    def give_up(dialog):
        app.wait(lambda: model.asked)
        app.press("Esc")

    model.will(Held())
    in_dialog(app, "Alt+Shift+D", give_up)
    assert model.hung_up.wait(20) and model.asked[0]["key"] == f"Bearer {KEY}" and not app.text

    def choose():
        dialog = QApplication.activeModalWidget()
        app.wait(lambda: "No neural model" in words(dialog) or "PyTorch" in words(dialog))
        app.press("Up", "Return")

    app.command("machine drafts engine", choose)
    assert ws.drafts.chosen() == "neural"
