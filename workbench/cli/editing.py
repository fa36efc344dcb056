"""`workbench document`: the commands that work on segments."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.common import Row, json_option, notice, print_rows, workspace
from workbench.documents.formatting import from_tagged, tagged
from workbench.documents.searching import MATCH_FILTERS, STATUS_FILTERS, Filter
from workbench.model import Segment, Status

if TYPE_CHECKING:
    from workbench.documents.editor import Editor

group = click.Group()


def _editor(context: click.Context, parameter: click.Parameter, name: str) -> "Editor":
    return workspace().documents.open(name)


document_argument = click.argument("editor", metavar="NAME", callback=_editor)


def segment_command(name: str) -> Callable[[Callable[..., Any]], click.Command]:
    number = click.argument("number", type=click.IntRange(1, 1 << 31))
    return lambda function: group.command(name)(document_argument(number(function)))


def _row(segment: Segment) -> Row:
    return {
        "number": segment.number,
        "source": segment.source.text,
        "target": segment.target.text,
        "status": segment.status.value,
        "origin": segment.origin.value,
        "engine": segment.engine,
        "score": segment.score,
        "place": segment.place,
        "omitted": segment.omitted,
        "comments": [comment.text for comment in segment.comments],
        "tagged_source": tagged(segment.source),
        "tagged_target": tagged(segment.target),
    }


@group.command()
@document_argument
@click.option("--status", type=click.Choice(STATUS_FILTERS))
@click.option("--match", type=click.Choice(MATCH_FILTERS), help="What the target began as.")
@click.option("--text", help="In the source, the target or a comment.")
@click.option("--tagged", "with_tags", is_flag=True, help="Show formatting as numbered tags.")
@json_option
def segments(editor: "Editor", with_tags: bool, as_json: bool, **only: str | None) -> None:
    """Show a document's segments."""
    found = editor.segments(Filter(**{field: value or "" for field, value in only.items()}))
    texts = ["tagged_source", "tagged_target"] if with_tags else ["source", "target"]
    engine = ["engine"] * any(segment.engine for segment in found)
    print_rows(map(_row, found), as_json, ["number", *texts, "status", "origin", *engine])


@segment_command("set")
@click.argument("text")
@click.option("--confirm", is_flag=True, help="Confirm it, which puts it into the memory.")
@click.option("--tagged", "with_tags", is_flag=True, help="TEXT holds tags, as `segments --tagged` shows them.")
def set_target(editor: "Editor", number: int, text: str, confirm: bool, with_tags: bool) -> None:
    """Set a segment's translation."""
    target = from_tagged(text, editor.segment(number).source) if with_tags else text
    editor.confirm(number, target) if confirm else editor.set(number, target)


@segment_command("mark")
@click.argument("status", type=click.Choice([status.value for status in Status if status != Status.NEW]))
def mark(editor: "Editor", number: int, status: str) -> None:
    """Set a segment's status."""
    editor.mark(number, status)


@segment_command("split")
@click.argument("offset", type=int)
@click.option("--target-offset", type=int, help="Where to split the translation; by default it stays with the first.")
def split(editor: "Editor", number: int, offset: int, target_offset: int | None) -> None:
    """Split a segment after OFFSET characters of its source."""
    editor.split(number, offset, target_offset)


@segment_command("join")
@click.option("--paragraph", is_flag=True, help="Join the whole paragraph, to rewrite it as one.")
def join(editor: "Editor", number: int, paragraph: bool) -> None:
    """Join a segment with the next."""
    editor.rewrite(number) if paragraph else editor.join(number)


@segment_command("move")
@click.argument("way", type=click.Choice(["earlier", "later"]))
def move(editor: "Editor", number: int, way: str) -> None:
    """Move a sentence within its paragraph's translation."""
    editor.move(number, 1 if way == "later" else -1)


@segment_command("omit")
@click.argument("reason")
def omit(editor: "Editor", number: int, reason: str) -> None:
    """Leave a segment out of the translation on purpose."""
    editor.omit(number, reason)


@segment_command("comment")
@click.argument("text", required=False)
@click.option("--remove", type=int, help="Remove the segment's nth comment.")
def comment(editor: "Editor", number: int, text: str | None, remove: int | None) -> None:
    """Comment on a segment."""
    editor.comment(number, text or "") if remove is None else editor.remove_comment(number, remove - 1)


@segment_command("history")
@click.option("--restore", type=int, help="Bring back the version with this id.")
@json_option
def history(editor: "Editor", number: int, restore: int | None, as_json: bool) -> None:
    """Show a segment's earlier translations."""
    if restore is not None:
        editor.restore(number, restore)
    print_rows(({**version._asdict(), "target": version.target.text} for version in editor.history(number)), as_json)


@group.command()
@document_argument
@click.argument("old")
@click.argument("new")
@click.option("--match-case", is_flag=True)
@click.option("--whole-words", is_flag=True)
def replace(editor: "Editor", old: str, new: str, match_case: bool, whole_words: bool) -> None:
    """Replace text in every translation."""
    notice(f"Segments changed: {len(editor.replace(old, new, match_case, whole_words).segments)}.")


@group.command()
@document_argument
@click.option("--redo", is_flag=True, help="Repeat what was last undone.")
def undo(editor: "Editor", redo: bool) -> None:
    """Take back the last change to a document."""
    edit = editor.redo() if redo else editor.undo()
    notice(f"{'Redone' if redo else 'Undone'}: {edit.title}." if edit else f"Nothing to {'redo' if redo else 'undo'}.")
