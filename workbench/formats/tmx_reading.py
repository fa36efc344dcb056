"""Reads the units of TMX 1.1 to 1.4b in the workspace's two languages."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from workbench.formats.entries import listed, other_scripts, skip
from workbench.formats.tmx_codes import Seg, UnknownEntity, paired_codes
from workbench.formats.tmx_parsing import TMX, unit_batches
from workbench.formats.tmx_writing import CONTEXT
from workbench.formats.xmlfiles import LANG, USES_ENTITY, Element, local_name
from workbench.model import MAX_UNIT, Progress, Report, Unit
from workbench.text.languages import Pair

Details = tuple[tuple[str, str], ...]
_CONTEXT = f"prop:{CONTEXT}"
_new = tuple.__new__


class _Variant(NamedTuple):
    code: str
    seg: Seg
    tuv: Element
    details: list[tuple[str, str]]


def read_tmx(path: Path, pair: Pair, report: Report, progress: Progress, every_script: bool = False) -> Iterator[Unit]:
    reader = _Reader(pair, report, every_script)
    for batch in unit_batches(path, TMX, report, progress):
        yield from reader.units(batch)
    reader.finish()


class _Reader:
    def __init__(self, pair: Pair, report: Report, every_script: bool) -> None:
        self.pair, self.report, self.every_script = pair, report, every_script
        self.seen: dict[str, None] = {}
        self.used: set[str] = set()
        self.plain: dict[tuple[str | None, str | None], tuple[bool, Details]] = {}
        """For two language codes that have served before: whether the target comes first, and their scripts."""

    def units(self, batch: list[Element]) -> list[Unit]:
        units: list[Unit] = []
        etree.strip_attributes(batch[0].getroottree(), "srclang")
        for tu in batch:
            if unit := self._plain_unit(tu):
                units.append(unit)
                continue
            try:
                units += self._any_units(tu)
            except UnknownEntity:
                self.report.reasons[USES_ENTITY] += 1
        return units

    def _plain_unit(self, tu: Element) -> Unit | None:
        """Two variants of plain text in languages already met are nearly all of a large memory, so this is lean."""
        size = len(tu)
        if size < 2:
            return None
        one, two = tu[size - 2], tu[size - 1]
        first, second = one.values(), two.values()
        if not (first and second and len(one) == 1 == len(two) and (known := self.plain.get((first[0], second[0])))):
            return None
        backwards, scripts = known
        if backwards:
            one, two = two, one
        source_seg, target_seg = one[0], two[0]
        source, target = source_seg.text, target_seg.text
        if not source or not target or len(source_seg) or len(target_seg) or source.isspace() or target.isspace():
            return None
        if len(source) > MAX_UNIT or len(target) > MAX_UNIT:
            return None
        details = tu.items() if len(first) == 1 == len(second) else _attributes(tu, one, two)
        context = None
        if size > 2:
            notes, tuvs = _children(tu[: size - 2], "tuv")
            if tuvs:
                return None
            context = _add_notes(details, notes)
        return _new(Unit, (source, target, (), (), context, tuple(details) + scripts))

    def _any_units(self, tu: Element) -> list[Unit]:
        details, tuvs = _children(tu, "tuv")
        variants = []
        for tuv in tuvs:
            notes, segs = _children(tuv, "seg")
            if segs and (seg := Seg(segs[0])).text.strip():
                variants.append(_Variant(tuv.get(LANG) or tuv.get("lang") or "", seg, tuv, notes))
        codes = [variant.code for variant in variants]
        self.seen |= dict.fromkeys(codes)
        source, target = self.pair.choose(codes)
        if source is None or target is None:
            skip(self.report, self.pair, *("" if n is None else variants[n].seg.text for n in (source, target)))
            return []
        chosen = codes[source], codes[target]
        self.used.update(chosen)
        scripts = other_scripts(self.pair, chosen)
        if len(codes) == 2:
            self.plain[codes[0], codes[1]] = source > target, scripts
        # A code that is repeated holds further translations of the one source.
        targets = [v for n, v in enumerate(variants) if v.code == chosen[1] and n != source]
        units = [unit for other in targets for unit in self._unit(tu, details, variants[source], other, scripts)]
        # The translation in the other script is kept too, under its own code, and never stands in for this one.
        for n, other in enumerate(variants):
            apart = other_scripts(self.pair, (chosen[0], other.code))
            if n != source and self.every_script and self.pair.side_of(other.code) == 1 and len(apart) > len(scripts):
                self.used.add(other.code)
                units += self._unit(tu, details, variants[source], other, apart)
        return units

    def _unit(
        self, tu: Element, notes: list[tuple[str, str]], source: _Variant, target: _Variant, scripts: Details
    ) -> list[Unit]:
        texts = source.seg.text, target.seg.text
        if max(map(len, texts)) > MAX_UNIT:
            skip(self.report, self.pair, *texts)
            return []
        details = _attributes(tu, source.tuv, target.tuv)
        context = _add_notes(details, notes + source.details + target.details)
        codes = paired_codes(source.seg, target.seg) if source.seg.found or target.seg.found else ((), ())
        return [Unit(*texts, *codes, context, (*details, *scripts))]

    def finish(self) -> None:
        unused = [code or "text without a language code" for code in self.seen if code not in self.used]
        if unused and self.used:
            self.report.notices.append(f"It also holds {listed(unused)}, which was not read.")
        elif unused:
            self.report.notices.append(f"It holds {listed(unused)}, and no unit in {self.pair}.")
        elif not self.used and not self.report.skipped:
            self.report.notices.append("It holds no units.")


def _attributes(tu: Element, source: Element, target: Element) -> list[tuple[str, str]]:
    """Many tools put the author and the dates on the translation, not on the unit."""
    named = dict(source.items() + target.items() + tu.items())
    named.pop(LANG, None)
    named.pop("lang", None)
    return list(named.items())


def _add_notes(details: list[tuple[str, str]], notes: list[tuple[str, str]]) -> str | None:
    """Returns the context, which is kept apart from them."""
    context = None
    for note in dict.fromkeys(notes):
        if note[0] == _CONTEXT:
            context = note[1]
        else:
            details.append(note)
    return context


def _children(parent: Iterable[Element], wanted: str) -> tuple[list[tuple[str, str]], list[Element]]:
    """Its notes and props, and its elements of the wanted name."""
    details, elements = [], []
    for child in parent:
        name = local_name(child)
        if name == wanted:
            elements.append(child)
        elif name in ("note", "prop"):
            text = "".join(child.itertext()) if len(child) else child.text or ""
            details.append(("note" if name == "note" else f"prop:{child.get('type') or 'x-untyped'}", text))
    return details, elements
