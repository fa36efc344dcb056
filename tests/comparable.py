"""Two texts on the same subjects in made-up words, with no sentence in common, and the true translations."""

from functools import cache
from itertools import product

import numpy as np

SIZE, SEEDS = 320, 280
ENGLISH = ["zu" + "".join(letters) + "x" for letters in product("bdfgklmp", "aeiou", "bdfgklmp")]
CHINESE = [chr(0x3400 + 3 * n) for n in range(SIZE)]
"""Characters so rare that they form no words, and that no dictionary of the program's explains."""
TRUTH = dict(zip(CHINESE, ENGLISH, strict=True))
HIDDEN = CHINESE[:: SIZE // (SIZE - SEEDS)]


@cache
def sentences(side, count=3000, meaningless=False):
    """Word n keeps company with the words numbered near it, and with a few of its own."""
    friends = np.random.default_rng(9 + side * meaningless).integers(SIZE, size=(SIZE, 4))
    draw = np.random.default_rng(side)
    subjects = draw.integers(SIZE, size=count)
    near = (subjects[:, None] + draw.integers(-3, 4, size=(count, 4))) % SIZE
    rows = draw.permuted(np.hstack([subjects[:, None], near, friends[subjects]]), axis=1)
    rows = draw.integers(SIZE, size=rows.shape) if meaningless else rows
    words, space = (ENGLISH, " ") if side else (CHINESE, "")
    return [space.join(words[n] for n in row) for row in rows]


def files(folder, **options):
    """Chinese, English, and the seeds."""
    seeds = [f"{word}\t{TRUTH[word]}" for word in CHINESE if word not in HIDDEN]
    texts = {"zh.txt": sentences(0, **options), "en.txt": sentences(1, **options), "seeds.tsv": seeds}
    for name, lines in texts.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return [folder / name for name in texts]
