import shutil

import pytest
import toymodel
from filelock import FileLock
from toymodel import PAIRS, needs_extra

from workbench import WorkbenchError
from workbench.drafts.neural.runs import Run
from workbench.drafts.neural.texts import MARKERS, Texts
from workbench.errors import Cancelled

pytestmark = needs_extra


@pytest.fixture
def done(tmp_path_factory):
    return toymodel.trained(tmp_path_factory)


@pytest.fixture
def copy(done, tmp_path):
    return shutil.copytree(done.folder, tmp_path / "copy")


def test_each_way_learns_from_what_the_other_generates(done):
    alone = Texts.read(done.folder).alone
    turns = [(0, 1, 110, 0), (0, 0, 110, 0), (1, 1, 116, len(alone[0])), (1, 0, 116, len(alone[1]))]
    assert [outcome[:4] for outcome in done.outcomes] == turns
    assert all(done.best(side).bleu > 80 and done.best(side).perplexity < 2 for side in (0, 1))


def test_nothing_held_out_is_learnt_from(done):
    texts = Texts.read(done.folder)
    assert (len(texts.pairs), len(texts.held_out)) == (900, 100) and 150 < len(texts.alone[0]) < 200
    for side in 0, 1:
        learnt = {both[side] for both in texts.pairs} | set(texts.alone[side])
        assert learnt.isdisjoint(both[side] for both in texts.held_out)
    assert all(set(source) & set(MARKERS) == set(target) & set(MARKERS) != set() for source, target in texts.marked)


def test_a_run_stopped_and_resumed_ends_as_an_unbroken_one(ws, copy, tmp_path):
    broken, shares = shutil.copytree(copy, tmp_path / "broken"), set()

    def stop_halfway(stage, share):
        shares.update([share] * stage.endswith("learning"))
        if len(shares) > 3:
            raise Cancelled

    with pytest.raises(Cancelled, match="can be resumed"):
        ws.neural.resume(broken, 2, stop_halfway)
    assert ws.neural.history().turns == [(2, 1), (2, 0)]
    assert ws.neural.resume().outcomes == ws.neural.resume(copy, 2).outcomes
    assert len({(folder / "checkpoint 1.safetensors").read_bytes() for folder in (copy, broken)}) == 1


def test_a_worse_round_does_not_replace_the_best_nor_any_round_a_model_chosen_before(ws, done, copy):
    ws.reversed().neural.use(done.folder)
    run = Run.read(copy)
    run.outcomes[1] = run.outcomes[1]._replace(bleu=101)
    run.outcomes[::2] = [outcome._replace(bleu=0) for outcome in run.outcomes[::2]]
    run.write()
    before = [(run.model(side) / "model.safetensors").read_bytes() for side in (0, 1)]
    run = ws.neural.resume(copy, 2)
    assert [run.best(side).round for side in (0, 1)] == [0, 2]
    assert [(run.model(side) / "model.safetensors").read_bytes() == before[side] for side in (0, 1)] == [True, False]
    assert ws.reversed().neural.chosen() == done.model(1)


def test_the_command_goes_on_from_the_chosen_model(ws, run, done, remember, tmp_path):
    remember(*PAIRS[:200])
    ws.neural.use(done.folder)
    options = "--from-chosen --no-em --one-way --rounds 1 --steps 2 --json --plot"
    rows = run("train", *options.split(), plot := tmp_path / "rounds.svg")
    assert [(row["round"], row["steps"], row["generated"]) for row in rows] == [(0, 0, 0), (1, 2, 0)]
    assert rows[0]["bleu"] > 80 and sum(row["best"] for row in rows) == 1
    assert "Perplexity" in plot.read_text(encoding="utf-8")
    assert ws.neural.chosen() == ws.neural.history().model(0) and ws.neural.home() in ws.neural.chosen().parents
    assert run("train", "--history", "--json") == run("train", "--resume", "--json") == rows


def test_refusals_change_nothing(ws, run, remember, copy, tmp_path):
    remember(*PAIRS[:30] * 2)
    for words, cause in [
        (["--folder", tmp_path / "new"], "at least 1,000 different sentence pairs, and there are 30"),
        (["--folder", copy], "not an empty folder"),
        (["--from-chosen"], "No neural model"),
        (["--one-way"], "both directions"),
        (["--rounds", 101], "from 0 to 100"),
        (["--plot", "a.png"], "SVG"),
        (["--resume"], "no training to resume"),
        (["--resume", "--steps", 3], "keeps the options"),
    ]:
        assert cause in run("train", *words, fails=True).output
    assert not (tmp_path / "new").exists() and ws.neural.history() is None


def test_a_folder_in_use_or_damaged_is_named(ws, copy):
    with FileLock(copy / "lock"), pytest.raises(WorkbenchError, match="copy: another Lacuna Workbench"):
        ws.neural.resume(copy, 2)
    for name in "checkpoint 1.safetensors", "texts.json.gz", "training.json":
        (copy / name).write_bytes((copy / name).read_bytes()[:100])
        with pytest.raises(WorkbenchError, match=f"{name}: it is damaged"):
            ws.neural.resume(copy, 2)


def test_the_kept_model_has_every_weight_that_was_scored(done, tmp_path):
    from workbench.drafts.neural.learner import Learner
    from workbench.drafts.neural.models import Model

    scored = Learner(Model(done.model(0), done.pair(0)), done.folder / "checkpoint 0.safetensors").model
    scored.save(tmp_path / "kept")
    kept = Model(tmp_path / "kept", done.pair(0)).net.state_dict()
    assert not [name for name, weight in scored.net.state_dict().items() if not weight.equal(kept[name])]
