"""What can be known of the wheel and the bundle without building them."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_wheel_lists_every_package_and_resource():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
    packages = {".".join(file.parent.relative_to(ROOT).parts) for file in ROOT.glob("workbench/**/*.py")}
    assert packages | {"workbench.resources"} == set(listed["packages"])
    patterns, resources = listed["package-data"]["workbench.resources"], ROOT / "resources"
    taken = {file for pattern in patterns for file in resources.glob(pattern)}
    assert {file for file in resources.rglob("*.*") if file.suffix != ".pyc"} <= taken


@pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux desktops")
def test_installing_and_removing_leave_the_users_things_alone(tmp_path):
    def files():
        return {file for file in home.rglob("*") if not file.is_dir() and "lacuna" in str(file.resolve())}

    bundle, home = tmp_path / "bundle", tmp_path / "李 100%"
    shutil.copytree(ROOT / "packaging/linux", bundle / "desktop")
    shutil.copy(ROOT / "resources/icon.svg", bundle / "desktop/lacuna-workbench.svg")
    script = shutil.copy(bundle / "desktop/install.sh", bundle)
    (bundle / "workbench").touch(0o755)
    (work := home / ".local/share/lacuna-workbench/default.workbench").parent.mkdir(parents=True)
    work.touch()
    env, place = {"HOME": str(home), "PATH": os.defpath}, home / ".local/lib/lacuna-workbench"

    for installer in (script, script, place / "install.sh"):
        subprocess.run([installer], env=env, check=True)
    assert (home / ".local/bin/workbench").samefile(place / "workbench")
    entry = (home / ".local/share/applications/lacuna-workbench.desktop").read_text(encoding="utf-8")
    assert f'Exec="{str(place).replace("%", "%%")}/lacuna-workbench" %F' in entry.splitlines()
    subprocess.run([place / "install.sh", "--uninstall"], env=env, check=True)
    assert files() == {work}

    (other := home / ".local/bin/workbench").write_text("another program", encoding="utf-8")
    for words in ([], ["--uninstall"]):
        subprocess.run([script, *words], env=env, check=True)
        assert other.read_text(encoding="utf-8") == "another program"
