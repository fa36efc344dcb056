import pytest
import subjects
from PySide6.QtWidgets import QApplication, QPushButton
from wikidumps import write_dump

from workbench import Workspace
from workbench.gui import dialogs
from workbench.gui.views.labels import LabelsPage


@pytest.fixture
def ws(tmp_path):
    with Workspace.create(tmp_path / "test.workbench", "en", "de") as workspace:
        subjects.fill(workspace, tmp_path)
        workspace.learn()
        yield workspace


def test_a_subjects_resources_are_made_and_its_labels_translated(start, ws, tmp_path, monkeypatch):
    app = start()
    tab = app.corpora_tab("Domains")

    def fill_in(name, terms):
        app.type(name)
        app.press("Tab", "Tab")
        app.type(terms)
        app.press("Ctrl+Return")

    app.answer(lambda: fill_in("money", "money market"))
    tab.select()
    app.wait(lambda: tab.units.rows)
    assert "money" in tab.units.rows[0].source and "market" in tab.units.rows[0].source
    tab.switch()
    app.wait(lambda: not tab.table.rows[0].enabled)

    dump = write_dump(tmp_path / "dump", "en", "de", {"Money policy": ("Geldkurs", "Money")}, {})
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: dump)
    app.answer(lambda: fill_in("titles", "money policy"))
    tab.build_titles()
    app.wait(ws.candidates.dictionaries.all)

    fields = app.corpora_tab("Fields")
    app.wait(lambda: len(fields.ontologies.rows) == 2)
    fields.ontologies.selectRow(1)
    next(each for each in fields.findChildren(QPushButton) if each.text() == "Translate labels…").click()
    page = fields.findChild(LabelsPage)
    page.start.click()
    app.wait(lambda: page.table.rows and page.table.rows[1].translation)
    assert page.table.rows[1][1:] == ("Money policy", "Geldkurs", "proposed", "titles")
    page.unreviewed.setChecked(True)
    app.answer(tmp_path / "out.ttl")
    page.export()
    app.wait((tmp_path / "out.ttl").exists)
    assert '"Versicherungsmarkt"@de' in (tmp_path / "out.ttl").read_text(encoding="utf-8")
    assert not QApplication.activeModalWidget()
