"""Which data suits which task, and what a link means when it names only one of the two."""

from typing import Any

from svm_core.datasets.beyond_two import CLOUDS, CURVES, OF_SEVERAL, UNLABELLED
from svm_core.datasets.generators import SAMPLERS
from svm_core.datasets.samples import SAMPLES
from svm_playground.scene.state import Data
from svm_playground.scene.task_settings import NU, SEVERAL

GENERATED = (*SAMPLERS, *UNLABELLED)
_OF_TWO = (*SAMPLERS, "six-points", "number-line")
# Beside tables and drawings, which suit any task. The first is the task's example.
SUITED = {
    "classify": _OF_TWO,
    "nu": _OF_TWO,
    SEVERAL: tuple(OF_SEVERAL),
    "regression": tuple(CURVES),
    "one-class": (*CLOUDS, "moons", "circles", "spirals"),
}
# With ν = 0.5, half of the points would be outliers.
_ONE_CLASS_NU = 0.1
# A tube that holds most of the example's points.
WAVE_EPSILON = 0.3


def suits(name: str, task: str) -> bool:
    return name in (*SUITED[task], *SAMPLES, "blank", "own")


def task_of(name: str) -> str:
    return "regression" if name in CURVES else "one-class" if name in CLOUDS else "classify"


def usual_nu(task: str) -> float:
    return _ONE_CLASS_NU if task == "one-class" else float(NU.default)


def classes_among(data: Data) -> int:
    """How many classes "Several classes" begins with: enough for every point that is already there."""
    drawn = (*data.edits.added, *(point for _, point in data.edits.changed))
    return max(3, len(data.own.class_names) if data.own else 0, *(point.sign + 1 for point in drawn))


def implied(given: dict[str, Any]) -> dict[str, Any]:
    """The settings as a Scene holds them. Format 1 has no task and none of these data, so it is unchanged."""
    settings = {"task": task_of(given.get("data", "")), **given}
    if settings["task"] == SEVERAL:
        settings |= {"task": "classify", "classes": max(given.get("classes", 3), 3)}
    task = settings["task"]
    if task != "classify":
        settings["classes"] = 2
    if "data" not in given:
        settings["data"] = SUITED[task][0]
    if task == "one-class" or (task == "regression" and settings["data"] in ("wave", "step")):
        settings.setdefault("kernel", "rbf")
    return {"nu": usual_nu(task), **settings}


def thumbnail_of(name: str, data: Data) -> str:
    """The task's own picture of a data set, if it has one. A link can bring it data that has none."""
    task = data.chosen_task
    return f"{name}:{task}" if data.class_count != 2 and name in (*SUITED[task], *SAMPLES) else name
