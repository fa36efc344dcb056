"""One whole concept: shown beside the list, and edited in a form."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from workbench.glossary.history import Change
from workbench.gui import dialogs
from workbench.gui.markup import escaped, muted, styled
from workbench.gui.session import Session
from workbench.gui.widgets import button, choice, label, row
from workbench.gui.wording import tr
from workbench.model import CONCEPT_TEXTS, TERM_TEXTS, Concept, Term, TermStatus
from workbench.text.languages import Pair, is_language_code, language

_LOOKS = dict(zip(TermStatus, ("font-weight:600", "", "text-decoration:line-through"), strict=True))
_CHANGES_SHOWN = 12


def title_of(name: str) -> str:
    """Of a field. A detail from a file keeps its own name."""
    titles = {
        "status": tr("Status"),
        "note": tr("Note"),
        "definition": tr("Definition"),
        "field": tr("Subject field"),
        "source": tr("Found in"),
        "vacancy": tr("Cultural vacancy"),
        "origin": tr("Added by"),
        "context": tr("Example sentence"),
        "part_of_speech": tr("Part of speech"),
        "pinyin": tr("Pinyin"),
    }
    return titles.get(name, name)


def _facts(record: Concept | Term, names: tuple[str, ...]) -> str:
    facts = [*((title_of(name), getattr(record, name)) for name in names), *record.details]
    return "".join(f"<div>{muted(name)}&ensp;{escaped(value[:2000])}</div>" for name, value in facts if value)


def _change(change: Change) -> str:
    old, new = (tr(value) if change.what == "status" else value[:200] for value in (change.old, change.new))
    if change.what == "term":
        what = tr("added “{}”", new) if new else tr("removed “{}”", old)
    else:
        what = f"{' · '.join(filter(None, [change.term, title_of(change.what)]))}: {old or '–'} → {new or '–'}"
    time = datetime.fromisoformat(change.time).replace(tzinfo=UTC).astimezone()
    return f"<div>{muted(f'{time:%Y-%m-%d %H:%M} {change.author}')}<br>{escaped(what)}</div>"


def described(concept: Concept, history: list[Change], pair: Pair) -> str:
    parts = [_facts(concept, CONCEPT_TEXTS)]
    for code in dict.fromkeys([pair.source.tag, pair.target.tag, *(term.language for term in concept.terms)]):
        name = tr(language(code).name) if is_language_code(code) else code
        parts.append(f"<p style='margin-bottom:0'>{muted(name if name == code else f'{name} · {code}')}</p>")
        for term in concept.in_language(code):
            parts += [f"<div>{styled(term.text, _LOOKS[term.status])}&ensp;{muted(tr(term.status))}</div>"]
            parts += [f"<div style='margin-left:14px'>{facts}</div>"] if (facts := _facts(term, TERM_TEXTS)) else []
        parts += [] if concept.in_language(code) else ["<div>–</div>"]
    return "".join([*parts, "<hr>", *map(_change, history[::-1][:_CHANGES_SHOWN])])


class _Text(QLineEdit):
    def __init__(self, name: str, value: str) -> None:
        super().__init__(maxLength=1 << 20)
        self.setAccessibleName(name)
        self.setText(value)
        self.setCursorPosition(0)


class _Terms(QScrollArea):
    """A row of inputs for each term."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(tr("Terms"))
        self.setMinimumHeight(230)
        self.setWidget(body := QWidget())
        self._grid = QGridLayout(body)
        self._rows: list[tuple[Term, QComboBox, dict[str, _Text]]] = []
        self._titles = {"language": tr("Language code"), "text": tr("Term")}
        self._titles |= {name: title_of(name) for name in ("status", *TERM_TEXTS)}
        for n, title in enumerate(self._titles.values()):
            self._grid.addWidget(label(title, "muted"), 0, n)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnMinimumWidth(1, 190)
        for name, width in (("context", 240), ("pinyin", 150), ("definition", 180)):
            self._grid.setColumnMinimumWidth(list(self._titles).index(name), width)

    def add(self, term: Term) -> QWidget:
        """Returns the input for its text."""
        status = choice(tr("Status"), {tr(each): each.value for each in TermStatus})
        status.setCurrentIndex(status.findData(term.status.value))
        texts, place = {}, len(self._rows) + 1
        for n, (name, title) in enumerate(self._titles.items()):
            if name != "status":
                texts[name] = _Text(title, getattr(term, name))
            self._grid.addWidget(texts.get(name, status), place, n)
        texts["language"].setFixedWidth(70)
        self._grid.setRowStretch(place, 0)
        self._grid.setRowStretch(place + 1, 1)
        self._rows.append((term, status, texts))
        return texts["text"]

    def terms(self) -> tuple[Term, ...]:
        edited: Iterable[dict[str, Any]] = (
            term._asdict() | {"status": TermStatus(status.currentData())} | {n: t.text() for n, t in texts.items()}
            for term, status, texts in self._rows
        )
        return tuple(Term(**fields) for fields in edited if fields["text"].strip())


def edit(parent: QWidget, session: Session, concept: Concept) -> None:
    terms, own = _Terms(), QWidget()
    first, *_ = map(terms.add, concept.terms)
    texts = {name: _Text(title_of(name), getattr(concept, name)) for name in CONCEPT_TEXTS}
    layout = QFormLayout(own)
    layout.setContentsMargins(0, 0, 0, 0)
    for name, text in texts.items():
        layout.addRow(title_of(name), text)
    blank = Term(session.ws.pair.target.tag, "", TermStatus.ADMITTED)
    more = button(tr("Another term"), lambda: terms.add(blank).setFocus())
    problem = label(tr("Clear a term's text to remove it."), "muted")
    dialog = dialogs.framed(
        parent, tr("Concept"), terms, row(more, problem, None, margins=(0, 0)), own, action=tr("Save"), width=1300
    )

    def save() -> None:
        edited: dict[str, Any] = {name: text.text() for name, text in texts.items()}
        session.ws.glossary.save(replace(concept, terms=terms.terms(), **edited))

    dialog.submit_with(save, problem)
    first.setFocus()
    if dialog.exec():
        session.resources_changed.emit()
