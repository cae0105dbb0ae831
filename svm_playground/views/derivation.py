"""From the primal, through the Lagrangian, to the dual. At the optimum every line has the same value."""

from typing import NamedTuple

import numpy as np

from svm_playground.blocks import charts, slider, terms, text
from svm_playground.blocks.kinds import Block, Tone
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.state import Scene
from svm_playground.views.advice import advise, notice
from svm_playground.views.content import Content
from svm_playground.wording import short


class Line(NamedTuple):
    """`terms` are keys of `term_values`, each with its sign first."""

    title: str
    reason: str
    terms: tuple[str, ...]
    subject_to: str


_NORM, _SLACK, _ALPHAS = "+½‖w‖²", "+CΣξ", "+Σα"
_SOFT_MARGINS, _HARD_MARGINS, _POSITIVE_SLACK = "−Σα(y·f − 1 + ξ)", "−Σα(y·f − 1)", "−Σβξ"
_WITH_W, _WITH_B, _WITH_SLACK = "−w·Σαyφ(x)", "−bΣαy", "+Σ(C − α − β)ξ"
_DOUBLE_SUM = "ΣΣαᵢαⱼyᵢyⱼk(xᵢ, xⱼ)"


def steps(hard: bool) -> list[Line]:
    signs, box = ("α ≥ 0", "α ≥ 0") if hard else ("α ≥ 0, β ≥ 0", "0 ≤ α ≤ C")
    slack, with_slack = ((), ()) if hard else ((_SLACK,), (_WITH_SLACK,))
    prices = (_HARD_MARGINS,) if hard else (_SOFT_MARGINS, _POSITIVE_SLACK)
    priced = "α for each margin" + ("" if hard else ", and β for each ξ ≥ 0")
    # fmt: off
    by_slack = Line("∂L/∂ξ = 0", "The same goes for each ξ, so α + β = C. Since β ≥ 0, that caps α at C.",
                    (_NORM, _WITH_W, _ALPHAS), f"{box}, Σαy = 0")
    return [
        Line("The primal", "Minimise this, where f = w·φ(x) + b. For the linear kernel, φ(x) is x itself.",
             (_NORM, *slack), "y·f ≥ 1" if hard else "y·f ≥ 1 − ξ, ξ ≥ 0"),
        Line("The Lagrangian", f"Trade each constraint for a price: {priced}.",
             (_NORM, *slack, *prices), signs),
        Line("Sort the terms", "Write out f, and gather what multiplies each unknown.",
             (_NORM, _WITH_W, _WITH_B, _ALPHAS, *with_slack), signs),
        Line("∂L/∂b = 0", "L is linear in b, so it has a minimum only if Σαy = 0. That term goes.",
             (_NORM, _WITH_W, _ALPHAS, *with_slack), f"{signs}, Σαy = 0"),
        *([] if hard else [by_slack]),
        Line("∂L/∂w = 0", "The minimum over w is at w = Σαyφ(x). Put that in: only inner products k remain.",
             (f"+½{_DOUBLE_SUM}", f"−{_DOUBLE_SUM}", _ALPHAS), f"{box}, Σαy = 0"),
        Line("The dual", "Maximise this over α alone." + " With no β, α has no upper bound." * hard,
             (_ALPHAS, f"−½{_DOUBLE_SUM}"), f"{box}, Σαy = 0"),
    ]
    # fmt: on


def term_values(fit: Fitted) -> dict[str, float]:
    solution, y = fit.solution, fit.points.training_signs
    alpha, slack, norm = solution.alpha, solution.slack, solution.w_norm**2
    quadratic = float((alpha * y) @ (solution.problem.K @ (alpha * y)))
    bounds = alpha if fit.model.hard else solution.bounds
    beta = bounds - alpha
    values = {
        _NORM: norm / 2,
        _SLACK: bounds @ slack,
        _ALPHAS: alpha.sum(),
        _SOFT_MARGINS: -alpha @ (solution.margins - 1 + slack),
        _HARD_MARGINS: -alpha @ (solution.margins - 1),
        _POSITIVE_SLACK: -beta @ slack,
        _WITH_W: -norm,
        _WITH_B: -solution.decision.offset * (alpha @ y),
        _WITH_SLACK: (bounds - alpha - beta) @ slack,
        f"+½{_DOUBLE_SUM}": quadratic / 2,
        f"−½{_DOUBLE_SUM}": -quadratic / 2,
        f"−{_DOUBLE_SUM}": -quadratic,
    }
    negligible = 1e-8 * solution.certificate.primal
    return {term: float(value) * (abs(value) > negligible) for term, value in values.items()}


def content(scene: Scene, fit: Fit) -> Content:
    every = steps(scene.model.hard)
    position = min(scene.view.position, len(every) - 1)
    step, before = every[position], every[max(position - 1, 0)].terms
    values = term_values(fit) if isinstance(fit, Fitted) else {}
    items: list[str | tuple[str, str, Tone]] = []
    for term in step.terms:
        value = short(values[term] * (-1 if term[0] == "−" else 1)) if values else ""
        items += [term[0], (term[1:], value, "plain" if term in before else "lead")]
    blocks = [
        slider(
            "position", 0, len(every) - 1, 1, f"{position + 1} of {len(every)}", play_seconds=4 * len(every)
        ),
        text(step.title, "title"),
        text(step.reason, "lead"),
        terms(*items[1:], look="formula"),
        text(f"with {step.subject_to}"),
    ]
    if isinstance(fit, Fitted):
        blocks += [
            _waterfall(step, values),
            text("The numbers are this fit's. The terms change; the total does not.", "note"),
        ]
    else:
        blocks += notice(*advise(scene, fit))
    return Content(blocks)


def _waterfall(step: Line, values: dict[str, float]) -> Block:
    heights = np.array([values[term] for term in step.terms])
    names = [term.replace(_DOUBLE_SUM, "ΣΣ…") for term in step.terms]
    trace = {
        "type": "waterfall",
        "x": [*names, "total"],
        "y": charts.numbers([*heights, 0]),
        "measure": ["relative"] * len(heights) + ["total"],
        "text": [*map(short, heights), short(heights.sum(), 5)],
        "textposition": "outside",
        "cliponaxis": False,
        "increasing": {"marker": {"color": charts.TEAL}},
        "decreasing": {"marker": {"color": charts.ROSE}},
        "totals": {"marker": {"color": charts.ACCENT}},
        "connector": {"line": {"color": charts.MUTED, "width": 1}},
        "hoverinfo": "skip",
    }
    half_norm, total = values[_NORM], values[_ALPHAS] - values[_NORM]
    layout = {
        "yaxis": charts.axis(range=charts.padded(-half_norm, total + half_norm, 0.12)),
        "xaxis": {"type": "category"},
    }
    return charts.figure("The terms of this step, adding up to the optimal value.", [trace], layout)
