"""What goes into the bundle. Modules are imported by name, so it starts from the packages' own lists of files."""

import re
import sys
from importlib.machinery import all_suffixes
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

APP = "lacuna-workbench"
EXCLUDED = ["tkinter", "pip", "setuptools", "pkg_resources", "pytest", "sqlite_utils.cli", "PySide6.QtNetwork"]
EXCLUDED += ["readline", "_gdbm", "_dbm", "curses"]  # the first two link to GPL libraries
_HOOKED = {"pyside6-essentials", "numpy", "numba", "nltk", "lxml", "scipy", "scikit-learn", "pip"}
"""Large ones, of which PyInstaller takes only what is imported."""
_UNUSED = re.compile(
    r"(^|/)(__pycache__|__pyinstaller|tests?|tools|extras)/|__main__\.py|\.(pyi|pxd|h|hpp|c|cpp|a|lib)$|^\.\."
    r"|^opencc/clib/(bin|lib|include)|^spylls/hunspell/data/(ru|sv)/|morphmodel_dutch|^nltk_data|direct_url\.json"
)
_QT = re.compile(r"Qt6?(Core|Gui|Widgets|Svg|SvgWidgets|DBus|OpenGL|XcbQpa|WaylandClient|WlShellIntegration)\b")
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)|(compose|ibus)platforminput|xdgdesktopportal|/styles/"
    r"|iconengines|imageformats/(lib)?q(svg|ico|gif|jpeg)|wayland-decoration-client|libxdg-shell"
)
"""Lists of what is let in, so that no module of Qt that is offered only under the GPL can come along."""
_SYSTEM = re.compile(
    r"lib(python3|sqlite3|ssl|crypto|ffi|lzma|bz2|zstd|uuid|expat|mpdec|xkbcommon"
    r"|xcb-(cursor|icccm|util|image|keysyms|randr|render-util|shape|xkb))"
)
"""The others are on every Linux desktop, and older copies of them would break its drivers and fonts."""


def dependencies(name: str = APP) -> list[Distribution]:
    needs = map(Requirement, distribution(name).requires or ())
    return [distribution(need.name) for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]


def everything(name: str = APP) -> dict[str, Distribution]:
    found = {canonicalize_name(name): distribution(name)}
    for each in dependencies(name):
        found |= everything(each.name)
    return found


def collected() -> tuple[list[str], list[tuple[str, str]]]:
    """The modules and data of the program and of its own dependencies, and the metadata of all, with their plug-ins."""
    whole = {APP, *(canonicalize_name(each.name) for each in dependencies())} - _HOOKED
    modules, files = [], []
    for name, package in everything().items():
        for file in (file for file in package.files or () if not _UNUSED.search(file.as_posix())):
            suffix = max((each for each in all_suffixes() if file.name.endswith(each)), key=len, default="")
            if name in whole and suffix:
                modules.append(file.as_posix().removesuffix(suffix).removesuffix("/__init__").replace("/", "."))
            elif name in whole or file.name in ("METADATA", "entry_points.txt"):
                files.append((str(file.locate()), str(file.parent)))
    return [module for module in modules if module not in EXCLUDED], files


def wanted(place: str, origin: str, kind: str) -> bool:
    place = Path(place).as_posix()
    if place.startswith("PySide6/") and "/plugins/" in place:
        return bool(_QT_PLUGINS.search(place))
    if "/translations/" in place:
        return "qtbase_zh" in place
    if library := re.search(r"Qt(6[A-Z]\w+|[A-Z]\w+(?=\.(framework|abi3|pyd)|$))", place):
        return bool(_QT.match(library[0]))
    if sys.platform == "linux" and kind == "BINARY" and not origin.startswith(sys.prefix):
        return bool(_SYSTEM.match(place))
    return not _UNUSED.search(place)
