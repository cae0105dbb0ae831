"""Arrays as text, for JSON."""

import base64
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray


def packed(values: ArrayLike, dtype: str) -> str:
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def as_json(value: Any) -> Any:
    """A copy with each array in the form that Plotly reads, as does `unpacked` in frame.js."""
    return msgspec.to_builtins(value, enc_hook=_from_numpy)


def _from_numpy(value: NDArray[Any] | np.generic) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    dtype, shape = value.dtype.str[1:], ",".join(map(str, value.shape))
    return {"dtype": dtype, "shape": shape, "bdata": packed(value, f"<{dtype}")}
