"""What happens to an error that nobody foresaw."""

from contextlib import suppress
from datetime import datetime

from workbench.folders import data_folder
from workbench.gui.wording import tr


def logged(trace: str) -> str:
    """Adds it to the log, and returns what to tell the translator."""
    log = data_folder() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{trace}\n")
    cause = trace.strip().splitlines()[-1]
    return tr("Something unexpected went wrong: {}. Your work is kept. The details are in {}", cause, log)
