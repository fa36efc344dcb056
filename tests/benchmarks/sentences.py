"""Sentence alignment: strict F1 on novels and on damaged news and talks, and time and memory by size.

python tests/benchmarks/sentences.py [novels] [made] [short] [speed]
"""

import gzip
import json
import random
import sys
import time
import tracemalloc

from measuring import DATA

from workbench.corpus.sentence_aligner import align_sentences
from workbench.text.languages import Pair


def pairs(name):
    return [
        line.split("\t")[:2] for line in gzip.decompress((DATA / f"{name}.tsv.gz").read_bytes()).decode().split("\n")
    ]


def damaged(rows, seed, gap=0):
    """Consecutive pairs, with a fifth of the groups joined on one side, 4% missing one, and `gap` more in a run."""
    chance, text, at = random.Random(seed), {"source": [], "target": [], "groups": []}, 0
    while at < len(rows):
        size = chance.choices([1, 2, 3], [80, 16, 4])[0]
        sides, changed = [list(side) for side in zip(*rows[at : at + size], strict=True)], chance.randrange(2)
        if 0 <= at - len(rows) // 3 < gap:
            size, sides = 1, [[rows[at][0]], []]
        else:
            sides[changed] = [] if size == 1 and chance.random() < 0.05 else [" ".join(sides[changed])]
        group = []
        for name, side in zip(("source", "target"), sides, strict=True):
            group.append(range(len(text[name]), len(text[name]) + len(side)))
            text[name] += side
        text["groups"].append(group)
        at += size
    return text


def f1(texts, source="zh", target="en"):
    agreed = total = sound = right = 0
    for text in texts:
        links = align_sentences(text["source"], text["target"], Pair(source, target))
        found = {(tuple(link.source), tuple(link.target)): link.confidence for link in links}
        truth = {tuple(map(tuple, group)) for group in text["groups"]}
        agreed, total = agreed + 2 * len(truth & set(found)), total + len(found) + len(truth)
        sure = {group for group, confidence in found.items() if confidence >= 0.8}
        sound, right = sound + len(sure), right + len(sure & truth)
    return f"F1 {agreed / total:.3f}; {2 * sound / total:.0%} sound, of which {right / max(sound, 1):.1%} right"


def novels():
    chapters = list(map(json.loads, (DATA / "gold/sentences.zh-en.jsonl").read_text(encoding="utf-8").splitlines()))
    for name, part in ("1-2", chapters[:2]), ("3-6", chapters[2:]), ("1-6", chapters):
        print(f"chapters {name}: {f1(part)}")


def made():
    for name, languages in (
        ("zh-en/news", ("zh", "en")),
        ("zh-en/talks", ("zh", "en")),
        ("en-de/news", ("en", "de")),
        ("zh-en/news", ("ja", "fi")),  # under false names, so that no dictionary or stemmer helps
    ):
        rows = pairs(name)
        texts = [damaged(rows[at : at + 300], at) for at in range(1_000, 35_000, 7_000)]
        print(name, *languages, f1(texts, *languages))
        print("  with 300 of 1,500 left out:", f1([damaged(rows[20_000:21_500], 0, 300)], *languages))
        unrelated = {**texts[0], "target": texts[1]["target"]}
        print("  unrelated texts:", f1([unrelated], *languages))


def short():
    rows = pairs("zh-en/news")
    for size in 6, 12, 30:
        print(size, "pairs:", f1([damaged(rows[at : at + size], at) for at in range(1_000, 35_000, 2_300)]))


def speed():
    rows, pair = pairs("zh-en/news"), Pair("zh", "en")
    align_sentences(["你好。"], ["Hello."], pair)
    for size in 5_000, 10_000, 20_000:
        text, start = damaged(rows[: size * 8 // 7], 0), time.process_time()
        align_sentences(text["source"], text["target"], pair)
        seconds = time.process_time() - start
        tracemalloc.start()
        align_sentences(text["source"], text["target"], pair)
        print(f"{len(text['source']):,}: {seconds:.1f} s of CPU, {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")
        tracemalloc.stop()


if __name__ == "__main__":
    for part in sys.argv[1:] or ("novels", "made", "short", "speed"):
        globals()[part]()
