"""A glossary of 200,000 terms, against reloading it into a spotter after each change. Times are CPU milliseconds."""

import random
import statistics
import time

from measuring import scratch, write_pairs

from workbench import Workspace
from workbench.corpus.cedict import cedict, glosses
from workbench.gui.tasks.glossary import Query, listing
from workbench.model import quietly
from workbench.text.spotting import Spotter

SENTENCE = "云州素有鱼米之乡的美誉，每逢端午节，市民都会在古镇赛龙舟、包粽子，这是中国的非物质文化遗产。"


def timed(name, work, runs=1):
    times = []
    for n in range(runs):
        start = time.process_time()
        work(n)
        times.append(1000 * (time.process_time() - start))
    print(f"{name:34}{statistics.median(times):10,.1f}  (slowest {max(times):,.1f})", flush=True)
    return statistics.median(times)


def main():
    with scratch() as folder, Workspace.create(folder / "big.workbench") as ws:
        pairs = list({entry.simplified: gloss for entry in cedict() for gloss in glosses(entry)[:1]}.items())
        random.Random(1).shuffle(pairs)
        pairs = [*pairs, *((f"{source}区", f"{target} area") for source, target in pairs)][:100_000]
        terms, path = ws.glossary, write_pairs(folder / "big.tsv", pairs)
        timed("import", lambda _: print(terms.import_file(path)))
        with Workspace.open(ws.path) as worker:
            worker.glossary.find(SENTENCE)
            timed("add a term", lambda n: terms.add(f"云州{n}", f"Yunzhou {n}"), 20)
            both = timed(
                "add, then recognise elsewhere",
                lambda n: (terms.add(f"古镇{n}", f"old town {n}"), worker.glossary.find(SENTENCE)),
                20,
            )
            peer = timed("reload a spotter", lambda _: Spotter(ws.pair.source, ((p.source, p) for p in terms.pairs())))
            print(f"ratio {both / peer:.4f}")
            for text in ("", "文化", "e", "dragon boat"):
                timed(f"list {text!r}", lambda _, text=text: listing(worker, quietly, Query(text), 0, 300), 5)
        timed("undo", lambda _: terms.undo(), 5)
        timed("add, then every pair", lambda n: (terms.add(f"湖{n}", f"lake {n}"), list(terms.pairs())), 5)
        timed("conflicts", lambda _: terms.conflicts())
        for extension in ("tbx", "csv"):
            timed(f"export {extension}", lambda _, name=f"out.{extension}": terms.export(folder / name))


if __name__ == "__main__":
    main()
