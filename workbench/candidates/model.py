"""What the candidates pane shows."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from workbench.content import Span
from workbench.model import TermStatus


class Rank(StrEnum):
    BEST = "best"
    PROBABILITY = "probability"
    COSINE = "cosine"


class Example(NamedTuple):
    source: str
    target: str
    source_span: Span
    target_span: Span
    memory: str


class Suggestion(NamedTuple):
    """A source term that what was typed in the look-up box may be meant for."""

    term: str
    pinyin: str
    gloss: str
    how: str
    """exact, pinyin, homophone or typo."""


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    origin: str
    """glossary, corpus, dictionary, titles (of Wikipedia), sound-alike (a foreign name), guess (from the term's
    characters), lexicon (learnt from untranslated text, and unsure), composed (from the span's parts) or pinyin: the
    first of these that holds."""
    score: float = 0.0
    """What the default ranking sorts by, from 0 to 1."""
    probability: float = 0.0
    """p(this | the term) in the memories."""
    reverse_probability: float = 0.0
    """p(the term | this)."""
    cosine: float = 0.0
    count: int = 0
    thin: bool = False
    """Whether the memories hold too little for its figures to be trusted."""
    status: TermStatus | None = None
    """In the glossary."""
    register: str = ""
    """formal or informal, where the dictionary or the corpus tells."""
    context_words: tuple[str, ...] = ()
    """Words of the present context that speak for it, strongest first."""
    examples: tuple[Example, ...] = ()
    """Most like the present sentence first."""
    field: str = ""
    """The document's field, if the default ranking raised this as a wording usual in it."""
