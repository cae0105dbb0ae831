"""Arrays as text, for JSON."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_NESTED = (np.ndarray, dict, list)


def packed(values: ArrayLike, dtype: str) -> str:
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def as_json(value: Any) -> Any:
    """A copy with each array in the form that Plotly reads, as does `unpacked` in frame.js."""
    if isinstance(value, np.ndarray):
        dtype, shape = value.dtype.str[1:], ",".join(map(str, value.shape))
        return {"dtype": dtype, "shape": shape, "bdata": packed(value, f"<{dtype}")}
    if isinstance(value, dict):
        return value | {key: as_json(part) for key, part in value.items() if isinstance(part, _NESTED)}
    return [as_json(part) for part in value] if isinstance(value, list) else value
