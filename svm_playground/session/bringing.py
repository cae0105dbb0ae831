"""Putting data on the board. The board keeps its own until a file gives usable points."""

from dataclasses import replace

from svm_core import InputError
from svm_core.io.limits import MAX_FILE_BYTES, MEGABYTE
from svm_playground.faults import contained
from svm_playground.scene.changes import choose_data, return_to
from svm_playground.scene.document import is_scene_file, read_file
from svm_playground.scene.openings import ready_for_other_data
from svm_playground.scene.own_work import TILES, Refusal
from svm_playground.scene.pasted import as_data_file
from svm_playground.scene.picking import NO_COLUMN, OF_HELD_OUT, picked_in_sample, picked_in_upload
from svm_playground.scene.retaking import LOST_EDITS, for_new_task, task_without_label
from svm_playground.scene.selecting import select_again
from svm_playground.scene.settings import MAX_POINTS, SETTINGS
from svm_playground.scene.state import OwnPoints, Scene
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
            content = as_data_file(content.decode(), bool(visit.scene.data.class_count)).encode()
        _bring_table(visit, TableFile(name, content), uploader == "paste")


def _bring_table(visit: Visit, file: TableFile, is_pasted: bool) -> None:
    data = visit.scene.data
    try:
        upload = first_reading(file, data)
    except InputError as error:
        if not (data.class_count and (advice := task_without_label(file))):
            raise
        visit.work.refusal = Refusal(data, f"{error} {advice}", is_pasted=is_pasted, without_label=file)
        return
    if upload.needs_sample:
        reason = f"{file.name} has {len(upload.selection.signs):,} points; a fit takes {MAX_POINTS:,}."
        visit.work.refusal = Refusal(data, reason, upload)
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


def pick(visit: Visit, name: str, value: str | bool, joins: bool = False) -> None:
    """Read the table on the board in another way."""
    data = visit.scene.data
    with contained(lambda reason: _refuse(visit, "table", reason)):
        if data.task == "regression" and (name, value) == ("y", NO_COLUMN):
            raise InputError("Regression needs a column to predict.")
        if data.columns:
            columns = picked_in_sample(data.data, data.columns, name, value)
            _go(visit, *select_again(visit.scene, columns=columns), joins)
        else:
            upload = picked_in_upload(_upload_on_board(visit), name, value)
            _select_in(visit, upload, name in OF_HELD_OUT, joins)


def _upload_on_board(visit: Visit) -> Upload:
    if not (upload := visit.work.on_board(visit.scene.data)):
        raise InputError("These points have no table to choose from.")
    return upload


def _select_in(visit: Visit, upload: Upload, keeps_model: bool, joins: bool = False) -> None:
    _go(visit, *select_again(visit.scene, own=upload.points, keeps_model=keeps_model), joins)
    visit.work.remember(upload.points, upload)


def _go(visit: Visit, scene: Scene, is_whole: bool, joins: bool) -> None:
    visit.history.go(scene, joins=joins)
    visit.moved()
    visit.work.refusal = None
    if not is_whole:
        visit.notify(LOST_EDITS)


def change_setting(visit: Visit, changed: Scene, name: str, joins: bool = False) -> None:
    """Go to a scene with one new setting. A table gives its points again if the task wants others."""
    refusal, scene = visit.work.refusal, visit.scene
    changed, notices = for_new_task(scene, changed, visit.work, name)
    visit.history.go(changed, joins=joins)
    if notices:
        visit.notify(*notices)
    if refusal and refusal.without_label and name == "task" and not changed.data.class_count:
        with contained(lambda reason: _refuse(visit, "table", reason)):
            _bring_table(visit, refusal.without_label, False)
