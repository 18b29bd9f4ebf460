"""Trains one of the screenshot model's networks on folders that main.go wrote.

    python train.py finder|inspector STEPS WEIGHTS FOLDER...

If WEIGHTS exists, it goes on from those.
The Go package screenshot/model runs the same layers, in the order made here.
"""

import math
import struct
import sys
import time
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

# These are the sizes in examples.go and in the package model.
WINDOW, TUBE, CHANNELS = (224, 192), (128, 32), 4
MAX_BOXES, MAX_CELLS, TUBES_PER_SCENE = 32, 10, 8
LABEL_FIELDS = ["kind", "style", "short", "pitch", "top", "foot", "badge", "peep", "axis"]
NOTHING, OPEN, COVERED, UNBOUGHT, MARKED, SPOILT = range(6)
KINDS, STYLES = 6, 3
USUAL_WEIGHT = 0.12


class Layer(nn.Module):
    """A convolution. Its normalisation is folded into the weights on export."""

    def __init__(self, inputs, outputs, size=(3, 3), stride=(1, 1), spread=1, padded=True, normalised=True):
        super().__init__()
        padding = [spread * (side // 2) if padded else 0 for side in size]
        self.conv = nn.Conv2d(inputs, outputs, size, stride, padding, spread, bias=not normalised)
        self.norm = nn.BatchNorm2d(outputs) if normalised else None

    def forward(self, x):
        return self.norm(self.conv(x)) if self.norm else self.conv(x)

    def export(self):
        conv, weight, bias = self.conv, self.conv.weight, self.conv.bias
        if self.norm:
            gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
            weight, bias = weight * gain.view(-1, 1, 1, 1), self.norm.bias - self.norm.running_mean * gain
        unit = weight.abs().max().item() / 32767
        shape = (conv.in_channels, conv.out_channels, *conv.kernel_size, *conv.stride, *conv.padding, conv.dilation[0])
        steps = (weight / unit).round().permute(2, 3, 1, 0)  # row, column, input, output
        return struct.pack("<9hf", *shape, unit) + bias.numpy().astype("<f4").tobytes() + steps.numpy().astype("<i2").tobytes()

    def restore(self, file):
        """Reads what export wrote. The normalisation is worked out again on the first batch."""
        conv = self.conv
        *_, unit = struct.unpack("<9hf", file.read(22))
        bias = torch.tensor(np.frombuffer(file.read(4 * conv.out_channels), "<f4"))
        steps = torch.tensor(np.frombuffer(file.read(2 * conv.weight.numel()), "<i2"))
        weight = unit * steps.view(*conv.kernel_size, conv.in_channels, -1).permute(3, 2, 0, 1)
        if not self.norm:
            conv.weight.data[:], conv.bias.data = weight, bias
            return
        # The size of normalised weights only sets how fast they learn.
        gain = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / USUAL_WEIGHT
        conv.weight.data[:] = weight / gain.view(-1, 1, 1, 1)

        def calibrate(norm, inputs):
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
            norm.weight.data, norm.bias.data = gain * (variance + norm.eps).sqrt(), bias + gain * mean
            hook.remove()

        hook = self.norm.register_forward_pre_hook(calibrate)


def pointwise(inputs, outputs, normalised=True):
    return Layer(inputs, outputs, (1, 1), normalised=normalised)


class Finder(nn.Module):
    """Gives, for every fourth pixel, the odds of a place's middle, and its box."""

    batch, rate, stride = 6, 4e-3, 4

    def __init__(self):
        super().__init__()
        half = (2, 2)
        self.layers = nn.ModuleList([
            Layer(CHANNELS, 16, stride=half), Layer(16, 32, stride=half),
            Layer(32, 48, stride=half), Layer(48, 48),
            Layer(48, 64, stride=half), Layer(64, 64), Layer(64, 64, (7, 1)), Layer(64, 64, (1, 7)), Layer(64, 64, spread=2),
            pointwise(64, 48), Layer(48, 48),
            pointwise(48, 32), Layer(32, 16), pointwise(16, 5, normalised=False),
        ])
        self.layers[-1].conv.bias.data = torch.tensor([-4, 0, 0, 1.5, 3])

    def forward(self, x):
        layers = iter(self.layers)
        step = lambda x: next(layers)(x).relu_()
        quarter = step(step(x))
        eighth = step(step(quarter))
        x = step(eighth)
        for _ in range(4):
            x = (x + next(layers)(x)).relu_()
        for finer in eighth, quarter:
            x = step((finer + F.interpolate(next(layers)(x), scale_factor=2)).relu_())
        return next(layers)(x)

    @staticmethod
    def open(folder):
        return read(folder / "finder.views", "u1", (*WINDOW, CHANNELS)), read(folder / "finder.labels", "<f4", (MAX_BOXES, 4))

    def losses(self, views, boxes):
        if np.random.rand() < 0.5:
            views, boxes[..., 0] = views.flip(2), WINDOW[1] - boxes[..., 0]
        with quick():
            out = self(prepare(views, len(views))).float()
        boxes = boxes[:, :max(int((boxes[..., 2] > 0).sum(1).max()), 1)] / self.stride
        x, y, width, height = (boxes[..., i, None, None] for i in range(4))
        used, width, height = width > 0, width.clamp(min=1), height.clamp(min=1)
        rows, columns = out.shape[2:]
        dx, dy = x - (torch.arange(columns) + 0.5), y - (torch.arange(rows) + 0.5).view(-1, 1)

        # The middle of a place is a patch with soft edges.
        core = ((0.18 * width - dx.abs() + 0.7).clamp(0, 1) * ((0.12 * height - dy.abs()) / (1 + 0.05 * height) + 0.7).clamp(0, 1)) * used
        # A place that the window cuts has no known middle or size.
        whole = (x > 0.3 * width) & (x < columns - 0.3 * width) & (y > 0.4 * height) & (y < rows - 0.4 * height)
        unknown = ((dx.abs() < width / 2) & (dy.abs() < height / 2) & used & ~whole).any(1)
        target, owner = (core * whole).max(1)
        own = lambda values: values.expand_as(core).gather(1, owner[:, None])[:, 0]
        # Small places count nearly as much as large ones.
        share = target / (own(width) * own(height)).sqrt()
        missed = (out[:, 0].sigmoid() - target).abs().detach()
        heat = F.binary_cross_entropy_with_logits(out[:, 0], target, reduction="none") * (0.1 + missed) * ~unknown
        error = ((out[:, 1] - own(dx)).abs() / own(width) + 2 * (4 * out[:, 2] - own(dy)).abs() / own(height)
                 + (out[:, 3] - own(width).log()).abs() + 2 * (out[:, 4] - own(height).log()).abs())
        return {"heat": 150 * heat.mean(), "box": (error * share).sum() / (share.sum() + 1)}


class Inspector(nn.Module):
    """Says what each tube of a board is, and what lies in each of its rows.

    It sees the tubes lying on their sides, which trains much faster.
    """

    batch, rate, stride = 8, 4e-3, 2
    # After each of these runs of layers, the tubes learn of each other.
    spreads = (1, 2, 4), (8, 16, 1), (2, 6, 1)

    def __init__(self):
        super().__init__()
        layers = [
            Layer(CHANNELS, 16, stride=(2, 2)), Layer(16, 32, stride=(2, 1)), Layer(32, 32, stride=(2, 1)), Layer(32, 64, (4, 1), padded=False),
        ]
        for i, spreads in enumerate(self.spreads):
            if i > 0:
                layers += [pointwise(128, 64, normalised=False), pointwise(128, 64, normalised=False)]
            layers += [Layer(64, 64, (1, 3), spread=spread) for spread in spreads]
        layers += [pointwise(64, 8, normalised=False), pointwise(128, 64), pointwise(64, KINDS + STYLES + 1, normalised=False)]
        self.layers = nn.ModuleList(layers)

    def forward(self, x, tubes):
        layers = iter(self.layers)
        for _ in range(4):
            x = next(layers)(x).relu_()
        along = lambda x: torch.cat([x.mean(3, True), x.max(3, True).values], 1)
        for i, spreads in enumerate(self.spreads):
            if i > 0:
                boards = x.unflatten(0, (-1, tubes))
                across = next(layers)(torch.cat([boards.mean(1), boards.max(1).values], 1))
                x = (x + across.repeat_interleave(tubes, 0) + next(layers)(along(x))).relu_()
            for _ in spreads:
                x = (x + next(layers)(x)).relu_()
        rows, summary = next(layers)(x), next(layers)(along(x)).relu_()
        return rows[:, :, 0], next(layers)(summary)[..., 0, 0]

    @staticmethod
    def open(folder):
        return (read(folder / "inspector.views", "u1", (TUBES_PER_SCENE, *TUBE, CHANNELS)),
                read(folder / "inspector.labels", "<f4", (TUBES_PER_SCENE, len(LABEL_FIELDS) + 3 * MAX_CELLS)))

    def losses(self, views, labels):
        chosen = np.random.permutation(TUBES_PER_SCENE)[:np.random.randint(4, TUBES_PER_SCENE + 1)]
        scenes, views, labels = len(views), views[:, chosen].flatten(0, 1), labels[:, chosen].flatten(0, 1)
        label = {name: labels[:, i, None] for i, name in enumerate(LABEL_FIELDS)}
        cell_y, cell_x, hidden = labels[:, len(LABEL_FIELDS):].split(MAX_CELLS, 1)
        side = np.random.choice([1, -1])
        with quick():
            rows, whole = (out.float() for out in self(prepare((views.flip(2) if side < 0 else views).transpose(1, 2), scenes), len(chosen)))
        cell, is_hidden, aside, pitch, top, foot, badge, peep = rows.unbind(1)

        kind, y = label["kind"], (torch.arange(rows.shape[2]) + 0.5) * self.stride
        mean = lambda loss, weight: (loss * weight).sum() / (weight.expand_as(loss).sum() + 1)
        odds = lambda got, want: F.binary_cross_entropy_with_logits(got, want, reduction="none")
        band = lambda distance, reach: ((reach - distance.abs()) / self.stride + 0.5).clamp(0, 1)
        distance, nearest = (cell_y[:, :, None] - y).abs().min(1)
        in_cell, intact = band(distance, label["pitch"] / 4), (kind != NOTHING) & (kind != SPOILT)
        in_badge, in_peep = band(label["badge"] - y, 3), band(label["peep"] - y, 2)
        axis = torch.where(kind == COVERED, label["axis"], cell_x.gather(1, nearest))
        end = lambda got, want: F.cross_entropy(got, (-((want - y) / 1.5) ** 2).softmax(1), reduction="none")[:, None]
        return {
            "cell": 5 * mean(odds(cell, in_cell), intact),
            "hidden": 2 * mean(odds(is_hidden, hidden.gather(1, nearest)), in_cell * intact),
            "aside": 0.2 * mean((aside - side * (axis - TUBE[1] / 2)).abs(), (in_cell + in_badge + in_peep) * intact),
            "pitch": mean((pitch + 3 - label["pitch"].log()).abs(), in_cell * intact),
            "ends": 0.15 * mean(end(top, label["top"]) + end(foot, label["foot"]), intact & (kind != COVERED)),
            "cover": 2 * mean(odds(badge, in_badge) + odds(peep, in_peep), kind == COVERED),
            "kind": 1.5 * F.cross_entropy(whole[:, :KINDS], kind[:, 0].long()),
            "style": 0.5 * mean(F.cross_entropy(whole[:, KINDS:-1], label["style"][:, 0].long(), reduction="none")[:, None], intact),
            "short": 0.5 * mean(odds(whole[:, -1:], label["short"]), intact & (kind != COVERED)),
        }


def quick():
    """Works in 16 bits while training, if the processor is faster that way."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.is_grad_enabled() and torch.cpu._is_avx512_bf16_supported())


def read(path, dtype, shape):
    data = np.memmap(path, dtype, "r")
    count = len(data) // math.prod(shape)
    return data[:count * math.prod(shape)].reshape(count, *shape)


def prepare(views, scenes):
    """Scales the bytes as the package model does, after recolouring each scene."""
    mix = torch.zeros(scenes, CHANNELS, CHANNELS)
    for scene in mix:
        order = np.random.permutation(3) if np.random.rand() < 0.6 else np.arange(3)
        grey, contrast = np.random.uniform(-0.15, 0.3), np.random.uniform(0.8, 1.1)
        scene[:3, :3] = contrast * ((1 - grey) * torch.eye(3)[order] + grey / 3) / 64
        scene[3, 3] = np.random.uniform(0.85, 1.1) / 128
    offset = torch.tensor([[-128.0, -128, -128, 0]]) @ mix
    return offset.baddbmm(views.reshape(scenes, -1, CHANNELS).float(), mix).view(views.shape).permute(0, 3, 1, 2)


def main(network, steps, weights, *folders):
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    net = network().to(memory_format=torch.channels_last)
    steps, sets = int(steps), [net.open(Path(folder)) for folder in folders]
    examples = [(views, labels, i) for views, labels in sets for i in range(min(len(views), len(labels)))]

    def losses_on(count):
        batch = [examples[i] for i in np.random.randint(len(examples), size=count)]
        return net.losses(*(torch.from_numpy(np.stack([example[part][example[2]] for example in batch])) for part in (0, 1)))

    if Path(weights).exists():
        with open(weights, "rb") as file, torch.no_grad():
            for layer in net.layers:
                layer.restore(file)
            print(0, *(f"{key} {loss:.3f}" for key, loss in losses_on(32 * net.batch).items()))
        net.rate *= 0.5
    optimiser = torch.optim.AdamW(net.parameters(), net.rate, betas=(0.9, 0.98), weight_decay=0.04, fused=True)
    totals, started = {}, time.time()
    for step in range(1, steps + 1):
        optimiser.param_groups[0]["lr"] = net.rate * min(step / 150, 1, 1.4 * (1 - step / steps) + 0.005)
        losses = losses_on(net.batch)
        optimiser.zero_grad()
        sum(losses.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 3)
        optimiser.step()
        totals = {key: totals.get(key, 0) + loss.item() for key, loss in losses.items()}
        if step % 250 == 0 or step == steps:
            print(step, f"{time.time() - started:.0f} s", *(f"{key} {total / 250:.3f}" for key, total in totals.items()), flush=True)
            totals = {}
            with torch.no_grad():
                Path(weights).write_bytes(b"".join(layer.export() for layer in net.layers))


if __name__ == "__main__":
    main({"finder": Finder, "inspector": Inspector}[sys.argv[1]], *sys.argv[2:])
