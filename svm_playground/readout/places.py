"""Where the boundary lies on a number line."""

import numpy as np

from svm_playground.scene.fits import Classifier

_SAMPLES = 1024
_HALVINGS = 24


def crossings(fit: Classifier) -> list[float]:
    """The places where f changes sign, among the points or within their own extent of them."""

    def is_positive(xs: np.ndarray) -> np.ndarray:
        return np.asarray(fit.on_grid(xs, np.zeros(1))[0] > 0)

    x = fit.points.X[:, 0]
    extent = float(np.ptp(x)) or 1.0
    # The points are among the samples, so a narrow region around one is not missed.
    xs = np.union1d(np.linspace(x.min() - extent, x.max() + extent, _SAMPLES), x[:_SAMPLES])
    signs = is_positive(xs)
    before = np.flatnonzero(signs[1:] != signs[:-1])
    low, high = xs[before], xs[before + 1]
    for _ in range(_HALVINGS if len(before) else 0):
        middle = (low + high) / 2
        is_before = is_positive(middle) == signs[before]
        low, high = np.where(is_before, middle, low), np.where(is_before, high, middle)
    return [0.0 if abs(place) < 1e-8 * extent else place for place in ((low + high) / 2).tolist()]
