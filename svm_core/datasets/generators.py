"""Synthetic data sets.

A seed in a link must give the same points for years, so these draw only from `RandomState`, whose
stream NumPy has frozen, and round away the last digits, in which platforms differ. Never change a
generator: add another.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

Coordinates = NDArray[np.float64]
# (random stream, how many points, their class as ±1, noise) -> the points of that class
ClassSampler = Callable[[RandomState, int, int, float], Coordinates]


def jitter(rng: RandomState, count: int, spread: float) -> Coordinates:
    return spread * rng.standard_normal((count, 2))


def polar(radius: ArrayLike, angle: Coordinates) -> Coordinates:
    return np.column_stack([np.multiply(radius, np.cos(angle)), np.multiply(radius, np.sin(angle))])


def _gaussians(
    means: dict[int, ArrayLike], covariance: ArrayLike, rng: RandomState, count: int, sign: int, noise: float
) -> Coordinates:
    centres = np.asarray(means[sign], dtype=float)
    # A Cholesky factor is unique; the factor that multivariate_normal takes depends on LAPACK's signs.
    factor = np.linalg.cholesky(np.asarray(covariance, dtype=float))
    return np.asarray(centres[np.arange(count) % len(centres)] + jitter(rng, count, noise) @ factor.T)


def _outlier(rng: RandomState, count: int, sign: int, noise: float) -> Coordinates:
    area, turn = rng.random_sample((count, 2)).T
    points: Coordinates = sign * np.array([1.5, 0.5]) + polar(noise * np.sqrt(area), 2 * np.pi * turn)
    if sign > 0:
        # Just clear of the other class, so that a hard margin exists but is thin and tilted.
        points[0] = (-1.3, 0.9)
    return points


def _moons(rng: RandomState, count: int, sign: int, noise: float) -> Coordinates:
    arc = polar(1.0, np.linspace(0, np.pi, count)) - (0.5, 0.25)
    return np.asarray(sign * arc + jitter(rng, count, 0.2 * noise))


def _circles(rng: RandomState, count: int, sign: int, noise: float) -> Coordinates:
    ring = polar(0.5 if sign > 0 else 1.2, np.linspace(0, 2 * np.pi, count, endpoint=False))
    return ring + jitter(rng, count, 0.15 * noise)


def _spirals(rng: RandomState, count: int, sign: int, noise: float) -> Coordinates:
    along = np.sqrt(np.linspace(0.02, 1, count))
    return sign * polar(1.5 * along, 2.5 * np.pi * along) + jitter(rng, count, 0.07 * noise)


def _squares(side: int, rng: RandomState, count: int, sign: int, noise: float) -> Coordinates:
    cells = np.array([(i, j) for i in range(side) for j in range(side) if (-1) ** (i + j) == sign])
    inside = cells[np.arange(count) % len(cells)] + rng.uniform(0.08, 0.92, (count, 2))
    return np.asarray((inside + jitter(rng, count, 0.06 * noise)) * (3 / side) - 1.5)


SAMPLERS: dict[str, ClassSampler] = {
    "blobs": partial(_gaussians, {1: [(1.2, 0.7)], -1: [(-1.2, -0.7)]}, [[0.8, 0], [0, 0.6]]),
    "outlier": _outlier,
    "two-gaussians": partial(_gaussians, {1: [(0, 2)], -1: [(2, 0)]}, [[0.8, 0.6], [0.6, 0.8]]),
    "four-gaussians": partial(
        _gaussians, {1: [(-1, 2), (4, -4)], -1: [(1, -1), (-4, 4)]}, [[1, 0.8], [0.8, 1]]
    ),
    "moons": _moons,
    "circles": _circles,
    "xor": partial(_squares, 2),
    "spirals": _spirals,
    "checkerboard": partial(_squares, 4),
}


def generate(
    name: str, n: int = 200, *, noise: float = 1.0, balance: float = 0.5, seed: int = 0
) -> tuple[Coordinates, NDArray[np.int64]]:
    """Return exactly n ≥ 2 points and their ±1 classes. `balance` is the share of class +1."""
    rng = RandomState(seed)
    positives = min(max(round(n * balance), 1), n - 1)
    counts = {1: positives, -1: n - positives}
    X = np.vstack([SAMPLERS[name](rng, count, sign, noise) for sign, count in counts.items()])
    return X.round(4) + 0.0, np.repeat(list(counts), list(counts.values()))


def six_points() -> tuple[Coordinates, NDArray[np.int64]]:
    """A set to solve by hand: for C ≥ ¼, w = (½, ½), b = −3 and α = (0, ⅛, ⅛, ¼, 0, 0)."""
    X = np.array([(1, 1), (1, 3), (3, 1), (4, 4), (7, 3), (5, 6)], dtype=float)
    return X, np.array([-1, -1, -1, 1, 1, 1])


def number_line() -> tuple[Coordinates, NDArray[np.int64]]:
    """One feature, with class −1 in the middle: no threshold separates it, but x² does."""
    x = np.arange(-3.0, 4.0)
    return np.column_stack([x, np.zeros_like(x)]), np.where(np.abs(x) > 1, 1, -1)
