"""One direction's model in training."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from math import exp
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import safetensors.torch
import torch
from torch.nn.functional import cross_entropy

from workbench.drafts.neural.decoding import decode, padded
from workbench.drafts.neural.models import DEVICE, MAX_TOKENS, Model
from workbench.drafts.neural.optimiser import FAST_BFLOAT, Optimiser
from workbench.errors import file_error
from workbench.formats.files import replacing

Tick = Callable[[float], None]
"""Told the share that is done."""

BATCH = 1500
"""Tokens on the longer side, with padding."""
_IGNORED, _WARM_UP, _WORD_DROPOUT = -100, 100, 0.1


class Example(NamedTuple):
    source: list[int]
    target: list[int]
    weight: float = 1.0

    @property
    def length(self) -> int:
        return max(len(self.source), len(self.target))


def batches(lengths: Sequence[int], size: int, random: Random) -> list[list[int]]:
    """The places of sentences of like length, shuffled."""
    made: list[list[int]] = [[]]
    for place in sorted(range(len(lengths)), key=lambda place: lengths[place] + random.random()):
        if made[-1] and (len(made[-1]) + 1) * lengths[place] > size:
            made.append([])
        made[-1].append(place)
    random.shuffle(made)
    return [batch for batch in made if batch]


def _in_batches(model: Model, lengths: Sequence[int], tick: Tick) -> Iterator[list[int]]:
    # Without gradients a small model has room for more, and each step of decoding costs less for it.
    made = batches(lengths, BATCH * (3 if model.markers else 1), Random(0))
    for number, places in enumerate(made):
        tick(number / len(made))
        yield places


def translate(model: Model, texts: Sequence[str], tick: Tick, sampled: bool = False) -> list[tuple[str, float]]:
    """Many at once. Each has its mean log probability a token."""
    found: dict[int, tuple[str, float]] = {}
    sources = [model.source(text)[:MAX_TOKENS] for text in texts]
    for places in _in_batches(model, [*map(len, sources)], tick):
        made = decode(model, [sources[place] for place in places], sampled, lambda: tick(len(found) / len(texts)))
        found.update(zip(places, made, strict=True))
    return [found[place] for place in range(len(texts))]


class Learner:
    """`model` follows a moving average of the weights being trained, which translates better than they do."""

    def __init__(self, model: Model, checkpoint: Path) -> None:
        self.model, self.steps, self._checkpoint = model, 0, checkpoint
        self._net = deepcopy(model.net).train()
        if DEVICE.type == "cpu":  # the fused kind learns from short sentences at half the speed
            self._net.set_attn_implementation("eager")
        self._small = bool(model.markers)
        # A pretrained model would forget what it knows at the rate at which a small one learns.
        self._rate = 0.512 / model.net.config.d_model if self._small else 5e-5
        self._optimiser = Optimiser(self._net, muon=self._small)
        if checkpoint.exists():
            self._restore()

    def example(self, source: str, target: str, weight: float = 1.0) -> Example:
        ours, theirs = self.model.source(source), [*self.model.target(target), self.model.end]
        return Example(ours[:MAX_TOKENS], theirs[:MAX_TOKENS], weight)

    def _losses(self, net: Any, batch: Sequence[Example]) -> Any:
        """By sentence and token; 0 for padding."""
        model = self.model
        sources = padded([each.source for each in batch], model.pad)
        written = padded([[model.start, *each.target[:-1]] for each in batch], model.pad)
        wanted = padded([each.target for each in batch], _IGNORED)
        mask = sources != model.pad
        if net.training and self._small:
            for tokens in sources, written[:, 1:]:
                tokens[torch.rand(tokens.shape, device=DEVICE) < _WORD_DROPOUT] = model.tokenizer.unk_token_id
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=FAST_BFLOAT):
            logits = net(input_ids=sources, attention_mask=mask, decoder_input_ids=written, use_cache=False).logits
        smoothing = 0.1 if net.training else 0.0
        flat = cross_entropy(
            logits.flatten(0, 1).float(), wanted.flatten(), reduction="none", label_smoothing=smoothing
        )
        return flat.view_as(wanted)

    def learn(self, batch: Sequence[Example]) -> None:
        weights = torch.tensor([each.weight for each in batch], device=DEVICE)
        (self._losses(self._net, batch).sum(1) @ weights / BATCH).backward()
        self.steps += 1
        self._optimiser.step(self._rate * min(self.steps / _WARM_UP, 1))
        with torch.no_grad():
            for average, weight in zip(self.model.net.parameters(), self._net.parameters(), strict=True):
                average.lerp_(weight, max(1 / 150, min(8 / self.steps, 1)))

    def perplexity(self, examples: Sequence[Example], tick: Tick) -> float:
        loss = 0.0
        for places in _in_batches(self.model, [each.length for each in examples], tick):
            with torch.no_grad():
                loss += self._losses(self.model.net, [examples[place] for place in places]).sum().item()
        return exp(loss / sum(len(each.target) for each in examples))

    def _weights(self) -> dict[str, Any]:
        nets = {"trained": self._net, "average": self.model.net}
        return {f"{kind} {name}": w.data for kind, net in nets.items() for name, w in net.named_parameters()}

    def save(self) -> None:
        state = self._weights() | self._optimiser.state() | {"steps": torch.tensor(self.steps)}
        with replacing(self._checkpoint) as file:
            file.write(safetensors.torch.save({name: value.contiguous().cpu() for name, value in state.items()}))

    def _restore(self) -> None:
        try:
            state = safetensors.torch.load(self._checkpoint.read_bytes())
            for name, weight in self._weights().items():
                weight.copy_(state[name])
            self._optimiser.restore(state)
            self.steps = int(state["steps"])
        except (safetensors.SafetensorError, KeyError, RuntimeError):
            raise file_error(self._checkpoint, "it is damaged, so this training cannot go on.") from None
