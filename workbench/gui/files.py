"""Bringing files in and sending them out. The work is done in a worker, while the translator goes on."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from workbench.documents.documents import Documents, Revised
from workbench.documents.exporting import Exported
from workbench.errors import Unfinished
from workbench.gui import dialogs, preferences, tasks
from workbench.gui.analysis import show_analysis
from workbench.gui.dialogs import Field
from workbench.gui.session import Session
from workbench.gui.terms.importing import ask_layout
from workbench.gui.wording import message, tr
from workbench.jobs import Task
from workbench.model import Document, Layout, Report

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".xlsx")
_GLOSSARIES = (*_TABLES, ".tbx", ".tbxm", ".tmx", ".xml")


class Files:
    def __init__(self, window: QWidget, session: Session, show_editor: Callable[[], object]) -> None:
        self._window, self._session, self._show_editor = window, session, show_editor

    def open_files(self, paths: Sequence[Path]) -> None:
        """Each as what its extension says. A table may be a glossary or a memory, so that is asked."""
        for path in paths:
            suffix = path.suffix.lower()
            if suffix in (".csv", ".tsv", ".tab"):
                kinds = {"a glossary": self.import_glossaries, "a memory": self.import_memories}
                fields = [Field(tr("Import it as"), "", list(kinds))]
                dialogs.form(self._window, path.name, tr("Import"), fields, lambda kind, k=kinds, p=path: k[kind]([p]))
            elif suffix in (".tbx", ".tbxm"):
                self.import_glossaries([path])
            elif suffix in (".tmx", ".gz"):
                self.import_memories([path])
            elif suffix == ".xml":
                self._session.fetch(partial(self._open_as, path), tasks.call, "xml_kind", path.absolute())
            else:
                self.add_documents([path])

    def _open_as(self, path: Path, kind: str) -> None:
        {"memory": self.import_memories, "glossary": self.import_glossaries}.get(kind, self.add_documents)([path])

    def add_documents(self, paths: Sequence[Path] = ()) -> None:
        for path in paths or dialogs.choose_files(self._window, tr("Open a document"), Documents.extensions()):
            preferences.put("folder", str(path.absolute().parent))
            self._session.fetch(self._added, tasks.call, "documents.add", path.absolute())

    def paste_text(self) -> None:
        def submit(name: str, text: str) -> None:
            self._session.fetch(self._added, tasks.call, "documents.add_text", text, name.strip() or tr("Pasted text"))

        fields = [Field(tr("Name"), tr("Pasted text")), Field(tr("Text"), QGuiApplication.clipboard().text(), lines=12)]
        dialogs.form(self._window, tr("Translate pasted text"), tr("Translate"), fields, submit, focus=1)

    def _added(self, document: Document) -> None:
        self._session.open(document.name)
        self._show_editor()
        self._session.tell(*document.notices)

    def reported(self, report: Report) -> None:
        counts = [tr("{} imported", f"{report.imported:,}")]
        counts += [tr("{} already there", f"{report.duplicates:,}")] * bool(report.duplicates)
        counts += [
            tr("{} skipped ({})", f"{count:,}", message(reason)) for reason, count in report.reasons.most_common()
        ]
        self._session.tell(f"{report.file}: {', '.join(counts)}.", *report.notices)
        self._session.resources_changed.emit()

    def units_added(self, report: Report) -> None:
        self.reported(report)
        self._session.memories_changed()

    def import_memories(self, paths: Sequence[Path] = ()) -> None:
        for path in paths or dialogs.choose_files(
            self._window, tr("Import a memory"), self._session.ws.memory.extensions
        ):
            self._session.run(self.units_added, tasks.call, "memory.import_file", path)

    def import_glossaries(self, paths: Sequence[Path] = ()) -> None:
        """A table is shown first, one file at a time."""
        waiting = list(paths or dialogs.choose_files(self._window, tr("Import a glossary"), _GLOSSARIES))

        def start(layout: Layout | None) -> None:
            if layout:
                self._session.run(self.reported, tasks.call, "glossary.import_file", waiting[0], layout)
            if waiting[1:]:
                self.import_glossaries(waiting[1:])

        for path in waiting[:1]:
            ask_layout(self._window, self._session, path, start) if path.suffix.lower() in _TABLES else start(Layout())

    def import_references(self, owner: str) -> None:
        for path in dialogs.choose_files(self._window, tr("Import")):
            self._session.run(self.reported, tasks.call, f"{owner}.import_file", path)

    def import_spelling(self) -> None:
        for path in dialogs.choose_files(self._window, tr("Add a Hunspell dictionary"), [".dic"]):
            self._session.run(
                lambda _: self._session.tell(tr("The spelling dictionary is in use.")),
                tasks.call,
                "spelling.add_dictionary",
                path,
            )

    def revise(self) -> None:
        name = self._session.name

        def done(revised: Revised) -> None:
            self._session.open(name)
            counts = revised.kept, revised.changed, revised.untranslated
            notices = [
                tr("Translations kept: {}. To check, because their source changed: {}. Untranslated: {}.", *counts)
            ]
            if revised.earlier:
                notices.append(
                    tr("Some work found no place in it, so the earlier version is kept as {}.", revised.earlier)
                )
            self._session.tell(*notices)

        for path in dialogs.choose_files(self._window, tr("Update the source file"), [Path(name).suffix])[:1]:
            self._session.fetch(done, tasks.call, "documents.revise", name, path)

    def remove_document(self) -> None:
        session = self._session
        if dialogs.confirm(
            self._window,
            tr("Remove {} and its drafts? What you confirmed stays in the memory.", session.name),
            tr("Remove"),
        ):
            with session.reporting():
                name = session.name
                session.open(None)
                if not session.editor:
                    session.ws.documents.remove(name)
                    session.resume()

    def export_document(self) -> None:
        name = Path(self._session.name)
        stem = f"{name.stem} ({self._session.ws.pair.target.tag})"
        if path := dialogs.choose_destination(
            self._window, tr("Export the translation"), stem, {name.suffix: tr("Translation")}
        ):
            self._export(self._session.name, path, force=False)

    def _export(self, name: str, path: Path, force: bool) -> None:
        def done(result: Exported | Unfinished) -> None:
            if isinstance(result, Exported):
                self._session.tell(tr("Exported to {}.", path), *result.notices)
            elif dialogs.confirm(self._window, message(str(result)), tr("Export as it is")):
                self._export(name, path, force=True)
            else:
                self._session.refused_export.emit()

        self._session.run(done, tasks.documents.export, name, path, force)

    def _write(self, title: str, stem: str, kinds: dict[str, str], task: Task, *arguments: object) -> None:
        """The task takes the chosen path before its other arguments."""
        if path := dialogs.choose_destination(self._window, title, stem, kinds):
            self._session.run(
                lambda count: self._session.tell(tr("Entries written to {}: {}.", path, f"{count:,}")),
                task,
                path,
                *arguments,
            )

    def export_glossary(self, statuses: Sequence[str] = (), fields: Sequence[str] = ()) -> None:
        kinds = {".tmx": "TMX", ".tbx": "TBX-Basic", ".xlsx": "Excel", ".csv": tr("CSV for Excel")}
        kinds |= {".tsv": tr("Tab-separated"), ".txt": "OmegaT", ".html": tr("Web page")}
        self._write(tr("Export the glossary"), tr("Glossary"), kinds, tasks.glossary.export, statuses, fields)

    def export_memory(self, name: str | None = None) -> None:
        self._write(tr("Export as TMX"), name or tr("Memories"), {".tmx": "TMX"}, tasks.memories.export, name)

    def export_report(self) -> None:
        if name := self._session.name:
            kinds = {".html": tr("Web page"), ".csv": tr("CSV for Excel")}
            self._write(
                tr("Report on cultural vacancies"),
                f"{Path(name).stem} {tr('Cultural vacancies')}",
                kinds,
                tasks.documents.vacancy_report,
                name,
            )

    def pretranslate(self) -> None:
        def done(count: int) -> None:
            self._session.reload()
            self._session.tell(tr("Segments filled from exact matches: {}.", count))

        self._session.run(done, tasks.documents.pretranslate, self._session.name)

    def analyse(self) -> None:
        name = self._session.name
        self._session.run(partial(show_analysis, self._window, name), tasks.call, "documents.analyse", name)
