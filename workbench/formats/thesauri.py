"""Thesauri as they are distributed: Tongyici Cilin, HowNet, WordNet and the Open Multilingual Wordnet."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from workbench.errors import file_error
from workbench.formats.streams import text_lines
from workbench.model import Progress, Report
from workbench.text.folding import fold

_SAMPLE = 100
_BROADER = ("@", "@i")
_LICENCE = re.compile(r"  \d+ [^|]*$")
"""A line of the notice that opens each of WordNet's files."""
_SEMEME = re.compile(r"[A-Za-z][\w'-]*\|[^\s,=(){}\[\]]+")
_WORDNET_DATA = re.compile(r"data\.(noun|verb|adj|adv)(\.gz)?|(noun|verb|adj|adv)\.dat", re.IGNORECASE)


@dataclass
class Entries:
    """Words hang on the nodes of a tree. A file may hold the words, the tree or both."""

    kind: str
    senses: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """The nodes of each folded word, by language code."""
    parents: dict[str, list[str]] = field(default_factory=dict)

    def add(self, language: str, word: str, node: str) -> None:
        nodes = self.senses.setdefault(language, {}).setdefault(" ".join(fold(word).split()), [])
        if node not in nodes:
            nodes.append(node)

    @property
    def size(self) -> int:
        """Its words, or its nodes if it is a bare tree."""
        return sum(map(len, self.senses.values())) or len(self.parents)


def _cilin(line: re.Match[str], entries: Entries) -> None:
    code, mark, words = line.groups()
    levels = list(dict.fromkeys(code[:size] for size in (1, 2, 4, 5, 7)))
    entries.parents |= {node: [parent] for parent, node in pairwise(levels)}
    for word in words.split():
        # The words of a row marked # are of one kind (上周, 上个月), and not synonyms.
        node = f"{code} {word}" if mark == "#" else code
        entries.parents.setdefault(node, [code])
        entries.add("zh", word, node)


def _hownet_word(line: re.Match[str], entries: Entries) -> None:
    word, definition = line.groups()
    node = f"={definition}"
    entries.parents[node] = _SEMEME.findall(definition)
    entries.add("zh", word, node)


def _hownet_sememe(line: re.Match[str], entries: Entries) -> None:
    number, name, parent = line.groups()
    entries.parents[number] = [name, parent]


def _wordnet(line: re.Match[str], entries: Entries) -> None:
    offset, part, count, rest = line.groups()
    fields, size = rest.partition("|")[0].split(), 2 * int(count, 16)
    node = _synset(offset, part)
    for word in fields[:size:2]:
        entries.add("en", word.partition("(")[0].replace("_", " "), node)
    pointers = zip(*(fields[size + n :: 4] for n in (1, 2, 3)), strict=False)
    # Adjectives have no broader terms, but a satellite has the head of its cluster.
    broader = (*_BROADER, "&") if part == "s" else _BROADER
    entries.parents[node] = [_synset(offset, part) for symbol, offset, part in pointers if symbol in broader]


def _open_wordnet(line: re.Match[str], entries: Entries) -> None:
    offset, part, language, field, word = line.groups()
    if field == "lemma":
        # A plus parts a Chinese adjective from the 的 or 地 that it takes.
        entries.add(language or "", word.partition("+")[0].replace("_", " ") or word, _synset(offset, part))


def _synset(offset: str, part: str) -> str:
    return f"{int(offset)}{part.replace('s', 'a')}" if offset.isdecimal() else offset


class _Format(NamedTuple):
    kind: str
    line: re.Pattern[str]
    read: Callable[[re.Match[str], Entries], None]


_FORMATS = (
    _Format("Cilin", re.compile(r"([A-Z][a-z]\d\d(?:[A-Z]\d\d)?)([=#@]|(?=\s))\s*(\S.*)"), _cilin),
    _Format("WordNet", re.compile(r"(\d{8}) \d\d ([nvasr]) ([0-9a-f]{2}) (.+)"), _wordnet),
    _Format(
        "Open Multilingual Wordnet", re.compile(r"(\d{1,8})-([nvasr])\t(?:([\w-]+):)?(\w+)\t([^\t]+).*"), _open_wordnet
    ),
    _Format("HowNet sememes", re.compile(r"(\d+)\s+(\S+\|\S+)\s+(\d+)"), _hownet_sememe),
    _Format("HowNet glossary", re.compile(r"(.{1,80}?)[/\s]++[A-Z]+[/\s]++(\S*[|{].*)"), _hownet_word),
)


def _lines(path: Path, progress: Progress) -> Iterator[str]:
    lines = (unicodedata.normalize("NFKC", line) for line in text_lines(path, progress))
    return (line.strip() for line in lines if line.strip() and not _LICENCE.match(line))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    for folder in (path, path / "dict"):
        if files := sorted(file for file in folder.glob("*") if _WORDNET_DATA.fullmatch(file.name)):
            return files
    raise file_error(path, "this folder holds no WordNet database (data.noun, data.verb, data.adj, data.adv).")


def read_thesaurus(path: Path, report: Report, progress: Progress) -> Entries:
    """The format is told from the content. Lines that do not follow it are counted in the report."""
    lines = chain.from_iterable(_lines(file, progress) for file in _files(path))
    opening = list(islice(lines, _SAMPLE))
    votes = Counter(format for line in opening for format in _FORMATS if format.line.fullmatch(line[:2000]))
    if not votes:
        raise file_error(
            path,
            "this is no thesaurus that can be read. Give Tongyici Cilin, HowNet's glossary or sememe file, "
            "WordNet's folder or one of its data files, or a .tab file of the Open Multilingual Wordnet.",
        )
    format = votes.most_common(1)[0][0]
    entries = Entries(format.kind)
    for line in chain(opening, lines):
        if found := format.line.fullmatch(line):
            format.read(found, entries)
        elif not line.startswith("#"):
            report.reasons[f"not a line of {format.kind}"] += 1
    if format.read is _hownet_sememe:
        numbered = entries.parents
        entries.parents = {name: numbered.get(parent, [])[:1] for name, parent in numbered.values()}
    if "" in entries.senses:
        # Older files name their language only in the heading.
        heading = opening[0].split("\t") if opening[0].startswith("#") else []
        if len(heading) < 2:
            raise file_error(path, "it does not name its language. Its first line should be “# name, tab, language”.")
        entries.senses[heading[1].strip()] = entries.senses.pop("")
    return entries
