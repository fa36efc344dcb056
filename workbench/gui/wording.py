"""The interface's own language: English, or Simplified Chinese from `resources/interface/zh.tsv`.

A row is English, a tab, and Chinese. Each `{}` in the English is a value, which the Chinese places by `{}` or `{0}`.
Values are often the user's own words, so they stay as they are. `{0:t}` marks one that is the program's own wording,
which `message` translates in turn.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from workbench.folders import resource
from workbench.memory.memories import WORKING

LANGUAGES = {"en": "English · 英文", "zh": "简体中文 · Chinese"}
_table: dict[str, str] = {}
_qt_wording = QTranslator()
_BREAK = re.compile(r"[.?:] ")
_QUOTATION = re.compile("“[^“”]*”")
_SENTENCE_END = r"(?= [^a-z\d]|\Z)(?![^“]*”)"  # not in "Oct. 5", nor inside a quotation
# An export lists findings, and a finding may end in the user's own note, which no template can tell the end of.
_LISTED = re.compile(r" (?=Segment \d+: |And [\d,]+ more\.$)")


def table(code: str) -> dict[str, str]:
    lines = resource(f"interface/{code}.tsv").read_text(encoding="utf-8").splitlines()
    return {english: translated for english, _, translated in (line.partition("\t") for line in lines if line)}


def use(code: str) -> None:
    """An empty code follows the system."""
    chinese = (code or next(iter(QLocale.system().uiLanguages()), "en")).startswith("zh")
    _table.clear()
    message.cache_clear()
    QCoreApplication.removeTranslator(_qt_wording)
    if chinese:
        _table.update(table("zh"))
        _qt_wording.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        QCoreApplication.installTranslator(_qt_wording)


def tr(english: str, *values: object) -> str:
    """Each `{}` takes a value."""
    text = _table.get(english, english)
    return text.format(*values) if values else text


def memory_title(name: str) -> str:
    """Only the memory that the program named is translated. Any other name is the user's own."""
    return tr(name) if name == WORKING else name


@lru_cache(maxsize=4096)
def message(english: str) -> str:
    """A message from below the window, which arrives with its values already in it. What has no row stays English."""
    if english in _table or not _table:
        return tr(english)
    sentences = (sentence for part in _LISTED.split(english) for sentence in _sentences(part))
    return "".join(each if each.endswith("。") else f"{each} " for each in sentences).removesuffix(" ")


class _Value(str):
    def __format__(self, spec: str) -> str:
        return message(str(self)) if spec else str(self)


class _Reading(NamedTuple):
    """One way to take the start of a message. The least is the likeliest."""

    strain: int
    """How often its values run over the end of a clause or into a quotation."""
    vagueness: int
    template: str
    values: tuple[str, ...]
    end: int


def _sentences(text: str) -> Iterator[str]:
    while text:
        if best := min(_readings(text), default=None):
            yield _table[best.template].format(*map(_Value, best.values))
            text = text[best.end + 1 :]
        else:
            unknown, stop, text = text.partition(". ")
            yield unknown + stop.strip()


def _readings(text: str) -> Iterator[_Reading]:
    for template in _table:
        parts = template.split("{}")
        if text.startswith(parts[0]) and all(p in text for p in parts) and (found := _pattern(template).match(text)):
            values = found.groups()
            strain = sum(map(_strain, parts, values, parts[1:]))
            yield _Reading(strain, -sum(map(len, parts)), template, values, found.end())


def _strain(before: str, value: str, after: str) -> int:
    takes_the_rest = not after and _BREAK.fullmatch(before[-2:])
    if takes_the_rest or value in _table:
        return 0
    bare = _QUOTATION.sub("", value)
    return bare.count("“") + bare.count("”") + (0 if before.endswith("“") else len(_BREAK.findall(bare)))


@cache
def _pattern(template: str) -> re.Pattern[str]:
    """A sentence may be followed by others. A phrase is all of its text, and never stands for a sentence."""
    takes_the_rest = template.endswith((". {}", ": {}"))
    end = _SENTENCE_END if template.endswith((".", "?")) else r"\Z" if takes_the_rest else r"(?<!\.)\Z"
    parts = [re.escape(part) for part in template.split("{}")]
    parts[-1] += end
    return re.compile(parts[0] + "".join(f"(?>(.+?){part})" for part in parts[1:]), re.S)
