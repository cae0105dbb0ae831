"""The settings that shaped a fit, in a line."""

from svm_playground.scene.fits import Classifier
from svm_playground.scene.pairs import pair_name
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Model, Scene
from svm_playground.scene.task_examples import GENERATED
from svm_playground.scene.task_fits import TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL, STRATEGY, TASKS, UNUSED, WITHOUT_CLASSES
from svm_playground.typesetting.notation import USUAL, Notation
from svm_playground.wording import short


def settings_line(model: Model, notation: Notation = USUAL, task: str = "classify") -> str:
    parameters = {
        "gamma": notation.width_equation(model),
        "degree": f"degree {model.degree}",
        "coef0": f"r = {short(model.coef0)}",
    }
    kernel = getattr(model.k, "definition", f"{model.k.label} kernel")
    values = {
        "C": "hard margin" if model.hard else f"C = {short(model.C)}",
        "nu": f"ν = {short(model.nu, 4)}",
        "epsilon": f"ε = {short(model.epsilon)}",
        "strategy": STRATEGY.options[model.strategy].lower(),
    }
    parts = [TASKS[task]] * (task in WITHOUT_CLASSES) + [kernel]
    parts += [words for name, words in values.items() if name not in UNUSED[task]]
    parts += [parameters[name] for name in model.k.parameters() if name in parameters]
    if model.balanced and not model.hard:
        parts.append("balanced classes")
    if model.standardise:
        parts.append("standardised")
    return ", ".join(parts)


def describe(fit: Classifier | TaskFit, notation: Notation) -> str:
    points = fit.points
    if isinstance(fit, Classifier) and fit.name:
        return fit.name
    line = settings_line(fit.model, notation, points.task)
    if isinstance(fit, Voting) and fit.focus is not None and points.task == SEVERAL:
        line += f", {pair_name(fit.contests[fit.focus], points.class_names)}"
    return line + f", a slice of {len(points.input_names)} columns" * points.is_wide


def pin_caption(description: str, pinned: Scene, scene: Scene) -> str:
    """The pinned model, and whatever made its points differ from those on the board."""
    then, now = pinned.data, scene.data
    names = ("n", "noise", "balance") * (then.data in GENERATED) + ("seed", "test")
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
