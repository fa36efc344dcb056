"""The licences of all that is in the bundle, gathered from the packages themselves."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|readme.*\.txt|^METADATA$", re.I)
_GPL = re.compile(r"(?<!L)GPL|GNU (Affero )?General", re.I)
_PREFACE = """Lacuna Workbench is under the MIT licence. It comes with the works below, each under its own.
The names of licences are as each package states them; its folder here holds the text that counts, and its description
with its credits. The source of each Python package is at https://pypi.org/project/NAME/VERSION/.

Qt and PySide6 are used under the LGPL, version 3, as is HanTa (LGPL-3.0.txt, which builds on GPL-3.0.txt). They are
separate files in the bundle, and you may replace them. Qt's source is at https://download.qt.io/official_releases/, and
the works within it, such as ICU, are listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
PyInstaller's launcher is under the GPL with an exception that lets it be part of any program.

"""


def _stated(package: Distribution) -> str:
    facts = package.metadata
    classes = [line.split(" :: ")[-1] for line in facts.get_all("Classifier", []) if line.startswith("License")]
    named = facts.get("License", "").replace("UNKNOWN", "")
    return facts.get("License-Expression") or (named if len(named) < 60 else "") or " OR ".join(classes)


def _copy(file: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, place)


def _debian_package(library: str) -> str:
    """Debian knows some of /usr/lib by its older name, /lib."""
    asked = subprocess.run(["dpkg", "-S", f"*/{Path(library).resolve().name}"], capture_output=True, encoding="utf-8")
    return asked.stdout.partition(":")[0]


def gather(folder: Path, entries: list[tuple[str, str, str]]) -> Path:
    """`entries` are PyInstaller's: a place in the bundle, the file that it came from, and its kind."""
    shutil.copytree(Path(__file__).with_name("licences"), folder, dirs_exist_ok=True)
    origins, lines = {origin for _, origin, _ in entries if not origin.endswith(("METADATA", "entry_points.txt"))}, []
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        files = [file for file in package.files or () if str(file.locate()) in origins or ".dist-info" in str(file)]
        if not any(str(file.locate()) in origins for file in files):
            continue
        licence = _stated(package)
        if all(map(_GPL.search, licence.split(" OR "))) and not package.name.lower().startswith("pyinstaller"):
            sys.exit(f"{package.name} is offered only under {licence}, and must not be in the bundle.")
        lines.append(f"{package.name} {package.version}: {licence or 'see its folder'}")
        for file in (file for file in files if _NOTICE.search(file.name) and file.suffix != ".py"):
            _copy(Path(file.locate()), folder / package.name / "-".join(file.parts[1:][-3:]))
    lines.append(f"Python {sys.version.split()[0]}: PSF-2.0")
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(place) / "LICENSE.txt").exists():
            _copy(file, folder / "Python/LICENSE.txt")
    for place, origin, kind in entries:
        if (
            sys.platform == "linux"
            and kind == "BINARY"
            and not origin.startswith((sys.prefix, sys.base_prefix + "/lib/libpython"))
        ):
            name = shutil.which("dpkg") and _debian_package(origin)
            if name and (file := Path("/usr/share/doc", name, "copyright")).exists():
                _copy(file, folder / name / "copyright")
                lines.append(f"{place}: see {name}")
            else:
                print(f"Add the licence of {origin} by hand.", file=sys.stderr)
    (folder / "README.txt").write_text(_PREFACE + "\n".join(lines) + "\n", encoding="utf-8")
    return folder
