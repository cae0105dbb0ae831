"""What a link or a lesson hides. The visitor could not change it back, so nothing may change it."""

from svm_playground.scene.settings import HIDEABLE, SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import UNUSED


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
        names |= {"hard", "balanced", "nu", "epsilon"}
    # A change of task can change any of these.
    if names & {"data", "kernel", "C"} or scene.view.lesson:
        names.add("task")
    if "data" in names and not scene.view.lesson:
        names.add("all_columns")
    # While the hard margin cannot be switched off, C stays at ∞.
    if "hard" in names and scene.model.hard:
        names.add("C")
    if "formula" in names:
        names |= {"phi", "k_text"}
    if "data" in names:
        names |= {"standardise", "n", "noise", "balance", "seed", "test", "classes"}
    return names


def hidden_changes(before: Scene, after: Scene) -> list[str]:
    """The settings that `before` hides and `after` has another value for."""
    names = hidden(before)
    return [name for name in SETTINGS if name in names and before.setting(name) != after.setting(name)]


def hideable(scene: Scene) -> dict[str, str]:
    """The controls that this task has, and any that are hidden already."""
    data = scene.data
    absent = {*UNUSED[data.chosen_task], *["pair"] * (data.class_count <= 2)}
    absent |= set() if data.all_columns else {"all_columns", "slice"}
    return {name: label for name, label in HIDEABLE.items() if name not in absent or name in scene.view.hide}
