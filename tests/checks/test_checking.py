from dataclasses import replace

import pytest

from workbench.content import Code, Content
from workbench.documents.checking import Checker
from workbench.documents.resolving import Resolver
from workbench.errors import Unfinished, WorkbenchError
from workbench.model import Origin, Status

PEOPLE = "全市人口356万。"


@pytest.fixture
def translated(ws):
    def translated(*pairs):
        editor = ws.documents.open(ws.documents.add_text("\n".join(source for source, _ in pairs), "a.txt").name)
        for number, (_, target) in enumerate(pairs, 1):
            editor.set(number, target)
        return editor, Checker(editor)

    return translated


def rules(checker):
    return {number: [finding.rule for finding in found] for number, found in checker.document().items()}


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([("免费", "Free"), ("免费", "free."), ("门票", "")], {3: ["empty"]}),
        ([("免费", "Free"), ("免费", "No charge")], {1: ["inconsistent"], 2: ["inconsistent"]}),
        ([("我们包粽子。", "We cook.")], {1: ["vacancy-unresolved"]}),
        ([("我们包粽子。", "We wrap zongzi."), ("粽子好吃。", "Zongzi taste good.")], {1: ["gloss-missing"]}),
        ([("我们包粽子。", "We wrap zongzi (rice parcels)."), ("粽子好吃。", "Zongzi taste good.")], {}),
        (
            [("我们包粽子。", "We wrap zongzi, a rice parcel."), ("粽子好吃。", "Zongzi (rice parcels) taste good.")],
            {2: ["gloss-repeated"]},
        ),
    ],
)
def test_rules_that_need_the_document_and_their_fixes(translated, pairs, expected):
    _, checker = translated(*pairs)
    assert rules(checker) == expected
    for number in expected:
        for finding in checker.segment(number):
            if finding.fix is not None:
                checker.fix(number, finding)
                assert checker.segment(number) == []


def test_a_fuzzy_match_is_reported_until_edited_or_confirmed(translated):
    editor, checker = translated(("你好。", ""))
    editor.set(1, "Hello.", Origin.MATCH, 85)
    assert rules(checker) == {1: ["unedited"]}
    editor.confirm(1)
    assert rules(checker) == {}


def test_formatting_that_is_not_placed(translated):
    editor, checker = translated(("请看这里吧。", "Look here."))
    editor.change("Link", 1, lambda s: replace(s, source=Content(s.source.text, (Code(1, 2, 4, "link"),))))
    assert [(finding.rule, finding.source_span) for finding in checker.segment(1)] == [("tags", (2, 4))]


def test_locked_and_omitted_segments_are_left_alone(translated):
    editor, checker = translated((PEOPLE, "356 million"), ("再见。", ""))
    editor.mark(1, Status.LOCKED)
    editor.omit(2, "Not for foreign readers")
    assert rules(checker) == {}


def test_a_dismissal_survives_typing_but_not_another_mistake(translated):
    editor, checker = translated((PEOPLE, "It has 356 million people."))
    checker.dismiss(1, checker.segment(1)[0])
    editor.set(1, "The whole city has 356 million people.")
    assert rules(checker) == {}
    checker.restore(1)
    assert rules(checker) == {1: ["magnitude"]}
    editor.undo()
    editor.set(1, "It has 35.6 million people.")
    assert rules(checker) == {1: ["magnitude"]}


def test_a_fix_reaches_the_memory_and_refuses_a_changed_target(ws, translated):
    editor, checker = translated((PEOPLE, "It has 356 million people."))
    editor.confirm(1)
    (finding,) = checker.segment(1)
    assert checker.fix(1, finding).segments[0].status is Status.CONFIRMED
    assert [match.target.text for match in ws.memory.lookup(PEOPLE)] == ["It has 3.56 million people."]
    with pytest.raises(WorkbenchError, match="has changed"):
        checker.fix(1, finding)


def test_an_error_holds_up_an_export_until_forced_or_dismissed(ws, translated, tmp_path):
    _, checker = translated((PEOPLE, "It has 356 million people."))
    out = tmp_path / "out.txt"
    with pytest.raises(Unfinished, match="Segment 1: 356万 is"):
        ws.documents.export("a.txt", out)
    assert not out.exists()
    assert "356万 is" in " ".join(ws.documents.export("a.txt", out, force=True).notices)
    checker.dismiss(1, checker.segment(1)[0])
    ws.documents.export("a.txt", out)


def test_the_command_checks_fixes_and_dismisses(translated, run):
    editor, _ = translated((PEOPLE, "It has 356 million people."), ("你好。", "Hello."), ("再见。", "Bye 再见."))
    assert [row["number"] for row in run("check", "a.txt", "--json")] == [1, 3]
    assert run("check", "a.txt", "--fix", "magnitude", "--dismiss", "chinese-left", "--json") == []
    assert editor.segment(1).target.text == "It has 3.56 million people."
    assert "chinese-left" in run("check", "a.txt", "--segment", 3, "--restore").output
    assert "no rule" in run("check", "a.txt", "--fix", "nothing", fails=True).output


def test_a_batch_answers_every_line(run, tmp_path):
    file = tmp_path / "pairs.tsv"
    file.write_text(f"{PEOPLE}\t356 million.\n\n{PEOPLE}\t3.56 million.\n", encoding="utf-8")
    answers = run("check", "--batch", file, "--json")
    assert [[finding["severity"] for finding in answer["findings"]] for answer in answers] == [["error"], [], []]
    file.write_text("no tab\n", encoding="utf-8")
    assert "line 1" in run("check", "--batch", file, fails=True).output


def test_an_inconsistency_is_not_fixed_with_a_wrong_or_untouched_text(translated):
    editor, checker = translated((PEOPLE, "It has 356 million people."), (PEOPLE, "The city has 3.56 million people."))
    [finding] = checker.segment(2)
    assert "translated there as “It has 356" in finding.message and finding.fix is None
    editor.set(1, "It has 3.56 million people.", Origin.REPEAT)
    assert checker.segment(2)[0].fix is None
    editor.set(1, "It has 3.56 million residents.")
    assert checker.segment(2)[0].fix == "It has 3.56 million residents."


@pytest.mark.parametrize("which", [0, 1])
def test_one_rendering_resolves_one_mention_and_keeps_its_gloss(translated, which):
    editor, checker = translated(("这里的胡同很多，胡同里有人。", ""))
    resolver = Resolver(editor)
    vacancy = resolver.mentions(1)[which].vacancy
    resolver.insert(1, vacancy, next(r for r in vacancy.renderings if "(" in r.text))
    assert [n for n, mention in enumerate(resolver.mentions(1)) if mention.decision] == [which]
    assert "gloss-repeated" not in rules(checker).get(1, [])


def test_a_misspelling_is_a_hint_but_a_name_in_pinyin_is_not(translated):
    _, checker = translated(
        ("听雨园很美。", "Tingyu Garden is beautifull."), ("我们去听雨。", "We go to Tingyu's gate.")
    )
    [(number, finding)] = [(n, f) for n, found in checker.document().items() for f in found if f.rule == "spelling"]
    assert (number, finding.severity, finding.checked[slice(*finding.target_span)]) == (1, "hint", "beautifull")
    checker.dismiss(1, finding)
    assert "spelling" not in rules(checker).get(1, [])
