"""What a check is given, and what it reports."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from workbench.content import Span
from workbench.text.folding import fold

if TYPE_CHECKING:
    from workbench.text.languages import Pair


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


class Finding(NamedTuple):
    rule: str
    severity: Severity
    message: str
    source_span: Span | None = None
    target_span: Span | None = None
    fix: str | None = None
    """Text that puts it right in the place of `target_span`."""
    key: str = ""
    """What a dismissal is remembered by: the rule and the words, wherever they stand."""
    checked: str = ""
    """The target in which it was found."""


class Texts(NamedTuple):
    source: str
    target: str
    pair: "Pair"

    @property
    def codes(self) -> tuple[str, str]:
        return self.pair.source.code, self.pair.target.code


RULES: dict[str, "Rule"] = {}


class Rule:
    """Users' dismissals and scripts hold its id, so that never changes."""

    def __init__(self, id: str, severity: Severity, description: str) -> None:
        self.id, self.severity, self.description = id, severity, description
        RULES[id] = self

    def __call__(
        self,
        message: str,
        source: Span | None = None,
        target: Span | None = None,
        fix: str | None = None,
        severity: Severity | None = None,
    ) -> Finding:
        return Finding(self.id, severity or self.severity, message, source, target, fix)


_JOINED = re.compile(r"[0-9A-Za-zÀ-ÿ]['’]?[0-9A-Za-zÀ-ÿ]|\d[.,]\d")
_CLOSING, _OPENING = re.compile(r"[^()]{0,30}\)"), re.compile(r"\([^()]{0,30}$")


def _whole(finding: Finding, target: str) -> Finding:
    """A fix is shown on its own, so it takes in the rest of any word or bracket that it cuts."""
    if not finding.fix or not finding.target_span:
        return finding
    start, end = first, last = finding.target_span

    def cuts(at: int) -> bool:
        joins = (_JOINED.match(target, before) for before in range(max(at - 2, 0), at))
        return any(join and join.end() > at for join in joins)

    unclosed = min((text.count("(") - text.count(")") for text in (target[start:end], finding.fix)), key=abs)
    if unclosed > 0 and (closing := _CLOSING.match(target, end)):
        end = closing.end()
    elif unclosed < 0 and (opening := _OPENING.search(target, 0, start)):
        start = opening.start()
    while cuts(start):
        start -= 1
    while cuts(end):
        end += 1
    return finding._replace(target_span=(start, end), fix=target[start:first] + finding.fix + target[last:end])


def settled(findings: list[Finding], source: str, target: str) -> list[Finding]:
    """Each with its key; errors first, and then in the order of the target."""

    def keyed(finding: Finding) -> Finding:
        finding = _whole(finding, target)
        words = source[slice(*finding.source_span or (0, 0))], target[slice(*finding.target_span or (0, 0))]
        return finding._replace(key=fold(":".join(["check", finding.rule, *words])), checked=target)

    order = list(Severity).index
    return sorted(dict.fromkeys(map(keyed, findings)), key=lambda f: (order(f.severity), f.target_span or (0, 0)))
