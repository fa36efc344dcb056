"""Downloads from the Hugging Face hub, which is contacted nowhere else."""

import re
import shutil
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from workbench.errors import WorkbenchError
from workbench.model import Progress
from workbench.text.languages import Pair

Result = TypeVar("Result")

WEIGHTS, OLD_WEIGHTS = "model.safetensors", "pytorch_model.bin"
_PUBLISHER = "Helsinki-NLP/"
_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_PARTS = re.compile(r"(generation_|tokenizer_)?config\.json|(tokenizer|(target_)?vocab)\.json|\w+\.spm|spiece\.model")


def suggested(pair: Pair) -> str:
    return f"{_PUBLISHER}opus-mt-{pair.source.code}-{pair.target.code}"


def awaited(work: Callable[[], Result], tick: Callable[[], object]) -> Result:
    """Does work that reports no progress in a thread, so that `tick` can show that it goes on, or cancel the wait."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    tick()
    Thread(target=run, daemon=True).start()
    while wait([future], 0.2).not_done:
        tick()
    return future.result()


def download(name: str, parent: Path, progress: Progress) -> Path:
    """Only weights, settings and vocabularies. The folder appears once it is whole."""
    if not _NAME.fullmatch(name):
        raise WorkbenchError(f"“{name}” is not the name of a model on the hub, such as {_PUBLISHER}opus-mt-zh-en.")
    folder = parent / name.replace("/", "--")
    part, total = parent / f".{folder.name}.part", 0

    def fetch() -> None:
        nonlocal total
        import huggingface_hub as hub

        hub.utils.disable_progress_bars()
        sizes = {file.rfilename: file.size or 0 for file in hub.model_info(name, files_metadata=True).siblings}
        # Most OPUS-MT models are published only in PyTorch's older format, which is taken from nobody else.
        weights = OLD_WEIGHTS if WEIGHTS not in sizes and name.startswith(_PUBLISHER) else WEIGHTS
        if weights not in sizes:
            raise WorkbenchError(f"{name}: it has no {WEIGHTS}, and no other kind of weights is read.")
        files = [*filter(_PARTS.fullmatch, sizes), weights]
        total = sum(sizes[file] for file in files)
        for file in files:
            hub.hf_hub_download(name, file, local_dir=part)
        if weights == OLD_WEIGHTS:
            from workbench.drafts.neural.models import convert

            convert(part)
        shutil.rmtree(part / ".cache", ignore_errors=True)
        part.rename(folder)

    def tick() -> None:
        done = 0
        with suppress(OSError):  # files are renamed as they arrive
            done = sum(file.stat().st_size for file in part.rglob("*"))
        progress("Downloading the model", min(done / total, 1) if total else 0)

    try:
        if not folder.exists():
            awaited(fetch, tick)
    except WorkbenchError:
        raise
    except Exception as error:  # the hub's client has no common class for its own errors and its transport's
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise WorkbenchError(
            f"{name}: it could not be downloaded ({cause}). Check the name and the network."
        ) from error
    return folder
