from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svm_core
from svm_core.datasets.generators import generate
from svm_core.datasets.split import held_out
from svm_core.model_selection import mean_rule_bias, stratified_folds, sweep_C
from tests.core.judge import ordinary_problem, true_gap


def test_folds_are_stratified_and_seeded():
    signs = np.repeat([1, -1], [7, 46])
    folds = stratified_folds(signs, 5, 3)
    for counts in (np.bincount(folds), np.bincount(folds[signs > 0]), np.bincount(folds[signs < 0])):
        assert len(counts) == 5 and np.ptp(counts) <= 1
    assert (folds == stratified_folds(signs, 5, 3)).all()
    assert (folds != stratified_folds(signs, 5, 4)).any()


@pytest.mark.parametrize(
    ("count", "message"),
    [(3, "has 3 training points.*Use 3 folds"), (1, "has 1 training point,.*add points")],
)
def test_a_small_class_is_explained(count, message):
    with pytest.raises(svm_core.InputError, match=message):
        stratified_folds(np.repeat([1, -1], [count, 20]), 5, 0)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_scores_match_a_scikit_learn_pipeline(kernel, class_weight):
    X, y = generate("moons", 83, noise=2, balance=0.35)
    X = np.column_stack([X * [1000, 0.01] + 50, np.full(len(X), 0.1)])
    # With balanced weights and small C, b is an interval. We take its middle, and LIBSVM one of its ends.
    folds, Cs = stratified_folds(y, 4, 0), np.geomspace(0.3 if class_weight else 0.01, 10, 5)
    settings = {"kernel": kernel, "gamma": 0.7, "coef0": 1.0, "class_weight": class_weight}
    cells = list(sweep_C(X, y, Cs, folds, standardise=True, **settings))
    pipeline = make_pipeline(StandardScaler(), SVC(tol=1e-8, **settings))
    results = GridSearchCV(pipeline, {"svc__C": Cs}, cv=PredefinedSplit(folds)).fit(X, y).cv_results_
    assert all(cell.certified for cell in cells)
    for fold in range(4):
        assert [cell.fold_scores[fold] for cell in cells] == pytest.approx(results[f"split{fold}_test_score"])


def test_a_validation_point_does_not_set_the_scale():
    X, y = generate("moons", 60)
    folds = stratified_folds(y, 3, 0)
    # Were it to leak, this outlier would squash every other point into one place.
    X[np.flatnonzero(folds == 0)[0]] = 1e6
    (cell,) = sweep_C(X, y, [10], folds, standardise=True, kernel="rbf", gamma=1)
    assert cell.fold_scores[0] >= 0.9
    assert cell.fold_scores[1] < 0.7


@pytest.mark.parametrize("seed", range(30))
def test_every_cell_is_as_exact_as_fit(seed):
    X, y, settings = ordinary_problem(seed)
    del settings["C"]
    for cell in sweep_C(X, y, [0.001, 0.03, 1, 5, 100], None, standardise=False, **settings):
        cold = svm_core.fit(X, y, C=cell.C, **settings)
        assert cell.certified and cell.fold_scores.shape == (0,)
        assert true_gap(X, y, cell.solution, **settings) < 1e-7
        assert cell.solution.decision_function(X) == pytest.approx(cold.decision_function(X), abs=1e-6)


@pytest.mark.parametrize(
    ("kernel", "gamma", "most"), [("linear", 1, (55, 100)), ("rbf", 1, (90, 65)), ("rbf", 30, (100, 50))]
)
def test_each_cell_starts_from_the_last(kernel, gamma, most, steps_taken):
    """A cold start, or a poor guess, would give the same answers in several times the steps."""
    X, y = generate("moons", 200, noise=1.5)
    cells = list(sweep_C(X, y, np.logspace(-1, 3, 13), None, standardise=False, kernel=kernel, gamma=gamma))
    assert {cell.solution.solver for cell in cells} == {"warm"}
    assert steps_taken["newton"] <= most[0] and steps_taken["active-set"] <= most[1], steps_taken


def test_the_solution_is_fitted_on_full_X():
    X, y = generate("moons", 40)
    (cell,) = sweep_C(X, y, [1], None, standardise=True, full_X=3 * X + 1)
    assert cell.solution.w == pytest.approx(svm_core.fit(3 * X + 1, y).w)


def test_a_sweep_is_lazy_and_may_change_threads():
    X, y = generate("moons", 40)
    before = np.geterr()
    cells = sweep_C(X, y, [1, 10, -1], stratified_folds(y, 2, 0), standardise=False)
    assert next(cells).certified and np.geterr() == before
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(next, cells).result().C == 10
    with pytest.raises(svm_core.InputError, match="C must be"):
        next(cells)


def test_a_cell_without_time_is_not_certified():
    X, y = generate("moons", 100, noise=2)
    (cell,) = sweep_C(X, y, [100], stratified_folds(y, 2, 0), standardise=False, seconds=0)
    assert not cell.certified


def test_the_mean_rule_is_in_the_callers_coordinates():
    model = svm_core.fit([[0, 0], [1, 0], [2, 0], [10, 0]], [-1, -1, 1, 1], C=0.1)
    assert (model.b, mean_rule_bias(model)) == pytest.approx((-1, -0.65))


def test_folds_can_be_scored_by_the_mean_rule():
    X, y = generate("four-gaussians", 100, balance=0.45)
    folds, settings = stratified_folds(y, 5, 0), {"standardise": False, "kernel": "rbf", "gamma": 5}
    optimal, mean = (next(sweep_C(X, y, [0.1], folds, mean_rule=rule, **settings)) for rule in (False, True))
    assert optimal.fold_scores.mean() == pytest.approx(0.55)
    assert mean.fold_scores.mean() > 0.7


def reference_tables(seed):
    """Accuracy by [test or training, mean rule or optimal b, C, γ]."""
    X, y = generate("four-gaussians", 200, seed=seed)
    test, tables = held_out(y, 0.2, seed), np.empty((2, 2, 4, 4))
    for column, gamma in enumerate((10, 50, 100, 500)):
        settings = {"standardise": False, "kernel": "rbf", "gamma": gamma}
        for row, cell in enumerate(sweep_C(X[~test], y[~test], [0.01, 0.1, 0.5, 1], None, **settings)):
            assert cell.certified
            f = cell.solution.decision_function(X)
            for rule, shift in enumerate((mean_rule_bias(cell.solution) - cell.solution.b, 0)):
                right = (f + shift > 0) == (y > 0)
                tables[:, rule, row, column] = right[test].mean(), right[~test].mean()
    return tables


MEAN_RULE = [
    [0.69, 0.45, 0.45, 0.45],
    [0.93, 0.70, 0.59, 0.49],
    [0.96, 0.75, 0.66, 0.51],
    [0.98, 0.80, 0.70, 0.53],
]
OPTIMAL_B = [
    [0.45, 0.45, 0.45, 0.45],
    [0.45, 0.45, 0.45, 0.45],
    [0.95, 0.64, 0.50, 0.45],
    [0.98, 0.79, 0.69, 0.53],
]


def test_the_reference_experiment():
    test, training = np.median([reference_tables(seed) for seed in range(60)], axis=0)
    # The tables are medians of 20 other draws, and one test point is worth 0.025.
    tolerance = np.full(test.shape, 0.051)
    # This cell swings with the split's balance: its quartiles are 0.53 and 0.83.
    tolerance[0, 0, 0] = 0.1
    assert (np.abs(test - [MEAN_RULE, OPTIMAL_B]) <= tolerance).all()
    assert training[0, 1] == pytest.approx(1, abs=0.01)
    assert training[1, 1] == pytest.approx(0.51, abs=0.02)
