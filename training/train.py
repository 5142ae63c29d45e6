"""Trains a network on a folder of examples, and writes its weights there. It goes on from its checkpoint."""

import argparse
import pickle
import random
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

import board_task
import number_task
from networks import BoardNetwork, NumberNetwork, layers

REPORT_STEPS = 250


def orthogonalised(update: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration, in single precision, which a processor does fastest."""
    x = update.flatten(1)
    x = x / (x.norm() + 1e-9)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.view(update.shape)


class Optimiser:
    """Muon for the convolutions that are normalised, and Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self.momenta = {
            layer.convolution.weight: torch.zeros_like(layer.convolution.weight)
            for layer in layers(network)
            if layer.norm
        }
        rest = [weights for weights in network.parameters() if weights not in self.momenta]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.99))

    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = 0.004 * rate
        self.adam.step()
        with torch.no_grad():
            for weights, momentum in self.momenta.items():
                assert weights.grad is not None
                momentum.lerp_(weights.grad, 0.08)
                update = orthogonalised(weights.grad.lerp(momentum, 0.92))
                weights.mul_(1 - 0.0001 * rate).sub_(update, alpha=0.015 * rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["board", "numbers"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("steps", type=int)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.manual_seed(1)
    task, network = (
        (board_task, BoardNetwork()) if options.network == "board" else (number_task, NumberNetwork())
    )
    checkpoint, done = options.folder / f"{options.network}.checkpoint", 0
    if checkpoint.exists():
        state, done = torch.load(checkpoint)
        network.load_state_dict(state)
    random.seed(done)
    np.random.seed(done)
    files = sorted(options.folder.glob(f"{options.network}-*.pickle"))
    examples = [example for file in files for example in pickle.loads(file.read_bytes())]
    optimiser = Optimiser(network.to(memory_format=torch.channels_last))
    totals: Counter[str] = Counter()
    for step in range(done + 1, options.steps + 1):
        progress = step / options.steps
        inputs, *right = task.batch(examples, progress)
        losses = task.losses(network.train()(inputs), *right)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step(min(1, (step - done) / 40, 0.01 + (1 - progress) / 0.7))
        totals.update({name: loss.item() / REPORT_STEPS for name, loss in losses.items()})
        if step % REPORT_STEPS == 0:
            print(step, *(f"{name} {loss:.4f}" for name, loss in totals.items()), flush=True)
            totals.clear()
            torch.save((network.state_dict(), step), checkpoint)
            stored = b"".join(layer.stored() for layer in layers(network.eval()))
            (options.folder / f"{options.network}.bin").write_bytes(stored)


if __name__ == "__main__":
    main()
