import pytest

from workbench.errors import WorkbenchError
from workbench.text import eras, lunar, measures, tables
from workbench.text.languages import Chinese


@pytest.mark.parametrize(
    ("text", "mention", "english", "first", "last"),
    [
        ("塔建于明朝。", "明朝", "Ming dynasty", 1368, 1644),
        ("它是北宋的都城", "北宋", "Northern Song dynasty", 960, 1127),
        ("唐宋时期最盛", "唐宋时期", "Tang and Song dynasties", 618, 1279),
        ("毁于明末清初", "明末清初", "late Ming and early Qing dynasties", 1368, 1912),
        ("历经宋、元、明三代", "宋、元、明三代", "Song, Yuan and Ming dynasties", 960, 1644),
        ("始建于唐，后毁", "唐", "Tang dynasty", 618, 907),
        ("重修于乾隆十五年", "乾隆十五年", "15th year of the Qianlong reign", 1750, 1750),
        ("清雍正元年立", "清雍正元年", "first year of the Yongzheng reign", 1723, 1723),
        ("萬曆廿三年", "萬曆廿三年", "23rd year of the Wanli reign", 1595, 1595),
        ("康熙甲子年刻", "康熙甲子年", "23rd year of the Kangxi reign", 1684, 1684),
        ("民国26年停办", "民国26年", "26th year of the Republic of China", 1937, 1937),
        ("金贞元二年", "金贞元二年", "second year of the Zhenyuan reign", 1154, 1154),
        ("南宋绍兴年间", "南宋绍兴年间", "Shaoxing reign", 1131, 1162),
    ],
)
def test_periods(text, mention, english, first, last):
    (found,) = eras.periods(text)
    assert (text[found.start : found.end], found.english, found.first, found.last) == (mention, english, first, last)


@pytest.mark.parametrize(
    "text",
    [
        "请说明代表的姓名",
        "100元代金券",
        "周末和夏初",
        "春秋两季",
        "中日韩三国",
        "第五代传人",
        "正统的绍兴黄酒",
        "在绍兴3年",
        "晋商",
        "金元宝",
    ],
)
def test_ordinary_words_are_no_periods(text):
    assert eras.periods(text) == []


def test_a_text_is_segmented_once_however_many_dynasties_it_names(monkeypatch):
    segmented, words = [], Chinese.words
    monkeypatch.setattr(Chinese, "words", lambda self, text: segmented.append(text) or words(self, text))
    assert len(eras.periods("塔建于明朝，毁于清代。" * 20)) == 40
    assert len(segmented) == 1


def test_lunar_dates():
    found = lunar.lunar_dates("农历八月十五、腊月廿三、三月初三和五月一日，以及甲辰年、康熙甲子年")
    assert [(date.month, date.day) for date in found] == [(8, 15), (12, 23), (3, 3), (None, None)]
    assert (found[-1].years[-1], found[-1].animal) == (2024, "Dragon")


def test_measures():
    text = "茶园，三千亩，产茶2.5万斤，万里飘香；距五里桥3公里，有一两个人"
    assert [(text[m.start : m.end], m.figurative) for m in measures.measures(text)] == [
        ("三千亩", False),
        ("2.5万斤", False),
        ("万里", True),
    ]


def test_a_bad_row_in_an_edited_table_is_named(tmp_path, monkeypatch):
    (tmp_path / "units.tsv").write_text("name\tenglish\n亩\tmu\n里 li\n", encoding="utf-8")
    monkeypatch.setattr(tables, "resource", lambda name: tmp_path / "units.tsv")
    with pytest.raises(WorkbenchError, match=r"units\.tsv.*3.*name, english"):
        tables.table("rules/units")
