"""Muon for the layers of a new model, and AdamW for everything else."""

from collections import defaultdict
from typing import Any

import torch

from workbench.drafts.neural.models import DEVICE

FAST_BFLOAT = bool(
    torch.cuda.is_bf16_supported(including_emulation=False)
    if DEVICE.type == "cuda"
    else DEVICE.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
)
_DECAY = 0.1


class Optimiser:
    """PyTorch's own Muon takes one matrix at a time and always in bfloat16, which most processors only emulate."""

    def __init__(self, net: Any, muon: bool) -> None:
        self._weights = [weight for weight in net.parameters() if weight.requires_grad]
        shapes, others = defaultdict[Any, list[Any]](list), list[Any]()
        for name, weight in net.named_parameters():
            if weight.requires_grad:
                (shapes[weight.shape] if muon and weight.ndim == 2 and ".layers." in name else others).append(weight)
        self._stacks = [(alike, torch.zeros_like(torch.stack(alike))) for alike in shapes.values()]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0, foreach=DEVICE.type != "mps")
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for alike, momentum in self._stacks:
            gradients = torch.stack([weight.grad for weight in alike])
            updates = _orthogonal(gradients.lerp_(momentum.lerp_(gradients, 0.05), 0.95))
            for weight, update in zip(alike, updates, strict=True):
                # Scaled to the size of AdamW's steps, so that one rate serves both.
                weight.mul_(1 - rate * _DECAY).add_(update, alpha=-0.2 * rate * max(weight.shape) ** 0.5)
        for weight in self._weights:
            weight.grad = None

    def state(self) -> dict[str, Any]:
        adam = self._adam.state_dict()["state"]
        moments = {f"adam {number} {name}": value for number, each in adam.items() for name, value in each.items()}
        return moments | {f"muon {number}": momentum for number, (_, momentum) in enumerate(self._stacks)}

    def restore(self, state: dict[str, Any]) -> None:
        adam: dict[int, dict[str, Any]] = defaultdict(dict)
        for name, value in state.items():
            match name.split():
                case "adam", number, moment:
                    adam[int(number)][moment] = value
                case "muon", number:
                    self._stacks[int(number)][1].copy_(value)
        self._adam.load_state_dict({**self._adam.state_dict(), "state": adam})


def _orthogonal(matrices: Any) -> Any:
    """Nearly, by five Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    x = x.bfloat16() if FAST_BFLOAT else x
    for _ in range(5):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.float()
