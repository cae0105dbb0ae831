"""Two classes, with ν in place of C. The margin ρ is an unknown, and s holds the points' weights.

    Primal:  min ½‖w‖² − νρΣsᵢ + Σ sᵢξᵢ   with  yᵢ(w·φ(xᵢ) + b) ≥ ρ − ξᵢ,  ξᵢ ≥ 0
    Dual:    max −½ΣΣ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ sᵢ,  Σαᵢyᵢ = 0,  Σαᵢ = νΣsᵢ

So each class's α add up to ½νΣsᵢ. The biases of those two sums are b + ρ and b − ρ.
Dividing α, w and b by ρ puts the margins at ±1, and gives the optimum of classify.py for C = 1/ρ.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.certificate import Answer, Certificate
from svm_core.driver import Clock, with_remedy
from svm_core.linalg import Array
from svm_core.solution import Problem, Solution
from svm_core.tasks.classify import read_answer, with_every_row
from svm_core.tasks.nu_range import solve_hulls
from svm_core.tasks.reduced_hulls import margin
from svm_core.threads import one_blas_thread
from svm_core.units import Scaled

_REMEDY = (
    "With this kernel, one class's mean lies among the other's points. "
    "Use RBF with a larger γ, give the classes equal weight, or fit with C in place of ν."
)


@dataclass(frozen=True, eq=False)
class NuSolution:
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, as `fit` would give it for this C. See docs/api.md."""

    alpha: Array = field(repr=False)
    b: float
    w: Array | None
    C: float
    classes: NDArray[Any]
    certificate: Certificate
    _solution: Solution = field(repr=False)
    _scaled: Scaled = field(repr=False)

    def decision_function(self, X: ArrayLike) -> Array:
        return self._solution.decision_function(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._solution.predict(X)


@np.errstate(all="ignore")
@one_blas_thread()
def solve_nu(problem: Problem, nu: float, clock: Clock, start: NuSolution | None = None) -> NuSolution:
    """`problem` is the classifier's at C = 1, so its bounds are the weights."""
    counted = problem.among(np.flatnonzero(problem.C))
    earlier = start._scaled if isinstance(start, NuSolution) else None
    scaled = solve_hulls(counted.K, counted.y, counted.C, nu, clock, _REMEDY, earlier)

    own, rho = scaled.answer, margin(scaled)
    certificate = with_remedy(scaled.certificate, "Try fewer points, or a larger ν.")
    b = own.b.mean(keepdims=True) / rho
    answer = Answer(
        own.c / rho, own.Kc / rho, b, np.tile(b, (1, 2)), own.w_norm / rho, own.stationary, certificate
    )
    problem = replace(problem, C=problem.C / scaled.unit / rho)
    fit = read_answer(problem, with_every_row(problem, answer), scaled.route)
    C = float(1 / scaled.unit / rho)
    return NuSolution(fit.alpha, fit.b, fit.w, C, fit.classes, certificate, fit, scaled)
