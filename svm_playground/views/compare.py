"""Primal and dual, each solved on its own. Neither answer is finished or sees the other."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.driver import Clock
from svm_core.interruption import own_seconds
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.solvers import interior_point
from svm_core.solvers.auto import program_for
from svm_playground.blocks import charts, table, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.readout import slack_cost
from svm_playground.scene.fits import Fitted
from svm_playground.scene.memo import Memo
from svm_playground.scene.state import Scene
from svm_playground.views.advice import notice, remedies
from svm_playground.views.content import Content, for_kernel, selected
from svm_playground.views.iterates import decision_of, iterates_of
from svm_playground.wording import capitalised, level, residual, short

_SECONDS = 2.0


@dataclass(frozen=True)
class Answer:
    iterate: interior_point.Iterate
    objective: float
    b: float
    unknowns: int
    milliseconds: float


def solve_alone(problem: QP, name: str) -> Answer:
    began, clock = own_seconds(), Clock(_SECONDS)
    program = program_for(name, problem)
    iterate = iterates_of(program, clock, every_iteration=False)[-1]
    # The method minimises, so it is given the dual's negative.
    objective = iterate.progress.primal_cost * (1 if name == "primal" else -1)
    milliseconds = 1000 * (own_seconds() - began)
    b = decision_of(program, iterate).b if problem.K.kernel.is_linear else float(iterate.b[0])
    return Answer(iterate, objective, b, len(program.q), milliseconds)


_answers: Memo[tuple[Answer, Answer]] = Memo(16)


def content(scene: Scene, fit: Fitted) -> Content:
    problem = fit.solution.problem
    primal, dual = _answers.get(
        (scene.data, scene.model), lambda: (solve_alone(problem, "primal"), solve_alone(problem, "dual"))
    )
    gap = abs(primal.objective - dual.objective) / (abs(primal.objective) or 1)
    agree = gap < 1e-6
    loss = "" if problem.hard else f" + {slack_cost(scene.model)}"
    lead = (
        f"Two different programs, solved separately by {interior_point.BACK_END}, "
        "meet at one value and give one boundary."
    )
    if fit.solution.b_interval[1] - fit.solution.b_interval[0] > 1e-9:
        lead += " No support vector is free, so the two $b$ may differ: both are optimal."
    headline = terms(
        (f"$min ½‖w‖²{loss}$", short(primal.objective, 7)),
        "=" if agree else "≠",
        (for_kernel("$max Σᵢαᵢ − ½ΣᵢΣⱼαᵢαⱼyᵢyⱼk(xᵢ, xⱼ)$", scene.model), short(dual.objective, 7)),
        " ",
        ("relative gap", residual(gap), "good" if agree else "bad"),
    )
    is_drawable = problem.K.kernel.is_linear and not fit.is_constant
    picture = _arrows(fit, primal, dual) if is_drawable else _agreement(scene, fit, primal, dual)
    cause = (
        f"{capitalised(interior_point.BACK_END)} alone stopped short of the optimum here, so the two differ."
    )
    opening = [text(lead, "lead")] if agree else notice(cause, [] if fit.caveat else remedies(scene, cause))
    return Content([*opening, headline, picture, _table(fit, primal, dual)])


def _table(fit: Fitted, primal: Answer, dual: Answer) -> Block:
    problem, n = fit.solution.problem, len(fit.solution.alpha)
    assert primal.iterate.w is not None
    d, c = len(primal.iterate.w), dual.iterate.alpha * problem.y
    if problem.K.kernel.is_linear:
        negligible = 1e-7 * fit.solution.w_norm or math.inf
        first, second = (
            ", ".join(short(part * (abs(part) > negligible), 4) for part in w)
            for w in (primal.iterate.w, c @ problem.K.X)
        )
        weights = ["$w$", f"({first})", f"$Σᵢαᵢyᵢxᵢ$ = ({second})"]
    else:
        dual_norm = math.sqrt(max(float(c @ (problem.K @ c)), 0))
        weights = [
            "$‖w‖$",
            level(float(np.linalg.norm(primal.iterate.w)), 4),
            f"$‖Σᵢαᵢyᵢφ(xᵢ)‖$ = {level(dual_norm, 4)}",
        ]
    supports = np.count_nonzero(fit.solution.alpha)
    rows = [
        weights,
        ["$b$", *(short(answer.b * (abs(answer.b) > 1e-7), 4) for answer in (primal, dual))],
        [
            "Unknowns",
            f"{d} weights, $b$" + ("" if problem.hard else f" and {n} slacks"),
            f"{n} multipliers $αᵢ$",
        ],
        ["Time", *(f"{short(a.milliseconds, 2)} ms, {a.iterate.number} iterations" for a in (primal, dual))],
        [
            "Predicts by",
            f"$w·x + b$: {d} products",
            for_kernel(f"$Σᵢαᵢyᵢk(xᵢ, x) + b$: {supports} terms", fit.model),
        ],
    ]
    return table("Primal and dual", ["", "Primal", "Dual"], rows)


def _arrows(fit: Fitted, primal: Answer, dual: Answer) -> Block:
    """The dual's terms head to tail. Since Σαy = 0, x can be measured from the data's centre."""
    problem = fit.solution.problem
    assert primal.iterate.w is not None
    steps = (dual.iterate.alpha * problem.y)[:, None] * problem.K.X
    order = np.argsort(np.arctan2(steps[:, 1], steps[:, 0]))
    order = order[dual.iterate.alpha[order] > 1e-6 * dual.iterate.alpha.max()]
    chain = np.vstack([[0, 0], np.cumsum(steps[order], axis=0)])
    traces = []
    for sign, name in ((-1, "αᵢyᵢxᵢ, class −1"), (1, "αᵢyᵢxᵢ, class +1")):
        own = np.flatnonzero(problem.y[order] == sign)
        links = np.stack([chain[own], chain[own + 1], np.full((len(own), 2), np.nan)], axis=1).reshape(-1, 2)
        traces.append(_arrow_trace(links, charts.CLASS_COLOURS[sign], name, 1.6))
    w = np.array([[0, 0], primal.iterate.w, [np.nan, np.nan]])
    traces.append(_arrow_trace(w, charts.ACCENT, "the primal's w", 3.5))
    layout = {
        "xaxis": charts.axis("w₁", fixedrange=False),
        "yaxis": charts.axis("w₂", scaleanchor="x", fixedrange=False),
        "dragmode": False,
    }
    return charts.figure(
        "The terms αᵢyᵢxᵢ of the dual, head to tail, end where the primal's w does.", traces, layout
    )


def _arrow_trace(links: Array, colour: str, name: str, width: float) -> charts.Trace:
    """`links` holds tail, head and NaN for each arrow."""
    heads = {"symbol": "arrow", "angleref": "previous", "color": colour, "line": {"width": 0}, "opacity": 1}
    marker = {**heads, "size": [0, 4 + 3 * width, 0] * (len(links) // 3)}
    return charts.line(links[:, 0], links[:, 1], colour, name, width, mode="lines+markers", marker=marker)


def _agreement(scene: Scene, fit: Fitted, primal: Answer, dual: Answer) -> Block:
    points = fit.points
    first, second = (answer.iterate.margins * points.training_signs for answer in (primal, dual))
    ends = charts.padded(min(first.min(), -1), max(first.max(), 1))
    traces = [
        charts.line(ends, ends, charts.MUTED, width=1, dash="dot"),
        *charts.class_points(
            first, second, points.training_signs, points.training_numbers, selected(scene, points)
        ),
    ]
    layout = {
        "xaxis": charts.axis("f(x) from the primal's w"),
        "yaxis": charts.axis("f(x) from the dual's α"),
    }
    return charts.figure("Each point's f from the primal against its f from the dual.", traces, layout)
