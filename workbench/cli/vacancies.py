"""`workbench vacancies`, `workbench annotation` and `workbench mention`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.common import (
    FILE,
    Row,
    batch_option,
    inputs,
    json_option,
    notice,
    print_answers,
    print_rows,
    workspace,
)
from workbench.cli.editing import document_argument
from workbench.errors import WorkbenchError
from workbench.vacancies.scheme import DOMAINS, GAPS, OMISSION, STRATEGIES

if TYPE_CHECKING:
    from workbench.documents.editor import Editor
    from workbench.documents.resolving import Mention, Resolver
    from workbench.vacancies.vacancies import Vacancy


def _item(vacancy: "Vacancy", as_json: bool) -> Row:
    renderings = [r._asdict() if as_json else f"{n}. {r.text or OMISSION}" for n, r in enumerate(vacancy.renderings, 1)]
    return {**vacancy._asdict(), "renderings": renderings}


@click.command()
@click.argument("text", required=False)
@batch_option()
@json_option
def vacancies(text: str | None, batch: Path | None, as_json: bool) -> None:
    """Find the culture-specific items in a text."""
    texts, find = inputs(text, batch), workspace().vacancies.find
    answers = ([_item(vacancy, as_json) for vacancy in find(each)] for each in texts)
    print_answers("items", texts, answers, as_json, ["text", "domain", "gap", "why", "explanation", "renderings"])


@click.group()
def annotation() -> None:
    """Your decisions about cultural vacancies."""


@annotation.command()
@click.argument("item")
@click.option("--domain", required=True, help=f"{', '.join(DOMAINS)}, or your own.")
@click.option("--gap", required=True, help=f"{', '.join(GAPS)}, or your own.")
@click.option("--strategy", default="", help=f"{', '.join(STRATEGIES)}, or your own.")
@click.option("--rendering", default="")
@click.option("--note", default="")
def add(item: str, domain: str, gap: str, strategy: str, rendering: str, note: str) -> None:
    """Mark an item. It is offered again wherever it recurs."""
    workspace().vacancies.annotate(item, domain, gap, strategy, rendering, note)


@annotation.command("list")
@json_option
def list_annotations(as_json: bool) -> None:
    """List the annotations, latest first."""
    print_rows((each._asdict() for each in workspace().vacancies.annotations()), as_json, empty="There are none yet.")


@annotation.command()
@click.argument("id", type=int)
def remove(id: int) -> None:
    """Remove an annotation."""
    workspace().vacancies.remove(id)


@annotation.command("dismiss")
@click.argument("item")
def dismiss_everywhere(item: str) -> None:
    """Stop suggesting an item, in every document."""
    workspace().vacancies.dismiss(item)


@annotation.command()
@json_option
def dismissed(as_json: bool) -> None:
    """List the items that are dismissed everywhere."""
    print_rows(({"item": item} for item in workspace().vacancies.dismissed()), as_json, empty="There are none.")


@annotation.command()
@click.argument("item")
def restore(item: str) -> None:
    """Suggest a dismissed item again."""
    workspace().vacancies.restore(item)


@click.group()
def mention() -> None:
    """The cultural vacancies in a document, and how each is resolved."""


_NUMBER = click.IntRange(1, 1 << 31)


def _resolver(editor: "Editor") -> "Resolver":
    from workbench.documents.resolving import Resolver

    return Resolver(editor)


def _mention(editor: "Editor", number: int, item: str, nth: int | None = None) -> "Mention":
    """Unless told which, the item's first mention in the segment that is still unresolved."""
    mentions = _resolver(editor).mentions(number)
    same = [each for each in mentions if each.vacancy.text == item]
    if len(same) < (nth or 1):
        others = ", ".join(each.vacancy.text for each in mentions) or "none"
        raise WorkbenchError(f"Segment {number} has no such mention of “{item}”. Its vacancies: {others}.")
    return same[nth - 1] if nth else next((each for each in same if not each.decision), same[0])


@mention.command("list")
@document_argument
@click.argument("number", type=_NUMBER, required=False)
@click.option("--unresolved", is_flag=True, help="Only those without a decision.")
@json_option
def list_mentions(editor: "Editor", number: int | None, unresolved: bool, as_json: bool) -> None:
    """List the vacancies of a document, or of one segment."""
    resolver = _resolver(editor)
    if number:
        found = [(number, each) for each in resolver.mentions(number)]
    else:
        found = [(segment.number, each) for segment, each in resolver.all_mentions(evidence=True)]
    rows = (
        {
            "number": n,
            **_item(vacancy, as_json),
            "first": first,
            "rendering": decision and decision.rendering,
            "strategy": decision and decision.strategy,
            "target_span": span,
        }
        for n, (vacancy, first, decision, span) in found
        if not (unresolved and decision)
    )
    print_rows(rows, as_json, ["number", "text", "first", "why", "rendering", "strategy", "renderings"])


@mention.command()
@document_argument
@click.argument("number", type=_NUMBER)
@click.argument("item")
@click.option("--choice", type=_NUMBER, help="Which of the listed renderings; the first by default.")
@click.option("--rendering", "text", help="A rendering of your own.")
@click.option("--strategy", help=f"{', '.join(STRATEGIES)}, or your own.")
@click.option("--nth", type=_NUMBER, help="Which mention in the segment; the first unresolved one by default.")
@click.option("--at", type=int, help="Where to insert it in the target; at the end by default.")
@click.option("--insert/--no-insert", default=True, help="Or only record the decision, if the target has it already.")
@click.option("--glossary", is_flag=True, help="Make it a glossary entry too.")
def resolve(
    editor: "Editor",
    number: int,
    item: str,
    choice: int | None,
    text: str | None,
    strategy: str | None,
    nth: int | None,
    at: int | None,
    insert: bool,
    glossary: bool,
) -> None:
    """Put a rendering of ITEM into a segment, and record the decision."""
    from workbench.vacancies.catalogue import Rendering

    resolver, vacancy = _resolver(editor), _mention(editor, number, item, nth).vacancy
    if choice and text is not None:
        raise click.UsageError("Give either --choice or --rendering.")
    if text is not None or strategy == OMISSION:
        rendering = next((r for r in vacancy.renderings if r.text == text), Rendering(text or "", "free", "decision"))
        rendering = rendering._replace(strategy=strategy or rendering.strategy)
    elif offers := [r for r in vacancy.renderings[(choice or 1) - 1 :] if choice or strategy in (None, r.strategy)]:
        rendering = offers[0]._replace(strategy=strategy or offers[0].strategy)
    else:
        raise WorkbenchError(f"“{item}” has no such rendering. Give your own with --rendering.")
    resolver.insert(number, vacancy, rendering, at) if insert else resolver.decide(number, vacancy, rendering)
    if glossary:
        resolver.to_glossary(vacancy, rendering)
    notice(f"{item}: {rendering.text or 'left out'} [{rendering.strategy}]")


@mention.command()
@document_argument
@click.argument("number", type=_NUMBER)
@click.argument("item")
@click.option("--everywhere", is_flag=True, help="In every document, not only in this segment.")
def dismiss(editor: "Editor", number: int, item: str, everywhere: bool) -> None:
    """Stop suggesting ITEM in a segment."""
    _resolver(editor).dismiss(number, _mention(editor, number, item).vacancy, everywhere)


@mention.command()
@document_argument
@click.argument("out", type=FILE)
def report(editor: "Editor", out: Path) -> None:
    """Write the vacancies by domain, gap and strategy, as .html with charts or as .csv."""
    notice(f"{out.name}: {_resolver(editor).report(out):,} mentions written.")


COMMANDS = (vacancies, annotation, mention)
