"""Synthetic data for several classes, regression and one class. The rules of generators.py hold here too."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from svm_core.class_codes import signs_of
from svm_core.datasets.generators import Coordinates, jitter, polar

# (random stream, how many points, their class's number, how many classes, noise) -> the points of that class
_ClassSampler = Callable[[RandomState, int, int, int, float], Coordinates]


def _blobs(rng: RandomState, count: int, member: int, classes: int, noise: float) -> Coordinates:
    """On a circle, with the same gap between neighbours however many there are."""
    centre = polar(1.3 / np.sin(np.pi / classes), np.array([np.pi * (7 / 6 - 2 * member / classes)]))
    return np.asarray(centre * (1.25, 0.9) + jitter(rng, count, 0.65 * noise))


def _moons(rng: RandomState, count: int, member: int, classes: int, noise: float) -> Coordinates:
    arc = (polar(1.0, np.linspace(0, np.pi, count)) - (0, 0.25)) * (1, (-1) ** member)
    return np.asarray(
        arc + np.array([1.25 * (member - (classes - 1) / 2), 0]) + jitter(rng, count, 0.15 * noise)
    )


def _circles(rng: RandomState, count: int, member: int, classes: int, noise: float) -> Coordinates:
    ring = polar(0.7 * (classes - member) - 0.3, np.linspace(0, 2 * np.pi, count, endpoint=False))
    return ring + jitter(rng, count, 0.13 * noise)


def _spirals(rng: RandomState, count: int, member: int, classes: int, noise: float) -> Coordinates:
    along = np.sqrt(np.linspace(0.03, 1, count))
    arm = polar(1.5 * along, np.pi * (1.5 * along + 2 * member / classes))
    return arm + jitter(rng, count, 0.2 / classes * noise)


def _squares(rng: RandomState, count: int, member: int, classes: int, noise: float) -> Coordinates:
    cells = np.array(
        [
            divmod(cell, 4)
            for cell in range(16)
            if (cell + cell // 4 * (classes in (2, 4))) % classes == member
        ]
    )
    inside = cells[np.arange(count) % len(cells)] + rng.uniform(0.08, 0.92, (count, 2))
    return np.asarray((inside + jitter(rng, count, 0.06 * noise)) * 0.75 - 1.5)


OF_SEVERAL: dict[str, _ClassSampler] = {
    "blobs": _blobs,
    "moons": _moons,
    "circles": _circles,
    "spirals": _spirals,
    "checkerboard": _squares,
}


def generate_several(
    name: str, classes: int, n: int = 200, *, noise: float = 1.0, seed: int = 0
) -> tuple[Coordinates, NDArray[np.int64]]:
    """Exactly n points, in classes as equal as n allows, and their codes."""
    rng, counts = RandomState(seed), np.bincount(np.arange(n) % classes)
    X = np.vstack(
        [OF_SEVERAL[name](rng, count, member, classes, noise) for member, count in enumerate(counts)]
    )
    return X.round(4) + 0.0, signs_of(np.repeat(np.arange(len(counts)), counts))


def _curve(
    shape: Callable[[Coordinates], Coordinates], rng: RandomState, n: int, noise: float
) -> Coordinates:
    x = np.sort(rng.uniform(-3, 3, n))
    return np.column_stack([x, shape(x) + 0.2 * noise * rng.standard_normal(n)])


def _wave(rng: RandomState, n: int, noise: float) -> Coordinates:
    return _curve(lambda x: 1.2 * np.sin(1.5 * x), rng, n, noise)


def _step(rng: RandomState, n: int, noise: float) -> Coordinates:
    return _curve(np.sign, rng, n, noise)


def _trend(rng: RandomState, n: int, noise: float) -> Coordinates:
    """A few points at one end lie far below the line. They pull least squares more than they pull an SVM."""
    points = _curve(lambda x: 0.5 * x, rng, n, noise)
    strays = np.arange(n)[::-2][: n // 12]
    points[strays, 1] -= rng.uniform(2, 3, len(strays))
    return points


def _with_strays(points: Coordinates, rng: RandomState) -> Coordinates:
    count = len(points) // 20
    points[:count] = rng.uniform((-3.2, -2.2), (3.2, 2.2), (count, 2))
    return points


def _cluster(rng: RandomState, n: int, noise: float) -> Coordinates:
    return _with_strays(jitter(rng, n, noise) @ np.array([[0.8, 0.3], [0, 0.45]]), rng)


def _islands(rng: RandomState, n: int, noise: float) -> Coordinates:
    centres = np.array([(-1.8, -0.7), (1.7, -0.5), (0.1, 1.2)])[np.arange(n) % 3]
    return _with_strays(centres + jitter(rng, n, 0.33 * noise), rng)


CURVES = {"wave": _wave, "trend": _trend, "step": _step}
CLOUDS = {"cluster": _cluster, "islands": _islands}
UNLABELLED = CURVES | CLOUDS


def generate_unlabelled(name: str, n: int = 200, *, noise: float = 1.0, seed: int = 0) -> Coordinates:
    """For a curve, the second column is the target."""
    return UNLABELLED[name](RandomState(seed), n, noise).round(4) + 0.0
