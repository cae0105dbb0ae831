"""What the KKT view shows for every task: the residuals, the steps, and one point's products."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.certificate import Certificate
from svm_core.linalg import Array
from svm_playground.blocks import charts, fold, points_table, terms, text
from svm_playground.blocks.kinds import Block, Tone
from svm_playground.scene.state import Model
from svm_playground.views.content import for_kernel
from svm_playground.wording import residual, short

CHOOSE = "Choose a training point, anywhere on this page, to see its conditions in numbers."
_TITLES = {
    "stationarity": "Stationarity",
    "primal_feasibility": "Primal feasibility",
    "dual_feasibility": "Dual feasibility",
    "complementary_slackness": "Complementary slackness",
}
_MET = 1e-6


def cards(groups: Sequence[str], certificate: Certificate, model: Model) -> Block:
    """`groups` has the conditions under each title."""
    residuals = vars(certificate.residuals)
    items: list[tuple[str, str, Tone]] = [
        (
            f"{title}\n{for_kernel(group, model)}",
            f"off by {residual(residuals[name])}",
            "good" if residuals[name] <= _MET else "bad",
        )
        for (name, title), group in zip(_TITLES.items(), groups, strict=True)
    ]
    return terms(*items, look="cards")


def solution_name(flaw: str) -> str:
    return "a stationary point" if flaw else "the optimum"


def below_cards(chart: Block, words: str, converse: str, *more: Block) -> list[Block]:
    return [
        chart,
        text(words, lines=4),
        *more,
        fold("Table of points", points_table()),
        fold("Does a point's place decide its multiplier?", text(converse)),
    ]


def kind_of(alpha: float, bound: float) -> str:
    if alpha == 0:
        return "is not a support vector"
    return f"is a {'bounded' if alpha == bound else 'free'} support vector"


class Constraint(NamedTuple):
    """One point's: `holds` says it in numbers, and `surplus` is by how much, written as `surplus_name`."""

    holds: str
    surplus_name: str
    surplus: float
    unit: float = 1.0  # What is far below it is rounding.
    star: str = ""


def in_numbers(constraint: Constraint, alpha: float, bound: float, slack: float) -> list[str]:
    holds, name, surplus, unit, star = constraint
    product = short(alpha * surplus * (abs(surplus) > _MET * unit))
    slackness = f"$α{star}({name}) = {short(alpha)} × {tidy(surplus, unit)} = {product}$"
    if bound == math.inf:
        return [f"${holds}$, and $α = {short(alpha)} ≥ 0$", slackness]
    beta = bound - alpha
    return [
        f"$α{star} + β{star} = {short(alpha)} + {short(beta)} = {short(bound)}$, and ${holds}$",
        f"{slackness}, and $β{star}ξ{star} = {short(beta)} × {short(slack)} = {short(beta * slack)}$",
    ]


def tidy(value: float, unit: float) -> str:
    return short(value * (abs(value) >= 1e-9 * unit))


class Scatter(NamedTuple):
    """The training points of the chart. `chosen` is the selected one's index."""

    x: Array
    alpha: Array
    signs: NDArray[np.int64]
    numbers: NDArray[np.int64]
    chosen: int | None


class Steps(NamedTuple):
    """The multiplier jumps at each of the `edges`. Around them it has these `levels`, in units of its bound.

    `names` labels the first level and the last, and the axis takes in `reach`.
    """

    edges: Sequence[float]
    levels: Sequence[int]
    names: tuple[str, str]
    reach: tuple[float, float]


def step_chart(
    description: str, titles: tuple[str, str], steps: Steps, bounds: Array, scatter: Scatter
) -> Block:
    edges, levels, names, reach = steps
    low, high = charts.padded(min(scatter.x.min(), reach[0]), max(scatter.x.max(), reach[1]), 0.05)
    # A bound far above every α would squash them all on the axis.
    top = min(float(bounds.max()), 4 * float(np.abs(scatter.alpha).max()) or math.inf)
    top = top if top < math.inf else 1.0
    traces = [
        charts.line([low, *np.repeat(edges, 2), high], height * np.repeat(levels, 2), charts.MUTED, width=1.5)
        for height in np.unique(np.minimum(bounds, 2 * top))
    ]
    traces += charts.class_points(*scatter)
    notes = []
    if bounds.max() <= top:
        notes.append(charts.label(edges[0], levels[0] * top, names[0], xanchor="left", xshift=9))
    if not levels[-1]:
        notes.append(charts.label(high, 0, names[1], xanchor="right", yanchor="bottom", yshift=5))
    elif notes:
        notes.append(charts.label(edges[-1], top, names[1], xanchor="right", xshift=-9))
    layout = {
        "xaxis": charts.axis(titles[0], range=[low, high]),
        "yaxis": charts.axis(titles[1], range=charts.padded(min(levels) * top, top)),
        "annotations": notes,
    }
    return charts.figure(description, traces, layout)
