"""How a translation reads beside its source and beside native prose, in figures."""

import heapq
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import log
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.mining.classes import classes, general_frequencies
from workbench.mining.profile import FEWEST_WORDS, Comparison, Overused, Profile
from workbench.mining.sources import Line, Sources
from workbench.mining.tagging import CONTENT, PARTS, can_tag, parts_of_speech
from workbench.model import Progress, Selection, quietly
from workbench.store import Store
from workbench.text.languages import Language

_STRETCHES = (1000, 500, 200, 100)
_TAGGED = 800
"""Sentences. Tagging is slow, and these give each share to within about a point."""
_SIGNIFICANT = 10.83
"""The log-likelihood that chance reaches once in a thousand times."""
_GENERAL_SIZE = 10**8


class _Tally:
    """Reads a text once, and keeps only counts and a sample of its sentences."""

    def __init__(self, language: Language, lines: Iterable[Line], progress: Callable[[], None]) -> None:
        self.language, self.sentences = language, 0
        self.counts: Counter[str] = Counter()
        self.types = dict.fromkeys(_STRETCHES, 0)
        """By length, the sum of the different words in each whole stretch."""
        self._sample: list[tuple[float, str]] = []
        self._progress, draw = progress, random.Random(0).random
        pending: list[str] = []
        for line in lines:
            for start, end in language.sentences(line.text):
                sentence = line.text[start:end]
                if words := [word for word in language.words(sentence) if word[0].isalnum()]:
                    self.sentences += 1
                    pending += words
                    keep = heapq.heappush if len(self._sample) < _TAGGED else heapq.heappushpop
                    keep(self._sample, (draw(), sentence))
            if whole := len(pending) - len(pending) % _STRETCHES[0]:
                self._count(pending[:whole])
                del pending[:whole]
        self._count(pending)
        self.size = self.counts.total()

    def _count(self, words: list[str]) -> None:
        self._progress()
        self.counts.update(words)
        for length in _STRETCHES:
            self.types[length] += sum(len(set(words[n - length : n])) for n in range(length, len(words) + 1, length))

    def profile(self, text: str, stretch: int) -> Profile:
        parts: Counter[str] = Counter()
        for _, sentence in self._sample if can_tag(self.language) else ():
            self._progress()
            parts.update(parts_of_speech(self.language, sentence))
        shares = {part: parts[part] / parts.total() for part in PARTS} if parts else {}
        return Profile(
            text,
            self.language.tag,
            self.size,
            len(self.counts),
            len(self.counts) / self.size,
            self.types[stretch] / (self.size - self.size % stretch),
            sum(shares[part] for part in CONTENT) if shares else None,
            self.sentences,
            self.size / self.sentences,
            shares,
        )

    def names(self) -> set[str]:
        """The words that the sample capitalises more often than not, away from the start of a sentence."""
        capitals: Counter[str] = Counter()
        for _, sentence in self._sample if self.language.code != "de" else ():
            spans = self.language.word_spans(sentence)
            for word, (start, _) in list(zip(self.language.words(sentence), spans, strict=True))[1:]:
                capitals[word] += 1 if sentence[start].isupper() else -1
        return {word for word, balance in capitals.items() if balance > 0}


def _keyness(uses: float, size: float, theirs: float, their_size: float) -> float:
    """Rayson and Garside's log-likelihood."""
    rate = (uses + theirs) / (size + their_size)
    return 2 * sum(
        count * log(count / (rate * total)) for count, total in ((uses, size), (theirs, their_size)) if count
    )


def _overused(translation: _Tally, reference: _Tally | None, limit: int) -> list[Overused]:
    language, general, names = translation.language, general_frequencies(translation.language.code), translation.names()
    theirs: Mapping[str, float] = reference.counts if reference else {}
    their_size, found = reference.size if reference else _GENERAL_SIZE, []
    for word, uses in translation.counts.items():
        # A word that the language at large hardly knows is a name or pinyin, and no matter of style.
        rare = general.get(word, 0) < 1e-6 if general else not reference
        if uses < 3 or word in names or rare or not word.isalpha() or (language.spaced and len(word) < 2):
            continue
        count = theirs.get(word, 0) if reference else general[word] * their_size
        expected, keyness = count / their_size * translation.size, _keyness(uses, translation.size, count, their_size)
        if uses > 1.5 * expected and keyness > _SIGNIFICANT:
            found.append((keyness, word, uses, expected))
    written = str.capitalize if language.code == "de" else str
    return [
        Overused(word, uses, expected, keyness, classes(language, written(word)).noun > 0.5)
        for keyness, word, uses, expected in heapq.nlargest(limit, found)
    ]


class Profiles:
    def __init__(self, store: Store, side: int, sources: Callable[[int], Sources]) -> None:
        self._store, self._side, self._sources = store, side, sources

    def compare(
        self,
        files: Sequence[Path | str] = (),
        documents: Sequence[str] = (),
        memories: Sequence[str] = (),
        corpora: Sequence[str] = (),
        translations: Sequence[Path | str] = (),
        references: Sequence[Path | str] = (),
        limit: int = 50,
        progress: Progress = quietly,
    ) -> Comparison:
        """Documents and memories bring their translation, and `translations` are further files of it.

        `references` are corpora or files of native prose. Without any, overuse is judged by general frequencies.
        """
        side = next((each.side for each in self._store.documents.all() if each.name in documents), self._side)
        known = {corpus.name for corpus in self._store.corpora.all()}
        native = [each for each in references if each not in known], (), (), [*known.intersection(references)]
        wanted = {
            "source": (side, Selection(files, documents, memories, corpora)),
            "translation": (1 - side, Selection(translations, documents, memories)),
            "reference": (1 - side, Selection(*native)),
        }
        if not any(any(chosen) for _, chosen in wanted.values()):
            raise WorkbenchError("Name a file, a document, a memory or a corpus to read.")
        tallies: dict[str, _Tally] = {}
        for number, (text, (facing, chosen)) in enumerate(wanted.items()):
            if any(chosen):
                sources = self._sources(facing)
                tell = partial(progress, "Reading the texts", number / len(wanted))
                tally = _Tally(sources.pair.source, sources.lines(chosen), tell)
                if tally.size >= FEWEST_WORDS:
                    tallies[text] = tally
                elif text != "translation" or translations:  # a document may be profiled before it is translated
                    raise WorkbenchError(
                        f"A profile needs {FEWEST_WORDS} words or more, and the {text} has {tally.size}."
                    )
        stretch = next(n for n in _STRETCHES if n <= min(tally.size for tally in tallies.values()))
        ours = tallies.get("translation")
        return Comparison(
            [tally.profile(text, stretch) for text, tally in tallies.items()],
            stretch,
            _overused(ours, tallies.get("reference"), limit) if ours else [],
        )
