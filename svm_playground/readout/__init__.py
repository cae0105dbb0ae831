"""A fit in figures and words, with $…$ mathematics: the headline, the formula, and the sentence."""

from typing import NamedTuple

import numpy as np

from svm_core.solvers import interior_point
from svm_playground.readout.captions import describe
from svm_playground.scene.fits import Classifier, Fit, Fitted, Kind, Unfitted
from svm_playground.scene.state import Model
from svm_playground.typesetting import plain
from svm_playground.typesetting.notation import Notation
from svm_playground.wording import class_labels, counted, digits_apart, residual, short

_ROUTES = {
    "primal": "primal",
    "dual": "dual",
    "smo": "SMO",
    "newton": "Newton's method",
    "active-set": "the active-set method",
}
_LABELS = (
    *("Train accuracy", "Test accuracy", "Margin width", "Support vectors"),
    *("Total slack", "Objective", "Certificate"),
)


class Figure(NamedTuple):
    label: str
    value: str
    detail: str


def headline(fit: Classifier | Unfitted) -> list[Figure]:
    if isinstance(fit, Unfitted):
        return [Figure(label, "–", "") for label in _LABELS]
    free, bounded = (int(np.sum(fit.kinds == kind)) for kind in (Kind.FREE, Kind.BOUNDED))
    supports, blank = (f"{free + bounded:,}", f"{free:,} free, {bounded:,} bounded"), ("–", "")
    values = (
        accuracy(fit, test=False),
        accuracy(fit, test=True),
        _width(fit),
        blank if fit.training_bounds is None else supports,
        (short(fit.slack.sum()), f"$Σᵢξᵢ$ over {counted(int(np.count_nonzero(fit.slack)), 'point')}"),
        *((_objective(fit), _certificate(fit)) if isinstance(fit, Fitted) else (blank, blank)),
    )
    return [Figure(label, *value) for label, value in zip(_LABELS, values, strict=True)]


def accuracy(fit: Classifier, *, test: bool) -> tuple[str, str]:
    wrong = fit.wrong[fit.points.is_test == test]
    if not len(wrong):
        return "–", "no test points"
    right = len(wrong) - int(wrong.sum())
    # One error in thousands must not round to 100%.
    percent = min(100 * right / len(wrong), 99.9 if wrong.any() else 100)
    return f"{percent:.1f}".removesuffix(".0") + "%", f"{right:,} of {len(wrong):,}"


def _width(fit: Classifier) -> tuple[str, str]:
    if fit.is_constant:
        return "∞", "$w = 0$"
    space = "in feature space" if fit.w is None else "standardised" * fit.model.standardise
    return short(2 / fit.w_norm), f"$2/‖w‖$ {space}".strip()


def _objective(fit: Fitted) -> tuple[str, str]:
    regulariser = fit.w_norm**2 / 2
    if fit.model.hard:
        return short(regulariser), "$½‖w‖²$"
    loss = fit.loss(fit.solution.bounds)
    return f"{short(regulariser)} + {short(loss)}", f"$½‖w‖² + {slack_cost(fit.model)}$"


def slack_cost(model: Model) -> str:
    return "ΣᵢCᵢξᵢ" if model.balanced else "CΣᵢξᵢ"


def _certificate(fit: Fitted) -> tuple[str, str]:
    certificate = fit.solution.certificate
    return ("Optimal" if certificate.optimal else "Approximate"), f"duality gap {residual(certificate.gap)}"


def _signed(value: float, symbol: str = "") -> str:
    return f"{'−' if value < 0 else '+'} {short(abs(value))}{symbol}"


def tidy_w(fit: Classifier) -> list[float]:
    """w without rounding error, such as 10⁻¹⁷ beside 1."""
    assert fit.w is not None
    return [0.0 if abs(w) < 1e-11 * np.abs(fit.w).max() else float(w) for w in fit.w]


def _tidy(b: float) -> float:
    return 0.0 if abs(b) < 1e-11 else b


def formula(fit: Classifier | Unfitted, notation: Notation) -> list[str]:
    """The decision function with its current numbers, a line at a time."""
    if isinstance(fit, Unfitted):
        return []
    model, bias = fit.model, _signed(_tidy(fit.b))
    x = "x̃" if model.standardise else "x"
    if fit.w is not None:
        w1, w2 = tidy_w(fit)
        lines = [f"$f(x) = {short(w1)} {x}₁ {_signed(w2, f' {x}₂')} {bias}$"]
    else:
        lines = [
            f"$f(x) = Σᵢαᵢyᵢ k({x}ᵢ, {x}) {bias}$",
            f"$k(x, z) = {kernel_formula(fit, notation)}$",
        ]
    if model.standardise:
        lines.append("$x̃$ is $x$, standardised")
    return lines


def kernel_formula(fit: Classifier, notation: Notation) -> str:
    if notation.uses_sigma(fit.model):
        return f"exp(−‖x − z‖² / (2·{short(notation.width(fit.model, fit.model.gamma))}²))"
    base, _, power = fit.decision.kernel.formula(short).partition("^")
    return base + power.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def route(fit: Fit) -> str:
    """What the solver's control does not say: the route that Auto took, and who solved a program."""
    if not isinstance(fit, Fitted) or (taken := fit.solution.solver) not in _ROUTES:
        return ""
    by = f" by {interior_point.BACK_END}" * (taken in ("primal", "dual"))
    return (f"used {_ROUTES[taken]}" * (taken != fit.model.solver) + by).strip()


def explanation(fit: Classifier | Unfitted) -> str:
    if isinstance(fit, Unfitted):
        return fit.hint
    if not isinstance(fit, Fitted):
        return f"This is {fit.name}."
    if fit.caveat:
        return fit.caveat
    sentences = [_what_happened(fit)]
    low, high = fit.solution.b_interval
    if high - low > 1e-9:
        sentences.append(
            f"No support vector is free, so any $b$ from {short(_tidy(low), digits_apart(low, high))} to "
            f"{short(_tidy(high), digits_apart(low, high))} is optimal; the middle is drawn."
        )
    if not fit.alpha_is_unique:
        sentences.append("Other $α$ would give the same fit.")
    return " ".join(sentences)


def _what_happened(fit: Fitted) -> str:
    model = fit.model
    errors = int(fit.wrong[~fit.points.is_test].sum())
    paying = int(np.count_nonzero(fit.slack))
    supports = counted(int(np.count_nonzero(fit.alpha)), "support vector")
    if fit.is_constant:
        return (
            "Here $w = 0$: no boundary of this kernel does better than one answer for every point, "
            "so there is no boundary or margin to draw."
        )
    if model.hard or not paying:
        reached = "" if model.hard else ", so this is also the hard margin"
        return f"No training point is inside the margin{reached}. The {supports} alone fix the boundary."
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


def description(fit: Classifier | Unfitted, notation: Notation) -> str:
    """The board in words, for someone who cannot see it."""
    points = fit.points
    classes = [
        f"{counted(len(X), 'point')} of class {name}, centred on ({', '.join(map(short, X.mean(axis=0)))})"
        for sign, name in zip((-1, 1), class_labels(points.class_names), strict=True)
        if len(X := points.X[points.signs == sign])
    ]
    sentences = [f"A plot of {points.axis_names[1]} against {points.axis_names[0]}", *classes]
    if isinstance(fit, Classifier):
        figures = (f"{label} {value}" for label, value, _ in headline(fit)[:4])
        said = (f"Model: {describe(fit, notation)}", *formula(fit, notation), *figures, explanation(fit))
        return ". ".join([*sentences, *(plain(words, notation) for words in said)])
    return ". ".join([*sentences, fit.hint])
