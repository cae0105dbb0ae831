"""Kc from an earlier Kc. When few multipliers or points have changed, that takes few kernel values.

Each such update adds its own rounding. So the squares of all the terms that were ever summed are counted, as
in `tolerances.rounding`, and Kc is worked out afresh before they outgrow those of a fresh product.
"""

from typing import NamedTuple

import numpy as np

from svm_core.kernels import Kernel
from svm_core.linalg import Array

_MOST_GATHERED = 3


class Product(NamedTuple):
    """`sizes` are those of the Gram matrix at the points X. No array here is ever written to."""

    X: Array
    sizes: Array
    c: Array
    Kc: Array
    squares: float


def product(kernel: Kernel, X: Array, sizes: Array, c: Array, earlier: Product | None) -> Product:
    """`earlier` has the same kernel."""
    c, squares = c.copy(), float((c * c) @ sizes)
    updated = earlier and len(earlier.c) == len(c) and _updated(kernel, X, sizes, c, earlier)
    if updated and updated.squares < _MOST_GATHERED * (squares + _largest_square(updated.Kc, sizes)):
        return updated
    Kc = kernel.expansion(X, X, c)
    return Product(X, sizes, c, Kc, squares + _largest_square(Kc, sizes))


def _largest_square(Kc: Array, sizes: Array) -> float:
    """The sum is rounded as well as its terms, in a fresh product and again in each update."""
    return float((Kc * Kc / np.maximum(sizes, 1e-300)).max())


def _updated(kernel: Kernel, X: Array, sizes: Array, c: Array, old: Product) -> Product | None:
    moved = ((X != old.X) @ np.ones(X.shape[1])).nonzero()[0]
    # A point that has moved takes all of its term from the old place, and gives it at the new one.
    change = c - old.c
    change[moved], taken = c[moved], old.c[moved]
    changed = change.nonzero()[0]
    if not (len(changed) or len(moved)):
        return old._replace(X=X)
    if len(changed) + 2 * len(moved) >= np.count_nonzero(c):
        return None
    squares = old.squares + (change * change) @ sizes + (taken * taken) @ old.sizes[moved]
    centres = np.concatenate([X[changed], old.X[moved]])
    Kc = old.Kc + kernel.expansion(X, centres, np.concatenate([change[changed], -taken]))
    if len(moved):
        Kc[moved] = kernel.expansion(X[moved], X, c)
    return Product(X, sizes, c, Kc, squares + _largest_square(Kc, sizes))
