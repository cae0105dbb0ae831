"""The steps of the SMO that `fit` uses, one at a time."""

from dataclasses import dataclass, replace

import numpy as np

from svm_core.certificate import certify
from svm_core.decision import Decision
from svm_core.gram import StoredGram
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.solvers.auto import SOLVERS
from svm_core.solvers.smo import Pair
from svm_core.tolerances import SMO_TOLERANCE
from svm_playground.blocks import charts, row, scrubber, slider, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.readout.captions import settings_line
from svm_playground.scene.fits import Classifier, Fitted
from svm_playground.scene.memo import Memo
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.content import Content, mark_on
from svm_playground.wording import counted, short

_LARGE_C = 100
# Each step has another pair, so a faster box would only flicker, and cost the board its frames.
_BOX_PERIOD = 0.2


@dataclass(frozen=True)
class Run:
    """Each array has a row for the start, and one after each step."""

    steps: list[Pair]
    alpha: Array
    b: Array
    primal: Array
    dual: Array
    disagreement: Array


def record(problem: QP) -> Run:
    c = np.zeros(len(problem.y))
    steps, states = [], [c.copy()]
    for step in SOLVERS["smo"](problem, c):
        steps.append(step.detail)
        states.append(c.copy())
    qp = replace(problem, K=StoredGram(problem.K.kernel, problem.K.X, whole=problem.K))
    answers = [certify(qp, state) for state in states]
    rows = [
        (a.b[0], a.certificate.primal, a.certificate.dual, max(qp.violations(a.c, qp.p - a.Kc)[1].max(), 0))
        for a in answers
    ]
    return Run(steps, np.abs(states), *np.array(rows).T)


_runs: Memo[Run] = Memo(8)


def _run(scene: Scene, fit: Fitted) -> Run:
    return _runs.get((scene.data, scene.model), lambda: record(fit.solution.problem))


def current(scene: Scene, fit: Fitted) -> Classifier:
    problem, run = fit.solution.problem, _run(scene, fit)
    at = min(scene.view.position, len(run.steps))
    decision = Decision.expansion(problem.K, run.alpha[at] * problem.y, run.b[at])
    name = f"SMO after {counted(at, 'step')} ({settings_line(fit.model, notation_of(scene))})"
    return fit.instead(decision, name, run.alpha[at], problem.C)


def content(scene: Scene, fit: Fitted) -> Content:
    run = _run(scene, fit)
    last = len(run.steps)
    if not last:
        return Content([text("SMO finds no step to take here.", "hint")])
    at = min(scene.view.position, last)
    step = run.steps[min(at, last - 1)]
    # A flawed kernel's primal is no upper bound.
    upper_bound: list[str | tuple[str, str]] = ["≤", ("primal", short(run.primal[at], 5))]
    blocks = [
        slider("position", 0, last, 1, f"{at:,} of {last:,}", play_seconds=min(0.5 * last, 25)),
        text(_commentary(fit, run, at), "lead"),
        row(_box(fit, run, min(at, last - 1)), _gap(run, at), shares=(1.4, 1)),
        terms(
            ("dual, which rises", short(run.dual[at], 5)),
            "≤",
            ("where it stops" if fit.flaw else "optimum", short(fit.solution.certificate.primal, 5)),
            *([] if fit.flaw else upper_bound),
        ),
    ]
    marks = [mark_on(fit.points, step.i, "i"), mark_on(fit.points, step.j, "j")] * (at < last)
    return Content(blocks, marks=marks)


def _commentary(fit: Fitted, run: Run, at: int) -> str:
    if at == len(run.steps):
        if run.disagreement[at] <= SMO_TOLERANCE:
            return (
                f"After {counted(at, 'step')} no pair disagrees on $b$ by over {SMO_TOLERANCE}. "
                "A few exact steps then finish the fit."
            )
        is_large = not fit.model.hard and fit.model.C >= _LARGE_C
        return (
            f"{'At large $C$' if is_large else 'On this problem'}, SMO is slow. "
            f"After {at:,} steps the playground hands over to its exact active-set method."
        )
    step, numbers = run.steps[at], fit.points.training_numbers
    ending = (
        "The box clips the step."
        if step.taken < step.wanted
        else "The best place on the line is inside the box."
    )
    return (
        f"Points {numbers[step.i]} ($i$) and {numbers[step.j]} ($j$) disagree on $b$. "
        f"$αᵢ$ and $αⱼ$ move along the line that keeps $Σ_kα_ky_k = 0$. {ending}"
    )


def _box(fit: Fitted, run: Run, at: int) -> Block:
    step, solution = run.steps[at], fit.solution
    pair = [step.i, step.j]
    start, end, bounds = run.alpha[at, pair], run.alpha[at + 1, pair], solution.bounds[pair]
    direction = solution.problem.y[pair] * (1, -1)
    # A box far larger than the step, or open as for the hard margin, is shown from its corner.
    side = min(float(bounds.max()), 5 * float(max(*start, *end))) or 1.0
    along = start + np.outer([-3 * side, 3 * side], direction)
    wanted = start + min(step.wanted, 1e3 * side) * direction
    traces = [
        charts.line(along[:, 0], along[:, 1], charts.MUTED, width=1.2, dash="dash"),
        charts.line([start[0], end[0]], [start[1], end[1]], charts.ACCENT, width=5),
        {**charts.dot(wanted[0], wanted[1], charts.ROSE, "unclipped", "circle-open", 17), "cliponaxis": True},
        charts.dot(start[0], start[1], charts.MUTED, "from", "square", 10),
        charts.dot(end[0], end[1], charts.ACCENT, "to"),
    ]
    right, top = np.minimum(bounds, 3 * side).tolist()
    outline = {"type": "rect", "x0": 0, "y0": 0, "x1": right, "y1": top, "layer": "below"}
    ends = charts.padded(0, side, 0.3)
    square = {"range": ends, "constrain": "domain"}
    layout = {
        "xaxis": charts.axis(f"αᵢ: {short(start[0])} → {short(end[0])}", **square),
        "yaxis": charts.axis(
            f"αⱼ: {short(start[1])} → {short(end[1])}", scaleanchor="x", constraintoward="top", **square
        ),
        "shapes": [
            {**outline, "fillcolor": "rgba(138,147,163,0.14)", "line": {"color": charts.INK, "width": 1.5}}
        ],
    }
    description = "The two multipliers in their box, and their step along a line."
    return charts.figure(description, traces, layout, period=_BOX_PERIOD)


def _gap(run: Run, at: int) -> Block:
    steps, gap = np.arange(len(run.b)), run.primal - run.dual
    traces = [
        charts.line(
            steps,
            np.where(np.isfinite(gap), np.maximum(gap, 1e-9 * run.dual[-1]), np.nan),
            charts.ACCENT,
            "primal − dual",
        ),
        charts.line(steps, np.maximum(run.disagreement, 1e-5), charts.TEAL, "disagreement on b", 1.5, "dot"),
    ]
    layout = {"xaxis": charts.axis("step"), "yaxis": charts.axis(type="log", minorloglabels="none")}
    return charts.figure(
        "The duality gap at each step.",
        traces,
        layout,
        scrub=scrubber("position", 1, len(run.steps)),
        cursor=at,
    )
