"""A queued term's lines in context."""

from collections.abc import Iterable, Sequence

from workbench.gui.markup import excerpt, marked, muted
from workbench.gui.panes.pane import table
from workbench.model import Sighting
from workbench.text.languages import Language
from workbench.text.spotting import Spotter


def in_context(lines: Iterable[tuple[Sighting, str]], candidates: Sequence[str], language: Language) -> str:
    """In each translation, the first of the candidates that it holds is marked."""
    rows = []
    for line, translation in lines:
        text = marked(line.text, [(line.start, line.end)])
        if translation:
            spots = (Spotter(language, [(each, True)]).find(translation) for each in candidates if each.strip())
            text += "<br>" + excerpt(
                translation, [(start, end) for start, end, _ in next(filter(None, spots), [])], 120
            )
        rows.append(f'<tr><td>{text}</td><td width="90" align="right">{muted(line.origin)}</td></tr>')
    return table(rows)
