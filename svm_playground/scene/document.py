"""A Scene as JSON: the scene file, and the part of a link that nobody types. See docs/scenes.md."""

import json
import re
from typing import Any

import numpy as np

from svm_core import InputError
from svm_playground.scene import checks, scales
from svm_playground.scene.changes import check_size, rescaled
from svm_playground.scene.points import DEFAULT_COLUMNS, unedited_points
from svm_playground.scene.settings import MAX_POINTS, SETTINGS
from svm_playground.scene.state import Columns, Edits, OwnPoints, Scaling, Scene
from svm_playground.wording import quoted

FORMAT = "svm-playground-scene"
VERSION = 1
MAX_FILE_MB = 5

Document = dict[str, Any]


def to_document(scene: Scene) -> Document:
    data, view = scene.data, scene.view
    document: Document = {"settings": scene.stored_settings()}
    if data.columns:
        document["columns"] = data.columns._asdict()
    if data.own:
        document["points"] = points_document(data.own)
    if data.edits != Edits():
        document["edits"] = {
            "changed": [[index, *point] for index, point in data.edits.changed],
            "removed": data.edits.removed,
            "added": data.edits.added,
        }
    if scene.model.standardise:
        document["scaling"] = scene.model.scaling
    if view.window:
        document["window"] = view.window
    if view.ghost:
        # The ghost shares the scene's uploaded points.
        document["ghost"] = to_document(view.ghost.with_data(own=None))
    return document


def points_document(own: OwnPoints) -> Document:
    rows = [[x, y, int(sign)] for x, y, sign in np.frombuffer(own.rows).reshape(-1, 3).tolist()]
    return {"axes": own.axis_names, "classes": own.class_names, "rows": rows}


def from_document(document: Document) -> Scene:
    """Check every part and build the Scene. What is left out takes its default for this data."""
    own = _own_points(document["points"]) if "points" in document else None
    scene = _fitted_part(document, own).with_view(window=checks.window(document.get("window")))
    if "ghost" in document:
        ghost = _fitted_part(checks.mapping(document["ghost"], "the ghost"), own)
        scene = scene.with_view(ghost=Scene(ghost.data, ghost.model))
    return scene.as_new_work()


def _fitted_part(document: Document, own: OwnPoints | None) -> Scene:
    given = checks.mapping(document.get("settings"), "the settings")
    if unknown := given.keys() - SETTINGS.keys():
        raise InputError(f"there is no setting {quoted(min(unknown))}.")
    scene = Scene().with_settings(**{name: SETTINGS[name].check(value) for name, value in given.items()})
    if (scene.data.data == "own") != (own is not None):
        raise InputError("its points and its choice of data set disagree.")
    scene = scene.with_data(own=own, columns=_columns(scene.data.data, document.get("columns")))
    scene = scene.with_data(edits=_edits(document.get("edits", {}), len(unedited_points(scene.data))))
    check_size(scene)
    if "standardise" not in given:
        scene = scene.with_settings(standardise=scales.scales_differ(scene.data))
    if scene.model.standardise and "scaling" in document:
        scene = scene.with_model(scaling=_scaling(document["scaling"]))
    else:
        scene = rescaled(scene)
    return scene if "gamma" in given else scene.with_model(gamma=scales.natural_gamma(scene))


def _own_points(value: object) -> OwnPoints:
    given = checks.mapping(value, "the points")

    def pair(key: str) -> tuple[str, str]:
        first, second = (checks.text(name, key) for name in checks.sequence(given.get(key), key, 2, 2))
        return first, second

    rows = [checks.point(row) for row in checks.sequence(given.get("rows"), "the rows", MAX_POINTS)]
    return OwnPoints(pair("axes"), pair("classes"), np.array(rows, dtype=float).tobytes())


def _columns(name: str, value: object) -> Columns | None:
    if value is None or name not in DEFAULT_COLUMNS:
        return DEFAULT_COLUMNS.get(name)
    given = checks.mapping(value, "the columns")
    x, y, positive = (checks.text(given.get(key), key) for key in ("x", "y", "positive"))
    negative = given.get("negative")
    return Columns(x, y, positive, None if negative is None else checks.text(negative, "negative"))


def _edits(value: object, size: int) -> Edits:
    given = checks.mapping(value, "the edits")
    changed, removed, added = (
        checks.sequence(given.get(key, []), key, MAX_POINTS) for key in ("changed", "removed", "added")
    )
    rows = (checks.sequence(row, "a changed point", 4, 4) for row in changed)
    by_index = {checks.index(row[0], "a changed point", size): checks.point(row[1:]) for row in rows}
    return Edits(
        tuple(sorted(by_index.items())),
        tuple(sorted({checks.index(index, "a removed point", size) for index in removed})),
        tuple(checks.point(row) for row in added),
    )


def _scaling(value: object) -> Scaling:
    scaling = Scaling(*checks.numbers(value, "the scaling", 4))
    if min(scaling.x_unit, scaling.y_unit) < 1 / checks.LARGEST_COORDINATE:
        raise InputError("the scaling's units must be positive.")
    return scaling


def check_version(version: object, what: str) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"This {what} is damaged: {quoted(version)} is not a format version.")
    if version > VERSION:
        raise InputError(
            f"This {what} was made by a newer SVM Playground (format {quoted(version)}; this one reads "
            f"up to {VERSION}). Update the app to open it."
        )


def write_file(scene: Scene) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, **to_document(scene)}, ensure_ascii=False)


def is_scene_file(content: bytes) -> bool:
    return re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), content[: MAX_FILE_MB * 2**20]) is not None


def read_file(content: bytes) -> Scene:
    if len(content) > MAX_FILE_MB * 2**20:
        raise InputError(f"This file is too large for a scene: the limit is {MAX_FILE_MB} MB.")
    try:
        document = checks.parsed(content)
    except InputError as error:
        raise InputError(f"This scene file is damaged or is not a scene: {error}") from None
    if document.get("format") != FORMAT:
        raise InputError("This JSON file is not an SVM Playground scene.")
    check_version(document.get("version"), "scene file")
    try:
        return from_document(document)
    except InputError as error:
        raise InputError(f"This scene file is damaged: {error}") from None
