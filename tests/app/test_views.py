"""The numbers behind /duality, /solver and /kernels."""

import json
import re
from pathlib import Path

import cvxopt
import numpy as np
import pytest
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from svm_core.driver import Clock
from svm_core.solvers import interior_point
from svm_core.solvers.auto import SOLVERS
from svm_playground import readout
from svm_playground.scene.actions import apply_action
from svm_playground.scene.fits import Fitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.hand_line import hand_line, handles
from svm_playground.views import (
    beat,
    bias,
    compare,
    derivation,
    gram,
    iterates,
    kkt,
    lift,
    matrices,
    race,
    saddle,
    smo,
    surface,
)
from svm_playground.views.catalogue import VIEWS, scene_to_fit
from svm_playground.wording import short
from tests.scenes import blocks_in, drawn, frame_of, linked, traces_of, words_of

CASES = json.loads((Path(__file__).parents[1] / "core" / "cases.json").read_text())
# "columns" needs a table, and has its odd cases in test_family_views.py.
SHOWN = [name for name in VIEWS if name not in ("board", "contents", "practice", "race", "columns")]
MODELS = [
    "data=blobs&n=40&C=2",
    "data=blobs&n=40&balance=0.3&balanced=1",
    "data=outlier&n=30&hard=1",
    "data=moons&n=40&kernel=rbf&gamma=2&C=5",
    "data=moons&n=30&kernel=rbf&gamma=5&hard=1",
    "data=circles&n=40&kernel=poly&degree=2",
]
every_model = pytest.mark.parametrize("query", MODELS)


def fitted(query):
    scene = scene_to_fit(linked(query))
    return scene, fit_at_rest(scene)


def scene_of(case):
    positive = max(case["y"])
    rows = [(*x, 1 if label == positive else -1) for x, label in zip(case["X"], case["y"], strict=True)]
    return drawn(rows, "&".join(f"{name}={value}" for name, value in case["settings"].items()))


@pytest.mark.parametrize("view", SHOWN)
def test_every_view_shows_every_odd_case_or_says_why_not(view):
    extremes = [
        "data=blank",
        "n=2",
        "n=30&C=1e6&kernel=poly&degree=10",
        "n=30&kernel=rbf&gamma=1e18",
        "n=30&kernel=rbf&gamma=1e-18",
    ]
    cases, models = [*map(scene_of, CASES)], [*map(linked, MODELS)]
    for scene in [*cases, *models, *map(linked, extremes)]:
        for more in ({}, {"problem": "dual", "position": 3, "point": 2, "terms": 0.5}):
            viewed = scene.with_view(view=view, Cs=(1.0, 10.0), degrees=(2,), **more)
            blocks, fit = frame_of(viewed)["exhibit"], fit_at_rest(scene_to_fit(viewed))
            kinds = {block.get("tone", block["kind"]) for block in blocks_in(blocks)}
            # Only a problem that is extreme, or has no fit, is an excuse.
            if scene in cases + models and isinstance(fit, Fitted) and not fit.is_constant:
                assert kinds & {"figure", "sheet", "terms"} or "No cross-validation" in words_of(blocks)
                assert scene in cases or "hint" not in kinds
            assert kinds & {"figure", "sheet", "terms", "hint"}
            assert not re.search(r"\b(nan|inf)\b", words_of(blocks))


@pytest.mark.parametrize(("back_end", "seed"), [("CVXOPT", 41), ("our own interior-point loop", 42)])
def test_the_page_says_which_back_end_ran(back_end, seed, monkeypatch):
    if back_end != "CVXOPT":
        monkeypatch.setattr(interior_point, "points", interior_point.numpy_points)
        monkeypatch.setattr(interior_point, "BACK_END", back_end)
    query = f"n=30&seed={seed}"
    routes = [
        readout.route(fit_at_rest(linked(f"{query}&solver={name}"))) for name in ("dual", "auto", "smo")
    ]
    assert routes == [f"by {back_end}", "used SMO", ""]
    assert routes[0] in json.dumps(frame_of(linked(f"{query}&solver=dual"))["controls"])
    for view in ("compare", "iterates"):
        words = words_of(frame_of(linked(f"{query}&view={view}&position=99"))["exhibit"])
        assert (
            set(re.findall("CVXOPT|our own interior-point loop", words)) == {back_end}
            and "stopped short" not in words
        )


@pytest.mark.parametrize("view", [name for name in SHOWN if name != "saddle"])
def test_large_data_gets_a_stated_sample(view):
    blocks = frame_of(linked(f"n=20000&test=0&view={view}&Cs=1"))["exhibit"]
    assert f"{VIEWS[view].cap} of the 20,000 training points" in blocks[0]["text"]


@every_model
def test_primal_and_dual_agree_without_help(query):
    _, fit = fitted(query)
    for name in ("primal", "dual"):
        answer = compare.solve_alone(fit.solution.problem, name)
        assert answer.objective == pytest.approx(fit.solution.certificate.primal, rel=1e-6)
        assert answer.b == pytest.approx(fit.b, abs=1e-4 + np.ptp(fit.solution.b_interval))


def test_the_duals_arrows_end_at_w():
    *arrows, w = traces_of(linked("data=six-points&view=compare"))
    steps = [np.column_stack([arrow["x"], arrow["y"]]).reshape(-1, 3, 2) for arrow in arrows]
    assert sum((step[:, 1] - step[:, 0]).sum(axis=0) for step in steps) == pytest.approx([0.5, 0.5], abs=1e-5)
    assert (w["x"][1], w["y"][1]) == pytest.approx((0.5, 0.5), abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_no_line_by_hand_beats_the_bound(seed):
    angle, across, scale = np.random.RandomState(seed).uniform([0, -0.5, 0.1], [360, 0.5, 4])
    scene, fit = fitted(f"n=40&test=0&C=2&view=beat&angle={angle}&across={across}&scale={scale}")
    line, yours = hand_line(scene), beat.score(scene, fit)
    hinge = 40 * hinge_loss(fit.points.signs, (fit.points.X - line.anchor) @ line.w)
    assert yours.total == pytest.approx(line.w @ line.w / 2 + 2 * hinge)
    assert yours.total > fit.solution.certificate.dual
    doubled = beat.score(scene.with_view(scale=2 * scale), fit)
    assert doubled.margins == pytest.approx(2 * yours.margins) and doubled.norm == pytest.approx(
        2 * yours.norm
    )


@pytest.mark.parametrize("query", [*MODELS[:3], "data=penguins&standardise=1"])
def test_showing_the_optimum_meets_the_bound(query):
    scene = linked(f"{query}&view=beat")
    for action in next(blocks_in(frame_of(scene)["exhibit"], "button"))["actions"]:
        scene = apply_action(scene, action)
    assert "This is the optimum" in words_of(frame_of(scene)["exhibit"])


def test_a_handle_goes_where_it_is_dragged():
    scene = apply_action(
        linked("data=penguins&standardise=1"), {"type": "handle", "name": "shift", "to": [41, 17]}
    )
    assert handles(scene)["shift"] == pytest.approx([41, 17])


@every_model
def test_every_point_is_on_the_kkt_step(query):
    scene, fit = fitted(f"{query}&view=kkt")
    points = [trace for trace in traces_of(scene) if "customdata" in trace]
    for trace, sign in zip(points, (-1, 1), strict=True):
        bounds = fit.solution.bounds[fit.points.training_signs == sign]
        assert (trace["y"][trace["x"] > 1 + 1e-6] == 0).all()
        assert (trace["y"] == bounds)[trace["x"] < 1 - 1e-6].all()


def test_a_points_conditions_in_numbers():
    fit = fit_at_rest(scene_of(CASES[4]))
    assert "bounded" in kkt.conditions(fit, 2) and "βξ = 0 × 1.6 = 0" in kkt.conditions(fit, 2)
    assert "free" in kkt.conditions(fit, 0) and "α + β = 0.01 + 0.09 = 0.1" in kkt.conditions(fit, 0)


def test_where_b_comes_from():
    scene = scene_of(CASES[4]).with_view(view="bias")
    assert bias.estimates(fit_at_rest(scene)) == pytest.approx([-1, -1.2, 0.6, -1])
    assert "mean over all support vectors −0.65" in words_of(frame_of(scene)["exhibit"])
    assert "−1 to 0" in words_of(frame_of(scene_of(CASES[5]).with_view(view="bias"))["exhibit"])


@pytest.mark.parametrize("a", [-2, -1, -0.3, 0, 1.5])
def test_the_one_variable_example(a):
    xs, multipliers = np.linspace(-4, 4, 801), np.linspace(0, 5, 51)
    lowest = saddle.lagrangian(xs, multipliers[:, None], a).min(axis=1)
    assert saddle.dual_function(multipliers, a) == pytest.approx(lowest)
    x, multiplier = saddle.saddle_point(a)
    assert (x**2, multiplier) == pytest.approx((lowest.max(), multipliers[lowest.argmax()]))


@every_model
def test_every_line_of_the_derivation_has_the_optimal_value(query):
    scene, fit = fitted(query)
    values = derivation.term_values(fit)
    for step in derivation.steps(scene.model.hard):
        assert sum(values[term] for term in step.terms) == pytest.approx(fit.solution.certificate.primal)


@every_model
@pytest.mark.parametrize("name", ["primal", "dual"])
def test_the_shown_matrices_solve_to_the_same_optimum(query, name):
    _, fit = fitted(query)
    shown = matrices.written_out(fit.solution.problem, name)
    parts = [getattr(shown, part) for part in ("PqGhAr" if name == "dual" else "PqGh")]
    result = cvxopt.solvers.qp(*map(cvxopt.matrix, parts), options={"show_progress": False})
    assert abs(result["primal objective"]) == pytest.approx(fit.solution.certificate.primal, rel=1e-5)


@pytest.mark.parametrize("name", ["primal", "dual"])
def test_the_iterates_are_those_of_plain_cvxopt(name):
    _, fit = fitted("data=blobs&n=30")
    run, shown = (
        iterates.record(fit.solution.problem, name),
        matrices.written_out(fit.solution.problem, name),
    )
    parts = [cvxopt.matrix(getattr(shown, part)) for part in ("PqGhAr" if name == "dual" else "PqGh")]
    assert [each.number for each in run.iterates] == list(range(len(run.iterates)))
    for k in (1, 2, 4):
        plain = cvxopt.solvers.qp(*parts, options={"show_progress": False, "maxiters": k})
        mine = run.iterates[k].progress
        assert (mine.primal_cost, mine.gap) == pytest.approx(
            (plain["primal objective"], plain["gap"]), rel=1e-4
        )


@every_model
@pytest.mark.parametrize("name", ["primal", "dual"])
def test_the_last_iterate_draws_the_fit(query, name):
    scene, fit = fitted(f"{query}&problem={name}&position=99")
    slack = 1e-3 + np.ptp(fit.solution.b_interval)
    assert iterates.current(scene, fit).f == pytest.approx(fit.f, abs=slack)


@pytest.mark.parametrize("query", [*MODELS, "n=40"])
def test_smo_is_shown_as_fit_runs_it(query):
    _, fit = fitted(query)
    problem, optimum = fit.solution.problem, fit.solution.certificate.primal
    run = smo.record(problem)
    Clock().run(SOLVERS["smo"](problem, c := np.zeros(len(problem.y))))
    assert (run.alpha[-1] == np.abs(c)).all()
    for step, change in zip(run.steps, np.diff(run.alpha, axis=0), strict=True):
        assert set(np.flatnonzero(change)) == {step.i, step.j}
    assert (np.diff(run.dual) > 0).all()
    assert run.alpha[run.alpha > 0].min() > 1e-12
    assert (run.dual <= optimum * (1 + 1e-9)).all() and (run.primal >= optimum * (1 - 1e-9)).all()


@pytest.mark.parametrize(("n", "d"), [(30, 2), (30, 100), (100, 10)])
def test_both_racers_solve_the_same_problem(n, d):
    heat = race.heat(n, d)
    assert heat.primal_value == pytest.approx(heat.dual_value, rel=1e-6)
    assert [race.verdict(1, 3), race.verdict(2, 1), race.verdict(1, 1.1)] == [
        "primal<br>3×",
        "dual<br>2×",
        "tie",
    ]


@pytest.mark.parametrize(("data", "title"), [("circles", "x₁² + x₂²"), ("xor", "x₁x₂")])
def test_the_lift_is_a_linear_svm_in_three_dimensions(data, title):
    scene, fit = fitted(f"data={data}&n=60&noise=0.5&test=0&C=100&view=lift")
    lifted = lift.lift_of(scene, fit)
    peer = SVC(kernel="linear", C=100, tol=1e-8).fit(lifted.places, fit.points.signs)
    assert lifted.titles[2] == title and not lifted.classifier.wrong.any()
    assert lifted.classifier.f == pytest.approx(peer.decision_function(lifted.places), abs=1e-3)
    x, y = fit.points.X[0]
    assert lifted.classifier.on_grid(np.array([x]), np.array([y]))[0, 0] == pytest.approx(
        lifted.classifier.f[0]
    )
    corners = lift.plane_in_box(lifted.normal, lifted.offset, np.array([[-2.0, 2.0]] * 3))
    assert len(corners) >= 3 and corners @ lifted.normal + lifted.offset == pytest.approx(0, abs=1e-9)


def test_a_projection_says_so_and_keeps_f():
    scene, fit = fitted(f"{MODELS[3]}&test=0&view=lift")
    lifted = lift.lift_of(scene, fit)
    assert "Only a projection" in lifted.sentence
    assert lifted.places @ lifted.normal == pytest.approx(fit.f)


def test_the_surface_is_f_and_its_partial_sums_are_bumps():
    scene, fit = fitted(f"{MODELS[3]}&test=0&view=surface")
    drawn = traces_of(scene)[0]
    places = np.stack(np.meshgrid(drawn["x"], drawn["y"]), axis=-1).reshape(-1, 2)
    assert drawn["z"].ravel() == pytest.approx(fit.solution.decision_function(places), abs=1e-5)
    picture = surface.partial_sum(scene.with_view(terms=0.5), fit)
    used = np.flatnonzero(picture.alpha)
    assert len(used) == round(np.count_nonzero(fit.alpha) / 2)
    bumps = pairwise_kernels(fit.points.X, fit.points.X[used], "rbf", gamma=2)
    assert picture.f == pytest.approx(fit.b + bumps @ (fit.alpha * fit.points.signs)[used])


@every_model
def test_the_gram_matrix_and_its_eigenvalues(query):
    scene, fit = fitted(f"{query}&view=gram")
    assert isinstance(fit, Fitted)
    model, order = scene.model, gram.sorted_gram(fit.points, scene.model)[1]
    settings = {"gamma": model.gamma, "degree": model.degree, "coef0": model.coef0}
    K = pairwise_kernels(fit.points.training_X[order], metric=model.kernel, filter_params=True, **settings)
    assert (np.diff(fit.points.training_signs[order]) >= 0).all()
    assert traces_of(scene)[0]["z"] == pytest.approx(K, rel=1e-5, abs=1e-6)
    values = np.linalg.eigvalsh(K)[::-1]
    assert traces_of(scene, 1)[0]["y"][:2] == pytest.approx(values[:2] / values[0])


@every_model
def test_the_last_step_of_smo_draws_nearly_the_fit(query):
    scene, fit = fitted(f"{query}&position=100000")
    assert smo.current(scene, fit).f == pytest.approx(fit.f, abs=0.02 + np.ptp(fit.solution.b_interval))


def test_the_mean_rule_is_scored_by_the_primal_objective():
    scene, fit = fitted("n=40&test=0&C=0.05&balance=0.3&view=bias")
    b = bias.estimates(fit)[fit.alpha > 0].mean()
    objective = fit.w @ fit.w / 2 + 0.05 * 40 * hinge_loss(fit.points.signs, fit.points.X @ fit.w + b)
    assert f"its objective {short(objective, 5)} bad" in words_of(frame_of(scene)["exhibit"])
