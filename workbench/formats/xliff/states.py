"""How each dialect says that a segment is a draft, confirmed, reviewed or locked."""

import re
from typing import NamedTuple

from workbench.formats.xmlfiles import Element
from workbench.model import Status

SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MQ = "{MQXliff}"
_WORDFAST = "{http://www.gs4tr.org/schema/xliff-ext}"
_READ = dict.fromkeys(("translated", "Translated", "ManuallyConfirmed"), Status.CONFIRMED) | dict.fromkeys(
    ("signed-off", "final", "reviewed", "ApprovedTranslation", "ApprovedSignOff", "Reviewer1Confirmed", "Proofread"),
    Status.REVIEWED,
)
_ORDER = (Status.NEW, Status.DRAFT, Status.CONFIRMED, Status.REVIEWED)
STATES_1 = dict(zip(_ORDER, ("needs-translation", "needs-review-translation", "translated", "signed-off"), strict=True))
_STATES_2 = dict(zip(_ORDER, ("initial", "initial", "translated", "reviewed"), strict=True))
_TRADOS = dict(zip(_ORDER, ("Unspecified", "Draft", "Translated", "ApprovedTranslation"), strict=True))
_MEMOQ = dict(zip(_ORDER, ("NotStarted", "PartiallyEdited", "ManuallyConfirmed", "Reviewer1Confirmed"), strict=True))
_YES = ("true", "locked", "yes", "1")


class State(NamedTuple):
    word: str = ""
    """The file's own."""
    locked: bool = False
    score: str = ""

    @property
    def status(self) -> Status:
        """Of a segment that has a target."""
        return _READ.get(self.word, Status.DRAFT)

    @property
    def percent(self) -> int:
        return min(int(found[0]), 101) if self.score and (found := re.match(r"[0-9]{1,3}", self.score)) else 0


def state_1(unit: Element, target: Element | None) -> State:
    given = dict(unit.items() if target is None else unit.items() + target.items()).get
    word = given(f"{_MQ}status") or ("signed-off" if given("approved") == "yes" else given("state", ""))
    lock = given(f"{_MQ}locked") or given(f"{_WORDFAST}locked")
    return State(word, lock in _YES, given(f"{_MQ}percent") or given(f"{_WORDFAST}score", ""))


def state_in_trados(seg: Element) -> State:
    return State(seg.get("conf", ""), seg.get("locked") in _YES, seg.get("percent", ""))


def state_2(segment: Element) -> State:
    return State(segment.get("state", ""), segment.get("subState", "").endswith(":locked"))


def _drop(element: Element, *names: str) -> None:
    for name in names:
        element.attrib.pop(name, "")


def mark_1(unit: Element, target: Element | None, statuses: list[Status], edited: bool) -> None:
    """A unit has one state for all its segments, which is that of the least advanced."""
    status = min(statuses, key=_ORDER.index)
    if unit.get(f"{_MQ}status"):
        unit.set(f"{_MQ}status", _MEMOQ[status])
    if unit.get("approved"):
        unit.set("approved", "yes" if status is Status.REVIEWED else "no")
    if target is not None and (target.get("state") or not unit.get(f"{_MQ}status")):
        target.set("state", STATES_1[status])
    if edited:
        _drop(unit, f"{_MQ}percent")
        if target is not None:
            _drop(target, "state-qualifier", f"{_WORDFAST}score")
        if unit.get(f"{_WORDFAST}editStatus"):
            unit.set(f"{_WORDFAST}editStatus", "modified")


def mark_in_trados(seg: Element, status: Status, edited: bool) -> None:
    seg.set("conf", _TRADOS[status])
    if edited:
        _drop(seg, "percent", "origin-system", "text-match", "struct-match")
        seg.set("origin", "interactive")
    if status is Status.NEW:
        _drop(seg, "conf", "origin")


def mark_2(segment: Element, status: Status) -> None:
    if segment.get("state", "initial") != _STATES_2[status]:
        segment.set("state", _STATES_2[status])
        if not state_2(segment).locked:
            _drop(segment, "subState")
