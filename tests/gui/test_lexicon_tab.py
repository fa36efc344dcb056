from comparable import ENGLISH, HIDDEN, TRUTH, files
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget

from workbench.gui.panes.candidate_list import tag_of
from workbench.gui.plot import Plot
from workbench.gui.views.lexicon import LexiconTab
from workbench.mining.lexicon.model import DEPTHS, Point


def test_from_two_corpora_to_candidates_the_glossary_and_similar_words(ws, start, tmp_path):
    *texts, seeds = files(tmp_path)
    for file in texts:
        ws.corpora.import_file(file, language=file.stem)
    ws.candidates.dictionaries.import_file(seeds)
    driver = start()
    tab = LexiconTab(driver.session, None)
    driver.qtbot.addWidget(tab)
    tab.show()

    def tick():
        QApplication.activeModalWidget().findChild(QListWidget).item(0).setCheckState(Qt.CheckState.Checked)
        driver.press("Return")

    driver.answer(tick, tick)
    tab.learn()
    driver.wait(lambda: tab.guesses.rows)
    word = tab.guesses.rows[0].word
    assert word in HIDDEN and tab.guesses.rows[0].candidates[0] == TRUTH[word]

    driver.answer("mine")
    tab.offer()
    driver.wait(lambda: len(ws.candidates.dictionaries.all()) == 2)
    assert (TRUTH[word], "learnt, unsure") in [(c.text, tag_of(c)) for c in ws.candidates.find(word)]
    driver.answer(lambda: driver.press("Return"))
    tab.add_to_glossary()
    assert [pair.target for pair in ws.glossary.translations(word)] == [TRUTH[word]]

    tab.look_up(ENGLISH[50])
    driver.wait(lambda: tab.neighbours.rows)
    assert tab.neighbours.rows[0].word in ENGLISH[47:54]

    tab.show_study([Point("Seed pairs", "100", "vsm", 20, dict.fromkeys(DEPTHS, 5.0))])
    assert tab.findChild(Plot).charts[0].series["VSM"] == [5.0]
