"""CPU time of every feature, at the usual size and at ten times it. Linux only. docs/speed.md gives the method.

    uv run tests/benchmarks/sweep.py [PATTERN] [--keep FOLDER] [--profile]

PATTERN chooses rows. FOLDER keeps the inputs and workspaces for the next run. `--profile` profiles the larger size.
"""

import argparse
import cProfile
import gc
import gzip
import os
import pstats
import re
import resource
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager
from itertools import pairwise
from multiprocessing import active_children, get_context
from pathlib import Path

from measuring import DATA, scratch, write_pairs

sys.path.append(str(Path(__file__).parents[1]))
SIZES = 1, 10
_ROWS = Path(__file__).resolve().with_suffix(".txt")
_HEAVY = "numpy numba PySide6 lxml rjieba pypinyin wordfreq HanTa simplemma rdflib spylls sqlite_utils"
_COMMAND = f"""
import atexit, sys
atexit.register(lambda: print("\\nloads", *(m for m in {_HEAVY.split()} if m in sys.modules), file=sys.stderr))
from workbench.cli.main import main
main()
"""
_LONG = 1.5
"""Seconds through the API, past which the larger command is not run too: it would only add its start-up."""


def rows(window):
    table = (line for line in lines(_ROWS) if line[0] != "#" and ("window:" in line) == window)
    return [(line[:2], *map(str.strip, line[2:].split("|", 1))) for line in table]


def lines(path, encoding="utf-8"):
    data = Path(path).read_bytes()
    return (gzip.decompress(data) if str(path).endswith(".gz") else data).decode(encoding).split("\n")[:-1]


def write_inputs(size):
    from documents import build
    from wikidumps import write_dump

    def write(name, texts):
        Path(name).write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")

    def table(name):
        return [line.split("\t") for line in lines(DATA / name)]

    sentences = {}
    for source, target in table("zh-en/events.tsv") + table("zh-en/finance.tsv.gz"):
        both = re.findall("[^。！？]{8,}[。！？]", source), re.split(r"(?<=[.!?]) ", target)
        sentences |= dict(zip(*both, strict=True)) if len(both[0]) == len(both[1]) else {}
    pairs, terms = list(sentences.items())[: 200 * size], table("zh-en/finance-terms.tsv")[: 500 * size]
    sources, old = [source for source, _ in pairs], table("zh-en/web-3.tsv.gz")[-4_950 * size :] + pairs[::4]
    build("b.docx", sources)
    build("revised.docx", [source[n % 10 == 0 :] for n, source in enumerate(sources)])
    write("b.txt", sources)
    write("en.txt", (" ".join(pair[1] for pair in pairs[n : n + 4]) for n in range(0, len(pairs), 4)))
    topics = table("zh/topics.tsv.gz")[:: 40 // size]
    words = [(" ".join(source), target) for source, target in old[: 1_000 * size]]
    for name, each in {
        "b": pairs,
        "old": old,
        "terms": terms,
        "few": terms[::25],
        "topics": topics,
        "words": words,
    }.items():
        write_pairs(Path(f"{name}.tsv"), each)
    write("zh.txt", (text for text, _ in topics))
    write("news.txt", (text for text, _ in table("en/topics.tsv.gz")[:: 20 // size]))
    write("tree.txt", ("  " * (n % 10 > 0) + term for n, (term, _) in enumerate(terms[::10])))
    write("cilin.txt", lines(DATA / "thesauri/cilin.txt.gz", "gb18030")[: 1_700 * size])
    write_dump(Path("wp"), "zh", "en", {a: (b, f"c{n % 5}") for n, (a, b) in enumerate(terms)}, {})


def copy_state(source, to):
    """A workspace and its index, whose files never change and so are only linked. Nothing else stays cached."""
    for cached in Path(to).glob("cache/*/"):
        if not cached.is_symlink():
            shutil.rmtree(cached)
    for part, copy in (("data", shutil.copy), ("cache/index", os.link)):
        shutil.rmtree(f"{to}/{part}", ignore_errors=True)
        shutil.copytree(f"{source}/{part}", f"{to}/{part}", copy_function=copy)


def cpu(*whose):
    return sum(sum(resource.getrusage(who)[:2]) for who in whose or (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


@contextmanager
def profiled(wanted):
    if not wanted:
        yield
        return
    with cProfile.Profile(time.thread_time) as profile:
        yield
    pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(35)


def by_command(script, command):
    """Its seconds, and the large libraries that it loaded."""
    before = cpu(resource.RUSAGE_CHILDREN)
    words = sys.executable, "-c", script, "-w", "data/w.workbench", *shlex.split(command)
    done = subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command}: {done.stderr}")
    return cpu(resource.RUSAGE_CHILDREN) - before, done.stderr.partition("\nloads")[2].strip()


def by_api(expression, profile):
    """Its seconds, and the longest in which it could not have been cancelled."""
    from workbench import Workspace
    from workbench.gui import tasks
    from workbench.model import Selection

    def translations(editor):
        known = dict(line.split("\t") for line in lines("b.tsv"))
        return [(s.number, known.get(s.source.text, "Text.")) for s in editor.segments()]

    heard = []
    with Workspace.open("data/w.workbench") as ws, profiled(profile):
        names = {"ws": ws, "B": "b.docx", "tasks": tasks, "Selection": Selection, "translations": translations}
        names |= {"editor": lambda: ws.documents.open("b.docx"), "p": lambda *_: heard.append(time.process_time())}
        names |= {"ZH": Selection(["zh.txt"]), "EN": Selection(["news.txt"])}
        before, start = cpu(), time.process_time()
        eval(expression, globals() | names)
        return cpu() - before, max(b - a for a, b in pairwise([start, *heard, time.process_time()]))


def features(size, wanted, profile):
    state = "states/empty"
    for n, (flags, command, expression) in enumerate(rows(window=False)):
        name, made = command or expression, f"states/{n}" if "+" in flags else None
        if wanted(name) or (made and not Path(made).exists()):
            for _ in range(2 if size == 1 and wanted(name) else 1):  # again if it had libraries to load
                copy_state(state, ".")
                modules, (api, silence) = len(sys.modules), by_api(expression, profile and wanted(name))
                if modules == len(sys.modules):
                    break
            if made:
                copy_state(".", made)
            if wanted(name):
                copy_state(state, ".")
                seconds, loads = by_command(_COMMAND, command) if command and (size == 1 or api < _LONG) else (None, "")
                yield name, flags, (seconds, api), f"silent for {silence:.1f} s; " * (silence > 1) + loads
        state = made or state
    copy_state(state, ".")


def in_window(wanted, profile):
    from driver import Driver
    from PySide6.QtCore import QEventLoop, QTimer, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication
    from window import LAUNCH

    from workbench import Workspace
    from workbench.gui import theme
    from workbench.gui.application import load_ahead
    from workbench.gui.session import Session
    from workbench.gui.window import Window

    def workers():
        counts = (Path(f"/proc/{p.pid}/stat").read_text().split()[13:15] for p in active_children())
        return sum(int(n) for both in counts for n in both) / os.sysconf("SC_CLK_TCK") + cpu(resource.RUSAGE_CHILDREN)

    def measure(step):
        """The workers' seconds, and the most that the window's thread spent between two ticks of a timer."""
        ticks, idle, before, loop, timer = [time.thread_time()], [], workers(), QEventLoop(), QTimer(interval=4)

        def tick():
            ticks.append(time.thread_time())
            idle[:] = [] if any(lane.busy for lane in session.lanes) else [*idle, True]
            if len(idle) > 25:
                dialog.reject() if (dialog := QApplication.activeModalWidget()) else loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        window.activateWindow()  # with no window manager, nothing hands the focus back after a dialog
        QTimer.singleShot(10, step)
        loop.exec()
        timer.stop()
        return workers() - before, max(b - a for a, b in pairwise(ticks))

    if wanted("window: launch"):
        yield "window: launch", "*", (None, by_command(LAUNCH, "")[0]), ""
    _application = QApplication.instance() or QApplication([])
    qInstallMessageHandler(lambda *_: None)
    theme.apply()
    window = Window(session := Session(Workspace.open("data/w.workbench", builds=False), scratch=True))
    session.failed.connect(lambda text: print("failed:", text))
    window.show()
    window.activateWindow()
    _application.processEvents()
    load_ahead(session)
    gc.freeze()
    names = {
        "window": window,
        "session": session,
        "view": window.translate,
        "keys": Driver(None, window),
        "B": "b.docx",
    }
    names["do"] = lambda id: window.commands.actions[id][0].handler()
    tabs = [
        ("", f"window: {view.tabText(n)} tab", f"window.show_view({place}), window.{name}.setCurrentIndex({n})")
        for place, name in enumerate(("terms", "corpora"), 1)
        for view in [getattr(window, name)]
        for n in range(view.count())
    ]
    for n, (flags, name, expression) in enumerate(rows(window=True) + tabs):
        if wanted(name) or not n:
            with profiled(profile and wanted(name)):
                figures = measure(lambda expression=expression: eval(expression, globals() | names))
            yield name, flags, figures, "blocks" * (figures[1] > 0.05)
    window.close()
    window.deleteLater()


def listed(*arguments):
    gc.set_threshold(50_000)
    return list(in_window(*arguments))


def apart(*arguments):
    """The window has a process of its own, in which nothing has been loaded ahead."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield from pool.submit(listed, *arguments).result()


def shown(figures):
    return ["–" if each is None else f"{each:.3f}" if each < 0.1 else f"{each:.2f}" for each in figures]


def sweep(folder, pattern, profile):
    from workbench import Workspace

    found, wanted = {}, re.compile(pattern).search
    for size in SIZES:
        (place := folder.absolute() / str(size)).mkdir(parents=True, exist_ok=True)
        os.environ |= {"WORKBENCH_CACHE": f"{place}/cache", "WORKBENCH_DATA": f"{place}/data"}
        with chdir(place):
            if not Path("states/empty").exists():
                write_inputs(size)
                Path("cache/index").mkdir(parents=True)
                (dictionary := place.with_name("cedict")).mkdir(exist_ok=True)
                Path("cache/cedict").symlink_to(dictionary)
                Workspace.create("data/w.workbench").close()
                by_command(_COMMAND, "vacancies 粽子")  # the dictionary is indexed only once
                copy_state(".", "states/empty")
            parts = [features(size, wanted, profile and size > 1)]
            if pattern.startswith("window") or not pattern:
                parts.append(apart(wanted, profile and size > 1))
            for name, flags, figures, notes in (row for part in parts for row in part):
                print(f"{size:2}× {name[:42]:42}", *(f"{each:>6}" for each in shown(figures)), notes, flush=True)
                found.setdefault((name, flags), []).append(figures)
    for window, headings in enumerate((("Command", "API"), ("Workers", "Longest block"))):
        print(f"\n| Seconds of CPU | {' | '.join(f'{each} | at 10×' for each in headings)} |\n|{' --- |' * 5}")
        for (name, flags), (usual, large) in found.items():
            if "*" in flags and name.startswith("window") == window:
                title = name.removeprefix("window: ").capitalize() if window else f"`{name}`"
                print(f"| {title} | {' | '.join(shown((usual[0], large[0], usual[1], large[1])))} |")
    print(f"\nThe sweep took {cpu():.0f} s of CPU.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--profile", action="store_true")
    given = parser.parse_args()
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "OPENBLAS_NUM_THREADS": "1"}
    gc.set_threshold(50_000)  # as the program does
    with scratch() as temporary:
        sweep(given.keep or temporary, given.pattern, given.profile)
