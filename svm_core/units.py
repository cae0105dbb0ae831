"""A program in a unit of its own. The tolerances expect an f of about size 1, as a classifier's is.

Dividing p, C and the totals by a unit divides c, b and f by it too, and the objectives by its square.
The unit is a power of two, so this rounds nothing.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from svm_core.certificate import Answer, Certificate
from svm_core.driver import Clock, finished, is_exact, solve, warmed
from svm_core.qp import QP
from svm_core.solvers import Solver
from svm_core.solvers.auto import by_auto
from svm_core.solvers.warm_start import warm_start
from svm_core.tolerances import rounding

# A unit within this factor of f's size will do.
_NEAR = 8


@dataclass(frozen=True, eq=False)
class Scaled:
    """`qp` and `answer` are in the unit."""

    qp: QP
    answer: Answer
    unit: float
    route: str

    @property
    def certificate(self) -> Certificate:
        """In the task's own units."""
        own, square = self.answer.certificate, self.unit * self.unit
        return replace(own, primal=own.primal * square, dual=own.dual * square)

    @property
    def is_settled(self) -> bool:
        """Whether the KKT conditions hold as closely as a cold route could make them."""
        noise, own = rounding(self.qp.K.sizes, self.answer.c).max(), self.answer.certificate
        is_rounding = own.residuals.complementary_slackness <= 10 * noise
        return is_exact(self.answer) or (self.answer.stationary and bool(is_rounding))

    def suits(self, size: float) -> bool:
        return self.unit / _NEAR <= size <= self.unit * _NEAR

    def refined(self, size: float, clock: Clock) -> "Scaled":
        """Finish again, now that the size of f is known."""
        factor = _power_of_two(size) / self.unit
        qp = _divided(self.qp, factor)
        return Scaled(qp, finished(qp, self.answer.c / factor, clock), self.unit * factor, self.route)


def solve_scaled(qp: QP, size: float, clock: Clock, solver: Solver = by_auto) -> Scaled:
    """`size` is about that of f."""
    qp = _divided(qp, unit := _power_of_two(size))
    answer, route = solve(qp, solver, clock)
    return Scaled(qp, answer, unit, route)


def refit_scaled(
    qp: QP, size: float, clock: Clock, start: Scaled, tidied: Callable[[Solver], Solver] = lambda steps: steps
) -> Scaled | None:
    """A short cut from an earlier answer. It may stop short of the optimum. `tidied` wraps its solver."""
    qp = _divided(qp, unit := _power_of_two(size))
    factor, old = unit / start.unit, start.answer
    old = replace(old, c=old.c / factor, Kc=old.Kc / factor, b=old.b / factor)
    warm = warm_start(qp, _divided(start.qp, factor), old)
    answer = warmed(qp, tidied(warm) if warm else None, clock)
    return Scaled(qp, answer, unit, "warm") if answer else None


def _power_of_two(size: float) -> float:
    return math.ldexp(0.5, math.frexp(size)[1])


def _divided(qp: QP, unit: float) -> QP:
    return replace(qp, C=qp.C / unit, p=qp.p / unit, totals=qp.totals / unit, p_error=qp.p_error / unit)
