import subprocess
import sys
from collections import Counter
from math import sqrt

import pytest

from workbench import Workspace, demo
from workbench.errors import WorkbenchError
from workbench.model import Unit

LAKE = "月湖是临溪的一张名片，每年吸引数百万游客。"
BANKS = [
    ("银行提供贷款。", "The bank offers loans."),
    ("银行提高贷款利率。", "Banks raise loan rates."),
    ("他在银行工作。", "He works at a bank."),
    ("银行需要资本。", "The lender needs capital."),
]


def texts(found):
    return [candidate.text for candidate in found]


@pytest.fixture(scope="module")
def sample():
    with demo.scratch_copy() as path, Workspace.open(path) as workspace:
        yield workspace


@pytest.mark.parametrize(
    ("rank", "first"), [("probability", "business card"), ("cosine", "calling card"), ("best", "calling card")]
)
def test_probability_and_context_disagree_in_the_sample(sample, rank, first):
    assert sample.candidates.find("名片", LAKE, rank=rank)[0].text == first


def test_the_document_decides_where_the_sentence_cannot(sample):
    def first(document):
        return sample.candidates.find("名片", "这就是名片。", document)[0].text

    assert first("古城的园林和运河风光秀丽，每年吸引大批游客来旅游。") == "calling card"
    assert first("客商在会议上洽谈，各公司代表互相交换资料。") == "business card"


def test_without_context_the_usual_translation_leads(sample):
    assert texts(sample.candidates.find("名片")) == ["business card", "calling card"]


def test_evidence(sample):
    best = sample.candidates.find("名片", LAKE, examples=3)[0]
    assert "游客" in best.context_words
    assert not best.thin
    assert 0 < best.reverse_probability <= 1
    assert len(best.examples) == 3
    assert best.examples[0].source.startswith("西湖是杭州的一张名片")
    for example in best.examples:
        assert example.source[slice(*example.source_span)] == "名片"
        assert example.target[slice(*example.target_span)] == "calling card"
        assert example.memory == "Sample publicity texts"


def test_other_direction_script_and_inflection(sample):
    assert sample.reversed().candidates.find("Business Cards")[0].text == "名片"
    assert sample.reversed().candidates.find("business card")[0].count > 10
    assert sample.candidates.find("遊客") == sample.candidates.find("“游客”，")


def test_equity(tmp_path):
    fair = {
        "society": "Gesellschaft", "politics": "Politik", "education": "Bildung", "democracy": "Demokratie",
        "peace": "Frieden", "freedom": "Freiheit", "solidarity": "Solidarität",
    }  # fmt: skip
    money = {"banks": "Banken", "firms": "Firmen", "insurers": "Versicherer"}
    pairs = [(f"{en} demands equity", f"{de} verlangt Gerechtigkeit") for en, de in fair.items()]
    pairs += [(f"{en} raise equity and debt", f"{de} beschaffen Eigenkapital und Kredite") for en, de in money.items()]
    pairs += [*fair.items(), *money.items(), ("demands", "verlangt"), ("raise", "beschaffen"), ("debt", "Kredite")]
    (file := tmp_path / "pairs.tsv").write_text("".join(f"{en}\t{de}\n" for en, de in pairs), encoding="utf-8")
    with Workspace.create(tmp_path / "de.workbench", "en", "de") as ws:
        ws.memory.import_file(file)
        ws.learn()
        sentence = "The ratio of debt to equity worries the banks."
        firsts = [ws.candidates.find("equity", sentence, rank=r)[0].text for r in ("probability", "cosine", "best")]
        assert firsts == ["Gerechtigkeit", "Eigenkapital", "Eigenkapital"]


def test_figures_are_as_defined(ws, remember):
    remember(*BANKS)
    ws.learn()
    bank = ws.candidates.find("银行", "银行的贷款和存款", rank="probability")[0]
    assert (bank.text, bank.origin, bank.count) == ("bank", "corpus", 3)
    assert bank.probability == pytest.approx(3 / sum(c.count for c in ws.candidates.find("银行")))
    words = Counter(w for zh, _ in BANKS[:3] for w in ws.pair.source.words(zh) if ws.pair.source.is_content(w))
    del words["银行"]
    assert bank.cosine == pytest.approx(words["贷款"] / sqrt(2 * sum(n * n for n in words.values())))


def test_a_rare_sense_of_a_common_word_survives_sampling(ws, remember):
    common = [(f"游客{n}喜欢苹果。", f"Tourist {n} likes apples.") for n in range(3000)]
    remember(
        *common[:1500], *[(f"苹果{n}发布手机。", f"Cupertino {n} releases phones.") for n in range(3)], *common[1500:]
    )
    ws.glossary.add("苹果", "Cupertino", "admitted")
    ws.learn()
    ws.glossary.remove(list(ws.glossary.pairs()))
    found = {c.text: c for c in ws.candidates.find("苹果", "苹果发布了新手机。")}
    assert found["Cupertino"].count == 3
    assert found["apples"].count == pytest.approx(3000, rel=0.02)


def test_glossary_terms_lead_and_forbidden_ones_stay_in_sight(ws, remember):
    remember(*BANKS)
    for text, status in (("credit house", "admitted"), ("Bank", "forbidden"), ("banking house", "preferred")):
        ws.glossary.add("银行", text, status)
    found = ws.candidates.find("银行", limit=3)
    assert [(c.text, c.status) for c in found] == [
        ("banking house", "preferred"), ("credit house", "admitted"), ("Bank", "forbidden"),
    ]  # fmt: skip
    assert found[2].count == 3
    assert ws.candidates.find("银行", rank="probability")[0].text == "Bank"


def test_a_confirmed_choice_counts_at_once(ws, remember):
    remember(*[(f"他们参观了寺庙{n}。", f"They visited temple {n}.") for n in range(5)])
    ws.learn()
    assert ws.candidates.find("寺庙", "山上有寺庙。")[0].text == "temple"
    ws.memory.remember(Unit("寺庙很安静。", "The monastery is quiet."))
    first = ws.candidates.find("寺庙", "山上有寺庙。")[0]
    assert (first.text, first.count, first.thin) == ("monastery", 1, True)


def test_a_memory_that_is_off_says_nothing(ws, remember):
    remember(*BANKS)
    ws.learn()
    ws.memory.configure("test", enabled=False)
    assert {c.origin for c in ws.candidates.find("银行")} == {"dictionary"}


def test_the_corpus_tells_talk_from_prose(ws, remember):
    remember(
        *[(f"你的孩子{n}在哪？", f"Where is your kid {n}?") for n in range(8)],
        *[(f"孩子{n}入学。", f"Child {n} enters school.") for n in range(8)],
    )
    ws.glossary.add("孩子", "kid")
    ws.learn()
    assert {c.text: c.register for c in ws.candidates.find("孩子")[:2]} == {"kid": "informal", "child": "formal"}


def test_an_empty_workspace_answers_from_the_dictionary(ws):
    found = ws.candidates.find("寺庙")
    assert (found[0].text, found[0].origin, found[0].probability) == ("temple", "dictionary", 0)
    assert "寺庙" in ws.reversed().candidates.from_dictionary("temples")


def test_unseen_spans_are_composed_and_names_spelt(ws, remember):
    remember(("古老的街道很美。", "The ancient street is beautiful."), ("寺庙很大。", "The temple is large."))
    first = ws.candidates.find("古老的寺庙")[0]
    assert (first.text, first.origin, first.count) == ("ancient temple", "composed", 0)
    assert [(c.text, c.origin) for c in ws.candidates.find("吕小安")] == [("Lü Xiao'an", "pinyin")]


@pytest.mark.parametrize("term", ["", " ", "。", "\0", "\ud800", "𠮷", "😀", "3.5", "的", "银行" * 500, "a\nb"])
def test_odd_terms(sample, term):
    for workspace in (sample, sample.reversed()):
        assert all(texts(workspace.candidates.find(term, f"{term}银行", term, start=99, examples=1)))


def test_an_unknown_ranking_is_refused(ws):
    with pytest.raises(WorkbenchError, match="probability"):
        ws.candidates.find("银行", rank="likely")


def test_the_dictionary_loads_nothing_slow(ws):
    code = (
        "import sys; from workbench import Workspace; ws = Workspace.open(sys.argv[1], builds=False);"
        "assert ws.candidates.from_dictionary('寺庙'); assert not {'numba', 'pypinyin', 'simplemma'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, ws.path], check=True)


def test_commands(run, remember, tmp_path):
    remember(*BANKS)
    assert run("candidates", "银行", "--sentence", "银行贷款", "--json")[0]["candidates"][0]["text"] == "bank"
    (file := tmp_path / "words.tsv").write_text("古老 寺庙\tancient temple\n\n", encoding="utf-8")
    assert run("align", "words", file, "--json") == [{"links": [[0, 0], [1, 1]]}, {"links": []}]
    assert run("align", "words", file).stdout == "0-0 1-1\n\n"
    file.write_text("寺庙\ttemple\n寺庙 temple\n", encoding="utf-8")
    assert "words.tsv, line 2" in run("align", "words", file, fails=True).output


@pytest.mark.parametrize(("term", "name"), [("曼纽尔", "Manuel"), ("曼紐爾", "Manuel"), ("麦克阿瑟", "MacArthur")])
def test_a_foreign_name_is_found_by_its_sound(ws, sample, term, name):
    for workspace in (ws, sample):
        first = workspace.candidates.find(term)[0]
        assert (first.text, first.origin) == (name, "sound-alike")


def test_the_memories_supply_names_that_no_list_has(ws, remember):
    assert "Bramendo" not in texts(ws.candidates.find("布拉门多"))
    remember(("他来了。", "Bramendo came."))
    ws.learn()
    assert ws.candidates.find("布拉门多")[0].text == "Bramendo"


def test_a_chinese_name_is_not_taken_for_a_foreign_one(ws, sample):
    for workspace in (ws, sample):
        assert workspace.candidates.find("马林娜")[0].text == "Ma Linna"


def test_an_unknown_word_is_guessed_from_its_characters(ws, remember):
    remember(
        ("手枪很小。", "The gun is small."), ("枪支很多。", "There are many guns."), ("他有枪械。", "He has a gun.")
    )
    ws.learn()
    assert ("gun", "guess") in [(c.text, c.origin) for c in ws.candidates.find("配枪")]
    ws.memory.configure("test", enabled=False)
    assert "guess" not in [c.origin for c in ws.candidates.find("配枪")]


def test_one_slip_in_a_like_sentence_does_not_beat_the_evidence(ws, remember):
    remember(
        *[(f"旅客{n}寄存行李。", f"Traveller {n} stores luggage.") for n in range(30)],
        *[("他", "He"), ("拖着", "drags"), ("回家", "home"), ("他拖着行李回家。", "He drags gloomily home.")],
    )
    ws.learn()
    assert texts(ws.candidates.find("行李", "她拖着行李去机场。"))[:2] == ["luggage", "gloomily"]


def test_a_regular_tense_is_shown_in_its_base_form(ws, remember):
    remember(*[(f"事故{n}发生。", f"Accident {n} occurred.") for n in range(20)], ("事故发生。", "Accidents occur."))
    ws.learn()
    assert ws.candidates.find("发生", "事故发生了。")[0].text == "occur"


def test_a_rare_name_is_not_offered_for_a_common_word(ws, remember):
    remember(*[(f"男人{n}来了。", f"The man {n} came.") for n in range(50)], ("男人来了。", "The Armani came."))
    ws.learn()
    assert "Armani" not in texts(ws.candidates.find("男人"))


def test_a_first_few_sentences_do_not_outrank_the_dictionary(ws):
    editor = ws.documents.open(ws.documents.add_text("历史留下了无数文物。云州很美。").name)
    editor.confirm(1, "History left relics.")
    editor.confirm(2, "云州很美。")
    assert [ws.candidates.find(term)[0].text for term in ("无数", "云州")] == ["countless", "Yunzhou"]


def test_an_unknown_place_is_spelt_out_and_a_known_name_needs_no_sound_alikes(ws, remember):
    assert ws.candidates.find("南锣鼓巷")[0].text == "Nanluogu Lane"
    assert "sound-alike" in {c.origin for c in ws.candidates.find("梅森")}
    remember(("我看见梅森。", "I see Mason."), ("他喜欢梅森。", "He likes Mason."), ("我认识梅森。", "I know Mason."))
    ws.learn()
    found = ws.candidates.find("梅森")
    assert found[0].text == "Mason" and "sound-alike" not in {c.origin for c in found}


def test_a_long_word_that_only_the_segmenter_knows_is_composed_from_its_halves(ws):
    first = ws.candidates.find("私家园林")[0]
    assert first.origin == "composed" and first.text.startswith("private garden")
