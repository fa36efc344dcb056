"""Telephone numbers, compared as strings of digits however they are grouped or prefixed."""

import re
from collections.abc import Iterator

from workbench.checks.figure import Handled
from workbench.checks.figures import CHANGED, MISSING
from workbench.checks.findings import Finding, Severity, Texts
from workbench.text.folding import fold

_RUN = re.compile(r"(?<![\d.])(?:\(?\+ ?|\((?=\d{1,4}\)))?\d(?:(?:[-—–.]| - |\) ?-?| ?\(| )?\d){6,40}(?!\d)")
_CUE = re.compile(r"(?:电话|热线|传真|手机|致电|拨打|\b(?:tel|(?:tele)?phone|fax|hotline|call)\b)[^\d,.;]{0,8}\.?:? ?$")
_SHAPE = re.compile(r"\(?\+ ?\d{1,3}[ )-].*|\(?0\d{2,3}[)—–-] ?\d{3,4}[ -]?\d{4}|[48]00-\d{3,4}-\d{3,4}")
_AMOUNT = re.compile(r"\d+\.\d+|(?:19|20)\d\d[-—–.]\d.*")
_PREFIX = re.compile(r"^(?:\(?(?:\+ ?|00)(?:86|85[23]|886)|86(?=[ -]))?[ ()0-]*")


def _digits(run: re.Match[str]) -> str:
    """Without the country's code and the zero that is dialled only at home."""
    return re.sub(r"\D", "", _PREFIX.sub("", run[0]))


def _is_telephone(run: re.Match[str]) -> bool:
    cued = _CUE.search(run.string, max(run.start() - 24, 0), run.start())
    return len(_digits(run)) > 6 and bool(_SHAPE.fullmatch(run[0]) or (cued and not _AMOUNT.fullmatch(run[0])))


def _same(old: re.Match[str], new: re.Match[str]) -> bool:
    """An area code may be added or left out, and a run may be several numbers with only spaces between."""
    short, long = sorted((_digits(old), _digits(new)), key=len)
    return len(short) > 6 and (long.endswith(short) or (len(long) > len(short) + 6 and short in long))


def check(texts: Texts, handled: Handled) -> Iterator[Finding]:
    sources, targets = (list(_RUN.finditer(fold(text))) for text in texts[:2])
    pairs = [
        (old, new)
        for old in sources
        for new in targets
        if _same(old, new) and (_is_telephone(old) or _is_telephone(new))
    ]
    olds = [old for old in sources if _is_telephone(old) and all(old is not pair[0] for pair in pairs)]
    news = [new for new in targets if all(new is not pair[1] for pair in pairs) and not _AMOUNT.fullmatch(new[0])]
    handled.source += [old.span() for old, _ in pairs] + [old.span() for old in olds]
    handled.target += [new.span() for _, new in pairs] + [new.span() for new in news[: len(olds)]]
    for n, old in enumerate(olds):
        written = texts.source[slice(*old.span())]
        if n < len(news):
            sure = len(olds) == len(news) == 1
            message = f"The source has {written}, not {texts.target[slice(*news[n].span())]}."
            yield CHANGED(
                message, old.span(), news[n].span(), old[0] if sure else None, None if sure else Severity.WARNING
            )
        else:
            yield MISSING(f"{written} is not in the translation.", old.span())
