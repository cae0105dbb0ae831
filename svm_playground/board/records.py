"""A scene and its file as the record that a browser keeps. See docs/scenes.md and `static/keeper.js`.

A record names its parts by their digests, so that large points and files travel, and are stored, once.
"""

import base64
import hashlib
import json
from collections.abc import Callable, Collection
from dataclasses import asdict
from functools import lru_cache

from svm_core import InputError
from svm_core.io.choice import Choice
from svm_core.io.options import ReadOptions
from svm_playground.board.frame import Json
from svm_playground.scene import checks
from svm_playground.scene.document import VERSION, Document, check_version, points_document, to_document
from svm_playground.scene.points import unedited_points
from svm_playground.scene.settings import DATA_SETS
from svm_playground.scene.state import Edits, OwnPoints, Scene
from svm_playground.scene.upload import TableFile, Upload
from svm_playground.wording import counted

# A kept file is sent back and read again at each reload. Of a larger one, only the points are kept.
MAX_KEPT_FILE_BYTES = 5 * 2**20
_MOST_COLUMNS = 2**20


def write_record(name: str, scene: Scene, upload: Upload | None, held: Collection[str]) -> Json:
    """`texts` has the parts, apart from points and a file that the browser is known to hold."""
    data, text = scene.data, _scene_text(scene)
    parts = {"scene": _digest(text.encode())}
    texts = {parts["scene"]: text}

    def add(part: str, digest: str, write: Callable[[], str]) -> None:
        parts[part] = digest
        if digest not in held:
            texts[digest] = write()

    reading = None
    if own := data.own:
        add("points", _points_digest(own), lambda: json.dumps(points_document(own)))
    if upload and len((file := upload.file).content) <= MAX_KEPT_FILE_BYTES:
        add("file", file.digest, lambda: base64.b64encode(file.content).decode())
        options = {"sheet": file.options.sheet, "overruled": sorted(file.options.overruled)}
        reading = {"name": file.name, **options, **asdict(upload.choice)}
    count = len(unedited_points(data)) + len(data.edits.added) - len(data.edits.removed)
    # Records with the same points are one piece of work, whatever their settings.
    points = f"{data.data} {data.columns} {parts.get('points')} {hash(data.edits)}"
    return {
        "version": VERSION,
        "id": name,
        "data": data.data,
        "title": _title(scene, upload),
        "detail": counted(count, "point"),
        "work": _digest(points.encode()) if own or data.edits != Edits() else None,
        "parts": parts,
        "reading": reading,
        "texts": texts,
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@lru_cache(maxsize=32)
def _scene_text(scene: Scene) -> str:
    return json.dumps(to_document(scene.with_data(own=None)))


def _points_digest(points: OwnPoints) -> str:
    return _digest(json.dumps([points.axis_names, points.class_names]).encode() + points.rows)


def _title(scene: Scene, upload: Upload | None) -> str:
    if own := scene.data.own:
        axes = ", ".join(own.axis_names)
        return f"{upload.file.name}: {axes}" if upload else axes
    return "Drawing" if scene.data.data == "blank" else f"{DATA_SETS[scene.data.data]}, edited"


def read_record(value: object) -> tuple[Document, Upload | None]:
    record = checks.mapping(value, "a record")
    check_version(record.get("version"), "saved work")
    parts, texts = (checks.mapping(record.get(key), key) for key in ("parts", "texts"))

    def text(part: str) -> str:
        return checks.text(texts.get(checks.text(parts.get(part), part)), part)

    document = checks.parsed(text("scene"))
    if "points" in parts:
        document["points"] = checks.parsed(text("points"))
    return document, _upload(record.get("reading"), text("file")) if "file" in parts else None


def _upload(value: object, encoded: str) -> Upload:
    reading = checks.mapping(value, "the reading")

    def optional(key: str) -> str | None:
        return None if reading.get(key) is None else checks.text(reading[key], key)

    try:
        content = base64.b64decode(encoded)
    except ValueError:
        raise InputError("its file is cut off.") from None
    overruled = checks.sequence(reading.get("overruled"), "the guesses", 100)
    options = ReadOptions(optional("sheet"), frozenset(checks.text(key, "a guess") for key in overruled))
    x, y, label = (checks.index(reading.get(key), key, _MOST_COLUMNS) for key in ("x", "y", "label"))
    choice = Choice(x, y, label, checks.text(reading.get("positive"), "positive"), optional("negative"))
    return Upload(TableFile(checks.text(reading.get("name"), "the name"), content, options), choice)
