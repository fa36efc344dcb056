import pytest
import subjects

from workbench import WorkbenchError, Workspace
from workbench.errors import Cancelled

LABELS = ["bank", "loan", "money market", "interest policy"]


@pytest.fixture
def ws(tmp_path):
    with Workspace.create(tmp_path / "test.workbench", "en", "de") as workspace:
        subjects.fill(workspace, tmp_path)
        yield workspace


def figures(ws):
    return {c.text: (c.count, c.probability, c.score) for c in ws.candidates.find("bank")}


def test_it_takes_the_units_of_the_subject_in_the_subjects_sense(ws):
    assert ws.domains.select("finance", LABELS) == ("finance", 19, True)
    targets = " ".join(unit.target for unit in ws.domains.units("finance"))
    assert "Bank" in targets and "Ufer" not in targets
    assert next(ws.reversed().domains.units("finance")).source in targets


def test_candidates_prefer_it_without_counting_anything_twice(ws):
    before, matches = figures(ws), ws.memory.lookup("loan , bank , money")
    ws.domains.select("finance", LABELS)
    after = figures(ws)
    assert after["Bank"][2] > 1.2 * before["Bank"][2]
    assert {text: each[:2] for text, each in after.items()} == {text: each[:2] for text, each in before.items()}
    assert ws.memory.lookup("loan , bank , money") == matches
    with Workspace.open(ws.path) as other:
        other.domains.switch("finance", False)
    assert figures(ws) == before and ws.domains.all() == [("finance", 19, False)]
    ws.domains.switch("finance", True)
    assert figures(ws) == after
    ws.domains.remove("finance")
    assert figures(ws) == before and not ws.domains.all()


def test_a_document_or_an_ontology_may_be_the_subject(ws):
    name = ws.documents.add_text("A frog sat on the bank of the river. A bird flew over the water.").name
    ws.domains.select("nature", documents=[name], size=8)
    ws.domains.select("finance", ontology="finance", size=8)
    nature, finance = ({w for u in ws.domains.units(name) for w in u.source.split()} for name in ("nature", "finance"))
    assert not nature & subjects.FINANCE.keys() and not finance & subjects.NATURE.keys()


def test_it_follows_the_memories(ws, remember):
    remember(("loan interest money market", "Kreditzins am Geldmarkt"), memory="new")
    ws.domains.select("finance", LABELS, size=30)
    assert "Kreditzins am Geldmarkt" in [unit.target for unit in ws.domains.units("finance")]
    ws.memory.configure("new", enabled=False)
    ws.domains.select("without", LABELS, size=30)
    ws.memory.remove("new")
    assert [len(list(ws.domains.units(name))) for name in ("finance", "without")] == [29, 30]
    assert "Bank" in figures(ws)


def test_too_little_is_refused_and_nothing_is_kept(ws):
    def cancel(task, share):
        raise Cancelled("stopped")

    for name, options, expected in (
        (" ", {"labels": LABELS}, "a name"),
        ("x", {}, "Give the subject"),
        ("x", {"labels": ["the", "zebra"]}, "Fewer than 5 units"),
        ("x", {"labels": LABELS, "size": 0}, "from 1 to 200,000"),
        ("x", {"labels": LABELS, "progress": cancel}, "stopped"),
    ):
        with pytest.raises(WorkbenchError, match=expected):
            ws.domains.select(name, **options)
    ws.memory.configure("pairs", enabled=False)
    with pytest.raises(WorkbenchError, match="at least 100 units, and yours have 0"):
        ws.domains.select("x", LABELS)
    for method in (ws.domains.units, ws.domains.remove, lambda name: ws.domains.switch(name, True)):
        with pytest.raises(WorkbenchError, match="no domain corpus named “x”"):
            method("x")


def test_the_commands(ws, run, tmp_path):
    (tmp_path / "labels.txt").write_text("\n".join(LABELS), encoding="utf-8")
    run("domain", "select", "finance", tmp_path / "labels.txt", "--label", "loan", "--size", 12)
    run("domain", "off", "finance")
    assert run("domain", "list", "--json") == [{"name": "finance", "size": 12, "enabled": False}]
    run("domain", "on", "finance")
    assert len(run("domain", "units", "finance", "--limit", 3, "--json")) == 3
    run("domain", "export", "finance", tmp_path / "finance.tmx")
    assert ws.memory.import_file(tmp_path / "finance.tmx").imported == 12
    run("domain", "remove", "finance")
    assert not ws.domains.all()
