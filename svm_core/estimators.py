"""scikit-learn's SVC, NuSVC, SVR and OneClassSVM, on our solvers. See docs/estimators.md.

This is the one module that needs scikit-learn.
"""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core import inputs
from svm_core.certificate import Certificate
from svm_core.decision import Decision
from svm_core.driver import SECONDS, Clock, Counted, with_remedy
from svm_core.errors import InputError
from svm_core.fitting import fit_problem
from svm_core.kernels import KERNELS, KernelChoice, Linear
from svm_core.linalg import Array, Indices
from svm_core.parts import read_parts, solve_parts
from svm_core.solution import Problem, Solution, values_at
from svm_core.tasks.multiclass import one_against_one, scores, winners, worst
from svm_core.tasks.nu import solve_nu
from svm_core.tasks.one_class import solve_one_class, without_rounding
from svm_core.tasks.regression import solve_regression
from svm_core.tasks.sample import read_sample

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, OutlierMixin, RegressorMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.utils.class_weight import compute_class_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'svm_core.estimators needs scikit-learn 1.6 or later. Install it, or the extra "sklearn".'
    ) from error

__all__ = ["SVC", "SVR", "NuSVC", "OneClassSVM"]

_PRECOMPUTED = "precomputed"
_CHECKS: dict[str, Any] = {"accept_sparse": "csr", "dtype": np.float64}


def _dense(X: Any) -> Array:
    return np.asarray(X.toarray() if hasattr(X, "toarray") else X)


def _limit(name: str, value: object) -> float:
    return math.inf if value is None or value == math.inf else inputs.positive(name, value)


# As dataclasses, the estimators get the plain __init__ that scikit-learn asks for.
@dataclass(kw_only=True, repr=False, eq=False)
class _Machine(BaseEstimator):
    kernel: KernelChoice = "rbf"
    degree: int = 3
    gamma: str | float = "scale"
    coef0: float = 0.0
    # These three only tune LIBSVM's way to the optimum, and a certified fit is at the optimum.
    tol: float = 1e-3
    shrinking: bool = True
    cache_size: float = 200
    verbose: bool = False
    max_iter: int = -1
    max_seconds: float | None = SECONDS
    max_points: int | None = inputs.MAX_POINTS

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == _PRECOMPUTED
        tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "certificate_")

    @property
    def coef_(self) -> Array:
        if self.kernel != "linear":
            raise AttributeError('coef_ exists only with kernel="linear".')
        check_is_fitted(self)
        return np.array([f.w for f in self._decisions])

    def _clock(self) -> Clock:
        return Clock(_limit("max_seconds", self.max_seconds))

    def _counted(self, clock: Clock) -> Counted:
        if not isinstance(self.max_iter, Integral) or self.max_iter < -1:
            raise InputError(
                f"max_iter must be a number of steps, or -1 for no limit, not {self.max_iter!r}."
            )
        return Counted(clock, math.inf if self.max_iter == -1 else self.max_iter)

    def _arguments(self, X: Array) -> dict[str, Any]:
        """The points and the kernel, as `read_parts` and `read_sample` take them."""
        if len(X) > _limit("max_points", self.max_points):
            raise InputError(f"X has {len(X):,} rows, and max_points is {self.max_points:,}. Raise it.")
        kernel, gamma = self.kernel, self.gamma
        if not callable(kernel):
            inputs.read_choice("kernel", kernel, {**KERNELS, _PRECOMPUTED: None}, "a function k(A, B)")
        if isinstance(gamma, str):
            spread = inputs.read_choice("gamma", gamma, {"scale": X.var(), "auto": 1}, "a positive number")
            gamma = 1 / (X.shape[1] * spread or 1)
        settings = {"gamma": gamma, "degree": self.degree, "coef0": self.coef0, "most_points": math.inf}
        if kernel != _PRECOMPUTED:
            return {"X": X, "kernel": kernel, **settings}
        if X.shape[0] != X.shape[1]:
            raise InputError(f"A precomputed kernel must be a square matrix, not of shape {X.shape}.")
        # Each point is its own row number, and the kernel looks it up.
        numbers = np.arange(len(X))[:, None]
        return {"X": numbers, "kernel": lambda A, B: X[A.astype(int), B.T.astype(int)], **settings}

    def _keep(self, X: Array, support: Indices, dual_coef: Array, decisions: Sequence[Decision]) -> None:
        self.support_, self.dual_coef_ = support.astype(np.int32), dual_coef
        self.support_vectors_ = np.empty((0, 0)) if self.kernel == _PRECOMPUTED else X[support]
        self.n_support_ = np.array([len(support)], dtype=np.int32)
        self.intercept_, self.shape_fit_ = np.array([f.b for f in decisions]), X.shape
        self._decisions = [
            _on_kernel_values(f, len(X)) if self.kernel == _PRECOMPUTED else f for f in decisions
        ]

    def _report(self, certificate: Certificate) -> Self:
        self.certificate_ = with_remedy(certificate, "Raise max_seconds, and max_iter if you set it.")
        self.fit_status_ = int(not certificate.optimal)
        if self.verbose:
            print(self.certificate_)
        if not certificate.optimal:
            message = f"This fit is not certified optimal. {self.certificate_.reason}"
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return self

    def _values(self, X: ArrayLike) -> Array:
        """f, with a column for each part."""
        check_is_fitted(self)
        points = _dense(validate_data(self, X, reset=False, **_CHECKS))
        return np.column_stack([values_at(points, f, []) for f in self._decisions])


def _on_kernel_values(f: Decision, count: int) -> Decision:
    """A row of a precomputed kernel holds each k(x, xᵢ), so f is linear in it."""
    weights = np.bincount(f.centres[:, 0].astype(int), f.weights, count).astype(float)
    return Decision(Linear(), weights[None], 0.0, np.ones(1), f.offset)


@dataclass(kw_only=True, repr=False, eq=False)
class _Classifier(ClassifierMixin, _Machine):
    class_weight: str | Mapping[Any, float] | None = None
    decision_function_shape: str = "ovr"
    break_ties: bool = False
    probability: bool = False
    # scikit-learn uses it only for probabilities.
    random_state: Any = None

    def _cost(self) -> float:
        raise NotImplementedError

    def _fit_pair(self, problem: Problem, clock: Clock) -> Solution:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if self.probability not in (False, "deprecated"):
            raise InputError("An SVM gives no probabilities. Wrap it in CalibratedClassifierCV instead.")
        self._gives_pairs()
        clock, (X, y) = self._clock(), validate_data(self, X, y, **_CHECKS)
        check_classification_targets(y)
        classes, members = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError("y has only one class, and an SVM needs two. For one, use OneClassSVM.")
        factors = compute_class_weight(self.class_weight, classes=classes, y=y)
        weights = _weights(sample_weight, len(members)) * factors[members]
        arguments = self._arguments(points := _dense(X))
        parts = read_parts(y=y, C=self._cost(), sample_weight=weights, most_classes=math.inf, **arguments)
        clocks: dict[Problem, Counted] = {}

        def fit_pair(problem: Problem, share: Clock) -> Solution:
            clocks[problem] = self._counted(share)
            return self._fit_pair(problem, clocks[problem])

        fits = solve_parts(parts, clock, fit_pair)
        # With more than two classes, scikit-learn's pairs are positive for the earlier class.
        self._sign = 1 if len(classes) == 2 else -1
        # A point has a coefficient against each other class, and its own class's row is skipped.
        coefficients = np.zeros((len(classes) - 1, len(members)))
        for contest, fit in zip(parts.contests, fits, strict=True):
            rows, signs = contest.rows(members), fit.problem.y
            against = np.where(signs > 0, contest.minus or 0, contest.plus - 1)
            coefficients[against, rows] = self._sign * signs * fit.alpha
        by_class = np.argsort(members, kind="stable")
        support = by_class[np.count_nonzero(coefficients, axis=0)[by_class] > 0]
        decisions = [fit.decision.times(self._sign) for fit in fits]
        self._keep(points, support, coefficients[:, support], decisions)
        self.n_support_ = np.bincount(members[support], minlength=len(classes)).astype(np.int32)
        self.classes_, self.class_weight_ = classes, factors
        self.n_iter_ = np.array([each.steps for each in clocks.values()], dtype=np.int32)
        return self._report(worst(fits))

    def _gives_pairs(self) -> bool:
        shapes = {"ovo": True, "ovr": False}
        pairs = bool(inputs.read_choice("decision_function_shape", self.decision_function_shape, shapes))
        if pairs and self.break_ties:
            raise InputError('break_ties needs decision_function_shape="ovr".')
        return pairs

    def decision_function(self, X: ArrayLike) -> Array:
        f = self._values(X)
        if self._gives_pairs() and len(self.classes_) > 2:
            return f
        return scores(one_against_one(len(self.classes_)), self._sign * f)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        f, contests = self._values(X) * self._sign, one_against_one(len(self.classes_))
        by_score = not self._gives_pairs() and self.break_ties and len(contests) > 1
        # At f = 0, LIBSVM votes for the later class.
        chosen = scores(contests, f).argmax(axis=1) if by_score else winners(contests, np.where(f == 0, 1, f))
        return np.asarray(self.classes_[chosen])


def _weights(sample_weight: Any, count: int) -> Array:
    """scikit-learn also takes one number for all the points."""
    given = [sample_weight] * count if np.isscalar(sample_weight) else sample_weight
    return inputs.read_some_weights(given, count)


@dataclass(kw_only=True, repr=False, eq=False)
class SVC(_Classifier):
    """Two or more classes, one against one."""

    C: float = 1.0

    def _cost(self) -> float:
        return self.C

    def _fit_pair(self, problem: Problem, clock: Clock) -> Solution:
        return fit_problem(problem, clock)


@dataclass(kw_only=True, repr=False, eq=False)
class NuSVC(_Classifier):
    """The same, with ν in place of C."""

    nu: float = 0.5

    def _cost(self) -> float:
        return 1.0

    def _fit_pair(self, problem: Problem, clock: Clock) -> Solution:
        return solve_nu(problem, inputs.read_nu(self.nu), clock)._solution


@dataclass(kw_only=True, repr=False, eq=False)
class SVR(RegressorMixin, _Machine):
    """Regression with a tube of half-width ε."""

    C: float = 1.0
    epsilon: float = 0.1

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        clock, (X, y) = self._counted(self._clock()), validate_data(self, X, y, y_numeric=True, **_CHECKS)
        weights = _weights(sample_weight, len(points := _dense(X)))
        sample = read_sample(sample_weight=weights, centred=True, **self._arguments(points))
        C, epsilon = inputs.positive("C", self.C), inputs.read_epsilon(self.epsilon)
        fit = solve_regression(sample, inputs.read_targets(y, len(points)), C, epsilon, clock)
        self._keep(points, support := np.flatnonzero(fit.alpha), fit.alpha[None, support], [fit._decision])
        self.n_iter_ = clock.steps
        return self._report(fit.certificate)

    def predict(self, X: ArrayLike) -> Array:
        return self._values(X)[:, 0]


@dataclass(kw_only=True, repr=False, eq=False)
class OneClassSVM(OutlierMixin, _Machine):
    """A region that leaves out at most a share ν of the points."""

    nu: float = 0.5

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        clock, points = self._counted(self._clock()), _dense(validate_data(self, X, **_CHECKS))
        weights = _weights(sample_weight, len(points))
        sample = read_sample(sample_weight=weights, centred=False, **self._arguments(points))
        fit = solve_one_class(sample, inputs.read_nu(self.nu), clock)
        self._keep(points, support := np.flatnonzero(fit.alpha), fit.alpha[None, support], [fit._decision])
        self.offset_, self.n_iter_, self._zero = -self.intercept_, clock.steps, fit._zero
        return self._report(fit.certificate)

    def decision_function(self, X: ArrayLike) -> Array:
        return without_rounding(self._values(X)[:, 0], self._zero)

    def score_samples(self, X: ArrayLike) -> Array:
        return np.asarray(self.decision_function(X) + self.offset_)

    def predict(self, X: ArrayLike) -> Indices:
        return np.where(self.decision_function(X) >= 0, 1, -1)
