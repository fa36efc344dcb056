"""The soak's actions on documents, each held to a plain model of what it should do to the text."""

from dataclasses import dataclass, field, replace
from itertools import groupby

import pytest

from workbench import WorkbenchError
from workbench.folders import resource
from workbench.formats.documents import read_bilingual, read_document
from workbench.model import Status

ZH = [
    "古镇",
    "西湖",
    "游客",
    "每年",
    "端午节",
    "龙舟",
    "博物馆",
    "名片",
    "老街",
    "寺庙",
    "𠮷祥",
    "龍井",
    "2024年",
    "，",
]
EN = ["town", "lake", "visitors", "yearly", "festival", "boat", "museum", "card", "R&D", "<b>", "*", "é", "2024", "𠮷"]
_UNIT = "<trans-unit id='{}'><source>{}</source></trans-unit>"
_XLIFF = (
    "<xliff version='1.2' xmlns='urn:oasis:names:tc:xliff:document:1.2'><file original='a' datatype='plaintext' "
    "source-language='zh-CN' target-language='en'><body>{}</body></file></xliff>"
)


def squeezed(text):
    return "".join(text.split())


def texts(segments):
    return [(segment.source.text, segment.target.text) for segment in segments]


def without_units(segments):
    """Undoing may put a translation back into the memory under a new id."""
    return [replace(segment, unit=None) for segment in segments]


def in_order(segments):
    return sorted(segments, key=lambda segment: (segment.place, segment.number))


def remembered(segments):
    return {(s.source.text, s.remembered.apart().text) for s in segments if s.remembered}


@dataclass
class Known:
    """What is expected of one document."""

    paragraphs: list[str]
    segments: list
    past: list = field(default_factory=list)
    future: list = field(default_factory=list)


class DocumentActions:
    """Each acts on the `segment` of the `editor` that the run has drawn, whose expected state is `known`."""

    def sentence(self):
        return "临溪" + "".join(self.chance.choices(ZH, k=self.chance.randint(2, 7))) + "。"

    def some_sentence(self):
        return self.chance.choice(self.stock) if self.chance.random() < 0.3 else self.sentence()

    def translation(self):
        return " ".join(["The", *self.chance.choices(EN, k=self.chance.randint(1, 6))]) + "."

    def paragraph(self):
        return "".join(self.some_sentence() for _ in range(self.chance.randint(1, 4)))

    def edit(self, change, expected, refused=False):
        """`expected` gives the sources and targets afterwards. A refusal must change nothing."""
        before = self.known.segments
        if refused:
            with pytest.raises(WorkbenchError):
                change()
            assert self.editor.segments() == before
            return
        change()
        after = self.known.segments = self.editor.segments()
        assert texts(after) == expected()
        assert [segment.number for segment in after] == list(range(1, len(after) + 1))
        if after != before:
            self.known.past, self.known.future = [*self.known.past[-400:], before], []

    def retarget(self, change, target, spreads=False, refused=None):
        def target_of(s):
            open_repeat = s.status is Status.NEW or (s.status is Status.DRAFT and s.origin)
            same = s.id == self.segment.id or (spreads and open_repeat and s.source.text == self.segment.source.text)
            return target if same else s.target.text

        expected = [(s.source.text, target_of(s)) for s in self.known.segments]
        self.edit(change, lambda: expected, self.segment.status is Status.LOCKED if refused is None else refused)

    def set(self):
        text = self.translation() * (self.chance.random() < 0.9)
        if text != self.segment.target.text:
            self.retarget(lambda: self.editor.set(self.segment.number, text), text)

    def confirm(self):
        text = self.translation()
        self.retarget(lambda: self.editor.confirm(self.segment.number, text), text, spreads=True)

    def omit(self):
        self.retarget(lambda: self.editor.omit(self.segment.number, "Not for these readers"), "")

    def mark(self):
        status = self.chance.choice([Status.DRAFT, Status.DRAFT, Status.REVIEWED, Status.LOCKED])
        segment, reviewed = self.segment, status is Status.REVIEWED
        spreads = reviewed and not segment.omitted and segment.target != segment.remembered
        refused = reviewed and not segment.translated
        self.retarget(lambda: self.editor.mark(segment.number, status), segment.target.text, spreads, refused)

    def split(self):
        n, old = self.segment.number, texts(self.known.segments)
        at, cut = (self.chance.randint(0, len(text)) for text in old[n - 1])
        source, target = old[n - 1]
        old[n - 1 : n] = [(source[:at].strip(), target[:cut].strip()), (source[at:].strip(), target[cut:].strip())]
        refused = at in (0, len(source)) or self.segment.status is Status.LOCKED
        self.edit(lambda: self.editor.split(n, at, cut), lambda: old, refused)

    def join(self):
        n, old = self.segment.number, texts(self.known.segments)
        parts = [s for s in self.known.segments[n - 1 : n + 1] if s.paragraph == self.segment.paragraph]
        source = (parts[0].after + parts[-1].before).join(s.source.text for s in parts)
        old[n - 1 : n + 1] = [(source, " ".join(s.target.text for s in in_order(parts) if s.target.text))]
        refused = len(parts) < 2 or any(s.status is Status.LOCKED for s in parts)
        self.edit(lambda: self.editor.join(n), lambda: old, refused)

    def replace(self):
        old, new = self.chance.sample(EN[:8], 2)
        expected = [
            (s.source.text, s.target.text if s.status is Status.LOCKED else s.target.text.replace(old, new))
            for s in self.known.segments
        ]
        self.edit(lambda: self.editor.replace(old, new, match_case=True), lambda: expected)

    def move(self):
        def order():
            return [s.number for s in in_order(self.known.segments) if s.paragraph == self.segment.paragraph]

        n, by, expected, old = self.segment.number, self.chance.choice([-1, 1]), order(), texts(self.known.segments)
        if inside := 0 <= (place := expected.index(n) + by) < len(expected):
            expected.insert(place, expected.pop(place - by))
        self.edit(lambda: self.editor.move(n, by), lambda: old, not inside)
        assert order() == expected

    def pretranslate(self):
        before = self.known.segments
        self.edit(
            self.editor.pretranslate,
            lambda: texts(b if a.status is Status.NEW else a for a, b in zip(before, self.known.segments, strict=True)),
        )

    def turn(self, step, taken, given):
        for _ in range(self.chance.randint(1, 4)):
            if taken:
                assert step()
                given.append(self.known.segments)
                self.known.segments = self.editor.segments()
                assert without_units(self.known.segments) == without_units(taken.pop())

    def undo(self):
        self.turn(self.editor.undo, self.known.past, self.known.future)

    def redo(self):
        self.turn(self.editor.redo, self.known.future, self.known.past)

    def source_file(self, name, paragraphs):
        def marked(opening, closing):
            return [text.replace("龙舟", f"{opening}龙舟{closing}", 1) for text in paragraphs]

        path = self.folder / name
        content = {
            ".txt": "\n".join(paragraphs),
            ".md": "\n\n".join(marked("**", "**")),
            ".html": "".join(f"<p>{text}</p>" for text in marked("<b>", "</b>")),
            ".xlf": _XLIFF.format("".join(map(_UNIT.format, range(99), marked("<g id='1'>", "</g>")))),
        }.get(path.suffix)
        path.write_bytes(content.encode("utf-8-sig") if content else resource("sample/brochure.docx").read_bytes())
        return path

    def add(self):
        if len(self.documents) > 3:
            return self.remove()
        self.done["documents"] += 1
        name = f"{self.done['documents']}{('.txt', '.docx', '.md', '.html', '.xlf')[self.done['documents'] % 5]}"
        paragraphs = [self.paragraph() for _ in range(self.chance.randint(3, 8))]
        self.ws.documents.add(self.source_file(name, paragraphs))
        self.documents[name] = Known(paragraphs, self.ws.documents.open(name).segments())

    def revise(self):
        """A paragraph that is the same keeps its translation."""
        paragraphs, before = list(self.known.paragraphs), self.known.segments
        paragraphs[self.chance.randrange(len(paragraphs))] += self.sentence()
        paragraphs.insert(self.chance.randrange(len(paragraphs)), self.paragraph())
        earlier = self.ws.documents.revise(self.name, self.source_file(self.name, paragraphs)).earlier
        if earlier:
            assert self.ws.documents.open(earlier).segments() == before
            self.ws.documents.remove(earlier)
        self.left_behind |= remembered(before)
        after = self.ws.documents.open(self.name).segments()
        self.documents[self.name] = Known(paragraphs, after)
        old, new = ([texts(parts) for _, parts in groupby(each, lambda s: s.paragraph)] for each in (before, after))
        for parts in (parts for parts in old if any(target for _, target in parts)):
            source = "".join(source for source, _ in parts)
            if self.name.endswith(".docx") or paragraphs.count(source) == self.known.paragraphs.count(source) == 1:
                assert parts in new, (self.name, parts, new)

    def remove(self):
        self.left_behind |= remembered(self.documents.pop(self.name).segments)
        self.ws.documents.remove(self.name)

    def export(self):
        path = self.folder / f"out {self.name}"
        self.ws.documents.export(self.name, path, force=True)
        if bilingual := read_bilingual(path.name, path.read_bytes()):
            written = [squeezed(entry.target.text) for entry in bilingual.entries]
        else:
            written = [squeezed(paragraph.content.text) for paragraph in read_document(path.name, path.read_bytes())[0]]
        path.unlink()
        rest = iter(written)
        for _, parts in groupby(self.known.segments, lambda segment: segment.paragraph):
            parts = in_order(parts)
            # A unit of XLIFF with no translation gets no target, whatever has been moved or omitted in it.
            if bilingual and not any(s.target.text for s in parts):
                continue
            expected = squeezed("".join(s.target.text or s.source.text for s in parts if not s.omitted))
            assert not expected or expected in rest, (expected, written)
