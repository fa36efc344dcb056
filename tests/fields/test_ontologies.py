import gzip

import pytest
from rdflib import SKOS, Graph, Literal, URIRef
from rdflib.compare import isomorphic

from workbench.errors import Cancelled, WorkbenchError

PREFIXES = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
TEA = f'''{PREFIXES}# a comment
:drink a skos:Concept ; skos:notation "D" ; skos:prefLabel "D  Drinks"@en, "饮品"@zh-Hans ; skos:narrower :tea .
:tea a skos:Concept ; skos:prefLabel "Tea"@en-GB ; skos:altLabel "Cha"@en ; skos:hiddenLabel "brew"@en ;
    skos:related :pot ; skos:definition """Two
"lines" <b>&""" ; :size "1.23456789012"^^xsd:double, "007"^^xsd:integer ; :note [ :by "someone" ] .
:pot a skos:Concept ; xl:prefLabel [ xl:literalForm "Teapot"@en ] ; skos:broader :elsewhere .
:old a skos:Concept ; owl:deprecated true .
'''
OWL = """<?xml version="1.0" encoding="GBK"?>
<!DOCTYPE rdf:RDF [<!ENTITY x "urn:x#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <owl:Ontology rdf:about="&x;"><owl:imports rdf:resource="other.owl"/></owl:Ontology>
  <owl:Class rdf:about="&x;Lake"><rdfs:label xml:lang="zh">湖泊和水库</rdfs:label>
    <rdfs:subClassOf rdf:resource="&x;BodyOfWater"/>
    <rdfs:subClassOf><owl:Restriction><owl:someValuesFrom rdf:resource="&x;Shore"/></owl:Restriction></rdfs:subClassOf>
  </owl:Class>
  <owl:Class rdf:about="&x;Shore"/><owl:Class rdf:about="&x;Boat"/>
  <owl:ObjectProperty rdf:about="&x;on"><rdfs:domain rdf:resource="&x;Boat"/><rdfs:range rdf:resource="&x;Lake"/>
  </owl:ObjectProperty>
  <owl:NamedIndividual rdf:about="&x;West_Lake"><rdf:type rdf:resource="&x;Lake"/></owl:NamedIndividual>
</rdf:RDF>"""
OUTLINE = """# Mine
1. 饮食 | Food
\t- Snacks | 小吃；点心
\t\t关键词：包子 饺子 | dim sum, bun
\t\trelated: tea
\t- 5G
2. 茶 | Tea
\t小吃 | Snacks
"""


@pytest.fixture
def load(ws, tmp_path):
    def load(name, text, encoding="utf-8"):
        data = text.encode(encoding)
        (path := tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        report = ws.fields.import_file(path, "mine")
        return report, ws.fields.get("mine")

    return load


def test_skos_gives_labels_and_links_from_both_ends(load):
    report, found = load("tea.ttl.gz", TEA)
    drink, tea, pot = (found.concepts[f"urn:x:{name}"] for name in ("drink", "tea", "pot"))
    assert (report.imported, report.reasons, found.kind) == (3, {"deprecated": 1}, "SKOS")
    assert (drink.label("en"), drink.label("zh-CN"), tea.label("en"), tea.label("de")) == ("Drinks", "饮品", "Tea", "")
    assert (tea.other_labels, tea.keywords) == ({"en": ["Cha"]}, {"en": ["brew"]})
    assert (tea.parents, pot.related, pot.parents, pot.labels) == ((drink.id,), (tea.id,), (), {"en": "Teapot"})


def test_owl_gives_classes_individuals_and_their_relations(load):
    report, found = load("lakes.owl", OWL, "gbk")
    lake = found.concepts["urn:x#Lake"]
    assert found.kind == "OWL" and "not fetched" in report.notices[0] and lake.label("zh") == "湖泊和水库"
    assert [found.concepts[id].name() for id in lake.parents + lake.children] == ["Body Of Water", "West Lake"]
    assert set(lake.related) == {"urn:x#Shore", "urn:x#Boat"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_an_outline_is_read_as_people_write_it(load, encoding):
    _, found = load("mine.txt", OUTLINE.replace("\n", "\r\n"), encoding)
    food, snacks, phones, tea = found.concepts.values()
    assert snacks.labels == {"zh-CN": "小吃", "en": "Snacks"} and snacks.other_labels == {"zh-CN": ["点心"]}
    assert snacks.keywords == {"zh-CN": ["包子", "饺子"], "en": ["dim sum", "bun"]}
    assert (snacks.parents, snacks.related, phones.labels) == ((food.id, tea.id), (tea.id,), {"en": "5G"})
    assert found.fields == [food, tea]


def test_an_outlines_notes_may_be_in_traditional_script(load):
    _, found = load("mine.txt", "小吃\n  關鍵詞：餃子 包子\n  相關：茶\n茶\n", "gbk")
    snacks, tea = found.concepts.values()
    assert snacks.keywords == {"zh-CN": ["餃子", "包子"]} and snacks.related == (tea.id,)


def test_markdown_headings_are_concepts(load):
    _, found = load("mine.md", "# 城市\n## 饮食\n- 茶\n  - 绿茶\n## 交通\n")
    assert [(field.name(), len(field.children)) for field in found.fields] == [("饮食", 1), ("交通", 0)]


@pytest.mark.parametrize("ending", [".ttl", ".rdf", ".nt"])
def test_an_export_loses_nothing_and_adds_labels(ws, load, tmp_path, ending):
    load("tea.ttl", TEA)
    extra = {"urn:x:tea": {"zh-CN": ["茶", '"茗"\\<'], "en-GB": ["Tea", "Char"]}}
    out = tmp_path / f"out{ending}"
    assert ws.fields.export("mine", out, extra) == 3
    expected, tea = Graph().parse(data=TEA), URIRef("urn:x:tea")
    expected.add((tea, SKOS.prefLabel, Literal("茶", "zh-CN"))).add((tea, SKOS.altLabel, Literal("Char", "en-GB")))
    assert isomorphic(Graph().parse(out), expected.add((tea, SKOS.altLabel, Literal('"茗"\\<', "zh-CN"))))
    ws.fields.import_file(out, "again")
    ws.fields.export("again", again := tmp_path / "again.ttl")
    assert isomorphic(Graph().parse(again), expected) and '"007"' in again.read_text("utf-8")


@pytest.mark.parametrize(("name", "text"), [("mine.txt", OUTLINE), ("lakes.owl", OWL)])
def test_outlines_and_owl_come_back_as_the_same_concepts(ws, load, tmp_path, name, text):
    _, found = load(name, text, "gbk")
    ws.fields.export("mine", out := tmp_path / "out.ttl")
    ws.fields.import_file(out)
    again = ws.fields.get("out.ttl")
    assert again.kind == "SKOS" and again.concepts.keys() == found.concepts.keys()
    for id, concept in found.concepts.items():
        assert again.concepts[id][:4] == concept[:4]
        assert list(map(set, again.concepts[id][4:])) == list(map(set, concept[4:]))


def chain(size):
    return PREFIXES + "".join(f":c{n} a skos:Concept ; skos:broader :c{n + 1} .\n" for n in range(size))


def test_a_circle_is_broken_and_told(load):
    report, found = load("round.ttl", chain(3) + ":c2 skos:broader :c0, :c2 .")
    assert "not followed: 2" in report.notices[0] and len(found.tops) == 1
    assert max(len(found.ancestors(id)) for id in found.concepts) == 3


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", PREFIXES + ":a a skos:Concept .\n:b no:such :c .", "a.ttl, line 5: this is not valid Turtle"),
        ("a.ttl", TEA[:-160], "a.ttl"),
        ("a.ttl", PREFIXES + ":a :b " + "[ :b " * 5000, "nested too deeply"),
        ("a.ttl", chain(3000), "more than 100 levels deep"),
        ("a.ttl", PREFIXES, "no concepts"),
        ("a.rdf", OWL[:-30], "a.rdf, line 13"),
        ("a.rdf", OWL.replace('"urn:x#"', 'SYSTEM "other.txt"'), "this XML cannot be read"),
        ("a.owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "OWL/XML"),
        ("a.xml", "<tmx/>", "not RDF"),
        ("a.txt", "".join(" " * n + f"c{n}\n" for n in range(200)), "a.txt, line 101"),
        ("a.txt", "茶\n  related: 酒", "line 2: no concept is named “酒”"),
        ("a.txt", "keywords: tea", "must come after"),
        ("a.txt", "茶 | Tea | Tee", "3 columns for 2 languages"),
        ("a.txt", "很长" * 200, "one concept a line"),
        ("a.txt", "", "no concepts"),
        ("a.pdf", "茶", "not a kind of ontology file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_file_changes_nothing(ws, load, name, text, cause):
    _, before = load("tea.ttl", TEA)
    with pytest.raises(WorkbenchError) as raised:
        load(name, text)
    assert cause in str(raised.value) and ws.fields.get("mine").concepts == before.concepts


def test_an_import_can_be_cancelled_while_it_parses(ws, tmp_path):
    def cancel(task, share):
        if task == "Reading the concepts":
            raise Cancelled("stop")

    (path := tmp_path / "a.ttl").write_text(chain(1500))
    with pytest.raises(Cancelled):
        ws.fields.import_file(path, progress=cancel)
    assert len(ws.fields.all()) == 1


def test_the_commands_manage_ontologies(run, tmp_path):
    (path := tmp_path / "mine.txt").write_text(OUTLINE, encoding="utf-8")
    assert run("ontology", "import", path, "--json")[0]["imported"] == 4
    assert len(run("ontology", "concepts", "mine.txt", "--fields", "--json")) == 2
    run("ontology", "use", "mine.txt")
    assert [row["in_use"] for row in run("ontology", "list", "--json")] == [False, True]
    run("ontology", "export", "mine.txt", tmp_path / "out.rdf")
    assert "点心" in (tmp_path / "out.rdf").read_text("utf-8")
    assert "one of: .ttl" in run("ontology", "export", "mine.txt", tmp_path / "out.docx", fails=True).output
    run("ontology", "remove", "mine.txt")
    assert [(row["name"], row["in_use"]) for row in run("ontology", "list", "--json")] == [("City publicity", True)]
    assert "no ontology named" in run("ontology", "use", "mine.txt", fails=True).output
    assert "cannot be removed" in run("ontology", "remove", "City publicity", fails=True).output
