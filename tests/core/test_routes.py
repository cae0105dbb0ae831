"""Each route alone, so that the exact finish cannot hide a broken one."""

import numpy as np
import pytest
from sklearn.svm import SVC

import svm_core
from svm_core.datasets.generators import generate
from svm_core.driver import Clock, is_exact, judged
from svm_core.fitting import read_problem
from svm_core.gram import Gram
from svm_core.kernels import RBF, Laplacian, Linear, Polynomial
from svm_core.solvers.auto import program_for
from svm_core.solvers.band import Band
from svm_core.solvers.blocks import block_steps
from svm_core.solvers.interior_point import interior_point_steps
from svm_core.solvers.margin_set import MarginSet
from svm_core.solvers.newton import newton_steps
from svm_core.solvers.smo import smo_steps
from tests.core.judge import true_gap

pytestmark = pytest.mark.usefixtures("either_back_end")


def iterates(name, qp, **options):
    return [
        step.detail for step in interior_point_steps(program_for(name, qp), np.zeros(len(qp.y)), **options)
    ]


@pytest.mark.parametrize("program", ["primal", "dual"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize(
    ("name", "n", "C"), [("moons", 40, 0.1), ("moons", 600, 1000), ("outlier", 60, np.inf)]
)
@pytest.mark.parametrize("scale", [1, 100])
def test_each_program_reaches_the_optimum_by_itself(program, kernel, name, n, C, scale):
    X, y = generate(name, n)
    model = svm_core.fit(X * scale, y, C=C, kernel=kernel)
    found = iterates(program, model.problem)[-1]
    sign = 1 if program == "primal" else -1
    assert found.number <= 40
    assert sign * found.progress.primal_cost == pytest.approx(model.certificate.primal, rel=1e-6)
    if model.b_interval[0] == model.b_interval[1]:
        assert found.margins == pytest.approx(model.margins, abs=2e-2, rel=2e-2)


def test_the_programs_have_their_own_unknowns():
    problem = svm_core.fit(*generate("moons", 50)).problem
    assert (len(program_for("primal", problem).q), len(program_for("dual", problem).q)) == (2 + 1 + 50, 50)


def test_smo_climbs_the_dual_to_the_optimum():
    model = svm_core.fit(*generate("moons", 60), kernel="rbf")
    dual, c = model.problem, np.zeros(60)
    values = [c @ dual.p - c @ (dual.K @ c) / 2 for _ in smo_steps(dual, c, 1e-6)]
    assert (np.diff(values) > 0).all()
    assert values[-1] == pytest.approx(model.certificate.dual)


@pytest.mark.parametrize("name", ["primal", "dual"])
def test_playback_shows_the_iterates_that_a_fit_takes(name):
    qp = read_problem(*generate("moons", 60), kernel="rbf")
    shown = iterates(name, qp, every_iteration=True)
    assert [each.number for each in shown] == list(range(len(shown)))
    assert shown[-1].progress.converged and len(shown) < 16
    for each in iterates(name, qp):
        assert each.alpha == pytest.approx(shown[each.number].alpha, abs=1e-7)
    assert each.number == shown[-1].number


@pytest.mark.parametrize(
    ("solver", "n", "gamma", "C", "most"),
    [
        ("primal", 400, 1, 10, {"primal": 25, "active-set": 4}),
        ("dual", 400, 1, 10, {"dual": 25, "active-set": 4}),
        ("smo", 200, 1, 1, {"smo": 110, "active-set": 4}),
        ("auto", 100, 1, 1, {"smo": 110, "active-set": 4}),
        ("auto", 200, 1, 1, {"newton": 15, "active-set": 8}),
        ("auto", 2000, 1, 1000, {"newton": 45, "active-set": 12}),
    ],
)
def test_a_route_leaves_little_for_the_finish(solver, n, gamma, C, most, steps_taken):
    """From nothing, the finish would take a step or more for each of a hundred support vectors."""
    svm_core.fit(*generate("moons", n, noise=1.5), C=C, kernel="rbf", gamma=gamma, solver=solver)
    assert all(count <= most.get(method, 0) for method, count in steps_taken.items()), steps_taken


@pytest.mark.parametrize(("kernel", "rank"), [(RBF(1), 200), (Polynomial(1, 3, 1), 10), (Linear(), 2)])
@pytest.mark.parametrize("error", [0, 1e-7, 1e-3])
def test_features_reproduce_the_kernel_or_give_up(kernel, rank, error):
    K = Gram(kernel, generate("moons", 700)[0])
    features = K.features(rank, error)
    assert np.abs(features @ features.T - K[:]).max() < (error or 1e-10)
    assert K.features(features.shape[1], error).shape == features.shape
    assert K.features(features.shape[1] - 1, error) is None


def test_the_margin_set_keeps_its_factor_true_through_updates():
    qp, rng = read_problem(*generate("moons", 300), kernel="rbf", gamma=300), np.random.RandomState(0)
    margin = MarginSet(qp, np.arange(120))
    for point in range(120, 130):
        right = rng.standard_normal(120)
        d = margin.solve(right)
        assert abs(d.sum()) < 1e-9 and np.ptp(right - qp.K[margin.members][:, margin.members] @ d) < 1e-7
        margin.add(point)
        margin.remove(rng.choice(margin.members))


@pytest.mark.parametrize("solver", ["primal", "dual"])
def test_a_route_that_cannot_serve_a_size_names_one_that_can(solver, monkeypatch):
    monkeypatch.setattr("svm_core.solvers.auto._MAX_STEP_COST", 1e7)
    with pytest.raises(svm_core.InputError, match=f"The {solver} cannot serve.*SMO"):
        svm_core.fit(*generate("moons", 3000), kernel="rbf", gamma=500, solver=solver)


@pytest.mark.parametrize("solver", ["auto", "primal", "dual", "smo"])
def test_far_more_features_than_points(solver):
    X = np.random.RandomState(0).standard_normal((20, 3000))
    assert svm_core.fit(X, np.arange(20) % 2, solver=solver).margins == pytest.approx(1)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("C", [1, 100])
def test_a_warm_start_is_exact_through_a_run_of_edits(kernel, C):
    rng = np.random.RandomState(0)
    X, y = generate("moons", 150)
    model = svm_core.fit(X, y, C=C, kernel=kernel, gamma=1)
    for step in range(20):
        i = rng.choice(np.flatnonzero(model.alpha))
        if step % 5 == 0:
            X[i] += 0.1 * rng.standard_normal(2)
        elif step % 5 == 1:
            y[i] *= -1
        elif step % 5 == 2:
            X, y = np.delete(X, i, axis=0), np.delete(y, i)
        elif step % 5 == 3:
            X, y = np.vstack([X, rng.standard_normal(2)]), np.append(y, 1)
        else:
            C *= 1.2
        model = svm_core.fit(X, y, C=C, kernel=kernel, gamma=1, start=model)
        assert model.solver == "warm"
        assert model.margins == pytest.approx(
            svm_core.fit(X, y, C=C, kernel=kernel, gamma=1).margins, abs=1e-7
        )


def test_a_start_that_does_not_suit_is_ignored():
    X, y = generate("moons", 60)
    others = [svm_core.fit(X, -y), svm_core.fit(X[:, :1], y), svm_core.fit(X, y, C=1e4, kernel="rbf"), "junk"]
    for start in others:
        assert (svm_core.fit(X, y, start=start).alpha == svm_core.fit(X, y).alpha).all()


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
@pytest.mark.parametrize("in_features", [True, False])
def test_newtons_method_comes_near_the_optimum_by_itself(C, in_features):
    model = svm_core.fit(*generate("moons", 400, noise=1.5), C=C, solver="primal")
    qp, c = model.problem, np.zeros(400)
    assert len(list(newton_steps(qp, c, qp.K.X if in_features else None))) < 30
    assert c @ qp.y - c @ (qp.K @ c) / 2 == pytest.approx(model.certificate.dual, rel=2e-2)


def test_a_drag_costs_a_few_steps_and_a_few_rows_of_K(steps_taken, monkeypatch):
    X, y = generate("moons", 500, noise=1.5)
    model = svm_core.fit(X, y, kernel="rbf", gamma=1)
    X[np.flatnonzero(model.alpha == 1)[0]] += 0.02
    entries, matrix = [], RBF.matrix
    monkeypatch.setattr(RBF, "matrix", lambda k, A, B: entries.append(len(A) * len(B)) or matrix(k, A, B))
    steps_taken.clear()
    assert svm_core.fit(X, y, kernel="rbf", gamma=1, start=model).solver == "warm"
    assert steps_taken.total() <= 5 and sum(entries) < len(X) * np.count_nonzero(model.alpha) / 2


def test_auto_takes_the_dual_for_many_columns_and_the_primal_where_newton_does_not_settle():
    X = np.random.RandomState(0).standard_normal((100, 50))
    assert svm_core.fit(X, np.arange(100) % 2).solver == "dual"
    X, y = generate("moons", 2000, noise=1.5)
    assert svm_core.fit(X * [1e4, 1], y, C=1e4).solver == "primal"


@pytest.mark.parametrize(
    ("kernel", "gamma", "route"),
    [("linear", 1, "newton"), ("poly", 1, "newton"), ("rbf", 1, "newton"), ("rbf", 100, "blocks")],
)
@pytest.mark.parametrize("C", [1, 30])
def test_auto_on_many_points_agrees_with_libsvm(kernel, gamma, route, C):
    X, y = generate("moons", 900, noise=1.5, balance=0.3)
    X -= X.mean(axis=0)
    settings = {"C": C, "kernel": kernel, "gamma": gamma, "coef0": 1.0, "class_weight": "balanced"}
    model = svm_core.fit(X, y, **settings)
    assert model.solver == route
    assert abs(true_gap(X, y, model, **settings)) <= 1e-8
    peer = SVC(tol=1e-6, **settings).fit(X, y)
    assert model.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-2, rel=1e-2)


def test_a_new_C_takes_the_bounded_multipliers_with_it(steps_taken):
    X, y = generate("moons", 300, noise=1.5)
    model = svm_core.fit(X, y)
    steps_taken.clear()
    assert svm_core.fit(X, y, C=1.05, start=model).solver == "warm" and steps_taken.total() <= 10


@pytest.mark.parametrize(("gamma", "route"), [(1, "newton"), (30, "blocks")])
def test_on_many_points_the_finish_keeps_near_the_margin(gamma, route, monkeypatch):
    monkeypatch.delattr("svm_core.driver.active_set_steps")
    model = svm_core.fit(*generate("moons", 1000, noise=1.5), kernel="rbf", gamma=gamma)
    assert model.certificate.optimal and model.solver == route


def test_a_large_C_makes_a_higher_rank_worth_its_cost(monkeypatch):
    monkeypatch.setattr("svm_core.solvers.auto._LOW_RANK", 10)
    X, y = generate("moons", 700, noise=1.5)
    assert [svm_core.fit(X, y, C=C, kernel="rbf", gamma=1).solver for C in (1, 1e4)] == ["blocks", "newton"]


@pytest.mark.parametrize(("kernel", "gamma"), [("rbf", 100), ("laplacian", 3)])
@pytest.mark.parametrize("C", [0.01, 1, 100, np.inf])
def test_blocks_reach_the_optimum_by_themselves_and_never_lose_ground(kernel, gamma, C):
    qp, c = read_problem(*generate("moons", 500), C, kernel, gamma), np.zeros(500)
    K = qp.K[:]
    values = [c @ qp.p - c @ K @ c / 2 for _ in block_steps(qp, c)]
    assert np.diff(values).min() > -1e-9 * values[-1] and len(set(values)) < 25
    assert is_exact(judged(qp, c))


@pytest.mark.parametrize("name", ["moons", "xor", "spirals"])
@pytest.mark.parametrize("gamma", [100, 300])
def test_blocks_do_not_circle_where_nearly_every_multiplier_ends_at_C(name, gamma):
    qp = read_problem(*generate(name, 730, noise=1.5, balance=0.45), 0.01, "rbf", gamma)
    Clock().run(block_steps(qp, c := np.zeros(730)))
    assert is_exact(judged(qp, c))


def test_blocks_that_would_take_too_much_memory_leave_the_rest_to_the_finish(monkeypatch):
    monkeypatch.setattr("svm_core.solvers.blocks._MOST_ENTRIES", 1000)
    assert svm_core.fit(*generate("moons", 400), kernel="rbf", gamma=100).certificate.optimal


@pytest.mark.parametrize("kernel", [RBF(300), Laplacian(100), Polynomial(1, 3, 1)])
def test_a_band_multiplies_and_solves_as_its_dense_matrix_does(kernel):
    K, rng = Gram(kernel, generate("moons", 500)[0]), np.random.RandomState(0)
    band = Band(K, rng.permutation(500)[:450], 1e-14)
    Clock().run(band.fill())
    dense, v, kept = K.block(band.points, band.points), rng.standard_normal(450), rng.rand(450) < 0.7
    kept[96:192] = False
    assert (band.entries < 450**2 / 2) == kernel.is_local and band @ v == pytest.approx(dense @ v)

    def solving():
        x = yield from band.solve(kept, 0.1, v[kept])
        assert dense[kept][:, kept] @ x + 0.1 * x == pytest.approx(v[kept])

    assert len(list(solving())) == 4


@pytest.mark.parametrize("kernel", [RBF(300), Laplacian(100)])
@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_local_kernel_leaves_out_only_what_rounding_would(kernel, columns):
    rng = np.random.RandomState(0)
    X, weights = (
        rng.standard_normal((700, columns)).round(1),
        rng.standard_normal(700) * (rng.rand(700) < 0.8),
    )
    assert kernel.expansion(X, X, weights) == pytest.approx(kernel.matrix(X, X) @ weights, abs=1e-13)
