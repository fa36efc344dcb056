"""PrefixSpan beside the prefixspan package and mlxtend's Apriori, neither of which is a dependency of the project:

uv run --with prefixspan --with mlxtend python tests/benchmarks/patterns.py speed OUT.svg

And the time and memory of a command, over all its processes:

uv run python tests/benchmarks/patterns.py memory -w million.workbench patterns mine --memory million
"""

import gc
import gzip
import random
import sys
import time
from contextlib import suppress

from measuring import DATA

from workbench.evaluation import charts
from workbench.mining.patterns.frequent import Frequent
from workbench.text.folding import is_punctuation
from workbench.text.languages import language

STEP, SHARE = 10_000, 0.005
"""Sentences at each step, and the share of them that must hold a pattern."""


def sentences(count):
    names = ("news", "talks", "everyday", "tourism")
    texts = (gzip.decompress((DATA / f"zh-en/{name}.tsv.gz").read_bytes()).decode() for name in names)
    lines = random.Random(1).sample([line.split("\t")[0] for text in texts for line in text.split("\n")[:-1]], count)
    return [[word for word in language("zh").words(line) if not is_punctuation(word)] for line in lines]


def timed(function, *arguments):
    gc.freeze()  # or whichever runs when a full collection is due pays for sweeping pandas and the sentences
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def ours(rows, support, keep="all"):
    """From lists of strings to a list of patterns, as the peer does."""
    return Frequent.of(rows, support).patterns(keep)


def by_package(rows, support, closed=False):
    from prefixspan import PrefixSpan

    return PrefixSpan(rows).frequent(support, closed=closed)


def by_apriori(rows, support):
    """Sets of words, in any order. Its table is made beforehand, of the frequent words alone."""
    import pandas as pd
    from mlxtend.frequent_patterns import apriori

    sets, words = list(map(set, rows)), [words[0] for words, _ in Frequent.of(rows, support, longest=1).patterns()]
    table = pd.DataFrame({f"w{n}": [word in each for each in sets] for n, word in enumerate(words)})
    return timed(lambda: apriori(table, support / len(rows), low_memory=True))


def compared(rows, support, keep="all"):
    (found, own), (wanted, peer) = timed(ours, rows, support, keep), timed(by_package, rows, support, keep == "closed")
    assert sorted(found) == sorted((tuple(words), count) for count, words in wanted)
    print(f"{len(rows):,} sentences, support {support}: the same {len(found):,} patterns ({keep})", end=" ")
    print(f"in {own:.3f} s against {peer:.2f} s, {peer / own:.0f} times as fast")
    return own, peer


def speed(plot):
    every, seconds = sentences(5 * STEP), []
    ours(every[:100], 5)  # loads the kernels
    for times in range(1, 6):
        rows, support = every[: times * STEP], round(SHARE * times * STEP)
        own, peer = compared(rows, support)
        sets, apriori = by_apriori(rows, support)
        print(f"  Apriori: {len(sets):,} sets in {apriori:.2f} s, {apriori / own:.0f} times ours")
        seconds.append((own, peer, apriori))
    compared(every[:STEP], 10)
    compared(every[:STEP], 50, "closed")
    series = dict(zip(("This program", "prefixspan", "Apriori"), zip(*seconds, strict=True), strict=True))
    charts.save(plot, [charts.Chart("Seconds of CPU time", f"Sentences, in {STEP:,}s", list("12345"), series)])


def memory(*arguments):
    import psutil

    start, peak, seconds = time.monotonic(), 0, {}
    command = psutil.Popen([sys.executable, "-m", "workbench", *arguments])
    while command.poll() is None:
        with suppress(psutil.Error):
            processes = [command, *command.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in processes))
            seconds |= {each.pid: sum(each.cpu_times()[:2]) for each in processes}
        time.sleep(0.1)
    print(f"exit {command.returncode}: {time.monotonic() - start:.0f} s,", end=" ")
    print(f"{sum(seconds.values()):.0f} s of CPU time in {len(seconds)} processes, {peak / 2**30:.2f} GB at most")


if __name__ == "__main__":
    {"speed": speed, "memory": memory}[sys.argv[1]](*sys.argv[2:])
