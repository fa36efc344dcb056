import shutil

import toymodel

pytestmark = toymodel.needs_extra


def opened(driver):
    driver.window.show_view(2)
    corpora = driver.window.corpora
    corpora.setCurrentIndex([corpora.tabText(n) for n in range(corpora.count())].index("Training"))
    return corpora.currentWidget().page


def test_too_little_text_is_refused(start):
    driver, refusals = start(), []
    driver.session.failed.connect(refusals.append)
    tab = opened(driver)
    assert "No neural model" in tab.model.text() and not tab.resuming.isVisible()
    driver.answer(lambda: driver.press("Return"))
    tab.train()
    driver.wait(lambda: refusals)
    assert "at least 1,000" in refusals[0] and not tab.stopping.isVisible()


def test_rounds_appear_while_other_work_goes_on_and_it_can_be_stopped(start, ws, tmp_path, tmp_path_factory):
    ws.neural.resume(shutil.copytree(toymodel.trained(tmp_path_factory).folder, tmp_path / "run"))
    driver, said = start(), []
    driver.session.said.connect(said.append)
    tab = opened(driver)
    assert len(tab.table.rows) == 4 and tab.adopting.isVisible() and "best round" in tab.verdict.text()
    driver.answer("99")
    tab.resuming.click()
    driver.wait(lambda: len(tab.table.rows) > 4)
    assert not (driver.session.work.busy or tab.resuming.isEnabled())
    tab.stopping.click()
    driver.settle()
    assert "can be resumed" in said[-1] and tab.resuming.isEnabled()
    assert tab.plot.charts[0].steps[:3] == ["0", "1", "2"] and tab.run.turns
