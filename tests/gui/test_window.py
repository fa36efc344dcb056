import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QTabBar, QTableView, QTextEdit

from workbench import WorkbenchError
from workbench.gui import preferences, theme
from workbench.gui import start as starting


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *buttons))
    app.settle()


def test_a_dropped_file_opens_and_the_dictionary_answers_in_an_empty_workspace(start, tmp_path):
    app = start()
    (tmp_path / "a.txt").write_bytes("寺庙很古老，<b>值得一看。".encode("gb18030"))
    drop(app, tmp_path / "a.txt")
    assert (app.view.candidates.chosen.text, app.view.candidates.chosen.origin) == ("temple", "dictionary")
    assert "Import a memory" in app.view.memory.page.toPlainText()
    app.press("Alt+1")
    assert app.text == "Temple"
    app.press("F2")
    app.type("gulao")
    app.wait(lambda: "古老" in app.view.candidates.page.toPlainText())


def test_an_unreadable_file_is_named_with_its_cause(start, ws, tmp_path):
    app = start()
    (tmp_path / "i.docx").write_bytes(b"not a zip")
    drop(app, tmp_path / "i.docx")
    assert app.window.banner.text.text().startswith("⚠ i.docx: ") and ws.documents.all() == []


def test_an_unfinished_document_is_exported_only_if_insisted_on(start, tmp_path):
    app = start("古桥。古塔。")
    app.type("Old bridge.")
    app.do("Ctrl+S", tmp_path / "no.txt", lambda: app.press("Return"))
    app.regain_focus()
    app.do("Ctrl+S", tmp_path / "yes.txt", lambda: app.press("Tab", "Space"))
    assert [file.read_text(encoding="utf-8-sig") for file in tmp_path.glob("*.txt")] == ["Old bridge. 古塔。"]


def test_terms_and_units_are_edited_in_their_views(start, ws, remember):
    remember(("古桥", "Old brigde"), ("古塔", "Old pagoda"))
    ws.glossary.add("亭", "pavilion")
    ws.glossary.add("塔", "tower")
    app = start()
    app.do("Ctrl+F2")
    app.type("TOW")
    app.window.terms.glossary.selectRow(0)
    app.window.terms.glossary.setFocus()
    app.do("Return", "pagoda")
    assert [pair.target for pair in ws.glossary.pairs()] == ["pavilion", "pagoda"]
    app.do("Ctrl+F3")
    units = app.window.corpora.units
    units.selectRow(0)
    units.setFocus()
    app.do("Return", lambda: (app.press("Ctrl+A"), app.type("Old bridge"), app.press("Tab", "Return")))
    app.press("Down")
    app.do("Ctrl+D", lambda: app.press("Tab", "Space"))
    assert [stored.unit.target for stored in ws.memory.units("test")] == ["Old bridge"]


def test_an_import_can_be_cancelled_while_typing_goes_on(start, ws, tmp_path):
    (tmp_path / "big.tsv").write_text("".join(f"第{n}页\tPage {n}\n" for n in range(400_000)), encoding="utf-8")
    app = start("古桥")
    with app.qtbot.waitSignal(app.session.work.progressed, timeout=60_000):
        app.window.files.import_memories([tmp_path / "big.tsv"])
    app.session.work.cancel()
    app.type("Old bridge")
    app.do("Ctrl+Return")
    assert [(memory.name, memory.size) for memory in ws.memory.all()] == [("My translations", 1)]


def test_text_that_cannot_be_saved_stays_on_screen_until_it_can(start, ws):
    app = start("古桥。古塔。")
    app.session.ws._store.rows("pragma query_only = on")
    app.type("Old bridge")
    app.press("Down")
    assert (app.session.number, app.text) == (1, "Old bridge") and "read-only" in app.window.banner.text.text()
    app.session.ws._store.rows("pragma query_only = off")
    app.wait(lambda: ws.documents.open(app.session.name).segment(1).target.text == "Old bridge")


def test_typing_follows_its_segment_when_another_program_renumbers(start, ws):
    app = start("古桥。古塔。")
    app.press("Down")
    ws.documents.open(app.session.name).split(1, 1)
    app.type("Old pagoda")
    app.session.save()
    assert [(s.source.text, s.target.text) for s in app.session.segments][1:] == [
        ("桥。", ""),
        ("古塔。", "Old pagoda"),
    ]


def test_a_worker_that_dies_is_logged_shown_and_replaced(start, tmp_path):
    app = start("寺庙。古塔。")
    app.settle()
    app.type("Temple")
    app.session.lookups._worker.stop()
    app.wait(app.window.banner.isVisible)
    app.do("Down")
    assert app.session.segments[0].target.text == "Temple" and app.view.candidates.term == "古塔"
    log = tmp_path / "data/errors.log"
    assert "ended unexpectedly" in log.read_text(encoding="utf-8")
    log.unlink()


def test_keys_are_unique_remappable_and_clear_of_input_methods(start):
    app = start("古桥")
    commands = app.window.commands
    for id, (action, made) in commands.actions.items():
        assert all(keys.toString() and commands.holders(keys, action.place) == [id] for keys in made.shortcuts())
    assert not any(commands.holders(QKeySequence(k)) for k in ("Ctrl+Space", "Shift+Space", "Ctrl+.", "Ctrl+Shift+F"))
    assert commands.remap("copy-source", "Ctrl+J") == "join"
    app.window.close()
    again = start()
    again.press("Ctrl+J")
    assert again.text == "古桥"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_fits_a_small_laptop_and_every_control_has_a_name(start, language):
    app = start("古桥", language=language)
    app.press("Ctrl+H", "Ctrl+=")
    app.window.appearance.toggle_theme()
    least = app.window.minimumSizeHint()
    assert least.width() <= 1200 and least.height() <= 640 and theme.colours != theme.Colours()
    for kind in (QLineEdit, QTextEdit, QComboBox, QTableView):
        assert all(widget.accessibleName() for widget in app.window.findChildren(kind))
    assert all(
        b.accessibleName() or b.text()
        for b in app.window.findChildren(QAbstractButton)
        if b.isVisible() and not isinstance(b.parent(), QLineEdit)
    )


def test_missing_system_libraries_are_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(starting, "_loads", lambda library: "cursor" not in library)
    with pytest.raises(WorkbenchError, match="apt install libxcb-cursor0"):
        starting.check_linux()


def test_a_path_typed_slowly_into_the_file_dialog_opens(start, tmp_path):
    (file := tmp_path / "a.txt").write_text("古桥", encoding="utf-8")
    (tmp_path / "ab.txt").touch()
    app = start()
    preferences.put("folder", str(tmp_path))

    def type_slowly():
        for character in str(file):
            app.qtbot.keyClicks(QApplication.activePopupWidget() or QApplication.focusWidget(), character)
            app.qtbot.wait(20)
        app.press("Return")
        if dialog := QApplication.activeModalWidget():
            dialog.reject()

    app.do("Ctrl+O", type_slowly)
    assert app.session.name == "a.txt"


def test_no_tab_bar_of_an_earlier_layout_is_left_over_the_panes(start):
    view = start().view

    def tabs():
        return [bar.count() for bar in view.findChildren(QTabBar) if not bar.visibleRegion().isEmpty()]

    for pane in (view.checks, view.preview):
        pane.bring_up()
    view.save_layout()
    view.reset_layout()
    assert tabs() == []
    view = start().view
    assert tabs() == [] and view.preview.isVisible() and not view.checks.isVisible()


def test_a_message_moves_nothing_above_it(start):
    app = start("古桥。")
    before = app.target.mapToGlobal(QPointF())
    app.session.tell("Done.")
    app.settle()
    assert app.window.banner.isVisible() and app.target.mapToGlobal(QPointF()) == before


@pytest.mark.parametrize("language", ["en", "zh"])
def test_menus_are_short_and_open_by_keyboard(start, language):
    app = start("古桥。", language=language)
    commands = app.window.commands
    assert max(sum(not a.isSeparator() for a in menu.actions()) for menu in commands.menus.values()) <= 16
    app.press("Alt+F")
    assert commands.actions["open"][1] in QApplication.activePopupWidget().actions()
    QApplication.activePopupWidget().close()
    commands.remap("copy-source", "Alt+F")
    app.target.setFocus()
    app.do("Alt+F")
    assert app.text == "古桥。"


def test_the_note_on_missing_formatting_names_the_key_that_places_it(start, tmp_path):
    app = start()
    (tmp_path / "a.md").write_text("请看**这里**的图。", encoding="utf-8")
    drop(app, tmp_path / "a.md")
    app.type("See the map.")
    app.do("Ctrl+Return")
    app.wait(lambda: any(note.endswith("F9 places it.") for note, _ in app.view.grid.rows.notes(app.session.segment)))
