"""Where each of several classes wins, as fields whose contours are the borders.

Votes jump, so contours through them would be staircases. Each field here is positive inside its territory,
and has the size of the f that is about to change the result. A contour then falls where that f is 0.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.drawing.field import Field, sampled_places
from svm_playground.scene.state import Window
from svm_playground.scene.task_fits import Voting

# Samples over all the parts. It bounds the time and the memory of a frame.
_MOST_SAMPLES = 1_500_000
# Where borders meet, a cell is cut into up to this many strips, within a budget for each axis.
_FINEST, _MOST_STRIPS = 6, 100


class _Result(NamedTuple):
    """At each sample: who wins and by how much, whether the votes tie and how narrowly."""

    winner: NDArray[np.intp]
    clearance: Array
    is_tied: NDArray[np.bool_]
    tie_clearance: Array


@np.errstate(over="ignore", invalid="ignore")
def territories(
    fit: Voting, window: Window, aspect: float, size: float = 1
) -> tuple[dict[int, Field], Field]:
    """A field for each class that wins somewhere, and one for the ties. A `size` < 1 is coarser."""
    xs, ys = sampled_places(fit.model, window, aspect, size)
    if (excess := len(xs) * len(ys) * len(fit.decisions) / _MOST_SAMPLES) > 1:
        xs, ys = sampled_places(fit.model, window, aspect, size / excess**0.5)
    # Junctions are looked for at half the resolution, which costs a quarter.
    corners = _junctions(_result(fit, xs[::2], ys[::2]))
    across, up = (
        _refined(len(xs), np.any(corners, axis=0), size),
        _refined(len(ys), np.any(corners, axis=1), size),
    )
    found = _result(fit, xs[0] + across * np.ptp(xs), ys[0] + up * np.ptp(ys))

    def field(is_inside: NDArray[np.bool_], clearance: Array) -> Field:
        box = rows, columns = _around(np.any(is_inside, axis=1)), _around(np.any(is_inside, axis=0))
        signed = np.where(is_inside[box], 1, -1) * np.maximum(clearance[box], 1e-300)
        return Field(signed, np.zeros(signed.shape, dtype=bool), (across[columns], up[rows]))

    winners = np.flatnonzero(np.bincount(found.winner.ravel())).tolist()
    fields = {k: field(found.winner == k, found.clearance) for k in winners}
    return fields, field(found.is_tied, found.tie_clearance)


def _around(is_used: NDArray[np.bool_]) -> slice:
    """With one more at each end, for the contour to close."""
    used = np.flatnonzero(is_used)
    return slice(max(used[0] - 1, 0), used[-1] + 2) if len(used) else slice(2)


def _junctions(found: _Result) -> NDArray[np.bool_]:
    """The cells whose corners have three results or more."""
    codes = 2 * found.winner + found.is_tied
    a, b, c, d = codes[:-1, :-1], codes[:-1, 1:], codes[1:, :-1], codes[1:, 1:]
    return np.asarray(1 * (b != a) + ((c != a) & (c != b)) + ((d != a) & (d != b) & (d != c)) >= 2)


def _refined(count: int, has_junction: NDArray[np.bool_], size: float) -> Array:
    """Lines from 0 to 1. Each of `has_junction` covers two cells, and a sharp corner may lie beyond them."""
    cells = np.flatnonzero(np.convolve(np.repeat(has_junction, 2), np.ones(7))[3 : count + 2])
    strips = min(int(size * _MOST_STRIPS) // max(len(cells), 1) + 1, _FINEST)
    extra = cells[:, None] + np.arange(1, strips) / strips
    return np.union1d(np.arange(count), extra) / (count - 1)


def _result(fit: Voting, xs: Array, ys: Array) -> _Result:
    f = np.empty((len(fit.decisions), len(xs) * len(ys)))
    for values, decision in zip(f, fit.decisions, strict=True):
        fit.grid(decision, xs, ys).ravel().clip(-1e300, 1e300, out=values)
    found = (_of_largest if fit.is_against_rest else _of_votes)(fit, f)
    return _Result._make(part.reshape(len(ys), len(xs)) for part in found)


def _of_largest(fit: Voting, f: Array) -> _Result:
    second, first = np.partition(f, -2, axis=0)[-2:]
    return _Result(
        fit.winners(f.T), first - second, (first > 0) == (second > 0), np.minimum(abs(first), abs(second))
    )


def _of_votes(fit: Voting, f: Array) -> _Result:
    closest = np.full((len(fit.points.class_names), f.shape[1]), -np.inf)
    closest[np.unique(np.array(fit.contests))] = np.inf
    for (minus, plus), values in zip(fit.contests, f, strict=True):
        closest[minus], closest[plus] = np.minimum(closest[minus], -values), np.minimum(closest[plus], values)
    winner, clearance = closest.argmax(axis=0), closest.max(axis=0)
    # Mostly one class beats all the others. Only elsewhere must the votes be counted.
    rest, is_tied = np.flatnonzero(~(clearance > 0)), np.zeros(len(winner), dtype=bool)
    values = f.T[rest]
    winner[rest], is_tied[rest], votes = fit.winners(values), fit.is_tied(values), fit.votes(values)
    # A part can change the result only if its winner leads, or its loser is within a vote of that.
    behind = votes.max(axis=1, keepdims=True) - votes
    of_minus, of_plus = (behind[:, side] for side in np.array(fit.contests).T)
    matters = np.where(values > 0, (of_plus == 0) | (of_minus <= 1), (of_minus == 0) | (of_plus <= 1))
    clearance[rest] = np.where(matters, np.abs(values), np.inf).min(axis=1)
    return _Result(winner, clearance, is_tied, clearance)
