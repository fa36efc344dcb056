import shutil

import pytest

from workbench import Workspace
from workbench.corpus.index import LEARNT
from workbench.corpus.shelf import Shelf

PAIRS = [(f"{a}{b}在城东。", f"Sight {ord(a) + ord(b)}") for a in "甲乙丙丁戊己" for b in "桥塔寺园亭街"]


def targets(path, text="甲桥在城东。", **options):
    with Workspace.open(path, **options) as ws:
        return [match.target.text for match in ws.memory.lookup(text, 100, edit_only=True)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
    ],
)
def test_a_damaged_cache_is_rebuilt(ws, remember, damage):
    remember(*PAIRS)
    assert targets(ws.path) == [PAIRS[0][1]]
    [file] = Shelf(ws.path).folder.glob("*/tokens0/bigrams.npy")
    damage(file)
    assert targets(ws.path) == [PAIRS[0][1]]


def test_an_older_copy_put_in_the_workspaces_place_does_not_use_its_index(tmp_path):
    path, copy, file = tmp_path / "a.workbench", tmp_path / "copy", tmp_path / "pairs.tsv"
    Workspace.create(path).close()
    shutil.copy(path, copy)
    for pairs in (PAIRS, PAIRS[::-1]):
        shutil.copy(copy, path)
        file.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
        with Workspace.open(path) as ws:
            ws.memory.import_file(file)
        assert targets(path) == [PAIRS[0][1]]


def test_a_workspace_that_does_not_build_takes_up_what_another_has_built(ws, remember):
    remember(*PAIRS, *((f"第{n}页", f"Page {n}") for n in range(2100)))
    with Workspace.open(ws.path, builds=False) as window:
        assert (window.needs_learning(), window.memory.lookup("甲桥在城东。")) == (True, [])
        remember(*((f"第{n}章", f"Chapter {n}") for n in range(11_000)))
        window.documents.open(window.documents.add_text("刚刚确认").name).confirm(1, "Just confirmed")
        assert window.memory.lookup("刚刚确认")[0].score == 100
        assert (ws.learn(), ws.learn()) == (True, False)
        window.refresh()
        assert (window.needs_learning(), window.memory.lookup("甲桥在城东。")[0].score) == (False, 100)


def test_old_generations_and_the_indexes_of_deleted_workspaces_are_removed(ws, remember, tmp_path):
    with Workspace.create(tmp_path / "gone.workbench") as gone:
        gone.learn()
    gone.path.unlink()
    for memory in ("one", "two"):
        remember(*PAIRS, memory=memory)
        ws.learn()
    assert (len(Shelf(ws.path).marks()), Shelf(gone.path).folder.exists()) == (1, False)


def test_words_asked_for_before_their_layer_is_loaded_do_not_hide_it(ws, remember):
    remember(*PAIRS)
    ws.learn()
    with Workspace.open(ws.path, builds=False) as other:
        index = other._index
        index.withholds_links = True
        assert not index.ready(LEARNT).generation.lexicon(1).stems.strings
        index.withholds_links = False
        assert "sight" in index.ready(LEARNT).generation.lexicon(1).stems.strings
