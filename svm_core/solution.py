"""A classifier's problem and its fit, as the caller sees them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.certificate import Answer, Certificate
from svm_core.decision import Decision
from svm_core.errors import InputError
from svm_core.inputs import read_new_points
from svm_core.linalg import Array
from svm_core.qp import QP

if TYPE_CHECKING:
    import pandas


@np.errstate(all="ignore")
def values_at(X: ArrayLike, decision: Decision, columns: list[Any]) -> Array:
    """f at a caller's points."""
    f = decision(read_new_points(X, decision.centres.shape[1], columns))
    if len(lost := np.flatnonzero(~np.isfinite(f))):
        raise InputError(
            f"Row {lost[0]} of X (counting from 0) is so far from the training points that f is "
            "beyond double precision. Scale X as you scaled them."
        )
    return f


class ReadOnly:
    """For a dataclass whose arrays a later fit may start from."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False


@dataclass(frozen=True, eq=False)
class Problem(QP):
    """The dual, with the caller's names for the two classes and, from a DataFrame, the columns and rows."""

    classes: NDArray[Any]
    columns: list[Any]
    index: Any


@dataclass(frozen=True, eq=False)
class Solution(ReadOnly):
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, with its certificate. `fit` makes one; see docs/api.md."""

    alpha: Array = field(repr=False)
    bounds: Array = field(repr=False)
    b: float
    b_interval: tuple[float, float]
    w: Array | None
    w_norm: float
    margins: Array = field(repr=False)
    slack: Array = field(repr=False)
    classes: NDArray[Any]
    solver: str
    certificate: Certificate
    # For the playground. Like their types, these are not part of the stable interface.
    problem: Problem = field(repr=False)
    decision: Decision = field(repr=False)
    _answer: Answer = field(repr=False)

    def decision_function(self, X: ArrayLike) -> Array:
        return values_at(X, self.decision, self.problem.columns)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return np.asarray(self.classes[(self.decision_function(X) > 0).astype(int)])

    def to_frame(self) -> "pandas.DataFrame":
        """One row for each training point: its features, then what the fit says of it."""
        import pandas

        problem, alpha = self.problem, self.alpha
        names = problem.columns or [f"x{k + 1}" for k in range(problem.K.X.shape[1])]
        results = {
            "label": self.classes[(problem.y > 0).astype(int)],
            "alpha": alpha,
            "f": self.margins * problem.y,
            "margin": self.margins,
            "slack": self.slack,
            "kind": np.select([alpha == 0, alpha == self.bounds], ["outside", "bounded"], "free"),
        }
        names = [f"{name} (feature)" if name in results else name for name in names]
        return pandas.DataFrame(problem.K.points, problem.index, names, copy=True).assign(**results)
