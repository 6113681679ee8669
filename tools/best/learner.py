"""Fitting the network to samples, on the Poisson loss, whose optimum is the mean target."""

import math

import numpy as np
from self_play import Samples

from mines.solvers.compiled.planning import LAYERS, TABLE, Arrays
from mines.solvers.kernel.best.features import INPUTS, PATTERN_SUMS
from mines.solvers.kernel.best.network import FIRST_LAYER, SECOND_LAYER
from mines.solvers.kernel.best.patterns import SLOTS, WIDTH

BATCH = 1024
TABLE_RATE = 40_000  # times the layers' rate
FIRST_SIGHTINGS = 300  # a pattern starts as if seen so often, which keeps rare ones near 0
LEAST_SIGHTINGS = 30  # of a pattern that is shipped


def unfitted(random: np.random.Generator) -> Arrays:
    """A network that corrects next to nothing."""
    shapes = (INPUTS, FIRST_LAYER), FIRST_LAYER, (FIRST_LAYER, SECOND_LAYER), SECOND_LAYER
    spreads = 0.01, 0, 0.06, 0, 0.001, 0
    layers = map(random.normal, [0] * len(LAYERS), spreads, (*shapes, SECOND_LAYER, 1))
    network = dict(zip(LAYERS, layers, strict=True))
    network["weights_1"][PATTERN_SUMS:] *= 14
    return network | {TABLE: np.zeros((SLOTS, WIDTH))}


class Learner:
    """The network as it is trained: on features with a mean of 0 and a spread of 1."""

    def __init__(self, network: Arrays, rows: np.ndarray) -> None:
        self.mean, self.scale = np.zeros(INPUTS, np.float32), np.ones(INPUTS, np.float32)
        self.mean[:PATTERN_SUMS] = rows.mean(axis=0, dtype=np.float64)
        self.scale[:PATTERN_SUMS] = 1 / (rows.std(axis=0, dtype=np.float64) + 0.02)
        first, bias, *rest = (network[name].astype(np.float32) for name in LAYERS)
        self.weights = [first / self.scale[:, None], bias + self.mean @ first, *rest]
        self.weights[4] = self.weights[4][:, None]
        self.momentum = [np.zeros_like(weight) for weight in self.weights]
        self.energy = [np.zeros_like(weight) for weight in self.weights]
        self.steps = 0
        self.table = network[TABLE].astype(np.float32)
        self.sightings = np.where(self.table.any(axis=1), LEAST_SIGHTINGS, 0)

    def network(self) -> Arrays:
        """The same function on raw inputs, as the kernel takes it."""
        first, bias, *rest = self.weights
        first = first * self.scale[:, None]
        layers = [first, bias - self.mean @ first, *rest]
        layers[-2] = layers[-2][:, 0]
        table = np.where(self.sightings[:, None] >= LEAST_SIGHTINGS, self.table, 0)
        named = {name: layer.copy() for name, layer in zip(LAYERS, layers, strict=True)}
        return named | {TABLE: table.astype(np.float16)}

    def fit(self, shards: list[Samples], rate: float, random: np.random.Generator) -> None:
        """One pass, with a rate that falls to 0: moves differ by less than one step's noise."""
        batches = [
            (shard, chosen)
            for shard in shards
            for chosen in _batches(random.permutation(len(shard.target)))
        ]
        for step, index in enumerate(random.permutation(len(batches))):
            ramp = min((self.steps + 1) / 100, 1 - step / len(batches))
            self._descend(Samples.part(*batches[index]), rate * ramp)

    def error(self, samples: Samples) -> float:
        """The root of the mean squared difference from the targets."""
        batches = map(samples.part, _batches(np.arange(len(samples.target))))
        errors = [self._forward(batch)[-1] - batch.target for batch in batches]
        return float(np.sqrt(np.mean(np.square(errors))))

    def _forward(self, batch: Samples) -> list[np.ndarray]:
        layers = [(np.hstack([batch.rows, batch.patterns @ self.table]) - self.mean) * self.scale]
        for weight, bias in zip(self.weights[0:4:2], self.weights[1:4:2], strict=True):
            layers.append(np.maximum(layers[-1] @ weight + bias, 0))
        parts = (layers[-1] @ self.weights[4] + self.weights[5])[:, 0]
        correction = np.minimum(np.add.reduceat(parts, batch.first_row), 5)
        return [*layers, batch.simple_value * np.exp(correction)]

    def _descend(self, batch: Samples, rate: float) -> None:
        """Adam for the layers. A pattern's steps shrink as it is seen more often."""
        *layers, value = self._forward(batch)
        slope = np.repeat((value - batch.target) * batch.weight, batch.region_count)[:, None]
        gradients = []
        for depth in (2, 1, 0):
            gradients[:0] = layers[depth].T @ slope, slope.sum(axis=0)
            if depth:
                slope = np.dot(slope, self.weights[2 * depth].T) * (layers[depth] > 0)

        sightings = np.bincount(batch.patterns.indices, minlength=SLOTS)
        self.sightings += sightings
        seen = np.flatnonzero(sightings)
        gradient = batch.patterns.T @ (slope @ self.weights[0][PATTERN_SUMS:].T)
        rates = TABLE_RATE * rate / np.sqrt(self.sightings[seen, None] + FIRST_SIGHTINGS)
        self.table[seen] -= rates * gradient[seen]

        self.steps += 1
        rate *= math.sqrt(1 - 0.998**self.steps)
        for weight, gradient, momentum, energy in zip(
            self.weights, gradients, self.momentum, self.energy, strict=True
        ):
            # The small constants keep idle units' numbers from becoming denormal, which is slow.
            momentum += 0.1 * (gradient - momentum + 1e-20)
            energy += 0.002 * (gradient * gradient - energy + 1e-16)
            weight -= rate * (momentum / np.sqrt(energy) + 0.01 * weight)


def _batches(numbers: np.ndarray) -> np.ndarray:
    return numbers[: len(numbers) // BATCH * BATCH].reshape(-1, BATCH)
