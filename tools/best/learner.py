"""Fitting the network to samples, by Adam on the Poisson loss, whose optimum is the mean target."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from self_play import Samples

from mines.solvers.compiled.planning import LAYERS, Arrays
from mines.solvers.kernel.best.features import INPUTS
from mines.solvers.kernel.best.network import FIRST_LAYER, SECOND_LAYER

BATCH = 512


class Learner:
    """The network as it is trained: on inputs with a mean of 0 and a spread of 1."""

    def __init__(self, rows: np.ndarray, random: np.random.Generator) -> None:
        self.mean = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
        self.scale = (1 / (rows.std(axis=0, dtype=np.float64) + 0.02)).astype(np.float32)
        self.weights = []
        for inputs, units in itertools.pairwise((INPUTS, FIRST_LAYER, SECOND_LAYER, 1)):
            spread = 0.01 if units == 1 else 0.7 / math.sqrt(inputs)
            self.weights.append(random.normal(0, spread, (inputs, units)).astype(np.float32))
            self.weights.append(np.zeros(units, np.float32))
        self.momentum = [np.zeros_like(weight) for weight in self.weights]
        self.energy = [np.zeros_like(weight) for weight in self.weights]
        self.steps = 0

    def network(self) -> Arrays:
        """The same function on raw inputs, as the kernel takes it."""
        first, bias, *rest = self.weights
        first = first * self.scale[:, None]
        layers = [first, bias - self.mean @ first, *rest]
        layers[-2] = layers[-2][:, 0]
        return {name: layer.copy() for name, layer in zip(LAYERS, layers, strict=True)}

    def fit(
        self, shards: list[Samples], epochs: int, rate: float, random: np.random.Generator
    ) -> None:
        """Train with a rate that falls to 0: moves differ by less than one step's noise."""
        batches = [batch for shard in shards for batch in _batches(shard)]
        order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
        for step, index in enumerate(order):
            ramp = min((step + 1) / 300, 1 - step / len(order))
            self._descend(self._gradients(batches[index]), rate * ramp)

    def error(self, samples: Samples) -> float:
        """The root of the mean squared difference from the targets."""
        errors = [self._forward(batch)[-1] - batch.target for batch in _batches(samples)]
        return float(np.sqrt(np.mean(np.square(errors))))

    def _forward(self, batch: Samples) -> list[np.ndarray]:
        layers = [(batch.rows.astype(np.float32) - self.mean) * self.scale]
        for weight, bias in zip(self.weights[0:4:2], self.weights[1:4:2], strict=True):
            layers.append(np.maximum(layers[-1] @ weight + bias, 0))
        parts = (layers[-1] @ self.weights[4] + self.weights[5])[:, 0]
        starts = np.cumsum(batch.region_count, dtype=np.int64) - batch.region_count
        correction = np.minimum(np.add.reduceat(parts, starts), 5)
        return [*layers, batch.simple_value * np.exp(correction)]

    def _gradients(self, batch: Samples) -> list[np.ndarray]:
        *layers, value = self._forward(batch)
        slope = np.repeat((value - batch.target) * batch.weight, batch.region_count)[:, None]
        gradients = []
        for depth in (2, 1, 0):
            gradients[:0] = layers[depth].T @ slope, slope.sum(axis=0)
            if depth:
                slope = np.dot(slope, self.weights[2 * depth].T) * (layers[depth] > 0)
        return gradients

    def _descend(self, gradients: list[np.ndarray], rate: float) -> None:
        self.steps += 1
        rate *= math.sqrt(1 - 0.998**self.steps)
        for weight, gradient, momentum, energy in zip(
            self.weights, gradients, self.momentum, self.energy, strict=True
        ):
            # The small constants keep idle units' numbers from becoming denormal, which is slow.
            momentum += 0.1 * (gradient - momentum + 1e-20)
            energy += 0.002 * (gradient * gradient - energy + 1e-16)
            weight -= rate * (momentum / np.sqrt(energy) + 0.01 * weight)


def _batches(samples: Samples) -> Iterator[Samples]:
    ends = np.concatenate([[0], np.cumsum(samples.region_count, dtype=np.int64)])
    for start in range(0, len(samples.target) - BATCH + 1, BATCH):
        rows = samples.rows[ends[start] : ends[start + BATCH]]
        yield Samples(rows, *(column[start : start + BATCH] for column in samples[1:]))
