"""The KKT conditions: their residuals, the step that every point lies on, and one point's in numbers."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from svm_playground.blocks import fold, table, text, verbatim
from svm_playground.blocks.kinds import Block
from svm_playground.exact import beside, exact_fit, written
from svm_playground.readout.figures import verdict
from svm_playground.scene.fits import Fitted
from svm_playground.scene.pairs import pair_name
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.views import kkt_unlabelled
from svm_playground.views.content import Content, selected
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
)
from svm_playground.views.pair_choice import pair_buttons
from svm_playground.views.view import View, with_advice
from svm_playground.wording import level, residual, short

_STATIONARY = "$w = Σᵢαᵢyᵢφ(xᵢ)$\n$Σᵢαᵢyᵢ = 0$"
_SOFT = (
    f"{_STATIONARY}\n$αᵢ + βᵢ = C$",
    "$yᵢf(xᵢ) ≥ 1 − ξᵢ$\n$ξᵢ ≥ 0$",
    "$αᵢ ≥ 0$\n$βᵢ ≥ 0$",
    "$αᵢ(yᵢf(xᵢ) − 1 + ξᵢ) = 0$\n$βᵢξᵢ = 0$",
)
_HARD = (_STATIONARY, "$yᵢf(xᵢ) ≥ 1$", "$αᵢ ≥ 0$", "$αᵢ(yᵢf(xᵢ) − 1) = 0$")
_NU = (f"{_SOFT[0]}\n$Σᵢαᵢ = νnC$", *_SOFT[1:])
_CONVERSE = (
    "$α = 0$ gives $y·f ≥ 1$, $0 < α < C$ gives $y·f = 1$, and $α = C$ gives $y·f ≤ 1$. "
    "The converse fails on the margin: a point with $y·f = 1$ can have any $α$ from 0 to $C$."
)


def content(scene: Scene, fit: Fitted | TaskFit) -> Content:
    if isinstance(fit, Curve):
        return Content(kkt_unlabelled.of_curve(scene, fit))
    if isinstance(fit, Region):
        return Content(kkt_unlabelled.of_region(scene, fit))
    if isinstance(fit, Voting):
        return Content(_of_parts(scene, fit) if fit.focus is None else _of_part(scene, fit, fit.focus))
    assert isinstance(fit, Fitted)
    return Content(_of_two(scene, fit, fit.points.training_signs))


def _of_parts(scene: Scene, fit: Voting) -> list[Block]:
    rows = [
        [
            # A $ in a user's name must not start a formula.
            pair_name(contest, fit.points.class_names).replace("$", r"\$"),
            f"{np.count_nonzero(part.alpha)} of {len(part.alpha)}",
            residual(max(vars(part.certificate.residuals).values())),
            residual(part.certificate.gap),
            "Not proved" if part.problem.K.flaw else verdict(part.certificate)[0],
        ]
        for contest, part in zip(fit.contests, fit.parts, strict=True)
    ]
    header = ["SVM", "Support vectors", "Conditions off by", "Duality gap", "Certificate"]
    return [
        text("Each two-class SVM has its own multipliers and conditions. Choose one to see them.", "task"),
        *pair_buttons(scene, fit.points, fit.contests),
        table("Each SVM's certificate", header, rows),
    ]


def _of_part(scene: Scene, fit: Voting, at: int) -> list[Block]:
    rows, contest, names = fit.rows(at), fit.contests[at], fit.points.class_names
    points = fit.points.among(rows)
    # Without test points, all its values are the solution's own, however many columns there are.
    part = Fitted.of(replace(points, signs=fit.sides[rows]), fit.model, fit.parts[at])
    blocks = _of_two(scene, part, points.signs)
    if points.task != SEVERAL:
        return blocks
    words = f"{pair_name(contest, names)}. Here y is +1 for {names[contest.plus]}, and −1 for "
    words += "the rest." if contest.minus is None else f"{names[contest.minus]}."
    if selected(scene, points) is None and selected(scene, fit.points) is not None:
        words += f" Point {scene.view.point} takes no part in this SVM."
    return [verbatim(words, "lead"), *blocks]


def _of_two(scene: Scene, fit: Fitted, classes: NDArray[np.int64]) -> list[Block]:
    """`classes` gives each training point its colour and shape."""
    solution, chosen, is_nu = fit.solution, selected(scene, fit.points), fit.points.task == "nu"
    chart = step_chart(
        "α against y·f: every point lies on a step at y·f = 1.",
        ("y·f", "α"),
        Steps([1], [1, 0], ("α = C", "α = 0"), (0, 2)),
        solution.bounds,
        Scatter(solution.margins, solution.alpha, classes, fit.points.training_numbers, chosen),
    )
    # The proof needs a C that was given, and knows only the board's columns.
    exact = [] if is_nu or fit.points.is_wide else _exact_multipliers(fit)
    blocks = [
        *([text(_sum_for_nu(fit), "lead")] if is_nu else []),
        cards(_NU if is_nu else _HARD if fit.model.hard else _SOFT, solution.certificate, fit.model),
        *below_cards(chart, conditions(fit, chosen), _CONVERSE, *exact),
    ]
    if not fit.alpha_is_unique:
        blocks.append(text("Other $α$ would meet the same conditions, and give the same fit.", "note"))
    return blocks


def _sum_for_nu(fit: Fitted) -> str:
    alpha, C = fit.solution.alpha, short(fit.model.C, 4)
    return (
        f"These are the conditions of the equivalent $C = {C}$, and one more for $ν$: "
        f"$Σᵢαᵢ = {short(alpha.sum(), 4)}$, which is $νnC = {short(fit.model.nu, 4)} × {len(alpha)} × {C}$."
    )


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
        rest = "and positive only on it" if fit.model.hard else "$C$ inside it, and in between only on it"
        return (
            f"At {solution_name(fit.flaw)} every point lies on the step: "
            f"$α$ is 0 beyond the margin, {rest}. {CHOOSE}"
        )
    solution, number = fit.solution, fit.points.training_numbers[index]
    alpha, bound, margin = solution.alpha[index], solution.bounds[index], solution.margins[index]
    slack = fit.slack[~fit.points.is_test][index]
    if alpha == 0:
        case = "$α = 0$, so $y·f ≥ 1$"
    elif alpha == bound:
        case = "$α = C$, so $y·f ≤ 1$"
    else:
        case = f"${'α > 0' if fit.model.hard else '0 < α < C'}$, so $y·f = 1$"
    holds, surplus = f"y·f = {level(margin)} ≥ 1", "y·f − 1"
    if bound < math.inf:
        holds, surplus = f"{holds} − ξ = {level(1 - slack)}", f"{surplus} + ξ"
    lines = in_numbers(Constraint(holds, surplus, margin - 1 + slack), alpha, bound, slack)
    return "\n".join([f"Point {number} {kind_of(alpha, bound)}: {case}.", *lines])


VIEW = View(with_advice(content), build_task=with_advice(content))
