"""What each system wants around the programs: an icon, file associations, and one file to hand over."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from workbench.folders import resource

HERE = Path(__file__).parent
_OPENED = ["docx", "pptx", "xlsx", "xlf", "xliff", "sdlxliff", "tmx", "tbx"]
PLIST = {
    "LSBackgroundOnly": False,
    "LSMinimumSystemVersion": "14.0",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {"CFBundleTypeName": name, "CFBundleTypeExtensions": kinds, "CFBundleTypeRole": "Editor", "LSHandlerRank": rank}
        for name, kinds, rank in (("Workspace", ["workbench"], "Owner"), ("Document", _OPENED, "Alternate"))
    ],
}


def icon(path: Path) -> Path:
    """In the format that the name ends with."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(resource("icon.svg")))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        sys.exit(f"Qt could not write {path.name}.")
    return path


def finish(out: Path, licences: Path, version: str) -> None:
    folder, name = (
        out / "lacuna-workbench",
        f"lacuna-workbench-{version}-{platform.system()}-{platform.machine()}".lower(),
    )
    if sys.platform == "darwin":
        source = "-volname", "Lacuna Workbench", "-srcfolder", out / "Lacuna Workbench.app"
        subprocess.run(["hdiutil", "create", "-ov", *source, out / f"{name}.dmg"], check=True)
        return
    shutil.copytree(licences, folder / "licences")
    if sys.platform == "win32":
        if not shutil.which("iscc"):
            sys.exit(f"{folder} is built. For an installer too, put Inno Setup's iscc on the PATH.")
        options = f"/DVersion={version}", f"/DBundle={folder}", f"/O{out}", f"/F{name}"
        subprocess.run(["iscc", "/Q", *options, HERE / "windows/installer.iss"], check=True)
        return
    shutil.copytree(HERE / "linux", folder / "desktop")
    (folder / "desktop/install.sh").rename(folder / "install.sh")
    shutil.copyfile(resource("icon.svg"), folder / "desktop/lacuna-workbench.svg")
    owner = "--owner=0", "--group=0"
    subprocess.run(["tar", "-C", out, *owner, "-czf", out / f"{name}.tar.gz", folder.name], check=True)
