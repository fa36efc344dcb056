"""What the memories show of a word: its renderings, and whether it is usually transliterated, glossed or dropped."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from workbench.content import Span
from workbench.corpus.generation import View
from workbench.corpus.phrases import END, HIGH, LOW
from workbench.corpus.sampling import Phrase, sample
from workbench.store.units import UnitStore
from workbench.text.folding import fold, token_spans, tokens
from workbench.text.pinyin import reading, sound
from workbench.vacancies.catalogue import Entry, Hit, Rendering
from workbench.vacancies.glossing import short_text
from workbench.vacancies.scheme import EVIDENCE
from workbench.vacancies.wording import EVERYDAY, clauses, defined, frequency, is_listed_name, meanings

_SAMPLE = 12
_SHOWN = 2
_GLOSS = re.compile(r"[\"”’]? ?\((?=[^()]*[a-z]{3}|[^()]*\d[-–]\d)[^()]{3,80}\)")
_NAMES = ("nr", "ns", "nt", "nz")


class _Use(NamedTuple):
    source: str
    target: str
    text: str
    """Empty where nothing in the target answers to the word."""
    gloss: str
    transliterated: bool

    @property
    def strategy(self) -> str:
        if self.transliterated:
            return "transliteration with gloss" if self.gloss else "transliteration"
        return "amplification" if self.gloss else "free"


def _spelt(word: str) -> re.Pattern[str]:
    """The word in pinyin, however it is spaced. Word links are at their worst on such rare spellings."""
    syllables = (re.escape(sound(syllable)).replace("u", "[uü]") for syllable in reading(word).split())
    return re.compile(r"\b" + "[-' ’]?".join(syllables) + r"s?\b", re.IGNORECASE)


class Evidence:
    """Of the memories as they stood at one moment."""

    def __init__(self, view: View, side: int, store: UnitStore) -> None:
        self.view, self._side, self._store = view, side, store
        self._language = view.generation.pair[side]
        # Words that only the latest units hold have no ids until those units have been read.
        for shard, _ in view.shards:
            shard.tokens(side), shard.words(side)
        self._known: dict[str, list[_Use]] = {}

    def _uses(self, word: str) -> list[_Use]:
        if word not in self._known:
            self._known[word] = self._sampled(word)
        return self._known[word]

    def _sampled(self, word: str) -> list[_Use]:
        generation, side = self.view.generation, self._side
        ids = generation.vocabulary(side).find(tokens(word))
        phrase = Phrase(ids, generation.lexicon(side).find(self._language.words(word)))
        bounds: dict[int, list[int]] = {}
        parts = sample(self.view, side, phrase, _SAMPLE, untranslated=True) if len(ids) else []
        for (shard, _), part in zip(self.view.shards, parts, strict=False):
            room = max(_SAMPLE - len(bounds), 0)
            bounds |= zip(shard.ids[part.rows[:room]].tolist(), part.bounds[:room].tolist(), strict=True)
        if not bounds:
            return []
        uses, spelt = [], _spelt(word) if self._language.code == "zh" and len(word) > 1 else None
        for id, stored in self._store.get_many(list(bounds)).items():
            source, target = stored.unit.facing(side)[:2]
            span: Span | None = None
            if pinyin := spelt and spelt.search(target):
                span = pinyin.span()
            if bounds[id][END]:
                spans = token_spans(target)
                linked = spans[bounds[id][LOW]][0], spans[bounds[id][HIGH] - 1][1]
                span = linked if not span or (linked[0] <= span[0] and span[1] <= linked[1]) else span
            text = target[slice(*span)].partition("(")[0].strip() if span else ""
            gloss = _GLOSS.match(target, span[0] + len(text)) if span and not {"(", "（"} & set(source) else None
            uses.append(_Use(source, target, text, gloss[0].lstrip('"”’ ') if gloss else "", bool(pinyin)))
        return uses

    def renderings(self, word: str, listed: Sequence[Rendering]) -> tuple[Rendering, ...]:
        """The commonest, each with its shortest example. One that is rare beside the rest is a slip of the links."""
        uses = sorted(
            (use for use in self._uses(word) if use.text),
            key=lambda use: (not use.gloss, use.text[0].isupper(), len(use.source)),
        )
        found = []
        for text, count in Counter(fold(use.text) for use in uses).most_common(_SHOWN):
            use = next(use for use in uses if fold(use.text) == text)
            if (count > 1 and 4 * count >= len(uses)) or (len(uses) == 1 and (use.transliterated or use.gloss)):
                note = f"in {count} of {len(self._uses(word))} examples"
                glossed = f"{use.text} {use.gloss}".strip()
                tentative = count < 2 or 2 * count < len(self._uses(word))
                found.append(Rendering(glossed, use.strategy, "corpus", note, 0, (use.source, use.target), tentative))
        # The links cannot tell a literal rendering from a free one, and often catch only a part of a longer one.
        known = {fold(r.text): r for r in listed}
        longer = [fold(short_text(r.text, r.strategy)).split() for r in (*found, *listed)]
        return tuple(
            r._replace(text=same.text, strategy=same.strategy) if (same := known.get(fold(r.text))) else r
            for r in found
            if fold(r.text) in known or not any(set(fold(r.text).split()) < set(words) for words in longer)
        )

    def _habit(self, word: str) -> tuple[str, str] | None:
        """What translators usually do with it, and the gap which that points to."""
        uses = self._uses(word)
        habits = (
            ("transliterate", "lexical", sum(use.transliterated for use in uses), 2, 0.5),
            ("gloss", "partial", sum(bool(use.gloss) for use in uses), 2, 0.5),
            ("drop", "pragmatic", sum(_is_dropped(word, use) for use in uses), 4, 0.8),
        )
        for verb, gap, count, least, share in habits:
            if count >= max(least, share * len(uses)):
                return f"{EVIDENCE} {verb} it ({count} of {len(uses)} examples)", gap
        return None

    def hits(self, text: str, known: list[Hit]) -> list[Hit]:
        """Names are transliterated as a matter of course, and everyday words are often left unsaid."""
        found = []
        for word in (word for clause in clauses(text) for word in clause):
            if any(hit.start < word.end and word.start < hit.end for hit in known):
                continue
            is_name = is_listed_name(word.text) if defined(word.text) else word.tag.startswith(_NAMES)
            fit = len(word.text) > 1 and word.tag[0] in "nazil" and frequency(word.text) <= EVERYDAY and not is_name
            if fit and (habit := self._habit(word.text)):
                domain = "linguistic" if habit[1] == "pragmatic" else "material"
                entry = Entry((word.text,), domain, habit[1], "; ".join(meanings(word.text)[:3]), ())
                found.append(Hit(word.start, word.end, entry, habit[0]))
        return found


def _is_dropped(word: str, use: _Use) -> bool:
    """A missing link alone may be the aligner's fault, so none of the dictionary's words may be there either."""
    stems = {each[:4] for meaning in meanings(word) for each in tokens(meaning) if len(each) > 3}
    return not use.text and not any(stem in fold(use.target) for stem in stems)
