import pytest
import rdflib
import subjects
from rdflib import SKOS

from workbench import WorkbenchError, Workspace
from workbench.errors import Cancelled
from workbench.mining.labels_german import German, respelt

TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
:rivers a skos:Concept ; skos:prefLabel "River"@en, "Fluss"@de ; skos:narrower :shore, :frog .
:frog a skos:Concept ; skos:prefLabel "Frog"@en ; skos:related :shore .
:shore a skos:Concept ; skos:prefLabel "Bank"@en .
:loans a skos:Concept ; skos:prefLabel "Loan"@en ; skos:altLabel "Money"@en ; skos:narrower :lender .
:interest a skos:Concept ; skos:prefLabel "Interest"@en ; skos:related :lender .
:lender a skos:Concept ; skos:prefLabel "Bank"@en .
"""


@pytest.fixture
def ws(tmp_path):
    with Workspace.create(tmp_path / "test.workbench", "en", "de") as workspace:
        subjects.fill(workspace, tmp_path)
        yield workspace


def imported(ws, name, text):
    (path := ws.path.parent / name).write_text(text, encoding="utf-8")
    ws.fields.import_file(path)
    return name


def firsts(ws, *labels, **options):
    name = imported(ws, "labels.txt", "\n".join(labels))
    return [proposal.translations[0].text for proposal in ws.labels.propose(name, **options)]


def exported(ws, name, language="de", **options):
    ws.labels.export(name, path := ws.path.parent / "out.ttl", **options)
    graph = rdflib.Graph().parse(path)
    return [
        sorted(str(text) for text in graph.objects(None, kind) if text.language == language)
        for kind in (SKOS.prefLabel, SKOS.altLabel)
    ]


def test_german_labels_are_compounded_and_inflected(ws):
    expected = {
        "Money policy": "Geldpolitik",
        "Insurance market": "Versicherungsmarkt",
        "State loans": "Staatskredite",
        "International law": "Internationales Recht",
        "International crisis": "Internationale Krise",
        "Crisis of the state": "Staatskrise",
        "EU law": "EU-Recht",
        "Money and interest policy": "Geld- und Zinspolitik",
        "Ecology": "Ökologie",
        "Nidwalden": "Nidwalden",
    }
    assert dict(zip(expected, firsts(ws, *expected), strict=True)) == expected


def test_german_word_forms(ws):
    german = German(ws._index.view(("tokens0", "tokens1", "words0", "words1", "links")), 1)
    assert [german.plural(noun) for noun in ("land", "arbeiter", "bank", "zins")] == [
        "länder",
        "arbeiter",
        "banken",
        "zinsen",
    ]
    assert german.split("arbeitsmarkt") == ("arbeits", "markt") and not german.split("unternehmen")[0]
    assert respelt("Prozeß Einfluß Straße Maß Fuß") == "Prozess Einfluss Straße Maß Fuß"


@pytest.mark.parametrize(("rank", "lender"), [("best", "Bank"), ("cosine", "Bank"), ("probability", "Ufer")])
def test_a_concepts_neighbours_choose_its_sense(ws, rank, lender):
    found = {p.concept: p.translations[0].text for p in ws.labels.propose(imported(ws, "two.ttl", TURTLE), rank)}
    assert (found["urn:x:shore"], found["urn:x:lender"]) == ("Ufer", lender)
    assert "urn:x:rivers" not in found


def test_approved_terms_and_titles_go_into_longer_labels(ws):
    ws.glossary.add("loan", "Darlehen")
    ws.glossary.add("Money policy", "Geldpolitik", "forbidden")
    ws.candidates.dictionaries.save("titles", "titles", [("hedge fund", "Hedgefonds")])
    loans, funds, policy = firsts(ws, "Loan market", "Hedge fund crisis", "Money policy")
    assert (loans, funds) == ("Darlehensmarkt", "Hedgefondskrise") and policy != "Geldpolitik"


def test_the_queue_shows_the_proposal_and_the_place(ws):
    found, queued = ws.labels.translate("finance")
    assert len(found) == queued == 8 and ws.queue.entries()[0].term == "Finance system"
    assert ws.queue.candidates("Insurance market")[0].text == "Versicherungsmarkt"
    lines = ws.queue.lines("Money policy")
    assert [line.text for line in lines] == ["Finance system › Money policy", "Money policy › Interest · Loan"]
    assert {line.text[line.start : line.end] for line in lines} == {"Money policy"}
    ws.queue.forbid("Insurance market", "Versicherungsmarkt")
    offered = ws.queue.candidates("Insurance market")
    assert [c.status for c in offered if c.text == "Versicherungsmarkt"] == ["forbidden"] and not offered[0].status
    assert ws.labels.translate("finance")[1] == 0


def test_only_reviewed_labels_are_exported_unless_asked(ws):
    ws.labels.translate(name := imported(ws, "two.ttl", TURTLE), synonyms=True)
    with pytest.raises(WorkbenchError, match="No label has been reviewed"):
        exported(ws, name)
    ws.queue.accept("Loan", "Darlehen")
    ws.queue.accept(ws.queue.edit("Interest", "Interest rate"), "Zinssatz")
    ws.queue.drop(["Frog"])
    assert exported(ws, name) == [["Darlehen", "Fluss", "Zinssatz"], []]
    assert exported(ws, name, unreviewed=True) == [["Bank", "Darlehen", "Fluss", "Ufer", "Zinssatz"], ["Geld"]]
    states = {label.label: label.state for label in ws.labels.all(name)}
    assert [states[label] for label in ("River", "Frog", "Loan", "Bank")] == [
        "given",
        "dropped",
        "reviewed",
        "proposed",
    ]


def test_chinese_labels_need_no_memory(tmp_path):
    with Workspace.create(tmp_path / "zh.workbench") as ws:
        ws.labels.translate(name := imported(ws, "city.txt", "文化\n  博物馆\n  文化博物馆\n"))
        assert exported(ws, name, "en", unreviewed=True)[0] == ["culture", "culture museum", "museum"]
        with pytest.raises(WorkbenchError, match="has no English labels"):
            ws.reversed().labels.translate(name)


def test_refusals_change_nothing(ws, tmp_path):
    def cancel(task, share):
        if task == "Translating the labels" and share > 0.5:
            raise Cancelled("stopped")

    done = imported(ws, "done.ttl", TURTLE.split(" ; skos:narrower")[0] + " .")
    for name, options, expected in (
        ("finance", {"rank": "luck"}, "not a ranking"),
        ("finance", {"progress": cancel}, "stopped"),
        (done, {}, "already has a label in German"),
        ("none", {}, "no ontology named"),
    ):
        with pytest.raises(WorkbenchError, match=expected):
            ws.labels.translate(name, **options)
    ws.memory.remove("pairs")
    with pytest.raises(WorkbenchError, match="nothing to translate from"):
        ws.labels.translate("finance")
    assert not ws.queue.entries() and {label.state for label in ws.labels.all("finance")} == {"untranslated"}


def test_the_commands(run, tmp_path):
    rows = run("labels", "translate", "finance", "--json")
    assert (rows[1]["label"], rows[1]["translation"]) == ("Money policy", "Geldpolitik")
    run("queue", "accept", "Money policy", "Geldpolitik")
    assert run("labels", "list", "finance", "--json")[1]["state"] == "reviewed"
    assert ": 1." in run("labels", "export", "finance", tmp_path / "out.rdf").stderr
    assert ": 8." in run("labels", "export", "finance", tmp_path / "out.rdf", "--unreviewed").stderr


def test_a_long_chinese_word_that_no_dictionary_has_is_translated_by_its_halves(tmp_path):
    with Workspace.create(tmp_path / "zh.workbench", "zh-CN", "en") as chinese:
        found = chinese.labels.propose(imported(chinese, "own.txt", "園林\n  私家園林\n  私家园林文化"))
        first = {each.label: each.translations[0].text for each in found}
    assert first["私家園林"].startswith("private garden") and first["私家园林文化"].startswith("private garden")
