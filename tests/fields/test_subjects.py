import numpy as np
import pytest

from workbench.errors import WorkbenchError
from workbench.evaluation.partitions import fit
from workbench.folders import resource
from workbench.mining import clustering
from workbench.model import Selection

TEMPLE = "寺院里供奉着观音菩萨，高僧曾在此讲经，后面有一座塔。"
TEXTS = {
    "faith": [TEMPLE, "古刹的山门内有弥勒佛像，香火很旺。", "道观里的道士供奉玉皇。", "罗汉堂是禅宗寺庙的一部分。"],
    "food": [
        "烤鸭和火锅都是名菜，味道鲜美。",
        "饺子和馄饨是有名的小吃。",
        "厨师用清蒸的办法烹制海鲜。",
        "餐厅供应绿茶。",
    ],
    "trade": ["外资企业享受税收优惠政策。", "园区的制造业产值增长很快。", "银行为出口企业提供贷款。", "外商来此投资。"],
}


def ontology(ws, tmp_path, text):
    (path := tmp_path / "own.txt").write_text(text, encoding="utf-8")
    ws.fields.import_file(path)
    return path.name


@pytest.fixture
def table(tmp_path):
    rows = "".join(f"{topic},{text}\n" for topic, texts in TEXTS.items() for text in texts)
    (path := tmp_path / "topics.csv").write_text(f"主题,正文\n{rows}", encoding="utf-8")
    return path


def test_the_statistical_vector_follows_the_method(ws):
    text = f"The stone bridges of the old town. A stone bridge, {'x' * 60} 1990. People, people cross."
    vector = ws.reversed().fields.subject(text, vectors=True).vectors["statistical"]
    assert set(vector) == {"stone", "bridges", "stone bridges", "town", "people", "cross"}
    assert sum(weight**2 for weight in vector.values()) == pytest.approx(1)
    assert vector["stone"] > vector["people"] and vector["stone"] > vector["cross"]
    assert "塔" in ws.fields.subject(TEMPLE, vectors=True).vectors["statistical"]


def test_each_step_lends_weight_along_its_own_links(ws, tmp_path):
    name = ontology(ws, tmp_path, "饮食\n 饮品\n  茶\n   related: 瓷器\n   绿茶\n   红茶\n工艺\n 瓷器\n")
    vectors, concepts = ws.fields.subject("这是茶。", name, vectors=True).vectors, ws.fields.get(name).concepts
    keyword, taxonomy, whole = (
        {concepts[id].name(): weight for id, weight in vectors[step].items()}
        for step in ("keyword", "taxonomy", "ontology")
    )
    lent = {"茶": 1, "饮品": 0.5, "饮食": 0.25, "绿茶": 0.125, "红茶": 0.125}
    assert keyword == {"茶": 1}
    assert taxonomy == pytest.approx({label: weight / 2 for label, weight in lent.items()})
    assert whole == pytest.approx({label: weight / 2.25 for label, weight in (lent | {"瓷器": 0.25}).items()})


@pytest.mark.parametrize(
    ("text", "side", "field", "word"),
    [
        (TEMPLE, 0, "宗教与信仰", "菩萨"),
        ("樂團將在音樂廳演奏鋼琴協奏曲。", 0, "艺术与演出", "钢琴"),
        ("北京烤鸭是名菜，口感酥脆。", 0, "饮食", "烤鸭"),
        ("Investors enjoy tax incentives in the free-trade zones.", 1, "Economy and investment", "free trade zones"),
    ],
)
def test_a_text_gets_its_field_with_the_words_that_show_it(ws, text, side, field, word):
    [found] = ws.facing(side).fields.subject(text).fields
    assert found.label == field and word in found.words


@pytest.mark.parametrize("text", ["", "。", "他昨天没有给我打电话。", TEMPLE + "他昨天没有给我打电话。" * 100])
def test_too_little_gives_no_field_and_says_how_much_is_needed(ws, text):
    found = ws.fields.subject(text, vectors=True)
    assert not found.fields and "3 different words" in found.notice
    assert ws.candidates.find("塔", "", text) == ws.candidates.find("塔", "", text, field="none")


def test_the_sample_brochure_is_mixed(run):
    [found] = run("field", "show", resource("sample/brochure.docx"), "--json")
    assert {"History and heritage", "Travel and visitor services"} <= {f["translation"] for f in found["fields"]}
    assert "传统节日" in [concept["label"] for concept in found["concepts"]]
    assert "Field: 宗教与信仰 Religion and belief" in run("field", "show", "--text", TEMPLE).output


@pytest.mark.parametrize("remembered", [False, True])
def test_the_field_steers_the_ranking_and_can_be_overruled(ws, remember, remembered):
    if remembered:
        remember(*((f"第{n}座塔很高。", f"The {word} {n} is tall.") for n in range(30) for word in ("tower", "pagoda")))
        ws.learn()

    def ranked(field="", rank="best"):
        return {c.text: c for c in ws.candidates.find("塔", "那里有塔。", TEMPLE, rank, field=field)}

    plain, steered, other = ranked("none"), ranked(), ranked("architecture and gardens")
    assert next(iter(steered)) == "pagoda" and steered["pagoda"].field == "Religion and belief"
    assert steered["pagoda"].score > plain["pagoda"].score and steered["tower"].score < plain["tower"].score
    assert other["tower"].score > plain["tower"].score and not other["pagoda"].field
    assert steered["tower"].probability == plain["tower"].probability
    ws.fields.use(None)
    assert ranked() == plain


def test_a_choice_is_kept_by_document_and_lapses_with_its_ontology(ws, run, tmp_path):
    name = ws.documents.add_text(TEMPLE).name
    run("field", "set", name, "饮食")
    assert [field.label for field in ws.fields.steered_by(TEMPLE, ws.fields.chosen(name))] == ["饮食"]
    assert "set to: Food and drink" in run("field", "show", "--document", name).output
    assert "It has: History and heritage" in run("field", "set", name, "football", fails=True).output
    assert "no document named" in run("field", "set", "other", "none", fails=True).output
    ws.fields.use(ontology(ws, tmp_path, "甲\n乙\n"))
    assert ws.fields.chosen(name) == "" and ws.reversed().fields.steered_by("A temple") == []
    with pytest.raises(WorkbenchError, match="has no English labels"):
        ws.reversed().fields.subject("A temple")


def test_documents_are_grouped_whole_and_one_file_by_paragraph(ws, run, tmp_path):
    names = [
        ws.documents.add_text("\n".join(t[n::2]), f"{topic}{n}").name for topic, t in TEXTS.items() for n in (0, 1)
    ]
    clusters = ws.clustering.cluster(Selection(documents=names), 3, "combined").clusters
    assert sorted(sorted(m.origin for m in c.members) for c in clusters) == [names[:2], names[2:4], names[4:]]
    (path := tmp_path / "all.txt").write_text("\n".join(map("\n".join, TEXTS.values())), encoding="utf-8")
    rows = {row["field"]: row for row in run("field", "cluster", path, "-k", 3, "--by", "taxonomy", "--json")}
    assert {member["number"] for member in rows["宗教与信仰"]["members"]} == {1, 2, 3, 4}
    assert "佛教" in rows["宗教与信仰"]["concepts"] and "供奉" in rows["宗教与信仰"]["words"]
    assert "2 to 6 clusters" in run("field", "cluster", path, "-k", 7, fails=True).output
    assert "needs 4 texts" in run("field", "cluster", "--document", names[0], fails=True).output


def test_a_large_memory_is_sampled_and_equal_texts_make_one_cluster(ws, remember, monkeypatch):
    monkeypatch.setattr(clustering, "MOST_TEXTS", 20)
    remember(*((TEMPLE, f"Temple {n}") for n in range(50)))
    found = ws.clustering.cluster(Selection(memories=["test"]))
    assert found.notices == ["A random 20 of the 50 texts were read."]
    assert [len(cluster.members) for cluster in found.clusters] == [20]


def test_the_taxonomy_joins_texts_that_share_no_word(run, table, tmp_path):
    gains = {g["step"]: g for g in run("field", "compare", table, "--plot", tmp_path / "a.svg", "--json")}
    assert gains["taxonomy"]["ari"] > 0.8 > 0.5 > gains["statistical"]["ari"]
    assert "Taxonomy" in (tmp_path / "a.svg").read_text("utf-8")
    assert len(run("field", "cluster", "--table", table, "--by", "ontology", "--json")) == 3
    table.write_text("a,一\nb,二,三\n", encoding="utf-8")
    assert "line 2: expected two cells" in run("field", "compare", table, fails=True).output


def test_a_thesaurus_serves_as_a_taxonomy(ws, tmp_path):
    (path := tmp_path / "cilin.txt").write_text("Aa01A01= 和尚 僧人\nAa01A02= 道士\nBb01A01= 饺子\n", encoding="utf-8")
    ws.thesauri.import_file(path)
    vectors = ws.fields.subject("僧人来了。", "cilin.txt", vectors=True).vectors
    assert list(vectors["keyword"]) == ["Aa01A01"] and "Aa01A" in vectors["taxonomy"]


def test_agreement_with_classes():
    classes = np.array([0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 2, 0, 0, 2, 2, 2])
    assert fit(classes, np.repeat([0, 1, 2], [6, 6, 5])) == pytest.approx((0.706, 0.365, 0.243), abs=1e-3)
    assert fit(classes, 2 - classes) == pytest.approx((1, 1, 1))
    assert fit(classes, 0 * classes)[1:] == pytest.approx((0, 0))


def test_words_are_shown_as_they_are_written_and_not_as_they_are_compared(ws, tmp_path):
    assert "乾隆" in ws.fields.subject("乾隆是清朝的皇帝。").shares[0].words
    lines = ["著名的画家。", "著名的诗人。", "地铁车站。", "地铁线路。"]
    (path := tmp_path / "texts.txt").write_text("\n".join(lines), encoding="utf-8")
    assert {each.words[0] for each in ws.clustering.cluster(Selection([path]), 2).clusters} == {"著名", "地铁"}
