"""Ways to build a Scene in a test, and to read its frame."""

import base64
import json
from urllib.parse import parse_qsl

import numpy as np

from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.exports.figure import USUAL_SIZE
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import choose_data
from svm_playground.scene.link import read_link
from svm_playground.scene.points import points_of
from svm_playground.scene.state import OwnPoints, Scene
from svm_playground.session.frame import build_frame
from svm_playground.typesetting import typeset
from svm_playground.typesetting.notation import USUAL
from svm_playground.views.shown import show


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


def typeset_frame_of(scene):
    """The frame once any long work is done, as the browser receives it."""
    while (frame := build_frame(show(scene), 1.5))["working"]:
        pass
    return json.loads(json.dumps(frame, allow_nan=False))


def frame_of(scene):
    return read_aloud(typeset_frame_of(scene))


def _is_node(part):
    return (
        isinstance(part, list | tuple)
        and len(part) > 1
        and isinstance(part[1], dict)
        and isinstance(part[0], str)
    )


def _spelled(node):
    if isinstance(node, str):
        return node
    tag, attributes, *children = node
    parts = [_spelled(child) for child in children]
    if tag == "mo" and parts[0] in "=+−<>≤≥×" and attributes.get("form") != "prefix":
        return f" {parts[0]} "
    joint = {"mfrac": "/", "msub": "_", "msup": "^"}.get(tag, "")
    return joint.join(parts).replace(",", ", ") if tag == "mo" else joint.join(parts)


def read_aloud(part):
    """With all typeset words as one-line text, such as "b = 1/2 + x_1"."""
    if isinstance(part, dict):
        return {name: read_aloud(value) for name, value in part.items()}
    if not isinstance(part, list | tuple):
        return part
    return "".join(map(_spelled, part)) if any(map(_is_node, part)) else list(map(read_aloud, part))


def said(source):
    """How words with $…$ mathematics read in a frame."""
    return read_aloud(typeset(source, USUAL))


def downloaded(scene, label):
    download = next(download for download in DOWNLOADS if download.label == label)
    return download.describe(show(scene), USUAL_SIZE)


def blocks_in(blocks, kind=None):
    for block in blocks:
        if kind in (None, block["kind"]):
            yield block
        yield from blocks_in(block.get("blocks", []), kind)


def words_of(blocks):
    words = []
    for block in blocks_in(read_aloud(blocks)):
        words += [block.get("text", ""), block.get("label", "")]
        words += [" ".join(parts) for parts in block.get("items", []) + block.get("rows", [])]
    return "\n".join(words)


def traces_of(scene, figure=0):
    """A figure's traces, with Plotly's typed arrays unpacked."""

    def unpacked(value):
        if not (isinstance(value, dict) and "bdata" in value):
            return value
        shape = [int(size) for size in value["shape"].split(",")]
        return np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"]).reshape(shape)

    block = list(blocks_in(frame_of(scene)["exhibit"], "figure"))[figure]
    return [{key: unpacked(value) for key, value in trace.items()} for trace in block["figure"]["data"]]
