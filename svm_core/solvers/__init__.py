"""The ways to the optimum. None is trusted; the certificate judges them all.

A solver takes a `QP` and a feasible c. It improves c in place, and yields after each step. So whoever runs
it can stop at any step, or show each one.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from svm_core.linalg import Array
from svm_core.qp import QP

# The method of the exact steps that end every route.
FINISH = "active-set"


class Step(NamedTuple):
    """`detail` is for playback: SMO's `Pair`, or the interior-point method's `Iterate`."""

    method: str
    detail: Any = None


Solver = Callable[[QP, Array], Iterator[Step]]
