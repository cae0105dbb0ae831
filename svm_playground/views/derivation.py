"""From the primal, through the Lagrangian, to the dual. At the optimum every line has the same value."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from svm_playground.blocks import charts, fold, row, slider, terms, text
from svm_playground.blocks.kinds import Block, TermsLook, Tone
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.state import Model, Scene
from svm_playground.views.advice import advise, notice, remedies
from svm_playground.views.content import Content, for_kernel
from svm_playground.wording import short


class Line(NamedTuple):
    """`terms` are keys of `term_values`, each with its sign first."""

    title: str
    reason: str
    terms: tuple[str, ...]
    subject_to: str


_NORM, _SLACK, _ALPHAS = "+½‖w‖²", "+CΣᵢξᵢ", "+Σᵢαᵢ"
_SOFT_MARGINS, _HARD_MARGINS = "−Σᵢαᵢ(yᵢf(xᵢ) − 1 + ξᵢ)", "−Σᵢαᵢ(yᵢf(xᵢ) − 1)"
_WITH_W, _WITH_B = "−w·Σᵢαᵢyᵢφ(xᵢ)", "−bΣᵢαᵢyᵢ"
_POSITIVE_SLACK, _WITH_SLACK = "−Σᵢβᵢξᵢ", "+Σᵢ(C − αᵢ − βᵢ)ξᵢ"
_DOUBLE_SUM = "ΣᵢΣⱼαᵢαⱼyᵢyⱼk(xᵢ, xⱼ)"
_BALANCE = "$Σᵢαᵢyᵢ = 0$"


def _stationary(unknown: str) -> str:
    return rf"$\dfrac{{∂L}}{{∂{unknown}}} = 0$"


def steps(hard: bool) -> list[Line]:
    signs, box = ("$αᵢ ≥ 0$", "$αᵢ ≥ 0$") if hard else ("$αᵢ ≥ 0$, $βᵢ ≥ 0$", "$0 ≤ αᵢ ≤ C$")
    slack, with_slack = ((), ()) if hard else ((_SLACK,), (_WITH_SLACK,))
    prices = (_HARD_MARGINS,) if hard else (_SOFT_MARGINS, _POSITIVE_SLACK)
    priced = "$αᵢ$ for each margin" + ("" if hard else ", and $βᵢ$ for each $ξᵢ ≥ 0$")
    # fmt: off
    by_slack = Line(_stationary("ξᵢ"),
                    "The same holds for each $ξᵢ$, so $αᵢ + βᵢ = C$. Since $βᵢ ≥ 0$, $αᵢ$ is at most $C$.",
                    (_NORM, _WITH_W, _ALPHAS), f"{box}, {_BALANCE}")
    return [
        Line("The primal",
             "Minimise this, where $f(x) = w·φ(x) + b$.",
             (_NORM, *slack), "$yᵢf(xᵢ) ≥ 1$" if hard else "$yᵢf(xᵢ) ≥ 1 − ξᵢ$, $ξᵢ ≥ 0$"),
        Line("The Lagrangian", f"Replace each constraint by a price: {priced}.",
             (_NORM, *slack, *prices), signs),
        Line("Sort the terms", "Write out $f$, and gather what multiplies each unknown.",
             (_NORM, _WITH_W, _WITH_B, _ALPHAS, *with_slack), signs),
        Line(_stationary("b"),
             f"$L$ is linear in $b$, so it has a minimum only if {_BALANCE}. That term is 0.",
             (_NORM, _WITH_W, _ALPHAS, *with_slack), f"{signs}, {_BALANCE}"),
        *([] if hard else [by_slack]),
        Line(_stationary("w"),
             "The minimum over $w$ is at $w = Σᵢαᵢyᵢφ(xᵢ)$. Put that in: only inner products remain.",
             (f"+½{_DOUBLE_SUM}", f"−{_DOUBLE_SUM}", _ALPHAS), f"{box}, {_BALANCE}"),
        Line("The dual", "Maximise this over $α$ alone." + " With no $β$, $α$ has no upper bound." * hard,
             (_ALPHAS, f"−½{_DOUBLE_SUM}"), f"{box}, {_BALANCE}"),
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
    step, values = every[position], term_values(fit) if isinstance(fit, Fitted) and not fit.flaw else {}
    lines = [
        # Of the line before, the terms that this step replaces are marked.
        _earlier(line, scene.model, kept=step.terms if place == position - 1 else line.terms)
        for place, line in enumerate(every[:position])
    ]
    lines += [
        text(step.title, "title"),
        text(for_kernel(step.reason, scene.model), "lead"),
        _formula(step, scene.model, every[max(position - 1, 0)].terms, "lead", values, "formula"),
        text(f"with {step.subject_to}"),
        *(row(text(line.title, "label"), look="line") for line in every[position + 1 :]),
    ]
    shown = f"{position + 1} of {len(every)}"
    blocks = [
        slider("position", 0, len(every) - 1, 1, shown, play_seconds=4 * len(every)),
        row(*lines, look="lines"),
    ]
    if not isinstance(fit, Fitted):
        return Content(blocks + notice(*advise(scene, fit)))
    if fit.flaw:
        words = f"{fit.flaw} So it has no features φ, and these steps do not hold for it."
        return Content(notice(words, remedies(scene, words)) + blocks)
    note = text("The numbers are this fit's. The terms change; the total does not.", "note")
    return Content([*blocks, note, fold("The terms as bars", _waterfall(step, scene.model, values))])


def _earlier(line: Line, model: Model, kept: Collection[str]) -> Block:
    return row(text(line.title, "label"), _formula(line, model, kept, "bad", {}, "earlier"), look="line")


def _formula(
    line: Line, model: Model, kept: Collection[str], changed: Tone, values: dict[str, float], look: TermsLook
) -> Block:
    items: list[str | tuple[str, str, Tone]] = []
    for term in line.terms:
        value = short(values[term] * (-1 if term[0] == "−" else 1)) if values else ""
        items += [term[0], (f"${for_kernel(term[1:], model)}$", value, "plain" if term in kept else changed)]
    return terms(*items[1:], look=look)


def _waterfall(step: Line, model: Model, values: dict[str, float]) -> Block:
    heights = np.array([values[term] for term in step.terms])
    names = [for_kernel(term.replace(_DOUBLE_SUM, "ΣᵢΣⱼ…"), model) for term in step.terms]
    trace = {
        "type": "waterfall",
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
        "xaxis": {"tickvals": list(range(len(names) + 1)), "ticktext": [*names, "total"]},
    }
    return charts.figure("The terms of this step, adding up to the optimal value.", [trace], layout)
