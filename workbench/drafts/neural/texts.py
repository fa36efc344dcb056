"""What a run learns from. It is copied into the run's folder, so that later edits cannot leak into its held-out set."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple, Self, TypeVar

from workbench.errors import WorkbenchError, file_error
from workbench.formats.files import read_bytes, replacing
from workbench.model import Progress
from workbench.text.folding import fold, simplify
from workbench.text.languages import Language, Pair

Both = tuple[str, str]
Item = TypeVar("Item")

MARKERS = "⓵⓶⓷⓸"
"""Each stands for a settled span, and a model trained here learns to carry it over to the right place."""
MIN_PAIRS, MIN_TO_GO_ON, MAX_SENTENCES, MAX_CHARACTERS = 1_000, 200, 300_000, 400
_HELD_OUT, _ALIGNED = 500, 30_000
_FILE, _STAGE = "texts.json.gz", "Gathering the text to train on"


class Texts(NamedTuple):
    pairs: list[Both]
    held_out: list[Both]
    alone: tuple[list[str], list[str]]
    """Monolingual sentences, by side."""
    marked: list[Both]

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls(*json.loads(gzip.decompress(read_bytes(folder / _FILE))))
        except (OSError, EOFError, zlib.error, ValueError, TypeError):
            raise file_error(_FILE, "it is damaged, so this training cannot go on.") from None

    def write(self, folder: Path) -> None:
        with replacing(folder / _FILE) as file:
            file.write(gzip.compress(json.dumps(self, ensure_ascii=False).encode(), 1))


def tidy(text: str, language: Language) -> str:
    return " ".join((simplify(text) if language.script == "Hans" else text).split())


def key(text: str) -> str:
    """The same for sentences that differ only in case, script, spacing or punctuation."""
    return "".join(filter(str.isalnum, fold(text)))


def _sample(items: Iterable[Item], random: Random, progress: Progress) -> list[Item]:
    """In one pass and bounded memory."""
    kept: list[Item] = []
    for number, item in enumerate(items):
        if not number % 2000:
            progress(_STAGE, 0)
        if number < MAX_SENTENCES:
            kept.append(item)
        elif (place := random.randrange(number + 1)) < MAX_SENTENCES:
            kept[place] = item
    random.shuffle(kept)
    return kept


def _fits(text: str) -> bool:
    return len(text) <= MAX_CHARACTERS and any(map(str.isalpha, text))


def _sentences(lines: Iterable[str], language: Language) -> Iterator[str]:
    return filter(_fits, (line[start:end] for line in lines for start, end in language.sentences(line)))


def gather(
    units: Iterable[Both], corpora: Sequence[Iterable[str]], pair: Pair, anew: bool, random: Random, progress: Progress
) -> Texts:
    """`anew` if a model is to be trained from nothing. Nothing that repeats a held-out sentence is learnt from."""
    pairs = []
    for source, target in dict.fromkeys(_sample((u for u in units if all(map(_fits, u))), random, progress)):
        progress(_STAGE, 0.3)
        pairs.append((tidy(source, pair.source), tidy(target, pair.target)))
    held_out = pairs[: min(len(pairs) // 10, _HELD_OUT)]
    barred = {key(text) for both in held_out for text in both}
    rest = [both for both in pairs[len(held_out) :] if barred.isdisjoint(map(key, both))]
    if len(pairs) < (least := MIN_PAIRS if anew else MIN_TO_GO_ON) or len(rest) < least // 2:
        have = len(pairs) if len(pairs) < least else len(rest)
        raise WorkbenchError(f"Training needs at least {least:,} different sentence pairs, and there are {have:,}.")
    alone: tuple[list[str], list[str]] = [], []
    for side, lines in enumerate(corpora):
        for sentence in dict.fromkeys(_sample(_sentences(lines, pair[side]), random, progress)):
            progress(_STAGE, 0.6)
            if key(sentence) not in barred:
                alone[side].append(tidy(sentence, pair[side]))
    return Texts(rest, held_out, alone, _marked(rest[:_ALIGNED], pair, random, progress) if anew else [])


def _marked(pairs: Sequence[Both], pair: Pair, random: Random, progress: Progress) -> list[Both]:
    """Copies of pairs in which some words that translate each other have become markers."""
    from workbench.corpus.aligner import align_tokenised

    words = []
    for source, target in pairs:
        progress(_STAGE, 0.9)
        words.append((pair.source.words(source), pair.target.words(target)))
    marked = []
    for both, (ours, theirs), links in zip(pairs, words, align_tokenised(words, pair, (), progress), strict=True):
        progress(_STAGE, 1)
        uses = Counter((side, link[side]) for link in links for side in (0, 1))
        single = [(i, j) for i, j in links if uses[0, i] == uses[1, j] == 1]
        if usable := [(i, j) for i, j in single if pair[0].is_content(ours[i]) and pair[1].is_content(theirs[j])]:
            count = random.randint(1, min(len(usable), len(MARKERS)))
            chosen = list(zip(random.sample(usable, count), random.sample(MARKERS, count), strict=True))
            texts = list(both)
            for side in (0, 1):
                spans = pair[side].word_spans(both[side])
                for (start, end), marker in sorted(((spans[link[side]], m) for link, m in chosen), reverse=True):
                    texts[side] = texts[side][:start] + marker + texts[side][end:]
            marked.append((texts[0], texts[1]))
    return marked
