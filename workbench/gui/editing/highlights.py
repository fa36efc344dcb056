"""How vacancies, terms and findings are shown on the text. Each has a line of its own kind as well as a colour."""

from PySide6.QtGui import QColor, QTextCharFormat

from workbench.checks.findings import Finding, Severity
from workbench.content import Span
from workbench.documents.searching import places
from workbench.gui.tasks.lookups import Marks
from workbench.gui.theme import colours

Highlight = tuple[Span, QTextCharFormat]
_Line = QTextCharFormat.UnderlineStyle
SIGNS = {Severity.ERROR: "✖", Severity.WARNING: "▲", Severity.HINT: "•"}


def look(background: str = "", line: _Line | None = None, colour: str = "") -> QTextCharFormat:
    format = QTextCharFormat()
    if background:
        format.setBackground(QColor(background))
    if line is not None:
        format.setUnderlineStyle(line)
        format.setUnderlineColor(QColor(colour))
    return format


def colour_of(finding: Finding) -> str:
    return {Severity.ERROR: colours.bad, Severity.WARNING: colours.caution}.get(finding.severity, colours.muted)


def on_source(marks: Marks | None) -> list[Highlight]:
    if not marks:
        return []
    vacancy, term = look(colours.caution_wash), look(line=_Line.DashUnderline, colour=colours.accent)
    vacancies = [((mention.vacancy.start, mention.vacancy.end), vacancy) for mention in marks.mentions]
    return [*vacancies, *(((hit.start, hit.end), term) for hit in marks.terms)]


def on_target(findings: list[Finding]) -> list[Highlight]:
    return [(f.target_span, look(line=_Line.WaveUnderline, colour=colour_of(f))) for f in findings if f.target_span]


def found(text: str, wanted: str) -> list[Highlight]:
    return [(span, look(colours.good_wash, _Line.SingleUnderline, colours.good)) for span in places(text, wanted)]


def misspelt(spans: list[Span]) -> list[Highlight]:
    return [(span, look(line=_Line.WaveUnderline, colour=colours.bad)) for span in spans]
