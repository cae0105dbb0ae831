"""Reducing the stretches of a path to its corners: the places where w really changes course."""

from collections.abc import Iterable

import numpy as np

from svm_core.kernels import Array
from svm_core.solvers.box_problem import BoxProblem
from svm_core.solvers.homotopy import Stretch

# Events this close, relative to C, are one event that rounding has split.
_SAME_C = 1e-10
# A bend that moves f by less than this is none.
_SAME_COURSE = 1e-9


def corners(box: BoxProblem, low: float, first: Array, stretches: Iterable[Stretch]) -> tuple[Array, Array]:
    """C and θ at the start, at each corner and at the end."""
    knots, thetas = [low], [first]
    course: Stretch | None = None
    for stretch in stretches:
        if _is_instant(box, knots[-1], thetas[-1], stretch):
            # Whatever is on its bound before the instant or after it is on its bound at the corner.
            thetas[-1] = np.where(box.is_free(stretch.theta), thetas[-1], stretch.theta)
        elif course is not None and _same_course(course, stretch):
            knots[-1], thetas[-1] = stretch.C, stretch.theta
        else:
            knots.append(stretch.C)
            thetas.append(stretch.theta)
            course = stretch
    if len(knots) == 1:
        # The whole range is an instant.
        return np.array(knots * 2), np.array(thetas * 2)
    return np.array(knots), np.array(thetas)


def _is_instant(box: BoxProblem, C: float, theta: Array, stretch: Stretch) -> bool:
    if stretch.C > C * (1 + _SAME_C):
        return False
    # Between two points that almost coincide, α can move a long way in next to no C.
    shift_in_f = C * np.abs(stretch.theta - theta).max() * box.diagonal.max()
    return bool(stretch.C <= C or shift_in_f <= 1e-8 + 100 * C * box.rounding(theta).max())


def _same_course(one: Stretch, other: Stretch) -> bool:
    """Two straight lines that meet are the same line if they have the same intercept."""
    bend = np.abs(one.intercept - other.intercept).max()
    return bool(bend <= _SAME_COURSE + 100 * min(one.noise, other.noise))
