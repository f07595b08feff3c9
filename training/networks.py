"""The networks in PyTorch. `rollwrite/bulls/photo/networks.py` runs the same ones in numpy."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import conv2d, grid_sample, interpolate, normalize, pixel_shuffle

from rollwrite.bulls.photo import inputs
from rollwrite.bulls.photo.vision.filters import Array

Pair = int | tuple[int, int]


class Layer(nn.Module):
    """A convolution, a batch normalisation and a rectifier."""

    def __init__(
        self, ins: int, outs: int, size: Pair = 3, stride: Pair = 1, dilation: Pair = 1
    ) -> None:
        super().__init__()
        padding = (np.broadcast_to(size, 2) - 1) // 2 * dilation
        self.convolution = nn.Conv2d(
            ins, outs, size, stride, tuple(padding.tolist()), dilation, bias=False
        )
        self.norm = nn.BatchNorm2d(outs, momentum=0.02)

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            return self.norm(self.convolution(x)).relu_()
        each = self.convolution
        return conv2d(x, *self.folded(), each.stride, each.padding, each.dilation).relu_()

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and the bias of one convolution that does the normalisation too."""
        gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        weights = self.convolution.weight * gain[:, None, None, None]
        return weights, self.norm.bias - self.norm.running_mean * gain


class FieldNetwork(nn.Module):
    """A U-Net, from a field's layers to the log odds of its maps."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(6, 16, 4, 2))
        self.middle = nn.Sequential(Layer(16, 32, 3, 2), Layer(32, 32))
        self.coarse = nn.Sequential(Layer(32, 48, 3, 2), Layer(48, 48), Layer(48, 48, 3, 1, 2))
        self.context = nn.Linear(96, 48)
        self.coarse_out = nn.Sequential(Layer(48, 48), Layer(48, 32, 1))
        self.middle_out = nn.Sequential(Layer(32, 32), Layer(32, 16, 1))
        self.fine_out = nn.Sequential(Layer(16, 16))
        self.maps = nn.Linear(16, inputs.MAPS)
        nn.init.constant_(self.maps.bias[: inputs.BULL + 1], -3.5)

    def forward(self, layers: Tensor) -> Tensor:
        fine = self.fine(layers)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        # What the whole field shows: how dark the pen is, and how bulls are drawn.
        whole = torch.cat([coarse.mean((2, 3)), 0.2 * coarse.amax((2, 3))], 1)
        x = self.coarse_out(coarse + self.context(whole)[..., None, None])
        x = self.middle_out(middle + interpolate(x, scale_factor=2))
        x = self.fine_out(fine + interpolate(x, scale_factor=2))
        return self.maps(x.permute(0, 2, 3, 1))


class LineNetwork(nn.Module):
    """From what is known along a line, to the log odds of no fence, a fence, or one taken back."""

    def __init__(self, *layers: Layer) -> None:
        super().__init__()
        width = layers[-1].convolution.out_channels
        self.along = nn.Sequential(*layers, Layer(width, width, (3, 1), 1, (2, 1)))
        self.hidden, self.odds = nn.Linear(6 * width, 48), nn.Linear(48, 3)

    def forward(self, x: Tensor) -> Tensor:
        x = self.along(x[:, :, None].permute(0, 3, 1, 2))[..., 0]
        return self.odds(self.hidden(_pooled(x)).relu())


def _pooled(x: Tensor) -> Tensor:
    parts = x.tensor_split([4, -4], 2)
    return torch.cat([*(part.mean(2) for part in parts), *(part.amax(2) for part in parts)], 1)


def profile_layers() -> tuple[Layer, ...]:
    """The first layers of the `LineNetwork` that reads `tracing.profiles`."""
    return Layer(67, 48, (3, 1)), Layer(48, 48, (3, 1), (2, 1)), Layer(48, 48, (3, 1), (2, 1))


def glance_layers() -> tuple[Layer, ...]:
    """And of the one that reads `inputs.glances`."""
    return (Layer(32, 24, (3, 1)),)


class FenceNetwork(LineNetwork):
    """The same from the strip of maps along a possible fence."""

    def __init__(self) -> None:
        super().__init__(Layer(128, 48, (3, 1)))
        self.across = nn.Sequential(
            Layer(9, 16, 3, (2, 1)), Layer(16, 24, 3, (1, 2)), Layer(24, 32, 3, 2)
        )

    def forward(self, strips: Tensor) -> Tensor:
        return super().forward(self.across(strips).permute(0, 2, 3, 1).flatten(2))


class CloseUpNetwork(nn.Module):
    """From a line's close-up, its facts and its log chances, to better log odds.

    It also gives a verdict from the close-up alone, and maps of it. Those teach it far more than
    the few lines that were misjudged could.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(9, 24, 4, 2), Layer(24, 32, 3, 2), Layer(32, 32))
        self.along = nn.Sequential(
            Layer(192, 48, (3, 1), (2, 1)), Layer(48, 48, (3, 1)), Layer(48, 48, (3, 1), 1, (2, 1))
        )
        self.maps, self.seen, self.alone = nn.Linear(32, 3), nn.Linear(7 * 48, 48), nn.Linear(48, 3)
        self.hidden, self.odds = nn.Linear(48 + 68 + 3, 64), nn.Linear(64, 3)

    def forward(self, close_ups: Tensor, facts: Tensor, odds: Tensor) -> tuple[Tensor, ...]:
        fine = self.fine(close_ups.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        x = self.along(fine.flatten(2)[:, :, None].permute(0, 3, 1, 2))[..., 0]
        seen = self.seen(torch.cat([_pooled(x), x[..., 4:-4].sum(2) / 16], 1)).relu()
        x = self.hidden(torch.cat([seen, facts, odds / 4], 1)).relu()
        return odds + 3 * self.odds(x), self.alone(seen), self.maps(fine)


class SpotNetwork(nn.Module):
    """From the squares round some spots of a field, to the log odds of a bull at each.

    It judges each by itself, and then again by how like the player's other bulls its mark is.
    """

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            Layer(12, 16),
            Layer(16, 32, 3, 2),
            Layer(32, 48, 3, 2),
            Layer(48, 48),
            Layer(48, 48, 3, 2),
        )
        self.looks, self.alone = nn.Linear(48 * 16, 40), nn.Linear(40, 1)
        self.style = nn.Linear(48 * 16, 24)
        self.hidden, self.odds = nn.Linear(44, 48), nn.Linear(48, 1)

    def forward(self, squares: Tensor) -> tuple[list[Tensor], Tensor]:
        """Returns the odds after each round, and a unit vector for each mark's style."""
        x = self.layers(squares.flatten(0, 1).permute(0, 3, 1, 2)).permute(0, 2, 3, 1).flatten(1)
        x = x.unflatten(0, squares.shape[:2])
        looks, styles = self.looks(x).relu(), normalize(self.style(x), dim=2)
        likeness, rounds = styles @ styles.mT, [2 * self.alone(looks)]
        for _ in range(2):
            weights = rounds[-1].detach().sigmoid().mT * (1 - torch.eye(likeness.shape[1]))
            others = weights.sum(2, keepdim=True)
            usual = (weights * likeness).sum(2, keepdim=True) / (others + 0.1)
            nearest = (weights * likeness).amax(2, keepdim=True)
            x = torch.cat([looks, 5 * usual, 5 * nearest, rounds[0] / 5, (others / 2).tanh()], 2)
            rounds.append(rounds[0] + 3 * self.odds(self.hidden(x).relu()))
        return [each[..., 0] for each in rounds], styles


class BoxNetwork(nn.Module):
    """From the picture of a hammer or the box, to the log odds of bare, marked or covered.

    It also gives a map of the handwriting, only because that is quicker to learn from.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Layer(8, 24, 4, 2), Layer(24, 32, 3, 2), Layer(32, 32))
        self.coarse = nn.Sequential(Layer(32, 32, 3, 2), Layer(32, 32), Layer(32, 32, 3, 2))
        self.ink, self.odds = nn.Linear(32, 4), nn.Linear(32 * 16, 3)

    def forward(self, layers: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(layers)
        ink = pixel_shuffle(self.ink(fine.permute(0, 2, 3, 1)).permute(0, 3, 1, 2), 2)[:, 0]
        return self.odds(self.coarse(fine).permute(0, 2, 3, 1).flatten(1)), ink


def strips_of(maps: Tensor, lines: inputs.FieldLines, chosen: Array) -> Tensor:
    """Sample each field's maps along its chosen fences, as `inputs.strips` does."""
    posts = torch.from_numpy(lines.post_map).expand(len(maps), -1, -1)[..., None]
    covered = maps[..., inputs.THING : inputs.GLARE + 1].sum(-1, keepdim=True)
    planes = torch.cat(
        [maps[..., : inputs.THING], covered, maps[..., inputs.BULL + 1 :], posts], -1
    )
    points = torch.from_numpy(lines.strips[chosen]).flatten(1, 2)
    points = points * 2 / (torch.tensor(lines.shape[::-1]) - 1) - 1
    seen = grid_sample(
        planes.permute(0, 3, 1, 2), points, padding_mode="border", align_corners=True
    )
    seen = seen.unflatten(2, (chosen.shape[1], -1)).transpose(1, 2).flatten(0, 1)
    directions, others = seen.split([inputs.DIRECTIONS, seen.shape[1] - inputs.DIRECTIONS], 1)
    shares = torch.from_numpy(lines.directions[chosen.ravel()])[..., None, None]
    from_post = torch.from_numpy(lines.from_post[chosen.ravel()])[:, None, :, None]
    strips = [
        (directions * shares).sum(1, keepdim=True),
        directions.sum(1, keepdim=True) / 2,
        others,
        (from_post / 2).tanh().expand(-1, -1, -1, seen.shape[3]),
    ]
    return torch.cat(strips, 1).contiguous(memory_format=torch.channels_last)


def exported(network: nn.Module) -> dict[str, Array]:
    """The weights as the reader takes them, with each normalisation folded into its convolution."""
    arrays = {}
    for name, part in network.named_modules():
        if isinstance(part, Layer):
            weights, bias = part.folded()
            weights = weights.permute(2, 3, 1, 0)
            arrays[f"{name}.steps"] = np.array([part.convolution.stride, part.convolution.dilation])
        elif isinstance(part, nn.Linear):
            weights, bias = part.weight.T, part.bias
        else:
            continue
        bits = weights.detach().numpy().astype(np.float16, order="C").view(np.uint16)
        arrays[f"{name}.weights"] = ((bits + 8) & 0xFFF0).view(np.float16)  # to compress well
        arrays[f"{name}.bias"] = bias.detach().numpy()
    return arrays


@torch.no_grad()
def load_exported(network: nn.Module, arrays: Mapping[str, Array]) -> None:
    """Take on the weights that `exported` gave. Each kernel gets the size that training leaves."""
    for name, part in network.named_modules():
        if isinstance(part, Layer | nn.Linear):
            weights, bias = (torch.tensor(arrays[f"{name}.{key}"]) for key in ("weights", "bias"))
        if isinstance(part, Layer):
            gain = weights.float().flatten(0, 2).norm(dim=0) / 2 + 1e-3
            part.convolution.weight.copy_((weights / gain).permute(3, 2, 0, 1))
            part.norm.running_var.copy_(gain**-2)
            part.norm.bias.copy_(bias)
        elif isinstance(part, nn.Linear):
            part.weight.copy_(weights.T)
            part.bias.copy_(bias)
