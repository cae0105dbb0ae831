from contextvars import copy_context

import numpy as np
import pytest

from svm_core import fit
from svm_core.gram import Gram
from svm_core.interruption import interrupter
from svm_core.kernels import RBF

X = np.random.default_rng(0).normal(size=(1000, 2))
K = Gram(RBF(gamma=10.0), X)
WORK = {
    "product": lambda: K @ np.ones(len(X)),
    "features": lambda: K.features(len(X)),
    "fit": lambda: fit(X, np.sign(X[:, 0] * X[:, 1]), solver="smo"),
}


@pytest.mark.parametrize("name", WORK)
def test_long_work_can_be_ended_part_way(name):
    looks = iter(range(3))

    def give_way():
        if next(looks) == 2:
            raise KeyboardInterrupt

    context = copy_context()
    context.run(interrupter.set, give_way)
    with pytest.raises(KeyboardInterrupt):
        context.run(WORK[name])
