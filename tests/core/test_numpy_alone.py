import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys

sys.modules.update(dict.fromkeys(["scipy", "cvxopt", "pandas", "threadpoolctl", "charset_normalizer"]))
sys.modules["sklearn"] = None
import svm_core
from svm_core.datasets.generators import generate
from svm_core.model_selection import solutions_along_C
from svm_core.solvers.interior_point import BACK_END

assert "CVXOPT" not in BACK_END and "svm_core.io" not in sys.modules
X, y = generate("moons", 400)
for solver, route in {"auto": "newton", "primal": "primal", "dual": "dual", "smo": "smo"}.items():
    for kernel in ("linear", "rbf", "poly"):
        model = svm_core.fit(X, y, kernel=kernel, gamma=0.5, solver=solver)
        assert model.certificate.optimal and model.solver == route, (solver, kernel)
assert svm_core.c_path(X[::10], y[::10]).at(2).certificate.optimal
assert all(fit.certificate.optimal for fit in solutions_along_C(X, y, [1, 10]))
for task in (svm_core.fit_nu, svm_core.fit_regression, svm_core.fit_multiclass):
    assert task(X, y, kernel="rbf").certificate.optimal
assert svm_core.fit_one_class(X, kernel="rbf").certificate.optimal
try:
    import svm_core.estimators
except ImportError as error:
    assert 'the extra "sklearn"' in str(error)
assert "svm_core.estimators" not in sys.modules
try:
    svm_core.fit(X, y, C=float("inf"))
except svm_core.NotSeparableError:
    print("done")
"""


def test_the_core_needs_only_numpy():
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert run.stdout == "done\n", run.stderr
