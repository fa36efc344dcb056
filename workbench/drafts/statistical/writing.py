"""From chosen options to text. Capitals and spacing within a phrase are those of its examples."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from workbench.candidates.forms import spelling
from workbench.content import Span
from workbench.drafts.statistical.completing import Start, Typed
from workbench.drafts.statistical.lattice import Lattice, holds
from workbench.drafts.statistical.model import CLITICS
from workbench.drafts.statistical.names import romanised
from workbench.store.units import UnitStore
from workbench.text import english
from workbench.text.folding import HAN, token_spans, tokens
from workbench.text.languages import Language

_QUOTE = re.compile(' ?["“”„«»「」] ?')
_QUOTES = {"de": "„“", "fr": "«»", "ru": "«»", "ja": "「」"}
_CLINGS_LEFT = re.compile(rf"[,.;:!?%)\]…/]|-(?![ \d])|['’](?:{'|'.join(CLITICS)})?(?!\w)")
_CLINGS_RIGHT = re.compile(r"(?:[(\[$£€/]|(?<! )-|(?<![\w.,!?])[‘'])$")
_APOSTROPHE = re.compile(rf"(?<=\w)'| ?['’] ?(?=(?:{'|'.join(CLITICS)})\b)")
_FULL_WIDTH = str.maketrans(",.;:!?()", "，。；：！？（）")
_HALF_WIDTH = {wide: narrow for narrow, wide in _FULL_WIDTH.items()}
_NARROW = re.compile(r" ?(?:[;!?()]|[,:](?!\d)) ?")
_ENDS_SENTENCE = re.compile(r"[.!?。！？][\"”’»“」)]*\s*$")
_ARTICLE = re.compile(r"(?:(?<![\w.'’-])an?|^An?)$")
_HAN = re.compile(f"[{HAN}]+")
_FIRST_LETTER = re.compile(r"^\W*\w(?!\w*[A-Z])")


class Writer:
    def __init__(self, units: UnitStore, side: int, target: Language) -> None:
        self._units, self._side, self._target = units, side, target
        self._quotes = _QUOTES.get(target.code, "「」" if target.script == "Hant" else "“”")
        self._from_examples = lru_cache(20_000)(self._spelt)

    def _spelt(self, folded: tuple[str, ...], examples: tuple[int, ...]) -> str:
        seen: list[tuple[str, Span]] = []
        units = self._units.get_many([example >> 16 for example in examples])
        for example in examples:
            if stored := units.get(example >> 16):
                text, first = stored.unit.facing(self._side).target, example & 0xFFFF
                spans = token_spans(text)[first : first + len(folded)]
                seen += [(text, (spans[0][0], spans[-1][1]))] if len(spans) == len(folded) else []
        # A unit may have been deleted since it was counted.
        written = spelling(self._target, seen) if seen else (" " * self._target.spaced).join(folded)
        if self._target.script == "Latn":
            written = _HAN.sub(lambda run: romanised(run[0]), written)
        if not self._target.spaced:
            return _NARROW.sub(lambda mark: mark[0].strip().translate(_FULL_WIDTH), written)
        # Memories differ in their apostrophes, and some are tokenised.
        written = _APOSTROPHE.sub("’", written.translate(_HALF_WIDTH))
        return re.sub(r" (?=[,.;:!?](?!\w))", "", written) if self._target.code != "fr" else written

    def _phrase(self, lattice: Lattice, option: int) -> str:
        origin = lattice.options.origins[option]
        if isinstance(origin, str):
            return origin.translate(_FULL_WIDTH) if len(origin) == 1 and not self._target.spaced else origin
        folded = lattice.strings(option)
        phrase = self._from_examples(tuple(folded), tuple(origin)) if folded else ""
        # A term is spelt as it was approved, whatever its examples do.
        for position in lattice.positions[slice(*lattice.spans[option])]:
            for form in position.renderings if position.is_settled else ():
                spans, wanted = token_spans(phrase), tokens(form)
                for at in islice(holds(tokens(phrase), wanted), 1):
                    phrase = phrase[: spans[at][0]] + form + phrase[spans[at + len(wanted) - 1][1] :]
        return phrase

    def write(self, lattice: Lattice, typed: Typed, start: Start, options: Sequence[int]) -> str:
        text = typed.text + start.ending
        # A segment may begin in the middle of a quotation.
        marks = [mark.strip() for mark in _QUOTE.findall(lattice.text)]
        is_quoted = (marks[:1] in (["”"], ["」"])) != len(_QUOTE.findall(text)) % 2
        opens = typed.ends_sentence or (not typed.tokens and _opens_with_capital(lattice))
        if start.option >= 0:
            phrase = self._phrase(lattice, start.option)
            spans = token_spans(phrase)[: start.used + typed.is_open]
            rest = phrase[spans[-1][0] + len(typed.tokens[-1]) :] if spans else ""
            rest, is_quoted = self._quoted(rest, is_quoted)
            text += rest.lstrip() if text[-1].isspace() else rest
        hugs = is_quoted and text.endswith(tuple('"“„«「'))
        for phrase, is_settled, closes in self._phrases(lattice, options):
            was_quoted = is_quoted
            if not is_settled:
                phrase, is_quoted = self._quoted(phrase, is_quoted)
                # A translator who has typed a space wants the next word.
                phrase = phrase.lstrip(",; " if text[-1:] == " " or (opens and text) else " ").rstrip()
                # The memories may give 合 as "$", before a figure that brings its own.
                phrase = phrase[1:] if phrase[:1] in "$£€" and text.endswith(phrase[:1]) else phrase
            if not phrase:
                continue
            if opens:
                phrase = _FIRST_LETTER.sub(lambda first: first[0].upper(), phrase)
            article = _ARTICLE.search(text, max(len(text) - 2, len(typed.text)))
            if article and self._target.code == "en" and phrase[0].isalnum():
                text = text[: article.start()] + english.cased_like(article[0][0], english.article(phrase))
            if not (hugs or (was_quoted and phrase[0] == self._quotes[1])):
                text += self._joint(text, phrase)
            text += phrase
            hugs = is_quoted and phrase[-1] == self._quotes[0]
            opens = (opens and not any(map(str.isalnum, phrase))) or (closes and bool(_ENDS_SENTENCE.search(phrase)))
            opens |= hugs and text[-3:-1] == ": "
        return text

    def _phrases(self, lattice: Lattice, options: Sequence[int]) -> Iterator[tuple[str, bool, bool]]:
        """Each with whether it is settled, and whether a sentence of the source ends with it."""
        for option in options:
            if phrase := self._phrase(lattice, option):
                last = lattice.positions[lattice.spans[option, 1] - 1]
                yield phrase, last.is_settled and lattice.is_fixed(option), last.end in lattice.sentence_ends

    def _quoted(self, phrase: str, is_quoted: bool) -> tuple[str, bool]:
        """With its quotation marks opening and closing in turn, whichever they did in the example."""
        written, *parts = _QUOTE.split(phrase)
        space = " " * self._target.spaced
        for part in parts:
            after = space * bool(part and not _CLINGS_LEFT.match(part))
            written += (self._quotes[1] + after if is_quoted else space + self._quotes[0]) + part
            is_quoted = not is_quoted
        return written, is_quoted

    def _joint(self, text: str, phrase: str) -> str:
        if not text or text[-1].isspace():
            return ""
        if not self._target.spaced:
            return " " * all(c.isascii() and c.isalnum() for c in (text[-1], phrase[0]))
        return "" if _CLINGS_LEFT.match(phrase) or _CLINGS_RIGHT.search(text[-2:]) else " "


def _opens_with_capital(lattice: Lattice) -> bool:
    """Unless the source does without, or is a German term, whose capital is only that of a noun."""
    source = lattice.text
    if lattice.book.source.code == "de" and lattice.is_label:
        return False
    return not (lattice.book.source.spaced and next(filter(str.isalpha, source), "").islower())
