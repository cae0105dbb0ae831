"""A program written against the first release gets the answers that it got then, in first_release.json."""

import json
from pathlib import Path

import numpy as np
import pytest

import svm_core
from tests.core.judge import SOLVERS, ordinary_problem

RECORDED = Path(__file__).with_name("first_release.json")


def answers(seed):
    X, y, settings = ordinary_problem(seed, 400 if seed % 5 == 4 else None)
    model = svm_core.fit(X, y, solver=SOLVERS[seed % 4], **settings)
    path_settings = {name: value for name, value in settings.items() if name != "C"}
    return {
        "solver": [model.solver, svm_core.fit(X, y, start=model, **settings).solver],
        "objective": [model.certificate.primal, model.certificate.dual],
        "b": [model.b, *model.b_interval],
        "w": [model.w_norm, *([] if model.w is None else model.w[:2])],
        "sums": [model.alpha.sum(), model.slack.sum(), model.bounds.sum()],
        "f": model.decision_function(X[:3] + 0.1).tolist(),
        "breakpoints": svm_core.c_path(X[:12], y[:12], **path_settings).breakpoints[:3].tolist(),
    }


@pytest.mark.parametrize(("seed", "recorded"), list(enumerate(json.loads(RECORDED.read_text()))))
def test_the_answers_are_as_they_were(seed, recorded):
    for name, found in answers(seed).items():
        expected = recorded[name]
        assert found == (expected if name == "solver" else pytest.approx(expected, rel=1e-6, abs=1e-7)), name


def test_the_public_names_are_as_they_were():
    names = {"InputError", "NotSeparableError", "Solution", "c_path", "fit", "read_points"}
    assert all(callable(getattr(svm_core, name)) for name in names) and names <= set(svm_core.__all__)
    assert isinstance(svm_core.fit(np.eye(2), [0, 1]).certificate.optimal, bool)
