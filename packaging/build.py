"""Builds the last commit into a desktop bundle for this system: python packaging/build.py OUT

OUT gets the folder `lacuna-workbench` (on macOS, `Lacuna Workbench.app`), and one file to hand over.
It needs git, uv and, on Linux, binutils and the libraries that the window needs.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def build(out: Path, work: Path) -> None:
    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), check=True, cwd=work)

    python = work / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # A clone and a new environment, so that nothing stray, and no extra such as torch, finds its way in.
    run("git", "clone", "-q", Path(__file__).resolve().parents[1], "clone")
    run("uv", "venv", "-q", "--python", sys.executable, "venv")
    run("uv", "pip", "install", "-q", "--python", python, "./clone", "pyinstaller>=6.16,<7")
    run(python, "-m", "PyInstaller", "-y", "--log-level=WARN", "--distpath", out, "clone/packaging/workbench.spec")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        build(Path(sys.argv[1]).resolve(), Path(folder))
