"""The segments of a `trans-unit` (XLIFF 1) or a `unit` (XLIFF 2)."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from workbench.content import Content
from workbench.formats.xliff import states
from workbench.formats.xliff.inline import Inline, paired, plain
from workbench.formats.xliff.states import SDL, State
from workbench.formats.xmlfiles import LANG, Element, local_name

UNITS = ("{*}trans-unit", "{*}unit")


class Slot(NamedTuple):
    """One segment's place in the tree."""

    source: Element
    target: Element | None
    state: State
    holder: Element | None = None
    """The element that carries its state, if the unit does not: a `segment` or an `sdl:seg`."""
    natives: Mapping[str, str] = {}

    def inlines(self) -> tuple[Inline, Inline]:
        return Inline(self.source, self.natives), Inline(self.target, self.natives)

    def contents(self) -> tuple[Content, Content]:
        if not len(self.source) and (self.target is None or not len(self.target)):
            target = "" if self.target is None else self.target.text or ""
            return Content(plain(self.source.text or "")), Content(plain(target))
        return paired(*self.inlines())


def children(parent: Element) -> dict[str, Element]:
    """The first of each name."""
    return {local_name(child): child for child in reversed(parent)}


def segment_marks(parent: Element | None) -> list[Element]:
    return [] if parent is None else [mark for mark in parent.iter("{*}mrk") if mark.get("mtype") == "seg"]


def mark_ids(marks: list[Element]) -> dict[str, Element]:
    return {mark.get("mid") or f"#{n}": mark for n, mark in enumerate(marks)}


def inherited(element: Element, attribute: str) -> str:
    found: Element | None = element
    while found is not None and not found.get(attribute):
        found = found.getparent()
    return "" if found is None else found.get(attribute, "")


def notes(unit: Element) -> tuple[str, ...]:
    found = [*unit.iterchildren("{*}note"), *(note for group in unit.iterchildren("{*}notes") for note in group)]
    return tuple(filter(None, (plain("".join(note.itertext())).strip() for note in found if isinstance(note.tag, str))))


class Units:
    """Reads one file's units, in order. What stands before a unit in the tree may be gone by the next."""

    def __init__(self) -> None:
        self.languages = "", ""
        """Those of the unit last read, as the file spells them."""
        self._parent: Element | None = None
        self._file: Element | None = None
        self._natives: dict[str, str] = {}

    def slots(self, unit: Element) -> list[Slot]:
        if (parent := unit.getparent()) is not self._parent:
            self._parent = parent
            if (file := next(unit.iterancestors("{*}file"), None)) is not self._file and file is not None:
                self._enter(file, unit)
        return self._slots_1(unit) if str(unit.tag).endswith("trans-unit") else list(_slots_2(unit))

    def _enter(self, file: Element, unit: Element) -> None:
        self._file, parts = file, children(unit)
        source, target = (
            file.get(old) or inherited(file, new) or (parts[side].get(LANG, "") if side in parts else "")
            for side, old, new in (("source", "source-language", "srcLang"), ("target", "target-language", "trgLang"))
        )
        self.languages = source, target
        # Trados keeps what its codes stand for in the header.
        tags = file.iterfind("{*}header/{*}tag-defs/{*}tag")
        self._natives = {tag.get("id", ""): tag[0].text or "" for tag in tags if len(tag)}

    def _slots_1(self, unit: Element) -> list[Slot]:
        parts = children(unit)
        if (source := parts.get("source")) is None or unit.get("id", "").startswith("lockTU_"):
            return []
        target = parts.get("target")
        state = states.state_1(unit, target)
        marks = segment_marks(parts.get("seg-source"))
        targets = mark_ids(segment_marks(target)) if marks else {}
        if not marks or (not targets and target is not None and "".join(target.itertext()).strip()):
            return [Slot(source, target, state, None, self._natives)]
        segs = {seg.get("id"): seg for seg in unit.iterfind(f"{SDL}seg-defs/{SDL}seg")}
        slots = []
        for id, mark in mark_ids(marks).items():
            # The segments that Trados splits are "3 a" here, and "3_x0020_a" in the text.
            seg = segs.get(id, segs.get(id.replace("_x0020_", " ")))
            own = state if seg is None else states.state_in_trados(seg)
            slots.append(Slot(mark, targets.get(id), own, seg, self._natives))
        return slots


def _slots_2(unit: Element) -> Iterator[Slot]:
    natives: dict[str, str] = {}
    for child in unit:
        if (name := local_name(child)) == "originalData":
            natives |= {data.get("id", ""): data.text or "" for data in child.iterchildren("{*}data")}
        elif name == "segment" and "source" in (parts := children(child)):
            yield Slot(parts["source"], parts.get("target"), states.state_2(child), child, natives)
