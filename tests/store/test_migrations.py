import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from workbench import Workspace
from workbench.store import schema


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        names = [name for (name,) in db.execute("select name from sqlite_master where type = 'table'")]
        return {name: [dict(row) for row in db.execute(f"select * from {name}")] for name in names}


@pytest.fixture
def first(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "first.workbench")) as db:
        db.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    return path


def test_format_1_keeps_every_value_and_gains_the_new_tables(first, ws):
    before = tables(first)
    with Workspace.open(first) as opened:
        assert opened._store.value("pragma user_version") == schema.FORMAT
    after = tables(first)
    assert after.keys() == tables(ws.path).keys()
    for name in before.keys() - {"_sqlite_migrations"}:
        assert all(old.items() <= new.items() for old, new in zip(before[name], after[name], strict=True)), name


def test_format_1_can_be_worked_on(first, tmp_path):
    (guide := tmp_path / "guide.txt").write_text("The bridge is the oldest in the town.")
    with Workspace.open(first) as ws:
        editor = ws.documents.open("zh.txt")
        assert editor.segment(2).comments[0].text == "Check the length"
        assert ws.memory.lookup("古桥建于明代。")[0].target == editor.segment(1).target
        assert ws.candidates.find("古桥")[0].text == "old bridge"
        assert "temple fair" in ws.candidates.from_dictionary("庙会")
        editor.undo()
        assert not editor.segment(2).comments
        assert ws.corpora.import_file(guide).imported == 1
