"""Arrays as text, for JSON."""

import base64

import numpy as np
from numpy.typing import ArrayLike


def packed(values: ArrayLike, dtype: str) -> str:
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()
