"""A fit in figures and words, with $…$ mathematics: the headline, the formula, and the sentence."""

import re

import numpy as np

from svm_core.solvers import interior_point
from svm_core.tolerances import OPTIMAL
from svm_playground.exact import Surd, briefly, exact_fit, written
from svm_playground.readout import equations, tasks
from svm_playground.readout.captions import describe
from svm_playground.readout.equations import has_norm, tidy_b
from svm_playground.readout.equations import kernel_formula as kernel_formula
from svm_playground.readout.equations import tidy_w as tidy_w
from svm_playground.readout.figures import Figure as Figure
from svm_playground.readout.figures import accuracy as accuracy
from svm_playground.readout.figures import supports, verdict
from svm_playground.scene.fits import Classifier, Fitted, Kind, NuFitted, Unfitted
from svm_playground.scene.state import Model
from svm_playground.scene.task_fits import AnyFit, Drawn, TaskFit
from svm_playground.typesetting import plain
from svm_playground.typesetting.notation import Notation
from svm_playground.wording import class_labels, counted, digits_apart, short

_ROUTES = {
    "primal": "primal",
    "dual": "dual",
    "smo": "SMO",
    "blocks": "block steps",
    "newton": "Newton's method",
    "active-set": "the active-set method",
}
_LABELS = (
    *("Train accuracy", "Test accuracy", "Margin width", "Support vectors"),
    *("Total slack", "Objective", "Certificate"),
)
_LONGEST_FIGURE = 15
_NO_NORM = ("–", "$‖w‖$ has no meaning")


def headline(fit: Drawn) -> list[Figure]:
    if isinstance(fit, TaskFit | NuFitted) or (isinstance(fit, Unfitted) and not fit.points.is_plain):
        return tasks.headline(fit)
    if isinstance(fit, Unfitted):
        return [Figure(label, "–", "") for label in _LABELS]
    blank = "–", ""
    values = (
        accuracy(fit, test=False),
        accuracy(fit, test=True),
        _width(fit),
        blank if fit.training_bounds is None else supports(fit),
        _slack(fit),
        *((_objective(fit), _certificate(fit)) if isinstance(fit, Fitted) else (blank, blank)),
    )
    return [Figure(label, *value) for label, value in zip(_LABELS, values, strict=True)]


def formula(fit: Drawn, notation: Notation) -> list[str]:
    return tasks.formula(fit, notation) if isinstance(fit, TaskFit) else equations.formula(fit, notation)


def _width(fit: Classifier) -> tuple[str, str]:
    if not has_norm(fit):
        return _NO_NORM
    if fit.is_constant:
        return "∞", "$w = 0$"
    exact, value = exact_fit(fit), short(2 / fit.w_norm)
    space = " in feature space" if fit.w is None else " standardised" * fit.model.standardise
    return value, f"$2/‖w‖${_equals(exact.width if exact else None, value) or space}"


def _equals(number: Surd | None, value: str) -> str:
    """The exact form, where it says more than the figure does."""
    form = written(number)
    return f" = {form}" if form not in ("", value.replace(",", "")) else ""


def _slack(fit: Classifier) -> tuple[str, str]:
    exact, value = exact_fit(fit), short(fit.slack.sum())
    over = f" over {counted(int(np.count_nonzero(fit.slack)), 'point')}"
    return value, f"$Σᵢξᵢ${_equals(exact.total_slack if exact else None, value) or over}"


def _objective(fit: Fitted) -> tuple[str, str]:
    if not has_norm(fit):
        return _NO_NORM
    exact, value, symbols = exact_fit(fit), short(fit.w_norm**2 / 2), "½‖w‖²"
    if not fit.model.hard:
        value += f" + {short(loss := fit.loss(fit.solution.bounds))}"
        # A sum that is cut off would lose its exponent.
        value = value if len(value) <= _LONGEST_FIGURE else short(fit.w_norm**2 / 2 + loss)
        symbols += f" + {slack_cost(fit.model)}"
    return value, f"${symbols}${_equals(exact.objective if exact else None, value)}"


def slack_cost(model: Model) -> str:
    return "ΣᵢCᵢξᵢ" if model.balanced else "CΣᵢξᵢ"


def _certificate(fit: Fitted) -> tuple[str, str]:
    if fit.flaw:
        return ("Stationary" if fit.is_stationary else "Approximate"), "not proved optimal"
    return verdict(fit.solution.certificate)


def route(fit: AnyFit) -> str:
    """What the solver's control does not say: the route that Auto took, and who solved a program."""
    if not isinstance(fit, Fitted) or (taken := fit.solution.solver) not in _ROUTES:
        return ""
    by = f" by {interior_point.BACK_END}" * (taken in ("primal", "dual"))
    return (f"used {_ROUTES[taken]}" * (taken != fit.model.solver) + by).strip()


def explanation(fit: Drawn) -> str:
    if isinstance(fit, Unfitted):
        return fit.hint
    if isinstance(fit, TaskFit | NuFitted):
        return tasks.explanation(fit)
    if not isinstance(fit, Fitted):
        return f"This is {fit.name}."
    if fit.caveat:
        return fit.caveat
    sentences, exact = [_what_happened(fit)], exact_fit(fit)
    low, high = fit.solution.b_interval
    if high - low > 1e-9:
        first, last = (
            briefly(tidy_b(end), number, digits_apart(low, high))
            for end, number in zip((low, high), exact.b_interval if exact else (None, None), strict=True)
        )
        sentences.append(
            f"No support vector is free, so any $b$ from {first} to {last} is optimal; the middle is drawn."
        )
    return " ".join(filter(None, [*sentences, _on_boundary(fit), _ties(fit)]))


def _on_boundary(fit: Fitted) -> str:
    if fit.is_constant or not (count := int(np.sum(fit.f[~fit.points.is_test] == 0))):
        return ""
    return f"{_lying(count)} on the boundary, which counts as class −1."


def _lying(count: int) -> str:
    return f"{counted(count, 'point')} {'lies' if count == 1 else 'lie'}"


def _ties(fit: Fitted) -> str:
    """Mostly the points on the margin are just the free support vectors, and there is nothing to say."""
    exact, is_unique = exact_fit(fit), fit.alpha_is_unique
    count = len(exact.on_margin) if exact else int(np.sum(np.abs(fit.solution.margins - 1) < OPTIMAL / 100))
    if fit.is_constant or count <= np.sum(fit.kinds == Kind.FREE) * is_unique:
        return "" if is_unique else "Here $α$ is not unique."
    lying = f"{_lying(count)} on the margin"
    return f"{lying}." if is_unique else f"{lying}, and $α$ is not unique."


def _what_happened(fit: Fitted) -> str:
    model = fit.model
    errors = int(fit.wrong[~fit.points.is_test].sum())
    paying = int(np.count_nonzero(fit.slack))
    supporting = counted(int(np.count_nonzero(fit.alpha)), "support vector")
    if fit.is_constant:
        return (
            "Here $w = 0$: no boundary of this kernel does better than one answer for every point, "
            "so there is no boundary or margin to draw."
        )
    if model.hard or not paying:
        reached = "" if model.hard else ", so this is also the hard margin"
        return f"No training point is inside the margin{reached}. The {supporting} alone fix the boundary."
    if not errors:
        return (
            f"Every training point is on its own side, but at $C = {short(model.C)}$ a wider margin is worth "
            f"letting {counted(paying, 'point')} inside it."
        )
    if fit.separable:
        by = "a line" if model.k.is_linear else "this kernel"
        return (
            f"The training points are separable by {by}, but $C = {short(model.C)}$ is too small for that: "
            f"a wider margin is worth misclassifying {counted(errors, 'point')}."
        )
    shape = "straight line" if model.k.is_linear else "boundary of this kernel"
    cause = f"No {shape} separates the classes, so " if fit.separable is False else ""
    payers = f"{counted(paying, 'training point')} {'pays' if paying == 1 else 'pay'}"
    return f"{cause}{payers} slack; {errors:,} {'is' if errors == 1 else 'are'} on the wrong side."


def _spoken(line: str) -> str:
    """Without TeX's commands."""
    line = re.sub(r"\\sqrt\{(\d+)\}", r"√\1", line.replace("dfrac", "frac"))
    line = re.sub(r"\\text\{([^{}]*)\}", r"\1", line)
    line = re.sub(r"\\frac\{([^{} ]*)\}\{(\d+)\}", r"\1/\2", line)
    line = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", line)
    return re.sub(r"\\(quad|left|right) ?|\{\} ?|\\", "", line)


def description(fit: Drawn, notation: Notation) -> str:
    """The board in words, for someone who cannot see it."""
    points = fit.points
    axes = slice(1 if points.has_one_feature else 2)
    classes = [
        f"{counted(len(X), 'point')}{name}, centred on ({', '.join(map(short, X.mean(axis=0)[axes]))})"
        for k, name in enumerate([f" of class {label}" for label in class_labels(points.class_names)] or [""])
        if len(X := points.X[points.members == k])
    ]
    across, up = points.axis_names
    sentences = [f"A plot of {up} against {across}" if up else f"A number line of {across}", *classes]
    if not isinstance(fit, Unfitted):
        figures = (f"{label} {value}" for label, value, _ in headline(fit)[:4])
        lines = map(_spoken, formula(fit, notation))
        said = (f"Model: {describe(fit, notation)}", *lines, *figures, explanation(fit))
        return ". ".join([*sentences, *(plain(words, notation) for words in said)])
    return ". ".join([*sentences, fit.hint])
