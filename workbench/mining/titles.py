"""A lexicon of Wikipedia's titles and their language links, kept to one subject's categories."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.candidates.dictionaries import Dictionaries
from workbench.candidates.forms import in_script, is_common_word
from workbench.errors import WorkbenchError, file_error
from workbench.formats.wikipedia import EXTENSIONS, open_dump
from workbench.mining.domain_subject import Subject
from workbench.model import Progress, quietly
from workbench.text.folding import fold, is_han
from workbench.text.languages import Language, Pair
from workbench.text.pinyin import names

MAX_DEPTH = 5
_BRACKETS = re.compile(r"(?<=\S)\s*[(（]([^()（）]*)[)）]$")
_NO_ARTICLE = re.compile(r"#|^\w+:\S|[(（](disambiguation|Begriffsklärung|消歧[义義])[)）]$|^Lists? of ")
"""A section, another namespace, or a page that only leads to others."""


class TitleLexicon(NamedTuple):
    name: str
    size: int
    found: int
    """Articles whose title is one of the labels."""
    categories: list[str]
    """Those that it started from, the largest first."""


class Titles:
    extensions = EXTENSIONS

    def __init__(self, pair: Pair, dictionaries: Dictionaries, subject: Subject) -> None:
        self._pair, self._dictionaries, self._subject = pair, dictionaries, subject

    def build(
        self,
        name: str,
        dump: Sequence[Path | str] | Path | str,
        labels: Sequence[str] = (),
        *,
        ontology: str = "",
        categories: Sequence[str] = (),
        depth: int = 1,
        progress: Progress = quietly,
        **texts: Sequence[Path | str],
    ) -> TitleLexicon:
        """From the files, or the folder, of either language's Wikipedia. It is kept among the dictionaries.

        It takes the named `categories` and those that the labels fall in, with `depth` levels of subcategories.
        Each line of `files` or `documents` is a label.
        """
        from workbench.mining.titles_search import Search

        name = self._dictionaries.free_name(name, "titles")
        if not 0 <= depth <= MAX_DEPTH:
            raise WorkbenchError(f"The depth of subcategories is from 0 to {MAX_DEPTH}.")
        given = bool(labels or ontology or any(texts.values()))
        if not (given or categories):
            raise WorkbenchError("Name a category, or give the labels of the subject.")
        tables = open_dump(map(Path, [dump] if isinstance(dump, Path | str) else dump))
        if (side := self._pair.side_of(tables["page"].wiki)) is None:
            raise file_error(tables["page"].path, f"it is from the Wikipedia of neither language of {self._pair}.")
        keys = (
            {key for text in self._subject.lines(labels, ontology, texts, progress) for key in self._keys(text)}
            if given
            else ()
        )
        with Search(tables, self._pair[1 - side].code, side, set(keys), _key, progress) as search:
            starts = search.categories(categories)
            found = [pair[::-1] if side else pair for pair in search.titles(starts, depth)]
            started = search.names(starts)
        # A title that needs no brackets is the word's main sense.
        found.sort(key=lambda pair: bool(_BRACKETS.search(pair[0])))
        pairs = []
        for n, (source, target) in enumerate(found):
            if n % 500 == 0:
                progress("Tidying the titles", n / len(found))
            if all(any(map(str.isalpha, text)) and not _NO_ARTICLE.search(text) for text in (source, target)):
                pairs.append((_term(self._pair.source, source, target), _term(self._pair.target, target, source)))
        if not pairs:
            raise WorkbenchError("These categories hold no article in both languages. Try a greater depth.")
        return TitleLexicon(name, self._dictionaries.save(name, "titles", pairs, progress), len(search.seeds), started)

    def _keys(self, label: str) -> tuple[str, str]:
        """Titles are in the singular."""
        before, space, last = (key := _key(label)).rpartition(" ")
        return key, before + space + self._pair.source.lemma(last)


def _key(text: str) -> str:
    text = text.strip()
    return fold(_BRACKETS.sub("", text) if text.endswith((")", "）")) else text)


def _term(language: Language, title: str, other: str) -> str:
    """Without its brackets, in the workspace's script, and without the capital that every title has."""
    text = in_script(language, _BRACKETS.sub("", title))
    if language.code == "de" or not text[1:].islower() or not is_common_word(language, first := text.split()[0]):
        return text
    # The Song of the Song dynasty is no song.
    spelt = any(first in names(character) for character in other if is_han(character))
    return text if spelt else text[0].lower() + text[1:]
