from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import Workspace
from workbench.checks.findings import Severity

LINES = Path(__file__).with_name("twins.txt").read_text(encoding="utf-8").splitlines()
TWINS = [line.split(" | ") for line in LINES[1:]]


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    with Workspace.create(tmp_path_factory.mktemp("checks") / "test.workbench") as workspace:
        yield workspace


def serious(ws, source, target):
    return [finding for finding in ws.checks.pair(source, target) if finding.severity is not Severity.HINT]


def fixed(finding):
    start, end = finding.target_span
    return finding.checked[:start] + finding.fix + finding.checked[end:]


@pytest.mark.parametrize("twins", TWINS, ids=lambda twins: twins[2])
def test_a_wrong_translation_is_caught_and_its_twins_pass(chinese, twins):
    rule, source, wrong, *right = twins
    assert [finding.message for target in right for finding in serious(chinese, source, target)] == []
    found = serious(chinese, source, wrong)
    assert rule in [finding.rule for finding in found]
    assert chinese.checks.pair(source, wrong, errors_only=True) == [f for f in found if f.severity is Severity.ERROR]
    for finding in found:
        if finding.fix is not None:
            assert len(serious(chinese, source, fixed(finding))) < len(found), fixed(finding)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("万里长城十分壮观。", "The Great Wall is magnificent."),
        ("万里长城有两千年历史。", "The 10,000-li Great Wall is two millennia old."),
        ("千万不要错过，一路平安。", "Don't miss it, and travel safely."),
        ("四面八方的游客络绎不绝。", "Visitors come from all over."),
        ("九寨沟和三亚是百姓的首选。", "Jiuzhaigou and Sanya are people's first choices."),
        ("全年365天、每天24小时开放。", "It is open around the clock, all year."),
        ("两座塔都有七八百年了。", "Both pagodas are seven or eight hundred years old."),
        ("十几位诗人来过。", "A dozen or so poets came."),
        ("唐先生来自仙居。", "Mr Tang is from Xianju."),
        ("“十四五”期间", "During the 14th Five-Year Plan period"),
    ],
)
def test_figures_of_speech_raise_nothing(chinese, source, target):
    assert chinese.checks.pair(source, target) == []


@pytest.mark.parametrize(
    ("source", "target", "message", "right"),
    [
        ("人口356万", "356 million people", "356万 is 3.56 million, not 356 million.", "3.56 million people"),
        ("湖水很清。", "The lake is clear", "The sentence has no closing mark.", "The lake is clear."),
        ("八折", "80% off", "八折 is 20% off, not 80% off.", "20% off"),
        ("300亩", "300 hectares", "300亩 is about 20 hectares, not 300 hectares.", "20 hectares"),
        ("19世纪", "the 1900s", "19世纪 is the 19th century, not 1900s.", "the 19th century"),
        ("明朝", "the Tang dynasty", "明朝 is the Ming dynasty, not the Tang.", "the Ming dynasty"),
        ("乾隆十五年", "in 1715", "乾隆十五年 is 1750, not 1715.", "in 1750"),
        ("1958年", "in 1985", "The source has 1958年, not 1985.", "in 1958"),
        (
            "五月初五",
            "on May 5",
            "五月初五 is the fifth day of the fifth lunar month, not May 5.",
            "on the fifth day of the fifth lunar month",
        ),
        ("山，水", "hills，waters", "“，” belongs in Chinese text.", "hills, waters"),
        (
            "宣传",
            "Propaganda",
            "“Propaganda”: It means misleading information; 宣传 does not. Try “publicity”.",
            "Publicity",
        ),
    ],
)
def test_messages_and_fixes(chinese, source, target, message, right):
    (finding,) = chinese.checks.pair(source, target)
    assert (finding.message, fixed(finding)) == (message, right)


@pytest.mark.parametrize(
    ("languages", "rule", "source", "wrong", "right"),
    [
        ("en zh-CN", "magnitude", "3.56 million people", "3560万人", "356万人"),
        ("en zh-CN", "discount", "20% off", "打二折", "打八折"),
        ("en zh-CN", "unit", "It is 10 miles away.", "相距10公里。", "相距16公里。"),
        ("en zh-CN", "century", "in the 1980s", "19世纪80年代", "20世纪80年代"),
        ("en zh-CN", "dynasty-name", "in the Ming dynasty (1368–1644)", "在唐代", "在明代"),
        ("en zh-CN", "script", "a museum", "博物館", "博物馆"),
        ("en zh-CN", "untranslated", "Open every day", "Open every day", "每天开放"),
        ("en de", "magnitude", "2.5 billion euros", "2,5 Billionen Euro", "2,5 Milliarden Euro"),
        ("zh-CN de", "magnitude", "356万人", "356 Millionen Menschen", "3,56 Millionen Menschen"),
        ("en fr", "figure-missing", "1,250.5 metres", "1 205,5 mètres", "1 250,5 mètres"),
        ("en fr", "doubled-word", "We get up.", "Nous nous levons levons.", "Nous nous levons."),
        ("zh-CN ja", "figure-missing", "共有48座", "全部で84基", "全部で48基"),
    ],
)
def test_other_directions_and_pairs(tmp_path, languages, rule, source, wrong, right):
    with Workspace.create(tmp_path / "other.workbench", *languages.split()) as ws:
        assert [finding.rule for finding in serious(ws, source, wrong)] == [rule]
        assert serious(ws, source, right) == []


@pytest.mark.parametrize(
    ("source", "target", "rules"),
    [
        ("把泵的参数写入数据库。", "Write the pumps' settings to the database.", []),
        ("我们提供产品和服务。", "We offer products and services.", []),
        ("写入数据库。", "Write it to the store.", ["term-missing"]),
        ("龙在天上。", "Dragons are in the sky.", ["term-forbidden"]),
        ("龙舟上画着龙。", "A loong is painted on the dragon boat.", []),
    ],
)
def test_terms(ws, source, target, rules):
    for pair in ("数据 data", "数据库 database", "泵 pump", "和服 kimono", "龙 loong", "龙舟 dragon boat"):
        ws.glossary.add(*pair.split(" ", 1))
    ws.glossary.add("龙", "dragon", "forbidden")
    assert [finding.rule for finding in ws.checks.pair(source, target)] == rules


def test_a_segment_too_long_to_compare_says_so(chinese):
    assert [finding.rule for finding in serious(chinese, "15、" * 200, "16, " * 200)] == ["too-long"]


def test_every_rule_is_documented(chinese):
    page = (Path(__file__).parents[2] / "docs/checks.md").read_text(encoding="utf-8")
    assert [rule for rule in chinese.checks.rules() if f"`{rule}`" not in page] == []


PIECES = sorted({piece for twins in TWINS for text in twins[1:3] for piece in (*text.split(), *text)} | {"0", " "})
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).flatmap(lambda p: st.sampled_from(["".join(p), " ".join(p)]))


@given(TEXTS, TEXTS)
def test_every_span_lies_in_its_text(chinese, source, target):
    for ws in (chinese, chinese.reversed()):
        for finding in ws.checks.pair(source, target):
            for text, span in ((source, finding.source_span), (target, finding.target_span)):
                assert span is None or 0 <= span[0] <= span[1] <= len(text)
            assert finding.fix is None or finding.target_span


@pytest.mark.parametrize(
    ("source", "target", "fixes"),
    [
        ("有35座桥，48座塔。", "It has 61 towers and 72 bridges.", []),
        ("有35座桥，建于1985年。", "It has 72 bridges, built in 1958.", ["35", "1985"]),
        ("塔很高。", "The pagoda is striking", ["striking."]),
        ("建于洪武年间。", "Built in the Yongle reign (1403–1424).", ["Hongwu reign (1368–1398)"]),
    ],
)
def test_a_fix_is_certain_and_reads_well_alone(chinese, source, target, fixes):
    assert [finding.fix for finding in chinese.checks.pair(source, target) if finding.fix] == fixes


def test_a_figure_too_large_to_reckon_with_does_not_stop_the_checks(chinese):
    found = chinese.checks.pair(f"投资{'1' * 21}万亿元。", "It cost 5 million yuan.")
    assert [(finding.rule, finding.fix) for finding in found] == [("figure-changed", None)]
