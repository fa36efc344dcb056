import csv

from PySide6.QtWidgets import QApplication, QLabel

from workbench.gui.views.ratings import RatingsTab


def cells(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def test_a_round_is_made_rated_merged_settled_and_scored(start, ws, tmp_path):
    for source, target in (("利率", "interest rate"), ("股本", "<b>equity</b>")):
        ws.glossary.add(source, target)
    (system := tmp_path / "outside.tsv").write_text("利率\tinterest rate\n股本\tshare book\n", encoding="utf-8")
    app = start()
    app.press("Ctrl+F2")
    app.window.terms.setCurrentIndex(app.window.terms.count() - 1)
    tab = app.window.terms.findChild(RatingsTab)

    def choose(form):
        """The glossary and the outside system, instead of the three rankings."""
        app.press(*["Tab"] * (3 if form is tab.form else 2))
        assert form.systems.hasFocus()
        app.press("Space", "Down", "Space", "Down", "Space", "Down", "Down", "Space")
        app.answer(system)
        form.add_system()
        form.dialog.activateWindow()
        app.wait(lambda: form.dialog.isAncestorOf(QApplication.focusWidget()))
        app.press("Return")

    app.answer(lambda: choose(tab.form))
    tab.new()
    app.regain_focus()
    page = tab.rating
    assert len(page.items.rows) == 3 and page.reviewer.hasFocus()
    app.type("Ana 1")
    app.do("Return")
    app.press("3", "Up", "0", "1", "Return")
    app.type("see 2 below")
    app.press("Return", "2", "3")
    assert [item[3:] for item in ws.ratings.blind("Round 1", "Ana 1")] == [
        ("acceptable", ""),
        ("fixable", "see 2 below"),
        ("neither", ""),
    ]
    assert page.count.text() == "3 of 3 rated"

    page.reviewer.setFocus()
    app.press("Ctrl+A")
    app.type("Bo")
    app.do("Return")
    seen = str([cells(page.items), [label.text() for label in page.findChildren(QLabel)], page.comment.text()])
    assert "<b>equity</b>" in seen and not any(word in seen for word in ("Ana", "outside", "Neither", "below"))

    app.answer("Bo", sheet := tmp_path / "bo.xlsx")
    tab.send()
    app.regain_focus()
    assert sheet.exists()
    ws.ratings.send(returned := tmp_path / "bo.csv", "Round 1", "Bo")
    header, *rows = csv.reader(returned.read_text(encoding="utf-8-sig").splitlines())
    with returned.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([*row[:3], n, *row[4:]] for row, n in zip(rows, "133", strict=True))])
    tab.switch.button(1).click()
    app.answer(returned)
    tab.merge()
    app.regain_focus()
    assert cells(tab.results.agreement)[0][:3] == ["S", "0.500", "moderate"]
    tab.setFocus()
    app.do("1")
    assert cells(tab.results.disagreements)[0][2:] == ["", "Ana 1", "Bo", "Ana 1: see 2 below", "Acceptable"]
    assert sorted(row[1] for row in cells(tab.results.shares)) == ["100.0%", "50.0%"]

    tab.switch.button(2).click()
    app.answer(lambda: choose(tab.scores.form))
    tab.scores.score()
    app.regain_focus()
    assert [row[:5] for row in cells(tab.scores.systems)] == [
        ["Glossary", "2", "2", "2", "100.0"],
        ["outside.tsv", "2", "2", "1", "50.0"],
    ]
    assert "tok:13a" in tab.scores.settings.text()
