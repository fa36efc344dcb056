"""The translated segments of an XLIFF file, as the units of a memory."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench.formats.entries import listed, other_scripts, skip
from workbench.formats.files import read_bytes
from workbench.formats.tmx_parsing import Vocabulary, unit_batches
from workbench.formats.xliff.container import Container
from workbench.formats.xliff.inline import Unreadable
from workbench.formats.xliff.units import UNITS, Slot, Units, notes
from workbench.formats.xmlfiles import Element
from workbench.model import MAX_UNIT, Progress, Report, Unit
from workbench.text.languages import Pair

_XLIFF = Vocabulary("an XLIFF", "xliff", UNITS, "unit>", "source", huge=True)


def read_xliff(path: Path, pair: Pair, report: Report, progress: Progress) -> Iterator[Unit]:
    batches: Iterable[Iterable[Element]]
    if path.suffix.lower() == ".mqxlz":
        batches = [Container(path.name, read_bytes(path)).root.iter(*UNITS)]
    else:
        batches = unit_batches(path, _XLIFF, report, progress)
    reader = _Reader(pair, report)
    for batch in batches:
        for element in batch:
            try:
                yield from reader.units(element)
            except Unreadable as error:
                report.reasons[str(error)] += 1
    if reader.foreign:
        report.notices.append(f"It holds {listed(list(reader.foreign))}, which was not read.")


class _Reader:
    def __init__(self, pair: Pair, report: Report) -> None:
        self._pair, self._report, self._units = pair, report, Units()
        self._languages: tuple[str, str] | None = None
        self._side: int | None = None
        self._scripts: tuple[tuple[str, str], ...] = ()
        self.foreign: dict[str, None] = {}

    def units(self, element: Element) -> list[Unit]:
        slots = self._units.slots(element)
        if self._units.languages is not self._languages:
            self._languages = codes = self._units.languages
            self._side = self._pair.direction_of(*codes)
            if self._side is None:
                self.foreign[" → ".join(code or "?" for code in codes)] = None
            else:
                self._scripts = other_scripts(self._pair, codes[::-1] if self._side else codes)
        if self._side is None:
            self._report.reasons["in other languages"] += len(slots)
            return []
        # A unit with nothing but a source and a target has no notes, and most are so.
        remarks = (
            notes(element) if len(element) > 2 or (slots and slots[0].holder is not None and len(element) > 1) else ()
        )
        details = (*(("note", note) for note in remarks), *self._scripts)
        return [unit for slot in slots if (unit := self._unit(slot, details))]

    def _unit(self, slot: Slot, details: tuple[tuple[str, str], ...]) -> Unit | None:
        source, target = slot.contents()
        target = target.apart() if target.codes else target
        first, second, state = source.text.strip(), target.text.strip(), slot.state
        if (source.codes or target.codes) and (first != source.text or second != target.text):
            source, target = source.trimmed()[1], target.trimmed()[1]
        if not first:
            return None
        unit = Unit(first, second, source.codes, target.codes, None, details).facing(self._side or 0)
        if not second or len(first) > MAX_UNIT or len(second) > MAX_UNIT:
            skip(self._report, self._pair, unit.source, unit.target)
        # A fuzzy match that nobody has confirmed translates another sentence, and would come back as a 100% match.
        elif (first == second or 0 < state.percent < 100 or "Rejected" in state.word) and not state.status.finished:
            self._report.reasons["an unconfirmed fuzzy match or copy of the source, or rejected"] += 1
        else:
            return unit
        return None
