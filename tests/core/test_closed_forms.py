"""Answers worked out by hand. They need NumPy alone, so they run in WebAssembly too."""

import json
from pathlib import Path

import numpy as np
import pytest

import svm_core
from tests.core.judge import SOLVERS

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
pytestmark = [pytest.mark.parametrize("solver", SOLVERS), pytest.mark.usefixtures("either_back_end")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_closed_forms(case, solver):
    settings = {**case["settings"], "C": float(case["settings"]["C"]), "solver": solver}
    if "raises" in case["expect"]:
        with pytest.raises(getattr(svm_core, case["expect"]["raises"])):
            svm_core.fit(case["X"], case["y"], **settings)
        return
    model = svm_core.fit(case["X"], case["y"], **settings)
    assert model.certificate.optimal
    for name, expected in case["expect"].items():
        found = model.decision_function(case["X"]) if name == "f" else getattr(model, name)
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-11), name
    if "alpha" in case["expect"]:
        for wall in (0, model.bounds):
            assert ((model.alpha == wall) == (np.array(case["expect"]["alpha"]) == wall)).all()


def test_b_is_an_interval_only_without_a_free_support_vector(solver):
    X, y = [[0, 0], [1, 0]], [-1, 1]
    assert svm_core.fit(X, y, solver=solver).b_interval == pytest.approx((-1, 0))
    assert svm_core.fit(X, y, C=10, solver=solver).b_interval == pytest.approx((-1, -1))
