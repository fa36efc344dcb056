"""What the checks find in the whole document."""

from collections.abc import Callable

from workbench.checks.findings import Finding, Severity
from workbench.documents.checking import Checker
from workbench.gui import tasks
from workbench.gui.editing.assistant import Assistant
from workbench.gui.editing.highlights import SIGNS, colour_of
from workbench.gui.markup import escaped, muted, styled
from workbench.gui.panes.pane import Pane, table
from workbench.gui.session import Session
from workbench.gui.tasks.lookups import Marks
from workbench.gui.theme import colours
from workbench.gui.widgets import button, label
from workbench.gui.wording import message, tr

_MOST = 200


class ChecksPane(Pane):
    def __init__(self, session: Session, assistant: Assistant) -> None:
        self._summary = label(role="muted")
        super().__init__(
            session, "checks", tr("Checks"), self._summary, None, button(tr("Check again"), self.run, "flat")
        )
        self._assistant = assistant
        self.findings: dict[int, list[Finding]] | None = None
        """By segment number, once the checks have been run."""
        session.loaded.connect(self._forget)
        session.refused_export.connect(lambda: self.run())
        assistant.marked.connect(self._follow)
        self.draw()

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        name = self.session.name

        def take(findings: dict[int, list[Finding]]) -> None:
            if name == self.session.name:
                self.findings = findings
                self.bring_up()
                self.draw()
                then()

        if name:
            self.session.run(take, tasks.documents.check, name)

    def _forget(self) -> None:
        self.findings = None
        self.draw()

    def _follow(self, marks: dict[int, Marks]) -> None:
        if (findings := self.findings) is None:
            return
        before = dict(findings)
        for each in marks.values():
            if each.checked and (each.findings or each.number in findings):
                findings[each.number] = each.findings
        if findings != before:
            self.draw()

    def act(self, fix: bool, number: int | None = None, finding: Finding | None = None) -> None:
        """Fixes or dismisses a finding: by default, the present segment's first."""
        self.session.go(number or self.session.number)
        present = self._assistant.marks.findings if self._assistant.marks else []
        if chosen := finding or next((each for each in present if each.fix is not None or not fix), None):
            if number in (None, self.session.number):
                self.session.change(
                    lambda editor, n: (Checker(editor).fix if fix else Checker(editor).dismiss)(n, chosen)
                )
        else:
            self.session.said.emit(
                tr("This segment has no finding with a ready fix.") if fix else tr("This segment has no finding.")
            )

    def draw(self) -> None:
        listed = [(number, finding) for number, found in sorted((self.findings or {}).items()) for finding in found]
        groups = {severity: [each for each in listed if each[1].severity is severity] for severity in Severity}
        listed = [each for group in groups.values() for each in group]
        self._summary.setText("   ".join(f"{SIGNS[s]} {tr(s)}: {len(group)}" for s, group in groups.items() if group))
        if listed:
            self.page.show_markup(table([self._row(*each) for each in listed[:_MOST]], 3), keep_place=True)
        elif self.findings is None:
            self.page.show_empty(
                tr("Figures, dates, names, terms and formatting are checked here."), tr("Run the checks"), self.run
            )
        else:
            self.page.show_empty(tr("The checks found nothing in what is translated."))

    def _row(self, number: int, finding: Finding) -> str:
        page, sign = self.page, styled(SIGNS[finding.severity], f"color:{colour_of(finding)}")
        links = [page.link(escaped(tr("Fix")), lambda: self.act(True, number, finding))] * (finding.fix is not None)
        links.append(page.link(escaped(tr("Dismiss")), lambda: self.act(False, number, finding)))
        text = page.link(escaped(message(finding.message)), lambda: self.session.go(number), colours.text)
        return (
            f'<tr><td width="36" align="right">{muted(str(number))}</td><td width="16">{sign}</td>'
            f"<td>{text} &nbsp;<small>{' &nbsp; '.join(links)}</small></td></tr>"
        )
