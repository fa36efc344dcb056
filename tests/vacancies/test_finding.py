import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import Workspace
from workbench.corpus.index import Index
from workbench.vacancies.finding import known


@pytest.mark.parametrize(
    ("text", "item", "why", "rendering"),
    [
        ("重建于嘉靖十年。", "嘉靖十年", "a year counted", "1531"),
        ("建于清朝中叶。", "清朝中叶", "a dynasty", "mid-Qing dynasty (1644–1912)"),
        ("每年农历六月廿四开市。", "农历六月廿四", "a lunar date", "24th day of the sixth lunar month"),
        ("茶园共三千亩。", "三千亩", "a traditional unit", "200 hectares"),
        ("茶园共3,000亩。", "3,000亩", "a traditional unit", "200 hectares"),
        ("年产500多斤。", "500多斤", "a traditional unit", "over 250 kilograms"),
        ("耗银八万两。", "八万两", "a traditional unit", "80,000 taels"),
        ("游客络绎不绝，孩子们兴高采烈。", "兴高采烈", "an idiom", "in high spirits"),
        ("这里溪流蜿蜒，值得一游。", "溪流蜿蜒", "four-character praise", "winding streams"),
        ("招牌菜是清蒸鲈鱼。", "清蒸鲈鱼", "the name of a dish", "steamed perch"),
        ("山上有座栖岚寺。", "栖岚寺", "a name ending in 寺", "Qilan Temple"),
        ("洞里有蝙蝠。", "蝙蝠", "its connotation", "bat (a symbol of good fortune)"),
        ("沈从文在此住过。", "沈从文", "a name that", "Shen Congwen (novelist, 1902–1988)"),
        ("这就是云州十六景。", "十六景", "a numbered set", "16 scenic views"),
    ],
)
def test_open_classes(ws, text, item, why, rendering):
    found = {vacancy.text: vacancy for vacancy in ws.vacancies.find(text)}[item]
    assert found.why.startswith(why)
    assert rendering in [each.text for each in found.renderings]


@pytest.mark.parametrize(
    "text",
    [
        "公园的大门每天八点开放，交通十分便利。",
        "航空航天部门在六月发布了新的标准。",
        "请说明代表团的行程。",
        "",
        "Hello",
    ],
)
def test_plain_text_has_none(ws, text):
    assert ws.vacancies.find(text) == []


@given(st.text("明清唐末初代朝乾隆十五〇元年农历正月廿亩里两万半0.,２ 寺门的大红烧鱼景“”《》，𠮷é", max_size=24))
def test_spans_are_sound_in_any_text(text):
    edges = [edge for hit in known(text) for edge in hit[:2]]
    assert edges == sorted(edges)
    assert all(0 <= hit.start < hit.end <= len(text) and hit.why for hit in known(text))


def test_traditional_script_keeps_its_own_characters(ws):
    assert [v.text for v in ws.vacancies.find("棲嵐寺建於萬曆十年，佔地三十畝。")] == ["棲嵐寺", "萬曆十年", "三十畝"]


def test_dismissal_covers_every_form_and_is_remembered(ws):
    ws.vacancies.dismiss("明代")
    with Workspace.open(ws.path) as again:
        assert again.vacancies.dismissed() == ["明代"]
        assert again.vacancies.find("建于明朝。") == []
        again.vacancies.restore("明代")
    assert ws.vacancies.find("建于明朝。")


def test_the_corpus_suggests_a_word_that_it_transliterates(ws, remember, monkeypatch):
    remember(
        ("村民喜欢吃锅盔。", "Villagers like guokui (a baked flatbread)."),
        ("锅盔很香。", "The guokui smells good."),
        ("我们买了锅盔。", "We bought some guo kui."),
    )
    ws.learn()
    ws.vacancies.annotate("锅盔", "material", "lexical", "free", "flatbread")
    decision, example = ws.vacancies.find("早饭有锅盔。")[0].renderings[:2]
    assert (decision.origin, example.origin, example.text) == ("decision", "corpus", "guokui (a baked flatbread)")
    assert example.example == ("村民喜欢吃锅盔。", "Villagers like guokui (a baked flatbread).")
    remember(("她穿着坎肩。", "She wore a kanjian."), ("坎肩很暖和。", "A kanjian is warm."))
    assert "transliterate it" in ws.vacancies.find("他买了坎肩。")[0].why
    monkeypatch.delattr(Index, "view")
    assert ws.vacancies.find("他买了坎肩。", evidence=False) == []


def test_the_corpus_suggests_a_word_that_it_glosses_or_drops(ws, remember):
    places = {"公园": "park", "城市": "city", "学校": "school", "酒店": "hotel", "医院": "hospital"}
    remember(
        *((f"靓丽的{zh}", f"the {en}") for zh, en in places.items()),
        *((zh, f"the {en}") for zh, en in places.items()),
        *((f"{zh}的雨披", f"the {en} raincoat (woven from palm fibre)") for zh, en in places.items()),
        ("雨披", "raincoat"),
    )
    ws.learn()
    assert [v.why.split()[2] for v in ws.vacancies.find("靓丽的雨披")] == ["drop", "gloss"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("世宗来过。", {"世宗": "Emperor Shizong"}),
        ("昊天多佛宝塔", {"宝塔": "pagoda"}),
        ("恭亲王来过。", {"恭亲王": "Prince Gong"}),
        ("定亲王府", {"定亲王府": "Prince Ding's Mansion"}),
        ("他住在陕西巷。", {"陕西巷": "Shaanxi Lane"}),
        ("万佛阁", {"万佛阁": "Wanfo Pavilion"}),
        ("远瀛观", {"远瀛观": "Yuanyingguan"}),
        ("称为“迎晖门”。", {"迎晖门": "Yinghui Gate"}),
        ("建于清朝中后期。", {"清朝中后期": "mid-to-late Qing dynasty (1644–1912)"}),
        ("占地100余亩。", {"100余亩": "over 6 hectares"}),
        ("方圆数里。", {"数里": "several li (of 500 metres each)"}),
        ("店铺林立。", {"店铺林立": "countless shops"}),
        ("两相环抱。", {"两相环抱": None}),
        ("明代他在此练功。", {"明代": "Ming dynasty (1368–1644)", "练功": None}),
        ("此处是王邸。", {"王邸": None}),
        ("来北京一定要逛胡同。", {"胡同": "hutong"}),
        ("街巷胡同", {"胡同": "hutong"}),
        ("典藏量大，白乙化烈，向阳闸桥。", {}),
        ("大家吃元宵。", {"元宵": "yuanxiao (sweet glutinous rice balls)"}),
    ],
)
def test_the_first_rendering_is_fit_to_insert_or_there_is_none(ws, text, expected):
    found = ws.vacancies.find(text)
    assert {v.text: v.renderings[0].text if v.renderings else None for v in found} == expected
    assert all(vacancy.explanation for vacancy in found)
