"""From an XLIFF file to its segments, as a document."""

from collections import Counter

from workbench.content import Content
from workbench.formats.xliff.container import Container
from workbench.formats.xliff.inline import Unreadable, tracked
from workbench.formats.xliff.units import UNITS, Units, inherited, notes
from workbench.formats.xmlfiles import SPACE
from workbench.model import MAX_UNIT, Bilingual, Entry, Status


def read(name: str, data: bytes) -> Bilingual:
    container, units, entries, counts = Container(name, data), Units(), [], Counter[str]()
    for n, unit in enumerate(container.root.iter(*UNITS)):
        barred, remarks = inherited(unit, "translate") == "no", notes(unit)
        for m, slot in enumerate(units.slots(unit)):
            try:
                source, target = map(_portable, slot.contents())
            except Unreadable as error:
                raise container.error(f"this segment {error}.", unit.sourceline) from None
            if max(len(source.text), len(target.text)) > MAX_UNIT:
                counts[f"Segments of more than {MAX_UNIT:,} characters, which are left as they are"] += 1
            elif source.text.strip():
                if slot.target is None or not target.text.strip():
                    target = Content()
                elif inherited(slot.target, SPACE) != "preserve":
                    target = target.trimmed()[1]
                if target.text and slot.target is not None and any(map(tracked, slot.target.iter("{*}mrk"))):
                    counts["Segments with tracked changes, which editing the segment accepts"] += 1
                state = slot.state
                status, locked = state.status if target.text else Status.NEW, barred or state.locked
                facts = status, locked, state.percent, remarks, units.languages
                entries.append(Entry(f"{n}/{m}", unit.get("id", ""), source, target, *facts))
                remarks = ()
    return Bilingual(entries, [f"{what}: {count:,}." for what, count in counts.items()])


def _portable(content: Content) -> Content:
    """Native code stays in the file, where an export finds it by the code's id."""
    return Content(content.text, tuple(code._replace(data="") for code in content.codes))
