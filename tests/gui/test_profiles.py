from PySide6.QtWidgets import QApplication, QLabel, QPushButton


def test_a_corpus_is_imported_and_the_document_profiled_against_it(start, tmp_path):
    (guide := tmp_path / "guide.txt").write_text("The town lies by a river.\n" * 100)
    driver = start("\n".join(["美丽的古镇坐落在河边。"] * 25))
    tab = driver.corpora_tab("Profile")
    tab.of_document()
    driver.wait(lambda: tab.figures.rows)
    said = " ".join(each.text() for each in tab.findChildren(QLabel))
    assert f"{driver.session.name}: There is no translation of 100 words" in said
    driver.session.change(lambda editor, _: editor.confirm(1, "The beautiful town lies by a river."))
    corpora = driver.corpora_tab("Monolingual")
    [remove] = [each for each in corpora.findChildren(QPushButton) if each.text() == "Remove"]
    driver.answer(guide)
    corpora.add()
    driver.wait(lambda: corpora.table.rows)
    assert not remove.isEnabled()
    corpora.table.selectRow(0)
    assert remove.isEnabled()
    driver.corpora_tab("Profile").of_document()
    driver.wait(lambda: tab.overused.rows)
    assert tab.figures.rows[0] == ("Words", {"source": "150", "translation": "175", "reference": "600"})
    assert [word.word for word in tab.overused.rows] == ["beautiful"]
    assert len(tab.plot.charts[0].series) == 3


def test_a_memorys_buttons_stay_on_when_one_of_its_units_is_deleted(start, remember):
    remember(("古镇", "old town"), ("河边", "riverside"))
    driver = start()
    driver.window.show_view(2)
    view = driver.window.corpora
    driver.wait(lambda: view.units.rows)
    buttons = {each.text(): each for each in view.currentWidget().findChildren(QPushButton)}
    assert not buttons["Delete"].isEnabled()
    view.units.selectRow(0)
    driver.answer(lambda: QApplication.activeModalWidget().buttons()[0].click())
    buttons["Delete"].click()
    assert len(view.units.rows) == 1 and buttons["Settings…"].isEnabled()
