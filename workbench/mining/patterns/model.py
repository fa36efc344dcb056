"""The records of pattern mining, and how a frame is recognised in a sentence."""

from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, TypeVar

from workbench.content import Span
from workbench.text.folding import fold
from workbench.text.languages import Language

Word = TypeVar("Word", int, str)
KEEP = ("all", "closed", "maximal")
NUMBER, PLACE = "<number>", "<place>"
SLOT = "…"
SLOT_WORDS = 12
"""The most that a frame's slot holds."""
STOPS = frozenset(".!?;")
BARRIERS = STOPS | {",", ":"}
"""A slot lies within one clause."""
QUOTES = frozenset("\"'《》〈〉")
"""They are passed over: 素有“天堂”之称 is 素有…之称."""


class Pattern(NamedTuple):
    words: tuple[str, ...]
    support: int


class Rule(NamedTuple):
    """Of the sentences that hold `before`, the share `confidence` go on to `after`."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    support: int
    confidence: float
    lift: float
    """The confidence over the share of all sentences that hold `after`."""


class Rendering(NamedTuple):
    text: str
    uses: int
    """In how many of the sampled units: none, for a listed one that the memories do not show."""


class Example(NamedTuple):
    source: str
    parts: tuple[Span, ...]
    """Where the frame's two parts stand."""
    target: str = ""
    linked: tuple[Span, ...] = ()
    """The words of the target that are linked to them."""


@dataclass(frozen=True)
class Frame:
    text: str
    left: tuple[str, ...]
    right: tuple[str, ...]
    """The folded words before and after the slot."""
    slot: str
    """The class of what usually fills it, if there is one."""
    support: int
    confidence: float
    """Of the sentences with its rarer part, the share that hold the whole frame."""
    score: float
    renderings: tuple[Rendering, ...] = ()
    examples: tuple[Example, ...] = ()

    def plain(self) -> dict[str, Any]:
        """As JSON holds it."""
        return asdict(self) | {key: [r._asdict() for r in getattr(self, key)] for key in ("renderings", "examples")}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Frame":
        def spans(pairs: list[list[int]]) -> tuple[Span, ...]:
            return tuple((start, end) for start, end in pairs)

        examples = (Example(e["source"], spans(e["parts"]), e["target"], spans(e["linked"])) for e in plain["examples"])
        nested: dict[str, Any] = {"left": tuple(plain["left"]), "right": tuple(plain["right"])}
        nested |= {"renderings": tuple(Rendering(**each) for each in plain["renderings"]), "examples": tuple(examples)}
        return cls(**plain | nested)


class FrameHit(NamedTuple):
    frame: Frame
    parts: tuple[Span, Span]


class FrameSet(NamedTuple):
    name: str
    size: int


def match(words: list[Word], left: list[Word], right: list[Word], barriers: Container[Word]) -> Span | None:
    """The slot of a frame's first occurrence, with the left part as near to the right as it ever is."""
    at = -1
    for _ in range(words.count(right[0])):
        at = words.index(right[0], at + 1)
        if words[at : at + len(right)] == right:
            for start in range(at - 1, max(at - SLOT_WORDS, len(left)) - 1, -1):
                if words[start] in barriers:
                    break
                if words[start - 1] == left[-1] and words[start - len(left) : start] == left:
                    return start, at
    return None


class Sentence:
    """A text in which frames are sought. `numbers` gives each of `words` its place among all the text's words."""

    def __init__(self, language: Language, text: str) -> None:
        folded, every = fold(text), language.word_spans(text)
        self.numbers = [n for n, (start, end) in enumerate(every) if folded[start:end] not in QUOTES]
        self._spans = [every[n] for n in self.numbers]
        self.words = [folded[start:end] for start, end in self._spans]

    def slot(self, left: Sequence[str], right: Sequence[str]) -> Span | None:
        return match(self.words, list(left), list(right), BARRIERS)

    def parts(self, frame: Frame, slot: Span) -> tuple[Span, Span]:
        (start, end), spans = slot, self._spans
        return (spans[start - len(frame.left)][0], spans[start - 1][1]), (
            spans[end][0],
            spans[end + len(frame.right) - 1][1],
        )
