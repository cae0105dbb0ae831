"""A drawing for the canvas. With fewer corners, it is quicker to send and to paint."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_playground.drawing.display_list import Drawing

# As shares of the extent. Together they move a line by less than a thousandth of it.
_TOLERANCE = 2e-4
_UNIT = 2.0**-12
_HALVINGS = 4
# In extents. A number line can lie far outside a zoomed window.
_FARTHEST = 1e4


def thinned(drawing: Drawing) -> dict[str, Any]:
    field = [
        {**item, "path": _as_strides(_fewer_corners(item["path"]))} if item["kind"] == "path" else item
        for item in drawing["field"]
    ]
    return {**drawing, "field": field}


def _fewer_corners(path: NDArray[np.float32]) -> NDArray[np.float32]:
    """Drop every other corner that lies on the way between its neighbours. One beside a NaN stays."""
    corners = np.ascontiguousarray(path.clip(-_FARTHEST, _FARTHEST)).view(np.complex64).ravel()
    for _ in range(_HALVINGS):
        before, after = corners[1:-1:2] - corners[:-2:2], corners[2::2] - corners[1:-1:2]
        turn, stays = before.conj() * after, np.ones(len(corners), dtype=bool)
        stays[1:-1:2] = ~((turn.real >= 0) & (np.abs(turn.imag) < _TOLERANCE * np.abs(before + after)))
        corners = corners[stays]
    return corners.view(np.float32).reshape(-1, 2)


def _as_strides(path: NDArray[np.float32]) -> dict[str, Any]:
    """From corner to corner in whole units, which are small numbers and compress. `frame.js` adds them up."""
    is_gap = np.isnan(path).any(axis=1)
    places = np.rint(path[~is_gap] / _UNIT).astype(np.int64)
    places[1:] -= places[:-1].copy()
    return {"strides": places.ravel().tolist(), "unit": _UNIT, "gaps": np.flatnonzero(is_gap).tolist()}
