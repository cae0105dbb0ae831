"""A fit in exact numbers, where its inputs are exact.

The fit says which α are 0, free or C. That makes the KKT conditions linear equations, which are solved
exactly. The inequalities are then checked, and they prove the answer optimal whatever suggested it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from svm_core.linalg import Array, Indices
from svm_core.tolerances import EXACT, OPTIMAL, SAME_B
from svm_playground.exact.evaluating import evaluated, exact_gram, if_exact, in_model_space, kernel_values
from svm_playground.exact.surds import NotExactError, Surd, Surds, surd, surds
from svm_playground.scene.fits import Classifier, Fitted, Unfitted
from svm_playground.scene.scales import to_model_space

# More than anyone solves by hand, and few enough for a drag.
MOST_POINTS = 50
MOST_ACTIVE = 24


@dataclass(frozen=True, eq=False)
class ExactFit:
    """f(x) = Σ weightsᵢ k(centresᵢ, x) + b, in the model's space.

    `alpha` and `slack` cover the training points. What is None has no exact form.
    """

    fit: Fitted
    centres: Surds
    weights: Surds
    b: Surd
    b_interval: tuple[Surd, Surd]
    alpha: Surds
    slack: Surds
    on_margin: Indices
    squared_norm: Surd
    loss: Surd

    @property
    def w(self) -> Surds | None:
        return None if self.fit.w is None else self.w_in(lambda X: X)

    def w_in(self, features: Callable[[Array], Array]) -> Surds | None:
        """Σαᵢyᵢφ(xᵢ), where `features` is φ, with a row for each point."""
        return if_exact(lambda: self.weights @ evaluated(features, self.centres))

    @property
    def w_norm(self) -> Surd | None:
        return if_exact(self.squared_norm.sqrt)

    @property
    def half_width(self) -> Surd | None:
        """1/‖w‖."""
        return if_exact(lambda: (1 / self.squared_norm).sqrt())

    @property
    def width(self) -> Surd | None:
        """2/‖w‖."""
        return if_exact(lambda: (4 / self.squared_norm).sqrt())

    @property
    def objective(self) -> Surd | None:
        return if_exact(lambda: self.squared_norm / 2 + self.loss)

    @property
    def total_slack(self) -> Surd | None:
        return if_exact(lambda: surd(self.slack[self.fit.solution.alpha > 0].sum()))

    def f(self, place: ArrayLike) -> Surd | None:
        """At (x₁, x₂), in the user's units."""

        def find() -> Surd:
            x = in_model_space(np.array([place], dtype=float), self.fit.model.scaling)
            return surd(kernel_values(self.fit.model.k, x, self.centres)[0] @ self.weights + self.b)

        return if_exact(find)


def exact_fit(fit: Classifier | Unfitted) -> ExactFit | None:
    """None unless this is an optimal fit whose every KKT condition has been proved."""
    return _exact_fit(fit) if isinstance(fit, Fitted) and fit.solution.certificate.optimal else None


@lru_cache(maxsize=8)
def _exact_fit(fit: Fitted) -> ExactFit | None:
    return if_exact(_proved, fit)


def _proved(fit: Fitted) -> ExactFit:
    solution, model, points = fit.solution, fit.model, fit.points
    # A point well beyond the margin, for every optimal b, is in no equation. It need not be exact.
    reach = 1 + np.ptp(solution.b_interval) / 2 + 100 * OPTIMAL
    is_active = (solution.margins < reach) | (solution.alpha > 0)
    active = np.flatnonzero(is_active)
    X, y, shown = points.training_X[active], points.training_signs[active], solution.alpha[active]
    is_small = len(is_active) <= MOST_POINTS and len(active) <= MOST_ACTIVE
    if not is_small or (K := exact_gram(model.k, X, model.scaling)) is None:
        raise NotExactError

    is_bounded, used = shown == solution.bounds[active], shown > 0
    free, costs = np.flatnonzero(used & ~is_bounded), _costs(fit, y)
    c = surds(np.where(is_bounded, costs * y, 0))
    if len(free):
        # Σc = 0, and f(xᵢ) = yᵢ at each free point. The unknowns are b and the free c.
        equations = np.block(
            [[0, np.ones((1, len(free)), int)], [np.ones((len(free), 1), int), K[free][:, free]]]
        )
        sides = np.append(-c.sum(), y[free] - K[free][:, is_bounded] @ c[is_bounded])
        c[free] = _solved(surds(equations), surds(sides), np.append(solution.b, (shown * y)[free]))[1:]
    alpha, Kc = c * y, K[:, used] @ c[used]

    # α < C asks for y·f ≥ 1, and α > 0 for y·f ≤ 1. Each is a limit on b.
    limits, can_rise, can_fall = y - Kc, (alpha < costs) | model.hard, alpha > 0
    low = max(limits[np.where(y > 0, can_rise, can_fall)])
    high = min(limits[np.where(y > 0, can_fall, can_rise)])
    b = (low + high) / 2
    is_optimal = low <= high and c.sum() == 0 and min(alpha) >= 0 and (model.hard or all(alpha <= costs))
    is_on_screen = np.allclose(
        alpha.astype(float), shown, rtol=OPTIMAL, atol=EXACT * shown.max()
    ) and np.allclose([float(low), float(high)], solution.b_interval, rtol=OPTIMAL, atol=OPTIMAL)
    if not (
        is_optimal
        and is_on_screen
        and _clears(fit, np.flatnonzero(~is_active), X, c.astype(float), low, high)
    ):
        raise NotExactError

    margins = y * (Kc + b)
    slack, every = surds(np.maximum(1 - margins, 0)), np.full((2, len(is_active)), surd(0))
    every[:, active] = alpha, slack
    centres, on_margin = in_model_space(X[used], model.scaling), active[margins == 1]
    return ExactFit(
        fit,
        centres,
        c[used],
        b,
        (low, high),
        every[0],
        every[1],
        on_margin,
        surd(c @ Kc),
        surd(costs @ slack),
    )


def _costs(fit: Fitted, y: Indices) -> Surds:
    """Each point's C. A hard margin has no use for them."""
    signs, C = fit.points.training_signs, surd(0 if fit.model.hard else fit.model.C)
    shares = {sign: Fraction(len(signs), 2 * int(np.sum(signs == sign))) for sign in (-1, 1)}
    return np.array([C * shares[sign] if fit.model.balanced else C for sign in y])


def _solved(equations: Surds, sides: Surds, shown: Array) -> Surds:
    """Gauss-Jordan elimination. An unknown that the equations leave open keeps its value on the screen."""
    rows, pivots = np.column_stack([equations, sides]), list[int]()
    for column in range(len(shown)):
        top = len(pivots)
        if len(usable := top + np.flatnonzero(rows[top:, column])):
            rows[[top, usable[0]]] = rows[[usable[0], top]]
            rows[top] = rows[top] * (1 / rows[top, column])
            for row in set(np.flatnonzero(rows[:, column])) - {top}:
                rows[row, column:] -= rows[top, column:] * rows[row, column]
            pivots.append(column)
    values = np.array([surd(0 if place in pivots else _nearly(value)) for place, value in enumerate(shown)])
    values[pivots] = (rows[:, -1] - rows[:, :-1] @ values)[: len(pivots)]
    return values


def _nearly(value: float) -> Fraction:
    """A choice among optimal α, which is proved with the rest."""
    simple = Fraction(value).limit_denominator(1000)
    return simple if abs(simple - value) <= SAME_B * abs(value) else Fraction(value)


def _clears(fit: Fitted, others: Indices, X: Array, c: Array, low: Surd, high: Surd) -> bool:
    """Whether the other points have y·f > 1 for every optimal b, by far more than rounding could hide."""
    points, scaling = fit.points, fit.model.scaling
    K = fit.model.k.matrix(to_model_space(points.training_X[others], scaling), to_model_space(X, scaling))
    y = points.training_signs[others]
    margins = y * (K @ c + np.where(y > 0, float(low), float(high)))
    return bool(np.all(margins > 1 + OPTIMAL + SAME_B * (np.abs(K) @ np.abs(c))))
