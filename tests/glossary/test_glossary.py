import pytest

from workbench import WorkbenchError, Workspace
from workbench.model import Concept, Term


def listed(ws):
    return [(pair.source, pair.target, pair.status, pair.note) for pair in ws.glossary.pairs()]


@pytest.fixture
def filled(ws):
    ws.glossary.add("古镇", "old town", note="in running text")
    ws.glossary.add("古镇", "ancient town", "admitted", "in names")
    ws.glossary.add("古镇", "antique town", "forbidden", "Chinglish")
    ws.glossary.add("三通", '="T" fitting, equal')
    return ws


def test_other_renderings_join_the_concept_and_come_after_the_preferred(filled):
    assert [len(concept.terms) for concept in filled.glossary.concepts()] == [4, 2]
    [hit] = filled.glossary.find("這座古鎮很美")
    assert (hit.start, hit.end, [pair.status for pair in hit.pairs]) == (2, 4, ["preferred", "admitted", "forbidden"])


def test_terms_are_recognised_in_reverse(filled):
    assert [pair.target for hit in filled.reversed().glossary.find("Two Old Towns") for pair in hit.pairs] == ["古镇"]


def test_csv_reads_back_whole_and_a_second_import_adds_nothing(filled, tmp_path):
    filled.glossary.export(tmp_path / "out.csv")
    with Workspace.create(tmp_path / "other.workbench") as other:
        assert [other.glossary.import_file(tmp_path / "out.csv").imported for _ in range(2)] == [4, 0]
        assert listed(other) == listed(filled)


def test_an_import_does_not_lift_a_ban(filled, tmp_path):
    (tmp_path / "list.tsv").write_text("古镇\tantique town\n", encoding="utf-8")
    assert filled.glossary.import_file(tmp_path / "list.tsv").duplicates == 1
    assert listed(filled)[2][2] == "forbidden"


def test_changing_a_pair_keeps_the_note_that_its_row_does_not_show(ws):
    terms = Term("zh-CN", "古镇"), Term("en", "old town", note="Lower case")
    ws.glossary.save(Concept(terms, note="Agreed with the client"))
    [pair] = ws.glossary.pairs()
    ws.glossary.change(pair, pair.source, "historic town", pair.status, pair.note)
    [concept] = ws.glossary.concepts()
    assert (concept.note, concept.terms[1].note) == ("Agreed with the client", "Lower case")


def test_pairs_are_changed_and_removed_one_by_one(filled):
    _, admitted, forbidden, fitting = filled.glossary.pairs()
    filled.glossary.change(admitted, "古镇", "historic town", "admitted", "")
    filled.glossary.remove([forbidden, fitting])
    assert [pair[:3] for pair in listed(filled)] == [
        ("古镇", "old town", "preferred"),
        ("古镇", "historic town", "admitted"),
    ]
    assert not filled.glossary.find("三通")


@pytest.mark.parametrize("entry", [("", "town"), ("镇", " "), ("镇", "town", "lovely")])
def test_a_bad_entry_is_refused(ws, entry):
    with pytest.raises(WorkbenchError):
        ws.glossary.add(*entry)
