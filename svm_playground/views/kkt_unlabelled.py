"""The KKT conditions of the tasks without classes: regression and one class."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.scales import model_targets
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import Curve, Region, TaskFit
from svm_playground.views.content import selected
from svm_playground.views.kkt_parts import (
    CHOOSE,
    Constraint,
    Scatter,
    Steps,
    below_cards,
    cards,
    in_numbers,
    kind_of,
    solution_name,
    step_chart,
    tidy,
)
from svm_playground.wording import short

_OF_CURVE = (
    "$w = Σᵢ(αᵢ − αᵢ^*)φ(xᵢ)$\n$Σᵢ(αᵢ − αᵢ^*) = 0$\n$αᵢ + βᵢ = C$\n$αᵢ^* + βᵢ^* = C$",
    "$rᵢ ≤ ε + ξᵢ$\n$−rᵢ ≤ ε + ξᵢ^*$\n$ξᵢ, ξᵢ^* ≥ 0$",
    "$αᵢ, αᵢ^* ≥ 0$\n$βᵢ, βᵢ^* ≥ 0$",
    "$αᵢ(ε + ξᵢ − rᵢ) = 0$\n$αᵢ^*(ε + ξᵢ^* + rᵢ) = 0$\n$βᵢξᵢ = βᵢ^*ξᵢ^* = 0$",
)
_OF_REGION = (
    "$w = Σᵢαᵢφ(xᵢ)$\n$Σᵢαᵢ = νn$\n$αᵢ + βᵢ = 1$",
    "$f(xᵢ) ≥ −ξᵢ$\n$ξᵢ ≥ 0$",
    "$αᵢ ≥ 0$\n$βᵢ ≥ 0$",
    "$αᵢ(f(xᵢ) + ξᵢ) = 0$\n$βᵢξᵢ = 0$",
)


def _scatter(scene: Scene, fit: TaskFit, x: Array) -> Scatter:
    training, numbers = ~fit.points.is_test, fit.points.training_numbers
    return Scatter(
        x[training], fit.alpha[training], np.ones_like(numbers), numbers, selected(scene, fit.points)
    )


def of_curve(scene: Scene, fit: Curve) -> list[Block]:
    scatter, epsilon = _scatter(scene, fit, fit.residuals), fit.model.epsilon
    lead = (
        "The residual $r = y − f(x)$ is a point's height above the curve"
        f"{', standardised' * fit.model.standardise}. "
        "$α$ belongs to the tube's upper wall, and $α^*$ to the lower one."
    )
    chart = step_chart(
        "α − α* against the residual: every point lies on the steps at the tube's two walls.",
        ("residual r", "α − α*"),
        Steps([-epsilon, epsilon], [-1, 0, 1], ("α* = C", "α = C"), (-2 * epsilon, 2 * epsilon)),
        np.array([fit.model.C]),
        scatter,
    )
    converse = (
        "Inside the tube both multipliers are 0, and outside it one of them is $C$. "
        "On a wall the place does not decide: that wall's multiplier can be anything from 0 to $C$."
    )
    return [
        text(lead, "lead"),
        cards(_OF_CURVE, fit.certificate, fit.model),
        *below_cards(chart, _at_the_tube(fit, scatter), converse),
    ]


def _at_the_tube(fit: Curve, scatter: Scatter) -> str:
    if (index := scatter.chosen) is None:
        return (
            f"At {solution_name(fit.flaw)} every point lies on the steps: $α − α^*$ is 0 inside the tube, "
            f"$C$ above it, $−C$ below it, and in between only on a wall. {CHOOSE}"
        )
    r, signed, C, epsilon = scatter.x[index], scatter.alpha[index], fit.model.C, fit.model.epsilon
    alpha, slack = abs(signed), fit.slack[~fit.points.is_test][index]
    unit = float(np.ptp(model_targets(fit.points, fit.model))) or 1.0
    # Only the wall that holds the point, or else the nearer one, has anything to show.
    side = -1 if (signed or r) < 0 else 1
    star, height, wall = ("", "r", "upper") if side > 0 else ("^*", "−r", "lower")
    if alpha == 0:
        case = "$α = α^* = 0$, so it is inside the tube or on a wall"
    elif alpha == C:
        case = f"$α{star} = C$, so it is outside the tube or on the {wall} wall"
    else:
        case = f"$0 < α{star} < C$, so it is on the {wall} wall"
    constraint = Constraint(
        f"{height} = {tidy(side * r, unit)} ≤ ε + ξ{star} = {short(epsilon + slack)}",
        f"ε + ξ{star} {'−' if side > 0 else '+'} r",
        epsilon + slack - side * r,
        unit,
        star,
    )
    heading = f"Point {scatter.numbers[index]} {kind_of(alpha, C)}: {case}."
    return "\n".join([heading, *in_numbers(constraint, alpha, C, slack)])


def of_region(scene: Scene, fit: Region) -> list[Block]:
    scatter = _scatter(scene, fit, fit.f)
    total = f"{short(fit.model.nu, 4)} × {len(scatter.x)}"
    lead = (
        "The region is where $f(x) ≥ 0$. Each $α$ is at most 1, and $ν$ fixes their sum: "
        f"$Σᵢαᵢ = {short(scatter.alpha.sum(), 4)}$, which is $νn = {total}$."
    )
    reach = float(np.abs(scatter.x).max()) / 4 or 1.0
    chart = step_chart(
        "α against f: every point lies on a step at f = 0.",
        ("f", "α"),
        Steps([0], [1, 0], ("α = 1", "α = 0"), (-reach, reach)),
        np.ones(1),
        scatter,
    )
    converse = (
        "Inside the region $α = 0$, and outside it $α = 1$. "
        "On its edge the place does not decide: a point with $f = 0$ can have any $α$ from 0 to 1."
    )
    return [
        text(lead, "lead"),
        cards(_OF_REGION, fit.certificate, fit.model),
        *below_cards(chart, _at_the_edge(fit, scatter), converse),
    ]


def _at_the_edge(fit: Region, scatter: Scatter) -> str:
    if (index := scatter.chosen) is None:
        return (
            f"At {solution_name(fit.flaw)} every point lies on the step: $α$ is 0 inside the region, "
            f"1 for an outlier, and in between only on the edge. {CHOOSE}"
        )
    f, alpha, slack = scatter.x[index], scatter.alpha[index], fit.slack[~fit.points.is_test][index]
    cases = {0.0: "$α = 0$, so $f ≥ 0$", 1.0: "$α = 1$, so $f ≤ 0$"}
    heading = (
        f"Point {scatter.numbers[index]} {kind_of(alpha, 1)}: {cases.get(alpha, '$0 < α < 1$, so $f = 0$')}."
    )
    constraint = Constraint(f"f = {short(f)} ≥ −ξ = {short(-slack)}", "f + ξ", f + slack, abs(fit.solution.b))
    return "\n".join([heading, *in_numbers(constraint, alpha, 1, slack)])
