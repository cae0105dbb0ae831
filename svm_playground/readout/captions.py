"""The settings that shaped a fit, in a line."""

from svm_core.datasets.generators import SAMPLERS
from svm_playground.scene.fits import Classifier
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Model, Scene
from svm_playground.typesetting.notation import USUAL, Notation
from svm_playground.wording import short


def settings_line(model: Model, notation: Notation = USUAL) -> str:
    parameters = {
        "gamma": notation.width_equation(model),
        "degree": f"degree {model.degree}",
        "coef0": f"r = {short(model.coef0)}",
    }
    kernel = getattr(model.k, "definition", f"{model.k.label} kernel")
    parts = [kernel, "hard margin" if model.hard else f"C = {short(model.C)}"]
    parts += [parameters[name] for name in model.k.parameters() if name in parameters]
    if model.balanced and not model.hard:
        parts.append("balanced classes")
    if model.standardise:
        parts.append("standardised")
    return ", ".join(parts)


def describe(classifier: Classifier, notation: Notation) -> str:
    return classifier.name or settings_line(classifier.model, notation)


def pin_caption(description: str, pinned: Scene, scene: Scene) -> str:
    """The pinned model, and whatever made its points differ from those on the board."""
    then, now = pinned.data, scene.data
    names = ("n", "noise", "balance") * (then.data in SAMPLERS) + ("seed", "test")
    parts = [description]
    parts += [
        f"{SETTINGS[name].label.lower()} {short(pinned.setting(name), 10)}"
        for name in names
        if pinned.setting(name) != scene.setting(name)
    ]
    if then.columns and then.columns != now.columns:
        parts.append(f"{then.columns.positive} against {then.columns.negative or 'the rest'}")
    if then.edits != now.edits:
        parts.append("points as they were then")
    return f"Pinned: {', '.join(parts)}"
