"""The loop that trains some networks, and writes their weights."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from rollwrite.bulls.photo import inputs
from training.networks import exported, load_exported

WEIGHTS = Path(inputs.__file__).with_name("weights")
Losses = dict[str, Tensor]  # those whose names begin with _ are only reported


def _orthogonal(update: Tensor) -> Tensor:
    """The nearest orthogonal matrix, roughly, by Newton-Schulz iteration."""
    x = update.reshape(len(update), -1)
    x = x / (x.norm() + 1e-9)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.reshape(update.shape)


def train(
    networks: nn.ModuleDict, losses: Callable[[int], Losses], steps: int, state: Path, afresh: bool
) -> Iterator[str]:
    """Use Muon for the convolutions and Adam for the rest, at a rate that falls to nothing."""
    for name, network in () if afresh else networks.items():
        load_exported(network, np.load(WEIGHTS / f"{name}.npz"))
    networks.to(memory_format=torch.channels_last)
    kernels = [each for each in networks.parameters() if each.ndim == 4]
    adam = torch.optim.AdamW(
        [each for each in networks.parameters() if each.ndim < 4], weight_decay=0.01
    )
    momenta, first, sums = [torch.zeros_like(each) for each in kernels], 0, defaultdict(float)
    if state.exists():
        weights, moments, first = torch.load(state)
        networks.load_state_dict(weights)
        adam.load_state_dict(moments)
    average = deepcopy(networks)  # of the last few hundred steps, which is what is kept
    for step in range(first, steps):
        # Small batches make the normalisations noisy, so they are frozen once they have settled.
        networks.train(afresh and step < steps // 6)
        rate = min(1, (step + 1) / 40)
        rate *= 1 if networks.training else (0.55 if afresh else 0.3) * (1 - step / steps)
        parts = losses(step)
        networks.zero_grad()
        sum(loss for name, loss in parts.items() if name[0] != "_").backward()
        nn.utils.clip_grad_norm_(networks.parameters(), 2)
        adam.param_groups[0]["lr"] = 0.003 * rate
        adam.step()
        with torch.no_grad():
            for kernel, momentum in zip(kernels, momenta, strict=True):
                momentum.lerp_(kernel.grad, 0.07)
                update = _orthogonal(kernel.grad.lerp(momentum, 0.93))
                kernel.mul_(1 - 0.00025 * rate).sub_(update, alpha=0.012 * rate)
            for mean, now in zip(
                average.state_dict().values(), networks.state_dict().values(), strict=True
            ):
                mean.copy_(mean + (now - mean) * 0.007)
        for name, loss in parts.items():
            sums[name.strip("_")] += loss.item() / 200
        if (step + 1) % 200 == 0:
            torch.save((networks.state_dict(), adam.state_dict(), step + 1), state)
            for name, network in average.items():
                np.savez_compressed(WEIGHTS / name, **exported(network))
            yield f"step {step + 1}: " + ", ".join(
                f"{name} {mean:.4f}" for name, mean in sums.items()
            )
            sums.clear()
