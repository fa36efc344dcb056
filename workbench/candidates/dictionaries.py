"""The dictionaries: CC-CEDICT, which comes with the program, and those imported into the workspace."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from workbench.candidates.forms import in_script, is_only_filler
from workbench.corpus.index import Index
from workbench.errors import WorkbenchError, file_error
from workbench.model import Progress, Report, quietly
from workbench.text.folding import clean, fold, is_punctuation, simplify, tokens
from workbench.text.languages import Language
from workbench.text.register import labelled

if TYPE_CHECKING:
    from workbench.corpus.cedict import Entry

KINDS = ("dictionary", "titles", "lexicon")
"""Imported; from an encyclopaedia's titles, which count as a dictionary's entries; learnt from untranslated text."""


class Gloss(NamedTuple):
    text: str
    register: str = ""
    kind: str = "dictionary"


class Dictionary(NamedTuple):
    name: str
    size: int
    """Pairs of a headword and a translation."""
    kind: str = "dictionary"


def _key(language: Language, text: str) -> str:
    return " ".join(language.stems([token for token in tokens(text) if not is_punctuation(token)]))


def _headword(entry: "Entry", chinese: Language) -> str:
    return entry.traditional if chinese.script == "Hant" else entry.simplified


def _senses(entry: "Entry") -> Iterator[tuple[str, str]]:
    """Each English gloss, with the register of the Chinese word in that sense."""
    from workbench.corpus.cedict import glosses

    for gloss in glosses(entry):
        yield gloss, next((labelled(sense) for sense in entry.senses if gloss in sense), "")


class Dictionaries:
    """Seen from one direction."""

    def __init__(self, index: Index, side: int) -> None:
        self._store, self._shelf, self._pair, self._side = index.store.dictionaries, index.shelf, index.pair, side
        self._source, self._target = index.pair[side], index.pair[1 - side]
        self.has_cedict = {self._source.code, self._target.code} == {"zh", "en"}

    def all(self) -> list[Dictionary]:
        """The imported and the learnt ones."""
        return [Dictionary(*row) for row in self._store.all()]

    def glosses(self, term: str) -> list[Gloss]:
        """Best first, and the user's dictionaries before the program's."""
        rows = self._stored(term)
        if self.has_cedict:
            rows += self._from_cedict(term)
        article, _, rest = term.partition(" ")
        if not rows and rest and is_only_filler(self._source, (fold(article),)):
            return self.glosses(rest)
        # The same stem may be another word. Beside the term's own entries stand only those that it adds an ending to.
        folded = tokens(term)
        if own := [row for row in rows if tokens(row[0]) == folded]:
            rows = own + [row for row in rows if fold(term).startswith(fold(row[0]))]
        found: dict[str, Gloss] = {}
        for _, text, register, kind in rows:
            found.setdefault(fold(text), Gloss(in_script(self._target, text), register, kind))
        return list(found.values())

    def titles(self, term: str) -> list[str]:
        """What the title lexicons say."""
        return [text for _, text, _, kind in self._stored(term) if kind == "titles"]

    def learnt(self, term: str) -> list[str]:
        """What the lexicons say, which `glosses` leaves out because it is often wrong."""
        rows = self._stored(term, unsure=True)
        lemma = self._source.lemma
        own = (row for row in rows if fold(row[0]) == fold(term) or lemma(fold(row[0])) == lemma(fold(term)))
        return list(dict.fromkeys(in_script(self._target, row[1]) for row in own))

    def _stored(self, term: str, unsure: bool = False) -> list[tuple[str, str, str, str]]:
        return self._store.find(self._side, _key(self._source, term), unsure) if self._store.revision() else []

    def _from_cedict(self, term: str) -> list[tuple[str, str, str, str]]:
        from workbench.corpus.cedict import cedict, glosses

        if self._source.code == "zh":
            entries = cedict().entries(term) or cedict().entries(simplify(term))
            return [(term, gloss, "", "dictionary") for entry in entries for gloss in glosses(entry)]
        key = _key(self._source, term.removeprefix("to "))
        return [
            (gloss, _headword(entry, self._target), register, "dictionary")
            for entry in cedict().entries_for(term)[:40]
            for gloss, register in _senses(entry)
            if _key(self._source, gloss) == key
        ]

    def headwords(self) -> list[str]:
        """Of the imported ones."""
        return self._store.headwords(self._side) if self._store.revision() else []

    def import_file(self, path: Path | str, progress: Progress = quietly) -> Report:
        """CC-CEDICT, Ding or tab-separated text, all or nothing. It replaces a dictionary of the same file name."""
        path = Path(path)
        report = Report(clean(path.name))
        replaced = any(dictionary.name == report.file for dictionary in self.all())
        self._add(report.file, "dictionary", self._entries(path, report, progress), progress)
        if replaced:
            report.notices.append("It replaces the dictionary of the same name.")
        return report

    def save(self, name: str, kind: str, pairs: Iterable[tuple[str, str]], progress: Progress = quietly) -> int:
        """Keeps pairs of a source term and its translation, best first, and says how many. All or nothing.

        It replaces one of the same name and kind. They serve both directions.
        """
        if kind not in KINDS:
            raise WorkbenchError(f"“{kind}” is not a kind of dictionary. Use {', '.join(KINDS)}.")
        name = self.free_name(name, kind)
        tidied = dict.fromkeys((clean(source).strip(), clean(target).strip()) for source, target in pairs)
        texts = [pair[::-1] if self._side else pair for pair in tidied if all(pair)]
        entries = ((_key(self._pair[0], one), _key(self._pair[1], other), one, other, "", "") for one, other in texts)
        self._add(name, kind, entries, progress)
        return len(texts)

    def free_name(self, name: str, kind: str) -> str:
        """The name as `save` would keep it. Ask before long work: it is refused if another kind has it."""
        if not (name := clean(name).strip()):
            raise WorkbenchError("Give the dictionary a name.")
        if any(each.name == name and each.kind != kind for each in self.all()):
            raise WorkbenchError(f"Another kind of dictionary is named “{name}”. Choose another name.")
        return name

    def _add(self, name: str, kind: str, entries: Iterable[tuple[str, ...]], progress: Progress) -> None:
        with self._shelf.lock("dictionaries", progress):
            self._store.add(name, kind, entries)

    def _entries(self, path: Path, report: Report, progress: Progress) -> Iterator[tuple[str, ...]]:
        from workbench.formats.dictionaries import is_cedict, read_dictionary

        seen = set()
        if is_cedict(path):
            pairs = self._read_cedict(path, report, progress)
        else:
            pairs = read_dictionary(path, self._pair, report, progress)
        for entry in pairs:
            if entry[:2] in seen:
                report.duplicates += 1
            else:
                seen.add(entry[:2])
                report.imported += 1
                yield _key(self._pair.source, entry[0]), _key(self._pair.target, entry[1]), *entry
        if not seen:
            causes = "".join(f" ({cause})" for cause, _ in report.reasons.most_common(1))
            raise file_error(path, f"it holds no dictionary entries{causes}.")

    def _read_cedict(self, path: Path, report: Report, progress: Progress) -> Iterator[tuple[str, str, str, str]]:
        from workbench.corpus.cedict import Entry
        from workbench.formats.dictionaries import read_cedict

        if not self.has_cedict:
            raise file_error(path, f"it is a Chinese–English dictionary, and this workspace is {self._pair}.")
        chinese = int(self._pair.target.code == "zh")
        entries = sorted(map(Entry._make, read_cedict(path, report)), key=lambda entry: entry.is_name)
        for n, entry in enumerate(entries):
            if n % 2_000 == 0:
                progress(f"Reading {path.name}", n / len(entries))
            word = _headword(entry, self._pair[chinese])
            for gloss, register in _senses(entry):
                yield (gloss, word, "", register) if chinese else (word, gloss, register, "")

    def remove(self, name: str) -> None:
        with self._shelf.lock("dictionaries", quietly):
            if not self._store.remove(name):
                raise WorkbenchError(f"There is no dictionary named “{name}”.")
