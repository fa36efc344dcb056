"""Translates the English labels of the STW thesaurus into German, with the German ones hidden.

    python tests/benchmarks/labels.py [--develop] [--sample 1000]

A fixed fifth of the concepts is for development, and the figures are for a seeded sample of the rest.
"""

import argparse
import gzip
import random
import time
import zlib

import rdflib
from measuring import DATA, scratch

from workbench import Workspace
from workbench.review.systems import Output

STW, NAME = DATA / "thesauri/stw-skos.ttl.gz", "stw-english.nt"


def hidden(ws, folder):
    """Imports the thesaurus without its German, and gives each concept's English and German label."""
    ws.fields.import_file(STW, "whole")
    labels = {id: (c.label("en"), c.label("de")) for id, c in ws.fields.get("whole").concepts.items()}
    ws.fields.remove("whole")
    graph = rdflib.Graph().parse(data=gzip.decompress(STW.read_bytes()), format="turtle")
    for triple in [triple for triple in graph if getattr(triple[2], "language", None) == "de"]:
        graph.remove(triple)
    graph.serialize(folder / NAME, "nt", encoding="utf-8")
    ws.fields.import_file(folder / NAME)
    return labels


def part(labels, develop, size):
    ids = sorted(id for id in labels if (zlib.crc32(id.encode()) % 5 == 0) == develop)
    return random.Random(0).sample(ids, min(size, len(ids)))


def report(ws, title, references, translate):
    start = time.process_time()
    found = dict(translate())
    spent = time.process_time() - start
    [score] = ws.evaluation.score(references, [Output(title, found)], depths=(1, 5)).systems
    figures = "  ".join(f"{metric} {value:4.1f}" for metric, value, _ in score.figures)
    print(f"{title:34} exact {score.exact:4}/{score.terms}  {figures}  {1000 * spent / score.terms:.0f} ms", flush=True)


def compare(ws, labels, ids):
    references, vocabulary = {}, "\n".join(english for english, _ in labels.values())
    for id in ids:
        references.setdefault(labels[id][0], []).append(labels[id][1])

    def pane(rank):
        return lambda: ((t, [c.text for c in ws.candidates.find(t, "", vocabulary, rank, 5)]) for t in references)

    def proposed(rank="best", decoder=False):
        found = ws.labels.propose(NAME, rank, concepts=ids, decoder=decoder)
        return lambda: ((p.label, [c.text for c in p.translations]) for p in found)

    for rank in ("probability", "cosine", "best"):
        report(ws, f"candidates pane, {rank}", references, pane(rank))
    for rank in ("probability", "cosine", "best"):
        report(ws, f"labels, {rank}", references, proposed(rank))
    report(ws, "labels, best, decoder", references, proposed(decoder=True))
    print(ws.domains.select("economics", ontology=NAME))
    report(ws, "candidates pane, best, domain", references, pane("best"))
    report(ws, "labels, best, domain", references, proposed())
    report(ws, "labels, best, domain, decoder", references, proposed(decoder=True))
    ws.domains.remove("economics")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--sample", type=int, default=1000)
    options = parser.parse_args()
    with scratch() as folder, Workspace.create(folder / "labels.workbench", "en", "de") as ws:
        for name in ("news", "parliament"):
            ws.memory.import_file(DATA / f"en-de/{name}.tsv.gz")
        ws.learn()
        labels = hidden(ws, folder)
        compare(ws, labels, part(labels, options.develop, options.sample))


if __name__ == "__main__":
    main()
