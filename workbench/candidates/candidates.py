"""Candidate translations of a word or span, seen from one direction."""

from dataclasses import replace
from functools import cached_property
from math import exp
from typing import TYPE_CHECKING

from workbench.candidates.composing import compose
from workbench.candidates.dictionaries import Dictionaries, Gloss
from workbench.candidates.forms import Words, is_tense_of, key_of_text
from workbench.candidates.model import Candidate, Rank, Suggestion
from workbench.corpus.index import LEARNT, Index
from workbench.errors import WorkbenchError
from workbench.fields.fields import Fields
from workbench.glossary.glossary import Glossary, TermPair
from workbench.model import TermStatus
from workbench.text.folding import clean, fold, has_han, is_punctuation, simplify, token_spans
from workbench.text.pinyin import is_chinese_name, is_name, names

if TYPE_CHECKING:
    from workbench.candidates.context import Reader
    from workbench.candidates.evidence import Evidence
    from workbench.candidates.soundalikes import Soundalikes
    from workbench.candidates.suggesting import Suggester
    from workbench.corpus.generation import View
    from workbench.fields.steering import Steering

_FEW_UNITS = 50
"""With fewer, a link that the dictionary does not bear out is mostly a matter of position."""
_LONGEST_SPAN = 200
_UNATTESTED = ("sound-alike", "guess")
_FIRST = {TermStatus.PREFERRED: 0, TermStatus.ADMITTED: 1, None: 2, TermStatus.FORBIDDEN: 3}


class Candidates:
    def __init__(self, index: Index, side: int, glossary: Glossary, working: str, fields: Fields | None = None) -> None:
        """`working` names the memory that holds the translator's own choices."""
        self._index, self._side, self._glossary, self._working = index, side, glossary, working
        self._source, self._target = index.pair[side], index.pair[1 - side]
        self.dictionaries = Dictionaries(index, side)
        self._fields = fields or Fields(index.store, index.pair.reversed() if side else index.pair)
        self._reader: Reader | None = None
        self._names: Soundalikes | None = None

    def find(
        self,
        term: str,
        sentence: str = "",
        document: str = "",
        rank: Rank | str = Rank.BEST,
        limit: int = 10,
        *,
        start: int | None = None,
        examples: int = 0,
        field: str = "",
    ) -> list[Candidate]:
        """`start` says which occurrence of the term in the sentence is meant; `examples`, how many each one brings.

        The document's field steers the default ranking, or else the sentence's; `field` names another, or "none".
        """
        if rank not in tuple(Rank):
            raise WorkbenchError(f"“{rank}” is not a ranking. Use {', '.join(Rank)}.")
        term, sentence, rank = clean(term), clean(sentence), Rank(rank)
        words = [span for span in token_spans(term) if not is_punctuation(term[span[0]])]
        if not words or len(words) > _LONGEST_SPAN or limit < 1:
            return []
        if not self._glossary.translations(term):
            term, start = term[words[0][0] : words[-1][1]], None if start is None else start + words[0][0]
        steering = self._fields.steering(document or sentence, field)
        found = self._attested(term, sentence, document, rank, limit, start, examples, steering)
        if all(c.thin and c.origin in ("corpus", *_UNATTESTED) for c in found):
            found += self._made_up(term, sentence, document, start, found)
            if rank == Rank.BEST:
                found.sort(key=lambda candidate: -candidate.score)
        return _within(limit, found) if rank == Rank.BEST else found[:limit]

    def attested(self, term: str, sentence: str, document: str, rank: Rank, limit: int) -> list[Candidate]:
        """As `find` gives them, less whatever is guessed or made up. The term must hold a word."""
        found = self._attested(term, sentence, document, rank, limit, None, 0)
        return [c for c in found if c.origin not in _UNATTESTED]

    def from_dictionary(self, term: str) -> list[str]:
        return [gloss.text for gloss in self.dictionaries.glosses(clean(term).strip())]

    def suggest(self, text: str, limit: int = 10) -> list[Suggestion]:
        """Source terms that the text may be meant for: by pinyin, by a homophone, or despite a typo."""
        return self._suggester.suggest(clean(text).strip(), limit)

    @cached_property
    def _suggester(self) -> "Suggester":
        from workbench.candidates.suggesting import Suggester

        return Suggester(self._index, self._side, self._glossary, self.dictionaries)

    def _attested(
        self,
        term: str,
        sentence: str,
        document: str,
        rank: Rank,
        limit: int,
        start: int | None,
        examples: int,
        steering: "Steering | None" = None,
    ) -> list[Candidate]:
        """What the glossary, the memories and the dictionaries give."""
        pairs, glosses = self._glossary.translations(term), self.dictionaries.glosses(term)
        approved: dict[Words, dict[str, TermPair]] = {}
        for pair in pairs:
            approved.setdefault(key_of_text(self._target, pair.target), {}).setdefault(pair.target, pair)
        listed: dict[Words, Gloss] = {}
        for gloss in glosses:
            listed.setdefault(key_of_text(self._target, gloss.text), gloss)
        keys = {key: next(iter(texts)) for key, texts in approved.items()} | {k: g.text for k, g in listed.items()}
        view = self._index.view(LEARNT)
        sounds = self._soundalikes(view, term)
        # Of General Douglas MacArthur, the term spells only MacArthur.
        sounds = {name: 1.0 for name in sounds if any(name in g.text.split() for g in glosses)} or sounds
        if evidence := self._evidence(view, term, sentence, document, start, keys, sounds):
            wanted = [evidence.numbers[key] for key in approved]
            order = evidence.ranked(rank, limit, wanted, steering)
            order = [n for place, n in enumerate(order) if place < limit + 1 or n in wanted]
            figures = {evidence.keys[n]: evidence.candidate(n, examples) for n in order}
            if self._target.code != "de" and any(c.text.islower() and c.probability > 0.3 for c in figures.values()):
                # A rare name attracts stray links: Armani for 男人.
                figures = {k: c for k, c in figures.items() if k in keys or not _is_rare_name(c)}
            if any(c.count and not c.thin for c in figures.values()):  # Cuban adds nothing to 粤曲班
                figures = {k: c for k, c in figures.items() if c.origin != "sound-alike"}
            if self._target.spaced:  # a source that was confirmed untranslated translates nothing
                figures = {k: c for k, c in figures.items() if k in keys or not has_han(c.text)}
            if rank == Rank.BEST and sum(len(shard.ids) for shard, _ in view.shards) < _FEW_UNITS:
                figures = dict(sorted(figures.items(), key=lambda f: f[0] not in keys and f[1].count < 2))
        else:
            figures = self._unranked(term, keys, sounds, steering)
        found: dict[str, Candidate] = {}
        for key, candidate in figures.items():
            if entry := listed.get(key):
                # One or two examples may show it inflected or capitalised by chance; the dictionary does not.
                chance = candidate.thin or not candidate.text or is_tense_of(self._target, candidate.text, entry.text)
                text = entry.text if chance else candidate.text
                origin, register = candidate.origin or entry.kind, entry.register or candidate.register
                candidate = replace(candidate, text=text, origin=origin, register=register)
            for text, pair in approved.get(key, {}).items():
                score = float(pair.status != TermStatus.FORBIDDEN)
                found[text] = replace(candidate, text=text, origin="glossary", status=pair.status, score=score)
            if candidate.text and key not in approved:
                found.setdefault(candidate.text, candidate)
        return list(found.values())

    def _unranked(
        self, term: str, listed: dict[Words, str], sounds: dict[str, float], steering: "Steering | None"
    ) -> dict[Words, Candidate]:
        """With no memories to go by."""
        named = {
            key_of_text(self._target, name): Candidate(name, "sound-alike", sounds[name], thin=True) for name in sounds
        }
        found = named | {key: Candidate("", "", 1 / (2 + n)) for n, key in enumerate(listed)}
        leans = steering.leans(term, [self._target.words(text) for text in listed.values()]) if steering else []
        for key, (points, field) in zip(listed, leans, strict=False):
            found[key] = replace(found[key], score=found[key].score * exp(points), field=field)
        total = sum(candidate.score for candidate in found.values())
        return {key: replace(c, score=c.score / total) for key, c in sorted(found.items(), key=lambda f: -f[1].score)}

    def _soundalikes(self, view: "View", term: str) -> dict[str, float]:
        if (self._source.code, self._target.code) != ("zh", "en"):
            return {}
        from workbench.candidates.soundalikes import Soundalikes

        names = self._names
        if names is None or names.generation is not view.generation:
            names = self._names = Soundalikes(view.generation, 1 - self._side)
        return names.of(simplify(term))

    def _evidence(
        self,
        view: "View",
        term: str,
        sentence: str,
        document: str,
        start: int | None,
        listed: dict[Words, str],
        sounds: dict[str, float],
    ) -> "Evidence | None":
        if not view.shards:
            return None
        from workbench.candidates.context import Reader
        from workbench.candidates.evidence import Evidence

        reader, domain = self._reader, self._index.store.domains.preferred()
        if reader is None or reader.view is not view or reader.domain is not domain:
            reader = self._reader = Reader(view, self._side, self._working, reader, domain)
        return Evidence(
            reader, reader.context(term, sentence, document, start), listed, sounds, self._index.store.units
        )

    def _made_up(
        self, term: str, sentence: str, document: str, start: int | None, found: list[Candidate]
    ) -> list[Candidate]:
        """For a span that is hardly known. They rank below anything attested."""
        start = fold(sentence).find(fold(term)) if start is None else start

        def translate(part: str, offset: int) -> list[Candidate]:
            parts = self._attested(part, sentence, document, Rank.BEST, 3, start + offset if start >= 0 else None, 0)
            return [
                c
                for c in _within(len(parts), parts)
                if c.status != TermStatus.FORBIDDEN and c.origin not in _UNATTESTED
            ]

        spelt, named = [], False
        if self._source.code == "zh" and self._target.script == "Latn":
            spelt, named = names(term, self._target.code == "en"), is_name(term)
        # The characters of a name do not add up to its translation.
        by_characters = not named and not any(c.origin in _UNATTESTED for c in found)
        composed = compose(self._source, self._target, term, translate, by_characters, self.dictionaries.titles)
        made = [(text, "pinyin") for text in spelt if named]
        if not any(c.origin == "corpus" for c in found):
            # A lexicon has single words, so it may give only a part of what was composed: government for 中国政府.
            parts = [word for text in composed[:1] if " " in text for word in key_of_text(self._target, text)]
            learnt = self.dictionaries.learnt(term)
            made += [(text, "lexicon") for text in learnt if not set(key_of_text(self._target, text)) <= set(parts)]
        made += [(text, "composed") for text in composed]
        is_place = len(term) > 3 and not composed and is_chinese_name(term)
        if is_place or (len(term) <= 3 and not any(c.origin == "guess" for c in found)):
            made += [(text, "pinyin") for text in spelt[:1]]
        taken = {fold(c.text) for c in found}
        # A whole phrase is a better bet than a guess, and a Chinese name than a foreign one.
        sure = [
            c.score for c in found if c.origin == "corpus" or (c.origin == "sound-alike" and not is_chinese_name(term))
        ]
        top = min(sure) / 2 if sure else 1.0 if found else 0.5
        fresh: list[Candidate] = []
        for text, origin in made:
            if fold(text) not in taken:
                taken.add(fold(text))
                fresh.append(Candidate(text, origin, top / (1 + len(fresh)), thin=True))
        return fresh


def _is_rare_name(candidate: Candidate) -> bool:
    return candidate.thin and 0 < candidate.probability < 0.03 and candidate.text[:1].isupper()


def _within(limit: int, found: list[Candidate]) -> list[Candidate]:
    """Approved terms first. Forbidden ones come last, yet are not cut off: the translator must see the warning."""
    found = sorted(found, key=lambda candidate: _FIRST[candidate.status])
    forbidden = [c for c in found if c.status == TermStatus.FORBIDDEN]
    others = found[: len(found) - len(forbidden)]
    return (others[: max(limit - len(forbidden), (limit + 1) // 2)] + forbidden)[:limit]
