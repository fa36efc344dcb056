from driver import deaf
from PySide6.QtWidgets import QPushButton

from workbench.folders import cache_folder
from workbench.gui.tasks import lookups, warming


def test_cancel_ends_work_that_does_not_hear_it(start):
    app, answers = start("古桥"), []
    with app.qtbot.waitSignal(app.session.work.progressed, timeout=60_000):
        app.session.run(answers.append, deaf)
    [cancel] = [each for each in app.window.status.findChildren(QPushButton) if each.text() == "Cancel"]
    with app.qtbot.waitSignal(app.session.work.idled, timeout=10_000):
        cancel.click()
    assert (answers, app.window.status.currentMessage()) == ([], "Cancelled.")
    app.session.run(answers.append, lookups.stops, "")
    app.wait(lambda: answers)


def test_on_the_first_start_the_dictionary_answers_until_the_links_are_ready(start, monkeypatch, tmp_path):
    (cache_folder() / "warmed").unlink(missing_ok=True)
    app = start(sample=True)
    app.settle()
    pane, learning = app.view.candidates, app.session.learning
    assert warming.is_due() and pane.list.candidates[0].count
    learning.warm_up()
    app.wait(lambda: pane.answered and not any(each.count for each in pane.list.candidates))
    assert pane.list.candidates[0].origin == "dictionary"
    learning.catch_up()
    app.wait(lambda: pane.list.candidates[0].count)
    assert not warming.is_due()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert warming.is_due()
