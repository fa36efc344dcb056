"""Beam search that begins with what was typed, holds the settled renderings and avoids the forbidden ones.

Room in the beam is shared among drafts by how much of the renderings they hold (dynamic beam allocation, after Post
and Vilar), so the model chooses where each goes, and the search cannot end without them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch

from workbench.drafts.engine import Hypothesis, Request, Settled
from workbench.drafts.neural.decoding import Decoder
from workbench.drafts.neural.models import MAX_TOKENS, Model
from workbench.text.languages import Language

_BEAM = 4


class _Draft(NamedTuple):
    score: float
    tokens: tuple[int, ...] = ()
    owed: bytes = b""
    """What is left of the last word typed."""
    pending: tuple[int, ...] = ()
    """What is left of the rendering that it is writing."""
    row: int = 0
    """In the decoder, of the draft from which it grew."""


def _whole(words: str, language: Language, ending: str = "") -> re.Pattern[str]:
    pattern = re.escape(words)
    return re.compile(rf"(?<!\w){pattern}{ending}(?!\w)" if language.spaced else pattern, re.IGNORECASE)


def _carried_on(typed: str, settled: tuple[Settled, ...], language: Language) -> str:
    """With the rest of a rendering in which it stops."""
    for *_, rendering in settled:
        if not _whole(rendering, language).search(typed):
            for size in range(len(rendering) - 1, 2 if language.spaced else 1, -1):
                begun = rendering[:size]
                if begun.lower().strip() not in language.stop_words and _whole(begun, language).match(
                    typed, max(len(typed) - size, 0)
                ):
                    return typed + rendering[size:]
    return typed


def search(model: Model, request: Request, best: int, tick: Callable[[], object]) -> list[Hypothesis]:
    language, source = model.pair.target, request.source
    typed = shown = _carried_on(request.typed, request.settled, language)
    # A model trained here cannot copy, so it is given markers. Any other copies renderings put into its source.
    markers = (marker for marker in model.markers if marker not in source + typed)
    stand_ins, required = {}, []
    for start, end, rendering in reversed(request.settled):
        rendering = " ".join(rendering.split())
        if marker := rendering and next(markers, ""):
            stand_ins[ord(marker)] = rendering
            shown = _whole(rendering, language).sub(marker, shown, count=1)
        if marker or not (rendering and model.markers):
            source = source[:start] + (marker or rendering) + source[end:]
        required += [marker or rendering] * bool(rendering)
    tokens = model.source(source)
    if not source.strip() or max(len(tokens), len(model.target(shown))) > MAX_TOKENS:
        return []
    banned = [_whole(words, language, "(e?s)?") for words in request.forbidden if words.strip()]
    banned = [ban for ban in banned if not any(ban.search(words) for words in required)]
    found: dict[str, float] = {}
    for added, score in _Search(model, shown, required, banned).run(tokens, max(best, _BEAM), tick):
        found.setdefault(_finished(typed, added, stand_ins, language), score)
    return [Hypothesis(text, score) for text, score in found.items() if text][:best]


def _finished(typed: str, added: str, stand_ins: dict[int, str], language: Language) -> str:
    if stand_ins and language.spaced:
        marker = f"[{''.join(map(chr, stand_ins))}]"
        added = re.sub(rf"(?<=\w)(?={marker})|(?<={marker})(?=\w)", " ", typed[-1:] + added)[bool(typed) :]
    added = re.sub(r"\s+", " ", added).rstrip()
    text = (added if typed[-1:].strip() else added.lstrip()).translate(stand_ins)
    return typed + text if typed or ord(added.lstrip()[:1] or " ") not in stand_ins else text[0].upper() + text[1:]


class _Search:
    def __init__(self, model: Model, typed: str, required: list[str], banned: list[re.Pattern[str]]) -> None:
        self._model, self._banned, language = model, banned, model.pair.target
        # A word that is half typed would be cut into other tokens than the whole word, so it is spelt out afresh.
        last = re.search(r"\w*\Z" if language.spaced else r"\Z", typed)
        cut = last.start() if last else len(typed)
        self._head = typed[:cut].rstrip()
        gap = " " if language.spaced and typed and (not self._head or len(self._head) < cut) else ""
        self._owed = gap + typed[cut:]
        self._required = [
            (_whole(words, language), count, self._spelling(words)) for words, count in Counter(required).items()
        ]

    def _spelling(self, words: str) -> tuple[int, ...]:
        """The model writes the space before a marker by itself, and none belongs inside Chinese."""
        model, tokens = self._model, self._model.target(words)
        bare = words in model.markers or not model.pair.target.spaced
        return tuple(tokens[1:] if bare and model.pieces[tokens[0]] == b" " else tokens)

    def _text(self, draft: _Draft) -> str:
        return self._head + self._model.text(draft.tokens)

    def _lacking(self, draft: _Draft) -> list[tuple[int, ...]]:
        text = self._text(draft)
        return [tokens for words, count, tokens in self._required for _ in range(count - len(words.findall(text)))]

    def run(self, source: list[int], width: int, tick: Callable[[], object]) -> list[tuple[str, float]]:
        """What each draft adds to the typing, and its log probability a token. Best first."""
        model, decoder = self._model, Decoder(self._model, [source])
        beam, ended = [_Draft(0.0, owed=self._owed.encode())], list[tuple[str, float]]()
        written = [[model.start, *model.target(self._head)]]
        needed = sum(len(tokens) * count for _, count, tokens in self._required) + len(self._owed)
        for left in range(min(decoder.limit + needed, MAX_TOKENS - 1), -1, -1):
            tick()
            grown = []
            for row, (draft, following) in enumerate(zip(beam, decoder.next(written), strict=True)):
                for new in self._grown(draft._replace(row=row), following, width, left):
                    if new.tokens[-1] == model.end:
                        ended.append((model.text(new.tokens)[len(self._owed) :], new.score / len(new.tokens)))
                    elif not self._is_banned(new):
                        grown.append(new)
            ended.sort(key=lambda each: -each[1])
            beam = self._pruned(grown, width)
            hope = max((draft.score / len(draft.tokens) for draft in beam), default=-torch.inf)
            if not beam or (len(ended) >= width and ended[0][1] >= hope):
                break
            decoder.keep([draft.row for draft in beam])
            written = [[draft.tokens[-1]] for draft in beam]
        return ended

    def _grown(self, draft: _Draft, following: Any, width: int, left: int) -> Iterator[_Draft]:
        model = self._model

        def adding(token: int, *pending: int) -> _Draft:
            owed = draft.owed[len(model.pieces[token]) :]
            return _Draft(draft.score + float(following[token]), (*draft.tokens, token), owed, pending, draft.row)

        if draft.pending:
            yield adding(*draft.pending)
            return
        if draft.owed:
            fits = [
                n for n, p in enumerate(model.pieces) if p and (p.startswith(draft.owed) or draft.owed.startswith(p))
            ]
            yield from (adding(fits[n]) for n in following[fits].topk(min(width, len(fits))).indices.tolist())
            return
        lacking = self._lacking(draft)
        yield from (adding(*tokens) for tokens in dict.fromkeys(lacking))
        if left <= sum(map(len, lacking)):
            yield from [] if lacking else [adding(model.end)]
            return
        free = following.clone()
        free[model.unspoken + [model.end] * bool(lacking)] = -torch.inf
        yield from map(adding, free.topk(width + len(self._banned)).indices.tolist())

    def _is_banned(self, draft: _Draft) -> bool:
        """What the translator typed is left alone."""
        text, typed = self._text(draft), len(self._head + self._owed)
        return any(found.end() > typed for ban in self._banned for found in ban.finditer(text))

    def _pruned(self, drafts: list[_Draft], width: int) -> list[_Draft]:
        """The best at each distance from having every rendering, then the second best, and so on."""
        seen: Counter[int] = Counter()
        ranked = []
        for draft in sorted(drafts, key=lambda draft: -draft.score):
            distance = sum(map(len, self._lacking(draft._replace(tokens=draft.tokens + draft.pending))))
            distance += len(draft.pending)
            ranked.append((seen[distance], distance, draft))
            seen[distance] += 1
        return [draft for *_, draft in sorted(ranked)[: width + 2 * (len(seen) - 1)]]
