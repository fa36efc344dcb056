"""Mining texts for frames and word sequences, keeping the frames, and finding them in a sentence."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.corpus.index import LEARNT, Index
from workbench.errors import WorkbenchError
from workbench.mining.patterns.model import Frame, FrameHit, FrameSet, Pattern, Rule, Sentence
from workbench.model import Progress, Selection, quietly
from workbench.store.database import Remembered
from workbench.text.folding import clean, fold

if TYPE_CHECKING:
    from workbench.memory.memories import Memories
    from workbench.mining.executor import Executor
    from workbench.mining.patterns.frequent import Frequent
    from workbench.mining.patterns.sentences import Sentences
    from workbench.mining.sources import Sources

FEWEST_SENTENCES = 200
Files = Sequence[Path | str]


def _usual_support(text: "Sentences") -> int:
    return max(3, round(text.rows.rows**0.5 / 50))


class Patterns:
    """The methods that mine take texts as `ws.terms.extract` does. With a `scheduler` they send them to that cluster.

    `support` is the fewest sentences that must hold a pattern. By default it grows with the texts, from 3.
    """

    def __init__(self, index: Index, side: int, sources: "Sources", memory: "Memories") -> None:
        self._index, self._side, self._sources, self._memory = index, side, sources, memory
        self._store, self._language = index.store.patterns, index.pair[side]
        self._offered = Remembered(self._store.revision, self._worth_offering)

    @contextmanager
    def _reading(
        self, chosen: Selection, scheduler: str | None, progress: Progress, marks: bool
    ) -> "Iterator[tuple[Sentences, Executor]]":
        # Imported here, since finding stored frames in a sentence needs none of it.
        from workbench.mining.executor import Executor
        from workbench.mining.patterns.sentences import Sentences
        from workbench.mining.sources import gathered

        with Executor(scheduler, progress) as executor:
            lines = gathered(self._sources.each(chosen, progress), self._sources.pair, progress, sharded=True)
            # A paragraph that is repeated is no more evidence than it was the first time.
            lines = list({line.text: line for line in lines}.values())
            yield Sentences(self._language, lines, executor, marks), executor

    def mine(
        self,
        files: Files = (),
        documents: Sequence[str] = (),
        memories: Sequence[str] = (),
        limit: int = 500,
        *,
        corpora: Sequence[str] = (),
        name: str | None = None,
        support: int | None = None,
        scheduler: str | None = None,
        progress: Progress = quietly,
    ) -> list[Frame]:
        """Frames, best first. They are kept, in place of any set of that `name`, which is the texts' by default."""
        from workbench.mining.patterns.framing import Framing
        from workbench.mining.patterns.renderings import Renderings

        chosen = Selection(files, documents, memories, corpora)
        with self._reading(chosen, scheduler, progress, marks=True) as (text, executor):
            if (size := text.rows.rows) < FEWEST_SENTENCES:
                needed = f"Frames need at least {FEWEST_SENTENCES:,} different sentences, and a few thousand do better."
                raise WorkbenchError(f"{needed} These texts have {size:,}.")
            framing = Framing(text, _usual_support(text) if support is None else support, executor)
        if not (found := framing.best(limit)):
            raise WorkbenchError("No frame recurs in these texts. Add more text of the same kind.")
        del text, framing
        renderings, frames = Renderings(self._index.view(LEARNT), self._side, self._memory), []
        for number, frame in enumerate(found):
            progress("Finding their translations", number / len(found))
            frames.append(renderings.added_to(frame))
        self._save(clean(name or "").strip() or self.name_of(chosen), frames)
        return frames

    @staticmethod
    def name_of(chosen: Selection) -> str:
        """The name that frames mined from these texts get by default."""
        return clean(chosen.title())

    def _frequent(
        self,
        chosen: Selection,
        support: int | None = None,
        gap: int | None = 2,
        longest: int | None = 5,
        classes: bool = False,
        scheduler: str | None = None,
        progress: Progress = quietly,
    ) -> "Frequent":
        from workbench.mining.patterns.frequent import Frequent

        with self._reading(chosen, scheduler, progress, marks=False) as (text, executor):
            least = 2 * _usual_support(text) if support is None else support
            if text.rows.rows < least:
                raise WorkbenchError(f"A pattern must be in {least:,} sentences. These texts have {text.rows.rows:,}.")
            return Frequent(text.rows, text.written, text.classes() if classes else {}, least, gap, longest, executor)

    def sequences(
        self,
        files: Files = (),
        documents: Sequence[str] = (),
        memories: Sequence[str] = (),
        limit: int | None = 100,
        *,
        corpora: Sequence[str] = (),
        keep: str = "maximal",
        shortest: int = 2,
        **search: Any,
    ) -> list[Pattern]:
        """Words that recur in this order, commonest first: "all" such patterns, the "closed" or the "maximal".

        Further options: `support`; `gap`, the words that may be passed over at each step (2; None for any number);
        `longest` (5); `classes`, to let <number> and <place> stand for their words; `scheduler`; and `progress`.
        """
        return self._frequent(Selection(files, documents, memories, corpora), **search).patterns(keep, shortest, limit)

    def rules(
        self,
        files: Files = (),
        documents: Sequence[str] = (),
        memories: Sequence[str] = (),
        limit: int | None = 100,
        *,
        corpora: Sequence[str] = (),
        confidence: float = 0.5,
        **search: Any,
    ) -> list[Rule]:
        """Which words lead on to which, with the further options of `sequences`."""
        return self._frequent(Selection(files, documents, memories, corpora), **search).rules(confidence, limit)

    def _key(self, name: str) -> str:
        """One memory gives frames in each direction, under the same name."""
        return f"{self._side} {name}"

    def _save(self, name: str, frames: Sequence[Frame]) -> None:
        self._store.save(self._key(name), "frames", len(frames), [frame.plain() for frame in frames])

    def all(self) -> list[FrameSet]:
        own = self._key("")
        return [FrameSet(key.removeprefix(own), size) for key, _, size in self._store.all() if key.startswith(own)]

    def frames(self, name: str | None = None) -> list[Frame]:
        """Of one set, or of all: then a frame that several have comes from the one that knows most of it."""
        if name is None:
            every = (frame for each in self.all() for frame in self.frames(each.name))
            best = {(f.left, f.right): f for f in sorted(every, key=lambda f: (bool(f.renderings), f.score))}
            return sorted(best.values(), key=lambda frame: -frame.score)
        if (content := self._store.content(self._key(name))) is None:
            raise _missing(name)
        return [Frame.from_plain(each) for each in content]

    def drop(self, texts: Sequence[str]) -> int:
        """Takes frames out of every set, and says how many. Three full stops may stand for the slot."""

        def key(text: str) -> str:
            return "".join(fold(text).replace("...", "…").replace("……", "…").split())

        unwanted, dropped = set(map(key, texts)), set[str]()
        with self._store.db.writing():
            for name, size in self.all():
                frames = self.frames(name)
                if len(kept := [frame for frame in frames if key(frame.text) not in unwanted]) < size:
                    self._save(name, kept)
                    dropped |= unwanted & {key(frame.text) for frame in frames}
            for text in texts:
                if key(text) not in dropped:
                    raise WorkbenchError(f"There is no frame “{text}”.")
        return len(dropped)

    def remove(self, name: str) -> None:
        if not self._store.remove(self._key(name)):
            raise _missing(name)

    def _worth_offering(self) -> list[Frame]:
        """The most specific first. Nobody needs to be told of 在…上."""
        plain = self._language.stop_words
        frames = [f for f in self.frames() if len(f.left + f.right) > 2 or not plain.issuperset(f.left + f.right)]
        return sorted(frames, key=lambda f: (not f.renderings, -len("".join(f.left + f.right))))

    def find(self, text: str) -> list[FrameHit]:
        """The kept frames that stand in a text, in its order. Of those that open or close on one word, only the most
        specific. One may open where another closes: 是…，也是…之一."""
        if not (frames := self._offered()):
            return []
        sentence, hits, taken = Sentence(self._language, text), [], set[tuple[int, int]]()
        present = set(sentence.words)
        for frame in frames:
            if present.issuperset(frame.left + frame.right) and (slot := sentence.slot(frame.left, frame.right)):
                parts = sentence.parts(frame, slot)
                if taken.isdisjoint(own := {(half, n) for half, part in enumerate(parts) for n in range(*part)}):
                    taken |= own
                    hits.append(FrameHit(frame, parts))
        return sorted(hits, key=lambda hit: hit.parts)


def _missing(name: str) -> WorkbenchError:
    return WorkbenchError(f"There is no set of frames named “{name}”.")
