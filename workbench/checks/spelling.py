"""Spelling, from Hunspell dictionaries and the translator's own word list."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from workbench.content import Span
from workbench.errors import WorkbenchError, file_error
from workbench.folders import data_folder
from workbench.glossary.glossary import Glossary
from workbench.store.database import Remembered
from workbench.text.languages import Language, is_language_code, language

# Addresses are passed over. Each is tried only where it could start, or a long run without spaces would take seconds.
_WORD = re.compile(r"(?<!\S)\S+[@/]\S+|(?<!\w)\w+\.\w+\S*|(?<![\w'’])([A-Za-zÀ-ɏ]{2,}(?:['’][a-z]+)?)(?!\w)")
_AMERICAN = {
    "our": "or", "tre": "ter", "is([eia])": r"iz\1", "ys([ei])": r"yz\1", "ll(ed|er|ing|ous)": r"l\1",
    "ence": "ense", "gramme": "gram", "ogue": "og",
}  # fmt: skip


@cache
def _load(stem: Path, modified: float) -> Any:
    from spylls.hunspell import Dictionary

    return Dictionary.from_files(str(stem))


@lru_cache(50_000)
def _holds(dictionary: Any, word: str) -> bool:
    return bool(dictionary.lookup(word))


class Spelling:
    """The word list and the dictionaries are the user's, and serve all of their workspaces."""

    def __init__(self, target: Language, glossary: Glossary) -> None:
        self._language, self._folder = target, data_folder() / "spelling"
        self._list = self._folder / f"{target.code} words.txt"
        self._terms = Remembered(
            glossary.revision,
            lambda: {word for pair in glossary.pairs() for word in re.findall(r"\w+", pair.target.lower())},
        )

    def _dictionaries(self) -> list[Any]:
        stems = [file.with_suffix("") for file in sorted(self._folder.glob(f"{self._language.code}/*.dic"))]
        if not stems and self._language.code == "en":
            stems = [Path(str(files("spylls"))) / "hunspell/data/en/en_US"]
        return [_load(stem, Path(f"{stem}.dic").stat().st_mtime) for stem in stems]

    def _forms(self, word: str) -> list[str]:
        """The dictionary that comes with the program is American; English of no stated country may be British."""
        if self._language.code != "en" or self._language.territory == "US":
            return [word]
        return [
            word,
            *(re.sub(rf"(?<=\w\w){british}(?=\w{{0,6}}$)", american, word) for british, american in _AMERICAN.items()),
        ]

    def unknown(self, text: str, known: str = "") -> list[Span]:
        """The words of a text that no dictionary, glossary or word list has, and that are not in `known`."""
        dictionaries, terms = self._dictionaries(), self._terms()
        allowed = {word.lower() for word in [*self.words(), *re.findall(r"[\w']+", known)]}
        spans = []
        for found in _WORD.finditer(text if dictionaries else ""):
            word = (found[1] or "").replace("’", "'").removesuffix("'s")
            if not word or word.isupper() or word.lower() in allowed or word.lower() in terms:
                continue
            if not any(_holds(dictionary, form) for form in self._forms(word) for dictionary in dictionaries):
                spans.append(found.span())
        return spans

    def suggestions(self, word: str) -> list[str]:
        return [each for dictionary in self._dictionaries() for each in islice(dictionary.suggest(word[:40]), 5)]

    def words(self) -> list[str]:
        return self._list.read_text(encoding="utf-8-sig").split() if self._list.exists() else []

    def add_word(self, word: str) -> None:
        self._write(self._list, "\n".join(sorted({*self.words(), word.replace("’", "'").removesuffix("'s")})).encode())

    def add_dictionary(self, path: Path | str) -> None:
        """A Hunspell `.dic` file with its `.aff` beside it. The user's dictionaries replace the one built in."""
        from workbench.formats.files import read_bytes

        stem = Path(path).with_suffix("")
        contents = {suffix: read_bytes(f"{stem}{suffix}") for suffix in (".aff", ".dic")}
        if is_language_code(stem.name) and language(stem.name).code != self._language.code:
            raise file_error(path, f"it is not for {self._language.name}, the language being translated into.")
        try:
            if not _load(stem, Path(f"{stem}.dic").stat().st_mtime).dic.words:
                raise ValueError
        except Exception as error:  # the reader has no errors of its own
            raise file_error(path, "it is not a Hunspell dictionary.") from error
        for suffix, content in contents.items():
            self._write(self._folder / self._language.code / f"{stem.name}{suffix}", content)

    def _write(self, path: Path, content: bytes) -> None:
        from workbench.formats.files import replacing

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WorkbenchError(f"The folder {path.parent} cannot be made: {error.strerror}.") from error
        with replacing(path) as file:
            file.write(content)
