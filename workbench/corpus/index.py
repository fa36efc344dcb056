"""The corpus index: which generation answers, and when a new one is built."""

import threading
from typing import TYPE_CHECKING

from workbench.corpus.shelf import TAIL_LIMIT, Shelf
from workbench.model import Progress, quietly
from workbench.store import Store
from workbench.store.database import Remembered
from workbench.store.units import Mark
from workbench.text.languages import Pair

if TYPE_CHECKING:
    from workbench.corpus.generation import Generation, View

Layers = tuple[str, ...]
MATCHING: tuple[Layers, Layers] = (("tokens0",), ("tokens1",))
"""By side."""
LEARNT: Layers = ("tokens0", "tokens1", "words0", "words1", "links")
_SLACK = 20
_QUICK = 5_000
"""So many units are learnt in a few seconds."""


class Index:
    """Importing its kernels takes half a second, so that waits until the index is first asked something."""

    def __init__(self, store: Store, pair: Pair, builds: bool, progress: Progress = quietly) -> None:
        """One that `builds` brings itself up to date when asked; any other answers at once from what there is."""
        self.store, self.pair, self.builds, self._progress = store, pair, builds, progress
        self.shelf = Shelf(store.path)
        self.withholds_links = False
        self._generations: dict[Mark, Generation] = {}
        self._views: dict[tuple[Layers, bool], View] = {}
        self._lock = threading.RLock()
        self._known = Remembered(
            store.concepts.revision, lambda: store.concepts.allowed_pairs(pair.source.tag, pair.target.tag)
        )

    def view(self, layers: Layers, waits: bool = True) -> "View":
        """The memories as they now stand, with at least these layers."""
        if self.withholds_links and layers == LEARNT:
            return self.view(())._replace(shards=[])
        view = self._views.get((layers, waits))
        if view is None or view.head != self.store.units.head():
            with self._lock:
                view = self._newest(layers).view(self.store.units)
                if self.builds and (waits or self._size() <= _QUICK) and self._is_behind(layers, _SLACK):
                    self.build(layers, self._progress)
                    view = self._newest(layers).view(self.store.units)
                self._views[layers, waits] = view
                in_use = {view.generation.mark for view in self._views.values()}
                self._generations = {mark: g for mark, g in self._generations.items() if mark in in_use}
        return view

    def ready(self, layers: Layers) -> "View":
        """The same, but it builds only where that is quick. Otherwise it may lack units, or have no shards at all."""
        return self.view(layers, waits=False)

    def refresh(self) -> None:
        """Takes up what another process has built."""
        self._views = {}

    def is_behind(self) -> bool:
        """Whether learning is worth starting unasked."""
        return self._is_behind(LEARNT, _SLACK)

    def _size(self) -> int:
        return sum(memory.size for memory in self.store.units.memories())

    def _newest_mark(self, layers: Layers) -> Mark | None:
        for mark in filter(self.store.units.has, self.shelf.marks()):
            held = self._generations[mark].layers if mark in self._generations else {}
            if all(layer in held or self.shelf.load(mark, layer) for layer in ("units", *layers)):
                return mark
        return None

    def _newest(self, layers: Layers) -> "Generation":
        from workbench.corpus.generation import Generation

        mark = self._newest_mark(layers) or (0, "")
        generation = self._generations.setdefault(mark, Generation(mark, self.pair, self._known))
        missing = [layer for layer in ("units", *layers) if mark[0] and layer not in generation.layers]
        if missing:
            loaded = {layer: arrays for layer in missing if (arrays := self.shelf.load(mark, layer))}
            if len(loaded) < len(missing):  # tidied away by another process just now
                return self._newest(layers)
            generation.add(loaded)
        return generation

    def _is_behind(self, layers: Layers, slack: int) -> bool:
        mark = self._newest_mark(layers)
        units = self.shelf.load(mark, "units") if mark else None
        size = len(units["ids"]) if units else 0
        changed = sum(max(change.size, change.kind == "delete") for change in self.store.units.changes(mark or (0, "")))
        lost = size - self._size()
        return changed > min(TAIL_LIMIT, size // 10 + slack) or lost > size // 2 + slack

    def build(self, layers: Layers = LEARNT, progress: Progress = quietly) -> bool:
        """Makes these layers current, unless so little has changed that the tail serves. Says whether it built."""
        from workbench.corpus import building

        with self.shelf.lock("builder", progress):
            if not self._is_behind(layers, 0):
                return False
            mark = None if self._is_behind((), 0) else self._newest_mark(())
            mark = mark or building.begin(self.store, self.shelf)
            ids = (self.shelf.load(mark, "units") or {})["ids"]
            missing = {layer for layer in layers if not self.shelf.load(mark, layer)}
            for side in (0, 1):
                if f"tokens{side}" in missing:
                    building.tokens(self.store, self.shelf, mark, ids, self.pair, side, progress)
            if missing - {"tokens0", "tokens1"}:
                building.links(self.store, self.shelf, mark, ids, self.pair, progress)
            self.shelf.tidy([mark, self._newest_mark(LEARNT) or mark])
        self.refresh()
        return True
