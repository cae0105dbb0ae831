"""The figures, formula and sentence of each task beyond two classes and a C. They never name a class."""

import math

import numpy as np

from svm_core.linalg import Array
from svm_playground.readout.equations import kernel_line, signed, tidied, tidy_b
from svm_playground.readout.figures import Figure, accuracy, share, supports, verdict
from svm_playground.scene.fits import Fitted, NuFitted, Unfitted
from svm_playground.scene.points import Points
from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.typesetting.notation import Notation
from svm_playground.wording import capitalised, counted, short

_ACCURACY = ("Train accuracy", "Test accuracy")
# The figures in view. The others wait behind More.
_MAIN = {
    "classify": (*_ACCURACY, "Margin width", "Support vectors"),
    "several": (*_ACCURACY, "SVMs", "Support vectors"),
    "nu": (*_ACCURACY, "With slack", "Support vectors", "Equivalent C"),
    "regression": ("Train error", "Test error", "In the tube", "Support vectors"),
    "one-class": ("Outliers", "Test outliers", "Support vectors"),
}
_MOST_WEIGHTS = 6
_Values = dict[str, tuple[str, str]]


def main_labels(points: Points) -> list[str]:
    return [label for label in _MAIN[points.task] if points.is_test.any() or not label.startswith("Test")]


def headline(fit: TaskFit | Fitted | Unfitted) -> list[Figure]:
    values = {} if isinstance(fit, Unfitted) else _values(fit)
    labels = main_labels(fit.points)
    labels += [label for label in values if label not in _MAIN[fit.points.task]] or ["Certificate"]
    return [Figure(label, *values.get(label, ("–", ""))) for label in labels]


def _values(fit: TaskFit | Fitted) -> _Values:
    values = {"Support vectors": supports(fit)}
    if isinstance(fit, Curve):
        values |= _of_curve(fit)
    elif isinstance(fit, Region):
        values |= _bounds_of_nu(fit, "Outliers")
        values |= {"Test outliers": share(fit.wrong[test])} if (test := fit.points.is_test).any() else {}
    else:
        values |= {label: accuracy(fit, test=label != _ACCURACY[0]) for label in _ACCURACY} | _of_part(fit)
    if isinstance(fit, Voting) and fit.points.task == "several":
        values["SVMs"] = str(len(fit.parts)), f"one for each {'class' if fit.is_against_rest else 'pair'}"
    if fit.points.task == "nu":
        values |= _bounds_of_nu(fit, "With slack")
        values["Equivalent C"] = short(fit.model.C), "gives the same fit"
    # With ν, what counts is how many points have slack.
    if fit.points.task not in ("nu", "one-class") and not np.isnan(fit.slack).all():
        over = counted(int(np.sum(fit.slack > 0)), "point")
        values["Total slack"] = short(np.nansum(fit.slack)), f"$Σᵢξᵢ$ over {over}"
    return values | {
        "Certificate": ("Not proved", "the kernel has a flaw") if fit.flaw else verdict(fit.certificate)
    }


def _of_part(fit: TaskFit | Fitted) -> _Values:
    """The margin of the one two-class SVM that is drawn."""
    if isinstance(fit, Voting) and fit.focus is not None:
        norm = fit.parts[fit.focus].w_norm
    elif isinstance(fit, Fitted):
        norm = fit.w_norm
    else:
        return {}
    if fit.flaw:
        return {"Margin width": ("–", "$‖w‖$ has no meaning")}
    space = " in all columns" if fit.points.is_wide else " standardised" * fit.model.standardise
    where = space if fit.model.k.is_linear else " in feature space"
    return {"Margin width": (short(2 / norm if norm else math.inf), f"$2/‖w‖${where}")}


def _bounds_of_nu(fit: TaskFit | Fitted, paying: str) -> _Values:
    training, nu = ~fit.points.is_test, short(fit.model.nu, 4)
    (slack, with_slack), (support, supporting) = (
        share(fit.slack[training] > 0),
        share(fit.alpha[training] > 0),
    )
    return {
        paying: (slack, f"{with_slack}, at most $ν = {nu}$"),
        "Support vectors": (support, f"{supporting}, at least $ν$"),
    }


def root_mean_square(errors: Array) -> float:
    return math.hypot(*errors) / math.sqrt(len(errors))


def _of_curve(fit: Curve) -> _Values:
    points = fit.points
    straight = fit.predicted_by_least_squares
    values = {"In the tube": share(fit.slack[~points.is_test] == 0)}
    for label, rows in (("Train error", ~points.is_test), ("Test error", points.is_test)):
        if rows.any():
            ours, theirs = (
                _error((points.X[:, 1] - each)[rows], points) for each in (fit.predicted, straight)
            )
            values[label] = ours, f"RMS; least squares {theirs}"
    return values


def _error(errors: Array, points: Points) -> str:
    """Without the rounding error of a perfect fit."""
    size = root_mean_square(errors)
    return short(size if size > 1e-12 * np.abs(points.X[:, 1]).max() else 0)


def formula(fit: TaskFit, notation: Notation) -> list[str]:
    model, decision = fit.model, fit.decision
    x, is_curve = "x̃" if model.standardise else "x", isinstance(fit, Curve)
    if decision is None:
        assert isinstance(fit, Voting)
        lines = [f"The class with the {'largest $f(x)$' if fit.is_against_rest else 'most votes'} wins"]
    elif decision.w is None:
        weight = "(αᵢ − αᵢ^*)" if is_curve else "αᵢ" if isinstance(fit, Region) else "αᵢyᵢ"
        lines = [f"$f(x) = Σᵢ{weight} k({x}ᵢ, {x}) {signed(short(tidy_b(decision.b)))}$"]
    else:
        # The second column is not an input of regression, nor of a number line.
        w = tidied(np.delete(decision.w, 1) if is_curve or fit.points.has_one_feature else decision.w)
        parts = [*map(short, w[:_MOST_WEIGHTS]), *["⋯"] * (len(w) > _MOST_WEIGHTS)]
        vector = parts[0] if len(parts) == 1 else f"({',$ $'.join(parts)})"
        lines = [f"$f(x) = w·{x} {signed(short(tidy_b(decision.b)))}$", f"$w = {vector}$"]
    if not model.k.is_linear:
        lines += kernel_line(model, len(fit.points.input_names), notation)
    if model.standardise and decision is not None:
        lines.append("$x̃$ is $x$, standardised." + " So are this $f$, $ε$ and $ξ$." * is_curve)
    return lines


def tie_rule(fit: Voting) -> str:
    if fit.is_against_rest:
        return "Where no SVM says yes, or several do (hatched), the largest f still wins."
    return "Where the votes tie (hatched), the first of the tied classes in the key wins."


def explanation(fit: TaskFit | NuFitted) -> str:
    return " ".join(
        filter(None, [fit.caveat, _of_slice(fit.points), "" if fit.caveat else _what_happened(fit)])
    )


def _of_slice(points: Points) -> str:
    count = len(points.input_names)
    return f"This is a slice, but each point's marks come from all {count} columns." * points.is_wide


def _what_happened(fit: TaskFit | NuFitted) -> str:
    training = ~fit.points.is_test
    paying, supporting = int(np.sum(fit.slack > 0)), int(np.sum(np.abs(fit.alpha) > 0))
    if isinstance(fit, Curve):
        if not supporting:
            return "A level tube holds every training point, so the curve is flat."
        if not paying:
            return f"The tube holds every training point. Its walls touch {supporting:,} of them."
        return (
            f"An error of up to $ε$ is free. Slack is paid for {counted(paying, 'point')} outside the tube."
        )
    if isinstance(fit, Region):
        left_out = f"The region leaves out {_some(paying, 'training point')}, {_allowance(fit)}."
        return left_out + " This kernel only parts points from the origin; RBF encloses them." * (
            not fit.model.k.is_local
        )
    if fit.points.task == "nu":
        has_slack = capitalised(f"{_some(paying, 'point')} {'have' if paying > 1 else 'has'} slack")
        return f"{has_slack}, {_allowance(fit)}. $C = {short(fit.model.C)}$ gives the same boundary."
    assert isinstance(fit, Voting)
    if fit.focus is None:
        absent = len(fit.points.class_names) - len(np.unique(fit.points.members[training]))
        return "A class without training points takes no part. " * bool(absent) + tie_rule(fit)
    errors = int(np.sum(training & fit.on_wrong_side))
    which = "This SVM does not see the faded classes. " if (fit.sides == 0).any() else ""
    if not paying:
        return f"{which}No training point is inside its margin."
    payers = f"{counted(paying, 'training point')} {'pays' if paying == 1 else 'pay'}"
    return f"{which}{payers} slack; {errors:,} {'is' if errors == 1 else 'are'} on the wrong side."


def _some(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}"


def _allowance(fit: TaskFit | NuFitted) -> str:
    most = math.floor(fit.model.nu * len(fit.points.training_signs) + 1e-9)
    return f"and $ν = {short(fit.model.nu, 4)}$ allows {f'up to {most:,}' if most else 'none'}"
