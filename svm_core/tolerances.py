"""What double precision forces on the mathematics. A first reading can skip this file.

Sizes in f are measured against the margin, which is 1.
"""

import math

import numpy as np

from svm_core.linalg import EPS, Array

# The promise: no error in a certified fit is larger.
OPTIMAL = 1e-6
# So far inside the promise that more work is wasted, and a short cut is as good as the long way.
EXACT = 1e-9
# Two estimates of b this close are one.
SAME_B = 1e-12
# A change in f this small is hidden by the rounding of an ordinary problem.
UNFELT = 1e-11
# Even 20,000 values of a local kernel that are this small add less to Kc than its rounding does.
UNSEEN = 1e-18
# k(x, z) and k(z, x) are one if they differ by this share of the largest value.
SAME_K = 1e-10
# A negative eigenvalue below this share of the Gram matrix's trace is the kernel's own rounding.
NO_EIGENVALUE = 1e-13
# LIBSVM's default. From here the exact finish is quicker than more SMO.
SMO_TOLERANCE = 1e-3
# CVXOPT's default: an interior point whose residuals are this small is feasible.
FEASIBLE = 1e-7
# Once rounding moves f by this much, further steps would only chase it.
HOPELESS_ROUNDING = 1e-2
# Kernel values and C within this factor of 1 keep every product inside double precision.
WIDEST_SCALE = 1e100


def rounding(diagonal: Array, c: Array) -> Array:
    """The size of the rounding error in each entry of Kc, from |Kᵢⱼ| ≤ √(KᵢᵢKⱼⱼ)."""
    return np.asarray(EPS * np.sqrt(diagonal * (c**2 @ diagonal)))


def hidden_slack(C: Array, inside: Array, noise: Array) -> float:
    """What rounding could hide in ΣCξ, at the points that are about on the margin."""
    return math.hypot(*(C * noise)[np.abs(inside) < 10 * noise].tolist())


def cancels(diagonal: Array, c: Array, Kc: Array) -> bool:
    """Whether Kc is about 0 because its terms cancel, rather than because they are all small."""
    terms = float(np.abs(c).sum() * diagonal.max())
    return bool(np.abs(Kc).max() <= min(max(UNFELT, 8 * EPS * terms), EXACT * terms, OPTIMAL / 10))


def snap(c: Array, lower: Array, upper: Array, largest_k: float) -> None:
    """Put on its bound each multiplier that misses it by a rounding error, if f will not feel the move."""
    size = np.abs(c)
    miss = np.maximum(min(SAME_B * float(size.max()), UNFELT / (largest_k or 1.0)), 8 * EPS * size)
    # A tiny weight can make the whole box narrower than that.
    miss = np.minimum(miss, (upper - lower) / 2)
    np.copyto(c, lower, where=c - lower <= miss)
    np.copyto(c, upper, where=upper - c <= miss)
