"""One question to a chat-completions address, which can be cancelled while it waits.

The HTTP library's errors carry the request, and so the key. They end here, and only their cause is told.
"""

import json
import ssl
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import anyio
import anyio.from_thread
import httpx

from workbench.drafts.endpoint.prompts import Message
from workbench.drafts.engine import Unusable
from workbench.drafts.settings import Setup
from workbench.errors import WorkbenchError
from workbench.model import Progress
from workbench.text.folding import clean

_LARGEST = 2 * 2**20
_PAUSES = (2, 6)
"""Seconds before each further try, where a busy endpoint names none."""
_LONGEST_PAUSE, _TICK = 30, 0.12
_WAITING = "Waiting for the language model"


class _Reply(NamedTuple):
    status: int
    body: Any
    """None unless it is JSON."""
    pause: int | None


@cache
def _trust() -> ssl.SSLContext:
    """The system's authorities too, since an office's own endpoint is signed by one of those."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


async def _exchange(setup: Setup, key: str, messages: Sequence[Message]) -> _Reply:
    headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {key}"} if key else {})
    # No temperature and no limit on length: some models refuse either, and thinking uses the limit up.
    question = {"model": setup.model, "messages": messages, "stream": False}
    # A proxy is used only where it sees neither the text nor the key.
    proxied, data = setup.secure and not setup.local, bytearray()
    with anyio.fail_after(setup.timeout):
        async with (
            httpx.AsyncClient(verify=_trust(), trust_env=proxied, follow_redirects=False, timeout=None) as client,
            client.stream("POST", f"{setup.url}/chat/completions", json=question, headers=headers) as response,
        ):
            async for part in response.aiter_bytes():
                if len(data := data + part) > _LARGEST:
                    break
    body, pause = None, response.headers.get("Retry-After", "")[:9]
    with suppress(ValueError, RecursionError):
        body = json.loads(data) if len(data) <= _LARGEST else None
    return _Reply(response.status_code, body, int(pause) if pause.isdecimal() else None)


def _post(setup: Setup, key: str, messages: Sequence[Message], progress: Progress, share: float) -> _Reply:
    with anyio.from_thread.start_blocking_portal() as portal:
        progress(_WAITING, share)
        exchange: Future[_Reply] = portal.start_task_soon(_exchange, setup, key, messages)
        try:
            while not wait([exchange], _TICK).done:
                progress(_WAITING, share)
        finally:
            # This closes the connection, which tells the endpoint to stop working and charging.
            exchange.cancel()
    if not (error := exchange.exception()):
        return exchange.result()
    if isinstance(error, TimeoutError):
        raise WorkbenchError(
            f"{setup.host} did not answer within {setup.timeout:g} seconds. Try again, or allow it longer."
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        raise WorkbenchError(f"The certificate of {setup.host} cannot be trusted, so nothing was sent.")
    if isinstance(error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError):
        raise WorkbenchError(f"{setup.host} broke off before it had answered. Try again.")
    raise WorkbenchError(
        f"{setup.host} cannot be reached ({type(error).__name__}). Check its address, and that it is running."
    )


def _at(value: Any, *path: str | int) -> Any:
    with suppress(LookupError, TypeError):
        for step in path:
            value = value[step]
        return value
    return None


def _without(key: str, text: str) -> str:
    """Local programs take any word for a key, such as "none", which is no secret and may well be in a sentence."""
    return clean(text).replace(key, "…") if len(key) >= 8 else clean(text)


def _failure(setup: Setup, key: str, reply: _Reply) -> WorkbenchError:
    host, status = setup.host, reply.status
    # What an endpoint says of a wrong key often quotes a part of it.
    if status in (401, 403):
        advice = "Check the key." if key else "Set it up with a key."
        return WorkbenchError(f"{host} refused access (HTTP {status}). {advice}")
    if 300 <= status < 400:
        return WorkbenchError(f"{host} redirects to another address, which is never followed. Set that one up instead.")
    words = (_at(reply.body, *path) for path in (("error", "message"), ("error",), ("message",), ("detail",)))
    said = " ".join(_without(key, next((each for each in words if isinstance(each, str)), "")).split())[:200]
    said = f" It says: “{said}”." * bool(said)
    if status == 429:
        return WorkbenchError(f"{host} is limiting your requests, or your credit is used up. Try again later.{said}")
    if status == 404:
        return WorkbenchError(f"{host} knows no such address or model (HTTP 404). Most addresses end in /v1.{said}")
    kind = Unusable if status in (400, 413, 422) else WorkbenchError
    return kind(f"{host} reported an error (HTTP {status}).{said}")


def _content(setup: Setup, key: str, reply: _Reply) -> str:
    if reply.status != 200 or _at(reply.body, "error"):
        raise _failure(setup, key, reply)
    choice = _at(reply.body, "choices", 0)
    if not isinstance(message := _at(choice, "message"), dict):
        raise WorkbenchError(f"{setup.host} did not answer as an OpenAI-compatible endpoint does. Check its address.")
    if message.get("refusal") or choice.get("finish_reason") == "content_filter":
        raise Unusable("The language model declined to answer.")
    if choice.get("finish_reason") == "length":
        raise Unusable("The language model's answer was cut off, so it is not used.")
    if isinstance(content := message.get("content"), list):
        content = "".join(str(_at(part, "text")) for part in content if _at(part, "type") == "text")
    return _without(key, content) if isinstance(content, str) else ""


def ask(setup: Setup, key: str, messages: Sequence[Message], progress: Progress, share: float = 0.0) -> str:
    """The model's words. A busy endpoint is tried twice more, after the pause that it asks for."""
    for usual in (*_PAUSES, None):
        reply = _post(setup, key, messages, progress, share)
        busy = reply.status in (429, 503) and _at(reply.body, "error", "code") != "insufficient_quota"
        if not busy or usual is None or (pause := usual if reply.pause is None else reply.pause) > _LONGEST_PAUSE:
            break
        until = time.monotonic() + pause
        while time.monotonic() < until:
            progress("Waiting while the endpoint is busy", share)
            time.sleep(_TICK)
    return _content(setup, key, reply)
