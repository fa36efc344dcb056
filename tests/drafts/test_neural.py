"""Drafting with a model that is really trained, and with a published one."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
import toymodel
from toymodel import UNSEEN, needs_extra

from workbench import WorkbenchError, Workspace
from workbench.drafts.engine import Request, Settled

SOURCE = "老师参观古老的寺庙。"


@pytest.fixture
def folder(tmp_path_factory):
    return toymodel.trained(tmp_path_factory).model(0)


@pytest.fixture
def draft(ws, folder):
    ws.neural.use(folder)
    return lambda source=SOURCE, **rest: next(ws.neural.translate([Request(source, **rest)]))[0].text


def test_without_the_extra_it_says_how_to_add_it(ws, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    for words in ["train"], ["model", "download"]:
        assert 'pip install ".[neural]"' in run(*words, fails=True).output
    with pytest.raises(WorkbenchError, match="not installed"):
        next(ws.neural.translate([Request(SOURCE)]))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert "Python install" in run("model", "show").output


def test_asking_what_is_lacking_loads_no_library(ws):
    code = "import sys, workbench; workbench.Workspace.open(sys.argv[1]).neural.problem(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, ws.path], capture_output=True, text=True, check=True).stdout
    assert "workbench.drafts.neural.neural" in loaded
    assert {"torch", "transformers", "huggingface_hub"}.isdisjoint(loaded.split())


@needs_extra
class TestDrafts:
    def test_sentences_never_seen_are_translated_both_ways(self, ws, folder):
        for side in 0, 1:
            (neural := ws.facing(side).neural).use(folder.parent)
            found = list(neural.translate([Request(both[side]) for both in UNSEEN[:10]], best=3))
            assert sum(drafts[0].text == both[1 - side] for drafts, both in zip(found, UNSEEN, strict=False)) >= 8
            assert all(a.score >= b.score >= c.score and a.text != b.text for a, b, c in found)

    def test_settled_renderings_go_where_their_sources_would(self, draft):
        place = Settled(7, 10, "Lingyin Sì (灵隐)")
        text = draft("老师参观古老的灵隐寺。", settled=(place,))
        assert text.startswith("The teacher visits") and text.rstrip(".").endswith(" ancient Lingyin Sì (灵隐)")

    def test_more_settled_spans_than_markers_are_all_kept(self, draft):
        names = ["Ann", "calls on", "age-old", "shrine", "Ann", "Bo"]
        text = draft(SOURCE * 2, settled=tuple(Settled(2 * n, 2 * n + 2, name) for n, name in enumerate(names)))
        assert all(text.lower().count(name.lower()) == names.count(name) for name in names), text

    @pytest.mark.parametrize(
        "typed", ["T", "The teacher", "The teacher ", "The teacher vis", "The teacher visits the a"]
    )
    def test_typing_is_completed(self, draft, typed):
        assert draft(typed=typed) == "The teacher visits the ancient temple."

    def test_typing_is_kept_to_the_letter(self, draft):
        for typed in "  Ｔhe\u00a0𠮷 </s> <pad>", ">>x<< Zq", "“":
            assert (text := draft(typed=typed)).startswith(typed) and len(text) > len(typed)

    def test_a_rendering_typed_or_begun_is_not_repeated(self, draft):
        for typed in "The Master Wu vi", "The Mast":
            assert draft(typed=typed, settled=(Settled(0, 2, "Master Wu"),)).count("Master Wu") == 1

    def test_forbidden_words_are_avoided_unless_typed(self, draft):
        assert "temple" not in draft(forbidden=("Temple",))
        assert "ancient temple" not in draft(forbidden=("ancient temple",))
        assert draft(typed="The teacher", forbidden=("teacher",)).endswith("ancient temple.")

    def test_an_empty_or_endless_source_gets_no_draft(self, ws, draft):
        assert list(ws.neural.translate([Request(" "), Request(SOURCE * 200)])) == [[], []]


@needs_extra
class TestChoosing:
    def test_the_choice_is_remembered_until_its_folder_goes(self, ws, run, folder, tmp_path):
        assert "No neural model" in ws.neural.problem()
        run("model", "use", copy := shutil.copytree(folder, tmp_path / "copy"))
        assert run("model", "show", "--json") == [{"direction": "zh-CN → en", "folder": str(copy), "problem": ""}]
        assert ws.reversed().neural.problem()
        shutil.rmtree(copy)
        assert "no longer" in ws.neural.problem()

    def test_unfit_folders_are_refused(self, ws, folder, tmp_path):
        copy = shutil.copytree(folder, tmp_path / "copy")
        with pytest.raises(WorkbenchError, match="copy: this model does not translate en → zh-CN"):
            ws.reversed().neural.use(copy)
        for spoil, cause in [
            (lambda: (copy / "model.safetensors").write_bytes(b"cut"), "cannot be loaded"),
            (lambda: (copy / "config.json").write_text('{"model_type": "own", "auto_map": {}}'), "only Marian"),
            (lambda: (copy / "model.safetensors").rename(copy / "pytorch_model.bin"), "no other kind of weights"),
            (lambda: shutil.rmtree(copy), "not a model's folder"),
        ]:
            spoil()
            with pytest.raises(WorkbenchError, match=f"copy: .*{cause}"):
                ws.neural.use(copy)
        assert ws.neural.chosen() is None

    def test_older_weights_are_taken_only_from_the_publisher_of_opus_mt(self, ws, folder, tmp_path, monkeypatch):
        import huggingface_hub
        import torch

        from workbench.drafts.neural.models import Model

        hub = shutil.copytree(folder, tmp_path / "hub", ignore=shutil.ignore_patterns("*.safetensors"))
        torch.save(Model(folder, ws.pair).net.state_dict(), hub / "pytorch_model.bin")
        (hub / "modeling.py").touch()
        settings = json.loads((hub / "tokenizer_config.json").read_bytes())
        (hub / "tokenizer_config.json").write_text(json.dumps(settings | {"source_lang": "zho", "target_lang": "eng"}))

        def fetch(name, file, local_dir):
            local_dir.mkdir(parents=True, exist_ok=True)
            shutil.copy(hub / file, local_dir)

        files = [SimpleNamespace(rfilename=file.name, size=1) for file in hub.iterdir()]
        monkeypatch.setattr(huggingface_hub, "model_info", lambda name, **_: SimpleNamespace(siblings=files))
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
        for name, cause in ("someone/opus-mt-zh-en", "no other kind of weights"), ("../up", "not the name of a model"):
            with pytest.raises(WorkbenchError, match=cause):
                ws.neural.download(name)
        fetched = ws.neural.download()
        assert fetched.name == "Helsinki-NLP--opus-mt-zh-en"
        assert {file.suffix for file in fetched.iterdir()} == {".json", ".spm", ".safetensors"}
        assert next(ws.neural.translate([Request(SOURCE)]))[0].text == "The teacher visits the ancient temple."


@needs_extra
@pytest.mark.skipif(not os.environ.get("WORKBENCH_TEST_HUB"), reason="WORKBENCH_TEST_HUB=1 allows a 240 MB download")
def test_a_published_model(ws, tmp_path):
    with Workspace.create(tmp_path / "german.workbench", "en", "de") as german:
        folder, source = german.neural.download("google-t5/t5-small"), "The house is near the lake."
        requests = [
            Request(source),
            Request(source, (Settled(22, 26, "Westsee"),), forbidden=("Nähe",), typed="Das Geb"),
        ]
        free, held = (found[0].text for found in german.neural.translate(requests))
    assert free.startswith("Das Haus") and "See" in free
    assert held.startswith("Das Gebäude") and held.count("Westsee") == 1 and "Nähe" not in held
    with pytest.raises(WorkbenchError, match="does not translate zh-CN → en"):
        ws.neural.use(folder)
