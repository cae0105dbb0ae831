"""A scene and its file as the record that a browser keeps. See docs/scenes.md and `web/sharing/keeper.js`.

A record names its parts by their digests, so that large points and files travel, and are stored, once.
"""

import base64
import hashlib
import json
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from svm_core.io.choice import NO_LABEL, Choice
from svm_core.io.held_out import NO_PART
from svm_core.io.options import ReadOptions
from svm_playground.scene.document import VERSION, check_version, stored_points, to_document
from svm_playground.scene.points import unedited_points
from svm_playground.scene.schema import checked, parsed
from svm_playground.scene.settings import DATA_SETS
from svm_playground.scene.state import Edits, OwnPoints, Scene, Wanted
from svm_playground.scene.task_settings import MAX_CLASSES
from svm_playground.scene.upload import TableFile, Upload
from svm_playground.wording import counted

# A kept file is sent back and read again at each reload. Of a larger one, only the points are kept.
MAX_KEPT_FILE_BYTES = 5 * 2**20
Column = Annotated[int, Meta(ge=0)]


class HowRead(TypedDict):
    name: str
    sheet: str | None
    overruled: list[str]
    x: Column
    y: Column | None
    label: Column | None
    positive: str
    negative: str | None
    part: NotRequired[str | None]
    test: NotRequired[str]  # the name of the test file
    classes: NotRequired[Annotated[int, Meta(ge=0, le=MAX_CLASSES)]]  # how many the task took at most
    allColumns: NotRequired[bool]
    predicts: NotRequired[bool]
    ticked: NotRequired[list[Column] | None]


class KeptRecord(TypedDict):
    version: int
    id: str
    data: str
    title: str
    detail: str
    work: str | None  # The same for the same points, and None if none of them is the visitor's own.
    parts: dict[str, str]
    reading: HowRead | None
    texts: dict[str, str]


def write_record(name: str, scene: Scene, upload: Upload | None, held: Collection[str]) -> KeptRecord:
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
        add("points", _points_digest(own), lambda: json.dumps(stored_points(own)))
    files = {"file": upload.file, **({"test": upload.test} if upload.test else {})} if upload else {}
    if upload and sum(len(file.content) for file in files.values()) <= MAX_KEPT_FILE_BYTES:
        for part, file in files.items():
            add(part, file.digest, partial(_as_text, file))
        file, choice = upload.file, upload.choice
        reading = HowRead(
            name=file.name,
            sheet=file.options.sheet,
            overruled=sorted(file.options.overruled),
            x=choice.x,
            y=choice.y,
            label=None if choice.label == NO_LABEL else choice.label,
            positive=choice.positive,
            negative=choice.negative,
            part=upload.part,
            test=upload.test.name if upload.test else "",
            classes=upload.wanted.classes,
            allColumns=upload.wanted.all_columns,
            predicts=upload.predicts,
            ticked=None if upload.ticked is None else sorted(upload.ticked),
        )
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


def _as_text(file: TableFile) -> str:
    return base64.b64encode(file.content).decode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@lru_cache(maxsize=32)
def _scene_text(scene: Scene) -> str:
    return json.dumps(to_document(scene.with_data(own=None)))


@lru_cache(maxsize=4)
def _points_digest(points: OwnPoints) -> str:
    held = [] if points.held is None else [sorted(points.held)]
    names = [points.axis_names, points.class_names, *held, *points.other_names]
    return _digest(json.dumps(names).encode() + points.rows + points.others)


def _title(scene: Scene, upload: Upload | None) -> str:
    if own := scene.data.own:
        axes = ", ".join(filter(None, own.axis_names))
        return f"{upload.file.name}: {axes}" if upload else axes
    return "Drawing" if scene.data.data == "blank" else f"{DATA_SETS[scene.data.data]}, edited"


def read_record(value: object) -> tuple[dict[str, Any], Upload | None]:
    check_version(checked(value, dict).get("version"), "saved work")
    record = checked(value, KeptRecord)
    texts = {part: record["texts"].get(digest, "") for part, digest in record["parts"].items()}
    document = parsed(texts.get("scene", ""))
    if "points" in texts:
        document["points"] = parsed(texts["points"])
    if "file" not in texts:
        return document, None
    reading = checked(record["reading"], HowRead)
    options = ReadOptions(reading["sheet"], frozenset(reading["overruled"]))
    label = NO_LABEL if reading["label"] is None else reading["label"]
    choice = Choice(reading["x"], reading["y"], label, reading["positive"], reading["negative"])
    file = TableFile(reading["name"], checked(texts["file"], bytes), options)
    test = TableFile(reading.get("test", ""), checked(texts["test"], bytes)) if "test" in texts else None
    wanted = Wanted(reading.get("classes", 2), reading.get("allColumns", False))
    ticked = None if (columns := reading.get("ticked")) is None else frozenset(columns)
    # A record from before files had parts was split at random.
    part = reading.get("part", NO_PART)
    return document, Upload(file, choice, part, test, wanted, reading.get("predicts", False), ticked)
