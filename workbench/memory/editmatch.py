"""Matches by edit distance: the index's hits, scored and named."""

import unicodedata
from collections.abc import Iterator

import numpy as np

from workbench.content import Content
from workbench.corpus.fuzzy import FIGURES_PENALTY, PUNCTUATION_PENALTY
from workbench.corpus.generation import View
from workbench.memory.matches import Kind, Match, Penalty
from workbench.model import Memory, StoredUnit, Unit
from workbench.store.units import UnitStore
from workbench.text.folding import tokens
from workbench.text.languages import Language

OTHER_SCRIPT_PENALTY = 10
FIGURES, _PUNCTUATION = Penalty("figures", FIGURES_PENALTY), Penalty("punctuation", PUNCTUATION_PENALTY)


def _hits(view: View, side: int, text: str, minimum: int) -> Iterator[tuple[int, int]]:
    """The unit and the kernel's key (see `corpus.fuzzy`) for each hit: best score first, then newest first."""
    layers = [(shard.tokens(side), shard.ids, handicaps) for shard, handicaps in view.shards]
    query = view.generation.vocabulary(side).find(tokens(text))
    found = [(hits, ids) for layer, ids, handicaps in layers if len(hits := layer.near(query, minimum, handicaps))]
    if not found:
        return
    # The unit's id takes the row's place, so that one sort serves every shard.
    keys = [hits & ~0xFFFFFFFF0000 | ids[hits >> 16 & 0xFFFFFFFF] << 16 for hits, ids in found]
    ordered = np.sort(keys[0] if len(keys) == 1 else np.concatenate(keys))[::-1]
    for start in range(0, len(ordered), 16):
        for key in ordered[start : start + 16].tolist():
            yield key >> 16 & 0xFFFFFFFF, key


def _small_difference(query: Content, unit: Unit) -> str | None:
    """What keeps two texts with the same tokens from being identical."""
    ours, theirs = query.text, unit.source
    if ours == theirs:
        same = [code[1:4] for code in query.codes] == [code[1:4] for code in unit.source_codes]
        return None if same else "formatting"
    for name, blur in (
        ("spacing", lambda text: "".join(text.split())),
        ("case", str.lower),
        ("width", lambda text: unicodedata.normalize("NFKC", text)),
        ("punctuation", lambda text: "".join(filter(str.isalnum, text))),
    ):
        ours, theirs = blur(ours), blur(theirs)
        if ours == theirs:
            return name
    return "script"


def standing_penalties(unit: Unit, memory: Memory, target: Language) -> list[Penalty]:
    """Those that a unit bears whatever it is matched with."""
    penalties = [Penalty("memory", memory.penalty)] if memory.penalty else []
    if not target.spaced and (f"script:{target.tag}" in dict(unit.details) or target.is_other_script(unit.target)):
        penalties.append(Penalty("translation in the other script", OTHER_SCRIPT_PENALTY))
    return penalties


def _match(query: Content, context: str | None, stored: StoredUnit, key: int, view: View, side: int) -> Match:
    unit, memory, similarity = stored.unit.facing(side), view.memories[stored.batch], key >> 2 & 0x3FFF
    penalties = [FIGURES] * (key >> 1 & 1) + [_PUNCTUATION] * (key & 1)
    if similarity == 100 and not penalties and (reason := _small_difference(query, unit)):
        penalties.append(Penalty(reason, 1))
    penalties += standing_penalties(unit, memory, view.generation.pair[1 - side])
    score = similarity - sum(penalty.points for penalty in penalties)
    kind = (
        Kind.FUZZY if score < 100 else Kind.CONTEXT if context is not None and unit.context == context else Kind.EXACT
    )
    source, target = Content(unit.source, unit.source_codes), Content(unit.target, unit.target_codes)
    return Match(
        source, target, score + (kind is Kind.CONTEXT), kind, tuple(penalties), memory.name, stored.id, unit.details
    )


def edit_matches(
    view: View, store: UnitStore, side: int, query: Content, context: str | None, minimum: int, limit: int
) -> list[Match]:
    best: list[Match] = []
    for id, key in _hits(view, side, query.text, min(minimum, 100)):
        # The kernel's score is the most that a hit can get, but for the bonus of context.
        most = key >> 48
        if len(best) == limit and best[-1].score >= most + (most == 100 and context is not None):
            break
        if (stored := store.get(id)) and (match := _match(query, context, stored, key, view, side)).score >= minimum:
            twin = next((other for other in best if other.texts == match.texts), None)
            if twin is None or twin.score < match.score:
                best = sorted([m for m in best if m is not twin] + [match], key=lambda m: -m.score)[:limit]
    return best
