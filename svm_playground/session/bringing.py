"""Putting data on the board. The board keeps its own until a file gives usable points."""

from dataclasses import replace

from svm_core import InputError
from svm_core.datasets.samples import sample_table
from svm_core.io.limits import MAX_FILE_BYTES, MEGABYTE
from svm_playground.faults import contained
from svm_playground.scene.changes import choose_data, return_to
from svm_playground.scene.document import is_scene_file, read_file
from svm_playground.scene.openings import ready_for_other_data
from svm_playground.scene.own_work import TILES, Refusal
from svm_playground.scene.pasted import as_data_file
from svm_playground.scene.picking import OF_HELD_OUT, picked, picked_in_upload
from svm_playground.scene.samples import sample_choice
from svm_playground.scene.selecting import select_again
from svm_playground.scene.settings import MAX_POINTS, SETTINGS
from svm_playground.scene.state import Columns, OwnPoints, Scene
from svm_playground.scene.upload import TableFile, Upload, first_reading
from svm_playground.session.visit import Visit
from svm_playground.wording import quoted


def put_on_board(visit: Visit, name: str, own: OwnPoints | None = None) -> None:
    visit.go(choose_data(ready_for_other_data(visit.scene), name, own=own))


def choose_tile(visit: Visit, name: str) -> None:
    if name not in TILES:
        if name != visit.scene.data.data:
            put_on_board(visit, SETTINGS["data"].check(name))
    elif (earlier := visit.work.latest.get(name)) and earlier.data != visit.scene.data:
        visit.go(return_to(ready_for_other_data(visit.scene), earlier))


def _refuse(visit: Visit, uploader: str, reason: str) -> None:
    if uploader == "scene":
        visit.notify(reason, "The current scene stays.")
    else:
        visit.work.refusal = Refusal(visit.scene.data, reason, is_pasted=uploader == "paste")


def bring(visit: Visit, uploader: str, name: str, content: bytes) -> None:
    """Take a table or a scene file. `uploader` is "table", "paste", "test" or "scene"."""
    with contained(lambda reason: _refuse(visit, uploader, reason)):
        if uploader == "test":
            _select_in(visit, replace(_upload_on_board(visit), test=TableFile(name, content)), True)
            return
        if uploader == "scene" or is_scene_file(content):
            visit.go(read_file(content))
            visit.work.refusal = None
            return
        if uploader == "paste":
            content = as_data_file(content.decode()).encode()
        upload = first_reading(TableFile(name, content))
        if upload.needs_sample:
            reason = f"{name} has {len(upload.selection.signs):,} points; a fit takes {MAX_POINTS:,}."
            visit.work.refusal = Refusal(visit.scene.data, reason, upload)
        else:
            take(visit, upload)


def refuse_large_file(visit: Visit, uploader: str, name: str, size: int) -> None:
    tenths = -(-10 * size // MEGABYTE)
    sizes = f"it has {tenths // 10}.{tenths % 10} MB, and the limit is {MAX_FILE_BYTES // MEGABYTE} MB"
    reason = " to be a scene." if uploader == "scene" else f": {sizes}. Save it with fewer rows or columns."
    _refuse(visit, uploader, f"{quoted(name)} is too large{reason}")


def take(visit: Visit, upload: Upload) -> None:
    visit.work.remember(upload.points, upload)
    visit.work.refusal = None
    put_on_board(visit, "own", upload.points)


def pick(visit: Visit, name: str, value: str | bool) -> None:
    """Read the table on the board in another way."""
    data = visit.scene.data
    with contained(lambda reason: _refuse(visit, "table", reason)):
        if data.columns:
            table = sample_table(data.data)
            new = picked(table, sample_choice(data.data, data.columns), name, str(value))
            up = "" if new.y is None else table.names[new.y]
            columns = Columns(table.names[new.x], up, new.positive, new.negative)
            _go(visit, *select_again(visit.scene, columns=columns))
        else:
            _select_in(visit, picked_in_upload(_upload_on_board(visit), name, value), name in OF_HELD_OUT)


def _upload_on_board(visit: Visit) -> Upload:
    own = visit.scene.data.own
    if not (upload := own and visit.work.upload(own)):
        raise InputError("These points have no table to choose from.")
    return upload


def _select_in(visit: Visit, upload: Upload, keeps_model: bool) -> None:
    _go(visit, *select_again(visit.scene, own=upload.points, keeps_model=keeps_model))
    visit.work.remember(upload.points, upload)


def _go(visit: Visit, scene: Scene, is_whole: bool) -> None:
    visit.go(scene)
    visit.work.refusal = None
    if not is_whole:
        visit.notify("Some of your edits have no place among these points. Undo brings them back.")
