"""A Scene as JSON: the scene file, and the part of a link that nobody types. See docs/scenes.md."""

import json
import re
from dataclasses import replace
from typing import cast

import numpy as np

from svm_core import InputError
from svm_playground.scene import scales
from svm_playground.scene.changes import check_size, rescaled
from svm_playground.scene.points import unedited_points
from svm_playground.scene.samples import DEFAULT_COLUMNS
from svm_playground.scene.schema import (
    LARGEST_COORDINATE,
    Box,
    Document,
    Row,
    StoredColumns,
    StoredEdits,
    StoredFit,
    StoredPoints,
    checked,
    parsed,
)
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Columns, Edits, OwnPoints, Point, Scaling, Scene, Typed, Window
from svm_playground.scene.task_examples import implied
from svm_playground.scene.task_settings import MAX_CLASSES
from svm_playground.wording import quoted

FORMAT = "svm-playground-scene"
# Format 2 only adds to format 1, so one reader takes both.
VERSION = 2
MAX_FILE_MB = 5


def to_document(scene: Scene) -> Document:
    document = cast(Document, _stored_fit(scene))
    if own := scene.data.own:
        document["points"] = stored_points(own)
    if scene.view.window:
        document["window"] = scene.view.window
    if scene.view.ghost:
        document["ghost"] = _stored_fit(scene.view.ghost)
    return document


def _stored_fit(scene: Scene) -> StoredFit:
    """Without uploaded points, which a ghost shares with its scene."""
    data, stored = scene.data, StoredFit(settings=scene.stored_settings())
    if data.columns:
        x, y, positive, negative, without = data.columns
        stored["columns"] = columns = StoredColumns(x=x, y=y, positive=positive, negative=negative)
        if without:
            columns["without"] = without
    if data.edits != Edits():
        stored["edits"] = {
            "changed": [(index, *point) for index, point in data.edits.changed],
            "removed": list(data.edits.removed),
            "added": list(data.edits.added),
        }
    if data.edits.slices:
        stored["edits"]["slices"] = list(map(dict, data.edits.slices))
    if typed := data.edits.typed:
        axes, classes, extent = typed
        stored["edits"]["typed"] = {"axes": axes, "classes": classes, "extent": extent}
    if scene.model.standardise:
        stored["scaling"] = scene.model.scaling
    return stored


def stored_points(own: OwnPoints) -> StoredPoints:
    rows: list[Row] = [(x, y, int(sign)) for x, y, sign in np.frombuffer(own.rows).reshape(-1, 3).tolist()]
    stored = StoredPoints(axes=own.axis_names, classes=own.class_names, rows=rows)
    if own.held is not None:
        stored["held"] = sorted(own.held)
    if own.other_names:
        others = np.frombuffer(own.others).reshape(-1, len(own.other_names))
        stored["others"] = {"names": own.other_names, "rows": others.tolist()}
    return stored


def _read_points(stored: StoredPoints) -> OwnPoints:
    rows = np.array([read_point(row) for row in stored["rows"]], dtype=float).reshape(-1, 3)
    if (last := int(rows[:, 2].max(initial=1))) >= max(len(stored["classes"]), 2):
        raise InputError(f"a point has class {last}, which has no name. The first two classes are -1 and 1.")
    held = frozenset(stored["held"]) if "held" in stored else None
    if held and max(held) >= len(rows):
        raise InputError(f"it holds out a point that its {len(rows):,} points do not include.")
    across, up = stored["axes"]
    # Only a number line has a second axis without a name.
    own = OwnPoints((across, up or "x₂" * bool(rows[:, 1].any())), stored["classes"], rows.tobytes(), held)
    if not (others := stored.get("others")):
        return own
    names = others["names"]
    if len(set(names)) < len(names) or list(map(len, others["rows"])) != [len(names)] * len(rows):
        raise InputError("its other columns need distinct names, and a value in each for every point.")
    return replace(own, other_names=names, others=np.array(others["rows"], dtype=float).tobytes())


def from_document(value: object) -> Scene:
    """Check every part and build the Scene. What is left out takes its default for this data."""
    document, own = checked(value, Document), None
    if points := document.get("points"):
        own = _read_points(points)
    scene = _read_fit(document, own).with_view(window=read_window(document.get("window")))
    if "ghost" in document:
        scene = scene.with_view(ghost=_read_fit(document["ghost"], own).as_pin())
    return scene.as_new_work()


def _read_fit(stored: StoredFit, own: OwnPoints | None) -> Scene:
    given = stored["settings"]
    if unknown := given.keys() - SETTINGS.keys():
        raise InputError(f"there is no setting {quoted(min(unknown))}.")
    values = {name: SETTINGS[name].check(value) for name, value in given.items()}
    scene = Scene().with_settings(**implied(values))
    if (scene.data.data == "own") != (own is not None):
        raise InputError("its points and its choice of data set disagree.")
    columns = DEFAULT_COLUMNS.get(scene.data.data)
    if columns and (chosen := stored.get("columns")):
        columns = Columns(
            chosen["x"], chosen["y"], chosen["positive"], chosen.get("negative"), chosen.get("without", ())
        )
    scene = scene.with_data(own=own, columns=columns)
    scene = scene.with_data(edits=_read_edits(stored.get("edits", {}), len(unedited_points(scene.data))))
    check_size(scene)
    if "standardise" not in given:
        scene = scene.with_settings(standardise=scales.needs_standardising(scene.data))
    is_scaled = scene.model.standardise and "scaling" in stored
    scene = scene.with_model(scaling=Scaling(*stored["scaling"])) if is_scaled else rescaled(scene)
    return scene if "gamma" in given else scene.with_model(gamma=scales.natural_gamma(scene))


def _read_edits(stored: StoredEdits, size: int) -> Edits:
    changed = {row[0]: read_point(row[1:]) for row in stored.get("changed", [])}
    removed = set(stored.get("removed", []))
    if max([-1, *changed, *removed]) >= size:
        raise InputError(f"it edits a point that its {size:,} points do not include.")
    added = tuple(map(read_point, stored.get("added", [])))
    slices = tuple(tuple(place.items()) for place in stored.get("slices", [])[: len(added)])
    given = None if size else stored.get("typed")
    typed = Typed(given["axes"], given["classes"], Window(*given["extent"])) if given else None
    return Edits(tuple(sorted(changed.items())), tuple(sorted(removed)), added, typed, slices)


def read_point(row: Row) -> Point:
    x, y, sign = row
    if sign not in (-1, *range(1, MAX_CLASSES)):
        raise InputError(f"a point's class must be -1, or from 1 to {MAX_CLASSES - 1}, not {quoted(sign)}.")
    return Point(x, y, int(sign))


def read_window(box: Box | None) -> Window | None:
    if box is None:
        return None
    window = Window(*box)
    if min(window.right - window.left, window.top - window.bottom) < 1 / LARGEST_COORDINATE:
        raise InputError("the window is empty.")
    return window


def check_version(version: object, what: str) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"This {what} is damaged: {quoted(version)} is not a format version.")
    if version > VERSION:
        raise InputError(
            f"This {what} was made by a newer SVM Playground (format {quoted(version)}; this one reads "
            f"up to {VERSION}). Update the app to open it."
        )


def write_file(scene: Scene) -> str:
    text = json.dumps({"format": FORMAT, "version": VERSION, **to_document(scene)}, ensure_ascii=False)
    if len(text.encode()) > MAX_FILE_MB * 2**20:
        raise InputError(
            f"This scene is too large for a scene file: the limit is {MAX_FILE_MB} MB. "
            "Choose fewer columns, or send the table itself."
        )
    return text


def is_scene_file(content: bytes) -> bool:
    return re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), content[: MAX_FILE_MB * 2**20]) is not None


def read_file(content: bytes) -> Scene:
    if len(content) > MAX_FILE_MB * 2**20:
        raise InputError(f"This file is too large for a scene: the limit is {MAX_FILE_MB} MB.")
    try:
        document = parsed(content)
    except InputError as error:
        raise InputError(f"This scene file is damaged or is not a scene: {error}") from None
    if document.get("format") != FORMAT:
        raise InputError("This JSON file is not an SVM Playground scene.")
    check_version(document.get("version"), "scene file")
    try:
        return from_document(document)
    except InputError as error:
        raise InputError(f"This scene file is damaged: {error}") from None
