# PyInstaller's recipe, for every system. build.py runs it.
import sys
import uuid
from importlib.metadata import version
from pathlib import Path

sys.path.append(SPECPATH)
import contents
import finishing
import licences

HERE, WORK, RELEASE = Path(SPECPATH), Path(workpath), version("lacuna-workbench")
modules, files = contents.collected()
(WORK / "build-id").write_text(uuid.uuid4().hex[:12], encoding="ascii")
icon = str(finishing.icon(WORK / {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform, "icon.png")))

found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[SPECPATH],
    datas=[*files, (str(WORK / "build-id"), ".")],
    hiddenimports=[*modules, "kernel_cache"],
    excludes=contents.EXCLUDED,
    # The LGPL asks that it can be replaced.
    module_collection_mode={"HanTa": "py"},
)
binaries, datas = ([entry for entry in each if contents.wanted(*entry)] for each in (found.binaries, found.datas))
# That hook imports nltk at the start of every process, to show it data that the program never reads.
scripts = [script for script in found.scripts if script[0] != "pyi_rth_nltk"]
archive = PYZ(found.pure)
programs = [
    EXE(archive, scripts, name=name, console=console, icon=icon if sys.platform != "linux" else None,
        exclude_binaries=True, upx=False, argv_emulation=not console)
    for name, console in (("workbench", True), ("lacuna-workbench", False))
]
notices = licences.gather(WORK / "licences", [*found.pure, *binaries, *datas])

if sys.platform == "darwin":
    # The application starts the first program that is named.
    folder = COLLECT(*reversed(programs), binaries, datas, Tree(str(notices), "licences"), name="lacuna-workbench")
    BUNDLE(folder, name="Lacuna Workbench.app", icon=icon, version=RELEASE, bundle_identifier="lacuna-workbench",
           info_plist=finishing.PLIST)
else:
    COLLECT(*programs, binaries, datas, name="lacuna-workbench", upx=False)
finishing.finish(Path(DISTPATH), notices, RELEASE)
