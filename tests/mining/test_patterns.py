from itertools import chain, permutations

import pytest
from framed import THINGS, pairs

from workbench import WorkbenchError
from workbench.corpus.index import LEARNT
from workbench.errors import Cancelled
from workbench.mining.patterns.listed import with_listed
from workbench.mining.patterns.model import Frame, Rendering
from workbench.mining.patterns.renderings import Renderings
from workbench.text.languages import language
from workbench.text.tables import table


@pytest.fixture
def frames(ws, remember):
    remember(*pairs())
    return {frame.text: frame for frame in ws.patterns.mine(memories=["test"])}


@pytest.fixture
def text(tmp_path):
    def text(lines):
        (path := tmp_path / "text.txt").write_text("\n".join(lines), encoding="utf-8")
        return path

    return text


def test_frames_come_with_their_english_and_examples(ws, frames):
    assert {"素有…之称", "是…之一", "以…闻名"} <= frames.keys()
    assert not {"的…的", "素有…之", "素有…称"} & frames.keys()
    assert frames["以…闻名"].renderings[0].text == "is famous for …"
    assert frames["素有…之称"].renderings[0].text == "is known as …"
    assert frames["以…闻名"].confidence == 1
    example = frames["素有…之称"].examples[0]
    assert [example.source[start:end] for start, end in example.parts] == ["素有", "之称"]
    assert "known" in [example.target[start:end] for start, end in example.linked]
    assert ws.patterns.frames("test") == list(frames.values())


def test_a_wording_that_leaves_out_part_of_the_frame_is_no_translation(ws, remember):
    things = [*permutations(THINGS.items(), 2)]
    remember(*pairs(), *((f"商人用{a}换取{b}。", f"Traders with {x} got {y}.") for (a, x), (b, y) in things))
    frame = Frame("用…换取", ("用",), ("换取",), "", 1, 1, 1)
    ws.learn()
    found = Renderings(ws.patterns._index.view(LEARNT), 0, ws.memory).added_to(frame).renderings
    assert found and all("got" in each.text for each in found)


def test_listed_wordings_are_ordered_by_the_memories_and_push_out_scraps():
    def texts(frame, learnt, targets):
        return with_listed(Frame(frame, (), (), "", 1, 1, 1), learnt, targets, language("en"))

    assert texts("集…於一體", [], []) == [("combines …", 0), ("brings together …", 0)]
    learnt = [Rendering("… but", 9), Rendering("although …, but", 5), Rendering("granted …", 3)]
    assert texts("虽然…，但", learnt, ["Despite the rain, we went."] * 4) == [
        ("despite …", 4),
        ("granted …", 3),
        ("although …", 0),
    ]
    assert texts("逛…街", learnt, []) == learnt


def test_every_listed_frame_stands_once_and_has_a_slot():
    rows = [[cell.split("; ") for cell in row] for row in table("patterns/frames")]
    frames = [frame for own, _ in rows for frame in own]
    assert len(frames) == len(set(frames)) and all(text.count("…") == 1 for row in rows for text in chain(*row))


def test_frames_are_found_in_any_script_and_within_one_clause(ws, frames, run):
    sentence = "𠮷州素有「天堂」之稱，以茶聞名。"
    assert [[sentence[a:b] for a, b in hit.parts] for hit in ws.patterns.find(sentence)] == [
        ["素有", "之稱"],
        ["以", "聞名"],
    ]
    assert ws.patterns.find("以茶待客，远近闻名。") == ws.patterns.find("") == []
    (answer,) = run("patterns", "find", sentence, "--json")
    assert answer["frames"][0]["renderings"][0]["text"] == "is known as …"
    assert "is famous for" in run("patterns", "show").stdout


def test_a_frame_may_open_on_the_word_that_closes_another(ws):
    parts = [("是", ",", "也", "是"), ("是", "之一"), ("是", "地标", "之一")]
    ws.patterns._save(
        "own", [Frame(f"{left}…{''.join(right)}", (left,), (*right,), "", 1, 1, 1) for left, *right in parts]
    )
    assert [hit.frame.text for hit in ws.patterns.find("它是胡同，也是北京地标之一。")] == ["是…,也是", "是…地标之一"]


def test_frames_are_dropped_and_each_direction_has_its_own(ws, frames, run):
    assert ws.patterns.find("以茶闻名") and not ws.reversed().patterns.all()
    english = {frame.text: frame for frame in ws.reversed().patterns.mine(memories=["test"])}
    assert english["is one of the … in"].renderings[0].text.startswith("是…")
    assert "no frame “x…y”" in run("patterns", "drop", "是…之一", "x…y", fails=True).output
    run("patterns", "drop", "以...闻名")
    assert not ws.patterns.find("以茶闻名")
    assert run("patterns", "list", "--json") == [{"name": "test", "size": len(frames) - 1}]
    run("patterns", "remove", "test")
    assert ws.patterns.frames() == [] and ws.reversed().patterns.frames()
    assert "no set of frames" in run("patterns", "show", "test", fails=True).output


def test_untranslated_text_gives_frames_with_its_own_sentences(run, text):
    sources = [source for source, _ in pairs()]
    paragraphs = ["".join(sources[n : n + 4]) for n in range(0, len(sources), 4)]
    found = {row["text"]: row for row in run("patterns", "mine", text(paragraphs), "--name", "guide", "--json")}
    assert found["以…闻名"]["renderings"][0] == {"text": "is famous for …", "uses": 0}
    assert found["从…运到码头"]["renderings"] == []
    assert all(each["source"] in sources and "闻名" in each["source"] for each in found["以…闻名"]["examples"])
    assert run("patterns", "list", "--json")[0]["name"] == "guide"


def test_too_little_text_and_cancelling_keep_nothing(ws, text):
    def cancel(task, share):
        if task == "Finding their translations":
            raise Cancelled

    with pytest.raises(WorkbenchError, match=r"at least 200 different sentences.*have 1\."):
        ws.patterns.mine([text(["杭州以茶闻名。"] * 300)])
    with pytest.raises(WorkbenchError, match="must be in 6 sentences"):
        ws.patterns.sequences([text(["。"])])
    with pytest.raises(WorkbenchError, match="No frame recurs"):
        ws.patterns.mine([text(f"{n}号。" for n in range(300))])
    with pytest.raises(Cancelled):
        ws.patterns.mine([text(source for source, _ in pairs())], progress=cancel)
    assert ws.patterns.all() == []


def test_sequences_with_classes_and_rules(run, text):
    file = text(["位于杭州，高30米。什么？", "位于苏州，高 五十 米。", "位于成都，高12米。位于山下。什么！"])
    found = run("patterns", "sequences", file, "--support", 3, "--gap", 1, "--classes", "--json")
    assert found[0] == {"words": ["位于", "<place>", "高", "<number>", "米"], "support": 3}
    assert "什么" in run("patterns", "sequences", file, "--support", 2, "--shortest", 1).stdout
    rules = run("patterns", "rules", file, "--support", 3, "--gap", -1, "--confidence", 0.7, "--json")
    assert {"before": ["位于"], "after": ["米"], "support": 3, "confidence": 0.75, "lift": 1.5} in rules
