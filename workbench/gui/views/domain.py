"""The Domain tab: the part of the memories that is about one subject, and Wikipedia's titles for it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError
from workbench.gui import dialogs, tasks
from workbench.gui.dialogs import Field
from workbench.gui.files import Files
from workbench.gui.session import Session
from workbench.gui.views.tab import Tab
from workbench.gui.widgets import Table, button, column, fill, label, row, split
from workbench.gui.wording import tr
from workbench.model import Selection

if TYPE_CHECKING:
    from workbench.mining.domain import Domain
    from workbench.mining.titles import TitleLexicon


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class DomainTab(Tab):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__(session)
        self.table = Table(
            tr("Domain corpora"),
            [
                (tr("Domain corpus"), lambda d: d.name, 0),
                (tr("Units"), lambda d: f"{d.size:,}", 80),
                (tr("In use"), lambda d: tr("yes") if d.enabled else tr("no"), 70),
            ],
            self.switch,
            tr("Select the part of your memories that is about one subject, and candidates will prefer its wording."),
        )
        self.units = Table(
            tr("Its most typical units"),
            [(tr("Source"), lambda u: u.source, 0), (tr("Translation"), lambda u: u.target, 0)],
            None,
            tr("No units to show."),
        )
        self._switch = button(tr("Turn off"), self.switch)
        self._managing = self._switch, button(tr("Export…"), self.export), button(tr("Remove"), self.drop)
        titles = button(tr("Titles from Wikipedia…"), self.build_titles)
        halves = split(self.table, column(row(label(tr("Its most typical units"), "heading")), self.units), (400, 960))
        selecting = button(tr("Select a domain corpus…"), self.select, "primary")
        strip = row(selecting, *self._managing, None, titles, name="strip")
        fill(self, strip, halves, stretch=halves)
        self.setFocusProxy(self.table)
        self.table.selectionModel().selectionChanged.connect(lambda: self._show())

    @property
    def domain(self) -> "Domain | None":
        return next(iter(self.table.chosen()), None)

    def _load(self) -> None:
        self._session.ask("domains", self._take, tasks.call, "domains.all", urgency=6)

    def _take(self, domains: "list[Domain]") -> None:
        known = {each.name for each in self.table.rows}
        self.table.show_rows(domains, keep_place=True)
        new = next((n for n, each in enumerate(domains) if each.name not in known), None)
        if new is not None or not self.domain:
            self.table.selectRow(new or 0)
        self._show()

    def _show(self) -> None:
        domain = self.domain
        for each in self._managing:
            each.setEnabled(bool(domain))
        self._switch.setText(tr("Turn on") if domain and not domain.enabled else tr("Turn off"))
        self._switch.setAccessibleName(self._switch.text())
        self._session.lookups.withdraw("domain units")
        if domain:
            self._session.ask("domain units", self.units.show_rows, tasks.domains.units, domain.name, urgency=6)
        else:
            self.units.show_rows([])

    def _ask_subject(
        self, title: str, action: str, hint: str, start: Callable[..., object], more: Sequence[Field] = ()
    ) -> None:
        """`start` takes the name, the labels, the ontology, the texts, and then the values of `more`."""
        session, ws = self._session, self._session.ws
        subjects = {tr("Only the terms below"): ("", Selection())}
        subjects |= {tr("Ontology: {}", each.name): (each.name, Selection()) for each in ws.fields.all()}
        names = [document.name for document in ws.documents.all() if document.side == ws.side]
        subjects |= {tr("Document: {}", name): ("", Selection(documents=[name])) for name in names}
        # A document's lines are sentences, which are no titles.
        first = tr("Document: {}", session.name) if session.name in names and not more else ""

        def submit(name: str, subject: str, terms: str, *values: str) -> None:
            ontology, chosen = subjects[subject]
            if not (ontology or any(chosen) or _lines(terms) or (values and _lines(values[0]))):
                raise WorkbenchError("Give the subject: labels, an ontology or a document.")
            if not (name := name.strip() or ontology or next(iter(chosen.documents), "")):
                raise WorkbenchError(tr("Give it a name."))
            start(name, _lines(terms), ontology, chosen, *values)

        fields = [Field(tr("Name")), Field(tr("Subject"), first, list(subjects))]
        dialogs.form(self, title, action, [*fields, Field(tr("Terms, one a line"), lines=4), *more], submit, hint)

    def select(self) -> None:
        def done(domain: "Domain") -> None:
            self._session.said.emit(tr("Candidates now prefer the {} units of “{}”.", f"{domain.size:,}", domain.name))
            self._session.resources_changed.emit()

        hint = tr("The units that use these words most are taken from the memories in use. None is copied.")
        self._ask_subject(
            tr("Select a domain corpus"),
            tr("Select"),
            hint,
            lambda *subject: self._session.run(done, tasks.domains.select, *subject),
        )

    def build_titles(self) -> None:
        def done(built: "TitleLexicon") -> None:
            said = tr("“{}” is among the dictionaries, with {} titles.", built.name, f"{built.size:,}")
            categories = ", ".join(built.categories[:8]) + " …" * (len(built.categories) > 8)
            self._session.noticed.emit(f"{said} {tr('Categories: {}', categories)}")
            self._session.resources_changed.emit()

        def start(name: str, labels: list[str], ontology: str, chosen: Selection, named: str, depth: str) -> None:
            choosing = tr("Choose the page, langlinks, categorylinks and linktarget files")
            if not (dump := dialogs.choose_files(self, choosing, (".sql.gz", ".sql"))):
                raise WorkbenchError(hint)
            self._session.run(
                done, tasks.domains.titles, dump, _lines(named), int(depth), name, labels, ontology, chosen
            )

        hint = tr(
            "From dumps.wikimedia.org, get the page, langlinks, categorylinks and linktarget .sql.gz files of either "
            "language's Wikipedia. The categories that the terms fall in are taken, and any that you name."
        )
        more = Field(tr("Categories, one a line"), lines=2), Field(tr("Levels of subcategories"), "1", "012345")
        self._ask_subject(tr("Titles from Wikipedia"), tr("Choose the files…"), hint, start, more)

    def switch(self) -> None:
        if domain := self.domain:
            self._session.fetch(
                self._session.announce_change, tasks.call, "domains.switch", domain.name, not domain.enabled
            )

    def export(self) -> None:
        def done(count: int) -> None:
            self._session.noticed.emit(tr("Entries written to {}: {}.", path, f"{count:,}"))

        if domain := self.domain:
            path = dialogs.choose_destination(self, tr("Export as TMX"), Path(domain.name).stem, {".tmx": "TMX"})
            if path:
                self._session.run(done, tasks.call, "domains.export", path, domain.name)

    def drop(self) -> None:
        if (domain := self.domain) and dialogs.confirm(
            self, tr("Remove the domain corpus “{}”? Its units stay in your memories.", domain.name), tr("Remove")
        ):
            self.table.clearSelection()
            self._session.fetch(self._session.announce_change, tasks.call, "domains.remove", domain.name)
