"""A flat list of runs as content, and content as runs again."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from workbench.content import Code, Content
from workbench.formats.placing import stretches
from workbench.formats.xmlfiles import Element
from workbench.text.folding import clean

Properties = dict[str, str | Element]
"""A run's attributes and child elements, by name."""

_LOOKS = {"b": "bold", "i": "italic", "u": "underline", "strike": "strike", "highlight": "highlight", "link": "link"}
_EMPHASIS = {*_LOOKS, "baseline", "vertAlign"}
_SEEN_ON_BLANKS = {"u", "strike", "highlight", "link"}


class Run(NamedTuple):
    """Text, or without any, a thing that stands in the text."""

    address: str
    text: str
    properties: Properties
    marks: dict[str, str]
    """The properties that a reader sees, in a form that compares. Runs with equal marks are one."""
    look: str = ""
    label: str = ""


class Line:
    def __init__(self, runs: list[Run]) -> None:
        self.runs, self.text = runs, "".join(run.text for run in runs)
        self._base = _base([run for run in runs if run.text.strip()] or [Run("", "", {}, {})])

    def content(self) -> Content:
        codes: list[Code] = []
        stretch: tuple[int, dict[str, str]] | None = None
        base, end = self._base.marks, 0
        for run in self.runs:
            start, end = end, end + len(run.text)
            if not run.text:
                codes.append(Code(len(codes) + 1, start, start, run.look, run.label, run.address))
            elif stretch and stretch[1] == run.marks:
                codes[stretch[0]] = codes[stretch[0]]._replace(end=end)
            elif run.marks == base or (run.text.isspace() and not _SEEN_ON_BLANKS & run.marks.keys()):
                stretch = None
            else:
                added = {name: value for name, value in run.marks.items() if base.get(name) != value}
                looks = sorted(_LOOKS.get(name, value) for name, value in added.items() if name in _EMPHASIS)
                label = run.label if "link" in added else ""
                stretch = len(codes), run.marks
                codes.append(Code(len(codes) + 1, start, end, " ".join(looks) or "style", label, run.address))
        return Content(self.text, tuple(codes))

    def arranged(self, target: Content, emphasis: dict[str, Properties]) -> Iterator[Run]:
        """The target's runs, and each of the source's things once. `emphasis` is what a translator's own look sets."""
        things = {run.address: run for run in self.runs if not run.text}
        sources = {run.address: run for run in self.runs if run.text}
        for standing, text, over in stretches(target, set(things)):
            yield from map(things.pop, standing)
            if not text:
                continue
            properties = dict(self._base.properties)
            for code in over:
                if source := sources.get(code.data):
                    for name, _ in source.marks.items() ^ self._base.marks.items():
                        properties.pop(name, None)
                        properties |= {name: source.properties[name]} if name in source.properties else {}
                else:
                    for look in code.look.split():
                        properties |= emphasis.get(look, {})
            yield Run("", clean(text), properties, {})
        yield from things.values()


def _base(runs: list[Run]) -> Run:
    """The format of most of the plainest text, with only the emphasis that all of the text shares."""
    if len(runs) == 1:
        return runs[0]
    weights: Counter[frozenset[tuple[str, str]]] = Counter()
    for run in runs:
        weights[frozenset(run.marks.items())] += len(run.text)
    best = min(runs, key=lambda run: (len(_EMPHASIS & run.marks.keys()), -weights[frozenset(run.marks.items())]))
    unshared = {name for name, value in best.marks.items() if any((name, value) not in each for each in weights)}
    unshared &= _EMPHASIS
    return best._replace(
        properties={name: value for name, value in best.properties.items() if name not in unshared},
        marks={name: value for name, value in best.marks.items() if name not in unshared},
    )


def signature(element: Element) -> str:
    return repr([(each.tag, sorted(each.items())) for each in element.iter("{*}*")])
