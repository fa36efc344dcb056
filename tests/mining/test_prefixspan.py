from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import WorkbenchError
from workbench.corpus.arrays import Ragged
from workbench.mining.executor import Executor
from workbench.mining.patterns import growth
from workbench.mining.patterns.frequent import Frequent, Tree
from workbench.mining.patterns.model import Rule, match

SEQUENCES = st.lists(st.lists(st.sampled_from("abcde"), max_size=7), max_size=8)
CLASSES = st.sampled_from([{}, {"a": "X", "b": "X"}, {"a": "X", "c": "Y", "e": "Y"}])


def held(sequence, gap, longest, classes):
    """Every pattern in one sequence, by trying every choice of positions."""
    return {
        pattern
        for length in range(1, (longest or len(sequence)) + 1)
        for places in combinations(range(len(sequence)), length)
        if gap is None or all(b - a - 1 <= gap for a, b in pairwise(places))
        for pattern in product(*({sequence[n], classes.get(sequence[n], sequence[n])} for n in places))
    }


@given(
    SEQUENCES,
    st.integers(1, 3),
    st.sampled_from([None, 0, 1, 2]),
    st.sampled_from([None, 1, 3]),
    CLASSES,
    st.booleans(),
)
def test_all_closed_and_maximal_patterns_are_those_of_brute_force(sequences, support, gap, longest, classes, sharded):
    counts = Counter(pattern for each in sequences for pattern in held(each, gap, longest, classes))
    frequent = {pattern: count for pattern, count in counts.items() if count >= support}
    implied = [(p, q) for q in frequent for p in held(q, None if gap is None else 0, None, classes) - {q}]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growth, "SHARD", 2 if sharded else 1000)
        found = Frequent.of(sequences, support, gap, longest, classes)
    assert sorted(found.patterns()) == sorted(frequent.items())
    assert dict(found.patterns("maximal")).keys() == frequent.keys() - {p for p, _ in implied}
    assert dict(found.patterns("closed")).keys() == frequent.keys() - {p for p, q in implied if counts[p] == counts[q]}
    assert found.patterns(limit=3) == found.patterns()[:3]


@given(st.lists(st.lists(st.integers(0, 3), max_size=24), min_size=1, max_size=6))
def test_a_slot_is_mined_exactly_where_it_is_later_recognised(rows):
    barriers = np.arange(4) == 3
    search = growth.Search(1, 0, 4, np.full(4, -1, np.int32), np.ones(4, bool), barriers, 12)
    tree = Tree(growth.grow(Ragged.of(rows), search, Executor()))
    mined = {tuple(p): n for k in tree.rows for p, n in zip(tree.rows[k].tolist(), tree.supports[k], strict=True)}
    for a, b, c in product(range(4), repeat=3):
        for left, right in (([a], [b]), ([a, b], [c]), ([a], [b, c])):
            assert mined.get((*left, 4, *right), 0) == sum(bool(match(row, left, right, {3})) for row in rows)


def test_rules_have_support_confidence_and_lift():
    found = Frequent.of(["axb", "ab", "ayb", "a", "ba", "c", "c", "c"], support=2)
    assert found.rules(0.6) == [Rule(("a",), ("b",), 3, 3 / 5, pytest.approx(3 / 5 / (4 / 8)))]
    assert found.rules(0.61) == []


def test_refusals(monkeypatch):
    monkeypatch.setattr(growth, "MAX_PATTERNS", 1000)
    for attempt, cause in (
        (lambda: Frequent.of([list(map(str, range(60)))], 1), "more than 1,000 patterns"),
        (lambda: Frequent.of(["ab"], 0), "at least 1"),
        (lambda: Frequent.of(["ab"], 1, gap=-1), "at least 0"),
        (lambda: Frequent.of(["ab"], 1).patterns("best"), "all, closed, maximal"),
        (lambda: Frequent.of(["ab"], 1).rules(50), "from 0 to 1"),
    ):
        with pytest.raises(WorkbenchError, match=cause):
            attempt()
