import time

import pytest

from workbench import WorkbenchError, Workspace


@pytest.fixture(autouse=True)
def own_word_list(monkeypatch, tmp_path):
    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path / "data"))


def unknown(ws, text):
    return [text[start:end] for start, end in ws.spelling.unknown(text)]


def test_misspellings_are_found_but_not_terms_addresses_or_british_forms(ws):
    ws.glossary.add("粽子", "zongzi")
    assert unknown(ws, "𠮷 The city’s harbour centre sells zongzi in the tempel: www.linxi.org") == ["tempel"]
    assert "temple" in ws.spelling.suggestions("tempel")


def test_the_word_list_serves_every_workspace(ws, tmp_path):
    ws.spelling.add_word("Linxi")
    with Workspace.create(tmp_path / "other.workbench", "de", "en-US") as other:
        assert unknown(other, "Linxi's harbour") == ["harbour"]


def test_a_hunspell_dictionary_is_used_and_a_wrong_one_refused(ws, tmp_path):
    (tmp_path / "de_DE.aff").write_text("SET UTF-8\nSFX N Y 1\nSFX N 0 n .\n", encoding="utf-8")
    (tmp_path / "de_DE.dic").write_text("1\nBrücke/N\n", encoding="utf-8")
    with Workspace.create(tmp_path / "de.workbench", "en", "de") as german:
        assert unknown(german, "Brücken Bricken") == []
        german.spelling.add_dictionary(tmp_path / "de_DE.dic")
        assert unknown(german, "Brücken Bricken") == ["Bricken"]
    with pytest.raises(WorkbenchError, match="not for English"):
        ws.spelling.add_dictionary(tmp_path / "de_DE.dic")


def test_a_long_run_without_spaces_is_read_at_once(ws):
    ws.spelling.unknown("first use")
    started = time.process_time()
    assert ws.spelling.unknown("西湖很美丽" * 4000 + "，wrod") == [(20_001, 20_005)]
    assert time.process_time() - started < 0.5
