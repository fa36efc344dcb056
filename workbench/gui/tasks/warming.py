"""Having the panes' routines compiled on the first start, by a worker that nobody is waiting for."""

import os
import sys
from contextlib import suppress

from workbench import demo
from workbench.folders import cache_folder, resource
from workbench.gui.tasks import lookups
from workbench.model import Progress
from workbench.workspace import Workspace

_TASK = "Getting ready for first use"


def _installation() -> bytes:
    """A shipped file's time tells one installation from the next, whose routines are compiled anew."""
    return ascii((sys.version, resource("icon.svg").stat().st_mtime, os.environ.get("NUMBA_CACHE_DIR"))).encode()


def is_due() -> bool:
    with suppress(OSError):
        return (cache_folder() / "warmed").read_bytes() != _installation()
    return True


def warm(ws: Workspace, progress: Progress) -> None:
    """Does on the sample what the panes will do on the translator's own texts."""
    progress(_TASK, 0)
    with demo.scratch_copy() as path, Workspace.open(path) as sample:
        sample.learn(lambda task, share: progress(_TASK, 0.3))
        name = sample.documents.all()[0].name
        for segment in sample.documents.open(name).between(1, 8):
            progress(_TASK, 0.6 + segment.number / 20)
            lookups.completions(sample, progress, segment.source.text, segment.source.text, (0, 2), name)
            lookups.matches(sample, progress, segment.source, "", 60)
    with suppress(OSError):
        (cache_folder() / "warmed").write_bytes(_installation())
