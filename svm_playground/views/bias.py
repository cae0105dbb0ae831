"""Where b comes from: each support vector's estimate, and what averaging them all would do."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, fold, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content, for_kernel, selected
from svm_playground.wording import counted, digits_apart, level, short

_ESTIMATE = "yᵢ − Σⱼαⱼyⱼk(xⱼ, xᵢ)"


def estimates(fit: Fitted) -> Array:
    """The b that would put each training point on its margin: yᵢ − Σⱼαⱼyⱼk(xⱼ, xᵢ)."""
    return np.asarray(fit.b + fit.points.training_signs * (1 - fit.solution.margins))


def content(scene: Scene, fit: Fitted) -> Content:
    solution, rival = fit.solution, fit.with_mean_rule()
    (low, high), mean = solution.b_interval, rival.b
    free = int(np.sum((solution.alpha > 0) & (solution.alpha < solution.bounds)))
    if high - low > 1e-9:
        lead = (
            "No support vector is free, so none fixes $b$. Each point only limits it from one side, "
            "which leaves "
            f"{level(low, digits_apart(low, high))} to {level(high, digits_apart(low, high))}. "
            "We draw the middle."
        )
    elif free:
        lead = (
            "A free support vector lies exactly on its margin, so it gives $b$ exactly; "
            f"here {counted(free, 'point')} "
            f"{'does' if free == 1 else 'agree'}. A bounded one is off by its slack."
        )
    else:
        lead = "No support vector is free, but the limits that the points set from above and below meet."
    # ½‖w‖², read from the dual because a flawed kernel can make it negative.
    objective = solution.alpha.sum() - solution.certificate.dual + rival.loss(solution.bounds)
    good = _best(fit)
    is_optimal = low - 1e-7 < mean < high + 1e-7
    digits = 3 if abs(mean - fit.b) < 1e-7 else digits_apart(mean, fit.b)
    blocks = [
        text(lead, "lead"),
        _strip(scene, fit, mean),
        terms(
            (f"{good} $b$", level(fit.b, digits), "good"),
            ("its objective", short(solution.certificate.primal, 5), "good"),
            " ",
            ("mean over all support vectors", level(mean, digits), "plain" if is_optimal else "bad"),
            ("its objective", short(objective, 5), "plain" if is_optimal else "bad"),
        ),
        text(
            f"Here the mean rule happens to give {'a' if fit.flaw else 'an'} {good} $b$."
            if is_optimal
            else f"Many tutorials take that mean. It gives the red dotted boundary, which is not {good}.",
            "note",
        ),
        fold(
            "Why only the free ones?",
            text(
                "$0 < αᵢ < C$ makes both $αᵢ$ and $βᵢ$ positive, so $ξᵢ = 0$ and $yᵢf(xᵢ) = 1$. "
                f"Multiply by $yᵢ$: $b = {for_kernel(_ESTIMATE, fit.model)}$. "
                "With $αᵢ = C$ we know only $yᵢf(xᵢ) = 1 − ξᵢ$, so the same formula gives $b + yᵢξᵢ$. "
                "Some courses write $−b$ for $b$."
            ),
        ),
    ]
    return Content(blocks, {"rival": rival})


def _best(fit: Fitted) -> str:
    return "stationary" if fit.flaw else "optimal"


def _strip(scene: Scene, fit: Fitted, mean: float) -> Block:
    solution, points, values = fit.solution, fit.points, estimates(fit)
    supports = np.flatnonzero(solution.alpha)
    is_free = solution.alpha[supports] < solution.bounds[supports]
    order, free = supports[np.lexsort((values[supports], ~is_free))], int(is_free.sum())
    # The free ones are few, and get a third of the width.
    x = np.append(np.linspace(0, 1, free + 2)[1:-1], np.linspace(1, 3, len(order) - free + 2)[1:-1])
    chosen = next((place for place, index in enumerate(order) if index == selected(scene, points)), None)
    traces = [
        charts.line([0, 3], [fit.b] * 2, charts.INK, f"{_best(fit)} b"),
        charts.line([0, 3], [mean] * 2, charts.ROSE, "mean of all", 3, "dot"),
        *charts.class_points(
            x, values[order], points.training_signs[order], points.training_numbers[order], chosen
        ),
    ]
    low, high = solution.b_interval
    band = {
        "type": "rect",
        "x0": 0,
        "x1": 3,
        "y0": low,
        "y1": high,
        "fillcolor": charts.TEAL,
        "opacity": 0.2,
        "line": {"width": 0},
    }
    shown = np.append(values[order], [low, high])
    layout = {
        "xaxis": charts.axis(
            range=[0, 3], tickvals=[0.5, 2], ticktext=[f"{free} free", f"{len(order) - free} bounded"]
        ),
        "yaxis": charts.axis(
            f"estimate of b: {for_kernel(_ESTIMATE, fit.model)}",
            range=charts.padded(min(shown.min(), fit.b - 0.2), max(shown.max(), fit.b + 0.2)),
        ),
        "shapes": [band, charts.rule("x", 1)],
    }
    return charts.figure("Each support vector's estimate of b.", traces, layout)
