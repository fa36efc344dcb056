"""P@N, time and memory of `workbench lexicon` on seeds that are held out, in both directions.

python tests/benchmarks/lexicon.py [--lines 450000] [--methods best vsm eiwr] [--sides 0 1] [--peer]

The texts are alternate lines of the web corpus, so they share no sentence. `--peer` adds gensim's CBOW with an
orthogonal map and CSLS, on the same words; run it with `uv run --with gensim`.
"""

import argparse
import gzip
import json
import random
import sys
import time
from collections import Counter, defaultdict

import numpy as np
from measuring import DATA, scratch, timed_process, write_pairs

from workbench import Workspace
from workbench.text.languages import language

CODES = ("en", "zh-CN")


def held_out(seeds, lines, code):
    """600 of the 3,500 commonest words, and the seeds without them. Half take their translations with them."""
    translations, words = defaultdict(set), language(code)
    for source, target in seeds:
        translations[source].add(target)
    counts = Counter(word for line in lines[:100_000] for word in words.words(line))
    common = [word for word, _ in counts.most_common(3_500)[100:] if word in translations and words.is_content(word)]
    truth = {word: translations[word] for word in random.Random(2).sample(common, 600)}
    gone = {target for word in list(truth)[::2] for target in truth[word]}
    return truth, [(source, target) for source, target in seeds if source not in truth and target not in gone]


def cbow(texts, codes, seeds, words):
    from gensim.models import Word2Vec

    spaces = []
    for lines, code in zip(texts, codes, strict=True):
        model = Word2Vec([language(code).words(line) for line in lines], vector_size=300, window=10, workers=1).wv
        vectors = model.get_normed_vectors()[:25_000]
        vectors = vectors - vectors.mean(axis=0)
        spaces.append((model.index_to_key[:25_000], vectors / np.linalg.norm(vectors, axis=1, keepdims=True)))
    (sources, x), (targets, y) = spaces
    ours, theirs = ({word: n for n, word in enumerate(keys)} for keys in (sources, targets))
    pairs = np.array([(ours[a], theirs[b]) for a, b in seeds if a in ours and b in theirs])
    left, _, right = np.linalg.svd(x[pairs[:, 0]].T @ y[pairs[:, 1]])
    x = x @ left @ right
    crowd = np.concatenate([np.partition(part @ x.T, -10)[:, -10:].mean(axis=1) for part in np.array_split(y, 20)])
    return {w: [targets[n] for n in np.argsort(crowd - 2 * y @ x[ours[w]])[:20]] for w in words if w in ours}


def scores(truth, found):
    hits = {n: [bool(right & {c.lower() for c in found.get(w, [])[:n]}) for w, right in truth.items()] for n in (1, 20)}
    return "  ".join(f"P@{n} {100 * np.mean(each):.1f}" for n, each in hits.items())


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--lines", type=int, default=450_000)
    parser.add_argument("--methods", nargs="+", default=["best", "vsm", "eiwr"])
    parser.add_argument("--sides", nargs="+", type=int, default=[0, 1])
    parser.add_argument("--peer", action="store_true")
    options = parser.parse_args()
    web = b"".join(gzip.decompress(path.read_bytes()) for path in sorted(DATA.glob("zh-en/web-*"))).decode()
    units = [line.split("\t") for line in web.split("\n")[:-1]]
    both = [unit[1] for unit in units[::2]], [unit[0] for unit in units[1::2]]
    listed = [line.split("\t") for line in (DATA / "seeds.en-zh.tsv").read_text(encoding="utf-8").splitlines()]
    for side in options.sides:
        way = -1 if side else 1
        codes, texts = CODES[::way], [lines[: options.lines] for lines in both[::way]]
        truth, seeds = held_out([pair[::way] for pair in listed], both[side], codes[0])
        with scratch() as folder:
            for name, lines in zip(("source", "target", "words"), (*texts, truth), strict=True):
                (folder / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
            Workspace.create(folder / "w", *codes).close()
            command = [sys.executable, "-m", "workbench", "-w", folder / "w", "lexicon", "--json"]
            command += [folder / "source.txt", folder / "target.txt", "--words", folder / "words.txt"]
            command += ["--seeds", write_pairs(folder / "seeds.tsv", seeds)]
            for method in options.methods:  # the first pays for the vectors
                run = timed_process([*command, "--method", method])
                answers = [json.loads(line) for line in run.output.split("\n")]
                found = {answer["word"]: answer["candidates"] for answer in answers}
                print(*codes, method, scores(truth, found), f"{run.seconds:.0f} s, {run.mb:.0f} MB", flush=True)
                sure = [a["candidates"][0].lower() in truth[a["word"]] for a in answers if a["confidence"] >= 0.3]
                print(f"  {len(sure)} would be offered, of which {sum(sure)} are the seeds' translation")
        if options.peer:
            start = time.perf_counter()
            print(*codes, "gensim", scores(truth, cbow(texts, codes, seeds, truth)), end=" ")
            print(f"{time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
