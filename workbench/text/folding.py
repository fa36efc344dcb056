"""Folding and tokens: the one way in which any two texts are compared.

Folding maps each character to one character, so an offset in folded text is an offset in the raw text.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from workbench.content import Span

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_UNSPACED = HAN + "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
TOKEN = re.compile(
    rf"[{HAN}]|[a-z]++(?![^\x00-\x7f])|{_LETTER}(?:{_LETTER}|[{_MARKS}])*|\d+(?:\.\d+|,\d{{3}}(?!\d))*|\S"
)
"""Over folded text: a Han character, a word, a figure, or any other single character."""

is_han = re.compile(f"[{HAN}]").match
has_han = re.compile(f"[{HAN}]").search

MAGNITUDES = frozenset(["万", "亿", "thousand", "million", "billion", "trillion"])
_LOOK_ALIKES = dict(zip("‘’“”「」『』–‐‑。\u200b\ufeff\xad妳衞", "''\"\"\"\"''---.   你卫", strict=True))
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def _converter(name: str) -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


def simplify(text: str) -> str:
    """Simplified script, phrase by phrase (乾隆 keeps its 乾), and as long as the text itself."""
    simple = _converter("t2s")(text)
    return simple if len(simple) == len(text) else text


def to_traditional(text: str) -> str:
    return _converter("s2t")(text)


def is_traditional(text: str) -> bool:
    """Whether it holds characters that simplified script never uses: 乾 and 藉 are in both."""
    return any(c != simple and not c.encode("gb2312", "ignore") for c, simple in zip(text, simplify(text), strict=True))


def is_simplified(text: str) -> bool:
    """Whether it holds characters that traditional script never uses."""
    return any(is_han(c) and not c.encode("big5hkscs", "ignore") and _converter("s2t")(c) != c for c in text)


class _Folds(dict[int, str]):
    def __missing__(self, point: int) -> str:
        folded = chr(point)
        if len(narrow := unicodedata.normalize("NFKC", folded)) == 1:
            folded = narrow
        folded = _LOOK_ALIKES.get(folded, folded.lower()[0])
        if is_han(folded):
            # Twice, since 麼 gives 么 and 么 gives 幺: both must end in the same place.
            folded = _converter("tw2s")(_converter("tw2s")(folded))[0]
        self[point] = folded
        return folded


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Without differences of case, width, script or kind of quotation mark. For comparing, never for showing."""
    return text.lower() if text.isascii() else text.translate(_FOLDS)


def as_written(folded: str, texts: Iterable[str]) -> str:
    """Han characters as the first text that has them writes them, since 乾隆 folds to 干隆 and 著名 to 着名."""
    for text in texts if has_han(folded) else ():
        if (at := fold(text).find(folded)) >= 0:
            return text[at : at + len(folded)]
    return folded


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that fits."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


def tokens(text: str) -> list[str]:
    return TOKEN.findall(fold(text))


def token_spans(text: str) -> list[Span]:
    return [match.span() for match in TOKEN.finditer(fold(text))]


def is_punctuation(token: str) -> bool:
    return unicodedata.category(token[0])[0] == "P" and token not in "%‰&"


def wording(text: str) -> list[str]:
    """Its tokens, less the punctuation."""
    return [token for token in tokens(text) if not is_punctuation(token)]


def is_figure(token: str) -> bool:
    return token[0].isdecimal()


def clean(text: str) -> str:
    """Without the control characters that XML and SQLite cannot carry, and without running words together."""
    return _CONTROLS.sub(lambda found: "-" if found[0] == "\x1e" else "" if found[0] == "\x1f" else " ", text)
