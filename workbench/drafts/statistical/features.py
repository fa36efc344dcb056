"""What the log-linear model weighs."""

from collections.abc import Mapping

import numpy as np

from workbench.corpus.arrays import Array

DEFAULTS = {
    "forward": 0.5,  # log p(target | source)
    "backward": 0.4,
    "rare pair": -0.4,  # 1 / how often it was seen
    "rare source": 0.0,
    "words forward": 0.25,  # lexical weights
    "words backward": 0.25,
    "added minor": 0.0,  # unlinked words of the target: stop words and marks, then content words
    "added": -0.7,
    "dropped minor": 0.0,  # and of the source
    "dropped": -0.7,
    "empty": -0.5,
    "phrases": 0.0,
    "tokens": 2.8,
    "marks": 0.0,
    "apostrophes": -0.3,
    "listed": 0.7,  # a dictionary bears out the memories
    "gloss": -3.5,
    "gloss rank": -0.8,
    "gloss known": -0.5,  # of a phrase that the memories know too
    "gloss length": -0.8,
    "rule": -1.0,
    "name": -3.0,
    "name odds": 1.0,
    "name width": 0.0,
    "last resort": -12.0,
    "language": 1.0,
    "jump": -0.25,
    "after neighbour": 0.4,  # log p(the previous phrase lies just before, later, or further back | this pair)
    "after later": 0.4,
    "after gap": 0.4,
    "before neighbour": 0.4,  # and likewise the next one
    "before earlier": 0.4,
    "before gap": 0.4,
}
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
