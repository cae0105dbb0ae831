"""Fitting several classes: a two-class problem for each contest, and the time shared among them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core import inputs
from svm_core.driver import Clock, Share, ran_out_of_time, with_remedy
from svm_core.errors import InputError
from svm_core.fitting import fit_problem, read_problem
from svm_core.linalg import Indices
from svm_core.solution import Problem, Solution
from svm_core.tasks.multiclass import STRATEGIES, Contest, Multiclass, badness, worst
from svm_core.threads import one_blas_thread

# Parts differ in cost, so one may take this many times its equal share of the time left.
_HEADROOM = 3
# Ten classes are 45 pairs, which must share the time.
_MAX_CLASSES = 10


@dataclass(frozen=True, eq=False)
class Parts:
    """`members` is the number of each point's class."""

    classes: NDArray[Any]
    members: Indices
    contests: list[Contest]
    problems: list[Problem]
    columns: list[Any]


@np.errstate(all="ignore")
def read_parts(
    X: object,
    y: object,
    strategy: object = "ovo",
    C: object = 1.0,
    class_weight: object = None,
    sample_weight: object = None,
    most_points: float = inputs.MAX_POINTS,
    most_classes: float = _MAX_CLASSES,
    kernel: object = "linear",
    **settings: object,
) -> Parts:
    """The default γ and the "balanced" weights are chosen once, from all the points."""
    points = inputs.read_training_points(X, most_points)
    classes, members = inputs.read_labels(y, len(points), many=True)
    if len(classes) > most_classes:
        raise InputError(
            f"This fit takes at most {most_classes} classes, and y has {len(classes):,}. "
            "Merge some, or use fit_regression if y is a measurement."
        )
    contests = inputs.read_choice("strategy", strategy, STRATEGIES)(len(classes))
    weights = inputs.read_class_weights(sample_weight, class_weight, classes, members)
    counted = points[weights > 0]
    shared = inputs.read_kernel(kernel, counted - counted[0], settings)

    def problem(contest: Contest) -> Problem:
        rows = contest.rows(members)
        signs = np.where(members[rows] == contest.plus, 1, -1)
        return read_problem(
            points[rows], signs, C, shared, sample_weight=weights[rows], most_points=len(rows)
        )

    return Parts(classes, members, contests, [*map(problem, contests)], list(getattr(X, "columns", [])))


@one_blas_thread()
def solve_parts(
    parts: Parts, clock: Clock, fit_part: Callable[[Problem, Clock], Solution] = fit_problem
) -> list[Solution]:
    def attempt(at: int, waiting: int) -> Solution:
        try:
            return fit_part(parts.problems[at], Share(clock, _HEADROOM / (_HEADROOM + waiting)))
        except InputError as error:
            raise type(error)(f"{parts.contests[at].name(parts.classes)}: {error}") from error

    count = len(parts.problems)
    fits = [attempt(at, count - at - 1) for at in range(count)]
    # One hard part among many easy ones gets the time that they did not need.
    late = [at for at, fit in enumerate(fits) if ran_out_of_time(fit.certificate)]
    while late and not clock.is_up(0.5):
        at = late.pop()
        fits[at] = min(fits[at], attempt(at, len(late)), key=badness)
    return fits


def solve_multiclass(parts: Parts, clock: Clock) -> Multiclass:
    fits = solve_parts(parts, clock)
    certificate = with_remedy(worst(fits), "Try fewer points, or a smaller C.")
    return Multiclass(parts.classes, certificate, parts.contests, fits, parts.columns, parts.members)
