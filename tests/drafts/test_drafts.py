"""What holds for a draft whatever its engine."""

import pytest
from modelserver import Reply, said

from workbench import WorkbenchError, demo
from workbench.documents.checking import Checker
from workbench.documents.resolving import Resolver
from workbench.drafts import keeping
from workbench.drafts.engine import Hypothesis, Request, Settled
from workbench.drafts.settling import Brief, Demand
from workbench.errors import Cancelled
from workbench.text.languages import language
from workbench.vacancies.catalogue import Rendering

GLOSSED = "hutong (an old lane)"


class Scripted:
    """In the neural engine's place: the same n-best list for every request."""

    def __init__(self, *texts):
        self.texts, self.requests = texts, []

    def problem(self):
        return ""

    def translate(self, requests, best=1, progress=None):
        self.requests += requests
        return ([Hypothesis(text, -n) for n, text in enumerate(self.texts[:best])] for _ in requests)


def opened(ws, text):
    name = ws.documents.add_text(text, "a.txt").name
    return ws.documents.open(name), ws.documents.drafter(name)


def states(editor):
    return [(s.target.text, s.status, s.engine) for s in editor.segments()]


def decide(editor, number, text, strategy):
    resolver = Resolver(editor)
    resolver.decide(number, resolver.mentions(number)[0].vacancy, Rendering(text, strategy))


@pytest.mark.parametrize(
    ("answers", "text", "lacking"),
    [
        (["The lake is clear.", "The pond is clear.", "Moon Lake is clear."], "Moon Lake is clear.", []),
        (["Lake Moon is clear."], "Lake Moon is clear.", []),
        (["Yuehu is clear."], "Moon Lake is clear.", []),
        (["So月湖is clear."], "So Moon Lake is clear.", []),
        (["The lake is clear."], "The lake is clear.", [("月湖", "Moon Lake")]),
    ],
)
def test_a_term_is_chosen_or_put_in_or_else_named(ws, answers, text, lacking):
    for target, status in (("Moon Lake", "preferred"), ("Lake Moon", "admitted"), ("Yuehu", "forbidden")):
        ws.glossary.add("月湖", target, status)
    ws.neural = engine = Scripted(*answers)
    [draft] = ws.drafts.draft("那月湖很清。", "neural")
    assert (draft.text, draft.engine, draft.lacking) == (text, "neural", lacking)
    assert engine.requests[0][1:3] == ((Settled(1, 3, "Moon Lake"),), ("Yuehu",))


def test_the_endpoint_gets_one_more_try_and_the_draft_is_checked(ws, model, run):
    ws.glossary.add("月湖", "Moon Lake")
    model.will("The lake has 3 bridges.", "It has 3 bridges.")
    output = run("draft", "月湖有30座桥。").output
    assert "[endpoint] The lake has 3 bridges.\n    The draft does not render 月湖 as “Moon Lake”.\n    error" in output
    assert "requirements:\nThe lake has 3 bridges." in model.prompt(1)


def test_a_decision_holds_through_the_document_with_one_gloss(ws):
    editor, drafter = opened(ws, "胡同很长。胡同很窄。胡同很老。胡同很美。")
    decide(editor, 3, GLOSSED, "transliteration with gloss")
    decide(editor, 4, "", "omission")
    ws.vacancies.annotate("胡同", "material", "lexical", "free", "alley")  # as if in another document, since
    ws.neural = engine = Scripted("See a hutong (a traditional narrow lane).")
    drafter.document("neural")
    assert [s.target.text for s in editor.segments()][:3] == [f"See a {t}." for t in (GLOSSED, "hutong", GLOSSED)]
    assert engine.requests[-1][:2] == ("很美。", ())


def test_a_short_form_at_a_later_mention_stands_for_its_gloss(ws):
    editor, drafter = opened(ws, "胡同连着胡同。胡同很窄。")
    decide(editor, 2, "hutong", "transliteration")
    ws.neural = Scripted("One hutong joins another hutong.")
    assert drafter.segment(1, "neural")[0].text == "One hutong (a traditional narrow lane) joins another hutong."


def test_the_translators_own_wording_counts_as_a_decision_and_a_machines_does_not(ws):
    editor, drafter = opened(ws, "胡同很长。胡同很窄。")
    ws.neural = engine = Scripted("The hutong is long.")
    drafter.segment(1, "neural")
    drafter.propose(2, "neural")
    editor.confirm(1, "The lane is long.")
    assert drafter.segment(2, "neural")[0].text == "The lane is long."
    assert [request.settled for request in engine.requests[1:3]] == [(), (Settled(0, 2, "lane"),)]


def test_an_annotation_holds_in_a_bare_text(ws):
    ws.vacancies.annotate("胡同", "material", "lexical", "free", "alley")
    ws.neural = Scripted("It is a lane.")
    assert ws.drafts.draft("这是胡同。", "neural")[0].text == "It is an alley."


def test_the_label_lasts_until_the_draft_is_confirmed(ws, model, run, tmp_path):
    editor, drafter = opened(ws, "湖水很清。")
    model.will("The lake is clear.")
    drafter.segment(1)
    assert not ws.memory.lookup("湖水很清。") and [f.rule for f in Checker(editor).segment(1)] == ["unedited"]
    editor.set(1, "The lake is very clear.")
    [row] = run("document", "segments", "a.txt", "--status", "machine", "--json")
    assert (row["status"], row["origin"], row["engine"]) == ("draft", "", "endpoint")
    output = run("document", "export", "a.txt", tmp_path / "out.txt").output
    assert "Not yet confirmed: no. 1. Still machine drafts: no. 1." in output
    editor.confirm(1)
    editor.set(1, "The lake is so clear.")
    assert [version.origin for version in editor.history(1)] == ["", "", "endpoint", "endpoint"]
    editor.restore(1, editor.history(1)[-1].id)
    assert states(editor) == [("The lake is clear.", "draft", "endpoint")]
    editor.set(1, "What limpid water!")
    assert not editor.segment(1).engine


def test_typing_is_completed_and_never_replaced(ws, model, run):
    editor, drafter = opened(ws, "湖水很清。湖水很清。")
    editor.set(1, "The lake’s wa")
    model.will("It is clear.", "the lake's water is clear.")
    drafter.segment(1)
    editor.confirm(2, "Clear water.")
    assert states(editor)[0] == ("The lake’s water is clear.", "draft", "endpoint")
    draft = ("draft", "--document", "a.txt", "--segment")
    assert "your own words" in run(*draft, 1, "--typed", "A", fails=True).output
    assert "is confirmed" in run(*draft, 2, fails=True).output
    editor.mark(1, "locked")
    assert "is locked" in run(*draft, 1, fails=True).output
    model.will("It is clear.", "It is clear.")
    assert "no way to go on" in run("draft", "湖水很清。", "--typed", "Such", fails=True).output


def test_a_segment_that_changed_meanwhile_is_left_alone(ws, model):
    editor, drafter = opened(ws, "湖水很清。")
    model.will(lambda: editor.set(1, "Mine") and "The lake is clear.")
    with pytest.raises(WorkbenchError, match="changed meanwhile"):
        drafter.segment(1)
    assert states(editor) == [("Mine", "draft", "")]


def test_a_document_is_one_step_around_the_translators_work(ws, model, remember):
    remember(("欢迎光临。", "Welcome."))
    editor, drafter = opened(ws, "我写的，两句。锁住了。欢迎光临。山很高。路很远。水很清。天很蓝。水很清。")
    editor.set(1, "Mine.")
    editor.mark(2, "locked")

    def meanwhile():
        editor.set(4, "Typed.")
        editor.set(5, "Also typed.")
        editor.split(1, 4)
        return "The hill is high."

    model.will(meanwhile, "The water is clear.", said("The sky", "length"))
    drafted = drafter.document()
    machine = ("The water is clear.", "draft", "endpoint")
    assert states(editor)[2:] == [
        *(("", "locked", ""), ("Welcome.", "draft", ""), ("Typed.", "draft", ""), ("Also typed.", "draft", "")),
        *(machine, ("", "new", ""), machine),
    ]
    assert (list(drafted.drafts), drafted.matched, len(model.asked)) == ([7, 9], 1, 3)
    assert "cut off" in drafted.notices()[-1]
    editor.undo()
    assert [text for text, *_ in states(editor) if text] == ["Mine.", "Typed.", "Also typed."]


@pytest.mark.parametrize("stop", [Cancelled("Cancelled. Nothing was changed."), KeyboardInterrupt()])
def test_a_cancelled_document_keeps_what_was_paid_for(ws, model, stop):
    def progress(task, share):
        if task == "Drafting" and model.asked:
            raise stop

    editor, drafter = opened(ws, "山很高。路很远。")
    model.will("The hill is high.")
    try:
        assert drafter.document(progress=progress).notices() == ["Cancelled.", "Segments drafted by machine: 1."]
    except KeyboardInterrupt as error:
        assert error is stop
    assert states(editor) == [("The hill is high.", "draft", "endpoint"), ("", "new", "")]


def test_a_failed_document_keeps_what_was_paid_for_and_resumes(ws, model, run):
    editor, _ = opened(ws, "山很高。路很远。水很清。天很蓝。花很香。")
    model.will("High.", Reply({}, 500), "", "", "")
    assert "HTTP 500). Segments drafted by machine: 1." in run("draft", "--document", "a.txt", fails=True).output
    assert "three times in a row" in run("draft", "--document", "a.txt", fails=True).output
    assert (len(model.asked), editor.segment(1).target.text) == (5, "High.")
    ws.neural = Scripted("Anew.")
    assert len(ws.documents.drafter("a.txt").document("neural", again=True).drafts) == 5


def test_formatting_is_placed_or_flagged(ws, model, tmp_path):
    ws.glossary.add("月湖", "Moon Lake")
    (file := tmp_path / "a.md").write_text("**月湖**的水*真是很*清。", encoding="utf-8")
    model.will("See how clear Moon Lake is.")
    [draft] = ws.documents.drafter(ws.documents.add(file).name).segment(1)
    target = ws.documents.open("a.md").segment(1).target
    assert [(code.look, target.text[code.start : code.end]) for code in target.codes] == [("bold", "Moon Lake")]
    assert [finding.rule for finding in draft.findings] == ["tags"]


def test_the_statistical_engine_drafts_by_default(ws, run):
    assert "Import a memory" in run("draft", "月湖很美。", fails=True).output
    demo.fill(ws)
    ws.glossary.add("气候", "clime")
    [answer] = run("draft", "这里气候温和。", "--typed", "The ar", "--best", 2, "--json")
    assert answer["drafts"][0]["engine"] == "statistical"
    assert all(draft["text"].startswith("The ar") and "clime" in draft["text"] for draft in answer["drafts"])
    assert [row["engine"] for row in run("engines", "--json") if row["chosen"] and row["ready"]] == ["statistical"]
    assert "Tuning needs at least" in run("engines", "--tune", fails=True).output


def test_a_batch_has_one_answer_a_line(model, run, tmp_path):
    (file := tmp_path / "lines.txt").write_text("山很高。\n\n路很远。\n山很高。\n", encoding="utf-8")
    model.will("High.", said("", "content_filter"))
    answers = run("draft", "--batch", file, "--json")
    assert [[draft["text"] for draft in answer["drafts"]] for answer in answers] == [["High."], [], [], ["High."]]
    assert "declined" in answers[2]["problem"]
    assert "Give a text" in run("draft", fails=True).output


def test_a_term_that_is_repeated_is_sought_in_a_draft_once(monkeypatch):
    sought = []
    monkeypatch.setattr(keeping, "places_of", lambda term, *_: sought.append(term) or [])
    demands = tuple(Demand(n, n + 1, ("hill",), ("mound",)) for n in range(50))
    assert keeping.Keeper(Brief(Request("山" * 50), demands), language("en")).faults("Water.") == 1
    assert sorted(sought) == ["hill", "mound"]
