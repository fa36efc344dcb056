"""Glossaries in CSV, TSV and XLSX: what each column holds, and the rows read by that."""

import codecs
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from workbench.errors import WorkbenchError, file_error
from workbench.formats import tables
from workbench.formats.columns import SAMPLE, Columns, find_columns
from workbench.formats.entries import composed, listed, note_cleaned, skip
from workbench.formats.files import decode, encoding_of, read_bytes
from workbench.formats.glossary_rows import LISTS, NAMES, NUMBER, Cells, Role, header_of, role_of
from workbench.formats.headings import by_spelling, heading, status_of
from workbench.model import CONCEPT_TEXTS, MAX_UNIT, TERM_TEXTS, Layout, Progress, Report, TermStatus
from workbench.text.folding import clean, fold
from workbench.text.languages import Pair, is_language_code, language

_NO = ("", "false", "no", "n", "0", "-", "否", "nein", "falsch")
_YES = ("true", "yes", "y", "1", "x", "是", "ja", "wahr", "✓", "✔", "√", "×", "✗", "*")
_NAMES = by_spelling({
    "definition": "definition 定义 释义",
    "field": "field domain subject subjectfield category fachgebiet 领域 学科 类别 分类",
    "reference": "reference references sourceofterm 来源 出处",
    "context": "context example examples exampleofuse kontext beispiel 语境 上下文 例句",
    "part of speech": "partofspeech pos wordclass wortart 词性",
    "pinyin": "pinyin 拼音 汉语拼音",
    "vacancy": "vacancy 文化空缺",
    "status": "approved",
    "synonyms": "synonym synonyms englishsynonyms chinesesynonyms alternatives alternativetranslation "
    "alternativetranslations variants synonyme 同义词 近义词 别名 别称 其他译法",
    "forbidden": "forbiddentranslation forbiddentranslations wrongtranslation wrongtranslations deprecatedterm "
    "deprecatedterms donotuse avoid 禁用译法 禁用译文 禁用译名 禁用词 错误译法 错误译文",
})  # fmt: skip
_CODE = re.compile(r"([a-zA-Z]{2}|[a-z]{3})([-_]\w+)*")
_ALTERNATIVE = re.compile(r"(?<=[^\s|])\|(?=[^\s|])")


def is_free(name: str) -> bool:
    """Whether a column with this heading is read back as a detail of the same name."""
    known = name in (*NAMES, *LISTS) or re.sub(r"[\W_]", "", fold(name)) in _NAMES or heading(name).role
    plain = name == name.strip() == header_of((name, "")) and role_of(name) == (name, "")
    return bool(name) and plain and not known and not (_CODE.fullmatch(name) and is_language_code(name))


class Table:
    def __init__(self, path: Path, pair: Pair, layout: Layout, report: Report, limit: int | None = None) -> None:
        """A workbook is read only as far as `limit` rows."""
        self._path, self._pair, self._report, self.layout = path, pair, report, layout
        self.sheets: list[str] = []
        self._header: list[str] = []
        self._delimiter = "\t"
        rows = self._sheet(limit) if path.suffix.lower() == ".xlsx" else self._text()
        self.rows = [(line, cells) for line, cells in rows if "".join(cells).strip()]

    def _sheet(self, limit: int | None) -> list[tables.Row]:
        from workbench.formats.workbooks import read_sheet

        self.sheets, name, rows = read_sheet(self._path, self.layout.sheet, limit)
        self.layout = self.layout._replace(sheet=name)
        if others := [sheet for sheet in self.sheets if sheet != name]:
            self._report.notices.append(f"These sheets were not read: {listed(others)}.")
        return [(line, [composed(clean(cell)) for cell in cells]) for line, cells in rows]

    def _text(self) -> list[tables.Row]:
        path, data, encoding = self._path, read_bytes(self._path), self.layout.encoding
        try:
            text = data.decode(encoding) if encoding else decode(path.name, data)
        except LookupError:
            raise WorkbenchError(f"“{encoding}” is not an encoding. Use one such as utf-8, gb18030 or big5.") from None
        except ValueError as error:
            line = data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise file_error(path, f"this is not valid {encoding.upper()} text.", line) from None
        self.layout = self.layout._replace(encoding=codecs.lookup(encoding or encoding_of(data)).name)
        text = text.replace("\ufeff", "").removesuffix("\x1a")
        note_cleaned(self._report, sum(clean(line) != line for line in re.split("[\r\n]", text)))
        self._delimiter, rows = tables.text_rows(path.name, composed(clean(text)), path.suffix.lower() != ".csv")
        return rows

    def settle(self) -> None:
        """Works out what the layout leaves open, and checks the rest."""
        given, found, guessing = self.layout, None, Report(self._path.name)
        try:
            found = find_columns(self._path.name, self.rows[:SAMPLE], self._pair, guessing)
        except WorkbenchError:
            if not given.columns:
                raise
        first_line = given.first_line or (found.first_line if found else 1)
        guess = tuple(map(header_of, self._roles(found))) if found else ()
        self.layout = given._replace(columns=given.columns or guess, first_line=first_line)
        if found and (self.layout.columns, first_line) == (guess, found.first_line):
            self._header = found.header
            self._report.reasons += guessing.reasons
        if self.layout.columns == guess:
            # Every column is read here, unlike in a memory.
            self._report.notices += [notice for notice in guessing.notices if "were not read" not in notice]
        else:
            texts = [code for name, code in map(self._role, given.columns) if name == "text"]
            for side in (0, 1):
                if texts.count(self._pair[side].tag) != 1:
                    raise file_error(self._path, f"exactly one column must be {self._pair[side].tag}.")

    def _roles(self, found: Columns) -> list[Role]:
        width = max(len(cells) for _, cells in self.rows[:SAMPLE])
        header = [*found.header, *[""] * (width - len(found.header))]
        codes = {found.source: self._pair.source.tag, found.target: self._pair.target.tag}
        for n, cell in enumerate(header):
            if n not in codes and not role_of(cell)[1] and (code := heading(cell).code):
                codes |= {} if language(code).tag in codes.values() else {n: language(code).tag}
        theirs = {language(heading(header[n]).code or code).tag: code for n, code in codes.items()}
        roles, beside = [], ""
        for n, cell in enumerate(header):
            beside, kind = codes.get(n, beside), heading(cell).role
            name, code = role_of(_NAMES.get(re.sub(r"[\W_]", "", fold(cell)), cell))
            if n in codes:
                name, code = "text", beside
            elif not cell:
                name = "status" if n == found.status else "note" * (n > max(found.source, found.target))
            elif code:
                code = language(code).tag if is_language_code(code) else code
                code = theirs.get(code, code)
            elif NUMBER[0] in header and cell in ("no", "id"):
                pass  # in an export these are Norwegian and Indonesian
            elif name not in (*CONCEPT_TEXTS, *TERM_TEXTS):
                name = kind if kind in ("note", "status", "forbidden") else "" if kind == "number" else name
                name = "source" if kind == "source" else name
            if cell and not code and header.count(cell) > 1:
                code = beside  # each language has such a column after it
            roles.append((name, code))
        return roles

    def _role(self, column: str) -> Role:
        pair, (name, code) = self._pair, role_of(column.strip())
        if not code and _CODE.fullmatch(name) and is_language_code(name):
            named = language(name).tag
            ours = [pair[side].tag for side in (0, 1) if pair[side].tag not in self.layout.columns]
            side = pair.side_of(named)
            return "text", pair[side].tag if side is not None and pair[side].tag in ours else named
        if not code and name in ("status", "forbidden", *TERM_TEXTS) and name not in CONCEPT_TEXTS:
            on_target = name in ("status", "forbidden") or (name == "pinyin" and pair.source.code != "zh")
            code = pair[on_target].tag
        return name, code

    def cells(self, progress: Progress) -> Iterator[Cells]:
        roles, report = list(map(self._role, self.layout.columns)), self._report
        sides, unknown = [("text", self._pair[side].tag) for side in (0, 1)], dict[str, int]()
        for n, (line, raw) in enumerate(self.rows):
            if not n % 2000:
                progress(f"Reading {self._path.name}", n / len(self.rows))
            texts = [cell.strip() for cell in raw] if self.sheets else list(map(tables.cell_text, raw))
            if line < self.layout.first_line or not roles or texts == self._header:
                continue
            if self._header and self._delimiter != "\t" and any(texts[len(self._header) :]):
                fix = f"Put quotes around any cell that holds “{self._delimiter}”."
                raise file_error(self._path, f"this row has more cells than the header. {fix}", line)
            if texts[0].startswith("#") and not any(texts[1:]):
                continue
            cells = _named(roles, texts)
            source, target = (cells.get(side, "") for side in sides)
            partial = NUMBER in cells and any(name == "text" for name, _ in cells)
            if not ((source and target) or partial) or max(len(source), len(target)) > MAX_UNIT:
                skip(report, self._pair, source, target)
                continue
            for row in self._alternatives(cells) if self.sheets and NUMBER not in roles else [cells]:
                for (name, _), word in row.items():
                    if name == "status" and not status_of(word):
                        unknown.setdefault(word, line)
                yield row
        if unknown:
            words = listed([f"“{word}” (line {line})" for word, line in unknown.items()])
            report.notices.append(
                f"A status other than preferred, admitted or forbidden was read as admitted: {words}."
            )

    def _alternatives(self, cells: Cells) -> list[Cells]:
        """Some workbooks put a term's translations in one cell, and their statuses in another, as a|b."""
        text, status = (("text", self._pair.target.tag), ("status", self._pair.target.tag))
        texts, words = (_ALTERNATIVE.split(cells.get(role, "")) for role in (text, status))
        if len(texts) == 1:
            return [cells]
        words = words if len(words) > 1 else [words[0] or "preferred", *[words[0] or "admitted"] * len(texts)]
        pairs = zip_longest(texts, words[: len(texts)], fillvalue="admitted")
        return [{**cells, text: one, status: word} for one, word in pairs]


def _named(roles: Sequence[Role], texts: list[str]) -> Cells:
    cells: Cells = {}
    banned = []
    for role, text in zip_longest(roles[: len(texts)], texts):
        role = role or ("note", "")
        if role[0] == "forbidden":
            # Such a column either ticks the row's own translation, or names others.
            ticked = fold(text) in _YES or status_of(text) == TermStatus.FORBIDDEN
            banned += [role[1]] * ticked
            role = "" if ticked or fold(text) in (*_NO, "n/a", "none", "无") else "forbidden terms", ""
        if role[0] and text:
            cells[role] = f"{cells[role]}; {text}" if role in cells else text
    return cells | {("status", code): TermStatus.FORBIDDEN for code in banned}
