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


def test_filtering_from_the_end_of_a_long_document_lays_out_few_rows(start, monkeypatch):
    app, measured = start("\n".join(f"{'古桥' if n % 2 else '寺庙'}{n}" for n in range(1000))), set()
    grid, height = app.view.grid, app.view.grid.rows.text_height
    app.session.go(1000)
    monkeypatch.setattr(grid.rows, "text_height", lambda segment: measured.add(segment.number) or height(segment))
    grid.show_only(lambda segment: "古桥" in segment.source.text)
    assert len(measured) < 100 and app.session.segment in grid.in_view()
