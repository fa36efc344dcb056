import pytest

from workbench import WorkbenchError, Workspace
from workbench.errors import Cancelled
from workbench.mining import extraction, sources

ENGLISH = """Glazing in the kiln
The celadon glaze cracks when the kiln cools. Potters apply the celadon glaze with a brush.
A dragon kiln climbs the hill, and people say that a dragon kiln fires many different things.
They want to make the saggar early. The saggar protects a bowl in the dragon kiln.
"""
CHINESE = """蓝夹缬的传承
蓝夹缬是浙南的印染技艺。老人用靛青染出蓝夹缬，游客都喜欢。
博物馆收藏了蓝夹缬和雕版。我们今天看到的蓝夹缬，大多是被面。
"""
GERMAN = """Die erneuerbare Energie hilft. Wir sagen, dass eine Windkraftanlage schnell läuft.
Die Windkraftanlage liefert erneuerbare Energie für die Stadt, und erneuerbare Energie ist billig.
"""


@pytest.fixture
def file(tmp_path):
    def file(text, name="text.txt"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return file


def names(found):
    return [each.term for each in found]


def test_english_terms_of_one_and_more_words_come_before_everyday_ones(ws, file):
    found = ws.reversed().terms.extract([file(ENGLISH)], limit=7)
    assert {"dragon kiln", "celadon glaze", "saggar"} <= set(names(found))
    assert not {"people", "different things", "make", "the kiln"} & set(names(found))
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    kiln = next(each for each in found if each.term == "dragon kiln")
    assert kiln.count == 3
    assert set(names(ws.reversed().terms.extract([file(ENGLISH)], minimum=3))) == {"dragon kiln", "dragon", "kiln"}
    assert [line.text for line in kiln.lines][-1] == "The saggar protects a bowl in the dragon kiln."


@pytest.mark.parametrize("term", ["蓝夹缬", "藍夾纈"])
def test_a_word_that_the_segmenter_lacks_is_found_whole_and_as_written(ws, file, term):
    assert len(ws.pair.source.words(term)) > 1
    first, *others = ws.terms.extract([file(CHINESE.replace("蓝夹缬", term))], limit=5)
    assert (first.term, first.count) == (term, 5)
    assert all(line.text[line.start : line.end] == term for line in first.lines)
    assert not [each for each in names(others) if each in term]


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        ("de", GERMAN, {"erneuerbare Energie", "Windkraftanlage"}),
        ("fr", "Le céladon est vert. On cuit le céladon, et le céladon brille.", {"céladon"}),
    ],
)
def test_other_languages(tmp_path, file, code, text, wanted):
    with Workspace.create(tmp_path / "other.workbench", code, "en") as ws:
        assert wanted <= set(names(ws.terms.extract([file(text)], limit=3)))


def test_no_term_crosses_a_line_or_a_mark(ws, file):
    found = ws.reversed().terms.extract([file("celadon\nglaze, kiln\tsaggar\n" * 3)])
    assert set(names(found)) == {"celadon", "glaze", "kiln", "saggar"}


@pytest.mark.parametrize("text", ["", " \n", "123 ... !", "的", "x" * 5000 + "的"])
def test_texts_without_terms(ws, file, text):
    assert ws.terms.extract([file(text)]) == []
    assert not any(ws.terms.features([file(text)]).values())


def test_a_memory_brings_translations_and_a_document_does_not(ws, remember, run):
    remember(*((f"{n}号寺庙很美。", f"Temple {n} is beautiful.") for n in range(9)), ("寺庙", "temple"))
    (found,) = run("terms", "extract", "--memory", "test", "--limit", 1, "--json")
    assert (found["term"], found["count"], found["translations"][0]["text"].lower()) == ("寺庙", 10, "temple")
    assert found["translations"][0]["probability"] > 0.5
    name = ws.documents.add_text(CHINESE).name
    (found,) = ws.terms.extract(documents=[name], limit=1)
    assert (found.term, found.translations, found.lines[0].origin) == ("蓝夹缬", (), name)


def test_refusals(ws, file, monkeypatch):
    for arguments, cause in (
        ({}, "Name a file"),
        ({"files": [file(ENGLISH)]}, "text.txt: this is not Chinese"),
        ({"files": [file("", "a.exe")]}, "a.exe: terms cannot be read"),
        ({"files": ["missing.txt"]}, "no such file"),
        ({"documents": ["x"]}, "no document"),
        ({"memories": ["x"]}, "no memory"),
    ):
        with pytest.raises(WorkbenchError, match=cause):
            ws.terms.extract(**arguments)
    for limit, method in (("MAX_SHARDED", ws.terms.extract), ("MAX_CHARACTERS", ws.terms.features)):
        monkeypatch.setattr(sources, limit, 20)
        with pytest.raises(WorkbenchError, match="pass 20 characters"):
            method([file(CHINESE)])


def test_a_very_large_text_gives_no_rare_misprints(ws, file, monkeypatch):
    files = [file(ENGLISH * 5 + "They saw the dragon kilnes.")]
    assert "dragon kilnes" in names(ws.reversed().terms.extract(files))
    monkeypatch.setattr(extraction, "MAX_CHARACTERS", 100)
    found = names(ws.reversed().terms.extract(files))
    assert "dragon kiln" in found and "dragon kilnes" not in found


def test_it_can_be_cancelled(ws, file):
    def cancel(task, share):
        if task == "Weighing terms":
            raise Cancelled

    with pytest.raises(Cancelled):
        ws.terms.extract([file(CHINESE)], progress=cancel)


def test_each_factor_of_a_feature_word_counts(ws, file):
    def weights(**options):
        files = file("雕版\n靛青，雕版，靛青，收藏了，博物馆。"), file("博物馆。", "other/text.txt")
        own, _ = ws.terms.features(files, **options).values()
        for f in own:
            assert f.weight == pytest.approx(f.tf * f.idf * f.position * f.part_of_speech)
        return {f.word: f for f in own}

    found = weights()
    assert next(iter(found)) == "雕版"
    assert (found["雕版"].position, found["靛青"].position, found["靛青"].tf) == (3, 1, 2)
    assert found["收藏"].part_of_speech < found["博物馆"].part_of_speech
    assert found["博物馆"].idf < found["靛青"].idf
    assert {(f.position, f.part_of_speech) for f in weights(position=False, part_of_speech=False).values()} == {(1, 1)}


def test_feature_phrases_hide_their_parts(run, file):
    words = [row["word"] for row in run("terms", "features", file(CHINESE), "--limit", 3, "--json")]
    assert words[0] == "蓝夹缬" and "夹缬" not in words
    assert "蓝夹缬" not in [row["word"] for row in run("terms", "features", file(CHINESE), "--single", "--json")]
