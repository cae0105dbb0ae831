"""Reducing the segments of a path to its corners: the places where w really changes course."""

from collections.abc import Iterable

import numpy as np

from svm_core.linalg import Array
from svm_core.path.homotopy import Segment
from svm_core.qp import QP
from svm_core.tolerances import rounding

# Events this close, relative to C, are one event that rounding has split.
_SAME_C = 2e-9
# A bend that moves f by less than this is none.
_SAME_COURSE = 1e-9
# Nor is one that rounding explains, unless the certificate would notice its loss.
_MOST_ROUNDING = 2e-7


def corners(qp: QP, low: float, first: Array, segments: Iterable[Segment]) -> tuple[Array, Array]:
    """C and θ at the start, at each corner and at the end."""
    knots, thetas = [low], [first]
    course: Segment | None = None
    for segment in segments:
        if (merged := _merged(qp, knots[-1], thetas[-1], segment)) is not None:
            thetas[-1] = merged
        elif course is not None and _same_course(course, segment):
            knots[-1], thetas[-1] = segment.C, segment.theta
        else:
            knots.append(segment.C)
            thetas.append(segment.theta)
            course = segment
    for k in range(len(knots) - 2, 0, -1):
        if _same_states(qp, *thetas[k - 1 : k + 2]):
            del knots[k], thetas[k]
    if len(knots) == 1:
        # The whole range is an instant.
        return np.array(knots * 2), np.array(thetas * 2)
    return np.array(knots), np.array(thetas)


def _merged(qp: QP, C: float, theta: Array, segment: Segment) -> Array | None:
    """One θ to stand for both ends of a segment that takes next to no C, or None if there is none."""
    if segment.C > C * (1 + _SAME_C):
        return None
    # Whatever is on its bound before the instant or after it is on its bound at the corner.
    merged = np.where(qp.is_free(segment.theta), theta, segment.theta)
    # That must not be felt in f. Between two points that almost coincide, α can move a long way.
    unfelt = 1e-8 / C + 100 * rounding(qp.K.diagonal, theta).max()
    moves = np.abs(segment.theta - theta)
    if moves.max() * qp.K.diagonal.max() <= unfelt:
        return merged
    if segment.C <= C * (1 + 1e-13):
        # A jump from one optimal θ to another.
        return np.where(moves * qp.K.diagonal.max() <= unfelt, merged, segment.theta)
    if moves.max() > 1e-6 * np.abs(theta).max():
        return None
    # The free multipliers may be able to make up for it, in both Kθ and Σθ.
    free = np.flatnonzero(qp.is_free(merged))
    effects = np.column_stack([qp.K[free], np.ones(len(free))]).T
    missing = np.append(qp.K @ (theta - merged), np.sum(theta - merged))
    change = np.linalg.lstsq(effects, missing, rcond=1e-10)[0]
    merged[free] += change
    return (
        merged
        if qp.is_free(merged)[free].all() and np.abs(effects @ change - missing).max() <= unfelt
        else None
    )


def _same_course(one: Segment, other: Segment) -> bool:
    """Two straight lines that meet are the same line if they have the same intercept."""
    noise = min(1000 * one.noise, 1000 * other.noise, _MOST_ROUNDING)
    return bool(np.abs(one.intercept - other.intercept).max() <= _SAME_COURSE + noise)


def _same_states(qp: QP, before: Array, corner: Array, after: Array) -> bool:
    """w cannot turn unless some multiplier reaches a bound or leaves one."""
    return bool((qp.is_free(corner) | ((before == corner) == (after == corner))).all())
