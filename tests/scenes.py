"""Ways to build a Scene in a test."""

from urllib.parse import parse_qsl

import numpy as np

from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import choose_data
from svm_playground.scene.link import read_link
from svm_playground.scene.points import points_of
from svm_playground.scene.state import OwnPoints, Scene


def opened(query):
    return read_link(dict(parse_qsl(query, keep_blank_values=True)))


def linked(query):
    scene, notices = opened(query)
    assert notices == []
    return scene


def uploaded(X, signs, axes=("a", "b"), classes=("no", "yes")):
    rows = np.column_stack([X, signs]).astype(float).tobytes()
    return choose_data(Scene(), "own", own=OwnPoints(axes, classes, rows))


def drawn(rows, query=""):
    scene = linked(f"data=blank&{query}")
    for row in rows:
        scene = apply_action(scene, {"type": "add", "point": list(row)})
    return scene


def edited(scene, kind, index, **more):
    at = points_of(scene.data).X[index].tolist()
    return apply_action(scene, {"type": kind, "index": int(index), "at": at, **more})
