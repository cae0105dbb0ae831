"""How a stored point names its class: −1 for the first, +1 for the second, then 2, 3 and so on.

So two classes are the ±1 of the mathematics, and a class keeps its code when more are added.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def members_of(signs: ArrayLike) -> NDArray[np.int64]:
    """Each class's number, counting from 0."""
    return np.maximum(signs, 0).astype(np.int64)


def signs_of(members: ArrayLike) -> NDArray[np.int64]:
    return np.where(np.equal(members, 0), -1, members).astype(np.int64)
