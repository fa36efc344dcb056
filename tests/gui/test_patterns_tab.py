from framed import pairs
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

from workbench.gui.widgets import Table


def test_frames_are_mined_offered_inserted_and_dropped_by_keyboard(start, remember):
    remember(*pairs())
    app = start("云州以<b>竹编闻名。今天下雨。")
    line, session = app.view.memory.frames, app.session
    app.settle()
    assert not line.isVisible()
    app.do("Ctrl+F3")
    view = app.window.corpora
    view.setCurrentIndex([view.tabText(n) for n in range(view.count())].index("Patterns"))
    tab = view.currentWidget().page

    def tick_the_memory():
        app.press("Down", "Space", "Return")

    app.answer(tick_the_memory)
    tab.mine()
    app.regain_focus()
    assert tab.sets.currentData() == session.ws.patterns.all()[0].name
    tab.search.setText("famous")
    assert [frame.text for frame in tab.table.rows] == ["以…闻名"]
    assert "is famous for …" in tab.details.toPlainText()

    app.do("Ctrl+F1")
    assert line.isVisible() and "is famous for" in " ".join(each.text() for each in line.findChildren(QLabel))
    app.type("Yunzhou")
    QTimer.singleShot(0, lambda: app.press("Return"))  # in the menu of its wordings
    app.do("Alt+P")
    assert app.text == "Yunzhou is famous for"
    line.insert("both … and")
    app.type("tea")
    assert app.text == "Yunzhou is famous for both tea and"
    session.go(2)
    app.settle()
    assert not line.isVisible()

    app.do("Ctrl+F3")
    app.do("Ctrl+D", lambda: QApplication.activeModalWidget().buttons()[0].click())
    assert not tab.table.rows and not session.ws.patterns.find("以茶闻名")

    app.answer(tick_the_memory)
    tab.list_sequences()
    app.wait(lambda: any(table.rows for table in tab.findChildren(Table) if table is not tab.table))


def test_only_frames_with_a_translation_are_offered_and_a_listed_one_says_so(start, ws, tmp_path):
    (path := tmp_path / "guide.txt").write_text("\n".join(source for source, _ in pairs()), encoding="utf-8")
    ws.patterns.mine([path])
    app = start("竹编从云州运到码头。云州以竹编闻名。")
    line = app.view.memory.frames
    app.settle()
    assert ws.patterns.find("竹编从云州运到码头。") and not line.isVisible()
    app.session.go(2)
    app.wait(line.isVisible)
    tab = app.corpora_tab("Patterns")
    app.settle()
    tab.search.setText("famous")
    assert "built in" in tab.details.toPlainText()
