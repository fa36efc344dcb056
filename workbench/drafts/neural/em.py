"""Joint EM: each model translates monolingual text, and the other learns from those pairs beside the real ones."""

import ctypes
import platform
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from math import exp
from pathlib import Path
from random import Random
from statistics import fmean

import torch
from filelock import FileLock, Timeout

from workbench.drafts.neural import models
from workbench.drafts.neural.fetching import awaited
from workbench.drafts.neural.learner import BATCH, Example, Learner, Tick, batches, translate
from workbench.drafts.neural.runs import Outcome, Plan, Run
from workbench.drafts.neural.texts import Both, Item, Texts
from workbench.errors import Cancelled, WorkbenchError, file_error
from workbench.evaluation.bleu import bleu
from workbench.evaluation.figures import Trial
from workbench.model import Progress

_SAVE_EVERY = 120
_PER_ROUND = 30_000
"""At most this many real pairs, and as many generated ones, drawn afresh for each round."""


def train(run: Run, plan: Plan, progress: Progress) -> Iterator[int]:
    """Gives a side whenever its best model has been saved."""
    with _guarded(run.folder):
        # Another program may have gone on with it since it was read.
        run.outcomes, run.plan = Run.read(run.folder).outcomes, plan
        run.write()
        if not run.turns:
            return
        _keep_freed_memory()
        trainer = awaited(lambda: _Trainer(run), lambda: progress("Preparing the models", 0))
        for number, side in run.turns:
            learner, best = trainer.learners[side], run.best(side)
            run.outcomes.append(trainer.turn(number, side, progress))
            if better := run.best(side) is not best:
                learner.model.save(run.model(side))
            run.write()
            if better:
                yield side


@contextmanager
def _guarded(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / "lock", timeout=0):
            yield
    except Timeout:
        raise file_error(folder, "another Lacuna Workbench is training in this folder.") from None
    except Cancelled:
        raise Cancelled("Training is stopped. It can be resumed from here.") from None
    except OSError as error:
        raise file_error(folder, f"it cannot be written: {error.strerror or error}.") from error
    except (MemoryError, torch.OutOfMemoryError):
        raise WorkbenchError("There is not enough memory to train this model.") from None


def _keep_freed_memory() -> None:
    """glibc gives each step's tensors back to the system, and a quarter of the time goes on getting them again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold, libc = -1, -3, ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 512 << 20)
        libc.mallopt(mmap_threshold, 32 << 20)


def _drawn(items: Sequence[Item], count: int, random: Random) -> list[Item]:
    return random.sample(items, min(count, len(items)))


class _Trainer:
    def __init__(self, run: Run) -> None:
        self._run, self._texts = run, Texts.read(run.folder)
        texts, count = self._texts, len(self._texts.pairs)
        tokens = sum(max(len(a), len(b)) for a, b in texts.pairs) / 3
        one_pass = tokens / BATCH
        self._plan = replace(
            plan := run.plan,
            first_steps=plan.first_steps or round(min(max(15 * one_pass, 300), 10_000)),
            steps=plan.steps or round(max(4 * one_pass * min(_PER_ROUND / count, 1), 20)),
            width=plan.width or (128 if count < 50_000 else 256),
            layers=plan.layers or (2 if count < 50_000 else 3),
        )
        self.learners = {side: self._learner(side) for side in run.sides}

    def _learner(self, side: int) -> Learner:
        run, texts = self._run, self._texts
        checkpoint = run.model(side).with_name(f"checkpoint {side}.safetensors")
        # Once it has a folder of its own, that gives its shape and its vocabulary, and the checkpoint its weights.
        if run.model(side).exists() or run.starts[side]:
            folder = run.model(side) if run.model(side).exists() else Path(run.starts[side])
            return Learner(models.Model(folder, run.pair(side)), checkpoint)
        vocabularies = [
            models.vocabulary([both[n] for both in texts.pairs] + texts.alone[n], run.pair(n).source)
            for n in (side, 1 - side)
        ]
        torch.manual_seed(run.plan.seed)
        models.create(new := run.folder / ".new", run.pair(side), vocabularies, self._plan.width, self._plan.layers)
        learner = Learner(models.Model(new, run.pair(side)), checkpoint)
        shutil.rmtree(new)
        return learner

    def _due(self, number: int, side: int) -> int:
        """The steps that a side has taken by the end of a round."""
        first = 0 if self._run.starts[side] else self._plan.first_steps
        return first + number * self._plan.steps if number >= 0 else 0

    def turn(self, number: int, side: int, progress: Progress) -> Outcome:
        """All that is random follows from the seed, so a resumed run ends as an unbroken one would."""
        run, learner, texts = self._run, self.learners[side], self._texts
        total = sum(self._due(run.plan.rounds, each) for each in run.sides) or 1

        def tick(doing: str, share: float = 0) -> None:
            done = sum(each.steps for each in self.learners.values())
            progress(f"Round {number} of {run.plan.rounds}, {run.pair(side)}: {doing}", done / total)

        random = Random(f"{run.plan.seed} {number} {side}")
        real = _drawn(texts.pairs, _PER_ROUND if number else len(texts.pairs), random)
        real += _drawn(texts.marked, len(real) // 10 if learner.model.markers else 0, random)
        weighted = [(both[side], both[1 - side], 1.0) for both in real]
        if number and run.plan.em:
            weighted += self._generated(side, 2 * len(real), random, partial(tick, "translating"))
        examples = []
        for each in weighted:
            tick("learning")
            examples.append(learner.example(*each))
        self._learn(learner, examples, number, side, partial(tick, "learning"))
        figures = _scores(learner, [(b[side], b[1 - side]) for b in texts.held_out], partial(tick, "scoring"))
        return Outcome(number, side, learner.steps, len(weighted) - len(real), *figures)

    def _generated(self, side: int, most: int, random: Random, tick: Tick) -> list[tuple[str, str, float]]:
        """The E step. A pair weighs as its probability a token does, since a whole long sentence's is always tiny."""
        sentences = _drawn(self._texts.alone[1 - side], min(most, _PER_ROUND), random)
        torch.manual_seed(random.getrandbits(32))
        made = translate(self.learners[1 - side].model, sentences, tick, sampled=True)
        pairs = [(source, text, exp(score)) for (source, score), text in zip(made, sentences, strict=True) if source]
        usual = fmean([weight for *_, weight in pairs] or [1])
        return [(source, text, weight / usual) for source, text, weight in pairs]

    def _learn(self, learner: Learner, examples: Sequence[Example], number: int, side: int, tick: Tick) -> None:
        """The M step."""

        def endless() -> Iterator[list[int]]:
            random, lengths = Random(f"{self._plan.seed} {number}"), [example.length for example in examples]
            while True:
                yield from batches(lengths, BATCH, random)

        begun, saved = self._due(number - 1, side), time.monotonic()
        for places in islice(endless(), learner.steps - begun, self._due(number, side) - begun):
            try:
                tick(0)
            except Cancelled:
                learner.save()
                raise
            torch.manual_seed(self._plan.seed * 10**7 + learner.steps)
            learner.learn([examples[place] for place in places])
            if time.monotonic() > saved + _SAVE_EVERY:
                learner.save()
                saved = time.monotonic()
        learner.save()


def _scores(learner: Learner, held_out: Sequence[Both], tick: Tick) -> tuple[float, float, float]:
    made = translate(learner.model, [source for source, _ in held_out], tick)
    trials = [Trial(source, [target], [text]) for (source, target), (text, _) in zip(held_out, made, strict=True)]
    perplexity = learner.perplexity([learner.example(*both) for both in held_out], tick)
    return bleu(trials, learner.model.pair.target).value, perplexity, exp(-fmean(score for _, score in made))
