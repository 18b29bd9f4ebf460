"""Trains the sliding-block network on folders that `main.go -blocks` wrote.

    python blocks.py STEPS WEIGHTS FOLDER...

If WEIGHTS exists, it goes on from those.
The Go package rushhour/picture/model runs the same layers, in the order made here.
"""

import sys

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

from train import Layer, main, pointwise, quick, read

# These are the sizes in lots.go and in the package model.
CELLS, CELL_PIXELS, CHANNELS, VIEWS_PER_SCENE = 8, 16, 4, 2
ROLES, LEAST_SIZE, SIZES = 10, 4, 6
OUTSIDE, SPOILT = 0, 3
# What each role becomes when a view is mirrored, and when it is transposed.
MIRRORED, TRANSPOSED = torch.tensor([0, 1, 2, 3, 6, 5, 4, 7, 8, 9]), torch.tensor([0, 1, 2, 3, 7, 8, 9, 4, 5, 6])


class Blocks(nn.Module):
    """Says, for each cell of a view, where the board around it lies, and what the cell shows."""

    batch, rate = 12, 5e-3
    # After each of these runs of layers but the last, the cells learn of the whole view.
    spreads = (1, 2), (1, 2), (1,)

    def __init__(self):
        super().__init__()
        half = (2, 2)
        layers = [Layer(CHANNELS, 32, (4, 4), (4, 4), padded=False), Layer(32, 48, stride=half), Layer(48, 48), Layer(48, 64, stride=half)]
        for i, spreads in enumerate(self.spreads):
            if i > 0:
                layers.append(pointwise(128, 64, normalised=False))
            layers += [Layer(64, 64, spread=spread) for spread in spreads]
        layers += [pointwise(64, 96), pointwise(96, 1 + 4 + 2 * SIZES + ROLES + 2, normalised=False)]
        self.layers = nn.ModuleList(layers)

    def forward(self, x):
        layers = iter(self.layers)
        for _ in range(4):
            x = next(layers)(x).relu_()
        for i, spreads in enumerate(self.spreads):
            if i > 0:
                x = (x + next(layers)(torch.cat([x.mean((2, 3), True), x.amax((2, 3), True)], 1))).relu_()
            for _ in spreads:
                x = (x + next(layers)(x)).relu_()
        x = next(layers)(x).relu_()
        with torch.autocast("cpu", enabled=False):  # 16 bits would blur the distances
            return next(layers)(x.float())

    @staticmethod
    def open(folder):
        side = CELLS * CELL_PIXELS
        return (read(folder / "blocks.views", "u1", (VIEWS_PER_SCENE, side, side, CHANNELS)),
                read(folder / "blocks.labels", "<f4", (VIEWS_PER_SCENE, 7 + 3 * CELLS * CELLS)))

    def losses(self, views, labels):
        # The squares matter most, so two overviews in three are left out.
        kept = [i for i in range(2 * len(views)) if i % 2 == 1 or i % 6 == 0]
        views, sides, size, aligned, roles, marks = turn(views.flatten(0, 1)[kept], labels.flatten(0, 1)[kept])
        pixels, keeps_red = recolour(views)
        with quick():
            out = self(pixels)
        inside, reach, columns, rows, role, target, exit_mark = out.split([1, 4, SIZES, SIZES, ROLES, 1, 1], 1)

        middle = torch.arange(CELLS) + 0.5
        middles = torch.stack([middle.expand(CELLS, -1), middle[:, None].expand(-1, CELLS)])
        distances = torch.cat([middles - sides[:, :2, None, None], sides[:, 2:, None, None] - middles], 1)
        on_board = (distances.amin(1) + 0.5).clamp(0, 1) * (size[:, :1, None] > 0)
        # A small board counts as much as a large one, and a near side more than a far one.
        share = on_board / (on_board.sum((1, 2), True) + 1)
        in_view = ((sides > -0.5) & (sides < CELLS + 0.5))[..., None, None] + 0.1
        nearness = in_view / (1 + distances.abs())
        counted = lambda got, want: F.cross_entropy(got, (want - LEAST_SIZE).clamp(min=0).long()[:, None, None].expand(-1, CELLS, CELLS), reduction="none")
        odds = lambda got, want: F.binary_cross_entropy_with_logits(got[:, 0], want, reduction="none")
        # Through a grid that is far from fitting, there are no squares to see.
        slip = (sides[:, 2:] - sides[:, :2] - size).abs().amax(1)
        misfit = ((aligned == 0) & (slip > 0.7) & (size.amax(1) < LEAST_SIZE + SIZES - 1))[:, None, None]
        aligned, roles = aligned[:, None, None], roles.masked_fill(misfit, OUTSIDE)
        mean = lambda loss, weight: (loss * weight).sum() / (weight.expand_as(loss).sum() + 1)
        return {
            "inside": 1.5 * odds(inside, on_board).mean(),
            "sides": 1.5 * mean(((2 * reach - distances).abs() * nearness).sum(1), share),
            "size": 0.2 * mean(counted(columns, size[:, 0]) + counted(rows, size[:, 1]), share),
            "role": 8 * mean(F.cross_entropy(role, roles, reduction="none"), aligned + 0.15 * misfit),
            "target": 8 * mean(odds(target, marks[:, 0]), aligned * keeps_red[:, None, None] * (roles != SPOILT)),
            "exit": 12 * mean(odds(exit_mark, marks[:, 1]), aligned),
        }


def turn(views, labels):
    """Turns and mirrors a batch at random, and returns its views and the fields of its labels."""
    sides, size, aligned, grids = labels[:, :4], labels[:, 4:6], labels[:, 6], labels[:, 7:].unflatten(1, (3, CELLS, CELLS))
    roles, marks = grids[:, 0].long(), grids[:, 1:]
    pixels = views.view(torch.int32)[..., 0]  # moves the four channels at once
    for step in range(np.random.choice([0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7])):
        if step % 2 == 0:
            pixels, roles, marks = pixels.flip(2), MIRRORED[roles.flip(2)], marks.flip(3)
            sides = torch.stack([CELLS - sides[:, 2], sides[:, 1], CELLS - sides[:, 0], sides[:, 3]], 1)
        else:
            pixels, roles, marks = pixels.mT, TRANSPOSED[roles.mT], marks.mT
            sides, size = sides[:, [1, 0, 3, 2]], size.flip(1)
    return pixels.contiguous()[..., None].view(torch.uint8), sides, size, aligned, roles, marks


def recolour(views):
    """Scales the bytes as the package model does, in new colours. It also says in which views red stays red."""
    count = len(views)
    keeps_red = torch.rand(count) < 0.7
    orders = torch.tensor([[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
    order = orders[torch.where(keeps_red, (torch.rand(count) < 0.2).long(), torch.randint(2, 6, (count,)))]
    grey, contrast = torch.empty(count, 1, 1).uniform_(-0.15, 0.25), torch.empty(count, 1, 1).uniform_(0.75, 1.1)
    contrast[~keeps_red & (torch.rand(count) < 0.3)] *= -1
    mix = torch.zeros(count, CHANNELS, CHANNELS)
    mix[:, :3, :3] = contrast * ((1 - grey) * torch.eye(3)[order] + grey / 3) / 64
    mix[:, 3, 3] = torch.empty(count).uniform_(0.85, 1.15) / 128
    offset = torch.tensor([[-128.0, -128, -128, 0]]) @ mix
    return offset.baddbmm(views.reshape(count, -1, CHANNELS).float(), mix).view(views.shape).permute(0, 3, 1, 2), keeps_red


if __name__ == "__main__":
    main(Blocks, *sys.argv[1:])
