"""Word vectors from running text: positive pointwise mutual information within a window, reduced by an SVD.

`vectors` compares whole sentences of the memories. These compare single words, in any text.
"""

from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b

import numpy as np

from workbench.corpus.arrays import Array, Arrays, frozen
from workbench.corpus.compiled import fast_kernel
from workbench.corpus.matrices import Matrix, leading_axes
from workbench.corpus.running import END, RunningText, remembered
from workbench.corpus.vectors import unit
from workbench.errors import WorkbenchError
from workbench.model import Progress
from workbench.text.folding import fold, has_han

WINDOW, WIDEST = 10, 50
FEWEST_TOKENS, _FEWEST_WORDS = 20_000, 200
_CONTEXTS, _BLOCK = 12_000, 500


@fast_kernel
def _associations(tokens: Array, first: int, size: int, weights: Array, chances: Array) -> Array:
    table = np.zeros((size, len(chances)), np.float32)
    for at in range(len(tokens)):
        if first <= tokens[at] < first + size:
            for way in (-1, 1):
                for step in range(len(weights)):
                    other = tokens[at + way * (step + 1)]
                    if other == END:  # the text opens and closes with one
                        break
                    if 0 <= other < len(chances):
                        table[tokens[at] - first, other] += weights[step]
    for line in table:
        total = line.sum()
        for context in range(len(line)):
            # The halves keep one meeting of two rare words from looking like a bond.
            if line[context]:
                line[context] = np.log((line[context] + 0.5) / (total * chances[context] + 0.5))
    return table


def _table(text: RunningText, window: int, report: Callable[[float], None]) -> Matrix:
    contexts, size = text.counts[:_CONTEXTS], len(text.words)
    held = frozen({"tokens": text.tokens, "weights": np.arange(1, window + 1, dtype=np.float32) ** -0.5})
    columns, values, lengths = [], [], [np.zeros(1, np.int64)]
    for first in range(0, size, _BLOCK):
        report(first / size)
        rows = min(_BLOCK, size - first)
        block = _associations(held["tokens"], first, rows, held["weights"], contexts / contexts.sum())
        cells = np.flatnonzero(block > 0)
        columns.append((cells % len(contexts)).astype(np.int32))
        values.append(block.ravel()[cells])
        lengths.append(np.bincount(cells // len(contexts), minlength=rows))
    return Matrix(np.concatenate(columns), np.concatenate(values), np.concatenate(lengths).cumsum(), len(contexts))


def _learnt(text: RunningText, window: int, progress: Progress) -> Arrays:
    stage = f"Learning {text.language.name} word vectors"
    table = _table(text, window, lambda share: progress(stage, share / 4))
    # A short text cannot fill many dimensions with anything but chance.
    dimensions = min(int(len(text.tokens) ** 0.5 / 6.5), len(text.words) // 4, 400)
    axes, strengths = leading_axes(table, dimensions, lambda share: progress(stage, (1 + 3 * share) / 4))
    vectors = unit((table @ axes) * strengths**-0.75)
    return {"vectors": unit(vectors - vectors[:8000].mean(axis=0)), **table.named()}


def is_enough(text: RunningText) -> bool:
    return len(text.tokens) >= FEWEST_TOKENS and len(text.words) >= _FEWEST_WORDS


class WordVectors:
    def __init__(self, text: RunningText, window: int, progress: Progress, keep: bool = True) -> None:
        """`window` is how many words to either side are a word's company. With `keep` they stay in the cache."""
        if not 1 <= window <= WIDEST:
            raise WorkbenchError(f"The window is from 1 to {WIDEST} words.")
        if not is_enough(text):
            raise WorkbenchError(
                f"The {text.language.name} texts have {(text.tokens != END).sum():,} words. "
                f"At least {FEWEST_TOKENS:,} of varied text are needed, and a million give useful results."
            )
        name = f"vectors-1-{window}-{blake2b(text.tokens.data, digest_size=12).hexdigest()}"
        arrays = remembered(name, lambda: _learnt(text, window, progress)) if keep else _learnt(text, window, progress)
        self.text, self.vectors = text, arrays["vectors"]
        """Centred, and of length 1."""
        self.table = Matrix.within(arrays)
        """Each word's association with the commonest words."""

    @cached_property
    def native(self) -> Array:
        """Whether each is a word of the language, rather than a figure, a mark or a word in another script."""
        chinese, spaced = self.text.language.code == "zh", self.text.language.spaced
        words = self.text.words
        return np.array([w[0].isalpha() and (not has_han(w) if spaced else bool(has_han(w)) >= chinese) for w in words])

    @cached_property
    def content(self) -> Array:
        """Whether each is a noun, verb, adjective or adverb, as far as a stop list can tell."""
        content: Array = self.native & [self.text.language.is_content(fold(word)) for word in self.text.words]
        return content

    def nearest(self, number: int, limit: int) -> list[tuple[int, float]]:
        """Other words, each with its cosine. That of a rare word is discounted, since some are near by chance."""
        cosines = self.vectors @ self.vectors[number] * (self.text.counts / (self.text.counts + 5))
        order = np.argsort(-cosines, kind="stable")
        return [(n, float(cosines[n])) for n in order[self.native[order] & (order != number)][:limit].tolist()]
