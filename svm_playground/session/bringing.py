"""Putting data on the board. The board keeps its own until a file gives usable points."""

from svm_core import InputError
from svm_core.datasets.samples import sample_table
from svm_core.io.choice import guess
from svm_core.io.limits import MAX_FILE_BYTES, MEGABYTE
from svm_playground.faults import contained
from svm_playground.scene.changes import choose_data, return_to
from svm_playground.scene.document import is_scene_file, read_file
from svm_playground.scene.openings import ready_for_other_data
from svm_playground.scene.own_work import TILES, Refusal
from svm_playground.scene.picking import picked, picked_in_upload
from svm_playground.scene.points import sample_choice
from svm_playground.scene.selecting import select_again
from svm_playground.scene.settings import MAX_POINTS, SETTINGS
from svm_playground.scene.state import Columns, OwnPoints
from svm_playground.scene.upload import TableFile, Upload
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
    """Take a table or a scene file. `uploader` is "table", "paste" or "scene", which takes only scenes."""
    with contained(lambda reason: _refuse(visit, uploader, reason)):
        if uploader == "scene" or is_scene_file(content):
            visit.go(read_file(content))
            visit.work.refusal = None
            return
        file = TableFile(name, content)
        upload = Upload(file, guess(file.table))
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
            _select(visit, Columns(table.names[new.x], table.names[new.y], new.positive, new.negative), None)
        elif data.own and (upload := visit.work.upload(data.own)):
            upload = picked_in_upload(upload, name, value)
            _select(visit, None, upload.points)
            visit.work.remember(upload.points, upload)
        else:
            raise InputError("These points have no table to choose from.")
        visit.work.refusal = None


def _select(visit: Visit, columns: Columns | None, own: OwnPoints | None) -> None:
    scene, is_whole = select_again(visit.scene, columns=columns, own=own)
    visit.go(scene)
    if not is_whole:
        visit.notify("Some of your edits have no place among these points. Undo brings them back.")
