import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svm_core
from svm_core.datasets.generators import generate
from svm_core.datasets.split import held_out
from svm_core.model_selection import (
    fold_scores,
    mean_rule_bias,
    plain_folds,
    solutions_along_C,
    stratified_folds,
)
from tests.core.judge import ordinary_problem, true_gap


def accuracies(X, y, Cs, folds, **settings):
    """A row for each fold, and a column for each C."""
    scores = [list(fold_scores(X, y, Cs, folds == fold, **settings)) for fold in np.unique(folds)]
    assert not any(score.doubt for fold in scores for score in fold)
    return np.array([[score.accuracy for score in fold] for fold in scores])


@pytest.mark.parametrize("seed", range(20))
def test_unshuffled_folds_are_those_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    signs, k = rng.permutation(np.repeat([-1, 1], rng.integers(10, 60, 2))), int(rng.integers(2, 11))
    folds = stratified_folds(signs, k, None)
    for fold, (_, held) in enumerate(StratifiedKFold(k).split(signs, signs)):
        assert np.flatnonzero(folds == fold).tolist() == held.tolist()


@pytest.mark.parametrize("seed", range(10))
def test_unshuffled_folds_of_several_classes_or_none_are_those_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    codes = rng.choice([-1, *range(1, 10)], rng.integers(3, 11), replace=False)
    signs, k = rng.permutation(np.repeat(codes, rng.integers(10, 30, len(codes)))), int(rng.integers(2, 11))
    for ours, theirs in ((stratified_folds, StratifiedKFold), (plain_folds, KFold)):
        held = [np.flatnonzero(ours(signs, k, None) == fold).tolist() for fold in range(k)]
        assert held == [rows.tolist() for _, rows in theirs(k).split(signs, signs)]


def test_shuffled_folds_of_several_classes_or_none_are_even_and_seeded():
    signs = np.repeat([3, -1, 2], [7, 46, 5])
    folds = stratified_folds(signs, 5, 3)
    assert all(np.ptp(np.bincount(folds[signs == code], minlength=5)) <= 1 for code in (3, -1, 2))
    folds = plain_folds(signs, 5, 3)
    assert np.bincount(folds).tolist() == [12, 12, 12, 11, 11]
    assert (folds == plain_folds(signs, 5, 3)).all() and (folds != plain_folds(signs, 5, 4)).any()


@pytest.mark.parametrize(
    ("folds", "signs", "k", "message"),
    [
        (stratified_folds, [-1, 1, 2] * 2 + [1, 2], 3, "smallest class has 2 training points.*Use 2 folds"),
        (stratified_folds, [1] * 9, 3, "smaller class has 0 training points"),
        (stratified_folds, [], 1, "at least 2 folds"),
        (plain_folds, [0.5] * 3, 5, "has 3 training points.*Use 3 folds"),
        (plain_folds, [0.5] * 3, 1, "at least 2 folds"),
    ],
)
def test_folds_that_cannot_be_made_are_explained(folds, signs, k, message):
    with pytest.raises(svm_core.InputError, match=message):
        folds(np.array(signs), k, None)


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
    ours = accuracies(X, y, Cs, folds, standardise=True, **settings)
    pipeline = make_pipeline(StandardScaler(), SVC(tol=1e-8, **settings))
    results = GridSearchCV(pipeline, {"svc__C": Cs}, cv=PredefinedSplit(folds)).fit(X, y).cv_results_
    for fold in range(4):
        assert ours[fold] == pytest.approx(results[f"split{fold}_test_score"])


def test_a_validation_point_does_not_set_the_scale():
    X, y = generate("moons", 60)
    folds = stratified_folds(y, 3, 0)
    # Were it to leak, this outlier would squash every other point into one place.
    X[np.flatnonzero(folds == 0)[0]] = 1e6
    (scores,) = accuracies(X, y, [10], folds, standardise=True, kernel="rbf", gamma=1).T
    assert scores[0] >= 0.9
    assert scores[1] < 0.7


@pytest.mark.parametrize("seed", range(30))
def test_every_cell_is_as_exact_as_fit(seed):
    X, y, settings = ordinary_problem(seed)
    del settings["C"]
    Cs = [1e-6, 0.001, 0.03, 1, 5, 100]
    for C, fit in zip(Cs, solutions_along_C(X, y, Cs, **settings), strict=True):
        cold = svm_core.fit(X, y, C=C, **settings)
        assert fit.certificate.optimal
        assert true_gap(X, y, fit, **settings) < 1e-7
        assert fit.decision_function(X) == pytest.approx(cold.decision_function(X), abs=1e-6)


@pytest.mark.parametrize("balance", [0.5, 0.4])
@pytest.mark.parametrize("gamma", [2**-15, 2**-5, 8])
def test_the_smallest_Cs_score_as_in_scikit_learn(gamma, balance):
    X, y = generate("moons", 100, noise=1.5, balance=balance)
    X, Cs, folds = X - X.mean(axis=0), [1e-6, 1e-5, 1e-4, 1e-3], stratified_folds(y, 5, None)
    peer = GridSearchCV(SVC(gamma=gamma, tol=1e-13), {"C": Cs}).fit(X, y).cv_results_["mean_test_score"]
    ours = accuracies(X, y, Cs, folds, standardise=False, kernel="rbf", gamma=gamma)
    assert ours.mean(axis=0) == pytest.approx(peer)


@pytest.mark.parametrize(("gamma", "route"), [(0.1, "newton"), (20, "warm")])
def test_many_points_are_fitted_without_their_whole_matrix(gamma, route):
    X, y = generate("moons", 1500, noise=1.5)
    tracemalloc.start()
    fits = solutions_along_C(X, y, [0.5, 2, 8], seconds=60, kernel="rbf", gamma=gamma)
    _, fit = next(fits), next(fits)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 8 * len(X) ** 2 / 10 and fit.solver == route
    peer = SVC(C=2, gamma=gamma, tol=1e-8).fit(X, y)
    assert fit.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-4)


@pytest.mark.parametrize(
    ("kernel", "gamma", "most"), [("linear", 1, (55, 100)), ("rbf", 1, (90, 65)), ("rbf", 30, (100, 50))]
)
def test_each_cell_starts_from_the_last(kernel, gamma, most, steps_taken):
    """A cold start, or a poor guess, would give the same answers in several times the steps."""
    X, y = generate("moons", 200, noise=1.5)
    fits = list(solutions_along_C(X, y, np.logspace(-1, 3, 13), kernel=kernel, gamma=gamma))
    assert {fit.solver for fit in fits} == {"warm"}
    assert steps_taken["newton"] <= most[0] and steps_taken["active-set"] <= most[1], steps_taken


def test_a_sweep_is_lazy_and_may_change_threads():
    X, y = generate("moons", 40)
    before = np.geterr()
    cells = solutions_along_C(X, y, [1, 10, -1])
    assert next(cells).certificate.optimal and np.geterr() == before
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(next, cells).result().bounds.max() == 10
    with pytest.raises(svm_core.InputError, match="C must be"):
        next(cells)


def test_a_cell_without_time_is_not_certified():
    X, y = generate("moons", 100, noise=2)
    (score,) = fold_scores(X, y, [100], stratified_folds(y, 2, 0) == 0, standardise=False, seconds=0)
    assert "out of time" in score.doubt


def test_the_mean_rule_is_in_the_callers_coordinates():
    model = svm_core.fit([[0, 0], [1, 0], [2, 0], [10, 0]], [-1, -1, 1, 1], C=0.1)
    assert (model.b, mean_rule_bias(model)) == pytest.approx((-1, -0.65))


def test_folds_can_be_scored_by_the_mean_rule():
    X, y = generate("four-gaussians", 100, balance=0.45)
    folds, settings = stratified_folds(y, 5, 0), {"standardise": False, "kernel": "rbf", "gamma": 5}
    optimal, mean = (accuracies(X, y, [0.1], folds, mean_rule=rule, **settings) for rule in (False, True))
    assert optimal.mean() == pytest.approx(0.55)
    assert mean.mean() > 0.7


def reference_tables(seed):
    """Accuracy by [test or training, mean rule or optimal b, C, γ]."""
    X, y = generate("four-gaussians", 200, seed=seed)
    test, tables = held_out(y, 0.2, seed), np.empty((2, 2, 4, 4))
    for column, gamma in enumerate((10, 50, 100, 500)):
        fits = solutions_along_C(X[~test], y[~test], [0.01, 0.1, 0.5, 1], kernel="rbf", gamma=gamma)
        for row, fit in enumerate(fits):
            assert fit.certificate.optimal
            f = fit.decision_function(X)
            for rule, shift in enumerate((mean_rule_bias(fit) - fit.b, 0)):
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
