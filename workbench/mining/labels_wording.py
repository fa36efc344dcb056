"""The translations of one label, from what is attested for it and for its parts."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from workbench.candidates.candidates import Candidates
from workbench.candidates.model import Candidate, Rank
from workbench.corpus.generation import View
from workbench.drafts.engine import Engine, Request, Settled
from workbench.glossary.glossary import Glossary
from workbench.model import TermStatus
from workbench.text.folding import fold

V = dict(thin=0.5, whole=0.3, decoder=0.1, long=3, built=1.0)
PROPOSALS = 5
_LISTED = {"glossary": 100.0, "titles": 3.0, "dictionary": 0.5}
"""Added to the chance of a translation that is vouched for."""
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
            return self._weighed([c for c in found if c.status is not TermStatus.FORBIDDEN])

        options = [(c, chance) for c, chance in senses(label)]
        if self._compounder and (built := self._compounder.build(label, senses)):
            # The rest have been taken in, in their base forms.
            options = [(c, p * (1 if c.origin in _LISTED else V["whole"] * (" " in c.text))) for c, p in options]
            options += [(Candidate(text, "composed", thin=True), chance * V["built"]) for text, chance in built.items()]
        elif all(c.thin and c.origin not in _LISTED for c, _ in options):
            found = self._candidates.find(label, sentence, self._vocabulary, self._rank, PROPOSALS)
            options += [(c, c.score * 0.2) for c in found if c.origin not in ("corpus", *_LISTED)]
        if self._decoder and not any(c.origin in _LISTED or not c.thin for c, _ in senses(label)):
            options += self._decoded(self._decoder, label, max((chance for _, chance in options), default=1))
        return self._merged(label, options)

    def _weighed(self, found: list[Candidate]) -> list[tuple[Candidate, float]]:
        figures = [
            c.score if self._rank is Rank.BEST else c.probability if self._rank is Rank.PROBABILITY else c.cosine**4
            for c in found
        ]
        total, seen = sum(figures) or 1, sum(c.count for c in found)
        trust = (seen + V["thin"]) / (seen + 2)
        return [
            (c, trust * figure / total + _LISTED.get(c.origin, 0) / (1 + n))
            for n, (c, figure) in enumerate(zip(found, figures, strict=True))
        ]

    def _decoded(self, decoder: Engine, label: str, top: float) -> list[tuple[Candidate, float]]:
        if len(self._source.words(label)) < V["long"]:
            return []
        [found] = decoder.translate([Request(label, self._settled(label))], 1)
        return [(Candidate(each.text.strip(), "statistical", thin=True), top * V["decoder"]) for each in found]

    def _settled(self, label: str) -> tuple[Settled, ...]:
        """Approved terms and titles inside it, the longest first from the left."""
        spans, settled, first = self._source.word_spans(label), list[Settled](), 0
        while first < len(spans):
            for last in reversed(range(first, len(spans))):
                part = label[(start := spans[first][0]) : (end := spans[last][1])]
                approved = [p.target for p in self._glossary.translations(part) if p.status is not TermStatus.FORBIDDEN]
                if texts := approved or self._candidates.dictionaries.titles(part):
                    settled.append(Settled(start, end, texts[0]))
                    first = last
                    break
            first += 1
        return tuple(settled)

    def _merged(self, label: str, options: list[tuple[Candidate, float]]) -> list[Candidate]:
        banned = {fold(p.target) for p in self._glossary.translations(label) if p.status is TermStatus.FORBIDDEN}
        chances, first = defaultdict[str, float](float), dict[str, Candidate]()
        for candidate, chance in options:
            if (key := fold(candidate.text)) and key not in banned:
                chances[key] += chance
                first.setdefault(key, candidate)
                if candidate.origin == "composed" and first[key].origin not in _LISTED:
                    first[key] = replace(first[key], text=candidate.text)
        total, found = sum(chances.values()), []
        for key in sorted(filter(chances.get, chances), key=lambda key: -chances[key])[:PROPOSALS]:
            text = first[key].text
            # A thesaurus that opens its labels with a capital does so in every language.
            if label[0].isupper() and self._target.code != "zh" and first[key].origin != "glossary":
                text = text[0].upper() + text[1:]
            found.append(replace(first[key], text=text, score=chances[key] / total))
        return found
