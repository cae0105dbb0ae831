from collections import Counter

import pytest

from svm_core.driver import Clock
from svm_core.solvers.interior_point import numpy_points


@pytest.fixture(params=["CVXOPT and SciPy", "NumPy alone"])
def either_back_end(request, monkeypatch):
    if request.param == "NumPy alone":
        monkeypatch.setattr("svm_core.solvers.interior_point.points", numpy_points)
        monkeypatch.setattr("svm_core.linalg.scipy", None)


@pytest.fixture
def steps_taken(monkeypatch):
    """How many steps of each method the driver has run."""
    counts, run = Counter(), Clock.run

    def counted(steps):
        for step in steps:
            counts[step.method] += 1
            yield step

    monkeypatch.setattr(Clock, "run", lambda clock, steps, *share: run(clock, counted(steps), *share))
    return counts
