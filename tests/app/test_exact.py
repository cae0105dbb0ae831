"""Exact answers: shown where they are proved, and nowhere else."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.exact import (
    as_typed,
    beside,
    boundary_places,
    exact_fit,
    polynomial_of,
    recognise,
    written,
)
from svm_playground.exact.surds import Surd, surd
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.fitting import fit_at_rest
from tests.scenes import drawn, linked

ISLR = [(3, 4, 1), (2, 2, 1), (4, 4, 1), (1, 4, 1), (2, 1, -1), (4, 3, -1), (4, 1, -1)]
FINAL = [(1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)]
XOR = [(1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1, 1, -1)]
SQUARED = "hard=1&kernel=poly&degree=2&gamma=1&coef0=1"
SOLVERS = ["auto", "primal", "dual", "smo"]


def solved(rows, query="hard=1"):
    return exact_fit(fit_at_rest(drawn(rows, query)))


def forms(numbers):
    return [written(number) for number in numbers]


def test_surds_agree_with_floats_and_divide_exactly():
    rng = np.random.default_rng(0)
    for _ in range(200):
        a, b = (Surd((n, Fraction(int(rng.integers(-9, 10)), 4)) for n in (1, 2, 3, 6)) for _ in range(2))
        assert float(a * b - a) == pytest.approx(float(a) * float(b) - float(a), abs=1e-12)
        assert a / b * b == a
        assert (a < b) == (float(a) < float(b))


def test_a_sign_is_right_where_floats_cannot_tell():
    tiny = (surd(2).sqrt() - 1) ** 60
    assert tiny > 0 > -tiny
    assert written((3 - 2 * surd(2).sqrt()).sqrt()) == "√2 − 1"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1 / 3, "1/3"),
        (-2 / 7, "−2/7"),
        (0.25, "0.25"),
        (-0.0, "0"),
        (3.0, "3"),
        (math.sqrt(2), "√2"),
        (-math.sqrt(3) / 2, "−√3/2"),
        (1 / math.sqrt(2), "√2/2"),
        (0.3333, "0.3333"),
        (math.pi, "3.141592653589793"),
        (1 + 2**-52, "1.0000000000000002"),
        (0.1 + 0.2, "0.30000000000000004"),
    ],
)
def test_an_input_is_written_as_it_was_typed(value, text):
    assert as_typed(value) == text


def test_measured_values_are_not_recognised():
    assert not any(recognise(value) for value in np.random.default_rng(0).normal(size=5000).tolist())
    assert recognise(2.0**-15) == Fraction(1, 32768)


def test_a_form_stands_beside_its_decimal_unless_it_is_long():
    assert beside(0.125, surd(0.125)) == "1/8 = 0.125"
    assert beside(0.35, surd(2).sqrt() / 4, tex=True) == r"\frac{\sqrt{2}}{4} ≈ 0.354"
    assert beside(-2.0000001, surd(-2)) == "−2"
    assert beside(0.1234, surd(Fraction(12341, 100003))) == "0.123"


@pytest.mark.parametrize("solver", SOLVERS)
def test_four_points_on_the_margin(solver):
    exact = solved(ISLR, f"hard=1&solver={solver}")
    assert forms([*exact.w, exact.b, exact.f((2.5, 1)), exact.objective]) == ["−2", "2", "1", "−2", "4"]
    assert forms([exact.w_norm, exact.half_width, exact.width]) == ["2√2", "√2/4", "√2/2"]
    assert exact.on_margin.tolist() == [1, 2, 4, 5]
    assert exact.alpha.astype(float) == pytest.approx(exact.fit.alpha, abs=1e-9)


@pytest.mark.parametrize("solver", SOLVERS)
def test_polynomials(solver):
    f = polynomial_of(solved(FINAL, f"{SQUARED}&solver={solver}").fit)
    assert dict(zip(f, forms(f.values()), strict=True)) == {
        (2, 0): "8/9", (0, 2): "2/3", (1, 0): "−16/9", (0, 0): "−5/3",
    }  # fmt: skip
    xor = solved(XOR, f"{SQUARED}&solver={solver}")
    assert (forms(xor.alpha), polynomial_of(xor.fit)) == (["1/8"] * 4, {(1, 1): 1})


def test_surds_as_coordinates():
    exact = solved([(0, 0, -1), (1, 0, -1), (1 / 2, math.sqrt(3) / 2, 1)])
    assert forms([*exact.w, exact.b, *exact.alpha]) == ["0", "4√3/3", "−1", "4/3", "4/3", "8/3"]


def test_b_is_the_middle_of_its_interval():
    exact = solved([(0, 0, -1), (1, 0, 1), (2.5, 0, 1)], "C=0.5")
    assert forms([*exact.b_interval, exact.b, *exact.slack]) == ["−1/4", "1/2", "1/8", "9/8", "3/8", "0"]


@pytest.mark.parametrize("moved", [1, 2, 4, 5])
@pytest.mark.parametrize("step", [1e-9, -1e-9, 1e-13])
def test_a_point_moved_by_a_hair_loses_the_tidy_form(moved, step):
    rows = np.array(ISLR, dtype=object)
    rows[moved, 1] += step
    assert solved(rows.tolist()) is None


def test_a_short_decimal_near_zero_is_not_zero():
    exact = solved([(1e-9, 0, -1), (2, 0, 1)])
    assert (exact.w[0], written(exact.w[0])) == (Fraction(2 * 10**9, 2 * 10**9 - 1), "")


def test_a_point_beyond_the_margin_may_be_anywhere():
    assert forms(solved([*ISLR, (math.pi, 2 * math.e, 1)]).w) == ["−2", "2"]


@pytest.mark.parametrize("query", ["kernel=rbf", "C=0.12345678912", "kernel=poly&gamma=0.12345678912"])
def test_what_is_not_exact_has_no_exact_form(query):
    assert solved(ISLR, query) is None


@pytest.mark.parametrize("seed", range(60))
def test_small_problems_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-3, 4, (7, 2)), np.array([1, -1, *rng.choice([-1, 1], 5)])
    C, degree, balanced = rng.choice([0.125, 0.5, 1, 10]), 1 + seed % 2, seed % 3 == 0
    kernel = "kernel=poly&degree=2&gamma=0.5&coef0=1" if degree == 2 else ""
    query = f"C={C}&{kernel}&balanced={int(balanced)}&solver={SOLVERS[seed // 2 % 4]}"
    exact = solved(np.column_stack([X, y]).tolist(), query)
    K = (0.5 * X @ X.T + 1) ** 2 if degree == 2 else X @ X.T
    other = SVC(C=C, kernel="precomputed", tol=1e-10, class_weight="balanced" if balanced else None).fit(K, y)
    c, used = other.dual_coef_[0], other.support_
    assert float(exact.objective) == pytest.approx(np.abs(c).sum() - c @ K[used][:, used] @ c / 2, rel=1e-5)
    assert exact.objective == exact.alpha.sum() - exact.squared_norm / 2
    assert [float(exact.f(x)) for x in X] == pytest.approx(exact.fit.f, abs=1e-7)


@pytest.mark.parametrize("query", ["data=moons&degree=4", "data=penguins&standardise=1&degree=3"])
def test_a_polynomial_in_decimals_is_f_in_the_users_units(query):
    fit = fit_at_rest(linked(f"{query}&kernel=poly"))
    assert not isinstance(fit, Unfitted)
    x1, x2 = fit.points.X.T
    assert sum(c * x1**i * x2**j for (i, j), c in polynomial_of(fit).items()) == pytest.approx(
        fit.f, abs=1e-6
    )


def test_the_places_of_a_boundary_on_a_line():
    exact = solved([(-1, 0, 1), (1, 0, 1), (0, 0, -1)], SQUARED)
    assert forms(boundary_places(exact.fit)) == ["−√2/2", "√2/2"]
