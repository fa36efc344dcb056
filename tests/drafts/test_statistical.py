import re
from itertools import product

import numpy as np
import pytest

from workbench import Workspace
from workbench.corpus.index import LEARNT
from workbench.drafts.engine import Request, Settled
from workbench.drafts.statistical import features, model, ngrams, statistical, tuning
from workbench.drafts.statistical.lattice import Lattice
from workbench.drafts.statistical.paths import paths
from workbench.errors import Cancelled, WorkbenchError
from workbench.folders import resource
from workbench.model import Unit
from workbench.text.folding import has_han

NOUNS = {"Garten": "garden", "Hafen": "harbour", "Turm": "tower", "Markt": "market", "Tempel": "temple"}
VERBS = {"besucht": "visited", "gebaut": "built", "gekauft": "bought", "gefunden": "found"}
PEOPLE = {"Lehrer": "teacher", "Bauer": "farmer", "Gast": "guest", "Maler": "painter"}
CARD = "西湖是杭州的一张名片。"


def draft(ws, source, **more):
    return next(ws.statistical.translate([Request(source, **more)]))[0].text


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with Workspace.create(tmp_path_factory.mktemp("sample") / "sample.workbench") as ws:
        ws.memory.import_file(resource("sample/memory.tsv"))
        yield ws


@pytest.fixture
def german(tmp_path):
    """German to English. No guest has bought the tower, and there are two words for a path."""
    pairs = [
        (f"Der {wer} hat den {was} {tat}.", f"The {who} has {done} the {what}.")
        for (wer, who), (tat, done), (was, what) in product(PEOPLE.items(), VERBS.items(), NOUNS.items())
        if (who, done) != ("guest", "bought")
    ]
    for wer, who in PEOPLE.items():
        pairs += [(f"Der {wer} mag den Weg.", f"The {who} likes the {path}.") for path in ("path", "trail")]
    (tmp_path / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")
    with Workspace.create(tmp_path / "german.workbench", "de", "en") as ws:
        ws.memory.import_file(tmp_path / "pairs.tsv", "pairs")
        yield ws


def test_too_little_data_is_said_plainly(ws, remember):
    remember(("你好", "Hello"))
    assert "at least 50 units" in ws.statistical.problem()
    with pytest.raises(WorkbenchError, match="these hold 1"):
        draft(ws, "你好")
    with pytest.raises(WorkbenchError, match="at least 1,000 units"):
        ws.statistical.tune()


def test_an_unseen_sentence_is_reordered_in_both_directions(german):
    source, target = "Der Gast hat den Turm gekauft.", "The guest has bought the tower."
    assert not german.statistical.problem()
    assert draft(german, source) == target
    assert draft(german.reversed(), target) == source


def test_compounds_inflections_and_unknown_names(german):
    assert sorted(draft(german, "Hafenmarkt").split()) == ["harbour", "market"]
    assert draft(german, "Tempels") == "temple"
    assert draft(german, "Der Gast hat Zorbak gefunden.").count("Zorbak") == 1


def test_a_monolingual_corpus_decides_between_words(german, tmp_path):
    for word in ("trail", "path"):
        (tmp_path / "prose.txt").write_text(f"The guest likes the {word}. It is long.\n" * 20, encoding="utf-8")
        german.corpora.import_file(tmp_path / "prose.txt", language="en")
        assert draft(german, "Der Gast mag den Weg.") == f"The guest likes the {word}."
    assert len(list(german._index.shelf.folder.glob("v*/drafts0-*"))) == 1


def test_a_confirmed_segment_counts_without_a_rebuild(german, monkeypatch):
    german.statistical.prepare()
    monkeypatch.setattr(model, "build", None)
    german.memory.remember(Unit("Der Gast hat den Palast gebaut.", "The guest has built the palace."))
    assert draft(german, "Der Maler hat den Palast besucht.") == "The painter has visited the palace."
    with Workspace.open(german.path) as again:
        assert "palace" in draft(again, "Der Maler mag den Palast.")


def test_a_memory_that_is_switched_off_does_not_count(german, tmp_path):
    (tmp_path / "more.tsv").write_text("Der Gast mag den Dom.\tThe guest likes the cathedral.\n", encoding="utf-8")
    german.memory.import_file(tmp_path / "more.tsv", "more")
    assert "cathedral" in draft(german, "Der Maler mag den Dom.")
    german.memory.configure("more", enabled=False)
    assert "cathedral" not in draft(german, "Der Maler mag den Dom.")


def test_an_imported_dictionary_fills_gaps(german, tmp_path):
    (tmp_path / "words.tsv").write_text("Obstgarten\torchard\n", encoding="utf-8")
    german.candidates.dictionaries.import_file(tmp_path / "words.tsv")
    assert draft(german, "Der Gast mag den Obstgarten.") == "The guest likes the orchard."


def test_forbidden_renderings_are_avoided_even_across_phrases(german):
    source = "Der Gast mag den Weg."
    assert draft(german, source, forbidden=("paths",)) == "The guest likes the trail."
    assert draft(german, source, forbidden=("trail",)) == "The guest likes the path."
    assert draft(german, source, forbidden=("trail", "path")) == "The guest likes the Weg."
    assert "guest has bought" not in draft(german, "Der Gast hat den Turm gekauft.", forbidden=("guest has bought",))
    assert "garden path" in draft(german, source, settled=(Settled(17, 20, "garden path"),), forbidden=("path",))


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("The gu", "est has bought the tower."),
        ("The guest has ", "bought the tower."),
        ("The guest has b", "ought the tower."),
        ("The visitor has", " bought the tower."),
        ("The guest has bought the tem", "ple."),
        ("The guest has bought the tower.", ""),
    ],
)
def test_typing_is_completed(german, typed, rest):
    assert draft(german, "Der Gast hat den Turm gekauft.", typed=typed) == typed + rest


def test_settled_spans_are_kept_whatever_is_typed(sample):
    settled = (Settled(8, 10, "pride and joy"),)
    for typed in ("", "West Lake is the pri", "Surely, ", "xqz"):
        text = draft(sample, CARD, settled=settled, typed=typed)
        assert text.startswith(typed) and text.lower().count("pride and joy") == 1 and "card" not in text


def test_a_finished_sentence_is_left_alone_and_half_the_source_gets_another(sample):
    source, half = "西湖是杭州的一张名片，每年吸引数百万游客。", "West Lake is a calling card of Hangzhou."
    whole = "West Lake is Hangzhou's calling card, drawing millions of visitors a year."
    assert draft(sample, source, typed=whole) == whole
    rest = draft(sample, source, typed=half).removeprefix(half)
    assert rest[0] == " " and rest[1].isupper() and "millions of visitors" in rest


@pytest.mark.parametrize(
    ("source", "term", "rendering", "wanted"),
    [
        ("每年吸引数百万游客。", "游客", "visitor", "millions of visitors"),
        ("古镇保留着36座假山。", "假山", "rockery", "36 rockeries"),
        ("这里有两座城隍庙。", "城隍庙", "City God Temple", "City God Temple."),
        ("游客", "游客", "visitor", "Visitor"),
        ("古镇保留着石桥。", "古镇", "Ancient Town", "Ancient Town"),
    ],
)
def test_a_term_takes_the_plural_but_keeps_its_spelling(sample, source, term, rendering, wanted):
    settled = Settled(source.index(term), source.index(term) + len(term), rendering)
    assert re.search(rf"{wanted}(?!\w)", draft(sample, source, settled=(settled,)))


def test_an_admitted_term_that_is_begun_is_not_followed_by_the_preferred_one(sample):
    sample.glossary.import_file(resource("sample/glossary.csv"))
    (found,) = sample.drafts.draft("每年吸引数百万游客。", "statistical", typed="It attracts millions of tour")
    assert "tourists" in found.text and "visitor" not in found.text


def test_memories_that_lose_a_negation_or_convert_a_unit_are_not_followed(ws, remember):
    places = [f"{a}{b}园" for a in "东南西北中" for b in "花竹松梅兰菊"]
    remember(*((f"{place}不开放。", f"Garden {chr(65 + n % 26)} opens.") for n, place in enumerate(places)))
    remember(*((f"{place}收费。", f"Garden {chr(65 + n % 26)} does not charge.") for n, place in enumerate(places)))
    remember(*((f"{place}有45亩地。", "It has 45 hectares.") for place in places))
    assert "not" in draft(ws, "博物馆不开放。").lower() and "not" not in draft(ws, "博物馆收费。").lower()
    assert "45 mu" in (text := draft(ws, "博物馆有45亩地。")) and "hectare" not in text


def test_a_domain_corpus_that_is_on_decides_between_words(german, monkeypatch):
    units = german._store.units.get_many(german._index.view(LEARNT).generation.ids.tolist())
    for n, word in enumerate(("trail", "path", "trail")):
        ids = sorted(id for id, stored in units.items() if word in stored.unit.target)
        monkeypatch.setattr(german._store.domains, "preferred", lambda ids=ids: ids)
        monkeypatch.setattr(german._store.domains, "revision", lambda n=n: n)
        assert draft(german, "Der Gast mag den Weg.") == f"The guest likes the {word}."


def test_the_n_best_are_distinct_and_in_order(sample):
    (drafts,) = sample.statistical.translate([Request(CARD)], 5)
    assert len({each.text for each in drafts}) == 5
    assert [each.score for each in drafts] == sorted((each.score for each in drafts), reverse=True)
    assert all(part in drafts[0].text for part in ("West Lake", "Hangzhou", "card"))


def test_figures_names_and_dictionary_words_reach_the_draft(sample):
    text = draft(sample, "王小明说：“2021年3月8日，游客买了2.5亿美元的企鹅。”")
    assert all(part in text for part in ("Wang Xiaoming", "March 8, 2021", "$250 million", "penguin")), text
    assert text.count("“") == text.count("”") == 1 and " ," not in text and "“ " not in text
    assert "Huajuyuan" not in draft(sample, "文化部的话剧院")
    assert draft(sample, "布兰森参观了博物馆。").startswith("Branson ") and " or " not in draft(sample, "布兰森")


@pytest.mark.parametrize("source", ["", " ", "。", "𠮷𪚥龘", "<b>{0}</b> \\1 😀", "”他说。", "游客参观古镇，" * 150])
def test_any_source_gets_a_draft_without_han(sample, source):
    assert not has_han(draft(sample, source))


def test_chinese_is_written_without_spaces(sample):
    text = draft(sample.reversed(), "The city received 3.2 million visitors.")
    assert "320万" in text and "游客" in text and text.endswith("。") and " " not in text


def test_the_language_model_sums_to_one_after_any_history():
    random = np.random.default_rng(1)
    words = np.array([ngrams.EDGE, *range(0, 160, 4)], np.int32)
    text = np.concatenate([words[:1], words[random.zipf(1.4, 5000).clip(max=len(words)) - 1][::-1], words[:1]])
    table = ngrams.estimate(text, len(text), lambda share: None)
    table.flags.writeable = False
    known = np.unique(np.append(text, np.int32(4000)))
    for history in ([], [0], [4, 0], [0, 0, 0], [4000, 8], [8, 4000]):
        context = ngrams.advance(table, np.array(history, np.int32), 0, len(history), ngrams.OPENING)[1]
        chances = [ngrams.advance(table, known, n, n + 1, context)[0] for n in range(len(known))]
        assert np.exp(chances).sum() == pytest.approx(1, abs=0.01)


def test_paths_cover_each_position_once_and_score_what_their_features_weigh(sample):
    decoder = sample.statistical._prepared(lambda task, share: None)
    lattice = Lattice(Request("游客在杭州的博物馆交换了名片，非常高兴。"), decoder.book, decoder._names, lambda: None)
    for path, _ in zip(paths(lattice), range(30), strict=False):
        covered = sorted(n for span in lattice.spans[path.options] for n in range(*span))
        assert covered == list(range(len(lattice.positions)))
    score, options = next(paths(lattice))
    ids = np.concatenate([lattice.tokens.row(option) for option in options])
    assert tuning._features(lattice, options, ids) @ decoder.book.weights == pytest.approx(score, abs=0.01)


def test_held_out_units_take_their_twins_with_them(german):
    view = german._index.view(LEARNT)
    twins = [len(view.generation.ids) - 2, len(view.generation.ids) - 1]
    handicaps = tuning.without(view.generation, view.shards[-1][1], np.array(twins[:1]))
    assert np.flatnonzero(handicaps).tolist() == twins


def test_tuning_mends_bad_weights_and_can_be_cancelled_or_undone(sample, monkeypatch):
    monkeypatch.setattr(statistical, "LEAST_TO_TUNE", 300)
    monkeypatch.setattr(statistical, "_RATES", (0.02, 0.02))
    monkeypatch.setattr(tuning, "_PATHS", 40)
    engine, bad = sample.statistical, {"tokens": features.DEFAULTS["tokens"] - 3}

    def cancel(task, share):
        if task == "Tuning":
            raise Cancelled

    engine._keep(bad)
    with pytest.raises(Cancelled):
        engine.tune(cancel)
    assert engine.weights() == bad
    result = engine.tune()
    assert result.kept and result.before < result.after < 60, "held-out units are not translated by heart"
    assert engine.weights()["tokens"] > bad["tokens"] and not sample.reversed().statistical.weights()
    engine.reset()
    assert not engine.weights()
