"""The further kernels, a function as kernel, and Mercer's condition."""

import math
import re

import numpy as np
import pytest
from sklearn.metrics import pairwise
from sklearn.svm import SVC

from svm_core import InputError, NotSeparableError, c_path, fit
from svm_core.datasets.generators import generate
from svm_core.kernels import RBF, Laplacian, Polynomial, Quadratic, Sigmoid
from svm_core.mercer import MOST_CHECKED, find_flaw
from svm_core.solvers.auto import SOLVERS

X, Y = generate("moons", 80)
SIGMOID = {"kernel": "sigmoid", "gamma": 1.0, "coef0": -1.0}
pytestmark = pytest.mark.usefixtures("either_back_end")


def lopsided(A, B):
    return A @ B.T + A[:, :1] * B[:, 1] ** 2


def eigenvalue_in(reason):
    return -float(re.search(r"eigenvalue (?:of )?−([\d.]*\d(?:e−\d+)?)", reason)[1].replace("−", "-"))


@pytest.mark.parametrize(
    ("kernel", "peer", "settings"),
    [
        (Laplacian(0.7), pairwise.laplacian_kernel, {"gamma": 0.7}),
        (Sigmoid(0.7, -2), pairwise.sigmoid_kernel, {"gamma": 0.7, "coef0": -2}),
        (Quadratic(), pairwise.polynomial_kernel, {"gamma": 1, "coef0": 1, "degree": 2}),
        (Polynomial(0.7, 3, -2), pairwise.polynomial_kernel, {"gamma": 0.7, "coef0": -2, "degree": 3}),
    ],
)
def test_a_kernel_s_matrix_diagonal_and_grid(kernel, peer, settings):
    xs, ys = np.array([-1, 0.3, 2]), np.array([0.5, 1])
    places = [(x, y) for y in ys for x in xs]
    assert kernel.matrix(X, X) == pytest.approx(peer(X, **settings))
    assert kernel.diagonal(X) == pytest.approx(peer(X, **settings).diagonal())
    assert kernel.grid(xs, ys, X, 1.0 * Y).ravel() == pytest.approx(peer(places, X, **settings) @ Y)


def test_formulas():
    assert Quadratic().formula(str) == "(1 + x·z)²" and Quadratic.parameters() == []
    assert Sigmoid(2, -1).formula(str) == "tanh(2 x·z − 1)"


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", ["laplacian", lambda A, B: pairwise.laplacian_kernel(A, B, gamma=2)])
def test_the_laplacian_by_name_and_as_a_function(kernel, solver):
    peer = SVC(C=3, kernel=lambda A, B: pairwise.laplacian_kernel(A, B, gamma=2), tol=1e-8).fit(X, Y)
    model = fit(X, Y, C=3, kernel=kernel, gamma=2, solver=solver)
    assert model.certificate.optimal
    assert model.decision_function(X + 0.1) == pytest.approx(peer.decision_function(X + 0.1), abs=1e-5)


def test_a_function_sees_the_points_as_given_and_cannot_spoil_them():
    def spoiling(A, B):
        values = (1 + A @ B.T) ** 2
        A[:] = B[:] = 0
        return values

    own, named = (fit(X + 2, Y, kernel=kernel) for kernel in (spoiling, "quadratic"))
    assert own.certificate.optimal and own.margins == pytest.approx(named.margins, abs=1e-6)
    assert c_path(X + 2, Y, kernel=spoiling, C_range=(0.1, 10)).at(1).b == pytest.approx(named.b)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda A, B: 1.0, r"shape \(\)"),
        (lambda A, B: B @ A.T, "a row for each row of A"),
        (lambda x, z: np.dot(x, z), "raised ValueError"),
        (lambda A, B: None, "returned object"),
        (lambda A, B: 1j * A @ B.T, "real numbers"),
        (lambda A, B: np.log(A @ B.T), "returned nan for x ="),
    ],
)
def test_a_bad_function_is_explained(function, words):
    with pytest.raises(InputError, match=words):
        fit(X, Y, kernel=function)


def test_a_function_without_a_hard_margin():
    with pytest.raises(NotSeparableError):
        fit(X, Y, C=math.inf, kernel=lambda A, B: A @ B.T)


@pytest.mark.parametrize("solver", ["auto", "smo"])
@pytest.mark.parametrize("C", [0.01, 1, 1000])
@pytest.mark.parametrize(
    "settings", [SIGMOID, {"kernel": "poly", "coef0": -1}, {"kernel": lambda A, B: -A @ B.T}]
)
def test_an_indefinite_kernel_gives_a_stationary_point_and_its_eigenvalue(settings, C, solver):
    model = fit(X, Y, C=C, solver=solver, **settings)
    K, alpha = model.problem.K[:], model.alpha
    margins = Y * (K @ (alpha * Y) + model.b)
    assert (margins[alpha < C] > 1 - 1e-6).all() and (margins[alpha > 0] < 1 + 1e-6).all()
    assert abs(alpha @ Y) < 1e-9 * C and alpha.min() >= 0 and alpha.max() <= C
    assert model.decision_function(X) == pytest.approx(Y * margins, abs=1e-6)
    assert model.certificate.dual == pytest.approx(alpha.sum() - (alpha * Y) @ K @ (alpha * Y) / 2)
    assert not model.certificate.optimal and "stationary point" in model.certificate.reason
    assert eigenvalue_in(model.certificate.reason) == pytest.approx(np.linalg.eigvalsh(K)[0], rel=1e-3)


def test_a_mild_sigmoid_agrees_with_libsvm():
    settings = {**SIGMOID, "gamma": 0.05}
    peer = SVC(tol=1e-8, **settings).fit(X, Y)
    assert fit(X, Y, **settings).decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-4)


def test_a_sigmoid_that_is_definite_on_these_points_is_certified():
    assert fit(np.eye(4), [0, 0, 1, 1], kernel="sigmoid", gamma=1, coef0=0).certificate.optimal


def test_a_start_does_not_choose_the_stationary_point():
    other = fit(X, Y, C=100, **{**SIGMOID, "coef0": 1})
    assert np.array_equal(fit(X, Y, start=other, **SIGMOID).alpha, fit(X, Y, **SIGMOID).alpha)


def test_what_an_indefinite_kernel_cannot_do():
    for attempt, words in [
        (lambda: fit(X, Y, solver="primal", **SIGMOID), "auto or SMO"),
        (lambda: fit(X, Y, solver="dual", **SIGMOID), "auto or SMO"),
        (lambda: fit(X, Y, C=math.inf, **SIGMOID), "without limit"),
        (lambda: c_path(X, Y, **SIGMOID), "no path"),
    ]:
        with pytest.raises(InputError, match=f"negative eigenvalue.*{words}"):
            attempt()


def test_a_kernel_that_is_not_symmetric():
    model = fit(X, Y, kernel=lopsided)
    mean = fit(X, Y, kernel=lambda A, B: (lopsided(A, B) + lopsided(B, A).T) / 2)
    assert not model.certificate.optimal and model.decision_function(X) == pytest.approx(Y * mean.margins)
    reason = model.certificate.reason
    assert "not symmetric" in reason
    numbers = [float(each.replace("−", "-")) for each in re.findall(r"−?\d+\.\d+", reason)]
    x, z = np.reshape(numbers[:4], (2, 1, 2))
    assert numbers[4:] == pytest.approx([lopsided(x, z).item(), lopsided(z, x).item()], abs=0.02)


def test_one_point_of_many_can_make_a_kernel_indefinite():
    class Spoilt(RBF):
        is_mercer = False

        def matrix(self, A, B):
            return super().matrix(A, B) - 0.01 * np.outer(A[:, 0] == odd, B[:, 0] == odd)

    many = generate("moons", 800)[0]
    for odd in many[:3, 0]:  # noqa: B007
        least = np.linalg.eigvalsh(Spoilt(1).matrix(many, many))[0]
        assert least * 1.001 <= eigenvalue_in(find_flaw(Spoilt(1), many).cause) < 0


def test_too_many_points_to_check():
    many, signs = generate("moons", MOST_CHECKED + 1)
    model = fit(many, signs, kernel=lambda A, B: A @ B.T)
    assert not model.certificate.optimal and "not known to be" in model.certificate.reason
    assert model.margins == pytest.approx(fit(many, signs).margins, abs=1e-6)
    assert "or lower" in fit(many, signs, **SIGMOID).certificate.reason
