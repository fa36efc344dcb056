"""Running text of any length, as one array of word numbers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array, Arrays, pack_strings, unpack_strings
from workbench.corpus.keeping import cached, keep_recent
from workbench.errors import WorkbenchError
from workbench.folders import cache_folder
from workbench.model import Progress
from workbench.text.folding import TOKEN, fold, is_traditional, simplify
from workbench.text.languages import Language

END, RARE, _GONE = -1, -2, -3
"""In place of a word's number: a paragraph's end, a word outside the vocabulary, and nothing at all."""
MOST_WORDS, FEWEST_USES, MOST_TOKENS = 25_000, 3, 50_000_000
_OWN_USES = 50
_BLOCK = 2**17
_ENDING = "\0"
_TOKEN = re.compile(TOKEN.pattern, re.IGNORECASE)


def remembered(name: str, build: Callable[[], Arrays]) -> Arrays:
    """The last few texts and their vectors stay in the cache."""
    arrays = cached(folder := cache_folder() / "vectors" / name, build)
    keep_recent(folder, 12)
    return arrays


def _blocks(lines: Iterable[str]) -> Iterator[str]:
    """Many paragraphs at once, since a call for each would take longer than its work."""
    block, size = [], 0
    for line in lines:
        block.append(line)
        if (size := size + len(line)) > _BLOCK:
            yield _ENDING.join([*block, ""])
            block, size = [], 0
    yield _ENDING.join([*block, ""])


def _cut(language: Language, text: str) -> list[str]:
    """Unlike `Language.words` it keeps the spelling, and folds nothing: each distinct word is folded once, later."""
    if language.code != "zh":
        return _TOKEN.findall(text)
    import rjieba

    words: list[str] = rjieba.cut(simplify(text) if is_traditional(text[:: len(text) // 200 + 1]) else text, False)
    return words


def _forms(language: Language, blocks: Iterable[str]) -> Arrays:
    """The text by its folded forms, each with its usual spelling and its lemma."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    parts, size = [np.array([numbers[_ENDING]], np.int32)], 0
    for block in blocks:
        parts.append(np.fromiter(map(numbers.__getitem__, _cut(language, block)), np.int32))
        if (size := size + len(parts[-1])) > MOST_TOKENS:
            raise WorkbenchError(f"The {language.name} texts pass {MOST_TOKENS:,} words. Read less at once.")
    tokens, written = np.concatenate(parts), list(numbers)
    del parts
    forms: dict[str, tuple[int, str]] = {}
    places = np.full(len(written), _GONE, np.int32)
    for n in np.argsort(-_counted(tokens, len(written)), kind="stable").tolist():
        if form := fold(written[n]).strip():
            places[n] = forms.setdefault(form, (len(forms), written[n].strip()))[0] if n else END
    tokens = places[tokens]
    tokens = tokens[tokens != _GONE]
    lemmas = (form if form in language.stop_words else language.lemma(form) for form in forms)
    strings = {"forms": forms, "spellings": [spelling for _, spelling in forms.values()], "lemmas": lemmas}
    return {"tokens": tokens, **{name: pack_strings(each) for name, each in strings.items()}}


def _counted(tokens: Array, size: int) -> Array:
    """In stretches, since numpy would copy the whole text at twice the width."""
    stretches = (tokens[start : start + 2**22] for start in range(0, len(tokens), 2**22))
    return sum((np.bincount(each[each >= 0], minlength=size) for each in stretches), np.zeros(size, np.int64))


def _renumbered(tokens: Array, numbers: Sequence[int] | Array) -> Array:
    renumbered: Array = np.concatenate([numbers, [RARE, END]]).astype(np.int32)[tokens]
    return renumbered


def _joined(tokens: Array, phrases: dict[tuple[int, ...], int]) -> Array:
    """With each phrase as the one word that it is mapped to, the longest first."""
    starts = np.flatnonzero(np.isin(tokens, [phrase[0] for phrase in phrases]))
    firsts = tokens[starts]
    for phrase in sorted(phrases, key=len, reverse=True):
        found = starts[firsts == phrase[0]]
        for n, word in enumerate(phrase):  # the text closes with an END, which no phrase gets past
            found = found[tokens[found + n] == word]
        tokens[found[:, None] + np.arange(len(phrase))] = _GONE
        tokens[found] = phrases[phrase]
    return tokens[tokens != _GONE] if phrases else tokens


class RunningText(NamedTuple):
    """Its words are numbered from the commonest down."""

    language: Language
    tokens: Array
    words: list[str]
    """Each in its usual spelling."""
    counts: Array
    numbers: dict[str, int]
    """By any folded form."""

    @classmethod
    def read(
        cls, language: Language, lines: Callable[[], Iterable[str]], wanted: Sequence[str], progress: Progress
    ) -> "RunningText":
        """Each `wanted` word or phrase is in the vocabulary, if it is used often enough."""
        digest, blocks, stage = blake2b(language.code.encode(), digest_size=12), 0, "Counting the words"
        for blocks, block in enumerate(_blocks(lines()), 1):  # noqa: B007
            digest.update(block.encode(errors="replace"))
            progress("Opening the files", 0)

        def watched() -> Iterator[str]:
            for n, block in enumerate(_blocks(lines())):
                progress(stage, n / blocks)
                yield block

        arrays = remembered(f"forms-1-{digest.hexdigest()}", lambda: _forms(language, watched()))
        return cls._by_headwords(language, arrays, [key_of(word) for word in wanted])

    @classmethod
    def _by_headwords(cls, language: Language, arrays: Arrays, wanted: list[str]) -> "RunningText":
        forms, spellings, lemmas = (unpack_strings(arrays[name]) for name in ("forms", "spellings", "lemmas"))
        uses, asked = dict(zip(forms, _counted(arrays["tokens"], len(forms)).tolist(), strict=True)), set(wanted)
        heads: dict[str, int] = defaultdict(count().__next__)
        numbers = {}
        for form, lemma in zip(forms, lemmas, strict=True):
            # A form that rivals its lemma mostly has a sense of its own: training, advanced, united.
            rival = 2 * uses[form] > uses.get(lemma, 0) and not form.endswith("s")
            numbers[form] = heads[form if uses[form] >= _OWN_USES and (rival or form in asked) else lemma]
        tokens, phrases = _renumbered(arrays["tokens"], list(numbers.values())), dict[tuple[int, ...], int]()
        numbers = heads | numbers
        for phrase in wanted:
            parts = [numbers.get(word, RARE) for word in _cut(language, phrase) if word.strip()]
            if phrase not in numbers and len(parts) > 1 and RARE not in parts:
                numbers[phrase] = phrases.setdefault(tuple(parts), heads[phrase])
        # A lemma that the text never uses may be the lemmatiser's invention, so its commonest form stands for it.
        spelt = dict(zip(lemmas[::-1], spellings[::-1], strict=True)) | dict(zip(forms, spellings, strict=True))
        whole = cls(language, _joined(tokens, phrases), [spelt.get(h, h) for h in heads], np.empty(0), numbers)
        return whole.ranked([numbers[word] for word in wanted if word in numbers])

    def ranked(self, wanted: Sequence[int] = ()) -> "RunningText":
        """Counted afresh, and without its rarest words."""
        counts = _counted(self.tokens, len(self.words))
        order = np.argsort(-counts, kind="stable")
        order = order[((np.arange(len(order)) < MOST_WORDS) | np.isin(order, wanted)) & (counts[order] >= FEWEST_USES)]
        places = np.full(len(counts), RARE, np.int32)
        places[order] = np.arange(len(order))
        new = places.tolist()
        numbers = {form: new[old] for form, old in self.numbers.items() if new[old] >= 0}
        words = [self.words[n] for n in order.tolist()]
        return RunningText(self.language, _renumbered(self.tokens, places), words, counts[order], numbers)

    def part(self, share: float) -> "RunningText":
        """Even stretches from all through the text, whose subject may change as it goes."""
        stretches = np.array_split(self.tokens, 200)
        parts = [part for each in stretches for part in (each[: round(len(each) * share)], self.tokens[:1])]
        return self._replace(tokens=np.concatenate([self.tokens[:1], *parts])).ranked()

    def number(self, word: str) -> int | None:
        return self.numbers.get(key_of(word))


def key_of(word: str) -> str:
    return " ".join(fold(word).split())
