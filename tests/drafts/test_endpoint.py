"""The translator's own language model, over real HTTP on loopback."""

import logging
import pickle
import socket
import traceback

import keyring
import pytest
from click.testing import CliRunner
from keyring.backends import fail
from modelserver import KEY, Held, MemoryKeyring, Reply, said, serving

from workbench import WorkbenchError
from workbench.cli.main import cli
from workbench.drafts.endpoint import replies
from workbench.errors import Cancelled
from workbench.folders import data_folder

SOURCE = "湖水很清。"


def test_it_is_off_for_whoever_receives_the_workspace(ws, model, run, tmp_path, monkeypatch):
    ws.documents.add_text(SOURCE, "a.txt")
    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path / "someone else"))
    assert ws.drafts.chosen() == "statistical"
    for words in (("draft", SOURCE, "--engine", "endpoint"), ("endpoint", "test"), ("engines", "--use", "endpoint")):
        assert "No language model is set up" in run(*words, fails=True).output
    assert "[user]" in run("draft", SOURCE, "--prompt").output
    assert not model.asked


def test_turning_it_off_forgets_everything(ws, model, run):
    ws.drafts.endpoint.set_up(model.url, "scripted", KEY)
    run("endpoint", "off")
    assert (ws.drafts.endpoint.setup(), ws.drafts.chosen()) == (None, "statistical")
    assert not keyring.get_keyring().kept
    ws.drafts.endpoint.set_up(model.url, "scripted", KEY)
    keyring.set_keyring(fail.Keyring())
    assert "could not be removed" in run("endpoint", "off", fails=True).output
    assert not ws.drafts.endpoint.setup()


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"endpoint": {"url": 3, "model": "m"}, "engine": []}', b"\xff"])
def test_damaged_settings_leave_it_off(ws, model, damage):
    (data_folder() / "drafts.json").write_bytes(damage)
    assert (ws.drafts.endpoint.setup(), ws.drafts.chosen()) == (None, "statistical")


def test_the_prompt_shown_is_the_one_sent(ws, model, run, remember):
    remember(("月湖的湖水很浑。", "Moon Lake is muddy."))
    ws.glossary.add("月湖", "Moon Lake")
    ws.glossary.add("月湖", "Yuehu", "forbidden")
    editor = ws.documents.open(ws.documents.add_text("欢迎光临。胡同边月湖的湖水很清。再见。", "a.txt").name)
    editor.confirm(1, "Welcome.")
    shown = run("draft", "--document", "a.txt", "--segment", 2, "--prompt").output
    model.will("Moon Lake is clear.")
    run("draft", "--document", "a.txt", "--segment", 2)
    [asked] = model.asked
    assert (asked["path"], asked["model"], asked["key"]) == ("/v1/chat/completions", "scripted", None)
    assert shown.strip() == "\n\n".join(f"[{m['role']}]\n{m['content']}" for m in asked["messages"])
    for part in (
        "欢迎光临。 → Welcome.",
        "再见。",
        "→ Moon Lake is muddy.",
        "月湖 → Moon Lake",
        "Yuehu",
        "胡同: A lane",
    ):
        assert part in shown


def test_the_key_is_kept_in_the_keyring_alone_and_for_one_address(ws, model, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    words = ["-w", str(ws.path), "endpoint", "set", f"{model.url}/chat/completions/", "scripted", "--ask-key"]
    output = CliRunner().invoke(cli, words, input=f"{KEY}\n").output
    assert "a program on this computer" in output
    assert keyring.get_keyring().kept == {model.url: KEY}
    ws.drafts.endpoint.set_up(model.url, "another model")
    ws.documents.add_text(SOURCE, "a.txt")
    model.will(f"The lake is {KEY}.")
    ws.documents.drafter("a.txt").document()
    assert model.asked[0]["key"] == f"Bearer {KEY}"
    assert KEY not in output + caplog.text
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]
    with serving() as other:
        other.will("OK")
        ws.drafts.endpoint.set_up(other.url, "scripted")
        assert (ws.drafts.endpoint.test(), other.asked[0]["key"]) == ("OK", None)
    assert not keyring.get_keyring().kept


@pytest.mark.parametrize(
    "backend", [fail.Keyring, type("Plain", (MemoryKeyring,), {"__module__": "keyrings.alt.file"})]
)
def test_without_a_keyring_the_environment_serves(ws, model, run, monkeypatch, backend):
    keyring.set_keyring(backend())
    with pytest.raises(WorkbenchError, match=r"never kept in a file.*WORKBENCH_ENDPOINT_KEY"):
        ws.drafts.endpoint.set_up(model.url, "changed", KEY)
    assert ws.drafts.endpoint.setup().model == "scripted"
    monkeypatch.setenv("WORKBENCH_ENDPOINT_KEY", KEY)
    model.will("OK", "OK")
    run("endpoint", "test")
    run("endpoint", "set", model.url, "scripted", "--environment-key")
    run("endpoint", "test")
    assert [asked["key"] for asked in model.asked] == [None, f"Bearer {KEY}"]


@pytest.mark.parametrize(
    ("url", "key", "why"),
    [
        ("http://model.invalid/v1", KEY, "never sent unencrypted"),
        ("http://localhost.invalid/v1", KEY, "never sent unencrypted"),
        (f"https://me:{KEY}@model.invalid/v1", None, "holds no password"),
        (f"https://model.invalid/v1?key={KEY}", None, "holds no password"),
        ("model.invalid", None, "begins with http"),
        ("https://model.invalid", f"{KEY}\nmore", "no key has"),
    ],
)
def test_an_unsafe_set_up_is_refused(ws, model, url, key, why):
    """Setting up opens no connection, so these addresses are only read."""
    with pytest.raises(WorkbenchError, match=why) as raised:
        ws.drafts.endpoint.set_up(url, "m", key)
    assert KEY not in str(raised.value)
    assert ws.drafts.endpoint.setup().url == model.url


def test_the_set_up_says_when_text_leaves_the_computer(run, model):
    assert "leaves this computer for model.invalid" in run("endpoint", "set", "https://model.invalid", "m").output
    assert "unencrypted" in run("endpoint", "set", "http://model.invalid", "m").output


def test_neither_a_redirect_nor_a_proxy_gets_the_text(ws, model, monkeypatch):
    with serving() as other:
        monkeypatch.delenv("no_proxy", raising=False)
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        model.will(Reply(b"", 307, (("Location", f"{other.url}/chat/completions"),)))
        with pytest.raises(WorkbenchError, match="never followed"):
            ws.drafts.draft(SOURCE)
        assert not other.asked


BUSY = Reply({"error": {"message": "Slow down"}}, 429, (("Retry-After", "0"),))


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ([Held()], r"did not answer within 0\.5 seconds"),
        ([BUSY] * 3, "limiting your requests.*Slow down"),
        ([BUSY._replace(headers=(("Retry-After", "3600"),))], "limiting your requests"),
        ([Reply({"error": {"code": "insufficient_quota"}}, 429)], "credit is used up"),
        ([Reply({"error": {"message": f"Wrong key {KEY[:12]}***"}}, 401)], r"\(HTTP 401\)\. Check the key\.$"),
        ([Reply({"error": f"Bearer {KEY} broke it"}, 500)], "HTTP 500.*Bearer … broke it"),
        ([Reply({"error": "model not found"}, 404)], "no such address or model"),
        ([Reply(b"<html>Sign in</html>")], "did not answer as an OpenAI-compatible"),
        ([Reply(b"[" * 100_000)], "did not answer as an OpenAI-compatible"),
        ([Reply({"choices": []})], "did not answer as an OpenAI-compatible"),
        ([said("x" * 3_000_000)], "did not answer as an OpenAI-compatible"),
        ([None], "broke off"),
        ([said("The lake is", "length")], "cut off"),
        (["<think>The user wants"], "cut off"),
        ([said(None, reasoning_content="Hmm.")], "empty"),
        ([said(None, refusal="No.")], "declined"),
        ([said("", "content_filter")], "declined"),
        (["I'm sorry, but I can't help with that."], "declined"),
        (["lake " * 1000], "far too long"),
    ],
)
def test_a_failure_is_explained_and_touches_nothing(ws, model, script, why):
    ws.drafts.endpoint.set_up(model.url, "scripted", KEY, timeout=0.5 if script == [Held()] else 60)
    editor = ws.documents.open(ws.documents.add_text(SOURCE, "a.txt").name)
    editor.set(1, "The ")
    before = editor.segments()
    model.will(*script)
    with pytest.raises(WorkbenchError, match=why) as raised:
        ws.documents.drafter("a.txt").segment(1)
    assert (editor.segments(), len(model.asked)) == (before, len(script))
    assert raised.value.__context__ is None
    assert KEY not in "".join(traceback.format_exception(raised.value)) + str(pickle.dumps(raised.value))


def test_a_closed_port_is_explained(ws, model):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        ws.drafts.endpoint.set_up(f"http://127.0.0.1:{unused.getsockname()[1]}", "scripted")
        with pytest.raises(WorkbenchError, match="cannot be reached"):
            ws.drafts.draft(SOURCE)


def test_a_busy_endpoint_is_tried_again(ws, model):
    model.will(BUSY, said([{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": "The lake is clear."}]))
    assert ws.drafts.draft(SOURCE)[0].text == "The lake is clear."


@pytest.mark.parametrize("reply", [Held(), BUSY._replace(headers=(("Retry-After", "30"),))])
def test_waiting_can_be_cancelled(ws, model, reply):
    def progress(task, share):
        if "busy" in task or (model.asked and isinstance(reply, Held)):
            raise Cancelled("Cancelled.")

    model.will(reply)
    with pytest.raises(Cancelled):
        ws.drafts.draft(SOURCE, progress=progress)
    assert len(model.asked) == 1
    assert reply != Held() or model.hung_up.wait(20)


@pytest.mark.parametrize(
    ("source", "reply", "text"),
    [
        (SOURCE, "<think>\n湖 is lake.\n</think>\n\nThe lake is clear.", "The lake is clear."),
        (SOURCE, "湖 is lake.</think>The lake is clear.", "The lake is clear."),
        (SOURCE, "Sure! Here is the English translation:\n\n“The lake is clear.”", "The lake is clear."),
        (SOURCE, "```text\nThe **lake**\nis clear.\n```\n\nNote: 清 also means pure.", "The lake is clear."),
        ("“湖水很清。”", "“The lake is clear.”", "“The lake is clear.”"),
        ("翻译：李明", "Translation: Li Ming", "Translation: Li Ming"),
        ("抱歉，我帮不了你。", "Sorry, I can't help you.", "Sorry, I can't help you."),
    ],
)
def test_chatter_is_taken_off_and_text_is_not(source, reply, text):
    assert replies.translation(reply, source) == text


def test_alternatives_are_asked_for_one_by_one_and_kept_if_a_later_one_fails(model, run):
    model.will("The lake is clear.", "The water is limpid.", None)
    [answer] = run("draft", SOURCE, "--best", 4, "--json")
    assert [draft["text"] for draft in answer["drafts"]] == ["The lake is clear.", "The water is limpid."]
    assert "differently from these:\nThe lake is clear." in model.prompt(1)


def test_renderings_are_only_proposed(ws, model, run):
    ws.glossary.add("胡同", "slum", "forbidden")
    model.will(
        "Here are some:\n1. **hutong (an old lane)** | transliteration with gloss\n- slum | free\nalley | odd\nOK?"
    )
    assert run("endpoint", "renderings", "胡同", "--sentence", "胡同很长。", "--json") == [
        {"text": "hutong (an old lane)", "strategy": "transliteration with gloss"},
        {"text": "alley", "strategy": "free"},
    ]
    assert "胡同很长。" in model.prompt() and not ws.vacancies.annotations()


def test_a_rewritten_paragraph_goes_in_only_when_accepted(ws, model, run):
    ws.glossary.add("月湖", "Moon Lake")
    editor = ws.documents.open(ws.documents.add_text("欢迎光临。月湖很美。\n再见。", "a.txt").name)
    editor.confirm(1, "Welcome.")
    before, place = editor.segments(), ("--document", "a.txt", "--segment", 2)
    model.will("Come and see the lake.")
    [[draft]] = [answer["drafts"] for answer in run("endpoint", "rewrite", *place, "--json")]
    assert draft["lacking"] == [{"source": "月湖", "target": "Moon Lake"}]
    assert all(part in model.prompt() for part in ("so far:\nWelcome.", "月湖 → Moon Lake", "欢迎光临。月湖很美。"))
    assert editor.segments() == before
    run("endpoint", "rewrite", *place, "--accept", draft["text"])
    whole = editor.segment(1)
    assert (whole.target.text, whole.status, whole.engine) == ("Come and see the lake.", "draft", "endpoint")
    editor.undo()
    assert [(s.target.text, s.status) for s in editor.segments()] == [(s.target.text, s.status) for s in before]
    editor.mark(1, "locked")
    assert "locked" in run("endpoint", "rewrite", *place, fails=True).output
    assert len(model.asked) == 1
