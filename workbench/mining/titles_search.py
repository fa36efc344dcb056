"""One pass over each file of a dump. What grows with it waits in temporary files, or in arrays of numbers."""

from array import array
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Self

import numpy as np

from workbench.corpus.arrays import Array
from workbench.errors import WorkbenchError
from workbench.formats.wikipedia import Table, title
from workbench.model import Progress
from workbench.text.folding import fold

MAX_TITLES = 500_000
_ARTICLE, _CATEGORY = b"0", b"14"
_UPKEEP = ("hidden categories", "隐藏分类")
"""The parents of the categories in which editors keep track of their chores."""
_FEW_SEEDS, _LEAST_SHARE = 50, 0.02
_SPOOL_BLOCK = 2**22


def _among(values: Array, ascending: Array) -> Array:
    if not len(ascending):
        return np.zeros(len(values), bool)
    among: Array = ascending.take(ascending.searchsorted(values), mode="clip") == values
    return among


class Search:
    """A page is known by its id, and a category by the hash of its name, which is all that some links give."""

    def __init__(
        self,
        tables: Mapping[str, Table],
        other: str,
        side: int,
        labels: Collection[str],
        key: Callable[[str], str],
        progress: Progress,
    ) -> None:
        """`other` is the language linked to, which the labels are in if `side` is 1; `key` makes a title like them."""
        self._tables, self._other, self._side, self._progress = tables, other.encode(), side, progress
        self._labels, self._key, self._stack = labels, key, ExitStack()
        self.seeds = np.empty(0, np.int64)
        """The articles that the labels name."""

    def __enter__(self) -> Self:
        self._links, self._articles, self._names, self._edges = (
            self._stack.enter_context(TemporaryFile())  # noqa: SIM115
            for _ in range(4)
        )
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            self._stack.close()
        finally:
            if isinstance(error, OSError):
                raise WorkbenchError(f"The temporary folder cannot be written: {error.strerror}.") from None

    def _is_label(self, text: bytes) -> bool:
        return bool(self._labels) and self._key(title(text)) in self._labels

    def _read_pages(self) -> None:
        linked, seeds, articles, pages, keys = (array("q") for _ in range(5))
        for rows in self._tables["langlinks"].rows(("ll_from", "ll_lang", "ll_title"), self._progress):
            kept = [(id, text) for id, code, text in rows if code == self._other and text]
            linked.extend(int(id) for id, _ in kept)
            seeds.extend(int(id) for id, text in kept if self._side and self._is_label(text))
            self._links.writelines(b"%s %s\n" % each for each in kept)
        known, columns = np.sort(linked), ("page_id", "page_namespace", "page_title", "page_is_redirect")
        for rows in self._tables["page"].rows(columns, self._progress):
            kept = [(id, text) for id, space, text, redirect in rows if space == _ARTICLE and redirect == b"0"]
            ids = np.array([int(id) for id, _ in kept], np.int64)
            kept = [kept[n] for n in np.flatnonzero(_among(ids, known)).tolist()]
            articles.extend(int(id) for id, _ in kept)
            seeds.extend(int(id) for id, text in kept if not self._side and self._is_label(text))
            self._articles.writelines(b"%s %s\n" % each for each in kept)
            for id, space, text, _ in rows:
                if space == _CATEGORY:
                    pages.append(int(id))
                    keys.append(hash(text))
                    self._names.write(b"%d %s\n" % (hash(text), text))
        self._article_ids, order = np.sort(articles), np.argsort(pages)
        self._category_ids, self._category_keys = np.array(pages)[order], np.array(keys)[order]
        self.seeds = np.intersect1d(np.array(seeds), self._article_ids)

    def _read_links(self) -> None:
        """Keeps a page and its category, for the categories' own pages and for articles in both languages."""
        table, targets, keys = self._tables["categorylinks"], array("q"), array("q")
        if not (by_name := "cl_to" in table.columns):
            for rows in self._tables["linktarget"].rows(("lt_id", "lt_namespace", "lt_title"), self._progress):
                targets.extend(int(id) for id, space, _ in rows if space == _CATEGORY)
                keys.extend(hash(text) for _, space, text in rows if space == _CATEGORY)
        order = np.argsort(targets)
        target_ids, target_keys = np.array(targets)[order], np.array(keys)[order]
        wanted, number = np.union1d(self._article_ids, self._category_ids), hash if by_name else int
        for rows in table.rows(("cl_from", "cl_to" if by_name else "cl_target_id"), self._progress):
            pages = np.array([int(id) for id, _ in rows], np.int64)
            kept = np.flatnonzero(_among(pages, wanted))
            edges = np.stack([pages[kept], np.array([number(rows[n][1]) for n in kept.tolist()], np.int64)], axis=1)
            if not by_name:
                edges = edges[_among(edges[:, 1], target_ids)]
                edges[:, 1] = target_keys[target_ids.searchsorted(edges[:, 1])]
            self._edges.write(edges.tobytes())

    def _links_where(self, column: int, wanted: Array) -> Iterator[Array]:
        """Blocks of the links from these pages (0) or into these categories (1)."""
        size, wanted = self._edges.seek(0, 2), np.sort(wanted)
        self._edges.seek(0)
        while data := self._edges.read(_SPOOL_BLOCK):
            self._progress("Following the categories", self._edges.tell() / size)
            edges = np.frombuffer(data, np.int64).reshape(-1, 2)
            yield edges[_among(edges[:, column], wanted)]

    def _members(self, categories: Array, ids: Array) -> Array:
        """Those of the pages `ids` that are in the categories."""
        inside = np.zeros(len(ids), bool)
        for edges in self._links_where(1, categories):
            inside[ids.searchsorted(edges[_among(edges[:, 0], ids), 0])] = True
        return inside

    def _subcategories(self, categories: Array) -> Array:
        keys: Array = self._category_keys[self._members(categories, self._category_ids)]
        return keys

    def _sizes(self, categories: Array) -> Array:
        """In articles. The categories are ascending."""
        sizes = np.zeros(len(categories), np.int64)
        for edges in self._links_where(1, categories):
            places = categories.searchsorted(edges[_among(edges[:, 0], self._article_ids), 1])
            sizes += np.bincount(places, minlength=len(categories))
        return sizes

    def _lines(self, spool: IO[bytes], wanted: Array | None = None) -> Iterator[tuple[int, str]]:
        size, ids = spool.seek(0, 2), None if wanted is None else set(wanted.tolist())
        spool.seek(0)
        while lines := spool.readlines(_SPOOL_BLOCK // 4):
            self._progress("Following the categories", spool.tell() / size)
            for id, _, text in (line.partition(b" ") for line in lines):
                if ids is None or int(id) in ids:
                    yield int(id), title(text[:-1])

    def categories(self, named: Sequence[str]) -> Array:
        """Reads the dump. Gives the named categories, those that a label names, and those that labels crowd into."""
        self._read_pages()
        asked = {fold(name.replace("_", " ").strip()).removeprefix("category:"): name for name in named}
        chosen, upkeep, seen = [], [], set()
        for key, name in self._lines(self._names):
            folded = fold(name)
            if folded in asked or (not self._side and folded in self._labels):
                chosen.append(key)
                seen.add(folded)
            elif folded in _UPKEEP:
                upkeep.append(key)
        for folded in sorted(asked.keys() - seen):
            raise WorkbenchError(f"This Wikipedia has no category “{asked[folded]}”.")
        if not chosen and not len(self.seeds):
            raise WorkbenchError("No label is the title of an article in both languages. Name a category instead.")
        self._read_links()
        holding = np.concatenate([self.seeds[:0], *(edges[:, 1] for edges in self._links_where(0, self.seeds))])
        keys, counts = np.unique(holding, return_counts=True)
        # Among many labels, one alone in a category is likely a namesake: Equity, the actors' union.
        crowded = (counts >= _LEAST_SHARE * self._sizes(keys)) & (counts > (len(self.seeds) >= _FEW_SEEDS))
        starts: Array = np.union1d(
            np.array(chosen, np.int64), np.setdiff1d(keys[crowded], self._subcategories(np.array(upkeep, np.int64)))
        )
        return starts

    def names(self, categories: Array) -> list[str]:
        """The largest first."""
        sizes = dict(zip(categories.tolist(), self._sizes(categories).tolist(), strict=True))
        return [name for _, name in sorted(self._lines(self._names, categories), key=lambda c: (-sizes[c[0]], c[1]))]

    def titles(self, categories: Array, depth: int) -> list[tuple[str, str]]:
        """Each article's own title and the one that it links to."""
        for _ in range(depth):
            categories = np.union1d(categories, self._subcategories(categories))
        ids = self._article_ids[self._members(categories, self._article_ids)]
        if len(ids) > MAX_TITLES:
            raise WorkbenchError(f"These categories hold over {MAX_TITLES:,} articles. Choose a smaller depth.")
        others = dict(self._lines(self._links, ids))
        return [(text, others[id]) for id, text in self._lines(self._articles, ids)]
