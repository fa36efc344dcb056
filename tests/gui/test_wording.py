import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import workbench
from workbench import Workspace
from workbench.checks.findings import Severity
from workbench.documents.searching import MATCH_FILTERS, STATUS_FILTERS
from workbench.errors import Unfinished, WorkbenchError, file_error
from workbench.folders import resource
from workbench.gui import wording
from workbench.gui.wording import message, tr
from workbench.memory.matches import Kind
from workbench.model import Origin, Status, TermStatus
from workbench.vacancies.scheme import DOMAINS, GAPS, STRATEGIES

PACKAGE = Path(workbench.__file__).parent
TABLE = wording.table("zh")


@pytest.fixture(autouse=True)
def chinese(qapp: object) -> Iterator[None]:
    wording.use("zh")
    yield
    wording.use("en")


@cache
def nodes() -> list[ast.AST]:
    return [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def advice() -> list[str]:
    lines = resource("checks/chinglish.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t")[2] for line in lines[1:]]


def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text))


def test_every_literal_given_to_tr_has_a_row() -> None:
    calls = (n for n in nodes() if isinstance(n, ast.Call) and ast.unparse(n.func) in ("tr", "wording.tr"))
    literals = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert len(literals) > 200
    assert not literals - TABLE.keys()
    assert not [literal for literal in literals if ":t}" in TABLE[str(literal)]]


def test_every_value_that_reaches_tr_indirectly_has_a_row() -> None:
    values = {*Status, *Origin, *TermStatus, *Kind, *Severity, *STATUS_FILTERS, *MATCH_FILTERS}
    assert not {*values, *DOMAINS, *GAPS, *STRATEGIES, *advice()} - {"", *TABLE}


def test_rows_are_unique_and_their_placeholders_agree() -> None:
    rows = [line for line in resource("interface/zh.tsv").read_text(encoding="utf-8").splitlines() if line]
    assert len(rows) == len(TABLE)
    for english, translated in TABLE.items():
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(translated) if name is not None]
        count = english.count("{}")
        assert translated and "\t" not in translated, english
        assert sorted(name for name, _ in fields) in ([""] * count, [str(n) for n in range(count)]), english
        assert {spec for _, spec in fields} <= {"", "t"}, english


def test_no_row_is_left_over() -> None:
    """Messages are put together from pieces, so a row must be made of whole pieces of the source's strings."""
    strings = [node.value for node in nodes() if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    pieces = {words(piece) for text in (*strings, *advice()) for piece in (text, *re.split(r"\{\}|\. ", text))}

    def is_made(row: tuple[str, ...]) -> bool:
        return not row or any(row[:n] in pieces and is_made(row[n:]) for n in range(len(row), 0, -1))

    assert not [english for english in TABLE if not is_made(words(english))]


def test_no_sentence_is_mistaken_for_another() -> None:
    for english, translated in TABLE.items():
        if english.endswith("."):
            values = [f"值{n}" for n in range(english.count("{}"))]
            sentence, expected = english.format(*values), translated.replace(":t}", "}").format(*values)
            assert message(sentence) == expected
            assert message(f"List of words.txt, line 3: {sentence}") == f"List of words.txt，第 3 行：{expected}"


def test_errors_name_the_file_as_it_is(ws: Workspace, tmp_path: Path) -> None:
    (path := tmp_path / "Reading list of St. Mary.docx").write_text("draft")
    with pytest.raises(WorkbenchError) as raised:
        ws.documents.add(path)
    assert message(str(raised.value)) == (
        f"{path.name}：这不是 Word 文档。请用 Word 打开并重新保存为 .docx，或重新索取该文件。"
    )
    with pytest.raises(WorkbenchError) as raised:
        ws.memory.import_file(tmp_path / "draft.tmx")
    assert message(str(raised.value)).startswith("draft.tmx：无法读取：")
    assert message(str(file_error("draft", "the file is empty."))) == "draft：文件为空。"


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("这是草稿。", "This is a draft draft.", "“draft”重复了。"),
        ("游客有3万人。", "There are 3,000 visitors.", "“3万”是 30,000，而不是 3,000。"),
        ("热烈欢迎各位。", "We warmly welcome you.", "“warmly welcome”：英语表示欢迎时不加副词。可改为“welcome”。"),
        ("名人堂开放。", "It is open.", "术语库中“名人堂”的译法是“draft”或“Hall of Fame: St. Mary”。"),
        ("名人堂开放。", "The link is open.", "术语库禁止将“名人堂”译为“link”，请用“draft”。There is no translation."),
    ],
)
def test_findings_keep_the_users_words(ws: Workspace, source: str, target: str, expected: str) -> None:
    ws.glossary.add("名人堂", "draft")
    ws.glossary.add("名人堂", "Hall of Fame: St. Mary", "admitted")
    ws.glossary.add("名人堂", "link", "forbidden", "There is no translation.")
    assert expected in [message(finding.message) for finding in ws.checks.pair(source, target)]


def test_a_refused_export_lists_its_findings(ws: Workspace, tmp_path: Path) -> None:
    ws.glossary.add("名人堂", "link", "forbidden", "draft")
    name = ws.documents.add_text("名人堂开放。游客有3万人。欢迎。").name
    editor = ws.documents.open(name)
    editor.set(1, "The link is open.")
    editor.set(2, "There are 3,000 visitors.")
    with pytest.raises(Unfinished) as raised:
        ws.documents.export(name, tmp_path / "out.txt")
    assert message(str(raised.value)) == (
        "3 个句段中有 1 个未翻译（3）。有 2 处错误。句段 1：术语库禁止将“名人堂”译为“link”。draft "
        "句段 2：“3万”是 30,000，而不是 3,000。"
    )


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("Indexing the Chinese", "正在建立中文索引"),
        ("The source has 10月6日, not Oct. 5.", "原文是“10月6日”，而不是“Oct. 5”。"),
        ("Reading draft", "正在读取 draft"),
        ("no Chinese or English text", "缺少中文和英语文本"),
        (
            "Not offered for translation, and kept as they are: charts (2), equations (1,200), index entries (1).",
            "以下内容不参与翻译，保持原样：图表（2）、公式（1,200）、索引项（1）。",
        ),
        ("One of these has no row. It holds no units.", "One of these has no row. 其中没有翻译单元。"),
    ],
)
def test_only_the_programs_own_words_are_translated(english: str, expected: str) -> None:
    assert message(english) == expected


def test_changing_the_language_forgets_earlier_messages() -> None:
    assert message("Reading a.tmx") == "正在读取 a.tmx"
    wording.use("en")
    assert (message("Reading a.tmx"), tr("{} of {}", 1, 2)) == ("Reading a.tmx", "1 of 2")


def test_a_memory_keeps_the_name_that_the_user_gave_it(monkeypatch):
    monkeypatch.setattr(wording, "_table", wording.table("zh"))
    assert [wording.memory_title(name) for name in ("memory", "My translations")] == ["memory", "我的译文"]
