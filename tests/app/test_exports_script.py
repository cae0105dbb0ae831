import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from svm_core import InputError
from svm_playground.exports.limits import MAX_SCRIPT_POINTS
from svm_playground.exports.script import notebook, python_script
from svm_playground.scene.fitting import fit_at_rest
from tests.scenes import downloaded, drawn, edited, linked, uploaded

AWKWARD = "\"\"\" ''' \\N{x} \\\n<b>&</b> **a** $x$ {y} \r\u2028 é"
# One process runs every program, since starting Python costs more than the fits do.
RUNNER = """
import contextlib, io, json, sys
import numpy as np
sys.modules.update(svm_core=None, svm_playground=None)
results = []
for cells in json.load(sys.stdin):
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for cell in cells:
            exec(cell, names)
    wanted = names.keys() & sys.argv[1].split()
    results.append({name: np.asarray(names[name]).tolist() for name in wanted} | {"out": printed.getvalue()})
json.dump(results, sys.stdout)
"""


def odd_cases():
    for case in json.loads((Path(__file__).parents[1] / "core" / "cases.json").read_text(encoding="utf-8")):
        if "raises" not in case["expect"]:
            signs = [1 if label == max(case["y"]) else -1 for label in case["y"]]
            scene = drawn([(*x, sign) for x, sign in zip(case["X"], signs, strict=True)])
            hard = {"C": 1.0, "hard": True} if case["settings"]["C"] == "inf" else {}
            for solver in ("primal", "dual"):
                yield f"{case['name']}, {solver}", scene.with_model(solver=solver, **case["settings"] | hard)


QUERIES = (
    "data=six-points",
    "data=six-points&hard=1&balanced=1&solver=primal",
    "data=blobs&n=60&C=0.001",
    "data=blobs&n=60&C=1000&solver=primal",
    "data=blobs&n=60&balance=0.25&balanced=1&solver=primal",
    "data=moons&n=60&kernel=rbf&balance=0.3&balanced=1",
    "data=moons&n=60&kernel=rbf&hard=1&solver=primal",
    "data=circles&n=60&kernel=poly&degree=2&coef0=0.5&C=10",
    "data=penguins&standardise=1",
    "data=xor&n=40&kernel=quadratic&C=10",
    "data=moons&n=40&kernel=laplacian&gamma=0.5&C=3",
    "data=blobs&n=40&kernel=sigmoid&gamma=0.05&coef0=-0.5",
    "data=number-line&kernel=features&phi=x,x²&hard=1",
    "data=iris&standardise=1&kernel=features&phi=φ(x) = (1, √2x₁x₂, -|x|^2/2, max(x1, 0), sin(pi x2))",
    "data=moons&n=40&kernel=typed&k_text=exp(-‖x-z‖₁/2) - -(x·z)^2/‖2x‖^0",
    "data=moons&n=40&kernel=typed&k_text=<x,z> - x1 z2/2",
)
SCENES = {
    **{query: linked(query) for query in QUERIES},
    **dict(odd_cases()),
    "scaling from before an edit": edited(linked("data=iris&standardise=1&kernel=rbf"), "erase", 3),
    "awkward": uploaded([[0, 0], [3, 1]], [-1, 1], (AWKWARD, "b"), ("no", AWKWARD)).with_view(
        caption=AWKWARD
    ),
}


def cells_of(scene, kind):
    cells = json.loads(notebook(scene.view.caption, fit_at_rest(scene)))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def python(*arguments, given=None):
    command = [sys.executable, "-I", *arguments]
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_programs(programs, wanted):
    """Each program is a list of cells. Gives what it printed, and the variables that `wanted` names."""
    return json.loads(python("-c", RUNNER, wanted, given=json.dumps(programs)))


@pytest.fixture(scope="module")
def results():
    programs = {
        (name, "script"): [python_script(s.view.caption, fit_at_rest(s))] for name, s in SCENES.items()
    }
    programs |= {(name, "notebook"): cells_of(scene, "code") for name, scene in SCENES.items()}
    wanted = "f b b_low b_high objective support difference CAPTION AXES CLASSES"
    answers = run_programs(list(programs.values()), wanted)
    assert all(answer.keys() == {*wanted.split(), "out"} for answer in answers)
    return dict(zip(programs, answers, strict=True))


@pytest.mark.parametrize("form", ["script", "notebook"])
@pytest.mark.parametrize("name", SCENES)
def test_it_rebuilds_the_fit(results, name, form):
    result, fit = results[name, form], fit_at_rest(SCENES[name])
    solution = fit.solution
    assert result["f"] == pytest.approx(fit.f, abs=1e-5)
    assert result["b"] == pytest.approx(solution.b, rel=1e-5, abs=1e-5)
    assert (result["b_low"], result["b_high"]) == pytest.approx(solution.b_interval, rel=1e-5, abs=1e-5)
    assert result["objective"] == pytest.approx(solution.certificate.primal, rel=1e-5)
    assert not fit.alpha_is_unique or result["support"] == (solution.alpha > 0).tolist()
    assert result["difference"] < 0.01
    train = ~fit.points.is_test
    assert f"Train accuracy: {np.sum(~fit.wrong[train])} of {train.sum()}" in result["out"]


@pytest.mark.parametrize("form", ["script", "notebook"])
def test_names_stay_text(results, form):
    result = results["awkward", form]
    assert result["CAPTION"] == result["AXES"][0] == result["CLASSES"][1] == AWKWARD
    assert "**a**" not in "".join(cells_of(SCENES["awkward"], "markdown"))


def test_the_file_runs_without_scikit_learn(tmp_path):
    scene, path = SCENES["data=six-points"], tmp_path / "svm.py"
    path.write_text(python_script(scene.view.caption, fit_at_rest(scene)), encoding="utf-8")
    printed = python(
        "-c", "import runpy, sys; sys.modules['sklearn'] = None; runpy.run_path(sys.argv[1])", path
    )
    assert printed.splitlines()[:2] == ["w = [0.5 0.5]", "b = -3"]
    assert "3 support vectors: [2 3 4]" in printed
    assert "scikit-learn is not installed" in printed


def test_the_primal_is_for_the_linear_kernel():
    assert "## The primal quadratic program" in cells_of(linked("solver=primal"), "markdown")
    assert "## The dual quadratic program" in cells_of(linked("solver=primal&kernel=rbf"), "markdown")


@pytest.mark.parametrize("label", ["Python script", "Notebook"])
def test_the_limit(label):
    largest, beyond = (linked(f"n={MAX_SCRIPT_POINTS + extra}&test=0") for extra in (0, 1))
    assert f"({MAX_SCRIPT_POINTS}, " in downloaded(largest, label)["text"]
    with pytest.raises(InputError, match="at most 1,000 training points, not 1,001"):
        downloaded(beyond, label)
