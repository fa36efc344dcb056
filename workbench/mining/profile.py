"""The figures of a text, and of a translation beside its source and native prose."""

from typing import NamedTuple

from workbench.evaluation.charts import Chart

TEXTS = ("source", "translation", "reference")
FEWEST_WORDS = 100
_MEASURES = {
    "words": ("Words", ","),
    "types": ("Different words", ","),
    "type_token_ratio": ("Type/token ratio", ".1%"),
    "standardised_ratio": ("Standardised type/token ratio", ".1%"),
    "lexical_density": ("Lexical density", ".1%"),
    "sentences": ("Sentences", ","),
    "sentence_length": ("Words in a sentence", ".1f"),
}


class Profile(NamedTuple):
    text: str
    """One of `TEXTS`."""
    language: str
    words: int
    types: int
    type_token_ratio: float
    standardised_ratio: float
    lexical_density: float | None
    """None for a language without a tagger, whose `shares` are empty."""
    sentences: int
    sentence_length: float
    shares: dict[str, float]


class Overused(NamedTuple):
    word: str
    uses: int
    expected: float
    """In a native text of the same length."""
    keyness: float
    noun: bool


class Comparison(NamedTuple):
    profiles: list[Profile]
    stretch: int
    """The words over which the standardised ratio is taken."""
    overused: list[Overused]

    def table(self) -> list[tuple[str, dict[str, str]]]:
        """Each measure's name, and its figure for each text that has one."""
        rows: dict[str, dict[str, str]] = {}
        for each in self.profiles:
            figures = [(name, getattr(each, field), style) for field, (name, style) in _MEASURES.items()]
            for name, value, style in figures + [(part, share, ".1%") for part, share in each.shares.items()]:
                rows.setdefault(name, {})[each.text] = "" if value is None else format(value, style)
        return list(rows.items())

    def note(self) -> str:
        missing = f"There is no translation of {FEWEST_WORDS} words or more to compare. "
        translated = any(each.text == "translation" for each in self.profiles)
        stretches = f"The standardised ratio is the mean over stretches of {self.stretch:,} words."
        return stretches if translated else missing + stretches

    def charts(self) -> list[Chart]:
        tagged = [each for each in self.profiles if each.shares]
        parts = [*tagged[0].shares][:6] if tagged else []
        shares = {each.text: [100 * each.shares[part] for part in parts] for each in tagged}
        return [Chart("Parts of speech, in per cent of the words", "", parts, shares, bars=True)]
