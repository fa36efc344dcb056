from PySide6.QtWidgets import QApplication, QComboBox

from workbench.gui.views import extracting
from workbench.gui.views.queue import QueueTab
from workbench.gui.widgets import Table
from workbench.model import FoundTerm, Sighting


def test_terms_are_extracted_and_reviewed_by_keyboard(start, ws):
    driver = start("寺庙，寺庙，寺庙，寺庙。<b>胡同</b>，胡同，胡同。牌楼，影壁，角楼，箭楼。")
    driver.press("Ctrl+F2")
    driver.window.terms.setCurrentWidget(tab := driver.window.terms.findChild(QueueTab))
    driver.answer(lambda: driver.press("Return"))
    tab.extract()
    driver.regain_focus()
    driver.wait(lambda: len(tab.terms.rows) == 6)

    def go(term):
        for _ in tab.terms.rows:
            driver.press("PgUp")
        for _ in range([entry.term for entry in tab.terms.rows].index(term)):
            driver.press("PgDown")
        driver.settle()
        assert tab.title.text() == term

    def do(term, keys, *answers):
        go(term)
        driver.do(keys, *answers)

    go("寺庙")
    assert tab.translation.text() == "temple" and "<b>" not in tab.lines.toPlainText()
    driver.press("Down")
    assert (second := tab.translation.text()) not in ("", "temple")
    driver.do("Ctrl+Shift+D")
    driver.do("Ctrl+Return")
    assert [(p.target, p.status) for p in ws.glossary.translations("寺庙")] == [
        ("temple", "preferred"),
        (second, "forbidden"),
    ]
    go("胡同")
    assert "<b>胡同</b>" in tab.lines.toPlainText()
    driver.type("old lane")
    driver.session.resources_changed.emit()
    driver.settle()
    driver.do("Ctrl+Return")
    assert ws.glossary.translations("胡同")[0].target == "old lane"
    do("牌楼", "F2", "牌坊")
    assert tab.title.text() == "牌坊"
    do("箭楼", "Ctrl+M", "角楼")
    do("影壁", "Ctrl+D")
    do("牌坊", "Ctrl+L")
    assert [(entry.term, entry.variants) for entry in tab.terms.rows] == [("角楼", ("箭楼",)), ("牌坊", ())]
    do("牌坊", "Ctrl+M", "no such term")
    assert len(tab.terms.rows) == 2
    tab.terms.selectAll()
    driver.do("Ctrl+D")
    assert not tab.terms.rows and len(ws.queue.entries("dropped")) == 3
    tab.state.setCurrentIndex(2)
    driver.settle()
    tab.restore()
    driver.settle()
    assert [entry.term for entry in ws.queue.entries()] == ["影壁"]
    tab.state.setCurrentIndex(0)
    ws.queue.restore(["牌坊"])
    driver.session.resources_changed.emit()
    driver.settle()
    tab.terms.selectAll()
    driver.do("Ctrl+Return", lambda: QApplication.activeModalWidget().buttons()[0].click())
    assert not tab.terms.rows and ws.glossary.translations("牌坊") and ws.glossary.translations("影壁")
    extracting.feature_words(tab, driver.session)
    driver.wait(QApplication.activeModalWidget)
    assert QApplication.activeModalWidget().findChild(Table).rows[0].word == "寺庙"
    QApplication.activeModalWidget().reject()


def test_typing_is_kept_decisions_are_undone_and_a_memory_s_lines_are_translated(start, ws, tmp_path):
    (path := tmp_path / "m.tsv").write_text("这座寺庙很古老。\tThis temple is old.\n", encoding="utf-8")
    ws.memory.import_file(path)
    line = Sighting("这座寺庙很古老。", 2, 4, ws.memory.all()[-1].name)
    ws.queue.add(
        FoundTerm(term, 1 / n, 1, (line,)) for n, term in enumerate(["寺庙", "博物馆", "熊猫", "胡同", "牌楼"], 1)
    )
    driver = start()
    driver.press("Ctrl+F2")
    driver.window.terms.setCurrentWidget(tab := driver.window.terms.findChild(QueueTab))
    driver.wait(lambda: "This temple is old." in tab.lines.toPlainText())
    assert ">temple</span>" in tab.lines.toHtml()
    tab.terms.setFocus()
    driver.type("shrine")
    for key in ("PgDown", "Esc", "PgUp"):
        driver.do(key)
    assert tab.isVisible() and tab.translation.text() == "shrine"
    driver.do("Ctrl+Return")
    driver.do("Ctrl+Z")
    assert (tab.title.text(), ws.glossary.size()) == ("寺庙", 0)
    driver.press("PgDown")
    tab.terms.setFocus()
    driver.press("Shift+Down")
    driver.do("Ctrl+Return", lambda: QApplication.activeModalWidget().buttons()[0].click())
    assert (tab.title.text(), ws.glossary.size()) == ("胡同", 2)
    tab.terms.setFocus()
    driver.do("Ctrl+Z")
    assert len(tab.terms.rows) == 5


def test_terms_to_merge_into_are_not_put_into_the_language_of_the_interface(start, ws):
    ws.queue.add(FoundTerm(term, 1 / n, 1) for n, term in enumerate(["寺庙", "image", "Glossary"], 1))
    driver, offered = start(language="zh"), []
    driver.press("Ctrl+F2")
    driver.window.terms.setCurrentWidget(tab := driver.window.terms.findChild(QueueTab))
    driver.wait(lambda: tab.terms.rows)

    def look():
        box = QApplication.activeModalWidget().findChild(QComboBox)
        offered.extend(map(box.itemText, range(box.count())))
        driver.press("Esc")

    driver.do("Ctrl+M", look)
    assert offered == ["image", "Glossary"]


def test_the_list_shows_what_a_bulk_acceptance_would_take(start, ws):
    ws.queue.add(FoundTerm(term, 1 / n, 1) for n, term in enumerate(["寺庙", "蓝夹缬"], 1))
    driver = start()
    driver.press("Ctrl+F2")
    driver.window.terms.setCurrentWidget(tab := driver.window.terms.findChild(QueueTab))

    def shown(row):
        return tab.terms.model().index(row, 1).data() or ""

    driver.wait(lambda: shown(0) == "temple" and shown(1).startswith("? "))
    ws.glossary.add("寺庙", "shrine")
    driver.session.resources_changed.emit()
    driver.wait(lambda: shown(0) == "shrine")
