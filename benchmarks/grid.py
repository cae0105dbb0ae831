"""A cross-validated grid beside scikit-learn's GridSearchCV, on one core."""

import statistics
import time
from itertools import product

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from svm_core.datasets.generators import generate
from svm_core.model_selection import fold_scores, solutions_along_C, stratified_folds
from svm_core.threads import one_blas_thread

CS, GAMMAS = np.logspace(-2, 3, 10), np.logspace(-2, 2, 10)


def against_grid_search(seed: int) -> float:
    """Ours also fits all the points in every cell; GridSearchCV does so only in the best."""
    X, y = generate("moons", 200, noise=1.5, seed=seed)
    X, folds = X - X.mean(axis=0), stratified_folds(y, 5, seed)
    began = time.process_time()
    Cs, kernels = CS.tolist(), [{"kernel": "rbf", "gamma": gamma} for gamma in GAMMAS]
    fits = [fit for kernel in kernels for fit in solutions_along_C(X, y, Cs, **kernel)]
    scored = [
        score
        for kernel, fold in product(kernels, range(5))
        for score in fold_scores(X, y, Cs, folds == fold, standardise=False, **kernel)
    ]
    between = time.process_time()
    search = GridSearchCV(SVC(), {"C": CS, "gamma": GAMMAS}, cv=PredefinedSplit(folds)).fit(X, y)
    ours, theirs = between - began, time.process_time() - between

    assert all(fit.certificate.optimal for fit in fits) and not any(score.doubt for score in scored)
    scores = np.reshape([score.accuracy for score in scored], (len(GAMMAS), 5, len(CS))).mean(axis=1)
    differences = np.abs(scores.T.ravel() - search.cv_results_["mean_test_score"])
    print(
        f"seed {seed}: {1000 * ours:.0f} ms, GridSearchCV {1000 * theirs:.0f} ms, {theirs / ours:.1f}×; "
        f"{np.sum(differences < 1e-9)} of 100 scores equal, largest difference {differences.max():.3f}"
    )
    return theirs / ours


def main() -> None:
    with one_blas_thread():
        ratios = [against_grid_search(seed) for seed in range(3)]
    print(f"grid, median: {statistics.median(ratios):.1f}× (target 3×)")
