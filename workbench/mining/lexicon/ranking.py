"""Weighing a method's evidence, and knowing how far to trust it, from seeds that are kept from it in turn."""

from collections.abc import Callable
from typing import ClassVar, Protocol

import numpy as np

from workbench.corpus.arrays import Array
from workbench.mining.lexicon.seeds import Sides, right, without

SHORTLIST = 100
_FOLDS, _FOLD, _BATCH, _JUDGED = 2, 1_000, 250, 5

Shortlist = tuple[Array, dict[str, Array]]
"""Each word's candidates, and by name what speaks for each."""


class Method(Protocol):
    WEIGHTS: ClassVar[dict[str, float]]

    def __init__(self, sides: Sides, seeds: Array, tick: Callable[[], None]) -> None: ...

    def shortlist(self, words: Array) -> Shortlist: ...


def shortlisted(scores: Array, allowed: Array) -> Array:
    """The best columns of each row, in no order."""
    columns = np.flatnonzero(allowed)
    size = min(SHORTLIST, len(columns))
    best: Array = columns[np.ascontiguousarray(scores[:, columns]).argpartition(-size, axis=1)[:, -size:]]
    return best


def _shares(scores: Array) -> Array:
    odds = np.exp((scores - scores.max(axis=-1, keepdims=True)).clip(min=-60))
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def _fitted(features: Array, wanted: Array, start: Array, stiffness: float) -> Array:
    """Softmax weights that give the wanted choices of each row most of its share, drawn to `start`. By Newton."""
    scales, weights = abs(start) + 1, start.astype(np.float32)
    features, wanted = features[wanted.any(axis=1)], wanted[wanted.any(axis=1)]
    flat, pull = features.reshape(-1, len(start)), stiffness / scales**2
    for _ in range(12):
        shares = _shares(features @ weights)
        aims = shares * wanted / (shares * wanted).sum(axis=1, keepdims=True)
        means = np.einsum("wc,wcf->wf", shares, features)
        curvature = (flat * shares.reshape(-1, 1)).T @ flat - means.T @ means + np.diag(pull)
        step = np.linalg.solve(curvature, (aims - shares).ravel() @ flat - pull * (weights - start))
        weights += step / max(1, 3 * abs(step / scales).max())
    return weights


def _listed(method: Method, words: Array, tick: Callable[[], None]) -> tuple[Array, Array]:
    parts = []
    for start in range(0, len(words), _BATCH):
        tick()
        candidates, evidence = method.shortlist(words[start : start + _BATCH])
        parts.append((candidates, np.stack([evidence[name] for name in method.WEIGHTS], axis=2).astype(np.float32)))
    candidates, features = map(np.concatenate, zip(*parts, strict=True))
    return candidates, features


def untrained(method: Method, words: Array, tick: Callable[[], None]) -> Array:
    """Each word's candidates, best first by the method's own weights. It takes a third of a `Ranker`'s time."""
    candidates, features = _listed(method, words, tick)
    return np.take_along_axis(candidates, np.argsort(-features @ [*method.WEIGHTS.values()], axis=1), 1)


class Ranker:
    """A method made ready on some seeds."""

    def __init__(self, method: type[Method], sides: Sides, seeds: Array, report: Callable[[float], None]) -> None:
        self._sides, self._report, self._stage = sides, report, 0
        known = np.random.default_rng(0).permutation(sides.known(seeds))
        self.tried, folds = known[: _FOLDS * min(_FOLD, len(known) // 5)], []
        for words in np.array_split(self.tried, _FOLDS):
            # A word that the dictionary lacks may have a translation that it lacks too, or one that it has.
            folds.append(_listed(method(sides, without(seeds, words, words[::2]), self._tick), words, self._tick))
            self._stage += 1
        candidates, features = map(np.concatenate, zip(*folds, strict=True))
        wanted = right(seeds, self.tried, candidates)
        self.weights = _fitted(features, wanted, np.array([*method.WEIGHTS.values()]), 8)
        order, signs = self._judged(self.tried, features)
        self.hits = np.take_along_axis(wanted, order, 1)
        """For each word `tried`, whether each candidate in turn was right."""
        signs, hits = signs[:, :_JUDGED].reshape(-1, 1, signs.shape[2]), self.hits[:, :_JUDGED].ravel()
        choices = np.concatenate([signs, np.zeros_like(signs)], axis=1)
        self._trust = _fitted(choices, np.stack([hits, ~hits], axis=1), np.array([1.0, 1.0, 0.0, -1.0]), 1)
        self._method = method(sides, seeds, self._tick)

    def _tick(self) -> None:
        self._report(self._stage / (_FOLDS + 1))

    def _judged(self, words: Array, features: Array) -> tuple[Array, Array]:
        """The order of each word's candidates, and in that order the signs by which they are trusted."""
        scores = features @ self.weights
        order = np.argsort(-scores, axis=1, kind="stable")
        shares = np.log(_shares(np.take_along_axis(scores, order, 1)))
        # The first feature is a cosine. If even the best has a low one, the translation is not on the list.
        best = np.take_along_axis(features[..., 0], order[:, :1], 1)
        uses = np.log(self._sides.source.text.counts[words, None] / 100)
        return order, np.stack(np.broadcast_arrays(shares, best, uses, 1), axis=2).astype(np.float32)

    def ranked(self, words: Array) -> tuple[Array, Array]:
        """Each word's candidates, best first, and the chance that each is right."""
        candidates, features = _listed(self._method, words, self._tick)
        order, signs = self._judged(words, features)
        chances = 0.5 + 0.5 * np.tanh(signs @ self._trust / 2)
        return np.take_along_axis(candidates, order, 1), np.minimum.accumulate(chances, axis=1)


def precision(hits: Array, depth: int) -> float:
    """P@N, in per cent."""
    return float(100 * hits[:, :depth].any(axis=1).sum() / max(len(hits), 1))
