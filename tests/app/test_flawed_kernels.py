"""A kernel that is no inner product is explained in every view, and nothing calls its fit optimal."""

import re

import numpy as np
import pytest

import svm_core
import svm_playground
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.views.catalogue import VIEWS
from tests.app.test_advice import buttons, pressed
from tests.scenes import frame_of, linked, words_of

MOONS = "data=moons&n=40"
SIGMOID = f"{MOONS}&kernel=sigmoid&gamma=1&coef0=-1"
WITH_KERNEL = [name for name, view in VIEWS.items() if view.uses_points and "kernel" not in view.fixes]


@pytest.mark.parametrize("more", ["", "&hard=1", "&solver=dual&problem=dual"])
@pytest.mark.parametrize("view", WITH_KERNEL)
def test_every_view_names_the_flaw(view, more):
    frame = frame_of(linked(f"{SIGMOID}&view={view}{more}"))
    words = f"{frame['sentence']} {words_of(frame['exhibit'])}"
    assert "negative eigenvalue" in words
    claims = re.sub(
        "not proved optimal|not known to be optimal|only for an optimal fit",
        "",
        words + str(frame["headline"]),
    )
    assert not re.search("[Oo]ptim(al|um)", claims)


@pytest.mark.parametrize("view", WITH_KERNEL)
@pytest.mark.parametrize("kernel", ["laplacian", "quadratic"])
def test_every_view_takes_the_true_kernels(view, kernel):
    frame = frame_of(linked(f"{MOONS}&kernel={kernel}&view={view}"))
    assert not re.search("This kernel is not|approximate", frame["sentence"] + words_of(frame["exhibit"]))


@pytest.mark.parametrize(
    ("query", "labels"),
    [
        (SIGMOID, ["Use RBF"]),
        (f"{SIGMOID}&hard=1", ["Switch hard margin off", "Use RBF"]),
        (f"{SIGMOID}&solver=primal", ["Use the Auto solver", "Use RBF"]),
        (f"{MOONS}&kernel=poly&coef0=-1", ["Raise r to 1", "Use RBF"]),
    ],
)
def test_the_remedies_lead_to_an_optimal_fit(query, labels):
    scene = linked(query)
    assert list(buttons(scene)) == labels
    while offered := list(buttons(scene).values()):
        scene = pressed(scene, offered[0])
    assert fit_at_rest(scene).solution.certificate.optimal


@pytest.mark.parametrize(
    ("options", "caption"),
    [
        ({"kernel": "laplacian", "gamma": 2}, "Laplacian kernel, C = 1, γ = 2"),
        ({"kernel": "quadratic"}, "(1 + x·z)² kernel"),
        ({"kernel": "sigmoid", "gamma": 0.2, "coef0": -1}, "only a stationary point"),
        ({"kernel": lambda A, B: (A @ B.T) ** 3}, "Custom kernel, C = 1 ·"),
        ({"kernel": lambda A, B: A @ B.T + A[:, :1]}, "only a stationary point"),
        ({"sample_weight": np.arange(32) % 3}, "weighted C = 0 to 2"),
        ({"sample_weight": np.arange(32) % 3, "C": np.inf, "kernel": "rbf"}, "hard margin"),
    ],
)
def test_a_figure_from_python(options, caption):
    loaded = svm_playground.load(SIGMOID)
    assert not loaded.solution.certificate.optimal
    solution = svm_core.fit(loaded.X, loaded.y, **options)
    figure = svm_playground.figure(solution)
    boundary = next(np.column_stack([t.x, t.y]) for t in figure.data if t.name == "boundary")
    assert solution.decision_function(boundary[~np.isnan(boundary[:, 0])]) == pytest.approx(0, abs=0.02)
    assert caption in figure.layout.annotations[0].text.replace("<br>", " ")
