import pytest

from workbench import WorkbenchError
from workbench.candidates.model import Candidate
from workbench.model import FoundTerm, Review, Sighting
from workbench.review.sureness import is_sure


def fill(queue, *terms):
    return queue.add(
        FoundTerm(term, 1 / n, 2, (Sighting(f"看{term}。", 1, 1 + len(term), "a.txt"),))
        for n, term in enumerate(terms, 1)
    )


def listed(queue, *states):
    return [entry.term for entry in queue.entries(*states)]


def pairs(ws):
    return {(pair.source, pair.target, pair.status) for pair in ws.glossary.pairs()}


def test_an_accepted_term_is_recognised_at_once_and_a_forbidden_translation_leaves_it_waiting(ws):
    fill(ws.queue, "庙会", "胡同")
    ws.queue.forbid("庙会", "temple meeting")
    assert listed(ws.queue) == ["庙会", "胡同"]
    ws.queue.accept("庙会", "temple fair")
    assert [pair.target for pair in ws.glossary.find("逛廟會")[0].pairs] == ["temple fair", "temple meeting"]
    assert (listed(ws.queue), listed(ws.queue, "accepted")) == (["胡同"], ["庙会"])
    assert "看庙会。" in repr(ws.glossary.concepts())


def test_a_dropped_term_never_comes_back_in_any_form(ws, tmp_path):
    (file := tmp_path / "a.txt").write_text("The kilns and a saggar. The Kiln is hot.")
    english = ws.reversed()
    fill(english.queue, "kiln", "saggar")
    english.queue.merge(["saggar"], "kiln")
    english.queue.drop(["kiln"])
    assert not {"kilns", "Kiln", "saggar"} & {each.term for each in english.terms.extract([file])}
    assert fill(english.queue, "Kilns", "saggar") == 0 and not listed(english.queue)
    english.queue.restore(["kiln"])
    assert listed(english.queue) == ["kiln"] and not listed(ws.queue)
    assert "kilns" in {each.term for each in english.terms.extract([file])}


def test_inflections_make_one_entry_and_the_glossary_s_terms_none(ws):
    english = ws.reversed()
    english.glossary.add("glaze", "釉")
    assert fill(english.queue, "dragon kilns", "glazes", "saggar", "dragon kiln") == 2
    first, _ = english.queue.entries()
    assert (first.term, first.variants, first.occurrences) == ("dragon kiln", ("dragon kilns",), 4)
    english.queue.accept("dragon kiln", "龙窑")
    assert {pair.source for pair in english.glossary.pairs()} == {"glaze", "dragon kiln"}


def test_deferred_terms_go_last_in_turn(ws):
    fill(ws.queue, "庙会", "胡同", "牌楼")
    ws.queue.defer(["胡同", "庙会"])
    fill(ws.queue, "山门", "影壁", "角楼", "箭楼")
    assert listed(ws.queue)[-3:] == ["箭楼", "胡同", "庙会"]


def test_merged_terms_share_a_translation_but_an_old_wording_does_not(ws):
    fill(ws.queue, "逛庙会", "庙市", "香会")
    ws.queue.merge(["香会"], "庙市")
    ws.queue.merge(["庙市", "逛庙会"], "逛庙会")
    assert ws.queue.edit("逛庙会", " 庙会 ") == "庙会"
    (entry,) = ws.queue.entries()
    assert (entry.term, set(entry.variants), entry.occurrences) == ("庙会", {"庙市", "香会"}, 6)
    assert len(ws.queue.lines("庙会")) == 3 and fill(ws.queue, "逛庙会") == 0
    ws.queue.restore(["香会"])
    ws.queue.accept("庙会", "temple fair")
    assert pairs(ws) == {("庙会", "temple fair", "preferred"), ("庙市", "temple fair", "preferred")}


def test_a_wording_can_be_changed_back_or_to_another_entry(ws):
    fill(ws.queue, "庙会", "胡同")
    ws.queue.edit(ws.queue.edit("庙会", "庙市"), "庙会")
    assert listed(ws.queue) == ["庙会", "胡同"]
    ws.queue.edit("庙会", "胡同")
    assert [(entry.term, entry.occurrences) for entry in ws.queue.entries()] == [("胡同", 4)]


def test_bulk_acceptance_takes_no_guess(ws):
    fill(ws.queue, "寺庙", "蓝夹缬")
    assert ws.queue.accept_best(["寺庙", "蓝夹缬"]) == {"寺庙": "temple"}
    assert (listed(ws.queue), pairs(ws)) == (["蓝夹缬"], {("寺庙", "temple", "preferred")})


def test_a_refusal_changes_nothing(ws):
    fill(ws.queue, "庙会", "胡同")
    ws.queue.drop(["胡同"])
    for attempt, cause in (
        (lambda: ws.queue.drop(["庙会", "牌楼"]), "not in the review queue"),
        (lambda: ws.queue.accept("庙会", " "), "translation"),
        (lambda: ws.queue.accept("胡同", "hutong"), "reviewed already"),
        (lambda: ws.queue.edit("庙会", "胡同"), "reviewed already"),
        (lambda: ws.queue.edit("庙会", "…"), "letter"),
    ):
        with pytest.raises(WorkbenchError, match=cause):
            attempt()
    assert (listed(ws.queue), listed(ws.queue, Review.DROPPED), pairs(ws)) == (["庙会"], ["胡同"], set())


def test_the_commands(ws, run, tmp_path):
    (file := tmp_path / "a.txt").write_text("寺庙，胡同，牌楼，影壁，角楼，箭楼。", encoding="utf-8")
    first, second = (run("terms", "extract", file, "--queue", "--limit", 3, "--json") for _ in range(2))
    assert len({row["term"] for row in first + second}) == 6
    (shown,) = run("queue", "show", "寺庙", "--json")
    assert (shown["candidates"][0]["text"], shown["lines"][0]["origin"]) == ("temple", "a.txt")
    for words in (
        "accept-best 寺庙", "forbid 胡同 lane", "accept 胡同 hutong --admitted", "edit 牌楼 牌坊", "merge 角楼 箭楼",
        "drop 影壁 角楼", "restore 影壁", "defer 影壁", "show 牌坊",
    ):  # fmt: skip
        run("queue", *words.split())
    assert [row["term"] for row in run("queue", "list", "--json")] == ["牌坊", "影壁"]
    assert "箭楼" in run("queue", "list", "--state", "dropped").output
    assert pairs(ws) == {("寺庙", "temple", "preferred"), ("胡同", "lane", "forbidden"), ("胡同", "hutong", "admitted")}


def test_a_bulk_acceptance_takes_no_description_and_is_undone_in_one_step(ws):
    fill(ws.queue, "寺庙", "太极拳", "博物馆")
    assert set(ws.queue.accept_best(["寺庙", "太极拳", "博物馆"])) == {"寺庙", "博物馆"}
    ws.glossary.undo()
    assert (listed(ws.queue), pairs(ws)) == (["寺庙", "太极拳", "博物馆"], set())
    ws.glossary.redo()
    assert listed(ws.queue) == ["太极拳"]


def test_decisions_are_taken_back_in_turn_but_not_past_other_changes(ws, run):
    fill(ws.queue, "庙会", "庙市", "胡同")
    ws.queue.edit("胡同", "小巷")
    ws.queue.merge(["庙市"], "庙会")
    ws.queue.accept("庙会", "temple fair")
    [concept] = ws.glossary.concepts()
    assert [term.context for term in concept.terms] == ["看庙会。", "看庙市。", ""]
    ws.glossary.add("亭", "pavilion")
    assert "has changed" in run("queue", "undo", fails=True).stderr
    ws.glossary.undo()
    for _ in range(3):
        assert ws.queue.undo()
    assert (listed(ws.queue), pairs(ws), ws.queue.undo()) == (["庙会", "庙市", "胡同"], set(), None)


def test_chinese_texts_give_no_scraps(ws, tmp_path):
    text = "博物館B17展廳有Faces。每票限一人進場。憑證限一人進場。AI導覽，AI講解。"
    (file := tmp_path / "a.txt").write_text(text, encoding="utf-8")
    found = {each.term for each in ws.terms.extract([file])}
    assert {"博物館", "AI"} <= found and not {"B17", "Faces", "人進場"} & found


@pytest.mark.parametrize(
    ("text", "reverse", "rival", "sure"),
    [
        ("Town Hall", 0.9, 0.1, True),
        ("Hall of Fame", 0.9, 0.1, True),
        ("Town Hall with", 0.9, 0.1, False),
        ("in Town Hall", 0.9, 0.1, False),
        ("Town Hall", 0.05, 0.1, False),
        ("Town Hall", 0.9, 0.45, False),
    ],
)
def test_a_translation_that_is_cut_short_borrowed_or_disputed_is_not_sure(ws, text, reverse, rival, sure):
    ranked = [Candidate(text, "corpus", 1, 0.5, reverse, count=9), Candidate("City Hall", "corpus", 0, rival)]
    assert is_sure("大会堂", ranked, ws.pair.target) is sure


def test_items_of_a_listing_are_not_one_term(ws, tmp_path):
    (file := tmp_path / "a.txt").write_text("粤语字幕 门票优惠。DCP 导演。" * 6, encoding="utf-8")
    terms = [each.term for each in ws.terms.extract([file])]
    assert "粤语字幕" in terms and not [term for term in terms if " " in term]
