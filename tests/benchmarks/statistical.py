"""The statistical engine beside Thot: both trained on the mixed corpus, and scored on the choice set's sentences.

    uv venv PEER && uv pip install -p PEER 'sil-machine[thot]'
    python tests/benchmarks/statistical.py PEER/bin/python FOLDER [WORKSPACE]

Thot's model is kept in FOLDER, and trained only if it is not there. WORKSPACE is one that has the mixed corpus.
"""

import gzip
import json
import re
import subprocess
import sys
import time
from pathlib import Path

from measuring import DATA, scratch, write_pairs
from sacrebleu import corpus_bleu, corpus_chrf

from workbench import Workspace
from workbench.drafts.engine import Request
from workbench.text.folding import HAN
from workbench.text.languages import language

MIXED = [DATA / f"zh-en/{name}.tsv.gz" for name in ("news", "talks", "everyday", "tourism")]
TUNING = range(27_000, 33_000, 60)
"""Lines of news that Thot holds out, to tune its weights on."""
STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def segmented(source):
    return " ".join(language("zh").words(source))


def write_training(folder):
    lines = [line for file in MIXED for line in gzip.decompress(file.read_bytes()).decode().split("\n")[:-1]]
    pairs = [(segmented(source), target.translate(STRAIGHT)) for source, target in (x.split("\t") for x in lines)]
    folder.mkdir(parents=True, exist_ok=True)
    write_pairs(folder / "train.tsv", (pair for n, pair in enumerate(pairs) if n not in TUNING))
    write_pairs(folder / "tune.tsv", (pairs[n] for n in TUNING))


def thot(python, folder, sources):
    if not (folder / "phrases.txt").exists():
        write_training(folder)
    (folder / "test.txt").write_text("".join(segmented(source) + "\n" for source in sources), encoding="utf-8")
    subprocess.run([python, Path(__file__).with_name("thot_peer.py"), folder], check=True)
    result = json.loads((folder / "test.json").read_text(encoding="utf-8"))
    # It copies the words that it does not know, and writes no opening capital. Neither is held against it.
    drafts = [" ".join(re.sub(f"[{HAN}]", "", draft).split()) for draft in result["drafts"]]
    return [re.sub(r"\w", lambda first: first[0].upper(), draft, count=1) for draft in drafts], result["seconds"]


def ours(ws, sources):
    list(ws.statistical.translate([Request("墨菲和王小明于5月1日参观了3个村子。")]))
    drafts, seconds = [], []
    for source in sources:
        start = time.process_time()
        drafts.append(next(ws.statistical.translate([Request(source)]))[0].text)
        seconds.append(time.process_time() - start)
    print(f"95 in 100 take under {1000 * sorted(seconds)[len(seconds) * 95 // 100]:.0f} ms")
    return drafts, sum(seconds)


def report(name, drafts, seconds, references):
    drafts, wanted = [d.translate(STRAIGHT) for d in drafts], [[r.translate(STRAIGHT) for r in references]]
    print(
        f"{name}: BLEU {corpus_bleu(drafts, wanted).score:.1f}, "
        f"uncased {corpus_bleu(drafts, wanted, lowercase=True).score:.1f}, "
        f"chrF {corpus_chrf(drafts, wanted).score:.1f}, {1000 * seconds / len(drafts):.0f} ms of CPU a sentence"
    )
    return seconds


def main(python, folder, workspace=None):
    lines = (DATA / "gold/choice.zh-en.jsonl").read_text(encoding="utf-8").split("\n")[:-1]
    sentences = [sentence for line in lines for sentence in json.loads(line)["sentences"]]
    sources, references = [s["source"] for s in sentences], [s["reference"] for s in sentences]
    print(len(sources), "sentences")
    theirs = report("Thot", *thot(python, Path(folder), sources), references)
    if workspace:
        own = report("Workbench", *ours(Workspace.open(workspace), sources), references)
    else:
        with scratch() as place, Workspace.create(place / "mixed.workbench") as ws:
            for file in MIXED:
                ws.memory.import_file(file)
            own = report("Workbench", *ours(ws, sources), references)
    print(f"{theirs / own:.1f} times Thot's speed")


if __name__ == "__main__":
    main(*sys.argv[1:])
