"""The workspace's alignments, seen from one direction. Each keeps the direction in which it was made."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.alignment.editor import AlignmentEditor
from workbench.alignment.groups import Alignment, Group, State
from workbench.errors import WorkbenchError
from workbench.folders import numbered
from workbench.memory.memories import Memories
from workbench.model import Progress, Report, Unit, quietly
from workbench.store import Store
from workbench.text.folding import clean
from workbench.text.languages import Pair

if TYPE_CHECKING:
    from workbench.corpus.sentence_aligner import Link


class Alignments:
    def __init__(self, store: Store, side: int, pair: Pair, memory: Memories) -> None:
        self._store, self._concepts = store.alignments, store.concepts
        self._side, self._pair, self._memory = side, pair, memory

    def _known(self) -> list[tuple[str, str]]:
        return self._concepts.allowed_pairs(self._pair.source.tag, self._pair.target.tag)

    def sentences(
        self, source: Path | str, target: Path | str, lines: bool = False, progress: Progress = quietly
    ) -> tuple[list[str], list[str], list["Link"]]:
        """Two documents' sentences and their links. Nothing is kept. With `lines`, each line is one sentence."""
        from workbench.alignment import building, texts

        ours, theirs = (
            texts.by_line(path) if lines else texts.split(path, texts.paragraphs_of(path), self._pair[side])
            for side, path in enumerate(map(Path, (source, target)))
        )
        return ours.sentences, theirs.sentences, building.links(ours, theirs, self._pair, self._known(), progress)

    def add(
        self, source: Path | str, target: Path | str | None = None, name: str = "", progress: Progress = quietly
    ) -> Alignment:
        """Aligns two documents or two folders; or one document, or one folder, that holds both languages."""
        from workbench.alignment.building import build

        name, notices = clean(name).strip(), list[str]()
        if self._store.find(name):
            raise WorkbenchError(f"There is already an alignment named “{name}”.")
        groups = build(Path(source), Path(target) if target else None, self._pair, self._known(), notices, progress)
        # The files may have been named in either order.
        if target and groups and groups[0].files == clean(f"{Path(target).name} ↔ {Path(source).name}"):
            source = target
        with self._store.db.writing():
            stem = name or clean(Path(source).resolve().stem) or "alignment"
            name = next(each for each in numbered(stem) if not self._store.find(each))
            self._store.add(name, self._side, list(map(clean, notices)), groups)
        return next(each for each in self.all() if each.name == name)

    def all(self) -> list[Alignment]:
        found = []
        for name, notices, states in self._store.all():
            sound = sum(size for state, size in states.items() if State(state).is_sent)
            found.append(Alignment(name, sum(states.values()), sound, states.get(State.DOUBTFUL, 0), notices))
        return found

    def _find(self, name: str) -> tuple[int, int]:
        if found := self._store.find(name):
            return found
        raise WorkbenchError(f"There is no alignment named “{name}”.")

    def open(self, name: str) -> AlignmentEditor:
        return AlignmentEditor(self._store, self._find(name)[0])

    def groups(self, name: str) -> list[Group]:
        return self.open(name).groups()

    def remove(self, name: str) -> None:
        """What it has sent to a memory stays there."""
        self._store.remove(self._find(name)[0])

    def send(self, name: str, memory: str | None = None, progress: Progress = quietly) -> Report:
        """Puts the sound and the accepted groups into the memory of that name, or else of its own: all or none."""
        report, turned = Report(name), self._find(name)[1] != self._side
        pair, groups = self._pair.reversed() if turned else self._pair, self.groups(name)
        if not any(group.state.is_sent for group in groups):
            raise WorkbenchError("No group is sound yet. Accept those that are right.")

        def units() -> Iterator[Unit]:
            between = [" " if pair[side].spaced else "" for side in (0, 1)]
            files = context = ""
            for n, group in enumerate(groups):
                progress("Sending to the memory", n / len(groups))
                context, files = context if group.files == files else "", group.files
                if group.state.is_sent:
                    source, target = between[0].join(group.source), between[1].join(group.target)
                    details = (("prop:x-aligned", files),)
                    yield Unit(source, target, context=None if turned else context, details=details).facing(turned)
                else:
                    report.reasons[group.state.value] += 1
                context = group.source[-1] if group.source else context

        return self._memory.add_units(units(), memory or name, report, progress)
