"""What the log-linear model weighs."""

from collections.abc import Mapping

import numpy as np

from workbench.corpus.arrays import Array

DEFAULTS = {
    "forward": 1.07,  # log p(target | source)
    "backward": 0.54,
    "rare pair": -0.28,  # 1 / how often it was seen
    "rare source": 1.19,
    "words forward": 0.43,  # lexical weights
    "words backward": 0.99,
    "added minor": -0.16,  # unlinked words of the target: stop words and marks, then content words
    "added": -0.91,
    "dropped minor": -0.77,  # and of the source
    "dropped": -0.26,
    "empty": -0.93,
    "phrases": -0.62,
    "tokens": 2.58,
    "marks": -0.37,
    "apostrophes": -0.68,
    "listed": 1.15,  # a dictionary bears out the memories
    "gloss": -2.8,
    "gloss rank": -0.89,
    "gloss known": -0.72,  # of a phrase that the memories know too
    "gloss length": -0.98,
    "rule": -1.09,
    "name": -3.3,
    "name odds": 1.39,
    "name width": -0.66,
    "last resort": -12.0,
    "language": 1.0,
    "jump": -0.13,
    "after neighbour": 0.68,  # log p(the previous phrase lies just before, later, or further back | this pair)
    "after later": 1.84,
    "after gap": 0.08,
    "before neighbour": 0.68,  # and likewise the next one
    "before earlier": 0.67,
    "before gap": 0.71,
}
"""Tuned from Chinese to English, on news that was held out of 119,000 pairs."""
(
    FORWARD, BACKWARD, RARE_PAIR, RARE_SOURCE, WORDS_FORWARD, WORDS_BACKWARD, ADDED_MINOR, ADDED, DROPPED_MINOR,
    DROPPED, EMPTY, PHRASES, TOKENS, MARKS, APOSTROPHES, LISTED, GLOSS, GLOSS_RANK, GLOSS_KNOWN, GLOSS_LENGTH, RULE,
    NAME, NAME_ODDS, NAME_WIDTH, LAST_RESORT, LANGUAGE, JUMP, PREVIOUS,
) = range(28)  # fmt: skip
"""Those from LANGUAGE on depend on the phrase's neighbours. PREVIOUS and NEXT each begin three."""
NEXT = PREVIOUS + 3
COUNT = NEXT + 3
ADJACENT, REVERSED, APART = range(3)
USUAL_TURNS = (0.65, 0.15, 0.2)


def weights_of(tuned: Mapping[str, float]) -> Array:
    return np.array([tuned.get(name, weight) for name, weight in DEFAULTS.items()], np.float32)
