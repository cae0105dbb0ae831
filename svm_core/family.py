"""`fit`'s relatives. Each takes its kernel arguments, stops after 10 seconds, and certifies its answer."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from svm_core import inputs
from svm_core.driver import SECONDS, Clock
from svm_core.fitting import read_problem
from svm_core.kernels import KernelChoice
from svm_core.parts import read_parts, solve_multiclass
from svm_core.tasks.multiclass import Multiclass
from svm_core.tasks.nu import NuSolution, solve_nu
from svm_core.tasks.one_class import OneClass, solve_one_class
from svm_core.tasks.regression import Regression, solve_regression
from svm_core.tasks.sample import read_sample


def fit_nu(
    X: ArrayLike,
    y: ArrayLike,
    *,
    nu: float = 0.5,
    kernel: KernelChoice = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    sample_weight: ArrayLike | None = None,
) -> NuSolution:
    """Two classes. At most a share `nu` of the points have slack, and at least that share have α > 0.

    A ν that is infeasible, or so small that the margin vanishes, raises InputError with the range that works.
    """
    problem = read_problem(X, y, 1.0, kernel, gamma, degree, coef0, None, sample_weight)
    return solve_nu(problem, inputs.read_nu(nu), Clock(SECONDS))


def fit_regression(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    epsilon: float = 0.1,
    kernel: KernelChoice = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    sample_weight: ArrayLike | None = None,
) -> Regression:
    """Solve  min ½‖w‖² + CΣ max(0, |yᵢ − f(xᵢ)| − ε)."""
    sample = read_sample(
        X, sample_weight, centred=True, kernel=kernel, gamma=gamma, degree=degree, coef0=coef0
    )
    targets = inputs.read_targets(y, len(sample.weights))
    return solve_regression(
        sample, targets, inputs.positive("C", C), inputs.read_epsilon(epsilon), Clock(SECONDS)
    )


def fit_one_class(
    X: ArrayLike,
    *,
    nu: float = 0.5,
    kernel: KernelChoice = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    sample_weight: ArrayLike | None = None,
) -> OneClass:
    """A region that leaves out at most a share `nu` of the points. Use `kernel="rbf"` for a closed one.

    If no plane in feature space parts the points from the origin, InputError gives the range of ν that works.
    """
    sample = read_sample(
        X, sample_weight, centred=False, kernel=kernel, gamma=gamma, degree=degree, coef0=coef0
    )
    return solve_one_class(sample, inputs.read_nu(nu), Clock(SECONDS))


def fit_multiclass(
    X: ArrayLike,
    y: ArrayLike,
    *,
    strategy: str = "ovo",
    C: float = 1.0,
    kernel: KernelChoice = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    class_weight: str | Mapping[Any, float] | None = None,
    sample_weight: ArrayLike | None = None,
) -> Multiclass:
    """Two to ten classes, by a `fit` for each pair ("ovo") or for each class against the rest ("ovr")."""
    parts = read_parts(
        X, y, strategy, C, class_weight, sample_weight, kernel=kernel, gamma=gamma, degree=degree, coef0=coef0
    )
    return solve_multiclass(parts, Clock(SECONDS))
