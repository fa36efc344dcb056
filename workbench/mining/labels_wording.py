"""The translations of one label, from what is attested for it and for its parts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from workbench.candidates.candidates import Candidates
from workbench.candidates.forms import is_common_word, trimmed
from workbench.candidates.model import Candidate, Rank
from workbench.corpus.generation import View
from workbench.drafts.engine import Engine, Request, Settled
from workbench.glossary.glossary import Glossary, TermPair
from workbench.model import TermStatus
from workbench.text.folding import fold, token_spans, tokens

_PROPOSALS = 5
_LISTED = {"glossary": 1000.0, "titles": 100.0, "dictionary": 0.5}
"""Added to the chance of a translation that is vouched for."""
_AS_WRITTEN, _COMPOSED, _SECOND_OPINION = 0.3, 0.2, 0.5
_LOOKED_AT = 12


class Wording:
    def __init__(
        self,
        view: View,
        side: int,
        candidates: Candidates,
        glossary: Glossary,
        decoder: Engine | None,
        vocabulary: str,
        rank: Rank,
    ) -> None:
        """`vocabulary` holds all the labels, a line each."""
        self._source, self._target = view.generation.pair[side], view.generation.pair[1 - side]
        self._candidates, self._glossary, self._decoder = candidates, glossary, decoder
        self._vocabulary, self._rank, self._compounder = vocabulary, rank, None
        if (self._source.code, self._target.code) == ("en", "de"):
            from workbench.mining.labels_compounds import Compounder

            self._compounder = Compounder(view, side)

    def of(self, label: str, neighbours: list[str]) -> list[Candidate]:
        """Best first, with scores that sum to 1 or less."""
        sentence = " ; ".join([label, *neighbours])

        @cache
        def senses(span: str) -> list[tuple[Candidate, float]]:
            found = self._candidates.attested(span, sentence, self._vocabulary, self._rank, _LOOKED_AT)
            titles = set(map(fold, self._candidates.dictionaries.titles(span)))
            # A title is one still, when the memories have it too.
            found = [replace(c, origin="titles") if fold(c.text) in titles and not c.status else c for c in found]
            return self._weighed([c for c in found if not _is_banned(c)])

        options = list(senses(label))
        if self._compounder and (built := self._compounder.build(label, senses)):
            # The memories' single words are among those built, in their base forms.
            options = [(c, p * (1 if c.origin in _LISTED else _AS_WRITTEN * (" " in c.text))) for c, p in options]
            options += [(Candidate(text, "composed", thin=True), chance) for text, chance in built.items()]
        elif all(c.thin and c.origin not in _LISTED for c, _ in options):
            found = self._candidates.find(label, sentence, self._vocabulary, self._rank, _PROPOSALS, field="none")
            known = {c.text for c, _ in options}
            options += [(c, c.score * _COMPOSED) for c in found if c.text not in known]
        if self._decoder and not any(c.origin in _LISTED or not c.thin for c, _ in senses(label)):
            # It words a label as it would a sentence, so it leads only where it agrees with another, or is alone.
            top = max((chance for _, chance in options), default=0) or 1
            options += [(c, top * _SECOND_OPINION) for c in self._decoded(self._decoder, label)]
        return self._merged(label, options)

    def _weighed(self, found: list[Candidate]) -> list[tuple[Candidate, float]]:
        figures = [
            c.score if self._rank is Rank.BEST else c.probability if self._rank is Rank.PROBABILITY else c.cosine**4
            for c in found
        ]
        total, seen = sum(figures) or 1, sum(c.count for c in found)
        trust = (seen + 0.5) / (seen + 2)
        return [
            (c, trust * figure / total + _LISTED.get(c.origin, 0) / (1 + n))
            for n, (c, figure) in enumerate(zip(found, figures, strict=True))
        ]

    def _decoded(self, decoder: Engine, label: str) -> Iterator[Candidate]:
        """Without the article and the stop that it would have as a sentence."""
        if len(self._source.words(label)) < 2:
            return
        banned = tuple(p.target for hit in self._glossary.find(label) for p in hit.pairs if _is_banned(p))
        for draft in next(decoder.translate([Request(label, self._settled(label), banned)])):
            if spans := token_spans(draft.text):
                first, last = trimmed(self._target, tuple(tokens(draft.text)))
                text = draft.text[spans[first][0] : None if label.endswith((")", "）")) else spans[last - 1][1]]
                lower = (
                    self._target.code != "de" and text[1:].islower() and is_common_word(self._target, text.split()[0])
                )
                yield Candidate(text.lower() if lower else text, "statistical", thin=True)

    def _settled(self, label: str) -> tuple[Settled, ...]:
        """Approved terms and titles inside it, the longest first from the left."""
        spans, settled, first = self._source.word_spans(label), list[Settled](), 0
        while first < len(spans):
            for last in reversed(range(first, len(spans))):
                part = label[(start := spans[first][0]) : (end := spans[last][1])]
                approved = [p.target for p in self._glossary.translations(part) if not _is_banned(p)]
                if texts := approved or self._candidates.dictionaries.titles(part):
                    settled.append(Settled(start, end, texts[0]))
                    first = last
                    break
            first += 1
        return tuple(settled)

    def _merged(self, label: str, options: list[tuple[Candidate, float]]) -> list[Candidate]:
        banned = {fold(p.target) for p in self._glossary.translations(label) if _is_banned(p)}
        chances, first = defaultdict[str, float](float), dict[str, Candidate]()
        for candidate, chance in options:
            if (key := fold(candidate.text)) and key not in banned:
                chances[key] += chance
                first.setdefault(key, candidate)
                if candidate.origin == "composed" and first[key].origin not in _LISTED:
                    first[key] = replace(first[key], text=candidate.text)
        total, found = sum(chances.values()), []
        for key in sorted(filter(chances.get, chances), key=lambda key: -chances[key])[:_PROPOSALS]:
            text = first[key].text
            # A thesaurus that opens its labels with a capital does so in every language.
            if label[0].isupper() and self._target.code != "zh" and first[key].origin != "glossary":
                text = text[0].upper() + text[1:]
            found.append(replace(first[key], text=text, score=chances[key] / total))
        return found


def _is_banned(each: TermPair | Candidate) -> bool:
    return each.status is TermStatus.FORBIDDEN
