"""f written out as a polynomial, by running the kernel's own code on symbols."""

import math
from collections.abc import Iterable
from functools import lru_cache
from operator import add
from typing import Any

import numpy as np

from svm_core.kernels import Kernel
from svm_core.tolerances import UNFELT
from svm_playground.exact.evaluating import evaluated, if_exact
from svm_playground.exact.solving import exact_fit
from svm_playground.exact.surds import NotExactError, Surd, surd
from svm_playground.scene.fits import Classifier
from svm_playground.scene.state import Scaling

Powers = tuple[int, ...]
# Each (i, j) has the coefficient of x₁ⁱx₂ʲ: all Surds, or all floats.
Terms = dict[Powers, Any]

# The polynomial kernel of degree 10 has 66 terms.
_MOST_TERMS = 150
_MOST_POWER = 20
_CONSTANT = (0, 0, 0, 0)


class Polynomial:
    """In x₁, x₂, z₁ and z₂. Its coefficients are Surds, or floats."""

    def __init__(self, terms: Iterable[tuple[Powers, Any]], kind: Any) -> None:
        sums: Terms = {}
        for powers, c in terms:
            sums[powers] = sums[powers] + c if powers in sums else c
        self.terms, self.kind = {powers: c for powers, c in sums.items() if c}, kind
        if len(self.terms) > _MOST_TERMS or max(map(max, self.terms), default=0) > _MOST_POWER:
            raise NotExactError

    def _terms_of(self, other: Any) -> Terms:
        return other.terms if isinstance(other, Polynomial) else {_CONSTANT: self.kind(other)}

    def __add__(self, other: Any) -> "Polynomial":
        if isinstance(other, np.ndarray):
            return NotImplemented
        return Polynomial([*self.terms.items(), *self._terms_of(other).items()], self.kind)

    def __mul__(self, other: Any) -> "Polynomial":
        if isinstance(other, np.ndarray):
            return NotImplemented
        products = (
            (tuple(map(add, these, those)), a * b)
            for those, b in self._terms_of(other).items()
            for these, a in self.terms.items()
        )
        return Polynomial(products, self.kind)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __pos__(self) -> "Polynomial":
        return self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * (1 / self.kind(other))

    def __pow__(self, power: Any) -> Any:
        if not 0 <= float(power) <= _MOST_POWER or float(power) % 1:
            raise NotExactError
        return math.prod([self] * int(float(power)), start=self * 0 + 1)


@lru_cache(maxsize=16)
def _expanded(kernel: Kernel, scaling: Scaling, kind: Any) -> Terms | None:
    """k(x, z), with x in the user's units and z in the model's. None if it is no polynomial."""

    def find() -> Terms:
        x1, x2, z1, z2 = (Polynomial([(tuple(row), kind(1))], kind) for row in np.eye(4, dtype=int).tolist())
        x = [(x1 - scaling.x_centre) / scaling.x_unit, (x2 - scaling.y_centre) / scaling.y_unit]
        k = evaluated(kernel.matrix, np.array([x]), np.array([[z1, z2]]), kinds=Polynomial)[0, 0]
        return dict(k.terms)

    return if_exact(find)


def _summed(k: Terms, centres: Any, weights: Any, b: Any) -> Terms:
    moments = {(m, n): weights @ (centres[:, 0] ** m * centres[:, 1] ** n) for _, _, m, n in k}
    f: Terms = {(0, 0): b}
    for (i, j, m, n), c in k.items():
        f[i, j] = f.get((i, j), 0) + c * moments[m, n]
    return f


@lru_cache(maxsize=8)
def polynomial_of(fit: Classifier) -> Terms | None:
    """f in the user's units, with its highest terms first and no zeros. None if it is no polynomial."""
    f = if_exact(_exactly, fit) or _roughly(fit)
    if f is None:
        return None
    order = sorted(f, key=lambda powers: (-sum(powers), -powers[0]))
    return {(i, j): f[i, j] for i, j in order if f[i, j] and not (j and fit.points.has_one_feature)}


def _exactly(fit: Classifier) -> Terms | None:
    if (exact := exact_fit(fit)) is None or not (k := _expanded(fit.model.k, fit.model.scaling, surd)):
        return None
    return _summed(k, exact.centres, exact.weights, exact.b)


def _roughly(fit: Classifier) -> Terms | None:
    decision, used = fit.decision, fit.decision.weights != 0
    # Only a linear kernel's expansion can be moved from its own origin.
    is_placed = decision.kernel.is_linear or not np.any(decision.origin)
    if not is_placed or not (k := _expanded(decision.kernel, fit.model.scaling, float)):
        return None
    centres, weights = decision.centres[used], decision.weights[used]
    with np.errstate(all="ignore"):
        f = _summed(k, centres, weights, fit.b)
        reach = np.abs(fit.points.X).max(axis=0)
        sizes = {powers: abs(c) * np.prod(np.where(reach > 0, reach, 1) ** powers) for powers, c in f.items()}
    if not np.isfinite(list(sizes.values())).all():
        return None
    # What is left where terms cancel is rounding. A small C makes every term small but the constant.
    largest = max((size for powers, size in sizes.items() if any(powers)), default=0)
    is_felt = {powers: size > UNFELT * max(largest, not any(powers)) for powers, size in sizes.items()}
    return {powers: float(c) for powers, c in f.items() if is_felt[powers]}


def boundary_places(fit: Classifier) -> list[Surd] | None:
    """With one feature, where f changes sign, from left to right. None unless they are all known exactly."""
    f = polynomial_of(fit)
    if not f or not all(isinstance(c, Surd) for c in f.values()):
        return None
    # A power of x can be taken out, and an odd one changes sign at 0.
    lowest = min(i for i, _ in f)
    c, b, a = (f.get((lowest + i, 0), surd(0)) for i in range(3))

    def roots() -> list[Surd]:
        if max(f)[0] > lowest + 2:
            raise NotExactError
        if not a:
            return [-c / b] if b else []
        square = (b * b - 4 * a * c) / (4 * a * a)
        return [-b / (2 * a) + sign * square.sqrt() for sign in (-1, 1)] if square > 0 else []

    return if_exact(lambda: sorted([*roots(), *[surd(0)] * (lowest % 2)]))
