"""The forms for a term and for an annotation, wherever they are opened from."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from workbench.glossary.glossary import TermPair
from workbench.gui.dialogs import Field, form
from workbench.gui.session import Session
from workbench.gui.wording import tr
from workbench.model import Annotation, TermStatus
from workbench.vacancies.scheme import DOMAINS, GAPS, STRATEGIES


def term(parent: QWidget, session: Session, pair: TermPair, hint: str = "") -> None:
    """A pair with no concept is a new one."""
    glossary, languages = session.ws.glossary, session.ws.pair
    fields = [
        Field(tr(languages.source.name), pair.source),
        Field(tr(languages.target.name), pair.target),
        Field(tr("Status"), pair.status, list(TermStatus)),
        Field(tr("Note"), pair.note),
    ]

    def submit(source: str, target: str, status: str, note: str) -> None:
        if pair.concept:
            glossary.change(pair, source, target, status, note)
        else:
            glossary.add(source, target, status, note)

    title = tr("Edit term") if pair.concept else tr("Add term")
    if form(parent, title, tr("Save"), fields, submit, hint, focus=bool(pair.source)):
        session.resources_changed.emit()


def annotation(parent: QWidget, session: Session, old: Annotation) -> None:
    vacancies = session.ws.vacancies
    earlier = vacancies.annotations()

    def choice(title: str, name: str, scheme: Iterable[str]) -> Field:
        own = [getattr(each, name) for each in (*earlier, old)]
        return Field(title, getattr(old, name), list(dict.fromkeys(filter(None, [*scheme, *own]))), open_ended=True)

    fields = [
        Field(tr("Item"), old.item),
        Field(tr("Rendering"), old.rendering),
        choice(tr("Strategy"), "strategy", STRATEGIES),
        choice(tr("Domain"), "domain", DOMAINS),
        choice(tr("Gap"), "gap", GAPS),
        Field(tr("Note"), old.note),
    ]

    def submit(item: str, rendering: str, strategy: str, domain: str, gap: str, note: str) -> None:
        with session.ws.transaction():
            if old.id:
                vacancies.remove(old.id)
            vacancies.annotate(item, domain, gap, strategy, rendering, note)

    hint = tr("It will be offered wherever this item recurs, in any document.")
    if form(parent, tr("Cultural vacancy"), tr("Save"), fields, submit, hint, focus=bool(old.item)):
        session.resources_changed.emit()
