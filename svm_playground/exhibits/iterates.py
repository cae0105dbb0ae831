"""CVXOPT's interior-point iterates, one at a time."""

from dataclasses import dataclass, replace

import numpy as np

from svm_core.kernels import Array
from svm_core.problem import Problem
from svm_core.solvers import interior_point
from svm_core.solvers.interior_point import Iterate
from svm_core.solvers.routes import PROGRAMS
from svm_playground.exhibits import charts
from svm_playground.exhibits.blocks import Block, choice, fold, row, slider, stop_scrubber, table, text
from svm_playground.exhibits.exhibit import Exhibit, selected
from svm_playground.scene.fits import Fitted
from svm_playground.scene.memo import Memo
from svm_playground.scene.sketch import Sketch, expansion_sketch, plane_sketch
from svm_playground.scene.state import Scene
from svm_playground.wording import short

MOST_ITERATES = 30
_FLOOR = 1e-16


@dataclass(frozen=True)
class Run:
    """`to_weights` turns the primal's w, in low-rank features, into weights on the kernel."""

    iterates: list[Iterate]
    to_weights: Array | None


def record(problem: Problem, name: str) -> Run:
    """CVXOPT has no callback. It is deterministic, so a stop after k iterations gives iterate k."""
    program = PROGRAMS[name](problem)
    last = interior_point.solve(program)
    earlier = [interior_point.solve(program, iterations=k) for k in range(min(last.number, MOST_ITERATES))]
    needs_weights = name == "primal" and problem.kernel.name != "linear" and program.features is not None
    return Run([*earlier, last], np.linalg.pinv(np.asarray(program.features).T) if needs_weights else None)


def sketch_of(fit: Fitted, name: str, run: Run, iterate: Iterate) -> Sketch:
    """The primal's boundary is its own w, which equals Σαyφ(x) only once stationarity holds."""
    problem = fit.solution._problem
    if name == "dual" or iterate.w is None:
        sketch = expansion_sketch(fit, iterate.alpha * problem.y, iterate.b)
    elif run.to_weights is None:
        sketch = plane_sketch(fit.points, fit.model, iterate.w, problem.centre, iterate.b)
    else:
        sketch = expansion_sketch(fit, run.to_weights @ iterate.w, iterate.b)
    return replace(sketch, training_alpha=iterate.alpha)


_runs: Memo[Run] = Memo(16)


def exhibit(scene: Scene, fit: Fitted) -> Exhibit:
    name = scene.view.problem
    run = _runs.get((scene.data, scene.model, name), lambda: record(fit.solution._problem, name))
    last = len(run.iterates) - 1
    position = min(scene.view.position, last)
    iterate = run.iterates[position]
    rows = [
        [str(each.number), short(each.primal_cost, 6), short(each.dual_cost, 6)]
        + [short(value, 1) for value in (each.gap, each.primal_residual, each.dual_residual)]
        for each in run.iterates
    ]
    blocks = [
        row(
            choice("problem"),
            slider(
                "position",
                0,
                last,
                1,
                f"{iterate.number} of {run.iterates[-1].number}",
                play_seconds=0.5 * last,
            ),
        ),
        text(_commentary(iterate, position == last, fit.model.hard), "lead"),
        row(_convergence(run, position), _multipliers(scene, fit, iterate)),
        table(
            "CVXOPT's progress",
            ["k", "primal cost", "dual cost", "gap", "primal res.", "dual res."],
            rows,
            position,
        ),
        fold(
            "How to read the table",
            text(
                "These are CVXOPT's progress columns. Its gap is sᵀz, slacks times multipliers, "
                "which equals the "
                "difference of the costs only once both residuals are 0. It always minimises, "
                "so on the dual both "
                "costs are negated and swap roles. "
                f"After {MOST_ITERATES} iterates the table skips to the last."
            ),
        ),
    ]
    return Exhibit(blocks, sketch_of(fit, name, run, iterate))


def _commentary(iterate: Iterate, is_last: bool, is_hard: bool) -> str:
    if is_last and iterate.converged:
        return (
            f"Converged. Yet no α is exactly {'0' if is_hard else '0 or C'}: "
            "the playground's fits end with a few exact steps that put them there."
        )
    if is_last:
        return (
            "CVXOPT stopped short of its tolerance. The playground's fits go on from here with exact steps."
        )
    if max(iterate.primal_residual, iterate.dual_residual) > 1e-7:
        return "This iterate is still infeasible, so its two costs need not bracket the optimum. Press play."
    return "This iterate is feasible, so its two costs bracket the optimum. Each step narrows the gap."


def _convergence(run: Run, position: int) -> Block:
    columns = np.array([[each.gap, each.primal_residual, each.dual_residual] for each in run.iterates])
    styles = [
        ("gap", charts.ACCENT, "solid"),
        ("primal res.", charts.TEAL, "dash"),
        ("dual res.", charts.ROSE, "dot"),
    ]
    numbers = [each.number for each in run.iterates]
    # The iterates that the record skips are a gap in each line, which then ends in a dot.
    skips = np.flatnonzero(np.diff(numbers) > 1) + 1
    x = np.insert(np.array(numbers, dtype=float), skips, np.nan)
    traces = []
    for values, (name, colour, dash) in zip(np.maximum(columns.T, _FLOOR), styles, strict=True):
        traces.append(charts.line(x, np.insert(values, skips, np.nan), colour, name, 2, dash))
        traces += [charts.dot(numbers[place], values[place], colour, size=7) for place in skips]
    layout = {"xaxis": charts.axis("iteration"), "yaxis": charts.axis(type="log", minorloglabels="none")}
    return charts.figure(
        "The gap and both residuals at each iteration.",
        traces,
        layout,
        scrub=stop_scrubber("position", numbers),
        cursor=numbers[position],
    )


def _multipliers(scene: Scene, fit: Fitted, iterate: Iterate) -> Block:
    solution, points = fit.solution, fit.points
    rank = np.argsort(np.lexsort((solution.margins, -solution.alpha))).astype(float)
    traces = [
        charts.line(np.sort(rank), np.sort(solution.alpha)[::-1], charts.MUTED, "optimal α", 1.5),
        *charts.class_points(
            rank, iterate.alpha, points.training_signs, points.training_numbers, selected(scene, points)
        ),
    ]
    layout = {"xaxis": charts.axis("points, by optimal α", showticklabels=False), "yaxis": charts.axis("α")}
    return charts.figure("Each point's α at this iterate, beside its optimal α.", traces, layout)
