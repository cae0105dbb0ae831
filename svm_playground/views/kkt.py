"""The KKT conditions: their residuals, the step that every point lies on, and one point's in numbers."""

import math

import numpy as np

from svm_playground.blocks import charts, fold, points_table, table, terms, text
from svm_playground.blocks.kinds import Block, Tone
from svm_playground.exact import beside, exact_fit, written
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content, for_kernel, selected
from svm_playground.wording import level, residual, short

_STATIONARY = "$w = Σᵢαᵢyᵢφ(xᵢ)$\n$Σᵢαᵢyᵢ = 0$"
# Each group's name, then its conditions for the soft and for the hard margin.
_GROUPS = {
    "stationarity": ("Stationarity", f"{_STATIONARY}\n$αᵢ + βᵢ = C$", _STATIONARY),
    "primal_feasibility": ("Primal feasibility", "$yᵢf(xᵢ) ≥ 1 − ξᵢ$\n$ξᵢ ≥ 0$", "$yᵢf(xᵢ) ≥ 1$"),
    "dual_feasibility": ("Dual feasibility", "$αᵢ ≥ 0$\n$βᵢ ≥ 0$", "$αᵢ ≥ 0$"),
    "complementary_slackness": (
        "Complementary slackness",
        "$αᵢ(yᵢf(xᵢ) − 1 + ξᵢ) = 0$\n$βᵢξᵢ = 0$",
        "$αᵢ(yᵢf(xᵢ) − 1) = 0$",
    ),
}


def content(scene: Scene, fit: Fitted) -> Content:
    chosen, residuals = selected(scene, fit.points), vars(fit.solution.certificate.residuals)
    groups: list[tuple[str, str, Tone]] = [
        (
            f"{title}\n{for_kernel(hard if fit.model.hard else soft, fit.model)}",
            f"off by {residual(residuals[name])}",
            "good" if residuals[name] <= 1e-6 else "bad",
        )
        for name, (title, soft, hard) in _GROUPS.items()
    ]
    blocks = [
        terms(*groups, look="cards"),
        _step(fit, chosen),
        text(conditions(fit, chosen), lines=4),
        *_exact_multipliers(fit),
        fold("Table of points", points_table()),
        fold(
            "Does a point's place decide its multiplier?",
            text(
                "$α = 0$ gives $y·f ≥ 1$, $0 < α < C$ gives $y·f = 1$, and $α = C$ gives $y·f ≤ 1$. "
                "The converse fails on the margin: a point with $y·f = 1$ can have any $α$ from 0 to $C$."
            ),
        ),
    ]
    if not fit.alpha_is_unique:
        blocks.append(text("Other $α$ would meet the same conditions, and give the same fit.", "note"))
    return Content(blocks)


def _exact_multipliers(fit: Fitted) -> list[Block]:
    """Each support vector's α and ξ, where they have exact forms."""
    exact, used = exact_fit(fit), np.flatnonzero(fit.solution.alpha)
    if exact is None or not any(map(written, exact.alpha[used])):
        return []
    columns = [exact.alpha, *[exact.slack] * (not fit.model.hard)]
    rows = [
        [str(fit.points.training_numbers[i]), *(beside(float(values[i]), values[i]) for values in columns)]
        for i in used
    ]
    header = ["Support vector", "$α$", "$ξ$"][: 1 + len(columns)]
    return [fold("Exact multipliers", table("The support vectors", header, rows))]


def conditions(fit: Fitted, index: int | None) -> str:
    if index is None:
        return (
            f"At {'a stationary point' if fit.flaw else 'the optimum'} every point lies on the step: "
            "$α$ is 0 beyond the margin"
            + (
                ", and positive only on it. "
                if fit.model.hard
                else ", $C$ inside it, and in between only on it. "
            )
            + "Choose a training point, anywhere on this page, to see its conditions in numbers."
        )
    solution, number = fit.solution, fit.points.training_numbers[index]
    alpha, bound, margin = solution.alpha[index], solution.bounds[index], solution.margins[index]
    slack = fit.slack[~fit.points.is_test][index]
    if alpha == 0:
        case = "is not a support vector: $α = 0$, so $y·f ≥ 1$"
    elif alpha == bound:
        case = "is a bounded support vector: $α = C$, so $y·f ≤ 1$"
    else:
        case = f"is a free support vector: ${'α > 0' if fit.model.hard else '0 < α < C'}$, so $y·f = 1$"
    surplus = margin - 1 + slack
    product = short(alpha * surplus * (abs(surplus) > 1e-6))
    if bound == math.inf:
        lines = [
            f"$y·f = {level(margin)} ≥ 1$, and $α = {short(alpha)} ≥ 0$",
            f"$α(y·f − 1) = {short(alpha)} × {level(surplus)} = {product}$",
        ]
    else:
        beta = bound - alpha
        lines = [
            f"$α + β = {short(alpha)} + {short(beta)} = {short(bound)}$, "
            f"and $y·f = {level(margin)} ≥ 1 − ξ = {level(1 - slack)}$",
            f"$α(y·f − 1 + ξ) = {short(alpha)} × {level(surplus)} = {product}$, "
            f"and $βξ = {short(beta)} × {short(slack)} = {short(beta * slack)}$",
        ]
    return "\n".join([f"Point {number} {case}.", *lines])


def _step(fit: Fitted, chosen: int | None) -> Block:
    solution, points = fit.solution, fit.points
    low, high = charts.padded(min(solution.margins.min(), 0), max(solution.margins.max(), 2), 0.05)
    # A bound far above every α would squash them all on the axis.
    top = min(float(solution.bounds.max()), 4 * float(solution.alpha.max()) or math.inf)
    top = top if top < math.inf else 1.0
    traces = [
        charts.line([low, 1, 1, high], [height, height, 0, 0], charts.MUTED, width=1.5)
        for height in np.unique(np.minimum(solution.bounds, 2 * top))
    ]
    traces += charts.class_points(
        solution.margins, solution.alpha, points.training_signs, points.training_numbers, chosen
    )
    notes = [charts.label(high, 0, "α = 0", xanchor="right", yanchor="bottom", yshift=5)]
    if solution.bounds.max() <= top:
        notes.append(charts.label(1, top, "α = C", xanchor="left", xshift=6))
    layout = {
        "xaxis": charts.axis("y·f", range=[low, high]),
        "yaxis": charts.axis("α", range=charts.padded(0, top)),
        "annotations": notes,
    }
    return charts.figure("α against y·f: every point lies on a step at y·f = 1.", traces, layout)
