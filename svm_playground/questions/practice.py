"""Small problems with whole-number points and tidy answers, one for each seed.

A problem is made backwards, from its margin. Its α are then checked in fractions, so the answer is exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeVar

import numpy as np

from svm_playground.scene.settings import NOTATION, SETTINGS
from svm_playground.scene.state import Data, Edits, Model, Point, Scene, Window

T = TypeVar("T")
Place = tuple[int, int]

_PLACES = list(product(range(-1, 7), range(-1, 6)))
_NORMALS = ((1, 0), (0, 1), (1, 1), (1, -1), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))
_COSTS = (Fraction(1, 2), Fraction(1), Fraction(2))
_TIDIEST_DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 9, 10)
# In turn from seed 1: how many points hold the margin, and whether one more has slack.
_KINDS = ((2, False), (3, False), (2, False), (3, False), (3, True))
_ASKED = ("support", "w", "b", "margin", "alpha")


@dataclass(frozen=True)
class Problem:
    """C is None for a hard margin. `asked` is the index of the point whose α is asked for."""

    places: tuple[Place, ...]
    signs: tuple[int, ...]
    alpha: tuple[Fraction, ...]
    w: tuple[Fraction, Fraction]
    b: Fraction
    C: Fraction | None
    asked: int

    @property
    def margins(self) -> list[Fraction]:
        """yᵢf(xᵢ)."""
        return [y * (_dot(self.w, x) + self.b) for x, y in zip(self.places, self.signs, strict=True)]

    @property
    def holding(self) -> list[int]:
        return [i for i, margin in enumerate(self.margins) if margin == 1]

    @property
    def paying(self) -> list[int]:
        return [i for i, margin in enumerate(self.margins) if margin < 1]


def _dot(w: tuple[Fraction, Fraction], x: Place) -> Fraction:
    return w[0] * x[0] + w[1] * x[1]


@lru_cache(maxsize=64)
def problem_of(seed: int) -> Problem:
    """A link names a problem by its seed alone, so what a seed gives must never change."""
    random = np.random.RandomState(seed)
    while not (problem := _try(random, *_KINDS[(seed - 1) % len(_KINDS)])):
        pass
    return problem


def _try(random: np.random.RandomState, holding: int, is_soft: bool) -> Problem | None:
    def some(choices: Sequence[T], count: int = 1) -> list[T]:
        return [choices[i] for i in random.permutation(len(choices))[:count]]

    (normal,), (side, other) = some(_NORMALS), some((-1, 1), 2)
    (first,), gap = some(_PLACES), random.randint(1, 7) if holding == 3 else random.randint(1, 4)
    gap *= 1 if holding == 3 else normal[0] ** 2 + normal[1] ** 2
    w = Fraction(2 * normal[0], gap * other), Fraction(2 * normal[1], gap * other)
    b = side - _dot(w, first)
    f = {x: _dot(w, x) + b for x in _PLACES}
    rows = [(first, side), *((x, other) for x in some([x for x in f if f[x] == other], holding - 1))]
    if holding == 2:
        rows[1:] = [
            (x, other) for x in f if f[x] == other and _dot((w[1], -w[0]), x) == _dot((w[1], -w[0]), first)
        ]
    if len(rows) < holding or b.denominator > 5:
        return None
    C = some(_COSTS)[0] if is_soft else None
    if is_soft:
        (sign,) = some((-1, 1))
        rows += [(x, sign) for x in some([x for x in f if abs(f[x]) < 1 and f[x]])]
    if len(rows) < holding + is_soft or not (alpha := _multipliers(rows, holding, w, C)):
        return None
    supports = len(rows)
    for sign in (-1, 1):
        outside = some([x for x in f if 1 < sign * f[x] <= 4], random.randint(1, 3))
        if not outside:
            return None
        rows += [(x, sign) for x in outside]
    alpha += [Fraction(0)] * (len(rows) - supports)
    order = random.permutation(len(rows)).tolist()
    places, signs = zip(*(rows[i] for i in order), strict=True)
    # It may be a point with α = 0, or the question would give a support vector away.
    (asked,) = some([*range(holding), *range(supports, len(rows))[:2]])
    return Problem(places, signs, tuple(alpha[i] for i in order), w, b, C, order.index(asked))


def _multipliers(
    rows: list[tuple[Place, int]], holding: int, w: tuple[Fraction, Fraction], C: Fraction | None
) -> list[Fraction]:
    """From w = Σαᵢyᵢxᵢ and Σαᵢyᵢ = 0. The rows after the `holding` ones have α = C. Empty unless tidy."""
    columns = np.array([[y * x[0], y * x[1], y] for x, y in rows], dtype=object).T
    bounded = [C] * (len(rows) - holding) if C else []
    target = np.array([*w, 0]) - columns[:, holding:] @ np.array(bounded, dtype=object)
    solved = np.linalg.lstsq(columns[:, :holding].astype(float), target.astype(float))[0]
    free = [Fraction(value).limit_denominator(_TIDIEST_DENOMINATORS[-1]) for value in solved]
    is_tidy = all(a > 0 and (not C or a < C) and a.denominator in _TIDIEST_DENOMINATORS for a in free)
    return free + bounded if is_tidy and (columns[:, :holding] @ np.array(free) == target).all() else []


def _stated(seed: int) -> tuple[Data, Model]:
    problem = problem_of(seed)
    points = tuple(
        Point(float(x), float(y), sign) for (x, y), sign in zip(problem.places, problem.signs, strict=True)
    )
    model = Model(C=float(problem.C)) if problem.C else Model(hard=True)
    return Data("blank", seed=seed, test=0.0, edits=Edits(added=points)), model


def has_problems_points(scene: Scene) -> bool:
    return scene.data.data == "blank" and scene.data == _stated(scene.data.seed)[0]


def is_problem(scene: Scene) -> bool:
    """Whether it asks about the problem of its own seed."""
    return bool(scene.view.ask) and has_problems_points(scene) and scene.model == _stated(scene.data.seed)[1]


def with_problem(scene: Scene) -> Scene:
    """The problem of this Scene's seed, in the visitor's notation. One that is under way stays as it is."""
    if is_problem(scene):
        return scene
    seed = scene.data.seed
    kept = {name: scene.setting(name) for name in ("view", "lessons", "present", *NOTATION)}
    layers = SETTINGS["layers"].check([*SETTINGS["layers"].default, "grid", "numbers"])
    asked = {"ask": _ASKED, "ask_point": problem_of(seed).asked + 1}
    places = np.array(problem_of(seed).places, dtype=float)
    window = Window(*np.column_stack([places.min(axis=0) - 1, places.max(axis=0) + 1]).ravel().tolist())
    return Scene(*_stated(seed)).with_view(layers=layers, window=window, **kept, **asked).as_new_work()
