"""Puts translations into the original XLIFF file, and changes nothing else."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import pairwise

from lxml import etree

from workbench.content import Content
from workbench.formats.xliff import states
from workbench.formats.xliff.building import add_unplaced, build, empty
from workbench.formats.xliff.container import Container
from workbench.formats.xliff.inline import Inline, paired
from workbench.formats.xliff.units import UNITS, Slot, Units, children, inherited, mark_ids, segment_marks
from workbench.formats.xmlfiles import SPACE, Element, local_name
from workbench.model import Status, Update
from workbench.text import languages
from workbench.text.languages import Language


def write(name: str, data: bytes, updates: Mapping[str, Update], language: str) -> bytes:
    if not updates:
        return data
    container, units, unplaced = Container(name, data), Units(), dict(updates)
    for n, unit in enumerate(list(container.root.iter(*UNITS))):
        slots = units.slots(unit)
        if own := {m: unplaced.pop(key) for m in range(len(slots)) if (key := f"{n}/{m}") in unplaced}:
            old = local_name(unit) == "trans-unit"
            (_write_1 if old else _write_2)(unit, slots, own, languages.language(language))
            file = next(unit.iterancestors("{*}file"), container.root) if old else container.root
            if not file.get(attribute := "target-language" if old else "trgLang"):
                file.set(attribute, units.languages[1] or language)
    if unplaced:
        raise container.error(f"it has no segment {min(unplaced)} to put a translation in.")
    return container.saved()


def _text(element: Element | None) -> str:
    return Inline(element, {}).text


def _new_target(source: Element) -> Element:
    target = etree.Element(str(source.tag).removesuffix(local_name(source)) + "target")
    before = source.getprevious()
    indent = before.tail if before is not None else getattr(source.getparent(), "text", None)
    target.tail, source.tail = source.tail, indent
    source.addnext(target)
    return target


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _fill(target: Element, slot: Slot, content: Content, language: Language, last: bool = True) -> None:
    """The white space around the source goes around the translation too, unless that has its own."""
    source, old = slot.inlines()
    paired(source, old)
    before, _, after = (e.replace("\u3000", "") if language.spaced else e for e in _edges(source.text))
    if not last and not language.spaced:
        after = after.strip(" ")
    if content.text:
        lead, _, trail = _edges(content.text)
        content = Content("" if lead else before) + content + Content("" if trail else after)
    placed = build(target, content, {tag.id or 0: tag for tag in old.tags + source.tags})
    for tag in source.tags if content.text else ():
        if tag.spans and tag.id not in placed:
            add_unplaced(target, tag)


def _edges(text: str) -> tuple[str, str, str]:
    before, core, after = Content(text).trimmed()
    return before, core.text, after


def _keep_spaces(text: str, *elements: Element) -> None:
    if text != " ".join(filter(None, text.replace("\n", " ").replace("\t", " ").split(" "))):
        for element in elements:
            if inherited(element, SPACE) != "preserve":
                element.set(SPACE, "preserve")


def _needs_space(left: str, right: str, language: Language) -> bool:
    return language.spaced and bool(left and right) and not (left[-1].isspace() or right[0].isspace())


def _write_1(unit: Element, slots: list[Slot], updates: dict[int, Update], language: Language) -> None:
    parts = children(unit)
    statuses = [
        updates[m].status if m in updates else slot.state.status if _text(slot.target).strip() else Status.NEW
        for m, slot in enumerate(slots)
        if _text(slot.source).strip()
    ]
    edits = {m: update.target for m, update in updates.items() if update.target is not None}
    target = parts.get("target")
    if edits:
        target = _new_target(parts.get("seg-source", parts["source"])) if target is None else target
        segmented = slots[0].source is not parts["source"]
        places = _marks_in(target, parts["seg-source"]) if segmented else [target]
        for m, content in edits.items():
            _fill(places[m], slots[m], content, language)
            _keep_spaces(_text(places[m]), target)
        for m, (left, right) in enumerate(pairwise(places)):
            if m in edits or m + 1 in edits:
                _join(left, right, language)
        if all(status is Status.NEW for status in statuses) and not segmented:
            _remove(target)
    for m, update in updates.items():
        if (seg := slots[m].holder) is not None:
            states.mark_in_trados(seg, update.status, m in edits)
    if any(slots[m].holder is None for m in updates):
        states.mark_1(unit, target, statuses, bool(edits))


def _marks_in(target: Element, segmented: Element) -> list[Element]:
    """The target's segments, in the source's order. If it lacks any, it takes the source's frame around its own."""
    own, wanted = mark_ids(segment_marks(target)), mark_ids(segment_marks(segmented))
    if not wanted.keys() <= own.keys():
        frame = deepcopy(segmented)
        for id, mark in mark_ids(segment_marks(frame)).items():
            if id in own:
                mark.text, mark[:] = own[id].text, list(own[id])
            elif _text(mark).strip():
                empty(mark)
        target.text, target[:] = frame.text, list(frame)
        own = mark_ids(segment_marks(target))
    return [own[id] for id in wanted]


def _join(left: Element, right: Element, language: Language) -> None:
    """English has a space between two sentences, and Chinese none."""
    texts, ancestors = (_text(left), _text(right)), set(right.iterancestors())
    between, node = [left], left
    while (parent := node.getparent()) is not None and parent not in ancestors:
        between += [*node.itersiblings(), node := parent]
    for sibling in node.itersiblings():
        if sibling is right or sibling in ancestors:
            break
        between.append(sibling)
    gap = "".join((_text(each) if each is not left and not len(each) else "") + (each.tail or "") for each in between)
    if all(texts) and not gap.strip(" \u3000"):
        if not language.spaced or "\u3000" in gap:
            for each in between:
                each.tail, gap = None, ""
        if not gap and _needs_space(*texts, language):
            node.tail = " "


def _write_2(unit: Element, slots: list[Slot], updates: dict[int, Update], language: Language) -> None:
    edited = set()
    for m, update in updates.items():
        slot = slots[m]
        if update.target is not None:
            edited.add(slot.holder)
            target = _new_target(slot.source) if slot.target is None else slot.target
            _fill(target, slot, update.target, language, last=m == len(slots) - 1)
            # A target's order is needed even while it is empty, or two would have the same place.
            if not update.target.text and not target.get("order"):
                _remove(target)
        if slot.holder is not None:
            states.mark_2(slot.holder, update.status)
    parts = list(unit.iterchildren("{*}segment", "{*}ignorable"))
    sides = [children(part) for part in parts]
    for n, (part, own) in enumerate(zip(parts, sides, strict=True)):
        if "source" not in own:
            continue
        following = sides[n + 1] if n + 1 < len(parts) else {}
        if local_name(part) == "ignorable":
            blank = not len(own["source"]) and own["source"].text == " " and "target" not in own
            if blank and not language.spaced and n and following and edited & {parts[n - 1], parts[n + 1]}:
                _new_target(own["source"])
        elif "target" in own and edited.intersection(parts[n : n + 2]):
            _end_with_space(own["target"], following, language)
            _keep_spaces(_text(own["target"]), own["source"], own["target"])


def _end_with_space(target: Element, following: dict[str, Element], language: Language) -> None:
    """XLIFF 2 has no text between segments, so the space goes at the end of the first."""
    if not target.get("order") and _needs_space(_text(target), _text(following.get("target")), language):
        if len(target):
            target[-1].tail = (target[-1].tail or "") + " "
        else:
            target.text = f"{target.text} "
