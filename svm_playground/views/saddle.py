"""The smallest example of duality: min x² with x ≤ a, where L = x² + λ(x − a)."""

from typing import TypeVar

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, fold, row, scrubber, slider, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Fit
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content
from svm_playground.wording import level

Values = TypeVar("Values", float, Array)
_X, _MULTIPLIERS, _HEIGHTS = (-3.0, 2.0), (0.0, 5.0), (-4.0, 8.0)


def lagrangian(x: float | Array, multiplier: float | Array, a: float) -> Array:
    return np.asarray(x**2 + multiplier * (x - a))


def dual_function(multiplier: Values, a: float) -> Values:
    """The minimum of L over x, which lies at x = −λ/2."""
    return -(multiplier**2) / 4 - multiplier * a


def saddle_point(a: float) -> tuple[float, float]:
    return min(a, 0.0), max(-2 * a, 0.0)


def content(scene: Scene, _: Fit) -> Content:
    multiplier, a = scene.view.multiplier, scene.view.bound
    best_x, best_multiplier = saddle_point(a)
    value, middle, optimum = dual_function(multiplier, a), float(lagrangian(best_x, multiplier, a)), best_x**2
    if abs(multiplier - best_multiplier) > 1e-9:
        lead = (
            "Minimise $x²$ with $x ≤ a$. Any $λ ≥ 0$ gives a lower bound, the lowest point of $L$. "
            "Move $λ$ to raise it."
        )
    elif a >= 0:
        lead = "The constraint changes nothing, so its price $λ$ is 0. The lower bound meets the optimum."
    else:
        lead = "At this $λ$ the lower bound meets the optimum: min-max equals max-min."
    blocks = [
        text(lead, "lead"),
        row(slider("multiplier", 0, 5, 0.1, level(multiplier)), slider("bound", -2, 1.5, 0.05, level(a))),
        row(_primal(multiplier, a), _dual(multiplier, a), _surface(multiplier, a)),
        terms(
            ("$L(x, λ)$", f"$x² + {level(multiplier)}(x {'+' if a < 0 else '−'} {level(abs(a))})$"),
            " ",
            (r"$g(λ) = −\frac{λ²}{4} − λa$", level(value)),
            "=" if middle - value < 1e-9 else "<",
            ("$L(x^*, λ)$", level(middle)),
            "=" if optimum - middle < 1e-9 else "<",
            ("$p^* = (x^*)²$", level(optimum)),
            " ",
            ("best $(x^*, λ^*)$", f"({level(best_x)}, {level(best_multiplier)})"),
        ),
        fold(
            "Why the two meet",
            text(
                "Weak duality is the chain $d^* ≤ L(x^*, λ^*) ≤ p^*$. "
                "Its first step is an equality when $x^*$ minimises $L$ (stationarity), "
                "and its second when $λ^*(x^* − a) = 0$ (complementary slackness). "
                "Both can hold here by Slater's condition: the problem is convex, its constraint is linear, "
                "and it is feasible. The same is true of the SVM."
            ),
        ),
    ]
    return Content(blocks)


def _primal(multiplier: float, a: float) -> Block:
    xs, feasible, best_x = np.linspace(*_X, 101), np.linspace(_X[0], a, 60), saddle_point(a)[0]
    traces = [
        charts.line(
            np.append(feasible, a), np.append(feasible**2, 20), charts.INK, "primal: max over λ of L", 3
        ),
        charts.line(xs, lagrangian(xs, multiplier, a), charts.ACCENT, "L(x, λ)", dash="dash"),
        charts.dot(best_x, best_x**2, charts.INK, symbol="star", size=15),
        charts.dot(-multiplier / 2, dual_function(multiplier, a), charts.ACCENT),
    ]
    wall = {"type": "rect", "x0": a, "x1": _X[1], "y0": _HEIGHTS[0], "y1": _HEIGHTS[1], "line": {"width": 0}}
    layout = {
        "xaxis": charts.axis("x", range=_X),
        "yaxis": charts.axis(range=_HEIGHTS),
        "shapes": [
            {**wall, "fillcolor": charts.MUTED, "opacity": 0.13},
            charts.rule("y", dual_function(multiplier, a)),
        ],
        "annotations": [charts.label((a + _X[1]) / 2, _HEIGHTS[1] - 0.6, "∞")],
    }
    return charts.figure(
        "The primal function, and the Lagrangian under it.", traces, layout, scrub=scrubber("bound", 0.05)
    )


def _dual(multiplier: float, a: float) -> Block:
    multipliers, (best_x, best) = np.linspace(*_MULTIPLIERS, 101), saddle_point(a)
    traces = [
        charts.line(multipliers, dual_function(multipliers, a), charts.TEAL, "dual g: min over x of L", 3),
        charts.dot(best, best_x**2, charts.INK, symbol="star", size=15),
        charts.dot(multiplier, dual_function(multiplier, a), charts.ACCENT),
    ]
    layout = {
        "xaxis": charts.axis("λ", range=_MULTIPLIERS),
        "yaxis": charts.axis(range=_HEIGHTS),
        "shapes": [charts.rule("y", best_x**2)],
        "annotations": [charts.label(4.7, best_x**2, "p*", yanchor="bottom")],
    }
    return charts.figure(
        "The dual function, which never passes the optimum.",
        traces,
        layout,
        scrub=scrubber("multiplier", 0.1),
    )


def _surface(multiplier: float, a: float) -> Block:
    """From above, the saddle is where the valley floor of L crosses the level line through the optimum."""
    xs, multipliers = np.linspace(*_X, 51), np.linspace(*_MULTIPLIERS, 51)
    best_x, best = saddle_point(a)
    contours = {
        "type": "contour",
        "x": charts.numbers(xs),
        "y": charts.numbers(multipliers),
        "z": charts.numbers(lagrangian(xs, multipliers[:, None], a), "f4"),
        "contours": {"start": best_x**2 - 4, "end": best_x**2 + 4, "size": 0.5},
        "colorscale": [[0, "#5fc4b4"], [0.5, "#f1f1f1"], [1, "#b7a4ee"]],
        "line": {"width": 0.5, "color": "#ffffff"},
        "showscale": False,
        "hovertemplate": "L = %{z:.2f}<extra></extra>",
    }
    traces = [
        contours,
        charts.line(-multipliers / 2, multipliers, "#0b6b5d", "lowest L for each λ"),
        charts.line(_X, [multiplier] * 2, "#6b46d9", dash="dash"),
        charts.dot(best_x, best, charts.ROSE, "saddle", "star", 15),
        charts.dot(-multiplier / 2, multiplier, "#6b46d9"),
    ]
    layout = {"xaxis": charts.axis("x", range=_X), "yaxis": charts.axis("λ", range=_MULTIPLIERS)}
    return charts.figure("L over x and λ, with its saddle point.", traces, layout)
