"""What a link or a lesson hides. The visitor could not change it back, so nothing may change it."""

from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene


def is_asking(scene: Scene) -> bool:
    """A lesson has questions of its own."""
    return bool(scene.view.ask) and not scene.view.lesson


def hidden(scene: Scene) -> set[str]:
    """The names in `hide`, and the settings whose controls go with them."""
    names = set(scene.view.hide)
    # A question is about these points and this model.
    if is_asking(scene):
        names |= {"data", "tools", *(name for name, setting in SETTINGS.items() if setting.part == "model")}
    # A link that hides C means its switches too. A lesson names each control that it shows.
    if "C" in names and not scene.view.lesson:
        names |= {"hard", "balanced"}
    # While the hard margin cannot be switched off, C stays at ∞.
    if "hard" in names and scene.model.hard:
        names.add("C")
    if "formula" in names:
        names |= {"phi", "k_text"}
    if "data" in names:
        names |= {"standardise", "n", "noise", "balance", "seed", "test"}
    return names


def hidden_changes(before: Scene, after: Scene) -> list[str]:
    """The settings that `before` hides and `after` has another value for."""
    names = hidden(before)
    return [name for name in SETTINGS if name in names and before.setting(name) != after.setting(name)]
