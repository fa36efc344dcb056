"""The built-in engine, seen from one direction."""

import json
import threading
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from workbench.candidates.dictionaries import Dictionaries
from workbench.corpus.index import LEARNT, Index
from workbench.drafts.engine import Hypothesis, Request
from workbench.errors import WorkbenchError
from workbench.model import Progress, quietly

if TYPE_CHECKING:
    from workbench.corpus.generation import View
    from workbench.drafts.statistical.decoder import Decoder
    from workbench.drafts.statistical.names import Names
    from workbench.drafts.statistical.tuning import Tuning

LEAST, LEAST_TO_TUNE = 50, 1_000
"""Units in the memories that are switched on."""
_FORMAT = 2
"""Raised whenever the model's arrays change their meaning."""
_RATES = (0.015, 0.012, 0.008, 0.004)
"""Of tuning, by round. Weights that go far beyond what the lists have shown find worse drafts outside them."""


class Statistical:
    """An `Engine`. Its kernels are imported when it is first asked to work."""

    def __init__(self, index: Index, side: int) -> None:
        self._index, self._store, self._side = index, index.store, side
        self._dictionaries, self._setting = Dictionaries(index, side), f"statistical weights {side}"
        self._lock = threading.RLock()
        self._names: tuple[object, Names] | None = None
        self._decoder: tuple[object, Decoder] | None = None

    def _size(self) -> int:
        return sum(memory.size for memory in self._store.units.memories() if memory.enabled)

    def problem(self) -> str:
        """Why it cannot draft, or nothing."""
        if (size := self._size()) >= LEAST:
            return ""
        return (
            f"Statistical drafts need at least {LEAST:,} units in the memories that are switched on, "
            f"and these hold {size:,}. Import a memory: drafts become useful with tens of thousands."
        )

    def prepare(self, progress: Progress = quietly) -> None:
        """Builds what is missing or stale, and loads it. Confirmed segments count without that."""
        self._prepared(progress)

    def translate(
        self, requests: Sequence[Request], best: int = 1, progress: Progress = quietly
    ) -> Iterator[list[Hypothesis]]:
        decoder = self._prepared(progress)
        for n, request in enumerate(requests):
            yield decoder.drafts(request, max(best, 1), partial(progress, "Drafting", n / len(requests)))

    def weights(self) -> dict[str, float]:
        """Those that tuning has found, or nothing while the defaults serve."""
        tuned: dict[str, float] = json.loads(self._store.setting(self._setting) or "{}")
        return tuned

    def reset(self) -> None:
        """Goes back to the default weights."""
        self._keep({})

    def _keep(self, weights: dict[str, float]) -> None:
        with self._store.writing():
            self._store.set(self._setting, json.dumps(weights))

    def _view(self, progress: Progress) -> "View":
        if problem := self.problem():
            raise WorkbenchError(problem)
        view = self._index.ready(LEARNT)
        counted = sum(len(shard.ids) for shard, _ in view.shards)
        if not len(view.generation.ids) or (self._index.builds and counted < self._size()):
            self._index.build(LEARNT, progress)
            self._index.refresh()
            view = self._index.ready(LEARNT)
        return view

    def _prepared(self, progress: Progress) -> "Decoder":
        from workbench.corpus.aligner import watched
        from workbench.drafts.statistical.decoder import Decoder
        from workbench.drafts.statistical.features import weights_of
        from workbench.drafts.statistical.model import TASK
        from workbench.drafts.statistical.phrasebook import Phrasebook
        from workbench.drafts.statistical.writing import Writer

        with self._lock:
            view, store = self._view(progress), self._store
            revisions = store.dictionaries.revision(), store.corpora.revision(), store.domains.revision()
            state = view.generation, view.head, self.weights(), revisions
            if not self._decoder or self._decoder[0] != state:
                names = self._current(view, progress)
                weights = weights_of(self.weights())
                book = Phrasebook(view, names.model, weights, self._dictionaries, store.domains.preferred())
                decoder = Decoder(book, names, Writer(store.units, self._side, book.target))
                if not self._decoder:
                    # The very first draft compiles the kernels, which takes many seconds.
                    words = Request(" ".join(view.generation.vocabulary(self._side).strings[:3]))
                    watched(lambda note: decoder.drafts(words, 1, partial(note, TASK, 1)), progress, TASK)
                self._decoder = state, decoder
            return self._decoder[1]

    def _current(self, view: "View", progress: Progress) -> "Names":
        """The model, within the names that rest on it.

        It lasts as long as the generation, its memories that are switched on, and the target's corpora.
        """
        import numpy as np

        from workbench.drafts.statistical.model import Model, build
        from workbench.drafts.statistical.names import Names

        generation, shelf, family = view.generation, self._index.shelf, f"drafts{self._side}-"
        off = sorted(batch for batch in np.unique(generation.batches).tolist() if not _is_on(view, batch))
        corpora = [corpus for corpus in self._store.corpora.all() if corpus.side != self._side]
        basis = _FORMAT, off, corpora and self._store.corpora.revision()
        layer = f"{family}{zlib.crc32(repr(basis).encode()):08x}"
        if self._names and self._names[0] == (generation, layer):
            return self._names[1]
        with shelf.lock("drafts", progress):
            if not (arrays := shelf.load(generation.mark, layer)):
                rows = np.flatnonzero(~np.isin(generation.batches, off))
                arrays = dict(build(generation, self._side, rows, self._store.corpora, progress).arrays)
                with shelf.lock("builder", progress):
                    shelf.discard(generation.mark, family)
                    shelf.save(generation.mark, layer, arrays)
                arrays = shelf.load(generation.mark, layer) or arrays
        self._names = (generation, layer), Names(Model(generation, self._side, arrays))
        return self._names[1]

    def tune(self, progress: Progress = quietly) -> "Tuning":
        """Fits the weights to units that are held out of a second model, and keeps them if they do better on others."""
        import numpy as np

        from workbench.corpus.fuzzy import EXCLUDED
        from workbench.drafts.statistical import features, tuning
        from workbench.drafts.statistical.model import build
        from workbench.drafts.statistical.names import Names
        from workbench.drafts.statistical.phrasebook import Phrasebook

        if (size := self._size()) < LEAST_TO_TUNE:
            raise WorkbenchError(f"Tuning needs at least {LEAST_TO_TUNE:,} units, and the memories hold {size:,}.")
        self._index.build(LEARNT, progress)
        view, side = self._view(progress), self._side
        generation, handicaps = view.generation, view.shards[-1][1]
        if len(runs := tuning.held_out(generation, side, handicaps)) < 6:
            raise WorkbenchError("Tuning needs units of one sentence, and most of these are longer.")
        handicaps = tuning.without(generation, handicaps, np.concatenate(runs))
        model = build(generation, side, np.flatnonzero(handicaps != EXCLUDED), self._store.corpora, progress)
        view, names = view._replace(shards=[(generation, handicaps)]), Names(model)
        fitted: list[tuning.Example] = []
        checked: list[tuning.Example] = []
        for n, run in enumerate(runs):
            for row in run.tolist():
                if stored := self._store.units.get(int(generation.ids[row])):
                    example = stored.unit.facing(side).source, generation.tokens(1 - side).rows.row(row)
                    (checked if n % 3 == 1 else fitted).append(example)
        done, planned = iter(range(1 << 30)), len(_RATES) * len(fitted) + 2 * len(checked)

        def score(examples: list[tuning.Example], pools: Sequence[tuning.Pool] = ()) -> float:
            book = Phrasebook(view, model, weights, self._dictionaries)
            return tuning.drafted(examples, book, names, lambda: progress("Tuning", next(done) / planned), pools)

        weights, pools = features.weights_of(self.weights()), [tuning.Pool() for _ in fitted]
        before = score(checked)
        for rate in _RATES:
            score(fitted, pools)
            weights = tuning.improved(pools, weights, features.weights_of({}), rate)
        result = tuning.Tuning(len(fitted) + len(checked), before, score(checked))
        if result.kept:
            self._keep({name: round(w, 4) for name, w in zip(features.DEFAULTS, weights.tolist(), strict=True)})
        return result


def _is_on(view: "View", batch: int) -> bool:
    return batch in view.memories and view.memories[batch].enabled
