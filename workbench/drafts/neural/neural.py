"""The neural engine of one direction: its model, and training."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from workbench.corpus.monolingual import Corpora
from workbench.drafts.engine import Hypothesis, Request
from workbench.drafts.neural import fetching, texts
from workbench.drafts.neural.fetching import WEIGHTS, awaited
from workbench.drafts.neural.runs import Plan, Run
from workbench.errors import WorkbenchError, file_error
from workbench.folders import data_folder
from workbench.memory.memories import Memories
from workbench.model import Progress, quietly
from workbench.store import Store
from workbench.text.languages import Pair

if TYPE_CHECKING:
    from workbench.drafts.neural.models import Model

_LATEST = "neural training"
_USUAL = Plan()


class Neural:
    def __init__(self, store: Store, side: int, memory: Memories, corpora: Corpora) -> None:
        self._store, self._side, self._memory, self._corpora = store, side, memory, corpora
        self._languages = Pair(*store.languages())
        self._pair = self._languages.reversed() if side else self._languages
        self._loaded: tuple[object, Model] | None = None

    @staticmethod
    def missing() -> str:
        """How to add the extra; empty if it is installed."""
        if all(map(find_spec, ("torch", "transformers", "sentencepiece"))):
            return ""
        how = 'Run pip install ".[neural]" in a clone of Lacuna Workbench.'
        if getattr(sys, "frozen", False):
            return f"Neural drafts are not in the desktop bundle, and need the Python install. {how}"
        return f"Neural drafts need PyTorch and transformers, which are not installed. {how}"

    def problem(self) -> str:
        """Why it cannot draft, and what to do about it; empty when it can."""
        if missing := self.missing():
            return missing
        how = "Download, choose or train one in Corpora ▸ Training, or with “workbench model” or “workbench train”."
        if not (folder := self.chosen()):
            return f"No neural model is chosen for {self._pair}. {how}"
        return "" if (folder / WEIGHTS).is_file() else f"The neural model is no longer in {folder}. {how}"

    def translate(
        self, requests: Sequence[Request], best: int = 1, progress: Progress = quietly
    ) -> Iterator[list[Hypothesis]]:
        """A source that is too long for the model gets no draft."""
        if (problem := self.problem()) or not (folder := self.chosen()):
            raise WorkbenchError(problem)
        model = self._model(folder, progress)
        from workbench.drafts.neural.search import search

        for number, request in enumerate(requests):
            yield search(model, request, best, partial(progress, "Drafting", number / len(requests)))

    def _prepare(self, progress: Progress) -> None:
        if missing := self.missing():
            raise WorkbenchError(missing)
        try:
            awaited(lambda: import_module("workbench.drafts.neural.models"), lambda: progress("Loading PyTorch", 0))
        except (ImportError, OSError) as error:
            raise WorkbenchError(f"PyTorch or transformers is installed, but cannot be loaded ({error}).") from error

    def _model(self, folder: Path, progress: Progress) -> "Model":
        # Training replaces the weights whenever a round is better.
        version = folder, (folder / WEIGHTS).is_file() and (folder / WEIGHTS).stat().st_mtime_ns
        if not self._loaded or self._loaded[0] != version:
            self._prepare(progress)
            from workbench.drafts.neural.models import Model

            self._loaded = version, awaited(lambda: Model(folder, self._pair), lambda: progress("Loading the model", 0))
        return self._loaded[1]

    def _chosen(self, side: int) -> str:
        return self._store.setting(f"neural model {side}") or ""

    def chosen(self) -> Path | None:
        """The folder of the model that drafts in this direction."""
        return Path(folder) if (folder := self._chosen(self._side)) else None

    def suggested(self) -> str:
        return fetching.suggested(self._pair)

    @staticmethod
    def home() -> Path:
        """Where downloads go, and training that is given no folder."""
        return data_folder().absolute() / "models"

    def use(self, folder: Path | str, progress: Progress = quietly) -> Path:
        """A model's folder or a training's. The model is loaded first, to see that it suits this direction."""
        folder = Path(folder).absolute()
        if (trained := folder / f"{self._pair.source.tag}_{self._pair.target.tag}").is_dir():
            folder = trained
        self._model(folder, progress)
        self._store.set(f"neural model {self._side}", str(folder))
        return folder

    def download(self, name: str = "", progress: Progress = quietly) -> Path:
        """From the Hugging Face hub, and then uses it. The suggested one by default."""
        self._prepare(progress)
        return self.use(fetching.download(name.strip() or self.suggested(), self.home(), progress), progress)

    def history(self, folder: Path | str | None = None) -> Run | None:
        """The training in a folder, or else this workspace's latest."""
        if folder is None and not ((folder := self._store.setting(_LATEST)) and Path(folder).is_dir()):
            return None
        return Run.read(Path(folder).absolute())

    def train(
        self,
        plan: Plan = _USUAL,
        memories: Sequence[str] = (),
        corpora: Sequence[str] = (),
        folder: Path | str | None = None,
        progress: Progress = quietly,
    ) -> Run:
        """By default on every memory in use and every monolingual corpus, in a new folder under `home`."""
        if missing := self.missing():
            raise WorkbenchError(missing)
        folder = Path(folder).absolute() if folder else self._new_folder()
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise file_error(folder, "it is not an empty folder. Name a new one, or resume the training in it.")
        sides = (1 - self._side, self._side) if plan.both_ways else (self._side,)
        starts = (self._chosen(0), self._chosen(1)) if plan.from_chosen else ("", "")
        if plan.from_chosen and (problem := self.problem()):
            raise WorkbenchError(problem)
        gathered = self._gather(plan, memories, corpora, not all(starts[side] for side in sides), progress)
        run = Run(folder, (self._languages[0].tag, self._languages[1].tag), sides, plan, starts)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_error(folder, f"it cannot be made ({error.strerror}).") from error
        gathered.write(folder)
        run.write()
        return self.resume(folder, progress=progress)

    def _new_folder(self) -> Path:
        name = f"{self._store.path.stem} {datetime.now():%Y-%m-%d}"
        return next(path for n in count(1) if not (path := self.home() / f"{name} {n}").exists())

    def _gather(
        self, plan: Plan, memories: Sequence[str], corpora: Sequence[str], anew: bool, progress: Progress
    ) -> texts.Texts:
        used = [*map(self._memory.named, memories)] or [memory for memory in self._memory.all() if memory.enabled]
        units = ((source, target) for memory in used for _, source, target in self._store.units.pairs(memory.id))
        named = [*map(self._corpora.named, corpora)] or self._corpora.all()
        lines = [chain(*(self._corpora.lines(c.name) for c in named if c.side == side)) for side in (0, 1)]
        return texts.gather(units, lines, self._languages, anew, Random(plan.seed), progress)

    def resume(self, folder: Path | str | None = None, rounds: int | None = None, progress: Progress = quietly) -> Run:
        """From the last checkpoint, up to `rounds` in all. That may be more than were first asked for.

        A direction takes up the trained model if it had none, or if the training went on from the one that it has.
        """
        if not (run := self.history(folder)):
            raise WorkbenchError("There is no training to resume.")
        if run.languages != (self._languages[0].tag, self._languages[1].tag):
            raise file_error(run.folder, f"this training is for another workspace's languages, {run.pair(0)}.")
        plan = run.plan if rounds is None else replace(run.plan, rounds=rounds)
        self._store.set(_LATEST, str(run.folder))
        self._prepare(progress)
        from workbench.drafts.neural.em import train

        for side in train(run, plan, progress):
            if self._chosen(side) in ("", run.starts[side]):
                self._store.set(f"neural model {side}", str(run.model(side)))
        return run
