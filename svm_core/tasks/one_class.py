"""One class: the plane in feature space that parts the points from the origin, by the widest margin.

    Primal:  min ½‖w‖² − νρΣsᵢ + Σ sᵢξᵢ   with  w·φ(xᵢ) ≥ ρ − ξᵢ,  ξᵢ ≥ 0
    Dual:    max −½ΣΣ αᵢαⱼk(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ sᵢ,  Σαᵢ = νΣsᵢ

s holds the points' weights. The one sum's bias is b = −ρ, and the region is where f(x) = w·φ(x) + b ≥ 0.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from svm_core.certificate import Certificate
from svm_core.decision import Decision
from svm_core.driver import Clock, with_remedy
from svm_core.linalg import Array, Indices
from svm_core.solution import ReadOnly, values_at
from svm_core.tasks.nu_range import solve_hulls
from svm_core.tasks.reduced_hulls import margin
from svm_core.tasks.sample import Sample
from svm_core.threads import one_blas_thread
from svm_core.tolerances import OPTIMAL, SAME_B, rounding
from svm_core.units import Scaled

_REMEDY = "With this kernel the points' mean is about at the origin, so no plane parts them from it. Use RBF."


def without_rounding(f: Array, zero: float) -> Array:
    """An f this small is 0. Rounding must not make outliers of the support vectors on the boundary."""
    return np.where(np.abs(f) <= zero, 0, f)


@dataclass(frozen=True, eq=False)
class OneClass(ReadOnly):
    """f(x) = Σ αᵢk(xᵢ, x) + b. See docs/api.md."""

    alpha: Array = field(repr=False)
    b: float
    w: Array | None
    certificate: Certificate
    _decision: Decision = field(repr=False)
    _zero: float = field(repr=False)
    _sample: Sample = field(repr=False)
    _scaled: Scaled = field(repr=False)

    def decision_function(self, X: ArrayLike) -> Array:
        return without_rounding(values_at(X, self._decision, self._sample.columns), self._zero)

    def predict(self, X: ArrayLike) -> Indices:
        """+1 in the region or on its edge, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)


@np.errstate(all="ignore")
@one_blas_thread()
def solve_one_class(sample: Sample, nu: float, clock: Clock, start: OneClass | None = None) -> OneClass:
    """The sample must not be centred, since the origin matters."""
    K, weights = sample.K.among(sample.counted), sample.weights[sample.counted]
    earlier = start._scaled if isinstance(start, OneClass) else None
    scaled = solve_hulls(K, np.ones(len(weights)), weights, nu, clock, _REMEDY, earlier)

    answer, unit, rho = scaled.answer, scaled.unit, margin(scaled)
    alpha = sample.with_every_row(unit * answer.c)
    f = Decision.expansion(sample.K, alpha, unit * answer.b[0])
    miss = answer.certificate.residuals.complementary_slackness + 8 * rounding(K.sizes, answer.c).max()
    zero = unit * min(miss + SAME_B * rho, OPTIMAL * rho)
    certificate = with_remedy(scaled.certificate, "Try fewer points.")
    return OneClass(alpha, f.b, f.w, certificate, f, zero, sample, scaled)
