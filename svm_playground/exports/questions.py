"""A worksheet's questions, each beside its answer from the certified solution."""

from typing import NamedTuple

import numpy as np

from svm_playground.exports.exercise import Exercise
from svm_playground.exports.sheet import decimal, exact, lowered, table
from svm_playground.exports.table import KIND_NAMES
from svm_playground.readout import tidy_w
from svm_playground.scene.fits import Kind

_ROOM = '<div class="room"></div>'


class Question(NamedTuple):
    """All three are HTML. `room` is where the student writes."""

    text: str
    answer: str
    room: str = _ROOM


def questions(exercise: Exercise) -> list[Question]:
    return [ask(exercise) for ask in (_sketch, _multipliers, _classifier, _each_point, _duality, _removal)]


def _level(value: float, digits: int = 4) -> str:
    """For values on the scale of f, where anything this small is rounding."""
    return exact(0.0 if abs(value) < 1e-9 else float(value), digits)


def _named(exercise: Exercise, chosen: np.ndarray) -> str:
    *others, last = (str(exercise.numbers[i]) for i in np.flatnonzero(chosen))
    return f"points {', '.join(others)} and {last}" if others else f"point {last}"


def _sketch(exercise: Exercise) -> Question:
    solution = exercise.fit.solution
    drawn = "See the figure." if solution.w_norm else "Here w = 0, so there is no boundary or margin to draw."
    which = "The" if exercise.fit.alpha_is_unique else "For the α below, the"
    return Question(
        "On the figure, sketch the boundary f = 0 and the margins f = ±1 that you expect. "
        "Ring the points that you expect to be support vectors.",
        f"{drawn} {which} support vectors are {_named(exercise, solution.alpha > 0)}.",
        "",
    )


def _multipliers(exercise: Exercise) -> Question:
    alpha = exercise.fit.solution.alpha
    values = ", ".join(
        f"α{lowered(i)}&nbsp;=&nbsp;{exact(a)}" for i, a in zip(exercise.numbers, alpha, strict=True)
    )
    caveat = "" if exercise.fit.alpha_is_unique else " α is not unique: other values give the same f."
    free = "a support vector" if exercise.model.hard else f"a point with 0 &lt; αᵢ &lt; {exercise.C}"
    return Question(
        f"Find α. By hand, start from your guess: {free} has yᵢf({exercise.x}ᵢ) = 1. "
        "Or give the dual to a QP solver.",
        f"{values}.{caveat}",
        '<div class="room tall"></div>',
    )


def _classifier(exercise: Exercise) -> Question:
    fit, x, digits = exercise.fit, exercise.x, exercise.digits
    solution = fit.solution
    if exercise.linear:
        first = "w"
        across, up = (exact(value, digits) for value in tidy_w(fit))
        w = f"w = Σαᵢyᵢ{x}ᵢ = " + (f"({across}, {up})" if exercise.features > 1 else across)
    else:
        first, w = "‖w‖²", f"‖w‖² = ΣΣ αᵢαⱼPᵢⱼ = {exact(solution.w_norm**2)}"
    low, high = solution.b_interval
    b = _level(solution.b, digits)
    if high - low > 1e-9:
        bias = (
            f"No support vector is free, so b is not unique: any b from {_level(low, digits)} to "
            f"{_level(high, digits)} is optimal. This key uses the middle, b = {b}."
        )
    else:
        on_margin = np.abs(solution.margins - 1) < 1e-6
        bias = (
            f"From yᵢf({x}ᵢ) = 1 at {_named(exercise, on_margin)}, b = {b}."
            if on_margin.any()
            else f"b = {b}."
        )
        bias += " It is unique."
    width = f"2/‖w‖ = {decimal(2 / solution.w_norm)}" if solution.w_norm else "infinite"
    space = "" if exercise.linear else " in feature space"
    return Question(
        f"Find {first} from α, then b, and the margin's width{space}. Is b unique?",
        f"{w}. {bias} The width is {width}.",
    )


def _each_point(exercise: Exercise) -> Question:
    fit, hard = exercise.fit, exercise.model.hard
    kinds = [Kind(kind) for kind in fit.kinds[exercise.train]]
    columns = {
        "Point i": list(map(str, exercise.numbers)),
        f"yᵢf({exercise.x}ᵢ)": list(map(_level, fit.solution.margins)),
    }
    if hard:
        columns["Support vector?"] = ["no" if kind == Kind.OUTSIDE else "yes" for kind in kinds]
        ask = "Check that every constraint holds."
    else:
        columns["ξᵢ"] = list(map(_level, fit.slack[exercise.train]))
        columns["Kind"] = [KIND_NAMES[kind] for kind in kinds]
        C = exercise.C
        ask = f"A point is free (0 &lt; αᵢ &lt; {C}), bounded (αᵢ = {C}), or not a support vector."
    blanks = ([number, *[""] * (len(columns) - 1)] for number in exercise.numbers)
    return Question(
        f"Fill in the table. {ask}",
        table(list(columns), zip(*columns.values(), strict=True)),
        table(list(columns), blanks, "blank"),
    )


def _duality(exercise: Exercise) -> Question:
    solution = exercise.fit.solution
    half, optimum = exact(solution.w_norm**2 / 2), exact(solution.certificate.dual)
    primal = f"½‖w‖² = {optimum}"
    if not exercise.model.hard:
        loss = exact(exercise.fit.loss(solution.bounds))
        primal = f"½‖w‖² + Σ{exercise.C}ξᵢ = {half} + {loss} = {optimum}"
    return Question(
        "Work out the primal and the dual objective. What does comparing them prove?",
        f"Primal: {primal}. Dual: Σαᵢ − ½‖w‖² = {exact(float(solution.alpha.sum()))} − {half} = {optimum}. "
        "No feasible primal value is below a feasible dual one, so when they meet both are optimal.",
    )


def _removal(exercise: Exercise) -> Question:
    solution = exercise.fit.solution
    idle = solution.alpha == 0
    if idle.any():
        answer = (
            f"Any with α = 0: {_named(exercise, idle)}. They add nothing to f, and without them the same "
            "α and b still meet every KKT condition."
        )
    else:
        answer = "Only a point with α = 0 is sure to be one, and here every point is a support vector."
    costs = " Keep each Cᵢ as it is." * exercise.weighted
    return Question(f"Which points does α show you could delete, with f still optimal? Why?{costs}", answer)
