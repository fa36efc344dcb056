"""The frequent patterns of some sequences: all of them, the closed, the maximal, and the rules among them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from operator import attrgetter

import numpy as np

from workbench.corpus.align_words import locate
from workbench.corpus.arrays import Array, Ragged
from workbench.errors import WorkbenchError
from workbench.mining.executor import Executor
from workbench.mining.patterns.growth import Search, grow
from workbench.mining.patterns.model import KEEP, Pattern, Rule


class Tree:
    """Patterns by length. Each is its prefix's place among the shorter ones, and its last item."""

    def __init__(self, grown: Array) -> None:
        self._codes: dict[int, Array] = {}
        self.supports: dict[int, Array] = {}
        self.rows = {0: np.empty((1, 0), np.int32)}
        shorter = np.array([-1])
        for length in range(1, grown[:, 0].max(initial=0) + 1):
            at = np.flatnonzero(grown[:, 0] == length)
            prefix, shorter = shorter.searchsorted(at) - 1, at
            self._codes[length], self.supports[length] = prefix << 32 | grown[at, 1], grown[at, 2]
            self.rows[length] = np.column_stack([self.rows[length - 1][prefix], grown[at, 1]])
        del self.rows[0]

    def find(self, rows: Array) -> tuple[Array, Array]:
        """Which of these patterns are frequent, and their places among those of their length."""
        which, places = np.arange(len(rows)), np.zeros(len(rows), np.int64)
        for n in range(rows.shape[1]):
            found, places = locate(self._codes[n + 1], places << 32 | rows[which, n])
            which = which[found]
        return which, places

    def support_of(self, rows: Array) -> Array:
        """0 for one that is not frequent."""
        supports, (which, places) = np.zeros(len(rows), np.int64), self.find(rows)
        supports[which] = self.supports[rows.shape[1]][places]
        return supports


class Frequent:
    """Support is the number of sequences that hold a pattern."""

    def __init__(
        self,
        sequences: Ragged,
        names: Sequence[str],
        classes: Mapping[int, str],
        support: int,
        gap: int | None,
        longest: int | None,
        executor: Executor,
    ) -> None:
        """`names` are the items' own, and `classes` gives some of them a second name that they share."""
        numbers = dict(zip(dict.fromkeys(classes.values()), count(len(names))))
        self._names = np.array([*names, *numbers], object)
        self._classes = np.full(len(self._names), -1, np.int32)
        self._classes[list(classes)] = [numbers[name] for name in classes.values()]
        self._gap, self._size, every = gap, sequences.rows, np.ones(len(self._names), bool)
        self._tree = Tree(grow(sequences, Search(support, gap, longest, self._classes, every, ~every), executor))

    @classmethod
    def of(
        cls,
        sequences: Iterable[Sequence[str]],
        support: int,
        gap: int | None = None,
        longest: int | None = None,
        classes: Mapping[str, str] | None = None,
        scheduler: str | None = None,
    ) -> "Frequent":
        """For sequences that are already words. `classes` is by word."""
        rows = list(sequences)
        numbers = dict(zip(dict.fromkeys(chain.from_iterable(rows)), count()))
        items = np.fromiter(map(numbers.__getitem__, chain.from_iterable(rows)), np.int32)
        known = {numbers[word]: name for word, name in (classes or {}).items() if word in numbers}
        with Executor(scheduler) as executor:
            return cls(Ragged.sized(items, list(map(len, rows))), list(numbers), known, support, gap, longest, executor)

    def _looser(self, rows: Array) -> Iterator[tuple[Array | slice, Array]]:
        """Patterns one step less specific, which every sequence that holds these must hold too."""
        length = rows.shape[1]
        for n in range(length):
            # Under a gap limit, a pattern less a word from its middle may span too far.
            if length > 1 and (self._gap is None or n in (0, length - 1)):
                yield slice(None), np.delete(rows, n, 1)
            general = rows[(which := np.flatnonzero(self._classes[rows[:, n]] >= 0))]
            general[:, n] = self._classes[general[:, n]]
            yield which, general

    def patterns(self, keep: str = "all", shortest: int = 1, limit: int | None = None) -> list[Pattern]:
        """Commonest first. A maximal one has no more specific pattern; a closed one has none with its support."""
        if keep not in KEEP:
            raise WorkbenchError(f"Keep one of: {', '.join(KEEP)}.")
        tree = self._tree
        kept = {length: np.full(len(rows), length >= shortest) for length, rows in tree.rows.items()}
        for length, rows in tree.rows.items() if keep != "all" else ():
            for which, looser in self._looser(rows):
                places = tree.find(looser)[1]
                same = tree.supports[looser.shape[1]][places] == tree.supports[length][which]
                kept[looser.shape[1]][places[same | (keep == "maximal")]] = False
        found: list[Pattern] = []
        for length, rows in reversed(tree.rows.items()):
            best = _best(tree.supports[length], kept[length], limit)
            found += map(Pattern._make, zip(self._words(rows[best]), tree.supports[length][best].tolist(), strict=True))
        return sorted(found, key=attrgetter("support"), reverse=True)[:limit]

    def rules(self, confidence: float = 0.5, limit: int | None = None) -> list[Rule]:
        """Each pattern, cut in two at each place. Those that pass chance in the most sequences come first."""
        if not 0 <= confidence <= 1:
            raise WorkbenchError("The confidence must be from 0 to 1.")
        tree, found = self._tree, list[Rule]()
        for length, rows in tree.rows.items():
            supports = tree.supports[length]
            for cut in range(1, length):
                sure = supports / tree.support_of(rows[:, :cut])
                lift = sure * self._size / tree.support_of(rows[:, cut:])
                best = _best(supports * (1 - 1 / lift), sure >= confidence, limit)
                figures = (each[best].tolist() for each in (supports, sure, lift))
                found += map(Rule, self._words(rows[best, :cut]), self._words(rows[best, cut:]), *figures)
        return sorted(found, key=lambda rule: -rule.support * (1 - 1 / rule.lift))[:limit]

    def _words(self, rows: Array) -> Iterator[tuple[str, ...]]:
        return zip(*self._names[rows.T].tolist(), strict=True)


def _best(scores: Array, allowed: Array, limit: int | None) -> Array:
    places = np.flatnonzero(allowed)
    return places[np.argsort(-scores[places], kind="stable")[:limit]]
