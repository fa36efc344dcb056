"""Lexicons and similar words, seen from one direction."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from workbench.candidates.candidates import Candidates
from workbench.candidates.forms import in_script
from workbench.candidates.soundalikes import may_spell
from workbench.corpus.arrays import Array
from workbench.corpus.running import FEWEST_USES, RunningText
from workbench.corpus.word_vectors import WINDOW, WordVectors
from workbench.errors import WorkbenchError
from workbench.formats.dictionaries import read_dictionary
from workbench.glossary.glossary import Glossary
from workbench.memory.memories import Memories
from workbench.mining.lexicon.model import METHODS, Guess, Lexicon, Neighbour, Point
from workbench.mining.lexicon.ranking import Ranker, precision
from workbench.mining.lexicon.seeds import FEWEST, Sides, without
from workbench.mining.lexicon.study import CLASSES, Study
from workbench.mining.sources import Sources
from workbench.model import Progress, Report, Selection, TermStatus, quietly
from workbench.text.folding import clean, fold
from workbench.text.languages import Language, Pair

MOST_ASKED = 20_000
_UNKNOWN, _FROM_MEMORIES, _FEW_SEEDS, _GLOSSES = 2_000, 3_000, 1_500, 4
_USELESS = 12
"""P@5 on the commonest seeds, under which the default method gives no answer."""
_NARROW = 3
"""The window for similar words. A wide one finds words of one subject rather than of one meaning."""
_OTHER_NAME = 0.25
"""What is left of the chance of a name that does not sound like the word. It is then never sure enough to be saved."""
_PLACES = "上下中里内前后地"
"""Stop words that open real terms: 内镜, 上皮."""
Pairs = list[tuple[str, str]]


def _is_worth_asking(language: Language, word: str, is_known: Callable[[str], bool]) -> bool:
    if language.code != "zh":
        return len(word) > 2 or not language.spaced
    import rjieba

    # The segmenter takes 两只, 这项, 很大, 坐在 and 想想 for words, and no dictionary does.
    word, plain = fold(word), language.stop_words
    if word[0] in plain and word[0] not in _PLACES and is_known(word[1:]):
        return False
    if (word[-1] in plain or word[-1] in "出成" or word == word[0] * 2) and is_known(word[:-1]):
        return False
    return all(tag[0] not in "mqrt" for _, tag in rjieba.tag(word, False))


def _trust(pair: Pair, word: str, candidate: str) -> float:
    """All names keep the same company, so only its sound tells the right one from the others."""
    if {pair.source.code, pair.target.code} != {"zh", "en"}:
        return 1
    chinese, english = (word, candidate) if pair.source.code == "zh" else (candidate, word)
    return _OTHER_NAME if english.istitle() and not may_spell(chinese, english) else 1


class Lexicons:
    def __init__(
        self, sources: Sequence[Sources], glossary: Glossary, memory: Memories, candidates: Candidates
    ) -> None:
        """`sources` are those of this direction and of the other."""
        self._sources, self._pair = sources, sources[0].pair
        self._glossary, self._memory, self._candidates = glossary, memory, candidates

    def similar(
        self, word: str, texts: Selection | None = None, limit: int = 20, progress: Progress = quietly
    ) -> list[Neighbour]:
        """Words that keep the same company in source-language texts: by default, in all corpora and memories."""
        if not any(texts := texts if texts and any(texts) else self._sources[0].everything()):
            raise WorkbenchError("Similar words are learnt from a corpus or a memory. Import one first.")
        text = self._text(0, texts, (), progress)
        # Only a phrase or an uncommon word needs vectors of its own making.
        text = self._text(0, texts, [word], progress) if text.number(word) is None else text
        vectors = WordVectors(text, _NARROW, progress)
        if (number := text.number(word)) is None:
            needed = f"It must be used at least {FEWEST_USES} times."
            raise WorkbenchError(f"“{word}” is too rare in the {text.language.name} texts. {needed}")
        found = vectors.nearest(number, limit)
        return [Neighbour(in_script(text.language, text.words[n]), cosine, int(text.counts[n])) for n, cosine in found]

    def learn(
        self,
        source: Selection,
        target: Selection,
        words: Sequence[str] | None = None,
        *,
        seeds: Path | str | None = None,
        method: str = "best",
        limit: int = 20,
        window: int = WINDOW,
        progress: Progress = quietly,
    ) -> Lexicon:
        """Guesses at `words`, or else at the commonest that have no known translation.

        Known translations are those of the file `seeds` alone or, without one, the workspace's.
        """
        if method not in METHODS:
            raise WorkbenchError(f"“{method}” is not a method. Use {', '.join(METHODS)}.")
        if words and len(words) > MOST_ASKED:
            raise WorkbenchError(f"Ask for at most {MOST_ASKED:,} words at once.")
        words = None if words is None else [clean(word).strip() for word in words]
        sides, pairs, known = self._prepared(source, target, words or (), seeds, window, progress)
        text = sides.source.text
        if words is None:
            words = self._unknown(sides.source, pairs)
        numbers = np.array(sorted({n for n in map(text.number, words) if n is not None}), np.int64)
        # What is asked for is guessed at, not looked up, unless that would take away most of the seeds.
        if len(sides.known(rest := without(known, numbers))) >= max(len(sides.known(known)) // 2, FEWEST):
            known = rest
        ranker = Ranker(CLASSES[method], sides, known, lambda share: progress("Matching the words", share))
        if method == "best" and precision(ranker.hits[ranker.tried <= np.percentile(ranker.tried, 25)], 5) < _USELESS:
            raise WorkbenchError(
                "These texts are too short or too unlike: even common words with known translations were seldom found. "
                "It takes about a million words in each language, or fewer on one narrow subject."
            )
        found: dict[int | None, tuple[int, list[str], list[float]]] = {}
        for n, row, chances in zip(numbers.tolist(), *ranker.ranked(numbers), strict=True) if len(numbers) else ():
            texts = [in_script(self._pair.target, sides.target.text.words[c]) for c in row[:limit]]
            trust = [_trust(self._pair, text.words[n], candidate) for candidate in texts]
            found[n] = int(text.counts[n]), texts, (chances[:limit] * trust).tolist()
        guesses = [Guess(word, *found.get(text.number(word), (0, [], []))) for word in words]
        return Lexicon(guesses, len(known), len(ranker.tried), precision(ranker.hits, 1), precision(ranker.hits, 20))

    def save(self, name: str, lexicon: Lexicon, progress: Progress = quietly) -> int:
        """Offers its confident translations among the candidates, and says how many they are."""
        if not (pairs := [pair for pair in lexicon.confident() if self._pair.target.is_content(fold(pair[1]))]):
            raise WorkbenchError("No translation is sure enough to be offered. Nothing was saved.")
        return self._candidates.dictionaries.save(name, "lexicon", pairs, progress)

    def study(
        self, source: Selection, target: Selection, seeds: Path | str | None = None, progress: Progress = quietly
    ) -> list[Point]:
        """P@N of each method against window, corpus size, seed count and word frequency, on held-out seeds."""
        sides, _, known = self._prepared(source, target, (), seeds, WINDOW, progress)
        return list(Study(sides, known, progress).points())

    def _prepared(
        self,
        source: Selection,
        target: Selection,
        words: Sequence[str],
        seeds: Path | str | None,
        window: int,
        progress: Progress,
    ) -> tuple[Sides, Pairs, Array]:
        listed = read_dictionary(Path(seeds), self._pair, Report(Path(seeds).name), progress) if seeds else ()
        pairs = [entry[:2] for entry in listed]
        texts = self._text(0, source, words, progress), self._text(1, target, (), progress)
        sides = Sides(*(WordVectors(text, window, progress) for text in texts))
        pairs = pairs if seeds else self._known(sides, progress)
        sides.require(known := sides.numbered(pairs))
        return sides, pairs, known

    def _text(self, n: int, texts: Selection, words: Sequence[str], progress: Progress) -> RunningText:
        def lines() -> Iterator[str]:
            return (line.text for line in self._sources[n].lines(texts))

        return RunningText.read(self._pair[n], lines, words, progress)

    def _known(self, sides: Sides, progress: Progress) -> Pairs:
        """From the glossary and the dictionaries and, where those are thin, from the memories."""
        stage, words, number = "Looking up known translations", sides.source.text.words, sides.target.text.number
        pairs = [(p.source, p.target) for p in self._glossary.pairs() if p.status != TermStatus.FORBIDDEN]
        for n in np.flatnonzero(sides.source.native).tolist():
            progress(stage, n / len(words))
            # Those that the texts have come first; any at all shows that the word is known.
            glosses = sorted(self._candidates.from_dictionary(words[n]), key=lambda g: number(g) is None)
            pairs += [(words[n], gloss) for gloss in glosses[:_GLOSSES]]
        if len(sides.numbered(pairs)) < _FEW_SEEDS and self._memory.all():
            for n, word in enumerate(words[:_FROM_MEMORIES]):
                progress(stage, n / _FROM_MEMORIES)
                found = self._candidates.find(word, limit=2)
                pairs += [(word, c.text) for c in found if c.count > 1 and c.probability >= 0.25]
        return pairs

    def _unknown(self, side: WordVectors, pairs: Pairs) -> list[str]:
        text = side.text
        known = {text.number(word) for word, _ in pairs} - {None}
        unknown = (text.words[n] for n in np.flatnonzero(side.content).tolist() if n not in known)

        def is_known(part: str) -> bool:
            return part in text.language.stop_words or text.number(part) in known

        words = [word for word in unknown if _is_worth_asking(text.language, word, is_known)]
        return [in_script(text.language, word) for word in words[:_UNKNOWN]]
