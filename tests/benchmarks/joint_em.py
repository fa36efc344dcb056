"""Joint EM against the same model trained for as many steps without it, on zh-en/everyday.

    python tests/benchmarks/joint_em.py FOLDER [--rounds N] [--seed N] [--test]

It goes on from where it stopped in FOLDER. The test set is scored only with --test.
"""

import argparse
import gzip
import os
import random
import time
from pathlib import Path

from measuring import DATA, write_pairs

from workbench import Workspace
from workbench.drafts.engine import Request
from workbench.drafts.neural.runs import Plan
from workbench.drafts.neural.texts import Texts, key
from workbench.text.languages import Pair

PAIR = Pair("zh-CN", "en")
TEST, PARALLEL = 1_500, 10_500  # training holds 500 of the pairs out by itself


def keys(text, side):
    """Of the whole and of each sentence, since monolingual text is cut into sentences."""
    return {key(text), *(key(text[start:end]) for start, end in PAIR[side].sentences(text))} - {""}


def split():
    """Pairs that share a sentence in either language stay together, so nothing is in two parts."""
    lines = gzip.decompress((DATA / "zh-en/everyday.tsv.gz").read_bytes()).decode().split("\n")[:-1]
    pairs, parents, families = [tuple(line.split("\t")) for line in lines], {}, {}

    def root(name):
        while parents.setdefault(name, name) != name:
            name = parents[name]
        return name

    for source, target in pairs:
        for name in sorted(keys(source, 0) | keys(target, 1)):
            parents[root(name)] = root(key(source))
    for both in pairs:
        families.setdefault(root(key(both[0])), []).append(both)
    families = list(families.values())
    random.Random(1).shuffle(families)
    firsts, rest = [family[0] for family in families], families[TEST + PARALLEL :]
    alone = [[both[side] for family in rest[side::2] for both in family] for side in (0, 1)]
    return firsts[:TEST], firsts[TEST : TEST + PARALLEL], alone


def workspace(folder, parallel, alone):
    if (path := folder / "everyday.workbench").exists():
        return Workspace.open(path)
    ws = Workspace.create(path)
    ws.memory.import_file(write_pairs(folder / "parallel.tsv", parallel))
    for side, sentences in enumerate(alone):
        (file := folder / f"{PAIR[side].tag}.txt").write_text("\n\n".join(sentences), encoding="utf-8")
        ws.corpora.import_file(file, language=PAIR[side].tag)
    return ws


def trained(ws, folder, plan):
    start = time.process_time()
    run = ws.neural.resume(folder, plan.rounds) if folder.exists() else ws.neural.train(plan, folder=folder)
    print(f"{folder.name}: {time.process_time() - start:.0f} s of CPU")
    for outcome in run.outcomes:
        print("  round {} side {}: {} steps, {} generated, BLEU {:.2f}, perplexity {:.2f}, {:.2f}".format(*outcome))
    return run


def compare(ws, runs, test):
    from sacrebleu.metrics import BLEU, CHRF
    from sacrebleu.significance import PairedTest

    systems = []
    for run in runs:
        texts = Texts.read(run.folder)
        for side in (0, 1):
            seen = [both[side] for both in texts.pairs + texts.held_out] + texts.alone[side]
            assert set(map(key, seen)).isdisjoint(key(both[side]) for both in test)
        ws.neural.use(run.model(0))
        start = time.process_time()
        drafts = [found[0].text for found in ws.neural.translate([Request(source) for source, _ in test])]
        spent = 1000 * (time.process_time() - start) / len(test)
        sizes = len(texts.pairs), len(texts.held_out), *map(len, texts.alone)
        print(f"{run.folder.name}: round {run.best(0).round}, {spent:.0f} ms a sentence; pairs, dev, alone: {sizes}")
        systems.append((run.folder.name, drafts))
    metrics, references = {"BLEU": BLEU(), "chrF": CHRF()}, [[target for _, target in test]]
    signatures, results = PairedTest(systems, metrics, references, test_type="bs")()
    for metric, signature in signatures.items():
        print(signature)
        for name, result in zip(results["System"], results[metric], strict=True):
            print(f"  {name}: {metric} {result.score:.2f} ± {result.ci:.2f}, p = {result.p_value}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=Plan().rounds)
    parser.add_argument("--seed", type=int, default=Plan().seed)
    parser.add_argument("--test", action="store_true")
    options = parser.parse_args()
    (folder := options.folder).mkdir(parents=True, exist_ok=True)
    os.environ |= {"WORKBENCH_CACHE": str(folder / "cache"), "WORKBENCH_DATA": str(folder / "data")}
    test, parallel, alone = split()
    with workspace(folder, parallel, alone) as ws:
        joint = trained(ws, folder / "em", Plan(options.rounds, seed=options.seed))
        plain = trained(ws, folder / "baseline", Plan(options.rounds, em=False, both_ways=False, seed=options.seed))
        assert plain.outcomes[-1].steps == joint.outcomes[-1].steps
        if options.test:
            compare(ws, [plain, joint], test)


if __name__ == "__main__":
    main()
