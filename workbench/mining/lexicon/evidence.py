"""The default method: whatever speaks for a translation, from the shared space, the company and the spelling."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from workbench.corpus.arrays import Array
from workbench.corpus.matrices import Matrix
from workbench.corpus.vectors import unit
from workbench.corpus.word_vectors import WordVectors
from workbench.mining.lexicon.mapping import COMMON, shared_space
from workbench.mining.lexicon.ranking import Shortlist, shortlisted
from workbench.mining.lexicon.seeds import Sides
from workbench.text.folding import fold

_NEAREST, _BLOCK = 10, 2_000


def _pieces(side: WordVectors) -> Matrix:
    """Each word's even shares in its characters or, where words are spelt, in its stem and its opening."""
    language, words = side.text.language, [fold(word) for word in side.text.words]
    stems = language.stems(words)
    numbers: dict[str, int] = {}
    cells = [
        (n, numbers.setdefault(piece, len(numbers)))
        for n, word in enumerate(words)
        for piece in ((stems[n], word[:5] + "-") if language.spaced else dict.fromkeys(word))
    ]
    rows, columns = np.array(cells).T
    return Matrix.of(rows, columns, 1 / np.bincount(rows)[rows], (len(words), len(numbers)))


class Evidence:
    WEIGHTS: ClassVar = {
        "cosine": 8.0,  # in the shared space
        "crowd": -6.0,  # the candidate's mean cosine with its nearest source words: some are near to everything
        "company": 11.0,  # the cosine of the word's contexts, translated, with the candidate's
        "commoner": 0.3,  # log of how many times commoner it is in its text than the word is in its own
        "unlike": -0.4,  # the same, either way
        "relatives": 20.0,  # it shares pieces with the known translations of words that share pieces with this one
        "spelling": 6.0,  # between languages of one script
        "rival": -4.0,  # how much nearer it is to some other source word
        "neighbours": 1.0,  # it is a known translation of words like this one
        "family": 3.0,  # the word's cosine with all the words that share the candidate's pieces
        "kin": 4.0,  # and the reverse
        "taken": -0.6,  # log of how many words it is known to translate
        "owners": -3.0,  # the word's cosine with those
        "echo": 2.5,  # it shares pieces with the other good candidates
        "short": -0.7,  # a single character
    }
    """Where training on the user's own seeds starts from, and stays if they are few."""

    def __init__(self, sides: Sides, seeds: Array, tick: Callable[[], None]) -> None:
        self._sides, self._space = sides, shared_space(sides, seeds, tick)
        source, target, pairs, trust = self._space
        nearest = []
        for start in range(0, len(target), _BLOCK):
            tick()
            cosines = target[start : start + _BLOCK] @ source[:COMMON].T
            cosines.partition(-_NEAREST, axis=1)
            nearest.append(cosines[:, -_NEAREST:].copy())
        self._nearest = np.concatenate(nearest)
        widths = sides.target.table.width, sides.source.table.width
        within = (pairs[:, ::-1] < widths).all(axis=1)
        (ours, theirs), trust = pairs[within].T, trust[within]
        shares = trust / np.sqrt(np.bincount(ours, trust)[ours] * np.bincount(theirs, trust)[theirs] + 0.05)
        self._contexts = Matrix.of(theirs, ours, shares, widths)
        self._lengths = sides.target.table.lengths(np.bincount(theirs, shares, widths[0]))
        self._known = Matrix.of(seeds[:, 1], seeds[:, 0], 1, (len(target), len(source)))
        self._taken = np.bincount(seeds[:, 1], minlength=len(target))
        self._owners = unit(self._known @ source)
        tick()
        self._pieces = [_pieces(side) for side in sides]
        self._families = [p @ unit(p.T @ v) for p, v in zip(self._pieces, (source, target), strict=True)]
        self._rarity = [
            1 / np.sqrt(pieces.T @ np.bincount(seeds[:, n], minlength=pieces.shape[0])[:, None] + 1)
            for n, pieces in enumerate(self._pieces)
        ]

    def shortlist(self, words: Array) -> Shortlist:
        """Until `at` picks the candidates out, a table has a row for each target word and a column for each word."""
        sides, (source, target, _, _), (ours, theirs) = self._sides, self._space, self._pieces
        asked, columns = source[words].T, np.arange(len(words))
        company = unit((self._contexts @ sides.source.table.picked(words)).T).T
        alike = source @ asked
        alike[words, columns] = 0
        related = (ours @ (ours.picked(words) * self._rarity[0])) * (alike.clip(min=0) + 0.05)
        commoner = sides.commonness(1)[:, None] - sides.commonness(0)[words]
        wide = {
            "cosine": target @ asked,
            "crowd": self._nearest.mean(axis=1, keepdims=True),
            "company": (sides.target.table @ company) / self._lengths,
            "commoner": commoner,
            "unlike": abs(commoner),
            "relatives": theirs @ np.sqrt((theirs.T @ (self._known @ related)) * self._rarity[1]),
            "spelling": self._spelling(words),
        }
        rough = np.zeros_like(commoner)
        for name, table in wide.items():
            rough += self.WEIGHTS[name] * table
        candidates = shortlisted(rough.T, sides.target.native)

        def at(table: Array) -> Array:
            picked: Array = np.broadcast_to(table, rough.shape)[candidates, columns[:, None]]
            return picked

        def cosines(vectors: Array, of: Array) -> Array:
            found: Array = (vectors[candidates] @ of[words, :, None])[..., 0]
            return found

        votes = np.zeros_like(rough)
        votes[candidates, columns[:, None]] = np.exp(0.7 * (at(rough) - at(rough).max(axis=1, keepdims=True)))
        return candidates, {name: at(table) for name, table in wide.items()} | {
            "rival": (self._nearest.max(axis=1)[candidates] - at(wide["cosine"])).clip(min=0),
            "neighbours": np.sqrt(at(self._known @ np.exp(12 * (alike - alike.max(axis=0))))),
            "family": cosines(self._families[1], source),
            "kin": cosines(target, self._families[0]),
            "taken": np.log1p(self._taken[candidates]),
            "owners": cosines(self._owners, source),
            "echo": at(theirs @ np.sqrt(theirs.T @ votes)),
            "short": np.array([len(word) == 1 for word in sides.target.text.words])[candidates],
        }

    def _spelling(self, words: Array) -> Array:
        source, target = (side.text for side in self._sides)
        if source.language.script != target.language.script:
            return np.zeros((1, 1), np.float32)
        asked, scorer = [source.words[n] for n in words.tolist()], Levenshtein.normalized_similarity
        alike = cdist(target.words, asked, scorer=scorer, processor=fold, dtype=np.float32)
        beyond_chance: Array = (2 * alike - 1).clip(min=0)
        return beyond_chance
