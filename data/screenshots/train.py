"""Train the network that reads screenshots, on drawn squares alone. README.md has the command."""

import argparse
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from cpsolver.formats.screenshot.network import CONVOLUTIONS, FACES, SIDE, VALUES
from .examples import Examples, examples

FONT_FOLDERS = Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts")
_HIDDEN, _BATCH = 256, 128


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--boards", type=int, default=36_000, help="each gives about 25 squares")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("weights.npz"))
    options = parser.parse_args()
    first = options.seed * options.boards
    with Pool() as pool:
        boards = pool.map(
            partial(examples, folders=FONT_FOLDERS), range(first, first + options.boards)
        )
    squares = Examples(*map(np.concatenate, zip(*boards, strict=True)))
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # so that the sums, and so the weights, do not depend on the cores
    network = _new_network()
    _fit(network, squares, options.epochs)
    np.savez_compressed(options.output, *(array.astype(np.float16) for array in _arrays(network)))


def _new_network() -> nn.Sequential:
    layers, inputs, side = [], 1, SIDE
    for channels, size, stride in CONVOLUTIONS:
        convolution = nn.Conv2d(inputs, channels, size, stride, size // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        inputs, side = channels, side // stride
    layers += [nn.Flatten(), nn.Linear(inputs * side**2, _HIDDEN), nn.ReLU()]
    layers += [nn.Linear(_HIDDEN, len(FACES) + len(VALUES))]
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def _fit(network: nn.Sequential, squares: Examples, epochs: int) -> None:
    contrasts, faces, values = map(torch.from_numpy, squares)
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(faces)).split(_BATCH)]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, len(batches), pct_start=0.1)
    losses = []
    for step, batch in enumerate(batches, 1):
        outputs = network(contrasts[batch, None] / 200).split([len(FACES), len(VALUES)], dim=1)
        parts = list(map(nn.functional.cross_entropy, outputs, (faces[batch], values[batch])))
        optimizer.zero_grad()
        (parts[0] + parts[1]).backward()
        optimizer.step()
        schedule.step()
        losses.append([part.item() for part in parts])
        if step % 500 == 0:
            face, value = np.mean(losses[-500:], axis=0)
            print(
                f"step {step} of {len(batches)}: loss {face:.3f} on faces, {value:.3f} on values",
                flush=True,
            )


def _arrays(network: nn.Sequential) -> Iterator[NDArray[np.float32]]:
    """Each layer's weights and bias, as network.py has them, with the channel as the last axis."""
    *convolutions, _, hidden, _, last = network.eval().requires_grad_(False)
    for convolution, norm in zip(convolutions[::3], convolutions[1::3], strict=True):
        fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
        yield fused.weight.permute(2, 3, 1, 0).flatten(0, 2).numpy()
        yield fused.bias.numpy()
    yield (
        hidden.weight.unflatten(1, (CONVOLUTIONS[-1][0], -1)).permute(2, 1, 0).flatten(0, 1).numpy()
    )
    yield from (hidden.bias.numpy(), last.weight.T.numpy(), last.bias.numpy())


if __name__ == "__main__":
    main()
