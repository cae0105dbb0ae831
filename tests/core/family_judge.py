"""The same independent check for `fit`'s relatives, and random problems for each."""

import re

import numpy as np

import svm_core
from svm_core.driver import Clock
from svm_core.fitting import read_problem
from svm_core.tasks.nu import solve_nu
from svm_core.tasks.one_class import solve_one_class
from svm_core.tasks.regression import solve_regression
from svm_core.tasks.sample import read_sample
from tests.core.judge import extreme_problem, gram, ordinary_problem, true_gap


def _counted(X, settings):
    """The weights, and the settings with γ filled in."""
    weights = settings.get("sample_weight")
    weights = np.ones(len(X)) if weights is None else weights
    X = np.asarray(X, dtype=np.longdouble)[weights > 0]
    gamma = settings.get("gamma") or float(1 / ((X - X[0]).var(axis=0).sum() or 1))
    return weights.astype(np.longdouble), {"degree": 3, "coef0": 1.0, **settings, "gamma": gamma}


def regression_gap(X, targets, model, C=1.0, epsilon=0.1, **settings):
    weights, settings = _counted(X, settings)
    beta, bounds = model.alpha.astype(np.longdouble), (C * weights).astype(float)
    assert (abs(beta) <= bounds).all() and abs(beta.sum()) <= 1e-6 * abs(beta).max()
    middle = np.median(targets[weights > 0])
    targets, b = targets.astype(np.longdouble) - middle, np.longdouble(model._decision.offset) - middle
    g = gram(X, origin=model._decision.origin, **settings) @ beta
    dual = targets @ beta - epsilon * abs(beta).sum() - beta @ g / 2
    # The primal is that of the f that the model predicts with. Where the terms cancel, its w is exactly 0.
    g = g * model._decision.weights.any()
    # b stands for any value that rounds to it. The best of those is at a corner of the loss.
    digit = np.spacing(abs(model._decision.offset))
    biases = np.unique(np.append(targets - g - epsilon, targets - g + epsilon).clip(b - digit, b + digit))
    # A level tube may be widened by rounding, as docs/api.md says.
    width = epsilon * (1 + 3e-12 * (not beta.any()))
    primal = beta @ g / 2 + (np.maximum(abs(targets - g - biases[:, None]) - width, 0) @ bounds).min()
    return float((primal - dual) / primal) if primal else float(dual != 0)


def _hulls_gap(K, signs, alpha, weights, nu, b, rho):
    total = nu * weights.sum()
    assert (alpha >= 0).all() and (alpha <= weights * (1 + 1e-15)).all()
    assert abs(alpha.sum() - total) <= 1e-9 * total
    g = K @ (alpha * signs)
    half_norm, margins = (alpha * signs) @ g / 2, signs * (g + b)
    # Any ρ gives an upper bound. At a tiny ν, only one that leaves no slack at all gives a close one.
    primal = min(
        half_norm - total * level + weights @ np.maximum(level - margins, 0)
        for level in (rho, margins[weights > 0].min())
    )
    return float((primal + half_norm) / abs(primal))


def nu_gap(X, y, model, nu=0.5, **settings):
    weights, settings = _counted(X, settings)
    signs, rho = np.where(np.asarray(y) == model.classes[1], 1, -1), 1 / np.longdouble(model.C)
    assert abs(model.alpha @ signs) <= 1e-9 * model.alpha.sum()
    f = model._solution.decision
    K = gram(X, origin=f.origin, **settings)
    return _hulls_gap(K, signs, model.alpha * rho, weights, nu, f.offset * rho, rho)


def one_class_gap(X, model, nu=0.5, **settings):
    weights, settings = _counted(X, settings)
    K, alpha = gram(X, origin=0, **settings), model.alpha.astype(np.longdouble)
    return _hulls_gap(K, 1, alpha, weights, nu, 0, -np.longdouble(model.b))


def multiclass_gap(X, y, model, **settings):
    """The largest of the parts' gaps."""
    settings, members = _counted(X, settings)[1], np.unique(y, return_inverse=True)[1]
    gaps = []
    for (minus, plus), part in zip(model._contests, model._parts, strict=True):
        rows = np.isin(members, [minus, plus]) | (minus is None)
        gaps.append(abs(true_gap(X[rows], np.where(members[rows] == plus, 1, -1), part, **settings)))
    return max(gaps)


def family_problem(task, seed, extreme=False, n=None):
    """The arguments for one of `fit`'s relatives, with repeats, ties, weights of 0 and each task's edges."""
    X, y, settings = (extreme_problem if extreme else ordinary_problem)(seed, n)
    rng, n = np.random.RandomState([seed, 2]), len(y)
    C = min(settings.pop("C"), 1e12)
    del settings["class_weight"]
    if rng.rand() < 0.3:
        X[n // 2 :] = X[rng.randint(n // 2, size=n - n // 2)]
    weights = np.ones(n)
    if rng.rand() < 0.3:
        weights[2:] = rng.choice([0, 0.3, 1, 4], n - 2)
        settings["sample_weight"] = weights
    if task == "one_class":
        return (X,), {**settings, "nu": rng.choice([1e-9, 1 / n, 0.05, 0.2, 0.5, 0.9, 1])}
    if task == "nu":
        y = np.where(np.arange(n) == 1, 1, -1) if rng.rand() < 0.1 else y
        most = 2 * min(weights[y > 0].sum(), weights[y < 0].sum()) / weights.sum()
        return (X, y), {**settings, "nu": min(most * rng.choice([1e-9, 0.1, 0.5, 0.8, 0.95, 1]), 1)}
    if task == "multiclass":
        labels = np.append(
            [0, 1],
            np.where(rng.rand(n - 2) < 0.5, y[2:] > 0, rng.randint(rng.choice([3, 4, 10]), size=n - 2)),
        )
        # The last point is a class of its own, and every class has some weight.
        labels[-1] = 9 if (labels < 9).all() else labels[-1]
        weights[np.unique(labels, return_index=True)[1]] = 1
        return (X, labels), {**settings, "C": C, "strategy": ("ovo", "ovr")[rng.randint(2)]}
    along = (X[:, 0] - X[:, 0].mean()) / (X[:, 0].std() or 1)
    targets = (along, np.sin(2 * along), 1.0 * y, np.zeros(n))[rng.choice(4, p=[0.3, 0.45, 0.2, 0.05])]
    targets = targets + rng.choice([0, 0.3]) * rng.standard_normal(n)
    targets = targets.round(rng.choice([0, 1, 15]))
    if extreme:
        targets[0] *= rng.choice([1, 1e6])
        targets = targets * 10.0 ** rng.randint(-9, 10) + rng.choice([0, 0, 1e9])
    reach = np.ptp(targets[weights > 0]) / 2
    epsilon = reach * rng.choice([0, 0.02, 0.1, 0.5, 1, 3, *[1 - 1e-6, 1 - 1e-10] * extreme])
    return (X, targets), {**settings, "C": C, "epsilon": epsilon}


GAPS = {"nu": nu_gap, "regression": regression_gap, "one_class": one_class_gap, "multiclass": multiclass_gap}


def fitted(
    task, data, start=None, seconds=10, advises=True, nu=0.5, C=1.0, epsilon=0.1, sample_weight=None, **kernel
):
    kernel, clock = {"gamma": None, "degree": 3, "coef0": 1.0, **kernel}, Clock(seconds, advises)
    if task == "nu":
        return solve_nu(read_problem(*data, sample_weight=sample_weight, **kernel), nu, clock, start)
    sample = read_sample(data[0], sample_weight, centred=task == "regression", **kernel)
    if task == "regression":
        return solve_regression(sample, data[1], C, epsilon, clock, start)
    return solve_one_class(sample, nu, clock, start)


def edited(data, settings, rng):
    """One thing that a user might do. The first two rows stay, so that each class keeps a point."""
    n, settings = len(data[0]), dict(settings)
    rows, at, edit = np.arange(n), rng.randint(n), rng.choice(["move", "tie", "add", "erase", "set", "none"])
    if edit == "add":
        rows = np.append(rows, at)
    elif edit == "erase" and at > 1:
        rows = np.delete(rows, at)
    X, *labels = (each[rows] for each in data)
    if "sample_weight" in settings:
        settings["sample_weight"] = settings["sample_weight"][rows]
    if edit == "move" or (edit == "add" and rng.rand() < 0.5):
        X[at] += 0.3 * X.std(axis=0) * rng.standard_normal(X.shape[1])
    elif edit == "tie":
        X[at] = X[rng.randint(n)]
    elif edit == "set":
        name = rng.choice([name for name in ("nu", "C", "epsilon", "gamma") if settings.get(name)])
        settings[name] = min(settings[name] * rng.choice([0.3, 0.9, 1.1, 3]), 1 if name == "nu" else np.inf)
    return (X, *labels), settings


def offered(message):
    """The values of ν that a refusal says will work."""
    claim = re.search(r"(?:A ν from (\S+) to|A ν of up to|ν =) (\S+) works", message)
    return [float(value) for value in claim.groups() if value] if claim else []


def verdict(task, arguments, settings):
    fit = getattr(svm_core, f"fit_{task}")
    try:
        model = fit(*arguments, **settings)
    except svm_core.InputError as error:
        if "margin vanishes" not in str(error):
            return "fault: refused"
        kept = all(
            verdict(task, arguments, {**settings, "nu": nu}) == "certified" for nu in offered(str(error))
        )
        return "no margin" if kept else "fault: offered a ν that fails"
    if not model.certificate.optimal:
        return "approximate"
    return (
        "certified" if abs(GAPS[task](*arguments, model, **settings)) <= 1e-6 else "fault: falsely certified"
    )
