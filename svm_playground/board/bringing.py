"""Putting a visitor's file on the board. The board keeps its data until the file gives usable points."""

from collections.abc import Callable
from typing import Any

from svm_core.io.choice import guess
from svm_playground.board.desk import Desk
from svm_playground.board.own_work import Refusal
from svm_playground.faults import contained
from svm_playground.scene.changes import choose_data
from svm_playground.scene.document import is_scene_file, read_file
from svm_playground.scene.selecting import select_again
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.upload import TableFile, Upload


def bring(desk: Desk, name: str, content: bytes) -> None:
    """Take a table, or a scene file."""
    with contained(desk.refuse):
        if is_scene_file(content):
            desk.go(read_file(content))
            desk.work.refusal = None
            return
        file = TableFile(name, content)
        upload = Upload(file, guess(file.table))
        if upload.needs_sample:
            reason = f"{name} has {len(upload.selection.signs):,} points; a fit takes {MAX_POINTS:,}."
            desk.work.refusal = Refusal(desk.scene.data, reason, upload)
        else:
            take(desk, upload)


def take(desk: Desk, upload: Upload) -> None:
    desk.work.remember(upload.points, upload)
    desk.work.refusal = None
    desk.go(choose_data(desk.scene, "own", own=upload.points))


def revise(desk: Desk, revised: Callable[[Upload], Upload]) -> None:
    """Read the table on the board in another way."""
    with contained(desk.refuse):
        if (own := desk.scene.data.own) and (upload := desk.work.upload(own)):
            upload = revised(upload)
            select(desk, own=upload.points)
            desk.work.remember(upload.points, upload)
            desk.work.refusal = None


def select(desk: Desk, **selection: Any) -> None:
    """Take other `columns` of a sample, or other `own` points of an upload."""
    scene, is_whole = select_again(desk.scene, **selection)
    desk.go(scene)
    if not is_whole:
        desk.notify("Some of your edits have no place among these points. Undo brings them back.")
