"""Each segment's earlier targets, and each document's steps to undo."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.model import Origin, Segment, Status, Version
from workbench.store.database import Database
from workbench.store.packing import content, pack, unpack
from workbench.store.segment_rows import from_row, to_row

MAX_STEPS = 500


class Step(NamedTuple):
    id: int
    title: str
    old: list[Segment]
    new: list[Segment]


class HistoryStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def versions(self, document: int, segment: int) -> list[Version]:
        """Latest first."""
        rows = self.db.rows(
            "select id, datetime(time, 'localtime'), target, target_codes, status, origin from versions "
            "where document_id = ? and segment_id = ? order by id desc",
            *(document, segment),
        )
        return [Version(id, time, content(text, codes), Status(s), Origin(o)) for id, time, text, codes, s, o in rows]

    def add_version(self, document: int, segment: Segment) -> None:
        """Unless the latest is the same."""
        sql = "select target, target_codes, status from versions where document_id = ? and segment_id = ? "
        sql += "order by id desc limit 1"
        text, codes, status = segment.target.text, pack(segment.target.codes), segment.status.value
        if self.db.rows(sql, document, segment.id) != [(text, codes, status)]:
            state = {
                "target": text,
                "target_codes": codes,
                "status": status,
                "origin": segment.engine or segment.origin.value,
            }
            self.db.insert("versions", document_id=document, segment_id=segment.id, **state)

    def remove_version(self, id: int) -> None:
        self.db.rows("delete from versions where id = ?", id)

    def copy_versions(self, document: int, segment: int, to_document: int, to_segment: int) -> None:
        self.db.rows(
            "insert into versions (document_id, segment_id, time, target, target_codes, status, origin) "
            "select ?, ?, time, target, target_codes, status, origin from versions "
            "where document_id = ? and segment_id = ? order by id",
            *(to_document, to_segment, document, segment),
        )

    def next_step(self, document: int, undone: bool) -> Step | None:
        """The one that undoing would take back or, among the undone, that redoing would repeat."""
        rows = self.db.rows(
            "select id, title, old, new from steps where document_id = ? and undone = ? "
            f"order by id {'asc' if undone else 'desc'} limit 1",
            *(document, undone),
        )
        for id, title, old, new in rows:
            return Step(id, title, list(map(from_row, unpack(old))), list(map(from_row, unpack(new))))
        return None

    def add_step(self, document: int, title: str, old: Sequence[Segment], new: Sequence[Segment]) -> None:
        self.db.rows(
            "delete from steps where document_id = ?1 and (undone or id <= (select id from steps "
            f"where document_id = ?1 and undone = 0 order by id desc limit 1 offset {MAX_STEPS}))",
            document,
        )
        sides = {"old": pack(list(map(to_row, old))), "new": pack(list(map(to_row, new)))}
        self.db.insert("steps", document_id=document, title=title, **sides)

    def mark_step(self, id: int, undone: bool) -> None:
        self.db.update("steps", id, undone=undone)

    def remove_step(self, id: int) -> None:
        self.db.rows("delete from steps where id = ?", id)
