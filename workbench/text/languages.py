"""What differs by language, and which of a workspace's two languages a file's code means."""

import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, cached_property, lru_cache

import langcodes
import Stemmer

from workbench.content import Span
from workbench.errors import WorkbenchError
from workbench.folders import resource
from workbench.text import folding, sentences
from workbench.text.boundaries import ChineseBoundaries

_NAMES = {
    "ar": "Arabic", "de": "German", "en": "English", "es": "Spanish", "fr": "French", "it": "Italian",
    "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pt": "Portuguese", "ru": "Russian", "th": "Thai",
    "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip
_OLD_CODES = {"zh-chs": "zh-Hans", "zh-cht": "zh-Hant", "cn": "zh-CN", "chs": "zh-Hans", "cht": "zh-Hant"}
_OLD_CODES |= {name.lower(): code for code, name in _NAMES.items()}
_LEMMATISED = ("de", "en", "es", "fr", "it", "nl", "pt", "ru")
_LINE = re.compile(r"[^\n\t\u2028]+")


@cache
def _parse(code: str) -> langcodes.Language | None:
    code = code.strip().replace("_", "-").lower()
    code = _OLD_CODES.get(code, code)
    # Some tools number their variants ("DE-CH-01"); the language itself is still plain.
    for attempt in (code, code.partition("-")[0]):
        with suppress(ValueError):
            parsed = langcodes.Language.get(attempt).prefer_macrolanguage()
            if parsed.language and langcodes.Language.make(parsed.language).is_valid():
                return parsed
    return None


class Language:
    """Any language: by words, or by characters where it is written without spaces."""

    def __init__(self, parsed: langcodes.Language) -> None:
        self.tag = parsed.to_tag()
        self.code = parsed.language or ""
        self.territory = parsed.territory
        self.script = parsed.maximize().script
        self.name = _NAMES.get(self.code, self.tag)
        self.spaced = self.code not in ("zh", "yue", "ja")
        self._stemming = threading.Lock()

    def __repr__(self) -> str:
        return f"language({self.tag!r})"

    def sentences(self, text: str) -> list[Span]:
        """A line break or a tab ends a sentence too."""
        breaks = []
        for line in _LINE.finditer(text):
            found = sentences.spaced_breaks(line[0], self.code) if self.spaced else sentences.chinese_breaks(line[0])
            breaks += [line.start() + end for end in found] + [line.end()]
        return sentences.between(text, breaks)

    def words(self, text: str) -> list[str]:
        """Folded words and punctuation marks. Each is one token or, in Chinese, a run of them."""
        return folding.tokens(text)

    def word_spans(self, text: str) -> list[Span]:
        """Where each of `words(text)` stands."""
        folded, spans, end = folding.fold(text), [], 0
        for word in self.words(text):
            start = folded.index(word, end)
            spans.append((start, end := start + len(word)))
        return spans

    def stems(self, words: list[str]) -> list[str]:
        """What each folded word has in common with its other inflections."""
        with self._stemming:
            return self._stemmer.stemWords(words) if self._stemmer else words

    def lemma(self, token: str) -> str:
        """The dictionary form of a folded token. Slower than its stem, but university stays apart from universe."""
        if self.code not in _LEMMATISED or len(token) < 3 or not token.isalpha():
            return token
        import simplemma

        return simplemma.lemmatize(token, self.code).lower()

    def boundary_test(self, text: str) -> Callable[[int, int], bool]:
        """Tells whether a run of the text's tokens, given by its offsets, stands as a word or words of its own."""
        return lambda start, end: True

    def is_content(self, word: str) -> bool:
        """Whether a folded word says something of its sentence's subject."""
        return word[0].isalpha() and word not in self.stop_words

    def is_other_script(self, text: str) -> bool:
        """Whether the text is this language in a script that a reader of this variety does not use."""
        return False

    @cached_property
    def stop_words(self) -> frozenset[str]:
        file = resource(f"stopwords/{self.code}.txt")
        return frozenset(folding.fold(file.read_text(encoding="utf-8")).split() if file.exists() else ())

    @cached_property
    def _stemmer(self) -> "Stemmer.Stemmer | None":
        with suppress(KeyError):
            return Stemmer.Stemmer(self.code)
        return None


class Chinese(Language):
    _RUN = re.compile(f"([{folding.HAN}]+)")

    def words(self, text: str) -> list[str]:
        import rjieba

        folded, simple = folding.fold(text), folding.simplify(text)
        words: list[str] = []
        end = 0
        for n, part in enumerate(self._RUN.split(folded)):
            if n % 2:
                # Without the HMM a name is cut into its characters, which is the same in every sentence.
                for word in rjieba.cut(simple[end : end + len(part)], False):
                    words.append(folded[end : (end := end + len(word))])
            else:
                words += folding.TOKEN.findall(part)
                end += len(part)
        return words

    def boundary_test(self, text: str) -> Callable[[int, int], bool]:
        return _boundaries(self, text).hold

    def is_other_script(self, text: str) -> bool:
        return folding.is_simplified(text) if self.script == "Hant" else folding.is_traditional(text)


@lru_cache(maxsize=4)
def _boundaries(chinese: Chinese, text: str) -> ChineseBoundaries:
    """A text is asked about once for each name or date in it, and must not be segmented again each time."""
    return ChineseBoundaries(folding.simplify(text), chinese.word_spans(text))


def token_count(word: str) -> int:
    """How many tokens one of `Language.words` is made of."""
    return len(word) if folding.is_han(word) else 1


@cache
def language(code: str) -> Language:
    parsed = _parse(code)
    if parsed is None:
        raise WorkbenchError(f"“{code}” is not a language code. Use one such as zh-CN, en or de.")
    return Chinese(parsed) if parsed.language == "zh" else Language(parsed)


def is_language_code(code: str) -> bool:
    return _parse(code) is not None


class Pair:
    """A source language and a target language."""

    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = language(source), language(target)
        if self.source.tag == self.target.tag:
            raise WorkbenchError(f"The source and the target are both {self.source.tag}. Choose two languages.")
        self._chosen: dict[tuple[str, ...], tuple[int | None, int | None]] = {}

    def __getitem__(self, side: int) -> Language:
        return (self.source, self.target)[side]

    def __str__(self) -> str:
        return f"{self.source.tag} → {self.target.tag}"

    def reversed(self) -> "Pair":
        return Pair(self.target.tag, self.source.tag)

    def side_of(self, code: str) -> int | None:
        """The nearer side to a file's language code: 0, 1, or None for another language."""
        near = [_nearness(self[side], code) for side in (0, 1)]
        return near.index(max(near)) if any(near) else None

    def direction_of(self, source: str, target: str) -> int | None:
        """The side from which a bilingual file runs, or None if it has other languages. It may name no target."""
        if not target:
            return self.side_of(source)
        chosen = self.choose((source, target))
        return None if None in chosen else chosen[0]

    def choose(self, codes: Iterable[str]) -> tuple[int | None, int | None]:
        """Which of an entry's language codes serves as its source, and which as its target."""
        key = tuple(codes)
        if key not in self._chosen:
            fits = [(-_nearness(self[side], code), side, n) for side in (0, 1) for n, code in enumerate(key)]
            chosen: list[int | None] = [None, None]
            for nearness, side, n in sorted(fits):
                if nearness and chosen[side] is None and n not in chosen:
                    chosen[side] = n
            self._chosen[key] = chosen[0], chosen[1]
        return self._chosen[key]


def _nearness(ours: Language, code: str) -> int:
    if not is_language_code(code) or (theirs := language(code)).code != ours.code:
        return 0
    territory = 2 if theirs.territory == ours.territory else 1 if theirs.territory is None else 0
    return 1 + territory + 3 * (theirs.script == ours.script)
