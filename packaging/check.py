"""Tries a Linux bundle as a new user would: python packaging/check.py OUT/lacuna-workbench [SCREENSHOT.png]

It is installed into an empty home, made read-only, and run with no network and nothing on the PATH: first the window,
then the main job and each feature with data of its own by the command line. It needs unshare, Xvfb and xdotool, and
ImageMagick for the screenshot.
"""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

OUTLINE = "Food | 食物\n  Tea | 茶\n"
FEATURES = {
    "candidates 名片 --sentence 月湖是临溪的一张名片，每年吸引数百万游客。": "calling card",
    "memory lookup 西湖是杭州的一張名片。 --min 50": "West Lake",
    "vacancies 端午节吃粽子。": "zongzi",
    "dictionary lookup longzhou": "dragon boat",
    "terms extract brochure.docx": "临溪",
    "--reverse terms extract --memory memory": "Spring Festival",
    "spelling check 'A beautifull lake'": "beautiful",
    "evaluate -s best --sample 5": "BLEU",
    "ontology import subjects.txt --name subjects": "",
    "ontology export subjects subjects.rdf": "",
    "ontology import subjects.rdf --name again": "",
    "ontology export again subjects.ttl": "",
    "ontology import subjects.ttl --name thrice": "",
    "ontology concepts thrice": "茶",
    "draft 月湖是临溪的一张名片。 --engine statistical": "Lake",
    "profile --memory memory": "Lexical density",
    "patterns mine --memory memory": "…",
    "field show brochure.docx": "",
    "endpoint set http://127.0.0.1:9/v1 none": "",
    "endpoint off": "",
    "engines": "neural",
}


def call(*command: object, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(list(map(str, command)), env=env, capture_output=True, encoding="utf-8", timeout=600)
    assert not done.returncode and "Traceback" not in done.stderr, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


@contextmanager
def started(*command: object, **options: object) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Trial:
    def __init__(self, bundle: Path, home: Path) -> None:
        self.home, self.place = home, home / ".local/lib/lacuna-workbench"
        self.env = {"HOME": str(home), "TMPDIR": str(home), "PATH": "", "LANG": "C.UTF-8"}
        call(bundle / "install.sh", env=self.env | {"PATH": os.defpath})
        call("mount", "--bind", "-o", "ro", self.place, self.place)
        os.chdir(shutil.copytree(self.place / "_internal/workbench/resources/sample", home / "job"))

    def run(self, *words: object) -> str:
        return call(self.home / ".local/bin/workbench", "-w", "job.workbench", *words, env=self.env)

    def timed(self, *words: object) -> None:
        start = time.monotonic()
        self.run(*words)
        print(f"{' '.join(map(str, words[:2]))}: {time.monotonic() - start:.2f} s")

    def keys_give(self, keys: list[str], wanted: str, screen: dict[str, str]) -> None:
        """Presses them until the demo's segment is saved with that text, as it is 0.4 s after a change."""
        for _ in range(400):
            call("xdotool", "key", "--delay", 0, "ctrl+a", *keys, env=screen)
            time.sleep(0.55)
            file = max(self.home.glob("lacuna-demo-*/*.workbench"), key=os.path.getmtime)
            with closing(sqlite3.connect(file)) as db:
                if re.search(wanted, db.execute("select target from segments where number = 4").fetchone()[0]):
                    return
        raise AssertionError(f"{keys} never gave {wanted}")

    def window(self, title: str, display: str, picture: Path | None) -> None:
        start, screen = time.monotonic(), {**os.environ, "DISPLAY": display}
        with started(self.place / "lacuna-workbench", "demo", env=self.env | {"DISPLAY": display}) as program:
            while subprocess.run(
                ["xdotool", "search", "--onlyvisible", "--name", "brochure", "windowfocus"], env=screen
            ).returncode:
                assert program.poll() is None, "the window did not open"
                time.sleep(0.05)
            times = [f"window {time.monotonic() - start:.1f} s"]
            for what, keys, wanted in (
                ("typing saved", ["1"], "^1$"),
                ("match", ["ctrl+1"], "[a-z]"),
                ("candidate", ["2", "space", "alt+1"], "^2.*[a-z]"),
                ("vacancy", ["3", "space", "F4"], "^3.*[a-z]"),
            ):
                self.keys_give(keys, wanted, screen)
                times.append(f"{what} {time.monotonic() - start:.1f} s")
            if picture:
                call("import", "-window", "root", picture, env=screen)
        print(f"{title}: {', '.join(times)}")
        assert not [log.read_text(encoding="utf-8") for log in self.home.glob(".local/share/*/errors.log")]

    def main_job(self) -> None:
        for line in ("init", "memory import memory.tsv", "glossary import glossary.csv", "document add brochure.docx"):
            self.run(*line.split())
        assert json.loads(self.run("document", "pretranslate", "brochure.docx", "--json"))["filled"]
        Path("subjects.txt").write_text(OUTLINE, encoding="utf-8")
        for line, wanted in FEATURES.items():
            assert wanted in (answer := self.run(*shlex.split(line))), f"{line}\n{answer[:2000]}"
        for segment in map(json.loads, self.run("document", "segments", "brochure.docx", "--json").splitlines()):
            if not segment["target"]:
                self.run("document", "set", "brochure.docx", segment["number"], "Translated.", "--confirm")
        self.run("document", "export", "brochure.docx", "out.docx", "--force")
        with zipfile.ZipFile("out.docx") as exported:
            assert not re.search("[\u4e00-\u9fff]", exported.read("word/document.xml").decode())
        for name in ("terms.tmx", "terms.csv", "terms.xlsx"):
            self.run("glossary", "export", name)
        assert all("Linxi" in Path(name).read_text(encoding="utf-8") for name in ("terms.tmx", "terms.csv"))

    def kernels(self) -> dict[Path, float]:
        return {file: file.stat().st_mtime for file in self.home.glob(".cache/*/kernels/*/*/*.nbc")}

    def uninstall(self) -> None:
        call("umount", "--lazy", self.place)
        call(self.place / "install.sh", "--uninstall", env=self.env | {"PATH": os.defpath})
        assert not self.place.exists() and not list(self.home.glob(".local/**/lacuna-workbench.*"))


def check(bundle: Path, picture: Path | None = None) -> None:
    print(f"{sum(f.lstat().st_size for f in bundle.rglob('*')) / 1e6:.0f} MB")
    xvfb = "Xvfb", "-displayfd", 1, "-screen", 0, "1366x768x24"
    with TemporaryDirectory(prefix="用户 ") as home, started(*xvfb, stdout=subprocess.PIPE) as server:
        trial, display = Trial(bundle, Path(home)), f":{int(server.stdout.readline())}"
        try:
            print(trial.run("--self-test"), end="")
            trial.window("First start", display, None)
            compiled = trial.kernels()
            trial.window("Second start", display, picture)
            trial.main_job()
            assert compiled and compiled.items() <= trial.kernels().items(), "kernels were compiled twice"
            trial.timed("--help")
            trial.timed("memory", "lookup", "西湖是杭州的一张名片。")
        finally:
            trial.uninstall()
    print("The bundle does the main job.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--isolated"]:
        check(*(Path(word).resolve() for word in sys.argv[2:]))
    elif len(sys.argv) in (2, 3):
        os.execvp(
            "unshare",
            ["unshare", "--map-root-user", "--net", "--mount", sys.executable, __file__, "--isolated", *sys.argv[1:]],
        )
    else:
        sys.exit(__doc__)
