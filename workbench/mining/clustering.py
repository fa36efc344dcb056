"""The subjects of many texts: their field, their clusters, and what each step of enrichment gains."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from heapq import heappop, heappush
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from workbench.corpus.arrays import Array
from workbench.errors import WorkbenchError, file_error
from workbench.evaluation.partitions import fit
from workbench.fields.fields import Fields
from workbench.fields.model import STEPS, Subject
from workbench.fields.semantic import Semantics, Space
from workbench.fields.sparse import Sparse
from workbench.fields.statistical import Statistics
from workbench.fields.subjects import subject
from workbench.formats import labelled
from workbench.mining.clusters import MOST_CLUSTERS, Cluster, Comparison, Gain, Grouping, Member
from workbench.mining.sources import Line, Sources, gathered
from workbench.model import Progress, Selection, quietly
from workbench.text.folding import as_written
from workbench.text.languages import Pair

MOST_TEXTS, MOST_CHARACTERS = 20_000, 10_000_000
"""Of more than this, a random sample is read."""
_FOR_ONE_SUBJECT = 2_000_000
_FEWEST_TEXTS = 4


class _Text(NamedTuple):
    origin: str
    number: int
    text: str

    def member(self, cosine: float) -> Member:
        return Member(self.origin, self.number, " ".join(self.text[:200].split()), cosine)


class _Vectors:
    def __init__(self, texts: list[_Text], space: Space, pair: Pair, progress: Progress) -> None:
        self.statistics, self.semantics, self.size = Statistics(pair.source), Semantics(space, pair.source), len(texts)
        for number, each in enumerate(texts):
            if number % 50 == 0:
                progress("Reading the texts", number / len(texts))
            self.statistics.add(words := pair.source.words(each.text))
            self.semantics.add(words)
        self.statistical, self.semantic = self.statistics.vectors(progress), self.semantics.vectors(progress)

    @cached_property
    def _shared(self) -> Sparse:
        """A term of one text alone cannot bring two together."""
        return self.statistical.only(np.bincount(self.statistical.columns)[self.statistical.columns] > 1)

    def of(self, step: str) -> Sparse:
        if step == "combined":
            words, concepts = self._shared.unit(), self.semantic.ontology.unit()
            beside = words._replace(columns=words.columns + len(self.semantics.space.concepts))
            return Sparse.summed([concepts, beside])
        return self._shared if step == "statistical" else self.semantic._asdict()[step]

    def runs(self, step: str, k: int, seeds: range, progress: Progress) -> Iterator[tuple[Array, Array]]:
        from workbench.mining.kmeans import KMeans

        means = KMeans(self.of(step), self.size)
        for done, seed in enumerate(seeds):
            yield means.run(k, seed, partial(_part(progress, done, len(seeds)), "Clustering"))


class Clustering:
    def __init__(self, sources: Sources, fields: Fields) -> None:
        self._sources, self._fields, self._pair = sources, fields, sources.pair

    def subject(
        self,
        chosen: Selection,
        ontology: str | None = None,
        limit: int = 10,
        vectors: bool = False,
        progress: Progress = quietly,
    ) -> Subject:
        """As `fields.subject`, of the chosen texts together."""
        self._fields.space(ontology)
        lines = (_Text(line.origin, 0, line.text) for lines in self._sources.each(chosen, progress) for line in lines)
        texts, notices = self._sample(lines, _FOR_ONE_SUBJECT, progress)
        found = self._fields.subject([each.text for each in texts], ontology, limit, vectors=vectors, progress=progress)
        return found._replace(notice=" ".join([*notices, found.notice]).strip())

    def cluster(
        self,
        chosen: Selection | Path | str,
        k: int | None = None,
        step: str = "statistical",
        ontology: str | None = None,
        seed: int = 0,
        progress: Progress = quietly,
    ) -> Grouping:
        """Files and documents count whole, unless there is only one. Then, as in memories and corpora, each paragraph
        or unit is a text. A path is a labelled table."""
        if step not in STEPS:
            raise WorkbenchError(f"“{step}” is not a kind of vector. Use {', '.join(STEPS)}.")
        space = self._fields.space(ontology)
        if isinstance(chosen, Selection):
            texts, notices = self._sample(self._texts(chosen, progress), MOST_CHARACTERS, progress)
            usual = min(max(round((len(texts) / 2) ** 0.5), 2), 12)
        else:
            texts, notices = self._table(Path(chosen), progress)
            usual = len({each.origin for each in texts})
        k = _checked(usual if k is None else k, len(texts))
        vectors = _Vectors(texts, space, self._pair, progress)
        groups, cosines = next(vectors.runs(step, k, range(seed, seed + 1), progress))
        if groups.max() < 0:
            raise WorkbenchError("These texts have nothing in common by this vector. Choose another, or longer texts.")
        if strays := int((groups < 0).sum()):
            notices.append(f"Texts that are like no cluster, and were left out: {strays:,}.")
        clusters = []
        for group in range(groups.max() + 1):
            progress("Naming the clusters", group / k)
            rows = groups == group
            order = np.flatnonzero(rows)[np.argsort(-cosines[rows], kind="stable")].tolist()
            members = [texts[n].member(float(cosines[n])) for n in order]
            about = subject(vectors.semantics, vectors.semantic.ontology, self._pair, 5, rows)
            leading = vectors.statistics.leading(vectors.statistical.only(rows[vectors.statistical.rows]), 8)
            words = [as_written(word, (texts[n].text for n in order)) for word, _ in leading]
            clusters.append(Cluster(members, next(iter(about.fields), None), about.concepts, words))
        return Grouping(clusters, notices)

    def compare(
        self, table: Path | str, ontology: str | None = None, seeds: int = 5, progress: Progress = quietly
    ) -> Comparison:
        """Clusters a table of texts and their topics by each kind of vector, into as many clusters as it has topics."""
        if seeds < 1:
            raise WorkbenchError("Use one seed or more.")
        space = self._fields.space(ontology)
        texts, notices = self._table(Path(table), progress)
        topics, classes = np.unique([each.origin for each in texts], return_inverse=True)
        if not 2 <= len(topics) <= min(MOST_CLUSTERS, len(texts) // 2):
            cause = f"it needs 2 to {MOST_CLUSTERS} topics and two texts a topic, and has {len(topics):,}"
            raise file_error(table, f"{cause} for {len(texts):,} texts.")
        vectors, gains = _Vectors(texts, space, self._pair, progress), []
        for done, step in enumerate(STEPS):
            report = _part(progress, done, len(STEPS))
            runs = [groups for groups, _ in vectors.runs(step, len(topics), range(seeds), report)]
            fits = np.array([fit(classes, groups.clip(min=0)) for groups in runs])
            gains.append(Gain._make([step, *fits.mean(0).tolist(), *fits.std(0).tolist(), int((runs[0] < 0).sum())]))
        return Comparison(space.ontology.name, len(texts), len(topics), seeds, gains, notices)

    def _texts(self, chosen: Selection, progress: Progress) -> Iterator[_Text]:
        several = sum(len(set(names)) for names in chosen) > 1
        for lines in self._sources.each(chosen, progress):
            if several and isinstance(lines, list):  # memories and corpora come as streams
                yield from [_Text(lines[0].origin, 0, "\n".join(line.text for line in lines))] if lines else []
            else:
                yield from (_Text(line.origin, number, line.text) for number, line in enumerate(lines, 1))

    def _table(self, path: Path, progress: Progress) -> tuple[list[_Text], list[str]]:
        rows = (_Text(topic, n, text) for n, (text, topic) in enumerate(labelled.read_labelled(path, progress), 1))
        return self._sample(rows, MOST_CHARACTERS, progress, path.name)

    def _sample(
        self, texts: Iterable[_Text], most: int, progress: Progress, file: str = ""
    ) -> tuple[list[_Text], list[str]]:
        """In their own order, and the same every time."""
        kept: list[tuple[float, int, _Text]] = []
        size, count, draw, bar = 0, 0, Random(0).random, 0.0
        for count, each in enumerate((each for each in texts if each.text.strip()), 1):
            if count % 20_000 == 0:
                progress("Opening the files", count / (count + 500_000))
            if (lot := draw()) >= bar:
                heappush(kept, (lot, count, each := each._replace(text=each.text[: most // 10])))
                size += len(each.text)
                while size > most or len(kept) > MOST_TEXTS:
                    bar, _, dropped = heappop(kept)
                    size -= len(dropped.text)
        sample = [each for _, _, each in sorted(kept, key=lambda entry: entry[1])]
        gathered([[Line(each.text, file or each.origin) for each in sample]], self._pair)  # refuses the other language
        return sample, [f"A random {len(kept):,} of the {count:,} texts were read."] * (len(kept) < count)


def _part(progress: Progress, done: int, parts: int) -> Progress:
    return lambda task, share: progress(task, (done + share) / parts)


def _checked(k: int, texts: int) -> int:
    if texts < _FEWEST_TEXTS:
        raise WorkbenchError(f"Clustering needs {_FEWEST_TEXTS} texts or more, and there are {texts}.")
    if not 2 <= k <= (most := min(MOST_CLUSTERS, texts // 2)):
        raise WorkbenchError(f"Ask for 2 to {most} clusters of these {texts:,} texts.")
    return k
