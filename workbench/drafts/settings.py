"""Which engine drafts, and where the endpoint is.

These are kept in the user's data folder and never in a workspace, so a workspace that someone else sends cannot make
text leave the machine.
"""

import ipaddress
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import WorkbenchError, file_error
from workbench.folders import data_folder
from workbench.model import ENGINES, Origin
from workbench.text.folding import clean

KEY_VARIABLE = "WORKBENCH_ENDPOINT_KEY"
KEYRING, ENVIRONMENT = "keyring", "environment"
TIMEOUT, LONGEST_TIMEOUT = 120, 3600
SENT = (
    "Each request holds the sentence or paragraph, your translation so far, up to three sentences around it with "
    "their translations, up to three memory matches, and its terms and vacancies. Nothing is sent until you ask."
)
# Narrow, so that no two parsers can disagree about the host, and no password or key can be saved as part of it.
_ADDRESS = re.compile(r"(?ai)(https?)://([a-z\d][\w.-]{0,252}|\[[\da-f:]+\])(:\d{1,5})?((?:/[\w.~%@:-]*)*)")


class Setup(NamedTuple):
    """Make one with `checked`."""

    url: str
    model: str
    timeout: float = TIMEOUT
    """Seconds for one answer."""
    key: str = ""
    """Where the key is: KEYRING, ENVIRONMENT, or nowhere. Never the key itself."""

    @property
    def host(self) -> str:
        return self.url.split("/")[2]

    @property
    def secure(self) -> bool:
        return self.url.startswith("https:")

    @property
    def local(self) -> bool:
        name = re.sub(r":\d+$", "", self.host).strip("[]")
        with suppress(ValueError):
            return ipaddress.ip_address(name).is_loopback
        return name == "localhost"

    def disclosure(self) -> str:
        """What is sent where."""
        if self.local:
            where = f"Your text goes to {self.host}, a program on this computer."
        else:
            where = f"Your text leaves this computer for {self.host}, whose owner can read and keep it."
        return " ".join([where, *["It travels unencrypted."] * (not self.local and not self.secure), SENT])


def checked(url: str, model: str, timeout: float = TIMEOUT, key: str = "") -> Setup:
    # The address is never repeated in a message, since a key may have been pasted into it.
    if not (found := _ADDRESS.fullmatch(url.strip())) or int((found[3] or ":1")[1:]) > 65535:
        raise WorkbenchError("An endpoint's address begins with http:// or https://, and holds no password or key.")
    path = found[4].rstrip("/").removesuffix("/chat/completions") if found[4].strip("/") else "/v1"
    setup = Setup(f"{found[1]}://{found[2]}{found[3] or ''}".lower() + path, clean(model).strip(), timeout, key)
    if not setup.model:
        raise WorkbenchError("Name the model, as the endpoint knows it.")
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise WorkbenchError("The time to wait is at most an hour, in seconds.")
    if key and not (setup.secure or setup.local):
        raise WorkbenchError("A key is never sent unencrypted to another computer. Use an https:// address.")
    return setup


def _file() -> Path:
    return data_folder() / "drafts.json"


def _read() -> dict[str, Any]:
    """A damaged file counts as none, which leaves the endpoint off."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_file().read_bytes()))
    return {}


def _write(**values: object) -> None:
    from workbench.formats.files import replacing

    try:
        data_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error(data_folder(), f"it cannot be made ({error.strerror}).") from error
    with replacing(_file()) as file:
        file.write(json.dumps(_read() | values, indent=2).encode())


def endpoint() -> Setup | None:
    with suppress(KeyError, TypeError, AttributeError, WorkbenchError):
        return checked(**_read()["endpoint"])
    return None


def set_endpoint(setup: Setup | None) -> None:
    stranded = not setup and engine() is Origin.ENDPOINT
    _write(endpoint=setup._asdict() if setup else None, engine=Origin.STATISTICAL if stranded else engine())


def engine(name: str | None = None) -> Origin:
    """The one of this name, or else the one that the user has chosen."""
    if name is None:
        return Origin(chosen) if (chosen := _read().get("engine")) in ENGINES else Origin.STATISTICAL
    if name not in ENGINES:
        raise WorkbenchError(f"There is no engine named “{name}”. There are: {', '.join(ENGINES)}.")
    return Origin(name)


def set_engine(name: str) -> None:
    _write(engine=engine(name))
