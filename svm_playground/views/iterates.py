"""The interior-point iterates that `fit` takes, one at a time."""

from dataclasses import dataclass

import numpy as np

from svm_core import InputError
from svm_core.decision import Decision
from svm_core.driver import Clock
from svm_core.qp import QP
from svm_core.solvers import interior_point
from svm_core.solvers.auto import program_for
from svm_core.solvers.interior_point import Iterate
from svm_core.solvers.program import Program
from svm_core.tolerances import FEASIBLE
from svm_playground.blocks import charts, choice, fold, row, slider, stop_scrubber, table, text
from svm_playground.blocks.kinds import Block
from svm_playground.readout.captions import settings_line
from svm_playground.scene.fits import Classifier, Fitted
from svm_playground.scene.memo import Memo
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.content import Content, selected
from svm_playground.wording import capitalised, short

MOST_ITERATES = 30
_FLOOR = 1e-16


@dataclass(frozen=True)
class Run:
    program: Program
    iterates: list[Iterate]


def iterates_of(program: Program, clock: Clock, every_iteration: bool) -> list[Iterate]:
    iterates = []
    for step in interior_point.interior_point_steps(program, np.zeros(program.n), every_iteration):
        iterates.append(step.detail)
        if clock.is_up():
            break
    if not iterates:
        raise InputError(
            f"This problem is beyond double precision for {interior_point.BACK_END}. "
            "Standardise the data or lower C."
        )
    return iterates


def decision_of(program: Program, iterate: Iterate) -> Decision:
    """The primal's boundary is its own w, which equals Σαyφ(x) only once stationarity holds."""
    K, w, b = program.qp.K, iterate.w, iterate.b[0]
    if program.name == "dual" or program.features is None or w is None:
        return Decision.expansion(K, iterate.alpha * program.qp.y, b)
    if program.features is K.X:
        return Decision.plane(w, K.origin, b)
    return Decision.expansion(K, np.linalg.pinv(program.features.T) @ w, b)


def record(problem: QP, name: str) -> Run:
    program = program_for(name, problem)
    *earlier, last = iterates_of(program, Clock(), every_iteration=True)
    return Run(program, [*earlier[:MOST_ITERATES], last])


_runs: Memo[Run] = Memo(16)


def _run(scene: Scene, fit: Fitted) -> Run:
    name = scene.view.problem
    return _runs.get((scene.data, scene.model, name), lambda: record(fit.solution.problem, name))


def current(scene: Scene, fit: Fitted) -> Classifier:
    run = _run(scene, fit)
    iterate = run.iterates[min(scene.view.position, len(run.iterates) - 1)]
    settings = settings_line(fit.model, notation_of(scene))
    name = f"iterate {iterate.number} of the {scene.view.problem} ({settings})"
    return fit.instead(decision_of(run.program, iterate), name, iterate.alpha)


def content(scene: Scene, fit: Fitted) -> Content:
    run = _run(scene, fit)
    last = len(run.iterates) - 1
    position = min(scene.view.position, last)
    iterate = run.iterates[position]
    rows = [[str(each.number), *map(short, each.progress, (6, 6, 1, 1, 1))] for each in run.iterates]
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
            f"The progress of {interior_point.BACK_END}",
            ["k", "primal cost", "dual cost", "gap", "primal res.", "dual res."],
            rows,
            position,
        ),
        fold(
            "How to read the table",
            text(
                f"{capitalised(interior_point.BACK_END)} took these steps. "
                "Its gap is $sᵀz$, slacks times multipliers, which equals the difference of the costs "
                "only once both residuals are 0. "
                "It always minimises, so on the dual both costs are negated and swap roles. "
                f"After {MOST_ITERATES} iterates the table skips to the last."
            ),
        ),
    ]
    return Content(blocks)


def _commentary(iterate: Iterate, is_last: bool, is_hard: bool) -> str:
    if is_last and iterate.progress.converged:
        bounds = "0" if is_hard else "0 or $C$"
        return (
            f"Converged. Yet no $αᵢ$ from {interior_point.BACK_END} is exactly {bounds}: "
            "the playground's fits end with a few exact steps that put them there."
        )
    if is_last:
        return (
            f"{capitalised(interior_point.BACK_END)} stopped short of its tolerance. "
            "The playground's fits go on from here with exact steps."
        )
    whose = f"This iterate of {interior_point.BACK_END}"
    if max(iterate.progress.primal_residual, iterate.progress.dual_residual) > FEASIBLE:
        return f"{whose} is still infeasible, so its two costs need not enclose the optimum. Press play."
    return f"{whose} is feasible, so its two costs enclose the optimum. Each step narrows the gap."


def _convergence(run: Run, position: int) -> Block:
    columns = np.array([each.progress[2:] for each in run.iterates])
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
