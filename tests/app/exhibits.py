"""Reading the exhibit beside the board, and pressing its buttons."""

import re

import numpy as np

from svm_playground.scene.actions import apply_action
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import model_inputs
from svm_playground.session import Session
from tests.app.visits import act
from tests.scenes import (
    blocks_in,
    frame_of,
    traces_of,
    words_of,
)


def exhibit(scene):
    return frame_of(scene)["exhibit"]


def buttons(scene):
    return {block["label"]: block["actions"] for block in blocks_in(exhibit(scene), "button")}


def pressed(scene, label):
    for action in buttons(scene)[label]:
        scene = apply_action(scene, action)
    return scene


def table_of(scene):
    block = next(blocks_in(exhibit(scene), "table"))
    return [dict(zip(block["header"], row, strict=True)) for row in block["rows"]]


def plotted(scene):
    """The chart's points by their numbers, with each one's colour."""
    return {
        number: (x, y, trace["marker"]["color"])
        for trace in traces_of(scene)
        for number, x, y in zip(trace.get("customdata", ()), trace["x"], trace["y"], strict=False)
    }


def places_of(scene, numbers):
    found = plotted(scene)
    return np.array([found[number][:2] for number in numbers]).T


def training(scene):
    points = points_of(scene.data)
    return points.among(~points.is_test), model_inputs(points, scene.model)[~points.is_test]


def assert_is_sound(scene):
    """It has something to say, in finite numbers, and no formula is left as source."""
    blocks = exhibit(scene)
    assert (words := words_of(blocks)).strip()
    assert not re.search(r"\b(nan|inf)\b|\$", words)
    return {block.get("tone", block["kind"]) for block in blocks_in(blocks)}


def table_with(count, gaps=0, names=("no", "yes")):
    X = np.random.RandomState(1).normal(size=(count, 6)).round(3)
    classes = np.arange(count) % len(names)
    X[:, 5] += 3 * classes
    cells = [[*map(str, row), names[k]] for row, k in zip(X, classes, strict=True)]
    for row in cells[:gaps]:
        row[4] = ""
    return "\n".join(map(",".join, [[*"abcdef", "label"], *cells]))


def scene_in(session: Session, **settings):
    for name, value in settings.items():
        act(session, "set", name, value=value)
    return session.visit.scene
