"""One seeded case for each of our parsers. It returns, or raises InputError; anything else is a fault.

What a parser accepts is also drawn, since a value that is let in and cannot be drawn is a traceback too.
"""

import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from svm_core import InputError
from svm_core.io.choice import guess
from svm_core.io.options import ReadOptions
from svm_core.io.points import select_points
from svm_core.io.table import read_table
from svm_playground.faults import APOLOGY
from svm_playground.lessons.course import read_address
from svm_playground.lessons.lesson import read_lesson
from svm_playground.lessons.shelf import lesson_files
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import choose_data
from svm_playground.scene.document import read_file, to_document, write_file
from svm_playground.scene.link import write_link
from svm_playground.scene.pages import VIEWS
from svm_playground.scene.picking import picked_in_upload
from svm_playground.scene.points import points_of
from svm_playground.scene.setting_kinds import Number, Option
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import TASKS
from svm_playground.scene.upload import TableFile, first_reading
from svm_playground.session.frame import build_frame
from svm_playground.session.preview import Preview
from svm_playground.views.shown import show
from tests.data.formats import FORMATS, X, Y, mat, rezipped
from tests.data.reading import CLEAN, rows
from tests.fuzz.formulas import some_typed_settings, typed_numbers
from tests.fuzz.mutate import ODD_VALUES, damaged_bytes, damaged_value, overwritten_bytes
from tests.scenes import edited, linked

TESTS = Path(__file__).parent.parent


def _draw(scene):
    write_link(scene)
    assert read_file(write_file(scene).encode()) == scene
    if len(points_of(scene.data)) <= 400:
        try:
            json.dumps(build_frame(show(scene), 1.5), allow_nan=False)
        except InputError as error:
            raise AssertionError("accepted, and then not drawn") from error


def _some_value(rng, setting):
    if isinstance(setting, Number):
        return rng.choice([setting.low, setting.high, setting.default, min(setting.low + 2, setting.high)])
    return rng.choice(list(setting.options)) if isinstance(setting, Option) else rng.choice([0, 1])


def _some_scene(rng):
    data, kernel = rng.choice(["moons", "six-points", "iris"]), rng.choice(["linear", "rbf", "poly"])
    task = f"task={rng.choice(['classify', *TASKS])}&all_columns={rng.randrange(2)}&slice=5"
    scene = linked(f"data={data}&n=20&kernel={kernel}&standardise={rng.randrange(2)}&{task}")
    scene = apply_action(edited(edited(scene, "move", 1, to=[0.5, 2]), "erase", 0), {"type": "pin"})
    scene = apply_action(scene, {"type": "window", "window": [-3, 3, -2, 2]})
    scene = apply_action(scene, {"type": "add", "point": [1, 1, -1]})
    return scene.with_view(view=rng.choice([view for view in VIEWS if view != "race"]))


def link(rng):
    params = {"n": "30", "view": rng.choice(list(VIEWS))}
    if rng.random() < 0.4:
        params |= {"task": rng.choice(list(TASKS)), "all_columns": str(rng.randrange(2))}
    if rng.random() < 0.3:
        params = dict(write_link(_some_scene(rng)).params)
        packed = json.loads(zlib.decompress(base64.urlsafe_b64decode(params["scene"] + "==")))
        text = json.dumps(damaged_value(rng, packed)).encode()
        params["scene"] = base64.urlsafe_b64encode(zlib.compress(text)).decode()
    elif rng.random() < 0.2:
        params |= {"lesson": rng.choice(list(lesson_files())), "step": str(rng.randint(1, 7)), "v": "1"}
    for setting in rng.sample(list(SETTINGS.values()), rng.choice([1, 5, 20])):
        params[setting.name] = str(
            _some_value(rng, setting) if rng.random() < 0.9 else rng.choice(ODD_VALUES)
        )
    query = urlencode(params, errors="replace").encode()
    if rng.random() < 0.3:
        query = damaged_bytes(rng, query)
    _draw(read_address(dict(parse_qsl(query.decode(errors="replace"), keep_blank_values=True)))[0])


def scene_file(rng):
    saved = [path.read_text(encoding="utf-8") for path in sorted(TESTS.glob("app/saved/v*.json"))]
    text = rng.choice(saved) if rng.random() < 0.3 else write_file(_some_scene(rng))
    if rng.random() < 0.3:
        _draw(read_file(damaged_bytes(rng, text.encode())))
    else:
        _draw(read_file(json.dumps(damaged_value(rng, json.loads(text))).encode()))


def live_message(rng):
    scene, setting = _some_scene(rng), rng.choice(list(SETTINGS.values()))
    at = points_of(scene.data).X[2].tolist()
    actions = [
        {"type": rng.choice(["move", "flip", "erase"]), "index": 2, "at": at, "to": [0, 1]},
        {"type": "add", "point": [0, 0, 1]},
        {"type": "set", "name": setting.name, "value": _some_value(rng, setting)},
        {"type": "type", "name": setting.name, "text": str(_some_value(rng, setting))},
        {"type": "window", "window": [0, 1, 0, 1]},
        {"type": "handle", "name": rng.choice(["shift", "widen", "turn", "tube"]), "to": [1, 2]},
        {"type": rng.choice(["pin", "unpin", "revert"])},
    ]
    message = {"scene": to_document(scene), "actions": rng.sample(actions, 2), "aspect": 1.5, "probe": [0, 0]}
    text = json.dumps(damaged_value(rng, json.loads(json.dumps(message))))
    if rng.random() < 0.2:
        text = damaged_bytes(rng, text.encode()).decode(errors="replace")
    try:
        reply = json.loads(Preview().answer(text))
    except InputError as error:
        raise AssertionError("a refusal must be a reply") from error
    assert reply.get("error") != APOLOGY
    if "error" in reply:
        raise InputError(reply["error"])


def _read(rng, content):
    overruled = frozenset(rng.sample(["comments", "header", "title", "totals", "merge-2", "na-2"], 2))
    found = read_table(
        content, options=ReadOptions(overruled=overruled if rng.random() < 0.2 else frozenset())
    )
    points = select_points(found, guess(found))
    assert abs(points.X).max() <= 1e150 and set(points.signs) == {-1, 1}
    " ".join([*found.names, *found.sheets, *points.class_names, *points.notes]).encode()


def table(rng):
    path = rng.choice(sorted(path for path in TESTS.glob("data/*/*.*") if path.suffix != ".pyc"))
    _read(rng, damaged_bytes(rng, path.read_bytes()))


def typed_table(rng):
    """Damage inside the packing, which a checksum or a syntax error would otherwise stop at the door."""
    content = rng.choice(list(FORMATS.values()))
    damage = rng.choice([damaged_bytes, overwritten_bytes])
    if content.startswith(b"PK"):
        content = rezipped(content, lambda name, part: damage(rng, part) if rng.random() < 0.3 else part)
    elif content.startswith((b"{", b"[")) and b"\n" not in content:
        content = json.dumps(damaged_value(rng, json.loads(content))).encode()
    else:
        content = damage(rng, content)
    _read(rng, content)


def split_table(rng):
    """A file with its own split or one feature, then a test file, and other choices from both."""

    def some_file():
        header, row = rng.choice([("u,v,c,set\n", "{x},{y},{label},"), ("", "{x},{bit},")])
        text = header + "".join(rows(row + part) for part in ("train", "val", "test"))
        content = rng.choice([text.encode(), CLEAN.encode(), mat(X=X, y=Y, Xval=X[:5], yval=Y[:5])])
        return damaged_bytes(rng, content) if rng.random() < 0.6 else content

    upload = first_reading(TableFile("a", some_file()))
    if rng.random() < 0.5:
        upload = replace(upload, test=TableFile("b", some_file()))
    name, value = rng.choice(
        [("y", ""), ("part", "test"), ("part", "none"), ("negative", ""), ("sheet", "Xval")]
    )
    _draw(choose_data(Scene(), "own", own=picked_in_upload(upload, name, value).points))


def lesson_file(rng):
    lesson = read_lesson(damaged_bytes(rng, rng.choice(list(lesson_files().values())).read_bytes()))
    _draw(rng.choice(lesson.steps).scene)


def typed_formula(rng):
    scene = linked(f"data={rng.choice(['moons', 'six-points', 'number-line'])}&n=12&hard={rng.randrange(2)}")
    view = rng.choice(
        ["board", "space", "lift", "surface", "gram", rng.choice(sorted(VIEWS.keys() - {"race"}))]
    )
    _draw(scene.with_model(**some_typed_settings(rng)).with_view(view=view))


PARSERS = (
    typed_formula,
    typed_numbers,
    link,
    scene_file,
    live_message,
    table,
    typed_table,
    split_table,
    lesson_file,
)
