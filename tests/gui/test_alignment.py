from oldtexts import GROUPS, both, sentences
from PySide6.QtWidgets import QPushButton


def test_an_alignment_is_put_right_by_keyboard_and_sent(start, ws, tmp_path):
    ws.alignments.open(ws.alignments.add(*both(tmp_path)).name).move(2, "target", down=True)
    driver = start()
    driver.press("Ctrl+F3")
    tab = driver.window.corpora.alignment
    driver.window.corpora.setCurrentWidget(tab)
    driver.wait(lambda: tab.groups.rows)
    tab.setFocus()
    assert (tab.doubts.rows, tab.number) == ([2, 3], 2)
    driver.press("Ctrl+J")
    assert len(tab.groups.rows) == 6
    driver.press("Ctrl+Z", "Down", "Alt+Up", "Return")
    assert tab.number == 2
    driver.press("Return", "Ctrl+End", "Del")
    assert tab.groups.rows == ws.alignments.groups("town")
    assert sentences(tab.groups.rows) == GROUPS and not tab.doubts.rows
    driver.answer("Old brochures")
    tab.send()
    driver.wait(ws.memory.all)
    assert ws.memory.named("Old brochures").size == 6


def test_enter_takes_doubtful_groups_before_lone_sentences(start, ws, tmp_path):
    editor = ws.alignments.open(ws.alignments.add(*both(tmp_path)).name)
    editor.merge(5)
    editor.split(2, 1, 0)
    driver = start()
    driver.press("Ctrl+F3")
    driver.window.corpora.setCurrentWidget(tab := driver.window.corpora.alignment)
    driver.wait(lambda: tab.groups.rows)
    tab.setFocus()
    tab.groups.go(1)
    driver.press("Return")
    assert tab.groups.rows[tab.number - 1].state == "doubtful"
    assert tab.doubts.model().index(0, 0).data().startswith("regrouped")


def test_the_tab_s_keys_are_remapped_apart_from_the_editor_s(start, ws, tmp_path):
    ws.alignments.add(*both(tmp_path))
    driver = start()
    commands = driver.window.commands
    assert commands.remap("align-merge", "Ctrl+R") is None and commands.keys("rewrite") == "Ctrl+R"
    assert commands.remap("align-split", "Ctrl+O") == "open"
    driver.press("Ctrl+F3")
    driver.window.corpora.setCurrentWidget(tab := driver.window.corpora.alignment)
    driver.wait(lambda: tab.groups.rows)
    tab.setFocus()
    size = len(tab.groups.rows)
    driver.press("Ctrl+J", "Ctrl+R", "Ctrl+Return")
    assert len(tab.groups.rows) == size - 1 and tab.groups.rows[0].state == "accepted"
    assert "Merge (Ctrl+R)" in [each.text() for each in tab.findChildren(QPushButton)]
    driver.window.corpora.setCurrentIndex(0)
    driver.press("Ctrl+R")
    assert len(ws.alignments.groups("town")) == size - 1
