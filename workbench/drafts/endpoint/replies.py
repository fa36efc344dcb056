"""Finding the translation in what a chat model says."""

import re

from workbench.drafts.engine import Unusable
from workbench.model import MAX_UNIT
from workbench.vacancies.catalogue import Rendering
from workbench.vacancies.glossing import distinct
from workbench.vacancies.scheme import OMISSION, STRATEGIES

_THINKING, _THOUGHT = (re.compile(rf"(?i)<{end}(?:think|thinking|thought|reasoning)>") for end in ("", "/"))
_FENCE = re.compile(r"(?m)^```\w*$")
_PREAMBLE = re.compile(
    r"(?i)(?:(?:sure|certainly|of course)[,.!] )?here(?: is|['’]s) "
    r"[^\n:]{0,40}(?:translation|paragraph)[^\n:]{0,60}:\s*"
    r"|\**(?:(?:\w+ )?translation|译文|翻译)\**[:：]\**\s*"
)
_NOTE = re.compile(r"(?i)\n\n[(（*-]{0,3}(?:(?:translat\S+ )?notes?|explanation|注|说明)\**[:：]")
_REFUSAL = re.compile(
    r"(?i)(?:(?:I['’]m |I am )?sorry|I apologi[sz]e|as an AI|I(?= can| am |['’]m | won))\b.{0,60}?"
    r"(?:cannot|can['’]t|unable to|not able to|won['’]t) (?:help|assist|translate|comply|provide|fulfil|process|answer)"
    r"|(?:很|非常)?(?:抱歉|对不起).{0,20}?(?:无法|不能)(?:[为帮]您|[为帮]你)?(?:帮助|协助|翻译|提供|回答|处理|满足)"
)
_NEGATION = re.compile(r"(?i)抱歉|对不起|對不起|无法|無法|不能|不了|恕|sorry|cannot|can['’]t|unable")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)、])\s+")


def answer(reply: str, source: str = "") -> str:
    """Without a reasoning model's thoughts. Some servers send their closing tag alone."""
    text = _FENCE.sub("", _THOUGHT.split(reply)[-1]).replace("\r\n", "\n").strip()
    if _THINKING.search(text):
        raise Unusable("The language model's answer was cut off, so it is not used.")
    if not text:
        raise Unusable("The language model's answer was empty.")
    if len(text) > min(MAX_UNIT, 2000 + 15 * len(source)):
        raise Unusable("The language model's answer is far too long for this text, so it is not used.")
    # A source may itself say that someone cannot help.
    if _REFUSAL.match(text) and not _NEGATION.search(source):
        raise Unusable("The language model declined to answer.")
    return text


def translation(reply: str, source: str) -> str:
    """What looks like chatter is kept where the source has the like: a colon, a line break or a quotation."""
    text = answer(reply, source)
    if (preamble := _PREAMBLE.match(text)) and ("\n" in preamble[0] or not re.search("[:：]", source[:12])):
        text = text[preamble.end() :]
    if "\n" not in source:
        text = re.sub(r" *\n\s*", " ", _NOTE.split(text)[0].strip())
    if (quoted := _QUOTED.fullmatch(text)) and source.lstrip()[:1] not in '"“‘「『《':
        text = quoted[1]
    return answer(text if "**" in source else re.sub(r"\*\*([^*\n]+)\*\*", r"\1", text), source)


def renderings(reply: str) -> list[Rendering]:
    """Once any line names a strategy, those that name none are taken for chatter."""
    found = []
    for line in answer(reply).splitlines():
        text, _, strategy = (part.strip(' *"“”|.') for part in _BULLET.sub("", line.strip(" |")).partition("|"))
        if any(map(str.isalpha, text)) and len(text) <= 200 and text[-1] not in ":：" and text.lower() != "rendering":
            known = strategy.lower() if strategy.lower() in STRATEGIES and strategy.lower() != OMISSION else "free"
            found.append((bool(strategy), Rendering(text, known, "endpoint")))
    if not found:
        raise Unusable("The language model proposed no rendering.")
    marked = any(named for named, _ in found)
    return distinct(rendering for named, rendering in found if named == marked)[:5]
