"""What enrichment gains in clustering, and what the field gains and costs in ranking.

uv run --with scikit-learn tests/benchmarks/fields.py topics
uv run tests/benchmarks/fields.py steering WORKSPACE     # Chinese to English, with the mixed corpus learnt
"""

import gzip
import random
import sys
import time
from collections import Counter
from importlib.util import find_spec

import numpy as np
from measuring import DATA, scratch

from workbench import Workspace
from workbench.evaluation.partitions import fit

SEEDS = 5


def rows(name):
    data = (DATA / name).read_bytes()
    text = (gzip.decompress(data) if name.endswith(".gz") else data).decode()
    return [line.split("\t") for line in text.split("\n")[:-1]]


def peer(language, table):
    """scikit-learn's TF-IDF and K-means over the same words, with as many starts. Its scores check ours."""
    from sklearn import cluster, feature_extraction, metrics

    texts, topics = zip(*rows(table), strict=True)
    classes, start, fits, ends = np.unique(topics, return_inverse=True)[1], time.process_time(), [], []
    vectors = feature_extraction.text.TfidfVectorizer(
        analyzer=lambda text: language.stems(list(filter(language.is_content, language.words(text)))),
        sublinear_tf=True,
        min_df=2,
    ).fit_transform(texts)
    for seed in range(SEEDS):
        groups = cluster.KMeans(classes.max() + 1, n_init=3, random_state=seed).fit_predict(vectors)
        ends.append(time.process_time())
        fits.append(fit(classes, groups))
        theirs = metrics.normalized_mutual_info_score(classes, groups), metrics.adjusted_rand_score(classes, groups)
        assert np.allclose(fits[-1][1:], theirs)
    return np.mean(fits, axis=0), ends[0] - start


def topics():
    with scratch() as folder, Workspace.create(folder / "topics.workbench") as ws:
        ws.thesauri.import_file(DATA / "thesauri/cilin.txt.gz")
        ws.fields.import_file(DATA / "thesauri/stw-skos.ttl.gz")
        for side, other in ((ws, "cilin.txt"), (ws.reversed(), "stw-skos.ttl")):
            table = f"{side.pair.source.code}/topics.tsv.gz"
            for name in ("City publicity", other):
                print(f"{table}, {name}")
                for gain in side.clustering.compare(DATA / table, name, SEEDS).gains:
                    means = (f"{mean:.3f} ± {sd:.3f}" for mean, sd in zip(gain[1:4], gain[4:7], strict=True))
                    print(f"  {gain.step:12}", *means, f"{gain.empty} in no cluster", sep="   ", flush=True)
            if find_spec("sklearn"):
                start = time.process_time()
                side.clustering.cluster(DATA / table, step="statistical")
                ours = time.process_time() - start
                scores, theirs = peer(side.pair.source, table)
                print(f"  scikit-learn   {scores.round(3)}; one run of ours takes {ours / theirs:.2f} of its time")


def questions(ws, name, lengths, wanted):
    """Words of texts that have a field."""
    source, target, draw = ws.pair.source, ws.pair.target, random.Random(1)
    pairs = [row for row in rows(name)[:150_000] if len(row[0]) in lengths]
    draw.shuffle(pairs)
    found = []
    for text, translation in pairs:
        if ws.fields.steered_by(text):
            words = [w for w in dict.fromkeys(source.words(text)) if source.is_content(w) and not w.isascii()]
            sentences = [text[start:end] for start, end in source.sentences(text)]
            for word in draw.sample(words, min(12, len(words))):
                sentence = next((each for each in sentences if word in source.words(each)), text)
                found.append(((word, sentence, text), content(target, translation)))
        if len(found) >= wanted:
            break
    return found


def content(language, text):
    return f" {' '.join(language.stems(list(filter(language.is_content, language.words(text)))))} "


def steering(path):
    with Workspace.open(path, builds=False) as learnt, scratch() as folder, Workspace.create(folder / "a") as bare:
        # The weights were chosen on longer events, on web-1 and on finance.
        for name, lengths, wanted in (("events.tsv", range(41), 1500), ("web-2.tsv.gz", range(29, 300), 3000)):
            asked = questions(bare, f"zh-en/{name}", lengths, wanted)
            for title, ws in (("mixed corpus", learnt), ("no memory", bare)):
                outcomes, seconds = Counter(), Counter()
                ws.candidates.find(*asked[0][0])
                for number, (question, reference) in enumerate(asked):
                    right = {}
                    # Whichever comes second finds the text already read.
                    for field in ("", "none")[:: 1 if number % 2 else -1]:
                        start = time.process_time()
                        first = [
                            content(ws.pair.target, c.text) for c in ws.candidates.find(*question, field=field)[:1]
                        ]
                        seconds[field] += time.process_time() - start
                        right[field] = any(text.strip() and text in reference for text in first)
                    outcomes[right["none"], right[""]] += 1
                gained, lost, both, size = (
                    outcomes[False, True],
                    outcomes[True, False],
                    outcomes[True, True],
                    len(asked),
                )
                print(
                    f"{name}, {title}: {size} words, first choice in the reference {(both + lost) / size:.1%}"
                    f" → {(both + gained) / size:.1%} (+{gained} −{lost});"
                    f" {1000 * (seconds[''] - seconds['none']) / size:+.2f} ms on {1000 * seconds['none'] / size:.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    {"topics": topics, "steering": steering}[sys.argv[1]](*sys.argv[2:])
