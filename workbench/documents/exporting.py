"""A translation written into its original file, with what holds that up and what the translator should know."""

from typing import NamedTuple

from workbench.checks.context import TAGS
from workbench.documents import bilingual, formatting
from workbench.documents.checking import Checker
from workbench.documents.editor import Editor
from workbench.documents.segmenting import by_paragraph, listed, paragraph_of
from workbench.errors import Unfinished
from workbench.model import Progress, Segment, Status

_UNPLACED = "Formatting or a link of the source is not placed in no. {}."


class Exported(NamedTuple):
    segments: int
    notices: list[str]


def _numbers(segments: list[Segment]) -> str:
    return listed([segment.number for segment in segments])


def _obstacles(editor: Editor, segments: list[Segment], progress: Progress) -> list[str]:
    found = []
    if empty := [s for s in segments if not s.translated and s.status is not Status.LOCKED]:
        found.append(f"Segments not translated: {len(empty)} of {len(segments)} ({_numbers(empty)}).")
    if errors := Checker(editor).errors(progress):
        named = [f"Segment {number}: {finding.message}" for number, own in errors.items() for finding in own]
        more = f" And {len(named) - 5:,} more." if named[5:] else ""
        found.append(f"Errors: {len(named):,}. {' '.join(named[:5])}{more}")
    return found


def translated_file(editor: Editor, original: bytes, force: bool, progress: Progress) -> tuple[bytes, Exported]:
    from workbench.formats.documents import read_bilingual, write_document

    name, segments, language = editor.document.name, editor.segments(), editor.direction.pair.target
    notices, source = _obstacles(editor, segments, progress), read_bilingual(name, original)
    bare = [s for s in segments if s.target.text and formatting.misplaced(s.source, s.target)]
    # An agency's tool may refuse a file for a missing tag, so there it holds up the export unless it is dismissed.
    if source and (bare := [s for s in bare if any(f.rule == TAGS.id for f in Checker(editor).segment(s.number))]):
        notices.append(_UNPLACED.format(_numbers(bare)))
    if notices and not force:
        raise Unfinished(" ".join(notices))
    if drafts := [segment for segment in segments if segment.status is Status.DRAFT]:
        notices.append(f"Not yet confirmed: no. {_numbers(drafts)}.")
    if machine := [segment for segment in segments if segment.engine]:
        notices.append(f"Still machine drafts: no. {_numbers(machine)}.")
    if source:
        from workbench.formats.xliff.writing import write

        if own := [s for s in segments if any(not code.id for code in s.target.codes)]:
            notices.append(f"Segments with formatting of your own, which XLIFF cannot hold: no. {_numbers(own)}.")
        data = write(name, original, bilingual.updates(source, segments, language), language.tag)
    else:
        if bare:
            notices.append(_UNPLACED.format(_numbers(bare)))
        if left := [s for s in segments if s.omitted and any(c.look in ("note", "image") for c in s.source.codes)]:
            notices.append(f"A note mark or picture stays in the paragraph of omitted no. {_numbers(left)}.")
        translations = {
            parts[0].paragraph: paragraph_of(parts, language)
            for parts in by_paragraph(segments)
            if any(part.translated or part.place for part in parts)
        }
        data = write_document(name, original, translations, language.tag)
    return data, Exported(sum(segment.translated for segment in segments), notices)
