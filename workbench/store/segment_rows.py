"""A segment as a row, and back."""

from collections.abc import Callable, Sequence
from typing import Any

from workbench.content import Content
from workbench.model import Comment, Decision, Origin, Segment, Status
from workbench.store.packing import codes, pack, unpack

COLUMNS = "id, number, paragraph, role, source, target, status, unit_id, extras"
_STATUSES = {status.value: status for status in Status}
_EXTRAS: dict[str, Callable[[Any], object]] = {
    "origin": Origin,
    "engine": str,
    "score": int,
    "before": str,
    "after": str,
    "place": int,
    "omitted": str,
    "comments": lambda rows: tuple(Comment(*row) for row in rows),
    "decisions": lambda rows: tuple(Decision(*row) for row in rows),
    "dismissed": tuple,
}


def to_row(s: Segment) -> tuple[object, ...]:
    extras = {name: getattr(s, name) for name in _EXTRAS} | {
        "source_codes": s.source.codes,
        "target_codes": s.target.codes,
        "remembered": s.remembered and (s.remembered.text, s.remembered.codes),
    }
    packed = pack({name: value for name, value in extras.items() if value})
    return s.id or None, s.number, s.paragraph, s.role, s.source.text, s.target.text, s.status.value, s.unit, packed


def from_row(row: Sequence[Any]) -> Segment:
    id, number, paragraph, role, source, target, status, unit, packed = row
    extras = unpack(packed) or {}
    source = Content(source, codes(extras.pop("source_codes", ())))
    target = Content(target, codes(extras.pop("target_codes", ())))
    remembered = extras.pop("remembered", None)
    fields: dict[str, Any] = {name: _EXTRAS[name](value) for name, value in extras.items()}
    fields |= {"unit": unit, "remembered": remembered and Content(remembered[0], codes(remembered[1]))}
    return Segment(id, number, paragraph, role, source, target, _STATUSES[status], **fields)
