"""What a lesson can say about a fit, such as `train_errors == 0`, and how it changes a scene to say it."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from svm_core import InputError
from svm_playground.lessons.measures import ANY_SCENE, FAMILY_OF, Moment
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.points import points_of
from svm_playground.scene.setting_kinds import Number, Switch
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.slices import in_slice, slider_values
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import SLICE_SLIDERS
from svm_playground.wording import quoted


class Situation(Moment):
    def meets(self, conditions: "Iterable[Condition]") -> bool:
        return all(condition.holds(self) for condition in conditions)


_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "==": lambda value, stated: math.isclose(value, stated, rel_tol=1e-6, abs_tol=1e-9),
    "~": lambda value, stated: math.isclose(value, stated, rel_tol=0.02),
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
# A lesson may also name each slider of the slice.
CHANGEABLE = SETTINGS | SLICE_SLIDERS
_NUMERIC_SETTINGS = [name for name, setting in CHANGEABLE.items() if isinstance(setting, Number | Switch)]


@dataclass(frozen=True)
class Condition:
    text: str
    fact: str
    point: int | None
    comparison: str
    stated: float

    def unmet_need(self, now: Situation) -> str:
        """What the fact is about, if the fit is something else."""
        family = FAMILY_OF.get(self.fact)
        return family.needs if family and (isinstance(now.fit, Unfitted) or not family.takes(now.fit)) else ""

    def value(self, now: Situation) -> float:
        """NaN if the fact needs a fit or a point that is not there. No comparison holds then."""
        if self.fact in ANY_SCENE:
            return ANY_SCENE[self.fact](now)
        if self.fact in _NUMERIC_SETTINGS:
            return number_in(now.scene, self.fact)
        if self.unmet_need(now):
            return math.nan
        try:
            found = FAMILY_OF[self.fact].facts[self.fact](now, now.fit)
        except InputError:
            return math.nan
        if self.point is not None:
            found = next(iter(found[now.fit.points.ids == self.point - 1]), math.nan)
        return float(found)

    def holds(self, now: Situation) -> bool:
        return _COMPARISONS[self.comparison](self.value(now), self.stated)


def number_in(scene: Scene, name: str) -> float:
    """A numeric setting's value, or NaN for the slider of a column that is not there."""
    return scene.setting(name) if name in SETTINGS else slider_values(scene).get(name, math.nan)


def read_condition(text: str) -> Condition:
    parts = re.fullmatch(
        r"(\w+)(?:\[([0-9]{1,6})\])? *(==|~|<=?|>=?) *(-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?)", text.strip()
    )
    if not parts:
        raise InputError(f"{quoted(text)} is not a condition such as “train_errors == 0”.")
    fact, point, comparison, stated = parts.groups()
    if (name := fact + "[]" * bool(point)) not in (*ANY_SCENE, *FAMILY_OF, *_NUMERIC_SETTINGS):
        raise InputError(f"there is no fact {quoted(fact)}{' about a point' * bool(point)}.")
    return Condition(text.strip(), name, int(point) if point else None, comparison, float(stated))


def changed(scene: Scene, changes: str) -> Scene:
    """Apply settings as in a link, and the edits `move=point,x,y`, `erase=point` and `add=x,y,class`."""
    for name, text in parse_qsl(changes, keep_blank_values=True):
        if setting := CHANGEABLE.get(name):
            scene = change_setting(scene, *in_slice(scene, name, setting.parse(text)))
        elif name in ("move", "erase", "add"):
            # A lesson's edit may land off the screen, so the axes need not hold still.
            scene = _edited(scene, name, text).with_view(window=scene.view.window)
        else:
            raise InputError(f"{quoted(name)} is neither a setting nor move, erase or add.")
    return scene


def _edited(scene: Scene, kind: str, text: str) -> Scene:
    points = points_of(scene.data)
    try:
        numbers = [float(word) for word in text.split(",")]
        if kind == "add":
            return apply_action(scene, {"type": "add", "point": numbers})
        index = (points.ids + 1).tolist().index(numbers[0])
    except ValueError:
        raise InputError(f"{kind}={quoted(text)} does not name a point with plain numbers.") from None
    return apply_action(
        scene, {"type": kind, "index": index, "at": points.X[index].tolist(), "to": numbers[1:]}
    )
