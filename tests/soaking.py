"""A seeded random working life of one workspace, and the checks on what it leaves."""

import random
import sqlite3
from collections import Counter
from contextlib import closing

from soaking_documents import EN, ZH, DocumentActions, remembered, texts

from workbench import WorkbenchError, Workspace
from workbench.errors import Cancelled
from workbench.memory.memories import WORKING

WEIGHTS = {
    "set": 16, "confirm": 16, "split": 5, "join": 5, "replace": 3, "omit": 3, "move": 4, "mark": 4, "pretranslate": 1,
    "undo": 8, "redo": 5, "add": 1, "revise": 1, "remove": 0.5, "export": 3, "import_memory": 3, "change_memory": 2,
    "import_glossary": 2, "undo_glossary": 1, "look_up": 8, "learn": 0.2, "reopen": 1,
}  # fmt: skip
FATES = ("sound", "sound", "sound", "cut short", "cancelled")


class Soak(DocumentActions):
    def __init__(self, folder, seed, **weights):
        self.folder, self.chance, self.weights = folder, random.Random(seed), WEIGHTS | weights
        self.ws = Workspace.create(folder / "soak.workbench")
        self.documents, self.memories, self.left_behind, self.done = {}, {}, set(), Counter()
        self.glossaries, self.stock = [set()], [self.sentence() for _ in range(12)]

    def run(self, actions):
        for action in self.chance.choices(list(self.weights), list(self.weights.values()), k=actions):
            if not self.documents:
                self.add()
            self.name = self.chance.choice(list(self.documents))
            self.known, self.editor = self.documents[self.name], self.ws.documents.open(self.name)
            assert self.editor.segments() == self.known.segments, f"{self.name} changed by itself"
            self.segment = self.chance.choice(self.known.segments)
            getattr(self, action)()
            self.done[action] += 1

    def importing(self, action, name, pairs, fates=FATES):
        """Says whether it went through: one in five is of a file that is cut short, and one is cancelled."""

        def progress(task, share):
            if fate == "cancelled" and self.chance.random() < 0.7:
                raise Cancelled

        fate, path = self.chance.choice(fates), self.folder / f"{name}.tmx"
        unit = "<tu><tuv xml:lang='zh-CN'><seg>{}</seg></tuv><tuv xml:lang='en'><seg><![CDATA[{}]]></seg></tuv></tu>"
        text = f"<tmx version='1.4'><header/><body>{''.join(unit.format(*pair) for pair in pairs)}</body></tmx>"
        path.write_text(text[:-30] if fate == "cut short" else text, encoding="utf-8")
        try:
            action(path, progress=progress)
        except WorkbenchError:
            assert fate != "sound"
            self.done[fate] += 1
            return False
        assert fate != "cut short"
        return True

    def import_memory(self, sizes=(3, 40, 2_300), fates=FATES):
        # The largest is more than one batch, so that a failure has something to take back.
        name, size = self.chance.choice("abc"), self.chance.choices(sizes, [20, 10, 1][: len(sizes)])[0]
        pairs = [(self.some_sentence(), self.translation()) for _ in range(size)]
        if self.importing(self.ws.memory.import_file, name, pairs, fates):
            self.memories.setdefault(name, set()).update(pairs)
            if size > 2_000:
                self.learn()

    def change_memory(self):
        if not self.memories:
            return
        name, memory, luck = self.chance.choice(list(self.memories)), self.ws.memory, self.chance.random()
        if luck < 0.15 or not 0 < len(self.memories[name]) < 2_000:
            memory.remove(name)
            del self.memories[name]
        elif luck < 0.5:
            memory.configure(name, enabled=self.chance.random() < 0.8, penalty=self.chance.choice([0, 0, 5]))
        else:
            stored, target = self.chance.choice(memory.units(name)), f"{self.translation()} {self.done.total()}"
            self.memories[name].remove(stored.unit[:2])
            if luck < 0.75:
                memory.delete_units([stored.id])
            else:
                memory.change_unit(stored.id, target=target)
                self.memories[name].add((stored.unit.source, target))

    def terms(self):
        return {pair[:2] for pair in self.ws.glossary.pairs()}

    def import_glossary(self):
        words = [(self.chance.randrange(10), self.chance.randrange(10), self.chance.choice(EN)) for _ in range(4)]
        pairs = {(ZH[a] + ZH[b], f"{EN[a]} {EN[b]} {more}") for a, b, more in words}
        if self.importing(self.ws.glossary.import_file, "terms", sorted(pairs)) and pairs - self.glossaries[-1]:
            self.glossaries = [*self.glossaries[-10:], self.glossaries[-1] | pairs]
        assert self.terms() == self.glossaries[-1]

    def undo_glossary(self):
        if len(self.glossaries) > 1:
            assert self.ws.glossary.undo() and self.terms() == self.glossaries[-2]
            self.ws.glossary.redo() if self.chance.random() < 0.3 else self.glossaries.pop()
            assert self.terms() == self.glossaries[-1]

    def look_up(self):
        matches = self.ws.memory.lookup(self.segment.source.text, 95, 10_000, edit_only=True)
        # Splitting may leave a full stop by itself, which matches nothing.
        if any(map(str.isalnum, self.segment.source.text)):
            assert remembered([self.segment]) <= set(texts(matches)), self.segment
        self.ws.memory.lookup(self.sentence())
        self.ws.glossary.find(self.segment.source.text)

    def learn(self):
        self.ws.learn()

    def reopen(self):
        """As a command opens it, or as the window does."""
        self.ws.close()
        self.ws = Workspace.open(self.ws.path, builds=self.chance.random() < 0.5)

    def check(self, queries=40):
        """The file is sound, holds what the model does, and answers as a copy with a new index does."""
        with closing(sqlite3.connect(self.ws.path)) as db:
            assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
            assert not db.execute("pragma foreign_key_check").fetchall()
            assert db.execute("select count(*) from units").fetchone()[0] == sum(m.size for m in self.ws.memory.all())
            with closing(sqlite3.connect(path := self.folder / f"copy {self.done.total()}.workbench")) as copy:
                db.backup(copy)
        held = {m.name: [s.unit[:2] for s in self.ws.memory.units(m.name, limit=10**6)] for m in self.ws.memory.all()}
        confirmed = set(held.pop(WORKING, ()))
        assert {name: sorted(pairs) for name, pairs in held.items()} == {n: sorted(p) for n, p in self.memories.items()}
        live = {pair for known in self.documents.values() for pair in remembered(known.segments)}
        assert live <= confirmed <= live | self.left_behind
        assert [document.name for document in self.ws.documents.all() if document.name not in self.documents] == []
        assert all(self.ws.documents.open(name).segments() == known.segments for name, known in self.documents.items())
        assert self.terms() == self.glossaries[-1]
        pairs = sorted(confirmed) + [pair for each in held.values() for pair in each]
        with Workspace.open(path) as rebuilt:
            rebuilt.learn()
            for pair in self.chance.choices(pairs, k=queries):
                for side, text in enumerate(pair):
                    query = self.chance.choice([text, text[1:], text[:-3]])
                    ours, theirs = (w.facing(side).memory.lookup(query, 60, 9, "", True) for w in (self.ws, rebuilt))
                    assert ours == theirs, query
                assert self.ws.glossary.find(pair[0]) == rebuilt.glossary.find(pair[0])
        path.unlink()
