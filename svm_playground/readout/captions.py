"""The settings that shaped a fit, in a line."""

from svm_core.datasets.generators import SAMPLERS
from svm_playground.scene.fits import Classifier
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Model, Scene
from svm_playground.wording import short

_PARAMETERS = {"gamma": "γ = {}", "degree": "degree {}", "coef0": "r = {}"}


def settings_line(model: Model) -> str:
    parts = [f"{model.k.label} kernel", "hard margin" if model.hard else f"C = {short(model.C)}"]
    parts += [_PARAMETERS[name].format(short(getattr(model, name))) for name in model.k.parameters()]
    if model.balanced and not model.hard:
        parts.append("balanced classes")
    if model.standardise:
        parts.append("standardised")
    return ", ".join(parts)


def describe(classifier: Classifier) -> str:
    return classifier.name or settings_line(classifier.model)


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
