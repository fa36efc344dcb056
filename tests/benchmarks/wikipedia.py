"""Builds a title lexicon from a made-up dump in the real format, beside `gzip -t` on the same files.

python tests/benchmarks/wikipedia.py [ARTICLES]
"""

import gzip
import random
import resource
import subprocess
import sys
from pathlib import Path

from measuring import scratch, timed_process

sys.path.insert(0, str(Path(__file__).parents[1]))
from wikidumps import BY_TARGET, category_row, page_row, write_table

from workbench import Workspace


def make(folder, size):
    """Half the articles are in both languages, each is in five categories, and those form a tree."""
    rng, categories, articles = random.Random(0), range(1, size // 5), range(size, 2 * size)
    pages = (page_row(n, 14 * (n < size), f"条目{n}的标题") for ids in (categories, articles) for n in ids)
    links = (
        b"(%d,'%s','Title of article %d')" % (n, code, n)
        for n in articles[::2]
        for code in (b"de", b"en", b"fr", b"ja", b"ru")
    )
    members = (
        category_row(n, "", target)
        for ids in (categories[10:], articles)
        for n in ids
        for target in ([n // 10] if n < size else rng.choices(categories, k=5))
    )
    targets = (b"(%d,14,'%s')" % (n, f"条目{n}的标题".encode()) for n in categories)
    tables = {"page": pages, "langlinks": links, "categorylinks": members, "linktarget": targets}
    return [
        write_table(folder, "zh", name, rows, BY_TARGET if name == "categorylinks" else None, newer=True)
        for name, rows in tables.items()
    ]


def cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main(size=1_000_000):
    with scratch() as folder:
        files = make(folder, size)
        rows = length = 0
        for file in files:
            with gzip.open(file) as text:
                while block := text.read(2**24):
                    rows, length = rows + block.count(b"\n("), length + len(block)
        Workspace.create(folder / "w.workbench").close()
        start = cpu()
        subprocess.run(["gzip", "-t", *files], check=True)
        peer = cpu() - start
        labels = [word for n in range(size, size + 40, 2) for word in ("--label", f"条目{n}的标题")]
        command = [
            "-w",
            folder / "w.workbench",
            "domain",
            "titles",
            "t",
            "--dump",
            folder,
            "--category",
            "条目50的标题",
        ]
        run = timed_process([sys.executable, "-m", "workbench", *command, *labels, "--depth", "2", "--json"])
        spent = cpu() - start - peer
        print(f"{rows:,} rows, {length / 2**20:.0f} MB of SQL: {spent:.1f} s of CPU, {run.mb:.0f} MB at the peak")
        print(f"{rows / spent:,.0f} rows a second; {spent / peer:.1f} times gzip -t. {run.output[:50]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
