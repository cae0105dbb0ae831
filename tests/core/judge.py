"""An independent check of a solution, in extended precision."""

import numpy as np

SOLVERS = ("auto", "primal", "dual", "smo")


def gram(X, kernel, gamma, degree, coef0, origin, **_):
    X = np.asarray(X, dtype=np.longdouble)
    if kernel == "linear":
        return (X - origin) @ (X - origin).T
    if kernel == "rbf":
        return np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    if kernel == "laplacian":
        return np.exp(-gamma * abs(X[:, None] - X).sum(axis=2))
    return (gamma * X @ X.T + coef0) ** degree


def true_gap(X, y, model, kernel="linear", gamma=None, degree=3, coef0=1.0, **_):
    X = np.asarray(X, dtype=np.longdouble)
    signs = np.where(np.asarray(y) == model.classes[1], 1, -1)
    gamma = float(gamma or 1 / ((X - X[0]).var(axis=0).sum() or 1))
    K = gram(X, kernel, gamma, degree, coef0, model.problem.K.origin)
    alpha = model.alpha.astype(np.longdouble)
    assert (alpha >= 0).all() and (alpha <= model.bounds).all()
    assert abs(alpha @ signs) <= 1e-6 * alpha.max()
    g = K @ (alpha * signs)
    half_norm = (alpha * signs) @ g / 2
    margins = signs * (g + model.decision.offset)
    if np.isinf(model.bounds).any():
        primal = half_norm / margins.min() ** 2
    else:
        primal = half_norm + model.bounds @ np.maximum(1 - margins, 0)
    return float((primal - (alpha.sum() - half_norm)) / primal)


def ordinary_problem(seed, n=None):
    rng = np.random.RandomState(seed)
    n, d = max(rng.choice([5, 12, 40, 120]), n or 0), rng.choice([1, 2, 2, 2, 5, 30])
    y = np.append([-1, 1], np.where(rng.rand(n - 2) < rng.choice([0.1, 0.5]), 1, -1))
    X = rng.standard_normal((n, d)) + rng.choice([0, 0.7, 3]) * y[:, None] / np.sqrt(d)
    shape = rng.randint(5)
    if shape == 0:
        X = X.round()
    elif shape == 1:
        X = X[:, :1] * rng.standard_normal(d)
    settings = {
        "C": 10.0 ** rng.randint(-3, 5),
        "kernel": ("linear", "rbf", "poly")[seed % 3],
        "gamma": (None, 0.1 / d, 1 / d)[rng.randint(3)],
        "degree": rng.randint(1, 4),
        "coef0": rng.choice([0.0, 1.0]),
        "class_weight": (None, None, "balanced", {1: 3.0})[rng.randint(4)],
    }
    return X, y, settings


def extreme_problem(seed, n=None):
    X, y, settings = ordinary_problem(seed, n)
    rng = np.random.RandomState([seed, 1])
    X = X * 10.0 ** rng.randint(-6, 7, rng.choice([1, X.shape[1]])) + rng.choice([0, 0, 1e3, 1e9])
    gamma = (None, 10.0 ** rng.randint(-9, 9))[rng.randint(2)]
    return X, y, {**settings, "C": rng.choice([1e-9, 1, 1e6, 1e12, np.inf]), "gamma": gamma}
