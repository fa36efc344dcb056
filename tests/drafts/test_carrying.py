import pytest

from workbench.drafts.statistical.figures import carried
from workbench.text.languages import language


@pytest.mark.parametrize(
    ("pair", "text", "first"),
    [
        ("zh en", "占地30亩", "30 mu"),
        ("zh en", "流转45亩地", "45 mu"),
        ("zh en", "万亩梨园", "10,000 mu"),
        ("zh en", "占地数百亩", "hundreds of mu"),
        ("zh en", "每亩", "mu"),
        ("zh en", "距县城二十里", "20 li"),
        ("zh en", "深约五米", "5 metres"),
        ("zh en-US", "高3-5米", "3-5 meters"),
        ("zh en", "海拔1200米处", "1,200 metres"),
        ("zh en", "3米粉", "3"),
        ("zh en", "有二三十种", "20 or 30"),
        ("zh en", "十几公里", "more than 10 kilometres"),
        ("zh en", "数十万美元", "hundreds of thousands of dollars"),
        ("zh en", "门票八折", "20% off"),
        ("zh en", "提高3个百分点", "3 percentage points"),
        ("zh en", "建于乾隆十五年", "the 15th year of the Qianlong reign (1750)"),
        ("zh en", "明永乐十八年（1420年）", "the 18th year of the Yongle reign of the Ming dynasty"),
        ("zh en", "农历五月初五", "the fifth day of the fifth lunar month"),
        ("zh en", "二十世纪五十年代", "1950s"),
        ("zh en", "19世纪末", "late 19th century"),
        ("zh en", "公元前221年", "221 BCE"),
        ("en zh", "covers 45 hectares", "45公顷"),
        ("en zh", "covers 45 mu", "45亩"),
        ("en zh", "cost $250 million", "2.5亿美元"),
        ("zh en", "三百多万人", "more than 3 million"),
        ("zh en", "１２０公里", "120 kilometres"),
        ("zh en", "百分之十五", "15%"),
        ("zh en", "有900多年", "more than 900"),
        ("zh en", "最低零下5℃", "-5°C"),
        ("zh en", "3-5万", "30,000"),
        ("zh en", "第22届", "22nd"),
        ("zh en", "打8折", "20% off"),
        ("zh en", "下午3点半", "15:30"),
        ("zh en", "80年代", "80s"),
        ("zh en", "电话010-8765-4321", "010-8765-4321"),
        ("zh en", "国家5A级", "5A"),
        ("zh en-GB", "2019年5月1日", "1 May 2019"),
        ("en de", "on May 1, 2019", "1. Mai 2019"),
        ("en de", "some 1,234.5 tonnes", "1.234,5"),
        ("de en", "2,5 Milliarden", "2.5 billion"),
        ("en zh", "on May 1, 2019", "2019年5月1日"),
        ("en zh", "in 2022-23", "2022-23"),
        ("de en", "für 1.250.000 Gäste", "1,250,000"),
        ("fr es", "environ 1234,5 tonnes", "1234,5"),
    ],
)
def test_rules(pair, text, first):
    assert next(carried(text, *map(language, pair.split()))).renderings[0] == first


@pytest.mark.parametrize("name", ["三里屯", "三元桥", "万里长城", "少数百姓"])
def test_a_numeral_in_a_name_is_no_figure(name):
    assert not list(carried(name, language("zh"), language("en")))
