"""Changes of data or of a setting, with everything that must follow from them."""

from dataclasses import replace

import numpy as np

from svm_core import InputError
from svm_playground.scene import scales
from svm_playground.scene.hand_line import LINE_SETTINGS, change_line
from svm_playground.scene.hidden import hidden
from svm_playground.scene.points import points_of, unedited_points
from svm_playground.scene.samples import DEFAULT_COLUMNS
from svm_playground.scene.schema import LARGEST_COORDINATE
from svm_playground.scene.settings import MAX_POINTS, SETTINGS
from svm_playground.scene.state import Columns, Data, Edits, OwnPoints, Scaling, Scene
from svm_playground.scene.task_examples import (
    GENERATED,
    SUITED,
    WAVE_EPSILON,
    classes_among,
    suits,
    task_of,
    usual_nu,
)
from svm_playground.scene.task_settings import NO_PAIR, SEVERAL
from svm_playground.wording import quoted

FEWEST_OWN_TO_SPLIT = 30
# The parts of a view that mean nothing on other axes.
VIEW_OF_AXES = ("window", "ghost", "share", "point", "gammas", "pair", "slice")


def same_axes(one: Scene, other: Scene) -> bool:
    """Whether a zoom or a pinned boundary made in one scene means the same in the other."""
    first, second = unedited_points(one.data), unedited_points(other.data)
    same_upload = one.data.own is None or np.array_equal(first.X, second.X)
    return one.data.data == other.data.data and first.axis_names == second.axis_names and same_upload


def choose_data(
    scene: Scene, name: str, *, columns: Columns | None = None, own: OwnPoints | None = None
) -> Scene:
    """Put another data set on the board. New axes get their own scaling and zoom, and γ unless typed."""
    chosen = scene.with_data(data=name, columns=columns or DEFAULT_COLUMNS.get(name), own=own, edits=Edits())
    chosen = _with_task_for(chosen, scene.data).with_data(test=_test_share(scene.data, own))
    chosen = chosen.with_view(point=0, position=0).as_new_work()
    # Consent to share covers one upload, and a pinned boundary holds a copy of the last one.
    if own != scene.data.own:
        chosen = chosen.with_view(share=False, ghost=None)
    return _settled(scene, chosen)


def _with_task_for(scene: Scene, before: Data) -> Scene:
    """Data that suits only another task brings that task, and a new table brings its number of classes."""
    data = scene.data
    if not suits(data.data, data.chosen_task):
        scene = scene.with_data(task=task_of(data.data), classes=2)
    if not (data.columns or data.own):
        return scene.with_data(all_columns=False)
    names, earlier = ((each.data, each.own and each.own.class_names) for each in (data, before))
    is_new = data.chosen_task == SEVERAL and names != earlier
    return scene.with_data(classes=classes_among(data)) if is_new else scene


def _settled(before: Scene, after: Scene) -> Scene:
    """Drop what meant something only for the earlier axes, inputs or classes."""
    first, second = unedited_points(before.data), unedited_points(after.data)
    if first.class_names != second.class_names:
        after = after.with_view(pair=NO_PAIR)
    if first.others.names != second.others.names:
        after = after.with_view(slice=())
    has_same_axes = same_axes(before, after)
    if has_same_axes and first.input_names == second.input_names:
        return rescaled(after)
    if not has_same_axes:
        after = after.with_view(ghost=None, line="")
    # On the same axes, the visitor's own choice stays.
    is_own_choice = before.model.standardise != _suits_standardising(before.data) or "standardise" in hidden(
        before
    )
    if not (has_same_axes and is_own_choice):
        after = after.with_settings(standardise=_suits_standardising(after.data))
    after = rescaled(after).with_view(window=None)
    if after.data.task == "regression" and "epsilon" not in hidden(before):
        after = after.with_model(epsilon=scales.suited_epsilon(after))
    keeps_gamma = before.view.typed_gamma or (has_same_axes and "gamma" in hidden(before))
    return after if keeps_gamma else after.with_model(gamma=scales.natural_gamma(after))


def _change_task(scene: Scene, chosen: str) -> Scene:
    """A generator that does not suit the task gives way to the task's example. Other points stay."""
    data, model = scene.data, scene.model
    if chosen == data.chosen_task:
        return scene
    task, classes = ("classify", classes_among(data)) if chosen == SEVERAL else (chosen, 2)
    changed = scene.with_data(task=task, classes=classes).with_view(ghost=None, position=0, gammas=())
    if model.nu == usual_nu(data.task) and "nu" not in hidden(scene):
        changed = changed.with_model(nu=usual_nu(task))
    is_suited = suits(data.data, chosen)
    is_wave = task == "regression" and not is_suited
    if model.k.is_linear and (task == "one-class" or is_wave):
        changed = changed.with_model(kernel="rbf")
    if is_wave and model.epsilon == SETTINGS["epsilon"].default and "epsilon" not in hidden(scene):
        changed = changed.with_model(epsilon=WAVE_EPSILON)
    return _with_other_points(scene, changed) if is_suited else choose_data(changed, SUITED[chosen][0])


def _with_other_points(before: Scene, after: Scene) -> Scene:
    """The same source, asked for other classes or columns. Drawn points stay, and so do edits that can."""
    if not np.array_equal(unedited_points(before.data).X, unedited_points(after.data).X):
        after = _with_only_added(after).with_view(point=0, window=None)
    return _settled(before, after)


def _with_only_added(scene: Scene) -> Scene:
    """The points that were moved or erased no longer exist; drawn ones stay."""
    changed = scene.with_data(edits=replace(scene.data.edits, changed=(), removed=()))
    check_size(changed)
    return changed


def _suits_standardising(data: Data) -> bool:
    return (data.task == "regression" or not _is_exercise(data.own)) and scales.needs_standardising(data)


def _is_exercise(own: OwnPoints | None) -> bool:
    """An exercise's answer is that for all of its few points, in their own units."""
    return own is not None and own.count - len(own.held or ()) < FEWEST_OWN_TO_SPLIT


def _trains_on_all(own: OwnPoints | None) -> bool:
    return _is_exercise(own) or (own is not None and own.held == frozenset())


def _test_share(before: Data, own: OwnPoints | None) -> float:
    """The data that follows an unsplit file is split again."""
    if _trains_on_all(own):
        return 0.0
    return float(SETTINGS["test"].default) if _trains_on_all(before.own) and not before.test else before.test


def return_to(scene: Scene, earlier: Scene) -> Scene:
    """Bring back earlier work as it was left, on the page that is open. What a link hides stays as it is."""
    recipe = {name: scene.setting(name) for name in ("n", "noise", "balance")}
    fixed = {name: scene.setting(name) for name in hidden(scene) if hasattr(scene.model, name)}
    view = {name: getattr(earlier.view, name) for name in VIEW_OF_AXES}
    view["typed_gamma"] = (scene if "gamma" in fixed else earlier).view.typed_gamma
    returned = replace(scene, data=replace(earlier.data, **recipe), model=earlier.model)
    return returned.with_model(**fixed).with_view(**view, position=0)


def rescaled(scene: Scene) -> Scene:
    scaling = scales.standard_scaling(scene.data) if scene.model.standardise else Scaling()
    return scene.with_model(scaling=scaling)


def change_setting(scene: Scene, name: object, value: object) -> Scene:
    if not isinstance(name, str) or name not in SETTINGS or name == "data":
        raise InputError(f"There is no setting {quoted(name)}.")
    if name in LINE_SETTINGS:
        return change_line(scene, name, SETTINGS[name].check(value))
    if name == "task":
        return _change_task(scene, SETTINGS[name].check(value))
    changed = scene.with_settings(**{name: SETTINGS[name].check(value)})
    if changed == scene:
        return scene
    if name == "classes" and scene.data.task != "classify":
        raise InputError("This task has no other number of classes.")
    if name in ("classes", "all_columns"):
        return _with_other_points(scene, changed)
    if name == "strategy":
        return changed.with_view(pair=NO_PAIR)
    if name in ("view", "problem"):
        return changed.with_view(position=0)
    if name == "standardise":
        changed = rescaled(changed)
        if scene.data.task == "regression":
            # The tube keeps its height on the board.
            epsilon = scene.model.epsilon * scene.model.scaling.y_unit / changed.model.scaling.y_unit
            changed = changed.with_model(epsilon=min(float(f"{epsilon:.4g}"), LARGEST_COORDINATE))
        # A window around all the points is fitted again, since its shape suited the old units.
        if scene.view.window and scales.holds(scene.view.window, points_of(scene.data).X):
            changed = changed.with_view(window=None)
        if scene.view.typed_gamma:
            return changed
        # γ keeps its meaning in the new units. Whole powers of ten make the switch exactly reversible.
        shift = scales.gamma_decade(changed) - scales.gamma_decade(scene)
        return changed.with_model(gamma=scales.clamp_gamma(float(f"{scene.model.gamma * 10**shift:.12g}")))
    if name in ("n", "noise", "balance", "seed") and scene.data.data in GENERATED:
        changed = _with_only_added(changed)
    return rescaled(changed) if SETTINGS[name].part == "data" else changed


def check_size(scene: Scene) -> None:
    edits = scene.data.edits
    if len(unedited_points(scene.data)) + len(edits.added) - len(edits.removed) > MAX_POINTS:
        raise InputError(f"The board holds at most {MAX_POINTS:,} points.")
