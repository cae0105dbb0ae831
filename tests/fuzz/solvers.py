"""Random problems of every task, cold and from an earlier answer, judged in extended precision."""

import time
import traceback
from collections import Counter

import numpy as np

import svm_core
from svm_core.datasets.generators import SAMPLERS, generate
from svm_core.errors import NuError
from svm_core.threads import one_blas_thread
from tests.core.family_judge import GAPS, edited, family_problem, fitted, verdict
from tests.core.judge import SOLVERS, extreme_problem, ordinary_problem, true_gap

SHARES = {"two_classes": 0.5, "regression": 0.16, "one_class": 0.16, "nu": 0.15, "multiclass": 0.03}
# The least number of points. Most problems are small, and the rest reach the routes for many points.
SIZES = {0: 0.96, 160: 0.034, 350: 0.006}
LARGE_GAMMA_SHARE, EDITED_SHARE, ADVISED_SHARE = 0.004, 0.3, 0.05


def large_gamma_problem(task, rng):
    """Enough points, and a local enough kernel, for block steps. Rounding gives some of them twins."""
    X, y = generate(rng.choice(list(SAMPLERS)), rng.randint(610, 800), noise=1.5, seed=rng.randint(1000))
    X = X.round(rng.choice([1, 2, 4]))
    settings = {"kernel": rng.choice(["rbf", "rbf", "laplacian"]), "gamma": 10 ** rng.uniform(1.3, 3.5)}
    if task in ("nu", "one_class"):
        return (X, y)[: 1 + (task == "nu")], {**settings, "nu": rng.choice([0.3, 0.6, 0.9])}
    settings["C"] = 10.0 ** rng.randint(-2, 5)
    if task == "regression":
        return (X[::2], np.sin(3 * X[::2, 0]) + 0.3 * y[::2]), settings
    return (X, y + (X[:, 0] > 1) * (y > 0) * (task == "multiclass")), settings


def judged(task, data, settings, start, solver):
    """The verdict and the fit."""
    try:
        if task == "two_classes":
            model = svm_core.fit(*data, solver=solver, start=start, **settings)
        else:
            model = fitted(task, data, start, advises=False, **settings)
    except NuError:
        return "no margin", None
    except svm_core.InputError:
        return "no margin" if settings.get("C") == np.inf else "fault: refused", None
    if not model.certificate.optimal:
        # The terms of f are then 10⁸ times its size, which leaves it about 8 of its 16 digits.
        is_steep = task == "two_classes" and model.bounds.max() * model.problem.K.diagonal.max() > 1e8
        return "approximate" + ", C·k above 1e8" * bool(is_steep), model
    gap = GAPS.get(task, true_gap)(*data, model, **settings)
    return "certified" if abs(gap) <= 1e-6 else "fault: falsely certified", model


def verdicts(seed):
    """The task, the scale, the start and the verdict of each fit for one problem."""
    rng = np.random.RandomState([seed, 3])
    task, n = (rng.choice(list(shares), p=list(shares.values())).item() for shares in (SHARES, SIZES))
    scale, solver = ("ordinary", "extreme")[seed % 2], rng.choice(["auto", *SOLVERS])
    if rng.rand() < LARGE_GAMMA_SHARE:
        scale, solver, (data, settings) = "large γ", "auto", large_gamma_problem(task, rng)
    elif task == "two_classes":
        *data, settings = (extreme_problem if seed % 2 else ordinary_problem)(seed // 2, n)
    else:
        data, settings = family_problem(task, seed // 2, scale == "extreme", n)
    if task == "multiclass" or (task in ("nu", "one_class") and rng.rand() < ADVISED_SHARE):
        # Through the public function, where a refusal also names a range of ν that must work.
        yield task, scale, "cold", verdict(task, data, settings)
        return
    found, model = judged(task, data, settings, None, solver)
    yield task, scale, "cold", found
    if model and rng.rand() < EDITED_SHARE:
        yield task, scale, "warm", judged(task, *edited(data, settings, rng), model, "auto")[0]


@one_blas_thread()
def fuzz_solvers(seeds):
    tally, slowest = Counter(), 0
    for done, seed in enumerate(seeds, start=1):
        began = time.monotonic()
        try:
            for task, scale, start, found in verdicts(seed):
                tally[task, scale, start, found] += 1
                if found.startswith("fault") or (found.startswith("approximate") and scale != "extreme"):
                    print(f"problem {seed}, {task}, {scale}, {start}: {found}", flush=True)
        except Exception:
            print(f"problem {seed}:\n{traceback.format_exc(-4)}", flush=True)
            tally["any", "any", "any", "fault: crash"] += 1
        slowest = max(slowest, time.monotonic() - began)
        if done % 2000 == 0:
            print(f"{done:,} problems, {tally.total():,} fits: {dict(_by_verdict(tally))}", flush=True)
    for kind, count in sorted(tally.items()):
        print("|", " | ".join(kind), f"| {count:,} |")
    return _by_verdict(tally), slowest


def _by_verdict(tally):
    return Counter(kind[-1] for kind in tally.elements())
