from xml.etree import ElementTree

import numpy as np
import pytest
from comparable import CHINESE, ENGLISH, HIDDEN, TRUTH, files, sentences

from workbench import WorkbenchError
from workbench.corpus import word_vectors
from workbench.corpus.matrices import Matrix, leading_axes
from workbench.corpus.running import END, RunningText
from workbench.corpus.word_vectors import WordVectors
from workbench.errors import Cancelled
from workbench.mining.lexicon import lexicons
from workbench.mining.lexicon.model import SURE_ENOUGH
from workbench.mining.lexicon.paper import Eiwr, Vsm
from workbench.mining.lexicon.seeds import Sides, select
from workbench.model import Selection, quietly
from workbench.text.languages import language


@pytest.fixture
def texts(tmp_path):
    return files(tmp_path)


def read(code, lines, wanted=()):
    return RunningText.read(language(code), lambda: lines, wanted, quietly)


@pytest.fixture(scope="module")
def sides():
    return Sides(*(WordVectors(read(code, sentences(n)), 10, quietly) for n, code in enumerate(("zh", "en"))))


def share_right(answers):
    return np.mean([answer["candidates"][:1] == [TRUTH[answer["word"]]] for answer in answers])


@pytest.mark.parametrize(("method", "floor"), [("best", 0.9), ("vsm", 0.6), ("eiwr", 0.6)])
def test_hidden_translations_are_found_by_the_seeds_alone(run, texts, tmp_path, monkeypatch, method, floor):
    monkeypatch.setattr("workbench.corpus.cedict._bundled", lambda: pytest.fail("CC-CEDICT was opened"))
    (words := tmp_path / "words.txt").write_text("\n".join([*HIDDEN, "", "龙舟"]), encoding="gb18030")
    options = "--words", words, "--seeds", texts[2], "--method", method, "--limit", 3, "--json"
    *answers, absent = run("lexicon", *texts[:2], *options)
    assert [answer["word"] for answer in answers] == HIDDEN
    assert share_right(answers) >= floor and {len(answer["candidates"]) for answer in answers} == {3}
    assert (absent["word"], absent["candidates"], absent["confidence"]) == ("龙舟", [], 0)


def test_corpora_and_the_workspaces_dictionary_give_candidates_for_the_words_it_lacks(run, ws, texts):
    for file in texts[:2]:
        ws.corpora.import_file(file, file.stem, file.stem)
    ws.candidates.dictionaries.import_file(texts[2])
    answers = run("lexicon", "zh", "en", "--save", "learnt", "--json")
    assert {answer["word"] for answer in answers} <= set(HIDDEN) and share_right(answers) > 0.9
    sure = max(answers, key=lambda answer: answer["confidence"])["word"]
    assert (TRUTH[sure], "lexicon") in [(c.text, c.origin) for c in ws.candidates.find(sure)]
    assert "Another kind" in run("lexicon", "zh", "en", "--save", "seeds.tsv", fails=True).output


def test_phrases_of_known_words_are_not_asked_and_a_name_must_sound_right(ws):
    def asked(*words):
        return [
            word for word in words if lexicons._is_worth_asking(ws.pair.source, word, set("坐大想镜墙").__contains__)
        ]

    assert asked("坐在", "很大", "想想", "墙上", "两只", "内镜", "菌株") == ["内镜", "菌株"]
    for right in (("巴布亚", "Papua"), ("郑州", "Zhengzhou"), ("液相", "HPLC"), ("菌株", "strain")):
        assert lexicons._trust(ws.pair, *right) == lexicons._trust(ws.pair.reversed(), *right[::-1]) == 1
    assert lexicons._trust(ws.pair, "维尔", "Michael") < SURE_ENOUGH
    assert lexicons._trust(ws.pair.reversed(), "Murphy", "奥巴马") < SURE_ENOUGH


def test_noise_and_too_little_are_refused_with_what_is_needed(run, ws, texts, tmp_path):
    def refusal(*words):
        return run("lexicon", *words, "--save", "learnt", fails=True).output

    assert "no file, corpus or memory named “lost.txt”" in refusal("lost.txt", texts[1])
    assert "not Chinese text" in refusal(texts[1], texts[0])
    assert "At least 100 are needed" in refusal(*texts[:2])
    assert "At least 20,000" in refusal(*files(tmp_path, count=100)[:2])
    assert "about a million words" in refusal(*files(tmp_path, meaningless=True)[:2], "--seeds", texts[2])
    assert not ws.candidates.dictionaries.all()


def test_it_can_be_cancelled(ws, texts):
    def cancel(task, share):
        if task == "Matching the words":
            raise Cancelled

    with pytest.raises(Cancelled):
        ws.lexicons.learn(Selection(texts[:1]), Selection(texts[1:2]), seeds=texts[2], progress=cancel)


def test_the_study_varies_each_factor_for_each_method(run, tmp_path):
    source, target, seeds = files(tmp_path, count=5000)
    rows = run("lexicon-study", source, target, "--seeds", seeds, "--plot", plot := tmp_path / "p.svg", "--json")
    assert len({(row["factor"], row["method"]) for row in rows}) == 4 * 3
    assert all(0 <= row["P@1"] <= row["P@5"] <= row["P@20"] <= 100 for row in rows)
    windows = {row["step"]: row["P@1"] for row in rows if row["method"] == "best" and "Window" in row["factor"]}
    assert list(windows) == ["2", "5", "10", "20"] and windows["10"] > 80
    assert len(ElementTree.parse(plot).findall("{*}g")) == 4 * 2


def test_similar_words_come_from_the_memories_and_are_not_learnt_twice(run, ws, remember, monkeypatch):
    assert "Import one first" in run("similar", CHINESE[50], fails=True).output
    remember(*zip(sentences(0), sentences(1), strict=True))
    found = run("--reverse", "similar", ENGLISH[50].upper(), "--limit", 2, "--json")
    assert len(found) == 2 and all(0 < abs(ENGLISH.index(each["word"]) - 50) <= 3 for each in found)
    monkeypatch.setattr(word_vectors, "_learnt", None)
    assert run("similar", ENGLISH[50], "--limit", 2, "--json") == found
    assert ws.reversed().lexicons.similar(ENGLISH[50])[0].word == found[0]["word"]
    with pytest.raises(WorkbenchError, match="at least 3 times"):
        ws.reversed().lexicons.similar("pagoda")


def test_inflections_are_one_word_and_a_wanted_phrase_becomes_one():
    text = read("en", ["Dragon boats race in Beijing.", "A dragon boat, an iPhone and a boat"] * 3, ["dragon boat"])
    assert text.number("boats") == text.number("BOAT") != text.number("Dragon  boat")
    assert [text.counts[text.number(word)] for word in ("boat", "dragon boat")] == [3, 6]
    assert {"Beijing", "iPhone"} <= set(text.words) and text.number("dragon") is None
    assert (text.tokens == END).sum() == 7
    chinese = read("zh", ["著名的潮玩商店", "著名的潮玩商店", "潮玩 著名"], ["潮玩"])
    assert "著名" in chinese.words and chinese.counts[chinese.number("潮玩")] == 3


def test_selected_seeds_are_one_to_one_and_far_apart(sides):
    seeds = sides.numbered([*TRUTH.items(), *zip(CHINESE[1:], ENGLISH, strict=False)])
    chosen, every = select(sides, seeds, 30), select(sides, seeds)
    assert len(set(every[:, 0])) == len(set(every[:, 1])) == len(every) > 200
    assert every[:, 1].min() > 0 and every[:, 1].max() < 0.75 * len(ENGLISH)

    def closest(pairs):
        vectors = sides.source.vectors[pairs[:, 0]]
        return np.triu(vectors @ vectors.T, 1).max()

    assert closest(chosen) < closest(every[every[:, 0].argsort()][:30]) - 0.2


def test_vsm_and_eiwr_are_the_cosines_of_their_definitions(sides):
    seeds, words = sides.numbered(TRUTH.items()), np.arange(len(sides.source.vectors))
    described = {
        Vsm: lambda side, known: side.table.picked(np.arange(len(side.vectors))).T[:, known],
        Eiwr: lambda side, known: side.vectors @ side.vectors[known].T,
    }
    for kind, describe in described.items():
        method = kind(sides, seeds, lambda: None)
        rows = [describe(side, method.seeds[:, n]) for n, side in enumerate(sides)]
        ours, theirs = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in rows)
        assert np.allclose(method.cosines(words), ours @ theirs.T, atol=1e-3)


def test_the_truncated_svd_of_a_sparse_matrix_is_numpys():
    draw = np.random.default_rng(0)
    dense = (draw.random((60, 4)) @ draw.random((4, 40))).astype(np.float32)
    rows, columns = np.nonzero(dense)
    _, strengths = leading_axes(Matrix.of(rows, columns, dense[rows, columns], dense.shape), 6)
    assert np.allclose(strengths, np.linalg.svd(dense, compute_uv=False)[:6], atol=0.01)
