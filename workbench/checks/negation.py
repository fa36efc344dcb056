"""A "not" that is lost or gained. Translators turn negatives round at will, so only machine drafts are held to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.checks.findings import Finding, Rule, Severity, Texts
from workbench.content import Span
from workbench.text.folding import fold
from workbench.text.languages import Language

NEGATION = Rule("negation", Severity.WARNING, "A machine draft has lost a negation, or has one that the source lacks.")


class Negatives(NamedTuple):
    """Of one language. The patterns read folded text, and also its tokens with spaces between them."""

    plainest: str
    tokens: tuple[str, ...]
    """Whatever surely negates has one of these."""
    sure: re.Pattern[str]
    """Its group surely negates. What it matches without the group only looks as if it did."""
    cues: re.Pattern[str]
    """What might."""


NEGATIVES = {
    "zh": Negatives(
        "不",
        tuple("不没未无勿禁"),
        re.compile(
            r"(?P<both>.)[不没](?P=both)|不[得能会可]不|[无莫]不|无.不|不可(?:或缺|思议|多得|[胜计]数)|没[想料]到|没多久|不久"
            r"|不(?:仅仅|只是|光是)|(?P<sure>[并从绝决毫尚永]?(?:不|没有?|未)"
            r"[是能会得可要用准许再够想愿应该肯敢必需予宜含收让曾知]?|无[法需须权人]|[请切]?勿|禁止|严禁)"
        ),
        re.compile("[不没无未非别勿莫否禁免难拒缺少失毋甭零防避]"),
    ),
    "en": Negatives(
        "not",
        ("not", "t", "no", "never", "cannot"),
        re.compile(
            r"(?:\bnot|n ?' ?t) (?:only|just|until|long|far|a few)\b|\bor not\b|\bno (?:matter|doubt|wonder|\w+ than)\b"
            r"|(?P<sure>\b(?:not|never|cannot|no(?! ?[.\d]))\b|(?<=n) ?' ?t\b)"
        ),
        re.compile(
            r"n ?' ?t\b|\b(?:no[tr]?|non\w*|nothing|nobody|nowhere|never|neither|cannot|without|hardly|barely|scarcely"
            r"|rarely|seldom|little|few(?:er)?|\w*less(?:ly)?|instead|rather|yet|free|refus\w+|fail\w*|lack\w*|absen\w+"
            r"|den[iy]\w*|ban(?:s|ned|ning)?|prohibit\w*|forb[ai]d\w*|declined|reject\w*|avoid\w*|stop\w*|ceas\w+"
            r"|un(?!der|i(?:t|on|q|vers|form|f[iy])|cle)\w{3,}|dis(?:agree|like|allow|satisf|approv)\w*|short|barred"
            r"|i[nmlr]\w+[ai]bl[ey]|il+eg\w+|in(?:suffic|adequ|correct|appropr|valid|compl|conven)\w+)\b"
        ),
    ),
}


def negations(text: str, language: Language) -> list[Span]:
    """Not the 不 of 不锈钢 or the 未 of 未来, which are parts of other words."""
    if not (own := NEGATIVES.get(language.code)):
        return []
    spans = [found.span() for found in own.sure.finditer(fold(text)) if found["sure"]]
    if not spans or language.spaced:
        return spans
    words = language.word_spans(text)
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    # The segmenter also joins a negation to the adverb before it, as in 也不 and 还没有.
    starts |= {start + 1 for start, _ in words if fold(text[start]) in "也都还就却仍并"}
    # The 收 of 不收费 begins the next word.
    spans = [
        (start, end - (end not in ends and end - start > 1 and text[end - 2] in "不没沒未")) for start, end in spans
    ]
    return [(start, end) for start, end in spans if start in starts and end in ends]


def check(texts: Texts) -> Iterator[Finding]:
    if not all(code in NEGATIVES for code in texts.codes):
        return
    source, target = texts.source, texts.target
    old, new = negations(source, texts.pair.source), negations(target, texts.pair.target)
    if len(old) > len(NEGATIVES[texts.codes[1]].cues.findall(fold(target))):
        words = ", ".join(source[start:end] for start, end in old)
        yield NEGATION(f"The draft may have lost a negation of the source ({words}).", old[0])
    elif len(new) > len(NEGATIVES[texts.codes[0]].cues.findall(fold(source))):
        yield NEGATION("The draft has a negation that the source seems to lack.", None, new[0])
