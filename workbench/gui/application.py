"""The Qt application: one window at a time, and what happens to unexpected errors."""

import gc
import signal
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from workbench.errors import WorkbenchError
from workbench.folders import resource
from workbench.gui import dialogs, preferences, theme, wording
from workbench.gui.session import Session
from workbench.gui.window import Window
from workbench.gui.workspaces import open_workspace


def _report(session: Session, kind: type[BaseException], error: BaseException, trace: object) -> None:
    session.crashed("".join(traceback.format_exception(error)))


def load_ahead(session: Session) -> None:
    """What placing formatting on a confirm needs: in short steps, while the panes wait for their worker anyway."""
    imports = (partial(import_module, module) for module in ("numpy", "workbench.corpus.cedict"))
    for n, step in enumerate(
        (*imports, lambda: session.ws.candidates, lambda: session.ws.vacancies.renderings("-")), 2
    ):
        QTimer.singleShot(150 * n, session, lambda step=step: session.closed or step())


def run_application(path: Path | None, files: Sequence[Path], reverse: bool, scratch: bool) -> None:
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName("Lacuna Workbench")
    QApplication.setWindowIcon(QIcon(str(resource("icon.svg"))))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if len(files) == 1 and files[0].suffix == ".workbench":
        path, files = files[0], ()
    # Where the translator last worked, which may be a restored backup and not the default.
    first = path = path or next((each for each in preferences.recent_workspaces()[:1] if each.is_file()), None)
    while True:
        wording.use(preferences.text("language"))
        theme.apply()
        try:
            workspace = open_workspace(None, path)
        except WorkbenchError as error:
            dialogs.inform(None, wording.message(str(error)))
            raise
        session = Session(workspace.reversed() if reverse else workspace, scratch and path == first)
        session.learning.warm_up()
        window = Window(session)
        sys.excepthook = partial(_report, session)
        window.show()
        load_ahead(session)
        window.open_files(files)
        gc.freeze()  # or each full collection would walk all that was just loaded, in the middle of typing
        application.exec()
        sys.excepthook = sys.__excepthook__
        if not window.reopen:
            return
        path, files, reverse = window.reopen, (), False
