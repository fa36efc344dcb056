from dataclasses import replace

import pytest

from workbench import WorkbenchError, Workspace
from workbench.model import Concept, Term
from workbench.text.spotting import Spotter


def listed(ws):
    return [pair[:3] for pair in ws.glossary.pairs()]


def save(ws, source, target, status="preferred", **fields):
    return ws.glossary.save(Concept((Term("zh-CN", source), Term("en", target, status)), **fields))


def test_search_finds_every_word_anywhere_and_puts_the_term_itself_first(ws):
    town = save(ws, "古镇", "old town", field="tourism")
    walk = save(ws, "古镇游", "Old Town walk", "admitted", definition="100% on foot")
    search = ws.glossary.search
    assert (search("TOWN"), search("古鎮"), search("foot old"), search("%")) == (
        [walk, town],
        [town, walk],
        [walk],
        [walk],
    )
    assert (search(status="admitted"), search(field="tourism"), search("walk", field="tourism")) == ([walk], [town], [])
    assert ws.glossary.fields() == ["tourism"]


def test_each_step_is_undone_and_redone_whole(ws):
    glossary, states = ws.glossary, [[]]
    for step in (
        lambda: glossary.add("亭", "pavilion", context="湖心有亭。", origin="queue"),
        lambda: glossary.add("亭", "kiosk"),
        lambda: glossary.edit(glossary.pairs(), field="gardens", part_of_speech="noun"),
        lambda: glossary.merge([1, 2]),
        lambda: glossary.remove(glossary.pairs()),
    ):
        step()
        states.append(glossary.concepts())
    assert states[1][0].terms[0].context == "湖心有亭。" and states[-1] == []
    for state in states[-2::-1]:
        assert glossary.undo() and glossary.concepts() == state
    assert glossary.undo() is None
    for state in states[1:3]:
        assert glossary.redo() and glossary.concepts() == state
    glossary.add("塔", "pagoda")
    assert glossary.redo() is None
    assert [glossary.undo().action for _ in range(3)] == ["add"] * 3 and not glossary.size()


def test_history_says_who_changed_what(ws):
    ws.glossary.author = "Li"
    ws.glossary.add("亭", "kiosk", origin="queue")
    ws.glossary.add("亭", "kiosk")
    ws.glossary.author = "Meyer"
    ws.glossary.edit(ws.glossary.pairs(), status="forbidden", field="gardens")
    assert [change[1:] for change in ws.glossary.history(1)] == [
        ("Li (queue)", "add", "term", "", "", "亭"),
        ("Li (queue)", "add", "term", "", "", "kiosk"),
        ("Meyer", "edit", "status", "kiosk", "preferred", "forbidden"),
        ("Meyer", "edit", "field", "", "", "gardens"),
    ]


def test_bulk_edit_touches_only_the_chosen_translations(ws):
    ws.glossary.add("亭", "pavilion")
    ws.glossary.add("亭", "kiosk", "admitted")
    assert ws.glossary.edit(list(ws.glossary.pairs())[1:], status="forbidden", pinyin="tíng") == 1
    assert [(term.status, term.pinyin) for term in ws.glossary.concepts()[0].terms] == [
        ("preferred", "tíng"),
        ("preferred", ""),
        ("forbidden", ""),
    ]
    for values in ({"colour": "red"}, {"status": "lovely"}):
        with pytest.raises(WorkbenchError):
            ws.glossary.edit(ws.glossary.pairs(), **values)


def test_conflicts_spare_different_senses_and_only_duplicates_merge_unasked(ws):
    save(ws, "古镇", "old town", note="one")
    save(ws, "古鎮", "Old Towns", note="two")
    save(ws, "古镇", "old town", note="one")
    rivals = save(ws, "亭", "pavilion"), save(ws, "亭", "kiosk")
    banned = save(ws, "龙", "dragon"), save(ws, "龙", "dragon", "forbidden")
    save(ws, "行", "bank", field="finance"), save(ws, "行", "row", field="computing")
    assert [conflict[::3] for conflict in ws.glossary.conflicts()] == [
        ("entered twice", (1, 2, 3)),
        ("several preferred", rivals),
        ("both allowed and forbidden", banned),
    ]
    assert ws.glossary.merge_duplicates() == 2
    assert (ws.glossary.concepts()[0].note, ws.glossary.size()) == ("one; two", 7)
    ws.glossary.merge(rivals)
    ws.glossary.merge(banned)
    assert listed(ws)[-5:-2] == [
        ("亭", "pavilion", "preferred"),
        ("亭", "kiosk", "admitted"),
        ("龙", "dragon", "forbidden"),
    ]
    assert not ws.glossary.conflicts()


def test_changing_a_pair_keeps_the_rest_of_its_concept(ws):
    terms = Term("zh-CN", "垫片", pinyin="diànpiàn"), Term("de", "Dichtung")
    id = ws.glossary.save(Concept(terms, definition="A seal."))
    [half] = ws.glossary.pairs_in(ws.glossary.concepts()[0])
    ws.glossary.change(half, "垫片", "gasket", "preferred", "")
    assert ws.glossary.concepts() == [Concept((*terms, Term("en", "gasket")), id=id, definition="A seal.")]
    for bad in ((*terms, terms[0]), (Term("klingon!", "x"),), ()):
        with pytest.raises(WorkbenchError):
            ws.glossary.save(replace(ws.glossary.concepts()[0], terms=bad))


@pytest.mark.parametrize("side", [0, 1])
def test_the_index_recognises_what_a_spotter_of_every_term_does(ws, side):
    pairs = [("文化", "culture"), ("文化遗产", "cultural heritage"), ("龙", "child"), ("赛龙舟", "dragon-boat race")]
    for source, target in [*pairs, ("5A级景区", '"5A" site'), ("文化遗产日", "cultural heritage day")]:
        ws.glossary.add(source, target)
    with Workspace.open(ws.path) as other:
        direction = other.facing(side)
        text = (
            "在５A级景区赛龙舟，是文化遗产，龙也是文化",
            'Children at a "5A" site: Dragon-boat races, cultural heritage',
        )[side]
        spotter = Spotter(direction.pair.source, ((pair.source, pair) for pair in direction.glossary.pairs()))
        assert direction.glossary.find(text) == spotter.find(text) and len(spotter.find(text)) >= 4
        ws.glossary.undo(), ws.glossary.undo()
        assert len(direction.glossary.find(text)) == len(spotter.find(text)) - 1


def test_the_list_of_pairs_forgets_what_was_rolled_back(ws):
    ws.glossary.add("亭", "pavilion")
    with pytest.raises(WorkbenchError), ws.transaction():
        ws.glossary.add("亭", "kiosk", "admitted")
        assert len(listed(ws)) == 2
        ws.glossary.add("", "")
    ws.glossary.add("塔", "pagoda")
    ws.glossary.add("桥", "bridge")
    assert [pair[1] for pair in listed(ws)] == ["pavilion", "pagoda", "bridge"]


def test_missing_pinyin_is_filled_in_as_one_step(ws, run):
    for source, target in (
        ("古鎮旅遊", "old-town tourism"),
        ("西安", "Xi'an"),
        ("STEM银行", "STEM bank"),
        ("都", "all"),
    ):
        ws.glossary.add(source, target)
    ws.glossary.edit(ws.glossary.translations("都"), pinyin="dū")

    def readings():
        return [term.pinyin for concept in ws.glossary.concepts() for term in concept.terms if term.pinyin]

    assert "3" in run("glossary", "pinyin").stderr
    assert readings() == ["gǔzhèn lǚyóu", "xī'ān", "STEM yínháng", "dū"]
    assert ws.glossary.fill_pinyin() == 0
    ws.glossary.undo()
    assert readings() == ["dū"]
