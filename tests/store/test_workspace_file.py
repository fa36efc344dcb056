import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from workbench import WorkbenchError, Workspace
from workbench.store import schema


def test_a_newer_format_is_refused_untouched(ws):
    ws.close()
    with closing(sqlite3.connect(ws.path)) as db:
        db.execute(f"pragma user_version = {schema.FORMAT + 1}")
    before = ws.path.read_bytes()
    with pytest.raises(WorkbenchError, match="newer Lacuna Workbench"):
        Workspace.open(ws.path)
    assert ws.path.read_bytes() == before


def test_a_later_migration_is_applied_once_and_keeps_the_work(ws, monkeypatch):
    ws.documents.open(ws.documents.add_text("古桥").name).confirm(1, "Old bridge")
    ws.close()
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)

    def rebuild(db):
        db["documents"].transform(column_order=["id", "side", "name"])
        db.execute(f"pragma user_version = {schema.FORMAT}")

    monkeypatch.setitem(schema.MIGRATIONS, "rebuild documents", rebuild)
    for _ in range(2):
        with Workspace.open(ws.path) as later:
            assert later.documents.open("Pasted text.txt").segment(1).target.text == "Old bridge"


def test_other_files_are_not_taken_for_workspaces(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("create table notes (text)")
    (tmp_path / "letter.txt").write_text("Dear reader, " * 99)
    for file in (tmp_path / "other.db", tmp_path / "letter.txt"):
        before = file.read_bytes()
        with pytest.raises(WorkbenchError, match=f"{file.name}: this is not a Lacuna Workbench workspace"):
            Workspace.open(file)
        with pytest.raises(WorkbenchError, match="exists already"):
            Workspace.create(file)
        assert file.read_bytes() == before


def test_the_one_file_holds_everything_after_closing_even_in_a_synced_folder(tmp_path):
    path = tmp_path / "OneDrive - 公司 #1" / "同步空间" / "job.workbench"
    with Workspace.create(path) as ws, Workspace.open(path) as second:
        second.glossary.add("亭", "pavilion")
        ws.glossary.add("塔", "pagoda")
        ws.backups.make()
        ws.close()
        shutil.copy(path, tmp_path / "copy.workbench")
    with Workspace.open(tmp_path / "copy.workbench") as copy:
        assert [pair.target for pair in copy.glossary.pairs()] == ["pavilion", "pagoda"]


def test_a_truncated_workspace_is_left_alone_and_its_backup_offered(ws, run):
    ws.glossary.add("亭", "pavilion")
    run("backup", "make")
    ws.close()
    ws.path.write_bytes(cut := ws.path.read_bytes()[:9000])
    assert "There is a backup from" in run("glossary", "list", fails=True).stderr
    with Workspace.open(run("backup", "restore").stdout.strip()) as restored:
        assert [pair.target for pair in restored.glossary.pairs()] == ["pavilion"]
    assert ws.path.read_bytes() == cut


def test_backups_roll(ws):
    assert ws.backups.due()
    ws.backups.folder.mkdir(parents=True)
    for days in range(2, 10):
        for hour in (9, 12, 15):
            time = datetime.now().replace(hour=hour) - timedelta(days)
            (ws.backups.folder / f"{time:%Y-%m-%d %H.%M.%S}.workbench").touch()
    ws.backups.make()
    assert [backup.time.hour for backup in ws.backups.all()[1:]] == [15, 12, 15, 15, 15]
    assert not ws.backups.due()


def test_a_full_disk_is_explained_and_changes_nothing(ws):
    editor = ws.documents.open(ws.documents.add_text("古桥").name)
    ws._store.rows(f"pragma max_page_count = {ws._store.value('pragma page_count')}")
    with pytest.raises(WorkbenchError, match="the disk is full"):
        editor.confirm(1, "bridge " * 2000)
    assert (editor.segment(1).status, ws.memory.all()) == ("new", [])
