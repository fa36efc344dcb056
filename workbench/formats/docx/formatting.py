"""How a run looks, apart from the many properties that make no difference to a reader."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.formats.docx.markup import attribute
from workbench.formats.docx.styles import Properties, Styles, properties_in
from workbench.formats.xmlfiles import Element

_SWITCHES = {"b", "i", "caps", "smallCaps", "strike", "dstrike", "outline", "shadow", "emboss", "imprint", "vanish"}
EMPHASIS = frozenset(_SWITCHES | {"u", "vertAlign", "highlight", "em", "bdr"})
_SEEN = EMPHASIS | {"color", "sz", "shd", "position"}
_SEEN_ON_BLANKS = ("u", "strike", "dstrike", "highlight", "bdr")
_NOTHING = {"", "0", "false", "off", "none", "nil", "auto", "baseline", "000000"}
_LOOKS = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "strike": "strike",
    "dstrike": "strike",
    "highlight": "highlight",
}
_SYMBOL_FACE = re.compile(r"symbol$|w[ie][nb]g?dings", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class Format:
    style: str
    """Of the paragraph that the run is in."""
    chinese: bool
    """Whether that paragraph has Han characters. Authors change font at every figure in those, and mean nothing."""
    properties: Properties
    marks: dict[str, str]
    """What a reader sees of it, where that differs from its paragraph's style. Runs with equal marks are one."""
    hidden: bool

    def differences(self, other: "Format") -> set[str]:
        return {name for name, _ in self.marks.items() ^ other.marks.items()}

    def looks(self, base: "Format") -> list[str]:
        """What it adds to the base, in the words of `Code.look`."""
        added = [(name, value) for name, value in self.marks.items() if value and base.marks.get(name) != value]
        looks = [value if name == "vertAlign" else _LOOKS.get(name, "") for name, value in added]
        return sorted(set(looks) & {*_LOOKS.values(), "superscript", "subscript"})

    def shows_on_blanks(self, other: "Format") -> bool:
        return any(self.marks.get(name) != other.marks.get(name) for name in _SEEN_ON_BLANKS)


class Formats:
    """A document has few formats and many runs, so each is worked out once."""

    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self._known: dict[object, Format] = {}

    def of(self, holder: Element | None, style: str, chinese: bool) -> Format:
        """The format that a `w:rPr` gives."""
        key = (style, chinese, *(() if holder is None else [(each.tag, *each.items()) for each in holder.iter()]))
        if key not in self._known:
            self._known[key] = self._make(properties_in(holder), style, chinese)
        return self._known[key]

    def base(self, texts: Sequence[tuple[str, Format]]) -> Format:
        """The format of most of the plainest text, with only the emphasis that all of the text shares."""
        weights: Counter[Format] = Counter()
        for text, each in texts:
            weights[each] += len(text.strip())
        if len(weights) == 1:
            return texts[0][1]
        written = [each for each in weights if weights[each]] or list(weights)
        alike: Counter[frozenset[tuple[str, str]]] = Counter()
        for each in written:
            alike[frozenset(each.marks.items())] += weights[each]

        def rank(each: Format) -> tuple[int, ...]:
            emphasis = len(EMPHASIS & each.marks.keys()) + bool(_SYMBOL_FACE.match(each.marks.get("rFonts", "")))
            return emphasis, -alike[frozenset(each.marks.items())], len(each.marks), -weights[each]

        best = min(written, key=rank)
        unshared = {
            name
            for name in EMPHASIS & best.marks.keys()
            if any(
                each.marks.get(name) != best.marks[name] for each in (weights if name in _SEEN_ON_BLANKS else written)
            )
        }
        return self.without(best, frozenset(unshared))

    def without(self, original: Format, names: frozenset[str]) -> Format:
        if not names & original.marks.keys():
            return original
        if (original, names) not in self._known:
            kept = {name: each for name, each in original.properties.items() if name.removesuffix("Cs") not in names}
            made = self._make(kept, original.style, original.chinese)
            if names & made.marks.keys():
                kept = {name: each for name, each in kept.items() if name != "rStyle"}
                made = self._make(kept, original.style, original.chinese)
            self._known[original, names] = made
        return self._known[original, names]

    def _make(self, properties: Properties, style: str, chinese: bool) -> Format:
        own, inherited = (self._seen(self.styles.layers(style, direct), chinese) for direct in (properties, {}))
        marks = {name: own.get(name, "") for name, _ in own.items() ^ inherited.items()}
        return Format(style, chinese, properties, marks, "vanish" in own)

    def _seen(self, layers: list[Properties], chinese: bool) -> dict[str, str]:
        seen = {name: _value(name, each) for layer in layers[::-1] for name, each in layer.items() if name in _SEEN}
        face = self.styles.face(layers)
        seen["rFonts"] = face if not chinese or _SYMBOL_FACE.match(face) else ""
        return {name: value for name, value in seen.items() if value}


def _value(name: str, element: Element) -> str:
    value = attribute(element).lower()
    if name in _SWITCHES:
        return "" if value in ("0", "false", "off") else "on"
    if name == "shd":
        # Text pasted from the web brings a white background.
        fill = attribute(element, "fill").lower()
        return "" if value in ("", "clear", "nil") and fill in ("", "auto", "ffffff") else value + fill
    return "" if value in _NOTHING else value
