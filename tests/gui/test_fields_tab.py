from PySide6.QtWidgets import QApplication, QComboBox

TEXT = "寺院里供奉着观音菩萨，还有塔。\n古刹内有佛像和高僧。\n烤鸭是名菜。\n饺子是小吃。"


def test_the_field_is_shown_overruled_and_explored(start, tmp_path):
    app = start(TEXT)
    shown, pane = app.window.status.field, app.view.candidates
    app.settle()
    assert shown.isVisible() and shown.text() == "Field: Religion and belief"
    pane.look_up("塔")
    app.settle()
    assert "Usual in the field: Religion and belief" in pane.page.toPlainText()

    def pick(choice):
        QApplication.activeModalWidget().findChild(QComboBox).setCurrentText(choice)
        app.press("Return")

    app.answer(lambda: pick("No field"))
    shown.click()
    app.wait(lambda: shown.text() == "No field")
    pane.look_up("塔")
    app.settle()
    assert pane.list.candidates and not any(candidate.field for candidate in pane.list.candidates)

    tab = app.corpora_tab("Fields")
    app.wait(lambda: tab.results.concepts.rows)
    assert "Religion and belief" in tab.results.title.text()
    tab.tree.topLevelItem(0).setExpanded(True)
    assert tab.tree.topLevelItem(0).child(0).text(1) == "Dynasties"
    app.answer(lambda: pick("Combined"))
    tab.cluster()
    app.wait(lambda: tab.results.members.rows)
    assert [len(cluster.members) for cluster in tab.results.clusters.rows] == [2, 2]

    (path := tmp_path / "own.txt").write_text("<b>佛门\n  寺院\n  古刹\n  高僧\n其他\n", encoding="utf-8")
    app.answer(path)
    tab.add()
    app.wait(lambda: tab.results.title.text().endswith("<b>佛门"))
    tab.toggle_use()
    app.wait(lambda: tab.ontology.in_use)
    assert app.session.ws.fields.in_use() == "own.txt"
