"""The endpoint's key: in the system's keyring under the endpoint's address, or in the environment.

A keyring's own error may quote what it was given, so none is passed on, chained or shown.
"""

import os
import re
from contextlib import suppress

import keyring
from keyring.backend import KeyringBackend

from workbench.drafts.settings import ENVIRONMENT, KEY_VARIABLE, Setup
from workbench.errors import WorkbenchError
from workbench.folders import APP

_UNFIT = ("keyring.backends.fail", "keyring.backends.null", "keyrings.alt")
"""The last keeps secrets in a plain file."""
_NO_KEYRING = (
    f"The system's keyring is missing or locked, and a key is never kept in a file. Unlock it, or put the key in the "
    f"environment variable {KEY_VARIABLE} and set the endpoint up to take it from there."
)


def _keyring() -> KeyringBackend:
    chosen = keyring.get_keyring()
    backends: list[KeyringBackend] = getattr(chosen, "backends", [chosen])
    return next(each for each in backends if not type(each).__module__.startswith(_UNFIT))


def checked(key: str) -> str:
    """An HTTP library would refuse any other, with a message that quotes it."""
    if not re.fullmatch(r"[!-~]{1,8000}", key := key.strip()):
        raise WorkbenchError("The key holds a space or a character that no key has. Copy it again.")
    return key


def keep(url: str, key: str) -> None:
    key = checked(key)
    with suppress(Exception):
        return _keyring().set_password(APP, url, key)
    raise WorkbenchError(_NO_KEYRING)


def forget(url: str) -> bool:
    """Says whether it is known to be gone."""
    with suppress(Exception):
        if _kept(url) is not None:
            _keyring().delete_password(APP, url)
        return True
    return False


def _kept(url: str) -> str | None:
    with suppress(Exception):
        return _keyring().get_password(APP, url)
    raise WorkbenchError(_NO_KEYRING)


def key_for(setup: Setup) -> str:
    if not setup.key:
        return ""
    if setup.key == ENVIRONMENT:
        if not (key := os.environ.get(KEY_VARIABLE)):
            raise WorkbenchError(f"The endpoint takes its key from {KEY_VARIABLE}, which is not set.")
    elif not (key := _kept(setup.url)):
        raise WorkbenchError(f"The keyring has no key for {setup.host}. Set the endpoint up again.")
    return checked(key)
