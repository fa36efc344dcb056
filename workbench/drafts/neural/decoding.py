"""Running a model one token at a time, and translating many sentences at once."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from workbench.drafts.neural.models import DEVICE, MAX_TOKENS, Model

_LIKELIEST, _TEMPERATURE = 5, 0.7


def padded(rows: Sequence[list[int]], filler: int) -> Any:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows], device=DEVICE)


class Decoder:
    """Each row is a translation under way."""

    def __init__(self, model: Model, sources: Sequence[list[int]]) -> None:
        rows = padded(sources, model.pad)
        self._net, self._mask, self._cache = model.net, rows != model.pad, None
        with torch.no_grad():
            self._read = model.net.get_encoder()(input_ids=rows, attention_mask=self._mask)[0]
        self.limit = min(2 * len(rows[0]) + 10, MAX_TOKENS)
        """Past this many tokens it is taken to be repeating itself."""

    def next(self, written: Sequence[Sequence[int]]) -> Any:
        """Given the tokens that each row has gained, the log probability of each token that could follow."""
        with torch.no_grad():
            output = self._net(
                encoder_outputs=(self._read,),
                attention_mask=self._mask,
                decoder_input_ids=torch.tensor(written, device=DEVICE),
                cache=self._cache,
                use_cache=True,
            )
        self._cache = output.cache
        return output.logits[:, -1].log_softmax(-1)

    def keep(self, rows: Sequence[int]) -> None:
        """A row may be named more than once."""
        places = torch.tensor(rows, device=DEVICE)
        self._read, self._mask = self._read[places], self._mask[places]
        if self._cache is not None:
            self._cache.reorder_cache(places)


def _sample(following: Any) -> tuple[Any, Any]:
    """Among the likeliest only: the tail of a weak model's distribution is noise."""
    scores, tokens = following.topk(_LIKELIEST)
    drawn = (scores / _TEMPERATURE).softmax(1).multinomial(1)
    return scores.gather(1, drawn)[:, 0], tokens.gather(1, drawn)[:, 0]


def decode(
    model: Model, sources: Sequence[list[int]], sampled: bool, tick: Callable[[], object]
) -> list[tuple[str, float]]:
    """Each with its mean log probability a token. Unlike `generate`, it spends nothing on sentences that have ended."""
    decoder, going = Decoder(model, sources), list(range(len(sources)))
    written, scores = [[model.start] for _ in going], [0.0] * len(going)
    for _ in range(decoder.limit):
        tick()
        following = decoder.next([written[row][-1:] for row in going])
        following[:, model.unspoken] = -torch.inf
        chosen = _sample(following) if sampled else following.max(1)
        for row, score, token in zip(going, *(part.tolist() for part in chosen), strict=True):
            written[row].append(token)
            scores[row] += score
        if not (kept := [place for place, row in enumerate(going) if written[row][-1] != model.end]):
            break
        if len(kept) < len(going):
            going = [going[place] for place in kept]
            decoder.keep(kept)
    return [(model.text(row).strip(), score / (len(row) - 1)) for row, score in zip(written, scores, strict=True)]
