"""Translates labels whose translations are hidden, and scores them.

    python tests/benchmarks/labels.py                    the STW thesaurus, English to German
    python tests/benchmarks/labels.py --finance WORKSPACE    Chinese terms of finance, in a learnt scratch workspace

A fixed fifth of the concepts is for development (--develop), and the figures are for a seeded sample of the rest.
"""

import argparse
import gzip
import random
import resource
import time
import zlib
from collections import defaultdict

import rdflib
from measuring import DATA, scratch
from rdflib import RDF, SKOS

from workbench import Workspace
from workbench.review.systems import Output

STW, NAME = DATA / "thesauri/stw-skos.ttl.gz", "hidden.nt"
RANKS = ("probability", "cosine", "best")


def thesaurus(ws, folder):
    """Imports it without its German, and gives each concept's English and German label."""
    ws.fields.import_file(STW, "whole")
    labels = {id: (c.label("en"), c.label("de")) for id, c in ws.fields.get("whole").concepts.items()}
    ws.fields.remove("whole")
    graph = rdflib.Graph().parse(data=gzip.decompress(STW.read_bytes()), format="turtle")
    for triple in [triple for triple in graph if getattr(triple[2], "language", None) == "de"]:
        graph.remove(triple)
    graph.serialize(folder / NAME, "nt", encoding="utf-8")
    ws.fields.import_file(folder / NAME)
    return labels


def finance(ws, folder):
    """A flat list, so only the whole vocabulary serves as context."""
    lines = (DATA / "zh-en/finance-terms.tsv").read_text(encoding="utf-8").splitlines()
    labels, graph = {f"urn:term:{n}": tuple(line.split("\t")) for n, line in enumerate(lines)}, rdflib.Graph()
    for id, (chinese, _) in labels.items():
        graph.add((rdflib.URIRef(id), RDF.type, SKOS.Concept))
        graph.add((rdflib.URIRef(id), SKOS.prefLabel, rdflib.Literal(chinese, "zh")))
    graph.serialize(folder / NAME, "nt", encoding="utf-8")
    ws.fields.import_file(folder / NAME)
    return labels


def part(labels, develop, size):
    ids = sorted(id for id in labels if (zlib.crc32(id.encode()) % 5 == 0) == develop)
    return random.Random(0).sample(ids, min(size, len(ids)))


def report(ws, title, references, translations):
    start = time.process_time()
    found = {" ".join(term.split()): [candidate.text for candidate in own] for term, own in translations}
    spent = 1000 * (time.process_time() - start) / len(references)
    [score] = ws.evaluation.score(references, [Output(title, found)], depths=(5,)).systems
    figures = "  ".join(f"{metric} {value:4.1f}" for metric, value, _ in score.figures)
    print(f"{title:30} exact {score.exact:4}/{score.terms}  {figures}  {spent:.0f} ms", flush=True)


def compare(ws, labels, ids, ranks):
    references, vocabulary = defaultdict(list), "\n".join(source for source, _ in labels.values())
    for id in ids:
        references[labels[id][0]].append(labels[id][1])

    def pane(rank, context=vocabulary):
        return ((term, ws.candidates.find(term, "", context, rank, 5, field="none")) for term in references)

    def proposed(rank, decoder=False):
        return (each[1:3] for each in ws.labels.propose(NAME, rank, concepts=ids, decoder=decoder))

    for rank in ranks:
        report(ws, f"pane, {rank}", references, pane(rank))
    report(ws, "pane, best, no context", references, pane("best", ""))
    for rank in ranks:
        report(ws, f"labels, {rank}", references, proposed(rank))
    ws.statistical.prepare()
    report(ws, "labels, best, decoder", references, proposed("best", True))
    start = time.process_time()
    print(ws.domains.select("subject", ontology=NAME), f"in {time.process_time() - start:.1f} s")
    report(ws, "pane, best, no context, domain", references, pane("best", ""))
    report(ws, "labels, best, domain", references, proposed("best"))
    ws.domains.remove("subject")
    ws.fields.remove(NAME)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--sample", type=int, default=1000)
    parser.add_argument("--finance", metavar="WORKSPACE")
    options = parser.parse_args()
    given = Workspace.open(options.finance) if options.finance else None  # before the cache's folder is changed
    with scratch() as folder, given or Workspace.create(folder / "labels.workbench", "en", "de") as ws:
        for name in () if given else ("news", "parliament"):
            ws.memory.import_file(DATA / f"en-de/{name}.tsv.gz")
        ws.learn()
        labels = (finance if given else thesaurus)(ws, folder)
        compare(ws, labels, part(labels, options.develop, options.sample), ["best"] if given else RANKS)


if __name__ == "__main__":
    main()
